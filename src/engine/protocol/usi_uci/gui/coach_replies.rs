//! The JSON replies to the coach commands `hint`, `review`, `judge`, `puzzle`, `pose`, `values`, `chart` and
//! `annotate`.

use serde::Serialize;

use super::export::Exported;
use super::{Reply, teaching};
use crate::coach::{Hint, Judgement, Outlook, PracticeMistake, Praise, Review, Standard, Verdict};
use crate::engine::core::CoachAnswer;
use crate::engine::json::{PuzzleFields, RefutationFields, ValueFields, exact_plies};
use crate::engine::protocol::Output;
use crate::engine::words::Words;
use crate::player::Choice;
use crate::record::Record;
use crate::rules::Move;
use crate::search::Assessment;

pub(in crate::engine::protocol) fn send_coach_answer(answer: &CoachAnswer, words: Words, out: &mut Output) {
    match answer {
        &CoachAnswer::Hint(hint) => out.send(Reply("hint", HintFields::of(hint, words))),
        CoachAnswer::Review(reviews) => {
            let [first, second] = reviews.each_ref().map(|review| ReviewFields::of(review, words));
            out.send(Reply("review", Sides { first, second }));
        }
        CoachAnswer::Judgement(judgement) => {
            let fields = JudgementFields::of(judgement, words, words.attempt(judgement));
            out.send(Reply("judge", JudgeFields { fields, puzzle_text: words.puzzle_attempt(judgement) }));
        }
        CoachAnswer::Puzzle(puzzle) => out.send(Reply("puzzle", PuzzleFields::of(puzzle, words))),
        CoachAnswer::Course(chapters) => out.send(Reply("course", teaching::course(chapters, words.notation))),
        CoachAnswer::Annotated(format, record) => {
            out.send(Reply("annotate", Exported::new(*format, Record::clone(record), words.notation)))
        }
        CoachAnswer::Values(choices, line) => {
            let entry = |&Choice { mv, assessment }| MoveFields {
                r#move: words.notation.move_text(mv),
                fields: VerdictFields::of(assessment, choices.verdict(mv)),
            };
            let moves = choices.moves.iter().map(entry).collect();
            let line = words.notation.move_texts(line);
            out.send(Reply("values", Values { moves, line }));
        }
        CoachAnswer::Chart { plies, turning_point } => {
            let plies = plies.iter().map(|&(assessment, verdict)| VerdictFields::of(assessment, verdict)).collect();
            out.send(Reply("chart", Chart { plies, turning_point: *turning_point }));
        }
    }
}

#[derive(Serialize)]
struct VerdictFields {
    #[serde(flatten)]
    value: ValueFields,
    exact: bool,
    verdict: String,
}

impl VerdictFields {
    fn of(assessment: Assessment, verdict: Verdict) -> Self {
        Self { value: ValueFields::of(assessment), exact: assessment.is_exact(), verdict: verdict.to_string() }
    }
}

#[derive(Serialize)]
struct MoveFields {
    r#move: String,
    #[serde(flatten)]
    fields: VerdictFields,
}

#[derive(Serialize)]
struct Values {
    moves: Vec<MoveFields>,
    line: Vec<String>,
}

#[derive(Serialize)]
struct Chart {
    plies: Vec<VerdictFields>,
    turning_point: Option<usize>,
}

#[derive(Serialize)]
struct HintFields {
    outlook: &'static str,
    /// The piece to move. A piece on the board is given by its square, such as `2c`. A piece that is dropped from the
    /// hand is given by its letter, such as `C`.
    piece: String,
    r#move: String,
    steps: [String; 3],
    threat: Option<String>,
    losing_move: Option<String>,
}

impl HintFields {
    fn of(hint: Hint, words: Words) -> Self {
        let outlook = match hint.outlook {
            Outlook::Win { .. } => "win",
            Outlook::Hopeless => "hopeless",
            Outlook::LionAttacked => "lion_attacked",
            Outlook::TryThreatened => "try_threatened",
            Outlook::Lost => "lost",
            Outlook::Prey => "prey",
            Outlook::Pitfall => "pitfall",
            Outlook::Calm => "calm",
            Outlook::Unclear => "unclear",
        };
        let piece = match hint.mv {
            Move::Step { from, .. } => words.notation.square_text(from),
            Move::Drop { piece, .. } => words.notation.animal_letter(piece.animal()).to_owned(),
        };
        let text = |mv| words.notation.move_text(mv);
        let (threat, losing_move) = (hint.threat.map(text), hint.losing_move.map(text));
        Self { outlook, piece, r#move: text(hint.mv), steps: words.hint_steps(hint), threat, losing_move }
    }
}

#[derive(Serialize)]
struct JudgementFields {
    ply: usize,
    r#move: String,
    best_move: String,
    #[serde(flatten)]
    value: ValueFields,
    best_value: Option<i32>,
    verdict: String,
    good_enough: bool,
    #[serde(flatten)]
    refutation: RefutationFields,
    text: String,
}

impl JudgementFields {
    fn of(judgement: &Judgement, Words { notation, .. }: Words, text: String) -> Self {
        Self {
            ply: judgement.ply,
            r#move: notation.move_text(judgement.played.mv),
            best_move: notation.move_text(judgement.best.mv),
            value: ValueFields::of(judgement.played.assessment),
            best_value: exact_plies(judgement.best.assessment),
            verdict: judgement.verdict.to_string(),
            good_enough: judgement.is_good_enough,
            refutation: RefutationFields::of(judgement.refutation.as_ref(), notation),
            text,
        }
    }
}

#[derive(Serialize)]
struct JudgeFields {
    #[serde(flatten)]
    fields: JudgementFields,
    puzzle_text: String,
}

#[derive(Serialize)]
struct MistakeFields {
    #[serde(flatten)]
    fields: JudgementFields,
    parts: [String; 3],
}

#[derive(Serialize)]
struct Sides {
    first: ReviewFields,
    second: ReviewFields,
}

#[derive(Serialize)]
struct ReviewFields {
    standard: &'static str,
    text: String,
    level: u8,
    exact: bool,
    mistakes: Vec<MistakeFields>,
    more_mistakes: Vec<usize>,
    praise: Option<PraiseFields>,
    practice: Vec<PracticeFields>,
}

#[derive(Serialize)]
struct PracticeFields {
    ply: usize,
    level: u8,
    verdict: String,
    lost_game: bool,
    repeated: bool,
}

impl PracticeFields {
    fn of(&PracticeMistake { ply, level, verdict, lost_game, is_repeated }: &PracticeMistake) -> Self {
        Self { ply, level: level.number(), verdict: verdict.to_string(), lost_game, repeated: is_repeated }
    }
}

#[derive(Serialize)]
struct PraiseFields {
    ply: usize,
    r#move: String,
    text: String,
}

impl ReviewFields {
    fn of(review: &Review, words: Words) -> Self {
        let standard = match review.standard {
            Standard::NoMoves => "no_moves",
            Standard::Flawless => "flawless",
            Standard::Inexact => "inexact",
            Standard::HiddenMistakes => "hidden_mistakes",
            Standard::HarderMistake => "harder_mistake",
            Standard::Mistakes => "mistakes",
        };
        let mistake = |mistake| MistakeFields {
            fields: JudgementFields::of(mistake, words, words.mistake(mistake)),
            parts: words.mistake_parts(mistake),
        };
        let praise = |praise: Praise| PraiseFields {
            ply: praise.ply,
            r#move: words.notation.move_text(praise.played.mv),
            text: words.praise(praise),
        };
        Self {
            standard,
            text: words.review_summary(review),
            level: review.level.number(),
            exact: review.is_exact,
            mistakes: review.mistakes.iter().map(mistake).collect(),
            more_mistakes: review.more_mistakes.clone(),
            praise: review.praise.map(praise),
            practice: review.practice.iter().map(PracticeFields::of).collect(),
        }
    }
}
