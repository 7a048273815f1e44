//! Reads and writes the MessagePack values that a snapshot is made of.

use rmp_serde::encode;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{Error, ErrorKind, Read, Result, Write};

/// Writes a value of the cache. Its structs become arrays, which is compact, but ties the bytes to their layout.
pub fn write(mut out: &mut dyn Write, value: &impl Serialize) -> Result<()> {
    encode::write(&mut out, value).map_err(write_error)
}

/// Writes a record. Its structs become maps from the names of their fields.
pub(crate) fn write_named(mut out: &mut dyn Write, value: &impl Serialize) -> Result<()> {
    encode::write_named(&mut out, value).map_err(write_error)
}

/// Keeps the kind of an error of the writer, so that a full disk is reported as one.
fn write_error(error: encode::Error) -> Error {
    match error {
        encode::Error::InvalidValueWrite(cause) => cause.into(),
        other => Error::other(other),
    }
}

/// Reads one value, whether its structs are arrays or maps.
pub fn read<T: DeserializeOwned>(input: &mut dyn Read) -> Result<T> {
    rmp_serde::from_read(input).map_err(|error| Error::new(ErrorKind::InvalidData, error))
}

/// The error for a snapshot that contradicts itself, or the world that it is restored into.
pub fn mismatch() -> Error {
    Error::new(ErrorKind::InvalidData, "the snapshot does not fit this world")
}

/// Fails with [`mismatch`] unless a condition `holds`.
pub fn require(holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(mismatch()) }
}
