//! Checks of a built scene, and warnings about what is valid but probably a mistake.

use super::shapes::Imported;
use super::{Builder, Schedule};
use crate::base::error::InputError;
use crate::base::messages::short;
use crate::scene::schema::spellings::Signal;
use crate::scene::{Key, schema};
use cairnsim::{BodyView, Shape};
use cairnsim::{Method, Precision};
use glam::DVec3;
use std::collections::HashSet;
use std::f64::consts::TAU;

impl Builder<'_> {
    /// Refuses bodies that start behind a plane, and warns of initial overlap and of a scene with no dynamic body.
    pub(super) fn check_initial_state(&mut self, tables: &schema::Scene) -> Result<(), InputError> {
        let overlap = self.world.overlap().map_err(|_| {
            let message =
                "very many bodies start on top of one another; check their positions and units";
            self.source.error(&Key::top("particles"), message)
        })?;
        let (mut first, mut behind_planes) = (None, 0);
        self.world.for_each_body(|body| {
            if body.is_lost() {
                first.get_or_insert((body.id(), body.position()));
                behind_planes += 1;
            }
        });
        if let Some((body, position)) = first {
            let height = |plane: &cairnsim::BodyView| match plane.shape() {
                Shape::Plane { normal, .. } => {
                    let normal = plane.to_world(normal);
                    (0..3).map(|k| normal[k] * (position[k] - plane.position()[k])).sum()
                }
                _ => f64::INFINITY,
            };
            let plane = self.world.bodies().min_by(|a, b| height(a).total_cmp(&height(b)));
            let key = plane
                .and_then(|plane| self.tables.get(plane.id().index()))
                .cloned()
                .unwrap_or_default();
            let message = format!(
                "{} starts behind this plane, where all is solid ({behind_planes} in all do); \
                 point the normal towards the bodies, move them, or use a box for a wall with two sides",
                self.names.label(body),
            );
            return Err(self.source.error(&key.name("shape"), message));
        }
        if let Some([a, b]) =
            overlap.bodies.filter(|_| overlap.depth > self.world.solver().max_overlap)
        {
            let hint = match self.world.solver().stabilization {
                Some(_) => "with `stabilization` set, they will be pushed apart at speed",
                None => "they will be eased apart without gaining speed",
            };
            let (a, b, depth) = (self.names.label(a), self.names.label(b), short(overlap.depth));
            self.warnings.push(format!(
                "bodies start overlapping, {a} and {b} by {depth} of a radius; {hint}"
            ));
        }
        let none_is_added =
            tables.inlet.is_empty() && tables.body.iter().all(|body| body.active.is_none());
        if self.world.free_bodies() == 0 && none_is_added {
            self.warnings.push("the scene has no free body, so nothing will move".into());
        }
        Ok(())
    }

    /// Warns of a shape from a file that is far larger or smaller than the dynamic bodies. Most mesh formats store no
    /// unit, so this is usually a wrong `unit`.
    pub(super) fn warn_of_units(&mut self) {
        let mut warned = HashSet::new();
        for Imported { key, size, has_unit } in &self.imported {
            let is_other = |body: &BodyView| {
                self.tables.get(body.id().index()).is_none_or(|table| !key.is_within(table))
            };
            // Each size is checked once, because many bodies may share a file and each check visits every body.
            if !warned.insert(size.to_bits()) {
                continue;
            }
            let (mut count, mut radii) = (0.0, 0.0);
            let (mut low, mut high) = (DVec3::INFINITY, DVec3::NEG_INFINITY);
            self.world.for_each_body(|body| {
                if !body.is_fixed() && is_other(&body) {
                    let centre = DVec3::from(body.position());
                    (count, radii) = (count + 1.0, radii + body.radius());
                    (low, high) = (low.min(centre), high.max(centre));
                }
            });
            let grain = 2.0 * radii / count;
            let extent = (high - low).max_element() + grain;
            // A terrain is far larger than its rocks too, but it would not hold them if it were in millimetres.
            let fits_in_millimetres = *size > 50.0 && *size / 1000.0 > 2.0 * grain;
            let huge = *size > 5000.0 * grain
                || !has_unit && fits_in_millimetres && *size > 100.0 * extent;
            if count > 0.0 && (huge || *size < 0.5 * grain) {
                self.warnings.push(format!(
                    "{key} is {} m across, and the other bodies are {} m; check its `unit`, as in unit = \"mm\"",
                    short(*size),
                    short(grain)
                ));
            }
        }
    }

    /// Warns of solver keys that have no effect, and of values that suggest a wrong unit or convention.
    pub(super) fn warn_of_values(&mut self, tables: &schema::Scene, schedule: &Schedule) {
        let mut warn_if = |condition: bool, key: Key, why: &str| {
            self.warnings.extend(condition.then(|| format!("{key} {why}")));
        };
        let (given, used) = (&tables.solver, self.world.solver().resolved());
        let sweeps =
            [Method::Nncg, Method::Psor, Method::Ssor, Method::Jacobi].contains(&used.method);
        let is_single = matches!(given.precision, Some(schema::Precision::Mixed));
        for (is_ignored, key, why) in [
            (
                given.facets.is_some() && used.facets.is_none(),
                "facets",
                "friction is not \"polyhedral\"",
            ),
            (given.omega.is_some() && !sweeps, "omega", "it is for psor, ssor, jacobi and nncg"),
            (given.lambda.is_some() && !sweeps, "lambda", "it is for psor, ssor, jacobi and nncg"),
            (
                is_single && used.precision == Precision::Double,
                "precision",
                "a matrix is solved in double",
            ),
        ] {
            warn_if(
                is_ignored,
                Key::top("solver").name(key),
                &format!("is ignored, because {why}"),
            );
        }
        for (name, material) in &tables.material {
            let key = Key::top("material").name(name);
            let is_light = material.density.is_some_and(|density| density.0 < 25.0);
            warn_if(
                is_light,
                key.name("density"),
                "is very low for a solid; a bare number is in kg/m^3",
            );
            let is_rough =
                material.friction.iter().flat_map(|curve| &curve.0).any(|point| point[1] > 5.0);
            warn_if(
                is_rough,
                key.name("friction"),
                "is very high; it is a coefficient, not an angle",
            );
        }
        for (k, body) in tables.body.iter().enumerate() {
            let key = Key::top("body").index(k);
            let is_over_a_turn =
                body.rotation.as_ref().is_some_and(|rotation| rotation.angle.0.abs() > 1.001 * TAU);
            warn_if(
                is_over_a_turn,
                key.name("rotation"),
                "is over a whole turn; a bare angle is in radians, so write \"45 deg\"",
            );
            let is_constant = body
                .motion
                .as_ref()
                .is_some_and(|motion| matches!(motion.angle, Some(Signal::Constant(_))));
            warn_if(
                is_constant,
                key.name("motion").name("angle"),
                "does not change, so nothing turns; write it as \"2*t\" or \"30 rpm * t\"",
            );
            let length =
                body.orientation.map_or(1.0, |q| q.0.iter().map(|x| x * x).sum::<f64>().sqrt());
            warn_if(
                (length - 1.0).abs() > 0.05,
                key.name("orientation"),
                "is far from a unit quaternion [w, x, y, z], and was scaled to one",
            );
            let moments = body.inertia.map_or([0.0; 3], |inertia| inertia.0);
            let impossible = moments.iter().any(|&moment| 1.99 * moment > moments.iter().sum());
            warn_if(
                impossible,
                key.name("inertia"),
                "fits no real body: one moment exceeds the sum of the others",
            );
            let never = body.active.map(|span| span.0).is_some_and(|[from, until]| {
                let first_middle =
                    ((from / schedule.step - 0.5).ceil().max(0.0) + 0.5) * schedule.step;
                from < schedule.duration && first_middle >= until
            });
            warn_if(
                never,
                key.name("active"),
                "holds the middle of no step, so the body never exists",
            );
        }
    }
}
