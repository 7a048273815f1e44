//! Rigid bodies with hard contact, exact Coulomb friction and joints.
//!
//! Build a [`World`], add materials and bodies, and call [`World::step`]. Each step returns a
//! [`StepReport`] that says how well it was solved. Units are SI and z is up.
//!
//! ```
//! use cairnsim::{Body, Material, Shape, World};
//!
//! let mut world = World::new();
//! let glass = world.add_material(Material::new(2500.0).friction(0.5))?;
//! world.add_body(Body::new(Shape::plane([0.0, 0.0, 1.0]), glass))?;
//! let ball = Body::new(Shape::sphere(0.01), glass).position([0.0, 0.0, 0.01]);
//! let ball = world.add_body(ball.velocity([1.4, 0.0, 0.0]))?;
//!
//! for _ in 0..100 {
//!     assert!(world.step(0.005)?.converged);
//! }
//! // A ball that is launched sliding ends up rolling at 5/7 of its speed.
//! let speed = world.body(ball).unwrap().velocity()[0];
//! assert!((speed - 1.0).abs() < 1e-4);
//! # Ok::<(), cairnsim::Error>(())
//! ```
//!
//! The same calls give the same bits on any number of threads.

mod backend;
mod body;
mod bond;
mod cpu;
mod culprits;
mod custody;
mod details;
mod device;
mod effort;
mod error;
mod fill;
mod flow;
mod force;
mod gpu;
mod grains;
mod inlet;
mod inquiry;
mod joint;
mod law;
mod link;
mod machinery;
mod material;
mod measure;
mod memory;
mod method;
mod motion;
mod motor;
mod mutual;
mod pace;
mod place;
mod press;
mod probe;
mod problem;
mod process;
mod region;
mod report;
mod rotation;
mod shape;
mod sizes;
mod snapshot;
mod solver;
mod spring;
mod state;
mod step;
mod totals;
mod view;
mod world;

pub use body::{Body, BodyId};
pub use device::{Device, GpuReport};
pub use error::Error;
pub use fill::Fill;
pub use flow::{OutletId, Tally};
pub use force::Force;
pub use grains::Grains;
pub use inlet::{Inlet, InletId};
pub use joint::{Joint, JointId, JointState};
pub use law::{ContactLaw, Mortar};
pub use material::{Interaction, Material, MaterialId};
pub use measure::{Cells, Field, Measure, MeasureId};
pub use method::{Friction, Method};
pub use motion::Motion;
pub use motor::Motor;
pub use place::Interior;
pub use press::Press;
pub use problem::{Cones, ContactProblem, Equations, Iterate, Matrix, Solution, SolveOptions};
pub use region::Region;
pub use report::{Contact, ContactForces, Energy, Hit, Load, Overlap, StepReport, Timings};
pub use shape::{Form, Part, Shape};
pub use sizes::Sizes;
pub use solver::{Integrator, Precision, Solver};
pub use spring::Spring;
pub use view::BodyView;
pub use world::{MAX_BODIES, Plane, World};

/// The most triangles that one mesh can have.
pub const MAX_TRIANGLES: usize = cairnsim_collide::MAX_TRIANGLES;
