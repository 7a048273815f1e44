//! The direct solver for an articulation: all the rows of the joints between some bodies, solved at once in `f64`.
//!
//! A row asks for `J Δv + bias + compliance λ = 0`, unless that takes its impulse `λ` past a bound. Locks, limits,
//! ropes, joint friction, motors, springs and dampers are all such rows, so together they are a mixed linear
//! complementarity problem. The rows within their bounds are solved by a sparse `L D Lᵀ` factor. Block pivoting (Júdice
//! and Pires, 1994) finds which rows those are. It starts from the warm start, so most solves need one factorisation.

mod factor;
mod contacts;
mod graph;
mod node;
mod pattern;
mod response;
mod solve;

use crate::constraint::{InverseMass, Row};
use contacts::CondensedContacts;
pub(crate) use contacts::{CondensedContact, Side};
use factor::Factor;
use fearless_simd::Level;
use graph::{End, Graph};
pub use node::Twist;
use node::{Node, PerRow, WIDTH};

/// Dynamic bodies that are joined by joints, with the rows of those joints. Filling one again reuses its memory and, if
/// the rows join the same bodies, the sparsity pattern of its factor.
#[derive(Clone, Default)]
pub struct Articulation {
    pub(crate) bodies: Vec<u32>,
    /// The changes of the bodies' velocities, in SI units.
    pub(crate) velocities: Vec<Twist>,
    nodes: Vec<Node>,
    /// The node and lane of each row, in the order given.
    places: Vec<(usize, usize)>,
    /// The bodies that the next row acts on.
    selected: Vec<usize>,
    /// How many more rows fit in the last node.
    room: usize,
    graph: Graph,
    factor: Factor,
    condensed: CondensedContacts,
    is_factored: bool,
    sweeps: usize,
    level: Option<Level>,
    /// Scratch space for a value for each row.
    work: Vec<PerRow>,
    /// Scratch space for a velocity for each body.
    spare: Vec<Twist>,
}

impl Articulation {
    /// Removes all rows, and sets the bodies, each as its slot and inverse mass. Rows name a body by its index in this
    /// list.
    pub fn start(&mut self, bodies: impl Iterator<Item = (u32, InverseMass)>) {
        self.bodies.clear();
        self.nodes.clear();
        self.places.clear();
        self.graph.ends.clear();
        self.graph.inverse_masses.clear();
        self.condensed.list.clear();
        (self.is_factored, self.sweeps) = (false, 0);
        for (body, InverseMass { linear, angular }) in bodies {
            self.bodies.push(body);
            self.graph.inverse_masses.push([linear, angular]);
        }
        self.velocities.clear();
        self.velocities.resize(self.bodies.len(), [0.0; 6]);
    }

    /// Sets the bodies that the rows added next act on, as indices into the list given to [`Articulation::start`].
    #[inline]
    pub fn select_bodies(&mut self, bodies: &[usize]) {
        self.selected.clear();
        self.selected.extend_from_slice(bodies);
        self.room = 0;
    }

    fn open_node(&mut self) {
        let (ends, node) = (&mut self.graph.ends, self.nodes.len());
        self.nodes.push(Node::new(ends.len()..ends.len() + self.selected.len()));
        ends.extend(self.selected.iter().map(|&body| End {
            node,
            body,
            jacobian: [[0.0; WIDTH]; 6],
        }));
        self.room = WIDTH;
    }

    /// Adds a row. `weights` has its Jacobian for each of the bodies given to [`Articulation::select_bodies`].
    #[inline(always)]
    pub fn add(&mut self, row: Row, weights: &[Twist]) {
        if self.room == 0 {
            self.open_node();
        }
        self.room -= 1;
        let index = self.nodes.len() - 1;
        let node = &mut self.nodes[index];
        let r = node.rows % WIDTH;
        for (end, twist) in self.graph.ends[node.ends.start..].iter_mut().zip(weights) {
            end.jacobian.iter_mut().zip(twist).for_each(|(lane, &weight)| lane[r] = weight);
        }
        (node.bias[r], node.compliance[r], node.impulse[r]) =
            (row.bias, row.compliance, row.impulse);
        if row.bounds != Row::UNBOUNDED {
            let [low, high] = row.bounds;
            (node.bounds[0][r], node.bounds[1][r]) = (low, high);
            node.impulse[r] = row.impulse.max(low).min(high);
            node.bounded |= 1 << r;
            node.held[r] = node.is_near_bound(r);
        }
        node.rows += 1;
        self.places.push((index, r));
    }

    /// The rows in the order given, each with its present impulse, and with the slot and Jacobian of each of its
    /// bodies.
    pub fn rows(&self) -> impl Iterator<Item = (Row, Vec<(u32, Twist)>)> {
        self.places.iter().map(|&(node, r)| {
            let Node { bias, compliance, bounds, impulse, ends, .. } = &self.nodes[node];
            let bounds = bounds.map(|lane| lane[r]);
            let ends = self.graph.ends[ends.clone()].iter().map(|end| {
                (self.bodies[self.original(end.body)], end.jacobian.map(|lane| lane[r]))
            });
            let row = Row { bias: bias[r], compliance: compliance[r], bounds, impulse: impulse[r] };
            (row, ends.collect())
        })
    }

    /// The index of the body that a sub-body was split from, or that of a whole body itself.
    fn original(&self, body: usize) -> usize {
        body.checked_sub(self.bodies.len()).map_or(body, |sub_body| self.graph.split_from[sub_body])
    }

    /// Prepares for solving, once all rows and all candidates for condensed contacts have been added.
    pub(crate) fn close(&mut self, level: Level) {
        self.level = Some(level);
        self.graph.close(&mut self.nodes);
        self.condensed.choose();
    }

    fn level(&self) -> Level {
        self.level.unwrap_or_else(Level::baseline)
    }

    pub(crate) fn condensed_contacts(&mut self) -> &mut Vec<CondensedContact> {
        &mut self.condensed.list
    }

    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }
}
