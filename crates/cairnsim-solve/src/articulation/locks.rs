//! The locks of a joint, whose Jacobians are found together in the lanes of SIMD vectors.

use super::Articulation;
use super::node::{Lanes, Place, WIDTH, transposed, zero};
use crate::simd::lanes::align_stack;
use fearless_simd::dispatch;
use glam::{DMat3, DVec3};

/// A row with no compliance and no bounds, which acts at a joint's anchor.
#[derive(Clone, Copy, Default)]
pub struct Lock {
    /// The impulse on the joint's second body from a unit impulse on the lock.
    pub force: DVec3,
    /// The moment about the anchor that goes with it, in m.
    pub torque: DVec3,
    /// See [`Row::bias`](crate::Row::bias).
    pub bias: f64,
    /// The warm start of its impulse, in N s.
    pub impulse: f64,
}

/// How the locks of a joint act on one of its bodies.
pub struct Anchor<'a> {
    /// 1 for the joint's second body, and −1 for its first.
    pub sign: f64,
    /// The vector from the body's centre of mass to the anchor, in m.
    pub lever: DVec3,
    /// The matrix that turns the body's scaled spin into angular velocity.
    pub unscale: &'a DMat3,
}

impl Articulation {
    /// Adds up to six `locks`. `anchors` has one for each of the bodies given to [`Articulation::select_bodies`].
    pub fn add_locks(&mut self, locks: &[Lock], anchors: &[Anchor]) {
        if locks.is_empty() {
            return;
        }
        self.open_node();
        let (level, index) = (self.level(), self.nodes.len() - 1);
        self.locks.extend((0..locks.len()).map(|lane| Place(index * WIDTH + lane)));
        let node = &mut self.nodes[index];
        (node.directions, self.room) = (locks.len(), WIDTH - locks.len());
        let ends = &mut self.graph.ends[node.ends().start..];
        dispatch!(level, simd => {
            align_stack();
            let mut rows = [zero(simd); WIDTH];
            for (k, row) in rows.iter_mut().enumerate().take(6) {
                if let Some(&Lock { force: f, torque: t, bias, impulse }) = locks.get(k) {
                    *row = Lanes([f.x, f.y, f.z, t.x, t.y, t.z, bias, impulse]).load(simd);
                }
            }
            let [fx, fy, fz, tx, ty, tz, bias, impulse] = transposed(rows);
            node.bias.store(bias);
            node.impulse.store(impulse);
            for (end, &Anchor { sign, lever: r, unscale }) in ends.iter_mut().zip(anchors) {
                let x = (tx + fz * r.y - fy * r.z) * sign;
                let y = (ty + fx * r.z - fz * r.x) * sign;
                let z = (tz + fy * r.x - fx * r.y) * sign;
                for (d, &force) in [fx, fy, fz].iter().enumerate() {
                    let axis = unscale.col(d);
                    end.jacobian[d].store(force * sign);
                    end.jacobian[3 + d].store(x * axis.x + y * axis.y + z * axis.z);
                }
            }
        });
    }
}
