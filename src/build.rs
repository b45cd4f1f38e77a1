//! Sets `cfg(unoptimised)` when the crate is compiled without optimisation. The solver needs to know that, and the
//! compiler has no built-in `cfg` for it.

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    // The script `.ci/site` sets `cfg(web_worker)` when it builds the WebAssembly module that `engine.js` loads.
    println!("cargo::rustc-check-cfg=cfg(unoptimised, web_worker)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
}
