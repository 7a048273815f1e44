//! What the drivers share.
#[cfg(not(feature = "f64"))]
pub use rapier3d as rapier;
#[cfg(feature = "f64")]
pub use rapier3d_f64 as rapier;

use rapier::math::Real;
use std::{collections::HashMap, env, fs};

/// The command line `IN OUT [--option value]...`.
pub struct Arguments {
    /// The text of the file `IN`.
    pub input: String,
    /// The path `OUT`.
    pub output: String,
    pub options: HashMap<String, Real>,
}

impl Arguments {
    pub fn read() -> Self {
        let args: Vec<String> = env::args().collect();
        assert!(args.len() >= 3, "usage: {} IN OUT [--option value]...", args[0]);
        let options = args[3..].chunks(2).map(|pair| {
            (
                pair[0].trim_start_matches("--").into(),
                pair[1].parse().expect("numeric option value"),
            )
        });
        Self {
            input: fs::read_to_string(&args[1]).expect("readable input"),
            output: args[2].clone(),
            options: options.collect(),
        }
    }
}
