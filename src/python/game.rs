//! The Python class `Game`.

use numpy::{PyArray1, PyArray3};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use super::arguments::{self, value_error};
use super::encoding::{self, ACTIONS, OBSERVATION_SHAPE};
use super::{arrays, tables, workers};
use crate::engine::json::exact_plies;
use crate::engine::protocol::Diagram;
use crate::notation::{GameText, MoveText, Notation, ParseError};
use crate::player::direct;
use crate::rules::{Color, Game, IllegalMove, Move, Outcome, Position};

/// One game. It begins in `sfen`, or else in the start position. Moves are USI strings, such as "2c2b" or "C*2b".
///
/// `sfen` may be followed by moves, as in "gle/1c1/1C1/ELG b - 1 moves 2c2b".
#[pyclass(name = "Game", module = "zlapmy_lwa")]
pub(super) struct PyGame(Game);

/// How a game has ended.
#[pyclass(name = "Outcome", module = "zlapmy_lwa", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub(super) struct PyOutcome(Outcome);

#[pymethods]
impl PyOutcome {
    /// The winner: 0 for the first player, 1 for the second, or None for a draw.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.0.winner().map(Color::index)
    }

    /// The rule that ended the game: "capture", "try", "no legal move", "repetition" or "both tries".
    #[getter]
    fn reason(&self) -> String {
        self.0.ending().to_string()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Outcome: {}>", self.0)
    }
}

impl PyGame {
    fn legal_move(&self, text: &str) -> PyResult<Move> {
        let typed = MoveText::parse_either(text).map_err(value_error)?;
        let illegal = |reason| value_error(ParseError::Illegal { token: typed.to_string(), reason });
        typed.resolve_in(&self.0).map_err(illegal)
    }

    fn check_unfinished(&self) -> PyResult<()> {
        self.0.outcome().map_or(Ok(()), |_| Err(value_error(IllegalMove::GameOver)))
    }

    /// Returns the start position and the moves, in the form that the constructor reads.
    fn text(&self) -> String {
        match self.0.moves() {
            [] => self.sfen(),
            moves => format!("{} moves {}", self.0.start(), Notation::Usi.line_text(moves)),
        }
    }

    fn as_batch(&self) -> &[Game] {
        std::slice::from_ref(&self.0)
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (sfen = None, variant = "zlapmylwa"))]
    fn new(sfen: Option<&str>, variant: &str) -> PyResult<Self> {
        let rules = arguments::rule_set(variant)?;
        let Some(sfen) = sfen else { return Ok(Self(Game::new(Position::start(rules)))) };
        GameText::parse(sfen, true).map_err(value_error)?.play(rules).map(Self).map_err(value_error)
    }

    /// The rule set: "zlapmylwa" or "dobutsu".
    #[getter]
    fn variant(&self) -> String {
        self.0.position().rules().to_string()
    }

    /// The player to move: 0 for the first player, and 1 for the second.
    #[getter]
    fn turn(&self) -> usize {
        self.0.position().turn().index()
    }

    /// The moves that have been played.
    #[getter]
    fn moves(&self) -> Vec<String> {
        Notation::Usi.move_texts(self.0.moves())
    }

    /// Returns the legal moves. A finished game has none.
    fn legal_moves(&self) -> Vec<String> {
        if self.0.outcome().is_some() { Vec::new() } else { Notation::Usi.move_texts(&self.0.position().legal_moves()) }
    }

    /// Plays a move. An illegal move raises ValueError with the reason, and leaves the game unchanged.
    fn play(&mut self, r#move: &str) -> PyResult<()> {
        self.0.play(self.legal_move(r#move)?).map_err(value_error)
    }

    /// Takes back the last move, and returns it. Raises ValueError if no move has been played.
    fn undo(&mut self) -> PyResult<String> {
        self.0.undo().map(|mv| Notation::Usi.move_text(mv)).ok_or_else(|| value_error("there is no move to take back"))
    }

    /// Returns the current position as an SFEN. Its move number is always 1, so equal positions give equal strings.
    fn sfen(&self) -> String {
        Notation::Usi.position_text(self.0.position())
    }

    /// Returns how the game has ended, or None if it goes on.
    fn outcome(&self) -> Option<PyOutcome> {
        self.0.outcome().map(PyOutcome)
    }

    /// Returns a dict with the exact value of each legal move, best first.
    ///
    /// The values take this game's repetitions into account. A value is None in the rare case that a few seconds are
    /// not enough to prove their effect.
    fn values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (game, position, values) = (&self.0, self.0.position(), PyDict::new(py));
        if game.outcome().is_some() {
            return Ok(values);
        }
        tables::load(py, [position])?;
        let table = tables::loaded(position);
        let moves = if game.drawing_positions().is_empty() {
            Vec::from_iter(table.ranked_moves(position).into_iter().map(|(mv, value)| (mv, Some(value.signed_plies()))))
        } else {
            let choices = workers::on_own_thread(py, |stop| direct::evaluate(table, game, stop))?;
            Vec::from_iter(choices.into_iter().map(|choice| (choice.mv, exact_plies(choice.assessment))))
        };
        moves.into_iter().try_for_each(|(mv, value)| values.set_item(Notation::Usi.move_token(mv).as_str(), value))?;
        Ok(values)
    }

    /// Returns the move that `level` chooses, from 0 (a beginner) to 20 (perfect play). It does not play the move.
    #[pyo3(signature = (level, seed = None))]
    fn choose(&self, level: &Bound<PyAny>, seed: Option<&Bound<PyAny>>) -> PyResult<String> {
        self.check_unfinished()?;
        let moves = tables::choose(level.py(), self.as_batch(), arguments::level(level)?, arguments::seed(seed)?)?;
        Ok(Notation::Usi.move_text(moves[0]))
    }

    /// The position as the player to move sees it: an int8 array of the shape (4, 3, 24).
    #[getter]
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<i8>>> {
        self.observe(py, self.turn())
    }

    /// Like `observation`, but as `player` sees it: 0 is the first player, and 1 the second.
    #[pyo3(name = "_observe")]
    fn observe<'py>(&self, py: Python<'py>, player: usize) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let viewer = *Color::ALL.get(player).ok_or_else(|| value_error("the player must be 0 or 1"))?;
        let fill = |game: &Game, row: &mut _| encoding::fill_observation(game, viewer, row);
        arrays::of_games(py, self.as_batch(), OBSERVATION_SHAPE, 1, 0, fill)
    }

    /// Which actions are legal: a bool array of the shape (132,).
    #[getter]
    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        arrays::of_games(py, self.as_batch(), ACTIONS, 1, false, |game, row| {
            if game.outcome().is_none() {
                encoding::fill_mask(game.position(), row);
            }
        })
    }

    /// Returns the action, from 0 to 131, that stands for a legal move.
    fn action_of(&self, r#move: &str) -> PyResult<usize> {
        Ok(encoding::action_of(self.0.position().turn(), self.legal_move(r#move)?))
    }

    /// Returns the move that a legal action stands for.
    fn move_of(&self, action: &Bound<PyAny>) -> PyResult<String> {
        self.check_unfinished()?;
        let action = arguments::integer("the action", action, 0..=ACTIONS as u64 - 1)?;
        let mv = arguments::legal_move(self.0.position(), action as i64).map_err(value_error)?;
        Ok(Notation::Usi.move_text(mv))
    }

    /// Returns an independent copy of the game.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// Lets the modules `copy` and `pickle` handle a game.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, String)) {
        (py.get_type::<Self>(), (self.text(), self.variant()))
    }

    fn __str__(&self) -> String {
        Diagram { notation: Notation::Usi, game: &self.0, ply: 1 }.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Game('{}', variant='{}')", self.text(), self.variant())
    }
}
