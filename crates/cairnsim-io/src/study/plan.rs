//! Checks a study's options against its scene, and makes its cases. Nothing is written here.

use super::case::{Case, amended};
use super::options::{Goal, Study, Sweep};
use super::record::Reading;
use super::values::{Amount, Range, Variable, unquoted, with_unit};
use crate::base::error::{InputError, OutputError};
use crate::base::messages::{short, suggest};
use crate::parse::units;
use crate::scene::{Files, Inputs, Key, Scene};
use cairnsim::Device;
use cairnsim_tuning::studies::{FIT_SEEDS, SEEDS};
use std::path::Path;

const MAX_COMBINATIONS: usize = 1000;
const MAX_RUNS: usize = 10_000;
/// A fit tries fewer values than this.
pub(super) const MAX_TRIALS: usize = 100;

/// A calibration whose units have been resolved.
#[derive(Clone, Debug)]
pub(super) struct Target {
    pub result: String,
    /// It is in the result's `unit`.
    pub value: f64,
    pub unit: String,
    /// The range of the key, in the unit of its variable.
    pub range: Range,
}

/// The scene of a study and the keys that it varies, from which its cases are made.
pub(super) struct Plan {
    pub inputs: Inputs,
    pub variables: Vec<Variable>,
    /// The values of each case that is known before any run. Those of a fit are the ends of its range.
    pub combinations: Vec<Vec<String>>,
    /// Every file that a case has read.
    pub files: Files,
    /// The option that gave the variables, for messages.
    option: &'static str,
    /// The key of each variable, as errors name it.
    keys: Vec<Key>,
    device: Device,
}

/// The numbers at the ends of a range, and their unit. An end that has no unit takes that of the other.
fn read_range([low, high]: &[String; 2]) -> Result<(Range, String), String> {
    let read = |text: &String| Amount::read(text).ok_or(format!("`{text}` is not a number"));
    let (low, high) = (read(low)?, read(high)?);
    let unit = if high.unit.is_empty() { &low.unit } else { &high.unit };
    let number =
        |end: &Amount| if end.unit.is_empty() { Some(end.number) } else { end.in_unit(unit) };
    match (number(&low), number(&high)) {
        (Some(low), Some(high)) if low < high && (high - low).is_finite() => {
            Ok((Range { low, high, is_whole: false }, unit.clone()))
        }
        (Some(_), Some(_)) => Err("give two different values, with the lower one first".into()),
        _ => Err(format!("`{}` and `{}` are not units of one quantity", low.unit, high.unit)),
    }
}

/// Refuses a list of values that is empty, or whose unit is in doubt.
fn check_list(values: &[String]) -> Result<(), String> {
    let amounts: Vec<_> = values.iter().filter_map(|value| Amount::read(value)).collect();
    match amounts.split_last() {
        _ if values.is_empty() || values.iter().any(|value| value.trim().is_empty()) => {
            Err("a value is missing; write it as KEY=A,B,C".into())
        }
        Some((last, others))
            if units::convert(1.0, "", &last.unit).is_some_and(|one| one != 1.0)
                && others.iter().all(|own| own.unit.is_empty())
                && others.iter().any(|own| own.number != 0.0) =>
        {
            Err(format!(
                "only the last value is in {}, and a bare number is SI; give each its unit",
                last.unit
            ))
        }
        _ => Ok(()),
    }
}

impl Plan {
    pub fn new(study: &Study, scene: &Scene) -> Result<Self, InputError> {
        let mut plan = Self {
            inputs: scene.source.inputs().clone(),
            variables: Vec::new(),
            combinations: vec![Vec::new()],
            files: Files::new(),
            option: if study.goal.is_some() { "--fit" } else { "--vary" },
            keys: Vec::new(),
            device: study.device,
        };
        let count: f64 = study.sweeps.iter().map(|sweep| sweep.values.len() as f64).product();
        if count > MAX_COMBINATIONS as f64 {
            let why =
                format!("makes {} combinations, and the limit is {MAX_COMBINATIONS}", short(count));
            return Err(plan.refusal("--vary", why));
        }
        match &study.goal {
            Some(_) if !study.sweeps.is_empty() => {
                return Err(
                    plan.refusal("--fit", "cannot go with --vary; fix the other keys with --set")
                );
            }
            Some(Goal { key, ends, .. }) => {
                let (range, unit) =
                    read_range(ends).map_err(|why| plan.refusal(&format!("--fit {key}"), why))?;
                let values = [range.low, range.high].map(|end| with_unit(end, &unit)).into();
                plan.add(&Sweep { key: key.clone(), values })?;
            }
            None => study.sweeps.iter().try_for_each(|sweep| plan.add(sweep))?,
        }
        // A fault in any value is reported before the first slow build.
        plan.combinations.iter().try_for_each(|values| plan.scene(values).map(drop))?;
        Ok(plan)
    }

    pub fn refusal(&self, option: &str, why: impl Into<String>) -> InputError {
        InputError::new(Path::new(&self.inputs.path), why).key(option)
    }

    /// Adds a variable, and multiplies the combinations by its values.
    fn add(&mut self, Sweep { key, values }: &Sweep) -> Result<(), InputError> {
        let refusal = |why: String| self.refusal(&format!("{} {key}", self.option), why);
        check_list(values).map_err(refusal)?;
        let first = amended(&self.inputs, &[format!("{key}={}", values[0])])
            .map_err(|error| error.set_by(self.option))?;
        let own = first.last_override();
        let variable = Variable::new(key, values);
        let is_same = |a: &String, b: &String| {
            unquoted(a) == unquoted(b)
                || variable.number(a).is_some_and(|a| Some(a) == variable.number(b))
        };
        let repeated =
            (0..values.len()).find(|&k| values[..k].iter().any(|own| is_same(own, &values[k])));
        if own == Key::top("simulation").name("seed") {
            return Err(refusal("the study sets the seed; use --seeds".into()));
        } else if self.keys.iter().any(|earlier| earlier.is_within(&own)) {
            return Err(refusal("replaces a key that is varied already".into()));
        } else if let Some(set) = first.replaced_override() {
            return Err(refusal(format!(
                "would replace the value of --set {set}; leave out one of the two"
            )));
        } else if let Some(k) = repeated {
            return Err(refusal(format!("has the value {} twice", values[k])));
        }
        let extend = |earlier: &Vec<String>| {
            Vec::from_iter(values.iter().map(|value| [earlier, &[value.clone()][..]].concat()))
        };
        self.combinations = self.combinations.iter().flat_map(extend).collect();
        self.variables.push(variable);
        self.keys.push(own);
        Ok(())
    }

    fn assignments(&self, values: &[String]) -> Vec<String> {
        self.variables
            .iter()
            .zip(values)
            .map(|(own, value)| format!("{}={value}", own.key))
            .collect()
    }

    fn scene(&self, values: &[String]) -> Result<Scene, InputError> {
        let mut inputs = self.inputs.clone();
        // The files of a fit stay as its first cases read them. In a sweep, each case may read other files.
        if self.option == "--fit" {
            inputs.files.extend(self.files.clone());
        }
        amended(&inputs, &self.assignments(values)).map_err(|error| error.set_by(self.option))
    }

    /// Builds the case that has these `values`.
    pub fn case(&mut self, values: Vec<String>) -> Result<Case, OutputError> {
        let (scene, with) = (self.scene(&values)?, self.assignments(&values).join(", "));
        let is_varied = |error: &InputError| {
            self.keys.iter().any(|key| error.is_about(&format!("--set {key}")))
        };
        Case::check(&scene, values, self.device, &mut self.files).map_err(|error| match error {
            OutputError::Checkpoint(error) if !with.is_empty() => {
                let error = if is_varied(&error) { error.set_by(self.option) } else { error };
                error.with_note(format!("This is with {with}")).into()
            }
            error => error,
        })
    }

    /// The number of seeds for each case, if the study then has no more runs than the limit.
    pub fn seeds(&self, study: &Study, is_random: bool) -> Result<usize, InputError> {
        let (default, cases) = match study.goal {
            Some(_) => (FIT_SEEDS, MAX_TRIALS),
            None => (SEEDS, self.combinations.len() * (1 + usize::from(study.checks_step))),
        };
        match study.seeds.unwrap_or(if is_random { default } else { 1 }) {
            0 => Err(self.refusal("--seeds", "is 0; give 1 or more")),
            seeds if seeds.saturating_mul(cases) > MAX_RUNS => {
                let runs = short(seeds as f64 * cases as f64);
                Err(self.refusal(
                    "--seeds",
                    format!("makes up to {runs} runs, and the limit is {MAX_RUNS}"),
                ))
            }
            seeds => Ok(seeds),
        }
    }

    /// Resolves a calibration against the `results` of the scene. A bare target is in the unit of its result.
    pub fn target(&self, goal: &Goal, results: &[Reading]) -> Result<Target, InputError> {
        let refusal = |why| self.refusal(&format!("--to {}", goal.result), why);
        let Some(reading) = results.iter().find(|own| own.name == goal.result) else {
            let hint = suggest(&goal.result, results.iter().map(|own| &*own.name));
            return Err(refusal(format!("the scene has no such result; {hint}")));
        };
        units::check_prefix(&goal.target).map_err(refusal)?;
        let value = Amount::read(&goal.target)
            .and_then(|own| {
                if own.unit.is_empty() { Some(own.number) } else { own.in_unit(&reading.unit) }
            })
            .ok_or_else(|| {
                let example = with_unit(2.5, &reading.unit);
                refusal(format!(
                    "cannot take \"{}\"; give a value such as \"{example}\"",
                    goal.target
                ))
            })?;
        let (range, unit) = read_range(&goal.ends).map_err(refusal)?;
        // Only the schema knows which keys take whole numbers, so it is asked to take a fraction.
        let is_whole =
            unit.is_empty() && self.scene(&[with_unit(range.low.floor() + 0.5, "")]).is_err();
        let (result, unit) = (goal.result.clone(), reading.unit.clone());
        Ok(Target { result, value, unit, range: Range { is_whole, ..range } })
    }
}
