//! Decodes bytes into lines of text. A long line comes in pieces, so that no input fills memory.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::symbols::plain_form;
use super::{Error, GRID, Result};

/// The longest board that we write, 100,000,000 algebraic squares, takes 1.5 GB.
const MAX_BOARD_BYTES: usize = 2 << 30;

/// A line is cut into pieces once this much of it has arrived.
pub const PIECE_BYTES: usize = 64 << 10;

const NOT_TEXT: &str = "this is not text: it holds a control code; save it as text or CSV";

/// A line without its end, or a part of a long one that is cut between two words.
pub struct Piece<'a> {
    pub text: &'a str,
    pub line: u64,
    pub ends_line: bool,
}

pub struct LineReader<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// The bytes that have arrived but are not yet in `text`.
    bytes: Vec<u8>,
    text: String,
    /// Where the next piece starts in `text`, and its line.
    at: usize,
    line: u64,
    /// The bytes read since the board began.
    pub board_bytes: usize,
}

impl<'a> LineReader<'a> {
    pub fn new(mut input: impl Read + 'a) -> io::Result<Self> {
        // The decoder needs a byte-order mark to detect UTF-16, but a file may have none.
        let mut start = Vec::new();
        input.by_ref().take(2).read_to_end(&mut start)?;
        let unmarked = match start[..] {
            [1..=0xff, 0] => Some(UTF_16LE),
            [0, 1..=0xff] => Some(UTF_16BE),
            _ => None,
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        let input =
            decoder.encoding(unmarked).utf8_passthru(true).build(Cursor::new(start).chain(input));
        let input = BufReader::with_capacity(PIECE_BYTES, Box::new(input.chain(&b"\n"[..])) as _);
        Ok(Self { input, bytes: Vec::new(), text: String::new(), at: 0, line: 1, board_bytes: 0 })
    }

    pub fn next(&mut self) -> Result<Option<Piece<'_>>> {
        let (length, ends_line) = loop {
            let rest = &self.text[self.at..];
            // A comma is the best place to cut, since a string may hold spaces.
            let cut =
                || rest.rfind(',').or_else(|| rest.rfind([' ', '\t', ';', '|', ')', '[', '/']));
            // Decoding has turned every control code into NUL.
            if let Some(end) = memchr::memchr2(b'\n', 0, rest.as_bytes()) {
                if rest.as_bytes()[end] == 0 {
                    return Err(Error::at(self.line, NOT_TEXT));
                }
                break (end, true);
            } else if rest.len() >= PIECE_BYTES {
                break (cut().ok_or_else(|| Error::at(self.line, too_long(rest)))? + 1, false);
            } else if !self.fill().map_err(|error| Error::at(self.line, error))? {
                return Ok(None);
            }
        };
        let piece = Piece { text: &self.text[self.at..][..length], line: self.line, ends_line };
        self.at += length + usize::from(ends_line);
        self.line += u64::from(ends_line);
        Ok(Some(piece))
    }

    /// Reads more, and tells whether there was any.
    fn fill(&mut self) -> io::Result<bool> {
        let arrived = self.input.fill_buf()?.len();
        self.bytes.extend_from_slice(self.input.buffer());
        self.input.consume(arrived);
        self.board_bytes += arrived;
        if self.board_bytes > MAX_BOARD_BYTES {
            return Err(io::Error::other("one board may take at most 2 GiB of input"));
        }
        self.text.drain(..std::mem::take(&mut self.at));
        // Neither a character nor a CRLF may be cut in two, so the last character waits for more.
        let mut tail = self.bytes.iter().rev().take(4).enumerate();
        let last = tail.find(|(_, byte)| !matches!(byte, 0x80..=0xbf));
        let waiting = last.filter(|&(_, &byte)| byte != b'\n').map_or(0, |(index, _)| index + 1);
        let bytes = self.bytes.drain(..self.bytes.len() - waiting);
        // Without an early exit, this test is vectorised.
        let is_plain = |all, byte: &u8| all & matches!(byte, b' '..=b'~' | b'\n');
        match str::from_utf8(bytes.as_slice()) {
            Ok(text) if text.as_bytes().iter().fold(true, is_plain) => self.text += text,
            _ => self.text += &tidy(bytes.as_slice()),
        }
        Ok(arrived > 0)
    }
}

/// Decodes the bytes, and gives each character its [`plain_form`].
fn tidy(bytes: &[u8]) -> String {
    // What is not UTF-8 is Windows-1252. A detector would guess wrongly from a board's few `·`.
    let decode = |chunk: std::str::Utf8Chunk| {
        chunk.valid().to_owned() + &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0
    };
    let decoded: String = bytes.utf8_chunks().map(decode).collect();
    // Marks of no width, emoji selectors, and the end mark of DOS.
    let is_invisible = |character: &char| {
        matches!(*character as u32, 0xfeff | 0x200b..=0x200f | 0x2060 | 0xfe0e | 0xfe0f | 0x1a)
    };
    let text = decoded.replace("\r\n", "\n").replace('…', "...");
    text.chars().filter(|character| !is_invisible(character)).map(plain_form).collect()
}

fn too_long(word: &str) -> String {
    match word.chars().all(|symbol| ".Q#01_-".contains(symbol)) {
        true => GRID.refusal("more"),
        false => format!("a word is longer than {PIECE_BYTES} bytes"),
    }
}
