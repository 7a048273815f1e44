//! The bodies of a robot. Links that are fixed to each other make one.

use super::Builder;
use super::robots::Robot;
use super::shapes::{MAX_MESH_MEGABYTES, extent};
use crate::base::error::InputError;
use crate::base::messages::short;
use crate::formats::meshes;
use crate::formats::urdf::{self, Geometry, JointType, Weight, packages};
use crate::parse::table::Dialect;
use cairnsim::{Body, BodyId, Part, Shape};
use glam::{DAffine3, DQuat, DVec3};
use std::io;
use std::path::PathBuf;

/// A body with nothing to collide with has at least this share of the robot's mass, at a radius of gyration
/// of the robot's reach: any less would be lost in rounding. It is drawn with this share of that reach.
const TOKEN_MASS: f64 = 1e-5;
const TOKEN_SIZE: f64 = 0.03;

/// An inertia whose radius of gyration is under this share of the robot's reach is a rounded zero.
const LEAST_SPREAD: f64 = 1e-5;

/// A mesh is taken to be in the wrong unit if it is over so many metres across, and over so many times
/// the spread of its link's mass.
const HUGE_MESH: [f64; 2] = [3.0, 100.0];

/// The share of its width by which the hull of a collision mesh may fall short of the whole hull.
const HULL_TOLERANCE: f64 = 1e-3;

fn quaternion(frame: DAffine3) -> [f64; 4] {
    let [x, y, z, w] = DQuat::from_mat3(&frame.matrix3).to_array();
    [w, x, y, z]
}

fn doubt_mesh(shape: &Shape, weight: &Weight) -> Option<String> {
    let Shape::Hull { .. } = shape else { return None };
    let size = extent(shape.triangles().into_iter().flatten().map(DVec3::from));
    let spread = weight.spread();
    (weight.is_solid() && size > HUGE_MESH[0] && size > HUGE_MESH[1] * spread).then(|| {
        format!(
            "has a mesh {} m across, but the <inertia> of a body of about {} m; for a mesh in mm, add scale=\"0.001 0.001 0.001\"",
            short(size),
            short(2.0 * spread)
        )
    })
}

impl Builder<'_> {
    /// Returns the body of each link, or `None` where that is the world.
    pub(super) fn links(&mut self, robot: &Robot) -> Result<Vec<Option<BodyId>>, InputError> {
        let Robot { urdf, frames, .. } = robot;
        let (mut clusters, mut cluster_of) = (vec![vec![0]], vec![0]);
        for (k, (joint, parent)) in urdf.joints.iter().enumerate() {
            let is_fixed = joint.value.joint_type == JointType::Fixed;
            cluster_of.push(if is_fixed { cluster_of[*parent] } else { clusters.len() });
            clusters.resize(clusters.len() + usize::from(!is_fixed), Vec::new());
            clusters[cluster_of[k + 1]].push(k + 1);
        }
        let mass: f64 = urdf.links.iter().map(|link| link.value.inertial.mass.value).sum();
        let reach = frames
            .iter()
            .map(|frame| frame.translation.distance(frames[0].translation))
            .fold(0.0, f64::max);
        let or_unit = |value: f64| if value > 0.0 { value } else { 1.0 };
        let token = [TOKEN_MASS * or_unit(mass), or_unit(reach)];
        let bodies = clusters
            .iter()
            .map(|links| self.cluster(robot, links, token))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(cluster_of.into_iter().map(|cluster| bodies[cluster]).collect())
    }

    fn cluster(
        &mut self,
        robot: &Robot,
        links: &[usize],
        [token_mass, reach]: [f64; 2],
    ) -> Result<Option<BodyId>, InputError> {
        let Robot { key, given, urdf, frames, .. } = robot;
        let (mut parts, mut weights, back) = (Vec::new(), Vec::new(), frames[links[0]].inverse());
        for &k in links {
            let (link, place) = (&urdf.links[k], back * frames[k]);
            let weight = Weight::of(&link.value.inertial, place);
            for collision in &link.value.collision {
                let frame = place * urdf::frame(&collision.origin);
                let Some(shape) = self.collision_shape(robot, k, &collision.geometry)? else {
                    let why = "has a <collision> with no volume, which is left out";
                    self.warnings.push(urdf.link_warning(link, why));
                    continue;
                };
                self.warnings
                    .extend(doubt_mesh(&shape, &weight).map(|why| urdf.link_warning(link, &why)));
                let part = Part::new(shape);
                parts.push(part.position(frame.translation.into()).orientation(quaternion(frame)));
            }
            if weight.is_solid() && !weight.is_possible() {
                let why = "has an <inertia> that fits no real body: one moment exceeds the sum of the others";
                self.warnings.push(urdf.link_warning(link, why));
            }
            weights.push(weight);
        }
        let is_fixed = links[0] == 0 && (given.fixed || urdf.links[0].value.name == "world");
        let (weight, is_tangible) = (Weight::merged(&weights), !parts.is_empty());
        let weight =
            weight.filter(|weight| is_tangible || !(0.0..token_mass).contains(&weight.mass));
        if is_fixed && !is_tangible {
            return Ok(None);
        }
        let is_bare = |k: &&usize| {
            urdf.links[**k].value.inertial.mass.value == 0.0
                && urdf.links[**k].value.collision.is_empty()
        };
        let main = &urdf.links[*links.iter().find(|k| !is_bare(k)).unwrap_or(&links[0])];
        let name = robot.name(&main.value.name);
        let refusal = |error: cairnsim::Error| urdf.link_error(main, error.to_string());

        let needs_density = is_tangible && !is_fixed && weight.is_none();
        let material = self.materials.find(&given.material, needs_density);
        let material = material.map_err(|why| self.source.error(&key.name("material"), why))?;
        if !is_tangible {
            parts.push(
                Part::new(Shape::sphere(TOKEN_SIZE * reach))
                    .position(weight.map_or(DVec3::ZERO, |weight| weight.centre).into()),
            );
        }
        let shape = match weight.filter(|_| !is_fixed) {
            Some(weight) => Shape::compound_balanced_at(&parts, weight.centre.into()),
            None => Shape::compound(&parts),
        };
        let shape = shape.map_err(refusal)?;
        let mut body = match weight {
            _ if is_fixed => Body::new(shape, material).fixed(),
            Some(weight) => {
                let body = Body::new(shape, material).mass(weight.mass);
                let tensor = weight.inertia;
                if weight.is_solid() && weight.spread() > LEAST_SPREAD * reach {
                    body.inertia_tensor(
                        tensor.diagonal().into(),
                        [tensor.x_axis.y, tensor.x_axis.z, tensor.y_axis.z],
                    )
                } else {
                    self.warnings.push(format!("link `{name}` has an <inertia> that no solid has, and was given that of its shape"));
                    body
                }
            }
            None if is_tangible => {
                self.warnings.push(format!(
                    "link `{name}` has no mass, and was given that of its shape in `{}`",
                    given.material
                ));
                Body::new(shape, material)
            }
            None => {
                Body::new(shape, material).mass(token_mass).inertia([token_mass * reach * reach; 3])
            }
        };
        if !is_tangible {
            body = body.intangible();
        } else if !given.self_collision {
            body = body.group(self.group(key, format!("\n{key}"))?);
        }
        let frame = frames[links[0]];
        let body = body.position(frame.translation.into()).orientation(quaternion(frame));
        let id = self.world.add_body(body.tracked()).map_err(refusal)?;
        self.tables.push((*key).clone());
        self.names
            .claim(&name, Some(id))
            .map_err(|why| urdf.link_error(main, format!("{why}, or give {key} a `name`")))?;
        let others = links.iter().map(|&k| &urdf.links[k].value.name).filter(|own| *own != "world");
        self.names.aliases.extend(others.map(|own| (robot.name(own), id)));
        Ok(Some(id))
    }

    /// `None` if it has no volume, as a placeholder has.
    fn collision_shape(
        &mut self,
        robot: &Robot,
        link: usize,
        geometry: &Geometry,
    ) -> Result<Option<Shape>, InputError> {
        let at_fault = |why: String| robot.urdf.link_error(&robot.urdf.links[link], why);
        let sized = |sizes: &[f64], shape| Ok((!sizes.contains(&0.0)).then_some(shape));
        let (filename, scale) = match *geometry {
            Geometry::Box { size } => return sized(&size.0, Shape::cuboid(size.0)),
            Geometry::Cylinder { radius, length } => {
                return sized(&[radius, length], Shape::cylinder(radius, length));
            }
            Geometry::Capsule { radius, length } if length != 0.0 => {
                return sized(&[radius], Shape::capsule(radius, length));
            }
            Geometry::Sphere { radius } | Geometry::Capsule { radius, .. } => {
                return sized(&[radius], Shape::sphere(radius));
            }
            Geometry::Mesh { ref filename, scale } => {
                (filename, scale.map_or(DVec3::ONE, |scale| scale.0.into()))
            }
        };
        let (source, name) = (self.source, format!("{}: {filename}", robot.key));
        let fetched =
            source.inputs().fetch(name, MAX_MESH_MEGABYTES, || self.locate(robot, filename));
        let (path, bytes) = fetched
            .map_err(|error| at_fault(format!("cannot find or read {filename}: {error}")))?;
        let contents = meshes::read(&path, &bytes, Dialect::default(), None);
        let objects = contents.map_err(|error| at_fault(error.to_string()))?.objects;
        let corners = objects.into_iter().flat_map(|object| object.triangles).flatten();
        // Each is a corner of several triangles.
        let mut points: Vec<[f64; 3]> =
            corners.map(|corner| (DVec3::from(corner) * scale).into()).collect();
        points.sort_unstable_by_key(|point| point.map(f64::to_bits));
        points.dedup();
        let hull = (!points.is_empty()).then(|| Shape::simplified_hull(&points, HULL_TOLERANCE));
        hull.transpose().map_err(|error| at_fault(format!("{filename}: {error}")))
    }

    fn locate(&mut self, robot: &Robot, filename: &str) -> io::Result<PathBuf> {
        let [folder, scene] =
            [&robot.urdf.path, &self.source.path].map(|path| path.parent().unwrap_or(path));
        let Some(inside) = filename.strip_prefix("package://") else {
            return Ok(folder.join(filename.strip_prefix("file://").unwrap_or(filename)));
        };
        let (package, file) = inside.split_once('/').unwrap_or((inside, ""));
        let file = file.trim_start_matches('/');
        if let Some(given) = robot.given.packages.get(package) {
            return Ok(scene.join(given).join(file));
        }
        let cure = format!(
            "say where it is, as in packages = {{ {package} = \"folder\" }} in {}",
            robot.key
        );
        let missing =
            || io::Error::other(format!("no package `{package}` around the URDF has it; {cure}"));
        let found = packages::find(folder, package, file).ok_or_else(missing)?;
        let guess = found.guessed.map(|root| {
            format!(
                "nothing has the name of the package `{package}`, so {} is taken for it; {cure}",
                root.display()
            )
        });
        let news = guess.filter(|guess| !self.warnings.contains(guess));
        self.warnings.extend(news);
        Ok(found.path)
    }
}
