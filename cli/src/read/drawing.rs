//! A grid on lines of text or in a sheet, with its frame, row numbers and column labels.

use super::boards::Boards;
use super::grid::{self, Grid, Row};
use super::input::Input;
use super::options::{Format, Options, Result};
use super::symbols::Cell;
use super::words::{Entry, is_entry, is_number, is_separator, words};
use crate::notation::parse_file;

/// How a row is drawn: its width, its separator, and its symbol for an empty square.
pub type Style = (usize, Option<char>, Option<char>);

/// Whether the line is a code fence, or a frame that cannot be a row.
pub fn is_frame(line: &str, options: &Options) -> bool {
    let line = line.trim().trim_end_matches([',', ';']);
    let is_row = || Row::parse(line, options.symbols).is_some_and(|r| r.is_known(options.symbols));
    let has = |marks: &[&str]| marks.iter().any(|mark| line.contains(mark));
    line.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic))
        || line.chars().all(|c| "-=+|:_*~$ ".contains(c))
            && (has(&["+-", "+ -", ":-"])
                || has(&["--", "==", "__", "**", "~~", "$$"]) && !is_row())
}

/// The style of a line such as `----` or `,,,`. It is an empty row in a grid that is drawn just so,
/// and a frame anywhere else.
pub fn filler(line: &str, options: &Options) -> Option<Style> {
    let is_plain = line.chars().all(|c| is_separator(c) || "-_\"[]".contains(c));
    let row = is_plain.then(|| Row::parse(line, options.symbols))??;
    let (empty, width) = (row.empty(options.symbols)?, row.symbols.len());
    let is_ruled = matches!(row.separator, None | Some('|')) && width > 2;
    let is_even = row.symbols.iter().all(|&symbol| symbol == empty);
    (is_even && (is_ruled || empty == ' ' && width > 1)).then_some((
        width,
        row.separator,
        Some(empty),
    ))
}

/// The number of columns, if the line labels them as a, b, c or 0, 1, 2 or c1, c2, c3.
fn column_labels(line: &str) -> Option<usize> {
    let first = words(line).next()?;
    let labels =
        || words(line).flat_map(|word| word.split_inclusive(|_| word.len() == line.trim().len()));
    let stem = first.trim_end_matches(|c: char| c.is_ascii_digit());
    let counts = |from: u32, stem: &str| {
        labels()
            .zip(from..)
            .all(|(label, place)| label.strip_prefix(stem).map(str::parse) == Some(Ok(place)))
    };
    let is_lettered = labels().zip(0..).all(|(label, place)| parse_file(label) == Some(place));
    (is_lettered || counts(0, stem) || counts(1, stem)).then(|| labels().count()).filter(|&n| n > 2)
}

/// The number that starts a line, as in `8 |`, `8:` or `Row 8:`, and the row after it.
fn numbered_row(line: &str, is_repeated: bool, options: &Options) -> Option<(u32, Row)> {
    let line = line.trim_start_matches([' ', '|', '"']);
    let line = if line.contains(':') { line.trim_start_matches(char::is_alphabetic) } else { line };
    let line = line.trim_start();
    let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = line.strip_suffix(rest)?;
    let rest = rest.trim_start_matches([' ', '"']);
    let rest = rest.strip_prefix([':', ')', ',', ';', '\t']).unwrap_or(rest);
    let rest = if is_repeated { rest.trim_end().strip_suffix(number)? } else { rest };
    Some((number.parse().ok()?, Row::parse(rest, options.symbols)?))
}

/// How the rows of a grid are numbered.
#[derive(Clone, Copy)]
struct Numbering {
    next: u32,
    step: i32,
    /// Whether each number is at the row's end too.
    is_repeated: bool,
}

/// Tells whether a grid starts on the first of these lines, and if so, how it is numbered.
fn start<'a>(
    mut lines: impl Iterator<Item = &'a str> + Clone,
    options: &Options,
) -> Option<Option<Numbering>> {
    let line = lines.next().filter(|_| options.allows(Format::Grid))?;
    let mut below =
        lines.filter(|line| !line.trim_matches(' ').is_empty() && !is_frame(line, options));
    let is_list = || words(line).all(is_entry);
    for is_repeated in [true, false] {
        let numbered = |line| numbered_row(line, is_repeated, options);
        let Some((first, row)) = numbered(line) else { continue };
        let later = below.clone().filter(|line| filler(line, options).is_none());
        let steps = later.take(2).map(|line| Some(i64::from(numbered(line)?.0) - i64::from(first)));
        if let [Some(step @ (-1 | 1)), Some(twice)] = steps.collect::<Vec<_>>()[..]
            && (twice == 2 * step && row.symbols.len() > 2)
            && !(options.first_column.is_some() && is_list())
        {
            return Some(Some(Numbering { next: first, step: step as i32, is_repeated }));
        }
    }
    let row = Row::parse(line, options.symbols)?;
    let width = row.symbols.len();
    let is_list = is_list() && row.symbols.iter().filter(|&&symbol| symbol == ' ').count() < 2;
    let is_open = |word| matches!(Entry::parse(word), Some(Entry::Open(_)));
    let is_comment = line.starts_with('#') && (width == 1 || is_number(&line[1..]));
    let is_row = if options.format.is_some() {
        true
    } else if is_list && options.first_column.is_some() && words(line).any(is_open) {
        false
    } else if is_list || is_comment && width > 1 || !row.is_known(options.symbols) {
        // A line that could be something else is a row only if another like it follows.
        let next = below.find(|line| filler(line, options).is_none_or(|style| style.0 == width));
        let next = next.and_then(|line| Row::parse(line, options.symbols));
        width > 2 && next.is_some_and(|next| next.symbols.len() == width)
    } else {
        // A 1×1 grid must be just as the program writes it, or it may be left of a larger one.
        width > 1 || line.chars().count() == 1 && !(is_comment && below.next().is_some())
    };
    is_row.then_some(None)
}

/// Whether the cursor's line labels the columns of a grid that is right below it.
fn heads_grid(input: &Input, options: &Options) -> bool {
    let below = || input.below().skip_while(|line| is_frame(line, options));
    let is_letters = || words(input.line()).all(|word| parse_file(word).is_some());
    column_labels(input.line()).is_some()
        && (start(below().skip_while(|line| filler(line, options).is_some()), options).is_some()
            || is_letters()
                && below().take(3).filter_map(|line| filler(line, options)).count() == 3)
}

/// Whether a grid starts on the first of these lines.
pub fn starts<'a>(lines: impl Iterator<Item = &'a str> + Clone, options: &Options) -> bool {
    start(lines, options).is_some()
}

pub fn claims(input: &Input, options: &Options) -> bool {
    filler(input.line(), options).is_some()
        || starts(input.lines(), options)
        || heads_grid(input, options)
}

/// Reads the lines that [`claims`] found. They may turn out to be just a frame. `latest` is the
/// style of the latest grid. The result tells whether the cursor's line has been read.
pub fn read(
    input: &mut Input,
    latest: &mut Option<Style>,
    boards: &mut Boards,
    options: &Options,
) -> Result<bool> {
    let (mut labels, mut fillers) = (None, Vec::new());
    loop {
        let line = input.line();
        if let Some(style) = filler(line, options) {
            fillers.extend((fillers.len() <= grid::LIMIT.max as usize).then_some(style));
        } else if let Some(numbering) = start(input.lines(), options) {
            let mut drawing = Drawing { numbering, labels, ..Drawing::default() };
            drawing.read(input, &fillers, options)?;
            if drawing.style.0 == 1 && input.is_last_line() && boards.count > 0 {
                return Err("one square alone may be a board cut short".into());
            }
            *latest = Some(drawing.style);
            return boards.add(Format::Grid, drawing.grid.finish(options)?, options).map(|()| true);
        } else if labels.is_none() && heads_grid(input, options) {
            labels = column_labels(line);
        } else if !is_frame(line, options) {
            return add_empty(&fillers, None, boards, options).map(|()| false);
        }
        if !input.next_line()? {
            return add_empty(&fillers, *latest, boards, options).map(|()| true);
        }
    }
}

/// Fillers alone are a board if they make a square. But rows of empty cells after a board are
/// padding, and a few dashes at the end of a file of dashed grids may be a grid cut short.
fn add_empty(
    fillers: &[Style],
    latest: Option<Style>,
    boards: &mut Boards,
    options: &Options,
) -> Result {
    let Some(&style @ (width, separator, empty)) = fillers.last() else { return Ok(()) };
    let is_padding =
        empty == Some(' ') && separator != Some('|') && (boards.count > 0 || width < 3);
    if is_padding {
        Ok(())
    } else if fillers.iter().filter(|&&filler| filler == style).count() == width {
        let grid = Grid { rows: vec![vec![Cell::Empty; width]; width] };
        boards.add(Format::Grid, grid.finish(options)?, options)
    } else if latest.is_some_and(|own| width <= own.0 && (separator, empty) == (own.1, own.2)) {
        Err("this may be the start of a grid that is cut short".into())
    } else {
        Ok(())
    }
}

#[derive(Default)]
struct Drawing {
    grid: Grid,
    style: Style,
    numbering: Option<Numbering>,
    /// The number of column labels.
    labels: Option<usize>,
}

impl Drawing {
    /// Reads from the first line that is surely a row. `above` are the fillers before it.
    fn read(&mut self, input: &mut Input, above: &[Style], options: &Options) -> Result {
        self.push(input.line(), options)?;
        let width = self.grid.width();
        let above = above.iter().filter(|&&filler| self.is_own(filler)).count();
        let (mut below, mut is_parted) = (0, false);
        loop {
            let next =
                input.below().enumerate().find(|(_, line)| !line.trim_matches(' ').is_empty());
            let is_complete = above + self.grid.rows.len() + below >= width;
            let Some((gap, line)) = next.filter(|&(gap, _)| gap == 0 || !is_complete) else {
                break;
            };
            let filler = filler(line, options);
            let has_numbers = self.numbering.is_some() || !line.contains(char::is_numeric);
            if filler.is_some_and(|filler| self.is_own(filler)) {
                below += 1;
                is_parted = self.grid.is_full();
            } else if filler.is_some() || is_frame(line, options) {
                is_parted = true;
            } else if let Some(labels) = column_labels(line).filter(|_| has_numbers) {
                self.check_labels(labels)?;
                input.go_down(gap)?;
                break;
            } else if is_complete && (is_parted || self.row(line, options).is_none()) {
                break;
            } else {
                input.go_down(gap)?;
                self.pad(std::mem::take(&mut below))?;
                self.push(input.line(), options)?;
                is_parted = false;
                continue;
            }
            input.go_down(gap)?;
        }
        self.labels.map_or(Ok(()), |labels| self.check_labels(labels))?;
        // Fillers around a full grid are margins. Below a grid with none above, the last may be.
        let (missing, is_blank) = (width - self.grid.rows.len(), self.style.2 == Some(' '));
        if missing > 0 {
            let below = if above == 0 && is_blank { below.min(missing) } else { below };
            self.pad(above + below)?;
            self.grid.rows.rotate_right(above);
        }
        Ok(())
    }

    fn row(&self, line: &str, options: &Options) -> Option<Row> {
        let Some(numbering) = self.numbering else { return Row::parse(line, options.symbols) };
        let (number, row) = numbered_row(line, numbering.is_repeated, options)?;
        (number == numbering.next).then_some(row)
    }

    fn push(&mut self, line: &str, options: &Options) -> Result {
        let (rows, width) = (self.grid.rows.len(), self.grid.width());
        let row = self.row(line, options).ok_or_else(|| {
            format!("this is not the next row of the grid, which has {rows} of its {width}")
        })?;
        if let Some(numbering) = &mut self.numbering {
            numbering.next = numbering.next.wrapping_add_signed(numbering.step);
        }
        if self.style.2.is_none() {
            self.style = (row.symbols.len(), row.separator, row.empty(options.symbols));
        }
        self.grid.push(&row.symbols, options)?;
        self.pad(0)
    }

    /// Adds this many empty rows, and refuses a grid that is then too tall.
    fn pad(&mut self, rows: usize) -> Result {
        let (rows, n) = (self.grid.rows.len() + rows, self.grid.width());
        if rows > n {
            return Err(format!("the grid is {n} squares wide, so it cannot have {rows} rows"));
        }
        self.grid.rows.resize_with(rows, || vec![Cell::Empty; n]);
        Ok(())
    }

    /// Whether a filler is drawn just as an empty row of this grid would be.
    fn is_own(&self, (width, separator, empty): Style) -> bool {
        let (own_width, own_separator, own_empty) = self.style;
        (self.numbering.is_none() && (width, separator) == (own_width, own_separator))
            && (own_empty.is_none() || own_empty == empty)
    }

    fn check_labels(&self, labels: usize) -> Result {
        match self.grid.width() {
            width if width == labels => Ok(()),
            width => Err(format!("{labels} labels stand by {width} columns")),
        }
    }
}
