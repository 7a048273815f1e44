//! Applied forces, users' fields, fluid drag, mutual gravitation and charges.

mod barnes_hut;
mod description;
pub(crate) mod flow;
mod drag;

use crate::base::error::{Result, finite, invalid, non_negative, positive};
use crate::base::ids::BodyId;
use crate::base::knots::Knots;
use crate::base::time::{Kick, TimeFunction};
use crate::bodies::Bodies;
use crate::bodies::extras::Extras;
use crate::bodies::history::{Twist, plus};
use crate::bodies::record::BodyState;
use crate::model::work::Work;
use barnes_hut::PointSource;
pub use description::Force;
use description::{FieldFunction, ForceType, UniformFluid};
use drag::Fluids;
use flow::Flow;
use glam::DVec3;

/// Coulomb's constant, in N m²/C².
const COULOMB: f64 = 8.987_551_786e9;

const TWO_DRAGS: &str = "`fluid` and `drag` would both drag every body; keep one of them";

/// All the forces that have been added to a world.
#[derive(Clone, Default)]
pub(crate) struct Forces {
    /// Forces and torques on free bodies, for the next step alone.
    pub pushes: Vec<(BodyId, [DVec3; 2])>,
    /// The force and the torque on single bodies, as functions of time.
    pub applied: Vec<(BodyId, TimeFunction<[[f64; 3]; 2]>)>,
    fields: Vec<FieldFunction>,
    fluids: Vec<UniformFluid>,
    pub flow: Option<Flow>,
    /// The constant of mutual gravitation, in m³/(kg s²), or zero for none.
    gravitation: f64,
    /// The charged bodies, each with its charge in C.
    pub charges: Vec<(BodyId, f64)>,
    /// The means of the pushes and the applied loads over the present kick.
    pub prescribed: Vec<SlotLoad>,
    /// The loads of the fields in the present kick.
    of_fields: Vec<SlotLoad>,
}

/// The slot of a free body, with a force and a torque on it.
pub(crate) type SlotLoad = (usize, [DVec3; 2]);

/// The acceleration that gravity and the prescribed loads give a dynamic body. `loads` are in the order of their slots.
#[inline(always)]
pub(crate) fn prescribed_acceleration(
    (gravity, loads): (DVec3, &[SlotLoad]),
    extras: &Extras,
    slot: usize,
    body: &BodyState,
) -> Twist {
    let mut load = extras.of(body).map_or([DVec3::ZERO; 2], |extra| [extra.force, extra.torque]);
    if !loads.is_empty() {
        let own = loads[loads.partition_point(|load| load.0 < slot)..].iter();
        load = own.take_while(|load| load.0 == slot).fold(load, |sum, own| plus(sum, own.1, 1.0));
    }
    let gravity = if body.is_servo | body.is_asleep { DVec3::ZERO } else { gravity };
    if load == [DVec3::ZERO; 2] {
        return [gravity, DVec3::ZERO];
    }
    [gravity + load[0] / body.mass, extras.angular_acceleration(body, load[1])]
}

impl Forces {
    pub fn has_any(&self) -> bool {
        self.has_any_but_drag() || self.drag().is_some()
    }

    /// The fluids, if there are any.
    #[inline]
    fn drag(&self) -> Option<Fluids<'_>> {
        (self.flow.is_some() || !self.fluids.is_empty())
            .then_some(Fluids { uniform: &self.fluids, flow: self.flow.as_ref() })
    }

    pub fn set_flow(&mut self, flow: Flow) -> Result<()> {
        if !self.fluids.is_empty() {
            return invalid("fluid", TWO_DRAGS);
        }
        self.flow = Some(flow);
        Ok(())
    }

    pub fn remove_drag(&mut self) {
        self.fluids.clear();
    }

    pub fn has_any_but_drag(&self) -> bool {
        let counts = [self.pushes.len(), self.applied.len(), self.fields.len(), self.charges.len()];
        self.gravitation > 0.0 || counts != [0; 4]
    }

    /// The fluids, as the GPU takes them.
    pub fn fluids_on_gpu(&self) -> Vec<cairnsim_gpu::Fluid> {
        let convert = |&UniformFluid { velocity, density, viscosity }| cairnsim_gpu::Fluid {
            velocity,
            density,
            viscosity,
        };
        self.fluids.iter().map(convert).collect()
    }

    /// Whether one of these forces could bring back `body` as it falls away from the scene, so that it must not be
    /// marked as lost.
    pub fn may_lift(&self, body: BodyId) -> bool {
        self.gravitation > 0.0
            || self.flow.is_some()
            || !(self.fields.is_empty() && self.charges.is_empty())
            || self.applied.iter().any(|&(own, _)| own == body)
    }

    /// Checks a force and adds it.
    pub fn add(&mut self, bodies: &Bodies, Force(kind): Force) -> Result<()> {
        match kind {
            ForceType::Gravitation(_) | ForceType::Charge(..)
                if bodies.extras.cell.is_periodic() =>
            {
                let key = if let ForceType::Charge(..) = kind { "charge" } else { "gravitation" };
                return invalid(key, "does not act across periodic faces; remove one or the other");
            }
            ForceType::Applied(body, _) if !bodies.find(body).is_some_and(BodyState::is_free) => {
                return invalid(
                    "force",
                    "has no effect on a fixed body; remove it, or free the body",
                );
            }
            ForceType::Charge(body, _)
                if bodies.find(body).is_none() && bodies.ranks().is_single() =>
            {
                return invalid("charge", "is on a body that is not in this world");
            }
            ForceType::Drag(_) if self.flow.is_some() => return invalid("drag", TWO_DRAGS),
            ForceType::Applied(body, load) => self.applied.push((body, load)),
            ForceType::Field(field) => self.fields.push(field),
            ForceType::Drag(fluid) => {
                non_negative("viscosity", fluid.viscosity)?;
                non_negative("density", fluid.density)?;
                let velocity = finite("velocity", fluid.velocity.into())?;
                let velocity = bodies.extras.check_in_plane("velocity", velocity)?;
                self.fluids.push(UniformFluid { velocity, ..fluid });
            }
            ForceType::Gravitation(constant) => {
                self.gravitation += positive("gravitation", constant)?
            }
            ForceType::Charge(body, charge) => {
                self.charges.push((body, finite("charge", [charge; 3])?.x))
            }
        }
        Ok(())
    }

    /// Finds the means of the pushes and the applied loads over an interval of time.
    pub fn prescribe(&mut self, bodies: &Bodies, knots: &Knots, interval: [f64; 2]) -> Result<()> {
        self.prescribed.clear();
        self.flow.iter_mut().try_for_each(|flow| flow.prescribe(knots, interval))?;
        let pushes = self.pushes.iter();
        self.prescribed.extend(pushes.filter_map(|&(body, load)| Some((bodies.slot(body)?, load))));
        for (body, load) in &self.applied {
            let Some(slot) = bodies.slot(*body) else { continue };
            let [force, torque] = [0, 1].map(|k| knots.mean(interval, |time| load(time)[k].into()));
            let force = bodies.extras.check_in_plane("force", finite("force", force.into())?)?;
            let torque =
                bodies.extras.check_across_plane("torque", finite("torque", torque.into())?)?;
            self.prescribed.push((slot, [force, torque]));
        }
        self.prescribed.sort_by_key(|load| load.0);
        Ok(())
    }

    /// The loads of users' fields at `time`.
    pub fn field_loads(&self, bodies: &Bodies, time: f64) -> Vec<SlotLoad> {
        let of_field = |field: &FieldFunction| {
            let load = |slot: usize| field(bodies.view(slot), time).map(DVec3::from);
            bodies.map_dynamic(|slot| bodies.now[slot].is_free().then(|| (slot, load(slot))))
        };
        self.fields.iter().flat_map(of_field).flatten().collect()
    }

    /// The key of a force that needs every body on one rank, if there is one.
    pub fn needing_one_rank(&self) -> Option<&'static str> {
        let has = [self.gravitation > 0.0, !self.charges.is_empty(), !self.fields.is_empty()];
        ["gravitation", "charge", "field"].into_iter().zip(has).find(|own| own.1).map(|own| own.0)
    }

    /// Whether every body acts on every other from afar.
    pub fn is_long_range(&self) -> bool {
        self.gravitation > 0.0 || !self.charges.is_empty()
    }

    /// Calls `add` with the slot of each body that gravitation or charges act on, and the force on it. Returns the
    /// potential energy of those forces, in J.
    pub fn long_range(&self, bodies: &Bodies, mut add: impl FnMut(usize, DVec3)) -> f64 {
        let Forces { gravitation, charges, .. } = self;
        let masses = bodies.now.iter().enumerate().take_while(|_| *gravitation > 0.0);
        let masses = masses.filter(|(_, body)| body.is_free()).map(|(slot, body)| PointSource {
            slot,
            position: body.position,
            strength: body.mass,
            size: bodies.extras.size(body),
        });
        let charges = charges.iter().filter_map(|&(id, strength)| {
            let slot = bodies.slot(id)?;
            let (position, body) = (bodies.view(slot).position().into(), &bodies.now[slot]);
            let size = if body.is_free() { bodies.extras.size(body) } else { 0.0 };
            Some(PointSource { slot, position, strength, size })
        });
        let mut energy = 0.0;
        for (mut sources, constant) in
            [(masses.collect::<Vec<_>>(), -gravitation), (charges.collect(), COULOMB)]
        {
            let fields = barnes_hut::fields(&mut sources);
            for (source, (field, potential)) in sources.iter().zip(fields) {
                add(source.slot, field * (constant * source.strength));
                energy += 0.5 * constant * source.strength * potential;
            }
        }
        energy
    }

    /// Evaluates the fields for a kick. The bodies must have the velocities of the instant that their positions have.
    pub fn evaluate_fields(&mut self, bodies: &Bodies, kick: Kick) {
        self.of_fields = self.field_loads(bodies, kick.instant());
    }

    /// Changes the velocities of the free bodies by the impulses of the fields, of the long-range forces and of the
    /// fluids over a kick. The prescribed loads and `gravity` must have been added already.
    pub fn apply(&self, bodies: &mut Bodies, gravity: DVec3, kick: Kick) {
        let mut loads = self.of_fields.clone();
        self.long_range(bodies, |slot, force| loads.push((slot, [force, DVec3::ZERO])));
        for (slot, [force, torque]) in loads {
            let body = &mut bodies.now[slot];
            if body.is_free() {
                body.velocity += bodies.extras.in_plane_part(force) * (kick.span() / body.mass);
                body.spin += bodies.extras.angular_acceleration(body, torque) * kick.span();
            }
        }
        if let Some(fluids) = self.drag() {
            drag::apply(fluids, bodies, gravity, kick.span());
        }
    }

    /// The fractions of an impulse and of an angular impulse on the body in `slot` that drag leaves by the end of a
    /// kick that lasts `span` seconds.
    #[inline]
    pub fn mobility(&self, bodies: &Bodies, slot: usize, span: f64) -> [f64; 2] {
        self.drag().map_or([1.0; 2], |fluids| drag::mobility(fluids, bodies, slot, span))
    }

    /// The work of all but the long-range forces in a kick that lasts `span` seconds. For the body in a slot, `twists`
    /// gives the twist that it moves with and that at the instant of the kick, or `None` if it does not count.
    pub fn work(
        &self,
        bodies: &Bodies,
        (gravity, span): (DVec3, f64),
        twists: impl Fn(usize) -> Option<[Twist; 2]> + Sync,
    ) -> Work {
        let power = |(slot, [force, torque]): SlotLoad, which: usize| {
            twists(slot).map_or(0.0, |both| force.dot(both[which][0]) + torque.dot(both[which][1]))
        };
        let loaded = bodies
            .extras
            .list
            .iter()
            .filter(|extra| [extra.force, extra.torque] != [DVec3::ZERO; 2]);
        let constant =
            loaded.filter_map(|extra| Some((bodies.slot(extra.id)?, [extra.force, extra.torque])));
        let prescribed = self.prescribed.iter().copied().chain(constant).map(|load| power(load, 0));
        let powers = prescribed.chain(self.of_fields.iter().map(|&load| power(load, 1)));
        let mut work = Work { forces: span * powers.sum::<f64>(), ..Work::default() };
        if let Some(fluids) = self.drag() {
            let tiles = bodies.map_tiles(|first, tile| {
                let moving =
                    (first..first + tile.len()).filter_map(|slot| Some((slot, twists(slot)?[0])));
                let each = moving.map(|own| drag::work(fluids, bodies, own, (gravity, span)));
                each.fold(Work::default(), Work::plus)
            });
            work += bodies.sum_tiles(tiles, Work::plus);
        }
        work
    }
}
