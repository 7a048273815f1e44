//! Rockfall on the world's heightfields.

use crate::base::error::Result;
use crate::base::ids::BodyId;
use crate::bodies::terrain::Terrain;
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

    /// The free bodies whose centres are under a terrain and over none, in the order of their ids.
    #[doc(hidden)]
    pub fn under_terrain(&self) -> Vec<BodyId> {
        let (terrains, mut under) = (Terrain::all(&self.state.bodies), Vec::new());
        if !terrains.is_empty() {
            self.for_each_body(|body| {
                let is_under =
                    Terrain::rise_to_surface(&terrains, body.position().into()).is_some();
                under.extend((is_under && !body.is_fixed()).then_some(body.id()));
            });
        }
        under
    }

    /// About how many bytes a release would add to [`Self::memory`]. It generates no rock.
    #[doc(hidden)]
    pub fn memory_of_release(&mut self, release: &Release) -> Result<u64> {
        release.memory(&mut self.state)
    }
}
