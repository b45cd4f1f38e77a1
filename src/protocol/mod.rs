//! The three dialects: text to [`Command`]s, and [`Reply`]s to text.
//!
//! A dialect only translates. It touches no board, clock or I/O.

mod diagram;
mod usi_uci;
mod words;
mod xboard;

pub(crate) use self::usi_uci::breakdown_lines;
use self::xboard::Xboard;
use crate::engine::{Command, Refusal, Reply};
use crate::lines::InputLine;
use crate::notation::Notation;

/// The name that the engine gives. It is ASCII, since some hosts fail on anything else.
const ENGINE_NAME: &str = concat!("Zlapmy Lwa ", env!("CARGO_PKG_VERSION"));

/// The protocol in use.
enum Dialect {
    /// USI and UCI differ only in spellings.
    UsiOrUci(Notation),
    Xboard(Xboard),
}

/// Translates for one host. The first of `usi`, `uci` or `xboard` picks the dialect; until then it is USI.
pub(crate) struct Translator {
    dialect: Dialect,
    /// The word that picked the dialect.
    picked_by: Option<String>,
}

impl Translator {
    pub(crate) fn new() -> Self {
        Self { dialect: Dialect::UsiOrUci(Notation::Usi), picked_by: None }
    }

    /// The commands that `line` stands for.
    pub(crate) fn decode(&mut self, line: &InputLine) -> Vec<Command> {
        let (word, rest) = words::split_word(&line.text);
        if word.is_empty() && line.flaw.is_none() {
            return Vec::new();
        }
        let name = words::keyword(word);
        let asked_for = match name.as_str() {
            "usi" => Some(Dialect::UsiOrUci(Notation::Usi)),
            "uci" => Some(Dialect::UsiOrUci(Notation::Uci)),
            "xboard" => Some(Dialect::Xboard(Xboard::default())),
            _ => None,
        };
        match (asked_for, &self.picked_by) {
            (Some(dialect), None) => (self.dialect, self.picked_by) = (dialect, Some(name.clone())),
            (Some(_), Some(first)) if *first != name => {
                let message =
                    format!("'{name}' comes too late: '{first}' has picked the protocol, so start the engine again");
                return vec![Command::Refuse(Refusal::of(&name, message))];
            }
            _ => {}
        }
        match &mut self.dialect {
            Dialect::UsiOrUci(notation) => usi_uci::decode(*notation, word, rest, line.flaw),
            Dialect::Xboard(xboard) => xboard.decode(word, rest, line.flaw),
        }
    }

    /// The lines that stand for `reply`.
    pub(crate) fn encode(&self, reply: &Reply) -> Vec<String> {
        match &self.dialect {
            Dialect::UsiOrUci(notation) => usi_uci::encode(*notation, reply),
            Dialect::Xboard(xboard) => xboard.encode(reply),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::lines::Lines;

    const WORDS: &str = "(go|position|setoption|name|value|sfen|fen|startpos|moves|depth|btime|mate|perft|ponderhit|level|\
        st|sd|time|option|setboard|usermove|ping|variant|memory|Hash|gle/1c1/1C1/ELG|\\[|\\]|b|-|2c2b|b2b3|:|=|\\.|\
        -?[0-9]{1,25}|\\PC|[\\x00-\\x1f]| | | | | | ){0,14}";

    proptest! {
        #[test]
        fn no_line_panics_a_dialect_or_forges_a_reply(
            dialect in "usi|uci|xboard",
            bytes in prop_oneof![WORDS.prop_map(String::into_bytes), prop::collection::vec(any::<u8>(), 0..80)],
        ) {
            let mut translator = Translator::new();
            for line in Lines::new(&[dialect.as_bytes(), b"\n", &bytes].concat()[..]) {
                for command in translator.decode(&line.unwrap()) {
                    if let Command::Refuse(refusal) = command {
                        let lines = translator.encode(&Reply::Refused(refusal));
                        prop_assert!(lines.len() == 1 && !lines[0].contains(char::is_control), "{lines:?}");
                    }
                }
            }
        }
    }
}
