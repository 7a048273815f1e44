//! Heightfields as users describe and read them.

use super::{Form, Shape, or_invalid, within_range};
use crate::base::error::{Result, invalid, length};
use crate::base::ids::MaterialId;
use cairnsim_collide::{Geometry, Heightfield};
use glam::{DVec2, Vec3Swizzles};
use std::sync::Arc;

/// The label of a cell that has the material of its body. Any other label is the index of a material.
const OWN_MATERIAL: u16 = u16::MAX;

/// The material that a cell's label stands for, unless that is its body's.
#[inline]
pub(crate) fn material_of(label: u16) -> Option<MaterialId> {
    (label != OWN_MATERIAL).then_some(MaterialId(label))
}

impl Shape {
    /// Terrain: a surface through `heights` on a grid, which collides as a [mesh](Self::mesh) does and is always fixed.
    ///
    /// The heights, in m, come in rows of so many `columns`, with x rising along a row and y from row to row. Each is
    /// that at the centre of a cell whose sides are `spacing`, and the first centre is at `origin`. Four neighbouring
    /// centres make two triangles, which meet along the diagonal on which x and y both rise. A height of NaN leaves
    /// out the triangles around it.
    #[doc(alias("terrain", "raster", "DEM"))]
    pub fn heightfield(
        heights: Vec<f64>,
        columns: usize,
        spacing: [f64; 2],
        origin: [f64; 2],
    ) -> Result<Self> {
        let spacing = DVec2::new(length("spacing", spacing[0])?, length("spacing", spacing[1])?);
        let origin = within_range([origin[0], origin[1], 0.0])?;
        if !heights.len().is_multiple_of(columns) {
            let why =
                format!("has {} heights, which make no whole rows of {columns}", heights.len());
            return invalid("shape", why);
        } else if let Some(height) = heights.iter().find(|height| height.abs() > 1e12) {
            let cure = "give one within 1e12 m, or NaN for a hole";
            return invalid("shape", format!("has the height {height:e}; {cure}"));
        }
        let (field, centre) = or_invalid(Heightfield::new(heights, columns, spacing))?;
        Ok(Self::of(Geometry::Heightfield(Arc::new(field), 1.0), origin + centre))
    }

    /// Gives each cell of a heightfield the material that `at` returns for the x and y of its centre. A cell for which
    /// it returns `None` has the material of its body.
    ///
    /// A contact takes its friction, its restitution and its resistance to rolling and spinning from the cell that it
    /// is in. In all other laws, each material must be like that of the body.
    pub fn with_materials(
        mut self,
        mut at: impl FnMut([f64; 2]) -> Option<MaterialId>,
    ) -> Result<Self> {
        let Self::Heightfield {
            form: Form { geometry: Geometry::Heightfield(field, scale), centre },
        } = &mut self
        else {
            return invalid("shape", "is no heightfield, so it has one material");
        };
        let label = |cell: usize| {
            let place = centre.xy() + field.sample_of(cell).xy() * *scale;
            at(place.into()).map_or(OWN_MATERIAL, |material| material.0)
        };
        let labels = (0..field.counts().element_product() as usize).map(label).collect();
        Arc::make_mut(field).labels = labels;
        Ok(self)
    }

    /// The number of a heightfield's cells along x and y.
    pub fn cells(&self) -> Option<[usize; 2]> {
        let Geometry::Heightfield(field, _) = self.checked().ok()?.0 else { return None };
        Some(field.counts().to_array().map(|count| count as usize))
    }
}
