//! Builds bounding volume hierarchies of boxes by median splits, in the pre-order that `walls.wgsl` traverses.

use super::data::Node;
use super::units::to_f32;
use crate::constants::NONE;
use cairnsim_tuning::gpu::BOUNDS_ROUNDING;
use glam::{DVec3, Vec3};

/// The lowest and the highest corner of a box, in the device's units.
pub(super) type Bounds = [DVec3; 2];

/// A triangle or a part of a wall, by its index, with the box round it.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub bounds: Bounds,
    pub piece: u32,
}

impl Leaf {
    /// Twice the centre of the box. It is finite even if the box is not.
    fn doubled_centre(&self) -> Vec3 {
        let [low, high] = self.bounds.map(|corner| Vec3::from(to_f32(corner)));
        low + high
    }
}

/// The box round two boxes.
pub(super) fn union([low, high]: Bounds, [a, b]: Bounds) -> Bounds {
    [low.min(a), high.max(b)]
}

/// Appends the hierarchy over one or more `leaves` to `nodes`, and returns its bounds. On the device, the first of
/// `nodes` will have the index `base`.
pub(super) fn build(nodes: &mut Vec<Node>, base: u32, leaves: &mut [Leaf]) -> Bounds {
    let at = nodes.len();
    nodes.push(Node::default());
    let (bounds, piece) = if let [only] = leaves {
        (only.bounds, only.piece)
    } else {
        let centres = leaves.iter().map(|leaf| [leaf.doubled_centre().as_dvec3(); 2]);
        let [low, high] = centres.reduce(union).unwrap_or_default();
        let (axis, half) = ((high - low).max_position(), leaves.len() / 2);
        leaves.select_nth_unstable_by(half, |p, q| {
            let order = p.doubled_centre()[axis].total_cmp(&q.doubled_centre()[axis]);
            order.then(p.piece.cmp(&q.piece))
        });
        let (first, second) = leaves.split_at_mut(half);
        (union(build(nodes, base, first), build(nodes, base, second)), NONE)
    };
    let rounding = bounds.map(|corner| BOUNDS_ROUNDING * corner.abs());
    let [low, high] = [bounds[0] - rounding[0], bounds[1] + rounding[1]].map(to_f32);
    nodes[at] = Node { low, high, piece, skip: base + nodes.len() as u32 };
    bounds
}
