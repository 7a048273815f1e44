//! The scenes of `cairnsim bench`.

use cairnsim::{Body, Error, Material, Shape, Solver, World};

const RADIUS: f64 = 0.01;
/// The number of layers of spheres in a pile, whatever its size.
const LAYERS: usize = 20;
const SWEEPS: usize = 50;
/// The number of courses of bricks in a wall, whatever its size.
const COURSES: usize = 20;

/// A world, and the length of its steps.
pub type Scene = (World, f64);

/// An open bin of spheres on a body-centred lattice, so that each touches eight from the start. Their radii fall
/// short by up to 0.05%, which makes the forces uneven. Every solve makes the same number of sweeps.
pub fn pile(spheres: usize) -> Result<Scene, Error> {
    let (mut world, mut solver) = (World::new(), Solver::default());
    (solver.tolerance, solver.max_iterations) = (Some(0.0), Some(SWEEPS));
    world.set_solver(solver)?;
    let glass = world.add_material(Material::new(2500.0).friction(0.5))?;
    let (pitch, across) =
        (4.0 * RADIUS / 3_f64.sqrt(), (spheres as f64 / LAYERS as f64).sqrt().ceil() as usize);
    let side = pitch * (across as f64 - 0.5) + 2.0 * RADIUS;
    let planes = [
        ([0.0, 0.0, 1.0], 0.0),
        ([1.0, 0.0, 0.0], 0.0),
        ([0.0, 1.0, 0.0], 0.0),
        ([-1.0, 0.0, 0.0], side),
        ([0.0, -1.0, 0.0], side),
    ];
    for (normal, corner) in planes {
        world.add_body(Body::new(Shape::plane(normal), glass).position([corner, corner, 0.0]))?;
    }
    for k in 0..spheres {
        let layer = k / (across * across);
        let [x, y] =
            [k % across, k / across % across].map(|place| place as f64 + 0.5 * (layer % 2) as f64);
        // The fractional parts of multiples of the golden ratio vary the radii evenly, without a random generator.
        let radius = RADIUS * (1.0 - 0.0005 * (k as f64 * 0.618_033_988_749_895).fract());
        let position = [x, y, 0.5 * layer as f64].map(|cells| RADIUS + cells * pitch);
        world.add_body(Body::new(Shape::sphere(radius), glass).position(position))?;
    }
    Ok((world, 0.001))
}

/// A dry wall in running bond, at the default settings. Every other course ends in half bricks, and has one more.
pub fn wall(bricks: usize) -> Result<Scene, Error> {
    let mut world = World::new();
    let clay = world.add_material(Material::new(2000.0).friction(0.6))?;
    world.add_body(Body::new(Shape::plane([0.0, 0.0, 1.0]), clay))?;
    let halves = 2 * bricks.div_ceil(COURSES);
    for course in 0..COURSES {
        let inner = (1..halves).filter(|joint| joint % 2 == course % 2);
        let joints: Vec<_> =
            [0].into_iter().chain(inner).chain([halves]).map(|joint| 0.2 * joint as f64).collect();
        for ends in joints.windows(2) {
            let position = [ends[0].midpoint(ends[1]), 0.0, 0.1 * course as f64 + 0.05];
            world.add_body(
                Body::new(Shape::cuboid([ends[1] - ends[0], 0.2, 0.1]), clay).position(position),
            )?;
        }
    }
    Ok((world, 0.01))
}
