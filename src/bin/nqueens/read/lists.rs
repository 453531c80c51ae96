//! Lists, in brackets or bare. The entries of an innermost list tell what it is: the columns of a
//! board, its squares, its rows as strings, or one row of a matrix.

use super::columns::{self, Columns};
use super::grid::{self, Grid};
use super::row::{BLANK, Row, spelled_cell};
use super::squares::Squares;
use super::text::Text;
use super::tokens::{Token, Tokens, closer, words};
use super::{Options, Result};
use crate::notation::Algebraic;
use crate::position::Position;

/// A list of matrices is three deep.
const MAX_DEPTH: usize = 4;

/// How a list without brackets is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// On one line.
    Across,
    /// One entry a line.
    Down,
    /// One word, with a digit for each row.
    Digits,
}

/// The entries of one board.
enum Entries {
    Columns(Columns),
    Squares(Squares),
    Rows(Grid),
}

impl Entries {
    /// The kind of list that starts with the latest word.
    fn starting(tokens: &Tokens) -> Self {
        let word = &tokens.word;
        let is_bits = tokens.quoted && word.len() > 3 && word.bytes().all(|b| b"01".contains(&b));
        if columns::is_entry(word) && !is_bits {
            Self::Columns(Columns::default())
        } else if Algebraic::parse(word).is_some() {
            Self::Squares(Squares::default())
        } else {
            Self::Rows(Grid::default())
        }
    }

    #[inline]
    fn push(&mut self, tokens: &Tokens, options: &Options) -> Result<()> {
        let (word, line) = (&tokens.word, tokens.text.line());
        match self {
            Self::Columns(_) if tokens.gap => Err(missing_entry(tokens)),
            Self::Columns(columns) => columns.push(word, line, options),
            Self::Squares(squares) => squares.push(word, line, options),
            Self::Rows(grid) => grid.push(&Row::split(word, &options.symbols).cells, line, options),
        }
    }

    fn finish(self, line: u64, options: &Options) -> Result<Position> {
        match self {
            Self::Columns(columns) => columns.finish(line, options),
            Self::Squares(squares) => squares.finish(line, options),
            Self::Rows(grid) => grid.finish(),
        }
    }
}

fn missing_entry(tokens: &Tokens) -> super::Error {
    tokens.text.error("an entry of the list is empty; write -1 for a row that has no queen")
}

/// Reads a list that has no brackets.
pub fn read_bare(text: &mut Text, options: &Options, layout: Layout) -> Result<Position> {
    let line = text.line();
    let mut tokens = Tokens::bare(text);
    let first = tokens.next()?;
    if first != Token::Word {
        return Err(tokens.unexpected(first, "a column or a square"));
    }
    // Empty cells before the first entry are a spreadsheet's padding.
    tokens.gap = false;
    let mut entries = match Entries::starting(&tokens) {
        // A stray word before numbers is best named as such.
        Entries::Rows(_)
            if tokens.word.contains(char::is_alphanumeric) && has_digits(&mut tokens)? =>
        {
            Entries::Columns(Columns::default())
        }
        entries => entries,
    };
    if layout == Layout::Digits {
        for digit in std::mem::take(&mut tokens.word).chars() {
            tokens.word = digit.into();
            entries.push(&tokens, options)?;
        }
    } else {
        entries.push(&tokens, options)?;
    }
    let mut line_is_full = layout != Layout::Across;
    loop {
        match tokens.next()? {
            Token::Word if !line_is_full => {
                entries.push(&tokens, options)?;
                line_is_full = layout != Layout::Across;
            }
            Token::LineEnd if layout == Layout::Down && continues_down(tokens.text)? => {
                line_is_full = false;
            }
            Token::LineEnd | Token::End => return entries.finish(line, options),
            other if line_is_full => return Err(tokens.unexpected(other, "one entry a line")),
            other => return Err(tokens.unexpected(other, "a column or a square")),
        }
    }
}

fn has_digits(tokens: &mut Tokens) -> Result<bool> {
    Ok(tokens.text.line_ahead(0)?.is_some_and(|rest| rest.contains(|c: char| c.is_ascii_digit())))
}

fn continues_down(text: &mut Text) -> Result<bool> {
    Ok(text.line_ahead(0)?.and_then(|line| words(line).next()).is_some_and(is_entry))
}

/// Whether the word is a column, the mark of an open row, or a square.
pub fn is_entry(word: &str) -> bool {
    columns::is_entry(word) || Algebraic::parse(word).is_some()
}

/// The brackets that are open around the cursor, each as the one that closes it.
#[derive(Default)]
pub struct Nesting(Vec<u8>);

impl Nesting {
    pub fn is_open(&self) -> bool {
        !self.0.is_empty()
    }

    /// Reads to the end of the next board, or else of the outermost list. Sets `start` to the
    /// board's first line.
    pub fn next_board(
        &mut self,
        text: &mut Text,
        options: &Options,
        start: &mut u64,
    ) -> Result<Option<Position>> {
        let mut tokens = Tokens::bracketed(text);
        let mut opened = None;
        let board = loop {
            match (tokens.next()?, opened.take()) {
                (Token::Open(_), _) if self.0.len() == MAX_DEPTH => {
                    return Err(tokens.text.error("the lists are nested too deeply to be boards"));
                }
                (Token::Open(close), _) => {
                    self.0.push(close);
                    (opened, *start) = (Some(close), tokens.text.line());
                }
                (Token::Word, Some(close)) => {
                    self.0.pop();
                    break Some(self.innermost(&mut tokens, close, *start, options)?);
                }
                (Token::Close(_), Some(_)) if self.0.len() > 1 => {
                    return Err(tokens.text.error("this board is an empty list"));
                }
                (Token::Close(close), _) if self.0.last() == Some(&close) => {
                    self.0.pop();
                    if !self.is_open() {
                        break None;
                    }
                }
                (other, _) => return Err(tokens.unexpected(other, "a list or a closing bracket")),
            }
        };
        if !self.is_open() {
            let punctuation = tokens.text.span(0, |byte| b" \t,;.".contains(&byte))?;
            tokens.text.advance(punctuation);
        }
        Ok(board)
    }

    /// Reads the list whose first word has just been read, and its sisters if it is a matrix's row.
    fn innermost(
        &self,
        tokens: &mut Tokens,
        close: u8,
        line: u64,
        options: &Options,
    ) -> Result<Position> {
        let mut entries = Entries::starting(tokens);
        let (cells, mut token) = read_cells(tokens)?;
        let closed = token == Token::Close(close);
        let is_list = matches!(entries, Entries::Columns(_))
            && cells.iter().all(|cell| columns::is_entry(&cell.to_string()));
        if closed && (!is_list || cells.len() > 1 && at_list(tokens)?) {
            return self.matrix(tokens, &cells, line, options);
        }
        for cell in cells {
            match &mut entries {
                Entries::Columns(columns) => columns.push(&cell.to_string(), line, options)?,
                _ => return Err(tokens.unexpected(token, "one square of a row")),
            }
        }
        while token == Token::Word {
            entries.push(tokens, options)?;
            token = tokens.next()?;
        }
        if token != Token::Close(close) {
            return Err(tokens.unexpected(token, &format!("an entry or `{}`", char::from(close))));
        }
        entries.finish(line, options)
    }

    fn matrix(
        &self,
        tokens: &mut Tokens,
        first_row: &[char],
        line: u64,
        options: &Options,
    ) -> Result<Position> {
        let mut grid = Grid::default();
        grid.push(first_row, line, options)?;
        // Rows with no list around them may be followed by those of another board.
        while (self.is_open() && first_row.len() > 1 || !grid.is_full()) && at_list(tokens)? {
            let open = tokens.next()?;
            let (cells, token) = match tokens.next()? {
                Token::Word => read_cells(tokens)?,
                other => return Err(tokens.unexpected(other, "one square of a row")),
            };
            if !matches!((open, token), (Token::Open(a), Token::Close(b)) if a == b) {
                let mut error = tokens.unexpected(token, "one square of a row");
                error.cause += if first_row.len() == 2 { columns::PAIRS_HINT } else { "" };
                return Err(error);
            }
            grid.push(&cells, tokens.text.line(), options)?;
        }
        grid.finish()
    }
}

fn at_list(tokens: &mut Tokens) -> Result<bool> {
    Ok(tokens.peek()?.and_then(closer).is_some())
}

/// Takes words, from the latest on, while each could be one square. Gives the token after them.
fn read_cells(tokens: &mut Tokens) -> Result<(Vec<char>, Token)> {
    let (mut cells, mut token) = (Vec::new(), Token::Word);
    while token == Token::Word && cells.len() <= grid::LIMIT.max as usize {
        let word = tokens.word.trim();
        let mut symbols = word.chars();
        cells.push(match (symbols.next(), symbols.as_str(), spelled_cell(word)) {
            (.., Some(cell)) => cell,
            (None, ..) => BLANK,
            (Some('2'..='9'), ..) => break,
            (Some(symbol), "", _) | (Some(symbol @ ('0' | '1')), ".", _) => symbol,
            _ => break,
        });
        if tokens.gap {
            return Err(missing_entry(tokens));
        }
        token = tokens.next()?;
    }
    Ok((cells, token))
}
