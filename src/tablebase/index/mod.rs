//! Numbers the positions that need solving. The solver and the file share this numbering.
//!
//! The board is turned so that the side to move, the *mover*, plays up the board as the first player does. The other
//! side is the *enemy*, and the six pieces other than the lions are the *men*. A position splits into:
//!
//! - a [`LionPair`]: where the two lions stand;
//! - a [`Placement`]: which squares the men occupy, and which kind of man stands on each;
//! - a [`State`]: who owns each man, and which chicks are hens.
//!
//! A [`StateSet`] has a bit for each of a placement's 256 states, so one vector instruction handles 256 positions.
//!
//! Each set of pieces has its own [`Index`]. In a set with fewer than six men, a state still has bits for the missing
//! men. Nothing depends on those bits, and only the states in which they are zero are stored.

mod lions;
mod locator;
mod numbering;
mod order;
mod placement;
mod states;
mod tactics;

pub(super) use lions::{LionPair, PAIRS, SOLVED_PAIRS};
pub(super) use locator::Address;
pub(super) use numbering::Index;
pub(super) use order::{MAX_ORDERS, Order, Orders};
pub(super) use placement::Placement;
pub(super) use states::{Man, Role, STATES, State, StateSet};
pub(super) use tactics::Tactics;

use crate::rules::Color;

/// The side to move in every indexed position.
pub(super) const MOVER: Color = Color::First;
/// The side that is not to move, in every indexed position.
pub(super) const ENEMY: Color = Color::Second;
