//! An articulation's linear response to a change of velocity, with which the GPU stands in for the factor.

use super::Articulation;
use super::node::Twist;
use fearless_simd::dispatch;

impl Articulation {
    /// The change that the rows make to all the bodies' velocities, if something else adds one to this `component` of
    /// the velocity of `body`. It uses the last solve's factor, so the same rows stay at their bounds.
    pub(crate) fn response(&mut self, body: usize, component: usize) -> &[Twist] {
        let mut disturbed = vec![[0.0; 6]; self.bodies.len()];
        disturbed[body][component] = 1.0;
        for &original in &self.graph.split_from {
            disturbed.push(disturbed[original]);
        }
        let rate = |&(node, lane): &(usize, usize)| {
            dispatch!(self.level(), simd => self.graph.rates(simd, &self.nodes[node], &disturbed))
                [lane]
        };
        let mut errors: Vec<_> = self.places.iter().map(rate).collect();
        self.correct(&mut errors)
    }
}
