//! The tables on the user's machine: where they lie, and who builds them when.

mod keeper;
mod shelf;

pub(crate) use keeper::{Keeper, News, Status};
pub(crate) use shelf::{Origin, Shelf, Step};
