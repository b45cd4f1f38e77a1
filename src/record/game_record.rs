//! A game with what is written around it.

use super::tree::{Tree, one_line};
use crate::notation::score_text;
use crate::rules::{Color, Game};

/// Who won a game, by the rules or otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// This player won.
    Win(Color),
    /// Neither did.
    Draw,
}

impl GameResult {
    /// The winner, unless it is a draw.
    pub const fn winner(self) -> Option<Color> {
        match self {
            Self::Win(winner) => Some(winner),
            Self::Draw => None,
        }
    }

    pub(crate) fn of_winner(winner: Option<Color>) -> Self {
        winner.map_or(Self::Draw, Self::Win)
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub(crate) const fn score(self) -> &'static str {
        score_text(self.winner())
    }
}

/// How a player lost a game that the rules had not ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Forfeit {
    Resignation,
    Timeout,
}

/// All that a record says beside the start and the moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Headers {
    players: [Option<String>; 2],
    pub(super) result: Option<GameResult>,
    /// A result that was stated too, and has given way to the one on the board.
    overruled: Option<GameResult>,
    pub(super) forfeit: Option<Forfeit>,
    /// By their names in PGN.
    pub(super) tags: Vec<(String, String)>,
    pub(super) remark: Option<String>,
}

impl Headers {
    pub(super) fn set_player(&mut self, color: Color, name: &str) {
        self.players[color.index()] = Some(one_line(name)).filter(|name| !matches!(name.as_str(), "" | "?"));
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

    /// Drops what was said of the game's end.
    pub(super) fn forget_ending(&mut self) {
        self.tags.retain(|(name, _)| !["PlyCount", "Termination"].iter().any(|known| known.eq_ignore_ascii_case(name)));
        let Self { players, tags, .. } = std::mem::take(self);
        *self = Self { players, tags, ..Self::default() };
    }

    pub(super) fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }
}

/// A stated result that the board does not bear out.
#[derive(Debug, thiserror::Error)]
#[error("the result is given as {}, but on the board it is {}, by {ending}", stated.score(), shown.score())]
pub(crate) struct Contradiction {
    stated: GameResult,
    shown: GameResult,
    ending: crate::rules::Ending,
}

/// A [`Game`] with its players and its result, for a [`RecordFormat`](super::RecordFormat) to write.
///
/// Any text stays text: its line ends and control codes become spaces, and each format quotes the rest.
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
    /// Its main line is the game.
    pub(crate) tree: Tree,
    /// The number that the start gives the first ply.
    pub(crate) first_ply: u32,
    pub(super) headers: Headers,
}

impl Record {
    /// The record of `game`, between players without names.
    pub fn new(game: Game) -> Self {
        Self { tree: Tree::of(&game), game, first_ply: 1, headers: Headers::default() }
    }

    /// Names a player. An empty name, or PGN's `?`, is none.
    #[must_use]
    pub fn with_player(mut self, color: Color, name: impl AsRef<str>) -> Self {
        self.headers.set_player(color, name.as_ref());
        self
    }

    /// States the result, as after a resignation.
    #[must_use]
    pub fn with_result(mut self, result: GameResult) -> Self {
        self.headers.result = Some(result);
        self
    }

    /// Sets a PGN tag such as `Event`, `Site` or `Date`, which three KIF has too.
    ///
    /// Of `name`, only ASCII letters, digits and `_` count. The tags for the players, the result, the rule set and
    /// the start are always written from the record itself.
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

    /// The start and the moves.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The name of a player, if it is known.
    pub fn player(&self, color: Color) -> Option<&str> {
        self.headers.players[color.index()].as_deref()
    }

    /// The result that was stated, or else the game's outcome.
    pub fn result(&self) -> Option<GameResult> {
        self.headers.result.or_else(|| self.game.outcome().map(|outcome| GameResult::of_winner(outcome.winner())))
    }

    /// The number of the ply after the first `played`, counted on from the start's move number.
    pub(crate) fn ply_number(&self, played: usize) -> u64 {
        u64::from(self.first_ply) + played as u64
    }
}

impl Record {
    /// The tag for how many plies were an opening that the players were given.
    pub(crate) const OPENING_PLIES: &str = "OpeningPlies";

    /// How many of the moves were not the players' own.
    pub(crate) fn opening_plies(&self) -> usize {
        self.headers.tag(Self::OPENING_PLIES).and_then(|plies| plies.parse().ok()).unwrap_or(0)
    }

    /// Gives the first ply this number.
    pub(crate) fn numbered_from(self, first_ply: u32) -> Self {
        Self { first_ply, ..self }
    }

    /// The tags, by their names in PGN.
    pub(crate) fn tags(&self) -> &[(String, String)] {
        &self.headers.tags
    }

    /// The result that was stated, even if the board has overruled it.
    pub(crate) fn stated_result(&self) -> Option<GameResult> {
        self.headers.overruled.or(self.headers.result)
    }

    /// Lets the board overrule a stated result. A repetition does not, since hosts count those differently.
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

    /// The record of `game`, with all of this one that still holds: its heading, and its notes up to where the two part.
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
