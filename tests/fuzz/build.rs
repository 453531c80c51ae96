//! Compiles the C half of the `c_calls` target.

fn main() {
    let source = "fuzz_targets/c_calls.c";
    cc::Build::new()
        .file(source)
        .include("../../include")
        .warnings_into_errors(true)
        .compile("c_calls");
    println!("cargo::rerun-if-changed={source}");
    println!("cargo::rerun-if-changed=../../include/nqueens.h");
}
