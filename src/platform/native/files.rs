//! The folder of tables, and reading and writing a large file in it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use crc32fast::Hasher;
use etcetera::BaseStrategy;

use super::lock::BuildLock;

/// The folder that `ZLAPMY_LWA_CACHE` names, or else one in the platform's cache folder.
pub(crate) fn default_table_folder() -> PathBuf {
    if let Some(named) = std::env::var_os("ZLAPMY_LWA_CACHE").filter(|folder| !folder.is_empty()) {
        return named.into();
    }
    let cache = etcetera::base_strategy::choose_native_strategy().map(|folders| folders.cache_dir());
    cache.unwrap_or_else(|_| std::env::temp_dir()).join(env!("CARGO_PKG_NAME"))
}

/// The first `bytes` of the file at `path`, and its size. Anything but a plain file counts as empty.
pub(crate) fn peek_file(path: &Path, bytes: usize) -> io::Result<(Vec<u8>, usize)> {
    // Opening a named pipe would wait for a writer.
    if !fs::metadata(path)?.is_file() {
        return Ok((Vec::new(), 0));
    }
    let file = File::open(path)?;
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    let mut head = Vec::new();
    file.take(bytes as u64).read_to_end(&mut head)?;
    Ok((head, size))
}

/// Fills `bytes` from the file at `path`, from `offset` on, and returns their CRC-32.
///
/// Most of an engine's start is spent here. So a second thread helps if it `may_spawn`, and each piece is summed
/// while it is still in the processor's cache.
pub(crate) fn read_file(path: &Path, offset: usize, bytes: &mut [u8], may_spawn: bool) -> io::Result<u32> {
    const PART: usize = 2 << 20;
    const PIECE: usize = 128 << 10;
    let mut sums = vec![Hasher::new(); bytes.len().div_ceil(PART)];
    let parts = Mutex::new((offset..).step_by(PART).zip(bytes.chunks_mut(PART)).zip(&mut sums));
    let read_parts = || {
        let mut file = File::open(path)?;
        while let Some(((start, part), sum)) = parts.lock().ok().and_then(|mut parts| parts.next()) {
            file.seek(SeekFrom::Start(start as u64))?;
            part.chunks_mut(PIECE).try_for_each(|piece| file.read_exact(piece).map(|()| sum.update(piece)))?;
        }
        io::Result::Ok(())
    };
    thread::scope(|scope| {
        let helper = may_spawn.then(|| thread::Builder::new().spawn_scoped(scope, read_parts).ok()).flatten();
        read_parts()?;
        helper.map_or(Ok(()), |helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })?;
    let mut whole = Hasher::new();
    sums.iter().for_each(|sum| whole.combine(sum));
    Ok(whole.finalize())
}

/// Stores `bytes` at `path`, so that the name never stands for half a file: first as a part, which is then renamed.
///
/// The holder of the file's usual `lock` gives the part a fixed name, and so replaces what a killed build has left.
/// Any other writer's part has a name of its own.
pub(crate) fn store_file(path: &Path, bytes: &[u8], lock: Option<&BuildLock>) -> io::Result<()> {
    // A write past this limit does not fail: it ends the process with a signal.
    #[cfg(unix)]
    if let Some(most) = rustix::process::getrlimit(rustix::process::Resource::Fsize).current
        && most < bytes.len() as u64
    {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let part = match lock {
        Some(lock) if lock.is_first => path.with_extension("part"),
        _ => path.with_extension(format!("{:016x}.part", rand::random::<u64>())),
    };
    // Usually there is nothing to remove, and the write reports what matters.
    let _ = fs::remove_file(&part);
    remove_abandoned_parts(path);
    let write = || {
        let mut file = File::create_new(&part)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&part, path)
    };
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
