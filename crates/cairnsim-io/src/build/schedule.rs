//! The schedule of a run: its time step, its number of steps, and when it writes frames and checkpoints.

use super::Builder;
use crate::base::error::InputError;
use crate::base::messages::{seconds, short};
use crate::scene::schema::spellings::Interval;
use crate::scene::{Key, schema};
use cairnsim::Integrator;
use serde::{Deserialize, Serialize};

const MAX_STEPS: f64 = 1e9;
const MAX_FRAMES: f64 = 1e6;
/// Without a step in the scene, a run has at least this many.
const FEWEST_STEPS: f64 = 200.0;
/// Without an interval in the scene, a run has about this many frames.
const DEFAULT_FRAMES: f64 = 50.0;

/// When a run writes checkpoints, apart from those at its start and its end.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Checkpoints {
    AtTheEnds,
    ByTheClock,
    /// At multiples of this simulated time, in seconds.
    Every(f64),
}

/// The times of a run, in seconds, and what its frames hold. It is stored in checkpoints.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Schedule {
    pub duration: f64,
    pub step: f64,
    /// Whether the engine chose the step, because the scene gives none.
    pub step_was_chosen: bool,
    /// The number of steps. The last one is shorter if the step does not divide the duration.
    pub steps: usize,
    pub frame_interval: Option<f64>,
    pub checkpoints: Checkpoints,
    pub writes_contacts: bool,
    pub writes_dumps: bool,
    /// Whether the run is to end once all bodies are at rest.
    #[serde(default)]
    pub stops_at_rest: bool,
    /// The duration and the steps that the run had before it came to rest, if that has shortened them.
    #[serde(default)]
    pub before_stop: Option<(f64, usize)>,
}

impl Schedule {
    /// Ends a run that is at rest after so many `steps`, at this `time`. One more step follows, so that the last frame
    /// has its contacts.
    pub fn stop(&mut self, steps: usize, time: f64) {
        (self.before_stop, self.stops_at_rest) = (Some((self.duration, self.steps)), false);
        (self.duration, self.steps) = ((time + self.step).min(self.duration), steps + 1);
    }

    /// Undoes any [`Self::stop`], unless the run has been lengthened further since.
    pub fn undo_stop(&mut self) {
        if let Some((duration, steps)) = self.before_stop.take().filter(|own| own.1 > self.steps) {
            (self.duration, self.steps, self.stops_at_rest) = (duration, steps, true);
        }
    }

    /// The schedule for a run that has made `steps` steps up to `time`, and is now to end at `duration`.
    pub fn until(self, duration: f64, steps: usize, time: f64) -> Result<Self, String> {
        let more = ((duration * (1.0 - 1e-12) - time) / self.step).ceil();
        if duration < time * (1.0 - 1e-12) {
            return Err(format!(
                "the run is at {} already; give its new total duration",
                seconds(time)
            ));
        } else if steps as f64 + more > MAX_STEPS {
            return Err(format!(
                "that takes {} more steps, and the limit is {MAX_STEPS:e}",
                short(more)
            ));
        }
        Ok(Self { duration, steps: steps + more as usize, ..self })
    }
}

/// Whether a step between these times is the first to reach a multiple of `interval`.
pub(crate) fn reaches(interval: f64, [from, until]: [f64; 2]) -> bool {
    let period = |time: f64| (time / interval + 1e-6).floor();
    period(until) > period(from)
}

impl Builder<'_> {
    pub(super) fn schedule(&mut self, tables: &schema::Scene) -> Result<Schedule, InputError> {
        let source = self.source;
        let positive = |table: &str, key: &str, time: f64| match time > 0.0 {
            true => Ok(time),
            false => Err(source
                .error(&Key::top(table).name(key), format!("is {time} s; give a time above zero"))),
        };
        let duration = positive("simulation", "duration", tables.simulation.duration.0)?;
        let given_interval = match tables.output.interval {
            Some(Interval(Some(time))) => Some(positive("output", "interval", time)?),
            _ => None,
        };
        let suggested = self.world.suggested_step_for(duration).unwrap_or(f64::INFINITY);
        let step = match tables.simulation.step {
            Some(step) => positive("simulation", "step", step.0)?.min(duration),
            None => suggested.min(duration / FEWEST_STEPS),
        };
        let steps = (duration / step * (1.0 - 1e-12)).ceil();
        if steps > MAX_STEPS {
            let message = format!(
                "the run takes {} steps of {}, and the limit is {MAX_STEPS:e}; shorten it or set a longer step",
                short(steps),
                seconds(step)
            );
            let key = if step < suggested
                && tables.simulation.step.is_some()
                && duration / suggested < MAX_STEPS
            {
                "step"
            } else {
                "duration"
            };
            return Err(source.error(&Key::top("simulation").name(key), message));
        }
        // The other schemes subdivide a step as far as its error asks.
        if step > 5.0 * suggested && self.world.solver().resolved().integrator == Integrator::Euler
        {
            self.warnings.push(format!(
                "a step of {} is long for bodies this small or fast, and their collisions will be coarse; {} suits the scene",
                seconds(step),
                seconds(suggested)
            ));
        }

        let frame_interval = match tables.output.interval {
            None => Some((steps / DEFAULT_FRAMES).ceil() * step),
            Some(_) => given_interval.map(|interval| interval.max(step)),
        };
        if frame_interval.is_some_and(|interval| duration / interval > MAX_FRAMES) {
            let message = format!("makes over {MAX_FRAMES} frames; lengthen it");
            return Err(source.error(&Key::top("output").name("interval"), message));
        }
        if given_interval.is_some_and(|interval| interval < step) {
            self.warnings.push(format!(
                "output.interval is shorter than the step; frames will be {} apart",
                seconds(step)
            ));
        }
        let checkpoints = match tables.output.checkpoint_interval {
            None => Checkpoints::ByTheClock,
            Some(Interval(None)) => Checkpoints::AtTheEnds,
            Some(Interval(Some(time))) => {
                Checkpoints::Every(positive("output", "checkpoint_interval", time)?)
            }
        };
        let writes_contacts = tables.output.contacts;
        for (key, is_set) in [("contacts", writes_contacts), ("dump", tables.output.dump)] {
            let warning =
                format!("output.{key} writes nothing, because output.interval is \"none\"");
            self.warnings.extend(Some(warning).filter(|_| is_set && frame_interval.is_none()));
        }
        let step_was_chosen = tables.simulation.step.is_none();
        Ok(Schedule {
            duration,
            step,
            step_was_chosen,
            steps: steps as usize,
            frame_interval,
            checkpoints,
            writes_contacts,
            writes_dumps: tables.output.dump,
            stops_at_rest: tables.simulation.stop_at_rest,
            before_stop: None,
        })
    }
}
