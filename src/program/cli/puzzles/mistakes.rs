//! `puzzles FILE`: turns the mistakes in recorded games into puzzles, and repeats each puzzle until the user solves it
//! at the first attempt or skips it.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::COMMANDS;
use crate::coach::{Coach, Judgement, PuzzleKind, grade_at};
use crate::engine::words::Words;
use crate::notation::Escaped;
use crate::notation::text::{Locale, plain};
use crate::player::{Level, Player};
use crate::program::cli::common::{DEFAULT_LEVEL, level_parser, load_table, print_to_stderr, write_json};
use crate::program::cli::games::GameFile;
use crate::program::cli::terminal::Terminal;
use crate::record::{Defaults, Entry, Record, Usage};
use crate::rules::{Color, Game, Position, RuleSet};

#[derive(clap::Args)]
pub(super) struct MistakeArgs {
    /// Make the puzzles from the mistakes in these games, in any format that `analyze` reads. With --json, - reads
    /// stdin
    #[arg(value_name = "FILE", conflicts_with_all = ["plies", "grade", "kind", "theme"])]
    pub(super) files: Vec<PathBuf>,
    /// Use only the mistakes of the player with this name
    #[arg(long, value_name = "NAME", requires = "files")]
    player: Option<String>,
    /// Use only the mistakes that a player of this level could have seen, from 0 to 20 [default: 3]
    #[arg(long, value_name = "N", value_parser = level_parser(), requires = "files")]
    level: Option<Level>,
}

/// The flags of `puzzles` that apply both to generated puzzles and to puzzles made from games.
pub(super) struct Options {
    pub(super) rules: Option<RuleSet>,
    pub(super) count: Option<usize>,
    pub(super) as_json: bool,
    pub(super) words: Words,
    /// The hint for guessing the encoding of a file.
    pub(super) locale: Locale,
}

struct Mistake {
    /// The number of the game in which the mistake was made, counted from 1 across all files.
    game: usize,
    ply: usize,
    player: Option<String>,
    /// The coach's judgement of the move. It ignores repetitions of earlier positions, because a puzzle shows only a
    /// position and not the moves that led to it.
    judgement: Judgement,
}

pub(super) fn run(args: &MistakeArgs, options: Options, out: &mut dyn Write) -> Result<()> {
    let reads_stdin = args.files.iter().any(|path| path.as_os_str() == "-");
    ensure!(options.as_json || !reads_stdin, "the moves are typed on stdin, so the games must be in a file");
    let level = args.level.unwrap_or(DEFAULT_LEVEL);
    let player_name = args.player.as_deref().map(plain);
    let mut finder = MistakeFinder { player: Player::new()?, level, player_name, options, found: Findings::default() };
    for path in &args.files {
        finder.read(&GameFile::at(path))?;
    }
    let MistakeFinder { mut player, options, found, .. } = finder;
    if let Some(name) = args.player.as_deref().filter(|_| !found.has_player) {
        let names = Vec::from_iter(found.names).join(", ");
        bail!(
            "no game is by '{}': the players are {}",
            Escaped::short(name),
            Escaped::long(if names.is_empty() { "not named" } else { &names })
        );
    }
    if options.as_json {
        found.mistakes.iter().try_for_each(|mistake| write_json(out, &to_json(mistake, options.words)))?;
    } else {
        let terminal = &mut Terminal::new(out, options.words, Color::First, COMMANDS);
        practise(terminal, &mut Coach::new(&mut player, level), &found.mistakes)?;
    }
    ensure!(
        found.games_with_errors == 0,
        "{} of {} games could not be read to the end",
        found.games_with_errors,
        found.games
    );
    Ok(())
}

struct MistakeFinder {
    player: Player,
    level: Level,
    /// The value of `--player`, in lower case and without accents. `None` selects the mistakes of all players.
    player_name: Option<String>,
    options: Options,
    found: Findings,
}

#[derive(Default)]
struct Findings {
    mistakes: Vec<Mistake>,
    /// The positions of `mistakes`, kept so that no position becomes a puzzle twice.
    positions: HashSet<Position>,
    games: usize,
    games_with_errors: usize,
    /// The names of all players in the games, for the error message when `--player` matches nobody.
    names: BTreeSet<String>,
    /// Whether any game has a player that `--player` selects.
    has_player: bool,
}

impl MistakeFinder {
    fn read(&mut self, file: &GameFile) -> Result<()> {
        let games_before = self.found.games;
        let defaults = Defaults { rules: self.options.rules, locale: self.options.locale, ..Defaults::default() };
        let mut games = file.games(defaults)?;
        for entry in &mut games {
            let Entry { record, error, warnings } = entry?;
            self.found.games += 1;
            let name = format!("game {}", self.found.games);
            file.warn(&name, &warnings);
            if let Some(error) = error {
                self.found.games_with_errors += 1;
                print_to_stderr(&format!("error: {}", file.about(format_args!("{name}, {error}"))));
            }
            record.inspect(|record| self.find_mistakes(record));
        }
        games.print_notes(Usage::MainLines);
        ensure!(
            self.found.games > games_before,
            file.about("no game found: expected KIF, PGN, JSON, or moves such as 2c2b 2a2b")
        );
        Ok(())
    }

    fn find_mistakes(&mut self, record: &Record) {
        let game = record.game();
        let found = &mut self.found;
        let is_selected =
            Color::ALL.map(|side| self.player_name.is_none() || record.player(side).map(plain) == self.player_name);
        found.names.extend(Color::ALL.into_iter().filter_map(|side| record.player(side)).map(str::to_owned));
        found.has_player |= is_selected.contains(&true);
        load_table(&mut self.player, game.start(), self.options.words);
        let coach = &mut Coach::new(&mut self.player, self.level);
        // The opening moves that a match prescribed are skipped, because the players did not choose them.
        for (ply, (&position, &played)) in
            (1..).zip(game.positions().iter().zip(game.moves())).skip(record.opening_plies())
        {
            let is_wanted = is_selected[position.turn().index()] && !found.positions.contains(&position);
            if is_wanted && self.options.count.is_none_or(|count| found.mistakes.len() < count) {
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

/// Returns a mistake as a JSON object. The object has the fields of a generated puzzle, plus `game`, `ply`, `player`
/// and `played`, which identify the original move.
fn to_json(Mistake { game, ply, player, judgement }: &Mistake, words: Words) -> serde_json::Value {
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

/// Presents each mistake as a puzzle, and prints the score at the end. A puzzle that the user fails is repeated after
/// two other puzzles, and that interval doubles with each further failure.
fn practise(terminal: &mut Terminal, coach: &mut Coach, mistakes: &[Mistake]) -> Result<()> {
    const FIRST_INTERVAL: usize = 2;
    let words = terminal.words;
    if mistakes.is_empty() {
        return Ok(terminal.print(&words.retry_nothing())?);
    }
    let mut queue: VecDeque<_> = mistakes.iter().map(|mistake| (mistake, FIRST_INTERVAL)).collect();
    let mut played = 0;
    let mut solved = 0;
    while let Some((mistake, interval)) = queue.pop_front()
        && (played == 0 || terminal.wait_for_enter(&words.ask_next_mistake())?)
        && let Mistake { judgement, ply, .. } = mistake
        && let Some(result) = terminal.retry_mistake(coach, Game::new(judgement.position), judgement, *ply)?
    {
        played += 1;
        solved += usize::from(result.is_solved);
        if result.has_failed {
            queue.insert(interval.min(queue.len()), (mistake, interval.saturating_mul(2)));
        }
    }
    if played > 0 {
        terminal.print(&words.puzzle_score(solved, played))?;
    }
    Ok(())
}
