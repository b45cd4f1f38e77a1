//! What the readers of a file share.

use std::collections::VecDeque;

use super::draft::{Defaults, Draft, Entry, Heading};
use super::fault::Skipped;
use super::source::Source;
use super::tokens::stated_result;
use crate::record::GameResult;
use crate::rules::RuleSet;

pub(super) struct Context<'a> {
    pub(super) source: Source<'a>,
    defaults: Defaults,
    /// What a `Variant` line has said of all the games after it.
    pub(super) named_rules: Option<RuleSet>,
    /// What comments or KIF's headers have said of the next game.
    pub(super) heading: Heading,
    /// Whether that is a position in its own right, if no moves follow.
    pub(super) heading_is_game: bool,
    pub(super) ready: VecDeque<Entry>,
    pub(super) skipped: Skipped,
}

impl<'a> Context<'a> {
    pub(super) fn new(source: Source<'a>, defaults: Defaults) -> Self {
        Self {
            source,
            defaults,
            named_rules: None,
            heading: Heading::default(),
            heading_is_game: false,
            ready: VecDeque::new(),
            skipped: Skipped::default(),
        }
    }

    /// Begins the next game, of which its own record says `heading`.
    pub(super) fn draft(&mut self, heading: Heading) -> Draft {
        if heading.start.is_some() {
            self.hand_in_heading();
        }
        self.heading_is_game = false;
        let earlier = std::mem::take(&mut self.heading);
        self.trial(heading.or(earlier))
    }

    /// As [`Context::draft`], for a game that may not be one.
    pub(super) fn trial(&self, heading: Heading) -> Draft {
        Draft::new(Heading { rules: heading.rules.or(self.named_rules), ..heading }, &self.defaults)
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
        self.ready.extend(draft.map(Draft::finish));
    }

    /// Hands in a position that no moves have followed.
    pub(super) fn hand_in_heading(&mut self) {
        if std::mem::take(&mut self.heading_is_game) {
            let heading = std::mem::take(&mut self.heading);
            self.hand_in(Some(self.trial(heading)));
        }
    }
}
