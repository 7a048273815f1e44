//! Uploads the walls as convex parts and meshes, under bounding volume hierarchies.

use super::bvh::{self, Bounds, Leaf};
use super::data::{self, Node};
use super::interface::Wall;
use super::system::{LoadTarget, Metadata, ResidentSpheres};
use super::units::to_f32;
use crate::constants::{BOX, CAPSULE, CYLINDER, ELLIPSOID, MESH, NONE, PLANE};
use crate::error::{DeviceError, Result};
use cairnsim_collide::{Placed, Shape};
use glam::{DMat3, DQuat, DVec3};

const EVERYWHERE: Bounds = [DVec3::NEG_INFINITY, DVec3::INFINITY];

/// One part of a wall, ready to be uploaded.
struct Part {
    item: data::Wall,
    /// A box, measured from the grid's origin, that holds the part for one substep forwards or backwards.
    bounds: Bounds,
    /// The vector in m from the position of the whole body to that of the part.
    arm: DVec3,
}

impl Wall<'_> {
    /// Whether the kernels can collide spheres with a wall of this shape.
    pub fn supports(shape: Shape) -> bool {
        match shape {
            Shape::Sphere { .. }
            | Shape::Box { .. }
            | Shape::Plane { .. }
            | Shape::Capsule { .. }
            | Shape::Cylinder { .. }
            | Shape::Ellipsoid { .. }
            | Shape::Hull(..)
            | Shape::Mesh(..) => true,
            Shape::Compound(compound, _) => {
                compound.parts().iter().all(|part| Self::supports(part.geometry.shape()))
            }
            Shape::Superquadric { .. } | Shape::Facet(..) => false,
        }
    }
}

impl ResidentSpheres {
    /// Whether [`Self::set_walls`] must be called even if no wall has moved.
    pub fn needs_walls(&self) -> bool {
        !self.walls.is_current
    }

    /// Uploads the triangles of a mesh or a hull with their hierarchy, unless that was done before under this `key`.
    /// Returns the index of the root node, and the bounds in the shape's own frame. `shape` is in the device's units.
    fn upload_mesh(&mut self, shape: Shape, key: (usize, u64)) -> Result<(u32, Bounds)> {
        if let Some(&known) = self.walls.meshes.get(&key) {
            return Ok(known);
        }
        let mut triangles = Vec::new();
        Placed { shape, position: DVec3::ZERO, orientation: DQuat::IDENTITY }
            .surface(&mut triangles);
        let (mut facets, mut leaves, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
        for [a, b, c] in triangles {
            let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
            leaves.push(Leaf {
                bounds: [a.min(b).min(c), a.max(b).max(c)],
                piece: (self.walls.facets + facets.len()) as u32,
            });
            facets.push(
                [(a, normal.x), (b, normal.y), (c, normal.z)]
                    .map(|(corner, last)| corner.extend(last).as_vec4().to_array()),
            );
        }
        let root = self.walls.mesh_nodes;
        if leaves.is_empty() {
            leaves.push(Leaf { bounds: [DVec3::ZERO; 2], piece: NONE });
        }
        let bounds = bvh::build(&mut nodes, root, &mut leaves);
        self.session.write_at("facets", self.walls.facets, &facets)?;
        self.session.write_at("nodes", root as usize, &nodes)?;
        self.walls.facets += facets.len();
        self.walls.mesh_nodes += nodes.len() as u32;
        Ok(*self.walls.meshes.entry(key).or_insert((root, bounds)))
    }

    /// As [`Self::describe_shape`], for a mesh or a hull in the device's units, which is `data` at this `scale`.
    fn describe_mesh<T>(
        &mut self,
        shape: Shape,
        data: &T,
        scale: f64,
    ) -> Result<(data::Wall, Bounds)> {
        let key = (std::ptr::from_ref(data).addr(), scale.to_bits());
        let (root, bounds) = self.upload_mesh(shape, key)?;
        Ok((data::Wall { kind: MESH, root, ..Default::default() }, bounds))
    }

    /// A wall in which only the fields that describe this shape are set, and the shape's bounds in its own frame.
    fn describe_shape(&mut self, shape: Shape) -> Result<(data::Wall, Bounds)> {
        let (kind, half, extent) = match shape.scaled(1.0 / self.metadata.units.length) {
            Shape::Plane { normal } => (PLANE, normal, DVec3::INFINITY),
            Shape::Box { half } => (BOX, half, half),
            Shape::Ellipsoid { radii } => (ELLIPSOID, radii, radii),
            Shape::Sphere { radius } => {
                (CAPSULE, DVec3::new(radius, radius, 0.0), DVec3::splat(radius))
            }
            Shape::Capsule { radius, half } => {
                (CAPSULE, DVec3::new(radius, radius, half), DVec3::Z * half + radius)
            }
            Shape::Cylinder { radius, half } => {
                (CYLINDER, DVec3::new(radius, radius, half), DVec3::new(radius, radius, half))
            }
            scaled @ Shape::Hull(hull, scale) => return self.describe_mesh(scaled, hull, scale),
            scaled @ Shape::Mesh(mesh, scale) => return self.describe_mesh(scaled, mesh, scale),
            Shape::Superquadric { .. } | Shape::Compound(..) | Shape::Facet(..) => {
                return Err(DeviceError::UnsupportedWall);
            }
        };
        Ok((data::Wall { kind, half: to_f32(half), ..Default::default() }, [-extent, extent]))
    }

    fn describe_part(&mut self, wall: &Wall, part: &Placed) -> Result<Part> {
        let (of_shape, [low, high]) = self.describe_shape(part.shape)?;
        let (Metadata { units, grid, .. }, h) = (&self.metadata, self.settings.h);
        let origin = grid.origin;
        // A plane is placed at its point nearest to the spheres, so that their offsets from it are small enough for
        // `f32` to keep their distances precise.
        let position = match of_shape.kind {
            PLANE => origin - part.distance_to(origin).normal * part.distance_to(origin).distance,
            _ => part.position,
        };
        let (arm, whole) = (position - wall.placed.position, wall.placed.shape);
        let [[velocity, spin], [start_velocity, start_spin]] = [wall.twist, wall.start_twist]
            .map(|[velocity, spin]| [velocity + spin.cross(arm), spin]);

        let mut bounds = EVERYWHERE;
        if of_shape.kind != PLANE {
            let centre = (position - origin) / units.length + part.orientation * low.midpoint(high);
            let travel = h
                * (velocity.length() / units.length
                    + spin.length() * low.abs().max(high.abs()).length());
            let half = DMat3::from_quat(part.orientation).abs() * (high - low) / 2.0 + travel;
            let half = DVec3::select(self.space.cell.axes(), DVec3::INFINITY, half);
            bounds = [centre - half, centre + half];
        }
        let item = data::Wall {
            position: units.position(position),
            orientation: part.orientation.as_quat().into(),
            velocity: units.vector(velocity),
            spin: to_f32(spin),
            start_velocity: units.vector(start_velocity),
            start_spin: to_f32(start_spin),
            id: wall.id,
            material: wall.material.into(),
            group: wall.group,
            belt: units.vector(wall.belt),
            size: units.scalar(whole.inner_radius()),
            curvature: if whole.is_faceted() {
                0.0
            } else {
                (units.length / whole.inner_radius()) as f32
            },
            middle: units.vector(wall.window.middle - position),
            window: units.vector(wall.window.half),
            is_tracked: wall.is_tracked.into(),
            ..of_shape
        };
        Ok(Part { item, bounds, arm })
    }

    /// Replaces the walls. An uploaded mesh is recognised by its address, so every mesh that has been given must stay
    /// where it is in memory for as long as `self` lasts.
    pub fn set_walls(&mut self, walls: &[Wall]) -> Result<()> {
        if self.walls.mesh_nodes == 0 {
            // Node 0 is one endless leaf, which serves as the hierarchy of every part that is not a mesh.
            let [low, high] = EVERYWHERE.map(to_f32);
            self.session.write("nodes", &[Node { low, high, skip: 1, piece: 0 }])?;
            self.walls.mesh_nodes = 1;
        }
        let (mut items, mut leaves, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
        self.walls.parts.clear();
        for wall in walls {
            let tracked_id = wall.is_tracked.then_some(wall.id);
            for part in wall.placed.parts() {
                let Part { item, bounds, arm } = self.describe_part(wall, &part)?;
                leaves.push(Leaf { bounds, piece: items.len() as u32 });
                items.push(item);
                self.walls.parts.push(LoadTarget { tracked_id, arm });
            }
        }
        if !leaves.is_empty() {
            bvh::build(&mut nodes, self.walls.mesh_nodes, &mut leaves);
        }
        self.session.write("walls", &items)?;
        self.session.write_at("nodes", self.walls.mesh_nodes as usize, &nodes)?;
        self.walls.is_current = true;
        Ok(())
    }
}
