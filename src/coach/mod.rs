//! What a [`Player`]'s values mean to a person: why a move is bad, which mistakes to talk about, hints and puzzles.
//!
//! It deals in facts, and leaves the words to its callers. `docs/coach.md` defines each of them.

mod blunders;
mod hint;
mod judgement;
pub(crate) mod lessons;
mod move_values;
mod puzzle;
mod review;
mod theme;

pub(crate) use self::blunders::BlunderCount;
pub use self::hint::{Hint, Outlook};
pub use self::judgement::{Judgement, Refutation};
pub(crate) use self::move_values::Comparison;
pub use self::move_values::Verdict;
pub(crate) use self::move_values::{MoveValues, replay};
pub(crate) use self::puzzle::grade_at;
pub(crate) use self::puzzle::{Aim, NoPuzzle, Posed, PuzzleFilter, Rung, THEMES, theme_named};
pub use self::puzzle::{Puzzle, PuzzleKind, Puzzles};
pub(crate) use self::review::Notes;
pub use self::review::{Praise, Review, Standard};
pub use self::theme::Theme;
use crate::platform::control::StopToken;
use crate::player::{Level, Player};
use crate::rules::{Game, Move};
use crate::search::Limits;

/// Explains moves to a person who plays at some [`Level`].
///
/// It asks a [`Player`], and waits for that one's table. Without a table it knows what a short search can prove.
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
    stop: StopToken,
}

impl<'a> Coach<'a> {
    /// A coach for a person of `level`.
    pub fn new(player: &'a mut Player, level: Level) -> Self {
        Self { player, level, stop: StopToken::new() }
    }

    /// Once `stop` is stopped, the coach waits for no table and no long proof, and says what it knows.
    #[must_use]
    pub fn stop_token(self, stop: StopToken) -> Self {
        Self { stop, ..self }
    }

    /// Values the moves of the position that `game` has reached, and above all the move `played` there.
    pub(crate) fn value_moves(&mut self, game: &Game, played: Option<Move>) -> MoveValues {
        self.player.await_table(game.position(), &self.stop);
        MoveValues::of(self.player, game, played, &self.limits())
    }

    /// The best play in `game`, whose position has these `choices`.
    pub(crate) fn best_line(&mut self, game: &Game, choices: &MoveValues) -> Vec<Move> {
        choices.plainest_best().map_or_else(Vec::new, |best| self.line_after(game, best.mv))
    }

    /// The legal move `first` in `game`, and the best play after it.
    pub(crate) fn line_after(&mut self, game: &Game, first: Move) -> Vec<Move> {
        self.player.line(game, first, &self.limits())
    }

    /// The limits are nodes and probes, not time, so that the coach says the same on every machine.
    fn limits(&self) -> Limits {
        const NODES: u64 = 300_000;
        const PROBES: u64 = 100_000;
        Limits::new().nodes(NODES).probes(PROBES).stop_token(self.stop.clone())
    }
}

/// How far past a level's reach a harder mistake, or a move to praise, may lie.
const STRETCH: u16 = 4;

/// How many plies a person of `level` is expected to see: what that level sees at its best, and at least a hung lion.
fn reach(level: Level) -> u16 {
    level.longest_sight().max(2)
}
