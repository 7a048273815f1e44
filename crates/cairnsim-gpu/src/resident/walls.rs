//! Uploads the walls as convex parts and meshes, under bounding volume hierarchies, and the machines
//! that carry some of them.

use super::bvh::{self, Bounds, Leaf};
use super::data::{self, Node};
use super::interface::{Carrier, Machines, Wall};
use super::system::{LoadTarget, Metadata, ResidentBodies, UploadedMesh};
use super::units::to_f32;
use crate::constants::{BOX, CAPSULE, CYLINDER, ELLIPSOID, FACETED, KINEMATIC, MESH, NONE, PLANE};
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
    /// Whether the kernels can collide bodies with a wall of this shape.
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
            Shape::Superquadric { .. } | Shape::Heightfield(..) | Shape::Facet(..) => false,
        }
    }
}

impl ResidentBodies {
    /// Whether [`Self::set_walls`] must be called even if no wall has moved.
    pub fn needs_walls(&self) -> bool {
        !self.walls.is_current
    }

    /// Uploads node 0, unless that was done before. It is one endless leaf, which serves as the hierarchy of every part
    /// that is not a mesh.
    fn upload_first_node(&mut self) -> Result<()> {
        if self.walls.mesh_nodes == 0 {
            let [low, high] = EVERYWHERE.map(to_f32);
            self.session.write("nodes", &[Node { low, high, skip: 1, piece: 0 }])?;
            self.walls.mesh_nodes = 1;
        }
        Ok(())
    }

    /// Uploads the triangles of a mesh or a hull with their hierarchy, unless that was done before. `shape` is `data`
    /// at this `scale`, in the device's units. The triangles keep their order.
    pub(super) fn upload_mesh<T>(
        &mut self,
        shape: Shape,
        data: &T,
        scale: f64,
    ) -> Result<UploadedMesh> {
        let key = (std::ptr::from_ref(data).addr(), scale.to_bits());
        if let Some(&known) = self.walls.meshes.get(&key) {
            return Ok(known);
        }
        self.upload_first_node()?;
        let mut triangles = Vec::new();
        Placed { shape, position: DVec3::ZERO, orientation: DQuat::IDENTITY }
            .surface(&mut triangles);
        let (mut facets, mut leaves, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
        let (root, first_facet) = (self.walls.mesh_nodes, self.walls.facets as u32);
        for ([a, b, c], piece) in triangles.into_iter().zip(first_facet..) {
            let normal = (b - a).cross(c - a).try_normalize();
            leaves
                .extend(normal.map(|_| Leaf { bounds: [a.min(b).min(c), a.max(b).max(c)], piece }));
            let normal = normal.unwrap_or_default();
            facets.push(
                [(a, normal.x), (b, normal.y), (c, normal.z)]
                    .map(|(corner, last)| corner.extend(last).as_vec4().to_array()),
            );
        }
        if leaves.is_empty() {
            leaves.push(Leaf { bounds: [DVec3::ZERO; 2], piece: NONE });
        }
        let bounds = bvh::build(&mut nodes, root, &mut leaves);
        self.session.write_at("facets", self.walls.facets, &facets)?;
        self.session.write_at("nodes", root as usize, &nodes)?;
        self.walls.facets += facets.len();
        self.walls.mesh_nodes += nodes.len() as u32;
        // The new nodes have taken the place of the hierarchy over all walls.
        self.walls.is_current = false;
        Ok(*self.walls.meshes.entry(key).or_insert(UploadedMesh { root, first_facet, bounds }))
    }

    /// As [`Self::describe_shape`], for a shape that [`Self::upload_mesh`] takes.
    fn describe_mesh<T>(
        &mut self,
        shape: Shape,
        data: &T,
        scale: f64,
    ) -> Result<(data::Wall, Bounds)> {
        let UploadedMesh { root, bounds, .. } = self.upload_mesh(shape, data, scale)?;
        Ok((data::Wall { kind: MESH, root, ..Default::default() }, bounds))
    }

    /// A wall in which only the fields that describe this shape are set, and the shape's bounds in its own frame.
    pub(super) fn describe_shape(&mut self, shape: Shape) -> Result<(data::Wall, Bounds)> {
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
            Shape::Superquadric { .. }
            | Shape::Heightfield(..)
            | Shape::Compound(..)
            | Shape::Facet(..) => {
                return Err(DeviceError::UnsupportedShape);
            }
        };
        Ok((data::Wall { kind, half: to_f32(half), ..Default::default() }, [-extent, extent]))
    }

    /// A `part` of a wall, whose whole body is at `centre`.
    fn describe_part(&mut self, wall: &Wall, centre: DVec3, part: &Placed) -> Result<Part> {
        let (of_shape, [low, high]) = self.describe_shape(part.shape)?;
        let (Metadata { units, grid, .. }, h) = (&self.metadata, self.settings.h);
        let origin = grid.origin;
        // A plane is placed at its point nearest to the bodies, so that their offsets from it are small enough for
        // `f32` to keep their distances precise.
        let position = match of_shape.kind {
            PLANE => origin - part.distance_to(origin).normal * part.distance_to(origin).distance,
            _ => part.position,
        };
        let (arm, whole) = (position - centre, wall.placed.shape);
        let [[velocity, spin], [start_velocity, start_spin]] = [wall.twist, wall.start_twist]
            .map(|[velocity, spin]| [velocity + spin.cross(arm), spin]);

        let mut bounds = EVERYWHERE;
        if of_shape.kind != PLANE {
            let centre = (position - origin) / units.length + part.orientation * low.midpoint(high);
            let travel = h
                * (velocity.length() / units.length
                    + spin.length() * low.abs().max(high.abs()).length());
            // A projection may move a carrier, by less than the size of the bodies that push it.
            let travel = travel + if wall.carrier.is_some() { 1.0 } else { 0.0 };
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
            material: u32::from(wall.material)
                | (FACETED * u32::from(whole.is_faceted()))
                | (KINEMATIC * u32::from(wall.is_kinematic)),
            group: wall.group,
            belt: units.vector(wall.belt),
            surface_spin: to_f32(wall.surface_spin[0]),
            from_pivot: units.vector(arm - wall.surface_spin[1]),
            passing: wall.passing,
            temperature: wall.temperature as f32,
            size: units.scalar(whole.inner_radius()),
            middle: units.vector(wall.window.middle - wall.placed.position - arm),
            window: units.vector(wall.window.half),
            is_tracked: wall.is_tracked.into(),
            arm: units.vector(arm),
            carrier: wall.carrier.map_or(NONE, |index| index as u32),
            ..of_shape
        };
        Ok(Part { item, bounds, arm })
    }

    /// Replaces the walls. An uploaded mesh is recognised by its address, so every mesh that has been given must stay
    /// where it is in memory for as long as `self` lasts.
    pub fn set_walls(&mut self, walls: &[Wall]) -> Result<()> {
        self.upload_first_node()?;
        let (mut items, mut moved, mut leaves, mut nodes) =
            <(Vec<_>, Vec<_>, Vec<_>, Vec<_>)>::default();
        self.walls.parts.clear();
        for wall @ &Wall { placed, end_pose: (position, orientation), .. } in walls {
            let tracked_id = wall.is_tracked.then_some(wall.id);
            for (before, after) in
                placed.parts().iter().zip(Placed { position, orientation, ..placed }.parts())
            {
                let Part { item, bounds, arm } =
                    self.describe_part(wall, placed.position, before)?;
                let after = self.describe_part(wall, position, &after)?;
                leaves.push(Leaf {
                    bounds: bvh::union(bounds, after.bounds),
                    piece: items.len() as u32,
                });
                items.push(item);
                moved.push(after.item);
                self.walls.parts.push(LoadTarget { tracked_id, arm });
            }
        }
        if !leaves.is_empty() {
            bvh::build(&mut nodes, self.walls.mesh_nodes, &mut leaves);
        }
        self.session.write("walls", &[items, moved].concat())?;
        self.session.write_at("nodes", self.walls.mesh_nodes as usize, &nodes)?;
        self.walls.is_current = true;
        Ok(())
    }

    /// Replaces the carriers and their response, and sets their displacements to zero.
    pub fn set_machines(&mut self, Machines { carriers, response }: &Machines) -> Result<()> {
        let units = self.metadata.units;
        let padded = |[x, y, z]: [f32; 3]| [x, y, z, 0.0];
        let twist =
            |[linear, angular]: [DVec3; 2]| [units.vector(linear), to_f32(angular)].map(padded);
        let convert = |carrier: &Carrier| data::Carrier {
            frame: data::Frame {
                orientation: carrier.unscale.1.as_quat().into(),
                scales: to_f32(carrier.unscale.0 * units.length),
                padding: 0,
            },
            offset: twist(carrier.offset),
            acceleration: twist(carrier.acceleration),
            mobility: [carrier.inverse_mass.linear, carrier.inverse_mass.angular]
                .map(|it| (it * units.mass) as f32),
            radius: units.scalar(carrier.radius),
            ..Default::default()
        };
        let block = |block: &DMat3| block.as_mat3().to_cols_array_2d().map(padded);
        self.walls.carriers = carriers.len();
        self.session.write("carriers", &carriers.iter().map(convert).collect::<Vec<_>>())?;
        self.write_if_changed("responses", &response.iter().map(block).collect::<Vec<_>>())
    }
}
