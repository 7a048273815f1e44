//! Clumps of spheres, which LIGGGHTS calls multispheres: reading their templates, and recovering rigid clumps from the
//! single spheres of a dump.

use super::particles::Particle;
use crate::base::error::InputError;
use crate::parse::table::{Table, TableText, has_column};
use crate::parse::units::{Kind, Length, Unit};
use cairnsim::{Part, Shape};
use glam::{DMat3, DQuat, DVec3};

/// How many of the most recent templates a clump is compared with, which keeps the time linear in the clumps.
const MAX_COMPARED: usize = 100;
/// A clump is a copy of a template if each sphere's error in position and radius is below this fraction of its radius,
/// plus the allowance for [`ROUNDING`].
const TEMPLATE_TOLERANCE: f64 = 1e-3;
/// The error that a dump's six significant digits leave, as a fraction of a sphere's distance from the origin.
const ROUNDING: f64 = 2e-5;

#[derive(Clone, Copy)]
pub(crate) struct Sphere {
    pub centre: DVec3,
    pub radius: f64,
}

/// Reads a `.multisphere` file, which has `x y z r` in each line, or a table with those headings. `unit` is the unit of
/// length that the scene gives.
pub(crate) fn read(input: &TableText, unit: Option<Unit>) -> Result<Vec<Sphere>, InputError> {
    const NAMES: [&[&str]; 4] = [&["x"], &["y"], &["z"], &["r", "radius"]];
    let missing = || input.no_header("`x y z r`, and no rows of just those four numbers");
    let table = Table::find(input, |all| {
        NAMES.iter().all(|names| has_column(all, names, Length::DIMENSION))
    });
    let table = table
        .or_else(|| Table::headerless(input, &NAMES.map(|names| names[0])))
        .ok_or_else(missing)?;
    let [x, y, z, r] =
        NAMES.map(|names| table.column(names, Length::DIMENSION, unit)?.ok_or_else(missing));
    let (columns, mut spheres) = ([x?, y?, z?, r?], Vec::new());
    table.rows(|row| {
        let [x, y, z, r] = columns.map(|column| row.required(column));
        let sphere = Sphere { centre: DVec3::new(x?, y?, z?), radius: r? };
        spheres.push(sphere);
        match sphere.radius > 0.0 {
            true => Ok(()),
            false => Err(row.error(Some(columns[3].index), "give a radius above zero")),
        }
    })?;
    Ok(spheres)
}

pub(crate) fn shape(spheres: &[Sphere]) -> Result<Shape, cairnsim::Error> {
    let part =
        |sphere: &Sphere| Part::new(Shape::sphere(sphere.radius)).position(sphere.centre.into());
    Shape::compound(&spheres.iter().map(part).collect::<Vec<_>>())
}

fn mean(vectors: impl ExactSizeIterator<Item = DVec3>) -> DVec3 {
    let count = vectors.len() as f64;
    vectors.sum::<DVec3>() / count
}

/// The first clump of its geometry, with its centre of mass at the origin. Later ones are scaled and rotated copies.
struct Template {
    spheres: Vec<Sphere>,
    shape: Shape,
    /// The indices of the two spheres that, with the first sphere, define the clump's axes: the sphere that is furthest
    /// from the first, and the one that is furthest from the line through those two.
    anchors: [usize; 2],
}

impl Template {
    fn new(given: &[Sphere]) -> Result<Self, cairnsim::Error> {
        let whole = shape(given)?;
        let centre = DVec3::from(whole.centre_of_mass()?);
        let spheres: Vec<_> =
            given.iter().map(|s| Sphere { centre: s.centre - centre, ..*s }).collect();
        let arm = |k: usize| spheres[k].centre - spheres[0].centre;
        let furthest = |distance: &dyn Fn(usize) -> f64| {
            (0..spheres.len()).max_by(|&j, &k| distance(j).total_cmp(&distance(k))).unwrap_or(0)
        };
        let along = furthest(&|k| arm(k).length());
        let anchors = [along, furthest(&|k| arm(k).cross(arm(along)).length())];
        Ok(Self { shape: whole.as_particle(None)?, spheres, anchors })
    }

    /// The orientation of the frame that the first sphere and the two anchors span in `spheres`.
    fn axes(&self, spheres: &[Sphere]) -> DQuat {
        let [along, across] = self.anchors.map(|k| spheres[k].centre - spheres[0].centre);
        let x = along.normalize_or(DVec3::X);
        let y = Some(x.cross(across)).filter(|normal| normal.length() > 1e-9 * along.length());
        let y = y.map_or_else(|| x.any_orthonormal_vector(), DVec3::normalize);
        DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y))).normalize()
    }

    /// The scale, rotation and translation that map the template on to `spheres`.
    fn pose(&self, spheres: &[Sphere]) -> (f64, DQuat, DVec3) {
        let scale = spheres[0].radius / self.spheres[0].radius;
        let rotation = self.axes(spheres) * self.axes(&self.spheres).inverse();
        let offsets = spheres
            .iter()
            .zip(&self.spheres)
            .map(|(s, own)| s.centre - rotation * own.centre * scale);
        (scale, rotation, mean(offsets))
    }

    fn fits(&self, spheres: &[Sphere]) -> bool {
        spheres.len() == self.spheres.len() && {
            let (scale, rotation, position) = self.pose(spheres);
            spheres.iter().zip(&self.spheres).all(|(sphere, own)| {
                let error = sphere.centre.distance(position + rotation * own.centre * scale)
                    + (sphere.radius - own.radius * scale).abs();
                error < TEMPLATE_TOLERANCE * sphere.radius + ROUNDING * sphere.centre.length()
            })
        }
    }
}

/// The templates of the clumps read so far. Copies share a shape, whose mass properties are computed and stored once.
#[derive(Default)]
pub(crate) struct Templates(Vec<Template>);

impl Templates {
    /// Makes one rigid body of the `rows` of a dump, each of which is one sphere. There must be at least one row.
    pub fn join(&mut self, rows: &[Particle]) -> Result<Particle, String> {
        let sphere =
            |row: &Particle| Some(Sphere { centre: row.position.into(), radius: row.radius? });
        let spheres: Vec<_> = rows
            .iter()
            .map(sphere)
            .collect::<Option<_>>()
            .ok_or("the spheres of a clump need their sizes; add `radius` to the dump")?;
        let mut latest = (0..self.0.len()).rev().take(MAX_COMPARED);
        let index = latest.find(|&k| self.0[k].fits(&spheres)).unwrap_or(self.0.len());
        if index == self.0.len() {
            self.0.push(Template::new(&spheres).map_err(|error| error.to_string())?);
        }
        let (scale, rotation, position) = self.0[index].pose(&spheres);
        let clump = self.0[index].shape.scaled(scale).map_err(|error| error.to_string())?;

        let middle = mean(spheres.iter().map(|sphere| sphere.centre));
        let velocities: Option<Vec<_>> =
            rows.iter().map(|row| row.velocity.map(DVec3::from)).collect();
        let given = rows[0].angular_velocity.map(DVec3::from).filter(|spin| *spin != DVec3::ZERO);
        let spin = given.or_else(|| Some(fitted_spin(&spheres, velocities.as_ref()?, middle)));
        let tangential = spin.unwrap_or_default().cross(position - middle);
        // LIGGGHTS gives each sphere the mass of its whole clump, so equal masses are taken to be the clump's mass.
        let is_clump_mass = rows.iter().all(|row| row.mass == rows[0].mass);
        let density = |row: &Particle| {
            let own = row.mass.zip(row.radius).filter(|_| !is_clump_mass);
            row.density.or(own.map(|(mass, radius)| mass / super::particles::sphere_volume(radius)))
        };
        Ok(Particle {
            position: position.into(),
            orientation: Some([rotation.w, rotation.x, rotation.y, rotation.z]),
            velocity: velocities.map(|all| (mean(all.into_iter()) + tangential).into()),
            angular_velocity: spin.map(Into::into),
            mass: density(&rows[0]).map(|density| density * clump.volume()).or(rows[0].mass),
            atom_type: rows[0].atom_type,
            clump: Some(clump),
            ..Particle::default()
        })
    }
}

/// The least-squares fit of an angular velocity about `middle` to the spheres' `velocities`. Collinear spheres get none
/// about their own line.
fn fitted_spin(spheres: &[Sphere], velocities: &[DVec3], middle: DVec3) -> DVec3 {
    let (mut inertia, mut momentum) = (DMat3::ZERO, DVec3::ZERO);
    for (sphere, velocity) in spheres.iter().zip(velocities) {
        let arm = sphere.centre - middle;
        inertia += DMat3::IDENTITY * (arm.length_squared() + 1e-6 * sphere.radius.powi(2))
            - DMat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z);
        momentum += arm.cross(*velocity);
    }
    inertia.inverse() * momentum
}
