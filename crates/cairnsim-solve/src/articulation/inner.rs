//! The inner iteration over an articulation's condensed contacts: projected Gauss-Seidel with NNCG, on their dense
//! Delassus operator `W`. Vectors are in each contact's frame, whose x is its normal.

use crate::nncg::Nncg;
use crate::pass::UpdateSize;
use cairnsim_tuning::articulations as tuning;
use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

#[derive(Clone, Default)]
pub(super) struct InnerContact {
    pub velocity: DVec3,
    pub impulse: DVec3,
    pub friction: f64,
    /// Its step lengths: the inverses of the normal entry and of the larger tangential eigenvalue of its block of `W`.
    /// Both are zero if the joints lock it.
    steps: [f64; 2],
    /// Its velocity and its impulse after the iteration before the last, for NNCG.
    earlier: [DVec3; 2],
}

#[derive(Clone, Default)]
pub(super) struct InnerProblem {
    pub contacts: Vec<InnerContact>,
    /// `W`, by columns of 3 × 3 blocks.
    delassus: Vec<DMat3>,
}

impl InnerProblem {
    pub fn resize(&mut self, count: usize) {
        self.contacts.resize_with(count, InnerContact::default);
        self.delassus.resize(count * count, DMat3::ZERO);
    }

    /// Sets the velocities that the impulses of contact `j` give to contact `i`, and the reverse.
    #[inline(always)]
    pub fn set_block(&mut self, [i, j]: [usize; 2], block: DMat3) {
        let count = self.contacts.len();
        (self.delassus[i * count + j], self.delassus[j * count + i]) = (block.transpose(), block);
    }

    /// Sets a contact's own block. `alone` is the normal entry that it would have with no joints.
    #[inline(always)]
    pub fn set_diagonal(&mut self, k: usize, block: DMat3, alone: f64) {
        self.set_block([k, k], block);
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
    pub fn iterate(&mut self, rounds: usize) -> UpdateSize {
        let (mut nncg, mut beta, mut last) = (Nncg::new(), 0.0, UpdateSize::default());
        for _ in 0..rounds {
            for InnerContact { velocity, impulse, earlier, .. } in &mut self.contacts {
                let before = std::mem::replace(earlier, [*velocity, *impulse]);
                if beta > 0.0 {
                    *velocity += (*velocity - before[0]) * beta;
                    *impulse += (*impulse - before[1]) * beta;
                }
            }
            last = UpdateSize::default();
            let mut normal_energy = 0.0;
            for k in 0..self.contacts.len() {
                normal_energy += self.update(k, &mut last);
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
    fn update(&mut self, k: usize, size: &mut UpdateSize) -> f64 {
        let column = &self.delassus[k * self.contacts.len()..];
        let InnerContact { velocity, impulse: before, friction, steps: [along, across], .. } =
            self.contacts[k];
        let mut count = |energy, squared| {
            *size += UpdateSize { energy, velocity_squared: squared, peak_squared: squared }
        };
        if along == 0.0 {
            count(0.0, velocity.x.min(0.0).powi(2));
            return 0.0;
        }
        let (pressure, mut impulse) = (before.x - velocity.x * along, DVec3::ZERO);
        if pressure > 0.0 {
            let slip = velocity.yz() + column[k].x_axis.yz() * (pressure - before.x);
            let shear: DVec2 = (before.yz() - slip * across).clamp_length_max(friction * pressure);
            impulse = DVec3::new(pressure, shear.x, shear.y);
        }
        let change = impulse - before;
        self.contacts[k].impulse = impulse;
        if change != DVec3::ZERO {
            let own = column[k] * change;
            count(own.dot(change), own.length_squared());
            for (contact, response) in self.contacts.iter_mut().zip(column) {
                contact.velocity += *response * change;
            }
        }
        impulse.x * impulse.x * column[k].x_axis.x
    }
}
