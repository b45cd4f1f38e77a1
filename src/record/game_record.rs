//! A game record: the moves together with the players, the result and the tags.

use super::tree::{Tree, one_line};
use crate::notation::score_text;
use crate::rules::{Color, Game};

/// The result of a game, whether it ended on the board or in another way, such as by resignation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// This player won.
    Win(Color),
    /// Neither player won.
    Draw,
}

impl GameResult {
    /// Returns the winner, or `None` for a draw.
    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::Win(winner) => Some(winner),
            Self::Draw => None,
        }
    }

    pub(crate) fn of_winner(winner: Option<Color>) -> Self {
        winner.map_or(Self::Draw, Self::Win)
    }

    /// Returns `1-0`, `0-1` or `1/2-1/2`.
    pub(crate) const fn score(self) -> &'static str {
        score_text(self.winner())
    }
}

/// The name of the PGN tag that says why a game ended.
pub(super) const TERMINATION: &str = "Termination";
/// The value of the tag `Termination` for a loss on time.
pub(super) const TIME_FORFEIT: &str = "time forfeit";
/// The value of the tag `Termination` for a loss by an illegal move.
pub(super) const ILLEGAL_MOVE: &str = "illegal move";

/// Everything in a record other than the starting position and the moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Headers {
    players: [Option<String>; 2],
    pub(super) result: Option<GameResult>,
    /// The result that the record stated, if the final position shows a different result. Otherwise `None`.
    overruled: Option<GameResult>,
    /// The clock times that a KIF file gives on the line that ends the game, such as the line `投了` (resigns).
    pub(super) final_clock: Option<Box<str>>,
    /// The name and the value of each PGN tag, except the tags for the players, the result, the rule set and the
    /// starting position.
    pub(super) tags: Vec<(String, String)>,
    /// A comment after the last move.
    pub(super) remark: Option<String>,
}

impl Headers {
    pub(super) fn set_player(&mut self, color: Color, name: &str) {
        self.players[color.index()] = Some(one_line(name)).filter(|name| !matches!(name.as_str(), "" | "?"));
    }

    pub(super) fn player(&self, color: Color) -> Option<&str> {
        self.players[color.index()].as_deref()
    }

    pub(super) fn set_tag(&mut self, name: &str, value: &str) {
        let name: String = name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '_').collect();
        self.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(&name));
        if !name.is_empty() {
            self.tags.push((name, one_line(value)));
        }
    }

    pub(super) fn set_remark(&mut self, text: &str) {
        self.remark = Some(one_line(text));
    }

    /// Fills in the missing players, tags, result and remark from `earlier`.
    pub(super) fn or(mut self, mut earlier: Self) -> Self {
        self.players = Color::ALL.map(|color| self.player(color).or(earlier.player(color)).map(str::to_owned));
        earlier.tags.retain(|(name, _)| self.tag(name).is_none());
        self.tags.append(&mut earlier.tags);
        Self { result: self.result.or(earlier.result), remark: self.remark.or(earlier.remark), ..self }
    }

    /// Returns whether `other` names a different player for the same side, or states a different result.
    pub(super) fn contradicts(&self, other: &Self) -> bool {
        let differs = |color| self.player(color).zip(other.player(color)).is_some_and(|(own, other)| own != other);
        Color::ALL.into_iter().any(differs) || self.result.zip(other.result).is_some_and(|(own, other)| own != other)
    }

    /// Removes the result and everything else that describes the end of the game.
    pub(super) fn forget_ending(&mut self) {
        self.tags.retain(|(name, _)| !["PlyCount", TERMINATION].iter().any(|known| known.eq_ignore_ascii_case(name)));
        let Self { players, tags, .. } = std::mem::take(self);
        *self = Self { players, tags, ..Self::default() };
    }

    pub(super) fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

/// The error for a record whose stated result differs from the outcome on the board.
#[derive(Debug, thiserror::Error)]
#[error("the result is given as {}, but on the board it is {}, by {ending}", stated.score(), shown.score())]
pub(crate) struct Contradiction {
    stated: GameResult,
    shown: GameResult,
    ending: crate::rules::Ending,
}

/// A [`Game`] with its players and its result. A [`RecordFormat`](super::RecordFormat) writes it as text.
///
/// Names, tags and remarks may contain any text. Line breaks and control codes in them become spaces, and each format
/// escapes its own special characters.
///
/// ```
/// use zlapmy_lwa::{Color, Game, GameResult, Position, Record, RecordFormat, RuleSet};
///
/// let mut game = Game::new(Position::start(RuleSet::Dobutsu));
/// game.play(game.position().parse_move("2c2b")?)?;
/// let record = Record::new(game).with_player(Color::First, "Ala").with_result(GameResult::Win(Color::First));
/// assert!(RecordFormat::Pgn.text(&record).contains("1. Cxb3 1-0"));
/// assert!(RecordFormat::Kif.text(&record).contains("先手：Ala"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) game: Game,
    /// The moves with their variations and comments. The main line is always the same as `game`.
    pub(crate) tree: Tree,
    /// The number of the game's first ply. It comes from the move number in the SFEN of the starting position.
    pub(crate) first_ply: u32,
    pub(super) headers: Headers,
}

impl Record {
    /// Creates a record of `game` with unnamed players.
    pub fn new(game: Game) -> Self {
        Self { tree: Tree::of(&game), game, first_ply: 1, headers: Headers::default() }
    }

    /// Sets a player's name. An empty name, or PGN's `?`, leaves the player unnamed.
    #[must_use]
    pub fn with_player(mut self, color: Color, name: impl AsRef<str>) -> Self {
        self.headers.set_player(color, name.as_ref());
        self
    }

    /// Sets the result, for example after a resignation.
    #[must_use]
    pub fn with_result(mut self, result: GameResult) -> Self {
        self.headers.result = Some(result);
        self
    }

    /// Sets a PGN tag such as `Event`, `Site` or `Date`. In KIF, each tag is written as a header.
    ///
    /// Characters other than ASCII letters, digits and `_` are removed from `name`. The tags for the players, the
    /// result, the rule set and the starting position are always written from the record itself, and cannot be set
    /// here.
    #[must_use]
    pub fn with_tag(mut self, name: &str, value: impl AsRef<str>) -> Self {
        self.headers.set_tag(name, value.as_ref());
        self
    }

    /// Sets a comment after the last move.
    #[must_use]
    pub fn with_remark(mut self, text: impl AsRef<str>) -> Self {
        self.headers.set_remark(text.as_ref());
        self
    }

    /// Returns the starting position and the moves.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Returns a player's name, or `None` if it is unknown.
    pub fn player(&self, color: Color) -> Option<&str> {
        self.headers.player(color)
    }

    /// Returns the stated result, or else the outcome on the board. Returns `None` for an unfinished game.
    pub fn result(&self) -> Option<GameResult> {
        self.headers.result.or_else(|| self.game.outcome().map(|outcome| GameResult::of_winner(outcome.winner())))
    }

    /// Returns the number of the next ply after `played` plies. The game's first ply has the number `first_ply`.
    pub(crate) fn ply_number(&self, played: usize) -> u64 {
        u64::from(self.first_ply) + played as u64
    }
}

impl Record {
    /// The name of the tag that says how many plies at the start of the game were prescribed, for example by `match
    /// --openings`, and not chosen by the players.
    pub(crate) const OPENING_PLIES: &str = "OpeningPlies";

    /// The name of the tag that marks a record as an exercise, such as a puzzle. Its value is the side that the person
    /// plays: `first` or `second`.
    pub(crate) const PRACTICE_SIDE: &str = "PracticeSide";

    /// The name of the tag that says how many plies the game had when `play --resume` continued it. The value 0
    /// marks a game that was not resumed.
    pub(crate) const RESUMED_PLIES: &str = "ResumedPlies";

    /// Returns how many plies the game had when `play --resume` continued it, or `None` if the record does not say.
    pub(crate) fn resumed_plies(&self) -> Option<usize> {
        self.headers.tag(Self::RESUMED_PLIES)?.parse().ok()
    }

    /// Returns how many plies at the start of the game were a prescribed opening, which the players did not choose.
    pub(crate) fn opening_plies(&self) -> usize {
        self.headers.tag(Self::OPENING_PLIES).and_then(|plies| plies.parse().ok()).unwrap_or(0)
    }

    /// Returns the clock times that KIF gives on the line that ends the game, such as the line `投了` (resigns).
    pub(crate) fn final_clock(&self) -> Option<&str> {
        self.headers.final_clock.as_deref()
    }

    pub(crate) fn set_final_clock(&mut self, times: Box<str>) {
        self.headers.final_clock = Some(times);
    }

    /// Sets the number of the first ply.
    pub(crate) fn numbered_from(self, first_ply: u32) -> Self {
        Self { first_ply, ..self }
    }

    /// Returns the name and the value of each PGN tag, except the tags for the players, the result, the rule set and
    /// the starting position.
    pub(crate) fn tags(&self) -> &[(String, String)] {
        &self.headers.tags
    }

    /// Returns the value of the PGN tag `name`, ignoring letter case.
    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        self.headers.tag(name)
    }

    /// Returns the result that the record stated, even if the final position contradicts it.
    pub(crate) fn stated_result(&self) -> Option<GameResult> {
        self.headers.overruled.or(self.headers.result)
    }

    /// Compares the stated result with the outcome on the board, and returns the contradiction if they differ. The
    /// board's outcome then replaces the stated result. A draw by repetition does not replace it, because programs
    /// differ in how they count repetitions.
    pub(crate) fn settle_result(&mut self) -> Option<Contradiction> {
        let outcome = self.game.outcome()?;
        let shown = GameResult::of_winner(outcome.winner());
        let stated = self.headers.result.filter(|&stated| stated != shown)?;
        if self.game.position().outcome().is_some() {
            self.headers.forget_ending();
            self.headers.overruled = Some(stated);
        }
        Some(Contradiction { stated, shown, ending: outcome.ending() })
    }

    /// Returns a record of `game` that keeps this record's players and tags. It also keeps the comments and variations
    /// up to the move where the two games differ.
    pub(crate) fn following(&self, game: &Game) -> Self {
        let mut record = self.clone();
        if *game == self.game {
            return record;
        }
        record.headers.forget_ending();
        record.game = game.clone();
        if game.start() != self.game.start() {
            return Self { tree: Tree::of(game), ..record };
        }
        let shared = game.moves().iter().zip(self.game.moves()).take_while(|(new, old)| new == old).count();
        let last = self.tree.line(Tree::ROOT).nth(shared).expect("the main line is the game");
        record.tree[last].children.clear();
        record.tree.add_line(last, &game.moves()[shared..]);
        record
    }
}
