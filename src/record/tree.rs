//! The tree of a game's moves, with their variations, marks and comments.

use super::mark::Mark;
use crate::rules::{Game, Move, Position};

/// Returns `text` trimmed, with a space in place of each line break, control code or invisible formatting character.
pub(super) fn one_line(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control() || matches!(c, '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    text.replace(is_unsafe, " ").trim().to_owned()
}

/// The comment at one place in a game: lines of plain text. It can contain empty lines, but never begins or ends with
/// one.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Comment(
    /// The lines of the comment, each followed by a line feed. Empty lines at the end are stored in case more text
    /// follows, but `text` does not return them.
    String,
);

impl Comment {
    pub(crate) fn lines(&self) -> impl Iterator<Item = &str> {
        self.text().lines()
    }

    /// Appends the lines of `text`. An empty `text` changes nothing.
    pub(crate) fn add(&mut self, text: &str) {
        if !text.is_empty() {
            self.add_line(text.strip_suffix('\n').unwrap_or(text));
        }
    }

    /// Appends the lines of `text`. An empty `text` appends an empty line.
    pub(crate) fn add_line(&mut self, text: &str) {
        for line in text.split('\n').map(one_line) {
            if !(self.0.is_empty() && line.is_empty()) {
                self.0.extend([&line, "\n"]);
            }
        }
    }

    /// Returns the lines, joined by line feeds.
    pub(crate) fn text(&self) -> &str {
        self.0.trim_end_matches('\n')
    }
}

impl PartialEq for Comment {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

/// The index of a [`Node`] in its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(usize);

/// A node of the game tree: either the starting position, or a move with the position after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    /// The move, or `None` for the start of the game.
    pub(crate) mv: Option<Move>,
    /// The position after the move.
    pub(crate) position: Position,
    /// The moves that can follow. The first continues the current line of play, and each of the others begins a
    /// variation.
    pub(crate) children: Vec<NodeId>,
    pub(crate) marks: Vec<Mark>,
    /// The comment after the move.
    pub(crate) comment: Comment,
    /// The comment before the move. Only the first move of a variation has one.
    pub(crate) preface: Comment,
    /// The clock times that KIF gives for the move, such as `00:03/00:00:11`. The first is the time for this move, and
    /// the second is the player's total so far.
    pub(crate) clock: Option<Box<str>>,
}

impl Node {
    fn new(mv: Option<Move>, position: Position) -> Self {
        let none = Comment::default;
        Self { mv, position, children: Vec::new(), marks: Vec::new(), comment: none(), preface: none(), clock: None }
    }
}

/// A game with its variations. The nodes are stored in one `Vec`, so cloning or dropping a long game does not recurse.
///
/// Two children of a node may be the same move. This happens when a variation continues after the game's last move: the
/// variation then begins with a copy of that move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tree(Vec<Node>);

impl Tree {
    pub(crate) const ROOT: NodeId = NodeId(0);

    /// Creates a tree with the moves of `game` and no variations.
    pub(crate) fn of(game: &Game) -> Self {
        let mut tree = Self(vec![Node::new(None, game.start())]);
        tree.add_line(Self::ROOT, game.moves());
        tree
    }

    /// Adds the legal move `mv` as the last child of `parent`.
    pub(crate) fn add(&mut self, parent: NodeId, mv: Move) -> NodeId {
        let id = NodeId(self.0.len());
        self.0.push(Node::new(Some(mv), self[parent].position.play_unchecked(mv)));
        self[parent].children.push(id);
        id
    }

    /// Returns the child of `parent` that has the legal move `mv`, and adds that child if it is missing.
    pub(crate) fn follow(&mut self, parent: NodeId, mv: Move) -> NodeId {
        let known = self[parent].children.iter().copied().find(|&child| self[child].mv == Some(mv));
        known.unwrap_or_else(|| self.add(parent, mv))
    }

    /// Adds a sequence of legal `moves` after `parent`.
    pub(crate) fn add_line(&mut self, parent: NodeId, moves: &[Move]) {
        moves.iter().fold(parent, |last, &mv| self.add(last, mv));
    }

    /// Returns the first move of each variation that is an alternative to `child`. The result is empty unless `child`
    /// is the first child of `parent`, so that a walk through the tree meets each variation once.
    pub(crate) fn side_lines(&self, parent: NodeId, child: NodeId) -> &[NodeId] {
        self[parent].children.strip_prefix(&[child]).unwrap_or_default()
    }

    /// Returns `first` and the nodes after it in the same line of play, following the first child of each node.
    pub(crate) fn line(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(first), |&node| self[node].children.first().copied())
    }

    /// Returns whether `test` is true for any node, in the main line or in a variation.
    pub(super) fn any(&self, test: impl Fn(&Node) -> bool) -> bool {
        self.0.iter().any(test)
    }

    /// Returns the number of moves in the tree, including the variations.
    pub(super) fn plies(&self) -> usize {
        self.0.len() - 1
    }

    /// Lists the nodes in depth-first order, each with the index of its parent in that list.
    pub(crate) fn listed(&self) -> Vec<(Option<usize>, &Node)> {
        let mut listed = Vec::new();
        let mut stack = vec![(None, Self::ROOT)];
        while let Some((parent, node)) = stack.pop() {
            stack.extend(self[node].children.iter().rev().map(|&child| (Some(listed.len()), child)));
            listed.push((parent, &self[node]));
        }
        listed
    }
}

impl Node {
    pub(crate) fn add_mark(&mut self, mark: Mark) {
        if self.mv.is_some() && !self.marks.contains(&mark) {
            self.marks.push(mark);
        }
    }
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.0[id.0]
    }
}

impl std::ops::IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.0[id.0]
    }
}
