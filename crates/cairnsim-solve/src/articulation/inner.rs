//! The inner iteration over an articulation's condensed contacts: projected Gauss-Seidel with NNCG, on their dense
//! Delassus operator `W`. Vectors are in each contact's frame, whose x is its normal.

use super::node::{Lanes, WIDTH, combine, load_all};
use crate::nncg::Nncg;
use crate::pass::UpdateSize;
use cairnsim_tuning::articulations as tuning;
use fearless_simd::Simd;
use glam::{DMat3, DVec3, Vec3Swizzles};

/// The contacts whose velocities share one SIMD vector. Each takes four lanes, of which the last is zero.
const SHARING: usize = WIDTH / 4;

#[derive(Clone, Default)]
pub(super) struct InnerContact {
    pub impulse: DVec3,
    /// Its impulse after the iteration before the last, for NNCG.
    earlier: DVec3,
    friction: f64,
    /// Its own block of `W`.
    block: DMat3,
    /// Its step lengths: the inverses of the normal entry and of the larger tangential eigenvalue of that block. Both
    /// are zero if the joints lock it.
    steps: [f64; 2],
}

#[derive(Clone, Default)]
pub(super) struct InnerProblem {
    pub contacts: Vec<InnerContact>,
    velocities: Vec<Lanes>,
    /// The velocities after the iteration before the last.
    earlier: Vec<Lanes>,
    /// For each contact in turn, its three columns of `W` beside each vector of the velocities.
    delassus: Vec<[Lanes; 3]>,
}

impl InnerProblem {
    pub fn resize(&mut self, count: usize) {
        if count != self.contacts.len() {
            let vectors = count.div_ceil(SHARING);
            self.contacts.resize_with(count, InnerContact::default);
            self.earlier.resize(vectors, Lanes::ZERO);
            self.velocities.clear();
            self.velocities.resize(vectors, Lanes::ZERO);
            self.delassus.clear();
            self.delassus.resize(count * vectors, [Lanes::ZERO; 3]);
        }
    }

    /// Sets the velocities that the impulses of contact `j` give to contact `i`, and the reverse.
    #[inline(always)]
    pub fn set_block(&mut self, [i, j]: [usize; 2], block: DMat3) {
        self.set_one_block([j, i], block.transpose());
        self.set_one_block([i, j], block);
    }

    #[inline(always)]
    fn set_one_block(&mut self, [i, j]: [usize; 2], block: DMat3) {
        let columns = &mut self.delassus[j * self.velocities.len() + i / SHARING];
        for (a, column) in columns.iter_mut().enumerate() {
            set_part(column, i, block.col(a));
        }
    }

    /// Gives contact `k` the velocity that it has with this first guess of its `impulse`.
    #[inline(always)]
    pub fn start(&mut self, k: usize, velocity: DVec3, impulse: DVec3, friction: f64) {
        set_part(&mut self.velocities[k / SHARING], k, velocity);
        (self.contacts[k].impulse, self.contacts[k].friction) = (impulse, friction);
    }

    /// Sets a contact's own block. `alone` is the normal entry that it would have with no joints.
    #[inline(always)]
    pub fn set_diagonal(&mut self, k: usize, block: DMat3, alone: f64) {
        self.set_one_block([k, k], block);
        self.contacts[k].block = block;
        let (normal, [a, b, c]) =
            (block.x_axis.x, [block.y_axis.y, block.z_axis.z, block.y_axis.z]);
        let tangent = 0.5 * (a + b) + (0.25 * (a - b) * (a - b) + c * c).sqrt();
        self.contacts[k].steps = match normal <= tuning::LOCKED_CONTACT * alone {
            true => [0.0; 2],
            false => [1.0 / normal, 1.0 / tangent.max(tuning::MIN_TANGENT_DELASSUS * normal)],
        };
    }

    /// Makes up to so many `rounds`, and returns the size of the last one's update.
    #[inline(always)]
    pub fn iterate<S: Simd>(&mut self, simd: S, rounds: usize) -> UpdateSize {
        let (mut nncg, mut beta, mut last) = (Nncg::new(), 0.0, UpdateSize::default());
        for _ in 0..rounds {
            for (velocity, earlier) in self.velocities.iter_mut().zip(&mut self.earlier) {
                let now = velocity.load(simd);
                if beta > 0.0 {
                    velocity.store(now + (now - earlier.load(simd)) * beta);
                }
                earlier.store(now);
            }
            for InnerContact { impulse, earlier, .. } in &mut self.contacts {
                for a in 0..3 {
                    let now = impulse[a];
                    if beta > 0.0 {
                        impulse[a] += (now - earlier[a]) * beta;
                    }
                    earlier[a] = now;
                }
            }
            last = UpdateSize::default();
            let mut normal_energy = 0.0;
            for k in 0..self.contacts.len() {
                normal_energy += self.update(simd, k, &mut last);
            }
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
    fn update<S: Simd>(&mut self, simd: S, k: usize, size: &mut UpdateSize) -> f64 {
        let InnerContact { impulse, friction, block, steps: [along, across], .. } =
            &mut self.contacts[k];
        let velocity = DVec3::from_slice(&self.velocities[k / SHARING][4 * (k % SHARING)..]);
        let mut count = |energy, squared| {
            *size += UpdateSize { energy, velocity_squared: squared, peak_squared: squared }
        };
        if *along == 0.0 {
            count(0.0, velocity.x.min(0.0).powi(2));
            return 0.0;
        }
        let (before, mut after) = (*impulse, DVec3::ZERO);
        let pressure = before.x - velocity.x * *along;
        if pressure > 0.0 {
            let slip = velocity.yz() + block.x_axis.yz() * (pressure - before.x);
            let shear = (before.yz() - slip * *across).clamp_length_max(*friction * pressure);
            after = DVec3::new(pressure, shear.x, shear.y);
        }
        let change = after - before;
        if change != DVec3::ZERO {
            let columns = &self.delassus[k * self.velocities.len()..][..self.velocities.len()];
            for (velocity, columns) in self.velocities.iter_mut().zip(columns) {
                let gain = combine(&load_all::<S, 3>(simd, columns), &change.to_array());
                velocity.store(velocity.load(simd) + gain);
            }
            let own = *block * change;
            count(own.dot(change), own.length_squared());
            *impulse = after;
        }
        after.x * after.x * block.x_axis.x
    }
}

/// Sets the lanes of contact `k` in its vector.
#[inline(always)]
fn set_part(lanes: &mut Lanes, k: usize, value: DVec3) {
    let first = 4 * (k % SHARING);
    (lanes[first], lanes[first + 1], lanes[first + 2]) = (value.x, value.y, value.z);
}
