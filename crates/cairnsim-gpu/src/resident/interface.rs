//! The plain data that the resident spheres are given, and that they return. All of it is in SI units.

use cairnsim_collide::{Cell, Placed, Window};
use glam::{DQuat, DVec3};

/// The space that bodies move in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Space {
    /// The periodic cell.
    pub cell: Cell,
    /// In 2D, the axis that is perpendicular to the plane of motion.
    pub plane_normal: Option<DVec3>,
}

/// A sphere's id, with everything about the sphere that a step changes. `spin` is the angular velocity.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the names say it")]
pub struct SphereState {
    pub id: u32,
    pub position: DVec3,
    pub orientation: DQuat,
    pub velocity: DVec3,
    pub spin: DVec3,
    pub history: History,
}

/// What a sphere keeps of its last substeps.
#[derive(Clone, Copy, Debug, Default)]
pub struct History {
    /// The acceleration and the angular acceleration that it expects from its contacts.
    pub acceleration: [DVec3; 2],
    /// How far the last substep's acceleration was from the expected one.
    pub surprise: f64,
    /// In how many substeps in a row that difference has recurred.
    pub recurrences: u8,
    /// The length of its last substep, or zero if it has made none.
    pub h: f32,
}

/// The sums over the spheres and the contacts after a kick. The energies are those of `cairnsim::Work`.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "see `cairnsim::Work`")]
pub struct KickSums {
    /// The number of contacts that carry force.
    pub loaded: usize,
    /// The sum of each sphere's error in time over its tolerance, and that of the squares of those ratios.
    pub errors: [f64; 2],
    pub forces: f64,
    pub walls: f64,
    pub impacts: f64,
    pub friction: f64,
    pub rolling: f64,
    pub cohesion: f64,
}

/// A dynamic sphere.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Sphere {
    pub state: SphereState,
    pub radius: f64,
    pub mass: f64,
    /// The moment of inertia, which is the same about every axis.
    pub inertia: f64,
    /// The index of its material.
    pub material: u16,
    /// Its collision group. Bodies of one group do not collide, unless it is group 0. A body of the group `u32::MAX`
    /// collides with nothing.
    pub group: u32,
    /// Whether it has escaped from the scene. A lost sphere still moves, but collides with nothing.
    pub is_lost: bool,
    /// If a sphere has this, its state is in every [`StepSummary`].
    pub extra: Option<SphereExtras>,
}

/// The properties that only a few spheres have.
#[derive(Clone, Copy, Debug, Default)]
pub struct SphereExtras {
    /// A constant force on the sphere.
    pub force: DVec3,
    /// A constant torque on the sphere.
    pub torque: DVec3,
    /// Whether each solve returns the sphere's contact [`Load`].
    pub is_tracked: bool,
}

/// A static or kinematic body, which impulses do not move.
#[derive(Clone, Copy, Debug)]
pub struct Wall<'a> {
    /// Its shape and pose.
    pub placed: Placed<'a>,
    /// Its id, which no other sphere or wall has.
    pub id: u32,
    /// The index of its material.
    pub material: u16,
    /// Its collision group, as in [`Sphere::group`].
    pub group: u32,
    /// Its velocity and its angular velocity in this substep.
    pub twist: [DVec3; 2],
    /// Its velocity and its angular velocity in the substep before.
    pub start_twist: [DVec3; 2],
    /// The velocity of a conveyor's surface relative to the wall, in world axes.
    pub belt: DVec3,
    /// In periodic space, the one period of the wall that collides.
    pub window: Window,
    /// Whether each solve returns the wall's contact [`Load`].
    pub is_tracked: bool,
}

/// How two materials behave in contact.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "see `cairnsim::ContactLaw`")]
pub struct ContactLaw<'a> {
    pub friction: f64,
    pub static_friction: f64,
    /// If friction depends on the slip speed, two curves of points `[speed, coefficient]`. The lower one applies.
    pub curves: Option<[&'a [[f64; 2]]; 2]>,
    pub restitution: f64,
    pub rolling_friction: f64,
    pub spinning_friction: f64,
    pub cohesion: f64,
    pub cohesion_range: Option<f64>,
}

/// The settings for the stages of one substep.
#[derive(Clone, Copy, Debug, Default)]
pub struct SubstepSettings {
    /// The acceleration of gravity.
    pub gravity: DVec3,
    /// The length of the substep.
    pub h: f64,
    /// The time for which forces act in this solve: `h`, or half of it with the trapezoidal rule.
    pub force_duration: f64,
    /// The length of the whole step.
    pub step: f64,
    /// The time by which the velocities before the kick lag behind the positions: half of `h` with leapfrog.
    pub lag: f64,
    /// Whether closed contacts get the curvature term.
    pub has_curvature: bool,
    /// The error in position that a substep may make, in sizes.
    pub tolerance: f64,
    /// If gravity changes: its mean over the kick, less its values at the start and at the end of the substep.
    pub gravity_changes: Option<[DVec3; 2]>,
    /// The time over which contacts are predicted.
    pub look_ahead: f64,
    /// In the second half of a trapezoidal substep, the gap that counts as closed, in sizes of the pair.
    pub closed_gap: Option<f64>,
    /// The target for overlap, in sizes of the pair.
    pub max_overlap: f64,
    /// The Baumgarte factor, if overlap is removed in that way: the fraction of an overlap that one substep removes.
    pub stabilization: Option<f64>,
    /// Whether a solve starts from the forces of the last one.
    pub warm_start: bool,
    /// Whether any law has rolling or spinning friction.
    pub has_rolling: bool,
    /// The longest range of cohesion that any law states.
    pub cohesion_range: f64,
}

/// A region that removes spheres: the intersection of a box, a ball and a cylinder, any of which may be infinite.
#[derive(Clone, Copy, Debug)]
pub struct Outlet {
    /// The lowest and the highest corner of the box.
    pub bounds: [DVec3; 2],
    /// The centre of both the ball and the cylinder.
    pub centre: DVec3,
    /// The radius of the ball.
    pub ball_radius: f64,
    /// The radius of the cylinder.
    pub cylinder_radius: f64,
    /// The unit axis of the cylinder.
    pub axis: DVec3,
    /// The length of the cylinder.
    pub length: f64,
}

/// A sphere that an outlet has removed.
#[derive(Clone, Copy, Debug)]
pub struct RemovedSphere {
    /// The index of the outlet.
    pub outlet: usize,
    /// The sphere as it left.
    pub state: SphereState,
}

/// The id of a tracked body, with a contact force on it and the torque about its position. A compound wall gets one
/// `Load` for each of its parts, and its whole load is their sum.
pub type Load = (u32, [DVec3; 2]);

/// A contact that carried force in the last solve.
#[derive(Clone, Copy, Debug)]
pub struct ContactForce {
    /// The ids of the two bodies. The first is a sphere, and the second a sphere or a wall.
    pub ids: [u32; 2],
    /// The unit normal, from the second body to the first.
    pub normal: DVec3,
    /// The gap when the contact was found, before the bodies moved.
    pub gap: f64,
    /// The force on the first body.
    pub force: DVec3,
}

/// The result of measuring overlap.
#[derive(Clone, Copy, Debug, Default)]
pub struct OverlapReport {
    /// The deepest overlap, in sizes of the pair, and the ids of its two bodies.
    pub deepest: Option<(f64, [u32; 2])>,
    /// Whether a sphere went deep into another body, or through it, in its last move.
    pub tunnelled: bool,
}

/// What the host learns of the spheres at the end of a step, without downloading them all.
#[derive(Clone, Debug, Default)]
pub struct StepSummary {
    /// The number of spheres that no outlet has removed.
    pub count: usize,
    /// Their kinetic energy.
    pub kinetic: f64,
    /// Their sum of mass times position.
    pub moment: DVec3,
    /// The corners of a box round the centres of those that are not lost.
    pub bounds: Option<[DVec3; 2]>,
    /// The states of the spheres that have [`SphereExtras`].
    pub reported: Vec<SphereState>,
}
