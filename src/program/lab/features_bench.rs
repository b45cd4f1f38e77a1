//! Times every feature: through the library, the protocol and the subcommands.
//!
//! The protocol and the subcommands can also be timed in a second build of this program, such as the last release.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::rig::{self, PATIENCE, RULES, memory_text, print_row};
use crate::coach::THEMES;
use crate::notation::Notation;
use crate::player::{Rng, Sampler};
use crate::record::{Record, RecordFormat};
use crate::rules::{Game, Position, Value};
use crate::tablebase::Tablebase;

const GAME_PLIES: usize = 40;

pub(super) fn run(other: Option<&str>) -> Result<()> {
    let this = std::env::current_exe()?.to_string_lossy().into_owned();
    let bench = Bench { programs: [this.as_str()].into_iter().chain(other).collect() };
    let table = rig::table(RULES)?;
    let samples = Sampler::new(table.clone(), 9).expect("the table has the full set");
    let positions: Vec<_> = samples.map(|sample| sample.position).take(200_000).collect();
    let rng = &mut Rng::seed_from_u64(1);
    let games: Vec<_> = std::iter::repeat_with(|| random_game(&table, rng)).flatten().take(10_000).collect();

    println!("| measure | {} |\n|---|{}", bench.programs.join(" | "), "---|".repeat(bench.programs.len()));
    library(&positions)?;
    bench.protocol(&positions[..2000], &games[..300])?;
    rig::in_new_folder(|folder| bench.subcommands(&games, folder))?;
    // The other build may lack these commands.
    Bench { programs: vec![&this] }.teaching(&positions[..1000])
}

/// Plays a random game in which no move loses the lion or wins at once. Returns `None` if the game ends too soon.
fn random_game(table: &Tablebase, rng: &mut Rng) -> Option<Game> {
    let mut game = Game::new(Position::start(table.rules()));
    while game.moves().len() < GAME_PLIES && game.outcome().is_none() {
        let mut moves = table.ranked_moves(game.position());
        moves.retain(|&(_, value)| value > Value::Loss(2) && value != Value::Win(1));
        game.play(moves.choose(rng)?.0).ok()?;
    }
    game.outcome().is_none().then_some(game)
}

/// Times two passes of probes over `positions`, each kind of probe on a newly opened table.
fn library(positions: &[Position]) -> Result<()> {
    let probe: fn(&Tablebase, Position) = |table, position| _ = std::hint::black_box(table.probe(position));
    let probe_moves: fn(&Tablebase, Position) = |table, position| _ = std::hint::black_box(table.probe_moves(position));
    for (name, probe) in [("`probe`", probe), ("`probe_moves`", probe_moves)] {
        let table = rig::table(RULES)?;
        for pass in ["first", "second"] {
            let started = Instant::now();
            positions.iter().for_each(|&position| probe(&table, position));
            print_row(&format!("{name}, {pass} pass"), format!("{:.2?}", started.elapsed() / positions.len() as u32));
        }
    }
    Ok(())
}

struct Bench<'a> {
    /// The paths of the builds to compare.
    programs: Vec<&'a str>,
}

impl Bench<'_> {
    /// Prints a row with the result of `measure` for each program.
    fn row(&self, name: &str, measure: impl Fn(&str) -> Result<String>) -> Result<()> {
        let cells = self.programs.iter().map(|program| measure(program)).collect::<Result<Vec<_>>>()?;
        print_row(name, cells.join(" | "));
        Ok(())
    }

    fn protocol(&self, positions: &[Position], games: &[Game]) -> Result<()> {
        self.row("process start to an exact `bestmove`", first_move)?;
        for level in [20, 0] {
            let go = |position| format!("setoption name Skill_Level value {level}\nposition sfen {position}\ngo");
            self.commands(&format!("`go` at level {level}"), "bestmove", &Vec::from_iter(positions.iter().map(go)))?;
        }
        for word in ["hint", "values", "review", "chart"] {
            let ask = |game| format!("{}\n{word}", Notation::Usi.position_command(game, 1));
            self.commands(&format!("`{word}` after {GAME_PLIES} plies"), word, &Vec::from_iter(games.iter().map(ask)))?;
        }
        let plain = (1..=300).map(|seed| format!("puzzle grade {} seed {seed}", 1 + seed % 5));
        self.commands("`puzzle` of any grade", "puzzle", &Vec::from_iter(plain))?;
        let kinds = THEMES.into_iter().flat_map(|(theme, grades)| grades.map(move |grade| (theme, grade)));
        let kinds = Vec::from_iter(kinds).repeat(5).into_iter();
        let themed =
            (1..).zip(kinds).map(|(seed, (theme, grade))| format!("puzzle theme {theme} grade {grade} seed {seed}"));
        self.commands("`puzzle` of each theme and grade", "puzzle", &Vec::from_iter(themed))
    }

    /// Sends all `scripts` twice to a new engine, and times each until a reply that begins with `word`.
    fn commands(&self, name: &str, word: &str, scripts: &[String]) -> Result<()> {
        self.row(name, |program| {
            let engine = rig::start(&rig::engine_config(program, &[]))?;
            let pass = || -> Result<String> {
                let time = |script: &String| Ok(engine.ask(script, word, PATIENCE, |_| {})?.took);
                Ok(rig::spread(scripts.iter().map(time).collect::<Result<_>>()?))
            };
            Ok(format!("{}; again {}", pass()?, pass()?))
        })
    }

    fn subcommands(&self, games: &[Game], folder: &Path) -> Result<()> {
        let file = folder.join("games.pgn");
        for count in [1, games.len()] {
            let texts = games[..count].iter().map(|game| RecordFormat::Pgn.text(&Record::new(game.clone())));
            std::fs::write(&file, texts.collect::<String>())?;
            for output in ["--json", "--summary"] {
                self.subcommand(
                    &format!("`analyze {output}`, {count} games"),
                    &["analyze", output, &file.to_string_lossy()],
                )?;
            }
        }
        let lines = ["positions --count 1000 --seed 1", "positions --count 1000000 --seed 1"];
        for line in lines.into_iter().chain(["puzzles --count 1000 --grade 3 --seed 1 --json", "solve --verify"]) {
            self.subcommand(&format!("`{line}`"), &Vec::from_iter(line.split(' ')))?;
        }
        Ok(())
    }

    fn teaching(&self, positions: &[Position]) -> Result<()> {
        let draw = |position| format!("position sfen {position}\ndiagram");
        self.commands("`diagram`", "diagram", &Vec::from_iter(positions.iter().map(draw)))?;
        ["puzzles --count 60 --seed 1 --html", "course"]
            .into_iter()
            .try_for_each(|line| self.subcommand(&format!("`{line}`"), &Vec::from_iter(line.split(' '))))
    }

    fn subcommand(&self, name: &str, arguments: &[&str]) -> Result<()> {
        self.row(name, |program| {
            let (time, memory) =
                rig::measure(Command::new(program).args(arguments).args(["--variant", &RULES.to_string()]))?;
            Ok(format!("{time:.2?}, {}", memory_text(memory)))
        })
    }
}

/// Returns the time from starting `program` to its exact move in the start position, and the memory that it then uses.
fn first_move(program: &str) -> Result<String> {
    let (mut times, mut memory): (Vec<Duration>, _) = (Vec::new(), None);
    for _ in 0..50 {
        let launched = Instant::now();
        let mut is_exact = false;
        let script = format!("setoption name USI_Variant value {RULES}\ngo");
        let engine = rig::spawn(&rig::engine_config(program, &[]))?;
        engine.ask(&script, "bestmove", PATIENCE, |words| is_exact = words.contains(&"-78"))?;
        times.push(launched.elapsed());
        ensure!(is_exact, "the first move did not come from the table");
        memory = rig::megabytes(engine.process.id(), "RssAnon");
    }
    Ok(format!("{}; {}", rig::spread(times), memory_text(memory)))
}
