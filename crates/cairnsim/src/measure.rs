//! Measurements of a whole world. None of them changes it.

use crate::Energy;
use crate::link::Link;
use crate::state::{Kind, Solid, State};
use cairnsim_threads as threads;
use glam::DVec3;
use xxhash_rust::xxh3::Xxh3;

pub(crate) fn energy(state: &State) -> Energy {
    let of_chunk = |_, bodies: &[Solid]| {
        bodies.iter().filter(|body| body.is_free()).fold([0.0; 2], |[kinetic, potential], body| {
            let spin = match body.kind {
                Kind::Round => body.spin,
                Kind::General => body.orientation.conjugate() * body.spin,
            };
            let rotation = spin.dot(state.details.inertia(body) * spin);
            [
                kinetic + 0.5 * (body.mass * body.velocity.length_squared() + rotation),
                potential - body.mass * state.gravity.dot(body.position),
            ]
        })
    };
    let chunks = threads::map(state.bodies.chunks(1024), of_chunk);
    let [kinetic, potential] = [0, 1].map(|k| chunks.iter().fold(0.0, |sum, chunk| sum + chunk[k]));
    Energy { kinetic, potential }
}

pub(crate) fn hash(state: &State) -> u64 {
    let mut hasher = Xxh3::new();
    let present = state.slots.iter().filter_map(|&slot| state.bodies.get(slot as usize));
    for body in present.filter(|body| body.is_free()) {
        hasher.update(&body.id.0.to_le_bytes());
        let vectors = [body.position, body.velocity, body.spin].map(<[f64; 3]>::from);
        for value in vectors.as_flattened().iter().chain(&body.orientation.to_array()) {
            hasher.update(&value.to_le_bytes());
        }
    }
    hasher.digest()
}

/// The longest step, of the form 1, 2 or 5 times a power of ten, that limits how far the smallest body
/// gets in it: half a radius at the highest speed now, two radii after the longest possible fall
/// (neighbours fall together, so they meet far more slowly than that), and 3% of a radius from rest.
pub(crate) fn suggested_step(state: &State) -> Option<f64> {
    let all = || state.bodies.iter().chain(&state.dormant);
    let free = || all().filter(|body| body.is_free());
    let most = |f: &dyn Fn(&Solid) -> f64| free().map(f).fold(0.0, f64::max);
    let size = free().map(|body| state.details.size(body)).reduce(f64::min)?;

    let acceleration = most(&|body| {
        let force = state.details.of(body).map_or(DVec3::ZERO, |detail| detail.force);
        (state.gravity + force / body.mass).length()
    });
    // Upright planes say nothing of how far a body can fall.
    let level = |body: &&Solid| match state.details.shape(body) {
        cairnsim_collide::Shape::Plane { normal } => {
            (body.orientation * normal).dot(state.gravity).abs() > 1e-9 * state.gravity.length()
        }
        _ => true,
    };
    let depths = all().filter(level).map(|body| state.gravity.dot(body.position));
    let lowest = depths.fold(f64::NEG_INFINITY, f64::max);
    let fallen = most(&|body| (2.0 * (lowest - state.gravity.dot(body.position))).max(0.0).sqrt());
    let speed = most(&|body| {
        let rim = if body.kind == Kind::Round { 0.0 } else { body.spin.length() * body.radius };
        body.velocity.length() + rim
    });
    let turning = most(&|body| if body.jointed { body.spin.length() } else { 0.0 });

    let limits = [
        0.5 * size / speed,
        2.0 * size / fallen,
        (0.03 * size / acceleration).sqrt(),
        0.5 * Link::MAX_TURN / turning,
    ];
    let longest = limits.into_iter().fold(f64::INFINITY, f64::min);
    longest.is_normal().then(|| {
        let exponent = libm::log10(longest).floor();
        let power = libm::exp10(exponent.abs()).round();
        let scaled = |digit: f64| if exponent < 0.0 { digit / power } else { digit * power };
        [5.0, 2.0].map(scaled).into_iter().find(|&step| step <= longest).unwrap_or(scaled(1.0))
    })
}
