//! What a world tells of its steps.

use crate::base::ids::{BodyId, InletId, JointId};
use crate::model::method::Method;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// How one step went, however it was subdivided.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct StepReport {
    /// Whether every substep met the tolerance, kept up with its joints, and let no body pass into another.
    pub converged: bool,
    /// The worst of the substeps: the norm of the last sweep's velocity corrections over that of
    /// the bodies' whole change of velocity from contacts and joints.
    pub residual: f64,
    /// The worst overlap at the end of any substep, or of a body that became active.
    pub overlap: Overlap,
    /// The worst error of any joint, as a share of its smaller body's radius or half least width.
    pub joint_error: f64,
    /// Contact points that carried force in the last substep.
    pub contacts: usize,
    /// Those points and the points of bonds, if the world
    /// [records them](crate::World::record_contacts).
    pub recorded_contacts: Vec<Contact>,
    /// Sweeps of the velocity problem, in attempts that were redone too.
    pub iterations: usize,
    /// Updates of one contact or joint, in the removal of overlap too.
    pub contact_updates: u64,
    /// The parts that the step was cut into.
    pub substeps: usize,
    /// The potential energy, in joules, that moving bodies out of overlap added.
    pub projection_energy: f64,
    /// The bonds that broke.
    pub broken_bonds: usize,
    /// The joints that broke.
    pub broken_joints: Vec<JointId>,
    /// The inlets that had no room for a body that was due. It waits until there is.
    pub blocked_inlets: Vec<InletId>,
    /// Bodies found in this step to be wholly behind a plane, or falling with nothing left to stop them.
    /// They keep moving, but no longer collide.
    pub lost: Vec<BodyId>,
}

impl StepReport {
    /// Takes in the report of a later step.
    pub(crate) fn add(&mut self, mut later: Self) {
        self.converged &= later.converged;
        self.residual = self.residual.max(later.residual);
        self.overlap = self.overlap.max(later.overlap);
        self.joint_error = self.joint_error.max(later.joint_error);
        (self.contacts, self.recorded_contacts) = (later.contacts, later.recorded_contacts);
        self.iterations += later.iterations;
        self.contact_updates += later.contact_updates;
        self.substeps += later.substeps;
        self.projection_energy += later.projection_energy;
        self.broken_bonds += later.broken_bonds;
        self.broken_joints.append(&mut later.broken_joints);
        later.blocked_inlets.retain(|inlet| !self.blocked_inlets.contains(inlet));
        self.blocked_inlets.append(&mut later.blocked_inlets);
        self.lost.append(&mut later.lost);
    }
}

/// Where a ray meets a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The body.
    pub body: BodyId,
    /// From the origin of the ray, in metres.
    pub distance: f64,
    /// The unit normal of the surface, against the ray.
    pub normal: [f64; 3],
}

/// The deepest overlap among some bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Overlap {
    /// The depth over the smaller body's radius or, for other shapes, half its least width.
    pub depth: f64,
    /// The two bodies, unless nothing overlaps.
    pub bodies: Option<[BodyId; 2]>,
}

impl Overlap {
    /// The deeper of the two.
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        if other.depth > self.depth { other } else { self }
    }
}

/// A force and a torque in the world frame, averaged over a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Load {
    /// In newtons.
    pub force: [f64; 3],
    /// In newton metres.
    pub torque: [f64; 3],
}

impl Load {
    pub(crate) fn add(&mut self, [force, torque]: [DVec3; 2], weight: f64) {
        self.force = (DVec3::from(self.force) + force * weight).into();
        self.torque = (DVec3::from(self.torque) + torque * weight).into();
    }
}

/// One point of contact, or of a bond, that carries force. Vectors are in the world frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The first is always a free body.
    pub bodies: [BodyId; 2],
    /// Where they touch.
    pub point: [f64; 3],
    /// The unit normal, from the second body towards the first.
    pub normal: [f64; 3],
    /// On the first body, in newtons.
    pub force: [f64; 3],
}

/// The forces at the contacts at one instant, or the impulse that acts where there are none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ContactForces {
    /// Whether the forces meet the contact laws to 1e-8, or else an impulse was found.
    pub solved: bool,
    /// The norm of the accelerations that are at fault, over that with no contact forces.
    pub error: f64,
    /// [`Method::Dantzig`], unless another method had to finish.
    pub method: Method,
    /// The points that carry force. It is empty if an impulse acts.
    pub contacts: Vec<Contact>,
    /// Empty, unless sliding friction leaves no finite forces, as in Painlevé's paradox. Then the `force` of
    /// each is an impulse in newton seconds, and together they just bring the first slip to rest.
    pub impulses: Vec<Contact>,
}

/// The energy of the free bodies, in joules.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Energy {
    /// Of translation and rotation, and of the armatures of motors.
    pub kinetic: f64,
    /// In gravity, from zero at the origin, and of springs, mutual gravitation and charges.
    pub potential: f64,
}

/// Wall-clock time spent in each stage of the step so far.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Timings {
    /// Sorting bodies in space.
    pub sort: Duration,
    /// Applying gravity and forces.
    pub forces: Duration,
    /// Finding pairs and contact points.
    pub find_contacts: Duration,
    /// Colouring and packing constraint blocks.
    pub build_blocks: Duration,
    /// Solving for impulses.
    pub solve: Duration,
    /// Moving the bodies.
    pub integrate: Duration,
    /// Measuring overlap.
    pub measure_overlap: Duration,
    /// Removing overlap in positions.
    pub remove_overlap: Duration,
    /// Inlets, outlets, `active` times and lost bodies.
    pub flows: Duration,
    /// Taking [measures](crate::Measure).
    pub measures: Duration,
}

impl Timings {
    /// Each with the name of its field, in the order of the step.
    pub fn by_stage(&self) -> impl Iterator<Item = (&'static str, Duration)> + use<> {
        [
            ("sort", self.sort),
            ("forces", self.forces),
            ("find_contacts", self.find_contacts),
            ("build_blocks", self.build_blocks),
            ("solve", self.solve),
            ("integrate", self.integrate),
            ("measure_overlap", self.measure_overlap),
            ("remove_overlap", self.remove_overlap),
            ("flows", self.flows),
            ("measures", self.measures),
        ]
        .into_iter()
    }
}

/// What an inlet has added so far, or an outlet has removed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The number of bodies.
    pub count: usize,
    /// Their mass, in kg.
    pub mass: f64,
}

impl Tally {
    pub(crate) fn add(&mut self, mass: f64) {
        (self.count, self.mass) = (self.count + 1, self.mass + mass);
    }
}

/// What a world's GPU has done since it was chosen. Clones of the world add to the same counts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GpuReport {
    /// The adapter, its driver and its API.
    pub adapter: String,
    /// Whether that is a program on the CPU, whose times say nothing of a real GPU.
    pub is_software: bool,
    /// The name of each stage that the scene has, and where it ran: `"cpu"`, `"gpu"` or `"both"`.
    pub stages: Vec<(&'static str, &'static str)>,
    /// What the scene has that made the host find contacts, if it did.
    pub host_reason: Option<&'static str>,
    /// The kernels that were started.
    pub dispatches: u64,
    /// The times that the host waited for an answer.
    pub read_backs: u64,
    /// From the host.
    pub bytes_uploaded: u64,
    /// To the host.
    pub bytes_downloaded: u64,
    /// What the sweeps for velocities read and wrote on the device, cached or not.
    pub bytes_swept: u64,
    /// The time of the kernels by the device's own clock, if it has one.
    pub timings: Option<Timings>,
}
