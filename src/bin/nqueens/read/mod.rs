//! Boards from text, in whatever format its content shows.
//!
//! Bytes pass through [`decode`] into [`text`], which counts lines and bounds what is read.
//! Between boards, [`recognise`] looks at the next line and picks a reader: [`drawing`], [`fen`],
//! [`statements`], or [`lists`], whose entries go to [`columns`], [`squares`] or [`grid`].

mod columns;
mod decode;
mod drawing;
mod fen;
mod grid;
mod lists;
mod recognise;
mod row;
mod squares;
mod statements;
mod symbols;
mod text;
mod tokens;

use std::fmt;
use std::io::Read;

pub use symbols::Symbols;

use crate::position::{Limit, Position};
use recognise::Line;
use text::Text;

/// The most lines of prose before a board.
const MAX_TITLES: u32 = 20;

/// The most bytes of prose, comments, frames and blank lines before a board.
const MAX_PREAMBLE_BYTES: u64 = 1 << 20;

/// What the user has said about the input.
#[derive(Clone)]
pub struct Options {
    /// The largest board to take.
    pub limit: Limit,
    /// The size of every board.
    pub size: Option<u32>,
    /// The number of the leftmost column in a list of columns.
    pub first_column: Option<u32>,
    /// Whether the boards are meant to have a queen in every row.
    pub finished: bool,
    /// What the characters of a grid mean.
    pub symbols: Symbols,
}

impl Options {
    /// Gives back the size of a board if it is within the limit and as stated.
    fn admit(&self, n: u64) -> std::result::Result<u32, String> {
        match self.size {
            Some(size) if u64::from(size) != n => {
                Err(format!("this board has size {n}, but the size was given as {size}"))
            }
            _ => self.limit.admit(n),
        }
    }
}

/// Why the input was refused.
#[derive(Debug)]
pub struct Error {
    /// The line, from 1, unless the cause is the input as a whole.
    line: Option<u64>,
    cause: String,
}

impl Error {
    fn at(line: u64, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    fn overall(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

type Result<T> = std::result::Result<T, Error>;

/// The start of some input, quoted for a message.
fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}...`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// Reads one board after another, and holds only the current one.
pub struct Reader<'a> {
    text: Text<'a>,
    /// The user's options, with the size that the input last stated if they gave none.
    options: Options,
    given_size: Option<u32>,
    nesting: lists::Nesting,
    /// The line on which the latest board began.
    start: u64,
    /// Whether there has been a board, or a list with none in it.
    had_content: bool,
}

impl<'a> Reader<'a> {
    /// A reader at the start of `input`.
    pub fn new(input: Box<dyn Read + 'a>, options: Options) -> Self {
        let (text, nesting) = (Text::new(input), lists::Nesting::default());
        Self { text, given_size: options.size, options, nesting, start: 1, had_content: false }
    }

    /// The board of an input that must hold exactly one.
    pub fn only_board(mut self) -> Result<Position> {
        let board = self.next_board()?.ok_or_else(|| Error::overall("the list is empty"))?;
        let first = self.start;
        match self.next_board()? {
            None => Ok(board),
            Some(_) => Err(Error::at(
                self.start,
                format!("a second board follows that of line {first}; only check takes several"),
            )),
        }
    }

    /// The next board, or `None` after the last.
    pub fn next_board(&mut self) -> Result<Option<Position>> {
        self.text.start_board();
        let mut skipped = Skipped::default();
        loop {
            self.start = self.text.line();
            let board = if self.nesting.is_open() {
                self.nesting.next_board(&mut self.text, &self.options, &mut self.start)?
            } else {
                match recognise::next_line(&mut self.text, &self.options)? {
                    Some(line) => self.read(line, &mut skipped)?,
                    None => return self.end(skipped),
                }
            };
            if board.is_some() {
                self.had_content = true;
                return Ok(board);
            }
            if skipped.titles > MAX_TITLES || self.text.board_bytes() > MAX_PREAMBLE_BYTES {
                return Err(skipped.refusal(self.start));
            }
        }
    }

    /// Reads what starts on this line, and gives the board if that was one.
    fn read(&mut self, line: Line, skipped: &mut Skipped) -> Result<Option<Position>> {
        let (text, options) = (&mut self.text, &mut self.options);
        match line {
            Line::Grid => return drawing::read(text, options),
            Line::Fen => return fen::read(text, options).map(Some),
            Line::Statements => return statements::read(text, options).map(Some),
            Line::Entries(layout) => return lists::read_bare(text, options, layout).map(Some),
            Line::List => {
                self.had_content = true;
                return self.nesting.next_board(text, options, &mut self.start);
            }
            Line::Label(length) => {
                text.advance(length);
                return Ok(None);
            }
            Line::Size(n) => {
                options.size = self.given_size;
                options.size = Some(options.admit(n).map_err(|cause| text.error(cause))?);
                *skipped = Skipped { size: options.size, ..Skipped::default() };
            }
            Line::Title(title) => {
                skipped.titles += 1;
                skipped.first_title.get_or_insert((text.line(), title));
            }
            Line::Blank => {}
        }
        text.skip_line().map(|()| None)
    }

    fn end(&mut self, skipped: Skipped) -> Result<Option<Position>> {
        let had_content = std::mem::replace(&mut self.had_content, true);
        match (skipped.size, &skipped.first_title) {
            _ if had_content => Ok(None),
            (Some(n), None) => Ok(Some(Position::new(n))),
            (None, None) => {
                Err(Error::overall("the input is empty, or holds nothing but comments and frames"))
            }
            (_, Some(_)) => Err(skipped.refusal(self.start)),
        }
    }
}

/// What has been passed over on the way to a board.
#[derive(Default)]
struct Skipped {
    /// A stated size. With nothing after it, it stands for the empty board.
    size: Option<u32>,
    titles: u32,
    first_title: Option<(u64, String)>,
}

impl Skipped {
    fn refusal(self, line: u64) -> Error {
        match self.first_title {
            Some((line, title)) => Error::at(
                line,
                format!("{title} is no board, and none follows within {MAX_TITLES} lines of text"),
            ),
            None => Error::at(line, format!("no board within {MAX_PREAMBLE_BYTES} bytes")),
        }
    }
}
