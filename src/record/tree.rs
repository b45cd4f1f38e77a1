//! A game's moves with their side lines, marks and comments.

use super::mark::Mark;
use crate::rules::{Game, Move, Position};

/// `text` with a space for each character that would end a line or command a terminal.
pub(super) fn one_line(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control() || matches!(c, '\u{200b}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    text.replace(is_unsafe, " ").trim().to_owned()
}

/// What people have written at one place in a game: lines of plain text, none of them empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Comment(String);

impl Comment {
    pub(crate) fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.lines()
    }

    /// Adds the lines of `text`.
    pub(crate) fn add(&mut self, text: &str) {
        for line in text.lines().map(one_line).filter(|line| !line.is_empty()) {
            if !self.0.is_empty() {
                self.0.push('\n');
            }
            self.0 += &line;
        }
    }

    /// Its lines, with a line feed between them.
    pub(crate) fn text(&self) -> &str {
        &self.0
    }
}

/// The place of a [`Node`] in its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeId(usize);

/// The start of a game, or a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    /// `None` for the start.
    pub(crate) mv: Option<Move>,
    /// The position after the move.
    pub(crate) position: Position,
    /// The next moves. The first goes on with this node's line, and each other one begins a side line.
    pub(crate) children: Vec<NodeId>,
    pub(crate) marks: Vec<Mark>,
    /// What stands after the move.
    pub(crate) comment: Comment,
    /// What stands before the move, if that begins a side line.
    pub(crate) preface: Comment,
}

impl Node {
    fn new(mv: Option<Move>, position: Position) -> Self {
        let none = Comment::default;
        Self { mv, position, children: Vec::new(), marks: Vec::new(), comment: none(), preface: none() }
    }
}

/// The nodes lie side by side, so that no game is too long to be copied or dropped.
///
/// Two children may be the same move. That is how a side line goes on from the last move of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tree(Vec<Node>);

impl Tree {
    pub(crate) const ROOT: NodeId = NodeId(0);

    /// `game` alone.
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

    /// Adds `moves`, which are legal in turn, after `parent`.
    pub(crate) fn add_line(&mut self, parent: NodeId, moves: &[Move]) {
        moves.iter().fold(parent, |last, &mv| self.add(last, mv));
    }

    /// The first moves of the side lines that replace `child`. There are none unless it is the first of `parent`'s.
    pub(crate) fn side_lines(&self, parent: NodeId, child: NodeId) -> &[NodeId] {
        self[parent].children.strip_prefix(&[child]).unwrap_or_default()
    }

    /// `first`, and the nodes that go on with its line.
    pub(crate) fn line(&self, first: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(first), |&node| self[node].children.first().copied())
    }
}

impl Tree {
    /// How many moves it holds.
    pub(super) fn plies(&self) -> usize {
        self.0.len() - 1
    }

    /// Each node in turn, with the place of its parent in this list. Of a node's children the first comes first.
    pub(crate) fn listed(&self) -> Vec<(Option<usize>, &Node)> {
        let mut listed = Vec::new();
        let mut waiting = vec![(None, Self::ROOT)];
        while let Some((parent, node)) = waiting.pop() {
            waiting.extend(self[node].children.iter().rev().map(|&child| (Some(listed.len()), child)));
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
