//! Lists of the queens' squares: in algebraic notation, or as pairs of row and column.

use std::fmt::Display;

use nqueens::Square;

use super::columns::{has_repeat, starts_one_a_line, take_entries};
use super::input::Input;
use super::record::{Place, Record, Role, SAMPLE};
use super::word::Word;
use super::{Error, Options, Result};
use crate::position::{MAX_LISTED, Position};

pub fn claims_algebraic(input: &Input) -> bool {
    let (words, size) = (input.head().first_entries(), input.options.size);
    let files: Vec<_> = words.iter().filter_map(|word| Some(word.square()?.file)).collect();
    // `Sheet1` is a title, unless the board is that wide or a square follows.
    let is_wide = || words.len() == 1 && (Some(files[0]) < size || starts_one_a_line(input));
    2 * files.len() > words.len() && (input.head().is_list() || is_wide())
}

pub fn read_algebraic(input: &mut Input, options: &Options) -> Result<Position> {
    let (line, mut queens) = (input.head().line, Queens::default());
    take_entries(input, |word| {
        let square = word.square().filter(|square| square.rank > 0);
        let square = square.ok_or_else(|| word.is_not("a square such as d5"))?;
        queens.push([square.rank, square.file + 1], square, options)
    })?;
    queens.finish(1, true, options).map_err(|cause| Error::at(line, cause))
}

fn pair(record: &Record) -> Option<[u64; 2]> {
    let [row, column] = record.entries() else { return None };
    Some([row.number()?, column.number()?])
}

/// Whether the head has the form of a call, which both a pair and a trace may have: `solve(8, 0)`.
pub fn is_call(input: &Input) -> bool {
    let (head, next, options) = (input.head(), input.second(), &input.options);
    let name = head.label.last().filter(|name| name.is_prose(&options.symbols));
    name.is_some_and(|name| !name.is_any(&["queen", "queens"]))
        && (head.depth, head.words.len(), options.format) == (1, 2, None)
        && (next.line, next.place) != (head.line, Place::List)
}

pub fn claims_pairs(input: &Input) -> bool {
    let (head, size) = (input.head(), input.options.size);
    let words = head.first_entries();
    // `4 0100` is a row of a grid, with its label.
    let is_bits = |word: &Word| word.text.starts_with('0') && word.cell().is_none();
    match words {
        _ if head.role == Role::Pair => true,
        [_, _] if input.view().any(|row| row.entries().get(1).is_some_and(is_bits)) => false,
        [_, _] if pair(head).is_some() => {
            // One or two pairs of small numbers are taken for a 2×2 board.
            let pairs: Vec<_> = input.view().map_while(pair).collect();
            let is_large = pairs.len() > 2 || pairs.concat().iter().any(|&line| line > 2);
            head.is_list() && size.map_or(is_large, |size| size > 2)
        }
        // The first pair may be damaged. If (0, 0) were skipped, the rest could be a valid board.
        [_, _] => {
            let is_corner = words.iter().any(|word| word.text == "0");
            let is_cells =
                words[1].starts_cell() && words.iter().any(|word| word.number().is_some());
            pair(input.below()).is_some_and(|[row, _]| is_cells || is_corner && row == 1)
        }
        // In `0,1 1,3` the separators take turns, and the numbers are no list of columns.
        [_, within, between, _, ..] if within.before != between.before => {
            words[1..].iter().zip(&words[3..]).all(|(a, b)| a.before == b.before)
                && words.iter().all(|word| word.number().is_some())
                && (words.len() == SAMPLE
                    || size.map_or(has_repeat(words), |n| n as usize != words.len()))
        }
        _ => false,
    }
}

/// Takes the pairs of one list, of one line, or of a run of lines with one pair each.
pub fn take_pairs(
    input: &mut Input,
    mut visit: impl FnMut([u32; 2], u64) -> Result<(), String>,
) -> Result<()> {
    let mut one_a_line = true;
    loop {
        let (head, next) = (input.head(), input.second());
        one_a_line &= next.line == head.line + 1 && head.entries().len() == 2;
        let is_alike = (next.place, next.depth) == (head.place, head.depth)
            && next
                .label
                .first()
                .is_none_or(|name| head.label.iter().any(|own| own.text == name.text));
        let is_pair = next.entries().len() == 2 && next.words.iter().any(Word::is_entry);
        let goes_on = !head.continued
            && is_alike
            && match head.depth {
                0 | 1 => next.line == head.line || one_a_line && is_pair,
                _ => next.is_sibling(),
            };
        if goes_on && next.entries().len() != 2 {
            return Err(next.refusal("is not a pair of a row and a column"));
        }
        let (line, mut row) = (head.line, None);
        take_entries(input, |word| {
            let number = word.number().and_then(|number| number.try_into().ok());
            let number = number.ok_or_else(|| word.is_not("a row or a column"))?;
            match row.take() {
                Some(row) => visit([row, number], word.line)?,
                None => row = Some(number),
            }
            Ok(())
        })?;
        if row.is_some() || !goes_on {
            return row.map_or(Ok(()), |_| Err(Error::at(line, "the last pair has no column")));
        }
    }
}

pub fn read_pairs(input: &mut Input, options: &Options) -> Result<Position> {
    if options.columns_first {
        let order = "follows a label that puts columns first, but a pair is `row,column`";
        return Err(input.head().refusal(order));
    }
    let (line, mut queens) = (input.head().line, Queens::default());
    take_pairs(input, |pair, _| queens.push(pair, format_args!("{pair:?}"), options))?;
    let has_zero = queens.pairs.as_flattened().contains(&0);
    let is_unclear = |&n: &u32| options.first_column.is_none() && !has_zero && queens.largest < n;
    if let Some(n) = options.size.filter(is_unclear) {
        let advice = "so they could count from 0 or from 1; say which with --first-column";
        return Err(Error::at(line, format!("the pairs hold neither 0 nor {n}, {advice}")));
    }
    let first = options.first_column.unwrap_or((!has_zero).into());
    queens.finish(first, false, options).map_err(|cause| Error::at(line, cause))
}

/// The queens' rows and columns, until the list has shown its size and what it counts from.
#[derive(Default)]
struct Queens {
    pairs: Vec<[u32; 2]>,
    largest: u32,
}

impl Queens {
    #[inline]
    fn push(
        &mut self,
        pair: [u32; 2],
        name: impl Display,
        options: &Options,
    ) -> Result<(), String> {
        self.pairs.push(pair);
        self.largest = self.largest.max(pair[0]).max(pair[1]);
        match options.size {
            Some(n) if self.largest > n => Err(format!("{name} is off the {n}×{n} board")),
            _ if self.largest > options.limit.max => {
                Err(options.limit.refusal(format!("one with {name}")))
            }
            _ if self.pairs.len() <= self.largest as usize + 1 + MAX_LISTED => Ok(()),
            _ => Err(format!("at most {MAX_LISTED} queens may share a row")),
        }
    }

    /// The board, if numbers count from `first`. Chess counts its ranks `upwards`.
    fn finish(self, first: u32, upwards: bool, options: &Options) -> Result<Position, String> {
        // Only a finished board shows its size: it reaches as far as it has queens.
        let count = self.pairs.len() as u32;
        let finished = (count + first == self.largest + 1).then_some(count);
        let unknown = "these squares do not tell the size of the board; give it with --size";
        let n = options.admit(options.size.or(finished).ok_or(unknown)?.into())?;
        let mut position = Position::new(n);
        for pair in self.pairs {
            let Square { row, column } = square_of(pair, first, n)?;
            position.place(Square::new(if upwards { n - 1 - row } else { row }, column))?;
        }
        Ok(position)
    }
}

/// The square of a row and a column that count from `first`, on a board of n rows.
pub fn square_of(pair: [u32; 2], first: u32, n: u32) -> Result<Square, String> {
    match pair.map(|number| number.wrapping_sub(first)) {
        [row, column] if row < n && column < n => Ok(Square::new(row, column)),
        _ => Err(format!("{pair:?} is off the {n}×{n} board, counting from {first}")),
    }
}
