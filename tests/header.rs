//! include/nqueens.h is what cbindgen makes of src/ffi/, and it refuses what would go wrong.

#[path = "header/generate.rs"]
mod generate;

use std::collections::BTreeSet;
use std::process::{Command, Output};
use std::{env, fs};

const HEADER: &str = "include/nqueens.h";
const WIDTHS: [&str; 3] = ["-UNQ_MAX_N", "-DNQ_MAX_N=8", "-DNQ_MAX_N=16"];

#[test]
fn the_committed_header_is_current() {
    let generated = generate::header();
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(HEADER, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(HEADER).unwrap() == generated,
        "{HEADER} is stale: run `make header`"
    );
}

#[test]
fn the_version_macros_match_the_crate() {
    let header = fs::read_to_string(HEADER).unwrap();
    let parts = ["MAJOR", "MINOR", "PATCH"].iter().zip(env!("CARGO_PKG_VERSION").split('.'));
    for (part, number) in parts {
        assert!(header.contains(&format!("#define NQ_VERSION_{part} {number}\n")), "{part}");
    }
}

fn preprocess(flags: &[&str]) -> Output {
    Command::new("cc").args(["-std=c99", "-E", "-P", "-dD", HEADER]).args(flags).output().unwrap()
}

/// Each struct of the header on one line. Every field has a fixed width, so that fixes its layout.
fn structs(width: &str) -> Vec<String> {
    let header = String::from_utf8(preprocess(&[width]).stdout).unwrap();
    let definitions = header.split("typedef struct nq_").skip(1);
    let words =
        definitions.map(|text| text.split_inclusive('}').next().unwrap().split_whitespace());
    words.map(|words| format!("nq_{}", words.collect::<Vec<_>>().join(" "))).collect()
}

fn soname() -> String {
    let rule = "--eval=print-soname: ; @echo $(SONAME)";
    let output = Command::new("make").args(["-s", rule, "print-soname"]).output().unwrap();
    String::from_utf8(output.stdout).unwrap().trim().into()
}

/// A program holds states of the sizes that it was compiled with, and the loader gives it any
/// library of the same soname.
#[test]
fn the_soname_changes_with_the_layout() {
    let (soname, current) = (soname(), BTreeSet::from_iter(WIDTHS.map(structs).concat()));
    let file = format!("tests/header/{soname}.txt");
    let recorded = fs::read_to_string(&file).unwrap_or_default();
    for line in recorded.lines() {
        assert!(
            current.contains(line),
            "programs linked with {soname} rely on `{line}`: raise the major version"
        );
    }
    let is_new = |line: &String| !recorded.lines().any(|old| old == line);
    let new: Vec<String> = current.into_iter().filter(is_new).collect();
    assert!(!recorded.is_empty() && new.is_empty(), "add to {file}:\n{}", new.join("\n"));
}

#[test]
fn another_width_is_a_compile_error_that_names_the_choices() {
    for width in ["", "0", "9", "32", "EIGHT"] {
        let output = preprocess(&[&format!("-DNQ_MAX_N={width}")]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && message.contains("must be 8 or 16"), "{width}");
    }
}

#[test]
fn a_width_that_comes_after_the_first_include_is_a_compile_error() {
    let twice = |first: &str, second: &str| {
        let source = tempfile::NamedTempFile::with_suffix(".c").unwrap();
        let include = "#include \"nqueens.h\"\n#undef NQ_MAX_N";
        fs::write(&source, [first, include, second, include].join("\n")).unwrap();
        let output = Command::new("cc").args(["-E", "-Iinclude"]).arg(source.path()).output();
        String::from_utf8(output.unwrap().stderr).unwrap()
    };
    let [eight, sixteen] = ["#define NQ_MAX_N 8", "#define NQ_MAX_N 16"];
    assert!(twice("", eight).contains("before the first include"));
    assert!(twice(sixteen, eight).contains("before the first include"));
    assert_eq!(twice(eight, eight), "");
}
