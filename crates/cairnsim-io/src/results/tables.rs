//! `steps.csv` and `tracks/`.

use super::folder::{FINAL, STEPS, TRACKS};
use crate::describe::type_of;
use crate::error::{OutputError, writing};
use crate::simulation::{Names, Simulation};
use crate::text;
use cairnsim::{BodyId, BodyView, JointId, Load, OutletId, Shape, StepReport, World};
use std::fmt::{self, Write as _};
use std::fs::{self, OpenOptions};
use std::io::Write as _;
use std::path::{Path, PathBuf};

const STEP: &str = "time,bodies,contacts,iterations,residual,max_overlap,kinetic_energy,potential_energy,substeps,bonds";
pub(super) const MOTION: &str = "x,y,z,qw,qx,qy,qz,vx,vy,vz,wx,wy,wz";
const LOAD: &str = "fx,fy,fz,tx,ty,tz";

/// The fewest digits that read back as the same bits.
pub(super) struct Exact(pub f64);

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut buffer = zmij::Buffer::new();
        let digits = buffer.format(self.0);
        f.write_str(digits.strip_suffix(".0").unwrap_or(digits))
    }
}

pub(super) fn motion(body: &BodyView) -> impl Iterator<Item = f64> + use<> {
    let pose = body.position().into_iter().chain(body.orientation());
    pose.chain(body.velocity()).chain(body.angular_velocity())
}

fn components(load: Load) -> impl Iterator<Item = f64> {
    load.force.into_iter().chain(load.torque)
}

/// A table of numbers that grows. It is open only while it is written, because a scene may have more
/// tracks than a process may have files.
struct Series {
    path: PathBuf,
    columns: usize,
    /// Row by row. Making text of them between steps would drive a small machine out of the cache.
    pending: Vec<f64>,
}

impl Series {
    fn create(path: PathBuf, header: &str) -> Result<Self, OutputError> {
        writing(&path, |path| fs::write(path, format!("{header}\n")))?;
        Ok(Self { path, columns: header.split(',').count(), pending: Vec::new() })
    }

    fn add(&mut self, time: f64, values: impl IntoIterator<Item = f64>) {
        self.pending.push(time);
        self.pending.extend(values);
    }

    fn flush(&mut self) -> Result<(), OutputError> {
        let mut rows = String::new();
        for (value, k) in self.pending.drain(..).zip(1..) {
            // Writing to a string cannot fail.
            let _ = write!(rows, "{}", Exact(value));
            rows.push(if k % self.columns == 0 { '\n' } else { ',' });
        }
        writing(&self.path, |path| {
            OpenOptions::new().append(true).open(path)?.write_all(rows.as_bytes())
        })
    }
}

enum Subject {
    Body(BodyId),
    Joint(JointId),
    Outlet(OutletId),
}

pub(super) struct Tables {
    steps: Series,
    tracks: Vec<(Subject, Series)>,
}

impl Tables {
    pub fn create(folder: &Path, names: &Names) -> Result<Self, OutputError> {
        let bodies = names.bodies.iter().map(|(&id, name)| (Subject::Body(id), name));
        let joints = names
            .joints
            .iter()
            .filter_map(|tie| Some((Subject::Joint(tie.id), tie.name.as_ref()?)));
        let outlets = names
            .outlets
            .iter()
            .filter_map(|(id, name)| Some((Subject::Outlet(*id), name.as_ref()?)));
        writing(&folder.join(TRACKS), |path| fs::create_dir_all(path))?;
        let tracks = bodies.chain(joints).chain(outlets).map(|(subject, name)| {
            let header = match subject {
                Subject::Body(_) => format!("time,{MOTION},{LOAD}"),
                Subject::Joint(_) => format!("time,coordinate,{LOAD},speed,motor_force,power"),
                Subject::Outlet(_) => "time,count,mass".into(),
            };
            let path = folder.join(TRACKS).join(text::as_file_name(name) + ".csv");
            Ok((subject, Series::create(path, &header)?))
        });
        let tracks = tracks.collect::<Result<_, _>>()?;
        Ok(Self { steps: Series::create(folder.join(STEPS), STEP)?, tracks })
    }

    pub fn add_step(&mut self, time: f64, world: &World, report: &StepReport) {
        let (counts, energy) =
            ([world.free_bodies(), report.contacts, report.iterations], world.energy());
        let rest = [
            report.residual,
            report.overlap.depth,
            energy.kinetic,
            energy.potential,
            report.substeps as f64,
            world.bonds() as f64,
        ];
        self.steps.add(time, counts.map(|count| count as f64).into_iter().chain(rest));
        for (subject, series) in &mut self.tracks {
            match *subject {
                Subject::Body(id) => world.body(id).map(|body| {
                    series.add(
                        time,
                        motion(&body).chain(components(body.contact_load().unwrap_or_default())),
                    );
                }),
                Subject::Joint(id) => world.joint(id).map(|joint| {
                    let motor = [joint.speed, joint.motor_force, joint.power];
                    series.add(
                        time,
                        [joint.coordinate]
                            .into_iter()
                            .chain(components(joint.reaction))
                            .chain(motor),
                    );
                }),
                Subject::Outlet(id) => {
                    world.outlet(id).map(|tally| series.add(time, [tally.count as f64, tally.mass]))
                }
            };
        }
    }

    pub fn flush(&mut self) -> Result<(), OutputError> {
        self.steps.flush()?;
        self.tracks.iter_mut().try_for_each(|(_, series)| series.flush())
    }
}
