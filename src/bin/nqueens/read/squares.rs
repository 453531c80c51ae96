//! Lists of the queens' squares: in algebraic notation, or as pairs of row and column.

use nqueens::Square;

use super::columns::{has_repeat, starts_down, take_entries};
use super::input::Input;
use super::record::{Place, Record, Role, SAMPLE};
use super::word::{Kind, Word};
use super::{Error, Options, Result};
use crate::position::{MAX_LISTED, Position};

pub fn claims_algebraic(input: &Input) -> bool {
    let file =
        |word: &Word| if let Kind::Square(square) = word.kind { Some(square.file) } else { None };
    let (head, size) = (input.head(), input.options.size);
    let files: Vec<_> = head.entries().iter().take(SAMPLE).map(file).collect();
    // `Sheet1` is a title, unless the board is that wide or a square follows.
    let is_wide = || files.len() == 1 && (files[0] < size || starts_down(input));
    2 * files.iter().flatten().count() > files.len() && (head.is_list() || is_wide())
}

pub fn read_algebraic(input: &mut Input, options: &Options) -> Result<Position> {
    let mut queens = Queens::default();
    take_entries(input, |word| match word.kind {
        Kind::Square(square) if square.rank > 0 => queens.push(
            [square.rank.into(), u64::from(square.file) + 1],
            word.line,
            options,
            square,
        ),
        _ => Err(word.is_not("a square such as d5")),
    })?;
    queens.finish(1, options, |n, [rank, file]| Square::new(n - 1 - rank, file))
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
    let words = &head.entries()[..head.entries().len().min(SAMPLE)];
    // `4 0100` is a row of a grid, with its label.
    let is_bits = |word: &Word| word.text.starts_with('0') && word.cell().is_none();
    match words {
        _ if head.role == Role::Pair => true,
        [_, _] if input.view().any(|row| row.entries().get(1).is_some_and(is_bits)) => false,
        [_, _] if pair(head).is_some() => {
            // What could be one or two rows of a 2×2 board is that.
            let pairs: Vec<_> = input.view().map_while(pair).collect();
            let is_large = pairs.len() > 2 || pairs.concat().iter().any(|&line| line > 2);
            head.is_list() && size.map_or(is_large, |size| size > 2)
        }
        // The first pair is damaged. Without the corner's, the rest could pass for a board from 1.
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
    mut visit: impl FnMut([u64; 2], u64) -> Result<()>,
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
                _ => next.is_sister(),
            };
        if goes_on && next.entries().len() != 2 {
            return Err(next.refusal("is not a pair of a row and a column"));
        }
        let (line, mut row) = (head.line, None);
        take_entries(input, |word| {
            let number = word.number().ok_or_else(|| word.is_not("a row or a column"))?;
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
    let mut queens = Queens::default();
    take_pairs(input, |pair @ [row, column], line| {
        queens.push(pair, line, options, format_args!("({row}, {column})"))
    })?;
    let has_zero = queens.squares.iter().flatten().any(|&line| line == 0);
    let first = match (options.first_column, options.size) {
        (Some(first), _) => first,
        (None, Some(n)) if !has_zero && queens.largest < n => {
            let cause = format!(
                "the pairs hold neither 0 nor {n}, so they could count from 0 or from 1; say \
                 which with --first-column"
            );
            return Err(Error::at(queens.line, cause));
        }
        (None, _) => (!has_zero).into(),
    };
    queens.finish(first, options, |_, [row, column]| Square::new(row, column))
}

/// The squares so far, as they are numbered. Their places are unknown until the size is.
#[derive(Default)]
struct Queens {
    squares: Vec<[u32; 2]>,
    largest: u32,
    /// The line of the first.
    line: u64,
}

impl Queens {
    #[inline]
    fn push(
        &mut self,
        [a, b]: [u64; 2],
        line: u64,
        options: &Options,
        name: impl ToString,
    ) -> Result<()> {
        if a.max(b) > options.size.unwrap_or(options.limit.max).into() {
            return Err(Error::at(line, options.off_board(name.to_string())));
        } else if self.squares.len() > self.largest as usize + MAX_LISTED {
            return Err(Error::at(line, format!("at most {MAX_LISTED} queens may share a row")));
        } else if self.squares.is_empty() {
            self.line = line;
        }
        self.largest = self.largest.max(a.max(b) as u32);
        self.squares.push([a as u32, b as u32]);
        Ok(())
    }

    /// The board, whose lines count from `first`. `square` gets the size, and two lines from 0.
    fn finish(
        self,
        first: u32,
        options: &Options,
        square: impl Fn(u32, [u32; 2]) -> Square,
    ) -> Result<Position> {
        let error = |cause| Error::at(self.line, cause);
        // Only a finished board shows its size: it reaches as far as it has queens.
        let count = self.squares.len() as u64;
        let finished = (count + u64::from(first) == u64::from(self.largest) + 1).then_some(count);
        let n = options.size.map(u64::from).or(finished).ok_or_else(|| {
            error("these squares do not tell the size of the board; give it with --size".into())
        })?;
        let mut position = Position::new(options.admit(n).map_err(error)?);
        for lines @ [a, b] in self.squares.iter().copied() {
            if a.min(b) < first || u64::from(a.max(b) - first) >= n {
                return Err(error(format!(
                    "({a}, {b}) is off the {n}×{n} board, counting from {first}"
                )));
            }
            position.place(square(n as u32, lines.map(|line| line - first))).map_err(error)?;
        }
        Ok(position)
    }
}
