//! What the readers of a file share.

use std::io;
use std::ops::ControlFlow;

use super::draft::{Defaults, Draft, Entry, Heading};
use super::fault::{Cause, Skipped};
use super::source::{Line, Source};
use super::tokens::{Token, stated_result};
use crate::record::GameResult;
use crate::record::input_limits::MAX_COMMENT_BYTES;
use crate::rules::{Color, RuleSet};

pub(super) struct File<'a> {
    pub(super) source: Source<'a>,
    defaults: Defaults,
    /// What a `Variant` line has said of all the games after it.
    pub(super) named_rules: Option<RuleSet>,
    /// What comments or KIF's headers have said of the next game.
    pub(super) heading: Heading,
    pub(super) skipped: Skipped,
    /// Takes the games. `None` once it wants no more.
    take: Option<&'a mut dyn FnMut(Entry) -> ControlFlow<()>>,
}

impl<'a> File<'a> {
    pub(super) fn new(
        source: Source<'a>,
        defaults: Defaults,
        take: &'a mut dyn FnMut(Entry) -> ControlFlow<()>,
    ) -> Self {
        let heading = Heading::default();
        Self { source, defaults, named_rules: None, heading, skipped: Skipped::default(), take: Some(take) }
    }

    /// Begins the next game on `line`. Its own record says `heading` of it.
    pub(super) fn draft(&mut self, heading: Heading, line: usize) -> Draft {
        if heading.start.is_some() {
            self.hand_in_heading();
        }
        let earlier = std::mem::take(&mut self.heading);
        self.trial(heading.or(earlier), line)
    }

    /// As [`File::draft`], for a game that may not be one.
    pub(super) fn trial(&self, heading: Heading, line: usize) -> Draft {
        Draft::new(Heading { rules: heading.rules.or(self.named_rules), ..heading }, &self.defaults, line)
    }

    /// Gives `draft` the `tokens` of `line`.
    pub(super) fn play(&mut self, draft: &mut Draft, tokens: &[Token], line: usize) {
        for &token in tokens {
            match token {
                Token::Open => self.skipped.side_lines.add(line, ""),
                Token::Comment(text) => self.skipped.comments.add(line, text),
                Token::Mark(_) => self.skipped.marks.add(line, ""),
                _ => {}
            }
            draft.take(token, line);
        }
    }

    /// As [`File::play`], for moves that begin a game if none is under way. `describe` makes its heading from them.
    pub(super) fn feed(
        &mut self,
        game: &mut Option<Draft>,
        tokens: &[Token],
        line: usize,
        describe: fn(&[Token]) -> Heading,
    ) {
        let last_word = tokens.iter().rposition(|token| matches!(token, Token::Word(_) | Token::Unclosed));
        for (place, &token) in tokens.iter().enumerate() {
            let leads_to_move = matches!(token, Token::Word(_) | Token::Number(..) | Token::Open | Token::Unclosed);
            let follows_end = |draft: &Draft| draft.has_ended && token != Token::Open && !draft.is_in_side_line();
            if leads_to_move && Some(place) <= last_word && game.as_ref().is_none_or(follows_end) {
                self.hand_in(game.take());
                *game = Some(self.draft(describe(&tokens[place..]), line));
            }
            match (game.as_mut(), token) {
                (Some(draft), _) => self.play(draft, &[token], line),
                (None, Token::Comment(text)) => self.keep_comment(text, line),
                (None, Token::End(_, text)) if text != "*" => self.skipped.titles.add(line, text),
                (None, _) => {}
            }
        }
    }

    /// Keeps a comment for the moves that come next.
    pub(super) fn keep_comment(&mut self, text: &str, line: usize) {
        self.skipped.comments.add(line, text);
        if self.heading.comment.text().len() <= MAX_COMMENT_BYTES {
            self.heading.comment.add(text);
            self.heading.comment_line = line;
        }
    }

    /// Takes `line` if it is a remark on the file, such as those of our own records that name the players.
    pub(super) fn take_remark(&mut self, line: &Line) -> bool {
        let text = line.text().trim();
        let is_remark = text.starts_with(['#', '%']) || text.starts_with("//");
        if is_remark && self.read_own_remark(text).is_none() && !text.starts_with("# zlapmy-lwa") {
            self.skipped.remarks.add(line.number, text);
        }
        is_remark
    }

    /// Learns of the next game from a remark that `match` or `analyze --to usi` has written, if `text` is one.
    fn read_own_remark(&mut self, text: &str) -> Option<()> {
        let headers = &mut self.heading.headers;
        let (key, value) = text.strip_prefix("# ")?.split_once(": ")?;
        match key.to_ascii_lowercase().as_str() {
            "first" => headers.set_player(Color::First, value),
            "second" => headers.set_player(Color::Second, value),
            "result" => headers.result = Some(stated_result(value)?),
            "remark" => headers.set_remark(value),
            key if key.starts_with("game ") => {
                // `[1] NAME v [2] NAME: 1-0, capture`, where a name may hold a colon too.
                let (first, second) = value.strip_prefix('[')?.split_once("] ")?.1.split_once(" v [")?;
                let second = second.split_once("] ")?.1;
                let (place, result) = second.match_indices(": ").find_map(|(place, colon)| {
                    Some((place, stated_result(second[place + colon.len()..].split([',', ' ']).next()?)?))
                })?;
                headers.set_player(Color::First, first);
                headers.set_player(Color::Second, &second[..place]);
                headers.result = Some(result);
            }
            _ => return None,
        }
        Some(())
    }

    /// The result that a tag or a cell states. One that cannot be read is noted: a spreadsheet makes a date of `1-0`.
    pub(super) fn result(&mut self, text: &str, line: usize) -> Option<GameResult> {
        let result = stated_result(text);
        if result.is_none() && !matches!(text.trim(), "" | "*" | "?" | "-") {
            self.skipped.results.add(line, text);
        }
        result
    }

    pub(super) fn hand_in(&mut self, draft: Option<Draft>) {
        if let (Some(draft), Some(take)) = (draft, &mut self.take)
            && take(draft.finish()).is_break()
        {
            self.take = None;
            self.source.stop();
        }
    }

    /// Takes the next line for a game of which nothing can be read.
    pub(super) fn refuse_line(&mut self, cause: Cause) {
        let draft = self.source.next().map(|line| Draft::failed(cause.at(line.number)));
        self.hand_in(draft);
    }

    /// Hands in a position of KIF's that no moves have followed.
    pub(super) fn hand_in_heading(&mut self) {
        if let Some(line) = self.heading.game_line {
            let heading = std::mem::take(&mut self.heading);
            self.hand_in(Some(self.trial(heading, line)));
        }
    }

    pub(super) fn finish(mut self) -> io::Result<Skipped> {
        self.hand_in_heading();
        if let Some(text) = self.heading.comment.lines().last() {
            self.skipped.remarks.add(self.heading.comment_line, text);
        }
        self.skipped.guessed_encoding = self.source.guessed_encoding();
        self.skipped.first_damaged = self.source.first_damaged;
        self.source.error.map_or(Ok(self.skipped), Err)
    }
}
