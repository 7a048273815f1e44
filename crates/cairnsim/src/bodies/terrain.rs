//! The walls that are heightfields: the ground under a point, and the material there.

use crate::base::error::{Result, invalid};
use crate::base::ids::{BodyId, MaterialId};
use crate::bodies::Bodies;
use crate::bodies::extras::Extras;
use crate::bodies::record::BodyState;
use crate::model::contact_law::ContactLaw;
use crate::model::material::Materials;
use crate::model::shape::heightfield::material_of;
use cairnsim_collide::{Heightfield, Placed, Shape};
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::collections::BTreeSet;

/// A wall that is a heightfield. Its *frame* is that of the collision library, with its centre at the origin.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub placed: Placed<'a>,
    pub field: &'a Heightfield,
    pub scale: f64,
    /// Its centre in the frame that users gave its shape, in m.
    pub centre: DVec3,
}

impl<'a> Terrain<'a> {
    /// The terrain that a `wall` is, if it is one.
    #[inline]
    pub fn of(extras: &'a Extras, wall: &BodyState) -> Option<Self> {
        let placed = extras.placed(wall);
        let Shape::Heightfield(field, scale) = placed.shape else { return None };
        Some(Self { placed, field, scale, centre: extras.of(wall)?.centre })
    }

    /// The terrain with this `id`, which users gave as the value of `key`.
    pub fn named(bodies: &'a Bodies, id: BodyId, key: &'static str) -> Result<Self> {
        let terrain = bodies.find(id).and_then(|wall| Self::of(&bodies.extras, wall));
        terrain.map_or_else(|| invalid(key, "is no heightfield; name the terrain"), Ok)
    }

    /// All the terrains of a world.
    pub fn all(bodies: &'a Bodies) -> Vec<Self> {
        let walls = bodies.fixed().iter().take_while(|_| bodies.extras.has_terrain);
        walls.filter_map(|wall| Self::of(&bodies.extras, wall)).collect()
    }

    /// If a `point` of the world is under any of some terrains and over none: the vertical vector from it to the nearest
    /// surface, in m.
    pub fn rise_to_surface(terrains: &[Self], point: DVec3) -> Option<DVec3> {
        let heights = terrains.iter().filter_map(|terrain| {
            let local = terrain.placed.local(point);
            Some((local.z - terrain.ground(local.xy())?.z, terrain.placed.orientation))
        });
        let (height, frame) = heights.max_by(|a, b| a.0.total_cmp(&b.0))?;
        (height < 0.0).then(|| frame * DVec3::Z * -height)
    }

    /// The point of the surface at this x and y of its frame, if it has one.
    #[inline]
    pub fn ground(&self, place: DVec2) -> Option<DVec3> {
        Some(place.extend(self.scale * self.field.height_at(place / self.scale)?))
    }

    /// The index of the cell that a `point` of its frame is over, and its height above the surface there in m. A point
    /// under the surface has none.
    #[inline]
    pub fn cell_under(&self, point: DVec3) -> Option<(usize, f64)> {
        let height = Some(point.z - self.ground(point.xy())?.z).filter(|&height| height >= 0.0)?;
        Some((self.field.cell_at(point.xy() / self.scale)?, height))
    }
}

impl Extras {
    /// The material of a body at this `arm` from its position. Only that of a heightfield varies.
    #[inline(always)]
    pub fn material_at(&self, body: &BodyState, arm: DVec3) -> MaterialId {
        match self.has_terrain {
            true => self.material_of_cell(body, arm).unwrap_or(body.material),
            false => body.material,
        }
    }

    #[cold]
    fn material_of_cell(&self, body: &BodyState, arm: DVec3) -> Option<MaterialId> {
        let Terrain { placed, field, scale, .. } = Terrain::of(self, body)?;
        let place = (placed.orientation.conjugate() * arm).xy() / scale;
        material_of(*field.labels.get(field.cell_at(place)?)?)
    }
}

/// Refuses a heightfield whose cells have a material that differs from the body's `own` in a law that holds for a pair
/// as a whole, and not at each of its points.
pub(super) fn check_materials(
    field: &Heightfield,
    own: MaterialId,
    materials: &Materials,
) -> Result<()> {
    let of_pair = |law: &ContactLaw| {
        let attraction = (
            law.cohesion,
            law.cohesion_range.filter(|_| law.cohesion > 0.0),
            law.surface_energy,
            law.liquid_bridge,
        );
        let stiffness = (
            law.inverse_moduli,
            law.inverse_contact_modulus,
            law.normal_stiffness,
            law.shear_stiffness,
        );
        (law.collide, law.bond, law.conductivity, attraction, stiffness)
    };
    let used: BTreeSet<_> =
        field.labels.chunk_by(u16::eq).filter_map(|run| material_of(run[0])).collect();
    for material in used {
        materials.density(material)?;
        let mut others = (0..materials.all().count() as u16).map(MaterialId);
        if others.any(|other| {
            of_pair(materials.law(other, material)) != of_pair(materials.law(other, own))
        }) {
            let why = "may differ from the body's `material` only in friction, static friction, rolling and spinning friction, and restitution; make the other laws alike";
            return invalid("shape.materials", why);
        }
    }
    Ok(())
}
