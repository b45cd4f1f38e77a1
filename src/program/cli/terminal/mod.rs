//! A person at a board, in a terminal or over a pipe: what `play` and `puzzles` share.

mod exercises;
mod keyboard;
mod parse;
mod screen;

use std::io::{self, Write};
use std::time::Duration;

use self::keyboard::Keyboard;
pub(super) use self::keyboard::terminal_restorer;
pub(super) use self::parse::Keyword;
use self::parse::ParsedLine;
use self::screen::Screen;
use super::prose::{write_paragraph, write_review};
use crate::coach::{Coach, Review};
use crate::engine::words::{Claim, Words, paragraph};
use crate::rules::{Color, Game, HandPiece, Move, Position, RuleSet};

/// What the person wants. The end of the input is [`Keyword::Quit`].
pub(super) enum Input {
    Move(Move),
    Keyword(Keyword),
}

pub(super) struct Terminal<'a> {
    out: &'a mut dyn Write,
    keyboard: Keyboard,
    pub(super) words: Words,
    /// The side at the bottom.
    pub(super) human: Color,
    /// What the caller takes care of, beside moves and [`Keyword::Quit`].
    pub(super) commands: &'static [Keyword],
    has_drawn: bool,
}

impl<'a> Terminal<'a> {
    pub(super) fn new(out: &'a mut dyn Write, words: Words, human: Color, commands: &'static [Keyword]) -> Self {
        Self { out, keyboard: Keyboard::open(), words, human, commands, has_drawn: false }
    }

    pub(super) fn is_interactive(&self) -> bool {
        self.keyboard.is_interactive()
    }

    pub(super) fn print(&mut self, text: &str) -> io::Result<()> {
        write_paragraph(self.out, text)
    }

    pub(super) fn print_review(&mut self, review: &Review) -> io::Result<()> {
        write_review(self.out, &self.words.review_title(&self.words.review_summary(review)), review, self.words)
    }

    /// Draws the board, and says what the last move was. Where lines do not scroll away, the rules come only once.
    pub(super) fn show(&mut self, game: &Game) -> io::Result<()> {
        let words = self.words;
        let is_first = !std::mem::replace(&mut self.has_drawn, true);
        let reminder = [words.goal(), words.type_briefly(&self.command_list(&[Keyword::Hint])), words.dots()];
        let reminder = if is_first || self.is_interactive() { &reminder[..] } else { &[] };
        writeln!(self.out)?;
        self.screen().write(self.out, game, reminder)?;
        let ([.., before, _], Some(&last)) = (game.positions(), game.moves().last()) else { return Ok(()) };
        self.print_move(*before, last)
    }

    pub(super) fn print_move(&mut self, position: Position, mv: Move) -> io::Result<()> {
        let played = if position.turn() == self.human { Words::you_played } else { Words::computer_played };
        self.print(&played(self.words, &self.words.listed(position, mv)))
    }

    /// Leaves a person the time to see a board before the next one.
    pub(super) fn pause(&mut self) -> io::Result<()> {
        const PAUSE: Duration = Duration::from_millis(700);
        self.out.flush()?;
        if self.is_interactive() {
            std::thread::sleep(PAUSE);
        }
        Ok(())
    }

    /// Asks until the answer is one of `commands`, [`Keyword::Quit`], or an empty line, which is `None`.
    pub(super) fn ask(&mut self, prompt: &str, commands: &[Keyword]) -> io::Result<Option<Keyword>> {
        loop {
            let completions = commands.iter().chain(&[Keyword::Quit]).map(|command| command.word(self.words)).collect();
            let Some(line) = self.keyboard.read(self.out, prompt, completions)? else { return Ok(Some(Keyword::Quit)) };
            match ParsedLine::parse(&line, Position::start(RuleSet::default())) {
                ParsedLine::Empty => return Ok(None),
                ParsedLine::Keyword(command) if command == Keyword::Quit || commands.contains(&command) => {
                    return Ok(Some(command));
                }
                _ => self.print(&self.words.not_understood())?,
            }
        }
    }

    /// Lets a person read what was said. Returns whether they stay.
    pub(super) fn wait_for_enter(&mut self, prompt: &str) -> io::Result<bool> {
        Ok(!self.is_interactive() || self.ask(prompt, &[Keyword::Skip])? != Some(Keyword::Quit))
    }

    /// Asks for a legal move in `game`, and meanwhile gives what help is asked for.
    pub(super) fn ask_move(&mut self, game: &Game, coach: &mut Coach) -> io::Result<Input> {
        let words = self.words;
        let position = game.position();
        let mut hints = 0;
        loop {
            let completions = self.completions(position);
            let line = self.keyboard.read(self.out, &words.your_move(), completions)?;
            match line.map_or(ParsedLine::Keyword(Keyword::Quit), |line| ParsedLine::parse(&line, position)) {
                ParsedLine::Empty => {}
                ParsedLine::Move(mv) => return Ok(Input::Move(mv)),
                ParsedLine::Illegal(reason) => self.print(&words.say(&Claim::refusal(reason)))?,
                ParsedLine::Ambiguous(moves) => self.list(&words.which_move(), position, &moves)?,
                ParsedLine::Keyword(Keyword::Moves) => {
                    self.list(&words.legal_moves(), position, &position.legal_moves())?
                }
                ParsedLine::Keyword(Keyword::Board) => self.show(game)?,
                ParsedLine::Keyword(Keyword::Help) => self.help(position.rules())?,
                ParsedLine::Keyword(Keyword::Hint) => {
                    self.hint(game, coach, hints)?;
                    hints += 1;
                }
                ParsedLine::Keyword(command) if command == Keyword::Quit || self.commands.contains(&command) => {
                    return Ok(Input::Keyword(command));
                }
                ParsedLine::Keyword(_) | ParsedLine::Unknown => {
                    self.print(&[words.not_understood(), self.how_to_type()].join(" "))?
                }
            }
        }
    }

    fn screen(&self) -> Screen {
        Screen { words: self.words, human: self.human }
    }

    /// Gives the next step of a hint after so many `earlier` ones.
    fn hint(&mut self, game: &Game, coach: &mut Coach, hints_given: usize) -> io::Result<()> {
        let Some(hint) = coach.hint(game) else { return Ok(()) };
        let steps = self.words.hint_steps(hint);
        let step = steps.into_iter().take(hints_given + 1).next_back();
        self.print(&self.words.hint(&paragraph([step, (hints_given == 0).then(|| self.words.hint_again())])))
    }

    fn help(&mut self, rules: RuleSet) -> io::Result<()> {
        let words = self.words;
        let is_polish = rules == RuleSet::ZlapmyLwa;
        self.print(&paragraph([
            Some(words.goal()),
            Some(words.hands()),
            is_polish.then(|| words.polish_bans()),
            Some(words.other_endings()),
        ]))?;
        self.screen().write_legend(self.out)?;
        self.print(&words.dots())?;
        self.print(&self.how_to_type())
    }

    fn how_to_type(&self) -> String {
        let commands = self.command_list(&[Keyword::Moves, Keyword::Hint, Keyword::Board]);
        [self.words.type_in_full(), self.words.type_commands(&commands)].join(" ")
    }

    fn command_words(&self, first: &[Keyword]) -> Vec<String> {
        let commands = [first, self.commands, &[Keyword::Help, Keyword::Quit]].concat();
        commands.iter().map(|command| command.word(self.words)).collect()
    }

    fn command_list(&self, first: &[Keyword]) -> String {
        self.command_words(first).join(", ")
    }

    /// Each command, and each legal move in notation, by its animal and as the coach says it.
    fn completions(&self, position: Position) -> Vec<String> {
        let spellings = |mv: Move| [mv.to_string(), self.words.by_animal(position, mv), self.words.to_do(position, mv)];
        let mut completions = self.command_words(&[Keyword::Moves, Keyword::Hint, Keyword::Board]);
        completions.extend(position.legal_moves().into_iter().flat_map(spellings));
        completions.sort_unstable();
        completions.dedup();
        completions
    }

    /// A line for each step. The drops of one animal share a line, or they would not fit on the screen.
    fn list(&mut self, title: &str, position: Position, moves: &[Move]) -> io::Result<()> {
        self.print(title)?;
        let dropped = |mv: &Move| if let Move::Drop { piece, .. } = *mv { Some(piece) } else { None };
        for group in moves.chunk_by(|one, next| dropped(one).is_some() && dropped(one) == dropped(next)) {
            let line = match dropped(&group[0]).map(HandPiece::animal) {
                Some(animal) if group.len() > 1 => {
                    let squares: Vec<_> = group.iter().map(|mv| mv.to().to_string()).collect();
                    self.words.listed_drops(animal, &squares.join(", "))
                }
                _ => self.words.listed(position, group[0]),
            };
            writeln!(self.out, "  {line}")?;
        }
        Ok(())
    }
}
