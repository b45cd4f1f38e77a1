//! The sentences that state a fact about a game. Each is a [`Claim`], which tests can check against the position.
//!
//! The comment on each variant gives the fact that must be true, and `tests/truth.rs` checks it. That check is a
//! `match` without a wildcard, so a new variant does not compile until it has a check.
//!
//! In these comments, *you* are the player whom the sentence addresses. A win "within `moves` moves" counts only the
//! winner's moves. A *refutation* is the line of best play that shows why a move is bad.

use std::cmp::Ordering;

use fluent_bundle::FluentArgs;

use super::Words;
use super::argument::Argument;
use crate::coach::Verdict;
use crate::rules::{Animal, IllegalMove, Move, Position, Square};
use crate::rules::{Color, Ending};
use crate::search::Assessment;

/// Defines the enum [`Claim`]. Each variant is mapped to the Fluent message named after its `=`, and its fields become
/// the arguments of that message.
macro_rules! claims {
    ($(
        $(#[doc = $doc:literal])+
        $variant:ident $({ $($field:ident: $kind:ty),* })? = $message:ident;
    )*) => {
        /// One statement about a game, independent of any language.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub(crate) enum Claim {
            $($(#[doc = $doc])+ $variant $({ $($field: $kind),* })?,)*
        }

        impl Claim {
            /// Adds the claim's fields to `arguments`, and returns the id of the claim's Fluent message.
            fn message(&self, words: Words, arguments: &mut FluentArgs) -> &'static str {
                match self {$(

                    Self::$variant $({ $($field),* })? => {
                        $($($field.set(stringify!($field), words, arguments);)*)?
                        stringify!($message)
                    }
                )*}
            }

            /// Returns one claim of each variant with its message id. The fields get the sample values of test round
            /// `round`.
            #[cfg(test)]
            pub(super) fn samples(round: usize) -> Vec<(&'static str, Self)> {
                use super::tests::Sample;
                vec![$((stringify!($message), Self::$variant $({ $($field: <$kind>::sample(round)),* })?)),*]
            }
        }
    };
}

claims! {
    /// The move that you asked about is legal.
    Allowed = allowed;
    /// The game has ended.
    GameOver = refused_game_over;
    /// The move starts from an empty square.
    NoPiece = refused_no_piece;
    /// The move starts from a square with an opponent's piece.
    NotYourPiece = refused_not_your_piece;
    /// The move is in a direction in which `animal` cannot step.
    OutOfReach { animal: Animal } = refused_out_of_reach;
    /// The move ends on a square with one of your own pieces.
    OwnPieceInTheWay = refused_own_piece_in_the_way;
    /// The move takes your lion to an attacked square, which the Polish rules forbid.
    LionIntoAttack = refused_lion_into_attack;
    /// The move promotes although no chick reaches the far rank, or fails to promote a chick that does.
    WrongPromotion = refused_promotion;
    /// The move drops `animal`, which you do not have in your hand.
    NotInHand { animal: Animal } = refused_not_in_hand;
    /// The move drops a piece on an occupied square.
    DropOnPiece = refused_drop_on_piece;
    /// The move drops a chick on the far rank, which the Polish rules forbid.
    ChickOnFarRank = refused_chick_on_far_rank;

    /// You played the move `played`.
    Did { played: MoveParts } = did;
    /// Your move has drawn the game by repetition.
    Repeated = repeated;
    /// Your move left the opponent's lion unattacked on your home rank, so the opponent has won by a try.
    GaveTry = gave_try;
    /// Your move wins, but another move wins sooner.
    StillWins = still_wins;
    /// After your move, the opponent's `animal` on the square `from` can capture your lion.
    HungLion { animal: Animal, from: Square } = hung_lion;
    /// After your move, `reply` brings the opponent's lion safely to your home rank, which wins by a try.
    AllowedTry { reply: MoveParts } = allowed_try;
    /// After your move, the opponent can play `reply` and win within `moves` moves.
    AllowedWin { reply: MoveParts, moves: usize } = allowed_win;
    /// After your move, the opponent can win within `moves` moves.
    Loses { moves: usize } = loses;
    /// You could have captured the lion, but did not.
    MissedCapture = missed_capture;
    /// You could have won by bringing your lion safely to the far rank, but did not.
    MissedTry = missed_try;
    /// Before your move, you could have won within `moves` moves.
    MissedWin { moves: usize } = missed_win;
    /// The move `better` is better than your move.
    Better { better: MoveParts } = better;
    /// The move `better` also loses, but later than your move.
    HoldsLonger { better: MoveParts } = holds_longer;
    /// The coach suggests the legal move `better` instead of your move, without proof that it is better.
    Instead { better: MoveParts } = instead;
    /// `moves` is a legal sequence, and is the line that shows why your move is bad.
    Line { moves: Vec<Move> } = line;

    /// After the opponent's reply, their `animal` attacks two of your pieces.
    TheirFork { animal: Animal } = their_fork;
    /// The opponent's reply captures nothing, and leaves their `animal` unguarded where you can capture it.
    TheirSacrifice { animal: Animal } = their_sacrifice;
    /// The opponent's reply captures your `prey`. You capture nothing in return, with your move or later in the line.
    TheirFreePiece { prey: Animal } = their_free_piece;
    /// At your last turn in the opponent's winning line, nothing threatens you, but each of your legal moves loses.
    TheirZugzwang = their_zugzwang;
    /// The opponent's winning line ends with you to move and without a legal move.
    TheirNoMove = their_no_move;
    /// The opponent's reply is a drop.
    TheirDrop = their_drop;
    /// The opponent's reply promotes a chick to a hen.
    TheirPromotion = their_promotion;
    /// In the opponent's winning line, their lion walks to your home rank and wins by a try.
    TheirLionRun = their_lion_run;
    /// At your last turn in the opponent's winning line, your lion is attacked and no move gets it out of attack.
    TheirLionTrap = their_lion_trap;

    /// Your quickest win begins with a move that attacks two pieces at once.
    YourFork = your_fork;
    /// Your quickest win begins with a move that gives a piece away.
    YourSacrifice = your_sacrifice;
    /// Your quickest win begins with a capture, and the opponent cannot safely recapture.
    YourFreePiece = your_free_piece;
    /// At the opponent's last turn in your quickest win, nothing threatens them, but each of their legal moves loses.
    YourZugzwang = your_zugzwang;
    /// Your quickest win ends with the opponent to move and without a legal move.
    YourNoMove = your_no_move;
    /// Your quickest win begins with a drop.
    YourDrop = your_drop;
    /// Your quickest win begins by promoting a chick to a hen.
    YourPromotion = your_promotion;
    /// In your quickest win, your lion walks to the far rank and wins by a try.
    YourLionRun = your_lion_run;
    /// At the opponent's last turn in your quickest win, their lion is attacked and no move gets it out of attack.
    YourLionTrap = your_lion_trap;

    /// No move is better than yours.
    AttemptBest = attempt_best;
    /// Your move wins, and takes less than twice as many plies as the best move.
    AttemptGood = attempt_good;
    /// Your move loses, and another move would delay the loss.
    AttemptShorter = attempt_shorter;
    /// Another move is better, but the difference shows only further ahead than your level can see.
    AttemptHidden = attempt_hidden;
    /// The value of your move, or of the position, is not proven.
    AttemptUnsure = attempt_unsure;

    /// You have made no move.
    ReviewNoMoves = review_no_moves;
    /// Each of your moves was a best move.
    ReviewFlawless = review_flawless;
    /// At least one of your moves was not a best move, but none was a mistake.
    ReviewInexact = review_inexact;
    /// Before each of your moves, the opponent already had a forced win.
    ReviewAlwaysLost = review_always_lost;
    /// You made at least one mistake, but none that your level could have seen.
    ReviewHidden = review_hidden;
    /// The review lists one mistake, which takes more lookahead to see than your level has.
    ReviewHarder = review_harder;
    /// The review lists `count` mistakes.
    ReviewMistakes { count: usize } = review_mistakes;
    /// You made `count` more mistakes, at the move numbers in `earlier` and at move number `last`.
    ReviewMore { count: usize, earlier: Vec<usize>, last: usize } = review_more;
    /// The review lists no mistake.
    ReviewNoneFound = review_none_found;
    /// At least one value is not proven, so the review may have missed a mistake.
    ReviewUnsure = review_unsure;
    /// The following sentences are about your move with this `number`.
    AtMove { number: usize } = at_move;
    /// Your move with this `number` is a best move.
    WellDone { number: usize } = well_done;
    /// The praised move wins within `moves` moves, and every other move is worse.
    PraiseWin { moves: usize } = praise_win;
    /// The praised move is the only one after which the opponent cannot win within `moves` moves.
    PraiseDefence { moves: usize } = praise_defence;

    /// You have a move that captures the lion.
    HintCapture = hint_capture;
    /// You can win by bringing your lion safely to the far rank.
    HintTry = hint_try;
    /// The suggested move wins within `moves` moves.
    HintWin { moves: usize } = hint_win;
    /// Every move loses at once.
    HintHopeless = hint_hopeless;
    /// You have made a move in this game, so there is a move to take back.
    HintUndo = hint_undo;
    /// Your lion is attacked.
    LionAttacked = lion_attacked;
    /// The opponent threatens to win by bringing their lion safely to your home rank.
    HintTryThreatened = hint_try_threatened;
    /// Every move loses within the number of plies that your level can see.
    HintLost = hint_lost;
    /// The suggested move captures a piece.
    HintPrey = hint_prey;
    /// At least one of your moves lets the opponent win within `moves` moves, and the suggested move does not.
    HintPitfall { moves: usize } = hint_pitfall;
    /// No move loses within ten plies, or within the number of plies that your level can see.
    HintCalm = hint_calm;
    /// You have a legal move. The sentence gives only general advice, and claims nothing else.
    HintUnclear = hint_unclear;
    /// The suggested move, `hinted`, is made with the piece that the sentence names.
    HintPiece { hinted: MoveParts } = hint_piece;
    /// The suggested move, `hinted`, is legal. If the values are exact, it is also a best move.
    HintMove { hinted: MoveParts } = hint_move;

    /// Your quickest win takes exactly `moves` moves.
    PuzzleTask { moves: usize } = puzzle_task;
    /// Every move but one loses.
    PuzzleOnlyMove = puzzle_only_move;
    /// Your move has won the game.
    PuzzleSolved = puzzle_solved;
    /// Your move wins, no move is better, and the game goes on.
    PuzzleRight = puzzle_right;
    /// Your move wins in exactly `moves` moves, but another move wins sooner.
    PuzzleSlower { moves: usize } = puzzle_slower;
    /// Your move wins.
    PuzzleWins = puzzle_wins;
    /// Your move does not win.
    PuzzleWrong = puzzle_wrong;

    /// You have captured the lion.
    WonByCapture = won_by_capture;
    /// Your lion has been captured.
    LostByCapture = lost_by_capture;
    /// You have won by a try: your lion stands unattacked on the far rank.
    WonByTry = won_by_try;
    /// The opponent has won by a try: their lion stands unattacked on your home rank.
    LostByTry = lost_by_try;
    /// The opponent is to move, and has no legal move.
    WonByNoMove = won_by_no_move;
    /// You are to move, and have no legal move.
    LostByNoMove = lost_by_no_move;
    /// The position has occurred three times.
    DrawnByRepetition = drawn_by_repetition;
    /// Both lions stand unattacked on their far ranks, which is a draw.
    DrawnByTries = drawn_by_tries;
    /// The game has ended with this `result` for you: `Greater` is a win, `Equal` a draw and `Less` a loss.
    Result { result: Ordering } = result;
    /// `listed` is a legal move, described for a list of moves.
    Listed { listed: MoveParts } = listed;
    /// `action` is a legal move, described as an instruction to you.
    Action { action: MoveParts } = your_action;
    /// Your retry is better than the mistake that you played in the game.
    RetryImproved = retry_mended;

    /// The move is rated as `grade`: best, good, a mistake or a blunder.
    Judged { verdict: Verdict } = analyze_verdict;
    /// The move `mv` at `ply` changed the result from `before` to `after`. Each move in `best` would have kept the
    /// result.
    Turned { ply: usize, player: String, mv: Move, before: Ordering, after: Ordering, best: Vec<Move> } = analyze_turned;
    /// The move `mv` at `ply` drew the game by repetition. Each move in `best` would have won.
    RepeatedAway { ply: usize, player: String, mv: Move, best: Vec<Move> } = analyze_repeated;
    /// No move changed the result.
    NeverTurned = analyze_never_turned;
    /// At least one value is not proven, so it is unknown whether any move changed the result.
    NoTurnFound = analyze_no_turn_found;
    /// `side` has won the game, in the way that `ending` gives.
    SideWon { side: Color, ending: Ending } = analyze_won;
    /// The game is drawn, in the way that `ending` gives.
    Drawn { ending: Ending } = analyze_drawn;
    /// `side` is to move, and the position has this `value`, which may be only a bound or an estimate.
    ToMove { side: Color, value: Assessment } = analyze_to_move;
}

impl Claim {
    /// Returns the claim that explains why a move is illegal.
    pub(crate) fn refusal(reason: IllegalMove) -> Self {
        match reason {
            IllegalMove::GameOver => Self::GameOver,
            IllegalMove::NoPiece => Self::NoPiece,
            IllegalMove::NotYourPiece => Self::NotYourPiece,
            IllegalMove::OutOfReach(animal) => Self::OutOfReach { animal },
            IllegalMove::OwnPieceInTheWay => Self::OwnPieceInTheWay,
            IllegalMove::LionIntoAttack => Self::LionIntoAttack,
            IllegalMove::MustPromote | IllegalMove::CannotPromote => Self::WrongPromotion,
            IllegalMove::NotInHand(piece) => Self::NotInHand { animal: piece.animal() },
            IllegalMove::DropOnPiece => Self::DropOnPiece,
            IllegalMove::ChickOnFarRank => Self::ChickOnFarRank,
        }
    }
}

impl Words {
    /// Formats `claim` as a sentence.
    pub(crate) fn say(self, claim: &Claim) -> String {
        let arguments = &mut self.arguments();
        let message = claim.message(self, arguments);
        self.language.message(message, Some(arguments))
    }

    /// Formats `claims` as one paragraph.
    pub(crate) fn tell(self, claims: &[Claim]) -> String {
        claims.iter().map(|claim| self.say(claim)).collect::<Vec<_>>().join(" ")
    }
}

/// A legal move with the details that a sentence names: the moving animal, and the captured animal (`prey`) if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveParts {
    pub(super) mv: Move,
    pub(super) animal: Animal,
    pub(super) prey: Option<Animal>,
}

impl MoveParts {
    pub(crate) fn of(position: Position, mv: Move) -> Self {
        let animal_at = |square| position.piece_at(square).map(|piece| piece.animal);
        let animal = match mv {
            Move::Drop { piece, .. } => piece.animal(),
            Move::Step { from, .. } => animal_at(from).expect("a legal step has its piece"),
        };
        Self { mv, animal, prey: animal_at(mv.to()) }
    }
}

/// A move is passed as several arguments with fixed names, whatever the claim's field is called: `$kind`, `$mv`,
/// `$animal`, `$from`, `$to`, `$prey` and `$promotes`.
impl Argument for MoveParts {
    fn set(&self, _: &'static str, words: Words, arguments: &mut FluentArgs) {
        self.mv.set("mv", words, arguments);
        self.animal.set("animal", words, arguments);
        self.mv.to().set("to", words, arguments);
        arguments.set("kind", "drop");
        arguments.set("promotes", "no");
        if let Move::Step { from, promotes, .. } = self.mv {
            from.set("from", words, arguments);
            arguments.set("kind", if self.prey.is_some() { "capture" } else { "step" });
            arguments.set("promotes", if promotes { "yes" } else { "no" });
        }
        if let Some(prey) = self.prey {
            prey.set("prey", words, arguments);
        }
    }
}
