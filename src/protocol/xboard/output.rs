//! From a reply to lines.

use std::time::Duration;

use super::{Mode, Xboard};
use crate::engine::{EngineOption, Kind, OPTIONS, Refusal, Reply, Subject, Topic};
use crate::notation::{Echo, Notation, score_text};
use crate::protocol::ENGINE_NAME;
use crate::protocol::diagram::diagram;
use crate::rules::{RuleSet, Value};
use crate::search::{Assessment, Line, Report};

/// Teaches XBoard the board and the pieces; it is the same for both rule sets.
///
/// No piece takes the place of XBoard's pawn or king, whose shogi rules would forfeit legal moves.
const SETUP: [&str; 6] = [
    "setup (..C..E...GL..+......c..e...gl..+....) 3x4+3_shogi gle/1c1/1C1/ELG[-] w 0 1",
    "piece C& fW",
    "piece +C& WfF",
    "piece E& F",
    "piece G& W",
    "piece L& K",
];

/// A win in `n` moves scores this plus `n`.
const MATE_SCORE: i32 = 100_000;

impl Xboard {
    /// The lines for `reply`.
    pub(crate) fn encode(&self, reply: &Reply) -> Vec<String> {
        vec![match reply {
            Reply::Say(Topic::Identity) => return features(),
            Reply::Say(Topic::Variant) => return SETUP.map(str::to_owned).into(),
            Reply::Say(Topic::Help) => return include_str!("help.txt").lines().map(str::to_owned).collect(),
            Reply::Thinking(report, elapsed) if self.shows_thinking || self.mode == Mode::Analysing => {
                return thinking(report, *elapsed);
            }
            Reply::Board(position, ply, outcome) => return diagram(Notation::Uci, *position, *ply, *outcome),
            Reply::Pong(token) => format!("pong {token}"),
            Reply::Refused(refusal) => refusal_line(refusal),
            Reply::Notice(text) => format!("# {}", Echo::long(text)),
            Reply::Played(mv) => format!("move {}", Notation::Uci.move_text(*mv)),
            Reply::Resigned => "resign".to_owned(),
            Reply::Best(line) => {
                line.first().map_or("resign".to_owned(), |&best| format!("Hint: {}", Notation::Uci.move_text(best)))
            }
            Reply::Hint(mv) => format!("Hint: {}", Notation::Uci.move_text(*mv)),
            Reply::GameOver(outcome) => format!("{} {{{}}}", score_text(outcome.winner()), outcome.ending()),
            Reply::Thinking(..) | Reply::Ready | Reply::Mate(_) | Reply::Perft(_) => return Vec::new(),
        }]
    }
}

fn refusal_line(refusal: &Refusal) -> String {
    let message = Echo::long(&refusal.message);
    match &refusal.subject {
        Subject::Command(command) => format!("Error ({message}): {command}"),
        Subject::Move(typed) => format!("Illegal move ({message}): {typed}"),
        Subject::Position => format!("tellusererror Illegal position: {message}"),
    }
}

fn features() -> Vec<String> {
    let variants: Vec<_> = RuleSet::ALL.iter().map(RuleSet::to_string).collect();
    let general = [
        format!("feature done=0 myname=\"{ENGINE_NAME}\" variants=\"{}\"", variants.join(",")),
        "feature setboard=1 usermove=1 ping=1 playother=1 time=1 analyze=1 memory=1 smp=1 debug=1".to_owned(),
        "feature colors=0 draw=0 nps=0 san=0 sigint=0 sigterm=0 reuse=1".to_owned(),
    ];
    let options = OPTIONS.iter().filter(|option| !option.has_xboard_command).filter_map(option_feature);
    general.into_iter().chain(options).chain(["feature done=1".to_owned()]).collect()
}

fn option_feature(option: &EngineOption) -> Option<String> {
    let description = match &option.kind {
        Kind::Check(default, _) => format!("check {}", u8::from(*default)),
        Kind::Spin(default, range, _) => format!("spin {default} {} {}", range.start(), range.end()),
        Kind::Folder => "path ".to_owned(),
        Kind::Button(_) => "button".to_owned(),
        Kind::Variant => return None,
    };
    Some(format!("feature option=\"{} -{description}\"", option.uci_name))
}

/// The best line comes last, since a host keeps the last score that it hears.
fn thinking(report: &Report, elapsed: Duration) -> Vec<String> {
    let Report { depth, seldepth, nodes, table_hits, lines, .. } = report;
    let (centiseconds, speed) = (elapsed.as_millis() / 10, report.speed(elapsed));
    let row = |line: &Line| {
        let score = match line.assessment {
            Assessment::Estimate(centichicks) => centichicks,
            Assessment::Exact(Value::Draw) => 0,
            Assessment::Exact(value) | Assessment::Proven(value) => {
                MATE_SCORE * value.result() as i32 + value.signed_moves()
            }
        };
        format!(
            "{depth} {score} {centiseconds} {nodes} {seldepth} {speed} {table_hits}\t{}",
            Notation::Uci.line_text(&line.moves)
        )
    };
    lines.iter().rev().map(row).collect()
}
