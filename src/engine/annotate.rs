//! Writes the coach's marks, sentences and better lines into a record.

use std::convert::Infallible;

use crate::coach::{self, Coach, Judgement, Notes};
use crate::engine::words::{Claim, Grade, Language, Words};
use crate::notation::Notation;
use crate::record::{Comment, Mark, NodeId, Record, Tree};
use crate::rules::{Color, Game};

/// A better line that wins is given whole. Of any other, this many plies show the idea.
const BETTER_PLIES: usize = 5;

/// Notes each mistake in the main line that players of the coach's level could have seen, and each player's hardest good move.
///
/// It takes nothing away, and adds nothing that is there.
pub(crate) fn annotate(record: &mut Record, coach: &mut Coach, words: Words) {
    let game = record.game().clone();
    let level = coach.level;
    let nodes = record.tree.line(Tree::ROOT).collect();
    let mut annotator = Annotator { record, nodes, words };
    annotator.write(0, None, |words| words.note_on_game(level.number().into()));

    let mut notes = Color::ALL.map(|_| Notes::new(level));
    let Ok(()) = coach::replay::<Infallible>(&game, |so_far, played| {
        let choices = coach.value_moves(so_far, Some(played));
        notes[so_far.position().turn().index()].add(so_far.moves().len() + 1, &choices, played);
        if choices.compare(played).is_wide {
            let judgement = coach.judge_among(so_far, &choices, played);
            if !judgement.is_good_enough {
                annotator.note_mistake(&judgement, so_far, coach);
            }
        }
        Ok(())
    });
    for notes in notes {
        let review = notes.review(coach, &game);
        // A review may also offer a mistake that lies just beyond the level.
        review.mistakes.iter().for_each(|mistake| annotator.note_mistake(mistake, &game.before(mistake.ply), coach));
        if let Some(praise) = review.praise {
            annotator.note(praise.ply, Mark::GOOD, &Claim::praise(praise));
        }
    }
}

struct Annotator<'a> {
    record: &'a mut Record,
    /// The start, and the node of each ply of the game.
    nodes: Vec<NodeId>,
    words: Words,
}

impl Annotator<'_> {
    /// Notes `mistake`, the next move after `game`, if it is proven to be one.
    fn note_mistake(&mut self, mistake: &Judgement, game: &Game, coach: &mut Coach) {
        let mark = match Grade::proven(mistake.comparison) {
            Some(Grade::Blunder) => Mark::BLUNDER,
            Some(Grade::Mistake) => Mark::MISTAKE,
            _ => return,
        };
        self.note(mistake.ply, mark, &Claim::mistake_with_line(mistake));

        let tree = &mut self.record.tree;
        let before = self.nodes[mistake.ply - 1];
        if tree[before].children.iter().all(|&child| tree[child].mv != Some(mistake.best.mv)) {
            let line = match &mistake.refutation {
                Some(win) if win.is_missed_win => win.moves.clone(),
                _ => coach.line_after(game, mistake.best.mv).into_iter().take(BETTER_PLIES).collect(),
            };
            tree.add_line(before, &line);
        }
    }

    /// Gives the move at `ply` this `mark`, and tells its player these `claims`.
    fn note(&mut self, ply: usize, mark: Mark, claims: &[Claim]) {
        let mover = self.record.game().positions()[ply - 1].turn();
        let name = self.record.player(mover).map(str::to_owned);
        let heading = |words: Words| words.note_for(&name.clone().unwrap_or_else(|| words.analyze_unnamed(mover)));
        self.record.tree[self.nodes[ply]].add_mark(mark);
        self.write(ply, Some(&heading), |words| format!("{} {}", heading(words), words.tell(claims)));
    }

    /// Adds a line of `text` to the comment after `ply`.
    ///
    /// The same text in another language or notation gives way to it. Any other line with its `heading` was written for
    /// another level or has been edited, and is left as the only one.
    fn write(&mut self, ply: usize, heading: Option<&dyn Fn(Words) -> String>, text: impl Fn(Words) -> String) {
        let spellings =
            |language| [Notation::Usi, Notation::Uci].map(|notation| Words { language, notation, ..self.words });
        let all_words = Language::ALL.map(spellings).concat();
        let has_heading =
            |line: &str| heading.is_some_and(|it| all_words.iter().any(|&words| line.starts_with(&it(words))));
        let new = text(self.words);
        let comment = &mut self.record.tree[self.nodes[ply]].comment;
        let mut written = Comment::default();
        let mut is_there = false;
        for line in comment.lines() {
            let is_same = all_words.iter().any(|&words| text(words) == line);
            is_there |= is_same || has_heading(line);
            written.add(if is_same { &new } else { line });
        }
        if !is_there {
            written.add(&new);
        }
        *comment = written;
    }
}
