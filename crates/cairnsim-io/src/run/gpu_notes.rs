//! What a run's summary says of its GPU: what that ran, whether it was worth using, and where `f32` fell short.

use super::Run;
use crate::base::messages::{seconds, short};
use cairnsim::GpuReport;

/// What one core of a CPU spends on a whole substep, for each update of a contact and for each body, in s. These are at
/// the slow end of the benchmarks, so that the advice to use the CPU is seldom wrong.
const CPU_SECONDS: [f64; 2] = [60e-9, 300e-9];
/// The least residual, and the least fraction of a radius, that the GPU's arithmetic is sure to resolve. It is about a
/// hundred roundings of `f32`.
const RESOLUTION: f64 = 1e-5;

/// The report of the run's GPU, if that has made any step.
fn of_used_gpu(run: &Run) -> Option<GpuReport> {
    run.simulation.world.gpu_report().filter(|gpu| gpu.stages.iter().any(|stage| stage.1 != "cpu"))
}

/// The sentences about the run's GPU, if it has one.
pub(super) fn line(run: &Run) -> Option<String> {
    let Run { totals, simulation, .. } = run;
    let (GpuReport { adapter, stages, host_reason, .. }, was_used) =
        (simulation.world.gpu_report()?, of_used_gpu(run).is_some());
    let shared: Vec<_> =
        stages.iter().filter(|stage| stage.1 != "gpu").map(|stage| stage.0).collect();
    let what_ran = match host_reason {
        None if shared.is_empty() => "ran every stage".into(),
        None => format!("ran every stage, and shared the {} with the CPU", shared.join(" and ")),
        Some(reason) if was_used => {
            format!("made some steps, and the CPU those in which the scene had {reason}")
        }
        Some(reason) => format!("was not used: the CPU runs a scene that has {reason}"),
    };
    let moves = simulation.world.free_bodies() as f64 * totals.substeps as f64;
    let on_cpu = CPU_SECONDS[0] * totals.contact_updates as f64 + CPU_SECONDS[1] * moves;
    let advice = match was_used
        && on_cpu < run.began.elapsed().saturating_sub(run.output_time).as_secs_f64()
    {
        true => format!(
            " --device cpu would be faster: one core needs about {} or less for these steps.",
            seconds(on_cpu)
        ),
        false => String::new(),
    };
    Some(format!("{adapter} {what_ran}.{advice}"))
}

/// A warning for each thing that the run needed more finely than the GPU resolves it, and one if it could not stop at rest.
pub(super) fn warnings(run: &Run) -> Vec<String> {
    if of_used_gpu(run).is_none() {
        return Vec::new();
    }
    let (totals, solver) = (&run.totals, run.simulation.world.solver());
    let needs = [
        (totals.unsolved.is_some(), solver.tolerance.unwrap_or(1.0), "solver.tolerance"),
        (totals.overlapping_steps > 0, solver.max_overlap, "solver.max_overlap"),
        (true, totals.worst_elastic_depth.what.depth, "the deepest elastic contact, in radii,"),
    ];
    let is_too_fine =
        |&(matters, value, _): &(bool, f64, _)| matters && value > 0.0 && value < RESOLUTION;
    let warning = |(_, value, what)| {
        format!(
            "{what} is {}, and the GPU's single precision is sure only of {}; use --device cpu",
            short(value),
            short(RESOLUTION)
        )
    };
    let of_rest = "the GPU does not tell when its bodies are at rest, so `stop_at_rest` did not act on them; use --device cpu";
    let of_rest = run.simulation.schedule.stops_at_rest.then(|| of_rest.into());
    needs.into_iter().filter(is_too_fine).map(warning).chain(of_rest).collect()
}
