//! A list with no brackets: on one line, or with one entry or one pair to a line.

use super::boards::Boards;
use super::input::{Input, LINE_BYTES};
use super::list::{List, is_permutation};
use super::options::{Format, Options, Result};
use super::words::{self, Entry, is_blank, is_digits, is_entry, is_separator, quote, words};
use crate::position::Limit;

/// Whether the line is a list, or too much like one to be anything else.
pub fn claims(line: &str) -> bool {
    let first_few = || words(line).take(16);
    let (count, entries) = (first_few().count(), first_few().filter(|w| is_entry(w)).count());
    let is_marked = || first_few().next().is_some_and(is_entry) || line.contains([',', ';', '\t']);
    entries > 0 && entries == count
        || 2 * entries >= count && words::side_by_side(line) > 2 - usize::from(is_marked())
}

pub fn read(input: &mut Input, boards: &mut Boards, options: &Options) -> Result {
    let first = lone_word(input.line()).unwrap_or_default();
    let next = input.below().next().and_then(lone_word).filter(|word| is_entry(word));
    if is_digits(first) && next.is_none_or(is_digits) {
        return boards.add_list(of_digits(first)?, options);
    } else if options.format.is_none() {
        refuse_doubt(input, boards.count == 0, options)?;
    }
    // A 1×1 board must be just as the program writes it, or it may be left of a larger one.
    let is_after_larger = boards.sizes.is_some_and(|(_, greatest)| greatest > 1);
    let is_fragment = first != input.line()
        || is_after_larger && (words::is_number(first) || input.is_last_line());

    let mut list = read_line(input, options.limit)?;
    let is_pair = list.as_pair().is_some() && options.allows(Format::Pairs);
    if is_pair && options.size != Some(2) {
        list.pair_up()?;
    }
    if list.len() == 1 {
        read_down(input, &mut list, options)?;
    }
    let is_lone = list.len() == 1 && !is_pair && !list.entries().all(Entry::is_null);
    if is_lone && is_fragment && options.size.is_none() && options.format.is_none() {
        return Err("one entry alone may be a board cut short; give --size or --input".into());
    }
    boards.add_list(list, options)
}

/// Adds the lines below to a list that has one entry or one pair on each.
fn read_down(input: &mut Input, list: &mut List, options: &Options) -> Result {
    let width = if list.format == Some(Format::Pairs) { 2 } else { 1 };
    loop {
        let next = input.below().enumerate().find(|(_, line)| !is_blank(line));
        let Some((gap, line)) = next.filter(|&(gap, _)| gap == 0 || list.is_short(options)) else {
            return Ok(());
        };
        let mut entries = words(line).map(Entry::parse);
        let entry = match (width, entries.next(), entries.next(), entries.next()) {
            (1, Some(Some(entry)), None, _) => entry,
            (2, Some(Some(Entry::Number(row))), Some(Some(Entry::Number(column))), None) => {
                Entry::Pair([row, column])
            }
            _ => return Ok(()),
        };
        drop(entries);
        input.go_down(gap)?;
        list.push(entry, options.limit)?;
    }
}

/// Reads the rest of the line, however long. If two separators take turns, it holds pairs.
pub fn read_line(input: &mut Input, limit: Limit) -> Result<List> {
    let (mut list, mut separators, mut count) = (List::default(), [0; 2], 0);
    let mut gap = if input.line().trim_start().starts_with('|') { 0 } else { b'^' };
    loop {
        let (line, is_long) = (input.line(), input.is_long());
        let whole_words = if is_long { line.rfind(is_separator).unwrap_or(0) } else { line.len() };
        let (mut rest, count_before) = (&line[..whole_words], count);
        while let Some(&first) = rest.as_bytes().first() {
            let length = rest.bytes().position(|b| is_separator(b.into())).unwrap_or(rest.len());
            let word = words::unquote(&rest[..length]);
            rest = &rest[length.max(1)..];
            match (first, gap) {
                _ if !word.is_empty() => {}
                (b' ' | b'"' | b'\'', _) | (b'\t', b'^' | b',' | b';' | b'|') => continue,
                (_, 0) => gap = first,
                (b'\t', _) if rest.trim().is_empty() => {}
                _ => return Err("a cell of the list is empty; write -1 for an open row".into()),
            }
            if word.is_empty() {
                continue;
            }
            let refusal = || format!("{} is not the number of a column, or a square", quote(word));
            list.push(Entry::parse(word).ok_or_else(refusal)?, limit)?;
            let separator = if gap == b'\t' { 0 } else { gap };
            if count <= 2 {
                separators[count % 2] = separator;
            } else if separators[count % 2] != separator && list.format == Some(Format::Columns) {
                return Err("the list has more than one kind of separator".into());
            }
            (gap, count) = (0, count + 1);
        }
        input.advance(whole_words)?;
        if !is_long {
            break;
        } else if count == count_before {
            return Err(format!("a word or a gap is longer than {LINE_BYTES} bytes"));
        }
    }
    if count > 2 && separators[0] != separators[1] && list.format == Some(Format::Columns) {
        list.pair_up()?;
    }
    Ok(list)
}

pub fn of_digits(word: &str) -> Result<List> {
    let mut list = List::default();
    let mut digits = word.bytes().map(|digit| Entry::Number((digit - b'0').into()));
    digits.try_for_each(|digit| list.push(digit, Limit::HELD)).map(|()| list)
}

/// The word of a line that has just one.
pub fn lone_word(line: &str) -> Option<&str> {
    let mut words = words(line);
    words.next().filter(|_| words.next().is_none())
}

/// Refuses a line that could well be a list with something else in it, or no list at all.
fn refuse_doubt(input: &Input, is_first: bool, options: &Options) -> Result {
    let numbers = |line| words(line).map(|word| word.parse().ok()).collect::<Option<Vec<u32>>>();
    let line = input.line().trim_start();
    let is_bullet = line.starts_with("- ") && words(line).filter(|&word| word == "-").count() == 1;
    let doubt = if is_bullet && options.size.is_none() {
        "may start with a bullet; remove it"
    } else if is_first
        && let Some(own) = numbers(line).filter(|own| own.len() > 3)
        && let Some(next) = input.below().find(|line| !is_blank(line)).and_then(numbers)
        && own.len() == next.len()
    {
        let are_boards = |start| {
            own.len() > 4 && is_permutation(&own[start..]) && is_permutation(&next[start..])
        };
        if own[0] <= 1 && next[0] == own[0] + 1 && are_boards(1) && !are_boards(0) {
            "may start with the line's number; put a colon after each number"
        } else if line.contains([',', ';', '\t']) && own.iter().copied().eq(0..own.len() as u32) {
            "may be a header; remove it"
        } else {
            return Ok(());
        }
    } else {
        return Ok(());
    };
    Err(format!("{} {doubt}, or give --input columns", quote(line)))
}
