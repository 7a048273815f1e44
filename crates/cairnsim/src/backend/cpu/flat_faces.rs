//! The contact points of a flat face outside the bulk, which must act as one rigid plane.
//!
//! A face has more points than it needs, so rigid mechanics does not say how they share its load. That does not matter
//! while it sticks. But if it slips and spins, the friction at each point has its own direction, and the motion depends
//! on the shares. Sweeps leave them to chance, and the least error in a gap takes all the load off one corner. So
//! `manifolds.rs` keeps the gaps in a plane, and here the points share the load as equal, stiff springs would.

use super::contact_table::ContactTable;
use super::gaps::{earlier_velocity, effective_radius};
use super::narrow_phase::Contacts;
use crate::bodies::record::BodyState;
use crate::model::method::Method;
use crate::model::settings::Integrator;
use crate::physics::linear_fit::LinearFit;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_solve::Problem;
use cairnsim_threads as threads;
use cairnsim_tuning::accuracy::SOLVE_ROUNDING;
use cairnsim_tuning::contacts::{
    CLOSED_SPEED, MAX_SHARING_ROUNDS, MIN_FACE_SLIP, SHARING_TOLERANCE,
};
use glam::DVec3;

/// A point of a face, as a solve has left it.
#[derive(Clone, Copy)]
struct Loaded {
    /// The solver's number of it, within its patch.
    number: usize,
    arm: DVec3,
    /// Its cone impulse in N s, and the angular impulse of its rolling resistance in N m s.
    impulse: DVec3,
    torque: DVec3,
    /// The lever arm of that resistance, in m.
    radius: f64,
    /// How much faster it parts than its law asks, in m/s.
    parting: f64,
}

/// Gives the closed points of each face that slips the impulses that have the same resultant and the least sum of
/// squares. That leaves the velocities as they are. Returns whether it has changed a share so much that a scene
/// of very few bodies should be solved again for its friction, which has been done in so many a `round` before.
pub(super) fn share_loads(
    problem: &mut Problem,
    (state, table, contacts): (&State, &ContactTable, &Contacts),
    round: usize,
) -> bool {
    let (bodies, solved) = (&state.bodies, &*problem);
    if state.solver.method != Method::Auto || state.solver.scheme() == Integrator::Euler {
        return false;
    }
    let is_single =
        |slot: u32| bodies.are_few() || table.odometers.in_bulk.get(slot as usize) == Some(&false);
    let patches = threads::map(contacts.patches.iter(), |patch, found| {
        let (mut changed, mut most) = (Vec::new(), 0.0_f64);
        let mut next = found.len() - found.general.points();
        for (_, pair, points) in found.general.iter() {
            let mut number = next;
            next += points.len();
            // Only the rank that has both bodies knows their new velocities.
            if !is_single(pair[0])
                || bodies.partition.is_interface(patch)
                || found.yielding(number).is_some()
            {
                continue;
            }
            for points in points.chunk_by(|p, q| p.normal == q.normal) {
                let face = Face { state, problem: solved, patch, first: number, pair, points };
                number += points.len();
                if let Some(mut closed) = face.slipping_points() {
                    most = most.max(share(&mut closed, points[0].normal));
                    changed.append(&mut closed);
                }
            }
        }
        (changed, most)
    });
    let unit = problem.units().impulse();
    for (patch, (changed, _)) in patches.iter().enumerate() {
        for &Loaded { number, impulse, torque, radius, .. } in changed {
            problem.set_scaled_impulses(patch, number, impulse / unit, torque / (radius * unit));
        }
    }
    let is_uneven = bodies.are_very_few()
        && round < MAX_SHARING_ROUNDS
        && bodies.ranks().any(patches.iter().any(|own| own.1 > SHARING_TOLERANCE));
    if is_uneven {
        // Further sweeps would take the load off the points that part ever so slightly.
        let of = |patch: usize, k| patches[patch].0.iter().find(|own| own.number == k);
        problem.shift_biases(|patch, k| of(patch, k).map_or(0.0, |own| -own.parting.max(0.0)));
    }
    is_uneven
}

/// The points of a pair that have one normal, in a solved problem.
struct Face<'a> {
    state: &'a State,
    problem: &'a Problem,
    patch: usize,
    /// The solver's number of the first.
    first: usize,
    pair: [u32; 2],
    points: &'a [ContactPoint],
}

impl Face<'_> {
    /// Those that are closed, if the face slips before or after the kick, and they have a choice of shares.
    fn slipping_points(&self) -> Option<Vec<Loaded>> {
        let &Self { state, problem, patch, first, pair, points } = self;
        let (extras, normal) = (&state.bodies.extras, points[0].normal);
        let fewest = if state.materials.features.rolling_resistance { 2 } else { 3 };
        if points.len() < fewest {
            return None;
        }
        let bodies @ [a, b] = state.bodies.pair(pair);
        let numbered = || (first..).zip(points);
        let load: f64 = numbered().map(|(k, _)| problem.cone_impulse(patch, k).dot(normal)).sum();
        // The change of velocity that the load gives is the scale of the solve's errors.
        let speed = load * (1.0 / a.mass + 1.0 / b.mass);
        let changes = pair.map(|slot| {
            let body: &BodyState = &state.bodies.now[slot as usize];
            let [linear, scaled] = match body.is_dynamic() {
                true => problem.velocity_change(slot as usize),
                false => return [DVec3::ZERO; 2],
            };
            [linear, extras.unscaled(body, scaled)]
        });
        let after = |k: usize, point: &ContactPoint| {
            let at = |end: usize| changes[end][0] + changes[end][1].cross(point.arms[end]);
            problem.bias(patch, k) + at(0) - at(1)
        };
        let starts = pair.map(|slot| &state.bodies.start[slot as usize]);
        let slips = |(k, point): (usize, &ContactPoint)| {
            let both = [after(k, point), earlier_velocity(state, starts, point)];
            problem.is_pressed(patch, k)
                && both.iter().any(|own| own.cross(normal).length() > MIN_FACE_SLIP * speed)
        };
        if load <= 0.0 || !numbered().any(slips) {
            return None;
        }
        let loaded = numbered().map(|(number, point)| {
            let radius = effective_radius(state, bodies, point);
            Loaded {
                number,
                arm: point.arms[0],
                impulse: problem.cone_impulse(patch, number),
                torque: problem.rolling_impulse(patch, number).unwrap_or_default() * radius,
                radius,
                parting: after(number, point).dot(normal),
            }
        });
        let closed: Vec<_> = loaded.filter(|own| own.parting < CLOSED_SPEED * speed).collect();
        (closed.len() >= fewest).then_some(closed)
    }
}

/// Makes the normal impulses of some `points` a linear function of their places, wherever that is positive. They also
/// take over as much of the rolling resistance as they can, because a face that lies flat needs none. Returns the
/// largest change of a point's share.
fn share(points: &mut [Loaded], normal: DVec3) -> f64 {
    let pressure = |own: &Loaded| own.impulse.dot(normal);
    let load: f64 = points.iter().map(pressure).sum();
    let torque: DVec3 = points.iter().map(|own| own.torque).sum();
    let moment =
        points.iter().map(|own| own.arm * pressure(own)).sum::<DVec3>() + normal.cross(torque);
    let mut bearing = Vec::from_iter(0..points.len());
    let pressures = loop {
        let fit = LinearFit::new(bearing.iter().map(|&k| points[k].arm), normal);
        let at = fit.with_moments(load, moment);
        let mut pressures = vec![0.0; points.len()];
        bearing.iter().for_each(|&k| pressures[k] = at(points[k].arm));
        let least = bearing.iter().copied().min_by(|&j, &k| pressures[j].total_cmp(&pressures[k]));
        match least.filter(|&k| pressures[k] < 0.0 && bearing.len() > 1) {
            Some(least) => bearing.retain(|&k| k != least),
            None => break pressures,
        }
    };
    let borne: DVec3 = points.iter().zip(&pressures).map(|(own, &new)| own.arm * new).sum();
    let rolling = (moment - borne).cross(normal);
    // Dropping points one by one may miss the answer, and the resultant must not change.
    if rolling.length() > torque.cross(normal).length() + SOLVE_ROUNDING * borne.length() {
        return 0.0;
    }
    let torque = rolling + torque.project_onto_normalized(normal);
    let change = |(own, new): (&mut Loaded, f64)| {
        let gain = new - pressure(own);
        (own.impulse, own.torque) = (own.impulse + normal * gain, torque * (new / load));
        gain.abs() / load
    };
    if load > 0.0 { points.iter_mut().zip(pressures).map(change).fold(0.0, f64::max) } else { 0.0 }
}
