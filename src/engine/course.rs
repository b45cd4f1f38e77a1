//! Writes the chapters of the course as game records, with the coach's reason for each of the learner's moves.

use rustc_hash::FxHashMap;

use crate::coach::course::{self, Chapter, Reason};
use crate::engine::words::{Claim, MoveParts, Words};
use crate::record::{Record, Tree};
use crate::rules::{Color, Game};
use crate::tablebase::Tablebase;

/// A chapter of the course in one language.
#[derive(Debug)]
pub(crate) struct WrittenChapter {
    pub(crate) chapter: &'static Chapter,
    /// The chapter's first moves, such as `1. giraffe 1c 2. lion 3b … 9. chick 2b`.
    pub(crate) name: String,
    pub(crate) record: Record,
}

/// Returns the chapters in teaching order. `table` must be that of the full set of pieces.
pub(crate) fn write(table: &Tablebase, words: Words) -> Vec<WrittenChapter> {
    let mut comments = FxHashMap::default();
    let mut written = Vec::new();
    for (number, chapter) in (1..).zip(course::chapters(table)) {
        let name = name(chapter, words);
        // The first line that no other line continues becomes the main line.
        let continues = |pair: &&[Game]| pair[1].moves().starts_with(pair[0].moves());
        let main_line = &chapter.lines[chapter.lines.windows(2).take_while(continues).count()];
        let mut record = Record::new(main_line.clone())
            .with_tag("Event", words.course_chapter(number, &name))
            .with_tag(Record::OPENING_PLIES, chapter.shared_plies.to_string())
            .with_tag(Record::PRACTICE_SIDE, Color::Second.side_name());
        for line in &chapter.lines {
            let mut node = Tree::ROOT;
            for (&position, &mv) in line.positions().iter().zip(line.moves()) {
                node = record.tree.follow(node, mv);
                if position.turn() == Color::Second && record.tree[node].comment.text().is_empty() {
                    let explain = || words.tell(&Claim::course_move(&Reason::of(table, position, mv)));
                    record.tree[node].comment.add(comments.entry(position).or_insert_with(explain));
                }
            }
        }
        written.push(WrittenChapter { chapter, name, record });
    }
    written
}

/// Names a chapter by the first moves of its game, and by the move that leads to its first question.
fn name(chapter: &Chapter, words: Words) -> String {
    const FIRST_PLIES: usize = 3;
    let line = &chapter.lines[0];
    let named = |ply: usize| {
        format!("{}. {}", ply + 1, words.named_move(MoveParts::of(line.positions()[ply], line.moves()[ply])))
    };
    let first = Vec::from_iter((0..chapter.shared_plies.min(FIRST_PLIES)).map(named)).join(" ");
    if chapter.shared_plies > FIRST_PLIES { format!("{first} … {}", named(chapter.shared_plies - 1)) } else { first }
}
