//! An articulation's linear responses, which reuse the factor of the last solve. So the same rows stay at their bounds.

use super::Articulation;
use super::node::{Lanes, Place, Twist};
use crate::simd::lanes::align_stack;
use fearless_simd::dispatch;
use glam::DVec3;

impl Articulation {
    /// One step of Newton's method: finds the impulses that cancel an error in the velocity of each of the `locks` and
    /// of the other `rows`, in the order given. It overwrites each error with that impulse.
    pub fn correct(&mut self, locks: &mut [f64], rows: &mut [f64]) {
        self.work.fill(Lanes::ZERO);
        for (place, error) in self.locks.iter().zip(&*locks) {
            self.work[place.node()][place.lane()] = -error;
        }
        for group in &mut self.groups {
            self.work[group.place.node()][group.place.lane()] =
                -group.reduce_errors(&mut self.rows, rows);
        }
        self.respond();
        for (place, error) in self.locks.iter().zip(locks) {
            *error = self.work[place.node()][place.lane()];
        }
        for group in &self.groups {
            group.divide_change(
                &self.rows,
                self.work[group.place.node()][group.place.lane()],
                rows,
            );
        }
    }

    /// What the last [`Articulation::correct`] adds to the velocity and to the scaled spin of a body, by its index.
    #[inline]
    pub fn correction(&self, body: usize) -> [DVec3; 2] {
        [DVec3::from_slice(&self.spare[body]), DVec3::from_slice(&self.spare[body][3..])]
    }

    /// Turns the changes of the directions' velocities in `work` into the impulses that make them, and sets `spare` to
    /// the changes of the bodies' velocities.
    fn respond(&mut self) {
        self.spare.clear();
        self.spare.resize(self.graph.inverse_masses.len(), Lanes::ZERO);
        dispatch!(self.level(), simd => {
            align_stack();
            self.factor.forward(simd, &self.graph, &self.nodes, &mut self.work);
            self.factor.backward(simd, &self.graph, &self.nodes, &mut self.work);
            self.graph.push(simd, &self.work, &mut self.spare);
        });
    }

    /// The velocity that a unit impulse along a `row` gives that row, if all other rows act but not itself, in 1/kg.
    pub fn mobility(&mut self, row: usize) -> f64 {
        let group = &self.groups[self.rows[row].group];
        let (place, compliance) = (group.place, group.compliance());
        let beside = group.mass_beside(&self.rows, row);
        let (node, lane) = (place.node(), place.lane());
        self.work.fill(Lanes::ZERO);
        let of_direction = if self.factor.inverse[node][lane] != 0.0 {
            self.work[node][lane] = 1.0;
            1.0 / self.inverse_product() - compliance
        } else {
            // The factor lacks the direction. So give it a unit impulse, and let the others cancel what that does.
            self.list_free_rates(place);
            self.work[node][lane] - self.inverse_product()
        };
        1.0 / (1.0 / of_direction + beside)
    }

    /// Sets `work` to the velocity that a unit impulse at a `place` gives each direction, if no other acts.
    fn list_free_rates(&mut self, place: Place) {
        let level = self.level();
        for end in &self.graph.ends[self.nodes[place.node()].ends()] {
            let inverse_mass = &self.graph.inverse_masses[end.body];
            let change = std::array::from_fn(|d| end.jacobian[d][place.lane()] * inverse_mass[d]);
            let (moved, rates) =
                ((end.body, &[Lanes::of_twist(change)]), self.work.as_chunks_mut().0);
            dispatch!(level, simd => self.graph.add_rates(simd, moved, rates));
        }
    }

    /// `xᵀ W⁻¹ x`, for the `x` in `work`, which it overwrites.
    fn inverse_product(&mut self) -> f64 {
        dispatch!(self.level(), simd => {
            self.factor.forward(simd, &self.graph, &self.nodes, &mut self.work);
            let mut sum = Lanes::ZERO;
            for (y, inverse) in self.work.iter().zip(&self.factor.inverse) {
                sum.store(sum.load(simd) + y.load(simd) * inverse.load(simd) * y.load(simd));
            }
            sum.iter().sum()
        })
    }

    /// The change that the rows make to all the bodies' velocities, if something else adds one to this `component` of
    /// the velocity of `body`. The GPU stands in for the factor with these.
    pub(crate) fn response(
        &mut self,
        body: usize,
        component: usize,
    ) -> impl Iterator<Item = Twist> {
        let mut disturbed = vec![Lanes::ZERO; self.bodies.len()];
        disturbed[body][component] = 1.0;
        for &original in &self.graph.split_from {
            disturbed.push(disturbed[original]);
        }
        dispatch!(self.level(), simd => for (own, node) in self.work.iter_mut().zip(&self.nodes) {
            own.store(-self.graph.rates(simd, node, &disturbed));
        });
        self.respond();
        self.spare[..self.bodies.len()].iter().map(Lanes::twist)
    }
}
