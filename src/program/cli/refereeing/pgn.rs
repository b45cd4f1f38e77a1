//! Writes finished games to the `--pgn` file, and reads them back for `match --resume`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::program::cli::record_file::{RecordFile, with_suffix};
use crate::program::referee::{EngineConfig, FinishedGame, Reason, Seat, TimeControl, parse_answer};
use crate::record::{GameResult, Record, RecordFormat};
use crate::rules::Color;

/// The PGN tag that says why a game ended, if it did not end by the rules (a timeout or a crash, for example). The
/// standard `Termination` tag has too few values for this. After an illegal move, the tag holds the engine's answer, as
/// in `bestmove 2d3c`.
const END_REASON: &str = "EndReason";

/// The open `--pgn` file.
pub(in crate::program::cli) struct PgnOutput {
    file: RecordFile,
    /// The file at [`PgnOutput::waiting_path`]. It is `None` until the first game has to wait.
    waiting: Option<RecordFile>,
    /// Extra PGN tags that are added to every game, as pairs of name and value.
    pub(in crate::program::cli) tags: Vec<(&'static str, String)>,
}

impl PgnOutput {
    /// The value of the `Event` tag, which is the first tag of each game.
    pub(in crate::program::cli) const EVENT: &str = concat!(env!("CARGO_PKG_NAME"), " match");

    /// Returns the path of the file for the waiting games of the PGN file `path`: `games.pgn.waiting` for `games.pgn`.
    ///
    /// With `--sprt`, a finished game waits until all games with lower numbers have been counted. It is not written to
    /// the PGN file until then, because the test may end without it.
    pub(in crate::program::cli) fn waiting_path(path: &Path) -> PathBuf {
        with_suffix(path, ".waiting")
    }

    /// Deletes the file of waiting games that belongs to the PGN file `path`, if there is one.
    pub(in crate::program::cli) fn discard_waiting(path: &Path) {
        drop(fs::remove_file(Self::waiting_path(path)));
    }

    pub(in crate::program::cli) fn open(path: &Path) -> Result<Self> {
        Ok(Self { file: RecordFile::open(path)?.writable()?, waiting: None, tags: Vec::new() })
    }

    /// Appends a game that has been counted. `names` has the first and then the second player's name. `engines` is in
    /// command-line order.
    pub(super) fn append(&mut self, game: &FinishedGame, names: &[String; 2], engines: &[EngineConfig]) -> Result<()> {
        Ok(self.file.append(&self.text(game, names, engines))?)
    }

    /// Saves a game that waits to be counted, so that a resumed match does not play it again. A failure is ignored,
    /// because the game is still appended to the PGN file once it is counted.
    pub(super) fn append_waiting(&mut self, game: &FinishedGame, names: &[String; 2], engines: &[EngineConfig]) {
        let (path, text) = (self.file.path(), self.text(game, names, engines));
        if self.waiting.is_none() && path.is_file() {
            self.waiting = RecordFile::open(&Self::waiting_path(path)).ok();
        }
        drop(self.waiting.as_mut().map(|file| file.write(&text, false)));
    }

    fn text(&self, game: &FinishedGame, names: &[String; 2], engines: &[EngineConfig]) -> String {
        // These values are from the PGN standard.
        let termination = match game.reason {
            Reason::Rule(_) | Reason::Resignation | Reason::NoMove => "normal",
            Reason::MoveLimit => "adjudication",
            Reason::Timeout => "time forfeit",
            Reason::Crash => "abandoned",
            Reason::LineTooLong | Reason::Unreadable { .. } | Reason::Illegal { .. } | Reason::SecondAnswer => {
                "rules infraction"
            }
        };
        let mut tags = vec![
            ("Event", Self::EVENT.to_owned()),
            ("Date", jiff::Timestamp::now().strftime("%Y.%m.%d").to_string()),
            ("Round", (game.index + 1).to_string()),
            ("Termination", termination.to_owned()),
            ("PlyCount", game.game.moves().len().to_string()),
        ];
        let engine = |side| engines.get(game.seat(side).index()).unwrap_or(&engines[0]);
        match Color::ALL.map(|side| time_control_text(engine(side).limits.control)) {
            [first, second] if first == second => tags.push(("TimeControl", first)),
            [first, second] => tags.extend([
                ("TimeControl", "?".to_owned()),
                ("WhiteTimeControl", first),
                ("BlackTimeControl", second),
            ]),
        }
        tags.extend((game.opening_plies > 0).then(|| (Record::OPENING_PLIES, game.opening_plies.to_string())));
        tags.extend(match &game.reason {
            Reason::Rule(_) => None,
            Reason::Unreadable { answer, .. } | Reason::Illegal { answer, .. } => {
                Some((END_REASON, format!("bestmove {answer}")))
            }
            reason => Some((END_REASON, format!("{reason:#}"))),
        });
        let record = Record::new(game.game.clone())
            .with_player(Color::First, &names[0])
            .with_player(Color::Second, &names[1])
            .with_result(GameResult::of_winner(game.winner))
            .with_remark(format!("{:#}", game.reason));
        let record = tags.iter().chain(&self.tags).fold(record, |record, (name, value)| record.with_tag(name, value));
        RecordFormat::Pgn.text(&record)
    }
}

/// Formats a time control in seconds. Main time is `60`, or `60+0.5` with an increment, as in the PGN standard. A
/// byoyomi (a fixed time for each move) is `0.1/move`, or `60:0.1/move` with main time. No clock is `-`.
fn time_control_text(control: Option<TimeControl>) -> String {
    let Some(TimeControl { time, increment, byoyomi, .. }) = control else { return "-".to_owned() };
    match [time, increment, byoyomi].map(|duration| duration.as_millis() as f64 / 1000.0) {
        [time, 0.0, 0.0] => time.to_string(),
        [time, increment, 0.0] => format!("{time}+{increment}"),
        [0.0, _, byoyomi] => format!("{byoyomi}/move"),
        [time, _, byoyomi] => format!("{time}:{byoyomi}/move"),
    }
}

/// Rebuilds a finished game from the PGN record that [`PgnOutput`] wrote. Returns `None` if a tag or some of the moves
/// are missing.
///
/// `engines` is in command-line order.
pub(in crate::program::cli) fn read_game(record: &Record, engines: &[EngineConfig]) -> Option<FinishedGame> {
    let game = record.game();
    let index = record.tag("Round")?.parse::<usize>().ok()?.checked_sub(1)?;
    let reason = match (game.outcome(), record.tag(END_REASON)) {
        (Some(outcome), _) => Reason::Rule(outcome.ending()),
        (None, Some(text)) if text.starts_with("bestmove") => {
            let protocol = engines[Seat::playing(game.position().turn(), index).index()].protocol;
            parse_answer(text.split_whitespace().nth(1).unwrap_or_default(), game.position(), protocol).err()?
        }
        (None, text) => {
            use Reason::{Crash, LineTooLong, MoveLimit, NoMove, Resignation, SecondAnswer, Timeout};
            let reasons = [MoveLimit, Resignation, NoMove, Timeout, Crash, LineTooLong, SecondAnswer];
            reasons.into_iter().find(|reason| text == Some(&format!("{reason:#}")))?
        }
    };
    let is_whole =
        record.tag("PlyCount")?.parse() == Ok(game.moves().len()) && record.opening_plies() <= game.moves().len();
    is_whole.then(|| FinishedGame::new(index, game.clone(), record.opening_plies(), reason))
}
