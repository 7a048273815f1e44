//! Contacts condensed on to an articulation: those with walls, and those between its own bodies.
//!
//! A sweep sees only the mass of the body that touches, so a light foot under a heavy trunk would take hundreds of
//! sweeps. Here the same contacts are updated again, with the Delassus operator of the whole articulation. That is the
//! Schur complement `W = J_c M⁻¹ J_cᵀ − Yᵀ D⁻¹ Y`, where `J_c` is the contacts' Jacobian, `Y = L⁻¹ J M⁻¹ J_cᵀ`, and
//! `L D Lᵀ` is the factor of the joints' rows `J`. Each contact works in a frame of its own, whose x is its normal.

use super::factor::{Factor, Sparse};
use super::graph::Graph;
use super::inner::InnerProblem;
use super::node::{Lanes, Node, combine, load_all, totals, zero};
use crate::pass::UpdateSize;
use cairnsim_tuning::articulations as tuning;
use fearless_simd::{Simd, f64x8};
use glam::{DMat3, DVec3};
use std::ops::Range;

/// One body of a condensed contact.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    /// The index among the articulation's bodies.
    pub body: usize,
    /// 1 for the contact's first body, and −1 for its second.
    pub sign: f64,
    /// The lever-arm matrix, which maps the body's scaled spin to the velocity of the contact point.
    pub lever: DMat3,
}

/// A copy of one contact of a patch, in SI units.
#[derive(Clone)]
pub(crate) struct CondensedContact {
    /// The contact's patch, and its number in that patch.
    pub place: (usize, usize),
    /// The contact's two sides. The second is `None` for a wall.
    pub ends: [Option<Side>; 2],
    pub normal: DVec3,
    pub friction: f64,
    pub bias: DVec3,
    pub impulse: DVec3,
}

/// A contact in its own frame.
#[derive(Clone, Default)]
struct Framed {
    /// Its normal and its two tangents, as columns.
    axes: DMat3,
    /// The number of its bodies that are not walls.
    sides: usize,
    /// Those bodies. A wall repeats the first.
    bodies: [usize; 2],
    /// For each of them, the rows of `J_c` along the three axes.
    jacobians: [[Lanes; 3]; 2],
    /// For each of them, the same rows times `M⁻¹`.
    responses: [[Lanes; 3]; 2],
    /// Its entries in the columns of `Y`.
    entries: Range<usize>,
    /// Its impulse before the inner iteration.
    guess: DVec3,
}

impl Framed {
    fn set(&mut self, contact: &CondensedContact) {
        // In a 2D problem this tangent is exactly across the plane, so rounding moves nothing out of it.
        let normal = contact.normal;
        let across = DVec3::AXES[normal.abs().min_position()];
        let tangent = across.reject_from_normalized(normal).normalize();
        let axes = [normal, tangent, normal.cross(tangent)];
        (self.axes, self.sides) = (DMat3::from_cols(axes[0], axes[1], axes[2]), 0);
        for (k, side) in contact.ends.iter().flatten().enumerate() {
            for (row, axis) in self.jacobians[k].iter_mut().zip(axes) {
                let v = axis * side.sign;
                let s = side.lever.transpose_mul_vec3(v);
                *row = Lanes::of_twist([v.x, v.y, v.z, s.x, s.y, s.z]);
            }
            self.bodies[k..].fill(side.body);
            self.sides += 1;
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct CondensedContacts {
    pub list: Vec<CondensedContact>,
    framed: Vec<Framed>,
    /// The three columns of `Y` of each contact in turn, at the nodes where they are not zero, in the order of
    /// elimination.
    columns_of_y: Sparse,
    /// Scratch space for three columns at every node. It is zero between uses.
    dense: Vec<[Lanes; 3]>,
    inner: InnerProblem,
}

impl CondensedContacts {
    /// If there are too many contacts, keeps those with the largest normal impulse, and then those that close fastest.
    /// The sweeps alone solve the others. Then finds the frames and the Jacobians of those that are kept.
    pub fn close(&mut self) {
        if self.list.len() > tuning::MAX_CONDENSED_CONTACTS {
            let rank = |contact: &CondensedContact| {
                [-contact.impulse.dot(contact.normal), contact.bias.dot(contact.normal)]
            };
            self.list.sort_by(|p, q| {
                let (p, q) = (rank(p), rank(q));
                p[0].total_cmp(&q[0]).then(p[1].total_cmp(&q[1]))
            });
            self.list.truncate(tuning::MAX_CONDENSED_CONTACTS);
        }
        self.framed.resize_with(self.list.len(), Framed::default);
        self.framed.iter_mut().zip(&self.list).for_each(|(own, contact)| own.set(contact));
    }

    /// Computes `Y` and `W` for a new factor.
    #[inline(always)]
    pub fn condense<S: Simd>(&mut self, simd: S, graph: &Graph, nodes: &[Node], factor: &Factor) {
        let Self { framed, columns_of_y, dense, inner, .. } = self;
        columns_of_y.nodes.clear();
        columns_of_y.values.clear();
        dense.resize(nodes.len(), [Lanes::ZERO; 3]);
        for own in framed.iter_mut() {
            for side in 0..own.sides.min(2) {
                let (body, responses) = (own.bodies[side], &mut own.responses[side]);
                for (response, row) in responses.iter_mut().zip(&own.jacobians[side]) {
                    response.store(row.load(simd) * graph.inverse_masses[body].load(simd));
                }
                graph.add_rates(simd, (body, responses), dense);
            }
            let first = columns_of_y.nodes.len();
            factor.forward_sparse(simd, (graph, nodes), (own.bodies, dense), columns_of_y);
            own.entries = first..columns_of_y.nodes.len();
        }

        inner.resize(framed.len());
        for (i, own) in framed.iter().enumerate() {
            for (j, other) in framed.iter().enumerate().take(i + 1) {
                let mut sums = [[zero(simd); 3]; 3];
                for a in 0..own.sides.min(2) {
                    for b in (0..other.sides.min(2)).filter(|&b| other.bodies[b] == own.bodies[a]) {
                        let rows = load_all(simd, &own.jacobians[a]);
                        add_products(&mut sums, rows, load_all(simd, &other.responses[b]));
                    }
                }
                let alone = if i == j { totals(simd, [sums[0][0]])[0] } else { 0.0 };
                let entries = [own.entries.clone(), other.entries.clone()];
                subtract_joints(simd, (graph, factor), (columns_of_y, entries), &mut sums);
                let block = DMat3::from_cols(
                    three_totals(simd, sums[0]),
                    three_totals(simd, sums[1]),
                    three_totals(simd, sums[2]),
                );
                match i == j {
                    true => inner.set_diagonal(i, block, alone),
                    false => inner.set_block([i, j], block),
                }
            }
        }
    }

    /// Solves the contacts by up to `rounds` NNCG iterations on `W`, so that their velocities allow for the joints'
    /// reaction.
    ///
    /// `y` is `L⁻¹` times the right-hand side of the joints' rows. The change of the contact impulses is applied to `y`
    /// and to `velocities`. Returns the size of the last iteration's update.
    #[inline(always)]
    pub fn solve<S: Simd>(
        &mut self,
        simd: S,
        factor: &Factor,
        (rounds, has_friction): (usize, bool),
        y: &mut [Lanes],
        velocities: &mut [Lanes],
    ) -> UpdateSize {
        let Self { list, framed, columns_of_y, inner, .. } = self;
        for (k, (contact, own)) in list.iter().zip(&mut *framed).enumerate() {
            let mut sums = [zero(simd); 3];
            for (&body, rows) in own.bodies.iter().zip(&own.jacobians).take(own.sides) {
                add_product(simd, &mut sums, rows, velocities[body].load(simd));
            }
            for (node, columns) in columns_of_y.entries(&own.entries) {
                let scaled = y[*node].load(simd) * factor.inverse[*node].load(simd);
                add_product(simd, &mut sums, columns, scaled);
            }
            own.guess = own.axes.transpose_mul_vec3(contact.impulse);
            let velocity = three_totals(simd, sums) + own.axes.transpose_mul_vec3(contact.bias);
            inner.start(k, velocity, own.guess, if has_friction { contact.friction } else { 0.0 });
        }
        let last = inner.iterate(simd, rounds);
        for ((contact, own), unknowns) in list.iter_mut().zip(&*framed).zip(&inner.contacts) {
            if unknowns.impulse == own.guess {
                continue;
            }
            let change = (unknowns.impulse - own.guess).to_array();
            contact.impulse = own.axes * unknowns.impulse;
            for (&body, responses) in own.bodies.iter().zip(&own.responses).take(own.sides) {
                let gain = combine(&load_all::<S, 3>(simd, responses), &change);
                let velocity = &mut velocities[body];
                velocity.store(velocity.load(simd) + gain);
            }
            for (node, columns) in columns_of_y.entries(&own.entries) {
                let (loss, rest) =
                    (combine(&load_all::<S, 3>(simd, columns), &change), &mut y[*node]);
                rest.store(rest.load(simd) - loss);
            }
        }
        last
    }
}

/// Adds the product of each of three `rows` with a `column` to `sums`, lane by lane.
#[inline(always)]
fn add_product<S: Simd>(simd: S, sums: &mut [f64x8<S>; 3], rows: &[Lanes; 3], column: f64x8<S>) {
    for (sum, row) in sums.iter_mut().zip(rows) {
        *sum += row.load(simd) * column;
    }
}

/// The same for three `columns`. The sums of each column are together.
#[inline(always)]
fn add_products<S: Simd>(
    sums: &mut [[f64x8<S>; 3]; 3],
    rows: [f64x8<S>; 3],
    columns: [f64x8<S>; 3],
) {
    for (sums, column) in sums.iter_mut().zip(columns) {
        for (sum, row) in sums.iter_mut().zip(rows) {
            *sum += row * column;
        }
    }
}

/// Subtracts `Yᵀ D⁻¹ Y` for the columns of two contacts from `sums`, lane by lane.
#[inline(always)]
fn subtract_joints<S: Simd>(
    simd: S,
    (graph, factor): (&Graph, &Factor),
    (Sparse { nodes, values }, [mut first, mut second]): (&Sparse, [Range<usize>; 2]),
    sums: &mut [[f64x8<S>; 3]; 3],
) {
    while !first.is_empty() && !second.is_empty() {
        let [a, b] = [nodes[first.start], nodes[second.start]];
        if a == b {
            let mut rows = load_all(simd, &values[first.start]);
            for row in &mut rows {
                *row *= -factor.inverse[a].load(simd);
            }
            add_products(sums, rows, load_all(simd, &values[second.start]));
            (first.start, second.start) = (first.start + 1, second.start + 1);
        } else if graph.pattern.column[a] < graph.pattern.column[b] {
            first.start += 1;
        } else {
            second.start += 1;
        }
    }
}

#[inline(always)]
fn three_totals<S: Simd>(simd: S, sums: [f64x8<S>; 3]) -> DVec3 {
    let all = totals(simd, sums);
    DVec3::new(all[0], all[1], all[2])
}
