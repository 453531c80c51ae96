//! Respells what Python, NumPy and Essence print as JSON, so that one parser reads them all.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::input::{Input, LINE_BYTES};
use super::options::Result;
use super::words::{is_bracket, is_number};

const MAX_DEPTH: usize = 32;

/// Whether a call by this name just wraps its value, as in `array([1, 3])` or `np.int64(3)`.
pub fn is_wrapper(name: &str) -> bool {
    name == "array" || name.starts_with("np.")
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    List,
    Object,
    Wrapper,
}

struct Bracket {
    kind: Kind,
    closer: char,
    items: usize,
    /// What stands between a list's first two items, and so must stand between all.
    separator: char,
}

/// The value at the cursor, as JSON. It is read a token at a time, so the cursor stays at an error.
pub struct Json<'a, 'b> {
    input: &'a mut Input<'b>,
    /// Whether `$` starts a comment, and a list may end in its domain.
    is_essence: bool,
    open: Vec<Bracket>,
    token: VecDeque<u8>,
    is_done: bool,
}

impl<'a, 'b> Json<'a, 'b> {
    pub fn new(input: &'a mut Input<'b>, is_essence: bool) -> Self {
        Self { input, is_essence, open: Vec::new(), token: VecDeque::new(), is_done: false }
    }

    fn next_token(&mut self) -> Result {
        let separator = self.skip_gap()?;
        let line = self.input.line();
        let first = line.chars().next().unwrap_or_default();
        let is_in = |kind| self.open.last().is_some_and(|bracket| bracket.kind == kind);
        if is_in(Kind::Wrapper) && line.starts_with("dtype=") {
            return self.input.advance(line.find(')').unwrap_or(line.len()));
        } else if self.is_essence && separator == ';' && line.starts_with("int(") {
            return self.input.advance(line.find(')').map_or(line.len(), |end| end + 1));
        } else if matches!(first, ']' | ')' | '}') {
            match self.open.pop().filter(|bracket| bracket.closer == first).map(|own| own.kind) {
                Some(Kind::List) => self.token.push_back(b']'),
                Some(Kind::Object) => self.token.push_back(b'}'),
                Some(Kind::Wrapper) => {}
                None => return Err(format!("`{first}` does not match the bracket before it")),
            }
            self.is_done = self.open.is_empty();
            return self.input.advance(1);
        }
        let is_key = is_in(Kind::Object) && separator != ':';
        self.start_item(separator)?;
        let line = self.input.line();
        let (word, rest) = line.split_at(token_length(line)?);
        let is_wrapper = rest.starts_with('(') && is_wrapper(word);
        let opened = match first {
            '[' => Some((Kind::List, ']', "[")),
            '(' => Some((Kind::List, ')', "[")),
            '{' if self.has_key() => Some((Kind::Object, '}', "{")),
            '{' => Some((Kind::List, '}', "[")),
            _ => is_wrapper.then_some((Kind::Wrapper, ')', "")),
        };
        let is_integer = is_number(word) && word.len() < 10 && (first != '0' || word == "0");
        if let Some((kind, closer, opener)) = opened {
            self.open.push(Bracket { kind, closer, items: 0, separator: ' ' });
            self.token.extend(opener.bytes());
        } else if first == '"' || is_integer && !is_key {
            self.token.extend(word.as_bytes());
        } else {
            let text = if first == '\'' { &word[1..word.len() - 1] } else { word };
            serde_json::to_writer(&mut self.token, &text.replace("\\n", "\n"))
                .map_err(|error| error.to_string())?;
        }
        if self.open.len() > MAX_DEPTH {
            return Err("the brackets are nested too deeply".into());
        }
        self.is_done = self.open.is_empty();
        self.input.advance(word.len() + usize::from(is_wrapper))
    }

    /// Moves to the next token, and gives the separator before it. That may be a space.
    fn skip_gap(&mut self) -> Result<char> {
        let mut separator = ' ';
        loop {
            let line = self.input.line();
            let spaces = line.len() - line.trim_ascii_start().len();
            match line.as_bytes().get(spaces) {
                Some(b',' | b';' | b':') if separator != ' ' => {
                    return Err("an entry of the list is empty; write -1 for an open row".into());
                }
                Some(&mark @ (b',' | b';' | b':')) => {
                    separator = mark.into();
                    self.input.advance(spaces + 1)?;
                }
                Some(&first) if first != b'$' || !self.is_essence => {
                    return self.input.advance(spaces).map(|()| separator);
                }
                _ => self.input.next_line()?.then_some(()).ok_or("a bracket is not closed")?,
            }
        }
    }

    /// Writes the separator before an item.
    fn start_item(&mut self, separator: char) -> Result {
        let Some(bracket) = self.open.last_mut() else { return Ok(()) };
        if bracket.items == 1 {
            bracket.separator = separator;
        }
        match bracket.kind {
            Kind::Object => self.token.push_back(separator as u8),
            _ if bracket.items == 0 && separator == ' ' => {}
            Kind::List if separator == bracket.separator && separator != ':' => {
                self.token.push_back(b',');
            }
            _ => return Err("a list must have one kind of separator, between its entries".into()),
        }
        bracket.items += 1;
        Ok(())
    }

    /// Whether a key follows the `{` at the cursor. Python's sets have none.
    fn has_key(&self) -> bool {
        let lines = [&self.input.line()[1..]].into_iter().chain(self.input.below());
        let text = lines.map(str::trim_start).find(|line| !line.is_empty()).unwrap_or_default();
        token_length(text).is_ok_and(|length| text[length..].trim_start().starts_with(':'))
    }
}

/// The length of the bracket, the quoted string or the bare word that starts the text.
#[inline]
fn token_length(text: &str) -> Result<usize> {
    let mut bytes = text.bytes().enumerate();
    let ends_word = |byte: u8| is_bracket(byte.into()) || b" \t,;:$".contains(&byte);
    match bytes.next() {
        Some((_, quote @ (b'"' | b'\''))) => loop {
            match bytes.next() {
                Some((_, b'\\')) => drop(bytes.next()),
                Some((index, byte)) if byte == quote => return Ok(index + 1),
                Some(_) => {}
                None => {
                    return Err(format!(
                        "a quote is not closed on its line, or in {LINE_BYTES} bytes"
                    ));
                }
            }
        },
        Some((_, byte)) if ends_word(byte) => Ok(1),
        _ => Ok(bytes.find(|&(_, byte)| ends_word(byte)).map_or(text.len(), |(index, _)| index)),
    }
}

impl Read for Json<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.token.is_empty() && !self.is_done {
            self.next_token().map_err(io::Error::other)?;
        }
        self.token.read(buffer)
    }
}
