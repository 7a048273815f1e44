//! The impulse of a constant force that acts over a short range, as cohesion and a yielding bond do.

/// The impulse, in N s, with which a `force` holds back a pair that parts at `speed`, over the time `span`. If the pair
/// leaves the force's range, of which `remaining` metres are left, the force does that much work and no more.
/// `mobility` is the sum of the pair's inverse masses.
pub(crate) fn impulse(force: f64, span: f64, speed: f64, remaining: f64, mobility: f64) -> f64 {
    let work = force * remaining.max(0.0);
    let squared = speed * speed - 2.0 * work * mobility;
    match speed > 0.0 && squared > 0.0 {
        true => (2.0 * work / (speed + squared.sqrt())).min(force * span),
        false => force * span,
    }
}
