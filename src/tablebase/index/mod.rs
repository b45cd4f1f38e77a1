//! Numbers the positions that need solving. The solver and the file share this numbering.
//!
//! The mover always plays up the board, as the first player does. A position splits into:
//!
//! - a [`LionPair`]: where the two lions stand;
//! - a [`Placement`]: which squares the other pieces, the *men*, occupy, and in what order of kinds;
//! - a [`State`]: who owns each man, and which chicks are hens.
//!
//! All 256 states of a placement fit one [`StateSet`], so one vector instruction treats them all.
//!
//! Each set of pieces has an [`Index`] of its own. A man whom the set lacks keeps his bits in a state, but nothing
//! depends on them, and only the states in which they are clear are stored.

mod lions;
mod numbering;
mod order;
mod placement;
mod states;
mod tactics;

pub(super) use lions::{LionPair, PAIRS, SOLVED_PAIRS};
pub(super) use numbering::Index;
pub(super) use order::{MAX_ORDERS, Order, Orders};
pub(super) use placement::Placement;
pub(super) use states::{Man, Role, STATES, State, StateSet};
pub(super) use tactics::Tactics;

use crate::rules::Color;

/// The side to move in every indexed position.
pub(super) const MOVER: Color = Color::First;
/// The other side.
pub(super) const ENEMY: Color = Color::Second;
