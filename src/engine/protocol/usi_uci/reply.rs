//! Formats the replies of USI and UCI.

use std::fmt::{self, Display};
use std::time::Duration;

use crate::engine::core::Divide;
use crate::engine::protocol::ENGINE_NAME;
use crate::engine::protocol::options::{Kind, OPTIONS};
use crate::notation::{Escaped, Notation};
use crate::rules::{Move, RuleSet, Value};
use crate::search::{Line, Report};

/// The reply to `usi` or `uci`: the engine's name, its options, and `usiok` or `uciok`.
pub(in crate::engine::protocol) struct Identity(pub(in crate::engine::protocol) Notation);

impl Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_usi = self.0 == Notation::Usi;
        writeln!(f, "id name {ENGINE_NAME}\nid author the {} developers", env!("CARGO_PKG_NAME"))?;
        for option in OPTIONS.iter().filter(|option| is_usi || !option.is_usi_only()) {
            write!(f, "option name {} type ", if is_usi { option.usi_name } else { option.uci_name })?;
            match &option.kind {
                Kind::Check(default, _) => writeln!(f, "check default {default}"),
                Kind::Spin(default, range, _) => {
                    writeln!(f, "spin default {default} min {} max {}", range.start(), range.end())
                }
                Kind::Variant => {
                    let choices: Vec<_> = RuleSet::ALL.iter().map(RuleSet::to_string).collect();
                    writeln!(f, "combo default {} var {}", RuleSet::default(), choices.join(" var "))
                }
                Kind::Letters => writeln!(f, "combo default auto var auto var animals var shogi"),
                Kind::Folder => writeln!(f, "string default <empty>"),
                Kind::Button(_) => writeln!(f, "button"),
            }?;
        }
        f.write_str(if is_usi { "usiok" } else { "uciok" })
    }
}

/// The `info depth …` lines of a search report, one line for each `MultiPV` move. The duration is the time that the
/// search has taken so far.
pub(super) struct Info<'a>(pub(super) Notation, pub(super) &'a Report, pub(super) Duration);

impl Display for Info<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self(notation, report @ Report { depth, seldepth, nodes, hash_permille, table_hits, lines }, elapsed) =
            self;
        let speed = report.speed(elapsed);
        let time = elapsed.as_millis();
        for (rank, line) in (1..).zip(lines) {
            write!(f, "info depth {depth} seldepth {seldepth} multipv {rank} score ")?;
            let mate_distance = if notation == Notation::Uci { Value::signed_moves } else { Value::signed_plies };
            match line.assessment.centichicks() {
                Some(centichicks) => write!(f, "cp {centichicks}")?,
                None => write!(f, "mate {}", line.assessment.proven().map_or(0, mate_distance))?,
            }
            write!(f, " nodes {nodes} nps {speed} hashfull {hash_permille} tbhits {table_hits} time {time}")?;
            match &line.moves[..] {
                [] => writeln!(f),
                moves => writeln!(f, " pv {}", notation.line_text(moves)),
            }?;
        }
        Ok(())
    }
}

/// An `info string` line, which carries a message for the user.
pub(in crate::engine::protocol) struct InfoString<T>(pub(in crate::engine::protocol) T);

impl<T: Display> Display for InfoString<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The GUI fairyground treats any line that contains "bestmove" as the engine's move, so that word is altered.
        write!(f, "info string {}", Escaped::long(&self.0.to_string().replace("bestmove", "best-move")))
    }
}

/// The `bestmove` line. The slice is the sequence of moves that the engine expects: its first move is the move to play,
/// and its second is the reply to ponder on.
pub(super) struct BestMove<'a>(pub(super) Notation, pub(super) &'a [Move]);

impl Display for BestMove<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self(notation, line) = self;
        match *line {
            [] => write!(f, "bestmove {}", if notation == Notation::Uci { "(none)" } else { "resign" }),
            [best] => write!(f, "bestmove {}", notation.move_text(best)),
            [best, reply, ..] => {
                write!(f, "bestmove {} ponder {}", notation.move_text(best), notation.move_text(reply))
            }
        }
    }
}

/// The `checkmate` reply to USI's `go mate`. The second field holds the best sequence of moves that the search
/// found, or `None` if there was no position to search.
pub(super) struct Checkmate<'a>(pub(super) Notation, pub(super) Option<&'a Line>);

impl Display for Checkmate<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Line { assessment, moves }) = self.1 else { return f.write_str("checkmate timeout") };
        match (assessment.expected(), assessment.proven()) {
            (_, Some(Value::Win(plies @ 1..))) if moves.len() >= plies.into() => {
                write!(f, "checkmate {}", self.0.line_text(moves))
            }
            // Either the result is unknown, or there was no time to prove the win and list all of its moves.
            (None | Some(Value::Win(1..)), _) => f.write_str("checkmate timeout"),
            // The position is a draw or a loss. `nomate` is right even if the loss is not proven, because a repetition
            // could only turn that loss into a draw, never into a win.
            (Some(_), _) => f.write_str("checkmate nomate"),
        }
    }
}

/// The reply to `go perft`: a line with the count for each first move, and then the total.
pub(crate) struct Counts<'a>(pub(crate) Notation, pub(crate) &'a Divide);

impl Display for Counts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &(mv, count) in &self.1.moves {
            writeln!(f, "{}: {count}", self.0.move_text(mv))?;
        }
        write!(f, "\nNodes searched: {}", self.1.total)
    }
}
