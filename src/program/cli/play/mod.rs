//! The `play` subcommand: the user plays a game against the engine, in a terminal or over a pipe.

mod autosave;
mod game_loop;
mod setup;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use self::autosave::Autosave;
use self::game_loop::GameLoop;
pub(super) use self::setup::ENGINE_NAME_PREFIX;
use self::setup::{GameSetup, Handicap};
use super::common::{DEFAULT_LEVEL, LanguageArg, Seed, SfenArg, level_parser, load_table};
use super::record_file::RecordFile;
use super::terminal::Terminal;
use crate::player::{Level, Mercy, Opponent, Player};
use crate::rules::{Color, RuleSet};

const EXAMPLES: &str = "\
Examples:
  zlapmy-lwa play --mercy 2 --lang pl
  zlapmy-lwa play --level 0 --handicap giraffe
  zlapmy-lwa play --level 10 --second --record games.txt
  zlapmy-lwa play --resume games.txt

The record of the game is printed at the end. If the --record file cannot be written, or there is no such file and
the terminal has closed, the game is saved as zlapmy-lwa-game-DATE-N.txt in the tablebase folder.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The engine's level, from 0 (beginner) to 20 (perfect play). Hints and the review assume that you play at this
    /// level too [default: 3]
    #[arg(long, value_name = "N", value_parser = level_parser())]
    level: Option<Level>,
    /// Make the engine let a beginner win, from 0 (off) to 3 (most generous). With mercy, --level affects only hints
    /// and the review, and defaults to 0
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=i64::from(Mercy::MAX)))]
    mercy: Option<u8>,
    /// Let the engine move first
    #[arg(long)]
    second: bool,
    /// Remove these pieces from the engine's side, and let it move first: a comma-separated list of chick, elephant and
    /// giraffe
    #[arg(long, value_name = "LIST", conflicts_with_all = ["sfen", "resume"])]
    handicap: Option<Handicap>,
    /// Continue the last game in this file
    #[arg(long, value_name = "FILE", conflicts_with = "sfen")]
    resume: Option<PathBuf>,
    /// Append the game to this file, which `analyze` and --resume can read
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Start from this position, in SFEN or FEN. Moves may follow: 'SFEN moves 2c2b 2a2b'
    #[arg(long)]
    sfen: Option<SfenArg>,
    /// The rule set: zlapmylwa (Polish) or dobutsu (Japanese). A resumed game that names its own rule set keeps it
    /// [default: zlapmylwa]
    #[arg(long = "variant", value_name = "NAME")]
    rules: Option<RuleSet>,
    #[command(flatten)]
    language: LanguageArg,
    #[command(flatten)]
    seed: Seed,
}

impl Args {
    /// Returns the engine's level, and its mercy (how readily it lets the user win). `--level` and `--mercy` take
    /// precedence over the settings of a resumed game.
    fn opponent(&self, setup: &GameSetup) -> Opponent {
        let recorded = setup.opponent.unwrap_or(DEFAULT_LEVEL.into());
        match (self.level, self.mercy) {
            (None, None) => recorded,
            (level, None | Some(0)) => level.unwrap_or(recorded.level).into(),
            (level, Some(mercy)) => {
                Opponent { mercy: Mercy::clamped(mercy.into()), ..level.unwrap_or(Level::BEGINNER).into() }
            }
        }
    }

    fn setup(&self) -> Result<GameSetup> {
        let rules = self.rules.unwrap_or_default();
        let side = self.second.then_some(Color::Second);
        let human = side.unwrap_or(Color::First);
        match (&self.resume, &self.handicap) {
            (Some(path), _) => GameSetup::resumed(path, self.rules, side, self.language.locale()),
            (_, Some(handicap)) => Ok(GameSetup::with_handicap(handicap, rules, human)),
            (None, None) => Ok(GameSetup::new(SfenArg::or_start(self.sfen.as_ref(), rules)?, human)),
        }
    }
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let setup = args.setup()?;
    let words = args.language.words();
    let game = setup.record.game().clone();
    let opponent = args.opponent(&setup);
    let file = args.record.as_deref().map(RecordFile::open).transpose()?;
    let mut player = Player::new()?;
    player.set_seed(args.seed.number());
    load_table(&mut player, game.start(), words);

    let autosave = &Autosave::new(setup.record_against(opponent), file, player.table_folder().to_owned(), words)?;
    let terminal = Terminal::new(out, words, setup.human, game_loop::COMMANDS);
    let played = GameLoop { game, opponent, player, terminal, autosave }.run();
    autosave.close(out)?;
    Ok(played?)
}
