//! CSPLib's parameter files and PyCSP3's JSON objects: a size, and named lists of pairs.

use std::collections::HashSet;

use nqueens::Square;

use super::input::Input;
use super::label::{key_of, without_letting};
use super::record::{Place, Record};
use super::squares::{square_of, take_pairs};
use super::word::{Kind, Word, join, quote};
use super::{Error, Options, Result};
use crate::position::{MAX_LISTED, Position};

pub fn claims(head: &Record) -> bool {
    // `blocks:` outside an object is neither form, so nothing tells what its pairs count from.
    let has_colon = head.label.last().is_some_and(|mark| mark.text == ":");
    let is_statement = !has_colon || is_in_object(head);
    head.label.first().or(head.words.first()).is_some_and(|word| word.is_any(&["letting"]))
        // A title may start with the size too: "n = 8, first solution".
        || key_of(&head.label).is_some_and(|key| is_statement && (key != "n" || head.entries().len() == 1))
}

/// Whether the statement is in an object's braces. A pair has two brackets of its own besides.
fn is_in_object(record: &Record) -> bool {
    record.place == Place::Member || record.depth > 1 + usize::from(!record.words.is_empty())
}

/// Reads a run of statements, or the members of one object.
pub fn read(input: &mut Input, options: &Options) -> Result<Position> {
    let (line, is_object) = (input.head().line, is_in_object(input.head()));
    let mut puzzle = Puzzle { first_block: (!is_object).into(), ..Puzzle::default() };
    puzzle.position = options.size.map(Position::new);
    loop {
        puzzle.statement(input, options)?;
        // In a file of many puzzles, each has its size first or last.
        let starts_next = key_of(&input.head().label).is_some_and(|key| match key {
            "n" => puzzle.position.is_some(),
            _ => puzzle.keys.contains(&"n") && puzzle.keys.contains(&key),
        });
        let goes_on = match is_object {
            true => input.head().shared_depth > 0,
            false => claims(input.head()) && !is_in_object(input.head()) && !starts_next,
        };
        if !goes_on {
            return puzzle.finish(line);
        }
    }
}

#[derive(Default)]
struct Puzzle {
    /// Blocks count from 1 in CSPLib, and from 0 in PyCSP3.
    first_block: u32,
    position: Option<Position>,
    /// The pairs that came before the size, with their lines.
    waiting: Vec<(&'static str, [u32; 2], u64)>,
    keys: HashSet<&'static str>,
    /// The value of `numdiags`, and its line.
    stated_diagonals: Option<(u64, u64)>,
    listed_diagonals: u64,
    diagonals: HashSet<[u32; 2]>,
}

impl Puzzle {
    fn statement(&mut self, input: &mut Input, options: &Options) -> Result<()> {
        let head = input.head();
        let name = quote(&join(without_letting(&head.label).first().or(head.words.first())));
        let refusal = |cause| Error::at(head.line, format!("{name} {cause}"));
        let key =
            key_of(&head.label).ok_or(refusal("is none of n, init, blocks, numdiags and diags"))?;
        match (key, head.place == Place::List, head.entries()) {
            _ if !self.keys.insert(key) => return Err(refusal("is given twice")),
            ("n", false, &[Word { kind: Kind::Number(n), .. }]) => {
                let n = options.admit(n).map_err(|cause| Error::at(head.line, cause))?;
                self.position.get_or_insert(Position::new(n));
                for (key, pair, line) in std::mem::take(&mut self.waiting) {
                    self.add(key, pair, line).map_err(|cause| Error::at(line, cause))?;
                }
            }
            ("numdiags", false, &[Word { kind: Kind::Number(count), .. }]) => {
                self.stated_diagonals = Some((count, head.line));
            }
            ("n" | "numdiags", ..) => return Err(refusal("must be a whole number, 0 or more")),
            (_, true, []) => {}
            (_, true, [_, _]) if head.depth > 1 => {
                return take_pairs(input, |pair, line| self.add(key, pair, line));
            }
            _ => return Err(refusal("must be a list of pairs")),
        }
        input.skip();
        Ok(())
    }

    fn add(&mut self, key: &'static str, pair: [u32; 2], line: u64) -> Result<(), String> {
        let Some(position) = &mut self.position else {
            self.waiting.push((key, pair, line));
            return match self.waiting.len() {
                ..=MAX_LISTED => Ok(()),
                _ => Err(format!("n must come before more than {MAX_LISTED} pairs")),
            };
        };
        self.listed_diagonals += u64::from(key == "diags");
        match key {
            "init" => position.place(square_of(pair, 0, position.n())?),
            "blocks" => position.block(square_of(pair, self.first_block, position.n())?),
            // A diagonal takes n steps to block, so a repeated one is left out.
            _ if self.diagonals.insert(pair) => block_diagonal(position, pair),
            _ => Ok(()),
        }
    }

    fn finish(self, line: u64) -> Result<Position> {
        let position = self.position.ok_or_else(|| Error::at(line, "the size n is missing"))?;
        match (self.stated_diagonals, self.listed_diagonals) {
            (Some((stated, line)), listed) if stated != listed => {
                Err(Error::at(line, format!("numdiags is {stated}, but diags lists {listed}")))
            }
            _ => Ok(position),
        }
    }
}

/// Kind 1 is row + column = value. Kind 0 is its mirror image, row − column + n − 1 = value.
fn block_diagonal(position: &mut Position, [value, kind]: [u32; 2]) -> Result<(), String> {
    let (n, last) = (position.n(), position.n() - 1);
    if value > 2 * last || kind > 1 {
        return Err(format!("[{value}, {kind}] is not a diagonal of the {n}×{n} board"));
    }
    (value.saturating_sub(last)..=value.min(last)).try_for_each(|row| {
        let column = if kind == 1 { value - row } else { last - (value - row) };
        position.block(Square::new(row, column))
    })
}
