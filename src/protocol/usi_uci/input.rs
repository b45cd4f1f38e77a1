//! From a line to commands.

use super::go;
use crate::engine::{Command, GameText, Refusal, Setting, Signal, Topic};
use crate::limits::GAME_PLIES;
use crate::lines::Flaw;
use crate::notation::{MoveText, Notation, ParseError, PositionText};
use crate::protocol::words::{keyword, split_at_word, split_word, unknown_command};

/// The commands for a line that begins with `word`.
pub(crate) fn decode(notation: Notation, word: &str, rest: &str, flaw: Option<Flaw>) -> Vec<Command> {
    let name = keyword(word);
    let refuse = |message: String| Command::Refuse(Refusal::of(&name, message));
    // A fault in a `go` costs the token, not the answer: the host is waiting for one.
    let despite = |faults: Vec<String>, command| faults.into_iter().map(refuse).chain([command]).collect();
    vec![match (name.as_str(), flaw) {
        ("go", _) => {
            let (go, faults) = go::parse(notation, if flaw == Some(Flaw::TooLong) { "" } else { rest });
            return despite(flaw.map_or(faults, |flaw| vec![flaw.to_string()]), Command::Go(Box::new(go)));
        }
        ("position", Some(flaw)) => Command::Refuse(Refusal::of_position(flaw)),
        (_, Some(flaw)) => refuse(flaw.to_string()),
        ("ponderhit", _) => {
            let (go, faults) = go::parse(notation, rest);
            return despite(faults, Command::Signal(Signal::PonderHit(go.clocks)));
        }
        ("position", _) => position(notation, rest).map_or_else(Command::Refuse, Command::Position),
        ("setoption", _) => setting(rest).map_or_else(refuse, Command::Set),
        ("usi" | "uci", _) => Command::Say(Topic::Identity),
        ("isready", _) => Command::Signal(Signal::IsReady),
        ("usinewgame" | "ucinewgame", _) => Command::NewGame,
        ("stop", _) => Command::Signal(Signal::Stop),
        ("gameover", _) => Command::Signal(Signal::StopAll),
        ("quit", _) => Command::Signal(Signal::Quit),
        ("d", _) => Command::Show,
        ("help", _) => Command::Say(Topic::Help),
        // Standard commands that ask for nothing that this engine has.
        ("debug" | "register", _) => return Vec::new(),
        _ => refuse(unknown_command(word)),
    }]
}

fn setting(text: &str) -> Result<Setting, String> {
    let (word, rest) = split_word(text);
    if keyword(word) != "name" {
        return Err(ParseError::unexpected("word after setoption", word, "name NAME value VALUE").to_string());
    }
    let (name, value) = split_at_word(rest, "value");
    Setting::parse(name.trim(), value)
}

fn position(notation: Notation, text: &str) -> Result<GameText, Refusal> {
    let (start, moves) = split_at_word(text, "moves");
    let (kind, fields) = split_word(start);
    let start = match (keyword(kind).as_str(), split_word(fields).0) {
        ("startpos", "") => Ok(PositionText::start()),
        ("startpos", extra) => {
            Err(ParseError::unexpected("text after startpos", extra, "the word moves before any move"))
        }
        ("sfen", _) => PositionText::parse(fields, Notation::Usi),
        ("fen", _) => PositionText::parse(fields, Notation::Uci),
        _ if notation == Notation::Usi => Err(ParseError::unexpected("start", kind, "startpos, or sfen and an SFEN")),
        _ => Err(ParseError::unexpected("start", kind, "startpos, or fen and a FEN")),
    };
    let start = start.map_err(Refusal::of_position)?;
    let read = |(ply, token)| match MoveText::parse(token, notation) {
        _ if ply > GAME_PLIES => Err(Refusal::of_position(format!("a game may have at most {GAME_PLIES} plies"))),
        parsed => parsed.map_err(|error| Refusal::of_position(format!("at ply {ply}, {error}"))),
    };
    Ok(GameText { start, moves: (1..).zip(moves.split_whitespace()).map(read).collect::<Result<_, _>>()? })
}
