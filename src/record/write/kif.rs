//! Writing KIF, so that lishogi's importer reads the same game.

use crate::notation::{KANJI_NUMBERS, animal_kana, kif_move_text};
use crate::record::Record;
use crate::record::game_record::Forfeit;
use crate::record::kif_comment::Meaning;
use crate::record::tree::{Comment, NodeId, Tree};
use crate::rules::{Animal, Color, Ending, HandPiece, Piece, Position, RuleSet, Square};

pub(super) fn lines(record: &Record) -> Vec<String> {
    let game = &record.game;
    let mut lines = Vec::new();
    let tag = |name| record.headers.tag(name).filter(|value| !value.is_empty() && !value.starts_with('?'));
    lines.extend(tag("Date").map(|date| format!("開始日時：{}", date.replace('.', "/"))));
    lines.extend(tag("Event").map(|event| format!("棋戦：{event}")));
    lines.extend(tag("Site").map(|site| format!("場所：{site}")));

    let start = game.start();
    let rules = game.start().rules();
    lines.push("手合割：どうぶつしょうぎ".to_owned());
    if rules != RuleSet::Dobutsu {
        // KIF has no name for the Polish rules, and its readers pass over a header that they do not know.
        lines.push(format!("ルール：{rules}"));
    }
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
    lines.extend(ending(record).map(|word| numbered(game.moves().len() + 1, word)));
    lines.extend(record.result().map(|result| {
        let result = result.winner().map_or("引き分け".to_owned(), |winner| format!("{}の勝ち", side(winner)));
        format!("まで{}手で{result}", game.moves().len())
    }));
    write_side_lines(tree, branches.unwrap_or_default(), &mut lines);
    lines
}

/// The first move of a side line, with the node that it follows and the number of its ply.
struct Branch {
    parent: NodeId,
    first: NodeId,
    number: usize,
}

/// Writes the line that goes from `parent` to `first`, a ply of this `number`. Returns its side lines, the latest last.
fn write_line(tree: &Tree, mut parent: NodeId, first: NodeId, number: usize, lines: &mut Vec<String>) -> Vec<Branch> {
    let mut branches = Vec::new();
    for (id, number) in tree.line(first).zip(number..) {
        let node = &tree[id];
        let mv = node.mv.expect("only the start has no move");
        lines.extend(comment_lines(&node.preface));
        lines.push(numbered(number, &kif_move_text(tree[parent].position, mv, tree[parent].mv)));
        if !node.marks.is_empty() {
            lines.push(node.marks.iter().fold("*".to_owned(), |line, mark| format!("{line} {mark}")));
        }
        lines.extend(comment_lines(&node.comment));
        branches.extend(tree.side_lines(parent, id).iter().rev().map(|&first| Branch { parent, first, number }));
        parent = id;
    }
    branches
}

/// A reader takes a side line for one of the latest line that has its ply. So the last to branch off comes first.
fn write_side_lines(tree: &Tree, mut branches: Vec<Branch>, lines: &mut Vec<String>) {
    while let Some(Branch { parent, first, number }) = branches.pop() {
        lines.extend([String::new(), format!("変化：{number}手")]);
        branches.extend(write_line(tree, parent, first, number, lines));
    }
}

fn numbered(number: usize, text: &str) -> String {
    format!("{number:>4}   {text}")
}

fn comment_lines(comment: &Comment) -> impl Iterator<Item = String> {
    comment.lines().map(comment_line)
}

/// Text that would be taken for a mark or a result goes without the space after its star.
fn comment_line(text: &str) -> String {
    format!("*{}{text}", if Meaning::of(text).is_some() { "" } else { " " })
}

const fn side(color: Color) -> &'static str {
    match color {
        Color::First => "先手",
        Color::Second => "後手",
    }
}

/// The word that stands in place of the next move. Where its own rules do not end a game, lishogi goes by that alone.
///
/// It takes `詰み` for a win of the side to move, so a player without a move resigns.
fn ending(record: &Record) -> Option<&'static str> {
    let game = &record.game;
    let ending = game.outcome().map(|outcome| outcome.ending());
    Some(match record.result()?.winner() {
        _ if matches!(ending, Some(Ending::Capture | Ending::Try)) => return None,
        None if ending == Some(Ending::Repetition) => "千日手",
        None => "引き分け",
        Some(winner) if winner == game.position().turn() => "反則勝ち",
        Some(_) if record.headers.forfeit == Some(Forfeit::Timeout) => "切れ負け",
        Some(_) => "投了",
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

/// The first character of an animal's name. In a hand, lishogi would take any more for the count.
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
