//! Forces beyond gravity, contacts and joints.

use super::barnes_hut::{self, Source};
use crate::base::error::{Result, finite, invalid, non_negative, positive};
use crate::base::ids::BodyId;
use crate::base::time::{Kick, Phase, TimeFunction};
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use crate::bodies::view::BodyView;
use glam::DVec3;
use std::f64::consts::PI;
use std::sync::Arc;

/// In N m²/C².
const COULOMB: f64 = 8.987_551_786e9;
/// Of a sphere in fast flow.
const DRAG_COEFFICIENT: f64 = 0.44;

type Field = Arc<dyn Fn(BodyView, f64) -> [[f64; 3]; 2] + Send + Sync>;

/// A force to add to a [`World`](crate::World). Vectors are in the world frame, and forces act at the
/// centre of mass.
#[derive(Clone)]
#[must_use]
pub struct Force(Kind);

#[derive(Clone)]
enum Kind {
    Applied(BodyId, TimeFunction<[[f64; 3]; 2]>),
    Field(Field),
    Drag([f64; 2], [f64; 3]),
    Gravitation(f64),
    Charge(BodyId, f64),
}

impl std::fmt::Debug for Force {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Force").finish_non_exhaustive()
    }
}

impl Force {
    /// The constant of gravitation, in m³/(kg s²).
    pub const G: f64 = 6.6743e-11;

    /// A force on one free body, as a function of time.
    pub fn on(body: BodyId, force: impl Fn(f64) -> [f64; 3] + Send + Sync + 'static) -> Self {
        Self(Kind::Applied(body, Arc::new(move |time| [force(time), [0.0; 3]])))
    }

    /// A torque on one free body, as a function of time.
    pub fn torque(body: BodyId, torque: impl Fn(f64) -> [f64; 3] + Send + Sync + 'static) -> Self {
        Self(Kind::Applied(body, Arc::new(move |time| [[0.0; 3], torque(time)])))
    }

    /// A force of your own. `load` takes each free body and the time, on many threads, and gives the force
    /// and the torque on it. It is explicit: use a [`Spring`](crate::Spring) for anything stiff.
    pub fn field(load: impl Fn(BodyView, f64) -> [[f64; 3]; 2] + Send + Sync + 'static) -> Self {
        Self(Kind::Field(Arc::new(load)))
    }

    /// The drag of a fluid that moves at `velocity`, on each free body as on a lone sphere of its volume:
    /// Stokes's law for its dynamic `viscosity`, plus a drag coefficient of 0.44 for its `density`. There is
    /// no buoyancy.
    pub fn drag(viscosity: f64, density: f64, velocity: [f64; 3]) -> Self {
        Self(Kind::Drag([viscosity, density], velocity))
    }

    /// Makes all free bodies attract each other as point masses. The `constant` is usually [`Force::G`].
    pub fn gravitation(constant: f64) -> Self {
        Self(Kind::Gravitation(constant))
    }

    /// Puts a point charge, in coulombs, at the position of a body, which may be fixed.
    pub fn charge(body: BodyId, charge: f64) -> Self {
        Self(Kind::Charge(body, charge))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Forces {
    /// Forces and torques on free bodies, for the next step alone.
    pub pushes: Vec<(BodyId, [DVec3; 2])>,
    pub applied: Vec<(BodyId, TimeFunction<[[f64; 3]; 2]>)>,
    fields: Vec<Field>,
    /// The viscosity and density of each fluid, and its velocity.
    fluids: Vec<([f64; 2], DVec3)>,
    gravitation: f64,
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

    /// Whether any might bring back a body that is falling away.
    pub fn may_lift(&self, body: BodyId) -> bool {
        self.gravitation > 0.0
            || !(self.fields.is_empty() && self.charges.is_empty())
            || self.applied.iter().any(|force| force.0 == body)
    }
}

impl Forces {
    pub fn add(&mut self, bodies: &Bodies, Force(kind): Force) -> Result<()> {
        match kind {
            Kind::Gravitation(_) | Kind::Charge(..) if bodies.extras.cell.is_periodic() => {
                let key = if let Kind::Charge(..) = kind { "charge" } else { "gravitation" };
                return invalid(key, "does not act across periodic faces; remove one or the other");
            }
            Kind::Applied(body, _) if !bodies.find(body).is_some_and(BodyState::is_free) => {
                return invalid(
                    "force",
                    "has no effect on a fixed body; remove it, or free the body",
                );
            }
            Kind::Charge(body, _) if bodies.find(body).is_none() => {
                return invalid("charge", "is on a body that is not in this world");
            }
            Kind::Applied(body, load) => self.applied.push((body, load)),
            Kind::Field(field) => self.fields.push(field),
            Kind::Drag([viscosity, density], velocity) => {
                let fluid =
                    [non_negative("viscosity", viscosity)?, non_negative("density", density)?];
                self.fluids.push((
                    fluid,
                    bodies.extras.check_in_plane("velocity", finite("velocity", velocity)?)?,
                ));
            }
            Kind::Gravitation(constant) => self.gravitation += positive("gravitation", constant)?,
            Kind::Charge(body, charge) => {
                self.charges.push((body, finite("charge", [charge; 3])?.x))
            }
        }
        Ok(())
    }

    /// The slot, force and torque of all but drag, for bodies that may be fixed.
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
            loads.extend(bodies.map_dynamic(|slot| (slot, load(slot).map(DVec3::from))));
        }
        self.long_range(bodies, |slot, force| loads.push((slot, [force, DVec3::ZERO])));
        Ok(loads)
    }

    /// Calls `add` with the slot and force of each attracted or charged body, and returns their energy.
    pub fn long_range(&self, bodies: &Bodies, mut add: impl FnMut(usize, DVec3)) -> f64 {
        let Forces { gravitation, charges, .. } = self;
        let masses = bodies.now.iter().enumerate().take_while(|_| *gravitation > 0.0);
        let masses = masses.filter(|(_, body)| body.is_free()).map(|(slot, body)| Source {
            slot,
            position: body.position,
            strength: body.mass,
        });
        let charges = charges.iter().filter_map(|&(id, strength)| {
            let position = bodies.view(bodies.slot(id)?).position().into();
            Some(Source { slot: bodies.slots[id.index()] as usize, position, strength })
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

    /// Changes the velocities by all these forces. Gravity comes afterwards.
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

    /// If implicit, it is the drag at the velocity that the kick ends with, so no fluid is too thick.
    fn drag(&self, bodies: &mut Bodies, gravity: DVec3, span: f64, is_implicit: bool) {
        let fall = if is_implicit { gravity * span } else { DVec3::ZERO };
        for &([viscosity, density], wind) in &self.fluids {
            bodies.update_dynamic(|_, body, extras| {
                if body.is_servo {
                    return;
                }
                let radius = libm::cbrt(extras.shape(body).mass_properties().volume * 0.75 / PI)
                    .max(extras.size(body));
                let (slip, per_mass) = (body.velocity + fall - wind, span / body.mass);
                let linear = 6.0 * PI * viscosity * radius * per_mass;
                let square = 0.5
                    * DRAG_COEFFICIENT
                    * density
                    * PI
                    * radius
                    * radius
                    * per_mass
                    * slip.length();
                let turning = 8.0 * PI * viscosity * radius.powi(3) * span
                    / extras.inertia(body).max_element();
                let (kept, spin) = match is_implicit {
                    true => (
                        2.0 / (1.0 + linear + ((1.0 + linear).powi(2) + 4.0 * square).sqrt()),
                        1.0 / (1.0 + turning),
                    ),
                    false => (1.0 - linear - square, 1.0 - turning),
                };
                (body.velocity, body.spin) =
                    (body.velocity + slip * (kept - 1.0), body.spin * spin);
            });
        }
    }
}
