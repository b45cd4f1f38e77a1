//! `puzzles`: a person solves them, or a program gets a list.

use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::builder::TypedValueParser;

use super::common::{Seed, Speech, Variant, load_table, write_json};
use super::terminal::{Input, Keyword, Terminal};
use crate::coach::{Coach, Puzzle, PuzzleKind, Puzzles, Verdict};
use crate::json::PuzzleFields;
use crate::player::{Level, Player};
use crate::rules::{Color, Game, Move, Position};

const EXAMPLES: &str = "\
Examples:
  zlapmy-lwa puzzles --lang pl
  zlapmy-lwa puzzles --plies 5 --count 100 --seed 7 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// How many [default: without end, or 10 with --json]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// Only wins in this many plies, both sides' moves counted: an odd number up to 21
    #[arg(long, value_name = "N", value_parser = plies())]
    plies: Option<PuzzleKind>,
    /// Only this grade, from 1 to 5 [default: harder after successes and easier after failures, or all with --json]
    #[arg(long, value_name = "N", value_parser = grade(), conflicts_with = "plies")]
    grade: Option<PuzzleKind>,
    /// Print one JSON object for each puzzle, with its solution
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    speech: Speech,
    #[command(flatten)]
    seed: Seed,
}

fn plies() -> impl TypedValueParser<Value = PuzzleKind> {
    let expected =
        || format!("expected an odd number from 1 to {}: the solver moves first and last", PuzzleKind::PLIES.end());
    clap::value_parser!(u16).try_map(move |plies| PuzzleKind::plies(plies).ok_or_else(expected))
}

fn grade() -> impl TypedValueParser<Value = PuzzleKind> {
    let expected = || format!("expected a grade from 1 to {}", PuzzleKind::GRADES.end());
    clap::value_parser!(u8).try_map(move |grade| PuzzleKind::grade(grade).ok_or_else(expected))
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    const LISTED: usize = 10;
    let rules = args.variant.rules;
    let words = args.speech.words();
    let mut player = Player::new()?;
    load_table(&mut player, Position::start(rules), words);
    let mut puzzles = Puzzles::new(&mut player, rules, args.seed.number()).context("puzzles need the table")?;
    let mut find = |grade| puzzles.find(args.plies.or(args.grade).or(PuzzleKind::grade(grade)).unwrap_or_default());
    if args.json {
        for grade in PuzzleKind::GRADES.cycle().take(args.count.unwrap_or(LISTED)) {
            write_json(out, &PuzzleFields::of(&find(grade), words))?;
        }
        return Ok(());
    }

    let terminal = &mut Terminal::new(out, words, Color::First, &[Keyword::Solution, Keyword::Skip]);
    let coach = &mut Coach::new(&mut player, Level::PERFECT);
    let mut ladder = Ladder::default();
    while args.count.is_none_or(|count| ladder.posed < count)
        && (ladder.posed == 0 || terminal.wait_for_enter(&words.ask_next())?)
        && let Some(outcome) = pose(terminal, coach, &find(ladder.grade()), ladder.posed + 1)?
    {
        ladder.add(outcome);
    }
    if ladder.posed > 0 {
        terminal.say(&words.puzzle_score(ladder.solved, ladder.posed))?;
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PuzzleResult {
    Solved,
    SolvedAfterErrors,
    GivenUp,
}

/// How the person is doing.
#[derive(Default)]
struct Ladder {
    posed: usize,
    solved: usize,
    rung: u8,
}

impl Ladder {
    const RUNGS_PER_GRADE: u8 = 3;

    fn grade(&self) -> u8 {
        PuzzleKind::GRADES.start() + self.rung / Self::RUNGS_PER_GRADE
    }

    fn add(&mut self, outcome: PuzzleResult) {
        self.posed += 1;
        self.solved += usize::from(outcome != PuzzleResult::GivenUp);
        self.rung = match outcome {
            PuzzleResult::Solved => (self.rung + 1).min(PuzzleKind::GRADES.len() as u8 * Self::RUNGS_PER_GRADE - 1),
            PuzzleResult::SolvedAfterErrors => self.rung.saturating_sub(1),
            PuzzleResult::GivenUp => self.rung.saturating_sub(Self::RUNGS_PER_GRADE),
        };
    }
}

/// Has the person solve `puzzle`, unless they leave.
fn pose(
    terminal: &mut Terminal,
    coach: &mut Coach,
    puzzle: &Puzzle,
    number: usize,
) -> io::Result<Option<PuzzleResult>> {
    let words = terminal.words;
    let mut game = Game::new(puzzle.position);
    let mut outcome = PuzzleResult::Solved;
    terminal.human = puzzle.position.turn();
    terminal.show(&game)?;
    terminal.say(&words.puzzle_title(number, &words.puzzle(puzzle)))?;
    while game.outcome().is_none() {
        let rest = &puzzle.solution[game.moves().len()..];
        let judgement = match terminal.ask_move(&game, coach)? {
            Input::Move(mv) => coach.judge(&game, mv).expect("the move was found among the legal ones"),
            Input::Keyword(Keyword::Solution) => {
                return say_solution(terminal, game.position(), rest).map(|()| Some(PuzzleResult::GivenUp));
            }
            Input::Keyword(command) => return Ok((command == Keyword::Skip).then_some(PuzzleResult::GivenUp)),
        };
        let answer = words.puzzle_attempt(&judgement);
        if judgement.verdict != Verdict::Best {
            outcome = PuzzleResult::SolvedAfterErrors;
            terminal.say(&[answer, words.try_again()].join(" "))?;
            continue;
        }
        // Only the last move can differ from the solution's.
        for (place, &mv) in [judgement.played.mv].iter().chain(rest.get(1)).enumerate() {
            if place > 0 {
                terminal.pause()?;
            }
            game.play(mv).expect("the solution is legal");
            terminal.show(&game)?;
        }
        terminal.say(&answer)?;
    }
    Ok(Some(outcome))
}

fn say_solution(terminal: &mut Terminal, mut position: Position, moves: &[Move]) -> io::Result<()> {
    terminal.say(&terminal.words.puzzle_solution())?;
    for &mv in moves {
        terminal.say_move(position, mv)?;
        position = position.play_unchecked(mv);
    }
    Ok(())
}
