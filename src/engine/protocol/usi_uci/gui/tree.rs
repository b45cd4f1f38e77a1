//! Converts a record's tree of moves to and from JSON. The JSON form is a flat list of nodes, because nesting one level
//! for each move would be too deep for most JSON parsers.

use serde::{Deserialize, Serialize};

use crate::engine::protocol::error::CommandError;
use crate::notation::{Escaped, MoveText, Notation};
use crate::record::input_limits::{MAX_BRACKET_DEPTH, MAX_COMMENT_BYTES};
use crate::record::{Mark, NodeId, Tree, is_clock};
use crate::rules::Game;

/// One node of the move tree in JSON: the start position or a move. Empty fields are left out.
#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct NodeFields {
    /// The index of this node's parent in the list of nodes, or `None` for the start position.
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    /// The comment that precedes the first move of a variation.
    #[serde(skip_serializing_if = "String::is_empty")]
    preface: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<ClockTimes>,
}

/// The clock times that KIF gives for a move, such as `00:03/00:00:11`. Any other text is refused, because it would not
/// be read back from the record as clock times.
#[derive(Debug, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub(super) struct ClockTimes(pub(super) Box<str>);

impl TryFrom<String> for ClockTimes {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match is_clock(&text) {
            true => Ok(Self(text.into())),
            false => Err(format!("bad clock '{}': expected times such as 00:03/00:00:11", Escaped::short(&text))),
        }
    }
}

pub(super) fn list(tree: &Tree, notation: Notation) -> Vec<NodeFields> {
    let nodes = tree.listed().into_iter().map(|(parent, node)| NodeFields {
        parent,
        r#move: node.mv.map(|mv| notation.move_text(mv)),
        marks: node.marks.iter().map(Mark::to_string).collect(),
        comment: node.comment.text().to_owned(),
        preface: node.preface.text().to_owned(),
        clock: node.clock.clone().map(ClockTimes),
    });
    nodes.collect()
}

/// Builds a move tree from the flat list `nodes`. Fails unless the tree's main line is exactly the moves of `game`.
pub(super) fn build(nodes: &[NodeFields], game: &Game, notation: Notation) -> Result<Tree, CommandError> {
    let mut tree = Tree::of(&Game::new(game.start()));
    // For each node added so far: its id in the tree, and how many nested variations it is inside.
    let mut added = Vec::new();
    let mut comment_bytes = 0;
    for (index, fields) in nodes.iter().enumerate() {
        let bad = |cause| CommandError::Tree(index, cause);
        added.push(add(&mut tree, &added, fields, notation).map_err(bad)?);
        comment_bytes += fields.comment.len() + fields.preface.len();
        if comment_bytes > MAX_COMMENT_BYTES {
            return Err(bad(format!("a game may have at most {MAX_COMMENT_BYTES} bytes of comments")));
        }
    }
    let main_line: Vec<_> = tree.line(Tree::ROOT).filter_map(|node| tree[node].mv).collect();
    if main_line != game.moves() {
        return Err(CommandError::Tree(0, "the first child of each node must lead along the current game".into()));
    }
    Ok(tree)
}

/// Adds one node, described by `fields`, to `tree`. Returns the node's id, and the number of nested variations that the
/// node is inside. `added` holds the same pair for each earlier node.
fn add(
    tree: &mut Tree,
    added: &[(NodeId, usize)],
    fields: &NodeFields,
    notation: Notation,
) -> Result<(NodeId, usize), String> {
    let (node, depth) = match (fields.parent.and_then(|parent| added.get(parent)), &fields.r#move) {
        (None, None) if added.is_empty() => (Tree::ROOT, 0),
        (Some(&(parent, depth)), Some(text)) => {
            let typed = MoveText::parse(text, notation).map_err(|error| error.to_string())?;
            let mv =
                typed.resolve(tree[parent].position).map_err(|reason| format!("illegal move '{typed}': {reason}"))?;
            let begins_variation = !tree[parent].children.is_empty();
            let node = tree.add(parent, mv);
            tree[node].clock = fields.clock.as_ref().map(|times| times.0.clone());
            // A preface is a comment that comes before a move, and only the first move of a variation can have one. For
            // any other move, the text is stored as a comment after the previous move.
            let before = if begins_variation { &mut tree[node].preface } else { &mut tree[parent].comment };
            before.add(&fields.preface);
            (node, depth + usize::from(begins_variation))
        }
        _ => {
            return Err(
                "the first node is the start, and each other needs a move and an earlier node as its parent".into()
            );
        }
    };
    for text in &fields.marks {
        let marks = Mark::all_in(text)
            .ok_or_else(|| format!("bad mark '{}': expected one such as ?, ± or $32", Escaped::short(text)))?;
        marks.into_iter().for_each(|mark| tree[node].add_mark(mark));
    }
    tree[node].comment.add(&fields.comment);
    if depth > MAX_BRACKET_DEPTH {
        Err(format!("side lines may be nested at most {MAX_BRACKET_DEPTH} deep"))
    } else {
        Ok((node, depth))
    }
}
