//! The tablebases that all tests share, cached in `target/tmp/tables`. The unit tests include this file too.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use zlapmy_lwa::{Material, RuleSet, Tablebase, Tablebases};

/// Returns a cache folder that holds the table for every rule set and set of pieces. The first call builds any missing
/// tables.
pub(crate) fn tables() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(fill_folder);
    &FOLDER
}

/// Builds the missing tables and returns their folder. If the solver's source has changed, all tables are rebuilt, so
/// that the tests never check files from an older solver.
fn fill_folder() -> PathBuf {
    // The test executable is `target/PROFILE/deps/NAME`, so its third ancestor is `target`.
    let folder = std::env::current_exe().unwrap().ancestors().nth(3).unwrap().join("tmp/tables");
    fs::create_dir_all(&folder).unwrap();
    // The lock keeps test executables that start at the same time from filling the folder at once.
    let lock = File::create(folder.with_extension("lock")).unwrap();
    lock.lock().unwrap();

    let stamp = folder.join(format!("source-{:016x}", solver_fingerprint()));
    if !stamp.exists() {
        fs::remove_dir_all(&folder).unwrap();
        fs::create_dir(&folder).unwrap();
        File::create(stamp).unwrap();
    }
    let tables = Tablebases::in_folder(&folder);
    for &rules in RuleSet::ALL {
        for material in Material::all() {
            tables.table(rules, material).unwrap();
        }
    }
    folder
}

/// Returns a hash of the source files that determine the contents of the tables.
fn solver_fingerprint() -> u64 {
    let mut hasher = DefaultHasher::new();
    for part in ["Cargo.lock", "src/platform/memory.rs", "src/rules", "src/tablebase"] {
        hash_files(&Path::new(env!("CARGO_MANIFEST_DIR")).join(part), &mut hasher);
    }
    hasher.finish()
}

fn hash_files(path: &Path, hasher: &mut DefaultHasher) {
    if path.is_file() {
        return fs::read(path).unwrap().hash(hasher);
    }
    let mut paths: Vec<_> = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    for path in paths {
        hash_files(&path, hasher);
    }
}

pub(crate) fn table_file(folder: &Path, rules: RuleSet) -> PathBuf {
    folder.join(format!("{rules}-v1.tb"))
}

pub(crate) fn table(rules: RuleSet) -> Tablebase {
    Tablebase::open(table_file(tables(), rules)).unwrap()
}
