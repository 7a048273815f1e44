//! A mechanism as a linear map, for a device that has no factor.

use super::{Articulation, Twist};
use fearless_simd::dispatch;

impl Articulation {
    /// After a solve, and with the same rows at their bounds: what the rows add to the bodies' velocities, if
    /// something else adds one to this component of that body's.
    pub(crate) fn response(&mut self, body: usize, component: usize) -> &[Twist] {
        let mut disturbed = vec![[0.0; 6]; self.bodies.len()];
        disturbed[body][component] = 1.0;
        for &whole in &self.graph.wholes {
            disturbed.push(disturbed[whole]);
        }
        let rate = |&(node, lane): &(usize, usize)| {
            dispatch!(self.level(), simd => self.graph.rates(simd, &self.nodes[node], &disturbed))
                [lane]
        };
        let mut errors: Vec<_> = self.places.iter().map(rate).collect();
        self.correct(&mut errors)
    }
}
