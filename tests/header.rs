//! include/nqueens.h is what cbindgen makes of src/ffi/, and keeps every earlier promise.

use std::collections::{BTreeSet, btree_set::Difference};
use std::process::Command;
use std::{env, fs};

const HEADER: &str = "include/nqueens.h";
const FROZEN: &str = "tests/c/frozen.txt";

#[test]
fn the_committed_header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/ffi/mod.rs");
    let mut generated = Vec::new();
    bindings.generate().unwrap().write(&mut generated);
    // cbindgen guards each item on its own, so neighbours are joined.
    let generated = String::from_utf8(generated).unwrap();
    let (opening, items) = generated.split_at(generated.find("NQ_VERSION_MAJOR").unwrap());
    let generated =
        opening.to_owned() + &items.replace("#endif\n\n#if !defined(NQ_16_BIT)\n", "\n");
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

/// One line for each constant, macro, type and function of the header, without the names of
/// parameters. Every field has a fixed width, so a struct's line fixes its size.
fn interface() -> BTreeSet<String> {
    let output = Command::new("cc").args(["-std=c99", "-E", "-P", "-dD", HEADER]).output().unwrap();
    let header = String::from_utf8(output.stdout).unwrap();
    let (macros, code): (Vec<_>, Vec<_>) = header.lines().partition(|line| line.starts_with('#'));
    let is_frozen = |line: &&str| line.starts_with("#define NQ_") && !line.contains("NQ_VERSION");

    let mut depth = 0;
    let ends_declaration = |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ';' && depth == 0
    };
    let code = code.join(" ");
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

#[test]
fn the_interface_is_frozen() {
    let frozen: BTreeSet<_> =
        fs::read_to_string(FROZEN).unwrap().lines().map(String::from).collect();
    let current = interface();
    let list = |lines: Difference<_>| lines.cloned().collect::<Vec<String>>().join("\n");
    let (lost, new) = (list(frozen.difference(&current)), list(current.difference(&frozen)));
    assert!(lost.is_empty(), "programs rely on these:\n{lost}\nbut the header now has:\n{new}");
    assert!(new.is_empty(), "to keep these for ever, add them to {FROZEN}:\n{new}");
}
