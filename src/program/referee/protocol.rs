//! The commands that the referee sends differently under USI and under UCI.

use std::time::Duration;

use super::clock::{MoveLimits, TimeControl};
use crate::notation::Notation;
use crate::rules::{Color, Game};

/// The protocol that an engine speaks. `Display` writes `usi` or `uci`, which is also the protocol's first command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Protocol {
    Usi,
    Uci,
}

impl Protocol {
    pub(crate) fn notation(self) -> Notation {
        match self {
            Self::Usi => Notation::Usi,
            Self::Uci => Notation::Uci,
        }
    }

    /// Returns the conventional name of the option that selects the rule set.
    pub(super) fn variant_option(self) -> &'static str {
        match self {
            Self::Usi => "USI_Variant",
            Self::Uci => "UCI_Variant",
        }
    }

    /// Returns whether the clock's increment is credited before each move instead of after it. USI does not specify
    /// this, but the best-known USI engines assume that it is credited before.
    pub(super) fn advances_increment(self) -> bool {
        self == Self::Usi
    }

    /// Returns the `gameover` command for the engine that played `side`. UCI has no such command.
    pub(super) fn game_over(self, side: Color, winner: Option<Color>) -> Option<String> {
        let result = winner.map_or("draw", |winner| if winner == side { "win" } else { "lose" });
        (self == Self::Usi).then(|| format!("gameover {result}"))
    }

    pub(super) fn position(self, game: &Game) -> String {
        self.notation().position_command(game, 1)
    }

    /// Returns the `go` command for the side `turn`. `left` is the remaining main time of each colour.
    pub(super) fn go(self, limits: &MoveLimits, left: [Duration; 2], turn: Color) -> String {
        let clocks = limits.control.map(|control| match self {
            Self::Usi => usi_clocks(&control, left),
            Self::Uci => uci_clocks(&control, left, turn),
        });
        let depth = limits.depth.map(|depth| format!("depth {depth}"));
        let nodes = limits.nodes.map(|nodes| format!("nodes {nodes}"));
        Vec::from_iter([Some("go".to_owned()), clocks, depth, nodes].into_iter().flatten()).join(" ")
    }
}

/// Returns the time parameters of a USI `go`. USI calls the first player Black.
fn usi_clocks(control: &TimeControl, [first, second]: [Duration; 2]) -> String {
    let [first, second, increment, byoyomi] =
        [first, second, control.increment, control.byoyomi].map(|time| time.as_millis());
    match (control.as_move_time, increment) {
        (true, _) => format!("movetime {byoyomi}"),
        (false, 0) => format!("btime {first} wtime {second} byoyomi {byoyomi}"),
        (false, _) => format!("btime {first} wtime {second} binc {increment} winc {increment}"),
    }
}

/// Returns the time parameters of a UCI `go`. UCI calls the first player White.
///
/// UCI has no byoyomi (extra time for each move). So while the player has main time left, the byoyomi is added to both
/// the time and the increment. Once the main time is used up, the byoyomi is sent as `movetime`.
fn uci_clocks(control: &TimeControl, left: [Duration; 2], turn: Color) -> String {
    // Stockfish treats a time of 0 as no limit.
    let milliseconds = |time: Duration| time.as_millis().max(1);
    if control.as_move_time || left[turn.index()].is_zero() && !control.byoyomi.is_zero() {
        return format!("movetime {}", milliseconds(control.byoyomi));
    }
    let [first, second] = left.map(|left| milliseconds(left + control.byoyomi));
    let increment = (control.increment + control.byoyomi).as_millis();
    format!("wtime {first} btime {second} winc {increment} binc {increment}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Position, RuleSet};

    const BOTH: [Protocol; 2] = [Protocol::Usi, Protocol::Uci];

    fn go([increment, byoyomi]: [u64; 2], left: [u64; 2]) -> [String; 2] {
        let [increment, byoyomi] = [increment, byoyomi].map(Duration::from_millis);
        let limits = MoveLimits {
            control: Some(TimeControl { increment, byoyomi, ..Default::default() }),
            ..MoveLimits::default()
        };
        BOTH.map(|protocol| protocol.go(&limits, left.map(Duration::from_millis), Color::First))
    }

    #[test]
    fn the_first_players_clock_is_btime_under_usi_and_wtime_under_uci() {
        let expected = ["go btime 900 wtime 700 binc 10 winc 10", "go wtime 900 btime 700 winc 10 binc 10"];
        assert_eq!(go([10, 0], [900, 700]), expected);
    }

    #[test]
    fn uci_gets_no_byoyomi_and_no_time_of_zero() {
        assert_eq!(go([0, 100], [0, 700]), ["go btime 0 wtime 700 byoyomi 100", "go movetime 100"]);
        assert_eq!(go([0, 100], [900, 0])[1], "go wtime 1000 btime 100 winc 100 binc 100");
        assert_eq!(go([0, 0], [0, 0])[1], "go wtime 1 btime 1 winc 0 binc 0");
    }

    #[test]
    fn each_protocol_has_its_own_spelling() {
        let mut game = Game::new(Position::from_sfen("l2/2C/+c2/2L b 2GEe 1", RuleSet::Dobutsu).unwrap());
        for text in ["1b1a+", "E*2b"] {
            game.play(game.position().parse_move(text).unwrap()).unwrap();
        }
        let expected = [
            "position sfen l2/2C/+c2/2L b 2GEe 1 moves 1b1a+ E*2b",
            "position fen l2/2C/+c2/2L[GGEe] w - - 0 1 moves c3c4+ E@b3",
        ];
        assert_eq!(BOTH.map(|protocol| protocol.position(&game)), expected);
    }
}
