//! The Python class `Batch`.

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray4};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::arguments::{self, row_error, value_error};
use super::arrays::{self, RULES_CHUNK};
use super::encoding::{self, ACTIONS, OBSERVATION_SHAPE};
use super::tables::{self, PROBING_CHUNK};
use super::workers;
use crate::notation::Notation;
use crate::player::Rng;
use crate::rules::{Game, Move, Position, Value};

type Vector<'py, T> = Bound<'py, PyArray1<T>>;

/// The most games in a batch. That many take some gigabytes.
const MAX_SIZE: usize = 1 << 20;

/// Many games that are played in step. Every array has a row for each game, and is seen from the mover's side.
///
/// The same `seed` repeats the choices of `choose` and `random_actions`, on any number of cores.
#[pyclass(module = "zlapmy_lwa")]
pub(super) struct Batch {
    /// No game is ever over, because a game that ends starts again at once.
    games: Vec<Game>,
    rng: Rng,
    /// The arrays that have been asked for since the last step. Without these, a loop over `batch.mask[row]` would
    /// build the whole mask for each row.
    observation: PyOnceLock<Py<PyArray4<i8>>>,
    mask: PyOnceLock<Py<PyArray2<bool>>>,
}

impl Batch {
    fn starting_in(starts: impl IntoIterator<Item = Position>, seed: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let rng = Rng::seed_from_u64(arguments::seed(seed)?);
        let games = starts.into_iter().map(Game::new).collect();
        Ok(Self { games, rng, observation: PyOnceLock::new(), mask: PyOnceLock::new() })
    }

    fn positions(&self) -> impl Iterator<Item = Position> {
        self.games.iter().map(Game::position)
    }

    /// Calls `choose` with a new seed, and converts the moves that it returns, one for each game, to actions. If it
    /// fails, as after Ctrl-C, the next call gets the same seed.
    fn actions_by<'py>(
        &mut self,
        py: Python<'py>,
        choose: impl FnOnce(&[Game], u64) -> PyResult<Vec<Move>>,
    ) -> PyResult<Vector<'py, i64>> {
        let mut rng = self.rng.clone();
        let moves = choose(&self.games, rng.random())?;
        self.rng = rng;
        let actions = self.positions().zip(moves).map(|(position, mv)| encoding::action_of(position.turn(), mv) as i64);
        Ok(Vec::from_iter(actions).into_pyarray(py))
    }
}

/// Plays the legal move `mv`, and starts the game again if it ends. Returns the mover's result if it has ended: 1 for a
/// win, 0 for a draw and -1 for a loss.
fn advance(game: &mut Game, mv: Move) -> Option<f32> {
    let mover = game.position().turn();
    game.play(mv).expect("the move has been checked");
    let outcome = game.outcome()?;
    game.restart();
    Some((Value::of_outcome(outcome, mover).result() as i8).into())
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (size, seed = None, variant = "zlapmylwa"))]
    fn new(size: &Bound<PyAny>, seed: Option<&Bound<PyAny>>, variant: &str) -> PyResult<Self> {
        let size = arguments::integer("the size", size, 1..=MAX_SIZE as u64)? as usize;
        Self::starting_in(std::iter::repeat_n(Position::start(arguments::rule_set(variant)?), size), seed)
    }

    /// Returns a batch with a game for each SFEN. When a game ends, it starts again from its own SFEN.
    #[staticmethod]
    #[pyo3(signature = (sfens, seed = None, variant = "zlapmylwa"))]
    fn from_sfens(sfens: &Bound<PyAny>, seed: Option<&Bound<PyAny>>, variant: &str) -> PyResult<Self> {
        let starts = arguments::positions(sfens, arguments::rule_set(variant)?)?;
        if !(1..=MAX_SIZE).contains(&starts.len()) {
            return Err(value_error(format_args!("a batch has 1 to {MAX_SIZE} games, not {}", starts.len())));
        }
        arguments::check_unfinished(&starts)?;
        Self::starting_in(starts, seed)
    }

    fn __len__(&self) -> usize {
        self.games.len()
    }

    /// The positions: an int8 array of the shape (size, 4, 3, 24). A step makes a new array, and keeps the old intact.
    #[getter]
    fn observation(&self, py: Python) -> PyResult<&Py<PyArray4<i8>>> {
        self.observation.get_or_try_init(py, || {
            let [rows, columns, planes] = OBSERVATION_SHAPE;
            let fill = |game: &Game, row: &mut _| encoding::fill_observation(game, game.position().turn(), row);
            let shape = [self.games.len(), rows, columns, planes];
            arrays::of_games(py, &self.games, shape, RULES_CHUNK, 0, fill).map(Bound::unbind)
        })
    }

    /// Which actions are legal: a bool array of the shape (size, 132). Every row has a legal action.
    #[getter]
    fn mask(&self, py: Python) -> PyResult<&Py<PyArray2<bool>>> {
        self.mask.get_or_try_init(py, || {
            let fill = |game: &Game, row: &mut _| encoding::fill_mask(game.position(), row);
            arrays::of_games(py, &self.games, [self.games.len(), ACTIONS], RULES_CHUNK, false, fill).map(Bound::unbind)
        })
    }

    /// The player to move in each game, as an int8 array: 0 for the first player, and 1 for the second.
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> Vector<'py, i8> {
        Vec::from_iter(self.positions().map(|position| position.turn().index() as i8)).into_pyarray(py)
    }

    /// Plays one action in each game, and returns the arrays `(reward, done)`.
    ///
    /// `done` says whether the game has ended, in which case it has already started again. `reward` is for the player
    /// who moved: 1 for a win, -1 for a loss, and otherwise 0. An illegal action raises ValueError, and then no game
    /// changes.
    fn step<'py>(&mut self, actions: &Bound<'py, PyAny>) -> PyResult<(Vector<'py, f32>, Vector<'py, bool>)> {
        let (py, actions) = (actions.py(), arguments::actions(actions, self.games.len())?);
        let check = |(row, (position, action))| {
            arguments::legal_move(position, action).map_err(|reason| row_error(row, reason))
        };
        let moves = self.positions().zip(actions).enumerate().map(check).collect::<PyResult<Vec<_>>>()?;

        (self.observation, self.mask) = (PyOnceLock::new(), PyOnceLock::new());
        let mut results = vec![None; moves.len()];
        let chunks = self.games.chunks_mut(RULES_CHUNK).zip(moves.chunks(RULES_CHUNK));
        workers::for_every_chunk(py, chunks.zip(results.chunks_mut(RULES_CHUNK)), |((games, moves), results)| {
            games.iter_mut().zip(moves).zip(results).for_each(|((game, &mv), result)| *result = advance(game, mv));
        })?;
        let rewards = Vec::from_iter(results.iter().map(|result| result.unwrap_or(0.0)));
        Ok((rewards.into_pyarray(py), Vec::from_iter(results.iter().map(Option::is_some)).into_pyarray(py)))
    }

    /// Returns the position of each game as an SFEN.
    fn sfens(&self) -> Vec<String> {
        self.positions().map(|position| Notation::Usi.position_text(position)).collect()
    }

    /// Returns the exact value of each action: a float32 array of the shape (size, 132), with NaN for illegal actions.
    ///
    /// Like `values`, it depends only on the positions, and not on the earlier moves of the games.
    fn move_values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f32>>> {
        tables::load(py, self.positions())?;
        let fill = |game: &Game, row: &mut [f32; ACTIONS]| {
            let position = game.position();
            tables::loaded(position).for_each_move_value(position, |mv, value| {
                row[encoding::action_of(position.turn(), mv)] = value.signed_plies() as f32;
            });
        };
        arrays::of_games(py, &self.games, [self.games.len(), ACTIONS], PROBING_CHUNK, f32::NAN, fill)
    }

    /// Returns the action that `level` chooses in each game, from 0 (a beginner) to 20 (perfect play).
    fn choose<'py>(&mut self, level: &Bound<'py, PyAny>) -> PyResult<Vector<'py, i64>> {
        let (py, level) = (level.py(), arguments::level(level)?);
        self.actions_by(py, |games, seed| tables::choose(py, games, level, seed))
    }

    /// Returns a random legal action for each game. Each is equally likely, and no table is needed.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> PyResult<Vector<'py, i64>> {
        self.actions_by(py, |games, seed| {
            let mut moves = vec![None; games.len()];
            let chunks = games.chunks(RULES_CHUNK).zip(moves.chunks_mut(RULES_CHUNK)).enumerate();
            workers::for_each_chunk(py, chunks, |(number, (games, moves))| {
                let rng = &mut Rng::seed_from_u64(seed.wrapping_add(number as u64));
                for (game, mv) in games.iter().zip(moves) {
                    *mv = game.position().legal_moves().choose(rng).copied();
                }
            })?;
            Ok(moves.into_iter().flatten().collect())
        })
    }

    fn __repr__(&self) -> String {
        format!("<Batch of {} games of {}>", self.games.len(), self.games[0].position().rules())
    }
}
