//! The loads on the grains that can break, and the blows that they are taking.
//!
//! A *blow* begins with a hit, and lasts while the energy that the grain holds rises. That is the normal work of
//! all its contacts, each with its sign. A single contact cannot tell it: a grain that rattles between a ball and an
//! anvil takes far more from the one than the ball has, and gives the excess to the other. Between elastic
//! contacts it rattles through all of the blow, which therefore outlasts a pause as long as one of its own rebounds.

use super::elasticity::Stiffness;
use super::touch::Touch;
use crate::base::ids::MaterialId;
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use crate::model::material::Materials;
use glam::{DMat3, DVec3};
use serde::{Deserialize, Serialize};
use std::f64::consts::SQRT_2;

/// The mean force of a Hertzian impact over its greatest.
const MEAN_FORCE: f64 = 0.54;

/// The duration of that impact, in units of `√(m E) / F`, where `E` is its energy and `F` its greatest force.
const IMPACT_DURATION: f64 = 2.0 * SQRT_2 / MEAN_FORCE;

/// What the contacts of a grain do to it in a kick.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct GrainLoad {
    /// Its share of their work in compression, and of what is left of that after restitution, in J.
    compression: f64,
    loss: f64,
    /// The greatest normal impulse of one contact, in N s.
    pub impulse: f64,
    /// Its share of the energy that Hertz's law would store if the impulses were spread over one second, in J.
    stored: f64,
    /// The sum of the impulses, and the sum of their sizes, in N s.
    resultant: DVec3,
    sizes: f64,
    /// The sum of the outer products of the impulses and their arms, in N m s.
    pub moment: DMat3,
    is_hit: bool,
    /// Whether any contact yields by a law of force.
    yields: bool,
    /// Whether a contact that does not yield is hit. Its impulse over the span of the kick is then no force.
    pub is_impulsive: bool,
}

/// A blow, as far as it has gone.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Blow {
    /// The most energy that the grain has held, and the part of it that restitution has not given back, in J.
    pub energy: f64,
    pub absorbed: f64,
    /// [`GrainLoad::impulse`] and [`GrainLoad::stored`] of the kick that had the greatest impulse.
    pub impulse: f64,
    pub stored: f64,
    /// If a contact has yielded in it, the time for which its energy has not risen, in s.
    pub pause: Option<f64>,
}

/// The fraction of the energy of a contact that goes into the first of its `pair`. It is that body's share of the
/// compliance if both have a modulus. Otherwise a body that cannot break counts as rigid.
pub(crate) fn share(materials: &Materials, pair @ [_, other]: [&BodyState; 2]) -> f64 {
    let compliance = |own: MaterialId| materials.law(own, own).inverse_contact_modulus;
    match pair.map(|body| compliance(body.material)) {
        [own, other] if own > 0.0 && other > 0.0 => own / (own + other),
        _ if other.is_free() && materials.of(other.material).breakage.is_some() => 0.5,
        _ => 1.0,
    }
}

/// Hertz's law for a pair with this effective `radius`, whether or not its contacts are elastic.
pub(crate) fn hertzian(materials: &Materials, [a, b]: [&BodyState; 2], radius: f64) -> Stiffness {
    Stiffness::hertzian(materials.law(a.material, b.material).contact_modulus(), radius)
}

impl GrainLoad {
    /// That of the `points` of one pair on the body at each of its ends, if that end `is_wanted`.
    pub fn of_pair(
        bodies: &Bodies,
        materials: &Materials,
        points: &[Touch],
        is_wanted: [bool; 2],
    ) -> [Option<Self>; 2] {
        if is_wanted == [false; 2] {
            return [None; 2];
        }
        let pair = bodies.pair(points[0].pair);
        let sum = |term: fn(&Touch) -> f64| points.iter().map(term).sum::<f64>();
        let radius = points.iter().map(|touch| touch.radius).fold(0.0, f64::max);
        let impulse = sum(|touch| touch.work.pressure).max(0.0);
        let whole = Self {
            compression: sum(|touch| touch.work.compression()),
            loss: sum(|touch| touch.work.losses[0]),
            impulse,
            stored: hertzian(materials, pair, radius).energy_at_force(impulse),
            resultant: DVec3::ZERO,
            sizes: sum(|touch| touch.impulse.length()),
            moment: DMat3::ZERO,
            is_hit: points.iter().any(|touch| touch.is_hit),
            yields: points.iter().any(|touch| touch.work.yields),
            is_impulsive: points.iter().any(|touch| touch.is_hit && !touch.work.yields),
        };
        let at_end = |end: usize| {
            let share = share(materials, [pair[end], pair[1 - end]]);
            let on_body = |touch: &Touch| if end == 0 { touch.impulse } else { -touch.impulse };
            let moment = |touch: &Touch| {
                let (impulse, arm) = (on_body(touch), touch.point.arms[end]);
                DMat3::from_cols(impulse * arm.x, impulse * arm.y, impulse * arm.z)
            };
            Self {
                compression: share * whole.compression,
                loss: share * whole.loss,
                stored: share * whole.stored,
                resultant: points.iter().map(on_body).sum(),
                moment: points.iter().map(moment).sum(),
                ..whole
            }
        };
        [0, 1].map(|end| is_wanted[end].then(|| at_end(end)))
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            compression: self.compression + other.compression,
            loss: self.loss + other.loss,
            impulse: self.impulse.max(other.impulse),
            stored: self.stored + other.stored,
            resultant: self.resultant + other.resultant,
            sizes: self.sizes + other.sizes,
            moment: self.moment + other.moment,
            is_hit: self.is_hit || other.is_hit,
            yields: self.yields || other.yields,
            is_impulsive: self.is_impulsive || other.is_impulsive,
        }
    }

    /// Whether the impulses come from opposite sides.
    pub fn is_squeezed(&self) -> bool {
        self.resultant.length() < 0.5 * self.sizes
    }

    /// The energy in J that may break the grain at once, if its contacts are forces that last for this `span`. In a
    /// `blow` that is the blow's, since a crusher's never ends. But a grain that is hit from one side is left to take
    /// its whole blow, which sets its `t10`. One that springs back was judged at the height of its blow.
    pub fn strain_energy(&self, blow: Option<Blow>, span: f64) -> f64 {
        match blow {
            Some(_) if !self.is_squeezed() => 0.0,
            Some(blow) => blow.energy,
            None if self.yields && self.compression < 0.0 => 0.0,
            None => self.stored / (span * libm::cbrt(span * span)),
        }
    }
}

impl Blow {
    /// This blow after one more kick, if its energy rises in that.
    pub fn after(self, load: &GrainLoad) -> Option<Self> {
        let (energy, absorbed) = (self.absorbed + load.compression, self.absorbed + load.loss);
        let (impulse, stored) = match load.impulse > self.impulse {
            true => (load.impulse, load.stored),
            false => (self.impulse, self.stored),
        };
        let is_loaded = load.is_hit || load.yields && self.energy > 0.0;
        let pause = (load.yields || self.pause.is_some()).then_some(0.0);
        (is_loaded && energy > self.energy).then_some(Self {
            energy,
            absorbed,
            impulse,
            stored,
            pause,
        })
    }

    /// This blow on a grain of this `mass`, after a kick of this `span` in which its energy has not risen, unless it is
    /// over. The grain may have had a `load`.
    pub fn after_pause(self, load: Option<&GrainLoad>, mass: f64, span: f64) -> Option<Self> {
        let (pause, absorbed) =
            (self.pause? + span, self.absorbed + load.map_or(0.0, |own| own.loss));
        let rebound = IMPACT_DURATION * (mass * self.energy).sqrt() / self.peak_force();
        (pause < rebound).then_some(Self { absorbed, pause: Some(pause), ..self })
    }

    /// The greatest force of one contact, in N. The forces are in proportion to the impulses, and together store the
    /// blow's energy.
    pub fn peak_force(&self) -> f64 {
        self.impulse * libm::pow(self.energy / self.stored, 0.6)
    }

    /// The time for which that force acts, in s.
    pub fn duration(&self) -> f64 {
        self.impulse / (MEAN_FORCE * self.peak_force())
    }
}
