//! A static bounding volume hierarchy (BVH) over the triangles of a mesh or the parts of a compound.
//!
//! Each node has four children, whose axis-aligned boxes are tested in one SIMD comparison.

use super::bounds::{self, Bounds};
use glam::{DVec3, Vec4};
use std::ops::ControlFlow;

/// Set in a child that is the index of a piece, and clear in one that is the index of a node.
const LEAF_BIT: u32 = 1 << 31;
/// The size of the traversal stack. Up to three siblings wait at each level, and 2³¹ pieces make 16 levels.
const MAX_PENDING: usize = 3 * 16 + 1;

/// The nodes of the hierarchy, with the root first.
#[derive(Debug)]
pub(crate) struct Bvh(Vec<Node>);

/// The boxes of up to four children, stored axis by axis. Rounding to `f32` is monotonic, so boxes that intersect in
/// `f64` still intersect.
#[derive(Debug)]
struct Node {
    low: [Vec4; 3],
    high: [Vec4; 3],
    children: [u32; 4],
}

/// The bounding box of a triangle or a part, and its index.
struct Piece {
    bounds: Bounds,
    index: u32,
}

fn bounds_of(pieces: &[Piece]) -> Bounds {
    bounds::of_points(pieces.iter().flat_map(|piece| piece.bounds))
}

/// Splits pieces at their median, along the axis that gives the two halves the least surface area. That criterion puts
/// opposite walls of a vessel in different halves, so that neither box holds the empty interior.
fn halves(pieces: &mut [Piece]) -> [&mut [Piece]; 2] {
    let middle = pieces.len() / 2;
    let mut halve = |axis: usize| {
        let centre = |Piece { bounds: [low, high], .. }: &Piece| low[axis] + high[axis];
        pieces.select_nth_unstable_by(middle, |p, q| {
            centre(p).total_cmp(&centre(q)).then(p.index.cmp(&q.index))
        });
        let sizes = [&pieces[..middle], &pieces[middle..]].map(bounds_of).map(|[l, h]| h - l);
        sizes.iter().map(|s| s.x * s.y + s.y * s.z + s.z * s.x).sum::<f64>()
    };
    if middle > 0 {
        let surfaces = DVec3::from([0, 1, 2].map(&mut halve));
        halve(surfaces.min_position());
    }
    pieces.split_at_mut(middle).into()
}

impl Bvh {
    pub fn new(pieces: impl Iterator<Item = Bounds>) -> Self {
        let mut tree = Self(Vec::new());
        tree.add_subtree(
            &mut pieces.zip(0..).map(|(bounds, index)| Piece { bounds, index }).collect::<Vec<_>>(),
        );
        tree
    }

    /// Appends a node for `pieces` and all its descendants, and returns that node's index.
    fn add_subtree(&mut self, pieces: &mut [Piece]) -> u32 {
        let at = self.0.len();
        // An absent child keeps a box of NaN, which intersects nothing.
        self.0.push(Node { low: [Vec4::NAN; 3], high: [Vec4::NAN; 3], children: [0; 4] });
        for (k, quarter) in halves(pieces).into_iter().flat_map(halves).enumerate() {
            let [low, high] = bounds_of(quarter).map(|corner| corner.as_vec3());
            self.0[at].children[k] = match quarter {
                [] => continue,
                [piece] => LEAF_BIT | piece.index,
                _ => self.add_subtree(quarter),
            };
            for axis in 0..3 {
                (self.0[at].low[axis][k], self.0[at].high[axis][k]) = (low[axis], high[axis]);
            }
        }
        at as u32
    }

    /// Calls `each` with the index of every piece whose box intersects `bounds`, until `each` breaks.
    #[inline]
    pub fn search(
        &self,
        bounds: Bounds,
        mut each: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let [low, high] = bounds.map(|corner| corner.as_vec3().to_array().map(Vec4::splat));
        let (mut pending, mut count) = ([0; MAX_PENDING], 1);
        while count > 0 {
            count -= 1;
            if pending[count] >= LEAF_BIT {
                each((pending[count] - LEAF_BIT) as usize)?;
                continue;
            }
            let node = &self.0[pending[count] as usize];
            let meets =
                |axis: usize| node.low[axis].cmple(high[axis]) & low[axis].cmple(node.high[axis]);
            let met = (meets(0) & meets(1) & meets(2)).bitmask();
            for (k, &child) in node.children.iter().enumerate() {
                pending[count] = child;
                count += (met >> k & 1) as usize;
            }
        }
        ControlFlow::Continue(())
    }

    /// Calls `each` with the index of every piece whose box intersects `bounds`.
    #[inline]
    pub fn visit(&self, bounds: Bounds, mut each: impl FnMut(usize)) {
        let _ = self.search(bounds, |piece| {
            each(piece);
            ControlFlow::Continue(())
        });
    }
}
