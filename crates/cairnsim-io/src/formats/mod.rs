//! Readers and writers of external file formats. They know nothing of scenes or results folders.

mod xml;
pub(crate) mod seismic;
pub(crate) mod series;
pub(crate) mod sieve;
pub(crate) mod particle_headings;
pub(crate) mod particle_values;
pub(crate) mod particles;
pub(crate) mod clumps;
pub(crate) mod lammps;
pub(crate) mod meshes;
pub(crate) mod rasters;
pub(crate) mod shape_file;
pub(crate) mod urdf;
pub(crate) mod problems;
mod vtk_volume;
pub(crate) mod velocity_field;
pub(crate) mod vtk;
