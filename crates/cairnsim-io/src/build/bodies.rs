//! Builds the bodies of `[[body]]` tables.

use super::motions::constant;
use super::names::JointEntry;
use super::shapes::in_object;
use super::{Builder, with};
use crate::base::error::InputError;
use crate::parse::units::{AngularSpeed, Force, Kind, Speed, Stress};
use crate::scene::Key;
use crate::scene::schema::{self, ShapeType};
use cairnsim::{Body, BodyId, Press};

/// Applies the keys of a `[[body]]` table that translate directly into builder methods.
fn with_plain_keys(mut body: Body, given: &schema::Body) -> Body {
    body = with(body, given.position.map(|v| v.0), Body::position);
    body = with(body, given.orientation.map(|v| v.0), Body::orientation);
    body = with(body, given.rotation.as_ref(), |body, rotation| {
        body.rotation(rotation.axis.0, rotation.angle.0)
    });
    body = with(body, given.velocity.map(|v| v.0), Body::velocity);
    body = with(body, given.angular_velocity.map(|v| v.0), Body::angular_velocity);
    body = with(body, given.surface_pivot.map(|v| v.0), Body::surface_pivot);
    body = with(body, given.mass.map(|q| q.0), Body::mass);
    body = with(body, given.inertia.map(|v| v.0), Body::inertia);
    body = with(body, given.force.as_ref().and_then(constant), Body::force);
    body = with(body, given.torque.as_ref().and_then(constant), Body::torque);
    body = with(body, given.active, |body, window| body.active(window.0[0], window.0[1]));
    body = given.values.apply(body, Body::value);
    if given.name.is_some() { body.tracked() } else { body }
}

impl Builder<'_> {
    pub(super) fn body(&mut self, key: &Key, given: &schema::Body) -> Result<(), InputError> {
        let source = self.source;
        let at_fault = |name: &str, why: &str| source.error(&key.name(name), why);
        let plane =
            matches!(given.shape.r#type, ShapeType::Primitive(kind) if kind.name == "plane");
        let is_terrain = given.shape.r#type == ShapeType::Heightfield;
        if is_terrain && given.fixed == Some(false) {
            return Err(at_fault("fixed", "a heightfield is always fixed; remove this"));
        } else if plane && given.fixed == Some(false) {
            return Err(at_fault(
                "fixed",
                "a plane is always fixed; use a box for a plate that moves, or give it a `press`",
            ));
        } else if given.motion.is_some() && given.fixed == Some(false) {
            return Err(at_fault(
                "fixed",
                "a body that follows a `motion` is fixed; remove one of them",
            ));
        } else if given.rotation.is_some() && given.orientation.is_some() {
            return Err(at_fault("orientation", "`rotation` is given too; remove one of them"));
        }
        let fixed = given.press.is_some()
            || given.fixed.unwrap_or(plane || is_terrain || given.motion.is_some());
        if given.centre_of_mass.is_some() && (fixed || given.inertia.is_none()) {
            return Err(at_fault(
                "centre_of_mass",
                "is for a free body with an `inertia` about that point; add that, or remove this",
            ));
        }
        let material = self.materials.find(&given.material, !fixed && given.mass.is_none());
        let material = material.map_err(|why| at_fault("material", &why))?;
        let motion = given
            .motion
            .as_ref()
            .map(|motion| self.motion(&key.name("motion"), motion))
            .transpose()?;

        let press =
            given.press.as_ref().map(|press| self.press(&key.name("press"), press)).transpose()?;

        let blocks =
            self.blocks(&key.name("shape"), &given.shape, given.shape.split.unwrap_or(!fixed))?;
        let group = given.group.clone().map(|name| self.group(key, name)).transpose()?;
        let temperature =
            self.temperature(key, given.temperature, &given.values, Some(&given.material))?;
        let surface = self.surface(key, given)?;
        let several = blocks.len() > 1;
        if several
            && given.shape.split.is_none()
            && (given.mass.is_some() || given.inertia.is_some())
        {
            let why = format!(
                "the file holds {} objects, so it is unclear what has this mass; add `split = false` for one body, or `split = true` for a block of that mass each",
                blocks.len()
            );
            return Err(at_fault("shape", &why));
        }
        for (k, (object, shape)) in blocks.into_iter().enumerate() {
            if !fixed && given.mass.is_none() && shape.has_ambiguous_cavity() {
                self.warnings.push(format!(
                    "{key}: a shell within another is taken for a cavity, though it is wound as a solid is; \
                     if it is a solid, delete it from the file"
                ));
            }
            // A closed mesh is filled, to weigh it as a solid, unless the body is a wall or has its own `mass`. Then it
            // may be a vessel.
            let shape =
                if fixed || given.mass.is_some() && !several { shape } else { shape.filled() };
            let shape = match given.centre_of_mass {
                Some(centre) => shape
                    .filled()
                    .balanced_at(centre.0)
                    .map_err(|error| source.engine_error_at(&key.name("centre_of_mass"), error))?,
                None => shape,
            };
            let mut body = surface(with_plain_keys(Body::new(shape, material), given));
            body = with(body, temperature, Body::temperature);
            body = with(body, motion.clone(), Body::motion);
            body = with(body, group, Body::group);
            body = if fixed { body.fixed() } else { body };
            let id = match press.clone() {
                None => self.world.add_body(body),
                Some(press) => self.world.add_press(body, press).map(|(wall, id)| {
                    self.names.joints.push(JointEntry {
                        id,
                        name: None,
                        table: key.clone(),
                        geared_bodies: [None; 2],
                    });
                    wall
                }),
            };
            let id = id.map_err(|error| source.engine_error(key, error));
            let id = id.map_err(|error| if several { in_object(error, &object) } else { error })?;
            self.tables.push(key.clone());
            self.loads(key, given, id)?;
            let name = given.name.as_ref().map(|name| match several {
                true => self.names.of_block(name, &object, k),
                false => name.clone(),
            });
            self.reserve_name(key, name.as_deref(), Some(id))?;
        }
        Ok(())
    }

    /// A function that gives a body the `surface_velocity` and the `surface_spin` of its table.
    pub(super) fn surface(
        &mut self,
        key: &Key,
        given: &schema::Body,
    ) -> Result<impl Fn(Body) -> Body + use<>, InputError> {
        if given.surface_pivot.is_some() && given.surface_spin.is_none() {
            return Err(self.source.error(
                &key.name("surface_pivot"),
                "needs a `surface_spin`; add one, or remove this",
            ));
        }
        let (velocity, spin) = (given.surface_velocity.as_ref(), given.surface_spin.as_ref());
        let steady = (velocity.and_then(constant), spin.and_then(constant));
        let velocity = velocity.filter(|_| steady.0.is_none()).map(|own| {
            self.vector_function(&key.name("surface_velocity"), own, &[Speed::DIMENSION])
        });
        let spin = spin.filter(|_| steady.1.is_none()).map(|own| {
            self.vector_function(&key.name("surface_spin"), own, &[AngularSpeed::DIMENSION])
        });
        let (velocity, spin) = (velocity.transpose()?, spin.transpose()?);
        Ok(move |mut body| {
            body = with(body, steady.0, Body::surface_velocity);
            body = with(body, steady.1, Body::surface_spin);
            body = with(body, velocity.clone(), Body::varying_surface_velocity);
            with(body, spin.clone(), Body::varying_surface_spin)
        })
    }

    /// The number of the group with this `name`, whose bodies do not collide with each other. A new name gets a new
    /// number.
    pub(super) fn group(&mut self, table: &Key, name: String) -> Result<u16, InputError> {
        let count = self.groups.len();
        let number = u16::try_from(*self.groups.entry(name).or_insert(count));
        number.map_err(|_| self.source.error(table, "there can be at most 65536 groups and robots"))
    }

    pub(super) fn press(&mut self, key: &Key, given: &schema::Press) -> Result<Press, InputError> {
        let press = match (&given.force, &given.pressure) {
            (Some(force), None) => {
                let force =
                    self.non_negative_function(&key.name("force"), force, Force::DIMENSION)?;
                Press::force(move |time| force(time))
            }
            (None, Some(pressure)) => {
                let pressure =
                    self.non_negative_function(&key.name("pressure"), pressure, Stress::DIMENSION)?;
                Press::pressure(move |time| pressure(time))
            }
            _ => return Err(self.source.error(key, "give either a `force` or a `pressure`")),
        };
        let press = with(press, given.area.map(|q| q.0), Press::area);
        let press = with(press, given.direction.map(|v| v.0), Press::direction);
        Ok(with(press, given.max_speed.map(|q| q.0), Press::max_speed))
    }

    /// Reserves the `name` that a table gives, if it gives one. `body` is the body that it names, if any.
    pub(super) fn reserve_name(
        &mut self,
        table: &Key,
        name: Option<&str>,
        body: Option<BodyId>,
    ) -> Result<(), InputError> {
        let reserved = name.map_or(Ok(()), |name| self.names.reserve_name(name, body));
        reserved.map_err(|why| self.source.error(&table.name("name"), why))
    }
}
