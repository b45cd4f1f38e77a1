//! The Python extension module `zlapmy_lwa._native`. The folder `zlapmy_lwa` has the Python package around it, and
//! `docs/python.md` is the manual.
//!
//! | module | job |
//! |---|---|
//! | [`encoding`] | numbers the moves as actions, and turns a position into an observation |
//! | [`workers`] | runs long work on all cores, without the interpreter's lock, until Ctrl-C |
//! | [`arguments`] | checks what Python passes in, and raises `ValueError` |
//! | [`tables`] | loads the tables, and lets the levels choose moves |
//! | [`arrays`] | builds the numpy arrays that have a row for each game |
//! | [`positions`] | the functions `values` and `held_out` |
//! | [`game`] | the class `Game` |
//! | [`batch`] | the class `Batch` |
//!
//! Each module imports only the modules above it in this table. The doc comments of the exported items become Python's
//! docstrings, and `zlapmy_lwa/_native.pyi` has their types.

mod arguments;
mod arrays;
mod batch;
mod encoding;
mod game;
mod positions;
mod tables;
mod workers;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::process::ExitCode;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::batch::Batch;
    #[pymodule_export]
    use super::game::{PyGame, PyOutcome};
    #[pymodule_export]
    use super::positions::{held_out, values};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the program `zlapmy-lwa` with these arguments, and returns whether it succeeded.
    #[pyfunction]
    fn run_program(py: Python, arguments: Vec<OsString>) -> bool {
        let name = OsString::from(env!("CARGO_PKG_NAME"));
        py.detach(|| crate::run_cli([name].into_iter().chain(arguments)) == ExitCode::SUCCESS)
    }
}
