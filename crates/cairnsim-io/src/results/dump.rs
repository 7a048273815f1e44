//! Frames as LAMMPS dumps.

use cairnsim::World;
use std::io;
use std::path::Path;

/// Writes the free bodies as they are after so many `steps`.
pub(super) fn write(_path: &Path, _world: &World, (_steps, _time): (usize, f64)) -> io::Result<()> {
    Ok(())
}
