//! What a bed is told, and what it answers. All of it is in SI units.

use cairnsim_collide::{Cell, Placed, Window};
use glam::{DQuat, DVec3};

/// The space that bodies move in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Space {
    /// Where it repeats.
    pub cell: Cell,
    /// In a 2D problem, the axis across its plane.
    pub plane_normal: Option<DVec3>,
}

/// All that a step changes of a sphere.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the names say it")]
pub struct SphereState {
    pub id: u32,
    pub position: DVec3,
    pub orientation: DQuat,
    pub velocity: DVec3,
    pub spin: DVec3,
}

/// A free sphere.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Sphere {
    pub state: SphereState,
    pub radius: f64,
    pub mass: f64,
    pub inertia: f64,
    pub material: u16,
    /// Bodies of one group do not collide, unless it is zero. One of the group `u32::MAX` never does.
    pub group: u32,
    pub is_lost: bool,
    /// A sphere that has this comes back with every [`StepSummary`].
    pub extra: Option<SphereExtras>,
}

/// What few spheres have.
#[derive(Clone, Copy, Debug, Default)]
pub struct SphereExtras {
    /// A constant force and torque.
    pub force: DVec3,
    /// A constant torque.
    pub torque: DVec3,
    /// Whether its contact load is wanted.
    pub is_tracked: bool,
}

/// A body that impulses do not move.
#[derive(Clone, Copy, Debug)]
pub struct Wall<'a> {
    /// Its shape and pose.
    pub placed: Placed<'a>,
    /// Unique among spheres and walls.
    pub id: u32,
    /// As a sphere's.
    pub material: u16,
    /// As a sphere's.
    pub group: u32,
    /// Its velocity and spin in this substep, and in the one before.
    pub twist: [DVec3; 2],
    /// Those of the substep before.
    pub start_twist: [DVec3; 2],
    /// The velocity of a conveyor's surface.
    pub belt: DVec3,
    /// The period of it that counts.
    pub window: Window,
    /// Whether its contact load is wanted.
    pub is_tracked: bool,
}

/// How two materials behave in contact.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "see `cairnsim::ContactLaw`")]
pub struct ContactLaw<'a> {
    pub friction: f64,
    pub static_friction: f64,
    /// If friction varies: points of speed and coefficient. It is the lower of the two curves.
    pub curves: Option<[&'a [[f64; 2]]; 2]>,
    pub restitution: f64,
    pub rolling_friction: f64,
    pub spinning_friction: f64,
    pub cohesion: f64,
    pub cohesion_range: Option<f64>,
}

/// What the stages of one substep go by.
#[derive(Clone, Copy, Debug, Default)]
pub struct SubstepSettings {
    /// The acceleration of gravity.
    pub gravity: DVec3,
    /// The substep's length.
    pub h: f64,
    /// For how long its forces act.
    pub force_duration: f64,
    /// How far contacts look ahead.
    pub look_ahead: f64,
    /// In the second half of a trapezoidal substep: the gap that counts as closed, over the smaller size.
    pub closed_gap: Option<f64>,
    /// The target for overlap.
    pub max_overlap: f64,
    /// The share of each gap that the bias closes, if that is how overlap goes.
    pub stabilization: Option<f64>,
    /// Whether a solve starts from the last one's forces.
    pub warm_start: bool,
    /// Whether any law has rolling or spinning friction.
    pub has_couples: bool,
    /// The longest range of cohesion that was given.
    pub cohesion_range: f64,
}

/// All that is within a box, a ball and a cylinder. Any of them may be infinite.
#[derive(Clone, Copy, Debug)]
pub struct Outlet {
    /// The corners of the box.
    pub bounds: [DVec3; 2],
    /// Of the ball and of the cylinder.
    pub centre: DVec3,
    /// Of the ball and of the cylinder.
    pub ball_radius: f64,
    /// Of the cylinder.
    pub cylinder_radius: f64,
    /// The cylinder's axis, and its length.
    pub axis: DVec3,
    /// Of the cylinder.
    pub length: f64,
}

/// A sphere that an outlet has taken.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the names say it")]
pub struct RemovedSphere {
    pub outlet: usize,
    pub id: u32,
    pub orientation: DQuat,
}

/// A contact that carried force.
#[derive(Clone, Copy, Debug)]
pub struct ContactForce {
    /// The ids of a sphere, and of a sphere or a wall.
    pub ids: [u32; 2],
    /// From the second body to the first.
    pub normal: DVec3,
    /// As the substep began.
    pub gap: f64,
    /// On the first body.
    pub force: DVec3,
}

/// How far the spheres are from where contacts allow them to be.
#[derive(Clone, Copy, Debug, Default)]
pub struct OverlapReport {
    /// The deepest overlap, over the smaller size, and the ids of its bodies.
    pub deepest: Option<(f64, [u32; 2])>,
    /// Whether a sphere went deep into another body, or through it, on its way here.
    pub tunnelled: bool,
}

/// What is known of all the spheres at the end of a step.
#[derive(Clone, Debug, Default)]
pub struct StepSummary {
    /// Those that have not left.
    pub count: usize,
    /// Their kinetic energy.
    pub kinetic: f64,
    /// The sum of mass times position.
    pub moment: DVec3,
    /// A box around the centres of those that are not lost.
    pub bounds: Option<[DVec3; 2]>,
    /// Those that have an [`SphereExtras`].
    pub reported: Vec<SphereState>,
}
