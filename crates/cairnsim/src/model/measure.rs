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

/// What a measure measures, with the arguments of its constructor.
#[derive(Clone, Debug)]
pub(crate) enum Subject {
    Flow {
        point: [f64; 3],
        normal: [f64; 3],
        within: Option<Region>,
    },
    /// The averages over a region, and the number of cells along each axis if they are wanted on a grid.
    Bulk(Region, Option<[usize; 3]>),
    Wall(BodyId),
    Mixing(MaterialId, Region, [usize; 3]),
    Residence(OutletId),
}

impl Measure {
    fn of(subject: Subject) -> Self {
        Self { subject, active: [f64::NEG_INFINITY, f64::INFINITY] }
    }

    /// Measures the net `count` and `mass` of the bodies whose centres have crossed the plane through `point` in the
    /// direction of its `normal`, anywhere or `within` a region.
    pub fn flow(point: [f64; 3], normal: [f64; 3], within: impl Into<Option<Region>>) -> Self {
        Self::of(Subject::Flow { point, normal, within: within.into() })
    }

    /// Measures the `solid_fraction`, `coordination`, mean velocity (`vx`, `vy`, `vz`), `pressure` and stress (`sxx`,
    /// `syy`, `szz`, `sxy`, `syz`, `sxz`) of the free bodies in a region. Compression is positive.
    #[doc(alias = "stress", alias = "coordination number", alias = "porosity")]
    pub fn region(region: Region) -> Self {
        Self::of(Subject::Bulk(region, None))
    }

    /// Measures the quantities of [`Measure::region`] for a region that is a box. It also gathers a [`Field`] of their
    /// means over time, on a grid with this many `cells` along each axis.
    #[doc(alias = "coarse graining")]
    pub fn grid(region: Region, cells: [usize; 3]) -> Self {
        Self::of(Subject::Bulk(region, Some(cells)))
    }

    /// Measures the `normal_force` on a body, the `friction_power` at its contacts, and its `wear` so far, which is the
    /// sum of normal force times sliding distance. The measure's [`Field`] has the mean pressure and the wear of each
    /// triangle.
    #[doc(alias = "Archard", alias = "wear")]
    pub fn wall(body: BodyId) -> Self {
        Self::of(Subject::Wall(body))
    }

    /// Measures Lacey's `mixing_index` of one material among the others, by number, on a grid of `cells` over a
    /// region's bounding box. The index is 0 if the materials are fully segregated, and 1 on average in a random
    /// mixture.
    #[doc(alias = "segregation")]
    pub fn mixing(material: MaterialId, region: Region, cells: [usize; 3]) -> Self {
        Self::of(Subject::Mixing(material, region, cells))
    }

    /// Measures how many bodies have left by an outlet (`exits`), and the mean (`mean_residence`) and standard
    /// deviation (`residence_deviation`) of their times in the world. The measure's [`Field`] lists those bodies.
    pub fn residence(outlet: OutletId) -> Self {
        Self::of(Subject::Residence(outlet))
    }

    /// Makes the measure count only the steps whose middle lies between these times, in s.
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
    /// For each quantity: its name, its number of components, and the values of those components, cell after cell.
    pub arrays: Vec<(&'static str, usize, Vec<f64>)>,
}

/// The cells of a [`Field`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Cells {
    /// Equal boxes, with x changing fastest.
    #[non_exhaustive]
    Grid {
        /// The grid's lowest corner, in m.
        origin: [f64; 3],
        /// The lengths of the sides of one box, in m.
        spacing: [f64; 3],
        /// The number of boxes along each axis.
        counts: [usize; 3],
    },
    /// The triangles of a wall at its present pose, each as three corners in m.
    Triangles(Vec<[[f64; 3]; 3]>),
    /// The bodies that have left by an outlet, in the order that they left.
    Bodies,
}
