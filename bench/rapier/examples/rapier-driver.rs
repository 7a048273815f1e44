//! Runs a scene of `scenes.py` in Rapier. See docs/benchmarks.md.
use rapier::dynamics::{FrictionModel, SpringCoefficients};
use rapier::prelude::*;
use rapier_driver::{rapier, Arguments};
use std::{fmt::Write, fs, time::Instant};

/// Process CPU seconds and peak resident memory in MB (Linux units).
fn usage() -> (f64, f64) {
    // SAFETY: `rusage` is plain data and `getrusage` only writes into it.
    let u = unsafe {
        let mut u: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut u);
        u
    };
    let secs = |t: libc::timeval| t.tv_sec as f64 + 1e-6 * t.tv_usec as f64;
    (secs(u.ru_utime) + secs(u.ru_stime), u.ru_maxrss as f64 / 1024.0)
}

fn main() {
    let Arguments { input: text, output, mut options } = Arguments::read();
    let mut opt = |name: &str, default: Real| options.remove(name).unwrap_or(default);

    let mut rows: Vec<Vec<Real>> = text
        .lines()
        .skip(1)
        .map(|l| l.split(',').map(|v| v.parse().expect("number")).collect())
        .collect();
    // Lengths inside Rapier are so many times as large, because some of its tolerances are absolute.
    let scale = opt("scale", 1.0);
    let sizes = if rows[0].len() == 6 { 3..6 } else { 3..4 };
    rows.iter_mut().flat_map(|row| &mut row[..sizes.end]).for_each(|length| *length *= scale);
    let bricks = rows[0].len() == 6;
    let (density, friction, dt) = if bricks { (2000.0, 0.6, 0.01) } else { (2500.0, 0.5, 0.005) };
    let rock: Vec<Vector> = (include_str!("../../rock.obj").lines())
        .filter_map(|line| line.strip_prefix("v "))
        .map(|line| line.split(' ').map(|v| v.parse().expect("number")).collect::<Vec<_>>())
        .map(|corner| Vector::from_slice(&corner))
        .collect();

    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, 0.0, -9.81 * scale);
    world.physics_pipeline.counters.enable();
    let p = &mut world.integration_parameters;
    p.dt = opt("dt", dt);
    p.length_unit = opt("length-unit", 1.0) * scale;
    p.num_solver_iterations = opt("substeps", 4.0) as usize;
    p.num_internal_pgs_iterations = opt("pgs", 1.0) as usize;
    p.num_internal_stabilization_iterations = opt("relax", 1.0) as usize;
    p.max_ccd_substeps = opt("ccd", 1.0) as usize;
    p.contact_recycling = opt("recycle", 1.0) != 0.0;
    p.friction_in_bias_pass = opt("bias-friction", 0.0) != 0.0;
    if opt("coulomb", 0.0) != 0.0 {
        p.friction_model = FrictionModel::Coulomb;
    }
    let (hz, zeta) = (opt("hz", 30.0), opt("zeta", 10.0));
    p.contact_softness = SpringCoefficients::new(hz, zeta);
    p.static_contact_softness = SpringCoefficients::new(2.0 * hz, zeta);
    // These four options are in metres or m/s; Rapier stores them divided by length_unit.
    let unit = p.length_unit / scale;
    for (name, field) in [
        ("allowed-error", &mut p.normalized_allowed_linear_error),
        ("prediction", &mut p.normalized_prediction_distance),
        ("recovery", &mut p.normalized_max_corrective_velocity),
        ("max-speed", &mut p.normalized_max_linear_velocity),
    ] {
        *field = opt(name, *field * unit) / unit;
    }
    let steps = (opt("time", 1.0) / p.dt).round() as usize;
    let (side, lookahead) = (opt("box", 0.0) * scale, opt("soft-ccd", 0.0) * scale);
    assert!(options.is_empty(), "unknown options: {options:?}");

    let mut planes = vec![(Vector::Z, Vector::ZERO)];
    if side > 0.0 {
        for n in [Vector::X, Vector::Y] {
            planes.extend([(n, Vector::ZERO), (-n, n * side)]);
        }
    }
    // Each boundary is a thick slab whose face lies on the plane.
    let reach = if bricks {
        rows.iter().map(|r| r[0] + 15.0 * scale).fold(0.0, Real::max)
    } else {
        side + 2.0 * scale
    };
    for (n, point) in planes {
        let half = Vector::splat(reach) - n.abs() * (reach - 0.5 * scale);
        let slab = ColliderBuilder::cuboid(half.x, half.y, half.z);
        world.colliders.insert(slab.translation(point - n * 0.5 * scale).friction(friction));
    }
    let handles: Vec<_> = rows
        .iter()
        .map(|r| {
            let body = RigidBodyBuilder::dynamic()
                .translation(Vector::new(r[0], r[1], r[2]))
                .can_sleep(false)
                .allow_fast_rotation(true)
                .soft_ccd_prediction(lookahead);
            let (body, shape) = match r[3..] {
                [radius] => (body, ColliderBuilder::ball(radius)),
                [x, y, z] => (body, ColliderBuilder::cuboid(x, y, z)),
                [radius, w, x, y, z] => {
                    let corners: Vec<_> = rock.iter().map(|corner| corner * radius).collect();
                    let turn = Rotation::from_xyzw(x, y, z, w).normalize().to_scaled_axis();
                    (body.rotation(turn), ColliderBuilder::convex_hull(&corners).expect("a hull"))
                }
                _ => panic!("the table is of no known scene"),
            };
            world.insert(body, shape.density(density).friction(friction).restitution(0.0)).0
        })
        .collect();

    let (mut collision, mut solver) = (0.0, 0.0);
    let (start, cpu_start) = (Instant::now(), usage().0);
    for _ in 0..steps {
        world.step();
        let stages = &world.physics_pipeline.counters.stages;
        collision += stages.collision_detection_time.time_ms() / 1e3;
        solver += stages.solver_time.time_ms() / 1e3;
    }
    let (wall, (cpu_end, rss)) = (start.elapsed().as_secs_f64(), usage());

    let turns = rows[0].len() > 4;
    let columns = if bricks { "hx,hy,hz" } else { "radius" };
    let mut out = format!("x,y,z,{columns}{},vx,vy,vz\n", if turns { ",qw,qx,qy,qz" } else { "" });
    for (row, handle) in rows.iter().zip(handles) {
        let body = &world.bodies[handle];
        let (x, q, v) = (body.translation() / scale, body.rotation(), body.linvel() / scale);
        let mut values = vec![x.x, x.y, x.z];
        values.extend(row[sizes.clone()].iter().map(|size| size / scale));
        if turns {
            values.extend([q.w, q.x, q.y, q.z]);
        }
        values.extend([v.x, v.y, v.z]);
        let cells: Vec<_> = values.iter().map(Real::to_string).collect();
        writeln!(out, "{}", cells.join(",")).unwrap();
    }
    fs::write(output, out).expect("writable output");
    println!(
        "{{\"engine\": \"rapier-f{}\", \"bodies\": {}, \"steps\": {steps}, \"cpu_s\": {:.3}, \
         \"wall_s\": {wall:.3}, \"collision_s\": {collision:.3}, \"solver_s\": {solver:.3}, \
         \"peak_rss_mb\": {rss:.0}}}",
        8 * size_of::<Real>(),
        rows.len(),
        cpu_end - cpu_start,
    );
}
