//! Painlevé's rod slides on its tip. With enough friction, no finite force keeps it out of the floor.
//!
//! Run it with `cargo run --release --example painleve`.

use cairnsim::{Body, Error, Material, Plane, Shape, World};

const TIP_RADIUS: f64 = 1e-4;

fn main() -> Result<(), Error> {
    for friction in [0.1, 0.25, 0.3, 0.75] {
        let mut world = World::new();
        world.set_plane(Plane::Xz)?;
        let material = world.add_material(Material::new(1000.0).friction(friction))?;
        world.add_body(Body::new(Shape::plane([0.0, 0.0, 1.0]), material))?;

        // 2 m long, at 72° to the floor, and moving tip first.
        let angle = 72_f64.to_radians();
        let rod = Body::new(Shape::capsule(TIP_RADIUS, 2.0), material)
            .rotation([0.0, 1.0, 0.0], std::f64::consts::FRAC_PI_2 - angle)
            .position([angle.cos(), 0.0, angle.sin() + TIP_RADIUS])
            .velocity([-1.0, 0.0, 0.0]);
        world.add_body(rod.mass(1.0).inertia([1.0 / 16.0; 3]))?;

        let found = world.contact_forces()?;
        let [force, impulse] = [&found.contacts, &found.impulses].map(|list| list.first());
        let number = |contact: Option<&cairnsim::Contact>, axis: usize| {
            contact.map_or("null".into(), |contact| contact.force[axis].to_string())
        };
        println!(
            r#"{{"friction":{friction},"normal_force":{},"normal_impulse":{},"friction_impulse":{}}}"#,
            number(force, 2),
            number(impulse, 2),
            number(impulse, 0),
        );
    }
    Ok(())
}
