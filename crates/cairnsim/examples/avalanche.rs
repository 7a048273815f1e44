//! A column of sand is let go behind a hinged flap, which it pushes open.
//!
//! Run it with `cargo run --release --example avalanche`.

use cairnsim::{Body, Error, Fill, Joint, Material, Region, Shape, World};

fn main() -> Result<(), Error> {
    let mut world = World::new();
    let sand = world.add_material(Material::new(2600.0).friction(0.5))?;
    let wood = world.add_material(Material::new(700.0).friction(0.4))?;

    // A channel 0.1 m wide, closed at x = 0.
    let floor = world.add_body(Body::new(Shape::plane([0.0, 0.0, 1.0]), wood).tracked())?;
    world.add_body(Body::new(Shape::plane([1.0, 0.0, 0.0]), wood))?;
    world.add_body(Body::new(Shape::plane([0.0, 1.0, 0.0]), wood))?;
    world.add_body(Body::new(Shape::plane([0.0, -1.0, 0.0]), wood).position([0.0, 0.1, 0.0]))?;

    let flap = Body::new(Shape::cuboid([0.01, 0.098, 0.3]), wood).position([0.11, 0.05, 0.152]);
    let flap = world.add_body(flap)?;
    let hinge = world.add_joint(Joint::hinge(None, flap, [0.11, 0.05, 0.302], [0.0, -1.0, 0.0]))?;

    let column = Region::cuboid([0.0; 3], [0.1, 0.1, 0.3])?;
    world.add_fill(Fill::spheres(3000, [0.0035, 0.0045], sand, column))?;
    let end = world.add_outlet(Region::cuboid([0.4, -1.0, -1.0], [1.0, 1.0, 1.0])?);

    let step = world.suggested_step().unwrap_or(0.001);
    let (mut worst_overlap, mut unconverged) = (0.0_f64, 0);
    println!("time (s)  flap (deg)  floor (N)  run out");
    for tenth in 1..=10 {
        while world.time() < f64::from(tenth) / 10.0 - step / 2.0 {
            let report = world.step(step)?;
            worst_overlap = worst_overlap.max(report.overlap.depth);
            unconverged += usize::from(!report.converged);
        }
        let angle = world.joint(hinge).unwrap_or_default().angle.to_degrees();
        let load = world.body(floor).and_then(|floor| floor.contact_load()).unwrap_or_default();
        let count = world.outlet(end).unwrap_or_default().count;
        println!("{:8.1}  {angle:10.1}  {:9.2}  {count:7}", world.time(), -load.force[2]);
    }
    println!("worst overlap {worst_overlap:.4} of a radius, {unconverged} unconverged steps");
    Ok(())
}
