//! A spreadsheet's CSV: a row for each game or position, or one for each ply.

use super::cells::{Column, Header, Row, SEPARATORS, names_games, row_under, row_without_header};
use super::comments::strip_cell;
use super::context::Context;
use super::draft::Draft;
use super::fault::Cause;
use super::line::{LineKind, variant};
use super::list::heading_of;
use super::source::{Line, Source};
use super::tokens::{Token, normalized, tokens};
use crate::rules::Color;

/// What a line is to a spreadsheet.
pub(super) enum SheetLine {
    Header,
    Row(Row),
}

/// The last header holds to the end of the file, for the lines that fit it.
#[derive(Default)]
pub(super) struct SheetReader {
    header: Option<Header>,
    /// A game that has a row for each ply, with its cell in the column of games.
    running: Option<(Draft, Option<String>)>,
}

impl SheetReader {
    /// What `line` is, if it belongs to a spreadsheet. A cell in quotes may take further lines from `source`.
    pub(super) fn recognize(&mut self, line: &mut Line, source: &mut Source) -> Option<SheetLine> {
        let text = line.text.trim();
        let names_separator = text.len() <= "\"sep=;\"".len() && text.trim_matches('"').starts_with("sep=");
        // The rows of a single column read as a list.
        if names_separator || names_games(text) {
            return Some(SheetLine::Header);
        }
        if text.starts_with('#') && !text[1..].starts_with(|c| SEPARATORS.map(char::from).contains(&c))
            || text.starts_with(['%', '{'])
        {
            return None;
        }
        if let Some(header) = Header::parse(&line.text) {
            self.header = Some(header);
            return Some(SheetLine::Header);
        }
        let row = self.header.as_mut().and_then(|header| {
            join_quoted_lines(line, header.separator, source);
            row_under(header, &line.text)
        });
        row.or_else(|| row_without_header(&line.text)).map(SheetLine::Row)
    }

    pub(super) fn take(&mut self, row: &Row, line: usize, context: &mut Context) {
        let texts = row.cells.iter().filter(|(column, _)| matches!(column, Column::Moves | Column::Move));
        let text = texts.map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(" ");
        let (kept, fault) = strip_cell(&normalized(&text), line, context);
        let moves = tokens(&kept);

        let game = row.cell(Column::Game).map(str::to_owned);
        let is_same_game = |(_, known): &(Draft, Option<String>)| game.is_none() || game == *known;
        let goes_on = row.is_one_ply && row.cell(Column::Ply).is_none_or(|ply| ply.trim_end_matches('.') != "1");
        if !(goes_on && self.running.as_ref().is_some_and(is_same_game)) {
            self.finish(context);
        }
        let (draft, _) = self.running.get_or_insert_with(|| (begin(row, &moves, line, context), game));
        moves.iter().for_each(|&token| draft.take(token, line));
        if let Some(fault) = fault {
            draft.fail(fault);
        }
        let result = row.cell(Column::Result).and_then(|text| context.result(text, line));
        draft.particulars.result = result.or(draft.particulars.result);

        let others = row.cells.iter().filter(|(column, text)| *column == Column::Other && !text.is_empty());
        others.for_each(|(_, text)| context.skipped.cells.add(line, text));
        if !row.is_one_ply {
            self.finish(context);
        }
    }

    pub(super) fn finish(&mut self, context: &mut Context) {
        context.hand_in(self.running.take().map(|(draft, _)| draft));
    }
}

/// The game that `row` begins, with any moves in its position's cell.
fn begin(row: &Row, moves: &[Token], line: usize, context: &mut Context) -> Draft {
    let mut heading = heading_of(moves);
    heading.rules = row.cell(Column::Variant).and_then(|name| heading.accept(line, variant(name)));
    for color in Color::ALL {
        heading.particulars.set_player(color, row.cell(Column::Player(color)).unwrap_or_default());
    }
    let Some(cell) = row.cell(Column::Position).map(normalized) else { return context.draft(heading) };
    let (kept, fault) = strip_cell(&cell, line, context);
    let LineKind::Start(start) = LineKind::of(&kept) else {
        return Draft::failed(Cause::unexpected("position", &cell, "an SFEN, a FEN or startpos").at(line));
    };
    heading.start = heading.accept(line, start.position);
    heading.has_fixed_rows = start.has_fixed_rows;
    let mut draft = context.draft(heading);
    start.moves.into_iter().for_each(|token| draft.take(token, line));
    if let Some(fault) = fault {
        draft.fail(fault);
    }
    draft
}

/// Adds to `line` those that a cell in quotes goes on over, if it is closed within sight.
fn join_quoted_lines(line: &mut Line, separator: u8, source: &mut Source) {
    let is_unbalanced = |text: &str| text.matches('"').count() % 2 == 1;
    let opens_cell = line.text.starts_with('"') || line.text.contains(&format!("{}\"", char::from(separator)));
    let mut count = 0;
    let closes = |text: &str| {
        count += 1;
        is_unbalanced(text).then_some(count)
    };
    if opens_cell
        && is_unbalanced(&line.text)
        && let Some(count) = source.find_ahead(closes)
    {
        std::iter::from_fn(|| source.next()).take(count).for_each(|next| line.text.extend([" ", &next.text]));
    }
}
