//! Reads and writes the MessagePack values that a snapshot is made of.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{Error, ErrorKind, Read, Result, Write};

pub(crate) fn write(mut out: &mut dyn Write, value: &impl Serialize) -> Result<()> {
    rmp_serde::encode::write(&mut out, value).map_err(|error| match error {
        rmp_serde::encode::Error::InvalidValueWrite(cause) => cause.into(),
        other => Error::other(other),
    })
}

pub(crate) fn read<T: DeserializeOwned>(input: &mut dyn Read) -> Result<T> {
    rmp_serde::from_read(input).map_err(|error| Error::new(ErrorKind::InvalidData, error))
}

pub(crate) fn misfit() -> Error {
    Error::new(ErrorKind::InvalidData, "the snapshot does not fit this world")
}

pub(crate) fn require(holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(misfit()) }
}
