//! What starts on a line between boards, judged by that line and the one after it.
//!
//! Only prose is ever passed over. A line that looks at all like a board goes to a reader, which
//! takes it or names its fault.

use super::columns::{self, is_digit_list};
use super::lists::{Layout, is_entry};
use super::row::{Row, has_boxed_cells, header_width, is_row, is_rule, spelled_cell};
use super::symbols::Symbols;
use super::text::Text;
use super::tokens::{closer, number, without_comment, words};
use super::{Options, Result, excerpt, fen, statements};
use crate::notation::Algebraic;

/// The words that may label a board on its line, as in `Solution 2: 2 0 3 1`.
const LABELS: [&str; 15] = [
    "answer",
    "board",
    "boards",
    "cols",
    "columns",
    "fen",
    "grid",
    "output",
    "position",
    "puzzle",
    "q",
    "queens",
    "result",
    "solution",
    "solutions",
];

pub enum Line {
    /// Nothing, or a comment.
    Blank,
    /// Prose, with an excerpt of it.
    Title(String),
    /// The size of the boards that follow.
    Size(u64),
    /// A label of this many bytes, before a board.
    Label(usize),
    Grid,
    Fen,
    Statements,
    /// A list in brackets.
    List,
    /// A list without brackets.
    Entries(Layout),
}

/// What the cursor's line is, or `None` at the end of the input.
pub fn next_line(text: &mut Text, options: &Options) -> Result<Option<Line>> {
    let Some(line) = text.line_ahead(0)? else { return Ok(None) };
    let line = without_comment(line).to_owned();
    classify(&line, text, options).map(Some)
}

fn classify(line: &str, text: &mut Text, options: &Options) -> Result<Line> {
    let symbols = &options.symbols;
    let trimmed = line.trim();
    if line.trim_matches(' ').is_empty() || is_comment(trimmed, symbols) {
        return Ok(Line::Blank);
    }
    if let Some(n) = statements::stated_size(line).or_else(|| dimensions(trimmed)) {
        return Ok(Line::Size(n));
    }
    if is_object(trimmed, text, symbols)? || statements::is_statement(line) {
        return Ok(Line::Statements);
    }
    if trimmed.bytes().next().and_then(closer).is_some() && !has_boxed_cells(line) {
        let first = words(line).next().unwrap_or_default();
        let is_title = is_prose(first, symbols) && !is_entry(first) && !line.contains(['"', '\'']);
        return Ok(if is_title { Line::Title(excerpt(line)) } else { Line::List });
    }
    if fen::is_fen(line) {
        return Ok(Line::Fen);
    }
    if is_numbering(trimmed) {
        return Ok(Line::Title(excerpt(line)));
    }
    if let Some(word) = lone_word(line)
        && is_lone_entry(word, text, options)?
    {
        if let Some(kind) = lone_entry(word, line, text, options)? {
            return Ok(kind);
        }
    } else if is_row_strings(line, symbols) {
        return Ok(Line::Entries(Layout::Across));
    }
    if starts_grid(line, text, symbols)? {
        return Ok(Line::Grid);
    }
    if let Some(length) = label(line, text)? {
        return Ok(Line::Label(length));
    }
    if is_mostly_entries(line) && lone_word(line).is_none_or(columns::is_entry) {
        return Ok(Line::Entries(Layout::Across));
    }
    if is_prose(line, symbols) || is_date(trimmed) {
        return Ok(Line::Title(excerpt(line)));
    }
    if words(line).next().is_some_and(|word| !word.contains(|c: char| c.is_ascii_digit())) {
        // Its reader says how to explain the symbols.
        return Ok(Line::Grid);
    }
    Err(text.error(format!("{} is not a board in any format that is read", excerpt(line))))
}

/// The next line that is not blank or a part of a frame, if it is near.
pub fn following_line(text: &mut Text, symbols: &Symbols) -> Result<Option<String>> {
    for later in 1..=3 {
        let Some(line) = text.line_ahead(later)?.map(without_comment) else { break };
        let is_divider = || line.contains("--") && line.chars().all(|c| "-| ".contains(c));
        if !line.trim().is_empty() && !is_rule(line, symbols) && !is_divider() {
            return Ok(Some(line.to_owned()));
        }
    }
    Ok(None)
}

/// Whether the line holds a word: two letters running that are not both likely to be squares.
pub fn is_prose(line: &str, symbols: &Symbols) -> bool {
    let is_word = |run: &str| {
        run.chars().count() >= 2
            && !run.chars().all(|letter| symbols.is_plausible(letter))
            && spelled_cell(run).is_none()
    };
    line.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
}

/// A comment that [`without_comment`] leaves, since no word follows its mark.
fn is_comment(line: &str, symbols: &Symbols) -> bool {
    let is_marked = line.starts_with(['#', '$', '%']) && line[1..].starts_with(' ');
    matches!(line, "#" | "$" | "%") || is_marked && !is_row(line, symbols)
}

/// The size in `8x8`.
fn dimensions(line: &str) -> Option<u64> {
    let (rows, columns) = line.split_once(['x', 'X', '×'])?;
    let n = rows.trim().parse().ok()?;
    (n > 1 && columns.trim() == rows.trim() && !rows.starts_with('0')).then_some(n)
}

fn is_object(line: &str, text: &mut Text, symbols: &Symbols) -> Result<bool> {
    Ok(match line {
        "{" => following_line(text, symbols)?.is_some_and(|next| next.contains(':')),
        _ => line.starts_with('{') && line.contains(':'),
    })
}

/// `#2`, `2:` or `2)` above a board.
fn is_numbering(line: &str) -> bool {
    let digits = line.strip_prefix('#').or_else(|| line.strip_suffix([':', ')']));
    // `#0100` is a row that starts with a blocked square.
    let could_be_row = |digits: &str| digits.len() > 2 && digits.chars().all(|c| "01".contains(c));
    digits.is_some_and(|digits| digits.parse::<u64>().is_ok() && !could_be_row(digits))
}

/// `2024-01-31` or `31/01/2024`, perhaps with a time.
fn is_date(line: &str) -> bool {
    let first = words(line).next().unwrap_or_default();
    let parts = first.split(['-', '/', '.']).map(|part| part.parse::<u16>().map(|_| part.len()));
    matches!(parts.collect::<Vec<_>>()[..], [Ok(4), Ok(_), Ok(_)] | [Ok(_), Ok(_), Ok(2 | 4)])
}

fn lone_word(line: &str) -> Option<&str> {
    let mut words = words(line);
    words.next().filter(|_| words.next().is_none())
}

/// `Sheet1` is a title, unless the board is wide enough to have that file or a square follows.
fn is_lone_entry(word: &str, text: &mut Text, options: &Options) -> Result<bool> {
    let Some(square) = Algebraic::parse(word) else { return Ok(columns::is_entry(word)) };
    let two_letters = 26 * 27;
    Ok(square.file < options.size.unwrap_or(0).max(two_letters)
        || text.line_ahead(1)?.and_then(lone_word).and_then(Algebraic::parse).is_some())
}

/// A line with one entry: the top of a list, a board as digits, a size, or else a row of a grid.
fn lone_entry(word: &str, line: &str, text: &mut Text, options: &Options) -> Result<Option<Line>> {
    let symbols = &options.symbols;
    let below = text.line_ahead(1)?.map(without_comment).and_then(lone_word).map(str::to_owned);
    let below = below.filter(|below| is_entry(below));
    let next = following_line(text, symbols)?;
    let width = |line: &str| Row::split(line, symbols).cells.len();
    let is_drawn = is_row(line, symbols) && width(line) > 1;
    let Some(value) = number(word) else {
        let is_square = Algebraic::parse(word).is_some();
        let is_list = is_square || below.is_some() || word.len() > 1;
        let starts_rows = is_drawn && next.is_some_and(|next| width(&next) == width(line));
        return Ok((is_list && !starts_rows).then_some(Line::Entries(Layout::Down)));
    };
    let next_width = next.as_deref().filter(|next| is_row(next, symbols)).map(width);
    Ok(Some(if value > 1 && next_width == Some(value as usize) && !word.starts_with('0') {
        Line::Size(value)
    } else if is_drawn && next_width.is_some_and(|width| width > 1)
        || header_width(line).is_some() && next_width == Some(word.len())
    {
        Line::Grid
    } else if is_digit_list(word) && below.as_ref().is_none_or(|below| is_digit_list(below)) {
        Line::Entries(Layout::Digits)
    } else if value <= 1 || below.is_some_and(|below| columns::is_entry(&below)) {
        Line::Entries(Layout::Down)
    } else if value < 1000 || next.is_some_and(|next| words(&next).count() > 1) {
        Line::Size(value)
    } else {
        let cause = format!("{word} is not a list of columns; for a size, write `n = {word}`");
        return Err(text.error(cause));
    }))
}

/// A whole grid on one line: `.Q.., ...Q, Q..., ..Q.`
fn is_row_strings(line: &str, symbols: &Symbols) -> bool {
    let is_string =
        |word: &str| word.chars().all(|c| !c.is_ascii_digit() && symbols.is_plausible(c));
    let n = words(line).take_while(|word| is_string(word)).count();
    n > 2
        && words(line).all(|word| is_string(word) && word.chars().count() == n)
        && Row::split(line, symbols).filler().is_none()
}

fn starts_grid(line: &str, text: &mut Text, symbols: &Symbols) -> Result<bool> {
    let has_digits = line.contains(|symbol: char| symbol.is_ascii_digit());
    let is_header = header_width(line).is_some();
    if !(is_header || is_rule(line, symbols) || is_row(line, symbols)) {
        return Ok(false);
    }
    if !has_digits {
        return Ok(true);
    }
    // Digits could also be a list of columns, which would not have a row below it.
    let is_bits = !is_header
        && words(line).count() > 2
        && words(line).all(|word| number(word).is_some_and(|bit| bit <= 1));
    Ok(match following_line(text, symbols)? {
        Some(next) => is_bits || is_row(&next, symbols),
        None => !is_header && !words(line).all(is_entry) && !line.contains([':', '=', '[']),
    })
}

/// The length of a label that a board follows. An unknown label could change what the board means.
fn label(line: &str, text: &Text) -> Result<Option<usize>> {
    let numbered = || line.find(['.', ')']).filter(|&end| line[end + 1..].starts_with(' '));
    let numbered = || numbered().filter(|&end| line[..end].trim().parse::<u64>().is_ok());
    let Some(end) = line.find([':', '=']).or_else(numbered) else { return Ok(None) };
    let (name, rest) = (&line[..end], line[end + 1..].trim());
    let is_data = |word: &str| is_entry(word) || word.chars().all(|c| ".Qq#".contains(c));
    let is_board = fen::is_fen(rest)
        || rest.bytes().next().and_then(closer).is_some() && words(rest).all(is_data)
        || is_mostly_entries(rest) && words(rest).count() >= 4
        || words(rest).next().is_some() && words(rest).all(|w| Algebraic::parse(w).is_some());
    let is_known = |word: &str| {
        word.trim_start_matches('#').parse::<u64>().is_ok()
            || LABELS.iter().any(|label| word.eq_ignore_ascii_case(label))
    };
    match (is_board, words(name).all(is_known)) {
        (false, _) => Ok(None),
        (true, true) => Ok(Some(end + 1)),
        (true, false) => Err(text.error(format!(
            "cannot tell what the label {} means; remove it if the board lists queens",
            excerpt(name)
        ))),
    }
}

/// Whether the line is a list, if perhaps a mistyped one. Its first words are enough to tell.
fn is_mostly_entries(line: &str) -> bool {
    let words = || words(line).take(64);
    let entries = words().filter(|word| is_entry(word)).count();
    let is_led = words().next().is_some_and(is_entry);
    // Dots and dashes alone are a row of a grid, or the trimming of a title.
    let is_telling = |word: &str| is_entry(word) && word.contains(char::is_alphanumeric);
    words().any(is_telling) && 2 * entries > words().count() && (is_led || entries >= 3)
}
