//! The format in which a world is saved. This crate knows nothing of the engine, so the engine's own structs can
//! change freely.
//!
//! A snapshot is a sequence of MessagePack values:
//!
//! | Value | Holds |
//! |---|---|
//! | The version | An integer, which is now 2 |
//! | [`records::World`] | All the state but the bodies, with named fields |
//! | Groups of [`records::Body`] | Up to 4,096 bodies each, as named columns. An empty group ends them. |
//! | The cache's name | A string, which tells one layout of the cache from another |
//! | The cache | What only the bits of later steps depend on, such as neighbour lists and the warm start |
//!
//! The engine writes the cache itself, and drops one whose name it does not know. Every later release must read the
//! records. So a record may gain a field that has `#[serde(default)]`, and any other change needs a new version with
//! a migration beside `format_1.rs`.

// The layers, from the lowest to the highest.
pub mod codec; // Single MessagePack values.
pub mod records; // The records of the present format.
mod format_1; // The migration from the first format.

use records::{Body, BodyGroup, World};
use std::io::{Error, ErrorKind, Read, Result, Write};

const VERSION: u32 = 2;

/// The bodies in a group. A large world is written group by group, so that saving it takes little memory.
const GROUP: usize = 4096;

/// Writes the records of a world. The cache's name and the cache must follow.
pub fn write(
    out: &mut dyn Write,
    world: &World,
    mut bodies: impl Iterator<Item = Body>,
) -> Result<()> {
    codec::write(out, &VERSION)?;
    codec::write_named(out, world)?;
    loop {
        let group = BodyGroup::of(bodies.by_ref().take(GROUP));
        codec::write_named(out, &group)?;
        if group.is_empty() {
            return Ok(());
        }
    }
}

/// Reads the records of a world in any format so far. It leaves `input` at the cache's name.
pub fn read(input: &mut dyn Read) -> Result<(World, Vec<Body>)> {
    match codec::read(input)? {
        1 => format_1::migrate(codec::read(input)?),
        VERSION => {
            let (world, mut bodies) = (codec::read(input)?, Vec::new());
            loop {
                let group: BodyGroup = codec::read(input)?;
                if group.is_empty() {
                    return Ok((world, bodies));
                }
                group.append_to(&mut bodies).ok_or_else(codec::mismatch)?;
            }
        }
        _ => Err(Error::new(ErrorKind::InvalidData, "a later version of cairnsim wrote it")),
    }
}
