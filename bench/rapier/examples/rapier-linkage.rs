//! Runs a table of `linkage.py` in Rapier, and prints the seconds that its steps took.
use rapier::dynamics::SpringCoefficients;
use rapier::prelude::*;
use rapier_driver::{rapier, Arguments};
use std::{fmt::Write, fs, time::Duration, time::Instant};

/// Of a speed motor, in 1/s: so high that the motor is rigid, as in the other engines.
const GAIN: Real = 1e12;

enum Handle {
    Impulse(ImpulseJointHandle),
    Multibody(MultibodyJointHandle),
}

struct Motor {
    joint: Handle,
    bodies: [RigidBodyHandle; 2],
    axis: Vector,
    angles: Vec<Real>,
}

impl Motor {
    /// Asks for the speed that ends the step at its angle. A position target would stay the same
    /// through the substeps, and so jerk the joint in the first of them.
    fn aim(&self, world: &mut PhysicsWorld, step: usize) {
        let [first, second] = self.bodies.map(|body| *world.bodies[body].rotation());
        let angle = (first.inverse() * second).to_scaled_axis().dot(self.axis);
        let speed = (self.angles[step + 1] - angle) / world.integration_parameters.dt;
        let joint = match self.joint {
            Handle::Impulse(h) => &mut world.impulse_joints.get_mut(h, false).unwrap().data,
            Handle::Multibody(h) => {
                let (tree, link) = world.multibody_joints.get_mut_internal(h).unwrap();
                &mut tree.link_mut(link).unwrap().joint.data
            }
        };
        joint.set_motor_velocity(JointAxis::AngX, speed, GAIN);
    }
}

fn main() {
    let Arguments { input, output, mut options } = Arguments::read();
    let mut opt = |name: &str, default: Real| options.remove(name).unwrap_or(default);
    let rows = |kind: &'static str| {
        let numbers = |line: &str| -> Vec<Real> {
            line.split_whitespace().map(|v| v.parse().expect("number")).collect()
        };
        input.lines().filter_map(move |line| line.strip_prefix(kind)).map(numbers)
    };
    let Some(&[dt, steps, friction]) = rows("world").next().as_deref() else { panic!("no world") };

    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, 0.0, -9.81);
    let p = &mut world.integration_parameters;
    p.dt = dt;
    p.num_solver_iterations = opt("substeps", 4.0) as usize;
    p.num_internal_pgs_iterations = opt("pgs", 1.0) as usize;
    p.num_internal_stabilization_iterations = opt("relax", 1.0) as usize;
    p.warmstart_joints = opt("warm", 0.0) != 0.0;
    let softness = SpringCoefficients::new(opt("joint-hz", 1e6), opt("joint-zeta", 1.0));
    let multibody = opt("multibody", 0.0) != 0.0;
    assert!(options.is_empty(), "unknown options: {options:?}");

    world
        .colliders
        .insert(ColliderBuilder::new(SharedShape::halfspace(Vector::Z)).friction(friction));
    let apart =
        InteractionGroups::all().with_memberships(Group::GROUP_2).with_filter(Group::GROUP_1);
    let parts: Vec<_> = rows("part")
        .map(|row| {
            let shape = match row[7..] {
                [radius, half] => ColliderBuilder::capsule_z(half, radius),
                [x, y, z] => ColliderBuilder::cuboid(x, y, z),
                _ => panic!("a part of no known shape"),
            };
            let mass = MassProperties::new(Vector::ZERO, row[3], Vector::from_slice(&row[4..]));
            let body = RigidBodyBuilder::dynamic().translation(Vector::from_slice(&row));
            let shape = shape.mass_properties(mass).friction(friction).collision_groups(apart);
            world.insert(body.can_sleep(false), shape).0
        })
        .collect();

    let mut motors = Vec::new();
    for row in rows("hinge") {
        let bodies = [row[0], row[1]].map(|index| parts[index as usize]);
        let [anchor, axis] = [2, 5].map(|at| Vector::from_slice(&row[at..]));
        let [arm1, arm2] = bodies.map(|body| anchor - world.bodies[body].translation());
        let hinge = RevoluteJointBuilder::new(axis).local_anchor1(arm1).local_anchor2(arm2);
        let mut hinge = hinge.softness(softness).build();
        // A tree refuses a joint that closes a loop, which then becomes an impulse joint.
        let link = multibody.then(|| world.insert_multibody_joint(bodies[0], bodies[1], hinge));
        if link == Some(None) {
            // The loops are planar, so the tree already holds the other three freedoms.
            hinge.data.locked_axes = JointAxesMask::LIN_Y | JointAxesMask::LIN_Z;
        }
        let joint = match link.flatten() {
            Some(link) => Handle::Multibody(link),
            None => Handle::Impulse(world.insert_impulse_joint(bodies[0], bodies[1], hinge)),
        };
        if row.len() > 8 {
            motors.push(Motor { joint, bodies, axis, angles: row[8..].to_vec() });
        }
    }

    let (mut spent, mut poses) = (Duration::ZERO, String::new());
    for step in 0..steps as usize {
        motors.iter().for_each(|motor| motor.aim(&mut world, step));
        let began = Instant::now();
        world.step();
        spent += began.elapsed();
        for &part in &parts {
            let (x, q) = (world.bodies[part].translation(), world.bodies[part].rotation());
            let pose = [x.x, x.y, x.z, q.w, q.x, q.y, q.z].map(|value| format!("{value:.16e}"));
            writeln!(poses, "{}", pose.join(" ")).unwrap();
        }
    }
    fs::write(output, poses).expect("writable output");
    println!("{}", spent.as_secs_f64());
}
