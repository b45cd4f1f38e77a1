//! The sentences that state a fact about a game. Each is a [`Claim`], which tests can check against the position.
//!
//! The comment on each variant gives the fact that must be true, and `tests/truth.rs` checks it. That check is a
//! `match` without a wildcard, so a new variant does not compile until it has a check.
//!
//! In these comments, *you* are the player whom the sentence addresses. A win "within `moves` moves" counts only the
//! winner's moves. A *line* is a sequence of moves. The opponent's *reply* is their best answer to your move, and is
//! the first move of their winning line.

use std::cmp::Ordering;

use fluent_bundle::FluentArgs;

use super::argument::Argument;
use super::{MoveParts, Words};
use crate::coach::Verdict;
use crate::rules::{Animal, Color, Ending, IllegalMove, Square};
use crate::search::Assessment;

/// Defines the enum [`Claim`]. An entry such as `Loses { moves: usize } = loses;` declares a variant, and names the
/// translated Fluent message that prints it. The variant's fields become the arguments of that message.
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

            /// Returns one sample claim of each variant, together with its message id. `round` selects which sample
            /// values the fields get.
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
    /// The move takes your lion to an attacked square, which is forbidden in the Polish edition of the game.
    LionIntoAttack = refused_lion_into_attack;
    /// The move's promotion is wrong. Either it promotes although no chick reaches the far rank, or it takes a chick to
    /// the far rank without promoting it.
    WrongPromotion = refused_promotion;
    /// The move drops `animal`, which you do not have in your hand.
    NotInHand { animal: Animal } = refused_not_in_hand;
    /// The move drops a piece on an occupied square.
    DropOnPiece = refused_drop_on_piece;
    /// The move drops a chick on the far rank, which is forbidden in the Polish edition of the game.
    ChickOnFarRank = refused_chick_on_far_rank;

    /// You played the move `played`.
    Did { played: MoveParts } = did;
    /// Your move has drawn the game by repetition.
    Repeated = repeated;
    /// After your move, the opponent's lion stands unattacked on your home rank. That is called a *try*, and has won
    /// the game for the opponent.
    GaveTry = gave_try;
    /// Your move wins, but another move wins sooner.
    StillWins = still_wins;
    /// After your move, the opponent's `animal` on the square `from` can capture your lion.
    HungLion { animal: Animal, from: Square } = hung_lion;
    /// After your move, the opponent can play `reply`, which brings their lion safely to your home rank and so wins the
    /// game (a *try*).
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
    /// The move `better` is better than your move. Both are the same kind of move by the same kind of animal, so only
    /// their squares tell them apart.
    BetterAlike { better: MoveParts } = better_alike;
    /// The move `better` also loses, but the loss takes longer than after your move.
    HoldsLonger { better: MoveParts } = holds_longer;
    /// The coach suggests the legal move `better` instead of your move, without proof that it is better.
    Instead { better: MoveParts } = instead;
    /// `moves` is a legal sequence of moves that shows why your move is bad.
    Line { moves: Vec<MoveParts> } = line;

    /// After the opponent's reply, their `animal` attacks two of your pieces.
    TheirFork { animal: Animal } = their_fork;
    /// The opponent's reply captures nothing, and leaves their `animal` unguarded where you can capture it.
    TheirSacrifice { animal: Animal } = their_sacrifice;
    /// The opponent's reply captures your animal `prey`, and you get nothing in return. Your own move captured nothing,
    /// and you capture nothing later in the opponent's winning line.
    TheirFreePiece { prey: Animal } = their_free_piece;
    /// The opponent wins by zugzwang. At your last turn nothing threatens you, but each of your legal moves loses.
    TheirZugzwang = their_zugzwang;
    /// The opponent wins because in the end it is your turn and you have no legal move.
    TheirNoMove = their_no_move;
    /// The opponent's reply is a drop.
    TheirDrop = their_drop;
    /// The opponent's reply promotes a chick to a hen.
    TheirPromotion = their_promotion;
    /// The opponent wins by walking their lion to your home rank (a *try*).
    TheirLionRun = their_lion_run;
    /// The opponent wins by trapping your lion. At your last turn it is attacked, and no move gets it out of attack.
    TheirLionTrap = their_lion_trap;

    /// Your quickest win begins with a move that attacks two pieces at once.
    YourFork = your_fork;
    /// Your quickest win begins with a move that gives a piece away.
    YourSacrifice = your_sacrifice;
    /// Your quickest win begins with a capture, and the opponent cannot safely recapture.
    YourFreePiece = your_free_piece;
    /// Your quickest win ends in zugzwang. At the opponent's last turn nothing threatens them, but each of their legal
    /// moves loses.
    YourZugzwang = your_zugzwang;
    /// Your quickest win ends when it is the opponent's turn and they have no legal move.
    YourNoMove = your_no_move;
    /// Your quickest win begins with a drop.
    YourDrop = your_drop;
    /// Your quickest win begins by promoting a chick to a hen.
    YourPromotion = your_promotion;
    /// Your quickest win is to walk your lion to the far rank (a *try*).
    YourLionRun = your_lion_run;
    /// Your quickest win traps the opponent's lion. At the opponent's last turn it is attacked, and no move gets it out
    /// of attack.
    YourLionTrap = your_lion_trap;

    /// No move is better than yours.
    AttemptBest = attempt_best;
    /// Your move wins, and that win takes less than twice as many plies as the quickest win.
    AttemptGood = attempt_good;
    /// Your move loses, and another move would delay the loss.
    AttemptShorter = attempt_shorter;
    /// Another move is better, but seeing why takes looking further ahead than a player of your level does.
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
    /// You made at least one mistake, but each was too hard to see for a player of your level.
    ReviewHidden = review_hidden;
    /// The review lists one mistake. Seeing it takes looking further ahead than a player of your level does.
    ReviewHarder = review_harder;
    /// The review lists `count` mistakes.
    ReviewMistakes { count: usize } = review_mistakes;
    /// Besides the mistakes that the review explains, you made `count` more. `last` is the move number of the last one,
    /// and `earlier` holds the move numbers of the others.
    ReviewMore { count: usize, earlier: Vec<usize>, last: usize } = review_more;
    /// The review lists no mistake.
    ReviewNoneFound = review_none_found;
    /// The value of at least one move is not proven, so the review may have missed a mistake.
    ReviewUnsure = review_unsure;
    /// The sentences after this one are about your move number `number`, counted from 1.
    AtMove { number: usize } = at_move;
    /// Your move number `number`, counted from 1, is a best move.
    WellDone { number: usize } = well_done;
    /// The praised move is a best move.
    WellDoneHere = well_done_here;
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
    /// Every move loses, and soon enough that a player of your level can see the loss.
    HintLost = hint_lost;
    /// The suggested move captures a piece.
    HintPrey = hint_prey;
    /// At least one of your moves lets the opponent win within `moves` moves, and the suggested move does not.
    HintPitfall { moves: usize } = hint_pitfall;
    /// Every move except the suggested move lets the opponent win within `moves` moves.
    HintOnlyMove { moves: usize } = hint_only_move;
    /// If you could pass, the opponent would force a win by playing `reply`.
    HintThreat { reply: MoveParts } = hint_threat;
    /// None of your moves loses soon: not within ten plies, and not within the number of plies that a player of your
    /// level looks ahead.
    HintCalm = hint_calm;
    /// You have a legal move. The sentence gives only general advice, and claims nothing else.
    HintUnclear = hint_unclear;
    /// The sentence names the piece that makes the suggested move, `hinted`.
    HintPiece { hinted: MoveParts } = hint_piece;
    /// The suggested move, `hinted`, is legal. If the coach knows the exact value of every move, it is also a best
    /// move.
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
    /// Your move does not win within `moves` moves, but another move does.
    PuzzleNotInTime { moves: usize } = puzzle_not_in_time;

    /// Your lion was attacked before your move, and is not afterwards.
    CourseSavesLion = course_saves_lion;
    /// Before your move the opponent threatened to win by a try. Afterwards the opponent cannot.
    CourseStopsTry = course_stops_try;
    /// Your move wins, and no other move does.
    CourseOnlyWin = course_only_win;
    /// Your move wins in exactly `moves` moves, and no move wins sooner.
    CourseWin { moves: usize } = course_win;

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
    /// `listed` is a legal move. The sentence describes it as an entry in a list of moves, such as "1d1c (giraffe 1d →
    /// 1c)".
    Listed { listed: MoveParts } = listed;
    /// `action` is a legal move. The sentence describes it as an instruction, such as "move your giraffe to 1c".
    Action { action: MoveParts } = your_action;
    /// You made a mistake in the game and have tried that position again. Your new move is better than the mistake.
    RetryImproved = retry_mended;

    /// The move deserves this `verdict`: best, good, a mistake or a blunder.
    Judged { verdict: Verdict } = analyze_verdict;
    /// The move `mv` at `ply` changed the result under best play from `before` to `after`, for example from a win to a
    /// draw. Each move in `best` would have kept the result `before`.
    Turned { ply: usize, player: String, mv: MoveParts, before: Ordering, after: Ordering, best: Vec<MoveParts> }
        = analyze_turned;
    /// The move `mv` at `ply` drew the game by repetition. Each move in `best` would have won.
    RepeatedAway { ply: usize, player: String, mv: MoveParts, best: Vec<MoveParts> } = analyze_repeated;
    /// No move changed the result that best play would reach.
    NeverTurned = analyze_never_turned;
    /// The value of at least one move is not proven, so it is unknown whether any move changed the result that best
    /// play would reach.
    NoTurnFound = analyze_no_turn_found;
    /// `side` has won the game. `ending` is the way in which it was won, such as by capturing the lion.
    SideWon { side: Color, ending: Ending } = analyze_won;
    /// The game is drawn. `ending` is the way in which it was drawn, such as by repetition.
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
        self.paragraph(claims.iter().map(|claim| self.say(claim)))
    }
}
