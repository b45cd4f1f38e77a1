//! Plays seeded random games, asks the coach about them, and checks that every claim in its answers is true.

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};
use std::sync::LazyLock;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::oracle::Oracle;
use super::truth::{Case, Turn};
use crate::coach::course::{self, Reason};
use crate::coach::{Aim, Coach, Judgement, Outlook, PuzzleFilter, PuzzleKind, Puzzles, ReviewBuilder};
use crate::engine::words::{Claim, MoveParts, TurningPoint, Words, coaching, terminal};
use crate::player::{Level, Player, Rng};
use crate::rules::{Color, Game, HandPiece, Move, Position, RuleSet, Square, Value};
use crate::tablebase::Tablebases;

/// For each level from 0 to 10, the most plies that a player of that level is expected to see ahead, as `docs/coach.md`
/// defines it.
const MAX_LOOKAHEADS: [u16; 11] = [2, 2, 4, 6, 8, 10, 12, 14, 18, 20, 24];
/// Start positions that soon lead to rare endings, such as a player without a legal move.
const RARE_ENDING_STARTS: [&str; 6] = [
    "L2/1l1/1CG/E2 w - 1",
    "+C2/1l1/G1G/eLE b C 1",
    "l2/2G/L2/3 b - 1",
    "L2/3/3/2l b - 1",
    "1L1/1gG/3/1el b - 1",
    "1l1/3/3/1L1 b GEc 1",
];
/// Only one game in this many is checked without the tablebase, because that is slow. Without the table, each question
/// to the coach needs a search. One such search takes as long as checking a whole game with the table.
const GAMES_PER_SEARCHED: u64 = 50;

pub(super) static TABLES: LazyLock<Tablebases> = LazyLock::new(|| Tablebases::in_folder(crate::testing::tables()));

pub(super) fn turn_of(game: Game, played: Option<Move>) -> Turn {
    let table = TABLES.table(game.start().rules(), game.start().material()).unwrap();
    Turn { values: Oracle::values(&game, table), game, played }
}

/// Counts the claims that the coach made, by the result of checking them.
#[derive(Default)]
struct Tally {
    true_claims: HashMap<Discriminant<Claim>, usize>,
    /// The number of claims that could not be checked, because the test's own solver (`Oracle`) gave up on a move's
    /// value.
    unchecked: usize,
    false_claims: Vec<String>,
    /// The number of mistakes that take at most 6 plies to see.
    near_mistakes: usize,
    /// How many of the `near_mistakes` the coach explained with a theme: a named tactic, such as a fork.
    themed: usize,
}

impl Tally {
    fn check(&mut self, case: Case, claims: &[Claim]) {
        for claim in claims {
            match case.is_true(claim) {
                Some(true) => *self.true_claims.entry(discriminant(claim)).or_default() += 1,
                None => self.unchecked += 1,
                Some(false) => {
                    let game = &case.turn.game;
                    let text = Words::default().say(claim);
                    let context = format!("{} {} moves {:?}", game.start().rules(), game.start(), game.moves());
                    self.false_claims
                        .push(format!("{text} ({context}, {:?}, lookahead {})", case.mv, case.max_lookahead));
                }
            }
        }
    }

    fn merged(mut self, other: Self) -> Self {
        other.true_claims.into_iter().for_each(|(kind, count)| *self.true_claims.entry(kind).or_default() += count);
        self.unchecked += other.unchecked;
        self.false_claims.extend(other.false_claims);
        self.near_mistakes += other.near_mistakes;
        self.themed += other.themed;
        self
    }
}

/// Plays a game between two weak computer players. They sometimes move at random, and in some games they tend to repeat
/// positions.
fn play(seed: u64, rng: &mut Rng) -> Vec<Turn> {
    const MAX_PLIES: usize = 60;
    let rules = RuleSet::ALL[rng.random_range(0..2)];
    let left_out: Vec<_> = HandPiece::ALL.into_iter().filter(|_| rng.random()).collect();
    let mut game = Game::new(match seed % 7 {
        0 => Position::from_sfen(RARE_ENDING_STARTS[(seed / 7) as usize % RARE_ENDING_STARTS.len()], rules).unwrap(),
        1 | 2 => Position::with_handicap(rules, Color::ALL[rng.random_range(0..2)], &left_out),
        _ => Position::start(rules),
    });
    let table = TABLES.table(rules, game.start().material()).unwrap();
    let levels = Color::ALL.map(|_| Level::clamped(rng.random_range(0..=10)));
    let repeats_from = if rng.random_bool(0.2) { rng.random_range(0..30) } else { MAX_PLIES };
    let plies = if rng.random_bool(0.2) { rng.random_range(0..8) } else { MAX_PLIES };
    let mut turns = Vec::new();
    while game.outcome().is_none() && turns.len() < plies {
        let position = game.position();
        let moves = table.ranked_moves(position);
        let goes_back = |&&(mv, _): &&(Move, Value)| match (game.moves().iter().nth_back(1), mv) {
            (Some(&Move::Step { from, to, .. }), _) => mv == Move::Step { from: to, to: from, promotes: false },
            _ => false,
        };
        let mv = match moves.iter().find(goes_back) {
            Some(&(mv, _)) if turns.len() >= repeats_from && rng.random_bool(0.9) => mv,
            _ if rng.random_bool(0.1) => moves.choose(rng).unwrap().0,
            _ => levels[position.turn().index()].choose(&game, moves, rng),
        };
        turns.push(turn_of(game.clone(), Some(mv)));
        game.play(mv).unwrap();
    }
    turns.push(turn_of(game, None));
    turns
}

/// Asks the coach about one game, and checks the answers.
struct GameChecker<'a> {
    coach: Coach<'a>,
    /// The context that all claims about this game share.
    case: Case<'a>,
    rng: Rng,
    tally: Tally,
}

impl<'a> GameChecker<'a> {
    fn at(&self, turn: &'a Turn, mv: Option<Move>) -> Case<'a> {
        Case { turn, mv, side: turn.game.position().turn(), ..self.case }
    }

    /// Replays the game and checks the coach's claims about each move, as the subcommand `analyze` would make them. At
    /// each turn it also asks the questions that a GUI can ask, such as for a hint.
    fn check_all_turns(&mut self, level: Level) {
        let turns = self.case.turns;
        let mut notes = Color::ALL.map(|_| ReviewBuilder::new(level));
        let mut turning_point = TurningPoint::new();
        for (ply, turn) in (1..).zip(turns) {
            self.ask_why(turn);
            let Some(played) = turn.played else { break };
            let choices = self.coach.value_moves(&turn.game, Some(played));
            notes[turn.game.position().turn().index()].add(ply, &choices, played);
            turning_point.add(&turn.game, &choices, played, String::new);
            let parts = MoveParts::of(turn.game.position(), played);
            let mut claims = vec![Claim::Listed { listed: parts }, Claim::Action { action: parts }];
            claims.extend(choices.compare(played).proven_verdict().map(|verdict| Claim::Judged { verdict }));
            claims.push(Claim::ToMove { side: turn.game.position().turn(), value: choices.best });
            self.tally.check(self.at(turn, Some(played)), &claims);

            let first = self.coach.judge_among(&turn.game, &choices, played);
            let other = turn.values.choose(&mut self.rng).unwrap().0;
            let second = self.coach.judge_among(&turn.game, &choices, other);
            self.check_judgement(turn, &first);
            self.check_judgement(turn, &second);
            if !first.is_good_enough && second.is_good_enough {
                let mended = Claim::retry_improved(&first, &second);
                self.tally.check(self.at(turn, Some(other)), mended.as_slice());
                // When a player retries a mistake and the coach accepts the new move, that move must be a best move or
                // be proven better than the mistake. The web page relies on this.
                assert!(self.case.may_be_unsure || mended.is_some() || second.comparison.is_best);
            }
            self.ask_for_hint(turn);
        }
        let last = turns.last().unwrap();
        self.tally.check(self.at(last, None), &[turning_point.0]);
        for (side, notes) in Color::ALL.into_iter().zip(notes) {
            self.review(side, notes);
            if let Some(outcome) = last.game.outcome() {
                let claims = [&Claim::end_of_game(outcome, side)[..], &[Claim::outcome(outcome)]].concat();
                self.tally.check(Case { side, ..self.at(last, None) }, &claims);
            }
        }
    }

    /// Picks a random move, which may be illegal, and checks the claim about its legality.
    fn ask_why(&mut self, turn: &'a Turn) {
        let [from, to] = [(); 2].map(|()| Square::from_index(self.rng.random_range(0..Square::COUNT)));
        let mv = match self.rng.random_range(0..6) {
            kind @ ..3 => Move::Drop { piece: HandPiece::ALL[kind], to },
            kind => Move::Step { from, to, promotes: kind == 3 },
        };
        if turn.game.outcome().is_none() || turn.game.position().outcome().is_some() {
            let claim = turn.game.position().play(mv).err().map_or(Claim::Allowed, Claim::refusal);
            self.tally.check(self.at(turn, Some(mv)), &[claim]);
        }
    }

    fn check_judgement(&mut self, turn: &Turn, judgement: &Judgement) {
        let mut claims = [coaching::attempt(judgement), coaching::puzzle_attempt(judgement)].concat();
        if !judgement.is_good_enough {
            claims.extend(Claim::mistake_with_line(judgement));
        }
        let line = judgement.refutation.as_ref().map(|refutation| (refutation.start, &refutation.moves[..]));
        let case = Case { turn, line, mv: Some(judgement.played.mv), side: judgement.position.turn(), ..self.case };
        self.tally.check(case, &claims);

        if turn.mistake(judgement.played.mv).flatten().is_some_and(|horizon| horizon <= 6) {
            self.tally.near_mistakes += 1;
            self.tally.themed += usize::from(judgement.refutation.as_ref().is_some_and(|it| it.theme.is_some()));
        }
    }

    fn ask_for_hint(&mut self, turn: &'a Turn) {
        let hint = self.coach.hint(&turn.game).unwrap();
        let claims = coaching::hint_steps(hint).concat();
        let mut line = Vec::new();
        if matches!(hint.outlook, Outlook::Win { theme: Some(_), .. }) {
            let choices = self.coach.value_moves(&turn.game, None);
            line = self.coach.best_line(&turn.game, &choices);
            assert_eq!(line[0], hint.mv);
        }
        self.tally.check(Case { line: Some((hint.position, &line)), ..self.at(turn, Some(hint.mv)) }, &claims);
    }

    fn review(&mut self, side: Color, notes: ReviewBuilder) {
        let turns = self.case.turns;
        let last = turns.last().unwrap();
        let review = notes.review(&mut self.coach, &last.game);
        let mut claims = coaching::review_summary(&review);
        claims.extend(terminal::more_mistakes(&review));
        self.tally.check(Case { side, review: Some(&review), ..self.at(last, None) }, &claims);

        // A review may explain a mistake that is too hard for the player's level. It then uses a higher level, which
        // can see the mistake, so check the claims against the review's level.
        let max_lookahead =
            if review.level.number() > 10 { u16::MAX } else { MAX_LOOKAHEADS[usize::from(review.level.number())] };
        for mistake in &review.mistakes {
            let line = mistake.refutation.as_ref().map(|refutation| (refutation.start, &refutation.moves[..]));
            let case = Case { max_lookahead, line, ..self.at(&turns[mistake.ply - 1], Some(mistake.played.mv)) };
            self.tally.check(case, &[vec![coaching::at_move(mistake)], Claim::mistake_with_line(mistake)].concat());
        }
        if let Some(praise) = review.praise {
            let claims = [coaching::praise(praise), Claim::praise(praise)].concat();
            self.tally.check(self.at(&turns[praise.ply - 1], Some(praise.played.mv)), &claims);
        }
    }
}

fn check_game(seed: u64) -> Tally {
    let mut rng = Rng::seed_from_u64(seed);
    let turns = play(seed, &mut rng);
    check_turns(&turns, seed % GAMES_PER_SEARCHED != GAMES_PER_SEARCHED - 1, seed, rng)
}

/// Checks two games of one move without the table. In each, the search leaves open what random games seldom do: whether
/// the move was a mistake, and exactly how long a win takes.
fn check_unproven_moves() -> Tally {
    let check = |(sfen, text): (&str, &str)| {
        let mut game = Game::new(Position::from_sfen(sfen, RuleSet::ZlapmyLwa).unwrap());
        let mv = game.position().parse_move(text).unwrap();
        let first = turn_of(game.clone(), Some(mv));
        game.play(mv).unwrap();
        check_turns(&[first, turn_of(game, None)], false, 0, Rng::seed_from_u64(0))
    };
    check(("gle/1c1/1C1/ELG b - 1", "1d1c")).merged(check(("gl1/Eg1/2C/C1L w E 1", "2a3b")))
}

/// Checks the coach's claims about a game, at a random level, and about the puzzle that has this `seed`.
fn check_turns(turns: &[Turn], uses_tables: bool, seed: u64, mut rng: Rng) -> Tally {
    let game = &turns.last().unwrap().game;
    let has_history = game.positions().iter().any(|&position| game.would_draw(position));
    let number = rng.random_range(0..MAX_LOOKAHEADS.len());
    let level = Level::clamped(number as i64);
    let case = Case {
        turns,
        turn: &turns[0],
        side: Color::First,
        max_lookahead: MAX_LOOKAHEADS[number],
        may_be_unsure: !uses_tables || has_history,
        mv: None,
        line: None,
        review: None,
    };
    let mut player = Player::with_tables(TABLES.clone()).unwrap();
    let tally = check_puzzle(&mut player, case, seed);
    player.set_uses_tables(uses_tables);
    let mut checker = GameChecker { coach: Coach::new(&mut player, level), case, rng, tally };
    checker.check_all_turns(level);
    checker.tally
}

/// Generates a puzzle, and checks the coach's feedback on every legal first move.
fn check_puzzle(player: &mut Player, case: Case, seed: u64) -> Tally {
    let kind = PuzzleKind::grade(1 + (seed % 5) as u8).unwrap();
    let filter = PuzzleFilter { aim: [Aim::Win, Aim::Defence][seed as usize / 5 % 2], kind: Some(kind), theme: None };
    let puzzle = Puzzles::new(player, case.turn.game.start().rules(), seed).unwrap().find_among(filter).unwrap();
    let turns = [turn_of(Game::new(puzzle.position), None)];
    let case = Case { turns: &turns, turn: &turns[0], max_lookahead: u16::MAX, may_be_unsure: false, ..case };
    let coach = Coach::new(player, Level::PERFECT);
    let mut checker = GameChecker { coach, case, rng: Rng::seed_from_u64(seed), tally: Tally::default() };
    checker.tally.check(checker.at(&turns[0], None), &coaching::puzzle_task(&puzzle));
    checker.ask_for_hint(&turns[0]);
    for &(mv, _) in &turns[0].values {
        let judgement = checker.coach.judge(&turns[0].game, mv).unwrap();
        checker.check_judgement(&turns[0], &judgement);
    }
    checker.tally
}

/// Checks the reasons for every move of the course's lines.
fn check_course(rules: RuleSet) -> Tally {
    let table = TABLES.table(rules, Position::start(rules).material()).unwrap();
    let lines = course::chapters(table).iter().flat_map(|chapter| &chapter.lines);
    let learners_moves = lines.flat_map(|line| line.positions().iter().zip(line.moves()).skip(1).step_by(2));
    let mut tally = Tally::default();
    for (&position, &mv) in HashMap::<_, _>::from_iter(learners_moves) {
        let turns = &[turn_of(Game::new(position), Some(mv))];
        let reason = Reason::of(table, position, mv);
        let case = Case {
            turns,
            turn: &turns[0],
            side: position.turn(),
            max_lookahead: u16::MAX,
            may_be_unsure: false,
            mv: Some(mv),
            line: reason.idea.as_ref().map(|(_, line)| (position, &line[..])),
            review: None,
        };
        tally.check(case, &Claim::course_move(&reason));
    }
    tally
}

#[test]
fn no_claim_is_false_and_near_mistakes_have_themes() {
    let games = crate::testing::rounds(150);
    // Initialise the tables before the parallel loop. Building a table uses the same thread pool, so pool threads that
    // waited for a table could block its build.
    LazyLock::force(&TABLES);
    let tally = (0..games).into_par_iter().map(check_game).reduce(Tally::default, Tally::merged);
    let tally = RuleSet::ALL.iter().copied().map(check_course).fold(tally, Tally::merged);
    let Tally { true_claims, unchecked, false_claims, near_mistakes, themed } = tally.merged(check_unproven_moves());
    let checked: usize = true_claims.values().sum();
    println!("{checked} true claims, {unchecked} unchecked; {themed} of {near_mistakes} near mistakes have a theme");
    assert!(
        false_claims.is_empty(),
        "{} false: {:#?}",
        false_claims.len(),
        &false_claims[..false_claims.len().min(20)]
    );
    assert!(unchecked * 20 < checked && themed * 10 >= near_mistakes * 9);

    let samples = Claim::samples(0).into_iter();
    let never_made = samples.filter(|(_, claim)| !true_claims.contains_key(&discriminant(claim))).map(|(name, _)| name);
    assert_eq!(never_made.collect::<Vec<_>>(), [""; 0], "these checks were never tried");
}
