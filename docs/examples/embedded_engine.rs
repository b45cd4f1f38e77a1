//! A minimal event loop for a GUI that embeds the engine. The loop sends the text commands of `protocol.md`, and the
//! engine computes on the same thread, a little in each call of `work`.
//!
//! Run it with `cargo run --no-default-features --features engine --example embedded_engine`.

use std::time::{Duration, Instant};

use zlapmy_lwa::EmbeddedEngine;

fn main() -> std::io::Result<()> {
    let mut engine = EmbeddedEngine::new()?;

    // `state` and `hint` are our own protocol commands, and they answer in JSON. If the tablebase is not cached yet,
    // `hint` builds it first, which takes a few seconds.
    engine.send("move 2c2b\nstate\nhint level 3");
    while engine.work() {}
    engine.replies().for_each(|line| println!("{line}"));

    // Even during an infinite search, each call of `work` returns quickly. Between the calls a GUI can redraw its
    // window or send `stop`.
    engine.send("setoption name Tablebase value false\ngo infinite");
    let started = Instant::now();
    while engine.work() {
        if started.elapsed() > Duration::from_millis(200) {
            engine.send("stop");
        }
        engine.replies().for_each(|line| println!("{line}"));
    }
    Ok(())
}
