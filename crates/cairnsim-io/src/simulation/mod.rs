//! A scene made into a world, with its names and its timetable.

mod bodies;
mod coordinates;
mod courses;
mod doubts;
mod forces;
mod grains;
mod joints;
mod links;
mod materials;
mod names;
mod robots;
mod shapes;
mod sizes;
mod table;

use crate::error::InputError;
use crate::scene::values::Interval;
use crate::scene::{Key, Scene, Source, schema};
use crate::text::{seconds, short};
use crate::units::{Kind, Length, Unit};
use cairnsim::{BodyId, JointId, Solver, World};
pub(crate) use materials::Materials;
pub(crate) use names::{LOCKED, Names};
use shapes::{Imported, Library};
use std::collections::HashMap;

const MAX_STEPS: f64 = 1e9;
const MAX_FRAMES: f64 = 1e6;
/// Without a step in the scene, a run has at least this many.
const FEWEST_STEPS: f64 = 200.0;
/// Without an interval in the scene, a run has about this many frames.
const DEFAULT_FRAMES: f64 = 50.0;

/// A world that is ready to run, with the names, duration and step that its scene gave it.
#[derive(Debug)]
pub struct Simulation {
    /// The stem of its scene file's name.
    pub(crate) title: String,
    pub(crate) world: World,
    /// How many bodies come from `[[body]]` and `[[robot]]` tables.
    pub(crate) declared: usize,
    pub(crate) names: Names,
    pub(crate) materials: Materials,
    pub(crate) timetable: Timetable,
    pub(crate) seed: u64,
    pub(crate) plane: Option<schema::Plane>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timetable {
    pub duration: f64,
    pub step: f64,
    pub step_was_chosen: bool,
    /// The last one is shorter if the step does not divide the duration.
    pub steps: usize,
    pub frame_interval: Option<f64>,
    pub writes_contacts: bool,
    pub writes_dumps: bool,
}

/// What building a world needs at hand.
struct Builder<'a> {
    source: &'a Source,
    world: World,
    names: Names,
    materials: Materials,
    warnings: Vec<String>,
    duration: f64,
    /// The axis across the plane of a 2D problem.
    across: Option<usize>,
    library: Library,
    imported: Vec<Imported>,
    /// The table of each body that a `[[body]]` or a `[[robot]]` made, by id.
    tables: Vec<Key>,
    groups: HashMap<String, usize>,
}

impl Simulation {
    /// Builds the scene's world. All that can be wrong with a scene is found here.
    pub fn new(Scene { source, tables }: &Scene) -> Result<Self, InputError> {
        let mut builder = Builder {
            source,
            world: World::new(),
            names: Names::default(),
            materials: Materials::default(),
            warnings: Vec::new(),
            duration: tables.simulation.duration.0,
            across: tables.simulation.plane.map(schema::Plane::across),
            library: Library::default(),
            imported: Vec::new(),
            tables: Vec::new(),
            groups: HashMap::new(),
        };
        let seed = tables.simulation.seed.unwrap_or(1);
        builder.settings(tables)?;
        builder.materials(tables)?;
        for (k, body) in tables.body.iter().enumerate() {
            builder.body(&Key::top("body").index(k), body)?;
        }
        for (k, robot) in tables.robot.iter().enumerate() {
            builder.robot(&Key::top("robot").index(k), robot)?;
        }
        builder.joints(tables)?;
        builder.assemble(tables)?;
        for (k, particles) in tables.particles.iter().enumerate() {
            // Each fill has a sequence of its own, which no other small seed repeats.
            builder.particles(
                &Key::top("particles").index(k),
                particles,
                seed ^ ((k as u64) << 40),
            )?;
        }
        builder.global_forces(tables)?;
        for (k, outlet) in tables.outlet.iter().enumerate() {
            builder.outlet(&Key::top("outlet").index(k), outlet)?;
        }
        builder.inspect(tables)?;
        builder.bond()?;
        builder.doubt_units();
        let timetable = builder.timetable(tables)?;
        builder.try_motors(timetable.step)?;
        builder.doubt_values(tables, &timetable);
        let declared = builder.tables.len();
        let title = source.path.file_stem().unwrap_or_default().to_string_lossy().into();
        let Builder { world, names, materials, warnings, .. } = builder;
        let plane = tables.simulation.plane;
        Ok(Self { title, world, declared, names, materials, timetable, seed, plane, warnings })
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The body with this name, or that a robot's link of this name is a part of.
    pub fn body(&self, name: &str) -> Option<BodyId> {
        self.names.body(name)
    }

    /// The joint or spring with this name.
    pub fn joint(&self, name: &str) -> Option<JointId> {
        self.names.joint(name)
    }

    /// The number of steps in the scene's duration.
    pub fn steps(&self) -> usize {
        self.timetable.steps
    }

    /// What is doubtful about the scene, or will be ignored.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl Builder<'_> {
    /// For a table whose keys depend on its `type`. `words` say what to give it.
    fn check_keys(
        &self,
        table: &Key,
        keys: &[&str],
        [required, optional]: [&[&str]; 2],
        words: &str,
    ) -> Result<(), InputError> {
        let known = |name: &&str| required.contains(name) || optional.contains(name);
        match required.iter().all(|name| keys.contains(name)) && keys.iter().all(known) {
            true => Ok(()),
            false => Err(self
                .source
                .error(table, format!("give {words}, and no other key beside `type`"))),
        }
    }

    /// The `unit` of a table.
    fn length_unit(&self, table: &Key, symbol: Option<&str>) -> Result<Unit, InputError> {
        Length::DIMENSION
            .unit(symbol.unwrap_or("m"))
            .map_err(|why| self.source.error(&table.name("unit"), why))
    }

    fn settings(&mut self, tables: &schema::Scene) -> Result<(), InputError> {
        if let Some(gravity) = &tables.simulation.gravity {
            self.gravity(gravity)?;
        }
        if let Some(plane) = tables.simulation.plane {
            let set = self.world.set_plane(plane.into());
            set.map_err(|error| self.source.refusal(&Key::top("simulation"), error))?;
        }
        let (given, mut solver) = (&tables.solver, Solver::default());
        solver.integrator = tables.simulation.integrator.map_or(solver.integrator, Into::into);
        solver.friction = given.friction.map_or(solver.friction, Into::into);
        solver.method = given.method.map_or(solver.method, Into::into);
        solver.precision = given.precision.map_or(solver.precision, Into::into);
        solver.max_overlap = given.max_overlap.map_or(solver.max_overlap, |q| q.0);
        solver.tolerance = given.tolerance.map(|q| q.0);
        solver.max_iterations = given.max_iterations;
        solver.max_subdivisions = given.max_subdivisions;
        solver.omega = given.omega.map(|q| q.0);
        solver.lambda = given.lambda.map_or(solver.lambda, |q| q.0);
        solver.stabilization = given.stabilization.map(|q| q.0);
        solver.warm_start = given.warm_start.unwrap_or(solver.warm_start);
        self.world
            .set_solver(solver)
            .map_err(|error| self.source.refusal(&Key::top("solver"), error))
    }

    fn timetable(&mut self, tables: &schema::Scene) -> Result<Timetable, InputError> {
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
        if step > 5.0 * suggested {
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
        if let Some(Interval(Some(_))) = tables.output.checkpoint_interval {
            self.warnings.push(
                "output.checkpoint_interval is ignored: this version writes no checkpoints".into(),
            );
        }
        let writes_contacts = tables.output.contacts;
        if writes_contacts && frame_interval.is_none() {
            self.warnings
                .push("output.contacts writes nothing, because output.interval is \"none\"".into());
        }
        let step_was_chosen = tables.simulation.step.is_none();
        Ok(Timetable {
            duration,
            step,
            step_was_chosen,
            steps: steps as usize,
            frame_interval,
            writes_contacts,
            writes_dumps: tables.output.dump,
        })
    }
}
