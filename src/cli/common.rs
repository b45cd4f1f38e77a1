//! What the subcommands share: the variant flag, input files, tables and progress bars.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::control::StopToken;
use crate::notation::{MoveText, ParseError, PositionText};
use crate::player::Player;
use crate::record::Records;
use crate::rules::{Game, Position, RuleSet};
use crate::tablebase::{TableEvent, TableKey};

#[derive(clap::Args, Clone, Copy)]
pub(super) struct Variant {
    /// The rule set: zlapmylwa (Polish) or dobutsu (Japanese)
    #[arg(long = "variant", value_name = "NAME", default_value_t)]
    pub(super) rules: RuleSet,
}

#[derive(clap::Args, Clone)]
pub(super) struct Start {
    /// Start from this SFEN or FEN, and any moves after the word moves
    #[arg(long, value_parser = start_and_moves)]
    sfen: Option<(PositionText, Vec<MoveText>)>,
    #[command(flatten)]
    variant: Variant,
}

impl Start {
    pub(super) fn game(&self) -> Result<Game> {
        let (start, moves) = self.sfen.clone().unwrap_or((PositionText::start(), Vec::new()));
        let mut game = Game::new(start.under(self.variant.rules));
        for (ply, typed) in (1..).zip(moves) {
            let played = typed.resolve(game.position()).and_then(|mv| game.play(mv));
            played.with_context(|| format!("illegal move '{typed}' at ply {ply} of --sfen"))?;
        }
        Ok(game)
    }
}

fn start_and_moves(text: &str) -> Result<(PositionText, Vec<MoveText>), ParseError> {
    let mut words = text.split_whitespace();
    let start: Vec<_> = words.by_ref().take_while(|word| !word.eq_ignore_ascii_case("moves")).collect();
    Ok((PositionText::parse_either(&start.join(" "))?, words.map(MoveText::parse_either).collect::<Result<_, _>>()?))
}

#[derive(clap::Args, Clone, Copy)]
pub(super) struct Seed {
    /// Makes the random choices repeatable; 0 gives new ones on each run
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Seed {
    pub(super) fn number(self) -> u64 {
        if self.seed == 0 { rand::random() } else { self.seed }
    }
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic if that is closed.
pub(super) fn complain(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// The file at `path`, or stdin for `-` or no path.
pub(super) fn open_input(path: Option<&Path>) -> Result<Box<dyn BufRead>> {
    let Some(path) = path.filter(|path| *path != Path::new("-")) else { return Ok(Box::new(io::stdin().lock())) };
    ensure!(!path.is_dir(), "cannot read '{}': it is a folder", path.display());
    Ok(Box::new(BufReader::new(File::open(path).with_context(|| format!("cannot read '{}'", path.display()))?)))
}

/// The final position of each game in the file at `path`.
pub(super) fn read_openings(path: &Path, rules: RuleSet) -> Result<Vec<Position>> {
    let mut openings = Vec::new();
    for record in Records::new(open_input(Some(path))?, rules) {
        let record = record?;
        if let Some(fault) = record.fault {
            bail!("{}, {fault}", path.display());
        }
        let Some(position) = record.game.map(|game| game.position().with_rules(rules)) else { continue };
        ensure!(
            position.outcome().is_none(),
            "{}, opening {}: the game is over in {position}",
            path.display(),
            record.number
        );
        openings.push(position);
    }
    ensure!(!openings.is_empty(), "{} holds no position: expected an SFEN on each line", path.display());
    Ok(openings)
}

/// A bar of `len` steps on stderr, which is drawn only if that is a terminal.
pub(super) fn progress_bar(len: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {msg}").expect("the template is valid");
    ProgressBar::new(len).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Shows the steps on the way to a table: a bar, and whatever goes wrong.
pub(super) fn table_progress() -> impl FnMut(TableEvent) + Send {
    const STEPS: u16 = 1000;
    let bar = progress_bar(STEPS.into());
    move |event| match event {
        TableEvent::Progress(done) => bar.set_position((done * f32::from(STEPS)) as u64),
        TableEvent::Building { rules, material, .. } => {
            bar.set_message(format!("solving {}", TableKey { rules, material }));
        }
        TableEvent::Built { .. } => {}
        trouble => bar.suspend(|| complain(&trouble.to_string())),
    }
}

/// Has `player` get the table for `position` now, so that no answer comes from a search during the build.
///
/// Returns whether there is one. If it cannot be built, the user hears that the player searches instead.
pub(super) fn load_table(player: &mut Player, position: Position) -> bool {
    let loaded = player.load_table(position, &StopToken::new(), table_progress());
    let key = TableKey::of(position);
    let failed = |cause: &_| complain(&format!("warning: cannot build the {key} table: {cause}; going on by search"));
    loaded.inspect_err(failed).is_ok_and(|table| table.is_some())
}

/// Writes `object` as one line of JSON.
pub(super) fn write_json(out: &mut dyn Write, object: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}
