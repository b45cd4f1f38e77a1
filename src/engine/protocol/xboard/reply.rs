//! Formats the replies of the XBoard protocol.

use std::fmt::{self, Display};
use std::time::Duration;

use crate::engine::protocol::ENGINE_NAME;
use crate::engine::protocol::error::CommandError;
use crate::engine::protocol::options::{Kind, OPTIONS};
use crate::notation::{Escaped, Notation, score_text};
use crate::rules::{Move, Outcome, RuleSet, Value};
use crate::search::Report;

/// The lines that define the board and the pieces for XBoard. They are the same for both rule sets.
///
/// No piece is mapped to XBoard's pawn or king. XBoard applies shogi's rules to pawns and kings, and would declare the
/// game lost after some moves that are legal here.
const SETUP: &str = "\
setup (..C..E...GL..+......c..e...gl..+....) 3x4+3_shogi gle/1c1/1C1/ELG[-] w 0 1
piece C& fW
piece +C& WfF
piece E& F
piece G& W
piece L& K";

pub(in crate::engine::protocol) enum Reply<'a> {
    Features,
    /// Announces some options a second time, under their UCI names: the options whose UCI names contain a space, such
    /// as `Skill Level`. A user may give such a name on XBoard's command line, and XBoard applies the option only if
    /// the engine announced exactly that spelling.
    SpacedOptions,
    Setup,
    Pong(&'a str),
    Thinking(&'a Report, Duration),
    Move(Move),
    Hint(Move),
    Resign,
    Result(Outcome),
    /// A message for the user, sent as a line that begins with `#`.
    Comment(&'a dyn Display),
    /// A refused command: its name and the error.
    Error(&'a str, &'a CommandError),
    /// A refused move: its text and the error.
    IllegalMove(&'a str, &'a CommandError),
    IllegalPosition(&'a CommandError),
}

impl Display for Reply<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let safe = |text: &dyn Display| Escaped::long(&text.to_string()).to_string();
        match *self {
            Self::Features => features(f),
            Self::SpacedOptions => (OPTIONS.iter().filter(|option| option.uci_name.contains(' ')))
                .try_for_each(|option| option_feature(f, option.uci_name, &option.kind)),
            Self::Setup => f.write_str(SETUP),
            Self::Pong(token) => write!(f, "pong {token}"),
            Self::Thinking(report, elapsed) => thinking(f, report, elapsed),
            Self::Move(mv) => write!(f, "move {}", Notation::Uci.move_text(mv)),
            Self::Hint(mv) => write!(f, "Hint: {}", Notation::Uci.move_text(mv)),
            Self::Resign => f.write_str("resign"),
            Self::Result(outcome) => write!(f, "{} {{{}}}", score_text(outcome.winner()), outcome.ending()),
            Self::Comment(sentence) => write!(f, "# {}", safe(sentence)),
            Self::Error(command, error) => write!(f, "Error ({}): {command}", safe(error)),
            Self::IllegalMove(typed, error) => write!(f, "Illegal move ({}): {typed}", safe(error)),
            Self::IllegalPosition(error) => write!(f, "tellusererror Illegal position: {}", safe(error)),
        }
    }
}

fn features(f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let variants: Vec<_> = RuleSet::ALL.iter().map(RuleSet::to_string).collect();
    writeln!(f, "feature done=0 myname=\"{ENGINE_NAME}\" variants=\"{}\"", variants.join(","))?;
    writeln!(f, "feature setboard=1 usermove=1 ping=1 playother=1 time=1 analyze=1 memory=1 smp=1 debug=1")?;
    writeln!(f, "feature colors=0 draw=0 nps=0 san=0 sigint=0 sigterm=0 reuse=1 highlight=1")?;
    for option in OPTIONS.iter().filter(|option| !option.has_xboard_command) {
        option_feature(f, option.usi_name, &option.kind)?;
    }
    f.write_str("feature done=1")
}

fn option_feature(f: &mut fmt::Formatter<'_>, name: &str, kind: &Kind) -> fmt::Result {
    let description = match kind {
        Kind::Check(default, _) => format!("check {}", u8::from(*default)),
        Kind::Spin(default, range, _) => format!("spin {default} {} {}", range.start(), range.end()),
        Kind::Folder => "path ".to_owned(),
        Kind::Button(_) => "button".to_owned(),
        Kind::Variant | Kind::Letters => return Ok(()),
    };
    writeln!(f, "feature option=\"{name} -{description}\"")
}

/// Writes a search report as XBoard's thinking output. If the report covers several moves, the best move is written
/// last, because a host keeps the last score that it receives.
fn thinking(f: &mut fmt::Formatter<'_>, report: &Report, elapsed: Duration) -> fmt::Result {
    /// The base of XBoard's mate scores: a win in `n` moves is reported as `MATE_SCORE + n`.
    const MATE_SCORE: i32 = 100_000;
    let Report { depth, seldepth, nodes, table_hits, lines, .. } = report;
    let centiseconds = elapsed.as_millis() / 10;
    let speed = report.speed(elapsed);
    for line in lines.iter().rev() {
        let mate_score = |value: Value| MATE_SCORE * value.result() as i32 + value.signed_moves();
        let score = line.assessment.centichicks().or(line.assessment.proven().map(mate_score)).unwrap_or(0);
        let moves = Notation::Uci.line_text(&line.moves);
        writeln!(f, "{depth} {score} {centiseconds} {nodes} {seldepth} {speed} {table_hits}\t{moves}")?;
    }
    Ok(())
}
