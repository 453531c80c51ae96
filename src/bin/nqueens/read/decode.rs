//! Bytes to plain text: one encoding, one line end, and no typographic lookalikes.

use std::io::{ErrorKind, Read};

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const CHUNK_BYTES: usize = 32 << 10;

/// Decodes UTF-8 and UTF-16. Bytes that are not UTF-8 are taken as Windows-1252.
pub struct Source<'a> {
    input: Box<dyn Read + 'a>,
    /// Bytes that are read but not decoded: the start of a character, or of the input.
    bytes: Vec<u8>,
    encoding: Option<Kind>,
    after_return: bool,
    ended: bool,
}

enum Kind {
    Bytes,
    Wide(Decoder),
}

impl<'a> Source<'a> {
    pub fn new(input: Box<dyn Read + 'a>) -> Self {
        Self { input, bytes: Vec::new(), encoding: None, after_return: false, ended: false }
    }

    /// Appends some more text, and gives the number of bytes that it read: 0 at the end.
    /// On an error, the text up to the fault has been appended.
    pub fn read(&mut self, text: &mut String) -> Result<usize, String> {
        if self.ended {
            return Ok(0);
        }
        let count = self.fetch().map_err(|error| format!("cannot read it: {error}"))?;
        self.ended = count == 0;
        if self.encoding.is_none() && (self.bytes.len() >= 4 || self.ended) {
            self.encoding = Some(sniff(&self.bytes)?);
        }
        let (decoded, sound) = match &mut self.encoding {
            None => return Ok(count),
            Some(Kind::Bytes) => (decode_bytes(&mut self.bytes, self.ended), true),
            Some(Kind::Wide(decoder)) => decode_wide(decoder, &mut self.bytes, self.ended),
        };
        self.tidy(&decoded, text)?;
        if sound { Ok(count.max(decoded.len().min(1))) } else { Err("broken UTF-16".into()) }
    }

    fn fetch(&mut self) -> std::io::Result<usize> {
        let mut chunk = [0; CHUNK_BYTES];
        loop {
            match self.input.read(&mut chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                count => return count.inspect(|&count| self.bytes.extend(&chunk[..count])),
            }
        }
    }

    fn tidy(&mut self, decoded: &str, text: &mut String) -> Result<(), String> {
        let plain = |byte: u8| matches!(byte, b' '..=b'~' | b'\n' | b'\t');
        // Without an early exit, this test is vectorised.
        if !self.after_return && decoded.bytes().fold(true, |all, byte| all & plain(byte)) {
            text.push_str(decoded);
            return Ok(());
        }
        for character in decoded.chars() {
            let after_return = std::mem::replace(&mut self.after_return, character == '\r');
            match character {
                '\n' if after_return => {}
                // Byte-order marks, zero-width and direction marks, emoji selectors, DOS's end mark.
                '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' => {}
                '\u{1a}' => {}
                '…' => text.push_str("..."),
                _ => match plain_form(character) {
                    control if control.is_control() && !matches!(control, '\n' | '\t') => {
                        let code = u32::from(control);
                        return Err(format!("this is not text: it holds the code U+{code:04X}"));
                    }
                    other => text.push(other),
                },
            }
        }
        Ok(())
    }
}

/// The ASCII character that a word processor or a drawing has replaced with this one.
pub fn plain_form(character: char) -> char {
    match character {
        '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        _ if character.is_ascii() => character,
        _ if character.is_whitespace() => ' ',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '‐'..='―' | '−' => '-',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '─'..='╿' => '=',
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    }
}

fn sniff(start: &[u8]) -> Result<Kind, String> {
    let encoding = match start {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err("this is UTF-32; save it as UTF-8".into());
        }
        [b'P', b'K', 3, 4, ..] => {
            return Err("this is a zip archive or a workbook; save the board as text or CSV".into());
        }
        [1..=0xff, 0, ..] => UTF_16LE,
        [0, 1..=0xff, ..] => UTF_16BE,
        _ => Encoding::for_bom(start).map_or(UTF_8, |(encoding, _)| encoding),
    };
    Ok(if encoding == UTF_8 { Kind::Bytes } else { Kind::Wide(encoding.new_decoder()) })
}

/// Takes the whole characters out of `bytes`.
fn decode_bytes(bytes: &mut Vec<u8>, last: bool) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        let text = text.to_owned();
        bytes.clear();
        return text;
    }
    let (mut text, mut used) = (String::new(), 0);
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        used += chunk.valid().len();
        if last || used + chunk.invalid().len() < bytes.len() {
            text += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
            used += chunk.invalid().len();
        }
    }
    bytes.drain(..used);
    text
}

/// Empties `bytes`, and tells whether they were well-formed.
fn decode_wide(decoder: &mut Decoder, bytes: &mut Vec<u8>, last: bool) -> (String, bool) {
    let capacity = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(capacity.unwrap_or_default());
    let (result, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, last);
    bytes.clear();
    (text, result == DecoderResult::InputEmpty)
}
