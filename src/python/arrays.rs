//! Builds numpy arrays that have a row for each game.

use numpy::ndarray::{Array, IntoDimension};
use numpy::{Element, IntoPyArray, PyArray};
use pyo3::prelude::*;

use super::workers;
use crate::rules::Game;

/// How many games one thread takes at a time when it needs only the rules, and no table.
pub(super) const RULES_CHUNK: usize = 2048;

/// Returns an array of this `shape`, whose first dimension is the number of `games`. Each row has `N` items, which
/// start as `blank` and are then passed to `fill` with their game. One thread fills `chunk` rows at a time.
pub(super) fn of_games<'py, T: Element + Copy, S: IntoDimension, const N: usize>(
    py: Python<'py>,
    games: &[Game],
    shape: S,
    chunk: usize,
    blank: T,
    fill: impl Fn(&Game, &mut [T; N]) + Sync,
) -> PyResult<Bound<'py, PyArray<T, S::Dim>>> {
    let mut items = vec![blank; games.len() * N];
    let (rows, _) = items.as_chunks_mut();
    workers::for_each_chunk(py, games.chunks(chunk).zip(rows.chunks_mut(chunk)), |(games, rows)| {
        games.iter().zip(rows).for_each(|(game, row)| fill(game, row));
    })?;
    Ok(Array::from_shape_vec(shape, items).expect("the shape fits the items").into_pyarray(py))
}
