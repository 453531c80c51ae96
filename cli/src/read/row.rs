//! One line of a drawn grid: a row of squares, a frame line, or the labels of the columns.

use super::grid::cells;
use super::input::Input;
use super::label::{BOARDS, Label, has_name};
use super::record::{Place, Record, is_date_or_number};
use super::symbols::{Cell, Symbols};
use super::word::{Kind, Word};
use crate::notation::parse_file;

/// The squares of a line's words. Where empty squares have a symbol, or squares stand together,
/// blank cells at the ends are a spreadsheet's margins.
pub fn squares(words: &[Word], symbols: &Symbols) -> Vec<char> {
    let cells = cells(words);
    let is_grouped =
        cells.len() > words.len() || words.iter().skip(1).any(|word| !word.starts_cell());
    match is_grouped || empty_symbol(&cells, symbols).is_some_and(|empty| empty != ' ') {
        true => cells.iter().collect::<String>().trim_matches(' ').chars().collect(),
        false => cells,
    }
}

/// The row's symbol for an empty square. It is not a hint's `+`, nor a blank if there is another.
pub fn empty_symbol(cells: &[char], symbols: &Symbols) -> Option<char> {
    cells.iter().copied().filter(|&c| c != '+' && symbols.meaning(c) == Some(Cell::Empty)).max()
}

/// The number that could label a row, and the squares after it. If the number is repeated at the
/// end, it is dropped there too, unless the row is `width` wide with it.
pub fn labelled(record: &Record, width: usize, symbols: &Symbols) -> Option<(u64, Vec<char>)> {
    let is_margin = |word: &&Word| word.kind == Kind::Blank && record.label.is_empty();
    let margin = record.words.iter().take_while(is_margin).count();
    let mut words = record.words[margin..].to_vec();
    // The number in `Solution 1:` is the board's, not the row's.
    let is_of_row = |label: Label| label.has(&["row"]) || !label.has(&[BOARDS]);
    let own = record.label.iter().rev().find_map(Word::number);
    let label = own.filter(|_| is_of_row(Label::new(&record.label))).or_else(|| {
        let first =
            words.first().filter(|word| word.number().is_none() || !word.text.contains('.'))?;
        let rest = first.text.trim_start_matches(|c: char| c.is_ascii_digit()).to_owned();
        let label = first.text.strip_suffix(&rest)?.parse().ok()?;
        replace(&mut words, 0, &rest);
        Some(label)
    })?;
    let last = words.last()?.text.clone();
    let digits: usize = words.iter().map(|word| word.text.matches(char::is_numeric).count()).sum();
    if let Some(rest) = last.strip_suffix(&label.to_string())
        && digits == last.len() - rest.len()
        && squares(&words, symbols).len() != width
    {
        let index = words.len() - 1;
        replace(&mut words, index, rest);
    }
    Some((label, squares(&words, symbols))).filter(|(_, squares)| !squares.is_empty())
}

/// Cuts a word down to `rest`, or removes it if that is nothing.
fn replace(words: &mut Vec<Word>, index: usize, rest: &str) {
    let word = Word { text: rest.into(), kind: Kind::Text, ..words[index].clone() };
    words.splice(index..=index, (!rest.is_empty()).then_some(word));
}

/// Whether the line could be a row, with or without a label.
pub fn is_row(record: &Record, symbols: &Symbols) -> bool {
    let is_drawn = |words: &[Word]| words.iter().all(|word| word.is_drawn(symbols));
    let is_plausible =
        |(_, squares): (_, Vec<char>)| squares.iter().all(|&c| symbols.is_plausible(c));
    let is_named = has_name(&record.label);
    match record.entries() {
        _ if record.place != Place::Line || record.words.is_empty() => false,
        [word] if word.text.contains(char::is_numeric) && is_date_or_number(word) => false,
        // After a named label there must be four squares or more, perhaps after the row's number.
        _ if is_named && squares(&record.words, symbols).len() < 4 => false,
        words if is_named && !is_drawn(&words[usize::from(words.len() > 3)..]) => false,
        words if is_drawn(words) => true,
        [_, inner @ .., last] if !is_drawn(inner) || last.text == "-1" => false,
        _ => labelled(record, 0, symbols).is_some_and(is_plausible),
    }
}

/// Whether the line is made of `marks` alone, none of which the user has given a meaning.
fn is_made_of(marks: &str, record: &Record, symbols: &Symbols) -> bool {
    let is_mark = |symbol| marks.contains(symbol) && symbols.own(symbol).is_none();
    record.is_plain_line() && record.words.iter().all(|word| word.text.chars().all(is_mark))
}

/// Whether the line is surely a part of a frame, such as `+---+---+`.
pub fn is_rule(record: &Record, symbols: &Symbols) -> bool {
    let has = |part| record.words.iter().any(|word| word.text.contains(part));
    is_made_of("+-=_~:", record, symbols) && ["-+", "+-", "=", "~", ":"].into_iter().any(has)
}

/// Whether the line is nothing but dashes, underscores or blank cells. It may be a row of empty
/// squares or a part of the frame, and only the other rows tell which.
pub fn is_filler(record: &Record, symbols: &Symbols) -> bool {
    is_made_of("-", record, symbols) || is_made_of("_", record, symbols)
}

/// Whether the line is mere decoration when it stands outside a grid.
pub fn is_decoration(record: &Record, symbols: &Symbols) -> bool {
    is_rule(record, symbols) || is_made_of("-_*", record, symbols)
}

/// The rows that follow the head, perhaps behind frame lines.
pub fn later_rows<'a>(input: &'a Input) -> impl Iterator<Item = &'a Record> {
    let symbols = &input.options.symbols;
    let width = header_width(input.head()).unwrap_or(cells(&input.head().words).len());
    let is_divider =
        move |line: &Record| is_filler(line, symbols) && cells(&line.words).len() != width;
    let lines =
        input.view().skip(1).filter(move |line| !is_rule(line, symbols) && !is_divider(line));
    lines.take_while(|line| is_row(line, symbols))
}

/// The number of columns, if the line labels them as a, b, c or 0, 1, 2 or 1, 2, 3.
pub fn header_width(record: &Record) -> Option<usize> {
    let labels: Vec<&str> = match record.entries() {
        [word] => word.text.split_inclusive(|_| true).collect(),
        words => words.iter().map(|word| &*word.text).collect(),
    };
    let counts = |from: u32, value: fn(&str) -> Option<u32>| {
        labels.iter().zip(from..).all(|(label, expected)| value(label) == Some(expected))
    };
    let numbered =
        labels.len() >= 3 && (0..=1).any(|from| counts(from, |label| label.parse().ok()));
    let is_header = numbered || labels.len() >= 2 && counts(0, parse_file);
    (is_header && record.place == Place::Line).then_some(labels.len())
}
