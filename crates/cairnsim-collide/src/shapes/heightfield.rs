//! Heightfields: surfaces of triangles between heights on a regular grid.
//!
//! Only the heights are stored, and a triangle is made from them when it is needed. A pyramid of the least and the
//! greatest heights of square blocks serves as the bounding volume hierarchy.

use super::error::{MAX_HEIGHTS, ShapeError};
use super::facet::FacetRef;
use crate::math::bounds::{Bounds, EVERYWHERE};
use cairnsim_tuning::geometry::MIN_MESH_SIZE;
use cairnsim_tuning::terrain::MAX_DRAWN_SQUARES;
use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};
use std::ops::ControlFlow;

/// A block of the pyramid's lowest level has `2^LEAF_SHIFT` squares along each side.
const LEAF_SHIFT: u32 = 2;

/// The corners of the two triangles of a square, anticlockwise from above, as steps from its corner of least x and y.
const TRIANGLES: [[UVec2; 3]; 2] =
    [[UVec2::ZERO, UVec2::X, UVec2::ONE], [UVec2::ZERO, UVec2::ONE, UVec2::Y]];

/// A surface over the xy plane, with the centre of its bounding box at the origin. Each *sample* of the grid is the
/// centre of a *cell*, and four neighbouring samples are the corners of a *square*, which has two triangles.
#[derive(Clone, Debug)]
pub struct Heightfield {
    /// The number of samples along x and y.
    counts: UVec2,
    /// The distance between neighbouring samples along x and y.
    spacing: DVec2,
    /// The height of each sample, with x changing fastest. It is NaN in a hole.
    heights: Vec<f64>,
    /// Half of each side of the bounding box.
    pub(crate) half: DVec3,
    /// The levels of the pyramid, from the finest. The last has one block.
    levels: Vec<Level>,
    /// A number for each cell, which means nothing to this crate. The list may be empty.
    pub labels: Vec<u16>,
}

/// The blocks of one size.
#[derive(Clone, Debug)]
struct Level {
    counts: UVec2,
    /// The least and the greatest height of each block, with x changing fastest. Both are NaN within a hole.
    ranges: Vec<[f64; 2]>,
}

/// All pairs of indices from `first` to `last` inclusive, with x changing fastest.
fn indices(first: UVec2, last: UVec2) -> impl Iterator<Item = UVec2> {
    (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| UVec2::new(x, y)))
}

/// The range that holds all these. It passes over NaN.
fn union(ranges: impl Iterator<Item = [f64; 2]>) -> [f64; 2] {
    ranges.fold([f64::NAN; 2], |[low, high], [a, b]| [low.min(a), high.max(b)])
}

impl Level {
    fn new(counts: UVec2, range: impl Fn(UVec2) -> [f64; 2]) -> Self {
        Self { counts, ranges: indices(UVec2::ZERO, counts - 1).map(range).collect() }
    }

    fn range(&self, block: UVec2) -> [f64; 2] {
        self.ranges[(block.y * self.counts.x + block.x) as usize]
    }
}

impl Heightfield {
    /// Builds the surface of `heights` that are finite or NaN, in rows of so many `columns` along x. Also returns its
    /// centre, in a frame that has the first sample on its z axis.
    pub fn new(
        mut heights: Vec<f64>,
        columns: usize,
        spacing: DVec2,
    ) -> Result<(Self, DVec3), ShapeError> {
        if heights.len() > MAX_HEIGHTS {
            return Err(ShapeError::TooManyHeights);
        } else if columns < 2 || heights.len() / 2 < columns {
            return Err(ShapeError::NoSurface);
        }
        let counts = UVec2::new(columns as u32, (heights.len() / columns) as u32);
        let [low, high] = union(heights.iter().map(|&height| [height; 2]));
        let half = ((counts - 1).as_dvec2() * spacing).extend(high - low) / 2.0;
        let centre = half.with_z(low.midpoint(high));
        heights.iter_mut().for_each(|height| *height -= centre.z);
        let mut field =
            Self { counts, spacing, heights, half, levels: Vec::new(), labels: Vec::new() };

        let mut level = Level::new(((counts - 2) >> LEAF_SHIFT) + 1, |block| {
            let last = ((block + 1) << LEAF_SHIFT).min(counts - 1);
            union(indices(block << LEAF_SHIFT, last).map(|sample| [field.height(sample); 2]))
        });
        while level.counts != UVec2::ONE {
            let coarser = Level::new((level.counts + 1) / 2, |block| {
                let children = indices(block * 2, (block * 2 + 1).min(level.counts - 1));
                union(children.map(|child| level.range(child)))
            });
            field.levels.push(std::mem::replace(&mut level, coarser));
        }
        field.levels.push(level);
        match field.search(EVERYWHERE, |_| true, |_| ControlFlow::Break(())) {
            ControlFlow::Break(()) => Ok((field, centre)),
            ControlFlow::Continue(()) => Err(ShapeError::NoSurface),
        }
    }

    /// The number of cells along x and y.
    pub fn counts(&self) -> UVec2 {
        self.counts
    }

    /// The memory that its data take, in bytes.
    pub fn bytes(&self) -> usize {
        let pyramid = self.levels.iter().map(|level| size_of_val(&level.ranges[..]));
        size_of_val(&self.heights[..]) + size_of_val(&self.labels[..]) + pyramid.sum::<usize>()
    }

    /// Half the least side of its bounding box, but no less than a mesh of its outer radius would have.
    pub(crate) fn inner_radius(&self) -> f64 {
        self.half.min_element().max(MIN_MESH_SIZE * self.half.length())
    }

    /// The coordinates of `point` in the grid. They are whole numbers at the samples.
    #[inline]
    pub fn to_grid(&self, point: DVec2) -> DVec2 {
        (point + self.half.xy()) / self.spacing
    }

    /// The inverse of [`Self::to_grid`].
    #[inline]
    pub fn to_point(&self, in_grid: DVec2) -> DVec2 {
        in_grid * self.spacing - self.half.xy()
    }

    /// The index of the cell that holds `point`, with x changing fastest, if any does.
    #[inline]
    pub fn cell_at(&self, point: DVec2) -> Option<usize> {
        let cell = (self.to_grid(point) + 0.5).floor();
        let is_within = cell.cmpge(DVec2::ZERO).all() && cell.cmplt(self.counts.as_dvec2()).all();
        is_within.then(|| self.index(cell.as_uvec2()))
    }

    /// The sample of the cell that has this index. Its height is NaN in a hole.
    pub fn sample_of(&self, cell: usize) -> DVec3 {
        self.sample(self.indices_of(cell as u32))
    }

    /// The height of the surface at `point`, unless that is beyond its rim or in a hole.
    #[inline]
    pub fn height_at(&self, point: DVec2) -> Option<f64> {
        let at = self.to_grid(point);
        if !(at.cmpge(DVec2::ZERO).all() && at.cmple((self.counts - 1).as_dvec2()).all()) {
            return None;
        }
        let square = at.as_uvec2().min(self.counts - 2);
        let within = at - square.as_dvec2();
        let side = if within.x > within.y { UVec2::X } else { UVec2::Y };
        let [first, middle, last] =
            [UVec2::ZERO, side, UVec2::ONE].map(|step| self.height(square + step));
        let rise = (middle - first) * within.max_element() + (last - middle) * within.min_element();
        Some(first + rise).filter(|height| !height.is_nan())
    }

    #[inline(always)]
    fn index(&self, sample: UVec2) -> usize {
        (sample.y * self.counts.x + sample.x) as usize
    }

    #[inline(always)]
    fn indices_of(&self, index: u32) -> UVec2 {
        UVec2::new(index % self.counts.x, index / self.counts.x)
    }

    #[inline(always)]
    fn height(&self, sample: UVec2) -> f64 {
        self.heights[self.index(sample)]
    }

    #[inline(always)]
    fn sample(&self, sample: UVec2) -> DVec3 {
        self.to_point(sample.as_dvec2()).extend(self.height(sample))
    }

    /// The corners of a triangle, whose number is twice the index of its square's first sample, or one more.
    #[inline]
    pub(crate) fn corners(&self, triangle: u32) -> [DVec3; 3] {
        let (square, [a, b, c]) = (self.indices_of(triangle / 2), TRIANGLES[triangle as usize % 2]);
        [self.sample(square + a), self.sample(square + b), self.sample(square + c)]
    }

    /// A number that no triangle of another mesh or heightfield has. It is an address within the heights.
    pub(crate) fn address(&self, triangle: u32) -> usize {
        self.heights.as_ptr().addr() + triangle as usize
    }

    /// Calls `each` with every triangle whose box intersects `bounds`, until `each` breaks. It skips the blocks whose
    /// boxes are not `wanted`.
    #[inline]
    pub(crate) fn search<'a>(
        &'a self,
        bounds: Bounds,
        wanted: impl Fn(Bounds) -> bool,
        each: impl FnMut(FacetRef<'a>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let [low, high] = bounds;
        if !(low.cmple(self.half).all() && high.cmpge(-self.half).all()) {
            return ControlFlow::Continue(());
        }
        // The cast takes a coordinate below the grid to zero.
        let squares = bounds.map(|at| self.to_grid(at.xy()).as_uvec2().min(self.counts - 2));
        let span = squares[1].saturating_sub(squares[0]).max_element() >> LEAF_SHIFT;
        let level = (span.checked_ilog2().unwrap_or(0) as usize).min(self.levels.len() - 1);
        Search { field: self, heights: [low.z, high.z], wanted, each }.blocks(level, squares)
    }

    /// Calls `each` with every triangle whose box intersects `bounds`.
    #[inline]
    pub(crate) fn visit<'a>(&'a self, bounds: Bounds, mut each: impl FnMut(FacetRef<'a>)) {
        let every = |facet| {
            each(facet);
            ControlFlow::Continue(())
        };
        let _ = self.search(bounds, |_| true, every);
    }

    /// How many squares of the grid lie along each side of a square that is drawn.
    pub fn drawn_stride(&self) -> u32 {
        let squares = (self.counts - 1).as_dvec2().element_product();
        (squares / MAX_DRAWN_SQUARES as f64).sqrt().ceil() as u32
    }

    /// The triangles that are drawn, which join the samples at every [stride](Self::drawn_stride) and at the rim.
    pub(crate) fn drawn_triangles(&self) -> impl Iterator<Item = [DVec3; 3]> {
        let stride = self.drawn_stride();
        let triangles = indices(UVec2::ZERO, (self.counts - 2) / stride).flat_map(move |square| {
            let corner = |step: UVec2| self.sample(((square + step) * stride).min(self.counts - 1));
            TRIANGLES.map(|steps| steps.map(corner))
        });
        triangles.filter(|corners| corners.iter().all(|corner| corner.is_finite()))
    }
}

/// The arguments of a descent through the pyramid.
struct Search<'a, W, E> {
    field: &'a Heightfield,
    /// The least and the greatest height of the box that is searched.
    heights: [f64; 2],
    wanted: W,
    each: E,
}

impl<'a, W: Fn(Bounds) -> bool, E: FnMut(FacetRef<'a>) -> ControlFlow<()>> Search<'a, W, E> {
    /// Whether a range of heights meets the box.
    #[inline(always)]
    fn meets(&self, [low, high]: [f64; 2]) -> bool {
        low <= self.heights[1] && high >= self.heights[0]
    }

    /// Searches the squares from the `first` to the `last`, by the blocks of a `level`.
    fn blocks(&mut self, level: usize, [first, last]: [UVec2; 2]) -> ControlFlow<()> {
        let (field, shift) = (self.field, LEAF_SHIFT + level as u32);
        for block in indices(first >> shift, last >> shift) {
            let range = field.levels[level].range(block);
            let own = [first.max(block << shift), last.min(((block + 1) << shift) - 1)];
            let corner = |square: UVec2, z| field.to_point(square.as_dvec2()).extend(z);
            if self.meets(range)
                && (self.wanted)([corner(own[0], range[0]), corner(own[1] + 1, range[1])])
            {
                if level == 0 { self.squares(own) } else { self.blocks(level - 1, own) }?;
            }
        }
        ControlFlow::Continue(())
    }

    fn squares(&mut self, [first, last]: [UVec2; 2]) -> ControlFlow<()> {
        let field = self.field;
        for square in indices(first, last) {
            let [a, c] = [field.height(square), field.height(square + 1)];
            for (k, side) in [(0, UVec2::X), (1, UVec2::Y)] {
                let b = field.height(square + side);
                if !(a + b + c).is_nan() && self.meets([a.min(b).min(c), a.max(b).max(c)]) {
                    (self.each)(FacetRef::Sampled(field, 2 * field.index(square) as u32 + k))?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}
