//! Lines of bracketed values: JSON, what Python and NumPy print, and facts such as `queen(1,2)`.

use super::boards::Boards;
use super::input::Input;
use super::options::{Options, Result, Text};
use super::sequence::Sequence;
use super::value::{self, Value};
use super::words::{is_blank, is_bracket, is_entry, is_separator, quote, side_by_side, words};
use super::{grid, json};

/// The name of the fact that starts the text, or nothing.
fn fact_name(text: &str) -> &str {
    let name = &text[..text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(0)];
    let is_call = name.starts_with(char::is_alphabetic) && text[name.len()..].starts_with('(');
    if is_call && !json::is_wrapper(name) { name } else { "" }
}

/// Whether a value starts the text. The `[INFO]` of a log is none.
pub fn claims(text: &str, options: &Options) -> bool {
    let text = text.trim_start();
    let Some((name, inside)) = text.split_once(['[', '(', '{', '"']) else { return false };
    if text.starts_with('"') {
        let string = inside.split('"').next().unwrap_or_default();
        let has_words = words(string).nth(1).is_some() || !is_entry(string);
        return has_words && side_by_side(string) > 1 || text.trim_end() == "\"\"";
    }
    // In a log, a lone call such as `solve(8, 0)` is a trace.
    let is_trace = options.text == Text::Skip && name != "queen" && !inside.contains('(');
    let is_fact = name == fact_name(text) && !is_trace;
    let inside = inside.trim_start_matches(|c| "[({ ".contains(c));
    let first = inside.split(|c| is_separator(c) || is_bracket(c)).next().unwrap_or_default();
    let is_drawn = first.chars().all(|symbol| options.symbols.meaning(symbol).is_some());
    (name.is_empty() || json::is_wrapper(name) || is_fact)
        && (is_entry(first)
            || is_drawn
            || grid::symbol(first).is_some()
            || json::is_wrapper(first)
            || first.starts_with(['"', '\''])
            || text.starts_with('{'))
}

/// Reads values up to the first line that starts with none.
pub fn read(input: &mut Input, boards: &mut Boards, mut options: Options) -> Result {
    let name = fact_name(input.line().trim_start()).to_owned();
    options.has_words |= !name.is_empty();
    let is_alike = |text: &str| fact_name(text.trim_start()) == name && claims(text, &options);
    let (mut sequence, mut on_line) = (Sequence::new(options), 0);
    loop {
        input.advance(input.line().len() - input.line().trim_start().len() + name.len())?;
        read_value(input, &mut sequence, boards, options)?;
        on_line += 1;
        let rest = input.line().trim_start_matches(|c| is_separator(c) || c == '.');
        input.advance(input.line().len() - rest.len())?;
        let rest = input.line();
        if is_alike(rest) {
            continue;
        } else if options.text == Text::Skip && !rest.is_empty() && side_by_side(rest) < 2 {
            boards.skip(input.number);
        } else if !rest.is_empty() {
            return Err(format!("{} follows a bracket, and is no part of the board", quote(rest)));
        }
        // A line of several pairs is a board of its own.
        if std::mem::take(&mut on_line) > 1 {
            sequence.end_board(boards)?;
        }
        let next = input.below().enumerate().find(|(_, line)| !is_blank(line));
        let Some((gap, _)) = next.filter(|(_, line)| is_alike(line)) else {
            return sequence.end_board(boards);
        };
        if gap > 0 {
            sequence.pass_blank_line(boards)?;
        }
        input.go_down(gap)?;
    }
}

fn read_value<'a>(
    input: &mut Input,
    sequence: &mut Sequence<'a>,
    boards: &mut Boards,
    options: Options<'a>,
) -> Result {
    let mut items = None;
    let mut stream = |item| {
        if items.is_none() {
            sequence.end_board(boards)?;
        }
        items.get_or_insert_with(|| Sequence::new(options)).push(item, boards, options)
    };
    let value = value::read(input, false, Some(&mut stream), &options)?;
    // The program writes `[]` for no boards at all.
    let is_all = || boards.count == 0 && options.size.is_none() && input.lines().all(is_blank);
    match (items, value) {
        (Some(mut items), _) => items.end_board(boards),
        (_, Value::Items(none)) if none.is_empty() && !options.are_answers && is_all() => Ok(()),
        (_, value) => sequence.push(value, boards, options),
    }
}
