//! Refuses an interpreter that the package does not support, and compiles `src/callback.c`.

fn main() {
    if pyo3_build_config::get().is_free_threaded() {
        println!("cargo::error=nqueens does not support free-threaded Python. Use a build that has the GIL.");
        return;
    }
    println!("cargo::rerun-if-changed=src/callback.c");
    cc::Build::new().file("src/callback.c").compile("callback");
}
