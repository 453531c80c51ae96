//! Tells what part of a board a line is, if any.

use super::list::{List, symbol};
use super::options::{Format, Options, Text};
use super::words::{BRACKETS, Entry, SEPARATORS, is_entry, is_fen, lone_word, side_by_side, words};
use super::{grid, json};

pub enum Form {
    /// What `find --each` writes for a puzzle that it cannot finish.
    Missing,
    Brackets,
    Fen,
    Word(String),
    List,
    Row(List),
    /// A line such as `----` or `,,,`, which may be a frame or an empty row.
    Filler(List),
}

pub fn of(line: &str, options: &Options) -> Option<Form> {
    // The program's own rows come by the million, so they take a short cut.
    if line.len() > 2 && line.bytes().all(|c| b".Q".contains(&c)) && options.allows(Format::Grid) {
        return List::of(line.bytes().map(|c| Entry::Mark(c.into()))).ok().map(Form::Row);
    }
    let (text, first) = (line.trim(), words(line).next().unwrap_or_default());
    let is_tiny_fen = matches!(text.get(..4), Some("Q w " | "1 w "));
    if lone_word(line).is_some_and(is_entry) && line.matches(&SEPARATORS[1..]).count() < 3 {
        return Some(Form::Word(first.into()));
    } else if text.get(..11).is_some_and(|start| start.eq_ignore_ascii_case("no solution")) {
        return Some(Form::Missing);
    } else if is_fen(first) && !text.starts_with('"') || is_tiny_fen {
        return Some(Form::Fen);
    }
    let (count, entries) = (words(line).count(), words(line).filter(|word| is_entry(word)).count());
    let is_list = entries == count && count > 1 && !line.contains('|');
    let may_be_row = !is_list || line.split([',', ';', '\t']).count() > count + 1;
    // A tiny grid must be just as the program writes it, or it may be left of a larger one.
    let is_whole = |row: &List| row.len() > 2 || entries < count && line.len() == row.len();
    if let Some(row) = may_be_row.then(|| grid::row(line, options)).flatten().filter(is_whole) {
        let is_all = |mark| row.len() > 2 && row.numbers.iter().all(|own| symbol(own) == mark);
        let is_unbroken = !text.contains(' ') && text.find('|') != Some(1);
        let is_filler = is_all(' ') || (is_all('-') || is_all('_')) && is_unbroken;
        return Some(if is_filler { Form::Filler(row) } else { Form::Row(row) });
    } else if starts_value(text, options) {
        return Some(Form::Brackets);
    }
    // A damaged list is still a list, so that it is refused even among text.
    let is_marked = is_entry(first) || line.contains([',', ';', '\t']);
    let is_damaged = || 2 * entries >= count && side_by_side(line) + usize::from(is_marked) > 2;
    (entries == count && count > 0 || is_damaged()).then_some(Form::List)
}

/// The name of a fact such as `queen(1,2)` at the start of the text, or nothing.
pub fn fact_name(text: &str) -> &str {
    let name = text.trim_start_matches(|c: char| c.is_alphabetic() || c == '_');
    let name = if name.starts_with('(') { &text[..text.len() - name.len()] } else { "" };
    if json::is_wrapper(name) { "" } else { name }
}

/// Whether a bracket, a fact or a quoted board starts the text. The `[INFO]` of a log does not.
pub fn starts_value(text: &str, options: &Options) -> bool {
    let Some((name, inside)) = text.split_once(&BRACKETS[..3]) else {
        let is_string = text.starts_with('"') && text[1..].find('"') == text.len().checked_sub(2);
        return is_string && (text.len() == 2 || side_by_side(text) > 1);
    };
    let mut items = inside.split(BRACKETS).flat_map(|part| part.split(SEPARATORS));
    let first = items.find(|item| !item.is_empty()).unwrap_or_default();
    let is_drawn = first.chars().all(|symbol| options.meaning(symbol).is_some());
    let is_word = first.starts_with(char::is_alphanumeric) && !is_drawn;
    let is_item = !is_word || Entry::parse(first).is_some() || json::is_wrapper(first);
    let is_fact = !name.is_empty() && name == fact_name(text);
    // A log has traces such as `solve(8, 0)`, and remarks such as `(2 s)` and `[1] started`.
    let is_trace = is_fact && name != "queen" && !inside.contains('(');
    let is_aside = text.starts_with('(') || first.parse::<u32>().is_ok() && !inside.contains(',');
    let is_remark = || is_aside && inside.contains(char::is_alphabetic) && side_by_side(text) < 2;
    let is_text = options.text == Text::Skip && (is_trace || is_remark());
    let is_opening = is_fact || matches!(name, "" | "\"") || json::is_wrapper(name);
    text.starts_with('{') || is_opening && is_item && !is_text
}
