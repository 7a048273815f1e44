//! The bodies that moving walls pinch: the upload of those that are known, and the test for a new one.

use super::data;
use super::interface::Pinch;
use super::system::ResidentBodies;
use super::units::to_quaternion;
use crate::constants::{CHAIN_RESULTANT, CHAIN_TOTALS, LIMITING_LOAD};
use crate::error::Result;
use crate::runtime::session::{Params, items};

impl ResidentBodies {
    /// Replaces the known pinches. Each is the id of a body and that of a wall, in rising order, with whether the body has
    /// yielded.
    pub fn set_pinches(&mut self, pinches: impl Iterator<Item = ([u32; 2], bool)>) -> Result<()> {
        let convert = |([body, wall], has_yielded): ([u32; 2], bool)| data::Pinch {
            body,
            wall,
            has_yielded: has_yielded.into(),
            ..Default::default()
        };
        let pinches: Vec<_> = pinches.map(convert).collect();
        self.scene.pinches = pinches.len() as u32;
        self.session.write("pinches", &pinches)
    }

    /// Queues the search for a new pinch among the forces of a kick.
    pub(super) fn examine_chain(&mut self) {
        self.run_on_bodies("find_seeds", Params::NONE);
        self.run_on_bodies("find_deepest_body", Params::NONE);
        self.session.run("note_seed", 1, Params::NONE);
        self.session.run("join_chains", self.room().contacts as usize, Params::NONE);
        self.sum(&["sum_chain"], CHAIN_RESULTANT..CHAIN_TOTALS + 1);
    }

    /// The known pinches, from the bytes of their buffer.
    pub(super) fn read_pinches(&self, bytes: &[u8]) -> Vec<Pinch> {
        let convert = |own: data::Pinch| Pinch {
            ids: [own.body, own.wall],
            is_at_limit: (own.load > 0).then_some(own.load == LIMITING_LOAD),
            pose: (own.position.radius > 0.0)
                .then(|| (self.metadata.units.point(own.position), to_quaternion(own.orientation))),
        };
        items(bytes).map(convert).collect()
    }
}
