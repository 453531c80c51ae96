//! A list of columns, squares or pairs, and the board that it stands for.

use nqueens::large::OPEN;

use super::input::Input;
use super::options::{Format, Options, Result};
use super::words::{Entry, MINUS_ONE, NULL, OPEN_MARKS, SEPARATORS, TEXT, quote, words};
use crate::notation::Algebraic;
use crate::position::{Limit, MAX_LISTED, Position};

/// A list keeps a mark as this number plus the mark's code.
const MARKS: u32 = 1 << 31;
const OPEN_ROW: &str = "write -1 for an open row";
const PAIRS: &str = "this list may be pairs; give --input pairs or --input columns";
const NO_BASE: &str = "so it could count from 0 or from 1; say which with --first-column";
const UNFINISHED: &str = "the list is unfinished, and the words around it could change its \
    meaning; give it bare, or use --skip-text for a title or --field for a field";

#[derive(Default)]
pub struct List {
    /// It is `None` while the list is empty.
    pub format: Option<Format>,
    /// One for each column, or two for each square or pair. A square's count from 1.
    pub numbers: Vec<u32>,
    largest: u32,
    has_zero: bool,
}

impl List {
    pub fn of(entries: impl IntoIterator<Item = Entry>) -> Result<Self> {
        let mut list = Self::default();
        entries.into_iter().try_for_each(|entry| list.push(entry, Limit::HELD)).map(|()| list)
    }

    /// Reads the rest of a line, however long. If two separators take turns, it holds pairs.
    pub fn read(input: &mut Input, limit: Limit) -> Result<Self> {
        let line = input.line().trim().trim_start_matches('|');
        let line = line.strip_suffix(SEPARATORS).unwrap_or(line).trim();
        let gaps = line.split(|c| !SEPARATORS.contains(&c)).filter(|gap| !gap.is_empty());
        let gaps: Vec<_> = gaps.map(str::trim).collect();
        let has_empty = line.trim_matches(SEPARATORS) != line || line.contains("\t\t");
        ensure!(!has_empty && gaps.iter().all(|gap| gap.len() < 2), "a cell is empty; {OPEN_ROW}");
        ensure!(gaps.windows(3).all(|gap| gap[0] == gap[2]), "the list mixes its separators");
        let (mut list, are_pairs) = (Self::default(), gaps.len() > 1 && gaps[0] != gaps[1]);
        while !input.line().is_empty() {
            let (line, is_long) = (input.line(), input.is_long());
            let end = line.trim_end().rfind(SEPARATORS).filter(|_| is_long).unwrap_or(line.len());
            ensure!(!is_long || (1..line.len()).contains(&end), "a word or a gap is too long");
            for word in words(&line[..end]) {
                let refusal = || format!("{} is not the number of a column", quote(word));
                list.push(Entry::parse(word).ok_or_else(refusal)?, limit)?;
            }
            input.advance(end)?;
        }
        if are_pairs { list.paired() } else { Ok(list) }
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry, limit: Limit) -> Result {
        let (format, numbers): (_, &[u32]) = match entry {
            Entry::Number(column) => (Format::Columns, &[column]),
            Entry::Mark(mark) => (Format::Columns, &[MARKS + u32::from(mark)]),
            Entry::Square(own) => (Format::Algebraic, &[own.rank, own.file.saturating_add(1)]),
            Entry::Pair(ref pair) => (Format::Pairs, pair),
        };
        ensure!(*self.format.get_or_insert(format) == format, "the list mixes kinds of entries");
        for &number in numbers {
            self.numbers.push(number);
            self.has_zero |= number == 0;
            self.largest = self.largest.max(if number < MARKS { number } else { 0 });
        }
        let most = self.largest.min(limit.max) as usize + 1 + MAX_LISTED;
        match format {
            Format::Columns => ensure!(self.len() <= limit.max as _, "{}", limit.refusal("more")),
            _ => ensure!(self.len() <= most, "at most {MAX_LISTED} queens may share a row"),
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.numbers.len() / if self.format == Some(Format::Columns) { 1 } else { 2 }
    }

    pub fn marks(&self) -> impl Iterator<Item = char> {
        self.numbers.iter().filter_map(|number| char::from_u32(number.checked_sub(MARKS)?))
    }

    /// Whether there is nothing but `null` and empty cells, each of which is a missing answer.
    pub fn is_null(&self) -> bool {
        self.numbers.iter().all(|number| matches!(symbol(number), NULL | ' '))
    }

    /// Whether the list cannot be a board yet, so that a blank line does not end it.
    pub fn is_short(&self, size: Option<u32>) -> bool {
        self.len() < size.unwrap_or((self.largest + u32::from(self.has_zero)).max(2)) as usize
    }

    fn paired(self) -> Result<Self> {
        let is_even = self.numbers.len().is_multiple_of(2);
        ensure!(is_even && self.marks().next().is_none(), "these are not pairs of row and column");
        let format = self.format.filter(|&own| own != Format::Columns).or(Some(Format::Pairs));
        Ok(Self { format, ..self })
    }

    pub fn finish(mut self, options: &Options) -> Result<(Format, Position)> {
        if options.format == Some(Format::Pairs) {
            self = self.paired()?;
        }
        let (format, count) = (self.format.unwrap_or(Format::Columns), self.len());
        let is_columns = format == Format::Columns;
        let board = if is_columns { self.columns(options) } else { self.squares(options) }?;
        // An answer with two queens in one row is wrong, but it is not unfinished.
        let is_filled = options.are_answers && !is_columns || board.open_rows().next().is_none();
        ensure!(!options.has_words || is_filled && count == board.n() as usize, "{UNFINISHED}");
        Ok((format, board))
    }

    fn columns(mut self, options: &Options) -> Result<Position> {
        let (n, largest) = (options.admit(self.len() as u64)?, self.largest);
        let is_full = self.marks().next().is_none();
        match self.marks().find(|mark| !OPEN_MARKS.contains(mark)) {
            Some(' ') => return Err(format!("a cell is empty; {OPEN_ROW}")),
            Some(TEXT) => return Err("a field of the board is not a number".into()),
            Some(mark) => return Err(format!("`{mark}` is not the number of a column")),
            None => {}
        }
        let is_inside = largest < n + options.first_column.unwrap_or(1);
        ensure!(is_inside, "column {largest} is off the board of a list of length {n}; {OPEN_ROW}");
        let is_half = |start| is_permutation(self.numbers.iter().skip(start).step_by(2));
        let may_be_pairs = n >= 8 && largest <= n / 2 && is_half(0) && is_half(1);
        ensure!(!may_be_pairs || options.format.is_some(), "{PAIRS}");
        let first = options.first_column.unwrap_or((largest == n).into());
        if options.first_column.is_none() {
            // A full list with neither 0 nor n repeats a column, whichever way it counts.
            let is_clear = is_full || self.has_zero || self.marks().any(|mark| mark == MINUS_ONE);
            ensure!(is_clear || largest % n == 0, "the list holds neither 0 nor {n}, {NO_BASE}");
            ensure!(!self.has_zero || largest < n, "the list holds both 0 and {n}, {NO_BASE}");
            let zeros = || self.numbers.iter().filter(|&&column| column == 0).count();
            let may_be_open = !options.are_answers && is_full && zeros() > 1;
            ensure!(!may_be_open, "the list holds 0 more than once, {NO_BASE}");
        }
        for column in &mut self.numbers {
            *column = column.checked_sub(first).filter(|_| *column < MARKS).unwrap_or(OPEN);
        }
        Ok(Position::from_columns(self.numbers))
    }

    fn squares(self, options: &Options) -> Result<Position> {
        let is_algebraic = self.format == Some(Format::Algebraic);
        let told = is_algebraic.then_some(1).or(options.first_column);
        let first = told.unwrap_or(u32::from(!self.has_zero));
        // Only a finished board shows its size: it reaches as far as it has queens.
        let shown = Some(self.len() as u32).filter(|count| count + first - 1 == self.largest);
        let unknown = "these squares do not tell the size of the board; give it with --size";
        let n = options.admit(options.size.or(shown).ok_or(unknown)?.into())?;
        let is_clear = told.is_some() || self.has_zero || self.largest >= n;
        ensure!(is_clear, "the list holds neither 0 nor {n}, {NO_BASE}");
        let mut board = Position::new(n);
        for pair in self.numbers.chunks(2) {
            let name = Algebraic { rank: pair[0], file: pair[1].wrapping_sub(1) };
            let named = || name.on(n).ok_or_else(|| format!("{name} is off the {n}×{n} board"));
            board.place(if is_algebraic { named() } else { board.square(pair, first) }?)?;
        }
        Ok(board)
    }
}

/// The character that one of a list's numbers would be in a grid. Past 9, it is none that is known.
pub fn symbol(number: &u32) -> char {
    let mark = number.checked_sub(MARKS).and_then(char::from_u32);
    mark.or(char::from_digit(*number, 10)).unwrap_or('⑩')
}

/// Whether the numbers count up from 0 or from 1, in some order.
pub fn is_permutation<'a>(numbers: impl IntoIterator<Item = &'a u32>) -> bool {
    let mut sorted: Vec<u32> = numbers.into_iter().copied().collect();
    sorted.sort_unstable();
    (0..=1).any(|first| sorted.iter().zip(first..).all(|(&number, place)| number == place))
}
