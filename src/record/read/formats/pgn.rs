//! Parses PGN, as pychess, fairyground, Cute Chess and XBoard write it.

use super::{Block, Parser};
use crate::notation::Notation;
use crate::record::input_limits::MAX_TAGS;
use crate::record::read::builder::Header;
use crate::record::read::collector::{Collector, Skipped};
use crate::record::read::diagnostic::Diagnostic;
use crate::record::read::syntax::shape::outside_brackets;
use crate::record::read::syntax::{
    Line, LineKind, Token, has_moves, holds_moves, is_title, normalized, parse_position, parse_rules,
};
use crate::rules::Color;

#[derive(Default)]
pub(super) struct Pgn {
    /// The tags that have been read for the next game, each as its line number, name and value. The list is emptied
    /// when that game's moves begin.
    tags: Vec<(usize, String, String)>,
    /// How many of `tags` came before the most recent blank line.
    tags_before_blank: usize,
    /// Whether there has been a blank line since the last tag or move.
    after_blank: bool,
}

impl Parser for Pgn {
    fn advance(&mut self, block: &mut Block, collector: &mut Collector) -> bool {
        let Some(line) = block.next() else {
            self.finish_game(collector);
            return false;
        };
        if line.is_blank() {
            (self.after_blank, self.tags_before_blank) = (true, self.tags.len());
        } else if !collector.take_file_comment(&line) {
            let is_tag = |token: &Token| matches!(token, Token::Tag(..));
            for tokens in line.movetext.tokens().chunk_by(|one, next| !is_tag(one) && !is_tag(next)) {
                match *tokens {
                    [Token::Tag(name, value)] => self.add_tag(name, value, line.number, collector),
                    _ => self.add_moves(tokens, &line, collector),
                }
            }
        }
        true
    }
}

impl Pgn {
    fn add_tag(&mut self, name: &str, value: &str, line: usize, collector: &mut Collector) {
        collector.finish_game();
        self.after_blank = false;
        let begins_game = ["Event", "FEN", "SFEN"].iter().any(|known| known.eq_ignore_ascii_case(name));
        // If a game has no moves, its tags run straight into those of the next game. Only a repeated tag then shows
        // that the next game has begun.
        match self.find(name) {
            Some(index) if index < self.tags_before_blank => {
                let next_tags = self.tags.split_off(self.tags_before_blank);
                self.finish_game(collector);
                self.tags = next_tags;
            }
            Some(_) if begins_game => self.finish_game(collector),
            Some(index) => collector.skip(Skipped::Text, self.tags.remove(index).0, name),
            None => {}
        }
        if self.tags.len() < MAX_TAGS || begins_game || name.eq_ignore_ascii_case("Variant") {
            self.tags.push((line, name.to_owned(), value.to_owned()));
        } else {
            collector.skip(Skipped::Text, line, name);
        }
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.tags.iter().position(|(_, known, _)| known.eq_ignore_ascii_case(name))
    }

    fn add_moves(&mut self, tokens: &[Token], line: &Line, collector: &mut Collector) {
        let text = &line.movetext.text;
        let awaits_moves = !self.tags.is_empty() && !tokens.iter().all(|token| matches!(token, Token::Comment(_)));
        // A game with a `FEN` tag may have no moves. So text after its tags and a blank line may be the title of the
        // next game.
        let is_next_title = self.after_blank && self.find("FEN").is_some() && is_title(tokens);
        // Between the tags and the moves, a remark in brackets or a row of symbols is only decoration.
        let is_decoration = awaits_moves
            && outside_brackets(tokens).iter().all(|token| matches!(token, Token::Mark(_) | Token::Comment(_)))
            && !has_moves(&text.replace('(', " "));
        let is_protocol = match LineKind::of(text) {
            LineKind::Answer => !holds_moves(tokens),
            kind => matches!(kind, LineKind::Protocol),
        };
        if is_next_title || is_decoration || is_protocol {
            return collector.skip(Skipped::Text, line.number, &line.text);
        }
        self.after_blank = false;
        if awaits_moves {
            self.begin_game(line.number, collector);
        }
        collector.play_games(tokens, line.number, |_| Header::with_fixed_rows());
    }

    /// Begins the game that the tags describe. Its moves begin on line `first_line`.
    fn begin_game(&mut self, first_line: usize, collector: &mut Collector) {
        let mut header = Header::with_fixed_rows();
        self.tags_before_blank = 0;
        for (line, name, value) in self.tags.drain(..) {
            let position = |notation| parse_position(&normalized(&value), Some(notation));
            match name.to_ascii_lowercase().as_str() {
                "variant" => header.rules = header.accept(line, parse_rules(&value)),
                "fen" => header.start = header.accept(line, position(Notation::Uci)),
                "sfen" => header.start = header.accept(line, position(Notation::Usi)),
                "white" | "sente" => header.headers.set_player(Color::First, &value),
                "black" | "gote" => header.headers.set_player(Color::Second, &value),
                "result" => header.headers.result = collector.parse_result(&value, line),
                _ => header.headers.set_tag(&name, &value),
            }
        }
        if header.start.is_none() && header.headers.tag("SetUp") == Some("1") {
            header.warnings.push(Diagnostic::incomplete(first_line, "the tag SetUp has no tag FEN beside it"));
        }
        collector.begin_game(header, first_line);
    }

    /// Finishes the current game. If there are tags with no moves after them, they become a game without moves.
    fn finish_game(&mut self, collector: &mut Collector) {
        if let Some(&(line, ..)) = self.tags.last() {
            let has_result = self.find("Result").is_some();
            self.begin_game(line, collector);
            if let Some(game) = collector.game.as_mut().filter(|_| has_result) {
                game.warn(Diagnostic::incomplete(line, "neither moves nor a result follow the tags"));
            }
        }
        collector.finish_game();
    }
}
