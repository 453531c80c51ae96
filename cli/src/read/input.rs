//! The text, with a cursor and a few lines of lookahead. No input can make it fill memory.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::options::Result;
use super::words::plain_form;

/// The most of a line that can be seen at once. Only lists, brackets and FEN may be longer.
pub const LINE_BYTES: usize = 64 << 10;
const BYTES_AHEAD: usize = 2 * LINE_BYTES;
const MAX_IDLE_LINES: u32 = 1 << 20;

#[derive(Default)]
pub struct Input<'a> {
    /// The number of lines above the cursor's, and how many of the latest were blank or frames.
    pub lines_above: u64,
    idle_lines: u32,
    /// What is not yet in `text`. It is `None` once the input has ended.
    source: Option<Box<dyn BufRead + 'a>>,
    is_after_return: bool,
    text: String,
    /// Where the cursor is in `text`, and where its line ends, as far as that has arrived.
    at: usize,
    end: usize,
}

impl<'a> Input<'a> {
    pub fn new(bytes: impl Read + 'a) -> Result<Self> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes);
        let mut input = Self { source: Some(Box::new(BufReader::new(text))), ..Self::default() };
        input.advance(0).map(|()| input)
    }

    pub fn of_line(line: &str) -> Self {
        Self { text: line.into(), end: line.len(), ..Self::default() }
    }

    /// The rest of the cursor's line, or the start of that if it is long.
    pub fn line(&self) -> &str {
        clip(&self.text[self.at..self.end], LINE_BYTES)
    }

    pub fn is_long(&self) -> bool {
        self.end - self.at > LINE_BYTES
    }

    /// Whether the cursor's line has no line end, and so may have been cut off.
    pub fn is_cut(&self) -> bool {
        self.end == self.text.len()
    }

    /// The next few lines after the cursor's.
    pub fn below(&self) -> impl Iterator<Item = &str> + Clone {
        let window = clip(&self.text[self.at..], BYTES_AHEAD);
        window.get(self.end - self.at + 1..).unwrap_or_default().lines().take(12)
    }

    /// Moves the cursor along its line.
    pub fn advance(&mut self, bytes: usize) -> Result {
        self.at += bytes;
        while self.text.len() - self.at <= BYTES_AHEAD && self.source.is_some() {
            self.fill().map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    /// Moves the cursor past any spaces, and gives the rest of its line.
    pub fn skip_spaces(&mut self) -> Result<&str> {
        self.advance(self.line().len() - self.line().trim_start().len())?;
        ensure!(!self.line().starts_with(char::is_whitespace), "a gap is too long");
        Ok(self.line())
    }

    /// Moves the cursor to the start of the next line, and tells whether there is one.
    pub fn next_line(&mut self) -> Result<bool> {
        ensure!(!self.is_long(), "only a list or a FEN may be longer than {LINE_BYTES} bytes");
        ensure!(self.idle_lines < MAX_IDLE_LINES, "no board within {MAX_IDLE_LINES} lines");
        if self.end + 1 >= self.text.len() {
            return Ok(false);
        }
        (self.at, self.lines_above) = (self.end + 1, self.lines_above + 1);
        self.find_end(self.at);
        let is_idle = self.line().chars().all(|c| " \t,;|+-=".contains(c));
        self.idle_lines = if is_idle { self.idle_lines + 1 } else { 0 };
        self.advance(0).map(|()| true)
    }

    fn find_end(&mut self, from: usize) {
        self.end = self.text[from..].find('\n').map_or(self.text.len(), |length| from + length);
    }

    fn fill(&mut self) -> io::Result<()> {
        let Some(mut source) = self.source.take() else { return Ok(()) };
        if self.at > BYTES_AHEAD {
            self.text.drain(..self.at);
            (self.at, self.end) = (0, self.end - self.at);
        }
        // The decoder hands over whole characters.
        let block = str::from_utf8(source.fill_buf()?).map_err(io::Error::other)?;
        let rest = block.strip_prefix('\n').filter(|_| self.is_after_return).unwrap_or(block);
        if rest.is_ascii() && !rest.contains('\r') {
            self.text += rest;
        } else {
            let rest = rest.replace("\r\n", "\n").replace('…', "...");
            self.text.extend(rest.chars().filter_map(plain_form));
        }
        self.is_after_return = block.ends_with('\r');
        let length = block.len();
        source.consume(length);
        self.source = (length > 0).then_some(source);
        self.find_end(self.end);
        Ok(())
    }
}

fn clip(text: &str, bytes: usize) -> &str {
    (0..=bytes.min(text.len())).rev().find_map(|end| text.get(..end)).unwrap_or_default()
}
