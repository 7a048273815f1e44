//! Applied forces, users' fields, fluid drag, mutual gravitation and charges.

mod barnes_hut;
mod description;

use crate::base::error::{Result, finite, invalid, non_negative, positive};
use crate::base::ids::BodyId;
use crate::base::time::{Kick, Phase, TimeFunction};
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use barnes_hut::PointSource;
pub use description::Force;
use description::{FieldFunction, Fluid, ForceType};
use glam::DVec3;
use std::f64::consts::PI;

/// Coulomb's constant, in N m²/C².
const COULOMB: f64 = 8.987_551_786e9;
/// The drag coefficient of a sphere at high Reynolds numbers, in Newton's regime.
const DRAG_COEFFICIENT: f64 = 0.44;

/// All the forces that have been added to a world.
#[derive(Clone, Default)]
pub(crate) struct Forces {
    /// Forces and torques on free bodies, for the next step alone.
    pub pushes: Vec<(BodyId, [DVec3; 2])>,
    /// The force and the torque on single bodies, as functions of time.
    pub applied: Vec<(BodyId, TimeFunction<[[f64; 3]; 2]>)>,
    fields: Vec<FieldFunction>,
    fluids: Vec<Fluid>,
    /// The constant of mutual gravitation, in m³/(kg s²), or zero for none.
    gravitation: f64,
    /// The charged bodies, each with its charge in C.
    pub charges: Vec<(BodyId, f64)>,
}

impl Forces {
    pub fn has_any(&self) -> bool {
        let counts = [
            self.pushes.len(),
            self.applied.len(),
            self.fields.len(),
            self.fluids.len(),
            self.charges.len(),
        ];
        self.gravitation > 0.0 || counts != [0; 5]
    }

    /// Whether one of these forces could bring back `body` as it falls away from the scene, so that it must not be
    /// marked as lost.
    pub fn may_lift(&self, body: BodyId) -> bool {
        self.gravitation > 0.0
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
            ForceType::Charge(body, _) if bodies.find(body).is_none() => {
                return invalid("charge", "is on a body that is not in this world");
            }
            ForceType::Applied(body, load) => self.applied.push((body, load)),
            ForceType::Field(field) => self.fields.push(field),
            ForceType::Drag(fluid) => {
                non_negative("viscosity", fluid.viscosity)?;
                non_negative("density", fluid.density)?;
                let velocity = finite("velocity", fluid.velocity.into())?;
                let velocity = bodies.extras.check_in_plane("velocity", velocity)?;
                self.fluids.push(Fluid { velocity, ..fluid });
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

    /// The loads at `time` from all these forces but drag, each as a slot with a force and a torque. A slot may occur
    /// several times, and may be that of a wall.
    pub fn loads(&self, bodies: &Bodies, time: f64) -> Result<Vec<(usize, [DVec3; 2])>> {
        let Forces { pushes, applied, fields, .. } = self;
        let slot = |body: BodyId| {
            Some(bodies.slots[body.index()] as usize).filter(|&slot| slot < bodies.now.len())
        };
        let mut loads: Vec<_> =
            pushes.iter().filter_map(|&(body, load)| Some((slot(body)?, load))).collect();
        for (body, load) in applied {
            let [force, torque] = load(time);
            let force = bodies.extras.check_in_plane("force", finite("force", force)?)?;
            let torque = bodies.extras.check_across_plane("torque", finite("torque", torque)?)?;
            loads.extend(slot(*body).map(|slot| (slot, [force, torque])));
        }
        for field in fields {
            let load = |slot: usize| field(bodies.view(slot), time);
            let of_slot = |slot: usize| {
                bodies.now[slot].is_free().then(|| (slot, load(slot).map(DVec3::from)))
            };
            loads.extend(bodies.map_dynamic(of_slot).into_iter().flatten());
        }
        self.long_range(bodies, |slot, force| loads.push((slot, [force, DVec3::ZERO])));
        Ok(loads)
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
        });
        let charges = charges.iter().filter_map(|&(id, strength)| {
            let position = bodies.view(bodies.slot(id)?).position().into();
            Some(PointSource { slot: bodies.slots[id.index()] as usize, position, strength })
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

    /// Changes the velocities of the free bodies by the impulses of these forces over a kick. The caller adds `gravity`
    /// afterwards; here it only enters the velocity at which drag is evaluated.
    pub fn apply(&self, bodies: &mut Bodies, gravity: DVec3, kick: Kick) -> Result<()> {
        let (span, loads) = (kick.span(), self.loads(bodies, kick.instant())?);
        if kick.phase == Phase::Closing {
            self.drag(bodies, gravity, span, false);
        }
        for (slot, [force, torque]) in loads {
            let body = &mut bodies.now[slot];
            if body.is_free() {
                body.velocity += bodies.extras.in_plane_part(force) * (span / body.mass);
                body.spin += bodies.extras.angular_acceleration(body, torque) * span;
            }
        }
        if kick.phase != Phase::Closing {
            self.drag(bodies, gravity, span, true);
        }
        Ok(())
    }

    /// Applies drag for the time `span`, in s. Implicit drag is evaluated at the velocity that the kick ends with,
    /// gravity included, so it is stable at any viscosity. Explicit drag is evaluated at the present velocity.
    fn drag(&self, bodies: &mut Bodies, gravity: DVec3, span: f64, is_implicit: bool) {
        let fall = if is_implicit { gravity * span } else { DVec3::ZERO };
        for &Fluid { viscosity, density, velocity } in &self.fluids {
            bodies.update_dynamic(|_, body, extras| {
                if body.is_servo {
                    return;
                }
                let radius = libm::cbrt(extras.shape(body).mass_properties().volume * 0.75 / PI)
                    .max(extras.size(body));
                let (relative, per_mass) = (body.velocity + fall - velocity, span / body.mass);
                let linear = 6.0 * PI * viscosity * radius * per_mass;
                let quadratic = 0.5
                    * DRAG_COEFFICIENT
                    * density
                    * PI
                    * radius
                    * radius
                    * per_mass
                    * relative.length();
                let rotational = 8.0 * PI * viscosity * radius.powi(3) * span
                    / extras.inertia(body).max_element();
                // The fractions of the relative velocity and of the spin that remain. For implicit drag the first is
                // the positive root `k` of `k (1 + linear + quadratic k) = 1`.
                let (kept, spin) = match is_implicit {
                    true => (
                        2.0 / (1.0 + linear + ((1.0 + linear).powi(2) + 4.0 * quadratic).sqrt()),
                        1.0 / (1.0 + rotational),
                    ),
                    false => (1.0 - linear - quadratic, 1.0 - rotational),
                };
                (body.velocity, body.spin) =
                    (body.velocity + relative * (kept - 1.0), body.spin * spin);
            });
        }
    }
}
