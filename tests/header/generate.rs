//! Makes the header from src/ffi/, with cbindgen.

use std::fs;
use std::path::Path;

use cbindgen::{Builder, Config};

use crate::checks;

/// The types that each width defines for itself.
const TYPES: [&str; 6] =
    ["nq_mask", "nq_search_mask", "nq_search", "nq_maker", "nq_coach", "nq_explanation"];

/// The line of cbindgen.toml in whose place the narrow widths are declared.
const PLACEHOLDER: &str = "/* The narrow widths. */\n";

const END_OF_GUARD: &str = "#endif  /* NQUEENS_H */";

pub fn header() -> String {
    let folder = tempfile::tempdir().unwrap();
    let mut renamed: Vec<_> =
        TYPES.iter().filter(|name| !name.ends_with("mask")).map(|&name| name.into()).collect();
    copy_with_plain_symbols(Path::new("src/ffi"), folder.path(), &mut renamed);
    renamed.sort();

    let header =
        bindings(Config::from_file("cbindgen.toml").unwrap(), &folder.path().join("mod.rs"));
    let (opening, items) = header.split_at(header.find("NQ_VERSION_MAJOR").unwrap());
    let (items, ending) = items.split_at(items.find(END_OF_GUARD).unwrap());
    let opening = opening.replace(PLACEHOLDER, &narrow_widths(&renamed));
    opening + &with_guards_joined(items) + &checks::section(items, &renamed) + ending
}

fn bindings(config: Config, source: &Path) -> String {
    let mut text = Vec::new();
    Builder::new().with_config(config).with_src(source).generate().unwrap().write(&mut text);
    String::from_utf8(text).unwrap()
}

/// cbindgen expands no macros, so it reads a copy in which no symbol has a suffix. The names of
/// those that had one are added to `renamed`.
fn copy_with_plain_symbols(from: &Path, to: &Path, renamed: &mut Vec<String>) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (source, copy) = (entry.path(), to.join(entry.file_name()));
        if source.is_dir() {
            copy_with_plain_symbols(&source, &copy, renamed);
            continue;
        }
        let mut text = String::new();
        for line in fs::read_to_string(source).unwrap().lines() {
            if line.starts_with("#[unsafe(export_name = concat!(") {
                renamed.push(line.split('"').nth(1).unwrap().into());
                text += "#[unsafe(no_mangle)]\n";
            } else {
                text += &format!("{line}\n");
            }
        }
        fs::write(copy, text).unwrap();
    }
}

fn narrow_widths(renamed: &[String]) -> String {
    let renames: String =
        renamed.iter().map(|name| format!("#define {name} NQ_AT_WIDTH_({name})\n")).collect();
    // Adding 0 gives the message for an empty definition too.
    format!(
        "#if NQ_MAX_N + 0 == 8\n#define NQ_AT_WIDTH_(name) name##_8\n#define NQUEENS_H_WIDTH 8\n\
         #elif NQ_MAX_N + 0 == 16\n#define NQ_AT_WIDTH_(name) name##_16\n#define NQUEENS_H_WIDTH 16\n\
         #else\n#error \"NQ_MAX_N must be 8 or 16. For larger boards, leave it undefined.\"\n#endif\n\n\
         /* Each width has symbols of its own in the archive. */\n{renames}\n\
         #if NQ_MAX_N + 0 == 8\n{}#else\n{}#endif\n",
        types_of(8),
        types_of(16)
    )
}

fn types_of(width: u32) -> String {
    let mut config = Config::default();
    (config.language, config.no_includes, config.tab_width) = (cbindgen::Language::C, true, 4);
    config.documentation = false;
    config.export.include = TYPES.map(String::from).into();
    let types = bindings(config, Path::new(&format!("src/ffi/width{width}.rs")));
    types.trim_start().replace("\n\n", "\n")
}

/// cbindgen guards each item on its own, so neighbours with the same guard are joined.
fn with_guards_joined(items: &str) -> String {
    let (mut joined, mut guard) = (String::new(), "");
    for line in items.lines() {
        if line == guard && joined.ends_with("#endif\n\n") {
            joined.truncate(joined.len() - "#endif\n\n".len());
        } else {
            joined += line;
        }
        joined += "\n";
        if line.starts_with("#if") {
            guard = line;
        }
    }
    joined
}
