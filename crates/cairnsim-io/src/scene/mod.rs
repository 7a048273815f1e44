//! A scene file: its typed contents, and the map from each key back to its line, for messages.

mod inputs;
mod overrides;
pub(crate) mod schema;

use crate::base::error::InputError;
use crate::base::messages;
use crate::parse::table::Dialect;
use crate::parse::{text, units};
pub(crate) use inputs::{Files, Inputs};
use serde_path_to_error::Segment;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use toml::de::{DeTable, DeValue};

const MAX_MEGABYTES: u64 = 100;

/// The path from the top of a scene to one value, such as `body[2].shape.radius`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Key(Vec<Step>);

#[derive(Clone, Debug, PartialEq)]
enum Step {
    Name(String),
    Index(usize),
}

impl Key {
    pub fn top(name: &str) -> Self {
        Self::default().name(name)
    }

    pub fn name(&self, name: &str) -> Self {
        self.then(Step::Name(name.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    pub fn is_within(&self, table: &Self) -> bool {
        self.0.starts_with(&table.0)
    }

    /// Its names and indices, from the top.
    pub fn parts(&self) -> Vec<String> {
        let word = |step: &Step| match step {
            Step::Name(name) => name.clone(),
            Step::Index(index) => index.to_string(),
        };
        self.0.iter().map(word).collect()
    }

    /// The key that has only so many of its parts.
    pub fn first(&self, count: usize) -> Self {
        Self(self.0.iter().take(count).cloned().collect())
    }

    fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, step)| match step {
            Step::Name(name) => write!(f, "{}{name}", if depth > 0 { "." } else { "" }),
            Step::Index(index) => write!(f, "[{index}]"),
        })
    }
}

/// The text of a scene and the files that it reads. Given the [`Key`] of a bad value, it finds that value's line in the
/// text for the error message.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub path: PathBuf,
    text: String,
    /// The scene as TOML with the overrides applied, if there are any.
    amended: Option<String>,
    /// The keys whose values came from overrides, and not from the text.
    overridden: Vec<Key>,
    inputs: Arc<Mutex<Inputs>>,
}

impl Source {
    pub fn inputs(&self) -> MutexGuard<'_, Inputs> {
        self.inputs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A copy with its own [`Inputs`], so that the files that it reads are not recorded in the original.
    pub fn detached(&self) -> Self {
        Self { inputs: Arc::new(Mutex::new(self.inputs().clone())), ..self.clone() }
    }

    /// An error about `key`. It points at that key's line or, if the text lacks the key, at the nearest enclosing
    /// table.
    pub fn error(&self, key: &Key, message: impl Into<String>) -> InputError {
        let error = InputError::new(&self.path, message);
        if self.overridden.iter().any(|set| key.is_within(set)) {
            return error.key(format!("--set {key}"));
        }
        let mut error = error.key(key.to_string());
        let Ok(top) = DeTable::parse(&self.text) else { return error };
        let top = DeValue::Table(top.into_inner());
        let mut value = &top;
        for step in &key.0 {
            let inner = match step {
                Step::Name(name) => value.get(name.as_str()),
                Step::Index(index) => value.get(*index),
            };
            let Some(inner) = inner else { break };
            (error, value) = (error.at(&self.text, inner.span().start), inner.get_ref());
        }
        error
    }

    /// Refuses the first quantity within the `value` at `key` whose prefix is ambiguous.
    fn check_prefixes(&self, key: &Key, value: &toml::Value) -> Result<(), InputError> {
        match value {
            toml::Value::String(text) => {
                units::check_prefix(text).map_err(|why| self.error(key, why))
            }
            toml::Value::Array(items) => items
                .iter()
                .enumerate()
                .try_for_each(|(index, item)| self.check_prefixes(&key.index(index), item)),
            toml::Value::Table(table) => {
                table.iter().try_for_each(|(name, item)| self.check_prefixes(&key.name(name), item))
            }
            _ => Ok(()),
        }
    }

    /// Reads the `file` that `key` names, of at most this many `megabytes`. Returns its path and its bytes.
    pub fn read(
        &self,
        key: &Key,
        file: &Path,
        megabytes: u64,
    ) -> Result<(PathBuf, Vec<u8>), InputError> {
        let path = self.path.parent().unwrap_or(Path::new("")).join(file);
        let fetched =
            self.inputs().fetch(file.to_string_lossy().into(), megabytes, || Ok(path.clone()));
        fetched.map_err(|error| {
            let hint = "check the path, which is relative to the scene file";
            self.error(key, format!("cannot read {}: {error}; {hint}", path.display()))
        })
    }

    /// The dialect of a table, from the keys beside its `file`.
    pub fn dialect(
        &self,
        separator: Option<schema::Separator>,
        decimal: Option<schema::Decimal>,
    ) -> Dialect {
        let (separator, decimal) = (separator.map(Into::into), decimal.map(Into::into));
        Dialect { separator, decimal, is_legacy: self.inputs().edition == 0 }
    }

    /// Converts an error of the engine into one about the value at `key`.
    pub fn engine_error_at(&self, key: &Key, error: cairnsim::Error) -> InputError {
        match error {
            cairnsim::Error::Invalid { reason, .. } => self.error(key, reason),
            other => self.error(key, other.to_string()),
        }
    }

    /// Converts an error of the engine into one about the key that the engine names within the table at `key`.
    pub fn engine_error(&self, key: &Key, error: cairnsim::Error) -> InputError {
        match error {
            cairnsim::Error::Invalid { key: inner, reason, .. } => {
                self.error(&inner.split('.').fold(key.clone(), |key, name| key.name(name)), reason)
            }
            other => self.error(key, other.to_string()),
        }
    }
}

/// The contents of a scene file, with every key and unit checked.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) source: Source,
    pub(crate) tables: schema::Scene,
}

impl Scene {
    /// Reads a scene file, and replaces values by `overrides` of the form `table.key=VALUE`.
    pub fn load(path: impl AsRef<Path>, overrides: &[&str]) -> Result<Self, InputError> {
        let path = path.as_ref();
        let text =
            text::read(path, MAX_MEGABYTES).map(|bytes| text::decode(&bytes)).map_err(|error| {
                let hint = "check the path, or run `cairnsim example` for a scene to start from";
                InputError::new(path, format!("cannot read it: {error}; {hint}"))
            })?;
        Self::from_text(path, &text, overrides)
    }

    /// As [`Scene::load`], but from the `text` of the scene. `path` need not exist: messages name it, and other paths
    /// are relative to it.
    pub fn from_text(
        path: impl AsRef<Path>,
        text: &str,
        overrides: &[&str],
    ) -> Result<Self, InputError> {
        let (path, text) = (path.as_ref(), text.into());
        let overrides = overrides.iter().map(|&assignment| assignment.into()).collect();
        let (name, files) = (path.to_string_lossy().into(), Default::default());
        Self::parse(path, Inputs { path: name, text, overrides, files, edition: Inputs::EDITION })
    }

    /// Supplies the `contents` of a file that the scene names, so that no such file need exist.
    #[must_use]
    pub fn with_file(mut self, name: String, contents: impl Into<Vec<u8>>) -> Self {
        self.source = self.source.detached();
        self.source.inputs().files.insert(name.clone(), (name, Arc::new(contents.into().into())));
        self
    }

    /// The scene as TOML: its original text or, if there are overrides, its values without the comments.
    pub fn text(&self) -> String {
        self.source.amended.clone().unwrap_or_else(|| self.source.text.clone())
    }

    /// The simulated time that the scene asks for, in seconds.
    pub fn duration(&self) -> f64 {
        self.tables.simulation.duration.0
    }

    /// The key that the last override sets.
    pub(crate) fn last_override(&self) -> Key {
        self.source.overridden.last().cloned().unwrap_or_default()
    }

    /// The key of an override that the last one has replaced, if there is any.
    pub(crate) fn replaced_override(&self) -> Option<&Key> {
        let (last, earlier) = self.source.overridden.split_last()?;
        earlier.iter().find(|key| key.is_within(last))
    }

    /// Its text and files, without the overrides that the last one has replaced.
    pub(crate) fn into_inputs(self) -> Inputs {
        let (mut inputs, last) = (self.source.inputs().clone(), self.last_override());
        let (newest, mut keys) = (inputs.overrides.pop(), self.source.overridden.iter());
        inputs.overrides.retain(|_| keys.next().is_some_and(|key| !key.is_within(&last)));
        inputs.overrides.extend(newest);
        inputs
    }

    pub(crate) fn parse(path: &Path, inputs: Inputs) -> Result<Self, InputError> {
        let (text, overrides) = (inputs.text.clone(), &inputs.overrides);
        let mut top = toml::Value::Table(text.parse().map_err(|error: toml::de::Error| {
            let at = error.span().map_or(0, |span| span.start);
            let (before, after) = text.split_at_checked(at).unwrap_or_default();
            let in_value = before.rsplit('\n').next().is_some_and(|line| line.contains('='));
            let unquoted =
                in_value && after.starts_with(|c: char| c.is_alphanumeric() || "-“‘„".contains(c));
            let hint = if unquoted {
                "; words and values with units go in straight quotes, as in \"5 mm\""
            } else {
                ""
            };
            InputError::new(path, format!("not valid TOML: {}{hint}", error.message().trim()))
                .at(&text, at)
        })?);
        let set = |assignment: &String| {
            overrides::apply(&mut top, assignment)
                .map_err(|why| InputError::new(path, why).key(format!("--set {assignment}")))
        };
        let overridden = overrides.iter().map(set).collect::<Result<_, _>>()?;

        let amended = overrides.first().and_then(|_| toml::to_string(&top).ok());
        let source = Source {
            path: path.into(),
            text,
            amended,
            overridden,
            inputs: Arc::new(Mutex::new(inputs)),
        };
        if source.inputs().checks_prefixes() {
            source.check_prefixes(&Key::default(), &top)?;
        }
        let tables = serde_path_to_error::deserialize(top).map_err(|error| {
            let steps = error.path().iter().filter_map(|segment| match segment {
                Segment::Seq { index } => Some(Step::Index(*index)),
                Segment::Map { key } => Some(Step::Name(key.clone())),
                _ => None,
            });
            source.error(&Key(steps.collect()), reword(error.inner().message()))
        })?;
        Ok(Self { source, tables })
    }
}

/// Rewords an error message of serde for users. Such a message quotes the word at fault, and then the known words.
fn reword(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let word = quoted.next().unwrap_or_default();
    match message.split(" `").next() {
        Some("unknown field") => {
            format!("unknown key `{word}`; {}", messages::suggest(word, quoted))
        }
        Some("unknown variant") => {
            format!("unknown value `{word}`; {}", messages::suggest(word, quoted))
        }
        Some("missing field") => format!("`{word}` is missing; add it"),
        _ if message == "invalid type: map, expected a sequence" => {
            "expected a list; a table that may repeat takes double brackets, as in [[body]]".into()
        }
        _ => message
            .replace("a sequence", "a list in square brackets")
            .replace("expected usize", "expected a whole number")
            .replace("expected u64", "expected a whole number")
            .replace("expected u32", "expected a whole number"),
    }
}
