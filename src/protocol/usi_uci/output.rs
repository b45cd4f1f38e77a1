//! From a reply to lines.

use std::time::Duration;

use crate::breakdown::Breakdown;
use crate::engine::{EngineOption, Kind, MateAnswer, OPTIONS, Reply, Topic};
use crate::notation::{Echo, Notation};
use crate::protocol::ENGINE_NAME;
use crate::protocol::diagram::diagram;
use crate::rules::{RuleSet, Value};
use crate::search::{Assessment, Report};

/// The lines for `reply`.
pub(crate) fn encode(notation: Notation, reply: &Reply) -> Vec<String> {
    let is_usi = notation == Notation::Usi;
    vec![match reply {
        Reply::Say(Topic::Identity) => return identity(notation),
        Reply::Say(Topic::Help) => return help(notation),
        Reply::Thinking(report, elapsed) => return info_lines(notation, report, *elapsed),
        Reply::Perft(breakdown) => return breakdown_lines(notation, breakdown),
        Reply::Board(position, ply, outcome) => return diagram(notation, *position, *ply, *outcome),
        Reply::Ready => "readyok".to_owned(),
        Reply::Refused(refusal) => info_string(&format!("error: {}", refusal.message)),
        Reply::Notice(text) => info_string(text),
        Reply::Best(line) => match line[..] {
            [] => format!("bestmove {}", if is_usi { "resign" } else { "(none)" }),
            [best] => format!("bestmove {}", notation.move_text(best)),
            [best, reply, ..] => format!("bestmove {} ponder {}", notation.move_text(best), notation.move_text(reply)),
        },
        Reply::Mate(MateAnswer::Found(line)) => format!("checkmate {}", notation.line_text(line)),
        Reply::Mate(MateAnswer::None) => "checkmate nomate".to_owned(),
        Reply::Mate(MateAnswer::Unknown) => "checkmate timeout".to_owned(),
        // Only XBoard's commands lead to these.
        Reply::Say(Topic::Variant)
        | Reply::Pong(_)
        | Reply::Played(_)
        | Reply::Resigned
        | Reply::Hint(_)
        | Reply::GameOver(_) => {
            return Vec::new();
        }
    }]
}

fn info_string(text: &str) -> String {
    // One host takes any line that contains this word for a move.
    format!("info string {}", Echo::long(text)).replace("bestmove", "best-move")
}

fn identity(notation: Notation) -> Vec<String> {
    let id = [format!("id name {ENGINE_NAME}"), format!("id author the {} developers", env!("CARGO_PKG_NAME"))];
    let end = if notation == Notation::Usi { "usiok" } else { "uciok" };
    id.into_iter().chain(OPTIONS.iter().map(|option| option_line(notation, option))).chain([end.to_owned()]).collect()
}

fn option_line(notation: Notation, option: &EngineOption) -> String {
    let description = match &option.kind {
        Kind::Check(default, _) => format!("check default {default}"),
        Kind::Spin(default, range, _) => format!("spin default {default} min {} max {}", range.start(), range.end()),
        Kind::Variant => RuleSet::ALL
            .iter()
            .fold(format!("combo default {}", RuleSet::ALL[0]), |text, rules| format!("{text} var {rules}")),
        Kind::Folder => "string default <empty>".to_owned(),
        Kind::Button(_) => "button".to_owned(),
    };
    format!(
        "option name {} type {description}",
        if notation == Notation::Usi { option.usi_name } else { option.uci_name }
    )
}

fn info_lines(notation: Notation, report: &Report, elapsed: Duration) -> Vec<String> {
    let Report { depth, seldepth, nodes, hash_permille, table_hits, lines } = report;
    let (speed, time) = (report.speed(elapsed), elapsed.as_millis());
    let info = |(rank, line): (usize, &crate::search::Line)| {
        let score = match line.assessment {
            Assessment::Estimate(centichicks) => format!("cp {centichicks}"),
            Assessment::Exact(Value::Draw) => "cp 0".to_owned(),
            Assessment::Exact(value) | Assessment::Proven(value) if notation == Notation::Usi => {
                format!("mate {}", value.signed_plies())
            }
            Assessment::Exact(value) | Assessment::Proven(value) => format!("mate {}", value.signed_moves()),
        };
        let pv = if line.moves.is_empty() { String::new() } else { format!(" pv {}", notation.line_text(&line.moves)) };
        format!(
            "info depth {depth} seldepth {seldepth} multipv {rank} score {score} nodes {nodes} nps {speed} \
             hashfull {hash_permille} tbhits {table_hits} time {time}{pv}"
        )
    };
    (1..).zip(lines).map(info).collect()
}

/// The lines of a perft count.
pub(crate) fn breakdown_lines(notation: Notation, breakdown: &Breakdown) -> Vec<String> {
    let counts = breakdown.moves.iter().map(|&(mv, count)| format!("{}: {count}", notation.move_text(mv)));
    counts.chain([String::new(), format!("Nodes searched: {}", breakdown.total)]).collect()
}

fn help(notation: Notation) -> Vec<String> {
    let text = if notation == Notation::Usi { include_str!("help-usi.txt") } else { include_str!("help-uci.txt") };
    text.lines().map(str::to_owned).collect()
}
