//! The `diagram` subcommand: writes a picture of a position as SVG.

use std::io::Write;

use anyhow::Result;

use super::common::{LanguageArg, SfenArg, Variant};
use crate::engine::drawing::{Diagram, parse_line, parse_move};
use crate::notation::GameText;
use crate::rules::Color;

const EXAMPLES: &str = "\
Examples:
  zlapmy-lwa diagram > start.svg
  zlapmy-lwa diagram --sfen 'lc1/3/1EG/1L1 b Gec 1' --line 'G*3b 2a2b 3b3a' --title 'A drop' > drop.svg
  zlapmy-lwa diagram --squares books --arrows 'B4-A3 B4-C3' > lion.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The position, in SFEN or FEN. Moves may follow, and the last one is highlighted: 'SFEN moves 2c2b 2a2b'
    /// [default: the start position]
    #[arg(long, value_parser = |text: &str| GameText::parse(text, true).map(SfenArg))]
    sfen: Option<SfenArg>,
    /// Draw an arrow for each of these moves of the player to move, separated by spaces
    #[arg(long, value_name = "MOVES", default_value_t, hide_default_value = true)]
    arrows: String,
    /// Draw numbered arrows for these moves, which the two players make in turn
    #[arg(long, value_name = "MOVES", default_value_t, hide_default_value = true)]
    line: String,
    /// Write this text above the picture
    #[arg(long, value_name = "TEXT", default_value_t, hide_default_value = true)]
    title: String,
    /// Show the second player at the bottom
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    language: LanguageArg,
}

pub(super) fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let words = args.language.words();
    let record = SfenArg::or_start(args.sfen.as_ref(), args.variant.rules)?;
    let position = record.game().position();
    let mut diagram = Diagram::of_game(record.game(), if args.second { Color::Second } else { Color::First }, words);
    for text in args.arrows.split_whitespace() {
        diagram.add_move(parse_move(position, text, words.rows())?);
    }
    diagram.add_line(&parse_line(position, &Vec::from_iter(args.line.split_whitespace()), words.rows())?);
    Ok(out.write_all(diagram.document(&args.title)?.as_bytes())?)
}
