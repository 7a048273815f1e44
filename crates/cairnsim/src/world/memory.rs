//! An estimate of the memory that a run takes.

use crate::base::error::Result;
use crate::model::fill::Fill;
use crate::particles::memory::{body_bytes, shared_bytes};
use crate::world::World;

/// Memory.
impl World {
    /// About how many bytes it takes to step the bodies that it has now, once they lie packed together.
    #[doc(hidden)]
    pub fn memory(&self) -> u64 {
        let (state, extras) = (&self.state, &self.state.bodies.extras);
        let bodies = state.bodies.iter().chain(&state.bodies.dormant);
        bodies
            .map(|body| body_bytes(extras.shape(body)))
            .chain(extras.forms.iter().map(shared_bytes))
            .sum()
    }

    /// About how many bytes a fill would add to [`Self::memory`]. It generates no particle.
    #[doc(hidden)]
    pub fn memory_of(&mut self, fill: &Fill) -> Result<u64> {
        self.fetch_bodies()?;
        fill.memory(&mut self.state)
    }
}
