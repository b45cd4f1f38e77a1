//! The tables that the unit tests share, with each other and with the integration tests.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use crate::{Player, Position, RuleSet, StopToken, Tablebase};

/// Cargo names this folder only to integration tests. The test program is `target/PROFILE/deps/NAME`.
static FOLDER: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::current_exe().unwrap().ancestors().nth(3).unwrap().join("tmp").join("tables"));

static TABLES: LazyLock<Vec<Arc<Tablebase>>> = LazyLock::new(|| {
    let mut player = Player::new().unwrap();
    player.set_table_folder(&*FOLDER);
    let load = |&rules| player.load_table(Position::start(rules), &StopToken::new(), drop).unwrap().unwrap();
    RuleSet::ALL.iter().map(load).collect()
});

#[cfg(feature = "cli")]
pub(crate) fn table(rules: RuleSet) -> &'static Tablebase {
    TABLES.iter().find(|table| table.rules() == rules).unwrap()
}

/// A cache folder that holds both tables.
pub(crate) fn table_folder() -> &'static Path {
    LazyLock::force(&TABLES);
    &FOLDER
}
