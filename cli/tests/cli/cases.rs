//! The tables of inputs in `inputs/`, each with what the program must make of it.

use serde_json::Value;

use crate::run::feed;

/// Runs a file of cases. One that is marked `or_refused` may also be refused with its line.
fn run_cases(cases: &str) {
    let is_wrong = |case: &&Value| {
        let text = case["text"].as_str().unwrap();
        let bytes: Vec<u8> = match case["encoding"].as_str() {
            Some("utf-16") => {
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            Some(_) => text.chars().map(|character| character as u8).collect(),
            None => text.into(),
        };
        let arguments: Vec<_> =
            case["args"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
        let run = feed(&arguments.join(" ").replace("FILE", "-"), bytes);
        let has = |key: &str, text: &str| text.contains(case[key].as_str().unwrap_or_default());
        let is_refused = case["or_refused"] == true && run.status == 2 && run.err.contains("line ");
        let is_right = case["exit"] == run.status
            && case["stdout"].as_str().is_none_or(|expected| expected == run.out)
            && has("stderr_contains", &run.err.to_lowercase());
        !(is_refused || is_right) || !has("stdout_or_stderr_contains", &(run.out + &run.err))
    };
    let cases: Vec<Value> = serde_json::from_str(cases).unwrap();
    let wrong: Vec<_> = cases.iter().filter(is_wrong).map(|case| &case["name"]).collect();
    assert!(!cases.is_empty() && wrong.is_empty(), "{wrong:?}");
}

#[test]
fn boards_as_people_type_them() {
    run_cases(include_str!("inputs/typed.json"));
}

#[test]
fn boards_as_tools_write_them() {
    run_cases(include_str!("inputs/tool_output.json"));
}

#[test]
fn damaged_files() {
    run_cases(include_str!("inputs/damaged.json"));
}

#[test]
fn every_form_is_read_or_refused_with_its_cause() {
    let unescape = |text: &str| text.replace("\\n", "\n").replace("\\r", "\r").replace("\\t", "\t");
    let mut wrong = Vec::new();
    for section in include_str!("inputs/forms.txt").split("\n== ").skip(1) {
        let (heading, cases) = section.split_once('\n').unwrap();
        let (arguments, output) = heading.split_once(" → ").unwrap();
        for case in cases.lines().filter(|line| !line.is_empty()) {
            let (text, verdict) = case.split_once(" ⇒ ").unwrap_or((case, ""));
            let run = feed(&format!("{arguments} -"), unescape(text));
            let is_right = match verdict.split_at_checked(2) {
                None => run.status == 0 && run.out == unescape(output) + "\n",
                Some(("0 ", said)) => run.status == 0 && run.out.contains(said),
                Some(("1 ", said)) => run.status == 1 && run.out.contains(said),
                Some(_) => run.status == 2 && run.err.contains(verdict),
            };
            wrong.extend((!is_right).then_some((case, run)));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
