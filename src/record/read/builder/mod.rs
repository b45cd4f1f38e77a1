//! Builds one game from its header and its tokens (moves, move numbers and comments), and checks the game. The parsers
//! of all formats share this code.

mod numbering;
mod suggestions;
mod variations;

use self::numbering::Numbering;
pub(super) use self::suggestions::legal_prefix;
use self::variations::Variations;
use super::diagnostic::{Diagnostic, DiagnosticKind};
use super::syntax::{Ending, Token};
use crate::notation::text::{Encoding, Locale};
use crate::notation::{ParseError, PositionText, Rows, WrittenMove};
use crate::record::game_record::{Headers, TERMINATION};
use crate::record::input_limits::{MAX_COMMENT_BYTES, MAX_GAME_PLIES};
use crate::record::tree::Comment;
use crate::record::{GameResult, Record};
use crate::rules::{Color, Game, Move, RuleSet};

/// The user's choices for reading a file.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Defaults {
    /// The rule set for games whose record does not name one. If it is `None`, the rule set is inferred from the
    /// notation of the game.
    pub(crate) rules: Option<RuleSet>,
    /// The starting position for games whose record does not give one. `None` means the standard starting position.
    pub(crate) start: Option<PositionText>,
    /// Whether row 1 is at the top or at the bottom, in a square such as `b2`. If it is `None`, each notation follows
    /// its own convention.
    pub(crate) rows: Option<Rows>,
    /// The encoding of the file. If it is `None`, the encoding is guessed with the help of `locale`.
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) locale: Locale,
}

/// One game of a file.
#[derive(Debug)]
pub(crate) struct Entry {
    /// The part of the game that was read before any error. It is `None` if there is an error and no move was read.
    pub(crate) record: Option<Record>,
    /// The reason why the rest of the game could not be read.
    pub(crate) error: Option<Diagnostic>,
    pub(crate) warnings: Vec<Diagnostic>,
}

/// Everything that a record states before its moves.
#[derive(Debug, Default)]
pub(super) struct Header {
    pub(super) start: Option<PositionText>,
    /// The move that led to the starting position. It is needed if the first move is written with `同` ("on the same
    /// square as the previous move").
    pub(super) previous_move: Option<Move>,
    pub(super) rules: Option<RuleSet>,
    /// Whether the record uses a notation that only players of the Japanese rules use.
    pub(super) implies_dobutsu: bool,
    /// Whether the format defines which edge of the board is row 1. The flag `--rows` then does not apply.
    pub(super) has_fixed_rows: bool,
    pub(super) headers: Headers,
    /// The comment before the first move.
    pub(super) comment: Comment,
    /// The line number in the file at which `comment` ends.
    pub(super) comment_line: usize,
    /// The line number at which the header ends. It is set only if the header should become a game even when no moves
    /// follow, for example because it describes a position.
    pub(super) position_line: Option<usize>,
    pub(super) error: Option<Diagnostic>,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Header {
    /// Returns the header for a record that has only moves. `tokens` are its first tokens, whose notation may imply the
    /// rule set.
    pub(super) fn of_moves(tokens: &[Token]) -> Self {
        let first_move = tokens.iter().find_map(Token::word);
        Self { implies_dobutsu: first_move.is_some_and(|text| WrittenMove(text).implies_dobutsu()), ..Self::default() }
    }

    /// Returns an empty header for a format that defines which edge of the board is row 1.
    pub(super) fn with_fixed_rows() -> Self {
        Self { has_fixed_rows: true, ..Self::default() }
    }

    /// Merges this header with one that came `earlier` in the file. Values that this header lacks are taken from
    /// `earlier`.
    pub(super) fn or(mut self, mut earlier: Self) -> Self {
        earlier.comment.add(self.comment.text());
        earlier.warnings.append(&mut self.warnings);
        Self {
            start: self.start.or(earlier.start),
            previous_move: self.previous_move.or(earlier.previous_move),
            rules: self.rules.or(earlier.rules),
            implies_dobutsu: self.implies_dobutsu || earlier.implies_dobutsu,
            has_fixed_rows: self.has_fixed_rows,
            headers: self.headers.or(earlier.headers),
            error: earlier.error.or(self.error),
            ..earlier
        }
    }

    /// Returns the value in `parsed`, or `None` if `parsed` is an error. That error is stored as the game's error,
    /// unless the game already has one.
    pub(super) fn accept<T>(&mut self, line: usize, parsed: Result<T, ParseError>) -> Option<T> {
        parsed.map_err(|error| _ = self.error.get_or_insert(Diagnostic::bad_text(line, error))).ok()
    }

    /// Returns a new game without moves. Its starting position and rule set come from this header, or else from
    /// `defaults`.
    pub(super) fn new_game(&self, defaults: &Defaults) -> Game {
        let start = self.start.or(defaults.start).unwrap_or_else(PositionText::start);
        let implied = self.implies_dobutsu.then_some(RuleSet::Dobutsu).or(start.implied_rules());
        Game::new(start.under(self.rules.or(defaults.rules).or(implied).unwrap_or_default()))
    }
}

/// A game that is being read. After an error, the remaining moves are counted but not played.
pub(super) struct GameBuilder {
    header: Header,
    game: Game,
    first_ply: u32,
    rows: Option<Rows>,
    pub(super) variations: Variations,
    pub(super) numbering: Numbering,
    /// The move number that has been read for the next move, if any. It comes with the player that its dots indicate:
    /// `1.` is the first player, and `1...` is the second.
    number: Option<(u64, Option<Color>)>,
    /// Whether a wrong move number is an error instead of a warning. This applies only if every ply so far has had a
    /// number.
    pub(super) has_strict_numbers: bool,
    /// The text of each move of the main line. If a move is illegal, the texts are parsed again with other settings,
    /// such as the other rule set, to suggest a fix.
    written: Vec<String>,
    /// Whether the game's error is a bad move in the main line.
    has_bad_move: bool,
    comment_bytes: usize,
    /// Whether the game has been ended by a result such as `1-0`, or by a word such as `resign`.
    pub(super) has_ended: bool,
    first_line: usize,
    /// The line number of the latest token. New errors and warnings report this number.
    line: usize,
}

impl GameBuilder {
    pub(super) fn new(header: Header, defaults: &Defaults, line: usize) -> Self {
        let game = header.new_game(defaults);
        let first_ply = header.start.or(defaults.start).map_or(1, |start| start.ply);
        let mut variations = Variations::new(&game);
        variations.comment(header.comment.text());
        Self {
            rows: defaults.rows.filter(|_| !header.has_fixed_rows),
            comment_bytes: header.comment.text().len(),
            header,
            first_ply,
            variations,
            numbering: Numbering::new(game.start().turn(), first_ply),
            game,
            number: None,
            has_strict_numbers: false,
            written: Vec::new(),
            has_bad_move: false,
            has_ended: false,
            first_line: line,
            line,
        }
    }

    /// Returns the game so far, or `None` after an error.
    pub(super) fn game(&self) -> Option<&Game> {
        self.header.error.is_none().then_some(&self.game)
    }

    pub(super) fn headers(&mut self) -> &mut Headers {
        &mut self.header.headers
    }

    /// Returns the number of moves that have been added to the main line, legal or not.
    pub(super) fn plies(&self) -> usize {
        self.written.len()
    }

    /// Returns whether the last position has no legal moves, for example because a lion has been captured.
    pub(super) fn is_over_on_board(&self) -> bool {
        self.game().is_some_and(|game| game.position().outcome().is_some())
    }

    pub(super) fn is_in_variation(&self) -> bool {
        self.variations.is_open()
    }

    /// Returns how many of `moves` could be played in order from the current position, before one is illegal.
    pub(super) fn count_legal(&self, moves: &[&str]) -> usize {
        self.game().map_or(0, |game| legal_prefix(game, moves.iter().copied(), self.rows).count())
    }

    /// Makes `error` the game's error, unless the game already has one.
    pub(super) fn fail(&mut self, error: Diagnostic) {
        self.header.error.get_or_insert(error);
    }

    /// Adds a warning, unless the game has an error or already has many warnings.
    pub(super) fn warn(&mut self, warning: Diagnostic) {
        const MAX_WARNINGS: usize = 10;
        if self.header.error.is_none() && self.header.warnings.len() < MAX_WARNINGS {
            self.header.warnings.push(warning);
        }
    }

    /// Adds the next token, which is on line number `line`.
    pub(super) fn add(&mut self, token: Token, line: usize) {
        self.line = line;
        self.try_add(token).unwrap_or_else(|error| self.fail(error));
    }

    fn try_add(&mut self, token: Token) -> Result<(), Diagnostic> {
        let is_main_line = !self.is_in_variation();
        let last_move = self.variations.last_node().filter(|node| node.mv.is_some() && self.header.error.is_none());
        match (token, last_move) {
            (Token::Number(number, side), _) => self.number = Some((number, side)),
            (Token::Word(text), _) => self.play(text)?,
            (Token::Mark(mark), Some(node)) => node.add_mark(mark),
            (Token::Mark(mark), None) => self.comment(&mark.to_string())?,
            (Token::Clock(times), Some(node)) if node.clock.is_none() => node.clock = Some(times.into()),
            // The last move already has its clock times, so these times belong to the word that ends the game, such as
            // `投了` (resigns).
            (Token::Clock(times), _) if is_main_line => self.header.headers.final_clock = Some(times.into()),
            (Token::Clock(times), _) => self.comment(times)?,
            (Token::Comment(text) | Token::Tag(_, text), _) => self.comment(text)?,
            (Token::Open, _) => self.variations.open(self.line)?,
            (Token::Close, _) => self.variations.close(self.line)?,
            (Token::Unclosed, _) => return Err(Diagnostic::unclosed(self.line)),
            (Token::End(ending, text), _) => self.end(ending, text)?,
        }
        Ok(())
    }

    fn comment(&mut self, text: &str) -> Result<(), Diagnostic> {
        self.comment_bytes += text.len().max(1);
        if self.comment_bytes > MAX_COMMENT_BYTES {
            let cause = format_args!("a game may have at most {MAX_COMMENT_BYTES} bytes of comments");
            return Err(Diagnostic::new(DiagnosticKind::Limit, self.line, cause));
        } else if self.game().is_some() {
            self.variations.comment(text);
        }
        Ok(())
    }

    fn play(&mut self, text: &str) -> Result<(), Diagnostic> {
        if self.written.len().max(self.variations.tree.plies()) == MAX_GAME_PLIES {
            let cause =
                format_args!("a game may have at most {MAX_GAME_PLIES} plies, those of its side lines included");
            return Err(Diagnostic::new(DiagnosticKind::Limit, self.line, cause));
        } else if self.is_in_variation() {
            self.play_in_variation(text);
            return Ok(());
        }
        self.check_number();
        self.written.push(text.to_owned());
        let Some(game) = self.game() else { return Ok(()) };
        let previous = game.moves().last().copied().or(self.header.previous_move);
        let resolved = WrittenMove(text).resolve(game.position(), previous, self.rows);
        self.has_bad_move = resolved.is_err();
        let mv = resolved.map_err(|error| Diagnostic::bad_move(self.line, self.plies(), text, &error))?;
        self.game.play(mv).expect("it was found among the legal moves");
        self.variations.play_main(mv);
        Ok(())
    }

    fn play_in_variation(&mut self, text: &str) {
        let (number, mover) = self.number.take().unzip();
        if self.game().is_none() {
            return;
        }
        match (self.variations.play_side(text, mover.flatten(), self.rows, self.line), number) {
            (Err(warning), _) => self.warn(warning),
            (Ok(Some(played)), Some(number)) if !self.numbering.fits(played as u64, number) => {
                let cause = format_args!("move number {number} does not fit its place in a side line");
                self.warn(Diagnostic::new(DiagnosticKind::Numbering, self.line, cause));
            }
            _ => {}
        }
    }

    fn check_number(&mut self) {
        let played = self.plies() as u64;
        let is_strict = self.has_strict_numbers && played > 0 && self.numbering.count == played;
        match self.number.take().map(|(number, _)| self.numbering.check(played, number, self.line)) {
            Some(Err(error)) if is_strict => self.fail(error),
            Some(Err(warning)) => self.warn(warning),
            _ => {}
        }
    }

    /// Begins a KIF variation whose first move is an alternative to ply `number`.
    pub(super) fn branch(&mut self, number: u64, line: usize) {
        let depth = number.wrapping_sub(self.numbering.first.unwrap_or(1)).min(MAX_GAME_PLIES as u64 + 1);
        match self.variations.branch(depth as usize, line) {
            Ok(true) => {}
            Ok(false) => self.warn(Diagnostic::no_branch(line)),
            Err(error) => self.fail(error),
        }
    }

    /// Handles the word `text`, which ends the game. In a variation, the word is kept as a comment.
    fn end(&mut self, ending: Ending, text: &str) -> Result<(), Diagnostic> {
        if self.is_in_variation() {
            self.number = None;
            self.variations.end_side_line();
            return if ending == Ending::Unfinished { Ok(()) } else { self.comment(text) };
        }
        self.check_number();
        // A Japanese summary states the number of plies: `まで20手で後手の勝ち`.
        let plies = text.strip_prefix("まで").and_then(|rest| rest.split_once('手')?.0.trim().parse().ok());
        plies.into_iter().for_each(|plies| self.check_length(plies));
        let mover = self.game.position().turn();
        match ending {
            Ending::Unfinished if !self.has_ended => self.check_result(None, self.line),
            Ending::Unfinished | Ending::NoResult => {}
            Ending::Result(result) => self.set_result(result, None, self.line),
            Ending::MoverWins => self.set_result(GameResult::Win(mover), None, self.line),
            Ending::MoverLoses(termination) => self.set_result(GameResult::Win(!mover), termination, self.line),
        }
        self.has_ended = true;
        Ok(())
    }

    /// Sets the result. Also sets the tag `Termination`, unless the record already has that tag. Adds a warning if the
    /// record has stated a different result before.
    pub(super) fn set_result(&mut self, result: GameResult, termination: Option<&str>, line: usize) {
        self.check_result(Some(result), line);
        let headers = self.headers();
        headers.result = Some(result);
        if let Some(termination) = termination.filter(|_| headers.tag(TERMINATION).is_none()) {
            headers.set_tag(TERMINATION, termination);
        }
    }

    fn check_result(&mut self, result: Option<GameResult>, line: usize) {
        if let Some(earlier) = self.headers().result.filter(|&earlier| Some(earlier) != result) {
            let (earlier, later) = (earlier.score(), result.map_or("*", GameResult::score));
            let cause = format_args!("the record gives the result as {earlier} and then as {later}");
            self.warn(Diagnostic::new(DiagnosticKind::Result, line, cause));
        }
    }

    /// Adds a warning unless the game has the `stated` number of plies. If the game starts from a mid-game position,
    /// `stated` may also count the plies that led to that position.
    fn check_length(&mut self, stated: u64) {
        let found = self.plies() as u64;
        let before = self.numbering.first.unwrap_or(1).wrapping_sub(1);
        if stated != found && stated.wrapping_sub(before) != found {
            let cause = format_args!("the record says that the game has {stated} plies, but it has {found}");
            self.warn(Diagnostic::new(DiagnosticKind::Incomplete, self.line, cause));
        }
    }

    pub(super) fn finish(mut self) -> Entry {
        self.variations.close_all().unwrap_or_else(|error| self.fail(error));
        self.header.warnings.extend(self.numbering.pending_warning.take());
        if !self.variations.end_main_line() {
            self.warn(Diagnostic::no_branch(self.first_line));
        }
        if let Some(plies) = self.headers().tag("PlyCount").and_then(|plies| plies.parse().ok()) {
            self.check_length(plies);
        }
        let is_chosen = self.rows.is_some_and(|rows| rows != Rows::TopIfCapital);
        let has_open_rows = self.game().is_some() && !self.header.has_fixed_rows && !is_chosen;
        if has_open_rows && let Some(warning) = suggestions::check_rows(&self.game, &self.written, self.first_line) {
            self.warn(warning);
        }
        let Header { headers, mut error, mut warnings, has_fixed_rows, rules, .. } = self.header;
        let mut record = Record { game: self.game, tree: self.variations.tree, first_ply: self.first_ply, headers };
        if let Some(error) = &mut error {
            // The stated result describes the whole game, but only a part of the game could be read.
            record.headers.forget_ending();
            if self.has_bad_move {
                suggestions::add_to(error, &record.game, &self.written, self.rows, !has_fixed_rows, rules.is_none());
            }
        } else {
            warnings.extend(record.settle_result().map(|it| Diagnostic::new(DiagnosticKind::Result, self.line, it)));
        }
        let record = Some(record).filter(|record| error.is_none() || !record.game.moves().is_empty());
        Entry { record, error, warnings }
    }
}
