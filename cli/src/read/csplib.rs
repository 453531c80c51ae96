//! CSPLib's parameter files and PyCSP3's JSON objects: a size, and named lists of pairs.

use super::input::Input;
use super::options::{Format, Options, Result};
use super::value::{self, Fields, Value};
use super::words::Entry;
use crate::position::Position;

const NAMES: [&str; 5] = ["n", "numdiags", "init", "blocks", "diags"];

/// The name in `letting blocks be` or `blocks =`, and the text after it.
pub fn statement(line: &str) -> Option<(&str, &str)> {
    let rest = line.strip_prefix("letting ").unwrap_or(line);
    let (name, value) = rest.split_once(" be ").or_else(|| rest.split_once('='))?;
    (NAMES.contains(&name.trim()) || rest != line).then_some((name.trim(), value))
}

/// Adds the statements of one puzzle, and stops before whatever follows them. In a file of many
/// puzzles, each has its size first or last.
pub fn read(input: &mut Input, mut fields: Fields, options: &Options) -> Result<Position> {
    loop {
        let has = |wanted: &str| fields.iter().any(|(name, _)| name == wanted);
        let line = input.skip_spaces()?;
        if let Some((name, rest)) = statement(line).filter(|own| !(has(own.0) && has("n"))) {
            ensure!(fields.len() <= NAMES.len(), "a puzzle has only the statements {NAMES:?}");
            let (name, length) = (name.to_owned(), line.len() - rest.len());
            input.advance(length)?;
            fields.push((name, value::read(input, None, options.limit)?));
            continue;
        }
        let is_gap = line.is_empty() || line.starts_with('$') || line == ";";
        if !is_gap || !input.advance(input.line().len()).and_then(|()| input.next_line())? {
            return puzzle(fields, 1, options);
        }
    }
}

pub fn claims(fields: &Fields) -> bool {
    fields.iter().any(|(name, _)| NAMES[2..].contains(&&**name))
}

/// Blocks count from 1 in CSPLib, and from 0 in PyCSP3.
pub fn puzzle(fields: Fields, first_block: u32, options: &Options) -> Result<Position> {
    let mut given: [Option<Vec<u32>>; 5] = Default::default();
    for (name, value) in fields {
        let place = NAMES.iter().position(|own| *own == name).filter(|&own| given[own].is_none());
        let place = place.ok_or(format!("`{name:.40}` is given twice, or is none of {NAMES:?}"))?;
        given[place] = Some(match (place, value.entry(true), value) {
            (0 | 1, Some(Entry::Number(number)), _) => vec![number],
            (2.., _, Value::List(list)) if list.format == Some(Format::Pairs) => list.numbers,
            (2.., _, Value::Items(items)) if items.is_empty() => Vec::new(),
            (0 | 1, ..) => return Err(format!("`{name}` must be a whole number")),
            _ => return Err(format!("`{name}` must be a list of pairs")),
        });
    }
    let [n, count, init, blocks, diags] = given.map(Option::unwrap_or_default);
    let n = n.first().copied().or(options.size).ok_or("the size n is missing")?;
    let (mut board, listed) = (Position::new(options.admit(n.into())?), diags.len() as u32 / 2);
    ensure!(count.is_empty() || count == [listed], "numdiags is not the {listed} that diags lists");
    init.chunks(2).try_for_each(|pair| board.place(board.square(pair, 0)?))?;
    blocks.chunks(2).try_for_each(|pair| board.block(board.square(pair, first_block)?))?;
    for pair in std::collections::BTreeSet::from_iter(diags.chunks(2)) {
        ensure!(pair[0] < 2 * n - 1 && pair[1] < 2, "{pair:?} is not a diagonal of the board");
        board.block_diagonal(pair[0], pair[1] == 0)?;
    }
    Ok(board)
}
