//! The text interface that `play` and `puzzles` share. It draws the board and reads the user's moves and commands, from
//! a terminal or from a pipe.

mod exercises;
mod keyboard;
mod parse;
mod screen;

use std::io::{self, Write};
use std::time::Duration;

use self::keyboard::Keyboard;
pub(super) use self::keyboard::terminal_restorer;
use self::parse::ParsedLine;
use self::screen::Screen;
use super::prose::{write_paragraph, write_review};
use crate::coach::{Coach, Review};
pub(super) use crate::engine::words::Keyword;
use crate::engine::words::{Claim, MoveParts, Words};
use crate::rules::{Color, Game, HandPiece, Move, Position, RuleSet};

/// A legal move or a command that the user has entered. The end of stdin is reported as [`Keyword::Quit`].
pub(super) enum Input {
    Move(Move),
    Keyword(Keyword),
}

pub(super) struct Terminal<'a> {
    out: &'a mut dyn Write,
    keyboard: Keyboard,
    pub(super) words: Words,
    /// The side that the user plays. It is drawn at the bottom of the board.
    pub(super) human: Color,
    /// The commands that [`Terminal::ask_move`] returns to its caller, such as `undo` in a game or `skip` in a puzzle.
    /// [`Keyword::Quit`] is always returned and need not be listed.
    pub(super) commands: &'static [Keyword],
    /// Whether a board has been drawn yet.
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

    /// Draws the board and describes the last move. A reminder of the rules appears beside every board in an
    /// interactive session, but only beside the first board if the input is piped.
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

    /// Flushes the output and, in an interactive session, sleeps briefly so that the user sees a board before the next
    /// one is drawn.
    pub(super) fn pause(&mut self) -> io::Result<()> {
        const PAUSE: Duration = Duration::from_millis(700);
        self.out.flush()?;
        if self.is_interactive() {
            std::thread::sleep(PAUSE);
        }
        Ok(())
    }

    /// Repeats `prompt` until the user enters one of `commands`, `quit` or an empty line. Returns the command, or
    /// `None` for an empty line.
    pub(super) fn ask(&mut self, prompt: &str, commands: &[Keyword]) -> io::Result<Option<Keyword>> {
        loop {
            let completions = commands.iter().chain(&[Keyword::Quit]).map(|command| command.word(self.words)).collect();
            let Some(line) = self.keyboard.read(self.out, prompt, completions)? else { return Ok(Some(Keyword::Quit)) };
            match ParsedLine::parse(&line, Position::start(RuleSet::default()), self.words) {
                ParsedLine::Empty => return Ok(None),
                ParsedLine::Keyword(command) if command == Keyword::Quit || commands.contains(&command) => {
                    return Ok(Some(command));
                }
                _ => self.print(&self.words.not_understood())?,
            }
        }
    }

    /// In an interactive session, waits for Enter so that the user has time to read the output. Returns false if the
    /// user quits instead.
    pub(super) fn wait_for_enter(&mut self, prompt: &str) -> io::Result<bool> {
        Ok(!self.is_interactive() || self.ask(prompt, &[Keyword::Skip])? != Some(Keyword::Quit))
    }

    /// Prompts until the user enters a legal move in `game`, `quit`, or one of `self.commands`. The commands `hint`,
    /// `moves`, `board` and `help` are answered here, and so is invalid input.
    pub(super) fn ask_move(&mut self, game: &Game, coach: &mut Coach) -> io::Result<Input> {
        let words = self.words;
        let position = game.position();
        let mut hints = 0;
        loop {
            let completions = self.completions(position);
            let line = self.keyboard.read(self.out, &words.your_move(), completions)?;
            match line.map_or(ParsedLine::Keyword(Keyword::Quit), |line| ParsedLine::parse(&line, position, words)) {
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
                    self.print(&words.paragraph([words.not_understood(), self.how_to_type()]))?
                }
            }
        }
    }

    fn screen(&self) -> Screen {
        Screen { words: self.words, human: self.human }
    }

    /// Prints a hint. Each repeated request reveals more: first what threat or opportunity there is, then which piece
    /// to move, then the move. `hints_given` counts the earlier requests in this position.
    fn hint(&mut self, game: &Game, coach: &mut Coach, hints_given: usize) -> io::Result<()> {
        let Some(hint) = coach.hint(game) else { return Ok(()) };
        let steps = self.words.hint_steps(hint);
        let step = steps.into_iter().take(hints_given + 1).next_back();
        self.print(&self.words.hint(&self.words.paragraph([step, (hints_given == 0).then(|| self.words.hint_again())])))
    }

    fn help(&mut self, rules: RuleSet) -> io::Result<()> {
        let words = self.words;
        let is_polish = rules == RuleSet::ZlapmyLwa;
        self.print(&words.paragraph([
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
        self.words.paragraph([self.words.type_in_full(), self.words.type_commands(&commands)])
    }

    /// Returns a list of command names: those in `first`, then those in `self.commands`, then `help` and `quit`.
    fn command_words(&self, first: &[Keyword]) -> Vec<String> {
        let commands = [first, self.commands, &[Keyword::Help, Keyword::Quit]].concat();
        commands.iter().map(|command| command.word(self.words)).collect()
    }

    fn command_list(&self, first: &[Keyword]) -> String {
        self.command_words(first).join(", ")
    }

    /// Returns the candidates for tab completion: every command, and every legal move in three spellings. The spellings
    /// are notation (`2c2b`), animal and square (`chick 2b`), and the coach's description of the move.
    fn completions(&self, position: Position) -> Vec<String> {
        let words = self.words;
        let spellings = |mv: Move| {
            [words.move_text(MoveParts::of(position, mv)), words.by_animal(position, mv), words.to_do(position, mv)]
        };
        let mut completions = self.command_words(&[Keyword::Moves, Keyword::Hint, Keyword::Board]);
        completions.extend(position.legal_moves().into_iter().flat_map(spellings));
        completions.sort_unstable();
        completions.dedup();
        completions
    }

    /// Prints `title` and then `moves`, one to a line. All drops of the same animal share a line, so that the list fits
    /// on the screen.
    fn list(&mut self, title: &str, position: Position, moves: &[Move]) -> io::Result<()> {
        self.print(title)?;
        let dropped = |mv: &Move| if let Move::Drop { piece, .. } = *mv { Some(piece) } else { None };
        for group in moves.chunk_by(|one, next| dropped(one).is_some() && dropped(one) == dropped(next)) {
            let line = match dropped(&group[0]).map(HandPiece::animal) {
                Some(animal) if group.len() > 1 => {
                    let squares: Vec<_> = group.iter().map(|mv| self.words.square_text(mv.to())).collect();
                    self.words.listed_drops(animal, &squares.join(", "))
                }
                _ => self.words.listed(position, group[0]),
            };
            writeln!(self.out, "  {line}")?;
        }
        Ok(())
    }
}
