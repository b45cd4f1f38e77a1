//! `puzzles FILE`: turns the mistakes in recorded games into puzzles, and repeats each puzzle until the user solves it
//! at the first attempt or skips it.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::{Args, COMMANDS, write_sheet};
use crate::coach::{Coach, Judgement, PuzzleKind, grade_at};
use crate::engine::drawing::{SheetPuzzle, Task};
use crate::engine::words::{MoveParts, Words};
use crate::notation::Escaped;
use crate::notation::text::plain;
use crate::player::{Level, Player};
use crate::program::cli::common::{DEFAULT_LEVEL, level_parser, load_table, print_to_stderr, write_json};
use crate::program::cli::games::GameFile;
use crate::program::cli::terminal::Terminal;
use crate::record::{Defaults, Entry, Record, Usage};
use crate::rules::{Color, Game, Move, Position};

#[derive(clap::Args)]
pub(super) struct MistakeArgs {
    /// Make the puzzles from the mistakes in these games, in any format that `analyze` reads. With --json or
    /// --html, - reads stdin
    #[arg(value_name = "FILE", conflicts_with_all = ["plies", "grade", "kind", "theme"])]
    pub(super) files: Vec<PathBuf>,
    /// Use only the mistakes of the player with this name
    #[arg(long, value_name = "NAME", requires = "files")]
    pub(super) player: Option<String>,
    /// Use only the mistakes that a player of this level could have seen, from 0 to 20 [default: 3]
    #[arg(long, value_name = "N", value_parser = level_parser(), requires = "files")]
    level: Option<Level>,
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

pub(super) fn run(options: &Args, out: &mut dyn Write) -> Result<()> {
    let (args, words) = (&options.mistakes, options.language.words());
    let reads_stdin = args.files.iter().any(|path| path.as_os_str() == "-");
    ensure!(
        options.json || options.html || !reads_stdin,
        "the moves are typed on stdin, so the games must be in a file"
    );
    let level = args.level.unwrap_or(DEFAULT_LEVEL);
    let player_name = args.player.as_deref().map(plain);
    let mut finder =
        MistakeFinder { player: Player::new()?, level, player_name, options, words, found: Findings::default() };
    for path in &args.files {
        finder.read(&GameFile::at(path))?;
    }
    let MistakeFinder { mut player, found, .. } = finder;
    if let Some(name) = args.player.as_deref().filter(|_| !found.has_player) {
        let names = Vec::from_iter(found.names).join(", ");
        bail!(
            "no game is by '{}': the players are {}",
            Escaped::short(name),
            Escaped::long(if names.is_empty() { "not named" } else { &names })
        );
    }
    if options.json {
        found.mistakes.iter().try_for_each(|mistake| write_json(out, &to_json(mistake, words)))?;
    } else if options.html {
        ensure!(
            !found.mistakes.is_empty(),
            "the games have no mistake that level {level} could see: try a higher --level"
        );
        let on_sheet = |Mistake { judgement, .. }: &Mistake| SheetPuzzle {
            position: judgement.position,
            task: Task::Improve(judgement.played.mv),
            solution: solution(judgement),
        };
        write_sheet(options, &Vec::from_iter(found.mistakes.iter().map(on_sheet)), out)?;
    } else {
        let terminal = &mut Terminal::new(out, words, Color::First, COMMANDS);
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

struct MistakeFinder<'a> {
    player: Player,
    level: Level,
    /// The value of `--player`, in lower case and without accents. `None` selects the mistakes of all players.
    player_name: Option<String>,
    options: &'a Args,
    words: Words,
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

impl MistakeFinder<'_> {
    fn read(&mut self, file: &GameFile) -> Result<()> {
        let games_before = self.found.games;
        let Args { rules, language, .. } = *self.options;
        let defaults = Defaults { rules, rows: self.words.rows(), locale: language.locale(), ..Defaults::default() };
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
        load_table(&mut self.player, game.start(), self.words);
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

/// Returns the win that a mistake missed, or else a best move alone.
fn solution(mistake: &Judgement) -> Vec<Move> {
    let missed_win = mistake.refutation.as_ref().filter(|refutation| refutation.is_missed_win);
    missed_win.map_or(vec![mistake.best.mv], |win| win.moves.clone())
}

/// Returns a mistake as a JSON object. The object has the fields of a generated puzzle, plus `game`, `ply`, `player`
/// and `played`, which identify the original move.
fn to_json(Mistake { game, ply, player, judgement }: &Mistake, words: Words) -> serde_json::Value {
    let refutation = judgement.refutation.as_ref();
    let solution = solution(judgement);
    json!({
        "variant": judgement.position.rules().to_string(),
        "sfen": judgement.position.to_string(),
        "plies": solution.len(),
        "solution": words.notation.move_texts(&solution),
        "theme": refutation.and_then(|refutation| refutation.theme).map(|theme| theme.to_string()),
        "grade": refutation.and_then(|refutation| grade_at(refutation.horizon)).unwrap_or(*PuzzleKind::GRADES.end()),
        "text": words.retry_task(ply.div_ceil(2), MoveParts::of(judgement.position, judgement.played.mv)),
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
