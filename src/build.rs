//! Tells the solver whether it is being compiled without optimisation, which no `cfg` of the compiler's does.

fn main() {
    println!("cargo::rerun-if-changed=src/build.rs");
    // `.ci/site` sets `web_worker`, for the module behind `engine.js`.
    println!("cargo::rustc-check-cfg=cfg(unoptimised, web_worker)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimised");
    }
}
