//! Finds the cache folder, and reads and writes the large table files in it.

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

/// Returns the folder named by `ZLAPMY_LWA_CACHE`, or else `zlapmy-lwa` in the user's cache folder.
pub(crate) fn default_table_folder() -> PathBuf {
    if let Some(named) = std::env::var_os("ZLAPMY_LWA_CACHE").filter(|folder| !folder.is_empty()) {
        return named.into();
    }
    let cache = etcetera::base_strategy::choose_native_strategy().map(|folders| folders.cache_dir());
    cache.unwrap_or_else(|_| std::env::temp_dir()).join(env!("CARGO_PKG_NAME"))
}

/// Returns the first `bytes` bytes of the file at `path`, and the file's size. Anything that is not a regular file is
/// treated as empty.
pub(crate) fn peek_file(path: &Path, bytes: usize) -> io::Result<(Vec<u8>, usize)> {
    // Opening a named pipe would block until another process opened it for writing.
    if !fs::metadata(path)?.is_file() {
        return Ok((Vec::new(), 0));
    }
    let file = File::open(path)?;
    let size = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    let mut head = Vec::new();
    file.take(bytes as u64).read_to_end(&mut head)?;
    Ok((head, size))
}

/// Fills `bytes` from the file at `path`, starting at `offset`, and returns the CRC-32 of the bytes read.
///
/// This function takes most of the engine's start-up time. To speed it up, a second thread shares the work if
/// `may_spawn` is true, and each chunk is checksummed while it is still in the processor's cache.
pub(crate) fn read_file(path: &Path, offset: usize, bytes: &mut [u8], may_spawn: bool) -> io::Result<u32> {
    const BYTES_PER_JOB: usize = 2 << 20;
    const BYTES_PER_READ: usize = 128 << 10;
    let mut sums = vec![Hasher::new(); bytes.len().div_ceil(BYTES_PER_JOB)];
    let parts = Mutex::new((offset..).step_by(BYTES_PER_JOB).zip(bytes.chunks_mut(BYTES_PER_JOB)).zip(&mut sums));
    let read_parts = || {
        let mut file = File::open(path)?;
        while let Some(((start, part), sum)) = parts.lock().ok().and_then(|mut parts| parts.next()) {
            file.seek(SeekFrom::Start(start as u64))?;
            part.chunks_mut(BYTES_PER_READ).try_for_each(|chunk| file.read_exact(chunk).map(|()| sum.update(chunk)))?;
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

/// Writes `bytes` to `path` atomically: first to a temporary `.part` file, which is then renamed.
///
/// If `lock` is the table's primary lock, which only one process can hold, the temporary file has a fixed name. It
/// therefore replaces any such file that a killed process left behind. Otherwise the temporary file has a random name,
/// so that two writers cannot clash.
pub(crate) fn store_file(path: &Path, bytes: &[u8], lock: Option<&BuildLock>) -> io::Result<()> {
    // Exceeding the file size limit (`ulimit -f`) would kill the process with a signal instead of returning an error.
    #[cfg(unix)]
    if let Some(max) = rustix::process::getrlimit(rustix::process::Resource::Fsize).current
        && max < bytes.len() as u64
    {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let part = match lock {
        Some(lock) if lock.is_primary => path.with_extension("part"),
        _ => path.with_extension(format!("{:016x}.part", rand::random::<u64>())),
    };
    // The error is ignored: usually the file does not exist, and the write below reports any real problem.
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

/// Removes old temporary files for the table at `path`. Such `.part` files with random names are left behind when a
/// process is killed while it writes the table.
fn remove_abandoned_parts(path: &Path) -> Option<()> {
    /// A temporary file older than this is abandoned, since no write takes nearly as long.
    const ABANDONED: Duration = Duration::from_secs(600);
    let stem = format!("{}.", path.file_stem()?.to_str()?);
    let is_part = |name: &str| {
        let suffix = name.strip_prefix(&stem).and_then(|rest| rest.strip_suffix(".part"));
        suffix.is_some_and(|suffix| suffix.len() == 16 && u64::from_str_radix(suffix, 16).is_ok())
    };
    for entry in fs::read_dir(path.parent()?).ok()?.flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_str().is_some_and(is_part) && age() > Some(ABANDONED) {
            let _ = fs::remove_file(entry.path());
        }
    }
    Some(())
}
