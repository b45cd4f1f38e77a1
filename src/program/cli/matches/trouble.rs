//! What went wrong with an engine, in one line: the cause, the flag that cures it, and what the engine left.

use std::io;
use std::time::Duration;

use anyhow::anyhow;

use crate::program::referee::{
    Breach, EngineError, Entrant, Failure, Introduction, OtherRules, Postmortem, Protocol, Reason, Repeated, RuleWatch,
    Seat, Silence, Unready,
};
use crate::rules::Game;

const FLUSH: &str = "flush its output after each line, as with print(…, flush=True) in Python";

/// Follows one engine, and words its troubles.
pub(in crate::program::cli) struct Troubles<'a> {
    entrant: &'a Entrant,
    /// `None` where there is only one engine, and its flags have no digit.
    seat: Option<Seat>,
    ready_timeout: Duration,
    rules: RuleWatch,
    has_timed_out: bool,
    was_suspected: bool,
}

impl<'a> Troubles<'a> {
    pub(in crate::program::cli) fn new(entrant: &'a Entrant, seat: Option<Seat>, ready_timeout: Duration) -> Self {
        Self { entrant, seat, ready_timeout, rules: RuleWatch::default(), has_timed_out: false, was_suspected: false }
    }

    fn who(&self) -> String {
        self.seat.map_or("the engine".to_owned(), |seat| format!("engine {seat}"))
    }

    fn flag(&self, name: &str) -> String {
        self.seat.map_or(format!("--{name}"), |seat| format!("--{name}{seat}"))
    }

    /// Why the engine cannot begin, or cannot go on.
    pub(in crate::program::cli) fn error(&self, Failure { cause, postmortem }: &Failure) -> anyhow::Error {
        let mut parts = vec![format!("cannot start '{}' as {}: {cause}", self.entrant.command.program, self.who())];
        parts.extend(postmortem.as_ref().map(ToString::to_string));
        parts.extend(self.remedy(cause));
        anyhow!(parts.join("; "))
    }

    fn other_protocol(&self) -> String {
        let other = if self.entrant.protocol == Protocol::Usi { Protocol::Uci } else { Protocol::Usi };
        format!("if it speaks {}, give {} {other}", other.to_string().to_uppercase(), self.flag("protocol"))
    }

    fn remedy(&self, cause: &Unready) -> Option<String> {
        const SCRIPT: &str = "for a script give its interpreter too, as in \"python3 bot.py\"";
        let (switch, option) = (self.other_protocol(), self.flag("option"));
        let wait = format!("if it needs more than {} ms, raise --ready-timeout", self.ready_timeout.as_millis());
        Some(match cause {
            Unready::Spawn(error) => match error.kind() {
                io::ErrorKind::NotFound => format!("give its path, such as ./engine, or put it on the PATH; {SCRIPT}"),
                io::ErrorKind::PermissionDenied => format!("check that it is a program that you may run; {SCRIPT}"),
                _ => return None,
            },
            Unready::Silent(Silence { answered_on_leaving: true, .. }) => {
                format!("the answer came only after 'quit', so it must {FLUSH}; {wait}")
            }
            Unready::Silent(Silence { command, error, .. }) => {
                match (*command == self.entrant.protocol.to_string(), error) {
                    (true, EngineError::Stalled) => format!("if it did answer, it must {FLUSH}; {switch}; {wait}"),
                    (false, EngineError::Stalled) => format!("if it did answer, it must {FLUSH}; {wait}"),
                    (true, _) => format!("check its command line, and {switch}"),
                    (false, _) => format!("check its command line and {option}, or see the dialogue with --log"),
                }
            }
            Unready::Option(_) => format!("correct {option}"),
            Unready::Variant { offered: Some(rules), .. } => format!("give --variant {rules}"),
            Unready::Variant { offered: None, .. } => {
                format!("if it has another name for these rules, give {option} Variant=NAME")
            }
        })
    }

    /// That the engine is started again after `failure`.
    pub(in crate::program::cli) fn restart(&self, Failure { cause, postmortem }: &Failure) -> String {
        let postmortem = postmortem.as_ref().map(|postmortem| format!("; {postmortem}")).unwrap_or_default();
        format!("{} is started again before a game: {cause}{postmortem}", self.who())
    }

    /// Notes how the engine has introduced itself, and returns a warning for each sign that it is set up wrongly.
    pub(in crate::program::cli) fn greet(&mut self, Introduction { own_name, doubts }: &Introduction) -> Vec<String> {
        self.rules.note_name(own_name);
        let who = self.who();
        doubts.iter().map(|doubt| format!("{who} {doubt}")).chain(self.new_suspicion()).collect()
    }

    /// Notes that the engine has lost `game`, which has this `title`. Returns a warning if the reason alone is not enough.
    pub(in crate::program::cli) fn note_loss(
        &mut self,
        title: &str,
        game: &Game,
        reason: &Reason,
        postmortem: Option<&Postmortem>,
    ) -> Option<String> {
        self.rules.note_loss(game, reason);
        let is_first_timeout = *reason == Reason::Timeout && !std::mem::replace(&mut self.has_timed_out, true);
        let answer = format!("if it did answer, it must begin a line with bestmove, and {FLUSH}");
        let advice = is_first_timeout.then(|| format!("if it needs more time, raise the clock or --margin; {answer}"));
        let parts = Vec::from_iter(advice.into_iter().chain(postmortem.map(ToString::to_string)));
        (!parts.is_empty()).then(|| format!("{} lost {title} ({reason:#}): {}", self.who(), parts.join("; ")))
    }

    /// As [`Troubles::other_rules`], but only the first time that there is something to say.
    pub(in crate::program::cli) fn new_suspicion(&mut self) -> Option<String> {
        self.other_rules().filter(|_| !std::mem::replace(&mut self.was_suspected, true))
    }

    /// That the engine plays other rules, what shows it, and the cure.
    pub(in crate::program::cli) fn other_rules(&self) -> Option<String> {
        const LION: &str = "here a lion may be left attacked, and it is taken to win";
        let sign = match self.rules.finding()? {
            OtherRules::OldFairyStockfish => {
                "it is a Fairy-Stockfish from before May 2026, which never takes the lion; use a newer build".to_owned()
            }
            OtherRules::Breaks(Repeated { breach, times, fitting }) => {
                let times = if times == 1 { "once".to_owned() } else { format!("{times} times") };
                let deed = match breach {
                    Breach::NoMove => format!("it found no move where there are legal ones, {times}"),
                    Breach::Spelling => format!("its answer was no move, {times}"),
                    Breach::Rule(rule) => format!("it moved illegally {times} (first: {rule})"),
                };
                let cure = match (breach, fitting) {
                    (Breach::NoMove, _) => {
                        let variant = fitting.map(|rules| format!("give --variant {rules} if it plays that, or else "));
                        let update = "mend or update it, as any Fairy-Stockfish from before May 2026 needs";
                        format!("{LION}, so {}{update}", variant.unwrap_or_default())
                    }
                    (_, Some(rules)) => format!("give --variant {rules}"),
                    (Breach::Spelling, None) => {
                        format!("check that it always gives a move of this game, and {}", self.other_protocol())
                    }
                    (Breach::Rule(_), None) => {
                        "compare its moves with docs/rules.md; --log shows the dialogue".to_owned()
                    }
                };
                format!("{deed}; {cure}")
            }
        };
        Some(format!("{} plays other rules, so the result does not measure strength: {sign}", self.who()))
    }
}
