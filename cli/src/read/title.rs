//! Titles, labels and sizes: the only text that may stand around boards.

use super::words::{is_bracket, is_number, is_separator, side_by_side, words};

/// Whether the text is what `find --each` writes for a puzzle that it cannot finish.
pub fn is_missing(text: &str) -> bool {
    let start = text.trim_start_matches([' ', '"']).get(.."no solution".len());
    start.is_some_and(|start| start.eq_ignore_ascii_case("no solution"))
}

pub fn is_size_name(name: &str) -> bool {
    name.eq_ignore_ascii_case("n") || name.to_lowercase().contains("size")
}

fn parts(text: &str) -> Vec<&str> {
    text.split(|c| is_separator(c) || "=:\"".contains(c)).filter(|part| !part.is_empty()).collect()
}

/// The size that these words state: `n = 8`, `Board size: 8`, `8x8` or `8 x 8`.
fn size_of<'a>(parts: &[&'a str]) -> Option<&'a str> {
    let (rows, columns) = match *parts {
        [rows, "x" | "X" | "×", columns] => (rows, columns),
        [name, size] if is_size_name(name) => (size, size),
        [_, name, size] if name.len() > 1 && is_size_name(name) => (size, size),
        [word] => word.split_once(['x', 'X', '×'])?,
        _ => return None,
    };
    let [rows, columns] = [rows, columns].map(|number| number.trim_end_matches(['.', '!']));
    (is_number(rows) && rows == columns).then_some(rows)
}

/// The size of a line that states nothing else.
pub fn lone_size(line: &str) -> Option<&str> {
    let is_short = line.len() < 80 && line.contains(char::is_alphabetic) || line.contains('×');
    is_short.then(|| size_of(&parts(line)))?.filter(|_| !line.contains(is_bracket))
}

/// Every size that a title or a label states.
pub fn sizes_in(text: &str) -> Vec<&str> {
    let parts = parts(text);
    (1..=3).flat_map(|length| parts.windows(length)).filter_map(size_of).collect()
}

/// Whether the text starts with a word or a comment mark, and cannot hide a board.
pub fn is_title(text: &str) -> bool {
    let text = text.trim_start_matches(|c| is_separator(c) || c == '"');
    let is_ruled = text.starts_with("==") || text.starts_with("--");
    let text = if is_ruled { text.trim_start_matches(['=', '-', ' ']) } else { text };
    let first = words(text).next().unwrap_or_default();
    let after_mark = first.trim_start_matches(['#', '%', '$', '/']);
    let letters = |word: &str| word.matches(char::is_alphabetic).count();
    let starts_well = if after_mark != first {
        // `#REF!` is a spreadsheet's error, and `#..Q` is a row.
        after_mark.is_empty()
            || after_mark.contains(char::is_lowercase)
            || is_number(after_mark.trim_end_matches(':'))
    } else if first.starts_with(char::is_alphabetic) {
        // `Error413` and `NA,0` are what is left of a board and of a pair.
        let digits = first.len() - first.trim_end_matches(|c: char| c.is_ascii_digit()).len();
        let cells: Vec<_> = text.split([',', ';', '\t']).filter(|cell| !cell.is_empty()).collect();
        (digits < 3 || first.contains(['=', ':']))
            && !matches!(cells[..], [_, last] if is_number(last))
    } else {
        // `8-queens` and `8x8` are words too, and so is a letter that was not UTF-8.
        first.split_once('-').is_some_and(|(size, word)| is_number(size) && letters(word) > 2)
            || size_of(&[first]).is_some()
            || first.starts_with('\u{fffd}') && letters(first) > 1
    };
    starts_well && !text.contains(is_bracket) && side_by_side(text) < 2
}

/// Whether the label only numbers its line, as `2:`, `2.` or `2)` do.
pub fn is_line_number(label: &str) -> bool {
    label.trim().strip_suffix([':', '.', ')']).is_some_and(is_number)
}

/// Each start of the line that could be a label, the shortest first. A label ends at a `:` or `=`,
/// or at a space before a bracket or a fact.
pub fn labels(line: &str) -> impl Iterator<Item = &str> {
    let ends = line.match_indices([':', '=', ' ', '\t']).map(|(index, _)| index + 1).take(64);
    ends.map(|end| line.split_at(end)).filter_map(|(label, rest)| {
        let next = rest.split(' ').next().unwrap_or_default();
        let is_numbered = is_line_number(label) && !next.ends_with('.');
        (label.ends_with([':', '=']) || is_numbered || next.contains(['[', '(', '{']))
            .then_some(label)
    })
}

/// The text with `0` for each number, so that `Solution 2:` repeats `Solution 1:`.
pub fn pattern(text: &str) -> String {
    let is_numeric = |c: char| c.is_ascii_digit() || c == '.';
    let mut pattern = String::new();
    for character in text.chars().filter(|&c| !is_separator(c) && c != '"') {
        if !is_numeric(character) {
            pattern.extend(character.to_lowercase());
        } else if character != '.' && !pattern.ends_with('0') {
            pattern.push('0');
        }
    }
    pattern
}
