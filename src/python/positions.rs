//! The functions that take a list of SFENs, and return an array with an item for each.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use super::{arguments, tables, workers};
use crate::player::test_set;

/// How many positions one thread takes at a time.
const CHUNK: usize = 512;

/// Returns the exact value of each position, for the side to move: 5 wins in 5 plies, -12 loses in 12, and 0 is a draw.
///
/// A bad SFEN raises ValueError. So does a finished game, because its 0 plies would look like a draw.
#[pyfunction]
#[pyo3(signature = (sfens, variant = "zlapmylwa"))]
pub(super) fn values<'py>(sfens: &Bound<'py, PyAny>, variant: &str) -> PyResult<Bound<'py, PyArray1<i16>>> {
    let (py, positions) = (sfens.py(), arguments::positions(sfens, arguments::rule_set(variant)?)?);
    arguments::check_unfinished(&positions)?;
    tables::load(py, positions.iter().copied())?;
    let mut values = vec![0; positions.len()];
    workers::for_each_chunk(py, positions.chunks(CHUNK).zip(values.chunks_mut(CHUNK)), |(positions, values)| {
        let mut values = values.iter_mut();
        for run in positions.chunk_by(|a, b| a.material() == b.material()) {
            tables::loaded(run[0]).for_each_value(run, |value| {
                *values.next().expect("each position has a place") = value.signed_plies() as i16;
            });
        }
    })?;
    Ok(values.into_pyarray(py))
}

/// Returns, for each position, whether training on its values would give away an answer in the test set of `rate`.
#[pyfunction]
#[pyo3(signature = (sfens, variant = "zlapmylwa"))]
pub(super) fn held_out<'py>(sfens: &Bound<'py, PyAny>, variant: &str) -> PyResult<Bound<'py, PyArray1<bool>>> {
    let (py, positions) = (sfens.py(), arguments::positions(sfens, arguments::rule_set(variant)?)?);
    let mut flags = vec![false; positions.len()];
    workers::for_each_chunk(py, positions.chunks(CHUNK).zip(flags.chunks_mut(CHUNK)), |(positions, flags)| {
        positions.iter().zip(flags).for_each(|(&position, flag)| *flag = test_set::is_revealed_by(position));
    })?;
    Ok(flags.into_pyarray(py))
}
