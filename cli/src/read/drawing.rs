//! A grid as it is drawn on lines of text or in a spreadsheet, with its frame, labels and margins.

use std::ops::Range;

use super::columns::starts_one_a_line;
use super::grid::CellRows;
use super::input::Input;
use super::record::{Place, Record};
use super::row::{self, empty_symbol, header_width, is_row, labelled, later_rows, squares};
use super::squares::claims_pairs;
use super::symbols::Cell;
use super::word::{Kind, Word};
use super::{Error, GRID, Options, Result};
use crate::position::Position;

/// The most blank lines and frame lines between two rows.
const MAX_GAP: u64 = 3;

pub fn claims(input: &Input) -> bool {
    let (head, symbols) = (input.head(), &input.options.symbols);
    let width = |line: &Record| squares(&line.words, symbols).len();
    let next = || later_rows(input).next();
    let is_matched =
        |least| width(head) >= least && next().is_some_and(|next| width(next) == width(head));
    match head.entries() {
        _ if !is_row(head, symbols) => header_width(head).is_some() && next().is_some(),
        // With `--first-column`, `3 _ _ _` is a list of columns and not a labelled row.
        words
            if input.options.first_column.is_some()
                && head.is_list()
                && words.iter().all(Word::is_entry)
                && words.iter().any(|word| word.kind == Kind::NoQueen) =>
        {
            false
        }
        _ if !head.label.is_empty() => is_matched(3),
        _ if row::is_filler(head, symbols) => !starts_one_a_line(input),
        [word] if word.is_entry() && head.words.len() == 1 => is_matched(2),
        // One entry among blank cells may be a queen, a row's label, or the top of a list.
        [word] if word.is_entry() => next().is_some_and(|next| {
            let at = head.words.iter().position(Word::is_entry).unwrap_or(0);
            let below = next.words.get(at).filter(|_| starts_one_a_line(input));
            let step = word.number().zip(below.and_then(Word::number)).map(|(a, b)| a.abs_diff(b));
            next.words.len() == head.words.len()
                && (step == Some(1) || !below.is_some_and(Word::is_entry))
        }),
        _ if row::is_decoration(head, symbols) => is_matched(2),
        // Nothing but 0s and 1s is a row of a matrix, if another line follows.
        words @ [_, _, _, ..] if words.iter().all(|word| matches!(word.number(), Some(0 | 1))) => {
            input.second().place == Place::Line
        }
        _ => !head.is_list() || !head.entries().iter().all(Word::is_entry) || next().is_some(),
    }
}

/// How a row is drawn: its width, its separator, and its symbol for an empty square.
type Style = (usize, u8, Option<char>);

#[derive(Default)]
struct Drawing {
    /// The lines that are surely rows, and their style.
    grid: CellRows,
    style: Style,
    /// The line and the style of each [filler](row::is_filler).
    fillers: Vec<(u64, Style)>,
    /// The latest row's label, if the rows have labels.
    label: Option<u64>,
    /// The number of column labels, and their line.
    header: Option<(usize, u64)>,
}

/// Reads a drawn grid. There is none if the lines turn out to be decoration.
pub fn read(input: &mut Input, options: &Options) -> Result<Option<Position>> {
    let (symbols, mut drawing) = (&options.symbols, Drawing::default());
    let (start, mut last_row) = (input.head().line, input.head().line);
    loop {
        let (head, sure_rows) = (input.head(), drawing.grid.rows.len());
        let n = options.size.map_or(usize::MAX, |size| size as usize).min(drawing.grid.width());
        let is_inside = sure_rows > 0 && sure_rows + drawing.empty_rows().count() < n;
        let is_adjoining = match sure_rows {
            0 => claims(input) && !claims_pairs(input),
            _ => {
                head.line == last_row + 1
                    && is_row(head, symbols)
                    && !row::is_decoration(head, symbols)
            }
        };
        let may_be_header = !is_inside && (head.label.is_empty() || head.line == start);
        if row::is_rule(head, symbols) {
        } else if let Some(width) = header_width(head).filter(|_| may_be_header) {
            drawing.header = Some((width, head.line));
        } else if row::is_filler(head, symbols) {
            let style = style(head, &squares(&head.words, symbols), options);
            drawing.fillers.push((head.line, style));
            if sure_rows == 0 || sure_rows < n && drawing.is_row(style) {
                last_row = head.line;
            }
        } else if is_inside || is_adjoining || head.line == start {
            drawing.push(input, options).map_err(|cause| Error::at(head.line, cause))?;
            last_row = head.line;
        } else {
            break;
        }
        // A blank line ends the drawing, unless rows are still to come.
        let (line, is_blank) = (input.head().line, input.head().entries().is_empty());
        input.skip();
        let rows = drawing.grid.rows.len() + drawing.empty_rows().count();
        let is_sheet = drawing.grid.rows.is_empty() && is_blank;
        let is_ended = input.head().line > line + 1 && rows >= drawing.grid.width() && !is_sheet;
        let is_endless = input.head().line > last_row + 1 + MAX_GAP
            || drawing.fillers.len() > 2 * GRID.max as usize;
        if input.head().place != Place::Line || is_ended || is_endless {
            break;
        }
    }
    // With no rows, the labels `0 1 2 3` may have been a list, so they get a note.
    if let Some((_, line)) =
        drawing.header.filter(|_| drawing.grid.rows.is_empty() && drawing.fillers.is_empty())
    {
        input.pass_over(line)?;
    }
    // Rows of blank cells only part boards, unless the input has nothing else.
    let is_all = start == 1 && input.is_at_end()?;
    if drawing.grid.rows.is_empty() && !is_all {
        drawing.fillers.retain(|&(_, (.., empty))| empty != Some(' '));
    }
    drawing.finish(options)
}

fn style(record: &Record, squares: &[char], options: &Options) -> Style {
    let last = record.words.last().filter(|word| record.words.len() > 1 || word.starts_cell());
    (squares.len(), last.map_or(0, |word| word.before), empty_symbol(squares, &options.symbols))
}

impl Drawing {
    fn push(&mut self, input: &Input, options: &Options) -> Result<(), String> {
        let (head, symbols) = (input.head(), &options.symbols);
        if head.words.iter().any(|word| word.is_prose(symbols)) {
            return Err(format!("expected a row of the grid, but found {}", head.quote()));
        }
        // The labels 0 and 1 look like squares, but among three labels one has another digit.
        let is_label =
            |(label, _): (u64, _)| label.to_string().contains(|c| symbols.meaning(c).is_none());
        let rows = || {
            [head].into_iter().chain(later_rows(input)).map_while(|row| labelled(row, 0, symbols))
        };
        let mut squares = squares(&head.words, symbols);
        if self.label.is_some() || self.grid.rows.is_empty() && rows().take(3).any(is_label) {
            let second = || rows().nth(1).map_or(0, |(_, next)| next.len());
            let width = if self.label.is_some() { self.grid.width() } else { second() };
            let follows =
                |&(label, _): &(u64, _)| self.label.is_none_or(|last| last.abs_diff(label) == 1);
            let row = labelled(head, width, symbols).filter(follows);
            let row = row.ok_or("this row's label does not follow the one above")?;
            (self.label, squares) = (Some(row.0), row.1);
        }
        if self.style.2.is_none() {
            self.style = style(head, &squares, options);
        }
        self.grid.push(&squares, head.line, options)
    }

    /// Whether a filler is drawn just as the grid's empty rows would be. Where empty cells are
    /// blank, a line of bare delimiters is a row whatever its width.
    fn is_row(&self, (width, separator, empty): Style) -> bool {
        let (own_width, own_separator, own_empty) = self.style;
        (self.label.is_none() && separator == own_separator)
            && (width == own_width || empty == Some(' '))
            && own_empty.is_none_or(|own| empty == Some(own))
    }

    fn empty_rows(&self) -> impl Iterator<Item = (u64, Style)> {
        self.fillers.iter().copied().filter(|&(_, style)| self.is_row(style))
    }

    fn finish(mut self, options: &Options) -> Result<Option<Position>> {
        let (Some(&(first, _)), Some(&(last, _))) = (self.grid.rows.first(), self.grid.rows.last())
        else {
            // Fillers alone are a board only if they make a square.
            let Some(&(line, style @ (n @ 2.., ..))) = self.fillers.last() else { return Ok(None) };
            let is_square = self.fillers.iter().filter(|filler| filler.1 == style).count() == n;
            let size = is_square.then(|| options.admit(n as u64)).transpose();
            return Ok(size.map_err(|cause| Error::at(line, cause))?.map(Position::new));
        };
        let width = self.grid.width();
        if let Some((labels, line)) = self.header.filter(|&(labels, _)| labels != width) {
            return Err(Error::at(line, format!("{labels} labels stand by {width} columns")));
        }
        // A full grid's fillers are margins. One between rows is a row, unless the size is known.
        let size = options.size.map(|size| size as usize).filter(|_| self.style.2 == Some(' '));
        let is_complete = self.grid.rows.len() == size.unwrap_or(width);
        for (line, (found, _, empty)) in self.empty_rows().collect::<Vec<_>>() {
            if !is_complete || size.is_none() && (first..last).contains(&line) {
                let row = vec![empty.unwrap_or(' '); found];
                self.grid.push(&row, line, options).map_err(|cause| Error::at(line, cause))?;
            }
        }
        self.grid.rows.sort_by_key(|&(line, _)| line);
        if let Some(n) = size {
            let cause = format!("cannot tell which cells are margins around the {n}×{n} board");
            self.grid = without_margins(&self.grid, n).ok_or(Error::at(first, cause))?;
        }
        self.grid.finish(options).map(Some)
    }
}

/// The n×n part of a sheet that holds all its queens and blocked squares, if there is just one.
fn without_margins(grid: &CellRows, n: usize) -> Option<CellRows> {
    let window = |is_used: Vec<bool>| -> Option<Range<usize>> {
        let earliest =
            is_used.iter().rposition(|&used| used).map_or(0, |last| (last + 1).saturating_sub(n));
        let latest =
            is_used.iter().take_while(|&&used| !used).count().min(is_used.len().saturating_sub(n));
        (earliest == latest).then_some(latest..is_used.len().min(latest + n))
    };
    let is_used = |column| grid.rows.iter().any(|(_, cells)| cells[column] != Cell::Empty);
    let columns = window((0..grid.width()).map(is_used).collect())?;
    let rows = window(
        grid.rows.iter().map(|(_, cells)| cells.iter().any(|&cell| cell != Cell::Empty)).collect(),
    )?;
    let cut = |(line, cells): &(u64, Vec<Cell>)| (*line, cells[columns.clone()].to_vec());
    Some(CellRows { rows: grid.rows[rows].iter().map(cut).collect() })
}
