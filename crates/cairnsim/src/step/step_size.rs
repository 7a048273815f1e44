//! The choice of a step.

use crate::bodies::kinematics::longest_arm;
use crate::bodies::record::{BodyState, Kind};
use crate::model::motor::Mode;
use crate::physics::joints::JointConstraint;
use crate::state::State;
use glam::{DVec3, DVec4};

/// Motions are looked at this many times.
const SAMPLES: u32 = 400;
const MAX_SWINGS: f64 = 200.0;

/// The longest step, of the form 1, 2 or 5 times a power of ten, that limits how far the smallest body
/// gets in it: half a radius at the highest speed now, two radii after the longest possible fall
/// (neighbours fall together, so they meet far more slowly than that), and 3% of a radius from rest.
/// It also keeps up with what is prescribed `during` some time.
pub(crate) fn suggested_step(
    state: &State,
    to_come: &[BodyState],
    during: [f64; 2],
) -> Option<f64> {
    let all = || state.bodies.now.iter().chain(&state.bodies.dormant).chain(to_come);
    let free = || all().filter(|body| body.is_free());
    let most = |f: &dyn Fn(&BodyState) -> f64| free().map(f).fold(0.0, f64::max);
    let size = free()
        .map(|body| state.bodies.extras.size(body))
        .reduce(f64::min)
        .filter(|size| size.is_finite())?;

    let acceleration = most(&|body| {
        let force = state.bodies.extras.of(body).map_or(DVec3::ZERO, |extra| extra.force);
        (state.gravity + force / body.mass).length()
    });
    let pushed =
        |(slot, [force, _]): &(usize, [DVec3; 2])| force.length() / state.bodies.now[*slot].mass;
    let loads = state.forces.loads(&state.bodies, during[0]).unwrap_or_default();
    let acceleration = loads.iter().map(pushed).fold(acceleration, f64::max);
    // A press's force is shared by about one layer of the bodies, and the rest hold each of those back.
    let (count, mass) = (free().count() as f64, free().map(|body| body.mass).sum::<f64>());
    let pressing = state
        .servo_walls
        .iter()
        .flat_map(|press| during.map(|time| press.force(&state.bodies, time)));
    let acceleration =
        pressing.map(|force| 0.1 * force * libm::cbrt(count) / mass).fold(acceleration, f64::max);
    // Upright planes say nothing of how far a body can fall.
    let level = |body: &&BodyState| match state.bodies.extras.shape(body) {
        cairnsim_collide::Shape::Plane { normal } => {
            (body.orientation * normal).dot(state.gravity).abs() > 1e-9 * state.gravity.length()
        }
        _ => true,
    };
    let depths = all().filter(level).map(|body| state.gravity.dot(body.position));
    let lowest = depths.fold(f64::NEG_INFINITY, f64::max);
    let fallen = most(&|body| (2.0 * (lowest - state.gravity.dot(body.position))).max(0.0).sqrt());
    let speed = most(&|body| {
        let rim = if body.kind == Kind::Sphere { 0.0 } else { body.spin.length() * body.radius };
        body.velocity.length() + rim
    });
    let turning = most(&|body| if body.is_jointed { body.spin.length() } else { 0.0 });

    // A bounce loses a step's share of the fall before it. That should be slight, or else slight
    // beside what restitution takes.
    let restitution = state.materials.features.max_restitution;
    let bouncing =
        (0.1 * (1.0 - restitution * restitution)).max(0.005) * fallen / state.gravity.length();

    let periods = state.joints.iter().filter_map(|link| link.period(state.joint_context()));
    let limits = [
        if restitution > 0.0 && fallen > 0.0 { bouncing } else { f64::INFINITY },
        0.5 * size / speed,
        2.0 * size / fallen,
        (0.03 * size / acceleration).sqrt(),
        0.5 * cairnsim_tuning::joints::MAX_TURN / turning,
        // A spring that swings more often than that in the run is taken to be meant as stiff.
        periods
            .filter(|period| MAX_SWINGS * period > during[1] - during[0])
            .fold(f64::INFINITY, f64::min)
            / 100.0,
    ];
    let mut longest = limits.into_iter().fold(f64::INFINITY, f64::min);
    let prescribed = state.varying_gravity.is_some()
        || !state.forces.applied.is_empty()
        || all().any(|body| body.is_kinematic)
        || state.joints.iter().any(|link| link.motor.is_some());
    if prescribed {
        let first = if longest.is_finite() { longest } else { (during[1] - during[0]).max(1.0) };
        let shorter = std::iter::successors(Some(first), |h| Some(h * 0.8)).take(50);
        longest = shorter.into_iter().find(|&h| keeps_up(state, h, size, during)).unwrap_or(first);
    }
    longest.is_normal().then(|| {
        let exponent = libm::log10(longest).floor();
        let power = libm::exp10(exponent.abs()).round();
        let scaled = |digit: f64| if exponent < 0.0 { digit / power } else { digit * power };
        [5.0, 2.0].map(scaled).into_iter().find(|&step| step <= longest).unwrap_or(scaled(1.0))
    })
}

/// Whether steps of `h` follow what is prescribed between two times: no wall moves by over half of
/// `size`, or swerves by over 2% of it on average, and nothing swings in less than 60 steps.
fn keeps_up(state: &State, h: f64, size: f64, during: [f64; 2]) -> bool {
    let walls =
        state.bodies.now.iter().chain(&state.bodies.dormant).filter(|body| body.is_kinematic);
    let mut all_kinematics =
        walls.filter_map(|wall| Some((wall, state.bodies.extras.of(wall)?.kinematics.as_ref()?)));
    let gravity = state.varying_gravity.as_ref();
    let follows = |link: &JointConstraint| {
        let Some(motor) = &link.motor else { return true };
        let strides = Strides::of(|time| DVec4::X * (motor.target)(time), h, during);
        let travel = match motor.mode {
            Mode::Position => strides.mean,
            Mode::Speed => h * strides.size,
            Mode::Force => 0.0,
        };
        (strides.is_smooth() || strides.jumps())
            && travel
                <= if link.gauge.is_angular() {
                    0.2 * cairnsim_tuning::joints::MAX_TURN
                } else {
                    0.5 * size
                }
    };
    let mut loads = state.forces.applied.iter().flat_map(|(_, load)| {
        [0, 1].map(|part| Strides::of(|time| DVec3::from(load(time)[part]).extend(0.0), h, during))
    });
    state.joints.iter().all(follows)
        && loads.all(|strides| strides.is_smooth() || strides.jumps())
        && gravity.is_none_or(|course| {
            Strides::of(|time| DVec3::from(course(time)).extend(0.0), h, during).is_smooth()
        })
        && all_kinematics.all(|(wall, kinematics)| {
            let arm = longest_arm(wall, &state.bodies.now);
            let course = |time| {
                let (position, angle) = kinematics.at(time);
                position.extend(angle * arm)
            };
            let strides = Strides::of(course, h, during);
            strides.is_smooth()
                && strides.longest + h * kinematics.belt_velocity.length() <= 0.5 * size
                && strides.swerve <= 0.02 * size
        })
}

/// How a course changes in one step.
#[derive(Default)]
struct Strides {
    /// Of the course itself, at its greatest.
    size: f64,
    longest: f64,
    mean: f64,
    /// The mean change from one to the next.
    swerve: f64,
}

impl Strides {
    fn of(course: impl Fn(f64) -> DVec4, h: f64, [from, until]: [f64; 2]) -> Self {
        let mut strides = Self::default();
        // The spacings are odd, so that they cannot fall in step with a vibration.
        for share in (0..SAMPLES).map(|k| (f64::from(k) * 0.618033988749895).fract()) {
            let [a, b, c] =
                [0.0, 0.9817, 1.9634].map(|k| course(from + (until - from) * share + k * h));
            let (stride, swerve) = (a.distance(b), (c - b).distance(b - a));
            if swerve.is_finite() {
                strides.size = strides.size.max(a.length());
                strides.longest = strides.longest.max(stride);
                strides.mean += stride / f64::from(SAMPLES);
                strides.swerve += swerve / f64::from(SAMPLES);
            }
        }
        strides
    }

    /// A jump in a table is no vibration, and no step is short enough for it.
    fn jumps(&self) -> bool {
        self.longest > 20.0 * self.mean
    }

    /// For a sine wave, the ratio is its angular frequency times the step.
    fn is_smooth(&self) -> bool {
        self.swerve <= 0.1 * self.mean
    }
}
