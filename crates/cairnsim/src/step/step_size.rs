//! The suggested step, which is a spacing of results at which tracks show their peaks. It comes from the sizes and
//! speeds of the bodies, the springs, and the prescribed motions. Accuracy does not rest on it, since each substep is
//! as short as its own error asks.

use crate::bodies::kinematics::longest_arm;
use crate::bodies::record::{BodyState, Kind};
use crate::model::motor::MotorMode;
use crate::model::surface::Surface;
use crate::physics::joints::JointConstraint;
use crate::state::State;
use cairnsim_tuning::accuracy::MIN_LENGTH;
use cairnsim_tuning::contacts::MAX_SMALL_ISLAND;
use cairnsim_tuning::step_size as tuning;
use glam::{DVec3, DVec4};

/// The fractional part of the golden ratio. Its multiples, modulo 1, are a low-discrepancy sequence.
const GOLDEN_FRACTION: f64 = 0.618033988749895;

/// The longest step, in s, of the form 1, 2 or 5 times a power of ten, that meets the limits of
/// [`cairnsim_tuning::step_size`]. These bound how far a body travels in a step, relative to the smallest body: at its
/// present speed, after the longest possible fall, and from rest. The step also resolves the springs, and whatever is
/// prescribed `during` an interval of time.
///
/// `future_bodies` stand for those that inlets will add. Returns `None` if there is no free body, or if nothing limits
/// the step. Among several ranks, only the root's answer counts.
pub(crate) fn suggested_step(
    state: &State,
    future_bodies: &[BodyState],
    during: [f64; 2],
) -> Option<f64> {
    let all = || state.bodies.iter().chain(&state.bodies.dormant).chain(future_bodies);
    let free = || all().filter(|body| body.is_free());
    let ranks = state.bodies.ranks();
    let most =
        |f: &dyn Fn(&BodyState) -> f64| ranks.reduce(free().map(f).fold(0.0, f64::max), f64::max);
    let size = free().map(|body| state.bodies.extras.size(body)).fold(f64::INFINITY, f64::min);
    let size = Some(ranks.reduce(size, f64::min)).filter(|size| size.is_finite())?;

    let acceleration = most(&|body| {
        let force = state.bodies.extras.of(body).map_or(DVec3::ZERO, |extra| extra.force);
        (state.gravity + force / body.mass).length()
    });
    let pushed =
        |(slot, [force, _]): &(usize, [DVec3; 2])| force.length() / state.bodies.now[*slot].mass;
    let (mut forces, mut loads) =
        (state.forces.clone(), state.forces.field_loads(&state.bodies, during[0]));
    forces.prescribe(&state.bodies, &state.knots, [during[0]; 2]).unwrap_or_default();
    forces.long_range(&state.bodies, |slot, force| loads.push((slot, [force, DVec3::ZERO])));
    loads.append(&mut forces.prescribed);
    let acceleration = loads.iter().map(pushed).fold(acceleration, f64::max);
    // A servo wall's force acts on one layer of the bodies, which has about `mass / ∛count` of their mass.
    let absent = || state.bodies.dormant.iter().chain(future_bodies).filter(|body| body.is_free());
    let count = (state.bodies.totals.count + absent().count()) as f64;
    let mass = absent().fold(state.bodies.totals.mass, |sum, body| sum + body.mass);
    let servo_forces = state
        .servo_walls
        .iter()
        .flat_map(|servo| during.map(|time| servo.force(&state.bodies, time)));
    let acceleration = servo_forces
        .map(|force| tuning::SERVO_FORCE_FRACTION * force * libm::cbrt(count) / mass)
        .fold(acceleration, f64::max);
    // The longest fall ends at the lowest body or wall. A vertical plane is left out, because the height of its origin
    // is arbitrary.
    let bounds_fall = |body: &&BodyState| match state.bodies.extras.shape(body) {
        cairnsim_collide::Shape::Plane { normal } => {
            (body.orientation * normal).dot(state.gravity).abs() > 1e-9 * state.gravity.length()
        }
        _ => true,
    };
    let depths = all().filter(bounds_fall).map(|body| state.gravity.dot(body.position));
    let lowest = ranks.reduce(depths.fold(f64::NEG_INFINITY, f64::max), f64::max);
    let fall_speed =
        most(&|body| (2.0 * (lowest - state.gravity.dot(body.position))).max(0.0).sqrt());
    let speed = most(&|body| {
        let rim = if body.kind == Kind::Sphere { 0.0 } else { body.spin.length() * body.radius };
        body.velocity.length() + rim
    });
    // Without gravity, only a fluid may set the bodies going.
    let flow = state.forces.flow.as_ref().filter(|_| acceleration == 0.0);
    let speed = flow.map_or(speed, |flow| speed.max(flow.top_speed()));
    let jointed_spin = most(&|body| if body.is_jointed { body.spin.length() } else { 0.0 });

    // Among few bodies, users read single tracks. The samples of a track miss its peak by up to `a h² / 8`.
    let rise = most(&|body| (-body.velocity.dot(state.gravity)).max(0.0).powi(2))
        / state.gravity.length().powi(3);
    let peak_length = if rise > 0.0 { rise.clamp(MIN_LENGTH * size, size) } else { size };
    let are_few = future_bodies.is_empty() && count <= MAX_SMALL_ISLAND as f64;
    let travel_from_rest = if are_few {
        8.0 * tuning::PEAK_ERROR * peak_length
    } else {
        tuning::MAX_TRAVEL_FROM_REST * size
    };

    let periods = state.joints.iter().filter_map(|joint| joint.period(state.joint_context()));
    let share = |k| f64::from(k) / f64::from(tuning::SAMPLES);
    let times = (0..tuning::SAMPLES).map(|k| during[0] + (during[1] - during[0]) * share(k));
    let limits = [
        state
            .cell
            .as_ref()
            .map_or(f64::INFINITY, |test| test.suggested_step(&state.bodies, size, times)),
        tuning::MAX_TRAVEL * size / speed,
        tuning::MAX_FALL_TRAVEL * size / fall_speed,
        (travel_from_rest / acceleration).sqrt(),
        tuning::MAX_JOINT_TURN / jointed_spin,
        // The results need not show each swing of a spring that has very many in the run.
        periods
            .filter(|period| tuning::MAX_SPRING_PERIODS * period > during[1] - during[0])
            .fold(f64::INFINITY, f64::min)
            / tuning::STEPS_PER_SPRING_PERIOD,
    ];
    let mut longest = limits.into_iter().fold(f64::INFINITY, f64::min);
    let prescribed = state.varying_gravity.is_some()
        || !state.forces.applied.is_empty()
        || all().any(|body| body.is_kinematic)
        || state.joints.iter().any(|joint| joint.motor.is_some());
    let walls = all().filter(|body| body.is_kinematic);
    let walls: Vec<_> = walls.map(|wall| (wall, longest_arm(wall, &state.bodies))).collect();
    if prescribed {
        let first = if longest.is_finite() { longest } else { (during[1] - during[0]).max(1.0) };
        let shorter = std::iter::successors(Some(first), |h| Some(h * tuning::SHORTENING_FACTOR))
            .take(tuning::MAX_TRIAL_STEPS);
        longest = shorter
            .into_iter()
            .find(|&h| resolves_prescribed(state, &walls, [h, size], during))
            .unwrap_or(first);
    }
    longest.is_normal().then(|| {
        let exponent = libm::log10(longest).floor();
        let power = libm::exp10(exponent.abs()).round();
        let scaled = |digit: f64| if exponent < 0.0 { digit / power } else { digit * power };
        [5.0, 2.0].map(scaled).into_iter().find(|&step| step <= longest).unwrap_or(scaled(1.0))
    })
}

/// Whether steps of `h` resolve every motor's target, applied force, varying gravity and wall motion `during` an
/// interval of time. Each must change smoothly from step to step, and no wall or motor may travel far in a step,
/// relative to `size`. `walls` are the kinematic ones, each with its longest arm.
fn resolves_prescribed(
    state: &State,
    walls: &[(&BodyState, f64)],
    [h, size]: [f64; 2],
    during: [f64; 2],
) -> bool {
    let mut all_kinematics = walls
        .iter()
        .filter_map(|&(wall, arm)| Some((arm, state.bodies.extras.of(wall)?.kinematics.as_ref()?)));
    let gravity = state.varying_gravity.as_ref();
    let resolves_motor = |joint: &JointConstraint| {
        let Some(motor) = &joint.motor else { return true };
        let differences = Differences::of(|time| DVec4::X * (motor.target)(time), h, during);
        let travel = match motor.mode {
            MotorMode::Position => differences.mean_first,
            MotorMode::Speed => h * differences.max_magnitude,
            MotorMode::Force => 0.0,
        };
        (differences.is_resolved() || differences.jumps())
            && travel
                <= if joint.function.is_angular() {
                    cairnsim_tuning::joints::MOTOR_TURN
                } else {
                    tuning::MAX_TRAVEL * size
                }
    };
    let mut loads = state.forces.applied.iter().flat_map(|(_, load)| {
        [0, 1].map(|part| {
            Differences::of(|time| DVec3::from(load(time)[part]).extend(0.0), h, during)
        })
    });
    state.joints.iter().all(resolves_motor)
        && loads.all(|differences| differences.is_resolved() || differences.jumps())
        && gravity.is_none_or(|function| {
            Differences::of(|time| DVec3::from(function(time)).extend(0.0), h, during).is_resolved()
        })
        && all_kinematics.all(|(arm, kinematics)| {
            let Surface { velocity, spin, .. } = &kinematics.surface;
            let running =
                |time| DVec4::X * (velocity.at(time).length() + spin.at(time).length() * arm);
            let running = Differences::of(running, h, during).max_magnitude;
            kinematics.angles().all(|angle| {
                let function = |time| kinematics.position(time).extend(angle(time) * arm);
                let differences = Differences::of(function, h, during);
                differences.is_resolved()
                    && differences.max_first + h * running <= tuning::MAX_TRAVEL * size
                    && differences.mean_second <= tuning::MAX_WALL_SECOND_DIFFERENCE * size
            })
        })
}

/// Statistics of the finite differences of a function of time over one step, from samples throughout an interval.
#[derive(Default)]
struct Differences {
    /// The greatest magnitude of the function itself.
    max_magnitude: f64,
    /// The greatest first difference, `|f(t + h) − f(t)|`.
    max_first: f64,
    /// The mean first difference.
    mean_first: f64,
    /// The mean second difference, `|f(t + 2h) − 2 f(t + h) + f(t)|`.
    mean_second: f64,
}

impl Differences {
    fn of(function: impl Fn(f64) -> DVec4, h: f64, [from, until]: [f64; 2]) -> Self {
        let mut differences = Self::default();
        // The times of the samples are spaced irregularly, so that they cannot alias with a vibration.
        for share in (0..tuning::SAMPLES).map(|k| (f64::from(k) * GOLDEN_FRACTION).fract()) {
            let [a, b, c] =
                tuning::SAMPLE_OFFSETS.map(|k| function(from + (until - from) * share + k * h));
            let (first, second) = (a.distance(b), (c - b).distance(b - a));
            if second.is_finite() {
                differences.max_magnitude = differences.max_magnitude.max(a.length());
                differences.max_first = differences.max_first.max(first);
                differences.mean_first += first / f64::from(tuning::SAMPLES);
                differences.mean_second += second / f64::from(tuning::SAMPLES);
            }
        }
        differences
    }

    /// Whether the function has a discontinuity, as a table may. No step is short enough to resolve one.
    fn jumps(&self) -> bool {
        self.max_first > tuning::JUMP_RATIO * self.mean_first
    }

    /// Whether the step is short beside the time scale of the function's variation.
    fn is_resolved(&self) -> bool {
        self.mean_second <= tuning::MAX_DIFFERENCE_RATIO * self.mean_first
    }
}
