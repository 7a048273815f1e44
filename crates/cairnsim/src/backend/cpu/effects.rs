//! Lists the contacts that heat, collisions, breakage and wear need, as `work.rs` sums their energies.

use super::contact_table::Pair;
use crate::backend::policy::resting_speed;
use crate::base::time::Kick;
use crate::bodies::record::BodyState;
use crate::measures::Wanted;
use crate::physics::bonds::Bond;
use crate::physics::heat::{Link, is_insulated};
use crate::physics::touch::{Effects, PointWork, Touch};
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_tuning::processes::HIT_SUBSTEPS;
use glam::DVec3;

/// Takes the contacts of one patch.
pub(super) struct Recorder<'a> {
    state: &'a State,
    kick: Kick,
    /// The collisions that the measures want.
    pub wanted: Wanted,
    pub effects: Effects,
}

impl<'a> Recorder<'a> {
    pub fn new(state: &'a State, kick: Kick) -> Self {
        Self { state, kick, wanted: state.wanted_collisions(), effects: Effects::default() }
    }

    /// Takes a `point` of this effective `radius`, at which an `impulse` has done this `work`.
    #[inline(always)]
    pub fn add(
        &mut self,
        pair: Pair,
        (point, radius): (impl FnOnce() -> ContactPoint, f64),
        impulse: DVec3,
        work: PointWork,
    ) {
        let Self { state, kick, wanted, .. } = *self;
        let features = state.materials.features;
        let [a, b] = state.bodies.pair(pair);
        if features.heat && impulse != DVec3::ZERO {
            let factor = state.materials.law(a.material, b.material).conductance;
            let load = (work.pressure.max(0.0) * radius / kick.span()) as f32;
            self.link(pair, factor * f64::from(libm::cbrtf(load)), work.losses[0] + work.losses[1]);
        }
        if features.breakage || wanted > Wanted::None {
            let resting = HIT_SUBSTEPS * state.gravity.length() * kick.h
                + resting_speed(state, state.bodies.extras.pair_size(a, b), kick.step);
            let is_hit = work.speeds[0] > resting && work.compression() > 0.0;
            let may_break = |body: &BodyState| state.materials.of(body.material).breakage.is_some();
            if is_hit || wanted == Wanted::All || may_break(a) || may_break(b) {
                self.effects.touches.push(Touch {
                    pair,
                    point: point(),
                    radius,
                    impulse,
                    work,
                    is_hit,
                });
            }
        }
    }

    /// Takes a `point` that has no impulse. If it is closed, its collision goes on.
    pub fn add_unloaded(&mut self, pair: Pair, point: ContactPoint) {
        let (state, [a, b]) = (self.state, self.state.bodies.pair(pair));
        if !a.is_deferred()
            && point.gap <= state.solver.max_overlap * state.bodies.extras.pair_size(a, b)
        {
            self.add(pair, (|| point, 0.0), DVec3::ZERO, PointWork::default());
        }
    }

    /// Takes a `bond`, which conducts as a contact whose radius is the size of its pair.
    pub fn add_bond(&mut self, pair: Pair, bond: &Bond) {
        let [a, b] = self.state.bodies.pair(pair);
        if self.state.materials.features.heat && !a.is_deferred() {
            self.link(
                pair,
                self.state.materials.law(a.material, b.material).conductivity * bond.size,
                0.0,
            );
        }
    }

    #[inline(always)]
    fn link(&mut self, pair: Pair, conductance: f64, heat: f64) {
        let conductance = if is_insulated(&self.state.bodies, pair[1]) { 0.0 } else { conductance };
        self.effects.links.push(Link { pair, conductance, heat });
    }
}
