//! The contact forces that users ask for: on tracked bodies, and one by one.

use super::Cpu;
use super::body_set::BodySet;
use super::laws::effective_radius;
use super::restitution::Impacts;
use crate::base::ids::NONE;
use crate::base::time::Kick;
use crate::physics::contact_record::ContactRecord;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_threads as threads;
use glam::DVec3;

/// What one contact exerts on a tracked body.
#[derive(Clone)]
pub(super) struct Share {
    pub extra: u32,
    /// The slot of a free body of the contact.
    slot: u32,
    /// The force, and the torque about the body's position.
    pub load: [DVec3; 2],
}

#[derive(Clone, Default)]
pub(super) struct Loads {
    pub shares: Vec<Share>,
    /// By patch, and empty unless someone wants them. Those that carry nothing are here too, so that
    /// the lists of two solves match.
    listed: Vec<Vec<ContactRecord>>,
}

impl Loads {
    /// From the solved problem. The bodies must still be as they were when it was built.
    pub fn measure(cpu: &Cpu, state: &State, kick: Kick) -> Self {
        let felt = felt(state);
        let list = |patch, _| {
            let mut listed = Vec::new();
            let mut add = |k, pair, &point: &ContactPoint| {
                listed.push(ContactRecord {
                    pair,
                    point,
                    force: cpu.problem.impulse(patch, k) / kick.span(),
                });
            };
            let wanted = |pair| felt.as_ref().is_none_or(|felt| felt.has_either(pair));
            if felt.as_ref().is_none_or(|felt| felt.may_be_in(patch)) {
                visit(cpu, (state, kick.look_ahead()), patch, wanted, &mut add);
            }
            listed
        };
        let is_needed = state.records_contacts || felt.as_ref().is_some_and(|felt| felt.count > 0);
        let listed = is_needed.then(|| threads::map(cpu.contacts.patches.iter(), list));
        Self { shares: shares(cpu, state, kick), listed: listed.unwrap_or_default() }
    }

    /// Goes as far towards the loads of the `second` solve as the bodies did.
    pub fn blend(&mut self, mut second: Self, impacts: &Impacts) {
        for (shares, weight) in [(&mut self.shares, [1.0, -1.0]), (&mut second.shares, [0.0, 1.0])]
        {
            for Share { slot, load, .. } in shares {
                *load = load.map(|part| part * (weight[0] + weight[1] * impacts.share(*slot)));
            }
        }
        self.shares.append(&mut second.shares);
        for (first, second) in self.listed.iter_mut().flatten().zip(second.listed.iter().flatten())
        {
            first.force = first.force.lerp(second.force, impacts.share(first.pair[0]));
        }
    }

    /// Those that carry force.
    pub fn touches(&self) -> impl Iterator<Item = &ContactRecord> {
        self.listed.iter().flatten().filter(|touch| touch.force != DVec3::ZERO)
    }
}

/// The bodies whose contacts the probes feel, unless there are none or all contacts are recorded anyway.
fn felt(state: &State) -> Option<BodySet> {
    (!state.records_contacts && !state.accumulators.is_empty()).then(|| {
        let mut felt = BodySet::new(state);
        state
            .accumulators
            .iter()
            .for_each(|accumulator| felt.add(accumulator.watched_slots(&state.bodies).into_iter()));
        felt
    })
}

/// Calls `each` with the number, pair and point of the `wanted` contacts of a patch, and of its bonds.
pub(super) fn visit(
    cpu: &Cpu,
    (state, h): (&State, f64),
    patch: usize,
    wanted: impl Fn([u32; 2]) -> bool,
    each: &mut impl FnMut(usize, [u32; 2], &ContactPoint),
) {
    let (touching, pairs) = (&cpu.contacts.patches[patch], &cpu.neighbours.patches[patch]);
    touching.visit(
        pairs,
        (state, h),
        |_, pair| wanted(pair),
        |first, pair, points| (first..).zip(points).for_each(|(k, point)| each(k, pair, point)),
    );
    let bonded = pairs.bonds.iter().flat_map(|&(bond, pair)| {
        state.bonds[bond].points(state.bodies.pair(pair)).map(move |point| (pair, point))
    });
    (touching.len()..).zip(bonded).for_each(|(k, (pair, point))| each(k, pair, &point));
}

fn shares(cpu: &Cpu, state: &State, kick: Kick) -> Vec<Share> {
    let h = kick.span();
    let Cpu { contacts, problem, .. } = cpu;
    let mut tracked = BodySet::new(state);
    let loaded = state.bodies.extras.list.iter().filter(|extra| extra.load.is_some());
    tracked
        .add(loaded.map(|extra| state.bodies.slots[extra.id.index()]).filter(|&slot| slot != NONE));
    if tracked.count == 0 {
        return Vec::new();
    }
    let patches = threads::map(contacts.patches.iter(), |patch, _| {
        let mut shares = Vec::new();
        let mut add = |k: usize, pair: [u32; 2], point: &ContactPoint| {
            let (ends, force) = (state.bodies.pair(pair), problem.impulse(patch, k) * (1.0 / h));
            let couple = problem
                .rolling_impulse(patch, k)
                .map_or(DVec3::ZERO, |c| c * effective_radius(state, ends) / h);
            for (end, sign) in [1.0, -1.0].into_iter().enumerate() {
                let load = [force, point.arms[end].cross(force) + couple].map(|part| part * sign);
                if tracked.has(pair[end]) && load != [DVec3::ZERO; 2] {
                    shares.push(Share { extra: ends[end].extra, slot: pair[0], load });
                }
            }
        };
        if tracked.may_be_in(patch) {
            visit(
                cpu,
                (state, kick.look_ahead()),
                patch,
                |pair| tracked.has_either(pair),
                &mut add,
            );
        }
        shares
    });
    patches.into_iter().flatten().collect()
}
