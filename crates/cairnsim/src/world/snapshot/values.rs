//! Converts the small values that several records have: loads, tallies and shapes.

use crate::bodies::extras::Extras;
use crate::model::report::{Load, Tally};
use cairnsim_collide::{Geometry, Shape};
use cairnsim_snapshot::codec::mismatch;
use cairnsim_snapshot::records::{self, Wrench};
use glam::DVec3;
use std::io;

pub(super) fn wrench([force, torque]: [DVec3; 2]) -> Wrench {
    Wrench { force: force.into(), torque: torque.into() }
}

pub(super) fn load_record(Load { force, torque }: Load) -> Wrench {
    Wrench { force, torque }
}

pub(super) fn load(Wrench { force, torque }: Wrench) -> Load {
    Load { force, torque }
}

pub(super) fn tally_record(Tally { count, mass }: Tally) -> records::Tally {
    records::Tally { count, mass }
}

pub(super) fn tally(records::Tally { count, mass }: records::Tally) -> Tally {
    Tally { count, mass }
}

/// A primitive is stored by its parameters. A hull, a mesh or a compound is stored by its index in `extras.forms`.
pub(super) fn shape_record(geometry: &Geometry, extras: &Extras) -> io::Result<records::Shape> {
    if let Some((name, parameters)) = geometry.shape().parameters() {
        return Ok(records::Shape::Primitive { name: name.into(), parameters });
    }
    let (address, scale) = geometry.data().ok_or_else(mismatch)?;
    Ok(records::Shape::Shared { index: *extras.numbers.get(&address).ok_or_else(mismatch)?, scale })
}

pub(super) fn geometry(record: records::Shape, extras: &Extras) -> io::Result<Geometry> {
    let geometry = match record {
        records::Shape::Primitive { name, parameters } => {
            Shape::from_parameters(&name, &parameters).map(Geometry::Primitive)
        }
        records::Shape::Shared { index, scale } => {
            extras.forms.get(index as usize).map(|form| form.scaled(scale))
        }
    };
    geometry.ok_or_else(mismatch)
}
