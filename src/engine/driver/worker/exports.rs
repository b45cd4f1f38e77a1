//! The functions that `src/web/site/module.js` calls, and those that it supplies.
//!
//! Bytes come in through the *inbox*: the script asks for room, writes there, and then calls the function that takes
//! them. Bytes go out as a pointer and a length, which hold only during that call. A table is named by its
//! [`TableKey::index`].
//!
//! SAFETY: the exported names are unique, since this crate is the whole module and they all stand in this file.

use std::cell::RefCell;
use std::io;
use std::num::NonZeroUsize;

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
        /// The result of `solve` or of `generate_page_files`.
        pub(super) safe fn deliver(bytes: *const u8, len: usize);
        /// Throws an error with this text, which ends the call. The module is not used afterwards.
        pub(super) safe fn fail(text: *const u8, len: usize);
    }
}

thread_local! {
    static INBOX: RefCell<Option<Pages<u8>>> = const { RefCell::new(None) };
    static ENGINE: RefCell<WorkerEngine> = RefCell::new(WorkerEngine::new().expect("the engine needs 16 MiB of memory"));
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

/// Has a panic thrown with its message. The script calls this first.
#[unsafe(no_mangle)]
extern "C" fn start() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
}

/// Makes room for `len` bytes in the inbox, and returns where. That is null if the memory is refused.
#[unsafe(no_mangle)]
extern "C" fn inbox(len: usize) -> *mut u8 {
    INBOX.set(Pages::zeroed(len).ok());
    INBOX.with_borrow_mut(|inbox| inbox.as_mut().map_or(std::ptr::null_mut(), |bytes| bytes.as_mut_ptr()))
}

/// Takes the commands in the inbox.
#[unsafe(no_mangle)]
extern "C" fn send() {
    ENGINE.with_borrow_mut(|engine| engine.send(&take_inbox()));
}

/// Thinks for a moment, and returns the milliseconds after which to call it again. They are infinite if only a command
/// or a table can bring more work, and negative once the engine has quit.
#[unsafe(no_mangle)]
extern "C" fn work() -> f64 {
    match ENGINE.with_borrow_mut(WorkerEngine::work) {
        NextWork::After(time) => 1000.0 * time.as_secs_f64(),
        NextWork::OnDemand => f64::INFINITY,
        NextWork::Never => -1.0,
    }
}

/// Returns whether the bytes in the inbox are this table.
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

/// Ends the load of this table. The inbox says what has gone wrong, and is empty if nothing has.
#[unsafe(no_mangle)]
extern "C" fn end_load(table: usize) {
    let text = take_inbox();
    let error = (!text.is_empty()).then(|| io::Error::other(String::from_utf8_lossy(&text)));
    ENGINE.with_borrow_mut(|engine| engine.end_load(key(table), error));
}

/// Solves this table, and delivers its file. The memory stays that large, so the script does this in a Worker of its own.
#[unsafe(no_mangle)]
extern "C" fn solve(table: usize) {
    match Solver::of(key(table)).threads(NonZeroUsize::MIN).solve(|done| host::report_progress(done)) {
        Ok(table) => host::deliver(table.as_bytes().as_ptr(), table.as_bytes().len()),
        Err(error) => fail(&error.to_string()),
    }
}

/// Asks for every table, so that the site's build learns their names.
#[unsafe(no_mangle)]
extern "C" fn want_all_tables() {
    TableKey::all().for_each(want_table);
}

/// Delivers a JSON object with the text of each generated file of the page, for the site's build.
#[unsafe(no_mangle)]
extern "C" fn generate_page_files() {
    let json = serde_json::Value::from_iter(page_files::all()).to_string();
    host::deliver(json.as_ptr(), json.len());
}
