//! The graph of the bodies that joints and bonds hold together, and the rigid motions that carry parts of it along.

use crate::base::ids::NONE;
use crate::bodies::record::BodyState;
use crate::state::State;
use glam::{DQuat, DVec3};
use std::collections::{BTreeMap, BTreeSet};

/// A rigid connection to another body.
#[derive(Clone, Copy)]
struct Link {
    /// The index of its joint, unless it is a bond.
    joint: Option<usize>,
    /// The slot of the other body, or `NONE` for the world.
    other: u32,
}

/// The links of each slot that has any.
pub(crate) struct Linkage(BTreeMap<u32, Vec<Link>>);

/// Some free bodies that are linked to each other.
pub(crate) struct Group {
    pub slots: BTreeSet<u32>,
    /// Whether any is also linked to the world, or to a wall that is not on the boundary.
    pub is_grounded: bool,
}

impl Linkage {
    pub fn of(state: &State) -> Self {
        let rigid = state.joints.iter().enumerate().filter(|(_, joint)| joint.is_rigid());
        let joints = rigid
            .filter_map(|(index, joint)| Some((Some(index), joint.slots(state.joint_context())?)));
        let bonds = state.bonds.iter().filter_map(|bond| Some((None, bond.slots(&state.bodies)?)));
        let mut links = BTreeMap::<_, Vec<_>>::new();
        for (joint, [a, b]) in joints.chain(bonds) {
            links.entry(a).or_default().push(Link { joint, other: b });
            links.entry(b).or_default().push(Link { joint, other: a });
        }
        Self(links)
    }

    fn links(&self, slot: u32) -> impl Iterator<Item = Link> {
        self.0.get(&slot).into_iter().flatten().copied()
    }

    /// The slots that are linked to this one.
    pub fn neighbours(&self, slot: u32) -> impl Iterator<Item = u32> {
        self.links(slot).map(|link| link.other)
    }

    /// The indices of the joints that link any of these slots, in rising order.
    pub fn joints(&self, slots: &BTreeSet<u32>) -> BTreeSet<usize> {
        slots.iter().flat_map(|&slot| self.links(slot)).filter_map(|link| link.joint).collect()
    }

    /// The bodies that move when the joint with this `index` and these `slots` does, and which of its ends they are at.
    /// They are those beyond its second body unless that is held to the ground. A joint in a closed loop has none.
    pub fn moving_side(
        &self,
        bodies: &[BodyState],
        index: usize,
        slots: [u32; 2],
    ) -> Option<(usize, Group)> {
        [1, 0].into_iter().find_map(|end| {
            let group = self.group(bodies, slots[end], Some(index), |_| false);
            (!group.is_grounded && !group.slots.contains(&slots[1 - end])).then_some((end, group))
        })
    }

    /// The free bodies that can be reached from `start`, without passing through the joint `cut` or entering a slot for
    /// which `is_boundary` holds.
    pub fn group(
        &self,
        bodies: &[BodyState],
        start: u32,
        cut: Option<usize>,
        is_boundary: impl Fn(u32) -> bool,
    ) -> Group {
        let mut group = Group { slots: BTreeSet::new(), is_grounded: false };
        let mut pending = vec![start];
        while let Some(slot) = pending.pop() {
            if is_boundary(slot) {
                continue;
            } else if slot == NONE || !bodies[slot as usize].is_free() {
                group.is_grounded = true;
            } else if group.slots.insert(slot) {
                let links = self.links(slot).filter(|link| cut.is_none() || link.joint != cut);
                pending.extend(links.map(|link| link.other));
            }
        }
        group
    }
}

/// Carries a `body` along with a frame whose pose and velocity change `from` those of one record `to` those of another.
/// Its pose and its velocity as seen from that frame stay as they are.
pub(crate) fn carry(body: &mut BodyState, [from, to]: [&BodyState; 2]) {
    let turn = match to.orientation == from.orientation {
        true => DQuat::IDENTITY,
        false => to.orientation * from.orientation.conjugate(),
    };
    let arm = body.position - from.position;
    let relative = body.velocity - from.velocity - from.spin.cross(arm);
    body.velocity = to.velocity + to.spin.cross(turn * arm) + turn * relative;
    body.spin = to.spin + turn * (body.spin - from.spin);
    // Written as a displacement, so that a change of velocity alone leaves every bit of the pose.
    body.position += (to.position - from.position) + (turn * arm - arm);
    if turn != DQuat::IDENTITY {
        body.orientation = (turn * body.orientation).normalize();
    }
}

/// The record of a frame that moves with a `body`, and has its origin at `point`.
pub(crate) fn frame_at(body: &BodyState, point: DVec3) -> BodyState {
    let velocity = body.velocity + body.spin.cross(point - body.position);
    BodyState { position: point, orientation: DQuat::IDENTITY, velocity, ..*body }
}
