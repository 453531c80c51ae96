//! include/nqueens.h is what cbindgen makes of src/ffi/.

use std::{env, fs};

const HEADER: &str = "include/nqueens.h";

#[test]
fn the_committed_header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs");
    let mut generated = Vec::new();
    bindings.generate().unwrap().write(&mut generated);
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(HEADER, &generated).unwrap();
    }
    assert!(fs::read(HEADER).unwrap() == generated, "{HEADER} is stale: run `make header`");
}

#[test]
fn the_version_macros_match_the_crate() {
    let header = fs::read_to_string(HEADER).unwrap();
    let parts = ["MAJOR", "MINOR", "PATCH"].iter().zip(env!("CARGO_PKG_VERSION").split('.'));
    for (part, number) in parts {
        assert!(header.contains(&format!("#define NQ_VERSION_{part} {number}\n")), "{part}");
    }
}
