//! Values along a coordinate, whose units depend on whether it is a length or an angle.

use super::Builder;
use super::bodies::with;
use crate::base::error::InputError;
use crate::parse::units::{
    Angle, Damping, Force, Inertia, Kind, Length, Mass, Quantity, Speed, Spin, Stiffness, Torque,
    TorsionalDamping, TorsionalStiffness,
};
use crate::scene::spellings::{Later, Signal};
use crate::scene::{Key, schema};
use cairnsim::Motor;
use serde::de::DeserializeOwned;
use std::sync::Arc;

pub(super) trait Coordinate: Kind {
    type Speed: Kind;
    type Force: Kind;
    type Stiffness: Kind;
    type Damping: Kind;
    type Inertia: Kind;
}

impl Coordinate for Length {
    type Speed = Speed;
    type Force = Force;
    type Stiffness = Stiffness;
    type Damping = Damping;
    type Inertia = Mass;
}

impl Coordinate for Angle {
    type Speed = Spin;
    type Force = Torque;
    type Stiffness = TorsionalStiffness;
    type Damping = TorsionalDamping;
    type Inertia = Inertia;
}

/// Whether a limit in radians is over a turn, and round enough to have been meant in degrees.
pub(super) fn looks_like_degrees(angle: f64) -> bool {
    (std::f64::consts::TAU..=720.0).contains(&angle.abs()) && (2.0 * angle).fract() == 0.0
}

/// Tables of one motor, each with its key. A value comes from the first that has it.
pub(super) type Layers<'a> = [(Key, &'a schema::Motor)];

/// What a motor has unless its tables say otherwise.
#[derive(Default)]
pub(super) struct Rating {
    pub position: Option<f64>,
    pub max_force: Option<f64>,
    pub max_speed: Option<f64>,
}

impl Builder<'_> {
    pub(super) fn read<T: DeserializeOwned, S>(
        &self,
        key: &Key,
        given: &Later<S>,
    ) -> Result<T, InputError> {
        given.read().map_err(|why| self.source.error(key, why))
    }

    /// The value of `name` in `table`.
    pub(super) fn quantity<K: Kind>(
        &self,
        table: &Key,
        name: &str,
        given: &Option<schema::Along>,
    ) -> Result<Option<f64>, InputError> {
        given
            .as_ref()
            .map(|given| Ok(self.read::<Quantity<K>, _>(&table.name(name), given)?.0))
            .transpose()
    }

    pub(super) fn motor<C: Coordinate>(
        &mut self,
        layers: &Layers,
        rating: Rating,
    ) -> Result<Motor, InputError> {
        let has_target = |motor: &schema::Motor| {
            motor.position.is_some() || motor.speed.is_some() || motor.force.is_some()
        };
        let (key, aim) = layers.iter().find(|layer| has_target(layer.1)).unwrap_or(&layers[0]);
        let (make, target): (fn(_) -> Motor, _) =
            match (&aim.position, &aim.speed, &aim.force, rating.position) {
                (Some(given), None, None, _) => {
                    let (key, rates) = (key.name("position"), [C::DIMENSION, C::Speed::DIMENSION]);
                    (
                        Motor::position,
                        self.course(&key, &self.read::<Signal<C>, _>(&key, given)?, &rates)?,
                    )
                }
                (None, Some(given), None, _) => {
                    (Motor::speed, self.target::<C::Speed, _>(&key.name("speed"), given)?)
                }
                (None, None, Some(given), _) => {
                    (Motor::force, self.target::<C::Force, _>(&key.name("force"), given)?)
                }
                (None, None, None, Some(held)) => (Motor::position, Arc::new(move |_| held) as _),
                _ => {
                    return Err(self
                        .source
                        .error(key, "give one of `position`, `speed` and `force`"));
                }
            };
        macro_rules! first {
            ($layers:expr, $name:ident, $kind:ty) => {
                match $layers.iter().find(|layer| layer.1.$name.is_some()) {
                    Some((key, layer)) => {
                        self.quantity::<$kind>(key, stringify!($name), &layer.$name)?
                    }
                    None => None,
                }
            };
        }
        // A target of another kind does not take over the gains for a position.
        let gained = |wanted: bool| if wanted { layers } else { &layers[..1] };
        let kp = first!(gained(aim.speed.is_none() && aim.force.is_none()), kp, C::Stiffness);
        let kd = first!(gained(aim.force.is_none()), kd, C::Damping);
        let gains = kp.or(kd).map(|_| [kp, kd].map(Option::unwrap_or_default));
        let max_speed = first!(gained(gains.is_none() && aim.force.is_none()), max_speed, C::Speed);
        if max_speed.is_some() && (gains.is_some() || aim.force.is_some()) {
            let why = "is for a `position` or a `speed` with no gains; remove it";
            return Err(self.source.error(&layers[0].0.name("max_speed"), why));
        }
        let mut motor = make(move |time| target(time));
        motor = with(motor, gains, |motor, [kp, kd]| motor.gains(kp, kd));
        motor =
            with(motor, first!(layers, max_force, C::Force).or(rating.max_force), Motor::max_force);
        motor = with(motor, max_speed.or(rating.max_speed), Motor::max_speed);
        Ok(with(motor, first!(layers, armature, C::Inertia), Motor::armature))
    }

    fn target<K: Kind, S>(
        &mut self,
        key: &Key,
        given: &Later<S>,
    ) -> Result<crate::parse::formula::Course, InputError> {
        self.course(key, &self.read::<Signal<K>, _>(key, given)?, &[K::DIMENSION])
    }
}
