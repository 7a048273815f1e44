//! A tree of bounding boxes over the pieces of one shape.

use crate::mass::bounds;
use glam::DVec3;

/// The least and the greatest corner.
pub(crate) type Bounds = [DVec3; 2];

/// Nodes lie in depth-first order, so a search needs no stack.
#[derive(Debug, Default)]
pub(crate) struct Bvh(Vec<Node>);

#[derive(Debug)]
struct Node {
    bounds: Bounds,
    /// The node after this one's subtree.
    next: u32,
    /// Of a leaf.
    piece: Option<u32>,
}

impl Bvh {
    pub fn new(pieces: impl Iterator<Item = Bounds>) -> Self {
        let mut pieces: Vec<_> = pieces.zip(0..).collect();
        let mut tree = Self(Vec::with_capacity(2 * pieces.len()));
        tree.grow(&mut pieces);
        tree
    }

    /// Halves the pieces along the axis that leaves the least surface, which keeps the walls of a
    /// vessel apart, and its empty middle out of their boxes.
    fn grow(&mut self, pieces: &mut [(Bounds, u32)]) {
        let around = |pieces: &[(Bounds, u32)]| bounds(pieces.iter().flat_map(|piece| piece.0));
        let (at, middle) = (self.0.len(), pieces.len() / 2);
        let piece = if let [(_, only)] = pieces { Some(*only) } else { None };
        self.0.push(Node { bounds: around(pieces), next: 0, piece });
        if middle > 0 {
            let mut halve = |axis: usize| {
                let centre = |([low, high], _): &(Bounds, u32)| low[axis] + high[axis];
                pieces.select_nth_unstable_by(middle, |p, q| {
                    centre(p).total_cmp(&centre(q)).then(p.1.cmp(&q.1))
                });
                let sizes = [&pieces[..middle], &pieces[middle..]].map(around).map(|[l, h]| h - l);
                sizes.iter().map(|s| s.x * s.y + s.y * s.z + s.z * s.x).sum::<f64>()
            };
            let surfaces = DVec3::from([0, 1, 2].map(&mut halve));
            halve(surfaces.min_position());
            let (lower, upper) = pieces.split_at_mut(middle);
            self.grow(lower);
            self.grow(upper);
        }
        self.0[at].next = self.0.len() as u32;
    }

    /// The pieces whose boxes meet the given one.
    #[inline]
    pub fn meeting(&self, [low, high]: Bounds) -> impl Iterator<Item = usize> {
        let mut at = 0;
        std::iter::from_fn(move || {
            loop {
                let node = self.0.get(at)?;
                let meets = (node.bounds[0].cmple(high) & low.cmple(node.bounds[1])).all();
                at = if meets { at + 1 } else { node.next as usize };
                if let (true, Some(piece)) = (meets, node.piece) {
                    return Some(piece as usize);
                }
            }
        })
    }
}
