//! A mechanism's own contacts: those with fixed bodies, and between its parts.
//!
//! The sweeps see only the mass of the part that touches, so a light foot under a heavy trunk would take
//! hundreds of them. Here the same contacts are updated again, with the response of the whole mechanism:
//! `W = J_c M⁻¹ J_cᵀ − Yᵀ D⁻¹ Y`, where `Y = L⁻¹ J M⁻¹ J_cᵀ`.

use super::factor::{Factor, is_zero, load, total};
use super::graph::Graph;
use super::{Lane, Node, Twist, WIDTH};
use crate::nncg::Nncg;
use crate::pass::Change;
use fearless_simd::{Simd, prelude::*};
use glam::{DMat3, DVec3};

/// The work grows as the square of their number. Any others are left to the sweeps.
const MAX_CONTACTS: usize = 24;
/// The mechanism cannot move a contact whose response is below this share of its part's own.
const LOCKED: f64 = 1e-10;
/// Updates stop once they are below this share of the impulses.
const SETTLED: f64 = 1e-6;

#[derive(Clone)]
pub(crate) struct Foot {
    /// Its patch, and its number there.
    pub place: (usize, usize),
    /// Each body, with the sign of its share and its lever.
    pub ends: [Option<(usize, f64, DMat3)>; 2],
    pub normal: DVec3,
    pub friction: f64,
    pub bias: DVec3,
    pub impulse: DVec3,
}

impl Foot {
    #[inline(always)]
    fn velocity(&self, of: impl Fn(usize) -> Twist) -> DVec3 {
        let share = |&(body, sign, lever): &(usize, f64, DMat3)| {
            let twist = of(body);
            (DVec3::from_slice(&twist) + lever * DVec3::from_slice(&twist[3..])) * sign
        };
        self.ends.iter().flatten().map(share).sum()
    }

    /// What `impulse` does to each body alone.
    #[inline(always)]
    fn kicks(&self, graph: &Graph, impulse: DVec3) -> impl Iterator<Item = (usize, Twist)> {
        self.ends.iter().flatten().map(move |&(body, sign, lever)| {
            let [linear, angular] =
                graph.inverse_masses[body].map(|inverse_mass| inverse_mass * sign);
            let (v, s) = (impulse * linear, lever.transpose() * impulse * angular);
            (body, [v.x, v.y, v.z, s.x, s.y, s.z])
        })
    }
}

#[derive(Clone, Default)]
pub(super) struct Footing {
    pub feet: Vec<Foot>,
    /// The three columns of `Y` for each foot, node by node.
    echoes: Vec<Lane>,
    /// For each foot, the nodes where those are not zero.
    reached: Vec<Vec<usize>>,
    /// `W`, foot by foot.
    responses: Vec<DMat3>,
    /// For each foot, the lengths of its steps along the normal and across it.
    steps: Vec<[f64; 2]>,
    /// For each foot: its velocity, its impulse before the updates, and both as the round before left them.
    velocities: Vec<DVec3>,
    guesses: Vec<DVec3>,
    earlier: Vec<[DVec3; 2]>,
}

impl Footing {
    /// Keeps the feet that carry most, or are about to.
    pub fn choose(&mut self) {
        if self.feet.len() > MAX_CONTACTS {
            let rank = |foot: &Foot| [-foot.impulse.dot(foot.normal), foot.bias.dot(foot.normal)];
            self.feet.sort_by(|p, q| {
                let (p, q) = (rank(p), rank(q));
                p[0].total_cmp(&q[0]).then(p[1].total_cmp(&q[1]))
            });
            self.feet.truncate(MAX_CONTACTS);
        }
    }

    #[inline(always)]
    pub fn condense<S: Simd>(&mut self, simd: S, graph: &Graph, nodes: &[Node], factor: &Factor) {
        let (count, height) = (self.feet.len(), nodes.len());
        self.echoes.clear();
        self.echoes.resize(3 * count * height, [0.0; WIDTH]);
        self.reached.resize(count, Vec::new());
        for (k, foot) in self.feet.iter().enumerate() {
            let echoes = &mut self.echoes[3 * k * height..][..3 * height];
            for (a, axis) in DVec3::AXES.into_iter().enumerate() {
                let echo = &mut echoes[a * height..][..height];
                for (body, twist) in foot.kicks(graph, axis) {
                    for end in graph.ends_of[body].iter().map(|&end| &graph.ends[end]) {
                        let mut sum = load(simd, &echo[end.node]);
                        for (lane, velocity) in end.jacobian.iter().zip(twist) {
                            sum += load(simd, lane) * velocity;
                        }
                        sum.store_array(&mut echo[end.node]);
                    }
                }
                factor.forward(simd, graph, nodes, echo);
            }
            let is_reached = |node: &usize| (0..3).any(|a| !is_zero(&echoes[a * height + node]));
            self.reached[k].clear();
            self.reached[k].extend((0..height).filter(is_reached));
        }

        self.responses.resize(count * count, DMat3::ZERO);
        self.steps.clear();
        for (i, foot) in self.feet.iter().enumerate() {
            let mut alone = DMat3::ZERO;
            for (j, other) in self.feet.iter().enumerate().take(i + 1) {
                for a in 0..3 {
                    *alone.col_mut(a) = DVec3::ZERO;
                    for (kicked, twist) in other.kicks(graph, DVec3::AXES[a]) {
                        *alone.col_mut(a) +=
                            foot.velocity(|body| if body == kicked { twist } else { [0.0; 6] });
                    }
                }
                let mut response = alone;
                for a in 0..3 {
                    let echo = &self.echoes[(3 * j + a) * height..][..height];
                    *response.col_mut(a) -= self.through(simd, i, factor, echo);
                }
                (self.responses[j * count + i], self.responses[i * count + j]) =
                    (response.transpose(), response);
            }
            self.steps.push(steps(self.responses[i * count + i], alone, foot.normal));
        }
    }

    /// `Yᵀ D⁻¹ y` of one foot.
    #[inline(always)]
    fn through<S: Simd>(&self, simd: S, foot: usize, factor: &Factor, y: &[Lane]) -> DVec3 {
        let mut sums = [load(simd, &[0.0; WIDTH]); 3];
        for &node in &self.reached[foot] {
            let scaled = load(simd, &y[node]) * load(simd, &factor.inverse[node]);
            for (a, sum) in sums.iter_mut().enumerate() {
                *sum += load(simd, &self.echoes[(3 * foot + a) * y.len() + node]) * scaled;
            }
        }
        DVec3::new(total(sums[0]), total(sums[1]), total(sums[2]))
    }

    /// Updates the feet up to `rounds` times, as they will move once the rows have had their turn. `y` is
    /// `L⁻¹` of what the rows have to make up for, and takes on the new impulses, as `velocities` do.
    /// Returns the size of the last round.
    #[inline(always)]
    pub fn settle<S: Simd>(
        &mut self,
        simd: S,
        (graph, factor): (&Graph, &Factor),
        (rounds, has_friction): (usize, bool),
        y: &mut [Lane],
        velocities: &mut [Twist],
    ) -> Change {
        self.velocities.clear();
        self.guesses.clear();
        for (k, foot) in self.feet.iter().enumerate() {
            let own = foot.velocity(|body| velocities[body]) + foot.bias;
            self.velocities.push(own + self.through(simd, k, factor, y));
            self.guesses.push(foot.impulse);
        }
        let last = self.iterate(rounds, has_friction);
        for (k, foot) in self.feet.iter().enumerate() {
            let change = foot.impulse - self.guesses[k];
            for (body, twist) in foot.kicks(graph, change) {
                velocities[body].iter_mut().zip(twist).for_each(|(sum, part)| *sum += part);
            }
            for &node in &self.reached[k] {
                let mut sum = load(simd, &y[node]);
                for a in 0..3 {
                    sum -= load(simd, &self.echoes[(3 * k + a) * y.len() + node]) * change[a];
                }
                sum.store_array(&mut y[node]);
            }
        }
        last
    }

    fn iterate(&mut self, rounds: usize, has_friction: bool) -> Change {
        let (mut momentum, mut beta, mut last) = (Nncg::new(), 0.0, Change::default());
        self.earlier.resize(self.feet.len(), Default::default());
        for _ in 0..rounds {
            for ((foot, velocity), earlier) in
                self.feet.iter_mut().zip(&mut self.velocities).zip(&mut self.earlier)
            {
                let before = std::mem::replace(earlier, [*velocity, foot.impulse]);
                if beta > 0.0 {
                    *velocity += (*velocity - before[0]) * beta;
                    foot.impulse += (foot.impulse - before[1]) * beta;
                }
            }
            last = Change::default();
            let borne: f64 =
                (0..self.feet.len()).map(|k| self.update(k, has_friction, &mut last)).sum();
            if last.energy <= SETTLED * SETTLED * borne {
                break;
            }
            beta = momentum.beta(last.energy);
        }
        last
    }

    /// As `Local::coulomb`. Returns the energy that the foot's normal impulse has by itself.
    #[inline(always)]
    fn update(&mut self, k: usize, has_friction: bool, size: &mut Change) -> f64 {
        let (row, foot) = (&self.responses[k * self.velocities.len()..], &mut self.feet[k]);
        let ([along, across], n, velocity) = (self.steps[k], foot.normal, self.velocities[k]);
        let mut count = |energy, squared| {
            *size += Change { energy, velocity_squared: squared, peak_squared: squared }
        };
        if along == 0.0 {
            count(0.0, velocity.dot(n).min(0.0).powi(2));
            return 0.0;
        }
        let before = foot.impulse.dot(n);
        let pressure = (before - velocity.dot(n) * along).max(0.0);
        let mut impulse = n * pressure;
        if has_friction && pressure > 0.0 {
            let slip = velocity + row[k] * n * (pressure - before);
            let shear = (foot.impulse - slip * across).reject_from_normalized(n);
            impulse += shear.clamp_length_max(foot.friction * pressure);
        }
        let change = impulse - std::mem::replace(&mut foot.impulse, impulse);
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

/// The inverses of the normal response, and of the larger tangential one. `alone` is its part's own.
fn steps(response: DMat3, alone: DMat3, n: DVec3) -> [f64; 2] {
    let (normal, own) = (n.dot(response * n), n.dot(alone * n));
    if normal <= LOCKED * own {
        return [0.0; 2];
    }
    [
        1.0 / normal,
        1.0 / crate::contact::jacobian::tangent_delassus(response, n)[0].max(1e-3 * normal),
    ]
}
