//! The records of the present format. Units are SI, vectors are in the world frame unless stated, and bodies are named
//! by their ids.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// `[x, y, z]`.
pub type Vector = [f64; 3];

/// A unit quaternion, as `[x, y, z, w]`.
pub type Quaternion = [f64; 4];

/// All that stepping changes in a world, but for its bodies. Joints, inlets, outlets and measures are listed in the
/// order in which they were added.
#[derive(Serialize, Deserialize)]
pub struct World {
    /// The simulated time.
    pub time: f64,
    /// The rounding error that summing the steps has left out of `time`.
    pub time_remainder: f64,
    /// The acceleration of gravity.
    pub gravity: Vector,
    /// The loads that act in the next step alone, each with its body.
    #[serde(default)]
    pub pushes: Vec<(u64, Wrench)>,
    /// The number of ids that have been given out.
    pub ids: u64,
    /// The columns of named values.
    pub columns: Vec<Column>,
    /// The further data of the bodies that are not plain spheres.
    pub extras: Vec<Extra>,
    /// The times at which bodies came to exist, in the order of their ids.
    pub births: Vec<Birth>,
    /// The joints and springs.
    pub joints: Vec<Joint>,
    /// The bonds that have not broken.
    pub bonds: Vec<Bond>,
    /// The points of elastic contacts, in the order of their bodies.
    #[serde(default)]
    pub deflections: Vec<Deflection>,
    /// The bodies that are wedged against moving walls.
    #[serde(default)]
    pub pinches: Vec<Pinch>,
    /// The collisions that go on.
    #[serde(default)]
    pub collisions: Vec<Collision>,
    /// The blows that grains are taking.
    #[serde(default)]
    pub blows: Vec<Blow>,
    /// What has broken.
    #[serde(default)]
    pub broken: Broken,
    /// The velocity of the fluid in each cell of its grid, if those were set.
    #[serde(default)]
    pub fluid_velocities: Vec<Vector>,
    /// Its temperature in each cell, if those were set.
    #[serde(default)]
    pub fluid_temperatures: Vec<f64>,
    /// The periodic cell, if it deforms.
    #[serde(default)]
    pub cell: Option<Cell>,
    /// The point charges.
    pub charges: Vec<Charge>,
    /// The inlets.
    pub inlets: Vec<Inlet>,
    /// What each outlet has removed.
    pub outlets: Vec<Tally>,
    /// The same by class. A row is a material, a size class, a number of bodies and their mass.
    #[serde(default)]
    pub outlet_splits: Vec<Vec<f64>>,
    /// The measures.
    pub measures: Vec<Measure>,
    /// The lowest and the highest corner of the scene. A body that falls far below them is lost.
    pub scene_bounds: Option<[Vector; 2]>,
    /// The errors that the last substep left, unless the world was edited after it.
    pub violation: Option<Violation>,
    /// The lost bodies that no report has named yet.
    pub unreported_lost: Vec<u64>,
    /// The wall-clock seconds spent so far, by the name of the stage.
    pub timings: BTreeMap<String, f64>,
}

/// Some of the records that a world has very many of.
#[derive(Default)]
pub struct Group {
    /// Some bodies.
    pub bodies: Vec<Body>,
    /// The extra data of those, unless [`World::extras`] has them.
    pub extras: Vec<Extra>,
    /// Some elastic contacts, whose first bodies are in this group or an earlier one.
    pub deflections: Vec<Deflection>,
}

/// Defines [`Body`], and a `BodyGroup` that has a column for each of its fields.
macro_rules! body_records {
    ($($(#[$doc:meta])* $field:ident: $kind:ty,)+) => {
        /// A body that exists now, or is outside its `active` times.
        pub struct Body {
            $($(#[$doc])* pub $field: $kind,)+
        }

        /// Some bodies as they are stored, so that the name of each field is written once for all of them.
        #[derive(Default, Serialize, Deserialize)]
        pub(crate) struct BodyGroup {
            $($field: Vec<$kind>,)+
            #[serde(default)]
            extras: Vec<Extra>,
            #[serde(default)]
            deflections: Vec<Deflection>,
        }

        impl BodyGroup {
            pub fn of(Group { bodies, extras, deflections }: Group) -> Self {
                let mut group = Self { extras, deflections, ..Self::default() };
                for body in bodies {
                    $(group.$field.push(body.$field);)+
                }
                group
            }

            pub fn is_empty(&self) -> bool {
                self.id.is_empty() && self.deflections.is_empty()
            }

            /// Returns `None` if a column is too short.
            pub fn into_group(self) -> Option<Group> {
                let (count, mut bodies) = (self.id.len(), Vec::new());
                $(let mut $field = self.$field.into_iter();)+
                for _ in 0..count {
                    bodies.push(Body { $($field: $field.next()?,)+ });
                }
                Some(Group { bodies, extras: self.extras, deflections: self.deflections })
            }
        }
    };
}

body_records! {
    /// Its id.
    id: u64,
    /// The position of its centre.
    position: Vector,
    /// The rotation from its own frame to the world's.
    orientation: Quaternion,
    /// The velocity of its centre.
    velocity: Vector,
    /// Its angular velocity.
    angular_velocity: Vector,
    /// The radius of its bounding sphere. A body with no [`Extra`] is a uniform sphere of this radius.
    radius: f64,
    /// Its mass, which is infinite if it is static or kinematic.
    mass: f64,
    /// The index of its material.
    material: u16,
    /// Whether it is a sphere with the same inertia about every axis.
    is_sphere: bool,
    /// Whether a joint or a spring has been attached to it.
    is_jointed: bool,
    /// Whether it is lost.
    is_lost: bool,
    /// Whether it follows a prescribed motion, or is a conveyor.
    is_kinematic: bool,
    /// Whether it is a servo wall.
    is_servo: bool,
    /// Whether it is outside its `active` times.
    is_dormant: bool,
    /// Its named values, in the order of [`World::columns`]. Those that it lacks at the end are zero.
    values: Vec<f64>,
}

/// A column of named values.
#[derive(Serialize, Deserialize)]
pub struct Column {
    /// Its name.
    pub name: String,
    /// Its unit, which may be empty.
    pub unit: String,
}

/// The shape of a body or of a particle that waits in an inlet.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// A shape that a few numbers describe.
    Primitive {
        /// Its kind, such as `"capsule"`.
        name: String,
        /// Its numbers, in the order of that kind's entry in the table of shapes.
        parameters: Vec<f64>,
    },
    /// A hull, a mesh or a compound, whose data come from the scene.
    Shared {
        /// Its place among such shapes, in the order in which the scene first uses them.
        index: u32,
        /// The factor that it is enlarged by.
        scale: f64,
    },
    /// A fragment, which is the convex hull of some points about its own centre of mass.
    Hull {
        /// Those points.
        points: Vec<Vector>,
    },
}

/// A force and a torque.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Wrench {
    /// The force.
    pub force: Vector,
    /// The torque.
    pub torque: Vector,
}

/// The further data of a body that is not a plain sphere.
#[derive(Serialize, Deserialize)]
pub struct Extra {
    /// The body.
    pub id: u64,
    /// Whether the body has left, and this entry waits to be used again.
    pub is_unused: bool,
    /// Its shape.
    pub shape: Shape,
    /// Its principal moments of inertia.
    pub inertia: Vector,
    /// The rotation from their axes to the body's own frame.
    pub principal_axes: Quaternion,
    /// Its collision group: 0 for none, `u32::MAX` if it collides with nothing, and otherwise the user's number plus 1.
    pub group: u32,
    /// For a wall, its centre in the frame that its shape was given in.
    pub centre: Vector,
    /// The constant force and torque on it.
    pub applied: Wrench,
    /// The times between which it exists.
    pub active: Option<[f64; 2]>,
    /// If it is tracked, the mean contact load on it in the last step.
    pub load: Option<Wrench>,
    /// If it is kinematic, how it moved in the last substep.
    pub kinematics: Option<Kinematics>,
}

/// How a kinematic wall moved in the last substep.
#[derive(Serialize, Deserialize)]
pub struct Kinematics {
    /// The distance from its centre to its furthest point that may touch a body.
    pub arm: f64,
    /// The furthest that any such point moved.
    pub travel_bound: f64,
    /// Its mean velocity.
    pub velocity: Vector,
    /// Its mean angular velocity.
    pub angular_velocity: Vector,
    /// How its motion goes on from an earlier one, if it was given during the run.
    #[serde(default)]
    pub continuation: Option<Continuation>,
}

/// What makes a motion that was given during a run go on from where its wall was then.
#[derive(Serialize, Deserialize)]
pub struct Continuation {
    /// The position of the wall's centre before any motion.
    pub home_position: Vector,
    /// Its orientation before any motion.
    pub home_orientation: Quaternion,
    /// The nested motions, from the innermost to the outermost.
    pub stages: Vec<Stage>,
    /// The velocity and the spin of its surface, and the arm to the axis of that spin, in the wall's own frame.
    pub belt: [Vector; 3],
}

/// One of the nested motions of a [`Continuation`].
#[derive(Serialize, Deserialize)]
pub struct Stage {
    /// A point on the axis of its rotation.
    pub pivot: Vector,
    /// What is added to its translation.
    pub shift: Vector,
    /// What is added to its angle.
    pub angle: f64,
}

/// The time at which some consecutive ids came to exist. It holds until the next record's `first_id`.
#[derive(Serialize, Deserialize)]
pub struct Birth {
    /// The first of them.
    pub first_id: u64,
    /// The time.
    pub time: f64,
}

/// The state of a joint or a spring.
#[derive(Serialize, Deserialize)]
pub struct Joint {
    /// Its angle of twist in the last substep, with whole turns counted.
    pub twist: f64,
    /// The sine and the cosine of half that angle.
    pub half_twist: [f64; 2],
    /// The load on its second body in the last solve, with the torque about the anchor.
    pub last_reaction: Wrench,
    /// The inertia that was added in that solve to keep a light link stable: to each of its bodies, and to a rod.
    pub added_inertia: [f64; 3],
    /// The mean load on its second body in the last step.
    pub mean_reaction: Wrench,
    /// The mean force or torque of its motor in the last step.
    pub motor_force: f64,
    /// The mean power of its motor in the last step.
    pub power: f64,
    /// Whether it has broken, or has been removed.
    pub is_broken: bool,
    /// Where it lies in its bodies. Without this, it lies where it does in the world that was built anew.
    #[serde(default)]
    pub placement: Option<Placement>,
}

/// What a joint has derived from the poses that its bodies had when it was added.
#[derive(Serialize, Deserialize)]
pub struct Placement {
    /// The orientation of the joint frame in each body's own frame.
    pub frames: [Quaternion; 2],
    /// The vector from each body's centre to its anchor, in that body's joint frame.
    pub anchors: [Vector; 2],
    /// What is added to the relative angle or travel to give the coordinate.
    pub offset: f64,
    /// The least and the greatest coordinate.
    pub limits: [f64; 2],
    /// The coordinate at which a spring has no force.
    pub rest: f64,
}

/// A cemented bond.
#[derive(Serialize, Deserialize)]
pub struct Bond {
    /// Its two bodies.
    pub bodies: [u64; 2],
    /// The unit normal from the second body to the first, in the second's frame.
    pub normal: Vector,
    /// Each of its points, in the frame of each body.
    pub anchors: Vec<[Vector; 2]>,
    /// The tensile force that one point can hold.
    pub tension: f64,
    /// The shear force that one point can hold with no normal force.
    pub shear: f64,
    /// Its coefficient of friction.
    pub friction: f64,
    /// The size of its smaller body.
    pub size: f64,
    /// How far it has yielded, over that size.
    pub damage: f64,
    /// The force on the first body at each point, in the last solve.
    pub forces: Vec<Vector>,
    /// The compressive force that one point can hold, if there is a limit.
    #[serde(default)]
    pub crushing: Option<f64>,
    /// The distance that it may yield before it breaks. By default it is 0.002 of its size.
    #[serde(default)]
    pub ductility: Option<f64>,
    /// The inverse of one point's normal and of its shear stiffness.
    #[serde(default)]
    pub compliance: [f64; 2],
    /// If it is elastic, the force on the first body at each point, in the second's frame.
    #[serde(default)]
    pub elastic_forces: Vec<Vector>,
    /// The area of each point over the mean, unless all are equal. The limits and the compliance are those of the mean.
    #[serde(default)]
    pub weights: Vec<f64>,
}

/// One point of a contact that is elastic, adheres, or is that of a fragment.
#[derive(Serialize, Deserialize)]
pub struct Deflection {
    /// Its two bodies. The first is the dynamic one, or else that with the lower id.
    pub bodies: [u64; 2],
    /// The point, relative to the first body's centre.
    pub arm: Vector,
    /// Its elastic depth, or −1 if it only tells that the bodies have touched or are embedded.
    pub depth: f64,
    /// Its normal force.
    pub pressure: f64,
    /// The tangential force on the first body.
    pub shear: Vector,
    /// Its tangential stiffness.
    pub shear_stiffness: f64,
    /// The energy of its normal and of its tangential force.
    pub energy: [f64; 2],
    /// The overlap that a fragment began with and still has.
    #[serde(default)]
    pub embedded: f64,
}

/// A collision that goes on.
#[derive(Serialize, Deserialize)]
pub struct Collision {
    /// Its two bodies.
    pub bodies: [u64; 2],
    /// Whether the first has left the world.
    pub has_left: bool,
    /// The indices of their materials.
    pub materials: [u16; 2],
    /// Their radii, or half their least widths. That of a wall is infinite.
    pub sizes: [f64; 2],
    /// The energy lost along the normal, and that lost to sliding and rolling.
    pub losses: [f64; 2],
    /// Whether the bodies are hitting each other.
    pub is_hit: bool,
}

/// A blow that a grain is taking.
#[derive(Serialize, Deserialize)]
pub struct Blow {
    /// The grain.
    pub body: u64,
    /// The most energy that it has held.
    pub energy: f64,
    /// The part of that which restitution has not given back.
    pub absorbed: f64,
    /// The greatest normal impulse of one of its contacts in one substep.
    pub impulse: f64,
    /// The energy that it would hold if the impulses of that substep were spread over one second.
    pub stored: f64,
    /// If a contact has yielded in it, the time for which its energy has not risen.
    #[serde(default)]
    pub pause: Option<f64>,
}

/// What has broken.
#[derive(Default, Serialize, Deserialize)]
pub struct Broken {
    /// The number of grains.
    pub grains: usize,
    /// The number of their fragments.
    pub fragments: usize,
    /// The mass that has left the world as fines.
    pub fines_mass: f64,
}

/// A body that is wedged against a moving wall.
#[derive(Serialize, Deserialize)]
pub struct Pinch {
    /// The body and the wall.
    pub bodies: [u64; 2],
    /// Whether its force has reached the limit.
    pub has_yielded: bool,
}

/// A periodic cell that deforms. Each matrix is given by its columns.
#[derive(Serialize, Deserialize)]
pub struct Cell {
    /// Its edges. Across the plane of a 2D problem, the edge has a length of one.
    pub edges: [Vector; 3],
    /// Its velocity gradient. The velocities of the bodies are relative to that flow.
    pub rate: [Vector; 3],
    /// The integral of that gradient over time.
    pub strain: [Vector; 3],
    /// The mean stress in the last step. Compression is positive.
    pub stress: [Vector; 3],
    /// The mean in that step of `Σ n ⊗ n` over the normals of the pairs that carried force.
    pub normals: [Vector; 3],
    /// The work that it has done on the bodies.
    pub work: f64,
}

/// A point charge.
#[derive(Serialize, Deserialize)]
pub struct Charge {
    /// The body that carries it.
    pub body: u64,
    /// The charge.
    pub charge: f64,
}

/// A number of bodies, and their mass.
#[derive(Serialize, Deserialize)]
pub struct Tally {
    /// The number.
    pub count: usize,
    /// The mass.
    pub mass: f64,
}

/// The state of an inlet.
#[derive(Serialize, Deserialize)]
pub struct Inlet {
    /// What it has added.
    pub added: Tally,
    /// What is due and has not been added yet: a number or a mass, as its rate is.
    pub backlog: f64,
    /// The state of its PCG generator of random numbers (MCG 128/64).
    pub random_state: u128,
    /// The particles that it will add next.
    pub queue: Vec<Particle>,
}

/// A particle that waits in an inlet.
#[derive(Serialize, Deserialize)]
pub struct Particle {
    /// Its shape.
    pub shape: Shape,
    /// The index of its material.
    pub material: u16,
    /// Its mass, unless that follows from its material.
    pub mass: Option<f64>,
    /// Its orientation, unless that is random.
    pub orientation: Option<Quaternion>,
    /// The named values of a recycled particle, as in [`Body::values`].
    pub values: Vec<f64>,
    /// Whether it becomes the bonded spheres of its shape.
    #[serde(default)]
    pub is_agglomerate: bool,
    /// Its collision group, as in [`Extra::group`].
    #[serde(default)]
    pub group: u32,
}

/// The state of a measure.
#[derive(Serialize, Deserialize)]
pub struct Measure {
    /// What it has accumulated. Each kind of measure documents the order of its sums, which is part of this format.
    pub sums: Vec<f64>,
}

/// How far the bodies are from where contacts and joints allow them to be.
#[derive(Serialize, Deserialize)]
pub struct Violation {
    /// The deepest overlap, over the size of its smaller body.
    pub overlap: f64,
    /// The bodies that have it.
    pub overlapping: Option<[u64; 2]>,
    /// The largest error of a joint, over the size of its smaller body.
    pub joint_error: f64,
}
