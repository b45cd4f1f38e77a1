//! The sentences that say something about a game. Each is a [`Claim`], which holds on the board or does not.
//!
//! The comment on each says what must hold, and `tests/truth.rs` checks that in a `match` that has no wildcard. *You*
//! are the player who is spoken to. A count of *moves* is of the winner's own, and is the most that the win takes.

use std::cmp::Ordering;

use fluent_bundle::FluentArgs;

use super::Words;
use super::argument::Argument;
use crate::rules::{Animal, IllegalMove, Move, Position, Square};
use crate::rules::{Color, Ending};
use crate::search::Assessment;

/// Makes the enum, and pairs each variant with its message and its fields with that one's arguments.
macro_rules! claims {
    ($(
        $(#[doc = $doc:literal])+
        $variant:ident $({ $($field:ident: $kind:ty),* })? = $message:ident;
    )*) => {
        /// One sentence about a game, in no language yet.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub(crate) enum Claim {
            $($(#[doc = $doc])+ $variant $({ $($field: $kind),* })?,)*
        }

        impl Claim {
            /// Sets the `arguments` of its message, and returns the name of that.
            fn message(&self, words: Words, arguments: &mut FluentArgs) -> &'static str {
                match self {$(

                    Self::$variant $({ $($field),* })? => {
                        $($($field.set(stringify!($field), words, arguments);)*)?
                        stringify!($message)
                    }
                )*}
            }

            /// One of each variant by the name of its message, with the samples of this `round` as its fields.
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
    /// It starts from a piece of the opponent's.
    NotYourPiece = refused_not_your_piece;
    /// It moves this animal, which has no such step.
    OutOfReach { animal: Animal } = refused_out_of_reach;
    /// It ends on a piece of yours.
    OwnPieceInTheWay = refused_own_piece_in_the_way;
    /// It takes your lion to an attacked square, under the Polish rules.
    LionIntoAttack = refused_lion_into_attack;
    /// It promotes what is no chick on the far rank, or leaves one that is a chick.
    WrongPromotion = refused_promotion;
    /// It drops this animal, which you do not hold.
    NotInHand { animal: Animal } = refused_not_in_hand;
    /// It drops onto a piece.
    DropOnPiece = refused_drop_on_piece;
    /// It drops a chick on the far rank, under the Polish rules.
    ChickOnFarRank = refused_chick_on_far_rank;

    /// This is the move that you played.
    Did { played: MoveParts } = did;
    /// Your move has drawn the game by repetition.
    Repeated = repeated;
    /// Your move has completed the opponent's try.
    GaveTry = gave_try;
    /// Your move wins, and another wins sooner.
    StillWins = still_wins;
    /// After your move, the opponent's animal on this square can capture your lion.
    HungLion { animal: Animal, from: Square } = hung_lion;
    /// After your move, this reply brings the opponent's lion to your home rank, and is a try.
    AllowedTry { reply: MoveParts } = allowed_try;
    /// After your move, this reply begins a win within so many moves.
    AllowedWin { reply: MoveParts, moves: usize } = allowed_win;
    /// After your move, the opponent wins within so many moves.
    Loses { moves: usize } = loses;
    /// You had a move that captures the lion, and did not play one.
    MissedCapture = missed_capture;
    /// You had a move that brings your lion to the far rank for a try, and did not play one.
    MissedTry = missed_try;
    /// Before your move you had a win within so many moves.
    MissedWin { moves: usize } = missed_win;
    /// This move is better than yours.
    Better { better: MoveParts } = better;
    /// This move loses too, but later than yours.
    HoldsLonger { better: MoveParts } = holds_longer;
    /// This is a legal move other than yours. Which is better is not proven.
    Instead { better: MoveParts } = instead;
    /// These moves are legal in turn, and are the refutation's.
    Line { moves: Vec<Move> } = line;

    /// The opponent's reply leaves this animal attacking two of your pieces.
    TheirFork { animal: Animal } = their_fork;
    /// The reply captures nothing, and leaves this animal unguarded where you can capture it.
    TheirSacrifice { animal: Animal } = their_sacrifice;
    /// The reply captures this animal. Neither your move nor any of yours in the refutation captures anything.
    TheirFreePiece { prey: Animal } = their_free_piece;
    /// At your last turn in the refutation nothing threatens you, and you have moves, which all lose.
    TheirZugzwang = their_zugzwang;
    /// The refutation ends with you to move, and without a legal move.
    TheirNoMove = their_no_move;
    /// The reply is a drop.
    TheirDrop = their_drop;
    /// The reply makes a hen.
    TheirPromotion = their_promotion;
    /// In the refutation the opponent's lion comes to your home rank, and makes a try.
    TheirLionRun = their_lion_run;
    /// At your last turn in the refutation your lion is attacked, and is so after each of your moves.
    TheirLionTrap = their_lion_trap;

    /// As [`Claim::TheirFork`], in your own quickest win.
    YourFork = your_fork;
    /// As [`Claim::TheirSacrifice`], in your own quickest win.
    YourSacrifice = your_sacrifice;
    /// Your quickest win begins with a capture that cannot safely be answered on its square.
    YourFreePiece = your_free_piece;
    /// As [`Claim::TheirZugzwang`], in your own quickest win.
    YourZugzwang = your_zugzwang;
    /// As [`Claim::TheirNoMove`], in your own quickest win.
    YourNoMove = your_no_move;
    /// Your quickest win begins with a drop.
    YourDrop = your_drop;
    /// Your quickest win begins by making a hen.
    YourPromotion = your_promotion;
    /// As [`Claim::TheirLionRun`], in your own quickest win.
    YourLionRun = your_lion_run;
    /// As [`Claim::TheirLionTrap`], in your own quickest win.
    YourLionTrap = your_lion_trap;

    /// No move is better than yours.
    AttemptBest = attempt_best;
    /// Your move wins, in less than twice the plies of the best.
    AttemptGood = attempt_good;
    /// Your move loses, and another loses later.
    AttemptShorter = attempt_shorter;
    /// Another move is better, and neither its win nor your move's loss is within your reach.
    AttemptHidden = attempt_hidden;
    /// The value of your move, or of the position, is not proven.
    AttemptUnsure = attempt_unsure;

    /// You have made no move.
    ReviewNoMoves = review_no_moves;
    /// Each of your moves was a best one.
    ReviewFlawless = review_flawless;
    /// Some move of yours was not a best one, and none was a mistake.
    ReviewInexact = review_inexact;
    /// Before each of your moves the opponent had a win.
    ReviewAlwaysLost = review_always_lost;
    /// You made a mistake, and none within your reach.
    ReviewHidden = review_hidden;
    /// One mistake is listed, which lies beyond your reach.
    ReviewHarder = review_harder;
    /// So many mistakes are listed.
    ReviewMistakes { count: usize } = review_mistakes;
    /// Your moves of these numbers are mistakes too. There are `count` of them.
    ReviewMore { count: usize, earlier: Vec<usize>, last: usize } = review_more;
    /// No mistake is listed.
    ReviewNoneFound = review_none_found;
    /// Some value is not proven.
    ReviewUnsure = review_unsure;
    /// What follows is about your move of this number.
    AtMove { number: usize } = at_move;
    /// Your move of this number is a best one.
    WellDone { number: usize } = well_done;
    /// It wins within so many moves, and every other move is worse.
    PraiseWin { moves: usize } = praise_win;
    /// Every other move loses within so many moves, and it does not.
    PraiseDefence { moves: usize } = praise_defence;

    /// You have a move that captures the lion.
    HintCapture = hint_capture;
    /// You have a move that brings your lion to the far rank for a try.
    HintTry = hint_try;
    /// The hint's move wins within so many moves.
    HintWin { moves: usize } = hint_win;
    /// Every move loses at once.
    HintHopeless = hint_hopeless;
    /// You have made a move in this game.
    HintUndo = hint_undo;
    /// Your lion is attacked.
    LionAttacked = lion_attacked;
    /// If the opponent were to move, the lion could come to your home rank for a try.
    HintTryThreatened = hint_try_threatened;
    /// Every move loses within your reach.
    HintLost = hint_lost;
    /// The hint's move captures a piece.
    HintPrey = hint_prey;
    /// After some move the opponent wins within so many moves, and the hint's move is better.
    HintPitfall { moves: usize } = hint_pitfall;
    /// No move loses within ten plies, or within your reach.
    HintCalm = hint_calm;
    /// It is your turn.
    HintUnclear = hint_unclear;
    /// The hint's move is made with this piece of yours.
    HintPiece { hinted: MoveParts } = hint_piece;
    /// This move is legal, and a best one if the values are exact.
    HintMove { hinted: MoveParts } = hint_move;

    /// Your quickest win takes exactly so many moves.
    PuzzleTask { moves: usize } = puzzle_task;
    /// Every move but one loses.
    PuzzleOnlyMove = puzzle_only_move;
    /// Your move has won the game.
    PuzzleSolved = puzzle_solved;
    /// Your move wins, no move is better, and the game goes on.
    PuzzleRight = puzzle_right;
    /// Your move wins in exactly so many moves, and another wins sooner.
    PuzzleSlower { moves: usize } = puzzle_slower;
    /// Your move wins.
    PuzzleWins = puzzle_wins;
    /// Your move does not win.
    PuzzleWrong = puzzle_wrong;

    /// You have captured the lion.
    WonByCapture = won_by_capture;
    /// Your lion has been captured.
    LostByCapture = lost_by_capture;
    /// Your lion has made a try.
    WonByTry = won_by_try;
    /// The opponent's lion has made a try.
    LostByTry = lost_by_try;
    /// The opponent is to move, and cannot.
    WonByNoMove = won_by_no_move;
    /// You are to move, and cannot.
    LostByNoMove = lost_by_no_move;
    /// The position has occurred three times.
    DrawnByRepetition = drawn_by_repetition;
    /// Both lions have made a try.
    DrawnByTries = drawn_by_tries;
    /// The game has ended so for you.
    Result { result: Ordering } = result;
    /// This is a legal move, as a list shows it.
    Listed { listed: MoveParts } = listed;
    /// This is a legal move, as something that you can do.
    Action { action: MoveParts } = your_action;
    /// Your second attempt is better than the mistake.
    Mended = retry_mended;

    /// The move has this grade.
    Graded { grade: super::Grade } = analyze_grade;
    /// The move at this ply changed the result so, and each of `best` would have kept it.
    Turned { ply: usize, player: String, mv: Move, before: Ordering, after: Ordering, best: Vec<Move> } = analyze_turned;
    /// The move at this ply drew by repetition, and each of `best` would have won.
    RepeatedAway { ply: usize, player: String, mv: Move, best: Vec<Move> } = analyze_repeated;
    /// No move changed the result.
    NeverTurned = analyze_never_turned;
    /// Some value is not proven.
    NoTurnFound = analyze_no_turn_found;
    /// This side has won so.
    SideWon { side: Color, ending: Ending } = analyze_won;
    /// The game is drawn so.
    Drawn { ending: Ending } = analyze_drawn;
    /// This side is to move, and the position has this value as far as that is proven.
    ToMove { side: Color, value: Assessment } = analyze_to_move;
}

impl Claim {
    /// Why a move cannot be played.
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
    pub(crate) fn say(self, claim: &Claim) -> String {
        let arguments = &mut self.arguments();
        let message = claim.message(self, arguments);
        self.language.message(message, Some(arguments))
    }

    /// `claims` as one paragraph.
    pub(crate) fn tell(self, claims: &[Claim]) -> String {
        claims.iter().map(|claim| self.say(claim)).collect::<Vec<_>>().join(" ")
    }
}

/// A legal move as a person sees it.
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

/// Whatever the field is called, a message gets `$kind`, `$mv`, `$animal`, `$from`, `$to`, `$prey` and `$promotes`.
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
