//! `puzzles FILE`: the mistakes of some games, to try again until they are solved.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::COMMANDS;
use crate::coach::{Coach, Judgement, PuzzleKind, grade_at};
use crate::engine::words::Words;
use crate::notation::Echo;
use crate::notation::text::plain;
use crate::player::{Level, Player};
use crate::program::cli::common::{DEFAULT_LEVEL, complain, level, load_table, write_json};
use crate::program::cli::games::GameFile;
use crate::program::cli::terminal::Terminal;
use crate::record::{Defaults, Entry, Record};
use crate::rules::{Color, Game, Position, RuleSet};

#[derive(clap::Args)]
pub(super) struct Source {
    /// Games, in any format that `analyze` reads, whose mistakes are the puzzles; - is stdin, with --json
    #[arg(value_name = "FILE", conflicts_with_all = ["plies", "grade", "kind", "theme"])]
    pub(super) files: Vec<PathBuf>,
    /// Only the mistakes of this player
    #[arg(long, value_name = "NAME", requires = "files")]
    player: Option<String>,
    /// Only the mistakes that a player of this level could have seen, from 0 to 20 [default: 3]
    #[arg(long, value_name = "N", value_parser = level(), requires = "files")]
    level: Option<Level>,
}

/// What the other flags of `puzzles` say.
pub(super) struct Listing {
    pub(super) rules: Option<RuleSet>,
    pub(super) count: Option<usize>,
    pub(super) as_json: bool,
    pub(super) words: Words,
}

struct Mistake {
    /// Its game's place among all, from 1.
    game: usize,
    ply: usize,
    player: Option<String>,
    /// In the bare position, as a puzzle has no history.
    judgement: Judgement,
}

pub(super) fn run(source: &Source, listing: Listing, out: &mut dyn Write) -> Result<()> {
    let reads_stdin = source.files.iter().any(|path| path.as_os_str() == "-");
    ensure!(listing.as_json || !reads_stdin, "the moves are typed on stdin, so the games must be in a file");
    let level = source.level.unwrap_or(DEFAULT_LEVEL);
    let wanted = source.player.as_deref().map(plain);
    let mut finder = Finder { player: Player::new()?, level, wanted, listing, found: Found::default() };
    for path in &source.files {
        finder.read(&GameFile::at(path))?;
    }
    let Finder { mut player, listing, found, .. } = finder;
    if let Some(name) = source.player.as_deref().filter(|_| !found.has_player) {
        let names = Vec::from_iter(found.names).join(", ");
        bail!(
            "no game is by '{}': the players are {}",
            Echo::short(name),
            Echo::long(if names.is_empty() { "not named" } else { &names })
        );
    }
    if listing.as_json {
        found.mistakes.iter().try_for_each(|mistake| write_json(out, &fields(mistake, listing.words)))?;
    } else {
        let terminal = &mut Terminal::new(out, listing.words, Color::First, COMMANDS);
        practise(terminal, &mut Coach::new(&mut player, level), &found.mistakes)?;
    }
    ensure!(found.faulty_games == 0, "{} of {} games could not be read to the end", found.faulty_games, found.games);
    Ok(())
}

struct Finder {
    player: Player,
    level: Level,
    /// The name of the one player whose mistakes count, without case and accents.
    wanted: Option<String>,
    listing: Listing,
    found: Found,
}

#[derive(Default)]
struct Found {
    mistakes: Vec<Mistake>,
    positions: HashSet<Position>,
    games: usize,
    faulty_games: usize,
    names: BTreeSet<String>,
    has_player: bool,
}

impl Finder {
    fn read(&mut self, file: &GameFile) -> Result<()> {
        let games_before = self.found.games;
        let defaults = Defaults { rules: self.listing.rules, ..Defaults::default() };
        let skipped = file.read(defaults, |Entry { record, fault, warnings }| {
            self.found.games += 1;
            let name = format!("game {}", self.found.games);
            file.warn(&name, &warnings);
            if let Some(fault) = fault {
                self.found.faulty_games += 1;
                complain(&format!("error: {}", file.about(format_args!("{name}, {fault}"))));
            }
            record.inspect(|record| self.go_through(record));
            Ok(())
        })??;
        file.mention(&skipped, None);
        ensure!(
            self.found.games > games_before,
            file.about("no game found: expected KIF, PGN, JSON, or moves such as 2c2b 2a2b")
        );
        Ok(())
    }

    fn go_through(&mut self, record: &Record) {
        let game = record.game();
        let found = &mut self.found;
        let counts = Color::ALL.map(|side| self.wanted.is_none() || record.player(side).map(plain) == self.wanted);
        found.names.extend(Color::ALL.into_iter().filter_map(|side| record.player(side)).map(str::to_owned));
        found.has_player |= counts.contains(&true);
        load_table(&mut self.player, game.start(), self.listing.words);
        let coach = &mut Coach::new(&mut self.player, self.level);
        for (ply, (&position, &played)) in (1..).zip(game.positions().iter().zip(game.moves())) {
            let is_wanted = counts[position.turn().index()] && !found.positions.contains(&position);
            if is_wanted && self.listing.count.is_none_or(|count| found.mistakes.len() < count) {
                let judgement = coach.judge(&Game::new(position), played).expect("the reader has played it");
                if !judgement.is_good_enough {
                    let player = record.player(position.turn()).map(str::to_owned);
                    found.positions.insert(position);
                    found.mistakes.push(Mistake { game: found.games, ply, player, judgement });
                }
            }
        }
    }
}

/// The fields of any puzzle, and where this one comes from.
fn fields(Mistake { game, ply, player, judgement }: &Mistake, words: Words) -> serde_json::Value {
    let refutation = judgement.refutation.as_ref();
    let missed_win = refutation.filter(|refutation| refutation.is_missed_win);
    let solution = missed_win.map_or(vec![judgement.best.mv], |win| win.moves.clone());
    json!({
        "variant": judgement.position.rules().to_string(),
        "sfen": judgement.position.to_string(),
        "plies": solution.len(),
        "solution": words.notation.move_texts(&solution),
        "theme": refutation.and_then(|refutation| refutation.theme).map(|theme| theme.to_string()),
        "grade": refutation.and_then(|refutation| grade_at(refutation.horizon)).unwrap_or(*PuzzleKind::GRADES.end()),
        "text": words.retry_task(ply.div_ceil(2), judgement.played.mv),
        "kind": "mistake",
        "game": game,
        "ply": ply,
        "player": player,
        "played": words.notation.move_text(judgement.played.mv),
    })
}

/// Poses each mistake. One that is spoilt comes back after two others, then after four, and so on.
fn practise(terminal: &mut Terminal, coach: &mut Coach, mistakes: &[Mistake]) -> Result<()> {
    const FIRST_INTERVAL: usize = 2;
    let words = terminal.words;
    if mistakes.is_empty() {
        return Ok(terminal.say(&words.retry_nothing())?);
    }
    let mut queue: VecDeque<_> = mistakes.iter().map(|mistake| (mistake, FIRST_INTERVAL)).collect();
    let mut posed = 0;
    let mut solved = 0;
    while let Some((mistake, interval)) = queue.pop_front()
        && (posed == 0 || terminal.wait_for_enter(&words.ask_next_mistake())?)
        && let Mistake { judgement, ply, .. } = mistake
        && let Some(attempts) = terminal.retry(coach, Game::new(judgement.position), judgement, *ply)?
    {
        posed += 1;
        solved += usize::from(attempts.is_solved);
        if attempts.is_spoilt {
            queue.insert(interval.min(queue.len()), (mistake, interval.saturating_mul(2)));
        }
    }
    if posed > 0 {
        terminal.say(&words.puzzle_score(solved, posed))?;
    }
    Ok(())
}
