//! Annotates a saved game with the coach's marks (such as `?`), comments and better variations.

use std::convert::Infallible;

use crate::coach::{self, Coach, Judgement, ReviewBuilder, Verdict};
use crate::engine::words::{Claim, Words};
use crate::record::{Comment, Mark, NodeId, Record, Tree};
use crate::rules::{Color, Game};

/// The maximum length, in plies, of a variation that shows a better move. A variation that shows a missed win is the
/// exception: it is written to the end of the game.
const BETTER_PLIES: usize = 5;

/// Annotates the record's main line. A mistake is annotated if a person who plays at `coach.level` could have seen it.
/// For each player, the good move that was hardest to find is annotated too.
///
/// Existing marks, comments and variations are kept, and annotating a record twice adds no duplicates.
pub(crate) fn annotate(record: &mut Record, coach: &mut Coach, words: Words) {
    let game = record.game().clone();
    let level = coach.level;
    let opening_plies = record.opening_plies();
    let nodes = record.tree.line(Tree::ROOT).collect();
    let mut annotator = Annotator { record, nodes, words };
    annotator.write(0, None, |words| words.note_on_game(level.number().into()));

    let mut notes = Color::ALL.map(|_| ReviewBuilder::new(level));
    let Ok(()) = coach::replay_after::<Infallible>(&game, opening_plies, |so_far, played| {
        let choices = coach.value_moves(so_far, Some(played));
        notes[so_far.position().turn().index()].add(so_far.moves().len() + 1, &choices, played);
        if choices.compare(played).is_mistake {
            let judgement = coach.judge_among(so_far, &choices, played);
            if !judgement.is_good_enough {
                annotator.note_mistake(&judgement, so_far, coach);
            }
        }
        Ok(())
    });
    for notes in notes {
        let review = notes.review(coach, &game);
        if !review.is_exact {
            annotator.write(0, None, |words| words.say(&Claim::ReviewUnsure));
        }
        // The loop above skipped mistakes that are too hard to see at this level. A review may still list such a
        // mistake, if it is only slightly too hard.
        review.mistakes.iter().for_each(|mistake| annotator.note_mistake(mistake, &game.before(mistake.ply), coach));
        if let Some(praise) = review.praise {
            annotator.note(praise.ply, Mark::GOOD, &Claim::praise(praise));
        }
    }
}

struct Annotator<'a> {
    record: &'a mut Record,
    /// The nodes of the main line: index 0 is the start position, and index `n` is ply number `n`.
    nodes: Vec<NodeId>,
    words: Words,
}

impl Annotator<'_> {
    /// Adds a mark, a comment and a better variation to `mistake`. `game` is the game just before that move.
    ///
    /// The mark is `??` only if the move is proven to worsen the result, and `?` otherwise.
    fn note_mistake(&mut self, mistake: &Judgement, game: &Game, coach: &mut Coach) {
        let is_blunder = mistake.comparison.proven_verdict() == Some(Verdict::Blunder);
        let mark = if is_blunder { Mark::BLUNDER } else { Mark::MISTAKE };
        self.note(mistake.ply, mark, &Claim::mistake_with_line(mistake));

        let tree = &mut self.record.tree;
        let before = self.nodes[mistake.ply - 1];
        if tree[before].children.iter().all(|&child| tree[child].mv != Some(mistake.best.mv)) {
            let line = match &mistake.refutation {
                Some(win) if win.is_missed_win => win.moves.clone(),
                _ => coach.line_after(game, mistake.best).into_iter().take(BETTER_PLIES).collect(),
            };
            tree.add_line(before, &line);
        }
    }

    /// Adds `mark` to the move at `ply`, and adds the sentences `claims` to that move's comment. The sentences are
    /// addressed to the player who made the move.
    fn note(&mut self, ply: usize, mark: Mark, claims: &[Claim]) {
        let mover = self.record.game().positions()[ply - 1].turn();
        let name = self.record.player(mover).map(str::to_owned);
        let heading = |words: Words| words.note_for(&name.clone().unwrap_or_else(|| words.analyze_unnamed(mover)));
        self.record.tree[self.nodes[ply]].add_mark(mark);
        self.write(ply, Some(&heading), |words| words.paragraph([heading(words), words.tell(claims)]));
    }

    /// Adds `text` as a line of the comment on the move at `ply`.
    ///
    /// If the comment already has the same text in another language or notation, that line is replaced. If the comment
    /// has a different line that starts with `heading`, that line is kept and nothing is added. Such a line was written
    /// by an earlier run at another level, or was edited by the user.
    fn write(&mut self, ply: usize, heading: Option<&dyn Fn(Words) -> String>, text: impl Fn(Words) -> String) {
        let all_words = Vec::from_iter(Words::all());
        let has_heading =
            |line: &str| heading.is_some_and(|it| all_words.iter().any(|&words| line.starts_with(&it(words))));
        let new = text(self.words);
        let comment = &mut self.record.tree[self.nodes[ply]].comment;
        let mut written = Comment::default();
        let mut is_there = false;
        for line in comment.lines() {
            let is_same = all_words.iter().any(|&words| text(words) == line);
            is_there |= is_same || has_heading(line);
            written.add_line(if is_same { &new } else { line });
        }
        if !is_there {
            written.add(&new);
        }
        *comment = written;
    }
}
