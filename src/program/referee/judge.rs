//! Counts each side's blunders by the table: the moves that make the result worse.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::game::Played;
use crate::coach::{BlunderCount, Coach};
use crate::platform::control::StopToken;
use crate::player::{Level, Player};

/// Its clones share one player: a verdict takes a tenth of a millisecond, so one keeps up with many games.
#[derive(Clone)]
pub(crate) struct Judge(Arc<Mutex<Player>>);

impl Judge {
    /// `player` must have loaded every table that the games need: a build would take the processor from them.
    pub(crate) fn new(player: Player) -> Self {
        Self(Arc::new(Mutex::new(player)))
    }

    /// The player, once no other thread is asking it.
    pub(crate) fn player(&self) -> MutexGuard<'_, Player> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The blunders after the opening, by colour, unless `stop` comes first.
    pub(super) fn blunders(&self, played: &Played, stop: &StopToken) -> Option<[BlunderCount; 2]> {
        let mut player = self.player();
        let mut coach = Coach::new(&mut player, Level::PERFECT);
        let mut so_far = played.game.before(played.opening_plies + 1);
        let mut blunders = [BlunderCount::default(); 2];
        for &mv in played.moves() {
            if stop.is_stopped() {
                return None;
            }
            let choices = coach.value_moves(&so_far, Some(mv));
            blunders[so_far.position().turn().index()] += BlunderCount::of_move(&choices, mv);
            so_far.play(mv).expect("it was legal the first time");
        }
        Some(blunders)
    }
}
