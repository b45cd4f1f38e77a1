//! The course of one game against a person.

use std::cmp::Ordering;
use std::io::{self, Write};

use super::language::Language;
use super::screen::Screen;
use super::typed::Typed;
use crate::coach::{self, Choices, Verdict};
use crate::lines::InputLine;
use crate::player::{Choice, Level, Limits, Player};
use crate::rules::{Color, Game, Move, Value};
use crate::search::Assessment;

/// Counts rather than a time, so that a seed repeats every game.
fn limits() -> Limits {
    Limits::new().nodes(3_000_000).probes(100_000)
}

type Input<'a> = dyn Iterator<Item = io::Result<InputLine>> + 'a;

pub(super) struct Sitting {
    game: Game,
    screen: Screen,
    level: Level,
    player: Player,
}

impl Sitting {
    pub(super) fn new(game: Game, human: Color, level: Level, language: Language, player: Player) -> Self {
        Self { game, screen: Screen { language, human }, level, player }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    /// Plays until the game ends or the person leaves, and then reviews it.
    ///
    /// At a terminal, the move that ended a game can still be taken back.
    pub(super) fn run(&mut self, input: &mut Input, is_terminal: bool, out: &mut dyn Write) -> io::Result<()> {
        let Screen { language, human } = self.screen;
        writeln!(out, "Złapmy Lwa! {} {}", language.pick("Level", "Poziom"), self.level)?;
        self.help(out)?;
        loop {
            if self.game.position().turn() != human
                && self.game.outcome().is_none()
                && let Some(choice) = self.player.choose(&self.game, self.level, &limits())
            {
                self.make(choice.mv);
            }
            self.show(out)?;
            if self.game.outcome().is_some() && !is_terminal || !self.converse(input, is_terminal, out)? {
                return self.review(out);
            }
        }
    }

    /// Reads lines until one changes the board. Returns whether the person stays.
    fn converse(&mut self, input: &mut Input, is_terminal: bool, out: &mut dyn Write) -> io::Result<bool> {
        let (language, position) = (self.screen.language, self.game.position());
        loop {
            let is_over = self.game.outcome().is_some();
            let prompt = match is_over {
                true => language
                    .pick("Press Enter to finish, or type undo:", "Naciśnij Enter, aby skończyć, albo wpisz cofnij:"),
                false => language.pick("Your move:", "Twój ruch:"),
            };
            // A pipe echoes nothing, so the line must be ended here.
            write!(out, "{prompt}{}", if is_terminal { " " } else { "\n" })?;
            out.flush()?;
            let Some(line) = input.next().transpose()? else { return Ok(false) };
            match if line.flaw.is_some() { Typed::Unknown } else { Typed::read(&line.text, position) } {
                Typed::Undo if self.undo() => return Ok(true),
                Typed::Undo => {
                    writeln!(out, "{}", language.pick("There is no move to take back.", "Nie ma ruchu do cofnięcia."))?
                }
                Typed::Quit => return Ok(false),
                _ if is_over => return Ok(false),
                Typed::Move(mv) => {
                    writeln!(out, "{} {}", language.pick("You:", "Ty:"), self.screen.describe(position, mv))?;
                    self.make(mv);
                    return Ok(true);
                }
                Typed::Board => return Ok(true),
                Typed::Nothing => {}
                Typed::Illegal(reason) => writeln!(out, "{}", language.refusal(reason))?,
                Typed::Ambiguous(moves) => {
                    self.list(out, language.pick("Which one do you mean?", "O który ruch chodzi?"), &moves)?
                }
                Typed::Moves => {
                    self.list(out, language.pick("You can play:", "Możesz zagrać:"), &position.legal_moves())?
                }
                Typed::Hint => self.hint(out)?,
                Typed::Help => self.help(out)?,
                Typed::Unknown => writeln!(
                    out,
                    "{} {}",
                    language.pick("I do not understand that.", "Nie rozumiem."),
                    language.commands()
                )?,
            }
        }
    }

    fn make(&mut self, mv: Move) {
        self.game.play(mv).expect("the move was found among the legal ones");
    }

    /// Takes back the person's last move and the answer to it, if there is such a move.
    fn undo(&mut self) -> bool {
        let before_each_move = &self.game.positions()[..self.game.moves().len()];
        let Some(kept) = before_each_move.iter().rposition(|position| position.turn() == self.screen.human) else {
            return false;
        };
        while self.game.moves().len() > kept {
            self.game.undo();
        }
        true
    }

    fn show(&self, out: &mut dyn Write) -> io::Result<()> {
        let (Screen { language, human }, position) = (&self.screen, self.game.position());
        self.screen.board(out, &self.game)?;
        if let ([.., before, _], Some(&last)) = (self.game.positions(), self.game.moves().last())
            && before.turn() != *human
        {
            writeln!(out, "{} {}", language.pick("Computer:", "Komputer:"), self.screen.describe(*before, last))?;
        }
        match self.game.outcome() {
            Some(outcome) => {
                writeln!(out, "{}", language.ending(Value::of_outcome(outcome, *human).result(), outcome.ending()))
            }
            None if position.in_check(*human) => {
                writeln!(
                    out,
                    "{}",
                    language.pick("Watch out: your lion is attacked!", "Uwaga: twój lew jest atakowany!")
                )
            }
            None => Ok(()),
        }
    }

    fn help(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.screen.language.goal(self.game.start().rules()))?;
        self.screen.legend(out)?;
        writeln!(out, "{}", self.screen.language.commands())
    }

    fn list(&self, out: &mut dyn Write, title: &str, moves: &[Move]) -> io::Result<()> {
        writeln!(out, "{title}")?;
        moves.iter().try_for_each(|&mv| writeln!(out, "  {}", self.screen.describe(self.game.position(), mv)))
    }

    fn hint(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Some(Choice { mv, assessment }) = self.player.advise(&self.game, &limits()) else {
            return Ok(());
        };
        let language = self.screen.language;
        let outlook = match assessment.proven().map(|value| (value.result(), value.signed_moves().abs())) {
            Some((Ordering::Greater, 1)) => language.pick("It wins at once.", "To od razu wygrywa.").to_owned(),
            Some((Ordering::Greater, moves)) => {
                language.pick(format!("You can win in {moves} moves."), format!("Możesz wygrać w {moves} ruchach."))
            }
            Some((Ordering::Equal, _)) => language.pick("It holds the draw.", "To utrzymuje remis.").to_owned(),
            Some((Ordering::Less, _)) => {
                language.pick("It is your toughest defence.", "To twoja najlepsza obrona.").to_owned()
            }
            None => language.pick("It looks best.", "Wygląda najlepiej.").to_owned(),
        };
        writeln!(
            out,
            "{} {}. {outlook}",
            language.pick("Hint:", "Podpowiedź:"),
            self.screen.describe(self.game.position(), mv)
        )
    }

    /// Lists the person's moves that worsened the result, or that gave a long game away at once.
    fn review(&mut self, out: &mut dyn Write) -> io::Result<()> {
        const SOON: u16 = 4;
        let Screen { language, human } = &self.screen;
        let mut remarks = Vec::new();
        coach::replay(&self.game, |so_far, played| {
            let (position, number) = (so_far.position(), so_far.moves().len() / 2 + 1);
            if position.turn() != *human {
                return Ok(());
            }
            let choices = Choices::of(&mut self.player, so_far, Some(played));
            let (worth, verdict) = choices.judge(played);
            let is_lost_within =
                |worth: Assessment, plies| worth.proven().is_some_and(|value| value <= Value::Loss(plies));
            let remark = if choices.repeats_win_away(so_far, played) {
                language
                    .pick("repeated the position, though you were winning", "powtórzenie pozycji zamiast wygranej")
                    .to_owned()
            } else if verdict == Verdict::Blunder {
                let [from, to] = [choices.best, worth].map(|worth| language.result(coach::result(worth)));
                language.pick(format!("turned {from} into {to}"), format!("zmiana wyniku: {from} → {to}"))
            } else if is_lost_within(worth, SOON) && !is_lost_within(choices.best, 2 * SOON) {
                language.pick("allowed a quick loss", "pozwala szybko przegrać").to_owned()
            } else {
                return Ok(());
            };
            let [played, better] = [played, choices.moves[0].mv].map(|mv| self.screen.describe(position, mv));
            remarks.push(format!(
                "  {number}. {played}: {remark}.\n     {} {better}",
                language.pick("Better:", "Lepiej:")
            ));
            Ok(())
        })?;
        match remarks.is_empty() {
            true => writeln!(
                out,
                "\n{}",
                language.pick(
                    "Review: you made no mistake that changed the result.",
                    "Omówienie: żaden twój ruch nie pogorszył wyniku."
                )
            ),
            false => writeln!(
                out,
                "\n{}\n{}",
                language.pick("Review of your mistakes:", "Omówienie twoich błędów:"),
                remarks.join("\n")
            ),
        }
    }
}
