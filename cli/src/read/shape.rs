//! A line that is written like the first line of an earlier board is a board or an error.

use super::grid::cells;
use super::label::Label;
use super::record::{Place, Record, SAMPLE};
use super::word::{Kind, Word};

/// Whether a line of dashes after this board could be more than a frame: a list with no queens, or
/// the start of a row at which the input was cut off.
pub fn could_be_empty(line: &Record, board: &Record, n: u32, is_last: bool) -> bool {
    let (start, own) = (cells(&line.words), cells(&board.words));
    let is_list = board.entries().iter().filter(|word| word.number() > Some(1)).count() > 1;
    is_list && line.entries().len() == n as usize
        || is_last && start.len() < n as usize && start.iter().all(|square| own.contains(square))
}

/// Whether a line has the label, the separators or the first symbols of a board of size n.
pub fn is_alike(line: &Record, board: &Record, n: u32) -> bool {
    let words = line.entries().iter().filter(|word| word.kind != Kind::Open).take(SAMPLE);
    let (words, own): (Vec<_>, _) = (words.collect(), board.entries());
    let ([first, rest @ ..], [own_first, own_rest @ ..]) = (&words[..], own) else { return false };
    let is_parted = |word: &&Word| own_rest.first().is_some_and(|own| own.before == word.before);
    let fits = |word: &&Word| match (own_first.kind, word.kind) {
        (Kind::Square(_), Kind::Square(square)) => square.on(n).is_some(),
        (Kind::Number(_), Kind::Number(column)) => column <= n.into(),
        _ => false,
    };
    let are_entries = |two: &[&Word]| two.iter().all(fits) && is_parted(&two[1]);
    // `12:30` is not like `12: 3 …`, because the label of a line has a space after it.
    let has_label = !(line.label.is_empty() || board.label.is_empty())
        && Label::new(&line.label).names().eq(Label::new(&board.label).names())
        && (first.before == own_first.before || line.place != Place::Line);
    // Any sentence has spaces between its words, so with spaces two of them must be entries.
    let has_count = words.len() == own.len() && own.len() > 3;
    let has_separators = (has_count && rest.iter().all(is_parted))
        && (rest[0].starts_cell() || words.windows(2).any(are_entries));
    let is_row = |word: &Word| word.text.len() > 3 && word.text.replace('.', "") == "Q";
    let has_start = words.get(..2).is_some_and(are_entries) || is_row(own_first) && is_row(first);
    has_label || has_separators || has_start && line.label.is_empty()
}
