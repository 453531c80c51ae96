//! include/nqueens.h is what cbindgen makes of src/ffi/, and keeps every earlier promise.

#[path = "header/generate.rs"]
mod generate;

use std::collections::{BTreeSet, btree_set::Difference};
use std::process::{Command, Output};
use std::{env, fs};

const HEADER: &str = "include/nqueens.h";
const FROZEN: &str = "tests/c/frozen.txt";
const FROZEN_NARROW: &str = "tests/c/frozen-narrow.txt";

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

/// One line for each constant, macro, type and function of the header, without the names of
/// parameters. Every field has a fixed width, so a struct's line fixes its size.
fn interface(flags: &[&str]) -> BTreeSet<String> {
    let output = preprocess(flags);
    let header = String::from_utf8(output.stdout).unwrap();
    let (macros, code): (Vec<_>, Vec<_>) = header.lines().partition(|line| line.starts_with('#'));
    let is_frozen = |line: &&str| line.starts_with("#define NQ_") && !line.contains("NQ_VERSION");

    let mut depth = 0;
    let ends_declaration = |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ';' && depth == 0
    };
    // Released functions have these types, under their plain names.
    let mut code = code.join(" ");
    if flags.is_empty() {
        code = code.replace("nq_mask *", "uint64_t *").replace("nq_search_mask *", "uint32_t *");
    }
    let declarations = code.split(ends_declaration).filter(|text| text.contains("nq_"));

    let lines = macros.into_iter().filter(is_frozen).map(String::from);
    let lines = lines.chain(declarations.map(without_parameter_names));
    lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

fn without_parameter_names(declaration: &str) -> String {
    let Some((start, parameters)) = declaration.split_once('(') else { return declaration.into() };
    let types = parameters.trim_end_matches(')').split(',').map(|parameter| {
        parameter.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').trim()
    });
    format!("{start}({})", types.collect::<Vec<_>>().join(", "))
}

fn assert_frozen(current: BTreeSet<String>, file: &str) {
    let frozen: BTreeSet<_> = fs::read_to_string(file).unwrap().lines().map(String::from).collect();
    let list = |lines: Difference<_>| lines.cloned().collect::<Vec<String>>().join("\n");
    let (lost, new) = (list(frozen.difference(&current)), list(current.difference(&frozen)));
    assert!(lost.is_empty(), "programs rely on these:\n{lost}\nbut the header now has:\n{new}");
    assert!(new.is_empty(), "to keep these for ever, add them to {file}:\n{new}");
}

#[test]
fn the_interface_is_frozen() {
    assert_frozen(interface(&[]), FROZEN);
}

#[test]
fn what_each_width_changes_is_frozen() {
    let full = interface(&[]);
    let narrow = &interface(&["-DNQ_MAX_N=8"]) | &interface(&["-DNQ_MAX_N=16"]);
    let is_rename = |line: &String| line.contains("NQ_AT_WIDTH_");
    let changed = narrow.difference(&full).filter(|line| !is_rename(line));
    assert_frozen(changed.cloned().collect(), FROZEN_NARROW);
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
