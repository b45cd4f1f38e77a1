//! `play`: a person against the engine, in a terminal or over a pipe.

mod autosave;
mod game_loop;
mod setup;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use self::autosave::Autosave;
use self::game_loop::GameLoop;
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

A game that can be neither shown nor added to its file is saved in the folder of tables, as zlapmy-lwa-game-DATE-N.txt.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The engine's level, from 0 for a beginner to 20 for perfect play; hints and review fit it [default: 3]
    #[arg(long, value_name = "N", value_parser = level_parser())]
    level: Option<Level>,
    /// Let a beginner win, the more so the higher: 0 to 3. The level then only suits the hints and the review [default level: 0]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=i64::from(Mercy::MOST)))]
    mercy: Option<u8>,
    /// Let the engine move first
    #[arg(long)]
    second: bool,
    /// The engine plays without these, and moves first: chick, elephant, giraffe
    #[arg(long, value_name = "LIST", conflicts_with_all = ["sfen", "resume"])]
    handicap: Option<Handicap>,
    /// Go on with the last game in this file
    #[arg(long, value_name = "FILE", conflicts_with = "sfen")]
    resume: Option<PathBuf>,
    /// Add the game to this file, for `analyze` and --resume
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Start from this SFEN or FEN, and any moves after the word moves
    #[arg(long)]
    sfen: Option<SfenArg>,
    /// The rule set, unless a resumed game names it: zlapmylwa (Polish) or dobutsu (Japanese) [default: zlapmylwa]
    #[arg(long = "variant", value_name = "NAME")]
    rules: Option<RuleSet>,
    #[command(flatten)]
    language: LanguageArg,
    #[command(flatten)]
    seed: Seed,
}

impl Args {
    /// What the flags say, or else the record that is resumed.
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
            (Some(path), _) => GameSetup::resumed(path, self.rules, side),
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
