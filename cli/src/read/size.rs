//! A size that stands above the boards: `n = 8`, `Size: 8`, `8x8` or just `8`.

use super::columns::starts_one_a_line;
use super::input::Input;
use super::label::{Label, key_named, key_of};
use super::record::{Place, Record, Role, is_digit_list};
use super::row::{is_row, later_rows, squares};
use super::statements;
use super::word::{Kind, Word};

/// The size in a record such as `board_size: 8`. `n: 8` counts too, `beside` a board in an object.
pub fn named(record: &Record, beside: bool) -> Option<u64> {
    let [size] = record.entries() else { return None };
    let is_named =
        || beside && key_of(&record.label) == Some("n") || Label::new(&record.label).names_size();
    size.number().filter(|_| is_named())
}

/// The size that the head states for the boards that follow.
pub fn stated(input: &Input) -> Option<u64> {
    let (head, second, symbols) = (input.head(), input.second(), &input.options.symbols);
    // In `{"n": 8}` or `{"n": 8, "init": …}`, the size belongs to the statements.
    let heads_board =
        head.place == Place::Line || second.shared_depth > 0 && !statements::claims(second);
    match head.entries() {
        [size] if key_of(&head.label) == Some("n") => size.number().filter(|_| heads_board),
        _ if head.role == Role::Misfit => None,
        _ if !head.is_plain_line() || head.words.first()?.text.starts_with('0') => None,
        [name, size] if key_named(name) == Some("n") => size.number(),
        // A lone number could also be a row of bits, a board as digits, or the top of a list.
        [word @ Word { kind: Kind::Number(n @ 2..), .. }] => {
            let width =
                later_rows(input).next().map(|row| squares(&row.words, symbols).len() as u64);
            let is_other = width.is_some() && is_row(head, symbols)
                || is_digit_list(&word.text)
                || starts_one_a_line(input);
            (width == Some(*n) || !is_other && (*n < 1000 || second.words.len() > 1)).then_some(*n)
        }
        words @ ([_] | [_, _, _]) => {
            let text: String = words.iter().map(|word| &*word.text).collect();
            let (rows, columns) = text.split_once(['x', 'X', '×'])?;
            rows.parse().ok().filter(|&n| n > 1 && rows == columns)
        }
        _ => None,
    }
}
