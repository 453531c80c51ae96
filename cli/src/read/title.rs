//! Titles, labels and sizes: the only text that may stand around boards.

use super::words::{BRACKETS, is_number, side_by_side, words};

pub fn is_size_name(name: &str) -> bool {
    name.eq_ignore_ascii_case("n") || name.to_lowercase().contains("size")
}

fn parts(text: &str) -> Vec<&str> {
    text.split(['=', ':']).flat_map(words).collect()
}

/// Each size that the text states, as `n = 8`, `Board size: 8` and `8x8` do.
pub fn sizes(text: &str) -> Vec<&str> {
    let parts = parts(text);
    let named = parts.windows(2).filter(|two| is_size_name(two[0])).map(|two| two[1]);
    let sides = parts.iter().filter_map(|part| part.split_once(['x', 'X', '×']));
    let sizes = named.chain(sides.filter(|(rows, columns)| rows == columns).map(|own| own.0));
    sizes.map(|size| size.trim_end_matches('.')).filter(|size| is_number(size)).collect()
}

/// The size of a line that states nothing else. It has a letter of `n`, `size` or `8x8`.
pub fn lone_size(line: &str) -> Option<&str> {
    line.find(['n', 'N', 'z', 'Z', 'x', 'X', '×'])?;
    let is_alone = match parts(line)[..] {
        [_, name, _] => name.len() > 1 && is_size_name(name),
        [name, _] => is_size_name(name),
        ref other => other.len() == 1,
    };
    is_alone.then(|| sizes(line).pop())?
}

/// Whether the text starts with a word or a comment mark, and cannot hide a board.
pub fn is_title(text: &str) -> bool {
    // A title may stand in a rule, as `== Run 1 ==` does. MiniZinc's `==UNKNOWN==` is a failure.
    let is_ruled = (text.starts_with("==") || text.starts_with("--")) && text.trim().contains(' ');
    let text = text.trim_start_matches(|c| is_ruled && "=-".contains(c) || "\"',; ".contains(c));
    let first = words(text).next().unwrap_or_default();
    let name = first.trim_start_matches(['#', '%', '$', '/']);
    let cells: Vec<_> = text.split([',', ';', '\t']).filter(|cell| !cell.is_empty()).collect();
    let starts_well = match name.chars().next().unwrap_or_default() {
        // `#REF!` and `#N/A` are a spreadsheet's errors.
        _ if name != first => !name.contains(['!', '?', '/', '.']),
        // `8-queens` and `8x8` are words too.
        '0'..='9' => name.to_lowercase().ends_with("-queens") || !sizes(name).is_empty(),
        // `Error413` and `NA,0` are what is left of a board and of a pair.
        _ if name.matches(char::is_numeric).count() > 2 && !name.contains(['=', ':']) => false,
        _ if matches!(cells[..], [_, last] if is_number(last)) => false,
        // `NA,NA,NA,NA` is a row of failed cells.
        _ if words(text).count() > 2 && words(text).all(|word| word == first) => false,
        letter => letter.is_alphabetic() || letter == char::REPLACEMENT_CHARACTER,
    };
    starts_well && !text.contains(BRACKETS) && side_by_side(text) < 2
}

/// Each start of the line that could be a label, the shortest first. A label ends at a `:` or `=`,
/// or before a bracket or a fact. `2:`, `2.` and `2)` are labels too.
pub fn labels(line: &str, is_log: bool) -> impl Iterator<Item = &str> {
    let ends = line.match_indices([':', '=', ' ', '\t']).map(|(index, _)| index + 1).take(32);
    let is_label = move |&(label, rest): &(&str, &str)| {
        let next = rest.split(' ').next().unwrap_or_default();
        let number = label.trim().strip_suffix([':', '.', ')']).filter(|_| label.ends_with(' '));
        let is_ended = label.trim_end().ends_with([':', '=']) || next.contains(&BRACKETS[..3]);
        let is_log_prefix = is_log && label.ends_with(' ') && side_by_side(label) < 2;
        // In `n = 4 1 3 0 2`, the size would be taken for a column.
        let names_size = || parts(label).pop().is_some_and(is_size_name);
        number.is_some_and(is_number) && !next.ends_with('.')
            || is_ended && (is_log_prefix || is_title(label)) && !names_size()
    };
    ends.map(|end| line.split_at(end)).filter(is_label).map(|(label, _)| label)
}

/// The text without its numbers, so that `Solution 2:` repeats `Solution 1:`.
pub fn pattern(text: &str) -> String {
    words(&text.to_lowercase().replace(|c: char| c.is_ascii_digit() || c == '.', "")).collect()
}
