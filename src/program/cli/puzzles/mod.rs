//! The `puzzles` subcommand: presents puzzles in the terminal, or prints them as JSON or as a sheet in HTML.

mod mistakes;

use std::io::Write;

use anyhow::{Context, Result};
use clap::builder::TypedValueParser;

use super::common::{LanguageArg, Seed, load_table, write_json};
use super::terminal::{Keyword, Terminal};
use crate::coach::{Aim, Coach, Puzzle, PuzzleFilter, PuzzleKind, Puzzles, Rung, Theme, theme_named};
use crate::engine::drawing::{Sheet, SheetPuzzle, Task};
use crate::engine::json::PuzzleFields;
use crate::player::{Level, Player};
use crate::rules::{Color, Position, RuleSet};

const EXAMPLES: &str = "\
Examples:
  zlapmy-lwa puzzles --lang pl
  zlapmy-lwa puzzles --plies 5 --count 100 --seed 7 --json
  zlapmy-lwa puzzles --kind defence
  zlapmy-lwa puzzles --grade 2 --count 12 --html > sheet.html
  zlapmy-lwa puzzles games.pgn --player Ala";

/// The commands that a puzzle accepts in addition to the common ones such as `hint` and `quit`.
const COMMANDS: &[Keyword] = &[Keyword::Solution, Keyword::Skip];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The number of puzzles [default: unlimited, 10 with --json, or 6 with --html; with a FILE, all its mistakes]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// Only puzzles that are won in this many plies (the moves of both sides count): an odd number up to 21
    #[arg(long, value_name = "N", value_parser = plies_parser())]
    plies: Option<PuzzleKind>,
    /// Only puzzles of this difficulty, from 1 to 5 [default: follows your results; with --json or --html, each
    /// grade in turn]
    #[arg(long, value_name = "N", value_parser = grade_parser(), conflicts_with = "plies")]
    grade: Option<PuzzleKind>,
    /// The task: win (find the winning move) or defence (find the only move that does not lose) [default: the kind that
    /// --theme implies, or else win]
    #[arg(long, value_name = "KIND", value_parser = parse_aim)]
    kind: Option<Aim>,
    /// Only puzzles with this theme, such as fork, drop, lion_trap or save_lion. An unknown name lists all themes
    #[arg(long, value_name = "NAME", value_parser = theme_named)]
    theme: Option<Theme>,
    /// Print one JSON object for each puzzle, with its solution
    #[arg(long)]
    json: bool,
    /// Write a sheet to print, in HTML: six puzzles to a page, followed by their answers
    #[arg(long, conflicts_with = "json")]
    html: bool,
    /// The title of the sheet [default: "Puzzles", or the name given with --player]
    #[arg(long, value_name = "TEXT", requires = "html")]
    title: Option<String>,
    /// The rule set: zlapmylwa (Polish) or dobutsu (Japanese). A game in a FILE that names its own rule set keeps it
    /// [default: zlapmylwa]
    #[arg(long = "variant", value_name = "NAME")]
    rules: Option<RuleSet>,
    #[command(flatten)]
    mistakes: mistakes::MistakeArgs,
    #[command(flatten)]
    language: LanguageArg,
    #[command(flatten)]
    seed: Seed,
}

fn parse_aim(name: &str) -> Result<Aim> {
    Aim::ALL.into_iter().find(|aim| aim.name().eq_ignore_ascii_case(name)).context("expected win or defence")
}

fn plies_parser() -> impl TypedValueParser<Value = PuzzleKind> {
    let expected =
        || format!("expected an odd number from 1 to {}: the solver moves first and last", PuzzleKind::PLIES.end());
    clap::value_parser!(u16).try_map(move |plies| PuzzleKind::plies(plies).ok_or_else(expected))
}

fn grade_parser() -> impl TypedValueParser<Value = PuzzleKind> {
    let expected = || format!("expected a grade from 1 to {}", PuzzleKind::GRADES.end());
    clap::value_parser!(u8).try_map(move |grade| PuzzleKind::grade(grade).ok_or_else(expected))
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    const DEFAULT_JSON_COUNT: usize = 10;
    const DEFAULT_SHEET_COUNT: usize = 6;
    let words = args.language.words();
    if args.html {
        Sheet::check_size(args.count.unwrap_or(DEFAULT_SHEET_COUNT))?;
    }
    if !args.mistakes.files.is_empty() {
        return mistakes::run(args, out);
    }
    let rules = args.rules.unwrap_or_default();
    let filter = PuzzleFilter::new(args.kind, args.plies.or(args.grade), args.theme)?;
    let mut player = Player::new()?;
    load_table(&mut player, Position::start(rules), words);
    let mut puzzles = Puzzles::new(&mut player, rules, args.seed.number()).context("puzzles need the table")?;
    let mut find = |grade| puzzles.find_among(filter.near(grade));
    if args.json {
        for grade in PuzzleKind::GRADES.cycle().take(args.count.unwrap_or(DEFAULT_JSON_COUNT)) {
            write_json(out, &PuzzleFields::of(&find(grade)?, words))?;
        }
        return Ok(());
    } else if args.html {
        let grades = PuzzleKind::GRADES.cycle().take(args.count.unwrap_or(DEFAULT_SHEET_COUNT));
        let mut found = grades.map(find).collect::<Result<Vec<_>, _>>()?;
        found.sort_by_key(|puzzle| puzzle.grade);
        let on_sheet = |Puzzle { position, solution, theme, .. }| SheetPuzzle {
            position,
            solution,
            task: if Aim::of(theme) == Aim::Win { Task::Win } else { Task::Defend },
        };
        return write_sheet(args, &Vec::from_iter(found.into_iter().map(on_sheet)), out);
    }

    let terminal = &mut Terminal::new(out, words, Color::First, COMMANDS);
    let coach = &mut Coach::new(&mut player, Level::PERFECT);
    let mut rung = Rung::default();
    let mut played = 0;
    let mut solved = 0;
    while args.count.is_none_or(|count| played < count)
        && (played == 0 || terminal.wait_for_enter(&words.ask_next())?)
        && let Some(result) = terminal.run_puzzle(coach, &find(rung.grade())?, played + 1)?
    {
        played += 1;
        solved += usize::from(result.is_solved);
        if result.has_failed {
            rung = rung.down();
        } else if result.is_solved {
            rung = rung.up();
        }
    }
    if played > 0 {
        terminal.print(&words.puzzle_score(solved, played))?;
    }
    Ok(())
}

fn write_sheet(args: &Args, puzzles: &[SheetPuzzle], out: &mut dyn Write) -> Result<()> {
    let title = args.title.as_deref().or(args.mistakes.player.as_deref()).unwrap_or_default();
    Ok(out.write_all(Sheet::new(title, puzzles, args.language.words())?.html().as_bytes())?)
}
