//! The words and brackets of lists, whether JSON, Python, C, Essence or a line of CSV.

use super::text::{MAX_LINE_BYTES, Text};
use super::{Error, Result, excerpt};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    /// An opening bracket, given as the one that closes it.
    Open(u8),
    Close(u8),
    /// `=` or `:`.
    Assign,
    /// A bare word or a quoted string. [`Tokens::word`] has its text.
    Word,
    /// Only outside brackets is this a token.
    LineEnd,
    End,
}

pub struct Tokens<'t, 'a> {
    pub text: &'t mut Text<'a>,
    /// The latest word, without its quotes.
    pub word: String,
    pub quoted: bool,
    /// Whether a delimiter stood twice before the latest token, so that an entry is missing.
    pub gap: bool,
    /// Outside brackets, line ends count, a tab is a delimiter, and quotes only part words.
    bare: bool,
}

impl<'t, 'a> Tokens<'t, 'a> {
    pub fn bracketed(text: &'t mut Text<'a>) -> Self {
        Self { text, word: String::new(), quoted: false, gap: false, bare: false }
    }

    pub fn bare(text: &'t mut Text<'a>) -> Self {
        Self { bare: true, ..Self::bracketed(text) }
    }

    /// Passes what parts tokens, and gives the first byte of the next one.
    #[inline]
    pub fn peek(&mut self) -> Result<Option<u8>> {
        let mut delimiter = None;
        loop {
            match self.text.byte(0)? {
                Some(b' ') => self.text.advance(1),
                Some(b'\t') if !self.bare => self.text.advance(1),
                Some(b'"' | b'\'') if self.bare => self.text.advance(1),
                Some(b'\n') if !self.bare => self.text.skip_line()?,
                Some(byte @ (b',' | b';' | b'|' | b'\t')) => {
                    self.gap |= delimiter.replace(byte) == Some(byte);
                    self.text.advance(1);
                }
                Some(b'#' | b'/' | b'$' | b'%') if self.at_comment()? => {
                    self.text.skip_to_line_end()?;
                }
                next => return Ok(next),
            }
        }
    }

    fn at_comment(&mut self) -> Result<bool> {
        self.text.byte(COMMENT_BYTES)?;
        Ok(starts_comment(self.text.rest()))
    }

    #[inline]
    pub fn next(&mut self) -> Result<Token> {
        self.gap = false;
        let token = match self.peek()? {
            None => return Ok(Token::End),
            Some(b'\n') => return self.text.skip_line().map(|()| Token::LineEnd),
            Some(quote @ (b'"' | b'\'')) => return self.string(quote),
            Some(b'=' | b':') => Token::Assign,
            Some(close @ (b']' | b')' | b'}')) => Token::Close(close),
            Some(other) => match closer(other) {
                Some(close) => Token::Open(close),
                None => return self.bare_word(),
            },
        };
        self.text.advance(1);
        Ok(token)
    }

    #[inline]
    fn bare_word(&mut self) -> Result<Token> {
        let length = self.text.span(0, |byte| !ends_word(byte))?;
        self.take_word(0, length)?;
        self.quoted = false;
        Ok(Token::Word)
    }

    fn string(&mut self, quote: u8) -> Result<Token> {
        let length = self.text.span(1, |byte| byte != quote && byte != b'\n')?;
        self.take_word(1, length)?;
        if self.text.byte(0)? != Some(quote) {
            return Err(self.text.error("a quotation mark is not closed on its line"));
        }
        self.text.advance(1);
        if self.word.contains('\\') {
            self.word = serde_json::from_str(&format!("\"{}\"", self.word)).map_err(|_| {
                self.text.error(format!("{} has a bad escape", excerpt(&self.word)))
            })?;
        }
        self.quoted = true;
        Ok(Token::Word)
    }

    #[inline]
    fn take_word(&mut self, offset: usize, length: usize) -> Result<()> {
        if length >= MAX_LINE_BYTES {
            return Err(self.text.error(format!("a word is longer than {MAX_LINE_BYTES} bytes")));
        }
        self.word.clear();
        self.word.push_str(&self.text.rest()[offset..offset + length]);
        self.text.advance(offset + length);
        Ok(())
    }

    /// The error for a token that stands where something else should.
    pub fn unexpected(&self, token: Token, expected: &str) -> Error {
        let found = match token {
            Token::Open(_) => "an opening bracket".into(),
            Token::Close(close) => format!("`{}`", char::from(close)),
            Token::Assign => "`=` or `:`".into(),
            Token::Word => excerpt(&self.word),
            Token::LineEnd => "the end of the line".into(),
            Token::End => "the end of the input".into(),
        };
        self.text.error(format!("expected {expected}, but found {found}"))
    }
}

/// The bracket that closes this one.
pub fn closer(open: u8) -> Option<u8> {
    match open {
        b'[' => Some(b']'),
        b'(' => Some(b')'),
        b'{' => Some(b'}'),
        _ => None,
    }
}

#[inline]
fn ends_word(byte: u8) -> bool {
    matches!(
        byte,
        b' ' | b'\t'
            | b'\n'
            | b','
            | b';'
            | b'|'
            | b'"'
            | b'\''
            | b'='
            | b':'
            | b'['
            | b']'
            | b'('
            | b')'
            | b'{'
            | b'}'
    )
}

/// The words of a line, without any punctuation.
pub fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|symbol| u8::try_from(symbol).is_ok_and(ends_word)).filter(|word| !word.is_empty())
}

/// A whole number. Spreadsheets and NumPy may write it as `3.0` or `3.000e+00`.
#[inline]
pub fn number(word: &str) -> Option<u64> {
    word.parse().ok().or_else(|| {
        let is_decimal =
            word.starts_with(|c: char| c.is_ascii_digit()) && word.contains(['.', '+']);
        let value = is_decimal.then(|| word.parse::<f64>().ok())??;
        (value.fract() == 0.0).then_some(value as u64)
    })
}

/// How much text tells whether a comment starts.
const COMMENT_BYTES: usize = 8;

/// `#`, `$` and `%` may also be squares, so they start a comment only before a word. The fence
/// of a Markdown code block counts as a comment too.
fn starts_comment(text: &str) -> bool {
    let is_square = |letter: &u8| b"qQxXoO".contains(letter);
    let starts_word = |text: &[u8]| {
        text.first_chunk::<2>().is_some_and(|letters| {
            letters.iter().all(u8::is_ascii_alphabetic) && !letters.iter().all(is_square)
        })
    };
    match &text.as_bytes()[..text.len().min(COMMENT_BYTES)] {
        [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => true,
        // A spreadsheet's #REF! or #DIV/0! is a damaged entry.
        [b'#', b'A'..=b'Z', b'A'..=b'Z', ..] => false,
        [b'#' | b'$' | b'%', rest @ ..] => {
            match &rest[rest.iter().take_while(|&&byte| byte == b' ').count()..] {
                [b'a' | b'A' | b'I', b' ', second @ ..] => starts_word(second),
                words => starts_word(words),
            }
        }
        _ => false,
    }
}

/// The line up to its comment.
pub fn without_comment(line: &str) -> &str {
    let starts = |&(at, _): &(usize, &str)| {
        (at == 0 || line[..at].ends_with([' ', '\t'])) && starts_comment(&line[at..])
    };
    line.match_indices(['#', '/', '$', '%', '`']).find(starts).map_or(line, |(at, _)| &line[..at])
}
