//! Defines when each [`Claim`] is true. The checks use only the rules and the test oracle, and none of the coach's
//! logic.

use super::games::TABLES;
use crate::coach::Review;
use crate::coach::Verdict;
use crate::engine::words::{Claim, MoveParts};
use crate::rules::{Animal, Color, Ending, Game, Move, Piece, Position, RuleSet, Square, Value};
use crate::search::Assessment;

/// One position of a game, with the value of each legal move. The values come from the test's own solver (`Oracle`),
/// and are `None` where it gave up.
pub(super) struct Turn {
    pub(super) game: Game,
    pub(super) values: Vec<(Move, Option<Value>)>,
    /// The move that was played in this position. `None` in the game's final position.
    pub(super) played: Option<Move>,
}

impl Turn {
    fn value(&self, mv: Move) -> Option<Value> {
        self.values.iter().find(|&&(legal, _)| legal == mv).expect("the move is legal").1
    }

    pub(super) fn best(&self) -> Option<Value> {
        self.values.iter().try_fold(Value::Loss(0), |best, &(_, value)| Some(best.max(value?)))
    }

    /// Returns `Some(Some(plies))` if `mv` is a mistake that takes `plies` plies to see, `Some(None)` if it is not a
    /// mistake, and `None` if a value is unknown. A mistake makes the result worse, a win at least twice as long or a
    /// loss at least twice as quick.
    pub(super) fn mistake(&self, mv: Move) -> Option<Option<u16>> {
        Some(match (self.best()?, self.value(mv)?) {
            (Value::Win(won), Value::Win(slower)) => (slower >= 2 * won).then_some(won),
            (Value::Loss(slower), Value::Loss(lost)) => (slower >= 2 * lost).then_some(lost),
            (Value::Win(won), Value::Loss(lost)) => Some(won.min(lost)),
            (Value::Win(plies), _) | (_, Value::Loss(plies)) => Some(plies),
            _ => None,
        })
    }

    fn all(&self, holds: impl Fn(Move, Value) -> bool) -> Option<bool> {
        self.values.iter().try_fold(true, |all, &(mv, value)| Some(all && holds(mv, value?)))
    }
}

/// The context in which a claim is checked: the game, the position, the player and the move.
#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    /// The whole game.
    pub(super) turns: &'a [Turn],
    /// The position that the claim is about.
    pub(super) turn: &'a Turn,
    /// The player whom the claim addresses.
    pub(super) side: Color,
    /// How many plies ahead the addressed player is expected to see.
    pub(super) max_lookahead: u16,
    /// Whether the coach is allowed to be unsure. That is the case if it has no tablebase, or if some position has
    /// occurred twice in the game.
    pub(super) may_be_unsure: bool,
    /// The move that was played, hinted at or asked about.
    pub(super) mv: Option<Move>,
    /// The sequence of moves that the claim is about, with its start position. The sequence shows either why a move is
    /// bad, or how a hinted move wins.
    pub(super) line: Option<(Position, &'a [Move])>,
    pub(super) review: Option<&'a Review>,
}

impl Case<'_> {
    /// Returns whether `claim` is true, or `None` if the answer depends on a value that the oracle could not find.
    pub(super) fn is_true(&self, claim: &Claim) -> Option<bool> {
        let Self { turn, side, max_lookahead, .. } = *self;
        let position = turn.game.position();
        let mv = || self.mv.expect("the claim is about a move");
        let played = || turn.value(mv());
        let after = || position.play(mv()).unwrap();
        let is_polish = position.rules() == RuleSet::ZlapmyLwa;
        let is_within_lookahead = |moves: usize| 2 * moves - 1 <= max_lookahead.into();
        let ending = || turn.game.outcome().map(|outcome| (outcome.winner(), outcome.ending()));
        let theirs = || Line::of(self.line, after());
        let yours = || Line::of(self.line, position);
        let listed = || self.review.unwrap().mistakes.iter().map(|mistake| &self.turns[mistake.ply - 1]);
        let stepper = || if let Move::Step { from, .. } = mv() { position.piece_at(from) } else { None };
        let target = || position.piece_at(mv().to());

        Some(match *claim {
            Claim::Allowed => turn.game.outcome().is_none() && position.legal_moves().contains(&mv()),
            Claim::GameOver => turn.game.outcome().is_some(),
            Claim::NoPiece => matches!(mv(), Move::Step { .. }) && stepper().is_none(),
            Claim::NotYourPiece => stepper().is_some_and(|piece| piece.color != side),
            Claim::OutOfReach { animal } => matches!(mv(), Move::Step { from, to, .. }
                if stepper() == Some(Piece::new(side, animal)) && !steps(Piece::new(side, animal), from, to)),
            Claim::OwnPieceInTheWay => target().is_some_and(|piece| piece.color == side),
            Claim::LionIntoAttack => {
                is_polish && stepper() == Some(Piece::new(side, Animal::Lion)) && position.is_attacked(mv().to(), !side)
            }
            Claim::WrongPromotion => matches!(mv(), Move::Step { to, promotes, .. }
                if promotes != (stepper() == Some(Piece::new(side, Animal::Chick)) && is_far(side, to))),
            Claim::NotInHand { animal } => matches!(mv(), Move::Drop { piece, .. }
                if piece.animal() == animal && position.hand(side).count(piece) == 0),
            Claim::DropOnPiece => matches!(mv(), Move::Drop { .. }) && target().is_some(),
            Claim::ChickOnFarRank => matches!(mv(), Move::Drop { piece, to }
                if is_polish && piece.animal() == Animal::Chick && is_far(side, to)),

            Claim::Did { played: parts } | Claim::Listed { listed: parts } | Claim::Action { action: parts } => {
                parts.mv == mv() && describes(parts, position)
            }
            Claim::Repeated => turn.game.occurrences(after()) >= 2,
            Claim::GaveTry => end_of(after()) == Some((Some(!side), Ending::Try)),
            Claim::StillWins => played()? > Value::Draw && played()? < turn.best()?,
            Claim::HungLion { animal, from } => {
                let is_its = |mv| matches!(mv, Move::Step { from: origin, .. } if origin == from);
                after().piece_at(from) == Some(Piece::new(!side, animal))
                    && any_move(after(), |at, mv| is_its(mv) && captures_lion(at, mv))
            }
            Claim::AllowedTry { reply } => describes(reply, after()) && arrives_for_try(after(), reply.mv),
            Claim::AllowedWin { reply, moves } => {
                // The sentence names the move `reply`, so it is not enough that some move wins. `reply` itself must win
                // within the stated number of moves.
                let reply_value = self.value_after(reply.mv)?;
                describes(reply, after()) && is_within_lookahead(moves) && reply_value >= win_in(moves)
            }
            Claim::Loses { moves } => {
                after().outcome().is_none() && is_within_lookahead(moves) && played()? <= loss_in(moves)
            }
            Claim::MissedCapture => any_move(position, captures_lion) && !captures_lion(position, mv()),
            Claim::MissedTry => any_move(position, arrives_for_try) && !arrives_for_try(position, mv()),
            Claim::MissedWin { moves } => is_within_lookahead(moves) && turn.best()? >= win_in(moves),
            Claim::Better { better } => describes(better, position) && turn.value(better.mv)? > played()?,
            Claim::BetterAlike { better } => {
                let own = MoveParts::of(position, mv());
                describes(better, position) && turn.value(better.mv)? > played()? && better.animal == own.animal
            }
            Claim::HoldsLonger { better } => {
                describes(better, position) && turn.best()? < Value::Draw && turn.value(better.mv)? > played()?
            }
            Claim::Instead { better } => self.may_be_unsure && describes(better, position) && better.mv != mv(),
            Claim::Line { ref moves } => {
                let (start, line) = self.line.unwrap();
                let play = |at: Position, &parts: &MoveParts| at.play(parts.mv).ok().filter(|_| describes(parts, at));
                let is_legal = moves.iter().try_fold(start, play).is_some();
                moves.iter().map(|parts| &parts.mv).eq(line) && is_legal && (start == position || start == after())
            }

            Claim::TheirFork { animal } => theirs().forks() == Some(animal),
            Claim::TheirSacrifice { animal } => theirs().sacrifices() == Some(animal),
            Claim::TheirFreePiece { prey } => target().is_none() && theirs().takes_for_nothing() == Some(prey),
            Claim::TheirZugzwang => theirs().ends_in_zugzwang(),
            Claim::TheirNoMove => theirs().ends_without_move(),
            Claim::TheirDrop => matches!(theirs().moves[0], Move::Drop { .. }),
            Claim::TheirPromotion => matches!(theirs().moves[0], Move::Step { promotes: true, .. }),
            Claim::TheirLionRun => theirs().ends_in_run(),
            Claim::TheirLionTrap => theirs().ends_in_trap(),
            Claim::YourFork => yours().forks().is_some(),
            Claim::YourSacrifice => yours().sacrifices().is_some(),
            Claim::YourFreePiece => yours().takes_for_nothing().is_some(),
            Claim::YourZugzwang => yours().ends_in_zugzwang(),
            Claim::YourNoMove => yours().ends_without_move(),
            Claim::YourDrop => matches!(yours().moves[0], Move::Drop { .. }),
            Claim::YourPromotion => matches!(yours().moves[0], Move::Step { promotes: true, .. }),
            Claim::YourLionRun => yours().ends_in_run(),
            Claim::YourLionTrap => yours().ends_in_trap(),

            Claim::AttemptBest => played()? == turn.best()?,
            Claim::AttemptGood => played()? > Value::Draw && turn.mistake(mv())?.is_none(),
            Claim::AttemptShorter => played()? < turn.best()? && turn.best()? < Value::Draw,
            Claim::AttemptHidden => {
                played()? < turn.best()?
                    && turn.best()? < Value::Win(max_lookahead)
                    && played()? > Value::Loss(max_lookahead)
            }
            Claim::AttemptUnsure | Claim::ReviewUnsure | Claim::NoTurnFound => self.may_be_unsure,

            Claim::ReviewNoMoves => self.own_turns().next().is_none(),
            Claim::ReviewFlawless => self.count_own(|turn, mv| Some(turn.value(mv)? < turn.best()?))? == 0,
            Claim::ReviewInexact => {
                self.count_own(|turn, mv| Some(turn.value(mv)? < turn.best()?))? > 0
                    && self.count_own(|turn, mv| Some(turn.mistake(mv)?.is_some()))? == 0
            }
            Claim::ReviewAlwaysLost => self.count_own(|turn, _| Some(turn.best()? >= Value::Draw))? == 0,
            Claim::ReviewHidden => {
                self.count_own(|turn, mv| Some(turn.mistake(mv)?.is_some()))? > 0
                    && self.count_own(|turn, mv| Some(turn.mistake(mv)?.is_some_and(|plies| plies <= max_lookahead)))?
                        == 0
            }
            Claim::ReviewHarder => {
                let [turn] = listed().collect::<Vec<_>>()[..] else { return Some(false) };
                turn.mistake(turn.played?)?.is_some_and(|plies| plies > max_lookahead)
            }
            Claim::ReviewMistakes { count } => {
                let is_mistake = |turn: &Turn| Some(self.may_be_unsure || turn.mistake(turn.played?)?.is_some());
                listed().count() == count
                    && listed().map(is_mistake).collect::<Option<Vec<_>>>()? == [true].repeat(count)
            }
            Claim::ReviewMore { count, ref earlier, last } => {
                let is_mistake = |&number: &usize| {
                    let (turn, mv) = self.own_turns().nth(number - 1).unwrap();
                    Some(self.may_be_unsure || turn.mistake(mv)?.is_some())
                };
                earlier.iter().chain([&last]).map(is_mistake).collect::<Option<Vec<_>>>()? == [true].repeat(count)
            }
            Claim::ReviewNoneFound => listed().next().is_none(),
            Claim::AtMove { number } => self.is_own_turn(number),
            Claim::WellDone { number } => self.is_own_turn(number) && played()? == turn.best()?,
            Claim::WellDoneHere => played()? == turn.best()?,
            Claim::PraiseWin { moves } => {
                let played = played()?;
                played >= win_in(moves) && turn.all(|other, value| other == mv() || value < played)?
            }
            Claim::PraiseDefence { moves } => turn.all(|other, value| (other == mv()) == (value > loss_in(moves)))?,

            Claim::HintCapture => captures_lion(position, mv()),
            Claim::HintTry => arrives_for_try(position, mv()),
            Claim::HintWin { moves } => is_within_lookahead(moves) && played()? >= win_in(moves),
            Claim::HintHopeless => turn.best()? <= loss_in(1),
            Claim::HintUndo => turn.game.positions().iter().filter(|earlier| earlier.turn() == side).count() > 1,
            Claim::LionAttacked => is_lion_attacked(position, side),
            Claim::HintTryThreatened => any_move(position.passed(), arrives_for_try),
            Claim::HintLost => turn.best()? <= Value::Loss(max_lookahead),
            Claim::HintPrey => target().is_some(),
            Claim::HintPitfall { moves } => {
                is_within_lookahead(moves)
                    && !turn.all(|_, value| value > loss_in(moves))?
                    && (self.may_be_unsure || played()? > loss_in(moves))
            }
            Claim::HintOnlyMove { moves } => {
                is_within_lookahead(moves)
                    && turn.all(|other, value| other == mv() || value <= loss_in(moves))?
                    && (self.may_be_unsure || played()? >= Value::Draw)
            }
            Claim::HintThreat { reply } => {
                let table = TABLES.table(position.rules(), position.material()).unwrap();
                describes(reply, position.passed()) && table.move_value(position.passed(), reply.mv) > Value::Draw
            }
            Claim::HintCalm => turn.all(|_, value| value > Value::Loss(max_lookahead.max(10)))?,
            Claim::HintUnclear => !turn.values.is_empty(),
            Claim::HintPiece { hinted } => hinted.mv == mv() && describes(hinted, position),
            Claim::HintMove { hinted } => {
                hinted.mv == mv() && describes(hinted, position) && (self.may_be_unsure || played()? == turn.best()?)
            }

            Claim::PuzzleTask { moves } => turn.best()? == win_in(moves),
            Claim::PuzzleOnlyMove => {
                let values: Vec<_> = turn.values.iter().map(|&(_, value)| value).collect::<Option<_>>()?;
                values.iter().filter(|&&value| value >= Value::Draw).count() == 1
            }
            Claim::PuzzleSolved => end_of(after()).is_some_and(|(winner, _)| winner == Some(side)),
            Claim::PuzzleRight => after().outcome().is_none() && played()? > Value::Draw && played()? == turn.best()?,
            Claim::PuzzleSlower { moves } => played()? == win_in(moves) && played()? < turn.best()?,
            Claim::PuzzleWins => played()? > Value::Draw,
            Claim::PuzzleWrong => played()? <= Value::Draw,
            Claim::PuzzleNotInTime { moves } => {
                let slowest = Value::Win(2 * moves as u16 - 1);
                played()? < slowest && turn.best()? >= slowest
            }

            Claim::CourseSavesLion => is_lion_attacked(position, side) && !is_lion_attacked(after(), side),
            Claim::CourseStopsTry => {
                any_move(position.passed(), arrives_for_try) && !any_move(after(), arrives_for_try)
            }
            Claim::CourseOnlyWin => turn.all(|other, value| (other == mv()) == (value > Value::Draw))?,
            Claim::CourseWin { moves } => played()? == win_in(moves) && played()? == turn.best()?,

            Claim::WonByCapture => position.lion(!side).is_none(),
            Claim::LostByCapture => position.lion(side).is_none(),
            Claim::WonByTry => has_tried(position, side),
            Claim::LostByTry => has_tried(position, !side),
            Claim::WonByNoMove => position.turn() != side && position.legal_moves().is_empty(),
            Claim::LostByNoMove => position.turn() == side && position.legal_moves().is_empty(),
            Claim::DrawnByRepetition => turn.game.occurrences(position) >= 3,
            Claim::DrawnByTries => has_tried(position, side) && has_tried(position, !side),
            Claim::Result { result } => {
                let winner = ending().unwrap().0;
                result.is_gt() == (winner == Some(side)) && result.is_lt() == (winner == Some(!side))
            }
            Claim::RetryImproved => played()? > turn.value(turn.played.unwrap())?,

            Claim::Judged { verdict } => {
                let is_blunder = played()?.result() < turn.best()?.result();
                match verdict {
                    Verdict::Best => played()? == turn.best()?,
                    Verdict::Good => turn.mistake(mv())?.is_none(),
                    Verdict::Mistake => turn.mistake(mv())?.is_some() && !is_blunder,
                    Verdict::Blunder => is_blunder,
                }
            }
            Claim::Turned { ply, mv: MoveParts { mv, .. }, before, after, ref best, .. } => {
                let turn = &self.turns[ply - 1];
                let results = [turn.best()?.result(), turn.value(mv)?.result()];
                turn.played == Some(mv)
                    && results == [before, after]
                    && after < before
                    && turn.all(|other, value| best.iter().all(|best| best.mv != other) || value.result() == before)?
            }
            Claim::RepeatedAway { ply, mv: MoveParts { mv, .. }, ref best, .. } => {
                let turn = &self.turns[ply - 1];
                turn.played == Some(mv)
                    && turn.game.occurrences(turn.game.position().play(mv).unwrap()) >= 2
                    && !best.is_empty()
                    && turn.all(|other, value| best.iter().all(|best| best.mv != other) || value > Value::Draw)?
            }
            Claim::NeverTurned => {
                let turns = |turn: &Turn, mv| Some(turn.value(mv)?.result() != turn.best()?.result());
                self.count_own(turns)? + Self { side: !side, ..*self }.count_own(turns)? == 0
            }
            Claim::SideWon { side, ending: how } => ending() == Some((Some(side), how)),
            Claim::Drawn { ending: how } => ending() == Some((None, how)),
            Claim::ToMove { side, value } => {
                let is_kept = match value {
                    Assessment::Exact(value) => turn.best()? == value,
                    Assessment::Proven(value @ Value::Win(_)) => turn.best()? >= value,
                    Assessment::Proven(value) => turn.best()? <= value,
                    _ => self.may_be_unsure,
                };
                side == position.turn() && is_kept
            }
        })
    }

    /// Plays `self.mv`, and returns the value of the opponent's answer `reply`, from the opponent's point of view.
    fn value_after(&self, reply: Move) -> Option<Value> {
        let mut game = self.turn.game.clone();
        game.play(self.mv?).unwrap();
        super::games::turn_of(game, None).value(reply)
    }

    /// Returns each turn at which the player `self.side` moved, together with the move that was played.
    fn own_turns(&self) -> impl Iterator<Item = (&Turn, Move)> {
        let own = self.turns.iter().filter(|turn| turn.game.position().turn() == self.side);
        own.filter_map(|turn| Some((turn, turn.played?)))
    }

    fn count_own(&self, counts: impl Fn(&Turn, Move) -> Option<bool>) -> Option<usize> {
        self.own_turns().map(|(turn, mv)| counts(turn, mv).map(usize::from)).sum()
    }

    /// Returns whether `self.mv` is move number `number` of the player `self.side`. Only that player's moves are
    /// counted, starting from 1.
    fn is_own_turn(&self, number: usize) -> bool {
        self.own_turns().nth(number - 1).is_some_and(|(turn, mv)| turn.game == self.turn.game && Some(mv) == self.mv)
    }
}

/// A sequence of moves that ends in a win for the player who makes the first move.
struct Line<'a> {
    moves: &'a [Move],
    /// The position before each move, followed by the final position.
    positions: Vec<Position>,
    winner: Color,
}

impl<'a> Line<'a> {
    /// Replays `line`. Asserts that it begins in the position `start`, and that it ends in a win for the player who is
    /// to move in `start`.
    fn of(line: Option<(Position, &'a [Move])>, start: Position) -> Self {
        let (first, moves) = line.expect("the claim is about a line");
        let mut game = Game::new(first);
        moves.iter().for_each(|&mv| game.play(mv).unwrap());
        assert_eq!((first, game.position().outcome().unwrap().winner()), (start, Some(start.turn())));
        Self { moves, positions: game.positions().to_vec(), winner: start.turn() }
    }

    fn captured_at(&self, index: usize) -> Option<Animal> {
        self.positions[index].piece_at(self.moves[index].to()).map(|piece| piece.animal)
    }

    /// Returns the piece that made the first move, as it stands after that move. A chick that promoted is returned as a
    /// hen.
    fn arrived(&self) -> Piece {
        self.positions[1].piece_at(self.moves[0].to()).unwrap()
    }

    fn forks(&self) -> Option<Animal> {
        let is_attacked = |&(square, piece): &(Square, Piece)| {
            piece.color != self.winner && steps(self.arrived(), self.moves[0].to(), square)
        };
        (self.positions[1].pieces().filter(is_attacked).count() >= 2).then_some(self.arrived().animal)
    }

    fn sacrifices(&self) -> Option<Animal> {
        let square = self.moves[0].to();
        let is_taken = self.captured_at(0).is_none() && self.moves.get(1)?.to() == square;
        (is_taken && !any_move(self.positions[2], |_, mv| mv.to() == square)).then_some(self.arrived().animal)
    }

    fn takes_for_nothing(&self) -> Option<Animal> {
        let takes_back = |at: Position, mv: Move| {
            mv.to() == self.moves[0].to() && !is_lion_attacked(at.play(mv).unwrap(), at.turn())
        };
        let gets_something = (1..self.moves.len()).step_by(2).any(|index| self.captured_at(index).is_some());
        self.captured_at(0).filter(|_| !gets_something && !any_move(self.positions[1], takes_back))
    }

    fn end(&self) -> Position {
        self.positions[self.moves.len()]
    }

    fn ends_without_move(&self) -> bool {
        end_of(self.end()) == Some((Some(self.winner), Ending::NoLegalMove)) && self.end().turn() != self.winner
    }

    fn losers_last_turn(&self) -> Position {
        if self.ends_without_move() { self.end() } else { self.positions[self.moves.len() - 2] }
    }

    fn ends_in_zugzwang(&self) -> bool {
        let last = self.losers_last_turn();
        let wins = |at: Position, mv| end_of(at.play(mv).unwrap()).is_some_and(|end| end.0 == Some(self.winner));
        let holds = |at: Position, mv| !wins(at, mv) && !any_move(at.play(mv).unwrap(), wins);
        let is_threat = |at, mv| captures_lion(at, mv) || arrives_for_try(at, mv);
        !last.legal_moves().is_empty() && !any_move(last, holds) && !any_move(last.passed(), is_threat)
    }

    fn ends_in_run(&self) -> bool {
        has_tried(self.end(), self.winner) && !is_far(self.winner, self.positions[0].lion(self.winner).unwrap())
    }

    fn ends_in_trap(&self) -> bool {
        let escapes = |at: Position, mv| !is_lion_attacked(at.play(mv).unwrap(), at.turn());
        is_lion_attacked(self.losers_last_turn(), !self.winner) && !any_move(self.losers_last_turn(), escapes)
    }
}

fn win_in(moves: usize) -> Value {
    Value::Win(2 * moves as u16 - 1)
}

/// Returns the value of a move after which the opponent wins in `moves` moves.
fn loss_in(moves: usize) -> Value {
    Value::Loss(2 * moves as u16)
}

fn any_move(position: Position, holds: impl Fn(Position, Move) -> bool) -> bool {
    position.legal_moves().into_iter().any(|mv| holds(position, mv))
}

fn end_of(position: Position) -> Option<(Option<Color>, Ending)> {
    position.outcome().map(|outcome| (outcome.winner(), outcome.ending()))
}

fn is_far(color: Color, square: Square) -> bool {
    square.row() == if color == Color::First { 0 } else { Square::ROWS - 1 }
}

/// Returns whether `piece` can step from `from` to `to`. The pieces' moves are deliberately written out again here, so
/// that the test does not depend on the `rules` module for them.
fn steps(piece: Piece, from: Square, to: Square) -> bool {
    let down = to.row() as i32 - from.row() as i32;
    let forward = if piece.color == Color::First { -down } else { down };
    match (piece.animal, forward, to.column().abs_diff(from.column())) {
        (_, ..=-2 | 2.., _) | (_, _, 2..) | (_, 0, 0) => false,
        (Animal::Lion, ..) => true,
        (Animal::Giraffe, forward, aside) => forward == 0 || aside == 0,
        (Animal::Elephant, forward, aside) => forward != 0 && aside != 0,
        (Animal::Chick, forward, aside) => (forward, aside) == (1, 0),
        (Animal::Hen, forward, aside) => (forward, aside) != (-1, 1),
    }
}

fn is_lion_attacked(position: Position, owner: Color) -> bool {
    position.lion(owner).is_some_and(|lion| position.is_attacked(lion, !owner))
}

fn has_tried(position: Position, color: Color) -> bool {
    position.lion(color).is_some_and(|lion| is_far(color, lion)) && !is_lion_attacked(position, color)
}

fn captures_lion(position: Position, mv: Move) -> bool {
    position.play(mv).is_ok_and(|after| after.lion(after.turn()).is_none())
}

fn arrives_for_try(position: Position, mv: Move) -> bool {
    let mover = position.turn();
    !is_far(mover, position.lion(mover).unwrap())
        && position.play(mv).is_ok_and(|after| end_of(after) == Some((Some(mover), Ending::Try)))
}

/// Returns whether `parts` is a legal move in `position`, and names the right moving and captured animals.
fn describes(parts: MoveParts, position: Position) -> bool {
    let mover = match parts.mv {
        Move::Step { from, .. } => position.piece_at(from),
        Move::Drop { piece, .. } => Some(Piece::new(position.turn(), piece.animal())),
    };
    position.legal_moves().contains(&parts.mv)
        && mover == Some(Piece::new(position.turn(), parts.animal))
        && position.piece_at(parts.mv.to()) == parts.prey.map(|prey| Piece::new(!position.turn(), prey))
}
