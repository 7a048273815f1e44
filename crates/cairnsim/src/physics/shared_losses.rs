//! Shares the loss of simultaneous impacts among their contacts, so that none is negative.
//!
//! The law of impact gives only the loss of a whole group of bodies that press on each other. The work of one impulse
//! may be a gain, as at a contact that was parting and that the others close again. So each group's gains are taken off
//! its losses, in proportion to those. A lone impact keeps its own loss.

use super::touch::{Effects, Touch};
use crate::bodies::Bodies;
use cairnsim_solve::Components;
use glam::{DVec2, DVec3};

/// The gains and the losses of the groups of a kick.
pub(crate) struct SharedLosses {
    /// By dynamic slot, the slot at which its group has its sums.
    roots: Vec<u32>,
    /// The sum of the positive losses and that of the negative ones, in J, each along the normal and across it.
    sums: Vec<[DVec2; 2]>,
}

/// The work that the `points` of one pair have taken along the normal and across it, in J.
fn own_losses(points: &[Touch]) -> DVec2 {
    points.iter().map(|touch| DVec2::from(touch.work.losses)).sum()
}

/// Whether a pair has a part in its group. The gain of one that yields is energy that it had stored.
fn takes_part(points: &[Touch]) -> bool {
    points.iter().any(|touch| touch.impulse != DVec3::ZERO)
        && !points.iter().any(|touch| touch.work.yields)
}

impl SharedLosses {
    /// Those of the `effects` of every patch.
    pub fn new(bodies: &Bodies, effects: &[Effects]) -> Self {
        let pairs = |patch: usize| effects[patch].pairs().filter(|points| takes_part(points));
        let mut groups = Components::new(bodies.partition, &bodies.halo);
        groups.join_patches(|patch| pairs(patch).map(|points| points[0].pair));
        let slots = 0..bodies.partition.bodies() as u32;
        let roots: Vec<_> = slots.map(|slot| groups.root(slot)).collect();

        let plus = |a: [DVec2; 2], b: [DVec2; 2]| [a[0] + b[0], a[1] + b[1]];
        let mut sums = vec![[DVec2::ZERO; 2]; roots.len()];
        for points in (0..effects.len()).flat_map(pairs) {
            let (own, root) = (own_losses(points), roots[points[0].pair[0] as usize] as usize);
            sums[root] = plus(sums[root], [own.max(DVec2::ZERO), own.min(DVec2::ZERO)]);
        }
        groups.merge(&bodies.halo, &mut sums, plus);
        Self { roots, sums }
    }

    /// The loss of the pair that has these `points`, along the normal and across it, in J. It is negative only if the
    /// errors of the solve have let its whole group gain.
    pub fn of(&self, points: &[Touch]) -> [f64; 2] {
        let own = own_losses(points).to_array();
        if !takes_part(points) {
            return own;
        }
        let [losses, gains] = self.sums[self.roots[points[0].pair[0] as usize] as usize];
        // Friction gains if an impact reverses the slip. That too comes off the losses along the normal.
        let (mut nets, total) = (losses + gains, (losses + gains).element_sum());
        if total > 0.0 {
            nets = nets.clamp(DVec2::ZERO, DVec2::splat(total));
        }
        [0, 1].map(|k| match nets[k] {
            net if net * own[k] <= 0.0 => 0.0,
            net => own[k] * (net / if net > 0.0 { losses[k] } else { gains[k] }),
        })
    }
}
