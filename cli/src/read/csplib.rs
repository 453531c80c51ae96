//! CSPLib's parameter files and PyCSP3's JSON objects: a size, and named lists of pairs.

use std::collections::BTreeSet;

use nqueens::Square;

use super::input::Input;
use super::list::square_of;
use super::options::{Options, Result};
use super::value::{self, Fields, Value};
use super::words::{Entry, is_blank, quote};
use crate::position::Position;

const NAMES: [&str; 5] = ["n", "numdiags", "init", "blocks", "diags"];

/// The name in `letting blocks be` or `blocks =`, and the text after it.
fn statement(line: &str) -> Option<(String, &str)> {
    let line = line.trim_start();
    let rest = line.strip_prefix("letting ").unwrap_or(line).trim_start();
    let (name, value) = rest.split_at(rest.find([' ', '\t', '='])?);
    let value = value.trim_start();
    let value = value.strip_prefix('=').or(value.strip_prefix("be"))?;
    let name = name.to_lowercase();
    (rest != line || NAMES.contains(&&*name)).then_some((name, value))
}

/// Whether the line is a statement. A plain `n = 8` is a size, which any board may follow.
pub fn claims(line: &str) -> bool {
    statement(line).is_some_and(|(name, _)| name != "n" || line.contains("letting"))
        || line.trim_start().starts_with("language ESSENCE")
        || line.trim_start().starts_with("language Essence")
}

pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('$')
}

/// Reads the statements of one puzzle, whose `size` may have been given already. In a file of many
/// puzzles, each has its size first or last. The result tells whether the cursor's line is read.
pub fn read(input: &mut Input, size: Option<u32>, options: &Options) -> Result<(Position, bool)> {
    let mut fields = Fields::from_iter(size.map(|n| ("n".into(), Value::Entry(Entry::Number(n)))));
    let is_read = loop {
        let line = input.line().trim_start_matches([';', ' ']);
        let has = |wanted: &str| fields.iter().any(|(name, _)| name == wanted);
        match statement(line) {
            Some((name, _)) if has(&name) && has("n") => break false,
            Some((name, _)) if has(&name) || !NAMES.contains(&&*name) => return Err(stray(&name)),
            Some((name, rest)) => {
                input.advance(input.line().len() - rest.len())?;
                fields.push((name, value::read(input, true, None, options)?));
            }
            None if !is_blank(line) && !is_comment(line) && !claims(line) => break false,
            None => {
                if !input.next_line()? {
                    break true;
                }
            }
        }
    };
    Ok((puzzle(fields, 1, options)?, is_read))
}

pub fn claims_object(fields: &Fields) -> bool {
    let is_list = |value: &Value| matches!(value, Value::List(_) | Value::Items(_));
    fields.iter().any(|(name, value)| NAMES[2..].contains(&&**name) && is_list(value))
}

pub fn of_object(fields: Fields, options: &Options) -> Result<Position> {
    let mut seen = BTreeSet::new();
    match fields.iter().find(|(name, _)| !NAMES.contains(&&**name) || !seen.insert(name)) {
        Some((name, _)) => Err(stray(name)),
        None => puzzle(fields, 0, options),
    }
}

fn stray(name: &str) -> String {
    format!("{} is given twice, or is none of n, init, blocks, numdiags and diags", quote(name))
}

/// Blocks count from 1 in CSPLib, and from 0 in PyCSP3.
fn puzzle(fields: Fields, first_block: u32, options: &Options) -> Result<Position> {
    let field = |wanted: &str| fields.iter().find(|(name, _)| name == wanted).map(|field| &field.1);
    let number = |name| match field(name).map(|value| value.entry(options)) {
        Some(Some(Entry::Number(number))) => Ok(Some(number)),
        Some(_) => Err(format!("`{name}` must be a whole number, 0 or more")),
        None => Ok(None),
    };
    let pairs = |name| {
        let pair = |entry| if let Entry::Pair(pair) = entry { Some(pair) } else { None };
        match field(name) {
            None => Some(Vec::new()),
            Some(Value::Items(items)) if items.is_empty() => Some(Vec::new()),
            Some(Value::List(list)) => list.entries().map(pair).collect(),
            Some(_) => None,
        }
        .ok_or(format!("`{name}` must be a list of pairs"))
    };
    let n = options.admit(number("n")?.or(options.size).ok_or("the size n is missing")?.into())?;
    let mut position = Position::new(n);
    pairs("init")?.into_iter().try_for_each(|pair| position.place(square_of(pair, 0, n)?))?;
    for pair in pairs("blocks")? {
        position.block(square_of(pair, first_block, n)?)?;
    }
    let diagonals = pairs("diags")?;
    if let Some(stated) = number("numdiags")?.filter(|&stated| stated as usize != diagonals.len()) {
        return Err(format!("numdiags is {stated}, but diags lists {}", diagonals.len()));
    }
    // A diagonal takes n steps to block, so a repeated one is left out.
    for diagonal in BTreeSet::from_iter(diagonals) {
        block_diagonal(&mut position, diagonal)?;
    }
    Ok(position)
}

/// Kind 1 is row + column = value. Kind 0 is its mirror image, row − column + n − 1 = value.
fn block_diagonal(position: &mut Position, [value, kind]: [u32; 2]) -> Result {
    let (n, last) = (position.n(), position.n() - 1);
    if value > 2 * last || kind > 1 {
        return Err(format!("[{value}, {kind}] is not a diagonal of the {n}×{n} board"));
    }
    (value.saturating_sub(last)..=value.min(last)).try_for_each(|row| {
        let column = if kind == 1 { value - row } else { last - (value - row) };
        position.block(Square::new(row, column))
    })
}
