//! Reads the values of joints and motors, whose units depend on whether the joint's coordinate is a length or an angle.

use super::{Builder, with};
use crate::base::error::InputError;
use crate::parse::formula::TimeFunction;
use crate::parse::units::{
    Angle, AngularSpeed, Damping, Force, Inertia, Kind, Length, Mass, Quantity, Speed, Stiffness,
    Torque, TorsionalDamping, TorsionalStiffness,
};
use crate::scene::schema::spellings::{Deferred, Signal};
use crate::scene::{Key, schema};
use cairnsim::Motor;
use serde::de::DeserializeOwned;
use std::sync::Arc;

/// The dimensions that go with a kind of joint coordinate, which is [`Length`] or [`Angle`].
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
    type Speed = AngularSpeed;
    type Force = Torque;
    type Stiffness = TorsionalStiffness;
    type Damping = TorsionalDamping;
    type Inertia = Inertia;
}

/// Whether an angle in radians exceeds a full turn and is a multiple of 0.5, and so was probably meant in degrees.
pub(super) fn looks_like_degrees(angle: f64) -> bool {
    (std::f64::consts::TAU..=720.0).contains(&angle.abs()) && (2.0 * angle).fract() == 0.0
}

/// The tables that describe one motor, each with its key, by priority. A value comes from the first that has it.
pub(super) type MotorTables<'a> = [(Key, &'a schema::Motor)];

/// The values that a motor has unless its tables give others: for a robot, its starting position and its URDF limits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MotorDefaults {
    pub position: Option<f64>,
    pub max_force: Option<f64>,
    pub max_speed: Option<f64>,
}

impl Builder<'_> {
    pub(super) fn read<T: DeserializeOwned, S>(
        &self,
        key: &Key,
        given: &Deferred<S>,
    ) -> Result<T, InputError> {
        given.read().map_err(|why| self.source.error(key, why))
    }

    /// Parses the value `given` for the key `name` of `table` as a quantity of the dimension `K`, in SI.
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
        tables: &MotorTables,
        defaults: MotorDefaults,
    ) -> Result<Motor, InputError> {
        let has_target = |motor: &schema::Motor| {
            motor.position.is_some() || motor.speed.is_some() || motor.force.is_some()
        };
        let (key, main) = tables.iter().find(|table| has_target(table.1)).unwrap_or(&tables[0]);
        let (make, target): (fn(_) -> Motor, _) =
            match (&main.position, &main.speed, &main.force, defaults.position) {
                (Some(given), None, None, _) => {
                    let (key, rates) = (key.name("position"), [C::DIMENSION, C::Speed::DIMENSION]);
                    (
                        Motor::position,
                        self.time_function(&key, &self.read::<Signal<C>, _>(&key, given)?, &rates)?,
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
            ($tables:expr, $name:ident, $kind:ty) => {
                match $tables.iter().find(|table| table.1.$name.is_some()) {
                    Some((key, table)) => {
                        self.quantity::<$kind>(key, stringify!($name), &table.$name)?
                    }
                    None => None,
                }
            };
        }
        // `kp`, `kd`, `max_speed` and `time_constant` are inherited from the lower tables only where they apply to this
        // kind of target. Otherwise only the first table counts.
        let inherited = |wanted: bool| if wanted { tables } else { &tables[..1] };
        let kp = first!(inherited(main.speed.is_none() && main.force.is_none()), kp, C::Stiffness);
        let kd = first!(inherited(main.force.is_none()), kd, C::Damping);
        let gains = kp.or(kd).map(|_| [kp, kd].map(Option::unwrap_or_default));
        let max_speed =
            first!(inherited(gains.is_none() && main.force.is_none()), max_speed, C::Speed);
        if max_speed.is_some() && (gains.is_some() || main.force.is_some()) {
            let why = "is for a `position` or a `speed` with no gains; remove it";
            return Err(self.source.error(&tables[0].0.name("max_speed"), why));
        }
        let follows_position = gains.is_none() && main.speed.is_none() && main.force.is_none();
        let time_constant =
            first!(inherited(follows_position), time_constant, crate::parse::units::Time);
        if time_constant.is_some() && !follows_position {
            let why = "is for a `position` with no gains; remove it";
            return Err(self.source.error(&tables[0].0.name("time_constant"), why));
        }
        let mut motor = make(move |time| target(time));
        motor = with(motor, time_constant, Motor::time_constant);
        motor = with(motor, gains, |motor, [kp, kd]| motor.gains(kp, kd));
        motor = with(
            motor,
            first!(tables, max_force, C::Force).or(defaults.max_force),
            Motor::max_force,
        );
        motor = with(motor, max_speed.or(defaults.max_speed), Motor::max_speed);
        Ok(with(motor, first!(tables, armature, C::Inertia), Motor::armature))
    }

    fn target<K: Kind, S>(
        &mut self,
        key: &Key,
        given: &Deferred<S>,
    ) -> Result<TimeFunction, InputError> {
        self.time_function(key, &self.read::<Signal<K>, _>(key, given)?, &[K::DIMENSION])
    }
}
