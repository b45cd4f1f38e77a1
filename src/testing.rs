//! The tables that the unit tests share, with each other and with the integration tests.

use std::path::Path;
use std::sync::LazyLock;

use crate::{Material, RuleSet, Tablebases};

static TABLES: LazyLock<Tablebases> = LazyLock::new(|| {
    // Cargo names this folder only to integration tests. The test program is `target/PROFILE/deps/NAME`.
    let target = std::env::current_exe().unwrap().ancestors().nth(3).unwrap().to_owned();
    let tables = Tablebases::in_folder(target.join("tmp").join("tables"));
    for &rules in RuleSet::ALL {
        Material::all().for_each(|material| _ = tables.table(rules, material).unwrap());
    }
    tables
});

#[cfg(feature = "cli")]
pub(crate) fn table(rules: RuleSet) -> &'static crate::Tablebase {
    TABLES.table(rules, Material::FULL).unwrap()
}

/// A cache folder that holds every table.
pub(crate) fn table_folder() -> &'static Path {
    TABLES.folder()
}
