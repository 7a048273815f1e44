//! A tree of bounding boxes over the pieces of one shape.

use crate::mass::bounds;
use glam::{DVec3, Vec4};
use std::ops::ControlFlow;

/// The least and the greatest corner.
pub(crate) type Bounds = [DVec3; 2];

/// All of space.
pub(crate) const EVERYWHERE: Bounds = [DVec3::NEG_INFINITY, DVec3::INFINITY];

/// Marks a child that is a piece, and not a node.
const PIECE: u32 = 1 << 31;
/// Three siblings wait at each level, and 2³¹ pieces make 16 levels.
const MAX_PENDING: usize = 3 * 16 + 1;

#[derive(Debug)]
pub(crate) struct Bvh(Vec<Node>);

/// The boxes of up to four children, axis by axis, so that one comparison tests them all. Rounding to
/// `f32` keeps the order of numbers, so boxes that meet still do.
#[derive(Debug)]
struct Node {
    low: [Vec4; 3],
    high: [Vec4; 3],
    children: [u32; 4],
}

type Piece = (Bounds, u32);

fn around(pieces: &[Piece]) -> Bounds {
    bounds(pieces.iter().flat_map(|piece| piece.0))
}

/// Along the axis that leaves the least surface, which keeps the walls of a vessel apart, and its
/// empty middle out of their boxes.
fn halves(pieces: &mut [Piece]) -> [&mut [Piece]; 2] {
    let middle = pieces.len() / 2;
    let mut halve = |axis: usize| {
        let centre = |([low, high], _): &Piece| low[axis] + high[axis];
        pieces.select_nth_unstable_by(middle, |p, q| {
            centre(p).total_cmp(&centre(q)).then(p.1.cmp(&q.1))
        });
        let sizes = [&pieces[..middle], &pieces[middle..]].map(around).map(|[l, h]| h - l);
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
        tree.grow(&mut pieces.zip(0..).collect::<Vec<_>>());
        tree
    }

    fn grow(&mut self, pieces: &mut [Piece]) -> u32 {
        let at = self.0.len();
        // No comparison with an absent child's box is true.
        self.0.push(Node { low: [Vec4::NAN; 3], high: [Vec4::NAN; 3], children: [0; 4] });
        for (k, quarter) in halves(pieces).into_iter().flat_map(halves).enumerate() {
            let [low, high] = around(quarter).map(|corner| corner.as_vec3());
            self.0[at].children[k] = match quarter {
                [] => continue,
                [(_, piece)] => PIECE | *piece,
                _ => self.grow(quarter),
            };
            for axis in 0..3 {
                (self.0[at].low[axis][k], self.0[at].high[axis][k]) = (low[axis], high[axis]);
            }
        }
        at as u32
    }

    /// Calls `each` with the pieces whose boxes meet the given one, until it breaks.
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
            if pending[count] >= PIECE {
                each((pending[count] - PIECE) as usize)?;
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

    /// Calls `each` with all those pieces.
    #[inline]
    pub fn visit(&self, bounds: Bounds, mut each: impl FnMut(usize)) {
        let _ = self.search(bounds, |piece| {
            each(piece);
            ControlFlow::Continue(())
        });
    }
}
