//! Names, once each, the conditions under which the core holds vector code.

use std::env;

fn main() {
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let has_feature = |name: &str| target("FEATURE").split(',').any(|feature| feature == name);
    let (arch, os, width) = (target("ARCH"), target("OS"), target("POINTER_WIDTH"));

    // It has neither the vectors nor the memory for the vector kernels, so its flash is spared them.
    name("microcontroller", os == "none" && width != "64");
    // Without an operating system, nothing says that the wide registers are saved.
    name("x86_vectors", arch == "x86_64" && os != "none" && os != "uefi");
    name("neon_vectors", arch == "aarch64" && has_feature("neon") && target("ENDIAN") == "little");
    println!("cargo::rerun-if-changed=build.rs");
}

fn name(condition: &str, holds: bool) {
    println!("cargo::rustc-check-cfg=cfg({condition})");
    if holds {
        println!("cargo::rustc-cfg={condition}");
    }
}
