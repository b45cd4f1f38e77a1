//! One copy of the engine that is rated, and the player that meets it and judges its moves.

use std::iter::{self, Enumerate};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::vec;

use rand::RngExt;

use super::terms::{Answer, Rating, RatingEvent};
use crate::coach::Coach;
use crate::player::{Level, Player, Rng};
use crate::program::referee::clock::{GameClock, Pace};
use crate::program::referee::contestant::{Contestant, Introduction, Launcher};
use crate::program::referee::engine::RunningEngine;
use crate::program::referee::event::{Finished, MatchError};
use crate::program::referee::game::{self, DEFAULT_MAX_PLIES, Mover, Paced, Reason, Turn};
use crate::program::referee::process::Transcript;
use crate::program::referee::stats::Results;
use crate::program::referee::terms::Seat;
use crate::rules::{Color, Game, Position};
use crate::search::Limits;

/// What the examiners share: the work that is left, and the results by which the next opponent is chosen.
pub(super) struct Schedule {
    games_taken: usize,
    positions: Enumerate<vec::IntoIter<Position>>,
    results: Results,
    rng: Rng,
}

enum Task {
    /// The games with these numbers, from 0, against a level that has this seed.
    Pair { games: Range<usize>, opponent: Level, seed: u64 },
    /// A position of the test set, with its place there.
    Position(usize, Position),
}

impl Schedule {
    pub(super) fn new(positions: Vec<Position>, rng: Rng) -> Self {
        Self { games_taken: 0, positions: positions.into_iter().enumerate(), results: Results::default(), rng }
    }

    fn next_task(&mut self, terms: &Rating) -> Option<Task> {
        if terms.stop.is_stopped() {
            None
        } else if self.games_taken < terms.games {
            let games = self.games_taken..terms.games.min(self.games_taken + 2);
            self.games_taken = games.end;
            Some(Task::Pair { games, opponent: self.results.next_opponent(&mut self.rng), seed: self.rng.random() })
        } else {
            self.positions.next().map(|(index, position)| Task::Position(index, position))
        }
    }
}

pub(super) struct Examiner<'a> {
    terms: &'a Rating,
    contestant: Contestant<'a>,
    player: Player,
}

type Report<'a> = &'a dyn Fn(RatingEvent);

impl<'a> Examiner<'a> {
    /// Starts the engine. `number` counts its copies from 1, and names their logs.
    pub(super) fn seat(terms: &'a Rating, number: usize, player: Player) -> Result<Self, MatchError> {
        let Rating { entrant, openings, ready_timeout, log_folder, stop, .. } = terms;
        let transcript = Transcript::of_copy(log_folder.as_deref(), "engine", number)?;
        let launcher = Launcher { entrant, rules: openings.rules(), ready_timeout: *ready_timeout, stop, transcript };
        let contestant = Contestant::start(launcher).map_err(|failure| MatchError::Unready(Seat::One, failure))?;
        Ok(Self { terms, contestant, player })
    }

    pub(super) fn introduction(&self) -> &Introduction {
        &self.contestant.introduction
    }

    /// Does each task that no other examiner has taken.
    pub(super) fn work(mut self, schedule: &Mutex<Schedule>, report: Report) -> Result<(), MatchError> {
        let schedule = || schedule.lock().unwrap_or_else(PoisonError::into_inner);
        let terms = self.terms;
        for task in iter::from_fn(|| schedule().next_task(terms)) {
            match task {
                Task::Pair { games, opponent, seed } => {
                    self.player.set_seed(seed);
                    for index in games {
                        let Some(finished) = self.play(index, opponent, report)? else { return Ok(()) };
                        schedule().results.against(opponent).add(index, finished.played.winner);
                        report(RatingEvent::Game(opponent, finished));
                    }
                }
                Task::Position(index, position) => {
                    self.ask(index, position, report)?.into_iter().map(RatingEvent::Answer).for_each(report)
                }
            }
            self.contestant.check_log()?;
        }
        Ok(())
    }

    fn ready(&mut self, title: &str, report: Report) -> Result<RunningEngine, MatchError> {
        let taken = self.contestant.take(title, |failure| report(RatingEvent::Restart(failure)));
        taken.map_err(|failure| MatchError::Unready(Seat::One, failure))
    }

    /// Plays game number `index`, unless the rating is stopped first.
    fn play(&mut self, index: usize, level: Level, report: Report) -> Result<Option<Finished>, MatchError> {
        let Rating { entrant, openings, stop, .. } = self.terms;
        let engine = self.ready(&format!("game {}", index + 1), report)?;
        let side = Seat::One.side(index);
        let limits = Limits::new().stop_token(stop.clone());
        let mut movers: [&mut dyn Mover; 2] = [
            &mut Paced(&engine, &entrant.pace),
            &mut Opponent { player: &mut self.player, level, limits, pace: &entrant.pace },
        ];
        let mut names = [engine.name.clone(), format!("Level {level}")];
        if side == Color::Second {
            movers.reverse();
            names.reverse();
        }
        let played = game::play(movers, openings.of_pair(index / 2), DEFAULT_MAX_PLIES);
        let postmortem =
            self.contestant.put_back(engine, played.as_ref().is_some_and(|played| played.forfeited_by(side)));
        Ok(played.map(|played| Finished { index, names, played, blunders: None, postmortem }))
    }

    /// Asks for a move in position number `index`, as at the start of a game, unless the rating is stopped first.
    fn ask(&mut self, index: usize, position: Position, report: Report) -> Result<Option<Answer>, MatchError> {
        let engine = self.ready(&format!("position {}", index + 1), report)?;
        let game = Game::new(position);
        let mut mover = Paced(&engine, &self.terms.entrant.pace);
        let turn = mover.take_turn(&game, &mut [mover.clock(); 2]);
        let forfeited = turn.as_ref().is_some_and(|turn| turn.as_ref().is_err_and(Reason::is_forfeit));
        let postmortem = self.contestant.put_back(engine, forfeited);
        let judge =
            |mv| Coach::new(&mut self.player, Level::PERFECT).judge(&game, mv).expect("a mover gives only legal moves");
        Ok(turn.map(|turn| Answer { index, position, judgement: turn.map(judge), postmortem }))
    }
}

/// A level, which plays from the table within this process and whose clock never runs.
struct Opponent<'a> {
    player: &'a mut Player,
    level: Level,
    limits: Limits,
    /// The engine's, so that the engine is told of two like clocks.
    pace: &'a Pace,
}

impl Mover for Opponent<'_> {
    fn clock(&self) -> GameClock {
        GameClock::new(self.pace, false)
    }

    fn take_turn(&mut self, game: &Game, _: &mut [GameClock; 2]) -> Turn {
        self.player.choose(game, self.level, &self.limits).map(|choice| Ok(choice.mv))
    }
}
