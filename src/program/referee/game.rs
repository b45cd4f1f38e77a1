//! A finished game, and which engine played which side in it.

use super::process::ExitReport;
use super::reason::Reason;
use crate::coach::{self, BlunderCount, Coach};
use crate::platform::control::StopToken;
use crate::player::{Level, Player};
use crate::rules::{Color, Game, Move, Position};

/// The default number of plies after which a game is a draw.
pub(crate) const DEFAULT_MAX_PLIES: usize = 1000;

/// Identifies one of the two participants, regardless of which colour it has in a particular game.
///
/// In `match`, the seats are the first and the second engine on the command line. In `rate`, seat one is the engine
/// being rated, and seat two is its built-in opponent. `Display` writes `1` or `2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum Seat {
    #[strum(to_string = "1")]
    One,
    #[strum(to_string = "2")]
    Two,
}

impl Seat {
    pub(crate) const ALL: [Self; 2] = [Self::One, Self::Two];

    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// Returns the colour that this participant has in the game with this index. `Seat::One` is the first player in the
    /// games with an even index.
    pub(crate) const fn side(self, game_index: usize) -> Color {
        Color::ALL[(game_index + self.index()) % 2]
    }

    /// Returns the seat that plays `side` in the game with this index.
    pub(crate) const fn playing(side: Color, game_index: usize) -> Self {
        Self::ALL[(game_index + side.index()) % 2]
    }
}

/// A game of `match` or `rate` that has been played to its end.
#[derive(Clone, Debug)]
pub(crate) struct FinishedGame {
    /// The game's place in the schedule, counted from 0. Games `2n` and `2n + 1` are a pair, with the same opening.
    pub(crate) index: usize,
    /// The whole game, including the moves of its opening.
    pub(crate) game: Game,
    /// How many of the game's moves belong to the opening that the players were given.
    pub(crate) opening_plies: usize,
    /// `None` for a draw.
    pub(crate) winner: Option<Color>,
    pub(crate) reason: Reason,
    /// In `rate`, the level of the built-in opponent that the engine played against. `None` in a match.
    pub(crate) level: Option<Level>,
    /// For each colour, how many moves exceeded the clock, but by less than the allowed margin, and so did not lose the
    /// game.
    pub(crate) late_moves: [u32; 2],
    /// The blunders of each colour. `None` if they were not counted.
    pub(crate) blunders: Option<[BlunderCount; 2]>,
    /// The exit status and stderr of the engine that forfeited the game. `None` if there was no forfeit, or if the
    /// engine left neither.
    pub(crate) exit_report: Option<ExitReport>,
}

impl FinishedGame {
    /// Creates a finished game, and derives its winner from `reason`. The fields for the level, late moves, blunders
    /// and exit report start empty.
    pub(crate) fn new(index: usize, game: Game, opening_plies: usize, reason: Reason) -> Self {
        let winner = match reason {
            Reason::Rule(_) | Reason::MoveLimit => game.outcome().and_then(|outcome| outcome.winner()),
            _ => Some(!game.position().turn()),
        };
        let late_moves = [0; 2];
        Self { index, game, opening_plies, winner, reason, level: None, late_moves, blunders: None, exit_report: None }
    }

    /// Returns the side that `seat` played.
    pub(crate) fn side(&self, seat: Seat) -> Color {
        seat.side(self.index)
    }

    /// Returns the seat that played `side`.
    pub(crate) fn seat(&self, side: Color) -> Seat {
        Seat::playing(side, self.index)
    }

    /// Returns the seat that lost, or `None` for a draw.
    pub(crate) fn loser(&self) -> Option<Seat> {
        self.winner.map(|winner| self.seat(!winner))
    }

    /// Returns the position after the prescribed opening moves, where the players began to choose their own moves.
    pub(crate) fn start(&self) -> Position {
        self.game.positions()[self.opening_plies]
    }

    /// Returns the moves after the opening.
    pub(crate) fn moves(&self) -> &[Move] {
        &self.game.moves()[self.opening_plies..]
    }

    /// Counts each colour's blunders after the opening. Returns `None` if `stop` is triggered first.
    pub(crate) fn count_blunders(&self, player: &mut Player, stop: &StopToken) -> Option<[BlunderCount; 2]> {
        let mut coach = Coach::new(player, Level::PERFECT);
        let mut blunders = [BlunderCount::default(); 2];
        let counted = coach::replay_after(&self.game, self.opening_plies, |so_far, played| {
            let choices = coach.value_moves(so_far, Some(played));
            blunders[so_far.position().turn().index()] += BlunderCount::of_move(&choices, played);
            if stop.is_stopped() { Err(()) } else { Ok(()) }
        });
        counted.is_ok().then_some(blunders)
    }
}
