//! Respells what Python, NumPy and Essence print as JSON, so that one parser reads them all.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::input::Input;
use super::options::Result;
use super::words::{BRACKETS, is_number};

pub const RUN_BYTES: usize = 256;

/// Whether a call by this name just wraps its value, as in `array([1, 3])` or `np.int64(3)`.
pub fn is_wrapper(name: &str) -> bool {
    name == "array" || name.starts_with("np.")
}

/// The value at the cursor, as JSON. It is read a token at a time, so the cursor stays at an error.
pub struct Json<'a, 'b> {
    input: &'a mut Input<'b>,
    /// What closes each open bracket, in the input and in JSON.
    closers: Vec<(&'static str, &'static str)>,
    token: VecDeque<u8>,
    is_after_item: bool,
}

impl<'a, 'b> Json<'a, 'b> {
    pub fn new(input: &'a mut Input<'b>) -> Self {
        Self { input, closers: Vec::new(), token: VecDeque::new(), is_after_item: false }
    }

    fn next_token(&mut self) -> Result {
        let separator = self.skip_gap()?;
        let line = self.input.line();
        let is_in_list = self.closers.last().is_some_and(|closer| closer.1 == "]");
        // Whole numbers with commas between them are JSON already, and go through as one token.
        let is_plain = |byte: &u8| matches!(byte, b'0'..=b'9' | b',' | b' ');
        let run = &line[..line.bytes().take(RUN_BYTES).take_while(is_plain).count()];
        let numbers = run.rfind(',').filter(|_| is_in_list && !line.starts_with('0'));
        let length = numbers.or_else(|| token_length(line)).ok_or("a quote is not closed")?;
        let (word, rest) = line.split_at(length);
        // NumPy may name an array's type, and Essence its domain.
        if word.starts_with("dtype=") {
            return self.input.advance(word.len());
        } else if separator == b';' && word == "int" {
            return self.input.advance(line.find(')').ok_or("a bracket is not closed")? + 1);
        } else if word.starts_with(&BRACKETS[3..]) {
            let closer = self.closers.pop().filter(|closer| closer.0 == word);
            self.token.extend(closer.ok_or_else(|| format!("`{word}` closes nothing"))?.1.bytes());
            self.is_after_item = true;
            return self.input.advance(1);
        }
        let is_alone = || rest.trim_start().chars().take(1).all(|next| ";])}".contains(next));
        ensure!(separator != b';' || is_alone(), "a `;` may part entries, but not rows");
        let needs_comma = self.is_after_item && matches!(separator, b' ' | b';');
        self.token.push_back(if needs_comma { b',' } else { separator });
        let is_wrapper = rest.starts_with('(') && is_wrapper(word);
        let is_integer = is_number(word) && word.len() < 10 && !word.starts_with('0');
        let (respelled, closer) = match word {
            "{" if self.has_key() => ("{", Some(("}", "}"))),
            "{" => ("[", Some(("}", "]"))),
            "[" => ("[", Some(("]", "]"))),
            "(" => ("[", Some((")", "]"))),
            _ if is_wrapper => ("", Some((")", ""))),
            _ if word.starts_with('"') || numbers.is_some() => (word, None),
            _ if is_integer && !rest.starts_with(':') => (word, None),
            _ => (&*serde_json::Value::from(word.trim_matches('\'')).to_string(), None),
        };
        self.token.extend(respelled.as_bytes());
        self.closers.extend(closer);
        ensure!(self.closers.len() <= 32, "the brackets are nested too deeply");
        self.is_after_item = closer.is_none();
        self.input.advance(word.len() + usize::from(is_wrapper))
    }

    /// Moves to the next token, and gives the separator before it, which may be a space.
    fn skip_gap(&mut self) -> Result<u8> {
        let mut separator = b' ';
        loop {
            match self.input.skip_spaces()?.bytes().next() {
                Some(mark @ (b',' | b';' | b':')) => {
                    ensure!(separator == b' ', "an item of the list is empty");
                    separator = self.input.advance(1).and(Ok(mark))?;
                }
                // In Essence, `$` starts a comment.
                None | Some(b'$') => ensure!(self.input.next_line()?, "a bracket is not closed"),
                _ => break Ok(separator),
            }
        }
    }

    /// Whether a key follows the `{` at the cursor. Python's sets have none.
    fn has_key(&self) -> bool {
        let lines = [&self.input.line()[1..]].into_iter().chain(self.input.below());
        let text = lines.map(str::trim_start).find(|line| !line.is_empty()).unwrap_or_default();
        token_length(text).is_some_and(|length| text[length..].trim_start().starts_with(':'))
    }
}

/// The length of the bracket, the quoted string or the bare word that starts the text.
fn token_length(text: &str) -> Option<usize> {
    let Some(quote @ (b'"' | b'\'')) = text.bytes().next() else {
        let end = text.bytes().position(|byte| b"[](){} \t,;:$".contains(&byte));
        return Some(end.map_or(text.len(), |end| end.max(1)));
    };
    let mut is_escaped = true;
    let end = text.bytes().position(|byte| {
        let is_end = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    });
    Some(end? + 1)
}

impl Read for Json<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.token.is_empty() && !(self.is_after_item && self.closers.is_empty()) {
            self.next_token().map_err(io::Error::other)?;
        }
        self.token.read(buffer)
    }
}
