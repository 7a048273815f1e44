//! The mechanism block: all the rows that tie some bodies together, solved at once and exactly, in `f64`.
//!
//! A row asks for `J Δv + bias + compliance λ = 0`, unless that takes its impulse `λ` past a bound. Joints,
//! limits, ropes, friction, motors, springs and dampers are all such rows. Those within their bounds are
//! solved by a sparse factor. Which they are is found by block pivoting (Júdice and Pires, 1994), starting
//! from the first guess, so most solves need one factor.

mod factor;
mod contacts;
mod graph;
mod pattern;
mod response;
mod solve;

use crate::constraint::{InverseMass, Row};
pub(crate) use contacts::Foot;
use contacts::Footing;
use factor::Factor;
use fearless_simd::Level;
use graph::{End, Graph};
use std::ops::Range;

const WIDTH: usize = 8;
/// A value for each row of a node.
type Lane = [f64; WIDTH];
/// A body's linear velocity and scaled spin.
pub type Twist = [f64; 6];

/// Consecutive rows on the same bodies.
#[derive(Clone)]
struct Node {
    rows: usize,
    ends: Range<usize>,
    bias: Lane,
    compliance: Lane,
    bounds: [Lane; 2],
    impulse: Lane,
    /// What the last sweep added to the impulse, its momentum included.
    step: Lane,
    /// Whether a row is at a bound, and so out of the factor.
    held: [bool; WIDTH],
    /// The rows with a bound, as bits.
    bounded: u8,
}

impl Node {
    fn new(ends: Range<usize>) -> Self {
        let zero = [0.0; WIDTH];
        let bounds = [[f64::NEG_INFINITY; WIDTH], [f64::INFINITY; WIDTH]];
        Self {
            rows: 0,
            ends,
            bias: zero,
            compliance: zero,
            bounds,
            impulse: zero,
            step: zero,
            held: [false; WIDTH],
            bounded: 0,
        }
    }

    #[inline(always)]
    fn is_bounded(&self, row: usize) -> bool {
        self.bounded >> row & 1 == 1
    }

    #[inline(always)]
    fn is_near_bound(&self, row: usize) -> bool {
        (self.impulse[row] - self.bound(row)).abs() <= 1e-6 * self.impulse[row].abs()
    }

    /// The bound that is nearer to a row's impulse.
    #[inline(always)]
    fn bound(&self, row: usize) -> f64 {
        let [low, high] = [self.bounds[0][row], self.bounds[1][row]];
        if self.impulse[row] - low <= high - self.impulse[row] { low } else { high }
    }
}

/// Some free bodies and the rows between them. Filling one again reuses its memory and, if the rows tie
/// the same bodies, its pattern.
#[derive(Clone, Default)]
pub struct Articulation {
    pub(crate) bodies: Vec<u32>,
    /// The changes of their velocities, in SI units.
    pub(crate) velocities: Vec<Twist>,
    nodes: Vec<Node>,
    /// The node and lane of each row, in the order given.
    places: Vec<(usize, usize)>,
    /// The bodies of the next row, and how many more rows fit in their node.
    tied: Vec<usize>,
    room: usize,
    graph: Graph,
    factor: Factor,
    footing: Footing,
    is_factored: bool,
    sweeps: usize,
    level: Option<Level>,
    work: Vec<Lane>,
    spare: Vec<Twist>,
}

impl Articulation {
    /// Starts afresh with these bodies. Rows name a body by its place among them.
    pub fn start(&mut self, bodies: impl Iterator<Item = (u32, InverseMass)>) {
        self.bodies.clear();
        self.nodes.clear();
        self.places.clear();
        self.graph.ends.clear();
        self.graph.inverse_masses.clear();
        self.footing.feet.clear();
        (self.is_factored, self.sweeps) = (false, 0);
        for (body, InverseMass { linear, angular }) in bodies {
            self.bodies.push(body);
            self.graph.inverse_masses.push([linear, angular]);
        }
        self.velocities.clear();
        self.velocities.resize(self.bodies.len(), [0.0; 6]);
    }

    /// Says which bodies the next rows are on.
    #[inline]
    pub fn select_bodies(&mut self, bodies: &[usize]) {
        self.tied.clear();
        self.tied.extend_from_slice(bodies);
        self.room = 0;
    }

    fn open_node(&mut self) {
        let (ends, node) = (&mut self.graph.ends, self.nodes.len());
        self.nodes.push(Node::new(ends.len()..ends.len() + self.tied.len()));
        ends.extend(self.tied.iter().map(|&body| End { node, body, jacobian: [[0.0; WIDTH]; 6] }));
        self.room = WIDTH;
    }

    /// Adds a row, with the weights of each of those bodies' velocities.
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

    /// Its rows in the order given, each with the impulse that it has now, and its bodies and their weights.
    pub fn rows(&self) -> impl Iterator<Item = (Row, Vec<(u32, Twist)>)> {
        self.places.iter().map(|&(node, r)| {
            let Node { bias, compliance, bounds, impulse, ends, .. } = &self.nodes[node];
            let bounds = bounds.map(|lane| lane[r]);
            let ends = self.graph.ends[ends.clone()].iter().map(|end| {
                let piece = end.body.checked_sub(self.bodies.len());
                let whole = piece.map_or(end.body, |piece| self.graph.wholes[piece]);
                (self.bodies[whole], end.jacobian.map(|lane| lane[r]))
            });
            let row = Row { bias: bias[r], compliance: compliance[r], bounds, impulse: impulse[r] };
            (row, ends.collect())
        })
    }

    pub(crate) fn close(&mut self, level: Level) {
        self.level = Some(level);
        self.graph.close(&mut self.nodes);
        self.footing.choose();
    }

    fn level(&self) -> Level {
        self.level.unwrap_or_else(Level::baseline)
    }

    pub(crate) fn feet(&mut self) -> &mut Vec<Foot> {
        &mut self.footing.feet
    }

    pub(crate) fn len(&self) -> usize {
        self.places.len()
    }
}
