//! Builds the bodies and joints that a program adds while a run goes on.

use super::{Builder, Simulation};
use crate::base::error::InputError;
use crate::scene::{Inputs, Key, Scene, Source, schema};
use cairnsim::{Body, BodyId, Shape};

impl Simulation {
    /// A builder that works on copies, so that a table that is refused halfway leaves the simulation unchanged.
    pub(super) fn builder<'a>(
        &self,
        source: &'a Source,
        part: usize,
        is_resumed: bool,
    ) -> Builder<'a> {
        Builder {
            world: self.world.clone(),
            names: self.names.clone(),
            materials: self.materials.clone(),
            groups: self.groups.clone(),
            part,
            ..Builder::new(source, self.schedule.duration, self.plane, is_resumed)
        }
    }

    /// Takes what such a builder has made, unless the next step would refuse it.
    pub(super) fn adopt(&mut self, builder: Builder) -> Result<(), InputError> {
        let Builder { world, names, groups, warnings, source, .. } = builder;
        world.check_cell().map_err(|error| source.engine_error(&Key::default(), error))?;
        (self.world, self.names, self.groups) = (world, names, groups);
        let new_warnings: Vec<_> =
            warnings.into_iter().filter(|it| !self.warnings.contains(it)).collect();
        self.warnings.extend(new_warnings);
        Ok(())
    }

    /// Adds the `[[body]]`, `[[particles]]`, `[[joint]]` and `[[spring]]` tables of `more`, which is the run's addition
    /// number `part`, from 1. Returns the text and files that they were built from, for the checkpoint.
    pub(crate) fn add(
        &mut self,
        more: &Scene,
        part: usize,
        is_resumed: bool,
    ) -> Result<Inputs, InputError> {
        let (source, tables) = (&more.source.detached(), &more.tables);
        let mut builder = self.builder(source, part, is_resumed);
        for (k, body) in tables.body.iter().enumerate() {
            builder.added_body(&Key::top("body").index(k), body)?;
        }
        for (k, particles) in tables.particles.iter().enumerate() {
            let seed = self.seed ^ (builder.world.ids() as u64) << 12 ^ 1 << 63;
            builder.particles(&Key::top("particles").index(k), particles, seed)?;
        }
        let joints = || tables.joint.iter().flat_map(|own| &own.name);
        let springs = tables.spring.iter().flat_map(|own| &own.name);
        joints().chain(springs).for_each(|name| builder.names.release_removed_joint(name));
        builder.joints(tables)?;
        if !is_resumed {
            builder.assemble(tables)?;
        }
        let names =
            tables.body.iter().flat_map(|own| &own.name).map(|name| format!("body.{name}."));
        let keys = names.chain(joints().map(|name| format!("joint.{name}.")));
        builder.names.added.extend(keys.map(|key| (key, part)));
        self.adopt(builder)?;
        Ok(std::mem::take(&mut *source.inputs()))
    }
}

impl Builder<'_> {
    /// As [`Self::body`], but a wall with a `motion` starts from its `position`, whatever the time.
    fn added_body(&mut self, key: &Key, given: &schema::Body) -> Result<(), InputError> {
        if given.motion.is_none() || given.press.is_some() || given.fixed == Some(false) {
            return self.body(key, given);
        }
        let first = self.world.ids();
        self.body(key, &schema::Body { motion: None, fixed: Some(true), ..given.clone() })?;
        let mut blocks = (first..self.world.ids()).filter_map(BodyId::from_index);
        blocks.try_for_each(|id| self.continue_motion(key, given, id))
    }

    /// Gives the wall `id` the `motion` and the motion of the surface of its table, from where it is now.
    pub(super) fn continue_motion(
        &mut self,
        key: &Key,
        given: &schema::Body,
        id: BodyId,
    ) -> Result<(), InputError> {
        let material = self.materials.find(&given.material, false);
        let material = material.map_err(|why| self.source.error(&key.name("material"), why))?;
        let mut like = self.surface(key, given)?(Body::new(Shape::sphere(1.0), material));
        if let Some(pivot) = given.surface_pivot {
            like = like.surface_pivot(pivot.0);
        }
        if let Some(motion) = &given.motion {
            if given.fixed == Some(false) {
                return Err(self.source.error(&key.name("motion"), "is for a fixed body"));
            }
            like = like.motion(self.motion(&key.name("motion"), motion)?);
        }
        self.world.set_motion(id, &like).map_err(|error| self.source.engine_error(key, error))
    }
}
