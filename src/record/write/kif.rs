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
    // The tag `Termination` is left out if the word after the last move already says the same: a loss on time, or a
    // loss by an illegal move.
    let implied =
        [("切れ負け", TIME_FORFEIT), ("反則負け", ILLEGAL_MOVE)].into_iter().find(|&(word, _)| Some(word) == ending);
    tags.retain(|&tag| Some(tag) != implied.map(|(_, value)| (TERMINATION, value)));

    let start = game.start();
    let rules = game.start().rules();
    lines.push("手合割：どうぶつしょうぎ".to_owned());
    if rules != RuleSet::Dobutsu {
        // KIF has no name for the Polish rules, so they are named in a header of our own. Other programs ignore a
        // header that they do not know.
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

/// Writes the move `first`, a child of `parent`, and the moves that follow it in the same line of play. `number` is the
/// ply number of `first`. Returns the variations that branch off from those moves, earliest first.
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

/// Writes the variations, starting with the one that branches off last. The order matters: a KIF parser attaches a
/// variation at ply N to the most recently written line of play that has a ply N.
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

/// Formats `text` as a KIF comment, normally `* text`. With the space, a text such as `??` would be read back as a mark
/// on the move or as a result, so such a text is written without the space: `*??`.
fn comment_line(text: &str) -> String {
    format!("*{}{text}", if text.is_empty() || Meaning::of(text).is_some() { "" } else { " " })
}

const fn side(color: Color) -> &'static str {
    match color {
        Color::First => "先手",
        Color::Second => "後手",
    }
}

/// Returns the word that follows the last move, such as `投了` (resigns), or `None` if the game needs none. lishogi takes
/// the result from this word alone, unless a lion was captured or reached the far row (a try).
///
/// If the loser has no legal move, the word is `投了` and not `詰み` (checkmate), because lishogi reads `詰み` as a win for
/// the player to move.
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
        // KIF has no word for other endings, such as an adjudication, so `中断` (interrupted) is written. The result is
        // still given on the line after it.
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

/// Returns the first character of an animal's Japanese name. The full name cannot be used for a piece in hand, because
/// lishogi would read the other characters as the number of pieces.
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
