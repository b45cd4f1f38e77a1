//! The JSON replies to the commands `ladder` (the sequence of puzzle difficulties), `lessons` and `course`, which list
//! teaching material.

use serde_json::{Value, json};

use crate::coach::lessons::{LessonTask, STAGES};
use crate::coach::{Aim, Rung, THEMES};
use crate::engine::course::WrittenChapter;
use crate::notation::Notation;
use crate::record::RecordFormat;
use crate::rules::RuleSet;

pub(super) fn ladder() -> Value {
    let rungs = Rung::all().map(|rung| json!({ "grade": rung.grade(), "up": rung.up().0, "down": rung.down().0 }));
    let themes = THEMES.map(|(theme, grades)| {
        json!({ "theme": theme.to_string(), "kind": Aim::of(theme).name(), "grades": [grades.start(), grades.end()] })
    });
    json!({ "rungs": Value::from_iter(rungs), "themes": themes })
}

pub(super) fn lessons(rules: RuleSet, notation: Notation) -> Value {
    let fields = |task: LessonTask| {
        let wrong = task.position.legal_moves().into_iter().filter(|&mv| !task.is_solved_by(mv));
        let follows = wrong.map(|mv| (notation.move_text(mv), notation.move_texts(&task.after_wrong(mv))));
        json!({
            "sfen": notation.for_sfen().position_text(task.position),
            "goal": task.goal.name(),
            "square": task.square().map(|square| notation.square_text(square)),
            "threat": task.threat().map(|mv| notation.move_text(mv)),
            "solutions": notation.move_texts(&task.solutions()),
            "follows": Value::from_iter(follows),
        })
    };
    let stages =
        STAGES.map(|stage| json!({ "name": stage.name, "tasks": Value::from_iter(stage.tasks(rules).map(fields)) }));
    json!({ "stages": stages })
}

pub(super) fn course(chapters: &[WrittenChapter], notation: Notation) -> Value {
    let lesson =
        |(position, mv)| json!({ "sfen": notation.for_sfen().position_text(position), "move": notation.move_text(mv) });
    let fields = |WrittenChapter { chapter, name, record }: &WrittenChapter| {
        let positions = Value::from_iter(chapter.lessons().map(lesson));
        json!({ "name": name, "part": chapter.part, "positions": positions, "record": RecordFormat::Pgn.text(record) })
    };
    json!({ "chapters": Value::from_iter(chapters.iter().map(fields)) })
}
