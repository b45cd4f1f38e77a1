//! The tables that all tests share.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use zlapmy_lwa::{Material, Player, RuleSet, Tablebase, Tablebases};

static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let tables = Tablebases::in_folder(Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables"));
    for &rules in RuleSet::ALL {
        Material::all().for_each(|material| _ = tables.table(rules, material).unwrap());
    }
    tables.folder().to_owned()
});

/// A cache folder that holds every table.
pub(crate) fn tables() -> &'static Path {
    &FOLDER
}

pub(crate) fn table_file(folder: &Path, rules: RuleSet) -> PathBuf {
    folder.join(format!("{rules}-v1.tb"))
}

pub(crate) fn table(rules: RuleSet) -> Tablebase {
    Tablebase::open(table_file(tables(), rules)).unwrap()
}

pub(crate) fn player_in(folder: &Path) -> Player {
    let mut player = Player::new().unwrap();
    player.set_table_folder(folder);
    player
}
