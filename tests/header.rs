//! include/nqueens.h is what cbindgen makes of src/ffi/, and it refuses what would go wrong.

#[path = "header/checks.rs"]
mod checks;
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

const C: [&str; 3] = ["cc", "-std=c99", "-xc"];
const CPP: [&str; 3] = ["c++", "-std=c++11", "-xc++"];
const STRICT: [&str; 4] = ["-Wall", "-Wextra", "-pedantic", "-Werror"];

/// The compiler's errors, if it refuses this source after the header.
fn errors(compiler: [&str; 3], flags: &[&str], source: &str) -> Option<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("#include \"nqueens.h\"\n{source}\n")).unwrap();
    let mut command = Command::new(compiler[0]);
    command.args(&compiler[1..]).args(["-fsyntax-only", "-Iinclude"]).args(flags).arg(file.path());
    let output = command.output().unwrap();
    (!output.status.success()).then(|| String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_other_kind_of_mask_is_a_compile_error() {
    // Each call, with `m` for the masks under test, and the type that it takes.
    let calls = [
        ("nq_search_init_masked(0, 8, m)", "nq_search_mask"),
        ("nq_allowed(m, 0, 8, 0, 8)", "nq_mask"),
        ("nq_allowed(0, m, 8, 0, 8)", "nq_mask"),
        ("nq_allowed(0, 0, 8, m, 8)", "nq_mask"),
        ("nq_attacks(0, 8, 0, m, 8)", "nq_mask"),
        ("nq_maker_step(0, 0, m, 0, 8)", "nq_mask"),
        ("nq_coach_init(0, 0, 0, m, 8)", "nq_mask"),
        ("nq_list_init(0, 8, m, 0)", "nq_search_mask"),
        ("nq_counter_init_masked(0, 8, m, 0)", "nq_search_mask"),
        ("nq_complete_init(0, 8, m, 0, 0, 0)", "nq_mask"),
        ("nq_complete_hints(0, 0, 0, 0, m, 8)", "nq_mask"),
        ("nq_count_puzzle(8, m, 0, 0, 0)", "nq_mask"),
        ("nq_puzzle_counter_init(0, 8, m, 0, 0)", "nq_mask"),
    ];
    for (width, calls) in WIDTHS.into_iter().zip([&calls[..], &calls[..7], &calls[..7]]) {
        for &(call, right) in calls {
            let wrong = if right == "nq_mask" { "uint32_t" } else { "uint64_t" };
            let source = |kind| format!("nq_status call({kind} *m) {{ return {call}; }}");
            for compiler in [C, CPP] {
                assert_eq!(
                    errors(compiler, &[&STRICT[..], &[width]].concat(), &source(right)),
                    None
                );
                // With no warnings, only a true error can stop it.
                assert!(
                    errors(compiler, &["-w", width], &source(wrong)).is_some(),
                    "{call} {width}"
                );
            }
        }
    }
}

#[test]
fn a_call_that_takes_masks_is_still_a_function() {
    let source = "nq_status (*start)(nq_search *, uint32_t, const nq_search_mask *) =
            nq_search_init_masked;
        void call(nq_search *search, void *masks) {
            nq_search_init_masked(search, 2, (const nq_search_mask[]){1, 2});
            nq_search_init_masked(search, 2, masks);
            nq_search_init_masked(search, 2, NULL);
        }";
    for width in WIDTHS {
        assert_eq!(errors(C, &[&STRICT[..], &[width]].concat(), source), None);
    }
}

#[test]
fn packed_structs_are_a_compile_error() {
    for width in WIDTHS {
        for (compiler, flag) in
            [(C, "-fpack-struct"), (C, "-fpack-struct=2"), (CPP, "-fpack-struct")]
        {
            let message = errors(compiler, &["-w", flag, width], "").expect(flag);
            assert!(message.contains("do_not_pack_structs"), "{message}");
        }
        assert_eq!(errors(C, &["-fpack-struct=8", width], ""), None);
    }
}
