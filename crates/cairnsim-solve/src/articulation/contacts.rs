//! Contacts condensed on to an articulation: those with walls, and those between its own bodies.
//!
//! A sweep sees only the mass of the body that touches, so a light foot under a heavy trunk would take hundreds of
//! sweeps. Here the same contacts are updated again, with the Delassus operator of the whole articulation. That is the
//! Schur complement `W = J_c M⁻¹ J_cᵀ − Yᵀ D⁻¹ Y`, where `J_c` is the contacts' Jacobian, `Y = L⁻¹ J M⁻¹ J_cᵀ`, and
//! `L D Lᵀ` is the factor of the joints' rows `J`.

use super::factor::Factor;
use super::graph::Graph;
use super::node::{Node, PerRow, Twist, WIDTH, is_zero, load, total};
use crate::nncg::Nncg;
use crate::pass::UpdateSize;
use cairnsim_tuning::articulations as tuning;
use fearless_simd::{Simd, prelude::*};
use glam::{DMat3, DVec3};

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

impl CondensedContact {
    #[inline(always)]
    fn velocity(&self, of: impl Fn(usize) -> Twist) -> DVec3 {
        let share = |&Side { body, sign, lever }: &Side| {
            let twist = of(body);
            (DVec3::from_slice(&twist) + lever * DVec3::from_slice(&twist[3..])) * sign
        };
        self.ends.iter().flatten().map(share).sum()
    }

    /// The change of velocity that `impulse` would give each of the contact's bodies if it had no joints.
    #[inline(always)]
    fn velocity_changes(
        &self,
        graph: &Graph,
        impulse: DVec3,
    ) -> impl Iterator<Item = (usize, Twist)> {
        self.ends.iter().flatten().map(move |&Side { body, sign, lever }| {
            let [linear, angular] =
                graph.inverse_masses[body].map(|inverse_mass| inverse_mass * sign);
            let (v, s) = (impulse * linear, lever.transpose() * impulse * angular);
            (body, [v.x, v.y, v.z, s.x, s.y, s.z])
        })
    }
}

#[derive(Clone, Default)]
pub(super) struct CondensedContacts {
    pub list: Vec<CondensedContact>,
    /// The three columns of `Y` for each contact, node by node.
    columns_of_y: Vec<PerRow>,
    /// For each contact, the nodes at which its columns of `Y` are not zero.
    nonzero_nodes: Vec<Vec<usize>>,
    /// `W`, as a dense matrix of 3 × 3 blocks.
    delassus: Vec<DMat3>,
    /// For each contact, its step lengths along the normal and in the tangent plane.
    steps: Vec<[f64; 2]>,
    /// The velocity of each contact.
    velocities: Vec<DVec3>,
    /// The impulse of each contact before the inner iteration.
    guesses: Vec<DVec3>,
    /// The velocity and the impulse of each contact after the iteration before the last, for NNCG.
    earlier: Vec<[DVec3; 2]>,
}

impl CondensedContacts {
    /// If there are too many contacts, keeps those with the largest normal impulse, and then those that close fastest.
    /// The sweeps alone solve the others.
    pub fn choose(&mut self) {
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
    }

    /// Computes `Y` and `W` for a new factor.
    #[inline(always)]
    pub fn condense<S: Simd>(&mut self, simd: S, graph: &Graph, nodes: &[Node], factor: &Factor) {
        let (count, height) = (self.list.len(), nodes.len());
        self.columns_of_y.clear();
        self.columns_of_y.resize(3 * count * height, [0.0; WIDTH]);
        self.nonzero_nodes.resize(count, Vec::new());
        for (k, contact) in self.list.iter().enumerate() {
            let columns_of_y = &mut self.columns_of_y[3 * k * height..][..3 * height];
            for (a, axis) in DVec3::AXES.into_iter().enumerate() {
                let column = &mut columns_of_y[a * height..][..height];
                for (body, twist) in contact.velocity_changes(graph, axis) {
                    for end in graph.ends_of[body].iter().map(|&end| &graph.ends[end]) {
                        let mut sum = load(simd, &column[end.node]);
                        for (lane, velocity) in end.jacobian.iter().zip(twist) {
                            sum += load(simd, lane) * velocity;
                        }
                        sum.store_array(&mut column[end.node]);
                    }
                }
                factor.forward(simd, graph, nodes, column);
            }
            let is_nonzero =
                |node: &usize| (0..3).any(|a| !is_zero(&columns_of_y[a * height + node]));
            self.nonzero_nodes[k].clear();
            self.nonzero_nodes[k].extend((0..height).filter(is_nonzero));
        }

        self.delassus.resize(count * count, DMat3::ZERO);
        self.steps.clear();
        for (i, contact) in self.list.iter().enumerate() {
            let mut alone = DMat3::ZERO;
            for (j, other) in self.list.iter().enumerate().take(i + 1) {
                for a in 0..3 {
                    *alone.col_mut(a) = DVec3::ZERO;
                    for (moved, twist) in other.velocity_changes(graph, DVec3::AXES[a]) {
                        *alone.col_mut(a) +=
                            contact.velocity(|body| if body == moved { twist } else { [0.0; 6] });
                    }
                }
                let mut response = alone;
                for a in 0..3 {
                    let column = &self.columns_of_y[(3 * j + a) * height..][..height];
                    *response.col_mut(a) -= self.through(simd, i, factor, column);
                }
                (self.delassus[j * count + i], self.delassus[i * count + j]) =
                    (response.transpose(), response);
            }
            self.steps.push(steps(self.delassus[i * count + i], alone, contact.normal));
        }
    }

    /// `Yᵀ D⁻¹ y`, for the three columns of `Y` that belong to one contact.
    #[inline(always)]
    fn through<S: Simd>(&self, simd: S, contact: usize, factor: &Factor, y: &[PerRow]) -> DVec3 {
        let mut sums = [load(simd, &[0.0; WIDTH]); 3];
        for &node in &self.nonzero_nodes[contact] {
            let scaled = load(simd, &y[node]) * load(simd, &factor.inverse[node]);
            for (a, sum) in sums.iter_mut().enumerate() {
                *sum += load(simd, &self.columns_of_y[(3 * contact + a) * y.len() + node]) * scaled;
            }
        }
        DVec3::new(total(sums[0]), total(sums[1]), total(sums[2]))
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
        (graph, factor): (&Graph, &Factor),
        (rounds, has_friction): (usize, bool),
        y: &mut [PerRow],
        velocities: &mut [Twist],
    ) -> UpdateSize {
        self.velocities.clear();
        self.guesses.clear();
        for (k, contact) in self.list.iter().enumerate() {
            let own = contact.velocity(|body| velocities[body]) + contact.bias;
            self.velocities.push(own + self.through(simd, k, factor, y));
            self.guesses.push(contact.impulse);
        }
        let last = self.iterate(rounds, has_friction);
        for (k, contact) in self.list.iter().enumerate() {
            let change = contact.impulse - self.guesses[k];
            for (body, twist) in contact.velocity_changes(graph, change) {
                velocities[body].iter_mut().zip(twist).for_each(|(sum, part)| *sum += part);
            }
            for &node in &self.nonzero_nodes[k] {
                let mut sum = load(simd, &y[node]);
                for a in 0..3 {
                    sum -= load(simd, &self.columns_of_y[(3 * k + a) * y.len() + node]) * change[a];
                }
                sum.store_array(&mut y[node]);
            }
        }
        last
    }

    fn iterate(&mut self, rounds: usize, has_friction: bool) -> UpdateSize {
        let (mut nncg, mut beta, mut last) = (Nncg::new(), 0.0, UpdateSize::default());
        self.earlier.resize(self.list.len(), Default::default());
        for _ in 0..rounds {
            for ((contact, velocity), earlier) in
                self.list.iter_mut().zip(&mut self.velocities).zip(&mut self.earlier)
            {
                let before = std::mem::replace(earlier, [*velocity, contact.impulse]);
                if beta > 0.0 {
                    *velocity += (*velocity - before[0]) * beta;
                    contact.impulse += (contact.impulse - before[1]) * beta;
                }
            }
            last = UpdateSize::default();
            let normal_energy: f64 =
                (0..self.list.len()).map(|k| self.update(k, has_friction, &mut last)).sum();
            if last.energy <= tuning::CONTACT_TOLERANCE * tuning::CONTACT_TOLERANCE * normal_energy
            {
                break;
            }
            beta = nncg.beta(last.energy);
        }
        last
    }

    /// The Coulomb update of contact `k`, as in the sweep's kernel. Adds its size to `size`, and returns `λₙ² Wₙₙ`.
    #[inline(always)]
    fn update(&mut self, k: usize, has_friction: bool, size: &mut UpdateSize) -> f64 {
        let (row, contact) = (&self.delassus[k * self.velocities.len()..], &mut self.list[k]);
        let ([along, across], n, velocity) = (self.steps[k], contact.normal, self.velocities[k]);
        let mut count = |energy, squared| {
            *size += UpdateSize { energy, velocity_squared: squared, peak_squared: squared }
        };
        if along == 0.0 {
            count(0.0, velocity.dot(n).min(0.0).powi(2));
            return 0.0;
        }
        let before = contact.impulse.dot(n);
        let pressure = (before - velocity.dot(n) * along).max(0.0);
        let mut impulse = n * pressure;
        if has_friction && pressure > 0.0 {
            let slip = velocity + row[k] * n * (pressure - before);
            let shear = (contact.impulse - slip * across).reject_from_normalized(n);
            impulse += shear.clamp_length_max(contact.friction * pressure);
        }
        let change = impulse - std::mem::replace(&mut contact.impulse, impulse);
        if change != DVec3::ZERO {
            let own = row[k] * change;
            count(own.dot(change), own.length_squared());
            for (velocity, response) in self.velocities.iter_mut().zip(row) {
                *velocity += response.transpose_mul_vec3(change);
            }
        }
        pressure * pressure / along
    }
}

/// A contact's step lengths: the inverses of `nᵀ W n` and of the larger tangential eigenvalue of its block `W`. Both
/// are zero if the joints lock the contact, judged against `alone`, which is the block that it would have with no
/// joints.
fn steps(response: DMat3, alone: DMat3, n: DVec3) -> [f64; 2] {
    let (normal, own) = (n.dot(response * n), n.dot(alone * n));
    if normal <= tuning::LOCKED_CONTACT * own {
        return [0.0; 2];
    }
    [
        1.0 / normal,
        1.0 / crate::contact::jacobian::tangent_delassus(response, n)[0]
            .max(tuning::MIN_TANGENT_DELASSUS * normal),
    ]
}
