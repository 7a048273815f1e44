//! Writes the CSV tables that gain a row in every step: `steps.csv` and the files of `tracks/`.

use super::balance::Balance;
use super::folder::{self, STEPS, TRACKS};
use crate::base::error::{OutputError, writing};
use crate::base::escape;
use crate::build::{CELL_TRACK, Simulation};
use cairnsim::{
    BodyId, BodyView, Energy, InletId, JointId, Load, MeasureId, OutletId, StepReport, World,
};
use std::fmt::{self, Write as _};
use std::fs::{self, File, OpenOptions};
use std::io::{BufRead, BufReader, Write as _};
use std::path::{Path, PathBuf};

const STEP: &str = "time,bodies,contacts,iterations,residual,max_overlap,kinetic_energy,potential_energy,substeps,bonds";
pub(crate) const MOTION: &str = "x,y,z,qw,qx,qy,qz,vx,vy,vz,wx,wy,wz";
const LOAD: &str = "fx,fy,fz,tx,ty,tz";
const PINCH_LOAD: &str = "pinch_fx,pinch_fy,pinch_fz,pinch_tx,pinch_ty,pinch_tz";

/// Displays a number with the fewest digits that read back as the same bits.
pub(crate) struct Exact(pub f64);

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut buffer = zmij::Buffer::new();
        let digits = buffer.format(self.0);
        f.write_str(digits.strip_suffix(".0").unwrap_or(digits))
    }
}

/// A body's pose and velocity, in the order of the columns [`MOTION`].
pub(crate) fn motion(body: &BodyView) -> impl Iterator<Item = f64> + use<> {
    let pose = body.position().into_iter().chain(body.orientation());
    pose.chain(body.velocity()).chain(body.angular_velocity())
}

fn components(load: Load) -> impl Iterator<Item = f64> {
    load.force.into_iter().chain(load.torque)
}

/// A CSV file to which rows are appended. It is open only while it is written, because a scene may have more tracks
/// than a process may have open files.
struct GrowingTable {
    path: PathBuf,
    header: String,
    /// The number of columns of the header. A row is cut to it.
    width: usize,
    /// The numbers of the rows that are not yet written. They are formatted in batches, because doing it between steps
    /// would evict a small scene from the processor's cache.
    pending: Vec<f64>,
}

impl GrowingTable {
    fn new(path: PathBuf, header: String) -> Self {
        Self { path, width: header.split(',').count(), header, pending: Vec::new() }
    }

    /// Keeps to the columns that the file has. A release only ever adds columns at the end, so those of an earlier
    /// release are the first of ours.
    fn adopt_header(&mut self) -> Result<(), OutputError> {
        let mut header = String::new();
        writing(&self.path, |path| BufReader::new(File::open(path)?).read_line(&mut header))?;
        self.width = self.width.min(header.split(',').count());
        Ok(())
    }

    fn begin(&self) -> Result<(), OutputError> {
        writing(&self.path, |path| fs::write(path, format!("{}\n", self.header)))
    }

    fn add(&mut self, time: f64, values: impl IntoIterator<Item = f64>) {
        self.pending.push(time);
        self.pending.extend(values.into_iter().take(self.width - 1));
    }

    fn flush(&mut self) -> Result<(), OutputError> {
        let (mut rows, columns) = (String::new(), self.width);
        for (value, k) in self.pending.drain(..).zip(1..) {
            // Writing to a string cannot fail.
            let _ = write!(rows, "{}", Exact(value));
            rows.push(if k % columns == 0 { '\n' } else { ',' });
        }
        writing(&self.path, |path| {
            OpenOptions::new().append(true).open(path)?.write_all(rows.as_bytes())
        })
    }
}

enum Subject {
    Body(BodyId),
    Joint(JointId),
    Inlet(InletId),
    Outlet(OutletId),
    Measure(MeasureId),
    Cell,
}

/// Everything that has a track, each with the path of its file within the results folder.
fn tracked(
    Simulation { names, world, .. }: &Simulation,
) -> impl Iterator<Item = (Subject, String)> {
    let bodies = names.bodies.iter().map(|(&id, name)| (Subject::Body(id), Some(name)));
    let joints = names.joints.iter().map(|entry| (Subject::Joint(entry.id), entry.name.as_ref()));
    let inlets = names.inlets.iter().map(|(id, name)| (Subject::Inlet(*id), name.as_ref()));
    let outlets = names.outlets.iter().map(|(id, name)| (Subject::Outlet(*id), name.as_ref()));
    let measures =
        names.measures.iter().map(|measure| (Subject::Measure(measure.id), Some(&measure.name)));
    let all = bodies.chain(joints).chain(inlets).chain(outlets).chain(measures);
    let cell = world.cell().map(|_| (Subject::Cell, format!("{TRACKS}/{CELL_TRACK}.csv")));
    cell.into_iter().chain(all.filter_map(|(subject, name)| {
        Some((subject, format!("{TRACKS}/{}.csv", escape::as_file_name(name?))))
    }))
}

pub(crate) fn track_names(simulation: &Simulation) -> impl Iterator<Item = String> {
    tracked(simulation).map(|(_, file)| file)
}

pub(crate) struct Tables {
    steps: GrowingTable,
    tracks: Vec<(Subject, GrowingTable)>,
}

impl Tables {
    pub fn create(folder: &Path, simulation: &Simulation) -> Result<Self, OutputError> {
        let mut tables = Self::new(folder, simulation)?;
        let begun = tables.all().try_for_each(|table| table.begin());
        begun.map(|()| tables)
    }

    /// Opens the tables after named bodies were added to a run. New tracks are begun, and existing files are kept.
    pub fn with_new_tracks(folder: &Path, simulation: &Simulation) -> Result<Self, OutputError> {
        let mut tables = Self::new(folder, simulation)?;
        let open = |table: &mut GrowingTable| {
            if table.path.exists() { table.adopt_header() } else { table.begin() }
        };
        let begun = tables.all().try_for_each(open);
        begun.map(|()| tables)
    }

    /// Opens the tables of a resumed run, and truncates their files to the checkpoint's `lengths`. A file that is
    /// shorter begins again, and is added to `missing`.
    pub fn resume(
        folder: &Path,
        simulation: &Simulation,
        lengths: &[u64],
        missing: &mut Vec<PathBuf>,
    ) -> Result<Self, OutputError> {
        let mut tables = Self::new(folder, simulation)?;
        for (table, &length) in tables.all().zip(lengths) {
            if folder::has_length(&table.path, length) {
                folder::truncate(&table.path, length)?;
                table.adopt_header()?;
            } else {
                table.begin()?;
                missing.push(table.path.clone());
            }
        }
        Ok(tables)
    }

    /// Writes the pending rows and syncs the files to the disk. Returns their lengths in bytes.
    pub fn sync(&mut self) -> Result<Vec<u64>, OutputError> {
        self.flush()?;
        self.all().map(|table| folder::sync(&table.path)).collect()
    }

    fn all(&mut self) -> impl Iterator<Item = &mut GrowingTable> {
        [&mut self.steps].into_iter().chain(self.tracks.iter_mut().map(|track| &mut track.1))
    }

    fn new(folder: &Path, simulation: &Simulation) -> Result<Self, OutputError> {
        writing(&folder.join(TRACKS), |path| fs::create_dir_all(path))?;
        let may_pinch = simulation.world.bodies().any(|body| body.is_driven());
        let is_wall = |id| simulation.world.body(id).is_some_and(|body| body.is_fixed());
        let tracks = tracked(simulation).map(|(subject, file)| {
            let header = match subject {
                Subject::Body(id) if may_pinch && is_wall(id) => {
                    format!("time,{MOTION},{LOAD},{PINCH_LOAD}")
                }
                Subject::Body(_) => format!("time,{MOTION},{LOAD}"),
                Subject::Joint(_) => format!("time,coordinate,{LOAD},speed,motor_force,power"),
                Subject::Inlet(_) | Subject::Outlet(_) => "time,count,mass".into(),
                Subject::Cell => {
                    let readings =
                        simulation.world.cell().into_iter().flat_map(|own| own.readings());
                    readings.fold("time".into(), |all: String, one| all + "," + &one.0)
                }
                Subject::Measure(id) => {
                    let readings = simulation.world.readings(id);
                    readings.iter().fold("time".into(), |all: String, one| all + "," + one.0)
                }
            };
            (subject, GrowingTable::new(folder.join(file), header))
        });
        Ok(Self {
            steps: GrowingTable::new(
                folder.join(STEPS),
                Balance::default()
                    .columns()
                    .fold(STEP.into(), |all: String, (name, _)| all + "," + &name),
            ),
            tracks: tracks.collect(),
        })
    }

    pub fn add_step(
        &mut self,
        time: f64,
        world: &World,
        report: &StepReport,
        (energy, balance): (Energy, &Balance),
    ) {
        let counts = [world.free_bodies(), report.contacts, report.iterations];
        let rest = [
            report.residual,
            report.overlap.depth,
            energy.kinetic,
            energy.potential,
            report.substeps as f64,
            world.bonds() as f64,
        ];
        self.steps.add(
            time,
            counts.map(|count| count as f64).into_iter().chain(rest).chain(balance.values()),
        );
        for (subject, table) in &mut self.tracks {
            match *subject {
                Subject::Body(id) => world.body(id).map(|body| {
                    let loads =
                        [body.contact_load(), body.pinch_load()].map(Option::unwrap_or_default);
                    table.add(time, motion(&body).chain(loads.into_iter().flat_map(components)));
                }),
                Subject::Joint(id) => world.joint(id).map(|joint| {
                    let motor = [joint.speed, joint.motor_force, joint.power];
                    table.add(
                        time,
                        [joint.coordinate]
                            .into_iter()
                            .chain(components(joint.reaction))
                            .chain(motor),
                    );
                }),
                Subject::Measure(id) => world.is_measuring(id).then(|| {
                    table.add(time, world.readings(id).into_iter().map(|reading| reading.1));
                }),
                Subject::Cell => world.cell().map(|cell| {
                    table.add(time, cell.readings().into_iter().map(|reading| reading.1));
                }),
                Subject::Inlet(id) => {
                    world.inlet(id).map(|tally| table.add(time, [tally.count as f64, tally.mass]))
                }
                Subject::Outlet(id) => {
                    world.outlet(id).map(|tally| table.add(time, [tally.count as f64, tally.mass]))
                }
            };
        }
    }

    pub fn flush(&mut self) -> Result<(), OutputError> {
        self.all().try_for_each(GrowingTable::flush)
    }
}
