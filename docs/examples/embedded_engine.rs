//! A GUI's event loop in miniature. It speaks `protocol.md` to the engine, which runs on this thread in slices.

use std::time::{Duration, Instant};

use zlapmy_lwa::EmbeddedEngine;

fn main() -> std::io::Result<()> {
    let mut engine = EmbeddedEngine::new()?;

    // The commands for a GUI answer in JSON. The first `hint` on a machine solves the game, in a few seconds.
    engine.send("move 2c2b\nstate\nhint level 3");
    while engine.work() {}
    engine.replies().for_each(|line| println!("{line}"));

    // An endless search leaves the thread free between its slices, so the loop can draw, and send `stop`.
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
