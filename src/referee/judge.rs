//! Counts each side's blunders by the table: the moves that make the result worse.

use std::sync::{Mutex, PoisonError};

use crate::control::StopToken;
use crate::player::Player;
use crate::review::{Choices, Verdict};
use crate::rules::Game;

/// All pairings share one, since each player would hold its own copy of the tables.
pub(crate) struct Judge(Mutex<Player>);

impl Judge {
    /// `player` must have loaded every table that the games need: a build would take the processor from them.
    pub(crate) fn new(player: Player) -> Self {
        Self(Mutex::new(player))
    }

    /// The blunders of `game` by colour, unless `stop` comes first.
    pub(super) fn blunders(&self, game: &Game, stop: &StopToken) -> Option<[u32; 2]> {
        let mut player = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (mut so_far, mut blunders) = (Game::new(game.start()), [0; 2]);
        for &played in game.moves() {
            if stop.is_stopped() {
                return None;
            }
            let (_, verdict) = Choices::of(&mut player, &so_far, Some(played)).judge(played);
            blunders[so_far.position().turn().index()] += u32::from(verdict == Verdict::Blunder);
            so_far.play(played).expect("it was legal the first time");
        }
        Some(blunders)
    }
}
