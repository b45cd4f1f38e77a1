//! The main loop of `play`: alternates the turns, handles commands such as `undo`, and reviews the game at the end.

use std::io;

use super::autosave::Autosave;
use crate::coach::{Coach, Review};
use crate::engine::words::Claim;
use crate::player::{Opponent, Player};
use crate::program::cli::terminal::{Input, Keyword, Terminal};
use crate::rules::{Game, Move, Outcome};
use crate::search::Limits;

/// The commands that a game accepts in addition to the common ones such as `hint` and `quit`.
pub(super) const COMMANDS: &[Keyword] = &[Keyword::Undo, Keyword::Review, Keyword::Retry];

pub(super) struct GameLoop<'a> {
    pub(super) game: Game,
    /// The engine's level, and its mercy (how readily it lets the user win). Hints and reviews assume that the user
    /// plays at the same level.
    pub(super) opponent: Opponent,
    pub(super) player: Player,
    pub(super) terminal: Terminal<'a>,
    pub(super) autosave: &'a Autosave,
}

impl GameLoop<'_> {
    /// Plays until the game ends or the user quits, and then prints a review of the user's moves.
    pub(super) fn run(mut self) -> io::Result<()> {
        self.terminal.print(&self.terminal.words.title(self.opponent.level.number().into()))?;
        while self.take_turn()? {}

        let terminal = &mut self.terminal;
        let review = &Coach::new(&mut self.player, self.opponent.level).review(&self.game, terminal.human);
        terminal.print_review(review)?;
        if terminal.is_interactive()
            && self.game.outcome().is_some()
            && !review.mistakes.is_empty()
            && terminal.ask(&terminal.words.ask_retry(), &[Keyword::Retry])? == Some(Keyword::Retry)
        {
            retry(terminal, &mut self.player, &self.game, review)?;
        }
        Ok(())
    }

    /// Plays the engine's move if it is the engine's turn, then draws the board and handles the user's input. Returns
    /// whether the game continues.
    fn take_turn(&mut self) -> io::Result<bool> {
        // The engine is limited by a number of search nodes and table lookups, and not by time, so that the same seed
        // always gives the same game.
        let limits = Limits::new().nodes(3_000_000).probes(100_000);
        let words = self.terminal.words;
        let human = self.terminal.human;
        if self.game.position().turn() != human
            && self.game.outcome().is_none()
            && let Some(choice) = self.player.choose_as(&self.game, self.opponent, &limits)
        {
            self.play_move(choice.mv);
        }
        self.terminal.show(&self.game)?;
        if let Some(outcome) = self.game.outcome() {
            return self.end(outcome);
        } else if self.game.position().in_check(human) {
            self.terminal.print(&words.say(&Claim::LionAttacked))?;
        }
        self.handle_input()
    }

    /// Handles the user's input until the board must be redrawn, which is after a move, an `undo` or a `retry`. Returns
    /// false if the user quits.
    fn handle_input(&mut self) -> io::Result<bool> {
        let words = self.terminal.words;
        let human = self.terminal.human;
        loop {
            let mut coach = Coach::new(&mut self.player, self.opponent.level);
            match self.terminal.ask_move(&self.game, &mut coach)? {
                Input::Move(mv) => {
                    self.play_move(mv);
                    if self.game.outcome().is_none() {
                        self.terminal.show(&self.game)?;
                        self.terminal.pause()?;
                    }
                    return Ok(true);
                }
                Input::Keyword(Keyword::Undo) => match self.undo() {
                    true => return Ok(true),
                    false => self.terminal.print(&words.nothing_to_undo())?,
                },
                Input::Keyword(Keyword::Review) => self.terminal.print_review(&coach.review(&self.game, human))?,
                Input::Keyword(Keyword::Retry) => match coach.review(&self.game, human) {
                    review if review.mistakes.is_empty() => self.terminal.print(&words.retry_nothing())?,
                    review => {
                        let continues = retry(&mut self.terminal, &mut self.player, &self.game, &review)?;
                        return Ok(continues && self.terminal.wait_for_enter(&words.ask_game())?);
                    }
                },
                Input::Keyword(_) => return Ok(false),
            }
        }
    }

    /// Announces the result and, in an interactive session, offers to undo the last move. Returns true if a move was
    /// undone, so that the game continues.
    fn end(&mut self, outcome: Outcome) -> io::Result<bool> {
        let words = self.terminal.words;
        self.terminal.print(&words.tell(&Claim::end_of_game(outcome, self.terminal.human)))?;
        Ok(self.terminal.is_interactive()
            && self.terminal.ask(&words.ask_review(), &[Keyword::Undo, Keyword::Review])? == Some(Keyword::Undo)
            && self.undo())
    }

    fn play_move(&mut self, mv: Move) {
        self.game.play(mv).expect("the move was found among the legal ones");
        self.autosave.update(&self.game);
    }

    /// Takes back the user's last move and the engine's reply. Returns false if the user has not moved yet.
    fn undo(&mut self) -> bool {
        let before_each_move = &self.game.positions()[..self.game.moves().len()];
        let Some(kept) = before_each_move.iter().rposition(|position| position.turn() == self.terminal.human) else {
            return false;
        };
        self.game = self.game.before(kept + 1);
        self.autosave.update(&self.game);
        true
    }
}

/// For each mistake in `review`, asks the user to find a better move. `game` is not changed. Returns false if the user
/// quits.
fn retry(terminal: &mut Terminal, player: &mut Player, game: &Game, review: &Review) -> io::Result<bool> {
    let commands = std::mem::replace(&mut terminal.commands, &[Keyword::Solution, Keyword::Skip]);
    let coach = &mut Coach::new(player, review.level);
    let mut continues = true;
    for (index, mistake) in review.mistakes.iter().enumerate() {
        continues = continues
            && (index == 0 || terminal.wait_for_enter(&terminal.words.ask_next_mistake())?)
            && terminal.retry_mistake(coach, game.before(mistake.ply), mistake, mistake.ply)?.is_some();
    }
    terminal.commands = commands;
    Ok(continues)
}
