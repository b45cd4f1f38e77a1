//! A second attempt at each mistake of a review. The game itself stays as it was.

use std::io;

use crate::cli::terminal::{Input, Keyword, Terminal};
use crate::coach::{Coach, Judgement, Review};
use crate::player::Player;
use crate::rules::Game;

/// Returns whether the person stays.
pub(super) fn retry(terminal: &mut Terminal, player: &mut Player, game: &Game, review: &Review) -> io::Result<bool> {
    let commands = std::mem::replace(&mut terminal.commands, &[Keyword::Solution, Keyword::Skip]);
    let (coach, mut stays) = (&mut Coach::new(player, review.level), true);
    for (place, mistake) in review.mistakes.iter().enumerate() {
        stays = stays
            && (place == 0 || terminal.wait_for_enter(&terminal.words.ask_next_mistake())?)
            && attempt(terminal, coach, game.before(mistake.ply), mistake)?;
    }
    terminal.commands = commands;
    Ok(stays)
}

/// Asks in `game` until a move is good enough. Returns whether the person stays.
fn attempt(terminal: &mut Terminal, coach: &mut Coach, mut game: Game, mistake: &Judgement) -> io::Result<bool> {
    let words = terminal.words;
    terminal.show(&game)?;
    terminal.say(&words.retry_task(mistake.ply.div_ceil(2), mistake.played.mv))?;
    let (mv, answer) = loop {
        match terminal.ask_move(&game, coach)? {
            Input::Move(mv) => match coach.judge(&game, mv).expect("the move was found among the legal ones") {
                judgement if judgement.is_good_enough => break (mv, words.attempt(&judgement)),
                judgement => terminal.say(&[words.attempt(&judgement), words.try_again()].join(" "))?,
            },
            Input::Keyword(Keyword::Solution) => break (mistake.best.mv, words.retry_solution()),
            Input::Keyword(command) => return Ok(command == Keyword::Skip),
        }
    };
    game.play(mv).expect("the coach has judged it");
    terminal.show(&game)?;
    terminal.say(&answer).map(|()| true)
}
