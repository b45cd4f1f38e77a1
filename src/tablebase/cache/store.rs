//! Writing a table so that its name never stands for half of one: first to a part, which is then renamed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

/// Stores `bytes` at `path`. Only the holder of the table's usual lock `is_alone`.
///
/// That holder's part has a fixed name, and replaces what a killed build left. Any other has a name of its own.
pub(super) fn store(path: &Path, bytes: &[u8], is_alone: bool) -> io::Result<()> {
    // A write past this limit does not fail: it ends the process with a signal.
    #[cfg(unix)]
    if rustix::process::getrlimit(rustix::process::Resource::Fsize)
        .current
        .is_some_and(|most| most < bytes.len() as u64)
    {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    let part =
        path.with_extension(if is_alone { "part".to_owned() } else { format!("{:016x}.part", rand::random::<u64>()) });
    let write = || {
        let mut file = File::create_new(&part)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&part, path)
    };
    // Usually there is nothing to remove, and `write` reports what matters.
    let _ = (fs::remove_file(&part), remove_abandoned_parts(path));
    write().inspect_err(|_| drop(fs::remove_file(&part)))
}

/// Removes the parts with names of their own that killed builds of the table at `path` have left.
fn remove_abandoned_parts(path: &Path) -> Option<()> {
    /// Far longer than any write.
    const ABANDONED: Duration = Duration::from_secs(600);
    let stem = format!("{}.", path.file_stem()?.to_str()?);
    let is_part = |name: &str| {
        let own = name.strip_prefix(&stem).and_then(|rest| rest.strip_suffix(".part"));
        own.is_some_and(|own| own.len() == 16 && u64::from_str_radix(own, 16).is_ok())
    };
    for entry in fs::read_dir(path.parent()?).ok()?.flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_str().is_some_and(is_part) && age() > Some(ABANDONED) {
            let _ = fs::remove_file(entry.path());
        }
    }
    Some(())
}
