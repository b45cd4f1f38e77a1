//! Messages about an engine that fails. Each gives the cause, the engine's exit status and stderr, and a fix to try.

use std::io;

use anyhow::anyhow;

use super::violations::{Violation, Violations};
use crate::program::referee::{
    Engine, EngineConfig, ExitReport, Failure, NoAnswer, Protocol, Reason, ReceiveError, Seat, SetupError,
};
use crate::rules::Game;

const FLUSH: &str = "flush its output after each line, as with print(…, flush=True) in Python";

/// `rate` warns about at most this many engine restarts, and at most this many forfeits. A thousand warnings would hide
/// the first one.
const MAX_RATING_WARNINGS: u32 = 3;

/// Records the failures of one engine, and writes the messages about them.
pub(in crate::program::cli) struct Diagnostics<'a> {
    config: &'a EngineConfig,
    /// Whether this is engine 1 or engine 2 of a `match`. `None` in `rate`, which has only one engine.
    seat: Option<Seat>,
    violations: Violations,
    /// Whether the engine's name identifies it as a Fairy-Stockfish version that is too old to play this game
    /// correctly.
    is_old_fairy_stockfish: bool,
    restarts: u32,
    forfeits: u32,
    has_timed_out: bool,
    /// The kind of diagnosis that was shown last, `OTHER_RULES` or `BREAKS_PROTOCOL`. It is kept so that the same
    /// diagnosis is not shown twice in a row.
    shown_diagnosis: Option<&'static str>,
}

/// The start of the diagnosis for an engine that breaks the rules.
const OTHER_RULES: &str = "plays other rules";

/// The start of the diagnosis for an engine that knows the rules but has a bug in its protocol code.
const BREAKS_PROTOCOL: &str = "does not follow the protocol";

impl<'a> Diagnostics<'a> {
    pub(super) fn new(config: &'a EngineConfig, seat: Option<Seat>) -> Self {
        let (violations, is_old_fairy_stockfish, restarts, forfeits, has_timed_out, shown_diagnosis) =
            Default::default();
        Self { config, seat, violations, is_old_fairy_stockfish, restarts, forfeits, has_timed_out, shown_diagnosis }
    }

    /// Returns "engine 1", "engine 2" or "the engine".
    fn subject(&self) -> String {
        self.seat.map_or("the engine".to_owned(), |seat| format!("engine {seat}"))
    }

    /// Returns the command-line flag that sets `name` for this engine. For example, `option` gives `--option2` for
    /// engine 2.
    fn flag(&self, name: &str) -> String {
        self.seat.map_or(format!("--{name}"), |seat| format!("--{name}{seat}"))
    }

    fn suggest_other_protocol(&self) -> String {
        let other = if self.config.protocol == Protocol::Usi { Protocol::Uci } else { Protocol::Usi };
        format!("if it speaks {}, give {} {other}", other.to_string().to_uppercase(), self.flag("protocol"))
    }

    /// Returns the error for an engine that cannot be started or restarted.
    pub(super) fn start_error(&self, failure: &Failure) -> anyhow::Error {
        const SCRIPT: &str = "for a script give its interpreter too, as in \"python3 bot.py\"";
        const GUIDE: &str = "if it speaks neither USI nor UCI, docs/bots.md lists the few lines that it must answer";
        let cannot_start = format!("cannot start '{}' as {}", self.config.command.program, self.subject());
        if let Some(script) = self.missing_script(failure) {
            let advice = format!("give its path, or start the engine in its folder with {}", self.flag("dir"));
            return anyhow!("{cannot_start}: the file '{script}' does not exist; {advice}");
        }
        let (switch, option) = (self.suggest_other_protocol(), self.flag("option"));
        let wait = format!("if it needs more than {} ms, raise --ready-timeout", self.config.ready_timeout.as_millis());
        let advice = match &failure.cause {
            SetupError::Spawn(error) => match error.kind() {
                io::ErrorKind::NotFound => format!("give its path, such as ./engine, or put it on the PATH; {SCRIPT}"),
                _ => format!("check that it is a program that you may run; {SCRIPT}"),
            },
            SetupError::NoAnswer(NoAnswer { answered_after_quit: true, .. }) => {
                format!("the answer came only after 'quit', so it must {FLUSH}; {wait}")
            }
            SetupError::NoAnswer(NoAnswer { command, error, .. }) => match (command.as_str(), error) {
                ("isready", ReceiveError::Timeout) => format!("if it did answer, it must {FLUSH}; {wait}"),
                ("isready", _) => format!("check its command line and {option}, or see the dialogue with --log"),
                (_, ReceiveError::Timeout) => format!("if it did answer, it must {FLUSH}; {switch}; {wait}; {GUIDE}"),
                _ => format!("check its command line, and {switch}; {GUIDE}"),
            },
            SetupError::Option(_) => format!("correct {option}"),
            SetupError::Variant { offered: Some(rules), .. } => format!("give --variant {rules}"),
            SetupError::Variant { offered: None, .. } => {
                format!("if it has another name for these rules, give {option} Variant=NAME")
            }
        };
        anyhow!("{cannot_start}: {failure}; {advice}")
    }

    /// Returns the script that the command names, such as `bot.py` in `python3 bot.py`, if the script does not exist
    /// and the program has exited without an answer.
    fn missing_script(&self, failure: &Failure) -> Option<&str> {
        const EXTENSIONS: [&str; 12] = ["py", "js", "mjs", "ts", "rb", "pl", "php", "lua", "jl", "sh", "jar", "java"];
        let has_exited = matches!(failure.cause, SetupError::NoAnswer(NoAnswer { error: ReceiveError::Exited, .. }));
        let script = self.config.command.arguments.iter().find(|argument| !argument.starts_with('-'))?;
        let is_script = script.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&extension));
        let path = self.config.folder.clone().unwrap_or_default().join(script);
        (has_exited && is_script && !path.exists()).then_some(script)
    }

    /// Returns the warnings about an engine that has just finished its first handshake.
    pub(super) fn on_start(&mut self, engine: &Engine) -> Vec<String> {
        self.is_old_fairy_stockfish = engine.id_name.as_deref().is_some_and(is_old_fairy_stockfish);
        let subject = self.subject();
        engine.warnings.iter().map(|warning| format!("{subject} {warning}")).chain(self.new_diagnosis()).collect()
    }

    /// Records that the engine was restarted after `failure`, and returns the warning to show, if any.
    pub(super) fn on_restart(&mut self, failure: &Failure) -> Option<String> {
        self.restarts += 1;
        let is_shown = self.seat.is_some() || self.restarts <= MAX_RATING_WARNINGS;
        is_shown.then(|| format!("{} is started again before a game: {failure}", self.subject()))
    }

    /// Records that the engine lost `game`, and returns the warnings to show. `title` is "game 3" or "position 12".
    pub(super) fn on_loss(
        &mut self,
        title: &str,
        game: &Game,
        reason: &Reason,
        exit_report: &Option<ExitReport>,
    ) -> Vec<String> {
        self.violations.record(game, reason, self.config.protocol);
        self.forfeits += u32::from(reason.is_forfeit());
        let is_first_timeout = *reason == Reason::Timeout && !std::mem::replace(&mut self.has_timed_out, true);
        let answer = format!("if it did answer, it must begin a line with bestmove, and {FLUSH}");
        let advice = is_first_timeout.then(|| format!("if it needs more time, raise the clock or --margin; {answer}"));
        let details = Vec::from_iter(advice.into_iter().chain(exit_report.as_ref().map(ToString::to_string)));
        // `match` already prints why each game ended, so it warns only if there are further details. `rate` prints no
        // games, so it warns about the first few forfeits.
        let (is_shown, place) = match self.seat {
            Some(_) => (!details.is_empty(), String::new()),
            None => (reason.is_forfeit() && self.forfeits <= MAX_RATING_WARNINGS, format!(" at {}", game.position())),
        };
        let colon = if details.is_empty() { "" } else { ": " };
        let warning = format!("{} lost {title}{place} ({reason:#}){colon}{}", self.subject(), details.join("; "));
        is_shown.then_some(warning).into_iter().chain(self.new_diagnosis()).collect()
    }

    /// Returns the diagnosis of the engine's problem. Returns `None` if there is none, or if the previous diagnosis was
    /// of the same kind, so that a warning is not repeated.
    fn new_diagnosis(&mut self) -> Option<String> {
        let (kind, _) = self.finding()?;
        self.diagnosis().filter(|_| self.shown_diagnosis.replace(kind) != Some(kind))
    }

    /// If the engine's bad answers show a pattern, returns a sentence that explains them and suggests a fix.
    pub(in crate::program::cli) fn diagnosis(&self) -> Option<String> {
        let (kind, evidence) = self.finding()?;
        Some(format!("{} {kind}, so the result does not measure strength: {evidence}", self.subject()))
    }

    /// Returns the [`Diagnostics::diagnosis`] if it is that the engine follows different rules, and otherwise `None`.
    pub(in crate::program::cli) fn other_rules(&self) -> Option<String> {
        self.diagnosis().filter(|_| matches!(self.finding(), Some((OTHER_RULES, _))))
    }

    /// Returns the kind of the engine's problem, [`OTHER_RULES`] or [`BREAKS_PROTOCOL`], and a text with the evidence
    /// and a suggested fix. Returns `None` if no problem is evident.
    fn finding(&self) -> Option<(&'static str, String)> {
        if self.is_old_fairy_stockfish {
            let text = "it is a Fairy-Stockfish from before May 2026, which never takes the lion; use a newer build";
            return Some((OTHER_RULES, text.to_owned()));
        }
        let pattern = self.violations.pattern()?;
        let times = if pattern.count == 1 { "once".to_owned() } else { format!("{} times", pattern.count) };
        let variant = pattern.legal_under.map(|rules| format!("give --variant {rules}"));
        Some(match pattern.violation {
            Violation::SecondAnswer => {
                (BREAKS_PROTOCOL, "it sent bestmove more than once for one go; it must send exactly one".to_owned())
            }
            Violation::IgnoredStart => (
                BREAKS_PROTOCOL,
                format!(
                    "it moved as if the game had begun in the start position, {times}; it must read the position that \
                     follows 'position sfen' or 'position fen', as docs/bots.md describes"
                ),
            ),
            Violation::NoMove => (
                OTHER_RULES,
                format!(
                    "it found no move where there are legal ones, {times}; here a lion may be left attacked, and it is \
                     taken to win, so {}fix or update it, as any Fairy-Stockfish from before May 2026 needs",
                    variant.map(|variant| format!("{variant} if it plays that, or else ")).unwrap_or_default()
                ),
            ),
            Violation::Unreadable => (
                OTHER_RULES,
                format!(
                    "its answer was no move, {times}; check that it always gives a move of this game, and {}",
                    self.suggest_other_protocol()
                ),
            ),
            Violation::Rule(rule) => {
                let fix =
                    variant.as_deref().unwrap_or("compare its moves with docs/rules.md; --log shows the dialogue");
                (OTHER_RULES, format!("it moved illegally {times} (first: {rule}); {fix}"))
            }
        })
    }
}

/// Returns whether the engine name `name` identifies a Fairy-Stockfish from before May 2026. Those versions implement
/// this game's rules incorrectly.
///
/// A release has a name such as `Fairy-Stockfish 11.1 LB 64`. A development build has its date instead, as in
/// `Fairy-Stockfish 310126` for 31 January 2026.
fn is_old_fairy_stockfish(name: &str) -> bool {
    const LAST_OLD_RELEASE: u32 = 14;
    /// May 2026, as a two-digit year and a month.
    const FIRST_GOOD_MONTH: (u32, u32) = (26, 5);
    let version =
        name.strip_prefix("Fairy-Stockfish ").and_then(|rest| rest.split([' ', '.']).next()).unwrap_or_default();
    match (version.len(), version.parse::<u32>()) {
        (6, Ok(day)) => (day % 100, day / 100 % 100) < FIRST_GOOD_MONTH,
        (_, release) => release.is_ok_and(|release| release <= LAST_OLD_RELEASE),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fairy_stockfish_is_old_by_its_release_or_its_day() {
        let is_old = |version: &str| is_old_fairy_stockfish(&format!("Fairy-Stockfish {version}"));
        assert_eq!(["11.1 LB 64", "14.0.1 XQ", "300426 LB", "011225"].map(is_old), [true; 4]);
        assert_eq!(["010526", "020127 LB", "15", "dev", ""].map(is_old), [false; 5]);
        assert!(!is_old_fairy_stockfish("Bot 1"));
    }
}
