//! The `course` subcommand: writes the course that teaches how to beat a perfect first player.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::common::{LanguageArg, Variant, full_table, write_json};
use crate::coach::course::chapters;
use crate::engine::course;
use crate::player::Player;
use crate::record::RecordFormat;

const EXAMPLES: &str = "\
Examples:
  zlapmy-lwa course > course.pgn
  zlapmy-lwa course --variant dobutsu --json | head -n 200";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Print one JSON object for each position to learn, in teaching order, instead of a game for each chapter
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    language: LanguageArg,
}

#[derive(Serialize)]
struct Lesson {
    sfen: String,
    r#move: String,
    chapter: usize,
    part: usize,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let table = full_table(&mut Player::new()?, args.variant.rules)?;
    if !args.json {
        let mut written = course::write(&table, args.language.words()).into_iter();
        return Ok(written.try_for_each(|chapter| write!(out, "{}", RecordFormat::Pgn.text(&chapter.record)))?);
    }
    for (number, chapter) in (1..).zip(chapters(&table)) {
        for (position, mv) in chapter.lessons() {
            let (sfen, r#move) = (position.to_string(), mv.to_string());
            write_json(out, &Lesson { sfen, r#move, chapter: number, part: chapter.part })?;
        }
    }
    Ok(())
}
