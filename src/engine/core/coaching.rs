//! Questions for the coach, which take their turn and are stopped as searches are.

use std::sync::{Arc, Mutex, PoisonError};

use super::refusal::Refusal;
use crate::coach::{
    Aim, Coach, Hint, Judgement, MoveValues, Notes, Posed, Puzzle, PuzzleFilter, Puzzles, Review, Verdict,
};
use crate::engine::annotate::annotate;
use crate::engine::input_limits::MAX_REVIEW_PLIES;
use crate::engine::words::Words;
use crate::platform::control::{Control, Step};
use crate::player::{Level, Player, TableWait};
use crate::record::{Record, RecordFormat};
use crate::rules::{Color, Game, IllegalMove, Move};
use crate::search::Assessment;

/// What the coach is asked about.
#[derive(Clone, Debug)]
pub(crate) enum CoachQuery {
    Hint,
    Review,
    Values,
    Chart,
    /// A legal move, which is not played.
    Judge(Move),
    Puzzle {
        filter: PuzzleFilter,
        /// `None` for a puzzle that this engine has not given yet.
        seed: Option<u64>,
    },
    /// The puzzle that the current position makes.
    Pose(Aim),
    /// A record of the current game, to be written in this format with the coach's notes.
    Annotate(Box<Record>, RecordFormat, Words),
}

/// The coach's answer on each [`Topic`].
#[derive(Debug)]
pub(crate) enum CoachAnswer {
    Hint(Hint),
    /// By [`Color::index`].
    Review([Review; 2]),
    /// Every legal move with its value, and the best line.
    Values(MoveValues, Vec<Move>),
    /// The value of each move that was played, and the verdict on it.
    Chart(Vec<(Assessment, Verdict)>),
    Judgement(Judgement),
    Puzzle(Puzzle),
    /// The text of the record.
    Annotated(RecordFormat, String),
}

/// A question to the coach, with all that its answer needs.
pub(super) struct CoachWork {
    query: CoachQuery,
    /// The level of the person who asks.
    level: Level,
    /// A player of its own, so that the answer depends on no earlier search.
    player: Player,
    /// `None` if tables are switched off.
    table: Option<TableWait>,
    /// A review or a chart goes through the game one ply at a time. This is the game up to the next of those.
    replayed: Game,
    /// The valued moves at each ply of `so_far`.
    choices: Vec<MoveValues>,
    /// For a puzzle without a seed: the one that was drawn for it, and the engine's earlier puzzles.
    pub(super) series: Option<(u64, Arc<Mutex<Posed>>)>,
}

impl CoachWork {
    /// Prepares the question about `game`, with the tables of the engine's `player`.
    pub(super) fn new(query: CoachQuery, level: Level, game: &Game, player: &Player) -> Result<Self, Refusal> {
        let table = player.table_entry(game.position()).map(TableWait::new);
        match query {
            CoachQuery::Review | CoachQuery::Chart | CoachQuery::Annotate(..)
                if game.moves().len() > MAX_REVIEW_PLIES =>
            {
                return Err(Refusal::TooLongToReview);
            }
            CoachQuery::Hint | CoachQuery::Values | CoachQuery::Pose(_) if game.outcome().is_some() => {
                return Err(IllegalMove::GameOver.into());
            }
            CoachQuery::Puzzle { .. } | CoachQuery::Pose(_) if table.is_none() => {
                return Err(Refusal::NoTableForPuzzles);
            }
            _ => {}
        }
        // With a table the coach does not search, and in WebAssembly even memory that is never touched has its cost.
        let has_table = table.as_ref().is_some_and(|wait| wait.entry.table().is_some());
        let hash_mebibytes = if has_table { 1 } else { Player::HASH_MEBIBYTES };
        Ok(Self {
            query,
            level,
            player: Player::with_hash(player.tables().clone(), hash_mebibytes).map_err(Refusal::NoMemoryForCoach)?,
            table,
            replayed: Game::new(game.start()),
            choices: Vec::new(),
            series: None,
        })
    }

    /// Waits for the table, values one more ply of a whole game, or answers.
    pub(super) fn step(&mut self, game: &Game, control: &Control) -> Step<Result<CoachAnswer, Refusal>> {
        if let Some(sleep) = self.table.as_mut().and_then(|wait| wait.for_table(control)) {
            return Step::Sleep(sleep);
        }
        // The waiting is over, so the player must neither wait for a missing table nor start to build it.
        let has_table = self.table.as_ref().is_some_and(|wait| wait.entry.table().is_some());
        self.player.set_uses_tables(has_table);

        let covers_whole_game = matches!(self.query, CoachQuery::Review | CoachQuery::Chart);
        let Some(&played) = game.moves().get(self.choices.len()).filter(|_| covers_whole_game) else {
            return Step::Done(self.answer(game, control));
        };
        let mut coach = Coach::new(&mut self.player, self.level).stop_token(control.token.clone());
        self.choices.push(coach.value_moves(&self.replayed, Some(played)));
        self.replayed.play(played).expect("it was legal the first time");
        Step::Again
    }

    fn answer(&mut self, game: &Game, control: &Control) -> Result<CoachAnswer, Refusal> {
        let mut coach = Coach::new(&mut self.player, self.level).stop_token(control.token.clone());
        let plies = self.choices.iter().zip(game.moves());
        Ok(match self.query {
            CoachQuery::Hint => CoachAnswer::Hint(coach.hint(game).ok_or(IllegalMove::GameOver)?),
            CoachQuery::Review => {
                let mut notes = Color::ALL.map(|_| Notes::new(self.level));
                for (index, (choices, &played)) in plies.enumerate() {
                    notes[game.positions()[index].turn().index()].add(index + 1, choices, played);
                }
                CoachAnswer::Review(notes.map(|notes| notes.review(&mut coach, game)))
            }
            CoachQuery::Values => {
                let choices = coach.value_moves(game, None);
                let line = coach.best_line(game, &choices);
                CoachAnswer::Values(choices, line)
            }
            CoachQuery::Chart => {
                CoachAnswer::Chart(plies.map(|(choices, &played)| choices.verdict_on(played)).collect())
            }
            CoachQuery::Judge(mv) => CoachAnswer::Judgement(coach.judge(game, mv)?),
            CoachQuery::Puzzle { filter, seed } => {
                let (seed, posed) = self.series.take().unwrap_or_else(|| (seed.unwrap_or_default(), Arc::default()));
                let mut posed = posed.lock().unwrap_or_else(PoisonError::into_inner);
                let puzzles = Puzzles::new(&mut self.player, game.start().rules(), seed);
                let mut puzzles = puzzles.ok_or(Refusal::NoTableForPuzzles)?;
                puzzles.posed = std::mem::take(&mut posed);
                let puzzle = puzzles.find_among(filter);
                *posed = puzzles.posed;
                CoachAnswer::Puzzle(puzzle?)
            }
            CoachQuery::Pose(aim) => {
                let table =
                    self.table.as_ref().and_then(|wait| wait.entry.table()).ok_or(Refusal::NoTableForPuzzles)?;
                CoachAnswer::Puzzle(Puzzle::posed_by(table, game.position(), aim)?)
            }
            CoachQuery::Annotate(ref mut record, format, words) => {
                annotate(record, &mut coach, words);
                CoachAnswer::Annotated(format, format.text(record))
            }
        })
    }
}
