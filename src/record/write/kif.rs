//! Writes KIF in a form that lishogi's importer reads as the same game.

use super::other_tags;
use crate::notation::{KANJI_NUMBERS, animal_kana, kif_move_text};
use crate::record::Record;
use crate::record::game_record::{ILLEGAL_MOVE, TERMINATION, TIME_FORFEIT};
use crate::record::kif_syntax::{Meaning, TAG_NAMES};
use crate::record::tree::{Comment, NodeId, Tree};
use crate::rules::{Animal, Color, Ending, HandPiece, Piece, Position, RuleSet, Square};

pub(super) fn lines(record: &Record) -> Vec<String> {
    let game = &record.game;
    let ending = ending(record);
    let mut lines = Vec::new();
    let mut tags: Vec<_> = other_tags(record).collect();
    let mut take_tag = |wanted: &str| {
        let index = tags.iter().position(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
        Some(tags.remove(index).1)
    };
    if let Some(date) = take_tag("Date") {
        let time = take_tag("Time").map(|time| format!(" {time}")).unwrap_or_default();
        lines.push(format!("開始日時：{}{time}", date.replace('.', "/")));
    }
    lines.extend(TAG_NAMES.iter().filter_map(|(tag, kif_name)| Some(format!("{kif_name}：{}", take_tag(tag)?))));
    // These words already say how the game ended.
    let implied =
        [("切れ負け", TIME_FORFEIT), ("反則負け", ILLEGAL_MOVE)].into_iter().find(|&(word, _)| Some(word) == ending);
    tags.retain(|&tag| Some(tag) != implied.map(|(_, value)| (TERMINATION, value)));

    let start = game.start();
    let rules = game.start().rules();
    lines.push("手合割：どうぶつしょうぎ".to_owned());
    if rules != RuleSet::Dobutsu {
        // KIF has no name for the Polish rules. KIF readers ignore an unknown header, so we add one.
        lines.push(format!("ルール：{rules}"));
    }
    lines.extend(tags.iter().map(|(name, value)| format!("{name}：{value}")));
    if start != Position::start(rules) {
        lines.extend(diagram(start));
    }
    lines.extend(Color::ALL.map(|color| format!("{}：{}", side(color), record.player(color).unwrap_or_default())));

    lines.push("手数----指手---------消費時間--".to_owned());
    let tree = &record.tree;
    lines.extend(comment_lines(&tree[Tree::ROOT].comment));
    let first = tree[Tree::ROOT].children.first();
    let branches = first.map(|&first| write_line(tree, Tree::ROOT, first, 1, &mut lines));
    lines.extend(record.headers.remark.as_deref().map(comment_line));
    lines.extend(ending.map(|word| numbered(game.moves().len() + 1, word, record.headers.final_clock.as_deref())));
    lines.extend(record.result().map(|result| {
        let result = result.winner().map_or("引き分け".to_owned(), |winner| format!("{}の勝ち", side(winner)));
        format!("まで{}手で{result}", game.moves().len())
    }));
    write_side_lines(tree, branches.unwrap_or_default(), &mut lines);
    lines
}

/// The first move of a variation, with its parent and its ply number.
struct Branch {
    parent: NodeId,
    first: NodeId,
    number: usize,
}

/// Writes the move `first`, a child of `parent`, and the rest of its line. `number` is the ply number of `first`.
/// Returns the variations of that line, ordered by the ply at which they branch off.
fn write_line(tree: &Tree, mut parent: NodeId, first: NodeId, number: usize, lines: &mut Vec<String>) -> Vec<Branch> {
    let mut branches = Vec::new();
    for (id, number) in tree.line(first).zip(number..) {
        let node = &tree[id];
        let mv = node.mv.expect("only the start has no move");
        lines.extend(comment_lines(&node.preface));
        lines.push(numbered(number, &kif_move_text(tree[parent].position, mv, tree[parent].mv), node.clock.as_deref()));
        if !node.marks.is_empty() {
            lines.push(node.marks.iter().fold("*".to_owned(), |line, mark| format!("{line} {mark}")));
        }
        lines.extend(comment_lines(&node.comment));
        branches.extend(tree.side_lines(parent, id).iter().rev().map(|&first| Branch { parent, first, number }));
        parent = id;
    }
    branches
}

/// Writes the variations, starting with the one that branches off last. The order matters, because a reader attaches
/// each variation to the most recent line that has a move with its ply number.
fn write_side_lines(tree: &Tree, mut branches: Vec<Branch>, lines: &mut Vec<String>) {
    while let Some(Branch { parent, first, number }) = branches.pop() {
        lines.extend([String::new(), format!("変化：{number}手")]);
        branches.extend(write_line(tree, parent, first, number, lines));
    }
}

fn numbered(number: usize, text: &str, clock: Option<&str>) -> String {
    format!("{number:>4}   {text}{}", clock.map(|times| format!("   ({times})")).unwrap_or_default())
}

fn comment_lines(comment: &Comment) -> impl Iterator<Item = String> {
    comment.lines().map(comment_line)
}

/// Returns a comment line. Text that would be read as a mark or a result, such as `??`, gets no space after the star.
fn comment_line(text: &str) -> String {
    format!("*{}{text}", if text.is_empty() || Meaning::of(text).is_some() { "" } else { " " })
}

const fn side(color: Color) -> &'static str {
    match color {
        Color::First => "先手",
        Color::Second => "後手",
    }
}

/// Returns the word that follows the last move, such as `投了` (resigns), or `None` if the game needs none. Unless a
/// capture or a try ends the game, lishogi takes the result from this word alone.
///
/// A player who has no legal move gets `投了`, because lishogi reads `詰み` (checkmate) as a win for the player to move.
fn ending(record: &Record) -> Option<&'static str> {
    let game = &record.game;
    let ending = game.outcome().map(|outcome| outcome.ending());
    let termination = record.headers.tag(TERMINATION).unwrap_or("normal").to_lowercase();
    let mentions = |words: &[&str]| words.iter().any(|word| termination.contains(word));
    Some(match record.result()?.winner() {
        _ if matches!(ending, Some(Ending::Capture | Ending::Try)) => return None,
        None if ending == Some(Ending::Repetition) => "千日手",
        None => "引き分け",
        Some(winner) if winner == game.position().turn() => "反則勝ち",
        Some(_) if ending.is_some() || mentions(&["normal", "resign", "?"]) => "投了",
        Some(_) if mentions(&["time"]) => "切れ負け",
        Some(_) if mentions(&["illegal", "infraction", "forfeit", "abandon", "connect"]) => "反則負け",
        // KIF has no word for other endings, such as an adjudication. The summary line gives their result.
        Some(_) => "中断",
    })
}

fn diagram(position: Position) -> Vec<String> {
    const FRAME: &str = "+---------+";
    let cell = |square| match position.piece_at(square) {
        Some(Piece { color, animal }) => {
            let mark = if color == Color::First { ' ' } else { 'v' };
            format!("{mark}{}", initial(animal))
        }
        None => " ・".to_owned(),
    };
    let cells: Vec<String> = Square::all().map(cell).collect();
    let mut lines = vec![hand(position, Color::Second), "  ３ ２ １".to_owned(), FRAME.to_owned()];
    lines.extend(
        cells.chunks(Square::COLUMNS).zip(KANJI_NUMBERS).map(|(row, rank)| format!("|{}|{rank}", row.concat())),
    );
    lines.extend([FRAME.to_owned(), hand(position, Color::First)]);
    lines.extend((position.turn() == Color::Second).then(|| "後手番".to_owned()));
    lines
}

/// Returns the first character of an animal's name. In a hand, lishogi would read any further characters as the count.
fn initial(animal: Animal) -> String {
    animal_kana(animal).chars().take(1).collect()
}

fn hand(position: Position, color: Color) -> String {
    let counted = |piece: HandPiece| match usize::from(position.hand(color).count(piece)) {
        0 => None,
        1 => Some(initial(piece.animal())),
        count => Some(format!("{}{}", initial(piece.animal()), KANJI_NUMBERS[count - 1])),
    };
    let pieces: Vec<_> = HandPiece::ALL.into_iter().filter_map(counted).collect();
    format!("{}の持駒：{}", side(color), if pieces.is_empty() { "なし".to_owned() } else { pieces.join("\u{3000}") })
}
