//! What each elementary move does to the roles of one pair of twins, in plain scalar code.
//!
//! A capture is two of these: the victim is taken into the hand, then the captor steps.

use crate::rules::{Animal, HandPiece, Piece, Square};
use crate::tablebase::index::{ENEMY, MOVER, Man, Role, State};

/// A man in the mover's hand, or just dropped from it.
const HELD: Role = Role { owner: MOVER, hen: false };

/// All that matters about a step between two squares: who can make it, and whether it promotes a chick.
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

/// An elementary move of the mover, as one pair of twins sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum RoleChange {
    /// `man` steps, and is then `becomes`: himself, or his twin if he passed him.
    Step { man: Man, becomes: Man, step_kind: StepKind },
    /// The enemy's `man` goes into the mover's hand.
    Removal { man: Man, twin: Twin },
    /// A held man is dropped, and is then `becomes`.
    Drop { becomes: Man, twin: Twin },
}

/// Where the twin of a man who is taken or dropped is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Twin {
    OnBoard,
    Held,
    /// The set has only one man of this kind.
    Absent,
}

impl RoleChange {
    /// Every change, with steps in these `directions`.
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

    /// The state after the change, or `None` where `before` does not allow it.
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
