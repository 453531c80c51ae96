//! A list of columns, squares or pairs, and the board that it stands for.

use nqueens::Square;
use nqueens::large::OPEN;

use super::options::{Format, Options, Result};
use super::words::{Entry, NULLS, OPEN_MARKS};
use crate::notation::Algebraic;
use crate::position::{Limit, MAX_LISTED, Position};

/// A list keeps an open mark as this number plus the mark's index.
const FIRST_MARK: u32 = 1 << 31;

#[derive(Clone, Default)]
pub struct List {
    /// It is `None` while the list is empty.
    pub format: Option<Format>,
    /// A number for each column, or two for each square or pair. A square's count from 1.
    numbers: Vec<u32>,
    largest: u32,
    has_zero: bool,
}

impl List {
    #[inline]
    pub fn push(&mut self, entry: Entry, limit: Limit) -> Result {
        let (format, numbers): (_, &[u32]) = match entry {
            Entry::Number(column) => (Format::Columns, &[column]),
            Entry::Open(mark) => (Format::Columns, &[FIRST_MARK + u32::from(mark)]),
            Entry::Square(Algebraic { file, rank }) => {
                (Format::Algebraic, &[rank, file.saturating_add(1)])
            }
            Entry::Pair(ref pair) => (Format::Pairs, pair),
        };
        if *self.format.get_or_insert(format) != format {
            return Err("a list must be all columns, all squares or all pairs".into());
        }
        for &number in numbers {
            self.numbers.push(number);
            self.has_zero |= number == 0;
            if !matches!(entry, Entry::Open(_)) {
                self.largest = self.largest.max(number);
            }
        }
        if format == Format::Columns && self.len() > limit.max as usize {
            Err(limit.refusal("more"))
        } else if format != Format::Columns
            && self.len() > self.largest.min(limit.max) as usize + 1 + MAX_LISTED
        {
            Err(format!("at most {MAX_LISTED} queens may share a row"))
        } else {
            Ok(())
        }
    }

    pub fn len(&self) -> usize {
        self.numbers.len() / if self.format == Some(Format::Columns) { 1 } else { 2 }
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let width = if self.format == Some(Format::Columns) { 1 } else { 2 };
        self.numbers.chunks(width).map(|numbers| match *numbers {
            [rank, file] if self.format == Some(Format::Algebraic) => {
                Entry::Square(Algebraic { file: file - 1, rank })
            }
            [row, column] => Entry::Pair([row, column]),
            [mark] if mark >= FIRST_MARK => Entry::Open((mark - FIRST_MARK) as u8),
            _ => Entry::Number(numbers[0]),
        })
    }

    /// The pair, if the list is two numbers.
    pub fn as_pair(&self) -> Option<[u32; 2]> {
        let pair: [u32; 2] = self.numbers[..].try_into().ok()?;
        (self.format == Some(Format::Columns) && pair[0].max(pair[1]) < FIRST_MARK).then_some(pair)
    }

    /// Takes the numbers two by two, as pairs.
    pub fn pair_up(&mut self) -> Result {
        if self.numbers.len() % 2 == 1 || self.numbers.iter().any(|&number| number >= FIRST_MARK) {
            return Err("these are not pairs of a row and a column".into());
        }
        self.format = Some(Format::Pairs);
        Ok(())
    }

    /// Whether the list cannot be a board yet, so that a blank line does not end it.
    pub fn is_short(&self, options: &Options) -> bool {
        let reach = self.largest as usize + usize::from(self.has_zero);
        options.size.is_none() && self.len() < reach.max(2)
    }

    pub fn finish(mut self, options: &Options) -> Result<(Format, Position)> {
        // One pair of small numbers is how the program writes a 2×2 board.
        let is_tiny = self.numbers.len() == 2 && self.largest <= 2 && options.size.is_none();
        match (self.format, options.format) {
            (Some(Format::Columns), Some(Format::Pairs)) => self.pair_up()?,
            (Some(Format::Pairs), None) if is_tiny => self.format = Some(Format::Columns),
            _ => {}
        }
        let (format, count) = (self.format.unwrap_or(Format::Columns), self.len());
        let position = match format {
            Format::Columns => self.into_columns(options)?,
            _ => self.into_squares(options)?,
        };
        // An answer with two queens in one row is wrong, but it is not unfinished.
        let is_finished = count == position.n() as usize
            && (position.open_rows().next().is_none()
                || options.are_answers && format != Format::Columns);
        if options.has_words && !is_finished {
            return Err("this list is unfinished, and the words around it could change its \
                        meaning; give it bare, or use --skip-text for a title or --field for a field"
                .into());
        }
        Ok((format, position))
    }

    fn into_columns(mut self, options: &Options) -> Result<Position> {
        let n = options.admit(self.numbers.len() as u64)?;
        if self.largest >= n + options.first_column.unwrap_or(1) {
            return Err(format!(
                "column {} is off the board of a list of length {n}; write -1 for each row that \
                 has no queen, or name another format with --input",
                self.largest
            ));
        }
        let is_distinct = |start| is_permutation(self.numbers.iter().skip(start).step_by(2));
        if options.format.is_none() && n >= 8 && self.largest <= n / 2 && (0..2).all(is_distinct) {
            return Err("this list may be pairs; give --input pairs or --input columns".into());
        }
        let first = options.first_column.map_or_else(|| self.first_column(n, options), Ok)?;
        for column in &mut self.numbers {
            *column = column.checked_sub(first).filter(|_| *column < FIRST_MARK).unwrap_or(OPEN);
        }
        Ok(Position::from_columns(self.numbers))
    }

    fn first_column(&self, n: u32, options: &Options) -> Result<u32> {
        let has_open = || self.numbers.iter().any(|&column| column >= FIRST_MARK);
        let has_minus_one = || self.numbers.contains(&(FIRST_MARK + u32::from(NULLS)));
        let zeros = || self.numbers.iter().filter(|&&column| column == 0).count();
        let doubt = match (self.has_zero, self.largest == n) {
            (false, true) => return Ok(1),
            (true, true) => format!("holds both 0 and {n}"),
            (true, _) if !options.are_answers && zeros() > 1 && !has_open() => {
                "holds 0 more than once".into()
            }
            (false, _) if self.largest > 0 && has_open() && !has_minus_one() => {
                format!("holds neither 0 nor {n}")
            }
            // A full list with neither 0 nor n repeats a column, whichever way it counts.
            _ => return Ok(0),
        };
        Err(format!(
            "the list {doubt}, so it could count from 0 or from 1; say which with --first-column \
             (from 1, a 0 is a row with no queen)"
        ))
    }

    fn into_squares(self, options: &Options) -> Result<Position> {
        let first = match (self.format, options.first_column, options.size) {
            (Some(Format::Algebraic), ..) => 1,
            (_, Some(first), _) => first,
            (_, _, Some(n)) if !self.has_zero && self.largest < n => {
                return Err(format!(
                    "the pairs hold neither 0 nor {n}, so they could count from 0 or from 1; say \
                     which with --first-column"
                ));
            }
            _ => u32::from(!self.has_zero),
        };
        // Only a finished board shows its size: it reaches as far as it has queens.
        let count = self.len() as u32;
        let shown = (count + first - 1 == self.largest).then_some(count);
        let unknown = "these squares do not tell the size of the board; give it with --size";
        let n = options.admit(options.size.or(shown).ok_or(unknown)?.into())?;
        let mut position = Position::new(n);
        for (entry, pair) in self.entries().zip(self.numbers.chunks(2)) {
            position.place(match entry {
                Entry::Square(name) => {
                    name.on(n).ok_or_else(|| format!("{name} is off the {n}×{n} board"))?
                }
                _ => square_of([pair[0], pair[1]], first, n)?,
            })?;
        }
        Ok(position)
    }
}

/// The square of a row and a column that count from `first`, on a board of n rows.
pub fn square_of(pair: [u32; 2], first: u32, n: u32) -> Result<Square> {
    match pair.map(|number| number.wrapping_sub(first)) {
        [row, column] if row < n && column < n => Ok(Square::new(row, column)),
        _ => Err(format!("{pair:?} is off the {n}×{n} board, counting from {first}")),
    }
}

/// Whether the numbers count up from 0 or from 1, in some order.
pub fn is_permutation<'a>(numbers: impl IntoIterator<Item = &'a u32>) -> bool {
    let mut sorted: Vec<u32> = numbers.into_iter().copied().collect();
    sorted.sort_unstable();
    (0..=1).any(|first| sorted.iter().zip(first..).all(|(&number, place)| number == place))
}

/// The symbol that an entry would be in a row of a grid.
pub fn symbol_of(entry: Entry) -> Option<char> {
    match entry {
        Entry::Number(digit) => char::from_digit(digit, 10),
        Entry::Open(mark) => OPEN_MARKS[usize::from(mark)].parse().ok(),
        _ => None,
    }
}
