//! What went wrong with an engine, in one line: the cause, the flag that cures it, and what the engine left.

use std::io;

use anyhow::anyhow;

use crate::referee::{EngineError, Failure, Finished, Match, MatchError, Protocol, Seat, Silence, Unready};

/// Why the match of `terms` cannot begin, or cannot go on.
pub(super) fn error(terms: &Match, error: MatchError) -> anyhow::Error {
    let MatchError::Unready(seat, Failure { cause, postmortem }) = error else { return error.into() };
    let program = &terms.entrants[seat.index()].command.program;
    let mut parts = vec![format!("cannot start '{program}' as engine {seat}: {cause}")];
    parts.extend(remedy(terms, seat, &cause));
    parts.extend(postmortem.map(|postmortem| postmortem.to_string()));
    anyhow!(parts.join("; "))
}

fn remedy(terms: &Match, seat: Seat, cause: &Unready) -> Option<String> {
    let protocol = terms.entrants[seat.index()].protocol;
    let other = if protocol == Protocol::Usi { Protocol::Uci } else { Protocol::Usi };
    let switch = format!("if it speaks {}, give --protocol{seat} {other}", other.to_string().to_uppercase());
    let wait = format!("if it needs more than {} ms, raise --ready-timeout", terms.ready_timeout.as_millis());
    Some(match cause {
        Unready::Spawn(error) => match error.kind() {
            io::ErrorKind::NotFound => "give its path, such as ./engine, or put it on the PATH".to_owned(),
            io::ErrorKind::PermissionDenied => "check that it is a program, and one that you may run".to_owned(),
            _ => return None,
        },
        Unready::Silent(Silence { command, error, .. }) => match (*command == protocol.to_string(), error) {
            (true, EngineError::Stalled) => format!("{switch}; {wait}"),
            (false, EngineError::Stalled) => wait,
            (true, _) => format!("check its command line, and {switch}"),
            (false, _) => format!("check its command line and --option{seat}, or see the dialogue with --log"),
        },
        Unready::Option(_) => format!("correct --option{seat}"),
        Unready::Variant { offered: Some(rules), .. } => format!("give --variant {rules}"),
        Unready::Variant { offered: None, .. } => {
            format!("if it has another name for these rules, give --option{seat} Variant=NAME")
        }
    })
}

/// That the engine in `seat` is started again after `failure`.
pub(super) fn restart(seat: Seat, Failure { cause, postmortem }: &Failure) -> String {
    let postmortem = postmortem.as_ref().map(|postmortem| format!("; {postmortem}")).unwrap_or_default();
    format!("engine {seat} is started again before a game: {cause}{postmortem}")
}

/// What the engine that has forfeited `game` left, if anything.
pub(super) fn forfeit(game: &Finished) -> Option<String> {
    let postmortem = game.postmortem.as_ref()?;
    let loser = game.seat(!game.played.winner?);
    Some(format!("engine {loser} lost game {} ({}): {postmortem}", game.index + 1, game.played.reason))
}
