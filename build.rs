//! Sets the `cfg` conditions that say which vector code a target gets, and makes the hash that
//! marks the states of the C functions.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let has_feature = |name: &str| target("FEATURE").split(',').any(|feature| feature == name);
    let (arch, os, width) = (target("ARCH"), target("OS"), target("POINTER_WIDTH"));

    // A microcontroller has too little memory for the vector kernels, so they are left out of it.
    name("microcontroller", matches!(os.as_str(), "none" | "espidf" | "nuttx") && width != "64");
    // Without an operating system, nothing says that the wide registers are saved.
    name("x86_vectors", arch == "x86_64" && os != "none" && os != "uefi");
    name("neon_vectors", arch == "aarch64" && has_feature("neon") && target("ENDIAN") == "little");
    // Only the header has this condition: see src/ffi/mod.rs.
    name("under_max_n", false);
    println!("cargo::rerun-if-changed=build.rs");

    if env::var_os("CARGO_FEATURE_FFI").is_some() {
        // All that decides how a state is laid out, and what its fields mean.
        let mut hasher = DefaultHasher::new();
        let compiler = Command::new(env::var_os("RUSTC").unwrap_or_default()).arg("-V").output()?;
        (compiler.stdout, env::var_os("TARGET")).hash(&mut hasher);
        hash_library_source(Path::new("src"), &mut hasher)?;
        println!("cargo::rustc-env=NQUEENS_BUILD_HASH={:x}", hasher.finish() as u32);
    }
    Ok(())
}

fn hash_library_source(folder: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            hash_library_source(&path, hasher)?;
        } else if path.is_file() && path.extension().is_some_and(|extension| extension == "rs") {
            println!("cargo::rerun-if-changed={}", path.display());
            // Line by line, so that a checkout with CRLF gives the same mark.
            fs::read_to_string(path)?.lines().for_each(|line| line.hash(hasher));
        }
    }
    Ok(())
}

fn name(condition: &str, holds: bool) {
    println!("cargo::rustc-check-cfg=cfg({condition})");
    if holds {
        println!("cargo::rustc-cfg={condition}");
    }
}
