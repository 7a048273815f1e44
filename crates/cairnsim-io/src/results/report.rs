//! `report.json`, and the few plain lines on how far to trust a run.

use super::Run;
use super::folder::{PAGE, PROGRESS, REPORT, replace};
use crate::error::OutputError;
use crate::text::{count, seconds, short};
use cairnsim::{GpuReport, Method, Timings};
use serde_json::{Value, json};
use std::fmt;

/// Goes up when a change to the results folder could break a reader of it.
const FORMAT_VERSION: u32 = 1;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It reached its duration.
    Done,
    /// It was finished early.
    Interrupted,
    /// It could not go on.
    Failed,
}

/// The outcome of a run. It displays as a few lines on how far to trust the results.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// How the run ended.
    pub status: Status,
    /// Why it failed.
    pub error: Option<String>,
    /// The targets that it missed, each with what to change.
    pub warnings: Vec<String>,
    lines: Vec<String>,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.lines.join("\n"))
    }
}

/// A GPU that was lost takes the bodies with it, and leaves nothing to hash.
pub(super) fn write(run: &Run, has_bodies: bool) -> Result<Summary, OutputError> {
    let status = match run.failure {
        Some(_) => Status::Failed,
        None if run.ledger.steps < run.simulation.timetable.steps => Status::Interrupted,
        None => Status::Done,
    };
    let warnings = misses(run);
    let summary = Summary {
        status,
        error: run.failure.clone(),
        lines: lines(run, status, &warnings),
        warnings,
    };
    let mut report = json(run, Some(status), &summary.warnings);
    if has_bodies {
        report["state_hash"] = format!("{:016x}", run.simulation.world.state_hash()).into();
    }
    replace(&run.folder.join(REPORT), &format!("{report:#}\n"))?;
    Ok(summary)
}

/// The report as it stands, for a look at a run that goes on or was killed.
pub(super) fn write_progress(run: &Run) -> Result<(), OutputError> {
    replace(&run.folder.join(PROGRESS), &format!("{:#}\n", json(run, None, &misses(run))))
}

pub(super) fn misses(Run { ledger, simulation, .. }: &Run) -> Vec<String> {
    let (names, solver) = (&simulation.names, simulation.world.solver());
    let shorter = format!("try step = \"{}\"", seconds(simulation.timetable.step / 4.0));
    let mut misses = Vec::new();
    if let ((worst, time), 1..) = (ledger.worst_overlap, ledger.overlapping_steps)
        && let Some([a, b]) = worst.bodies
    {
        let cure = match solver.stabilization {
            Some(_) => "remove solver.stabilization",
            None if simulation.world.bodies().any(|body| body.is_driven()) => {
                "check that no moving wall starts in a body or pinches one, for it stops for nothing"
            }
            None => "check that the bodies start clear of each other and have room",
        };
        misses.push(format!(
            "overlap passed its target in {}, worst between {} and {} at {}; {cure}, or {shorter}",
            count(ledger.overlapping_steps, "step", "steps"),
            names.label(a),
            names.label(b),
            seconds(time),
        ));
    }
    if let Some((steps, time)) = ledger.unsolved {
        let cure = match solver.method {
            Method::FixedPoint3 | Method::Dantzig => {
                format!(
                    "{} is not exact where contacts slide, so choose another solver.method",
                    solver.method
                )
            }
            _ if solver.tolerance == Some(0.0) => "no step can, while solver.tolerance is 0".into(),
            _ => format!("raise solver.max_iterations, reduce the ratio of masses, or {shorter}"),
        };
        misses.push(format!(
            "{} did not converge, the first at {}, so friction may have slipped or a joint given; {cure}",
            count(steps, "step", "steps"),
            seconds(time),
        ));
    }
    if let Some((steps, time)) = ledger.too_long {
        let what = match (names.has_joints(), simulation.world.bonds() + ledger.broken_bonds) {
            (false, 0) => "a collision",
            (_, 0) => "a joint or a collision",
            _ => "a collision, or keep a slender bonded structure rigid",
        };
        misses.push(format!(
            "{} could not keep up with {what}, the first at {}; raise solver.max_subdivisions, or {shorter}",
            count(steps, "step", "steps"),
            seconds(time),
        ));
    }
    if let Some((body, time)) = ledger.first_lost {
        misses.push(format!(
            "{} fell out of the scene or ended behind a plane, and stopped colliding, first {} at {}; \
             close the gap in the walls, or add an [[outlet]] where they leave",
            count(ledger.lost_bodies, "body", "bodies"),
            names.label(body),
            seconds(time),
        ));
    }
    if let Some((steps, inlet, time)) = ledger.blocked {
        misses.push(format!(
            "an inlet fell behind for want of room in {}, first {} at {}; \
             enlarge its region, keep that clear of walls and heaps, or give it a `velocity`",
            count(steps, "step", "steps"),
            names.inlet_label(inlet),
            seconds(time),
        ));
    }
    if let Some((steps, body, time)) = ledger.dragged {
        misses.push(format!(
            "the mouse pulled on bodies in {}, first {} at {}, so the scene alone does not give these results; \
             run it again untouched for ones that repeat",
            count(steps, "step", "steps"),
            names.label(body),
            seconds(time),
        ));
    }
    misses
}

fn lines(run: &Run, status: Status, misses: &[String]) -> Vec<String> {
    let Run { ledger, simulation, .. } = run;
    let (world, target) = (&simulation.world, simulation.world.solver().max_overlap);
    let mut lines = vec![format!(
        "{status:?}: {} simulated in {} of {}, which took {}.",
        seconds(ledger.time),
        count(ledger.steps, "step", "steps"),
        seconds(simulation.timetable.step),
        seconds(run.began.elapsed().as_secs_f64()),
    )];
    lines.push(format!(
        "Worst overlap:     {} of a radius (target {target}).",
        short(ledger.worst_overlap.0.depth)
    ));
    if simulation.names.has_joints() {
        lines.push(format!("Worst joint error: {} of a radius.", short(ledger.worst_joint_error)));
    }
    lines.push(format!(
        "Unconverged steps: {} ({} subdivided).",
        ledger.unconverged_steps, ledger.subdivided_steps
    ));
    let flows = [(added(run), "came by inlets"), (removed(run), "left by outlets")];
    let left: String = flows
        .iter()
        .filter(|flow| flow.0 > 0)
        .map(|(count, how)| format!(", {count} {how}"))
        .collect();
    lines.push(format!(
        "Lost bodies:       {} ({} in the scene{left}).",
        ledger.lost_bodies,
        world.free_bodies()
    ));
    if world.bonds() + ledger.broken_bonds > 0 {
        lines.push(format!("Broken bonds:      {} ({} hold).", ledger.broken_bonds, world.bonds()));
    }
    if let Some(&(joint, time)) = ledger.broken_joints.first() {
        let (count, first) = (ledger.broken_joints.len(), simulation.names.joint_label(joint));
        lines.push(format!("Broken joints:     {count} (first {first} at {}).", seconds(time)));
    }
    if let Some(GpuReport { adapter, stages, host_reason, .. }) = world.gpu_report() {
        let on_host: Vec<_> =
            stages.iter().filter(|stage| stage.1 != "gpu").map(|stage| stage.0).collect();
        let share = match host_reason {
            _ if on_host.is_empty() => "ran every stage".into(),
            None => format!("ran all but the {}", on_host.join(" and ")),
            Some(reason) if on_host.contains(&"solve") => {
                format!("had no contacts to sweep; the scene has {reason}")
            }
            Some(reason) => {
                format!("made the sweeps, and the CPU did the rest, for the scene has {reason}")
            }
        };
        lines.push(format!("GPU:               {adapter} {share}."));
    }
    lines.push(match (status, misses.len() + simulation.warnings.len()) {
        (Status::Failed, _) => "The results stop at the last good state.".into(),
        (Status::Interrupted, 0) => "No target was missed so far.".into(),
        (_, 0) => {
            "Every target was met. To see whether the step matters, halve it and compare.".into()
        }
        (_, warnings) => format!(
            "Before you trust these results, read {} above.",
            count(warnings, "warning", "warnings")
        ),
    });
    lines.push(format!("To see the run, open {}", run.folder.join(PAGE).display()));
    lines.push(format!("Results are in {}", run.folder.display()));
    lines
}

fn added(Run { simulation, .. }: &Run) -> usize {
    let tallies = simulation.names.inlets.iter().filter_map(|(id, _)| simulation.world.inlet(*id));
    tallies.map(|tally| tally.count).sum()
}

fn removed(Run { simulation, .. }: &Run) -> usize {
    let tallies =
        simulation.names.outlets.iter().filter_map(|(id, _)| simulation.world.outlet(*id));
    tallies.map(|tally| tally.count).sum()
}

/// A choice as a scene file spells it.
fn word(choice: impl fmt::Debug) -> String {
    format!("{choice:?}").to_lowercase()
}

fn by_stage(clock: Timings) -> Value {
    Value::from_iter(clock.by_stage().map(|(name, time)| (name, time.as_secs_f64())))
}

fn gpu(report: GpuReport) -> Value {
    json!({
        "adapter": report.adapter,
        "software": report.is_software,
        "stages": Value::from_iter(report.stages),
        "host_reason": report.host_reason,
        "dispatches": report.dispatches,
        "read_backs": report.read_backs,
        "bytes_uploaded": report.bytes_uploaded,
        "bytes_downloaded": report.bytes_downloaded,
        "seconds": report.timings.map(by_stage),
    })
}

/// There is no `status` while the run goes on.
fn json(run: &Run, status: Option<Status>, misses: &[String]) -> Value {
    let Run { ledger, simulation, .. } = run;
    let (world, timetable) = (&simulation.world, simulation.timetable);
    let (solver, clock) = (world.solver().resolved(), world.timings());
    let joints = simulation.names.joints.iter();
    let linear = joints.filter(|tie| world.joint(tie.id).is_some_and(|joint| !joint.is_angular));
    let settings = json!({
        "duration": timetable.duration,
        "step": timetable.step,
        "gravity": world.gravity(),
        "seed": simulation.seed,
        "plane": simulation.plane.map(word),
        "periodic": world.periodic(),
        "integrator": word(solver.integrator),
        "friction": solver.friction.to_string(),
        "facets": solver.facets,
        "method": solver.method.to_string(),
        "precision": word(solver.precision),
        "max_overlap": solver.max_overlap,
        "tolerance": solver.tolerance,
        "max_iterations": solver.max_iterations,
        "max_subdivisions": solver.max_subdivisions,
        "omega": solver.omega,
        "lambda": solver.lambda,
        "stabilization": solver.stabilization,
        "warm_start": solver.warm_start,
        "interval": timetable.frame_interval,
        "contacts": timetable.writes_contacts,
    });
    json!({
        "format_version": FORMAT_VERSION,
        "cairnsim_version": env!("CARGO_PKG_VERSION"),
        "scene": simulation.title,
        "status": status.map_or("running".into(), word),
        "error": run.failure,
        "time": ledger.time,
        "steps": ledger.steps,
        "bodies": world.free_bodies(),
        "added_bodies": added(run),
        "removed_bodies": removed(run),
        "lost_bodies": ledger.lost_bodies,
        "bonds": world.bonds(),
        "broken_bonds": ledger.broken_bonds,
        "broken_joints": ledger.broken_joints.len(),
        "linear_joints": linear.filter_map(|tie| tie.name.as_ref()).collect::<Vec<_>>(),
        "max_overlap": ledger.worst_overlap.0.depth,
        "final_overlap": ledger.last_overlap,
        "steps_over_max_overlap": ledger.overlapping_steps,
        "unconverged_steps": ledger.unconverged_steps,
        "max_residual": ledger.worst_residual,
        "max_joint_error": if simulation.names.has_joints() { ledger.worst_joint_error } else { 0.0 },
        "projection_energy": ledger.projection_energy,
        "subdivided_steps": ledger.subdivided_steps,
        "substeps": ledger.substeps,
        "iterations": ledger.iterations,
        "contact_updates": ledger.contact_updates,
        "state_hash": null,
        "device": word(world.device()),
        "gpu": world.gpu_report().map(gpu),
        "threads": world.threads(),
        "warnings": simulation.warnings.iter().chain(misses).collect::<Vec<_>>(),
        "materials": simulation.materials.0.iter().map(|entry| &entry.name).collect::<Vec<_>>(),
        "seconds": {
            "total": run.began.elapsed().as_secs_f64(),
            "collision": (clock.sort + clock.find_contacts + clock.measure_overlap).as_secs_f64(),
            "solver": (clock.build_blocks + clock.solve + clock.remove_overlap).as_secs_f64(),
            "output": run.output_time.as_secs_f64(),
            "stages": by_stage(clock),
        },
        "settings": settings,
    })
}
