//! The text, with a cursor and a few lines of lookahead. No input can make it fill memory.

use std::io::{self, BufRead, BufReader, Read};
use std::iter;

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::options::Result;

/// The most of a line that can be seen at once. Only lists, brackets and FEN may be longer.
pub const LINE_BYTES: usize = 64 << 10;

/// The lookahead ends at the first of these two limits.
const LINES_AHEAD: usize = 12;
const BYTES_AHEAD: usize = 4 * LINE_BYTES;

/// The most blank lines and frames in a row.
const MAX_IDLE_LINES: u32 = 1 << 20;

pub struct Input<'a> {
    /// The number of the cursor's line.
    pub number: u64,
    /// What is not yet in `text`. It is `None` once the input has ended.
    source: Option<Box<dyn BufRead + 'a>>,
    text: String,
    /// Where the cursor is in `text`, and where its line ends, as far as that has arrived.
    at: usize,
    end: usize,
    /// The line ends in `text` after the cursor.
    line_ends: usize,
    /// The carriage returns that wait to see if a line feed follows.
    returns: usize,
    idle_lines: u32,
}

impl<'a> Input<'a> {
    pub fn new(bytes: impl Read + 'a) -> Result<Self> {
        let text =
            DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).build(bytes);
        let source = Box::new(BufReader::with_capacity(LINE_BYTES, text));
        let mut input = Self { source: Some(source), ..Self::of_line("") };
        input.advance(0).map(|()| input)
    }

    /// The input that is just this line, such as a cell of a sheet.
    pub fn of_line(line: &str) -> Self {
        let (text, end) = (line.to_owned(), line.len());
        Self { number: 1, source: None, text, at: 0, end, line_ends: 0, returns: 0, idle_lines: 0 }
    }

    /// The rest of the cursor's line, or the start of that if it [is long](Self::is_long).
    #[inline]
    pub fn line(&self) -> &str {
        clip(&self.text[self.at..self.end], LINE_BYTES)
    }

    pub fn is_long(&self) -> bool {
        self.end - self.at > LINE_BYTES
    }

    /// Whether the cursor's line has no line end, and so may have been cut off.
    pub fn is_last_line(&self) -> bool {
        self.line_ends == 0 && !self.is_long()
    }

    /// The next few lines after the cursor's.
    pub fn below(&self) -> impl Iterator<Item = &str> + Clone {
        let window = clip(&self.text[self.at..], BYTES_AHEAD);
        let lines = window.get(self.end - self.at + 1..).unwrap_or_default().split_terminator('\n');
        lines.take(LINES_AHEAD - 1).map(|line| clip(line, LINE_BYTES))
    }

    /// The cursor's line and the next few.
    pub fn lines(&self) -> impl Iterator<Item = &str> + Clone {
        iter::once(self.line()).chain(self.below())
    }

    /// Moves the cursor along its line.
    #[inline]
    pub fn advance(&mut self, bytes: usize) -> Result {
        self.at += bytes;
        while self.line_ends < LINES_AHEAD
            && self.text.len() - self.at <= BYTES_AHEAD
            && self.source.is_some()
        {
            self.fill().map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    /// Moves the cursor to the start of the next line, and tells whether there is one.
    pub fn next_line(&mut self) -> Result<bool> {
        if self.is_long() {
            return Err(format!("only a list or a FEN may be longer than {LINE_BYTES} bytes"));
        } else if self.end + 1 >= self.text.len() && self.source.is_none() {
            self.at = self.end;
            return Ok(false);
        }
        (self.at, self.line_ends) = (self.end + 1, self.line_ends - 1);
        self.number += 1;
        self.find_end(self.at);
        self.advance(0)?;
        let is_idle = !self.line().contains(|c: char| c.is_alphanumeric() || ".#".contains(c));
        self.idle_lines = if is_idle { self.idle_lines + 1 } else { 0 };
        if self.idle_lines > MAX_IDLE_LINES {
            return Err(format!("no board within {MAX_IDLE_LINES} lines"));
        }
        Ok(true)
    }

    /// Moves the cursor down to the line that is at this index [`below`](Self::below).
    pub fn go_down(&mut self, index: usize) -> Result {
        (0..=index).try_for_each(|_| self.next_line().map(drop))
    }

    fn find_end(&mut self, from: usize) {
        self.end = self.text[from..].find('\n').map_or(self.text.len(), |length| from + length);
    }

    #[cold]
    fn fill(&mut self) -> io::Result<()> {
        let Some(source) = &mut self.source else { return Ok(()) };
        if self.at > BYTES_AHEAD {
            self.text.drain(..self.at);
            (self.at, self.end) = (0, self.end - self.at);
        }
        // The decoder hands over whole characters.
        let block = str::from_utf8(source.fill_buf()?).map_err(io::Error::other)?;
        let (start, length) = (self.text.len(), block.len());
        if block.is_ascii() && !block.contains('\r') && self.returns == 0 {
            self.text += block;
        } else {
            for character in block.chars().chain((length == 0).then_some('\n')) {
                match character {
                    '\r' if self.returns < LINES_AHEAD => self.returns += 1,
                    '\r' => self.text.push('\n'),
                    // Python on Windows may end a row of CSV with CR CR LF.
                    '\n' => self.text.push('\n'),
                    _ => self.text.extend(iter::repeat_n('\n', self.returns)),
                }
                if character != '\r' {
                    self.returns = 0;
                    push_plain(character, &mut self.text);
                }
            }
        }
        source.consume(length);
        self.source.take_if(|_| length == 0);
        self.line_ends += self.text[start..].bytes().filter(|&byte| byte == b'\n').count();
        self.find_end(self.end);
        Ok(())
    }
}

#[inline]
fn clip(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}

/// Appends the ASCII that a character looks like. Nothing becomes `"` or `\`, which would change
/// where a string of JSON or CSV ends.
pub fn push_plain(character: char, text: &mut String) {
    match character {
        // Marks of no width, emoji selectors, and the end mark of DOS.
        '\n' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{fe0e}' | '\u{fe0f}' | '\u{1a}' => {}
        ' '..='~' | '\t' | '＼' => text.push(character),
        '…' => text.push_str("..."),
        '“' | '”' | '„' | '‘' | '’' | '＂' => text.push('\''),
        '‐'..='―' | '−' => text.push('-'),
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => text.push('|'),
        '─'..='╿' => text.push('='),
        '！'..='～' => text.push(char::from((u32::from(character) - 0xfee0) as u8)),
        _ => text.push(if character.is_whitespace() { ' ' } else { character }),
    }
}
