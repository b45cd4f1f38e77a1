//! Builds a game's tree of moves, and tracks which line the next move belongs to: the main line or a variation.

use crate::notation::{Rows, WrittenMove};
use crate::record::input_limits::MAX_BRACKET_DEPTH;
use crate::record::read::diagnostic::{Diagnostic, DiagnosticKind};
use crate::record::tree::{Comment, Node, NodeId, Tree};
use crate::rules::{Color, Game, Move};

/// The main line, or a variation that is still being read.
#[derive(Default)]
struct OpenLine {
    /// The number of plies in the game before the first move of this line of play.
    depth: usize,
    /// The node that this line of play starts from, followed by a node for each of its moves. For a variation in
    /// brackets, the list is empty until the first move is read, because only that move shows where the variation
    /// starts.
    nodes: Vec<NodeId>,
    /// The number of moves that have been read, legal or not.
    written: usize,
    /// Whether there has been an illegal move in this variation, or in a variation that encloses it. The remaining
    /// moves and comments are then left out.
    is_broken: bool,
    /// Whether a word such as `投了` (resigns) follows the last move. KIF numbers that word like a move, so a variation
    /// can branch off there.
    has_ending: bool,
    /// The line number of the variation's opening bracket. It is `None` for the main line and for a KIF variation,
    /// which have no bracket.
    bracket_line: Option<usize>,
    /// The comment before the first move.
    preface: Comment,
}

pub(crate) struct Variations {
    pub(super) tree: Tree,
    main: OpenLine,
    /// The open variations, outermost first.
    open: Vec<OpenLine>,
}

impl Variations {
    pub(super) fn new(game: &Game) -> Self {
        let main = OpenLine { nodes: vec![Tree::ROOT], ..OpenLine::default() };
        Self { tree: Tree::of(game), main, open: Vec::new() }
    }

    fn current(&self) -> &OpenLine {
        self.open.last().unwrap_or(&self.main)
    }

    /// Returns whether the next move belongs to a variation.
    pub(super) fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Returns the last node of the main line or variation that is being read. Returns `None` in a variation that has
    /// had an illegal move, or has no move yet.
    pub(super) fn last_node(&mut self) -> Option<&mut Node> {
        let line = self.current();
        let has_node = !line.is_broken && (line.written > 0 || !self.is_open());
        let last = *line.nodes.last().filter(|_| has_node)?;
        Some(&mut self.tree[last])
    }

    /// Adds a comment at the current place. An empty `text` adds an empty line.
    pub(super) fn comment(&mut self, text: &str) {
        if let Some(node) = self.last_node() {
            node.comment.add_line(text);
        } else if let Some(line) = self.open.last_mut() {
            line.preface.add_line(text);
        }
    }

    /// Adds the legal move `mv` to the main line. It becomes the first child of its parent node, even if variations
    /// were added to that node earlier.
    pub(super) fn play_main(&mut self, mv: Move) {
        let last = self.main.nodes[self.main.written];
        self.main.nodes.push(self.tree.add(last, mv));
        self.main.written += 1;
        self.tree[last].children.rotate_right(1);
    }

    /// Adds the move `text` to the current variation. `mover` is the player that the dots of the move number indicate,
    /// if any.
    ///
    /// Returns the number of plies before the move. If the move is illegal, returns a warning as `Err`. The later moves
    /// of the variation are then ignored, and return `Ok(None)`.
    pub(super) fn play_side(
        &mut self,
        text: &str,
        mover: Option<Color>,
        rows: Option<Rows>,
        file_line: usize,
    ) -> Result<Option<usize>, Diagnostic> {
        let (line, outer) = self.open.split_last_mut().expect("a variation is open");
        line.written += 1;
        if std::mem::replace(&mut line.is_broken, true) {
            return Ok(None);
        }
        let tree = &mut self.tree;
        let outer = outer.last().unwrap_or(&self.main);
        // A variation is normally written after the move that it replaces, but pychess writes it before that move. So
        // two starting points are tried: before and after the last move of the enclosing line.
        let outer_node = |index: usize| Some((outer.depth + index, *outer.nodes.get(index)?));
        let behind = outer.written.checked_sub(1).and_then(outer_node);
        let ahead = outer_node(outer.written);
        let starts = match (line.nodes.last(), mover) {
            (Some(&last), _) => [Some((line.depth, last)), None],
            (None, None) => [behind, ahead],
            (None, Some(mover)) => [ahead.filter(|&(_, node)| tree[node].position.turn() == mover), behind],
        };
        let resolve = |(depth, node): (usize, NodeId)| {
            let mv = WrittenMove(text).resolve(tree[node].position, tree[node].mv, rows);
            let error = |error| Diagnostic::bad_move(file_line, depth + line.written, text, &error);
            mv.map(|mv| (depth, node, mv)).map_err(error)
        };
        let tries = starts.into_iter().flatten().map(resolve);
        let resolved = tries.reduce(|first, second| first.or_else(|error| second.or(Err(error))));
        let (depth, parent, mv) =
            resolved.unwrap_or_else(|| Err(Diagnostic::no_branch(file_line))).map_err(|error| {
                let cause = error.message.split_once(": ").map_or("", |(_line, cause)| cause);
                let cause = format!("a side line is left out from here on: {cause}");
                Diagnostic { text: error.text, ..Diagnostic::new(DiagnosticKind::SideLine, file_line, cause) }
            })?;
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

    /// Records that a word such as `投了` (resigns) ends the current variation.
    pub(super) fn end_side_line(&mut self) {
        self.open.last_mut().into_iter().for_each(|line| line.has_ending = true);
    }

    /// Opens a variation whose bracket is on line `file_line`.
    pub(super) fn open(&mut self, file_line: usize) -> Result<(), Diagnostic> {
        let is_broken = self.current().is_broken;
        self.push(OpenLine { is_broken, bracket_line: Some(file_line), ..OpenLine::default() }, file_line)
    }

    /// Opens a KIF variation that starts after `depth` plies. It branches from the most recently read variation that
    /// has a move at that depth, or else from the main line. Returns false if there is no place to branch from.
    pub(super) fn branch(&mut self, depth: usize, file_line: usize) -> Result<bool, Diagnostic> {
        while self.open.last().is_some_and(|line| {
            !(line.depth + 1..line.depth + line.written + usize::from(line.has_ending)).contains(&depth)
        }) {
            self.close(file_line)?;
        }
        let outer = self.current();
        let nodes = Vec::from_iter(outer.nodes.get(depth - outer.depth).copied());
        let is_found = !nodes.is_empty() || outer.is_broken;
        self.push(OpenLine { depth, is_broken: nodes.is_empty(), nodes, ..OpenLine::default() }, file_line)?;
        Ok(is_found)
    }

    fn push(&mut self, line: OpenLine, file_line: usize) -> Result<(), Diagnostic> {
        if self.open.len() == MAX_BRACKET_DEPTH {
            let cause = format_args!("side lines may be nested at most {MAX_BRACKET_DEPTH} deep");
            return Err(Diagnostic::new(DiagnosticKind::Limit, file_line, cause));
        }
        self.open.push(line);
        Ok(())
    }

    /// Closes the current variation. If it has only a comment and no moves, the comment is moved to the enclosing
    /// variation or the main line.
    pub(super) fn close(&mut self, file_line: usize) -> Result<(), Diagnostic> {
        let unopened =
            || Diagnostic::new(DiagnosticKind::Bracket, file_line, "a bracket is closed that was never opened");
        let line = self.open.pop().ok_or_else(unopened)?;
        match line.nodes.first() {
            _ if line.is_broken || line.preface.text().is_empty() => {}
            Some(&start) => self.tree[start].comment.add(line.preface.text()),
            None => self.comment(line.preface.text()),
        }
        Ok(())
    }

    /// Closes all open variations. Returns an error if any of them began with a bracket, because its closing bracket is
    /// missing.
    pub(crate) fn close_all(&mut self) -> Result<(), Diagnostic> {
        let unclosed = self.open.iter().find_map(|line| line.bracket_line);
        while self.is_open() {
            self.close(0)?;
        }
        unclosed.map_or(Ok(()), |line| Err(Diagnostic::unclosed(line)))
    }

    /// Handles variations that continue after the game's last move. As children of that move they would look like more
    /// of the main line. So the last move is repeated as a new variation, and they become children of that copy.
    ///
    /// Returns false if the variations had to be dropped, because the game has no move to repeat.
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
