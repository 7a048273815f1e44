//! Which grains break: those whose stress exceeds their strength, and those that hold more than their fracture energy.
//! `particles/fragments/` replaces them at the end of the substep.

use super::blows::{Blow, GrainLoad, hertzian, share};
use super::elasticity::Stiffness;
use super::pinches::{Pinches, dent};
use super::touch::Touch;
use crate::base::ids::BodyId;
use crate::bodies::Bodies;
use crate::bodies::record::{BodyState, Verdict};
use crate::model::breakage::{Breakage, Purpose};
use crate::model::material::Materials;
use crate::model::report::Broken;
use crate::model::values::DAMAGE;
use cairnsim_tuning::processes::HARD_BLOW;
use glam::{DMat3, DVec3};
use std::collections::BTreeMap;
use std::f64::consts::{PI, SQRT_2};

/// The octahedral shear stress of a sphere between two plates, over their force divided by the square of its diameter.
const BETWEEN_PLATES: f64 = 2.0 * SQRT_2 / PI;

/// The grains that break.
#[derive(Clone, Default)]
pub(crate) struct Fractures {
    /// The blows that this rank's grains are taking.
    pub blows: BTreeMap<BodyId, Blow>,
    /// Those that this rank has found in this substep, each with its `t10`. One may be listed several times.
    pub due: Vec<(BodyId, f64)>,
    /// The hard blows that this rank has found in this step.
    pub hard_blows: Vec<HardBlow>,
    /// What has broken before, as the root counts it.
    pub broken: Broken,
}

/// A blow that does much damage to a grain that is squeezed between rigid bodies.
#[derive(Clone, Copy)]
pub(crate) struct HardBlow {
    /// About the mass that it breaks, in kg.
    pub weight: f64,
    /// In s.
    pub duration: f64,
}

/// How a body breaks, and its size in m, unless it cannot break.
#[inline]
pub(crate) fn breakage_of<'a>(
    bodies: &Bodies,
    materials: &'a Materials,
    body: &BodyState,
) -> Option<(&'a Breakage, f64)> {
    let breakage = materials.of(body.material).breakage.as_ref().filter(|_| body.is_free())?;
    let size = 2.0 * bodies.extras.size(body);
    (size > breakage.min_size).then_some((breakage, size))
}

/// What it takes to break one grain.
struct Limits<'a> {
    breakage: &'a Breakage,
    /// In m and in kg.
    size: f64,
    mass: f64,
    /// The octahedral shear stress in Pa, and the energy in J. Each is infinite if its model is not used.
    stress: f64,
    energy: f64,
}

impl<'a> Limits<'a> {
    fn of(bodies: &Bodies, materials: &'a Materials, slot: usize) -> Option<Self> {
        let body @ &BodyState { id, mass, .. } = &bodies.now[slot];
        let (breakage, size) = breakage_of(bodies, materials, body)?;
        let with_damage = breakage.tavares.zip(bodies.columns.find(DAMAGE));
        let energy = with_damage.map_or(f64::INFINITY, |(model, column)| {
            let whole = model.fracture_energy(size, breakage.random(id.0, Purpose::FractureEnergy));
            mass * whole * (1.0 - bodies.columns.row(slot)[column])
        });
        Some(Self { breakage, size, mass, stress: breakage.strength_of(id.0, size), energy })
    }

    /// The octahedral shear stress at the height of a `blow`, in Pa.
    fn peak_stress(&self, blow: &Blow) -> f64 {
        BETWEEN_PLATES * blow.peak_force() / (self.size * self.size)
    }

    /// A `blow` on the grain, if it is hard.
    fn hard(&self, blow: &Blow) -> Option<HardBlow> {
        let by_stress = libm::pow(self.peak_stress(blow) / self.stress, 5.0 / 3.0);
        let fraction = (blow.energy / self.energy).max(by_stress).min(1.0);
        (fraction > HARD_BLOW).then(|| HardBlow {
            weight: self.mass * fraction * fraction,
            duration: blow.duration(),
        })
    }

    /// The `t10` of the grain, if this `stress` or this `energy` breaks it.
    fn t10(&self, stress: f64, energy: f64) -> Option<f64> {
        let model = self.breakage.tavares.filter(|_| energy >= self.energy);
        let by_energy = model.map(|model| model.t10(self.size, energy / self.mass));
        let by_stress = (stress > self.stress).then(|| self.breakage.crushing_t10());
        by_energy.into_iter().chain(by_stress).reduce(f64::max)
    }
}

/// A rigid grain that a wall pinches. It yields as it would between two plates by Hertz's law, until it breaks.
pub(crate) struct Crushing {
    /// That of each of the two contacts.
    stiffness: Stiffness,
    /// The work that breaks it, in J.
    fracture_work: f64,
    t10: f64,
}

impl Crushing {
    /// That of the grain in `slot`, unless it cannot break.
    pub fn of(
        bodies: &Bodies,
        materials: &Materials,
        slot: usize,
        wall: &BodyState,
    ) -> Option<Self> {
        let (limits, pair) = (Limits::of(bodies, materials, slot)?, [&bodies.now[slot], wall]);
        let stiffness = hertzian(materials, pair, 0.5 * limits.size);
        let force = limits.stress * limits.size * limits.size / BETWEEN_PLATES;
        let works =
            [2.0 * stiffness.energy_at_force(force), limits.energy / share(materials, pair)];
        let t10 = match works[0] < works[1] {
            true => limits.breakage.crushing_t10(),
            false => limits.t10(0.0, limits.energy)?,
        };
        Some(Self { stiffness, fracture_work: works[0].min(works[1]), t10 })
    }

    /// The work that the plates have done once they have closed by `dent`, in J.
    pub fn work(&self, dent: f64) -> f64 {
        (2.0 * self.stiffness.energy(0.5 * dent.max(0.0))).min(self.fracture_work)
    }

    /// The force at which it breaks, in N.
    pub fn fracture_force(&self) -> f64 {
        self.stiffness.force(self.stiffness.depth_at_energy(0.5 * self.fracture_work))
    }
}

/// The octahedral shear stress of a body that has this `load` for a `span`, in Pa, from Love and Weber's mean stress.
fn shear_stress(bodies: &Bodies, body: &BodyState, load: &GrainLoad, span: f64) -> f64 {
    let volume = bodies.extras.shape(body).mass_properties().volume;
    let stress = (load.moment + load.moment.transpose()) / (2.0 * span * volume);
    let deviator = stress - DMat3::IDENTITY * (stress.diagonal().element_sum() / 3.0);
    ((deviator * deviator).diagonal().element_sum() / 3.0).sqrt()
}

impl Fractures {
    /// Takes in the `pairs` of an accepted kick that lasts for a `span`, each with its points. The blows of the bodies
    /// that it did not advance, which `is_left_out` tells, stay as they are.
    pub fn accept<'a>(
        &mut self,
        (bodies, materials): (&mut Bodies, &Materials),
        pairs: impl Iterator<Item = &'a [Touch]> + Clone,
        span: f64,
        is_left_out: impl Fn(&Bodies, BodyId) -> bool,
    ) {
        let pressed = pairs.filter(|points| points.iter().any(|own| own.impulse != DVec3::ZERO));
        let terms = pressed.flat_map(|points| {
            let slots = points[0].pair;
            let can_break =
                bodies.pair(slots).map(|own| breakage_of(bodies, materials, own).is_some());
            let loads = GrainLoad::of_pair(bodies, materials, points, can_break);
            slots.into_iter().zip(loads).filter_map(|(slot, load)| Some((slot, load?)))
        });
        let mut loads = Vec::new();
        bodies.scatter(terms, |slot, load| loads.push((slot, load)));
        loads.sort_by_key(|own| own.0);

        let mut before: BTreeMap<_, _> =
            self.blows.extract_if(.., |&id, _| !is_left_out(bodies, id)).collect();
        for own in loads.chunk_by(|a, b| a.0 == b.0) {
            let slot = own[0].0;
            let load = own[1..].iter().fold(own[0].1, |sum, more| sum.plus(more.1));
            let body = &bodies.now[slot];
            let continued = before.get(&body.id).and_then(|blow| {
                blow.after(&load).or_else(|| blow.after_pause(Some(&load), body.mass, span))
            });
            if continued.is_some() {
                before.remove(&body.id);
            }
            let blow = continued.or_else(|| Blow::default().after(&load));
            self.blows.extend(blow.map(|blow| (body.id, blow)));
            let Some(limits) = Limits::of(bodies, materials, slot) else { continue };
            if load.is_impulsive {
                let blow = blow.filter(|blow| load.is_squeezed() && blow.impulse == load.impulse);
                self.hard_blows.extend(blow.and_then(|blow| limits.hard(&blow)));
            } else if body.verdict != Verdict::Impulsive {
                let stress = shear_stress(bodies, body, &load, span);
                let t10 = limits.t10(stress, load.strain_energy(blow, span));
                self.due.extend(t10.map(|t10| (body.id, t10)));
            }
        }
        for (id, blow) in before {
            match bodies.present(id).and_then(|body| blow.after_pause(None, body.mass, span)) {
                Some(paused) => _ = self.blows.insert(id, paused),
                None => self.end_blow(bodies, materials, id, blow),
            }
        }
    }

    /// Breaks or damages the grain with this `id`, whose `blow` is over.
    fn end_blow(&mut self, bodies: &mut Bodies, materials: &Materials, id: BodyId, blow: Blow) {
        let Some(slot) = bodies.slot(id) else { return };
        let Some(limits) = Limits::of(bodies, materials, slot) else { return };
        if let Some(t10) = limits.t10(limits.peak_stress(&blow), blow.energy) {
            self.due.push((id, t10));
        } else if let Some((model, column)) =
            limits.breakage.tavares.zip(bodies.columns.find(DAMAGE))
        {
            let damage = &mut bodies.columns.row_mut(slot)[column];
            *damage += (1.0 - *damage) * model.damage(blow.energy / limits.energy);
        }
    }

    /// Breaks the grains on which the walls of these `pinches` have done the work that breaks them.
    pub fn note_pinched(&mut self, bodies: &Bodies, materials: &Materials, pinches: &Pinches) {
        let crushed = |&[id, wall]: &[BodyId; 2]| {
            let (slot, wall) = (bodies.slot(id)?, bodies.present(wall)?);
            let own = Crushing::of(bodies, materials, slot, wall)?;
            let work = own.work(dent(bodies, [&bodies.now[slot], wall]));
            (work >= own.fracture_work).then_some((id, own.t10))
        };
        self.due.extend(pinches.0.keys().filter_map(crushed));
    }
}
