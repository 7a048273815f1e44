//! `cairnsim._native`. What users see is the Python around it, in `python/cairnsim/`, which also has its types.

mod errors;
mod problem;
mod run;
mod scene;

#[pyo3::pymodule]
mod _native {
    use crate::errors::{bad_input, output_error};
    use pyo3::prelude::*;
    use std::ffi::OsString;
    use std::path::PathBuf;

    #[pymodule_export]
    use crate::errors::{AccuracyWarning, InputError, SceneWarning, SimulationError};
    #[pymodule_export]
    use crate::problem::{Cones, Matrix, Problem};
    #[pymodule_export]
    use crate::run::Run;
    #[pymodule_export]
    use crate::scene::{Built, Scene, seconds};

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }

    #[pyfunction]
    fn main(py: Python, args: Vec<OsString>) -> u8 {
        py.detach(|| cairnsim_cli::main(args))
    }

    #[pyfunction]
    fn example(name: &str) -> PyResult<Vec<cairnsim_examples::File>> {
        cairnsim_examples::find(name).map(<[_]>::to_vec).map_err(bad_input)
    }

    #[pyfunction]
    fn page_of(py: Python, folder: PathBuf) -> PyResult<PathBuf> {
        py.detach(|| cairnsim_io::page_of(folder)).map_err(output_error)
    }
}
