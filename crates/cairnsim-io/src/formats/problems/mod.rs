//! Files of complementarity problems: FCLIB's HDF5, and LCPs in JSON.

mod export;
mod fclib;
mod lcp;

use crate::base::error::InputError;
use crate::parse::text;
use cairnsim::ContactProblem;
pub(crate) use export::WRITER;
pub use export::write_fclib;
use std::path::Path;

const MAX_MEGABYTES: u64 = 2000;

/// An error: the name of the dataset or key at fault, and the message.
type Failure = (String, String);

fn fail<T>(key: impl Into<String>, message: impl Into<String>) -> Result<T, Failure> {
    Err((key.into(), message.into()))
}

/// Converts an error of the engine. It is attributed to the dataset `name`, or else to the key that the engine names.
fn engine_failure(error: cairnsim::Error, name: Option<&str>) -> Failure {
    match error {
        cairnsim::Error::Invalid { key, reason, .. } => (name.unwrap_or(key).into(), reason),
        other => (String::new(), other.to_string()),
    }
}

/// Reads an FCLIB file, or an LCP from JSON. The contents tell which it is, and not the name.
pub fn read_problem(path: impl AsRef<Path>) -> Result<ContactProblem, InputError> {
    let path = path.as_ref();
    let bytes = text::read(path, MAX_MEGABYTES)
        .map_err(|error| InputError::new(path, format!("cannot read it: {error}")))?;
    let problem = match hdf5_pure::is_hdf5_bytes(&bytes) {
        true => fclib::read(bytes),
        false => lcp::read(&text::decode(&bytes)),
    };
    problem.map_err(|(key, message)| InputError::new(path, message).key(key))
}
