//! A window that slides over the input. It counts lines, and bounds what one board may take.

use std::io::Read;

use super::decode::Source;
use super::{Error, Result};

/// The most input for one board. The longest that we write, 100,000,000 algebraic squares, is
/// 1.5 GB.
const MAX_BOARD_BYTES: u64 = 2 << 30;

/// How much of a line can be seen at once. Only lists and FEN, which stream, may be longer.
pub const MAX_LINE_BYTES: usize = 64 << 10;

pub struct Text<'a> {
    source: Source<'a>,
    window: String,
    /// The cursor, as an index into `window`.
    at: usize,
    line: u64,
    /// The bytes read, and the bytes passed, since the board began.
    fetched: u64,
    passed: u64,
    /// What is wrong at the end of the window. It waits, so that earlier faults come first.
    fault: Option<String>,
}

impl<'a> Text<'a> {
    pub fn new(input: Box<dyn Read + 'a>) -> Self {
        let source = Source::new(input);
        Self { source, window: String::new(), at: 0, line: 1, fetched: 0, passed: 0, fault: None }
    }

    /// The cursor's line, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// An error on the cursor's line.
    pub fn error(&self, cause: impl Into<String>) -> Error {
        Error::at(self.line, cause)
    }

    pub fn start_board(&mut self) {
        (self.fetched, self.passed) = (0, 0);
    }

    /// The bytes passed since [`start_board`](Self::start_board).
    pub fn board_bytes(&self) -> u64 {
        self.passed
    }

    /// The text that has been read past the cursor.
    #[inline]
    pub fn rest(&self) -> &str {
        &self.window[self.at..]
    }

    /// The byte that lies `offset` past the cursor.
    #[inline]
    pub fn byte(&mut self, offset: usize) -> Result<Option<u8>> {
        while self.at + offset >= self.window.len() && self.fill()? {}
        Ok(self.window.as_bytes().get(self.at + offset).copied())
    }

    /// The number of bytes from `offset` on that are `wanted`, up to [`MAX_LINE_BYTES`] or so.
    #[inline]
    pub fn span(&mut self, offset: usize, wanted: impl Fn(u8) -> bool) -> Result<usize> {
        let mut length = 0;
        loop {
            let unseen = &self.window.as_bytes()[self.at + offset + length..];
            match unseen.iter().position(|&byte| !wanted(byte)) {
                Some(more) => return Ok(length + more),
                None => length += unseen.len(),
            }
            if length >= MAX_LINE_BYTES || !self.fill()? {
                return Ok(length);
            }
        }
    }

    /// The rest of the cursor's line, or a later line. A long one is cut, and hides those after it.
    pub fn line_ahead(&mut self, later: usize) -> Result<Option<&str>> {
        let mut start = 0;
        for _ in 0..later {
            let length = self.span(start, |byte| byte != b'\n')?;
            if length >= MAX_LINE_BYTES || self.byte(start + length)?.is_none() {
                return Ok(None);
            }
            start += length + 1;
        }
        if self.byte(start)?.is_none() {
            return Ok(None);
        }
        let length = self.span(start, |byte| byte != b'\n')?;
        let line = &self.rest()[start..start + length];
        // Cutting at a fixed place keeps the result independent of how the input arrives.
        let end = (length.min(MAX_LINE_BYTES)..length).find(|&end| line.is_char_boundary(end));
        Ok(Some(&line[..end.unwrap_or(length)]))
    }

    /// Passes bytes that have been seen, none of which is a line end.
    #[inline]
    pub fn advance(&mut self, length: usize) {
        self.at += length;
        self.passed += length as u64;
    }

    /// Passes the rest of the line, but not its end.
    pub fn skip_to_line_end(&mut self) -> Result<()> {
        let length = self.span(0, |byte| byte != b'\n')?;
        if length >= MAX_LINE_BYTES {
            return Err(self.error(format!("the line is longer than {MAX_LINE_BYTES} bytes")));
        }
        self.advance(length);
        Ok(())
    }

    /// Moves to the start of the next line.
    pub fn skip_line(&mut self) -> Result<()> {
        self.skip_to_line_end()?;
        if self.byte(0)?.is_some() {
            self.advance(1);
            self.line += 1;
        }
        Ok(())
    }

    /// Reads more, and tells whether there was any.
    #[cold]
    fn fill(&mut self) -> Result<bool> {
        if self.fetched > MAX_BOARD_BYTES {
            return Err(self.error("one board may take at most 2 GiB of input"));
        }
        if let Some(fault) = &self.fault {
            return Err(Error::at(self.line + self.rest().matches('\n').count() as u64, fault));
        }
        self.window.drain(..std::mem::take(&mut self.at));
        match self.source.read(&mut self.window) {
            Ok(0) => return Ok(false),
            Ok(count) => self.fetched += count as u64,
            Err(fault) => self.fault = Some(fault),
        }
        Ok(true)
    }
}
