//! Builds the bodies that a program adds while a run goes on.

use super::{Builder, Simulation};
use crate::base::error::InputError;
use crate::scene::{Inputs, Key, Scene};

impl Simulation {
    /// Adds the `[[body]]` and `[[particles]]` tables of `more`. Returns the text and files that they were built from,
    /// for the checkpoint.
    pub(crate) fn add(&mut self, more: &Scene, is_resumed: bool) -> Result<Inputs, InputError> {
        let (source, tables) = (&more.source.detached(), &more.tables);
        // The builder works on copies, so that a table that is refused halfway leaves the simulation unchanged.
        let mut builder = Builder {
            world: self.world.clone(),
            names: self.names.clone(),
            materials: self.materials.clone(),
            groups: self.groups.clone(),
            ..Builder::new(source, self.schedule.duration, self.plane, is_resumed)
        };
        for (k, body) in tables.body.iter().enumerate() {
            let key = Key::top("body").index(k);
            // A motion or a servo wall starts from the time at which it is added, which a resumed run could not repeat.
            if body.motion.is_some() || body.press.is_some() {
                let why = "a wall with a `motion` or a `press` must be in the scene; give it `active` times there";
                return Err(source.error(&key, why));
            }
            builder.body(&key, body)?;
        }
        for (k, particles) in tables.particles.iter().enumerate() {
            let seed = self.seed ^ (builder.world.ids() as u64) << 12 ^ 1 << 63;
            builder.particles(&Key::top("particles").index(k), particles, seed)?;
        }
        let Builder { world, names, groups, warnings, .. } = builder;
        (self.world, self.names, self.groups) = (world, names, groups);
        let new_warnings: Vec<_> =
            warnings.into_iter().filter(|it| !self.warnings.contains(it)).collect();
        self.warnings.extend(new_warnings);
        Ok(std::mem::take(&mut *source.inputs()))
    }
}
