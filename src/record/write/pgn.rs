//! Writes PGN.

use super::DERIVED_TAGS;
use crate::notation::{Notation, san_text};
use crate::record::tree::{NodeId, Tree};
use crate::record::{GameResult, Record};
use crate::rules::Color;

/// The maximum length of a line of moves in the PGN standard.
const LINE_WIDTH: usize = 79;

pub(super) fn lines(record: &Record) -> Vec<String> {
    let result = record.result().map_or("*", GameResult::score);
    let mut lines = tags(record, result);
    lines.push(String::new());
    let mut movetext = Movetext { tree: &record.tree, lines, is_line_open: false, openings: 0 };
    movetext.game(record);
    movetext.push(result);
    movetext.lines
}

fn tags(record: &Record, result: &str) -> Vec<String> {
    let headers = &record.headers;
    let start = record.game.start();
    let variant = start.rules().to_string();
    let fen = Notation::Uci.numbered_position_text(start, record.ply_number(0));
    let standard_tag = |name, unknown| (name, headers.tag(name).unwrap_or(unknown));
    let mut tags = vec![
        standard_tag("Event", "?"),
        standard_tag("Site", "?"),
        standard_tag("Date", "????.??.??"),
        standard_tag("Round", "?"),
        ("White", record.player(Color::First).unwrap_or("?")),
        ("Black", record.player(Color::Second).unwrap_or("?")),
        ("Result", result),
        ("Variant", &variant),
        ("FEN", &fen),
        ("SetUp", "1"),
    ];
    for (name, value) in &headers.tags {
        let mut taken = tags.iter().map(|&(known, _)| known).chain(DERIVED_TAGS);
        if !taken.any(|known| known.eq_ignore_ascii_case(name)) {
            tags.push((name, value));
        }
    }
    let quoted = |value: &str| value.replace('\\', r"\\").replace('"', "\\\"");
    tags.into_iter().map(|(name, value)| format!("[{name} \"{}\"]", quoted(value))).collect()
}

/// Writes the moves with their numbers, marks, comments and variations, wrapped at [`LINE_WIDTH`].
struct Movetext<'a> {
    tree: &'a Tree,
    lines: Vec<String>,
    /// Whether more words can be added to the last line. It is false after a `;` comment, which runs to the end of its
    /// line.
    is_line_open: bool,
    /// The number of opening brackets to write before the next word.
    openings: usize,
}

impl Movetext<'_> {
    fn game(&mut self, record: &Record) {
        let root = &self.tree[Tree::ROOT];
        root.comment.lines().for_each(|text| self.comment(text));
        if let Some(&first) = root.children.first() {
            self.line(Tree::ROOT, first, record.ply_number(0).div_ceil(2));
        }
        record.headers.remark.iter().for_each(|text| self.comment(text));
    }

    /// Writes the move `first`, a child of `parent`, and the moves that follow it, with all their variations. `number`
    /// is the move number of `first`.
    fn line(&mut self, mut parent: NodeId, first: NodeId, mut number: u64) {
        let tree = self.tree;
        let mut is_interrupted = true;
        for id in tree.line(first) {
            let node = &tree[id];
            let position = tree[parent].position;
            node.preface.lines().for_each(|text| self.comment(text));
            let mut text = match position.turn() {
                Color::First => format!("{number}. "),
                Color::Second if is_interrupted => format!("{number}... "),
                Color::Second => String::new(),
            };
            text += &san_text(position, node.mv.expect("only the start has no move"));
            for (index, mark) in node.marks.iter().enumerate() {
                text += &if index == 0 && mark.is_suffix() {
                    mark.to_string()
                } else {
                    format!(" {}", mark.numeric_text())
                };
            }
            self.push(&text);
            node.comment.lines().for_each(|text| self.comment(text));
            let side_lines = tree.side_lines(parent, id);
            for &side_line in side_lines {
                self.openings += 1;
                self.line(parent, side_line, number);
                self.close_bracket();
            }
            is_interrupted = !side_lines.is_empty() || !node.comment.text().is_empty();
            number += u64::from(position.turn() == Color::Second);
            parent = id;
        }
    }

    /// Writes one line of a comment, normally in braces. An empty line is written as `{}`. Two kinds of text are
    /// written after a semicolon instead: text that contains a brace, and text that begins with a quote, because `{"`
    /// would look like JSON.
    fn comment(&mut self, text: &str) {
        if text.contains(['{', '}']) || text.starts_with('"') {
            self.push(&format!("; {text}"));
            self.is_line_open = false;
        } else {
            self.push(&format!("{{{text}}}"));
        }
    }

    fn close_bracket(&mut self) {
        match self.lines.last_mut() {
            Some(line) if self.is_line_open && line.len() < LINE_WIDTH => line.push(')'),
            _ => self.push(")"),
        }
    }

    fn push(&mut self, text: &str) {
        let word = "(".repeat(std::mem::take(&mut self.openings)) + text;
        match self.lines.last_mut() {
            Some(line) if self.is_line_open && line.len() + 1 + word.len() <= LINE_WIDTH => line.extend([" ", &word]),
            _ => self.lines.push(word),
        }
        self.is_line_open = true;
    }
}
