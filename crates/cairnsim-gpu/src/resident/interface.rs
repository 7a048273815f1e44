//! The plain data that the resident bodies are given, and that they return. All of it is in SI units.

use cairnsim_collide::{Cell, Mesh, Placed, Shape, Window};
use cairnsim_solve::{InverseMass, Options, Outcome};
use glam::{BVec3, DMat3, DQuat, DVec3, UVec3};

/// The space that bodies move in.
#[derive(Clone, Copy, Debug, Default)]
pub struct Space {
    /// The periodic cell.
    pub cell: Cell,
    /// In 2D, the axis that is perpendicular to the plane of motion.
    pub plane_normal: Option<DVec3>,
}

/// A body's id, with everything about the body that a step changes. `orientation` is that of its principal axes of
/// inertia, and `spin` is its angular velocity.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the names say it")]
pub struct BodyState {
    pub id: u32,
    pub position: DVec3,
    pub orientation: DQuat,
    pub velocity: DVec3,
    pub spin: DVec3,
    pub history: History,
    pub temperature: f64,
}

/// What a body keeps of its last substeps.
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

/// A free body that stays on the device.
#[derive(Clone, Copy, Debug)]
pub struct Body<'a> {
    /// Its id and its motion.
    pub state: BodyState,
    /// Its shape, for which [`Body::supports`] must hold. The data of a hull or a compound are recognised by their
    /// address, so they must stay where they are in memory for as long as the device has any bodies.
    pub shape: Shape<'a>,
    /// The rotation from its principal frame to that of its shape.
    pub axes: DQuat,
    /// Its mass.
    pub mass: f64,
    /// Its principal moments of inertia.
    pub inertia: DVec3,
    /// The index of its material.
    pub material: u16,
    /// Its collision group. Bodies of one group do not collide, unless it is group 0. A body of the group `u32::MAX`
    /// collides with nothing.
    pub group: u32,
    /// Whether it has escaped from the scene. A lost body still moves, but collides with nothing.
    pub is_lost: bool,
    /// If its temperature can change: its heat capacity, and the power of its own source.
    pub heat: Option<[f64; 2]>,
    /// If a body has this, its state is in every [`StepSummary`].
    pub extra: Option<BodyExtras>,
}

/// The properties that only a few bodies have.
#[derive(Clone, Copy, Debug, Default)]
pub struct BodyExtras {
    /// A constant force on the body.
    pub force: DVec3,
    /// A constant torque on the body.
    pub torque: DVec3,
    /// Whether each kick returns the body's contact [`Load`].
    pub is_tracked: bool,
}

/// A body that the caller keeps: a static or a kinematic one, or one of a machine.
#[derive(Clone, Copy, Debug)]
pub struct Wall<'a> {
    /// Its shape, and its pose before the move.
    pub placed: Placed<'a>,
    /// Its position and its orientation after the move.
    pub end_pose: (DVec3, DQuat),
    /// Its id, which no other body or wall has.
    pub id: u32,
    /// The index of its material.
    pub material: u16,
    /// Its collision group, as in [`Body::group`].
    pub group: u32,
    /// Its velocity and its angular velocity in this substep.
    pub twist: [DVec3; 2],
    /// Its velocity and its angular velocity in the substep before.
    pub start_twist: [DVec3; 2],
    /// The velocity of a conveyor's surface relative to the wall, in world axes.
    pub belt: DVec3,
    /// The angular velocity of its surface relative to itself, and the vector from its position to the axis of that.
    pub surface_spin: [DVec3; 2],
    /// A bit for each of the first 32 materials that passes through it.
    pub passing: u32,
    /// Its temperature, or zero if it is insulated.
    pub temperature: f64,
    /// In periodic space, the one period of the wall that collides.
    pub window: Window,
    /// Whether each kick returns the wall's contact [`Load`].
    pub is_tracked: bool,
    /// Whether it follows a prescribed motion, or is a conveyor.
    pub is_kinematic: bool,
    /// If impulses move it, its index among the [`Machines::carriers`].
    pub carrier: Option<usize>,
}

/// A wall that impulses move. Its *scaled spin* is its angular velocity times a length, as the CPU's solver defines it.
#[derive(Clone, Copy, Debug)]
pub struct Carrier {
    /// Its inverse mass, and that for its scaled spin.
    pub inverse_mass: InverseMass,
    /// The factors on the components of its scaled spin, and then the rotation, that give its angular velocity.
    pub unscale: (DVec3, DQuat),
    /// What its [`Wall::twist`] would gain if the resident bodies put no impulse on it.
    pub offset: [DVec3; 2],
    /// The acceleration and the angular acceleration that it expects in the kick.
    pub acceleration: [DVec3; 2],
    /// The radius of the sphere that has its volume, or zero if measures of the bulk leave it out.
    pub radius: f64,
}

/// The walls that impulses move, and how their joints make them move together.
#[derive(Clone, Debug, Default)]
pub struct Machines {
    /// At most `MAX_CARRIERS` of them.
    pub carriers: Vec<Carrier>,
    /// The matrix that turns the changes of velocity and of scaled spin which impulses would give the carriers if they
    /// were free into their true changes. It is in blocks, row by row, with two rows and two columns for each carrier.
    pub response: Vec<DMat3>,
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
    /// If the materials are elastic: their effective modulus, and the tangential stiffness over the normal one.
    pub hertz: Option<[f64; 2]>,
    /// The damping ratio of an elastic contact.
    pub damping_ratio: f64,
    pub adhesion: Adhesion,
    /// Whether the two materials pass through each other.
    pub passes: bool,
    /// The conductance of a contact over the cube root of its force times its effective radius, and that of a bond over
    /// the size of its pair.
    pub conductances: [f64; 2],
    /// For a material with itself, what its source adds to a temperature each second.
    pub heating: f64,
}

/// An attraction that begins when two bodies touch, at a contact with the effective radius `R`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Adhesion {
    /// The force at contact over `R`, or zero.
    pub pull: f64,
    /// If it is dry, its range over `R^(1/3)`.
    pub dry_range: f64,
    /// The volume of a liquid bridge is the first of these plus the second times the cube of the pair's size.
    pub volume: [f64; 2],
    /// The distance at which a bridge ruptures over the cube root of its volume, or zero.
    pub rupture: f64,
}

/// One point of an elastic contact, as a substep has left it.
#[derive(Clone, Copy, Debug)]
pub struct Deflection {
    /// The ids of the two bodies, of which the first is resident.
    pub ids: [u32; 2],
    /// The vector from the first body's position to the point.
    pub arm: DVec3,
    /// The depth that the solve intended, or −1 if it only tells that the bodies have touched.
    pub depth: f64,
    /// The normal force.
    pub pressure: f64,
    /// The tangential force on the first body.
    pub shear: DVec3,
    /// The tangential stiffness.
    pub shear_stiffness: f64,
    /// The energy of the normal and of the tangential force.
    pub energy: [f64; 2],
}

/// A cemented bond. Its vectors are in the principal frame of its first body.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "see `Bond` in `cairnsim`")]
pub struct Bond {
    pub state: BondState,
    pub normal: DVec3,
    pub anchors: Vec<DVec3>,
    pub weights: Vec<f64>,
    pub tension_limit: f64,
    pub shear_limit: f64,
    pub crushing_limit: f64,
    pub ductility: f64,
    pub compliance: [f64; 2],
    pub friction: f64,
    pub size: f64,
    /// The elastic energy that it stores.
    pub energy: f64,
}

/// All of a [`Bond`] that a step changes.
#[derive(Clone, Debug)]
pub struct BondState {
    /// The ids of the two bodies, of which the first is resident.
    pub ids: [u32; 2],
    /// How far it has yielded, in sizes of the pair.
    pub damage: f64,
    /// For each point, the force on the first body: that of the last kick in the world's axes, and that of the last
    /// accepted substep in that body's principal frame.
    pub forces: Vec<[DVec3; 2]>,
}

/// What a kick does to the bonds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bonded {
    /// The number of those that will hold if it is accepted.
    pub holding: usize,
    /// The number of those that will break.
    pub broken: usize,
    /// The furthest that a point moves while its force is within its strength, in sizes of the pair.
    pub drift: f64,
    /// The greatest error in time of a bond, over its tolerance.
    pub error: f64,
}

/// A uniform fluid, which drags and buoys every body.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Fluid {
    pub velocity: DVec3,
    pub density: f64,
    pub viscosity: f64,
}

/// The settings for the stages of one substep.
#[derive(Clone, Debug, Default)]
pub struct SubstepSettings {
    /// The acceleration of gravity.
    pub gravity: DVec3,
    /// At most `MAX_FLUIDS` fluids.
    pub fluids: Vec<Fluid>,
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
    /// The error that it may make in the yielding of a bond, over its ductility.
    pub bond_tolerance: f64,
    /// If gravity changes: its mean over the kick, less its values at the start and at the end of the substep.
    pub gravity_changes: Option<[DVec3; 2]>,
    /// The time over which contacts are predicted.
    pub look_ahead: f64,
    /// In the second half of a trapezoidal substep, the gap that counts as closed, in sizes of the pair.
    pub closed_gap: Option<f64>,
    /// The Baumgarte factor, if overlap is removed in that way: the fraction of an overlap that one substep removes.
    pub stabilization: Option<f64>,
    /// Whether a solve starts from the forces of the last one.
    pub warm_start: bool,
    /// Whether any law has cohesion, elasticity, mortar, or rolling or spinning friction, or any body is pinched.
    pub resists: bool,
    /// The force at which a pinched body yields, over its mass.
    pub yield_acceleration: f64,
    /// Whether the kick is to look for a body that is newly pinched.
    pub may_pinch: bool,
    /// Whether any temperature can change.
    pub has_heat: bool,
    /// The longest range of attraction, but for the default one of cohesion.
    pub cohesion_range: f64,
    /// Whether [`ResidentBodies::contact_forces`](crate::ResidentBodies::contact_forces) will be called.
    pub records_contacts: bool,
}

/// The options of the solves of a kick.
#[derive(Clone, Copy, Debug)]
pub struct Solves {
    /// For the velocities that the bodies move with.
    pub motion: Options,
    /// For those with which they leave their impacts, if any law has restitution.
    pub restitution: Option<Options>,
}

/// How overlap is removed. Depths are in sizes of the pair.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    /// The target for overlap.
    pub max_overlap: f64,
    /// The overlap from which a projection is made.
    pub trigger: f64,
    /// The most rounds. With none, overlap is only measured.
    pub rounds: usize,
    /// The options of the sweeps.
    pub options: Options,
}

/// The id of a tracked body, with a contact force on it and the torque about its position. A compound wall gets one
/// `Load` for each of its parts, and its whole load is their sum.
pub type Load = (u32, [DVec3; 2]);

/// The results of a kick. The energies are those of `cairnsim::Work`.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "see `cairnsim::Work`")]
pub struct Kicked {
    /// The solve for the motion.
    pub motion: Outcome,
    /// The solve for restitution, if any contact bounced.
    pub restitution: Option<Outcome>,
    /// The number of contacts.
    pub contacts: usize,
    /// The number of those that carry force.
    pub loaded: usize,
    /// The number of those again that lie between two faces.
    pub loaded_on_faces: usize,
    /// The sum of each body's error in time over its tolerance, and that of the squares of those ratios.
    pub errors: [f64; 2],
    pub forces: f64,
    pub walls: f64,
    pub impacts: f64,
    pub friction: f64,
    pub rolling: f64,
    pub cohesion: f64,
    pub drag: f64,
    pub bonds: f64,
    pub bonded: Bonded,
    /// The greatest conductance of a body over its heat capacity, in 1/s.
    pub heat_rate: f64,
    /// The greatest elastic depth.
    pub elastic_depth: Option<Overlap>,
    /// The contact loads on the tracked bodies.
    pub loads: Vec<Load>,
    /// The part of each of those that comes from pinched bodies. It is empty if there are none.
    pub pinch_loads: Vec<Load>,
    /// The known pinches.
    pub pinches: Vec<Pinch>,
    /// The ids of a body and a wall that have been found to be pinched. The other results are then meaningless.
    pub new_pinch: Option<[u32; 2]>,
}

/// A body that is wedged against a moving wall.
#[derive(Clone, Copy, Debug)]
pub struct Pinch {
    /// The id of the body, and that of the wall.
    pub ids: [u32; 2],
    /// If the last kick left it wedged: whether its force was at its limit.
    pub is_at_limit: Option<bool>,
    /// The body's position and the orientation of its principal axes, if its overlap has been measured since.
    pub pose: Option<(DVec3, DQuat)>,
}

/// An overlap in sizes of the pair, and the ids of its two bodies.
pub type Overlap = (f64, [u32; 2]);

/// The result of measuring overlap and removing it.
#[derive(Clone, Debug, Default)]
pub struct Corrected {
    /// The deepest overlap before the first round of projection.
    pub before: Option<Overlap>,
    /// The deepest overlap after the last.
    pub after: Option<Overlap>,
    /// Whether a body went deep into another, or through it, in its move. No round is then made.
    pub has_tunnelled: bool,
    /// The sweeps of the rounds times their contacts.
    pub updates: u64,
    /// The resident bodies' sum of mass times displacement, in kg m.
    pub moment: DVec3,
    /// The translation and the rotation vector that the rounds have given each carrier.
    pub displacements: Vec<[DVec3; 2]>,
    /// The known pinches.
    pub pinches: Vec<Pinch>,
}

/// A contact that carried force in the last kick.
#[derive(Clone, Copy, Debug)]
pub struct ContactForce {
    /// The ids of the two bodies. The first is resident, and the second may be a wall.
    pub ids: [u32; 2],
    /// The unit normal, from the second body to the first.
    pub normal: DVec3,
    /// The gap when the contact was found, before the bodies moved.
    pub gap: f64,
    /// The vector from the first body's position to its point of contact.
    pub arm: DVec3,
    /// The force on the first body.
    pub force: DVec3,
}

/// A mesh that is not rotated: its data, their scale, and the position of their origin. The data are recognised by
/// their address, as those of a [`Body::shape`] are.
pub type Surface<'a> = (&'a Mesh, f64, DVec3);

/// The intersection of a box, a ball and a cylinder, any of which may be infinite, or else the inside of a mesh.
#[derive(Clone, Copy, Debug)]
pub struct Region<'a> {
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
    /// The closed mesh, which must lie within the box.
    pub mesh: Option<Surface<'a>>,
}

impl Region<'_> {
    /// The box between two corners.
    pub fn between(bounds: [DVec3; 2]) -> Self {
        let [ball_radius, cylinder_radius, length] = [f64::INFINITY; 3];
        let centre = DVec3::select(bounds[0].is_finite_mask(), bounds[0], DVec3::ZERO);
        Self { bounds, centre, ball_radius, cylinder_radius, axis: DVec3::Z, length, mesh: None }
    }
}

/// A uniform grid, whose cells are numbered with x varying fastest.
#[derive(Clone, Copy, Debug)]
pub struct Cells {
    /// Its lowest corner.
    pub origin: DVec3,
    /// The size of a cell.
    pub spacing: DVec3,
    /// The number of cells along each axis.
    pub counts: UVec3,
}

/// What the device sums for a measure, over the accepted substeps of a step. Each sum is a *bin* of three numbers.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Measure<'a> {
    /// The bodies that cross a plane in the direction of its `normal`, `within` a region. For each of the `materials`,
    /// and for each size class of that, two bins have their net number and their net mass, each first. `sieves` has the
    /// least radius of each class but the first, and must be the same for all flows.
    Flow { point: DVec3, normal: DVec3, within: Region<'a>, materials: usize, sieves: Vec<f64> },
    /// Five bins, which each have one number first: the heat from all walls or from one `wall`, that from the losses of
    /// contacts, that from sources, and the integrals over time of the heat content and of the heat capacity.
    Heat { wall: Option<u32> },
    /// The integrals over time of the moments of the bulk. Each cell has five bins: the volume, the mass and the number
    /// of its bodies; their number of neighbours, first; their momentum; and the components xx, yy, zz and xy, yz, xz
    /// of their momentum flux times volume. A region that is no box has one cell, and no sides along the axes that it
    /// `wraps`.
    Bulk { region: Region<'a>, is_box: bool, cells: Cells, wraps: BVec3 },
    /// The normal impulse, the wear and the work of friction on each triangle of the body with this `id`, and its shear
    /// impulse in a second bin. They follow two bins for what lies near no triangle. `rotation` takes a lever arm to
    /// the frame of the `surface`: from the world's axes for a wall, and from its principal axes for a resident body.
    Wall { id: u32, surface: Surface<'a>, rotation: DQuat, radius: f64 },
    /// For each cell, the number of its bodies at the end of the step, and the number of those of one `material`.
    Mixing { region: Region<'a>, cells: Cells, material: u16 },
}

/// A body that an outlet has removed.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// The index of the outlet.
    pub outlet: usize,
    /// The end of the substep in which it left, in s.
    pub time: f64,
    /// The body as it left.
    pub state: BodyState,
}

/// How a new particle is turned at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turning {
    /// It keeps its orientation.
    NotAtAll,
    /// About the normal of a 2D problem's plane.
    InPlane,
    /// So that all orientations are equally likely.
    AnyWay,
}

/// A particle that has no position yet.
#[derive(Clone, Copy, Debug)]
pub struct Particle<'a> {
    /// Its shape, as in [`Body::shape`].
    pub shape: Shape<'a>,
    /// The orientation of its shape before it is turned.
    pub orientation: DQuat,
    /// How it is turned.
    pub turning: Turning,
}

/// The centre that a [`Particle`] has found, and the rotation by which it is turned.
pub type Pose = (DVec3, DQuat);

/// An inlet, with the particles that it is due to add.
#[derive(Clone, Debug)]
pub struct Inlet<'a> {
    /// Where the particles must lie.
    pub region: Region<'a>,
    /// The lowest and the highest corner of the box in which their centres are drawn.
    pub bounds: [DVec3; 2],
    /// The axes along which the region has no sides, and the same cross-section everywhere.
    pub unbounded: BVec3,
    /// The hulls and the closed meshes among the walls' parts that no particle may start inside.
    pub solids: Vec<Placed<'a>>,
    /// The particles, in the order in which they get room.
    pub particles: Vec<Particle<'a>>,
    /// The seed of their random poses.
    pub seed: u64,
}

/// What the host learns of the bodies at the end of a step, without downloading them all.
#[derive(Clone, Debug, Default)]
pub struct StepSummary {
    /// Their kinetic energy.
    pub kinetic: f64,
    /// The energy that their contacts and bonds store.
    pub elastic: f64,
    /// Their sum of mass times position.
    pub moment: DVec3,
    /// The states of the bodies that have [`BodyExtras`].
    pub reported: Vec<BodyState>,
    /// The bodies that have left in this step, by substep, then by outlet and then by id.
    pub exits: Vec<Exit>,
    /// For each inlet, the poses of its particles up to the first that has no room.
    pub poses: Vec<Vec<Pose>>,
    /// The bins of each measure.
    pub bins: Vec<Vec<DVec3>>,
}
