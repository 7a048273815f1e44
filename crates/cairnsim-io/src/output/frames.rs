//! Writes the frames: the VTK files and dumps in `frames/`, their collection `frames.pvd`, and the replay.

use super::folder::{self, COLLECTION, FRAMES, REPLAY};
use super::log::Log;
use super::surfaces::{self, Surfaces};
use super::{dump, fields, page};
use crate::base::error::{OutputError, creating, writing};
use crate::build::{Simulation, reaches};
use crate::formats::vtk::{Cells, Vtk};
use cairnsim::{BodyId, BodyView, Column, Contact, Shape, World};
use cairnsim_view::Recorder;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

const OPENING: &str =
    "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"1.0\"><Collection>\n";
const CLOSING: &str = "</Collection></VTKFile>\n";
/// A file of surfaces begins a new VTK piece once it has this many points, which bounds the memory for writing it.
const PIECE_POINTS: usize = 200_000;

/// The parts of a frame that hold the surfaces of free bodies.
const SURFACES: [&str; 2] = ["boxes", "shapes"];

/// The writer of a run's frames. It is stored in checkpoints.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Frames {
    #[serde(skip)]
    folder: PathBuf,
    /// The files that were written since the last checkpoint, and may not be on the disk yet.
    #[serde(skip)]
    unsynced: Vec<PathBuf>,
    /// The replay of a run that has no folder. Such a run has no other frames.
    #[serde(skip)]
    kept: Option<Log<u8>>,
    /// The simulated time between frames, in seconds.
    interval: f64,
    count: usize,
    last_time: f64,
    /// The box around the bodies at time 0, to which planes are cut.
    bounds: [DVec3; 2],
    /// The ids of the walls as they were last written, and that file. Frames share the file until a wall changes.
    walls: Option<(Vec<BodyId>, String)>,
    /// Whether any frame so far had dynamic boxes, and whether any had dynamic bodies that are neither boxes nor
    /// spheres.
    has_surfaces: [bool; 2],
    has_contacts: bool,
    /// The time step in seconds, if frames are also written as dumps, which state the number of the step.
    dump_step: Option<f64>,
    recorder: Recorder,
}

impl Frames {
    /// Begins the collection and the replay, in a `folder` or in memory, and writes the frame of the present `time`.
    pub fn create(
        folder: Option<&Path>,
        [time, interval]: [f64; 2],
        simulation: &Simulation,
    ) -> Result<Self, OutputError> {
        let bounds = surfaces::bounds(&simulation.world);
        let mut frames = Self {
            folder: folder.map(Into::into).unwrap_or_default(),
            kept: None,
            unsynced: Vec::new(),
            interval,
            count: 0,
            last_time: 0.0,
            bounds,
            walls: None,
            has_surfaces: [false; 2],
            has_contacts: simulation.schedule.writes_contacts,
            dump_step: simulation.schedule.writes_dumps.then_some(simulation.schedule.step),
            recorder: Recorder::new(page::header(simulation)),
        };
        match folder {
            Some(_) => frames.begin()?,
            None => frames = frames.kept_in_memory(simulation, None),
        }
        frames.add(time, &simulation.world, &[])?;
        Ok(frames)
    }

    /// Goes on in memory, from the `replay` so far if there is one.
    pub fn kept_in_memory(mut self, simulation: &Simulation, replay: Option<Vec<u8>>) -> Self {
        let replay = replay.unwrap_or_else(|| {
            let mut header = Vec::new();
            self.recorder = Recorder::new(page::header(simulation));
            // Writing to memory cannot fail.
            _ = self.recorder.write_header(&mut header);
            header
        });
        self.recorder.restore_shape_cache(&simulation.world);
        Self { kept: Some(Log::of(replay)), walls: None, ..self }
    }

    /// The replay that it keeps in memory.
    pub fn replay(&self) -> Vec<u8> {
        self.kept.as_ref().map_or_else(Vec::new, Log::to_vec)
    }

    /// The size of that replay, in bytes.
    pub fn kept_bytes(&self) -> u64 {
        self.kept.as_ref().map_or(0, Log::bytes)
    }

    /// Writes that replay into a `folder`, and goes on there.
    pub fn move_into(&mut self, folder: &Path) -> Result<(), OutputError> {
        let replay = self.replay();
        (self.folder, self.kept) = (folder.into(), None);
        self.begin()?;
        writing(&folder.join(REPLAY), |path| fs::write(path, replay))
    }

    fn begin(&self) -> Result<(), OutputError> {
        writing(&self.folder.join(FRAMES), |path| fs::create_dir_all(path))?;
        writing(&self.folder.join(COLLECTION), |path| {
            fs::write(path, [OPENING, CLOSING].concat())
        })?;
        writing(&self.folder.join(REPLAY), |path| {
            self.recorder.write_header(&mut File::create(path)?)
        })
    }

    /// Syncs the frames to the disk. Returns a copy of this writer for the checkpoint, and the lengths in bytes of the
    /// collection, without its closing tags, and of the replay.
    pub fn sync(&mut self) -> Result<(Self, [u64; 2]), OutputError> {
        // A user may have deleted some frames to free disk space.
        self.unsynced
            .drain(..)
            .filter(|path| path.exists())
            .try_for_each(|path| folder::sync(&path).map(drop))?;
        let [collection, replay] =
            [COLLECTION, REPLAY].map(|name| folder::sync(&self.folder.join(name)));
        Ok((self.clone(), [collection?.saturating_sub(CLOSING.len() as u64), replay?]))
    }

    /// Deletes the frames that were written after the checkpoint, and truncates the collection and the replay to their
    /// `lengths`. If either file is shorter, it is added to `missing`, and both begin again.
    pub fn resume(
        mut self,
        folder: &Path,
        simulation: &Simulation,
        lengths: [u64; 2],
        missing: &mut Vec<PathBuf>,
    ) -> Result<Self, OutputError> {
        let later = folder::frames(folder)
            .filter(|it| it.number >= self.count && it.was_written_by_a_run());
        folder::remove(later.map(|file| file.path))?;
        let (paths, before) = ([COLLECTION, REPLAY].map(|name| folder.join(name)), missing.len());
        missing.extend(
            (0..2)
                .filter(|&k| !folder::has_length(&paths[k], lengths[k]))
                .map(|k| paths[k].clone()),
        );
        self.folder = folder.into();
        if missing.len() > before {
            (self.walls, self.recorder) = (None, Recorder::new(page::header(simulation)));
            return self.begin().map(|()| self);
        }
        (0..2).try_for_each(|k| folder::truncate(&paths[k], lengths[k]))?;
        writing(&paths[0], |path| {
            OpenOptions::new().append(true).open(path)?.write_all(CLOSING.as_bytes())
        })?;
        self.recorder.restore_shape_cache(&simulation.world);
        Ok(self)
    }

    /// Makes the next frame write the walls again, because their named values may have changed.
    pub fn rewrite_walls(&mut self) {
        self.walls = None;
    }

    /// Whether a step that ends at `time` is the first to reach a multiple of the interval.
    pub fn is_due(&self, time: f64) -> bool {
        reaches(self.interval, [self.last_time, time])
    }

    /// Notes that a copy of this writer is writing the frame of this `time`, so that it is no longer due.
    pub fn pass(&mut self, time: f64) {
        self.last_time = time;
    }

    /// Writes a frame, unless one was already written at this `time`.
    pub fn add(
        &mut self,
        time: f64,
        world: &World,
        contacts: &[Contact],
    ) -> Result<(), OutputError> {
        if self.count > 0 && time <= self.last_time {
            return Ok(());
        }
        let shown = if self.has_contacts { contacts } else { &[] };
        if let Some(replay) = &mut self.kept {
            let mut frame = Vec::new();
            writing(Path::new(REPLAY), |_| self.recorder.write(&mut frame, (time, world), shown))?;
            replay.append(frame);
            (self.count, self.last_time) = (self.count + 1, time);
            return Ok(());
        }
        let (bounds, columns) = (self.bounds, world.columns());
        let mut has_surfaces = self.has_surfaces;
        let write = |path: &Path| write_bodies(path, world, &mut has_surfaces);
        let mut parts = vec![("bodies", self.write("bodies", "vtp", write)?)];
        self.has_surfaces = has_surfaces;

        let fixed: Vec<_> = world.bodies().filter(BodyView::is_fixed).collect();
        let ids: Vec<_> = fixed.iter().map(BodyView::id).collect();
        let walls = match self.walls.take() {
            Some((written, file)) if written == ids && !fixed.iter().any(BodyView::is_driven) => {
                file
            }
            _ => self.write("walls", "vtp", |path| {
                write_surfaces((path, None), &fixed, columns, bounds)?.finish()
            })?,
        };
        self.walls = Some((ids, walls.clone()));
        parts.push(("walls", walls));

        for (k, part) in SURFACES.into_iter().enumerate().filter(|&(k, _)| has_surfaces[k]) {
            let write = |path: &Path| write_free_surfaces(path, world, k, bounds);
            parts.push((part, self.write(part, "vtp", write)?));
        }
        let maps = world.maps();
        if !maps.is_empty() {
            parts
                .push(("maps", self.write("maps", "vtp", |path| fields::write_maps(path, &maps))?));
        }
        if let Some(step) = self.dump_step {
            let steps = (time / step - 1e-6).ceil() as usize;
            self.write("bodies", "dump", |path| dump::write(path, world, (steps, time)))?;
        }
        if self.has_contacts {
            parts.push((
                "contacts",
                self.write("contacts", "vtp", |path| write_contacts(path, contacts))?,
            ));
        }
        writing(&self.folder.join(REPLAY), |path| {
            self.recorder.write(
                &mut OpenOptions::new().append(true).open(path)?,
                (time, world),
                shown,
            )
        })?;

        // The closing tags are written again after every frame, so that the collection can be opened during the run.
        let entries = parts.iter().enumerate().map(|(part, (name, file))| {
            format!(
                "<DataSet timestep=\"{time}\" part=\"{part}\" name=\"{name}\" file=\"{file}\"/>\n"
            )
        });
        writing(&self.folder.join(COLLECTION), |path| {
            let mut collection = OpenOptions::new().write(true).open(path)?;
            collection.seek(SeekFrom::End(-(CLOSING.len() as i64)))?;
            collection.write_all((entries.collect::<String>() + CLOSING).as_bytes())
        })?;
        (self.count, self.last_time) = (self.count + 1, time);
        Ok(())
    }

    /// Writes one file of the current frame, and returns its path within the results folder.
    fn write(
        &mut self,
        part: &str,
        extension: &str,
        contents: impl FnOnce(&Path) -> io::Result<()>,
    ) -> Result<String, OutputError> {
        let file = format!("{FRAMES}/{part}_{:06}.{extension}", self.count);
        if folder::exists(&self.folder.join(&file)) {
            return Err(OutputError::InTheWay(self.folder.join(file)));
        }
        self.unsynced.push(self.folder.join(&file));
        creating(&self.folder.join(&file), contents).map(|()| file)
    }
}

fn to_f32<const N: usize>(values: [f64; N]) -> [f32; N] {
    values.map(|value| value as f32)
}

/// Writes an array for each of the world's `columns`. `bodies` gives the body of each point of the file.
fn write_values<'a>(
    file: &mut Vtk,
    columns: &[Column],
    bodies: impl Iterator<Item = &'a BodyView<'a>> + Clone,
) -> io::Result<()> {
    let mut columns = columns.iter().enumerate();
    columns.try_for_each(|(k, column)| {
        file.array(column.name(), bodies.clone().map(|body| [body.values()[k]]))
    })
}

/// The index in [`SURFACES`] of the part that has a body, if any has.
fn surfaces_part(body: &BodyView) -> Option<usize> {
    match body.shape() {
        _ if body.is_fixed() => None,
        Shape::Sphere { .. } => None,
        Shape::Box { .. } => Some(0),
        _ => Some(1),
    }
}

/// Writes the free bodies as points, and notes in `has_surfaces` which parts of [`SURFACES`] have any.
fn write_bodies(path: &Path, world: &World, has_surfaces: &mut [bool; 2]) -> io::Result<()> {
    let mut begun = None;
    for part in world.parts() {
        let bodies: Vec<_> = part.bodies().filter(|body| !body.is_fixed()).collect();
        let each = || bodies.iter();
        each().filter_map(surfaces_part).for_each(|part| has_surfaces[part] = true);
        let mut file = Vtk::piece((path, begun), Cells::Vertices, each().map(BodyView::position))?;
        file.array("id", each().map(|body| [body.id().index() as i64]))?;
        file.array("material", each().map(|body| [body.material().index() as i32]))?;
        file.array("radius", each().map(|body| [body.radius() as f32]))?;
        file.array("velocity", each().map(|body| to_f32(body.velocity())))?;
        file.array("angular_velocity", each().map(|body| to_f32(body.angular_velocity())))?;
        file.array("orientation", each().map(|body| to_f32(body.orientation())))?;
        write_values(&mut file, world.columns(), each())?;
        begun = Some(file);
    }
    begun.map_or(Ok(()), Vtk::finish)
}

fn write_contacts(path: &Path, contacts: &[Contact]) -> io::Result<()> {
    let each = || contacts.iter();
    let mut file = Vtk::create(path, Cells::Vertices, each().map(|contact| contact.point))?;
    file.array("bodies", each().map(|contact| contact.bodies.map(|id| id.index() as i64)))?;
    file.array("normal", each().map(|contact| to_f32(contact.normal)))?;
    file.array("force", each().map(|contact| to_f32(contact.force)))?;
    let normal_force = |contact: &Contact| DVec3::from(contact.force).dot(contact.normal.into());
    file.array("normal_force", each().map(|contact| [normal_force(contact) as f32]))?;
    file.finish()
}

/// Writes the surfaces of the free bodies that belong in this `part` of [`SURFACES`].
fn write_free_surfaces(
    path: &Path,
    world: &World,
    part: usize,
    bounds: [DVec3; 2],
) -> io::Result<()> {
    let mut file = None;
    for bodies in world.parts() {
        let bodies: Vec<_> =
            bodies.bodies().filter(|body| surfaces_part(body) == Some(part)).collect();
        file = Some(write_surfaces((path, file), &bodies, world.columns(), bounds)?);
    }
    file.map_or(Ok(()), Vtk::finish)
}

/// Adds the surfaces of `bodies` to a file that may have `begun`. It makes several VTK pieces, because tessellated
/// bodies take far more memory than the bodies themselves.
fn write_surfaces(
    (path, mut begun): (&Path, Option<Vtk>),
    bodies: &[BodyView],
    columns: &[Column],
    bounds: [DVec3; 2],
) -> io::Result<Vtk> {
    let mut left = bodies.iter();
    loop {
        let mut surfaces = Surfaces::default();
        while surfaces.points.len() < PIECE_POINTS
            && let Some(body) = left.next()
        {
            surfaces.add(body, bounds);
        }
        let Surfaces { points, corners, ends } = &surfaces;
        let each = || points.iter();
        let (cells, places) =
            (Cells::Polygons { corners, ends }, each().map(|(_, at)| at.to_array()));
        let mut file = Vtk::piece((path, begun), cells, places)?;
        file.array("id", each().map(|(body, _)| [body.id().index() as i64]))?;
        file.array("material", each().map(|(body, _)| [body.material().index() as i32]))?;
        let velocity = |(body, point): &(&BodyView, DVec3)| {
            let tangential =
                DVec3::from(body.angular_velocity()).cross(point - DVec3::from(body.position()));
            to_f32((DVec3::from(body.velocity()) + tangential).into())
        };
        file.array("velocity", each().map(velocity))?;
        write_values(&mut file, columns, each().map(|(body, _)| *body))?;
        if left.len() == 0 {
            return Ok(file);
        }
        begun = Some(file);
    }
}
