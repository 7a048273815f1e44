//! The direct solver for an articulation: all the rows of the joints between some bodies, solved at once in `f64`.
//!
//! A row asks for `J Δv + bias + compliance λ = 0`, unless that takes its impulse `λ` past a bound. Limits, ropes,
//! joint friction, motors, springs and dampers are all such rows, so together they are a mixed linear complementarity
//! problem. A *lock* is a row with no compliance and no bounds. Each distinct Jacobian `J` is a *direction*, along
//! which either one lock or several rows act. The directions that have a row within its bounds are solved by a sparse
//! `L D Lᵀ` factor. Block pivoting (Júdice and Pires, 1994) finds which rows those are. It starts from the warm start,
//! so most solves need one factorisation.

mod node;
mod parallel;
mod pattern;
mod graph;
mod factor;
mod inner;
mod contacts;
mod locks;
mod solve;
mod response;

use crate::constraint::{InverseMass, Row};
use contacts::CondensedContacts;
pub(crate) use contacts::{CondensedContact, Side};
use factor::Factor;
use fearless_simd::Level;
use graph::{End, Graph};
pub use locks::{Anchor, Lock};
pub(crate) use node::Lanes;
pub use node::Twist;
use node::{Node, Place, WIDTH};
use parallel::{Group, RowState};

/// Dynamic bodies that are joined by joints, with the locks and rows of those joints. Filling one again reuses its
/// memory and, if they join the same bodies, the sparsity pattern of its factor.
#[derive(Clone, Default)]
pub struct Articulation {
    pub(crate) bodies: Vec<u32>,
    /// The changes of the bodies' velocities, in SI units.
    pub(crate) velocities: Vec<Lanes>,
    nodes: Vec<Node>,
    /// The direction of each lock, in the order given.
    locks: Vec<Place>,
    /// The other rows, in the order given.
    rows: Vec<RowState>,
    groups: Vec<Group>,
    /// The bodies that the next direction acts on.
    selected: Vec<usize>,
    /// How many more directions fit in the last node.
    room: usize,
    graph: Graph,
    factor: Factor,
    condensed: CondensedContacts,
    is_factored: bool,
    sweeps: usize,
    level: Option<Level>,
    /// Scratch space for a value for each direction.
    work: Vec<Lanes>,
    /// Scratch space for a velocity for each body.
    spare: Vec<Lanes>,
    /// Scratch space for the rows that violate their bounds' conditions, each as its index and its velocity.
    violations: Vec<(usize, f64)>,
}

impl Articulation {
    /// Removes all locks and rows, and sets the bodies, each as its slot and inverse mass.
    pub fn start(&mut self, bodies: impl Iterator<Item = (u32, InverseMass)>) {
        self.bodies.clear();
        self.nodes.clear();
        self.locks.clear();
        self.rows.clear();
        self.groups.clear();
        self.graph.ends.clear();
        self.graph.inverse_masses.clear();
        self.condensed.list.clear();
        (self.is_factored, self.sweeps) = (false, 0);
        for (body, InverseMass { linear: v, angular: s }) in bodies {
            self.bodies.push(body);
            self.graph.inverse_masses.push(Lanes::of_twist([v, v, v, s, s, s]));
        }
        self.velocities.clear();
        self.velocities.resize(self.bodies.len(), Lanes::ZERO);
    }

    /// Sets the bodies that the locks and rows added next act on, as indices into the list given to
    /// [`Articulation::start`].
    #[inline]
    pub fn select_bodies(&mut self, bodies: impl Iterator<Item = usize>) {
        self.selected.clear();
        self.selected.extend(bodies);
        self.room = 0;
    }

    fn open_node(&mut self) {
        let (ends, node) = (&mut self.graph.ends, self.nodes.len());
        // Copying constants in place is much faster than building such large values and moving them.
        self.nodes.extend_from_slice(&[Node::EMPTY]);
        self.nodes[node].bounds_of_ends = [ends.len(), ends.len() + self.selected.len()];
        for (&body, k) in self.selected.iter().zip(ends.len()..) {
            ends.extend_from_slice(&[End::EMPTY]);
            (ends[k].node, ends[k].body) = (node, body);
        }
        self.room = WIDTH;
    }

    #[inline(always)]
    fn add_direction(&mut self, weights: &[Twist]) -> Place {
        if self.room == 0 {
            self.open_node();
        }
        self.room -= 1;
        let index = self.nodes.len() - 1;
        let node = &mut self.nodes[index];
        let lane = node.directions % WIDTH;
        for (end, twist) in
            self.graph.ends[node.ends().start..][..weights.len()].iter_mut().zip(weights)
        {
            for (own, weight) in end.jacobian.iter_mut().zip(twist) {
                own[lane] = *weight;
            }
        }
        node.directions += 1;
        Place(index * WIDTH + lane)
    }

    /// Adds a row along a new direction. `weights` has its Jacobian for each of the bodies given to
    /// [`Articulation::select_bodies`].
    #[inline(always)]
    pub fn add(&mut self, row: Row, weights: &[Twist]) {
        let place = self.add_direction(weights);
        self.groups.push(Group::new(place, self.rows.len()));
        self.add_parallel(row);
    }

    /// Adds a row along the direction of the last [`Articulation::add`].
    #[inline(always)]
    pub fn add_parallel(&mut self, row: Row) {
        let index = self.groups.len() - 1;
        let (group, own) = (&mut self.groups[index], RowState::new(row, index));
        self.nodes[group.place.node()].impulse[group.place.lane()] += own.row.impulse;
        group.rows.end += 1;
        self.rows.push(own);
    }

    /// The locks and then the other rows, in the order given. Each has its present impulse, and the slot and Jacobian
    /// of each of its bodies.
    pub fn rows(&self) -> impl Iterator<Item = (Row, Vec<(u32, Twist)>)> {
        let locks = self.locks.iter().map(|&place| {
            let Node { bias, impulse, .. } = &self.nodes[place.node()];
            let (bias, impulse) = (bias[place.lane()], impulse[place.lane()]);
            (Row { bias, compliance: 0.0, bounds: Row::UNBOUNDED, impulse }, place)
        });
        let others = self.rows.iter().map(|own| (own.row, self.groups[own.group].place));
        locks.chain(others).map(|(row, place)| {
            let ends = self.graph.ends[self.nodes[place.node()].ends()].iter().map(|end| {
                (self.bodies[self.original(end.body)], end.jacobian.map(|own| own[place.lane()]))
            });
            (row, ends.collect())
        })
    }

    /// The impulse of a lock, in N s. Locks count in the order in which they were added.
    #[inline]
    pub fn lock_impulse(&self, lock: usize) -> f64 {
        let place = self.locks[lock];
        self.nodes[place.node()].impulse[place.lane()]
    }

    /// The same for the other rows.
    #[inline]
    pub fn impulse(&self, row: usize) -> f64 {
        self.rows[row].row.impulse
    }

    /// Adds to the bias of a row, in m/s, for a further solve of the same problem.
    pub fn shift_bias(&mut self, row: usize, shift: f64) {
        self.rows[row].row.bias += shift;
    }

    /// Whether a row was at a bound when the solve ended.
    #[inline]
    pub fn is_at_bound(&self, row: usize) -> bool {
        self.rows[row].is_held
    }

    /// The index of the body that a sub-body was split from, or that of a whole body itself.
    fn original(&self, body: usize) -> usize {
        body.checked_sub(self.bodies.len()).map_or(body, |sub_body| self.graph.split_from[sub_body])
    }

    /// Prepares for solving, once all rows and all candidates for condensed contacts have been added.
    pub(crate) fn close(&mut self, level: Level) {
        self.level = Some(level);
        self.graph.close(&mut self.nodes);
        self.condensed.close();
        self.work.resize(self.nodes.len(), Lanes::ZERO);
    }

    fn level(&self) -> Level {
        self.level.unwrap_or_else(Level::baseline)
    }

    pub(crate) fn condensed_contacts(&mut self) -> &mut Vec<CondensedContact> {
        &mut self.condensed.list
    }

    /// Leaves all contacts to the sweeps.
    pub(crate) fn drop_condensed_contacts(&mut self) {
        self.condensed.list.clear();
        self.condensed.close();
    }

    /// The number of its locks and rows.
    pub(crate) fn len(&self) -> usize {
        self.locks.len() + self.rows.len()
    }
}
