//! The tables that all tests share. The unit tests include this file too.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use zlapmy_lwa::{Material, RuleSet, Tablebase, Tablebases};

/// A cache folder that holds every table.
pub(crate) fn tables() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(fill_folder);
    &FOLDER
}

/// Builds the tables that are missing. All are once the solver has changed, or the tests would check old files.
fn fill_folder() -> PathBuf {
    // The test program is `target/PROFILE/deps/NAME`.
    let folder = std::env::current_exe().unwrap().ancestors().nth(3).unwrap().join("tmp/tables");
    fs::create_dir_all(&folder).unwrap();
    // Other test programs may be starting at this moment.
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
