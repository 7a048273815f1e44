//! Changes the value of a key while a run goes on.
//!
//! The scene is amended as `--set` amends it, and the part of the world that the key describes is built again. A
//! resumed run builds the amended scene from the start, so both must give the same world once its snapshot is restored.
//!
//! To let another key change, add a [`Rule`] to [`RULES`], and its row to `docs/control.md`.

use super::coordinates::MotorDefaults;
use super::motions::{constant, knots_label};
use super::names::JointEntry;
use super::{Builder, Simulation};
use crate::base::error::InputError;
use crate::base::messages;
use crate::parse::units::{Angle, Length};
use crate::scene::{Key, Scene, schema};
use cairnsim::{BodyId, JointId};

/// Some keys of one table that can change together.
struct Rule {
    table: &'static str,
    /// Whether the table has entries, which are picked by a name or an index.
    has_entries: bool,
    /// With none, every key of the table can change.
    keys: &'static [&'static str],
    /// Builds anew what these keys describe.
    apply: fn(&mut Builder, &mut Change) -> Result<(), InputError>,
}

const CONTACT_LAW: &[&str] = &[
    "friction",
    "static_friction",
    "restitution",
    "rolling_friction",
    "spinning_friction",
    "cohesion",
    "cohesion_range",
    "surface_energy",
    "liquid_bridge",
];

const RULES: &[Rule] = &[
    Rule { table: "simulation", has_entries: false, keys: &["gravity"], apply: gravity },
    Rule { table: "solver", has_entries: false, keys: &[], apply: |own, it| own.solver(it.tables) },
    Rule { table: "drag", has_entries: false, keys: &[], apply: drag },
    Rule { table: "material", has_entries: true, keys: CONTACT_LAW, apply: materials },
    Rule { table: "material", has_entries: true, keys: &["heat_source"], apply: materials },
    Rule { table: "interaction", has_entries: true, keys: CONTACT_LAW, apply: materials },
    Rule { table: "body", has_entries: true, keys: &["force", "torque"], apply: loads },
    Rule {
        table: "body",
        has_entries: true,
        keys: &["motion", "surface_velocity", "surface_spin"],
        apply: motion,
    },
    Rule { table: "body", has_entries: true, keys: &["press"], apply: press },
    Rule { table: "joint", has_entries: true, keys: &["motor"], apply: motor },
    Rule { table: "robot", has_entries: true, keys: &["motor", "motors"], apply: robot_motors },
    Rule { table: "inlet", has_entries: true, keys: &["rate", "mass_rate"], apply: rate },
    Rule {
        table: "cell",
        has_entries: false,
        keys: &["rate", "stress", "stage", "max_rate"],
        apply: cell,
    },
];

/// The change of one key.
struct Change<'a> {
    /// The amended scene.
    tables: &'a schema::Scene,
    /// The table, or its entry, that has the key.
    entry: Key,
    /// The index of that entry in a list.
    index: usize,
    /// The parts of the key after the entry.
    within: &'a [&'a str],
    /// The bodies that the entry has made.
    bodies: Vec<BodyId>,
    seed: u64,
    /// The joints whose motors have been given a target by the change.
    retargeted: Vec<JointId>,
}

impl Change<'_> {
    /// Whether the change is to a whole motor or to its target. `depth` parts of the key lead to the motor.
    fn sets_target(&self, depth: usize) -> bool {
        self.within.get(depth).is_none_or(|key| ["position", "speed", "force"].contains(key))
    }
}

/// The rule for the key that has these `parts`, or why it cannot change.
fn rule_for(parts: &[&str]) -> Result<&'static Rule, String> {
    let of_table = || RULES.iter().filter(|rule| rule.table == parts[0]);
    let has_key = |rule: &&Rule| {
        let key = parts.get(1 + usize::from(rule.has_entries));
        rule.keys.is_empty() || key.is_some_and(|key| rule.keys.contains(key))
    };
    of_table().find(has_key).ok_or_else(|| {
        let keys: Vec<_> = of_table().flat_map(|rule| rule.keys).copied().collect();
        let mut tables: Vec<_> = RULES.iter().map(|rule| rule.table).collect();
        tables.dedup();
        let hint = match parts {
            ["simulation", "duration"] => "resume with --duration, or step on from Python".into(),
            ["body", _, "position" | "orientation" | "velocity" | "angular_velocity", ..] => {
                "that is its state at time 0; from Python, set it on the body's handle".into()
            }
            _ if keys.is_empty() => format!("only keys of these tables can: {}", tables.join(", ")),
            _ => format!("of `{}`, only these can: {}", parts[0], keys.join(", ")),
        };
        format!("cannot change during a run; {hint}")
    })
}

impl Simulation {
    /// Gives the world the value that the last override of `scene` sets. `part` is 0 if that is the run's own scene,
    /// and otherwise counts the additions up to that one. Returns the joints whose motors it has given a target. After
    /// an error, nothing has changed.
    pub(crate) fn change(
        &mut self,
        scene: &Scene,
        part: usize,
    ) -> Result<Vec<JointId>, InputError> {
        let (source, tables, key) = (&scene.source, &scene.tables, scene.last_override());
        let words = key.parts();
        let parts: Vec<_> = words.iter().map(String::as_str).collect();
        let rule = rule_for(&parts).map_err(|why| source.error(&key, why))?;
        let depth = 1 + usize::from(rule.has_entries);
        let (entry, within) = (key.first(depth), &parts[depth..]);
        let index: usize = parts.get(1).and_then(|part| part.parse().ok()).unwrap_or_default();
        let bodies = match part {
            0 => (0..self.made_by.len())
                .filter(|&id| self.made_by[id] == entry)
                .filter_map(BodyId::from_index)
                .collect(),
            _ => Vec::from_iter(
                tables.body.get(index).and_then(|body| self.names.body(body.name.as_ref()?)),
            ),
        };
        let mut builder = self.builder(source, part, false);
        rule.keys
            .iter()
            .for_each(|name| builder.world.remove_knots(&knots_label(part, &entry.name(name))));
        let mut change = Change {
            tables,
            entry,
            index,
            within,
            bodies,
            seed: self.seed,
            retargeted: Vec::new(),
        };
        (rule.apply)(&mut builder, &mut change)?;
        builder
            .world
            .forget_accelerations()
            .map_err(|error| source.engine_error_at(&key, error))?;
        builder.warn_of_values(tables, &self.schedule);
        self.adopt(builder)?;
        Ok(change.retargeted)
    }
}

fn gravity(builder: &mut Builder, change: &mut Change) -> Result<(), InputError> {
    change.tables.simulation.gravity.iter().try_for_each(|given| builder.gravity(given))
}

fn drag(builder: &mut Builder, change: &mut Change) -> Result<(), InputError> {
    builder
        .world
        .remove_drag()
        .map_err(|error| builder.source.engine_error(&change.entry, error))?;
    builder.drag(change.tables)
}

fn materials(builder: &mut Builder, change: &mut Change) -> Result<(), InputError> {
    let mut fresh = Builder::new(builder.source, builder.duration, None, false);
    fresh.materials(change.tables, change.seed)?;
    builder.warnings.extend(fresh.warnings);
    let taken = builder.world.take_materials(fresh.world);
    taken.map_err(|error| builder.source.engine_error(&change.entry, error))
}

/// Calls `set` with each body of the entry, of which there must be one.
fn for_each_body(
    builder: &mut Builder,
    change: &Change,
    set: impl Fn(&mut Builder, &schema::Body, BodyId) -> Result<(), InputError>,
) -> Result<(), InputError> {
    if change.bodies.is_empty() {
        return Err(builder
            .source
            .error(&change.entry, "was added as several blocks, which cannot change"));
    }
    change.bodies.iter().try_for_each(|&id| set(builder, &change.tables.body[change.index], id))
}

fn loads(builder: &mut Builder, change: &mut Change) -> Result<(), InputError> {
    for_each_body(builder, change, |builder, given, id| {
        let [force, torque] =
            [given.force.as_ref().and_then(constant), given.torque.as_ref().and_then(constant)];
        let set = builder.world.set_load(id, force.unwrap_or_default(), torque.unwrap_or_default());
        set.map_err(|error| builder.source.engine_error(&change.entry, error))?;
        builder.loads(&change.entry, &schema::Body { charge: None, ..given.clone() }, id)
    })
}

fn motion(builder: &mut Builder, change: &mut Change) -> Result<(), InputError> {
    for_each_body(builder, change, |builder, given, id| {
        builder.continue_motion(&change.entry, given, id)
    })
}

fn press(builder: &mut Builder, change: &mut Change) -> Result<(), InputError> {
    for_each_body(builder, change, |builder, given, id| {
        let Some(given) = &given.press else { return Ok(()) };
        let press = builder.press(&change.entry.name("press"), given)?;
        builder
            .world
            .set_press(id, press)
            .map_err(|error| builder.source.engine_error(&change.entry, error))
    })
}

fn motor(builder: &mut Builder, change: &mut Change) -> Result<(), InputError> {
    let (given, key) = (&change.tables.joint[change.index], change.entry.name("motor"));
    let is_own = |entry: &&JointEntry| match &given.name {
        Some(_) => entry.name == given.name,
        None => entry.table == change.entry,
    };
    let id = builder.names.joints.iter().find(is_own).map(|entry| entry.id);
    let id = id.filter(|id| !builder.names.removed_joints.contains(id));
    let (Some(id), Some(given)) = (id, &given.motor) else {
        return Err(builder.source.error(&key, "this joint has been removed"));
    };
    let (tables, defaults) = ([(key.clone(), given)], MotorDefaults::default());
    let motor = match builder.is_angular(id) {
        true => builder.motor::<Angle>(&tables, defaults)?,
        false => builder.motor::<Length>(&tables, defaults)?,
    };
    change.retargeted.extend(change.sets_target(1).then_some(id));
    builder.world.set_motor(id, motor).map_err(|error| builder.source.engine_error_at(&key, error))
}

fn robot_motors(builder: &mut Builder, change: &mut Change) -> Result<(), InputError> {
    let (given, key) = (&change.tables.robot[change.index], &change.entry);
    let joints: Vec<_> =
        builder.names.driven.iter().filter(|own| own.robot == *key).cloned().collect();
    let names = || joints.iter().map(|own| own.name.as_str());
    if let Some(name) = given.motors.keys().find(|name| !names().any(|own| own == *name)) {
        let why = format!(
            "the robot has no joint `{name}` that moves by itself; {}",
            messages::suggest(name, names())
        );
        return Err(builder.source.error(&key.name("motors").name(name), why));
    }
    for joint in &joints {
        let motor = match builder.is_angular(joint.id) {
            true => builder.robot_motor::<Angle>((key, given), &joint.name, joint.defaults)?,
            false => builder.robot_motor::<Length>((key, given), &joint.name, joint.defaults)?,
        };
        let is_retargeted = match change.within {
            ["motors", name, ..] => *name == joint.name && change.sets_target(2),
            _ => change.sets_target(1),
        };
        change.retargeted.extend(is_retargeted.then_some(joint.id));
        if builder.world.has_coordinate(joint.id) {
            builder
                .world
                .set_motor(joint.id, motor)
                .map_err(|error| builder.source.engine_error(key, error))?;
        }
    }
    Ok(())
}

fn rate(builder: &mut Builder, change: &mut Change) -> Result<(), InputError> {
    let with_rate = builder.rate(&change.entry, &change.tables.inlet[change.index])?;
    let set = builder.world.set_rate(builder.names.inlets[change.index].0, with_rate);
    set.map_err(|error| builder.source.engine_error(&change.entry, error))
}

fn cell(builder: &mut Builder, change: &mut Change) -> Result<(), InputError> {
    match (&change.tables.cell, builder.world.cell()) {
        (Some(given), Some(_)) => {
            builder.refuse_replaced_control(given, change.within)?;
            builder.deform_cell(given)
        }
        _ => Err(builder.source.error(&change.entry, "the scene must have it from the start")),
    }
}

impl Builder<'_> {
    fn is_angular(&self, joint: JointId) -> bool {
        self.world.joint(joint).is_some_and(|own| own.is_angular)
    }
}
