//! The work behind the coach commands, such as `hint` and `review`. They are queued and stopped like searches.

use std::sync::{Arc, Mutex, PoisonError};

use super::refusal::Refusal;
use crate::coach::{
    Aim, Coach, Hint, Judgement, MoveValues, Puzzle, PuzzleFilter, PuzzleHistory, Puzzles, Review, ReviewBuilder,
    Verdict,
};
use crate::engine::annotate::annotate;
use crate::engine::course::{self, WrittenChapter};
use crate::engine::input_limits::MAX_REVIEW_PLIES;
use crate::engine::words::Words;
use crate::platform::control::{Control, Step};
use crate::player::{Level, Player, TableWait};
use crate::record::{Record, RecordFormat};
use crate::rules::{Color, Game, IllegalMove, Move};
use crate::search::Assessment;

/// What a coach command asks for.
#[derive(Clone, Debug)]
pub(crate) enum CoachQuery {
    /// A hint. If the position is a puzzle, the `Aim` is the puzzle's task: to win or to defend.
    Hint(Option<Aim>),
    Review,
    Values,
    Chart,
    /// A judgement of how good this legal move is. The move is not played.
    Judge(Move),
    Puzzle {
        filter: PuzzleFilter,
        /// The seed that selects the puzzle. `None` asks for any puzzle that this engine has not returned before.
        seed: Option<u64>,
    },
    /// A puzzle made from the current position. The `Aim` is the puzzle's task: to win or to defend.
    Pose(Aim),
    /// The course for the current rule set.
    Course(Words),
    /// An annotated copy of the current game's record: the coach adds its comments, and writes the record in the given
    /// format.
    Annotate(Box<Record>, RecordFormat, Words),
}

/// The arguments that coach commands have in common.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CoachOptions {
    /// The level of the person who is coached. `None` uses the engine's `Skill_Level`.
    pub(crate) level: Option<Level>,
    /// Whether the command must not wait for a missing table, nor start to load it (the argument `wait off`). It is
    /// then answered only if a search settles the answer.
    pub(crate) is_immediate: bool,
}

/// The coach's answer to a [`CoachQuery`].
#[derive(Debug)]
pub(crate) enum CoachAnswer {
    Hint(Hint),
    /// A review of each player's moves, indexed by [`Color::index`].
    Review([Review; 2]),
    /// Every legal move with its value, followed by the sequence of moves that best play leads to.
    Values(MoveValues, Vec<Move>),
    Chart {
        /// For each move that was played: its value, and the verdict on it, such as good or blunder.
        plies: Vec<(Assessment, Verdict)>,
        /// The last ply that is proven to have changed the result under best play, for example from a win to a draw.
        /// Plies are counted from 1.
        turning_point: Option<usize>,
    },
    Judgement(Judgement),
    Puzzle(Puzzle),
    Course(Vec<WrittenChapter>),
    /// The annotated record, and the format in which to write it.
    Annotated(RecordFormat, Box<Record>),
}

/// A coach command in progress. It owns everything that is needed to compute the answer, except for the game.
pub(super) struct CoachWork {
    query: CoachQuery,
    /// The level of the person who is being coached.
    level: Level,
    /// See [`CoachOptions::is_immediate`].
    is_immediate: bool,
    /// The coach's own search engine. Its hash table starts empty, so that earlier searches cannot affect the answer.
    player: Player,
    /// Tracks the waiting for the game's tablebase to load. It is `None` if tablebases are switched off.
    table: Option<TableWait>,
    /// The part of the game that has been evaluated so far. The commands `review` and `chart` replay the game into this
    /// field, one ply for each call of `step`.
    replayed: Game,
    /// For each ply of `replayed`, the values of the moves that were legal at that ply.
    choices: Vec<MoveValues>,
    /// Set only for a `puzzle` command without a seed: a random seed to use, and the earlier puzzles that must not be
    /// repeated.
    pub(super) series: Option<(u64, Arc<Mutex<PuzzleHistory>>)>,
}

impl CoachWork {
    /// Prepares to answer `query` about `game`, using the same tablebases as `player`. Fails if the query cannot be
    /// answered, for example if it asks for a hint in a finished game.
    pub(super) fn new(
        query: CoachQuery,
        level: Level,
        is_immediate: bool,
        game: &Game,
        player: &Player,
    ) -> Result<Self, Refusal> {
        let table = player.table_entry(game.position()).map(TableWait::new);
        match query {
            CoachQuery::Review | CoachQuery::Chart | CoachQuery::Annotate(..)
                if game.moves().len() > MAX_REVIEW_PLIES =>
            {
                return Err(Refusal::TooLongToReview);
            }
            CoachQuery::Hint(_) | CoachQuery::Values | CoachQuery::Pose(_) if game.outcome().is_some() => {
                return Err(IllegalMove::GameOver.into());
            }
            CoachQuery::Puzzle { .. } | CoachQuery::Pose(_) if table.is_none() && !is_immediate => {
                return Err(Refusal::NoTableForPuzzles);
            }
            _ => {}
        }
        // With a tablebase the coach does not search, and without one its searches are short, so a small hash table is
        // enough. The size matters in WebAssembly, where allocated memory has a cost even if it is never touched.
        let has_table = table.as_ref().is_some_and(|wait| wait.entry.table().is_some());
        let hash_mebibytes = if has_table { 1 } else { 4 };
        Ok(Self {
            query,
            level,
            is_immediate,
            player: Player::with_hash(player.tables().clone(), hash_mebibytes).map_err(Refusal::NoMemoryForCoach)?,
            table,
            replayed: Game::new(game.start()),
            choices: Vec::new(),
            series: None,
        })
    }

    /// Does one step of the work. A step waits for the tablebase, or evaluates the next ply for the command `review` or
    /// `chart`, or returns the answer.
    pub(super) fn step(&mut self, game: &Game, control: &Control) -> Step<Result<CoachAnswer, Refusal>> {
        if let Some(sleep) = self.table.as_mut().filter(|_| !self.is_immediate).and_then(|wait| wait.for_table(control))
        {
            return Step::Sleep(sleep);
        }
        // The wait for the table has ended. If the table is still missing, switch tables off, so that the player
        // neither waits again nor starts a build.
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
        let table = self.player.table_entry(game.position()).and_then(|entry| entry.table()).cloned();
        let is_immediate = self.is_immediate;
        let check = |is_settled: bool| if is_settled || !is_immediate { Ok(()) } else { Err(Refusal::NeedsTable) };
        let mut coach = Coach::new(&mut self.player, self.level).stop_token(control.token.clone());
        let plies = self.choices.iter().zip(game.moves());
        Ok(match self.query {
            CoachQuery::Hint(aim) => {
                coach.aim = aim;
                let hint = coach.hint(game).ok_or(IllegalMove::GameOver)?;
                check(hint.is_settled)?;
                CoachAnswer::Hint(hint)
            }
            CoachQuery::Review => {
                let mut notes = Color::ALL.map(|_| ReviewBuilder::new(self.level));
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
                let turned = plies.clone().rposition(|(choices, &played)| choices.changes_result(played) == Some(true));
                let plies =
                    plies.map(|(choices, &played)| (choices.value_of(played), choices.verdict(played))).collect();
                CoachAnswer::Chart { plies, turning_point: turned.map(|index| index + 1) }
            }
            CoachQuery::Judge(mv) => {
                let judgement = coach.judge(game, mv)?;
                check(judgement.is_settled)?;
                CoachAnswer::Judgement(judgement)
            }
            CoachQuery::Puzzle { .. } | CoachQuery::Pose(_) if table.is_none() && !is_immediate => {
                return Err(Refusal::NoTableForPuzzles);
            }
            CoachQuery::Puzzle { filter, seed } => {
                let (seed, posed) = self.series.take().unwrap_or_else(|| (seed.unwrap_or_default(), Arc::default()));
                let mut posed = posed.lock().unwrap_or_else(PoisonError::into_inner);
                let mut puzzles = Puzzles::with_table(game.start().rules(), table, seed);
                puzzles.posed = std::mem::take(&mut posed);
                let puzzle = puzzles.find_among(filter);
                *posed = puzzles.posed;
                CoachAnswer::Puzzle(puzzle?)
            }
            CoachQuery::Pose(aim) => {
                CoachAnswer::Puzzle(Puzzle::from_position(table.as_deref(), game.position(), aim)?)
            }
            CoachQuery::Course(words) => {
                CoachAnswer::Course(course::write(table.as_deref().ok_or(Refusal::NoTableForCourse)?, words))
            }
            CoachQuery::Annotate(ref mut record, format, words) => {
                annotate(record, &mut coach, words);
                CoachAnswer::Annotated(format, record.clone())
            }
        })
    }
}
