//! Clumps of spheres, which LIGGGHTS calls multispheres.

use super::particles::Particle;
use crate::base::error::InputError;
use crate::parse::table::{Heading, Sheet, Table};
use crate::parse::units::{Kind, Length, Unit};
use cairnsim::{Part, Shape};
use glam::{DMat3, DQuat, DVec3};

/// A clump is compared with so many of the latest templates.
const MAX_COMPARED: usize = 100;
/// A clump is a copy of a template if no sphere is further from its place than this share of its radius, and what
/// a dump's six digits round away.
const LIKENESS: f64 = 1e-3;
const ROUNDING: f64 = 2e-5;

#[derive(Clone, Copy)]
pub(crate) struct Sphere {
    pub centre: DVec3,
    pub radius: f64,
}

/// Reads a `.multisphere` file, which has `x y z r` in each line, or a table with those headings. `unit` is the
/// scene's.
pub(crate) fn read(sheet: Sheet, unit: Option<Unit>) -> Result<Vec<Sphere>, InputError> {
    const NAMES: [&[&str]; 4] = [&["x"], &["y"], &["z"], &["r", "radius"]];
    let has =
        |all: &[Heading], names| all.iter().any(|h| h.unit_if(names, Length::DIMENSION).is_some());
    let missing = || sheet.no_header("`x y z r`, and no rows of just those four numbers");
    let table = Table::find(sheet, |all| NAMES.iter().all(|names| has(all, names)));
    let table =
        table.or_else(|| Table::bare(sheet, &NAMES.map(|names| names[0]))).ok_or_else(missing)?;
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

/// The first of its kind, with its centre of mass at the origin.
struct Template {
    spheres: Vec<Sphere>,
    shape: Shape,
    /// The sphere that is furthest from the first, and the one that is furthest from the line between those.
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

    /// The axes that the anchors of `spheres` give them.
    fn axes(&self, spheres: &[Sphere]) -> DQuat {
        let [along, across] = self.anchors.map(|k| spheres[k].centre - spheres[0].centre);
        let x = along.normalize_or(DVec3::X);
        let y = Some(x.cross(across)).filter(|normal| normal.length() > 1e-9 * along.length());
        let y = y.map_or_else(|| x.any_orthonormal_vector(), DVec3::normalize);
        DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y))).normalize()
    }

    /// The scale, orientation and position that make `spheres` of it.
    fn pose(&self, spheres: &[Sphere]) -> (f64, DQuat, DVec3) {
        let scale = spheres[0].radius / self.spheres[0].radius;
        let turn = self.axes(spheres) * self.axes(&self.spheres).inverse();
        let offsets =
            spheres.iter().zip(&self.spheres).map(|(s, own)| s.centre - turn * own.centre * scale);
        (scale, turn, mean(offsets))
    }

    fn fits(&self, spheres: &[Sphere]) -> bool {
        spheres.len() == self.spheres.len() && {
            let (scale, turn, position) = self.pose(spheres);
            spheres.iter().zip(&self.spheres).all(|(sphere, own)| {
                let miss = sphere.centre.distance(position + turn * own.centre * scale)
                    + (sphere.radius - own.radius * scale).abs();
                miss < LIKENESS * sphere.radius + ROUNDING * sphere.centre.length()
            })
        }
    }
}

/// The shapes of the clumps so far. Copies share one, which is weighed and stored once.
#[derive(Default)]
pub(crate) struct Templates(Vec<Template>);

impl Templates {
    /// The body that the rows of a dump make, each of which is one sphere. There is at least one.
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
        let (scale, turn, position) = self.0[index].pose(&spheres);
        let clump = self.0[index].shape.scaled(scale).map_err(|error| error.to_string())?;

        let middle = mean(spheres.iter().map(|sphere| sphere.centre));
        let velocities: Option<Vec<_>> =
            rows.iter().map(|row| row.velocity.map(DVec3::from)).collect();
        let given = rows[0].angular_velocity.map(DVec3::from).filter(|spin| *spin != DVec3::ZERO);
        let spin = given.or_else(|| Some(spin(&spheres, velocities.as_ref()?, middle)));
        let swing = spin.unwrap_or_default().cross(position - middle);
        // LIGGGHTS gives each sphere the mass of its whole clump.
        let is_whole = rows.iter().all(|row| row.mass == rows[0].mass);
        let density = |row: &Particle| {
            let own = row.mass.zip(row.radius).filter(|_| !is_whole);
            row.density.or(own.map(|(mass, radius)| mass / super::particles::ball_volume(radius)))
        };
        Ok(Particle {
            position: position.into(),
            orientation: Some([turn.w, turn.x, turn.y, turn.z]),
            velocity: velocities.map(|all| (mean(all.into_iter()) + swing).into()),
            angular_velocity: spin.map(Into::into),
            mass: density(&rows[0]).map(|density| density * clump.volume()).or(rows[0].mass),
            atom_type: rows[0].atom_type,
            clump: Some(clump),
            ..Particle::default()
        })
    }
}

/// The angular velocity that best gives the spheres' `velocities`. A row of spheres gets none about its own line.
fn spin(spheres: &[Sphere], velocities: &[DVec3], middle: DVec3) -> DVec3 {
    let (mut inertia, mut momentum) = (DMat3::ZERO, DVec3::ZERO);
    for (sphere, velocity) in spheres.iter().zip(velocities) {
        let arm = sphere.centre - middle;
        inertia += DMat3::IDENTITY * (arm.length_squared() + 1e-6 * sphere.radius.powi(2))
            - DMat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z);
        momentum += arm.cross(*velocity);
    }
    inertia.inverse() * momentum
}
