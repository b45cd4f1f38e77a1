//! What a move does to one state (the owners and promotions of the pieces), in plain scalar code. `kernel` compiles
//! these rules into vector operations.
//!
//! The moves here are *elementary*: each changes only the two pieces of one kind, which are called *twins*. A capture
//! is two elementary moves: the victim is removed to the hand, then the capturing piece steps onto the empty square.

use crate::rules::{Animal, HandPiece, Piece, Square};
use crate::tablebase::index::{ENEMY, MOVER, Man, Role, State};

/// The owner and promotion of a piece that is in the hand of the side to move, or has just been dropped from it.
const HELD: Role = Role { owner: MOVER, hen: false };

/// What the solver needs to know about a step between two squares: which animals can make it, and whether it promotes a
/// chick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct StepKind {
    allowed_for: [bool; Animal::ALL.len()],
    promotes: bool,
}

impl StepKind {
    pub(super) fn between(from: Square, to: Square) -> Self {
        let allowed_for = Animal::ALL.map(|animal| Piece::new(MOVER, animal).steps(from).contains(to));
        let promotes = allowed_for[Animal::Chick as usize] && Piece::new(MOVER, Animal::Chick).promotes_on(to);
        Self { allowed_for, promotes }
    }
}

/// A step, a drop or the removal of a captured piece, by the side to move. It is described by its effect on the two
/// pieces of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum RoleChange {
    /// The piece `man` steps onto an empty square, and `becomes` is its number after the step. The two pieces of a kind
    /// are numbered in the order of their squares, so the number changes if the piece passes the other piece of its
    /// kind.
    Step { man: Man, becomes: Man, step_kind: StepKind },
    /// The enemy's `man` is captured: it leaves the board and goes into the hand of the side to move.
    Removal { man: Man, twin: Twin },
    /// A piece is dropped from the hand. The two pieces of a kind are numbered in the order of their squares, and
    /// `becomes` is the dropped piece's number after the drop.
    Drop { becomes: Man, twin: Twin },
}

/// When a piece is captured or dropped: where the other piece of the same kind is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Twin {
    OnBoard,
    Held,
    /// The set of pieces has only one piece of this kind.
    Absent,
}

impl RoleChange {
    /// Returns every possible change, with steps of each of the `step_kinds`.
    pub(super) fn all(step_kinds: &[StepKind]) -> impl Iterator<Item = Self> {
        Man::all().flat_map(move |man| {
            let steps = step_kinds.iter().flat_map(move |&step_kind| {
                Man::twins(man.kind()).map(|becomes| Self::Step { man, becomes, step_kind })
            });
            let twins = [Twin::OnBoard, Twin::Held, Twin::Absent].into_iter();
            let twins = twins.filter(move |&twin| twin == Twin::OnBoard || man.twin() == 0);
            steps.chain(twins.flat_map(move |twin| [Self::Removal { man, twin }, Self::Drop { becomes: man, twin }]))
        })
    }

    fn kind(self) -> HandPiece {
        let (Self::Step { man, .. } | Self::Removal { man, .. } | Self::Drop { becomes: man, .. }) = self;
        man.kind()
    }

    /// Returns the state after the change, or `None` if the change is not possible in the state `before`.
    pub(super) fn apply(self, before: State) -> Option<State> {
        let twins = Man::twins(self.kind());
        let roles = twins.map(|man| before.role(man));
        let (place, role, other) = match self {
            Self::Step { man, becomes, step_kind } => {
                let role = roles[man.twin()];
                if role.owner != MOVER || !step_kind.allowed_for[role.piece(man.kind()).animal as usize] {
                    return None;
                }
                let hen = role.hen || (step_kind.promotes && man.kind() == HandPiece::Chick);
                (becomes.twin(), Role { hen, ..role }, roles[1 - man.twin()])
            }
            Self::Removal { man, twin } if roles[man.twin()].owner == ENEMY => {
                (usize::from(twin != Twin::Absent), HELD, roles[1 - man.twin()])
            }
            Self::Drop { becomes, twin } if twin != Twin::OnBoard && roles[0] == HELD => {
                (becomes.twin(), HELD, roles[1])
            }
            Self::Drop { becomes, twin } if twin != Twin::Absent && roles[1] == HELD => {
                (becomes.twin(), HELD, roles[0])
            }
            Self::Removal { .. } | Self::Drop { .. } => return None,
        };
        Some(before.with_role(twins[place], role).with_role(twins[1 - place], other))
    }
}
