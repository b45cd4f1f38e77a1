//! Converts Python's arguments. A bad value raises `ValueError`, and in a list or an array the message names its row.

use std::fmt::Display;
use std::ops::RangeInclusive;

use numpy::{PyArray1, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;

use super::encoding::{self, ACTIONS};
use super::workers;
use crate::notation::{Notation, PositionText};
use crate::player::Level;
use crate::rules::{Move, Position, RuleSet};

pub(super) fn value_error(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

pub(super) fn row_error(row: usize, message: impl Display) -> PyErr {
    value_error(format_args!("row {row}: {message}"))
}

/// Converts `number` to an integer within `range`. `name` is what an error calls the number.
pub(super) fn integer(name: &str, number: &Bound<PyAny>, range: RangeInclusive<u64>) -> PyResult<u64> {
    match number.extract() {
        Ok(number) if range.contains(&number) => Ok(number),
        Err(error) if !error.is_instance_of::<PyOverflowError>(number.py()) => Err(error),
        _ => Err(value_error(format_args!("{name} must be from {} to {}, not {number}", range.start(), range.end()))),
    }
}

pub(super) fn rule_set(variant: &str) -> PyResult<RuleSet> {
    variant.parse().map_err(value_error)
}

pub(super) fn level(level: &Bound<PyAny>) -> PyResult<Level> {
    Ok(Level::clamped(integer("the level", level, 0..=Level::PERFECT.number().into())? as i64))
}

/// Returns `seed`, or a random seed if it is `None`.
pub(super) fn seed(seed: Option<&Bound<PyAny>>) -> PyResult<u64> {
    seed.map_or_else(|| Ok(rand::random()), |seed| integer("the seed", seed, 0..=u64::MAX))
}

/// Returns the legal move that `action` stands for in `position`, or a message that says why there is none.
pub(super) fn legal_move(position: Position, action: i64) -> Result<Move, String> {
    let illegal = |reason: &dyn Display| format!("illegal action {action} in {position}: {reason}");
    let number = usize::try_from(action).ok().filter(|&number| number < ACTIONS);
    let number = number.ok_or_else(|| illegal(&format_args!("the actions are 0 to {}", ACTIONS - 1)))?;
    let mv = encoding::move_of(position, number).ok_or_else(|| illegal(&"it steps off the board"))?;
    position.check(mv).map(|()| mv).map_err(|reason| illegal(&format_args!("it is the move {mv}, and {reason}")))
}

/// Converts `actions`, which is a list or an array of integers, and checks that it has one for each of `size` games.
pub(super) fn actions(actions: &Bound<PyAny>, size: usize) -> PyResult<Vec<i64>> {
    let py = actions.py();
    // An array that needs no conversion saves two calls to numpy, which would double the time for a small batch.
    if let Ok(array) = actions.cast::<PyArray1<i64>>()
        && let Ok(actions) = array.to_vec()
        && actions.len() == size
    {
        return Ok(actions);
    }
    let array = py.import(intern!(py, "numpy"))?.call_method1(intern!(py, "asarray"), (actions,))?;
    let array = array.cast_into::<PyUntypedArray>()?;
    if array.shape() != [size] {
        let shape = array.getattr("shape")?;
        return Err(value_error(format_args!("the actions have the shape {shape}, but must have the shape ({size},)")));
    } else if !matches!(array.dtype().kind(), b'i' | b'u') {
        return Err(value_error(format_args!("the actions have the type {}, but must be integers", array.dtype())));
    }
    Ok(array.call_method1(intern!(py, "astype"), (intern!(py, "int64"),))?.cast_into::<PyArray1<i64>>()?.to_vec()?)
}

/// Parses `sfens`, which is any iterable of strings. A position may lack the mover's lion, as it does after a capture.
pub(super) fn positions(sfens: &Bound<PyAny>, rules: RuleSet) -> PyResult<Vec<Position>> {
    /// How many strings are taken from Python at a time, and how many of those one thread parses at a time.
    const BLOCK: usize = 1 << 14;
    const CHUNK: usize = 1 << 10;
    if sfens.is_instance_of::<PyString>() {
        return Err(value_error("expected a list of SFENs, but got one string: put it in a list"));
    }
    let parse = |text: &str| PositionText::parse_with(text, Notation::Usi, true).map(|text| text.under(rules));
    let (py, mut positions, mut items) = (sfens.py(), Vec::new(), sfens.try_iter()?.enumerate());
    loop {
        let texts = items.by_ref().take(BLOCK).map(|(row, item)| text_in_row(row, &item?));
        let texts = texts.collect::<PyResult<Vec<_>>>()?;
        let mut parsed = vec![None; texts.len()];
        workers::for_each_chunk(py, texts.chunks(CHUNK).zip(parsed.chunks_mut(CHUNK)), |(texts, parsed)| {
            texts.iter().zip(parsed).for_each(|(text, parsed)| *parsed = parse(text).ok());
        })?;
        for (text, parsed) in texts.iter().zip(parsed) {
            // A text that has failed is parsed again, to get its error.
            positions.push(parsed.map_or_else(|| parse(text), Ok).map_err(|error| row_error(positions.len(), error))?);
        }
        if texts.len() < BLOCK {
            return Ok(positions);
        }
        py.check_signals()?;
    }
}

fn text_in_row(row: usize, item: &Bound<PyAny>) -> PyResult<PyBackedStr> {
    match item.cast::<PyString>() {
        Ok(text) => text.extract().map_err(|error: PyErr| row_error(row, error.value(item.py()))),
        Err(_) => Err(row_error(row, format_args!("expected an SFEN as a str, but got {}", item.get_type().name()?))),
    }
}

/// Raises `ValueError` for the first of `positions` in which the game is over.
pub(super) fn check_unfinished(positions: &[Position]) -> PyResult<()> {
    let finished = positions.iter().enumerate().find_map(|(row, position)| Some((row, position, position.outcome()?)));
    finished.map_or(Ok(()), |(row, position, outcome)| {
        Err(row_error(row, format_args!("the game is already over in {position}: {outcome}")))
    })
}
