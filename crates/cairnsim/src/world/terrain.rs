//! Rockfall on the world's heightfields.

use crate::base::error::Result;
use crate::base::ids::BodyId;
use crate::model::release::Release;
use crate::world::World;

/// Terrain.
impl World {
    /// Puts the rocks of a release on its terrain, and returns their ids.
    pub fn add_release(&mut self, release: &Release) -> Result<Vec<BodyId>> {
        self.fetch_bodies()?;
        self.stepper.violation = None;
        let first = self.state.bodies.ids;
        release.add_to(&mut self.state, self.clock.time)?;
        Ok((first..self.state.bodies.ids).map(BodyId).collect())
    }

    /// About how many bytes a release would add to [`Self::memory`]. It generates no rock.
    #[doc(hidden)]
    pub fn memory_of_release(&mut self, release: &Release) -> Result<u64> {
        release.memory(&mut self.state)
    }
}
