//! What the `match` and `rate` subcommands share: flags, messages about failing engines, and the PGN output.

mod args;
mod diagnostics;
mod pgn;
mod reporter;
mod violations;

pub(super) use self::args::{CommonArgs, EngineArgs};
pub(super) use self::pgn::{PgnOutput, read_game};
pub(super) use self::reporter::{Reporter, is_same_name};
