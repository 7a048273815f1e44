//! Measures, as users describe and read them.

use crate::base::ids::{BodyId, MaterialId, OutletId};
use crate::model::region::Region;

/// Something to measure as a world steps. It never changes the motion.
#[derive(Clone, Debug)]
#[must_use]
pub struct Measure {
    pub(crate) subject: Subject,
    pub(crate) active: [f64; 2],
}

#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Flow { point: [f64; 3], normal: [f64; 3], within: Option<Region> },
    Bulk(Region, Option<[usize; 3]>),
    Wall(BodyId),
    Mixing(MaterialId, Region, [usize; 3]),
    Residence(OutletId),
}

impl Measure {
    fn of(subject: Subject) -> Self {
        Self { subject, active: [f64::NEG_INFINITY, f64::INFINITY] }
    }

    /// The net `count` and `mass` of the bodies whose centres have crossed a plane along its `normal`, anywhere or
    /// `within` a region.
    pub fn flow(point: [f64; 3], normal: [f64; 3], within: impl Into<Option<Region>>) -> Self {
        Self::of(Subject::Flow { point, normal, within: within.into() })
    }

    /// The `solid_fraction`, `coordination`, mean velocity (`vx`, `vy`, `vz`), `pressure` and stress (`sxx`,
    /// `syy`, `szz`, `sxy`, `syz`, `sxz`) of the free bodies in a region. Compression is positive.
    pub fn region(region: Region) -> Self {
        Self::of(Subject::Bulk(region, None))
    }

    /// The same for a box, with a [`Field`] of their means over time in so many `cells` along each axis.
    pub fn grid(region: Region, cells: [usize; 3]) -> Self {
        Self::of(Subject::Bulk(region, Some(cells)))
    }

    /// The `normal_force` on a body, the `friction_power` there, and its `wear` so far: the sum of normal force
    /// times sliding distance. Its [`Field`] has the mean pressure and the wear of each triangle.
    pub fn wall(body: BodyId) -> Self {
        Self::of(Subject::Wall(body))
    }

    /// Lacey's `mixing_index` of one material among the others, by number, over the `cells` of a region's box. It
    /// is 0 where they lie apart, and 1 on average in a random mixture.
    pub fn mixing(material: MaterialId, region: Region, cells: [usize; 3]) -> Self {
        Self::of(Subject::Mixing(material, region, cells))
    }

    /// How many bodies have left by an outlet (`exits`), and the `mean_residence` and `residence_deviation` of
    /// their times in the world. Its [`Field`] lists them.
    pub fn residence(outlet: OutletId) -> Self {
        Self::of(Subject::Residence(outlet))
    }

    /// Makes it count only the steps whose middle lies between these times.
    pub fn active(self, from: f64, until: f64) -> Self {
        Self { active: [from, until], ..self }
    }
}

/// What a measure has gathered so far, cell by cell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// What the cells are.
    pub cells: Cells,
    /// The name of each quantity, its number of components, and those of every cell in turn.
    pub arrays: Vec<(&'static str, usize, Vec<f64>)>,
}

/// The cells of a [`Field`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Cells {
    /// Equal boxes, with x changing fastest.
    #[non_exhaustive]
    Grid {
        /// The lowest corner.
        origin: [f64; 3],
        /// The sides of one box.
        spacing: [f64; 3],
        /// How many there are along each axis.
        counts: [usize; 3],
    },
    /// The triangles of a wall, where it is now.
    Triangles(Vec<[[f64; 3]; 3]>),
    /// Bodies, in the order that they left.
    Bodies,
}
