//! The WebAssembly module's interface to the script `src/web/site/module.js`: the functions that the module exports,
//! and the functions that it imports.
//!
//! The script passes bytes in through a buffer, the *inbox*. It calls `inbox(len)` to allocate the buffer, writes the
//! bytes there, and then calls a function that consumes them, such as `send`. The module passes bytes out as a pointer
//! and a length, which are valid only during that call. A table is identified by its [`TableKey::index`].
//!
//! SAFETY: `no_mangle` requires unique symbol names. The names are unique, because this crate is the whole WebAssembly
//! module and all of its exports are in this file.

use std::cell::RefCell;
use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::{NextWork, WorkerEngine};
use crate::engine::page_files;
use crate::platform::memory::Pages;
use crate::tablebase::{Solver, TableKey};

mod host {
    // SAFETY: the script supplies these functions with these signatures. They only read the bytes that they are
    // given, and call nothing in the module.
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub(super) safe fn say(line: *const u8, len: usize);
        pub(super) safe fn want_table(table: usize, file_name: *const u8, len: usize);
        pub(super) safe fn report_progress(done: f32);
        /// Passes the result of `solve` or of `generate_page_files` to the script.
        pub(super) safe fn deliver(bytes: *const u8, len: usize);
        /// Throws a JavaScript error with this text, which aborts the current call into the module. The script does not
        /// use the module afterwards.
        pub(super) safe fn fail(text: *const u8, len: usize);
    }
}

thread_local! {
    static INBOX: RefCell<Option<Pages<u8>>> = const { RefCell::new(None) };
    /// The folder of the tables in Node.js, or `None` in a browser. `ENGINE` takes the value when it is first used.
    static TABLE_FOLDER: RefCell<Option<PathBuf>> = const { RefCell::new(None) };
    static ENGINE: RefCell<WorkerEngine> =
        RefCell::new(WorkerEngine::new(TABLE_FOLDER.take()).expect("the engine needs 16 MiB of memory"));
}

pub(super) fn send_line(line: &str) {
    host::say(line.as_ptr(), line.len());
}

pub(super) fn want_table(key: TableKey) {
    let name = key.file_name();
    host::want_table(key.index(), name.as_ptr(), name.len());
}

fn fail(text: &str) {
    host::fail(text.as_ptr(), text.len());
}

fn key(table: usize) -> TableKey {
    TableKey::all().nth(table).expect("the script names only the tables that were named to it")
}

fn take_inbox() -> Pages<u8> {
    INBOX.take().expect("the script has filled the inbox")
}

/// Installs a panic hook that throws the panic's message as a JavaScript error. The script calls this function first.
#[unsafe(no_mangle)]
extern "C" fn start() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
}

/// Allocates the inbox, a buffer of `len` bytes into which the script writes its input. Returns the buffer's address,
/// or null if the allocation fails.
#[unsafe(no_mangle)]
extern "C" fn inbox(len: usize) -> *mut u8 {
    INBOX.set(Pages::zeroed(len).ok());
    INBOX.with_borrow_mut(|inbox| inbox.as_mut().map_or(std::ptr::null_mut(), |bytes| bytes.as_mut_ptr()))
}

/// Reads the path of the tables' folder from the inbox buffer. The script calls this function only in Node.js, before
/// the first command. The engine uses the path in its messages, and leaves all reading and writing to the script.
#[unsafe(no_mangle)]
extern "C" fn use_table_folder() {
    TABLE_FOLDER.set(Some(String::from_utf8_lossy(&take_inbox()).into_owned().into()));
}

/// Passes the commands that the script wrote into the inbox buffer to the engine.
#[unsafe(no_mangle)]
extern "C" fn send() {
    ENGINE.with_borrow_mut(|engine| engine.send(&take_inbox()));
}

/// Runs the current job, such as a search, for a short slice of time. Returns the number of milliseconds after which
/// the script should call again.
///
/// Returns infinity if there is no work until a command or a table arrives. Returns a negative number once the engine
/// has quit.
#[unsafe(no_mangle)]
extern "C" fn work() -> f64 {
    match ENGINE.with_borrow_mut(WorkerEngine::work) {
        NextWork::After(time) => 1000.0 * time.as_secs_f64(),
        NextWork::OnDemand => f64::INFINITY,
        NextWork::Never => -1.0,
    }
}

/// Returns whether the bytes that the script wrote into the inbox buffer are a valid table file. `table` is the index
/// of the table that they should contain.
#[unsafe(no_mangle)]
extern "C" fn check_table(table: usize, is_fetched: bool) -> bool {
    ENGINE.with_borrow_mut(|engine| engine.check_table(key(table), take_inbox(), is_fetched))
}

#[unsafe(no_mangle)]
extern "C" fn announce_build(table: usize) {
    ENGINE.with_borrow_mut(|engine| engine.announce_build(key(table)));
}

#[unsafe(no_mangle)]
extern "C" fn set_progress(table: usize, done: f32) {
    ENGINE.with_borrow_mut(|engine| engine.set_progress(key(table), done));
}

/// Finishes loading the table with the index `table`. Before the call, the script writes an error message into the
/// inbox buffer, or an empty text if there was no error.
#[unsafe(no_mangle)]
extern "C" fn end_load(table: usize) {
    let text = take_inbox();
    let error = (!text.is_empty()).then(|| io::Error::other(String::from_utf8_lossy(&text)));
    ENGINE.with_borrow_mut(|engine| engine.end_load(key(table), error));
}

/// Solves the table with the index `table`, and passes the bytes of its file to the script.
///
/// WebAssembly memory never shrinks, so the script calls this function in a separate Worker that it can discard.
#[unsafe(no_mangle)]
extern "C" fn solve(table: usize) {
    match Solver::of(key(table)).threads(NonZeroUsize::MIN).solve(|done| host::report_progress(done)) {
        Ok(table) => host::deliver(table.as_bytes().as_ptr(), table.as_bytes().len()),
        Err(error) => fail(&error.to_string()),
    }
}

/// Calls the JavaScript function `want_table` for every table. The script that builds the static web site uses this to
/// learn the tables' file names.
#[unsafe(no_mangle)]
extern "C" fn want_all_tables() {
    TableKey::all().for_each(want_table);
}

/// Passes the generated files of the web page to the script that builds the static site. They are passed as one JSON
/// object, which maps each file's name to its text.
#[unsafe(no_mangle)]
extern "C" fn generate_page_files() {
    let json = serde_json::Value::from_iter(page_files::all()).to_string();
    host::deliver(json.as_ptr(), json.len());
}
