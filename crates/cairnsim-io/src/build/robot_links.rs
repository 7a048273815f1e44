//! Builds the bodies of a robot from its URDF links. Links that are joined by fixed joints are merged into one body.

use super::Builder;
use super::shapes::{MAX_MESH_MEGABYTES, extent};
use crate::base::error::InputError;
use crate::base::messages::short;
use crate::formats::meshes;
use crate::formats::urdf::{self, Geometry, JointType, MassProperties, Range, Urdf, packages};
use crate::parse::table::Dialect;
use crate::scene::{Key, schema};
use cairnsim::{Body, BodyId, Part, Shape};
use glam::{DAffine3, DQuat, DVec3};
use std::io;
use std::path::PathBuf;

/// The least mass of a body with no collision shape, as a fraction of the robot's mass, since a smaller one would be
/// lost in rounding. Its radius of gyration is then the robot's reach: the greatest distance of a link from the root.
const PLACEHOLDER_MASS: f64 = 1e-5;
/// The radius of the sphere that is drawn for a body with no collision shape, as a fraction of the robot's reach.
const PLACEHOLDER_RADIUS: f64 = 0.03;

/// An inertia whose root mean square radius is below this fraction of the robot's reach counts as zero.
const MIN_RMS_RADIUS: f64 = 1e-5;

/// A collision mesh is reported as being in the wrong unit if it is larger than this, in metres, and also larger than
/// [`HUGE_MESH_RATIO`] times the root mean square radius of its link's mass.
const HUGE_MESH_METRES: f64 = 3.0;
const HUGE_MESH_RATIO: f64 = 100.0;

/// The distance by which the simplified hull of a collision mesh may lie inside the exact hull, as a fraction of the
/// mesh's width.
const HULL_TOLERANCE: f64 = 1e-3;

/// A robot that is being built.
pub(super) struct Robot<'a> {
    pub key: &'a Key,
    pub given: &'a schema::Robot,
    pub urdf: Urdf,
    /// The frame of each link in the world at time 0.
    pub frames: Vec<DAffine3>,
    /// The range of each joint.
    pub ranges: Vec<Range>,
    /// The coordinate of each joint at time 0.
    pub starts: Vec<f64>,
}

impl Robot<'_> {
    /// The name that one of the robot's links or joints has in the scene, with the robot's name as a prefix.
    pub fn name(&self, own: &str) -> String {
        self.given.name.as_ref().map_or(own.into(), |robot| format!("{robot}.{own}"))
    }
}

fn quaternion(frame: DAffine3) -> [f64; 4] {
    let [x, y, z, w] = DQuat::from_mat3(&frame.matrix3).to_array();
    [w, x, y, z]
}

/// A warning if a link's collision mesh is far larger than its inertia implies, as when it is in millimetres.
fn mesh_unit_warning(shape: &Shape, inertial: &MassProperties) -> Option<String> {
    let Shape::Hull { .. } = shape else { return None };
    let size = extent(shape.triangles().into_iter().flatten().map(DVec3::from));
    let rms_radius = inertial.rms_radius();
    (inertial.has_positive_inertia() && size > HUGE_MESH_METRES && size > HUGE_MESH_RATIO * rms_radius).then(|| {
        format!(
            "has a mesh {} m across, but the <inertia> of a body of about {} m; for a mesh in mm, add scale=\"0.001 0.001 0.001\"",
            short(size),
            short(2.0 * rms_radius)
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
        let placeholder = [PLACEHOLDER_MASS * or_unit(mass), or_unit(reach)];
        let bodies = clusters
            .iter()
            .map(|links| self.merged_body(robot, links, placeholder))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(cluster_of.into_iter().map(|cluster| bodies[cluster]).collect())
    }

    /// Adds one body for `links` that are fixed to each other. Returns `None` if they are fixed to the world and have
    /// no collision shape.
    fn merged_body(
        &mut self,
        robot: &Robot,
        links: &[usize],
        [placeholder_mass, reach]: [f64; 2],
    ) -> Result<Option<BodyId>, InputError> {
        let Robot { key, given, urdf, frames, .. } = robot;
        let (mut parts, mut inertials, to_local) =
            (Vec::new(), Vec::new(), frames[links[0]].inverse());
        for &k in links {
            let (link, place) = (&urdf.links[k], to_local * frames[k]);
            let inertial = MassProperties::of(&link.value.inertial, place);
            for collision in &link.value.collision {
                let frame = place * urdf::frame(&collision.origin);
                let Some(shape) = self.collision_shape(robot, k, &collision.geometry)? else {
                    let why = "has a <collision> with no volume, which is left out";
                    self.warnings.push(urdf.link_warning(link, why));
                    continue;
                };
                self.warnings.extend(
                    mesh_unit_warning(&shape, &inertial).map(|why| urdf.link_warning(link, &why)),
                );
                let part = Part::new(shape);
                parts.push(part.position(frame.translation.into()).orientation(quaternion(frame)));
            }
            if inertial.has_positive_inertia() && !inertial.obeys_triangle_inequality() {
                let why = "has an <inertia> that fits no real body: one moment exceeds the sum of the others";
                self.warnings.push(urdf.link_warning(link, why));
            }
            inertials.push(inertial);
        }
        let is_fixed = links[0] == 0 && (given.fixed || urdf.links[0].value.name == "world");
        let (inertial, is_tangible) = (MassProperties::merged(&inertials), !parts.is_empty());
        let inertial = inertial
            .filter(|inertial| is_tangible || !(0.0..placeholder_mass).contains(&inertial.mass));
        if is_fixed && !is_tangible {
            return Ok(None);
        }
        let is_bare = |k: &&usize| {
            urdf.links[**k].value.inertial.mass.value == 0.0
                && urdf.links[**k].value.collision.is_empty()
        };
        let main = &urdf.links[*links.iter().find(|k| !is_bare(k)).unwrap_or(&links[0])];
        let name = robot.name(&main.value.name);
        let link_error = |error: cairnsim::Error| urdf.link_error(main, error.to_string());

        let needs_density = is_tangible && !is_fixed && inertial.is_none();
        let material = self.materials.find(&given.material, needs_density);
        let material = material.map_err(|why| self.source.error(&key.name("material"), why))?;
        if !is_tangible {
            parts.push(
                Part::new(Shape::sphere(PLACEHOLDER_RADIUS * reach))
                    .position(inertial.map_or(DVec3::ZERO, |inertial| inertial.centre).into()),
            );
        }
        let shape = match inertial.filter(|_| !is_fixed) {
            Some(inertial) => Shape::compound_balanced_at(&parts, inertial.centre.into()),
            None => Shape::compound(&parts),
        };
        let shape = shape.map_err(link_error)?;
        let mut body = match inertial {
            _ if is_fixed => Body::new(shape, material).fixed(),
            Some(inertial) => {
                let body = Body::new(shape, material).mass(inertial.mass);
                let tensor = inertial.inertia;
                if inertial.has_positive_inertia() && inertial.rms_radius() > MIN_RMS_RADIUS * reach
                {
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
            None => Body::new(shape, material)
                .mass(placeholder_mass)
                .inertia([placeholder_mass * reach * reach; 3]),
        };
        if !is_tangible {
            body = body.intangible();
        } else if !given.self_collision {
            body = body.group(self.group(key, format!("\n{key}"))?);
        }
        let frame = frames[links[0]];
        let body = body.position(frame.translation.into()).orientation(quaternion(frame));
        let id = self.world.add_body(body.tracked()).map_err(link_error)?;
        self.tables.push((*key).clone());
        self.names
            .reserve_name(&name, Some(id))
            .map_err(|why| urdf.link_error(main, format!("{why}, or give {key} a `name`")))?;
        let others = links.iter().map(|&k| &urdf.links[k].value.name).filter(|own| *own != "world");
        self.names.aliases.extend(others.map(|own| (robot.name(own), id)));
        Ok(Some(id))
    }

    /// The shape of one `<collision>`, with a convex hull for a mesh. Returns `None` if it has no volume, as with a
    /// placeholder.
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
        // A vertex is a corner of several triangles, so the duplicates are removed before the hull is built.
        let mut points: Vec<[f64; 3]> =
            corners.map(|corner| (DVec3::from(corner) * scale).into()).collect();
        points.sort_unstable_by_key(|point| point.map(f64::to_bits));
        points.dedup();
        let hull = (!points.is_empty()).then(|| Shape::simplified_hull(&points, HULL_TOLERANCE));
        hull.transpose().map_err(|error| at_fault(format!("{filename}: {error}")))
    }

    /// Resolves the `filename` of a URDF mesh, which may be a `package://` or `file://` address, to a path.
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
        let hint = format!(
            "say where it is, as in packages = {{ {package} = \"folder\" }} in {}",
            robot.key
        );
        let missing =
            || io::Error::other(format!("no package `{package}` around the URDF has it; {hint}"));
        let found = packages::find(folder, package, file).ok_or_else(missing)?;
        let guess = found.guessed.map(|root| {
            format!(
                "nothing has the name of the package `{package}`, so {} is taken for it; {hint}",
                root.display()
            )
        });
        let new_warning = guess.filter(|guess| !self.warnings.contains(guess));
        self.warnings.extend(new_warning);
        Ok(found.path)
    }
}
