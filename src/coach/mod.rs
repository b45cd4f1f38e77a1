//! Turns a [`Player`]'s move values into advice for a person: why a move is bad, which mistakes to review, hints and
//! puzzles.
//!
//! This module returns facts only. `engine::words` puts them into sentences, and `docs/coach.md` defines the terms.

mod blunders;
pub(crate) mod course;
mod hint;
mod judgement;
pub(crate) mod lessons;
mod move_values;
mod puzzle;
mod review;
mod short_results;
mod theme;

pub(crate) use self::blunders::BlunderCount;
pub(crate) use self::hint::immediate_threat;
pub use self::hint::{Hint, Outlook};
pub use self::judgement::{Judgement, Refutation};
pub use self::move_values::Verdict;
pub(crate) use self::move_values::{MoveValues, replay, replay_after};
pub(crate) use self::puzzle::grade_at;
pub(crate) use self::puzzle::{Aim, PuzzleError, PuzzleFilter, PuzzleHistory, Rung, THEMES, theme_named};
pub use self::puzzle::{Puzzle, PuzzleKind, Puzzles};
pub(crate) use self::review::{PracticeMistake, ReviewBuilder};
pub use self::review::{Praise, Review, Standard};
use self::short_results::ShortResults;
pub use self::theme::Theme;
use crate::platform::control::StopToken;
use crate::player::{Choice, Level, Oracle, Player, plain_line};
use crate::rules::{Game, Move, Value};
use crate::search::{Assessment, Limits};

/// Explains moves to a person who plays at some [`Level`].
///
/// The coach gets the values of moves from a [`Player`], and waits until that player's table is loaded. Without a
/// table, the coach knows only what a short search can prove.
///
/// ```
/// use zlapmy_lwa::{Coach, Color, Game, Level, Player, Position, RuleSet, Theme};
///
/// let mut game = Game::new(Position::from_sfen("1l1/1c1/3/1L1 b C 1", RuleSet::Dobutsu)?);
/// game.play(game.position().parse_move("2d2c")?)?;
/// let mut player = Player::new()?;
/// # let folder = tempfile::tempdir()?;
/// # player.set_table_folder(folder.path());
/// let review = Coach::new(&mut player, Level::BEGINNER).review(&game, Color::First);
/// let refutation = review.mistakes[0].refutation.as_ref().ok_or("the move was a best one")?;
/// assert_eq!((refutation.horizon, refutation.theme), (2, Some(Theme::HungLion)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Coach<'a> {
    player: &'a mut Player,
    pub(crate) level: Level,
    /// The task of the puzzle that the person is solving, which hints keep to. `None` outside a puzzle.
    pub(crate) aim: Option<Aim>,
    stop: StopToken,
}

impl<'a> Coach<'a> {
    /// Creates a coach for a person who plays at `level`.
    pub fn new(player: &'a mut Player, level: Level) -> Self {
        Self { player, level, aim: None, stop: StopToken::new() }
    }

    /// Sets a stop token. Once the token is stopped, the coach no longer waits for a table or a long proof, and answers
    /// with what it has already found.
    #[must_use]
    pub fn stop_token(self, stop: StopToken) -> Self {
        Self { stop, ..self }
    }

    /// Evaluates every legal move in the current position of `game`. The work for proving values is limited, so it is
    /// spent on the move `played` and on the best moves.
    pub(crate) fn value_moves(&mut self, game: &Game, played: Option<Move>) -> MoveValues {
        /// Without a table, results are searched for at least this many plies ahead, which a hint needs at every level.
        const MIN_PLIES: u16 = 10;
        // To tell a mistake from a slightly worse move, it is necessary to look twice as far as the person does.
        let plies = (max_lookahead(self.level).saturating_mul(2) - 1).max(MIN_PLIES);
        let short_results = (!self.has_table(game)).then(|| ShortResults::find(game, plies, &self.stop));
        MoveValues::of(game, self.player.evaluate_for_review(game, played, &self.limits()), short_results)
    }

    /// Returns the line of best play from the current position of `game`. `choices` must hold the values of that
    /// position's moves.
    pub(crate) fn best_line(&mut self, game: &Game, choices: &MoveValues) -> Vec<Move> {
        choices.best_to_show().map_or_else(Vec::new, |best| self.line_after(game, best))
    }

    /// Returns a line that starts with `first`, a legal move in `game`, and continues with best play. The move's value
    /// must come from this coach.
    pub(crate) fn line_after(&mut self, game: &Game, first: Choice) -> Vec<Move> {
        match first.assessment {
            // Without a table, only short wins and losses are exact, so an exhaustive search can find their lines.
            Assessment::Exact(value) if value != Value::Draw && !self.has_table(game) => {
                plain_line(Oracle::Search(game.drawing_positions()), game.position(), first.mv, value, &|| false)
            }
            _ => self.player.line(game, first.mv, &self.limits()),
        }
    }

    /// Waits for the table of `game`, and returns whether there is one.
    fn has_table(&mut self, game: &Game) -> bool {
        self.player.await_table(game.position(), &self.stop).is_some()
    }

    /// Returns the limits for one evaluation. They count search nodes and table probes instead of time, so that the
    /// coach gives the same answers on every machine.
    fn limits(&self) -> Limits {
        const NODES: u64 = 300_000;
        const PROBES: u64 = 100_000;
        Limits::new().nodes(NODES).probes(PROBES).stop_token(self.stop.clone())
    }
}

/// How many plies a review may go beyond what the player's level is expected to see. A mistake or a good move that is
/// only this much too deep can still be mentioned.
const LOOKAHEAD_MARGIN: u16 = 4;

/// Returns how many plies ahead a person of `level` is expected to see. That is the furthest that the engine ever sees
/// at the same level. The minimum is 2 plies, which is enough to see that a move loses the lion.
fn max_lookahead(level: Level) -> u16 {
    level.max_lookahead().max(2)
}
