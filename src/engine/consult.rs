//! Questions for the coach, which are answered on the search thread like any other.

use super::notice::Refusal;
use crate::coach::{Coach, Hint, Judgement, Puzzle, PuzzleKind, Puzzles, Review};
use crate::control::StopToken;
use crate::limits::REVIEW_PLIES;
use crate::notation::MoveText;
use crate::player::{Level, Player};
use crate::rules::{Color, Game, IllegalMove, Position};
use crate::words::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Query {
    pub(crate) topic: Topic,
    /// The person's level, unless it is the one that the engine is set to.
    pub(crate) level: Option<Level>,
    /// It comes back with the advice, for whoever puts that into words.
    pub(crate) language: Language,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Hint,
    Review,
    Judge(MoveText),
    /// Without a seed, the engine's own chance decides.
    Puzzle {
        kind: PuzzleKind,
        seed: Option<u64>,
    },
}

#[derive(Debug)]
pub(crate) enum Advice {
    Hint(Position, Hint),
    /// By [`Color::index`].
    Review([Review; 2]),
    Judgement(Judgement),
    Puzzle(Puzzle),
}

/// A query with all that its answer needs.
pub(super) struct Consultation {
    player: Player,
    topic: Topic,
    level: Level,
    seed: u64,
}

impl Consultation {
    /// `player` lends its table for `position`, and `level` is the engine's.
    pub(super) fn new(query: Query, player: &mut Player, position: Position, level: Level) -> Self {
        let seed = match query.topic {
            Topic::Puzzle { seed, .. } => seed.unwrap_or_else(|| player.draw_seed()),
            _ => 0,
        };
        Self { player: player.deputy(position), topic: query.topic, level: query.level.unwrap_or(level), seed }
    }

    pub(super) fn run(mut self, game: &Game, stop: &StopToken) -> Result<Advice, Refusal> {
        let mut coach = Coach::new(&mut self.player, self.level).stop_token(stop.clone());
        Ok(match self.topic {
            Topic::Review if game.moves().len() > REVIEW_PLIES => return Err(Refusal::TooLongToReview),
            Topic::Review => Advice::Review(Color::ALL.map(|side| coach.review(game, side))),
            Topic::Hint => Advice::Hint(game.position(), coach.hint(game).ok_or(IllegalMove::GameOver)?),
            Topic::Judge(typed) => {
                let mv = typed.resolve_in(game).map_err(|reason| Refusal::IllegalNext { typed, reason })?;
                Advice::Judgement(coach.judge(game, mv)?)
            }
            Topic::Puzzle { kind, .. } => {
                let puzzles = Puzzles::unless_stopped(&mut self.player, game.start().rules(), self.seed, stop);
                Advice::Puzzle(puzzles.ok_or(Refusal::NoTableForPuzzles)?.find(kind))
            }
        })
    }
}
