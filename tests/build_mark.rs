//! The hash with which build.rs marks C states follows the source, but not its line endings.

use std::fs;
use std::path::Path;
use std::process::Command;

fn hash_of(source: &str, script: &Path) -> String {
    let checkout = tempfile::tempdir().unwrap();
    fs::create_dir(checkout.path().join("src")).unwrap();
    fs::write(checkout.path().join("src/lib.rs"), source).unwrap();
    let mut run = Command::new(script);
    run.current_dir(&checkout).envs([("CARGO_FEATURE_FFI", "1"), ("RUSTC", "rustc")]);
    let printed = String::from_utf8(run.output().unwrap().stdout).unwrap();
    printed.lines().find(|line| line.contains("NQUEENS_BUILD_HASH")).unwrap().into()
}

#[test]
fn only_a_change_of_the_source_changes_the_mark() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("script");
    let mut compile = Command::new("rustc");
    assert!(
        compile.args(["--edition=2024", "build.rs", "-o"]).arg(&script).status().unwrap().success()
    );

    let plain = hash_of("mod a;\nmod b;\n", &script);
    assert_eq!(hash_of("mod a;\r\nmod b;\r\n", &script), plain);
    assert_ne!(hash_of("mod a;\nmod c;\n", &script), plain);
}
