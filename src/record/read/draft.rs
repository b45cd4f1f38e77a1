//! A game that is being read.

use super::fault::{Alternative, Cause, Doubt, Fault};
use super::tokens::{EndWord, Token};
use crate::limits::GAME_PLIES;
use crate::notation::{MoveError, PositionText, Rows, WrittenMove};
use crate::record::game_record::Particulars;
use crate::record::{GameResult, Record};
use crate::rules::{Game, Move, Position, RuleSet};
use crate::text::Encoding;

/// What the user has said of the games whose records do not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Defaults {
    pub(crate) rules: Option<RuleSet>,
    pub(crate) start: Option<PositionText>,
    pub(crate) rows: Option<Rows>,
    pub(crate) encoding: Option<&'static Encoding>,
}

/// One game of a file.
#[derive(Debug)]
pub(crate) struct Entry {
    /// As far as it could be read. `None` if that is not even a move.
    pub(crate) record: Option<Record>,
    /// Why the rest could not be read.
    pub(crate) fault: Option<Fault>,
    pub(crate) doubt: Option<Doubt>,
}

/// What a record says before its moves.
#[derive(Debug, Default)]
pub(super) struct Heading {
    pub(super) start: Option<PositionText>,
    /// The rule set that it names.
    pub(super) rules: Option<RuleSet>,
    /// Whether it is spelled as only the Japanese game is.
    pub(super) is_japanese: bool,
    /// Whether its format says where row 1 is.
    pub(super) has_fixed_rows: bool,
    pub(super) particulars: Particulars,
    pub(super) fault: Option<Fault>,
}

impl Heading {
    /// This heading, with what only `earlier` says.
    pub(super) fn or(self, earlier: Self) -> Self {
        Self {
            start: self.start.or(earlier.start),
            rules: self.rules.or(earlier.rules),
            is_japanese: self.is_japanese || earlier.is_japanese,
            has_fixed_rows: self.has_fixed_rows,
            particulars: if self.particulars == Particulars::default() {
                earlier.particulars
            } else {
                self.particulars
            },
            fault: earlier.fault.or(self.fault),
        }
    }

    /// The value of `read`, unless that is a fault, which then is the game's.
    pub(super) fn accept<T>(&mut self, line: usize, read: Result<T, impl Into<Cause>>) -> Option<T> {
        read.map_err(|cause| _ = self.fault.get_or_insert(cause.into().at(line))).ok()
    }
}

/// The game so far. After a fault the rest of its moves are passed over.
pub(super) struct Draft {
    /// `None` if its heading is at fault.
    game: Option<Game>,
    first_ply: u32,
    pub(super) particulars: Particulars,
    fault: Option<Fault>,
    rows: Option<Rows>,
    /// What neither the record nor the user has settled, and so may be tried another way.
    has_open_rows: bool,
    has_open_rules: bool,
    /// The moves as they are written, for those tries, and the line of the first.
    written: Vec<String>,
    first_line: usize,
}

impl Draft {
    pub(super) fn new(heading: Heading, defaults: &Defaults) -> Self {
        let start = heading.start.or(defaults.start).unwrap_or_else(PositionText::start);
        let implied = heading.is_japanese.then_some(RuleSet::Dobutsu).or(start.implied_rules());
        let rules = heading.rules.or(defaults.rules).or(implied).unwrap_or_default();
        Self {
            game: heading.fault.is_none().then(|| Game::new(start.under(rules))),
            first_ply: start.ply,
            particulars: heading.particulars,
            fault: heading.fault,
            rows: defaults.rows.filter(|_| !heading.has_fixed_rows),
            has_open_rows: !heading.has_fixed_rows && defaults.rows.is_none(),
            has_open_rules: heading.rules.is_none(),
            written: Vec::new(),
            first_line: 0,
        }
    }

    /// A game of which nothing could be read.
    pub(super) fn failed(fault: Fault) -> Self {
        Self::new(Heading { fault: Some(fault), ..Heading::default() }, &Defaults::default())
    }

    /// The game that further moves would be played in.
    pub(super) fn game(&self) -> Option<&Game> {
        self.game.as_ref().filter(|_| self.fault.is_none())
    }

    pub(super) fn has_moves(&self) -> bool {
        self.game.as_ref().is_some_and(|game| !game.moves().is_empty())
    }

    /// Whether it has been given any, legal or not.
    pub(super) fn has_written_moves(&self) -> bool {
        !self.written.is_empty()
    }

    pub(super) fn fail(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }

    /// Takes a word of the moves, which stands on `line`.
    pub(super) fn take(&mut self, token: Token, line: usize) {
        match token {
            Token::Move(text) => self.play(text, line),
            Token::End(end_word) => self.conclude(end_word),
            Token::Number(_) => {}
        }
    }

    fn play(&mut self, text: &str, line: usize) {
        if self.written.len() == GAME_PLIES {
            return self.fail(Cause::GameTooLong.at(line));
        }
        if self.written.is_empty() {
            self.first_line = line;
        }
        self.written.push(text.to_owned());
        if let (Some(game), None) = (&mut self.game, &self.fault) {
            let played = resolve(game, text, self.rows).and_then(|mv| Ok(game.play(mv)?));
            let ply = self.written.len();
            self.fault = played.err().map(|error| Cause::Move { ply, text: text.to_owned(), error }.at(line));
        }
    }

    fn conclude(&mut self, end_word: EndWord) {
        let mover = self.game().map(|game| game.position().turn());
        let result = match end_word {
            EndWord::Open => None,
            EndWord::Stated(result) => Some(result),
            EndWord::MoverWins => mover.map(GameResult::Win),
            EndWord::MoverLoses | EndWord::Forfeit(_) => mover.map(|mover| GameResult::Win(!mover)),
        };
        self.particulars.result = result.or(self.particulars.result);
        let forfeit = if let EndWord::Forfeit(forfeit) = end_word { Some(forfeit) } else { None };
        self.particulars.forfeit = forfeit.or(self.particulars.forfeit);
    }

    /// How many of the moves in `tokens` could be played in turn. `None` after a fault.
    pub(super) fn playable(&self, tokens: &[Token]) -> Option<usize> {
        let game = self.game()?;
        let position = game.position();
        let previous = game.moves().last().copied();
        Some(follow(position, previous, tokens.iter().filter_map(Token::move_text), self.rows).count())
    }

    pub(super) fn finish(mut self) -> Entry {
        let mut doubt = None;
        let is_read = self.fault.is_none();
        if is_read || self.fault.as_ref().is_some_and(|fault| matches!(fault.cause, Cause::Move { .. })) {
            match (self.other_reading(), &mut self.fault) {
                (alternative, Some(fault)) => fault.alternative = alternative,
                (Some(Alternative::Rows(other)), None) => doubt = Some(Doubt { line: self.first_line, other }),
                _ => {}
            }
        }
        if !is_read {
            // It is the result of moves that are missing.
            self.particulars.result = None;
        }
        // Of a game that fails at its first move, the start alone is not worth judging.
        let game = self.game.filter(|game| is_read || !game.moves().is_empty());
        let record = game.map(|game| Record { game, first_ply: self.first_ply, particulars: self.particulars });
        Entry { record, fault: self.fault, doubt }
    }

    /// A way to read all the moves that gives another game.
    fn other_reading(&self) -> Option<Alternative> {
        let game = self.game.as_ref()?;
        let gives_other_game = |written: &[String], rules, rows| {
            let texts = written.iter().map(String::as_str);
            let moves: Vec<_> = follow(game.start().with_rules(rules), None, texts, rows).collect();
            moves.len() == self.written.len() && moves != game.moves()
        };
        let rules = game.start().rules();
        let may_change_rows =
            self.has_open_rows && self.written.iter().any(|text| text.contains(|c: char| c.is_ascii_alphabetic()));
        let by_rows = || {
            Rows::ALL.into_iter().find(|&rows| may_change_rows && gives_other_game(&self.written, rules, Some(rows)))
        };
        let may_change_rules = self.has_open_rules && self.fault.is_some();
        let by_rules = || {
            RuleSet::ALL
                .iter()
                .copied()
                .find(|&rules| may_change_rules && gives_other_game(&self.written, rules, self.rows))
        };
        let swapped =
            |text: &String| if text.contains('左') { text.replace('左', "右") } else { text.replace('右', "左") };
        let by_flanks = || {
            self.fault.is_some()
                && gives_other_game(&self.written.iter().map(swapped).collect::<Vec<_>>(), rules, self.rows)
        };
        by_rows()
            .map(Alternative::Rows)
            .or_else(|| by_rules().map(Alternative::Rules))
            .or_else(|| by_flanks().then_some(Alternative::Flanks))
    }
}

fn resolve(game: &Game, text: &str, rows: Option<Rows>) -> Result<Move, MoveError> {
    WrittenMove(text).resolve(game.position(), game.moves().last().copied(), rows)
}

/// The moves that `texts` name in turn, for as long as they are legal.
fn follow<'a>(
    mut position: Position,
    mut previous: Option<Move>,
    texts: impl Iterator<Item = &'a str>,
    rows: Option<Rows>,
) -> impl Iterator<Item = Move> {
    texts.map_while(move |text| {
        let mv = WrittenMove(text).resolve(position, previous, rows).ok()?;
        position = position.play_unchecked(mv);
        previous = Some(mv);
        Some(mv)
    })
}
