//! Turns a world into the chunks of a replay. Values are rounded to what a picture can show, so that
//! they compress; exact ones are in the VTK frames.

use crate::chunk::{Chunk, Kind, Table};
use cairnsim::{BodyView, Contact, Form, Shape, World};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};

/// Goes up when a change to a replay could break a reader of it.
pub(crate) const FORMAT_VERSION: u32 = 1;
const MAX_LANDMARKS: usize = 2000;
/// With more pairs than this, only those that carry more than the mean force are drawn.
const FEW_PAIRS: usize = 2000;
/// Shapes with triangles of their own are numbered from here.
const FIRST_FORM: u32 = 6;
const CORNERS: &str = "ax,ay,az,bx,by,bz,cx,cy,cz";

/// The first line of a replay.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub(crate) format_version: u32,
    /// Positions are measured from here, so that `f32` suffices far from the world's origin.
    pub(crate) origin: [f64; 3],
    /// Bodies with ids below this are never left out, and show how they turn even if they are spheres.
    pub(crate) landmarks: u32,
    /// The axis across the plane of a 2D problem.
    pub(crate) across: Option<usize>,
    materials: Vec<String>,
    /// Of landmarks, by id.
    names: BTreeMap<u32, String>,
}

impl Header {
    /// The first `declared` bodies of `world` are those that a scene describes one by one.
    pub fn new<'a>(
        world: &World,
        declared: usize,
        across: Option<usize>,
        materials: Vec<String>,
        names: impl Iterator<Item = (usize, &'a str)>,
    ) -> Self {
        let landmarks = declared.min(MAX_LANDMARKS);
        let names = names.filter(|(id, _)| *id < landmarks);
        let first = world.bodies().find(|body| !body.is_fixed()).or(world.bodies().next());
        Self {
            format_version: FORMAT_VERSION,
            origin: first.map(|body| body.position()).unwrap_or_default(),
            landmarks: landmarks as u32,
            across,
            materials,
            names: names.map(|(id, name)| (id as u32, name.into())).collect(),
        }
    }
}

/// Remembers which bodies and shapes a replay has described so far.
#[derive(Clone, Serialize, Deserialize)]
pub struct Recorder {
    pub(crate) header: Header,
    /// By id.
    described: Vec<bool>,
    /// By a hash of its triangles: a shape's number, and their middle in radii.
    forms: BTreeMap<u64, (u32, DVec3)>,
    /// The same by family, which lasts only as long as the process.
    #[serde(skip)]
    families: HashMap<u64, (u32, DVec3)>,
}

fn form_of(shape: &Shape) -> Option<&Form> {
    match shape {
        Shape::Hull { form, .. } | Shape::Mesh { form, .. } | Shape::Compound { form, .. } => {
            Some(form)
        }
        _ => None,
    }
}

/// To so many bits after the leading one.
fn significant(value: f64, bits: u32) -> f32 {
    let dropped = f32::MANTISSA_DIGITS - 1 - bits;
    f32::from_bits(
        (value as f32).to_bits().saturating_add(1 << (dropped - 1)) >> dropped << dropped,
    )
}

/// To a multiple of the power of two below `precision`.
fn snapped(value: f64, precision: f64) -> f32 {
    let unit = f64::from_bits(precision.to_bits() & f64::INFINITY.to_bits());
    ((value / unit).round() * unit + 0.0) as f32
}

impl Recorder {
    /// One that has described nothing yet.
    pub fn new(header: Header) -> Self {
        Self { header, described: Vec::new(), forms: BTreeMap::new(), families: HashMap::new() }
    }

    /// For one that was read back: finds the shapes that it has described among those of `world`.
    pub fn restore_shape_cache(&mut self, world: &World) {
        let forms = self.forms.clone();
        for body in world.bodies() {
            if self.described.get(body.id().index()) == Some(&true) {
                self.number(
                    &body.shape(),
                    body.radius(),
                    &mut Table::new(Kind::Shapes, 0.0, CORNERS),
                );
            }
        }
        self.families.retain(|_, (number, _)| *number < FIRST_FORM + forms.len() as u32);
        self.forms = forms;
    }

    /// Begins a replay file.
    pub fn write_header(&self, file: &mut impl Write) -> io::Result<()> {
        writeln!(file, "{}", serde_json::to_string(&self.header)?)
    }

    /// Adds the world as it is now to a replay file.
    pub fn write(
        &mut self,
        file: &mut impl Write,
        (time, world): (f64, &World),
        contacts: &[Contact],
    ) -> io::Result<()> {
        let chunks = [self.newcomers(time, world), self.moment(time, world, contacts)];
        let mut lines = chunks.iter().flatten().map(serde_json::to_string);
        lines.try_for_each(|line| file.write_all((line? + "\n").as_bytes()))
    }

    /// The shapes and bodies that have not been described yet.
    pub(crate) fn newcomers(&mut self, time: f64, world: &World) -> Vec<Chunk> {
        let mut shapes = Table::new(Kind::Shapes, time, CORNERS);
        let mut bodies =
            Table::new(Kind::Bodies, time, "shape,material,fixed,radius,height,sx,sy,sz");
        for body in world.bodies() {
            let id = body.id().index();
            self.described.resize(self.described.len().max(id + 1), false);
            if std::mem::replace(&mut self.described[id], true) {
                continue;
            }
            let radius = if body.radius().is_finite() { body.radius() } else { 1.0 };
            let rod = |length: f64, own: f64| DVec3::new(own, own, length / 2.0);
            let (shape, sizes) = match body.shape() {
                Shape::Box { size, .. } => (1, DVec3::from(size) / 2.0),
                Shape::Plane { normal, .. } => (2, normal.into()),
                Shape::Capsule { radius, length, .. } => (3, rod(length, radius)),
                Shape::Cylinder { radius, length, .. } => (4, rod(length, radius)),
                Shape::Ellipsoid { radii, .. } => (5, radii.into()),
                other => (self.number(&other, radius, &mut shapes), DVec3::splat(radius)),
            };
            let shown = if body.is_fixed() { radius as f32 } else { significant(radius, 12) };
            let row = [
                shape as f32,
                body.material().index() as f32,
                body.is_fixed().into(),
                shown,
                snapped(body.position()[2], radius / 64.0),
            ];
            bodies.push(id as u32, row.into_iter().chain((sizes / radius).as_vec3().to_array()));
        }
        let filled = [shapes, bodies].into_iter().filter(|table| table.rows().next().is_some());
        filled.map(|table| table.pack()).collect()
    }

    /// The number of a shape that is no primitive, or else the sphere's. A new one is added to `shapes`.
    fn number(&mut self, shape: &Shape, radius: f64, shapes: &mut Table) -> u32 {
        let Some(form) = form_of(shape) else { return 0 };
        let describe = || {
            let triangles = shape.triangles();
            let corners = || triangles.iter().flatten().map(|&corner| DVec3::from(corner) / radius);
            let bits: Vec<_> =
                corners().map(|corner| corner.as_vec3().to_array().map(f32::to_bits)).collect();
            let (hash, number) = (
                BuildHasherDefault::<DefaultHasher>::new().hash_one(bits),
                FIRST_FORM + self.forms.len() as u32,
            );
            *self.forms.entry(hash).or_insert_with(|| {
                let [low, high] = [DVec3::min, DVec3::max].map(|end| corners().reduce(end));
                let middle = low.unwrap_or_default().midpoint(high.unwrap_or_default());
                for triangle in &triangles {
                    let corners = triangle.map(|corner| DVec3::from(corner) / radius - middle);
                    shapes.push(
                        number,
                        corners.iter().flat_map(|corner| corner.as_vec3().to_array()),
                    );
                }
                (number, middle)
            })
        };
        self.families.entry(form.family()).or_insert_with(describe).0
    }

    /// The frame, and its force chains if there are contacts. Lost bodies are left out.
    pub(crate) fn moment(&self, time: f64, world: &World, contacts: &[Contact]) -> Vec<Chunk> {
        let mut frame = Table::new(Kind::Frame, time, "x,y,z,qx,qy,qz,qw,speed");
        for body in world.bodies().filter(|body| !body.is_lost()) {
            let (id, [w, x, y, z]) = (body.id().index() as u32, body.orientation());
            let (shape, turn) = (body.shape(), [x, y, z, w]);
            let place = self.place(&body, &shape);
            let (place, turn) = match shape {
                _ if body.is_fixed() => (place.as_vec3().to_array(), turn.map(|part| part as f32)),
                Shape::Sphere { .. } if id >= self.header.landmarks => {
                    (near(place, &body), [0.0; 4])
                }
                _ => (near(place, &body), turn.map(|part| snapped(part, 1.0 / 8192.0))),
            };
            let speed = significant(DVec3::from(body.velocity()).length(), 7);
            frame.push(id, place.into_iter().chain(turn).chain([speed]));
        }
        let forces = (!contacts.is_empty()).then(|| self.forces(time, world, contacts));
        [Some(frame), forces].iter().flatten().map(Table::pack).collect()
    }

    /// Of the middle of what is drawn, which for a wall may be far from the origin of its shape.
    fn place(&self, body: &BodyView, shape: &Shape) -> DVec3 {
        let position = DVec3::from(body.position()) - DVec3::from(self.header.origin);
        if let Shape::Plane { normal, .. } = shape {
            return position.project_onto(body.to_world(*normal).into());
        }
        position + DVec3::from(body.to_world(self.middle(body, shape).into()))
    }

    /// Of what is drawn, in the body's own frame.
    pub(crate) fn middle(&self, body: &BodyView, shape: &Shape) -> DVec3 {
        let form = form_of(shape).and_then(|form| self.families.get(&form.family()));
        form.map_or(DVec3::ZERO, |(_, middle)| middle * body.radius())
    }

    /// One link for each pair, from centre to centre, or to the centre of pressure on a wall.
    fn forces(&self, time: f64, world: &World, contacts: &[Contact]) -> Table {
        let load = |contact: &Contact| DVec3::from(contact.force).dot(contact.normal.into()).abs();
        let pairs = contacts.chunk_by(|p, q| p.bodies == q.bodies).filter_map(|points| {
            let force = points.iter().map(load).sum::<f64>();
            let moment = points.iter().map(|point| DVec3::from(point.point) * load(point));
            let [first, second] = points[0].bodies.map(|id| world.body(id));
            let second = second?;
            let end = if second.is_fixed() {
                moment.sum::<DVec3>() / force
            } else {
                second.position().into()
            };
            let (first, mut end): (_, DVec3) = (first?, end);
            for (axis, period) in world.periodic().into_iter().enumerate() {
                let Some(period) = period.map(|[low, high]| high - low) else { continue };
                end[axis] -= period * ((end[axis] - first.position()[axis]) / period).round();
            }
            (force > 0.0).then_some((first, end, force))
        });
        let mut pairs: Vec<_> = pairs.collect();
        if pairs.len() > FEW_PAIRS {
            let mean = pairs.iter().map(|pair| pair.2).sum::<f64>() / pairs.len() as f64;
            pairs.retain(|pair| pair.2 > 0.99 * mean);
        }
        pairs.sort_by_key(|pair| pair.0.id());
        let mut links = Table::new(Kind::Forces, time, "x,y,z,dx,dy,dz,radius,force");
        for (body, end, force) in pairs {
            let start = DVec3::from(body.position());
            let [start, along] = [start - DVec3::from(self.header.origin), end - start]
                .map(|part| near(part, &body));
            let sizes = [significant(body.radius(), 3), significant(force, 7)];
            links.push(body.id().index() as u32, start.into_iter().chain(along).chain(sizes));
        }
        links
    }
}

/// To a 256th of the body's radius, or better.
fn near(vector: DVec3, body: &BodyView) -> [f32; 3] {
    vector.to_array().map(|part| snapped(part, body.radius() / 128.0))
}
