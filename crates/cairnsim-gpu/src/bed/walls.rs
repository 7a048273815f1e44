//! Walls as the kernels see them: convex parts and meshes, under trees of boxes.

use super::ResidentSpheres;
use super::data::{self, NONE, Node, narrow};
use super::given::Wall;
use crate::device::{DeviceError, Result};
use cairnsim_collide::{Placed, Shape};
use glam::{DMat3, DQuat, DVec3};
use std::collections::HashMap;

type Bounds = [DVec3; 2];

/// The kinds of wall.
const PLANE: u32 = 0;
const BOX: u32 = 1;
const MESH: u32 = 2;
const CAPSULE: u32 = 3;
const CYLINDER: u32 = 4;
const ELLIPSOID: u32 = 5;

const EVERYWHERE: Bounds = [DVec3::NEG_INFINITY, DVec3::INFINITY];

/// What the device has of the walls.
#[derive(Default)]
pub(super) struct Walls {
    /// By the address and the scale of a mesh's data: its root, and its bounds.
    meshes: HashMap<(usize, u64), (u32, Bounds)>,
    /// Those of the meshes. The tree of the walls follows them.
    pub nodes: u32,
    facets: usize,
    /// For each part: its body's id if that is tracked, and the way from the body's position to its own.
    pub parts: Vec<(Option<u32>, DVec3)>,
    /// Whether they were laid out for the origin and the units as they are now.
    pub are_laid: bool,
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
            Shape::Facet(..) => false,
        }
    }
}

fn union([low, high]: Bounds, [a, b]: Bounds) -> Bounds {
    [low.min(a), high.max(b)]
}

/// Appends a tree in pre-order, whose nodes are numbered from `base`. Returns its bounds.
fn grow(nodes: &mut Vec<Node>, base: u32, pieces: &mut [(Bounds, u32)]) -> Bounds {
    let at = nodes.len();
    nodes.push(Node::default());
    let (bounds, piece) = if let [only] = pieces {
        *only
    } else {
        let middle = |piece: &(Bounds, u32)| {
            glam::Vec3::from(narrow(piece.0[0])) + glam::Vec3::from(narrow(piece.0[1]))
        };
        let [low, high] = pieces
            .iter()
            .map(|piece| [middle(piece).as_dvec3(); 2])
            .reduce(union)
            .unwrap_or_default();
        let (axis, half) = ((high - low).max_position(), pieces.len() / 2);
        pieces.select_nth_unstable_by(half, |p, q| {
            middle(p)[axis].total_cmp(&middle(q)[axis]).then(p.1.cmp(&q.1))
        });
        let (first, second) = pieces.split_at_mut(half);
        (union(grow(nodes, base, first), grow(nodes, base, second)), NONE)
    };
    let rounding = bounds.map(|corner| 1e-6 * corner.abs());
    let [low, high] = [bounds[0] - rounding[0], bounds[1] + rounding[1]].map(narrow);
    nodes[at] = Node { low, high, piece, skip: base + nodes.len() as u32 };
    bounds
}

impl ResidentSpheres {
    /// Whether [`ResidentSpheres::set_walls`] is needed even if no wall has moved.
    pub fn needs_walls(&self) -> bool {
        !self.walls.are_laid
    }

    /// Uploads a mesh or a hull, unless the device has it.
    fn mesh(&mut self, shape: Shape, key: (usize, u64)) -> Result<(u32, Bounds)> {
        if let Some(&known) = self.walls.meshes.get(&key) {
            return Ok(known);
        }
        let (shape, mut triangles) = (shape.scaled(1.0 / self.ledger.units.length), Vec::new());
        Placed { shape, position: DVec3::ZERO, orientation: DQuat::IDENTITY }
            .surface(&mut triangles);
        let (mut facets, mut pieces, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
        for [a, b, c] in triangles {
            let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
            pieces.push((
                [a.min(b).min(c), a.max(b).max(c)],
                (self.walls.facets + facets.len()) as u32,
            ));
            facets.push(
                [(a, normal.x), (b, normal.y), (c, normal.z)]
                    .map(|(corner, last)| corner.extend(last).as_vec4().to_array()),
            );
        }
        let root = self.walls.nodes;
        if pieces.is_empty() {
            pieces.push(([DVec3::ZERO; 2], NONE));
        }
        let bounds = grow(&mut nodes, root, &mut pieces);
        self.session.write_at("facets", self.walls.facets, &facets)?;
        self.session.write_at("nodes", root as usize, &nodes)?;
        self.walls.facets += facets.len();
        self.walls.nodes += nodes.len() as u32;
        Ok(*self.walls.meshes.entry(key).or_insert((root, bounds)))
    }

    /// Of one part: its kind, its measures and its root, and its bounds in its own frame.
    fn form(&mut self, shape: Shape) -> Result<(data::Wall, Bounds)> {
        let (kind, half, reach) = match shape.scaled(1.0 / self.ledger.units.length) {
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
            _ => {
                let key = match shape {
                    Shape::Hull(hull, scale) => (std::ptr::from_ref(hull).addr(), scale.to_bits()),
                    Shape::Mesh(mesh, scale) => (std::ptr::from_ref(mesh).addr(), scale.to_bits()),
                    _ => return Err(DeviceError::UnsupportedWall),
                };
                let (root, bounds) = self.mesh(shape, key)?;
                return Ok((data::Wall { kind: MESH, root, ..Default::default() }, bounds));
            }
        };
        Ok((data::Wall { kind, half: narrow(half), ..Default::default() }, [-reach, reach]))
    }

    /// Of one part, with a box from the origin that holds it for a substep either way.
    fn part(&mut self, wall: &Wall, part: &Placed) -> Result<(data::Wall, Bounds, DVec3)> {
        let (form, [low, high]) = self.form(part.shape)?;
        let (units, origin, h) = (self.ledger.units, self.ledger.grid.origin, self.setting.h);
        // A plane is held near the spheres, so that their distances from it stay exact.
        let position = match part.shape {
            Shape::Plane { .. } => {
                origin - part.distance_to(origin).normal * part.distance_to(origin).distance
            }
            _ => part.position,
        };
        let (arm, whole) = (position - wall.placed.position, wall.placed.shape);
        let [velocity, start_velocity] =
            [wall.twist, wall.start_twist].map(|[velocity, spin]| velocity + spin.cross(arm));
        let [spin, start_spin] = [wall.twist, wall.start_twist].map(|twist| twist[1]);

        let mut bounds = EVERYWHERE;
        if form.kind != PLANE {
            let centre = (position - origin) / units.length + part.orientation * low.midpoint(high);
            let swept = h
                * (velocity.length() / units.length
                    + spin.length() * low.abs().max(high.abs()).length());
            let half = DMat3::from_quat(part.orientation).abs() * (high - low) / 2.0 + swept;
            let half = DVec3::select(self.space.cell.axes(), DVec3::INFINITY, half);
            bounds = [centre - half, centre + half];
        }
        let row = data::Wall {
            place: units.place(position),
            orientation: part.orientation.as_quat().into(),
            velocity: units.vector(velocity),
            spin: narrow(spin),
            start_velocity: units.vector(start_velocity),
            start_spin: narrow(start_spin),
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
            ..form
        };
        Ok((row, bounds, arm))
    }

    /// Replaces the walls. Their meshes must stay where they are in memory for as long as the bed lasts.
    pub fn set_walls(&mut self, walls: &[Wall]) -> Result<()> {
        if self.walls.nodes == 0 {
            // The tree of every part that is no mesh.
            let [low, high] = EVERYWHERE.map(narrow);
            self.session.write("nodes", &[Node { low, high, skip: 1, piece: 0 }])?;
            self.walls.nodes = 1;
        }
        let (mut rows, mut pieces, mut nodes) = (Vec::new(), Vec::new(), Vec::new());
        self.walls.parts.clear();
        for wall in walls {
            for part in wall.placed.parts() {
                let (row, bounds, arm) = self.part(wall, &part)?;
                pieces.push((bounds, rows.len() as u32));
                rows.push(row);
                self.walls.parts.push((wall.is_tracked.then_some(wall.id), arm));
            }
        }
        if !pieces.is_empty() {
            grow(&mut nodes, self.walls.nodes, &mut pieces);
        }
        self.session.write("walls", &rows)?;
        self.session.write_at("nodes", self.walls.nodes as usize, &nodes)?;
        self.walls.are_laid = true;
        Ok(())
    }
}
