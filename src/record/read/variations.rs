//! Grows a game's tree as its moves are read: keeps track of the line that the next move belongs to.

use super::fault::{Cause, Fault};
use crate::notation::{Rows, WrittenMove};
use crate::record::input_limits::MAX_BRACKET_DEPTH;
use crate::record::tree::{Comment, Node, NodeId, Tree};
use crate::rules::{Color, Game, Move};

/// A line that is being read.
#[derive(Default)]
struct OpenLine {
    /// How many plies of the game come before it.
    depth: usize,
    /// The node that it starts from, and one for each move. It is empty until a bracket's first move shows that node.
    nodes: Vec<NodeId>,
    /// How many moves it has been given, legal or not.
    written: usize,
    /// Whether one of them was not, or the line that it branches from is broken. The rest is then passed over.
    is_broken: bool,
    has_ending: bool,
    /// The line of the file on which its bracket was opened, if it has one.
    bracket: Option<usize>,
    preface: Comment,
}

pub(super) struct Variations {
    pub(super) tree: Tree,
    main: OpenLine,
    /// Each branches from the one before it.
    side_lines: Vec<OpenLine>,
}

impl Variations {
    pub(super) fn new(game: &Game) -> Self {
        let main = OpenLine { nodes: vec![Tree::ROOT], ..OpenLine::default() };
        Self { tree: Tree::of(game), main, side_lines: Vec::new() }
    }

    fn current(&self) -> &OpenLine {
        self.side_lines.last().unwrap_or(&self.main)
    }

    /// How many moves the side line at hand has been given, if there is one.
    pub(super) fn side_plies(&self) -> Option<usize> {
        self.side_lines.last().map(|line| line.written)
    }

    /// The last move of the line at hand, unless that is broken or has none yet. The main line has at least its start.
    pub(super) fn last_node(&mut self) -> Option<&mut Node> {
        let line = self.current();
        let has_node = !line.is_broken && (line.written > 0 || self.side_lines.is_empty());
        let last = *line.nodes.last().filter(|_| has_node)?;
        Some(&mut self.tree[last])
    }

    pub(super) fn comment(&mut self, text: &str) {
        if let Some(node) = self.last_node() {
            node.comment.add(text);
        } else if let Some(line) = self.side_lines.last_mut() {
            line.preface.add(text);
        }
    }

    /// Adds the legal move `mv` to the main line, before any side lines that were read ahead of it.
    pub(super) fn play_main(&mut self, mv: Move) {
        let last = self.main.nodes[self.main.written];
        self.main.nodes.push(self.tree.add(last, mv));
        self.main.written += 1;
        self.tree[last].children.rotate_right(1);
    }

    /// Adds the move in `text` to the side line at hand. Its number may tell whose it is: the `mover`'s.
    ///
    /// A bracket replaces the move before it. pychess puts it before the move that it replaces, so that is tried too.
    /// Returns how many plies of the game come before the move, unless the line was broken already.
    pub(super) fn play_side(
        &mut self,
        text: &str,
        mover: Option<Color>,
        rows: Option<Rows>,
    ) -> Result<Option<usize>, Cause> {
        let (line, outer) = self.side_lines.split_last_mut().expect("a side line is open");
        line.written += 1;
        if std::mem::replace(&mut line.is_broken, true) {
            return Ok(None);
        }
        let tree = &mut self.tree;
        let outer = outer.last().unwrap_or(&self.main);
        let node_of_outer = |place: usize| Some((outer.depth + place, *outer.nodes.get(place)?));
        let behind = outer.written.checked_sub(1).and_then(node_of_outer);
        let ahead = node_of_outer(outer.written);
        let starts = match (line.nodes.last(), mover) {
            (Some(&last), _) => [Some((line.depth, last)), None],
            (None, None) => [behind, ahead],
            (None, Some(mover)) => [ahead.filter(|&(_, node)| tree[node].position.turn() == mover), behind],
        };
        let resolve = |&(depth, node): &(usize, NodeId)| {
            let mv = WrittenMove(text).resolve(tree[node].position, tree[node].mv, rows);
            mv.map(|mv| (depth, node, mv)).map_err(|error| Cause::Move {
                ply: depth + line.written,
                text: text.into(),
                error,
            })
        };
        let (depth, parent, mv) = starts
            .iter()
            .flatten()
            .map(resolve)
            .reduce(|likeliest, other| likeliest.or_else(|cause| other.or(Err(cause))))
            .unwrap_or(Err(Cause::NoBranch))?;
        if line.nodes.is_empty() {
            line.depth = depth;
            line.nodes.push(parent);
        }
        let node = tree.add(parent, mv);
        if line.written == 1 {
            tree[node].preface = std::mem::take(&mut line.preface);
        } else {
            tree[parent].children.rotate_right(1);
        }
        line.nodes.push(node);
        line.is_broken = false;
        Ok(Some(depth + line.written - 1))
    }

    /// Notes that a word such as `投了` stands in the place of the side line's next move, so that another may replace it.
    pub(super) fn end_side_line(&mut self) {
        self.side_lines.last_mut().into_iter().for_each(|line| line.has_ending = true);
    }

    /// Opens the side line of a bracket on the file's `line`.
    pub(super) fn open(&mut self, line: usize) -> Result<(), Cause> {
        self.push(OpenLine { is_broken: self.current().is_broken, bracket: Some(line), ..OpenLine::default() })
    }

    /// Opens a side line of KIF's, which replaces the ply after `depth` others in the latest line that has one.
    ///
    /// Returns whether any has.
    pub(super) fn branch(&mut self, depth: usize) -> Result<bool, Cause> {
        while self.side_lines.last().is_some_and(|line| {
            !(line.depth + 1..line.depth + line.written + usize::from(line.has_ending)).contains(&depth)
        }) {
            self.close()?;
        }
        let outer = self.current();
        let nodes = Vec::from_iter(outer.nodes.get(depth - outer.depth).copied());
        let is_found = !nodes.is_empty() || outer.is_broken;
        self.push(OpenLine { depth, is_broken: nodes.is_empty(), nodes, ..OpenLine::default() }).map(|()| is_found)
    }

    fn push(&mut self, line: OpenLine) -> Result<(), Cause> {
        if self.side_lines.len() == MAX_BRACKET_DEPTH {
            return Err(Cause::TooDeep);
        }
        self.side_lines.push(line);
        Ok(())
    }

    /// Ends the side line at hand. If that has no move, its comment stays with the line that it branches from.
    pub(super) fn close(&mut self) -> Result<(), Cause> {
        let line = self.side_lines.pop().ok_or(Cause::Unopened)?;
        match line.nodes.first() {
            Some(&start) => self.tree[start].comment.add(line.preface.text()),
            None => self.comment(line.preface.text()),
        }
        Ok(())
    }

    /// Ends all side lines. It is a fault if one of them lacks its closing bracket.
    pub(super) fn close_all(&mut self) -> Result<(), Fault> {
        let unclosed = self.side_lines.iter().find_map(|line| line.bracket);
        while self.close().is_ok() {}
        unclosed.map_or(Ok(()), |line| Err(Cause::Unclosed.at(line)))
    }

    /// Keeps the side lines that go on past the main line's end from becoming part of it: they repeat its last move.
    ///
    /// Returns whether there was such a move, or no need for one.
    pub(super) fn end_main_line(&mut self) -> bool {
        let last = self.main.nodes[self.main.written];
        let further = std::mem::take(&mut self.tree[last].children);
        let (&[.., before, _], Some(mv), false) = (&self.main.nodes[..], self.tree[last].mv, further.is_empty()) else {
            return further.is_empty();
        };
        let again = self.tree.add(before, mv);
        self.tree[again].preface = std::mem::take(&mut self.tree[further[0]].preface);
        self.tree[again].children = further;
        true
    }
}
