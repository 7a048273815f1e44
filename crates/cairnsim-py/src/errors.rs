//! The engine's errors as Python's, with the same messages.

use cairnsim_io::OutputError;
use pyo3::exceptions::{
    PyFileExistsError, PyFileNotFoundError, PyOSError, PyRuntimeError, PyUserWarning, PyValueError,
};
use pyo3::{PyErr, create_exception};
use std::fmt::Display;

create_exception!(
    cairnsim,
    InputError,
    PyValueError,
    "A scene, a table or a value was refused. The message is that of the command line."
);
create_exception!(
    cairnsim,
    SimulationError,
    PyRuntimeError,
    "A step failed, or the simulation is closed."
);
create_exception!(
    cairnsim,
    SceneWarning,
    PyUserWarning,
    "Something in a scene is doubtful, or is ignored."
);
create_exception!(
    cairnsim,
    AccuracyWarning,
    PyUserWarning,
    "A step missed a target, or lost a body."
);

pub fn bad_input(error: impl Display) -> PyErr {
    InputError::new_err(error.to_string())
}

pub fn failed(error: impl Display) -> PyErr {
    SimulationError::new_err(error.to_string())
}

pub fn engine_error(error: cairnsim::Error) -> PyErr {
    match error {
        cairnsim::Error::Invalid { .. } => bad_input(error),
        _ => failed(error),
    }
}

/// For a file that the user named.
pub fn read_error(error: cairnsim_io::InputError) -> PyErr {
    match error.file().exists() {
        true => bad_input(error),
        false => PyFileNotFoundError::new_err(error.to_string()),
    }
}

pub fn output_error(error: OutputError) -> PyErr {
    match error {
        OutputError::Occupied(_) => PyFileExistsError::new_err(format!(
            "{error}; add force=True to replace them, choose another folder, or go on with Simulation.resume"
        )),
        OutputError::Empty(_) => PyFileNotFoundError::new_err(error.to_string()),
        OutputError::Read(..) | OutputError::Write(..) => PyOSError::new_err(error.to_string()),
        _ => bad_input(error),
    }
}
