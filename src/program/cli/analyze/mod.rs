//! The `analyze` subcommand: compares each move of recorded games with perfect play, or converts the games to another
//! format.

mod game;
mod json;
mod printer;
mod summary;
mod text;

use std::cell::{Cell, RefCell};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use self::printer::{AnalysisFormat, OutputFormat, Printer};
use super::common::{DEFAULT_LEVEL, LanguageArg, SfenArg, level_parser, print_to_stderr};
use super::games::GameFile;
use crate::engine::words::Words;
use crate::notation::text::Encoding;
use crate::notation::{Escaped, GameText, Notation, Rows};
use crate::player::Level;
use crate::record::{Defaults, Entry, RecordFormat, Usage};
use crate::rules::RuleSet;

/// After a conversion, a note lists the data that the target format cannot store. This is the maximum number of items
/// in that list.
const MAX_OMITTED: usize = 40;

const EXAMPLES: &str = "\
Examples:
  echo 'position startpos moves 2c2b 2a2b 1d1c' | zlapmy-lwa analyze
  zlapmy-lwa analyze --sfen '1ge/1c1/lEG/2L b C 1'
  zlapmy-lwa analyze lishogi.kif pychess.pgn --summary
  zlapmy-lwa analyze games.kif --to pgn
  zlapmy-lwa analyze game.kif --to pgn --annotate --lang pl";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Files of games: KIF, PGN, JSON, CSV, EPD, links, positions or lists of moves. The name - reads stdin [default:
    /// stdin, unless --sfen is given]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object for each move, or with --summary for each player
    #[arg(long)]
    json: bool,
    /// Print each player's totals of games, moves and blunders instead of the moves
    #[arg(long)]
    summary: bool,
    /// After each move played, list all moves that were legal, with their values (--json always does)
    #[arg(long, conflicts_with = "summary")]
    all_moves: bool,
    /// Convert the games to this format instead of analysing them
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(), ignore_case = true, conflicts_with_all = ["json", "summary", "all_moves"])]
    to: Option<RecordFormat>,
    /// With --to pgn or --to kif, add marks such as ??, comments and better variations to the moves
    #[arg(long, requires = "to")]
    annotate: bool,
    /// Analyse this position, in SFEN or FEN. Moves may follow: 'SFEN moves 2c2b 2a2b'. With a FILE, this is the start
    /// position of games that do not give their own
    #[arg(long, value_parser = |text: &str| GameText::parse(text, true).map(SfenArg))]
    sfen: Option<SfenArg>,
    /// Which end of the board is row 1 in square names such as b2 [default: top in Japanese records, and with
    /// --squares books for capital letters such as B2; otherwise bottom]
    #[arg(long, value_name = "END", value_parser = rows_parser(), ignore_case = true)]
    rows: Option<Rows>,
    /// The rule set for games that do not name one [default: dobutsu for records in Japanese or with lishogi's piece
    /// letters, otherwise zlapmylwa]
    #[arg(long = "variant", value_name = "NAME")]
    rules: Option<RuleSet>,
    /// The text encoding of the files, such as shift_jis or windows-1250 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
    /// The players' level, from 0 to 20. Reviews and annotations point out the mistakes that a player of this level
    /// could have seen
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LEVEL, value_parser = level_parser())]
    level: Level,
    #[command(flatten)]
    language: LanguageArg,
}

fn parse_encoding(name: &str) -> Result<&'static Encoding> {
    let named = Encoding::for_label_no_replacement(name.as_bytes());
    named.context("expected a name such as utf-8, utf-16le, shift_jis, euc-jp, windows-1250 or iso-8859-2")
}

fn format_parser() -> impl TypedValueParser<Value = RecordFormat> {
    one_of(RecordFormat::ALL.map(|format| (format.name(), format)))
}

fn rows_parser() -> impl TypedValueParser<Value = Rows> {
    one_of(Rows::ALL.map(|rows| (rows.name(), rows)))
}

/// Returns a parser that accepts any name in `named`, ignoring case, and yields the value that is paired with the name.
fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    named: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(named.map(|(name, _)| name)).map(move |chosen| {
        named.iter().find(|(name, _)| name.eq_ignore_ascii_case(&chosen)).expect("clap has checked it").1
    })
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let words = args.language.words();
    let output = match args.to {
        Some(format) if args.annotate => {
            ensure!(format != RecordFormat::Usi, "the format usi has no place for notes: use --to pgn or --to kif");
            // Unless the comments use the books' squares, they name squares in the same way as the moves in the file:
            // `b3` in PGN, `2b` in KIF.
            let notation = if format == RecordFormat::Pgn { Notation::Uci } else { Notation::Usi };
            OutputFormat::Judged(AnalysisFormat::Annotated {
                format,
                level: args.level,
                words: Words { notation, ..words },
            })
        }
        Some(format) => OutputFormat::Record(format),
        None if args.summary => OutputFormat::Judged(AnalysisFormat::Summary { as_json: args.json }),
        None if args.json => OutputFormat::Judged(AnalysisFormat::Json),
        None => OutputFormat::Judged(AnalysisFormat::Text(text::Options {
            lists_all_moves: args.all_moves,
            level: args.level,
            words,
        })),
    };
    let mut analysis = Analysis::default();
    let mut printer = Printer::new(output, words, out)?;
    let mut defaults = Defaults {
        rules: args.rules,
        start: None,
        rows: args.rows.or(words.rows()),
        encoding: args.encoding,
        locale: args.language.locale(),
    };
    let stdin = [PathBuf::from("-")];
    let files = match (&args.sfen, &args.files[..]) {
        (Some(sfen), []) => {
            let rules = args.rules.or(sfen.0.start.implied_rules()).unwrap_or_default();
            let record = sfen.record(rules)?;
            if let Some(note) = args.to.and_then(|format| format.omission_note(&format.omitted(&record))) {
                print_to_stderr(&format!("note: {note}"));
            }
            printer.add(1, record)?;
            return printer.finish();
        }
        (Some(SfenArg(sfen)), files) => {
            ensure!(sfen.moves.is_empty(), "with a file, --sfen takes a position alone: the moves are the file's");
            defaults.start = Some(sfen.start);
            files
        }
        (None, []) => &stdin,
        (None, files) => files,
    };

    let mut unread_files = 0;
    for path in files {
        let read = analysis.read(GameFile::at(path), defaults, args.to, &mut printer)?;
        if files.len() == 1 && analysis.games == 0 {
            return read;
        } else if let Err(error) = read {
            unread_files += 1;
            print_to_stderr(&format!("error: {}", Escaped::long(&format!("{error:#}"))));
        }
    }
    let Analysis { games, games_with_errors } = analysis;
    printer.finish()?;
    ensure!(games_with_errors == 0, "{games_with_errors} of {games} games could not be read to the end");
    ensure!(unread_files == 0, "{unread_files} of {} files could not be read", files.len());
    Ok(())
}

#[derive(Default)]
struct Analysis {
    games: usize,
    games_with_errors: usize,
}

impl Analysis {
    /// Reads and prints the games of `file`. `written` is the format from `--to`.
    ///
    /// The outer `Err` means that writing the output has failed, which ends the run. The inner `Err` means that this
    /// file could not be read, and the other files can still be tried.
    fn read(
        &mut self,
        file: GameFile,
        defaults: Defaults,
        written: Option<RecordFormat>,
        printer: &mut Printer,
    ) -> Result<Result<()>> {
        let games_before = self.games;
        let printer = RefCell::new(printer);
        let output_error = Cell::new(None);
        // Another program may pipe in one game and wait for its analysis, so all pending output is printed before more
        // input is read.
        let flush = || printer.borrow_mut().flush().unwrap_or_else(|error| output_error.set(Some(error)));
        let mut omitted = Vec::new();
        let mut games = match file.games_with_callback(defaults, flush) {
            Ok(games) => games,
            Err(error) => return Ok(Err(error)),
        };
        for entry in &mut games {
            output_error.take().map_or(Ok(()), Err)?;
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => return printer.borrow_mut().flush().map(|()| Err(error)),
            };
            for part in written.iter().zip(&entry.record).flat_map(|(format, record)| format.omitted(record)) {
                if omitted.len() < MAX_OMITTED && !omitted.contains(&part) {
                    omitted.push(part);
                }
            }
            self.add_entry(entry, file, &mut printer.borrow_mut())?;
        }
        output_error.take().map_or(Ok(()), Err)?;
        printer.borrow_mut().flush()?;
        games.print_notes(if written.is_some() { Usage::Conversion } else { Usage::MainLines });
        if let Some(note) = written.and_then(|format| format.omission_note(&omitted)) {
            file.note(format_args!("{note}{}", if omitted.len() == MAX_OMITTED { ", and perhaps more" } else { "" }));
        }
        let expected = "no game found: expected KIF, PGN, JSON, a position, or moves such as 2c2b 2a2b";
        Ok(if self.games > games_before { Ok(()) } else { Err(anyhow!(file.about(expected))) })
    }

    fn add_entry(&mut self, entry: Entry, file: GameFile, printer: &mut Printer) -> Result<()> {
        let Entry { record, error, warnings } = entry;
        self.games += 1;
        self.games_with_errors += usize::from(error.is_some());
        let number = self.games;
        if let Some(record) = record {
            printer.add(number, record)?;
        }
        if error.is_some() || !warnings.is_empty() {
            printer.flush()?;
            file.warn(format_args!("game {number}"), &warnings);
        }
        if let Some(error) = error {
            print_to_stderr(&format!("error: {}", file.about(format_args!("game {number}, {error}"))));
        }
        Ok(())
    }
}
