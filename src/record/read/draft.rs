//! A game that is being read.

use super::fault::{Cause, Fault};
use super::numbering::Numbering;
use super::reading::{Change, Cures, follow};
use super::tokens::{EndWord, Token};
use super::variations::Variations;
use crate::notation::text::Encoding;
use crate::notation::{PositionText, Rows, WrittenMove};
use crate::record::game_record::Headers;
use crate::record::input_limits::{MAX_COMMENT_BYTES, MAX_GAME_PLIES};
use crate::record::tree::Comment;
use crate::record::{GameResult, Record};
use crate::rules::{Color, Game, RuleSet};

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
    pub(crate) warnings: Vec<Fault>,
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
    pub(super) headers: Headers,
    /// The comment on the start, and the last line of that.
    pub(super) comment: Comment,
    pub(super) comment_line: usize,
    /// Its line, if it is a position in its own right when no moves follow.
    pub(super) game_line: Option<usize>,
    pub(super) fault: Option<Fault>,
    pub(super) warnings: Vec<Fault>,
}

impl Heading {
    /// This heading, with what only `earlier` says.
    pub(super) fn or(mut self, mut earlier: Self) -> Self {
        earlier.comment.add(self.comment.text());
        earlier.warnings.append(&mut self.warnings);
        Self {
            start: self.start.or(earlier.start),
            rules: self.rules.or(earlier.rules),
            is_japanese: self.is_japanese || earlier.is_japanese,
            has_fixed_rows: self.has_fixed_rows,
            headers: if self.headers == Headers::default() { earlier.headers } else { self.headers },
            fault: earlier.fault.or(self.fault),
            ..earlier
        }
    }

    /// What the spelling of its first move says of a game.
    pub(super) fn of_moves(tokens: &[Token]) -> Self {
        let is_japanese = tokens.iter().find_map(Token::word).is_some_and(|text| WrittenMove(text).is_japanese());
        Self { is_japanese, ..Self::default() }
    }

    /// The value of `read`, unless that is a fault, which then is the game's.
    pub(super) fn accept<T>(&mut self, line: usize, read: Result<T, impl Into<Cause>>) -> Option<T> {
        read.map_err(|cause| _ = self.fault.get_or_insert(cause.into().at(line))).ok()
    }
}

/// The game so far. After a fault the rest of its moves are passed over.
pub(super) struct Draft {
    heading: Heading,
    game: Game,
    first_ply: u32,
    rows: Option<Rows>,
    pub(super) variations: Variations,
    pub(super) numbering: Numbering,
    /// The number that waits for its move, with the side that it stands for.
    number: Option<(u64, Option<Color>)>,
    /// Whether a wrong number is a fault, as in KIF, where each ply has one.
    pub(super) has_strict_numbers: bool,
    /// The moves of the main line as they are written, to be tried another way.
    written: Vec<String>,
    comment_bytes: usize,
    pub(super) has_ended: bool,
    first_line: usize,
    last_line: usize,
}

impl Draft {
    pub(super) fn new(mut heading: Heading, defaults: &Defaults, line: usize) -> Self {
        let start = heading.start.or(defaults.start).unwrap_or_else(PositionText::start);
        let implied = heading.is_japanese.then_some(RuleSet::Dobutsu).or(start.implied_rules());
        let game = Game::new(start.under(heading.rules.or(defaults.rules).or(implied).unwrap_or_default()));
        let comment = std::mem::take(&mut heading.comment);
        let mut draft = Self {
            rows: defaults.rows.filter(|_| !heading.has_fixed_rows),
            heading,
            first_ply: start.ply,
            variations: Variations::new(&game),
            numbering: Numbering::new(game.start().turn(), start.ply),
            game,
            number: None,
            has_strict_numbers: false,
            written: Vec::new(),
            comment_bytes: 0,
            has_ended: false,
            first_line: line,
            last_line: line,
        };
        draft.take(Token::Comment(comment.text()), line);
        draft
    }

    /// A game of which nothing could be read.
    pub(super) fn failed(fault: Fault) -> Self {
        Self::new(Heading { fault: Some(fault), ..Heading::default() }, &Defaults::default(), 0)
    }

    /// The game that further moves would be played in.
    pub(super) fn game(&self) -> Option<&Game> {
        self.heading.fault.is_none().then_some(&self.game)
    }

    /// How many moves its main line has been given, legal or not.
    pub(super) fn plies(&self) -> usize {
        self.written.len()
    }

    pub(super) fn is_in_side_line(&self) -> bool {
        self.variations.side_plies().is_some()
    }

    /// How many of `moves` could be played in turn.
    pub(super) fn playable(&self, moves: &[&str]) -> usize {
        self.game().map_or(0, |game| follow(game, moves.iter().copied(), self.rows).count())
    }

    pub(super) fn fail(&mut self, fault: Fault) {
        self.heading.fault.get_or_insert(fault);
    }

    /// Adds a warning, unless the game has failed or has enough of them.
    pub(super) fn warn(&mut self, warning: Fault) {
        const MOST: usize = 10;
        if self.heading.fault.is_none() && self.heading.warnings.len() < MOST {
            self.heading.warnings.push(warning);
        }
    }

    /// Takes a word of the moves, which stands on `line`.
    pub(super) fn take(&mut self, token: Token, line: usize) {
        self.last_line = line;
        let taken = match token {
            Token::Number(number, side) => {
                self.number = Some((number, side));
                Ok(())
            }
            Token::Word(text) => self.play(text, line),
            Token::Mark(mark) => match self.variations.last_node() {
                Some(node) if node.mv.is_some() && self.heading.fault.is_none() => {
                    node.add_mark(mark);
                    Ok(())
                }
                _ => self.comment(&mark.to_string()),
            },
            Token::End(EndWord::Unfinished, _) if self.is_in_side_line() => Ok(()),
            Token::End(_, text) if self.is_in_side_line() => {
                self.number = None;
                self.variations.end_side_line();
                self.comment(text)
            }
            Token::Comment(text) => self.comment(text),
            Token::Open => self.variations.open(line),
            Token::Close => self.variations.close(),
            Token::Unclosed => Err(Cause::Unclosed),
            Token::End(end_word, text) => {
                self.conclude(end_word, text, line);
                Ok(())
            }
        };
        taken.unwrap_or_else(|cause| self.fail(cause.at(line)));
    }

    fn comment(&mut self, text: &str) -> Result<(), Cause> {
        self.comment_bytes += text.len();
        if self.comment_bytes > MAX_COMMENT_BYTES {
            return Err(Cause::TooManyComments);
        } else if self.game().is_some() {
            self.variations.comment(text);
        }
        Ok(())
    }

    fn play(&mut self, text: &str, line: usize) -> Result<(), Cause> {
        if self.written.len().max(self.variations.tree.plies()) == MAX_GAME_PLIES {
            return Err(Cause::GameTooLong);
        } else if self.is_in_side_line() {
            self.play_side(text, line);
            return Ok(());
        }
        self.check_number(line);
        self.written.push(text.to_owned());
        let Some(game) = self.game() else { return Ok(()) };
        let resolved = WrittenMove(text).resolve(game.position(), game.moves().last().copied(), self.rows);
        let mv = resolved.map_err(|error| Cause::Move { ply: self.plies(), text: text.to_owned(), error })?;
        self.game.play(mv).expect("it was found among the legal moves");
        self.variations.play_main(mv);
        Ok(())
    }

    fn play_side(&mut self, text: &str, line: usize) {
        let (number, mover) = self.number.take().unzip();
        if self.game().is_none() {
            return;
        }
        match (self.variations.play_side(text, mover.flatten(), self.rows), number) {
            (Err(cause), _) => self.warn(Cause::SideLine(cause.into()).at(line)),
            (Ok(Some(played)), Some(number)) if !self.numbering.fits(played as u64, number) => {
                self.warn(Cause::SideNumber(number).at(line));
            }
            _ => {}
        }
    }

    fn check_number(&mut self, line: usize) {
        let played = self.plies() as u64;
        let is_strict = self.has_strict_numbers && played > 0 && self.numbering.count == played;
        match self.number.take().map(|(number, _)| self.numbering.check(played, number, line)) {
            Some(Err(fault)) if is_strict => self.fail(fault),
            Some(Err(warning)) => self.warn(warning),
            _ => {}
        }
    }

    /// Opens the side line of KIF's that replaces the ply of this `number`.
    pub(super) fn branch(&mut self, number: u64, line: usize) {
        let depth = number.wrapping_sub(self.numbering.first.unwrap_or(1)).min(MAX_GAME_PLIES as u64 + 1);
        match self.variations.branch(depth as usize) {
            Ok(true) => {}
            Ok(false) => self.warn(Cause::NoBranch.at(line)),
            Err(cause) => self.fail(cause.at(line)),
        }
    }

    fn conclude(&mut self, end_word: EndWord, text: &str, line: usize) {
        self.check_number(line);
        // A book's summary counts the plies: `まで20手で後手の勝ち`.
        if let Some(plies) = text.strip_prefix("まで").and_then(|rest| rest.split_once('手')?.0.trim().parse().ok())
        {
            self.check_length(plies, line);
        }
        let mover = self.game.position().turn();
        match (end_word, self.heading.headers.result) {
            (EndWord::Unfinished, Some(earlier)) if !self.has_ended => {
                self.warn(Cause::Results(earlier, None).at(line))
            }
            (EndWord::Unfinished | EndWord::Open, _) => {}
            (EndWord::Stated(result), _) => self.state_result(result, line),
            (EndWord::MoverWins, _) => self.state_result(GameResult::Win(mover), line),
            (EndWord::MoverLoses, _) => self.state_result(GameResult::Win(!mover), line),
            (EndWord::Forfeit(forfeit, loser), _) => {
                self.state_result(GameResult::Win(!loser.unwrap_or(mover)), line);
                self.headers().forfeit = Some(forfeit);
            }
        }
        self.has_ended = true;
    }

    pub(super) fn headers(&mut self) -> &mut Headers {
        &mut self.heading.headers
    }

    /// Of two results that differ, the later counts.
    pub(super) fn state_result(&mut self, result: GameResult, line: usize) {
        if let Some(earlier) = self.headers().result.replace(result).filter(|&earlier| earlier != result) {
            self.warn(Cause::Results(earlier, Some(result)).at(line));
        }
    }

    /// Warns unless the game has as many plies as its record has `stated`, with or without those before its start.
    pub(super) fn check_length(&mut self, stated: u64, line: usize) {
        let found = self.plies();
        let before = self.numbering.first.unwrap_or(1).wrapping_sub(1);
        if stated != found as u64 && stated.wrapping_sub(before) != found as u64 {
            self.warn(Cause::Length { stated, found }.at(line));
        }
    }

    pub(super) fn finish(mut self) -> Entry {
        self.variations.close_all().unwrap_or_else(|fault| self.fail(fault));
        self.heading.warnings.extend(self.numbering.doubt.take());
        if !self.variations.end_main_line() {
            self.warn(Cause::NoBranch.at(self.first_line));
        }
        if let Some(plies) = self.heading.headers.tag("PlyCount").and_then(|plies| plies.parse().ok()) {
            self.check_length(plies, self.last_line);
        }
        if let Some(other) = self.other_rows() {
            self.warn(Cause::Rows(other).at(self.first_line));
        }
        let Heading { headers, mut fault, mut warnings, has_fixed_rows, rules, .. } = self.heading;
        let mut record = Record { game: self.game, tree: self.variations.tree, first_ply: self.first_ply, headers };
        match &mut fault {
            None => warnings.extend(record.settle_result().map(|cause| Cause::from(cause).at(self.last_line))),
            Some(fault) => {
                // They belong to moves that are missing.
                record.headers.forget_ending();
                if matches!(fault.cause, Cause::Move { .. }) {
                    fault.cures = Cures::find(&record.game, &self.written, self.rows, !has_fixed_rows, rules.is_none());
                }
            }
        }
        // Of a game that fails at its first move, the start alone is not worth judging.
        let record = Some(record).filter(|record| fault.is_none() || !record.game.moves().is_empty());
        Entry { record, fault, warnings }
    }

    /// The end from which the rows could be counted to give another game, if nobody has said where they begin.
    fn other_rows(&self) -> Option<Rows> {
        let game = self.game().filter(|_| !self.heading.has_fixed_rows && self.rows.is_none())?;
        // Each spelling was read by its own custom, so only the other end can differ.
        let has = |is_japanese: bool| self.written.iter().any(|text| text.is_ascii() != is_japanese);
        Rows::ALL.into_iter().filter(|&rows| has(rows == Rows::Bottom)).find(|&rows| {
            let moves = Change { rows: Some(rows), ..Change::default() }.moves(game.start(), &self.written, None);
            moves.len() == self.plies() && moves != game.moves()
        })
    }
}
