//! The results of a run: which quantities of its tracks have a steady mean, with their names and units.

use super::Run;
use crate::base::statistics::{mean, student_95, with_error};
use crate::base::steady::{Estimate, Sample, Series};
use crate::output::tables::{Subject, Track, tracked};
use cairnsim_tuning::results::{ENDED_LOAD, SETTLED_SHARE};
use glam::DVec3;
use serde_json::{Value, json};

/// The most named free bodies for which each has results. More are a structure, whose results would fill the report.
const MAX_FREE_BODIES: usize = 100;

/// The key of the power that all moving walls and conveyors give to the bodies. No track can have that name.
pub(crate) const WALL_POWER: &str = "world.wall_power";

/// How a column is turned into a result.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A total so far. Its result is its rate.
    Total,
    /// A force or a power, which may be steady for a while and then end.
    Load,
    /// A state, of which only the one that lasts to the end is a result.
    State,
    /// A state that is the rate of a motion, and so may swing with its cycle.
    Speed,
    /// A state whose zero is a convention, such as a position, so that its size says nothing.
    Level,
    /// A level that goes on changing while the bodies are at rest.
    Temperature,
}

/// A quantity of the run, and its steady mean if it has one.
pub(super) struct Answer {
    /// The name of its track and its own, as in `drain.mass_rate`.
    pub key: String,
    pub unit: &'static str,
    /// Whether the summary gives it.
    pub is_main: bool,
    pub estimate: Option<Estimate>,
    /// Whether its steady part reaches the last tenth of its track.
    pub is_steady_at_end: bool,
    /// Its last value. That of a rate or a load is a mean, since one step may have no event or a single blow.
    pub last: Option<f64>,
    /// Whether it was left unmeasured because its track lacks steps, whose rows may fall on one phase of a cycle.
    lacks_steps: bool,
}

impl Answer {
    pub fn text(&self) -> String {
        let text = |Estimate { mean, error, .. }| with_error(mean, error, self.unit);
        let why = if self.lacks_steps {
            "none, as `track_interval` skips steps"
        } else {
            "no steady part"
        };
        self.estimate.map_or(why.into(), text)
    }

    /// Its entry in `report.json`.
    pub fn json(&self) -> Value {
        let estimate = self.estimate.as_ref();
        let interval = |own: &Estimate| {
            [-1.0, 1.0].map(|side| own.mean + side * student_95(Estimate::FREEDOM) * own.error)
        };
        json!({
            "mean": estimate.map(|own| own.mean),
            "error": estimate.map(|own| own.error),
            "interval": estimate.map(interval),
            "start": estimate.map(|own| own.times[0]),
            "end": estimate.map(|own| own.times[1]),
            "last": self.last,
            "unit": self.unit,
            "text": self.text(),
            "is_main": self.is_main,
        })
    }
}

/// The kind and the unit of the result of a column of an inlet, an outlet, a measure or a cell, and whether it is a
/// main one.
fn describe(column: &str) -> Option<(Kind, &'static str, bool)> {
    Some(match column {
        "mass" => (Kind::Total, "kg/s", true),
        "count" | "exits" | "collisions" => (Kind::Total, "1/s", false),
        "wear" | "heat" | "normal_energy" | "shear_energy" => (Kind::Total, "W", true),
        "from_walls" | "from_contacts" | "from_sources" | "from_fluid" | "work" => {
            (Kind::Total, "W", false)
        }
        "impact_wear" => (Kind::Total, "m^3/s", true),
        "normal_force" => (Kind::Load, "N", true),
        "friction_power" => (Kind::Load, "W", false),
        "pressure" | "deviator" => (Kind::Load, "Pa", true),
        "sxx" | "syy" | "szz" | "sxy" | "syz" | "sxz" => (Kind::Load, "Pa", false),
        "vx" | "vy" | "vz" => (Kind::Speed, "m/s", false),
        "solid_fraction" | "mixing_index" => (Kind::State, "", true),
        "coordination" | "void_ratio" | "deposited" => (Kind::State, "", false),
        "temperature" => (Kind::Temperature, "K", true),
        "angle" => (Kind::State, "deg", true),
        "runout" | "height" => (Kind::Level, "m", true),
        "max_jump_height" => (Kind::State, "m", true),
        "max_energy" => (Kind::State, "J", true),
        "max_speed" => (Kind::State, "m/s", false),
        _ if column.starts_with("fabric_") => (Kind::State, "", false),
        _ => return None,
    })
}

/// Finds the results of one track.
struct Analysis<'a> {
    name: &'a str,
    track: Track,
    /// The time since which all bodies have been at rest, in s.
    rest_time: Option<f64>,
    skips_steps: bool,
    /// A change of position that is too small to matter, in m.
    small_length: f64,
    /// Whether a result that is always zero is left out of the main ones, as for a joint that has no motor.
    hides_zeros: bool,
    times: Vec<f64>,
    answers: Vec<Answer>,
}

impl Analysis<'_> {
    /// A sample for each row but the first, with the weight and the value that `of_row` gives for it.
    fn samples(&self, of_row: impl Fn(usize) -> (f64, f64)) -> Vec<Sample> {
        let sample = |k: usize| {
            let (weight, value) = of_row(k);
            Sample { times: [self.times[k - 1], self.times[k]], weight, value }
        };
        let all = (1..self.times.len()).map(sample);
        all.filter(|sample| sample.weight > 0.0 && sample.value.is_finite()).collect()
    }

    /// Adds the result of some `values`, which are judged beside their own size or the `least_size`.
    fn add(
        &mut self,
        name: &str,
        values: &[f64],
        (kind, unit, is_main): (Kind, &'static str, bool),
        least_size: f64,
    ) {
        // A run that an earlier version began keeps to the columns that it had.
        if values.len() != self.times.len() {
            return;
        }
        let samples = self.samples(|k| {
            let duration = self.times[k] - self.times[k - 1];
            let rate = (values[k] - values[k - 1]) / duration;
            (duration, if kind == Kind::Total { rate } else { values[k] })
        });
        let name = if kind == Kind::Total { format!("{name}_rate") } else { name.into() };
        self.add_samples(&name, &samples, (kind, unit, is_main), least_size);
    }

    fn add_samples(
        &mut self,
        name: &str,
        samples: &[Sample],
        (kind, unit, is_main): (Kind, &'static str, bool),
        least_size: f64,
    ) {
        let is_mean = matches!(kind, Kind::Total | Kind::Load);
        let ending =
            if is_mean { (SETTLED_SHARE * samples.len() as f64).ceil() as usize } else { 1 };
        let last =
            samples.last().map(|_| mean(samples.iter().rev().take(ending).map(|own| own.value)));
        let zero = last.filter(|_| matches!(kind, Kind::Level | Kind::Temperature)).unwrap_or(0.0);
        let size = mean(samples.iter().map(|sample| (sample.value - zero).abs()));
        let series = Series::new(samples, size.max(least_size));
        // A run that stops at rest has too few rows after that to show it.
        let at_rest = || {
            let (since, last) =
                (self.rest_time.filter(|_| kind != Kind::Temperature)?, samples.last()?);
            let times = [since, last.times[1]];
            (times[1] > since).then_some(Estimate { mean: last.value, error: 0.0, times })
        };
        let at_end = || series.steady_at_end().or_else(at_rest);
        let while_active = || Series::steady_while_active(samples, size.max(least_size));
        let lacks_steps = self.skips_steps && matches!(kind, Kind::Load | Kind::Speed);
        let estimate = match kind {
            _ if lacks_steps => None,
            Kind::Total => while_active(),
            Kind::State | Kind::Speed | Kind::Level | Kind::Temperature => at_end(),
            Kind::Load => {
                // A component that never mattered beside the others cannot be said to have ended.
                let has_ended = |own: &Estimate| {
                    let last =
                        &samples[samples.partition_point(|it| it.times[1] <= own.times[0])..];
                    let left = mean(last.iter().map(|sample| sample.value.abs()));
                    left < ENDED_LOAD * size && size > ENDED_LOAD * least_size
                };
                at_end().filter(|own| !has_ended(own)).or_else(while_active)
            }
        };
        let key = format!("{}.{name}", self.name);
        let (is_main, last) =
            (is_main && (size > 0.0 || !self.hides_zeros), last.filter(|_| !lacks_steps));
        let late = samples.get(samples.len() * 9 / 10).map_or(0.0, |sample| sample.times[0]);
        let is_steady_at_end = estimate.is_some_and(|own| own.times[1] >= late);
        self.answers.push(Answer {
            key,
            unit,
            is_main,
            estimate,
            is_steady_at_end,
            last,
            lacks_steps,
        });
    }

    fn vectors(&self, prefix: &str) -> Vec<DVec3> {
        let [x, y, z] = ["x", "y", "z"].map(|axis| self.track.column(&format!("{prefix}{axis}")));
        x.into_iter().zip(y).zip(z).map(|((x, y), z)| DVec3::new(x, y, z)).collect()
    }

    /// Adds the three components of a vector, which are judged beside the `size` of the whole.
    fn add_components(&mut self, prefix: &str, kind: Kind, unit: &'static str, size: f64) {
        for name in ["x", "y", "z"].map(|axis| format!("{prefix}{axis}")) {
            self.add(&name, &self.track.column(&name), (kind, unit, false), size);
        }
    }

    fn add_load(&mut self, is_main: bool) {
        let [forces, torques] = ["f", "t"]
            .map(|prefix| Vec::from_iter(self.vectors(prefix).into_iter().map(DVec3::length)));
        self.add("force", &forces, (Kind::Load, "N", is_main), 0.0);
        self.add_components("f", Kind::Load, "N", mean(forces));
        self.add_components("t", Kind::Load, "N m", mean(torques));
    }

    fn add_motion(&mut self) {
        let positions = self.vectors("");
        let end = positions.last().copied().unwrap_or_default();
        let travel = mean(positions.iter().map(|position| position.distance(end)));
        self.add_components("", Kind::Level, "m", travel.max(self.small_length));
        let speed = mean(self.vectors("v").into_iter().map(DVec3::length));
        self.add_components("v", Kind::Speed, "m/s", speed);
    }

    /// Adds the results of a wall, or of a body that no longer `exists`. If that moved, it may have been a free one.
    fn add_wall(&mut self, exists: bool) {
        let [forces, torques, velocities, spins] =
            ["f", "t", "v", "w"].map(|own| self.vectors(own));
        let has_moved = velocities.iter().chain(&spins).any(|&velocity| velocity != DVec3::ZERO);
        self.add_load(exists || !has_moved);
        if has_moved && [&torques, &velocities, &spins].iter().all(|own| own.len() == forces.len())
        {
            // The loads are means over a step, and so are paired with the mean of the velocities at its ends.
            let power = |k: usize| {
                let ends = [k.saturating_sub(1), k];
                let at = |end: usize| forces[k].dot(velocities[end]) + torques[k].dot(spins[end]);
                -mean(ends.into_iter().map(at))
            };
            let powers: Vec<_> = (0..forces.len()).map(power).collect();
            self.add("power", &powers, (Kind::Load, "W", exists), 0.0);
            self.add_motion();
        }
    }

    fn add_joint(&mut self, is_angular: bool) {
        let [coordinate, speed, force] =
            if is_angular { ["rad", "rad/s", "N m"] } else { ["m", "m/s", "N"] };
        let columns = [
            ("motor_force", (Kind::Load, force, true)),
            ("power", (Kind::Load, "W", true)),
            ("speed", (Kind::Speed, speed, false)),
            ("coordinate", (Kind::Level, coordinate, false)),
        ];
        for (name, description) in columns {
            self.add(name, &self.track.column(name), description, 0.0);
        }
        self.add_load(false);
    }

    fn add_readings(&mut self, are_main: bool) {
        self.hides_zeros = false;
        let speed = mean(self.vectors("v").into_iter().map(DVec3::length));
        let pressure = mean(self.track.column("pressure").into_iter().map(f64::abs));
        for name in &Vec::from_iter(self.track.columns().map(String::from)) {
            let Some((kind, unit, is_main)) = describe(name) else { continue };
            let size = match unit {
                _ if kind == Kind::Speed => speed,
                "Pa" => pressure,
                "m" => self.small_length,
                "deg" => 1.0,
                _ => 0.0,
            };
            self.add(name, &self.track.column(name), (kind, unit, is_main && are_main), size);
        }
        // The track has the mean over all exits so far, whose changes give the mean of those in each step.
        let [exits, means] = ["exits", "mean_residence"].map(|name| self.track.column(name));
        if !means.is_empty() && exits.len() == means.len() {
            let samples = self.samples(|k| {
                let count = exits[k] - exits[k - 1];
                (count, (exits[k] * means[k] - exits[k - 1] * means[k - 1]) / count)
            });
            self.add_samples("residence", &samples, (Kind::State, "s", true), 0.0);
        }
    }
}

/// The results of all tracks so far, with those of outlets and measures first.
pub(super) fn of(Run { tables, simulation, totals, .. }: &Run) -> Vec<Answer> {
    let world = &simulation.world;
    let is_free = |subject: Subject| match subject {
        Subject::Body(id) => world.body(id).is_some_and(|body| !body.is_fixed()),
        _ => false,
    };
    let mut subjects: Vec<_> = tracked(simulation).enumerate().collect();
    if subjects.iter().filter(|&&(_, (subject, _))| is_free(subject)).count() > MAX_FREE_BODIES {
        subjects.retain(|&(_, (subject, _))| !is_free(subject));
    }
    subjects.sort_by_key(|(_, (subject, _))| match subject {
        Subject::Outlet(_) | Subject::Measure(_) | Subject::Cell => 0,
        Subject::Joint(_) | Subject::RemovedJoint(_) => 1,
        Subject::Body(_) | Subject::Inlet(_) => 2,
    });
    let grain = world.bodies().find(|body| !body.is_fixed());
    let analysis = |name, track: Track| Analysis {
        name,
        rest_time: totals.rest_time,
        skips_steps: simulation.tracks.skips_steps(simulation.schedule.step),
        small_length: grain.as_ref().map_or(0.0, |body| body.radius() / 10.0),
        hides_zeros: true,
        times: track.column("time"),
        track,
        answers: Vec::new(),
    };
    let mut answers = Vec::new();
    for (index, (subject, name)) in subjects {
        let Some(mut own) = tables.track(index).map(|track| analysis(name, track)) else {
            continue;
        };
        match subject {
            Subject::Body(_) if is_free(subject) => own.add_motion(),
            Subject::Body(id) => own.add_wall(world.body(id).is_some()),
            Subject::Joint(id) | Subject::RemovedJoint(id) => {
                own.add_joint(world.joint(id).is_none_or(|joint| joint.is_angular))
            }
            Subject::Inlet(_) => own.add_readings(false),
            Subject::Outlet(_) | Subject::Measure(_) | Subject::Cell => own.add_readings(true),
        }
        answers.append(&mut own.answers);
    }
    if let Some(mut own) = tables.steps().map(|track| analysis("world", track)) {
        own.add(
            "wall",
            &own.track.column("work_walls"),
            (Kind::Total, "W", world.cell().is_none()),
            0.0,
        );
        answers.extend(own.answers.pop().map(|own| Answer { key: WALL_POWER.into(), ..own }));
    }
    answers
}
