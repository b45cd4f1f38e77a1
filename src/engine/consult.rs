//! Questions for the coach, which are answered on the search thread like any other.

use super::refusal::Refusal;
use crate::coach::{Choices, Coach, Hint, Judgement, Puzzle, PuzzleKind, Puzzles, Review, Verdict};
use crate::control::StopToken;
use crate::limits::REVIEW_PLIES;
use crate::notation::MoveText;
use crate::player::{Level, Player};
use crate::rules::{Color, Game, IllegalMove, Move, Position};
use crate::search::Assessment;
use crate::tablebase::Tablebases;
use crate::words::Words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Query {
    pub(crate) topic: Topic,
    /// The person's level, unless it is the one that the engine is set to.
    pub(crate) level: Option<Level>,
    /// They come back with the advice, for whoever spells that.
    pub(crate) words: Words,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Hint,
    Review,
    Values,
    Chart,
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
    /// With the best line.
    Values(Choices, Vec<Move>),
    /// The worth of each move that was played, and the verdict on it.
    Chart(Vec<(Assessment, Verdict)>),
}

/// A query with all that its answer needs.
pub(super) struct Consultation {
    tables: Tablebases,
    uses_tables: bool,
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
        Self {
            tables: player.tables().clone(),
            uses_tables: player.table_entry(position).is_some(),
            topic: query.topic,
            level: query.level.unwrap_or(level),
            seed,
        }
    }

    pub(super) fn run(self, game: &Game, stop: &StopToken) -> Result<Advice, Refusal> {
        let mut player = Player::with_tables(self.tables).map_err(|_| Refusal::CoachFailed)?;
        player.set_uses_tables(self.uses_tables);
        let mut coach = Coach::new(&mut player, self.level).stop_token(stop.clone());
        Ok(match self.topic {
            Topic::Review | Topic::Chart if game.moves().len() > REVIEW_PLIES => return Err(Refusal::TooLongToReview),
            Topic::Review => Advice::Review(Color::ALL.map(|side| coach.review(game, side))),
            Topic::Values if game.outcome().is_some() => return Err(IllegalMove::GameOver.into()),
            Topic::Values => {
                let choices = coach.choices(game, None);
                let line = coach.best_line(game, &choices);
                Advice::Values(choices, line)
            }
            Topic::Chart => Advice::Chart(coach.verdicts(game)),
            Topic::Hint => Advice::Hint(game.position(), coach.hint(game).ok_or(IllegalMove::GameOver)?),
            Topic::Judge(typed) => {
                let mv = typed.resolve_in(game).map_err(|reason| Refusal::IllegalNext { typed, reason })?;
                Advice::Judgement(coach.judge(game, mv)?)
            }
            Topic::Puzzle { kind, .. } => {
                let puzzles = Puzzles::unless_stopped(&mut player, game.start().rules(), self.seed, stop);
                Advice::Puzzle(puzzles.ok_or(Refusal::NoTableForPuzzles)?.find(kind))
            }
        })
    }
}
