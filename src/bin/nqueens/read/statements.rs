//! CSPLib's parameter files and PyCSP3's JSON objects: a size, and named lists of pairs.

use std::collections::HashSet;

use nqueens::Square;

use super::text::Text;
use super::tokens::{Token, Tokens, number, words};
use super::{Error, Options, Result, excerpt};
use crate::position::{MAX_LISTED, Position};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    Size,
    DiagonalCount,
    Pairs(Pairs),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pairs {
    Blocks,
    Queens,
    Diagonals,
}

fn key(word: &str) -> Option<Key> {
    let keys = [
        ("n", Key::Size),
        ("size", Key::Size),
        ("numdiags", Key::DiagonalCount),
        ("blocks", Key::Pairs(Pairs::Blocks)),
        ("init", Key::Pairs(Pairs::Queens)),
        ("diags", Key::Pairs(Pairs::Diagonals)),
    ];
    keys.into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name)).map(|(_, key)| key)
}

fn is_letting(word: &str) -> bool {
    word.eq_ignore_ascii_case("letting")
}

/// The size, if the line says nothing else: `n = 8`, `letting n be 8`, `Size: 8`.
pub fn stated_size(line: &str) -> Option<u64> {
    let mut words = words(line).filter(|&word| !is_letting(word) && word != "be");
    let is_size = key(words.next()?) == Some(Key::Size) && !line.contains(['{', '"']);
    number(words.next()?).filter(|_| is_size && words.next().is_none())
}

/// Whether the line starts with a statement.
pub fn is_statement(line: &str) -> bool {
    let mut words = words(line);
    let first = words.next().unwrap_or_default();
    // A title may start with the size too: "n = 8, first solution".
    let is_title =
        || key(first) == Some(Key::Size) && words.nth(1).is_some_and(|w| key(w).is_none());
    is_letting(first) || key(first).is_some() && line.contains('=') && !{ is_title }()
}

/// Reads a run of statements, or an object if the cursor is at a brace.
pub fn read(text: &mut Text, options: &Options) -> Result<Position> {
    let mut tokens = Tokens::bracketed(text);
    let is_object = tokens.peek()? == Some(b'{');
    let line = tokens.text.line();
    let mut puzzle = Puzzle { first_block: (!is_object).into(), ..Puzzle::default() };
    puzzle.position = options.size.map(Position::new);
    if is_object {
        tokens.next()?;
    }
    loop {
        match tokens.next()? {
            Token::Close(b'}') if is_object => break,
            Token::Word if is_letting(&tokens.word) => continue,
            Token::Word => puzzle.statement(&mut tokens, options)?,
            other => return Err(tokens.unexpected(other, "a name such as n or blocks")),
        }
        tokens.peek()?;
        if !is_object && !tokens.text.line_ahead(0)?.is_some_and(is_statement) {
            break;
        }
    }
    puzzle.finish(line)
}

#[derive(Default)]
struct Puzzle {
    /// Blocks count from 1 in CSPLib, and from 0 in PyCSP3.
    first_block: u64,
    position: Option<Position>,
    /// The pairs that came before the size, with their lines.
    waiting: Vec<(Pairs, [u64; 2], u64)>,
    keys: Vec<Key>,
    /// The value of `numdiags`, and its line.
    stated_diagonals: Option<(u64, u64)>,
    listed_diagonals: u64,
    diagonals: HashSet<[u64; 2]>,
}

impl Puzzle {
    /// Reads the statement whose name has just been read.
    fn statement(&mut self, tokens: &mut Tokens, options: &Options) -> Result<()> {
        let (name, line) = (excerpt(&tokens.word), tokens.text.line());
        let error = |cause| Error::at(line, cause);
        let key = key(&tokens.word).ok_or_else(|| {
            error(format!("{name} is none of n, init, blocks, numdiags and diags"))
        })?;
        if self.keys.contains(&key) {
            return Err(error(format!("{name} is given twice")));
        }
        self.keys.push(key);
        match tokens.next()? {
            Token::Assign => {}
            Token::Word if tokens.word == "be" => {}
            other => return Err(tokens.unexpected(other, "`=` or `:`")),
        }
        match key {
            Key::Size => {
                let n = options.admit(read_number(tokens)?).map_err(error)?;
                self.position.get_or_insert(Position::new(n));
                let mut waiting = std::mem::take(&mut self.waiting).into_iter();
                waiting.try_for_each(|(kind, pair, line)| self.add(kind, pair, line))
            }
            Key::DiagonalCount => {
                self.stated_diagonals = Some((read_number(tokens)?, line));
                Ok(())
            }
            Key::Pairs(kind) => read_pairs(tokens, |pair, line| self.add(kind, pair, line)),
        }
    }

    fn add(&mut self, kind: Pairs, pair @ [a, b]: [u64; 2], line: u64) -> Result<()> {
        let error = |cause| Error::at(line, cause);
        let Some(position) = &mut self.position else {
            self.waiting.push((kind, pair, line));
            return match self.waiting.len() {
                ..=MAX_LISTED => Ok(()),
                _ => Err(error(format!("n must come before more than {MAX_LISTED} pairs"))),
            };
        };
        let n = u64::from(position.n());
        let square = |first: u64| {
            let inside = pair.iter().all(|line| (first..first + n).contains(line));
            let cause = || format!("[{a}, {b}] is off the {n}×{n} board, counting from {first}");
            inside.then(|| Square::new((a - first) as u32, (b - first) as u32)).ok_or_else(cause)
        };
        match kind {
            Pairs::Queens => square(0).and_then(|square| position.place(square)),
            Pairs::Blocks => square(self.first_block).and_then(|square| position.block(square)),
            Pairs::Diagonals if a > 2 * n - 2 || b > 1 => {
                Err(format!("[{a}, {b}] is not a diagonal of the {n}×{n} board"))
            }
            Pairs::Diagonals => {
                self.listed_diagonals += 1;
                if self.diagonals.insert(pair) { block_diagonal(position, pair) } else { Ok(()) }
            }
        }
        .map_err(error)
    }

    fn finish(self, line: u64) -> Result<Position> {
        let position = self.position.ok_or_else(|| Error::at(line, "the size n is missing"))?;
        match (self.stated_diagonals, self.listed_diagonals) {
            (Some((stated, line)), listed) if stated != listed => {
                Err(Error::at(line, format!("numdiags is {stated}, but diags lists {listed}")))
            }
            _ => Ok(position),
        }
    }
}

/// Kind 1 is row + column = value. Kind 0 is its mirror image, row − column + n − 1 = value.
fn block_diagonal(
    position: &mut Position,
    [value, kind]: [u64; 2],
) -> std::result::Result<(), String> {
    let (value, last) = (value as u32, position.n() - 1);
    (value.saturating_sub(last)..=value.min(last)).try_for_each(|row| {
        let column = if kind == 1 { value - row } else { last - (value - row) };
        position.block(Square::new(row, column))
    })
}

fn read_number(tokens: &mut Tokens) -> Result<u64> {
    let token = tokens.next()?;
    let value = number(&tokens.word).filter(|_| token == Token::Word);
    value.ok_or_else(|| tokens.unexpected(token, "a whole number, 0 or more"))
}

fn read_pairs(tokens: &mut Tokens, mut add: impl FnMut([u64; 2], u64) -> Result<()>) -> Result<()> {
    let end = match tokens.next()? {
        Token::Open(end) => end,
        other => return Err(tokens.unexpected(other, "a list of pairs")),
    };
    loop {
        match tokens.next()? {
            Token::Open(close) => {
                let pair = [read_number(tokens)?, read_number(tokens)?];
                match tokens.next()? {
                    Token::Close(found) if found == close => add(pair, tokens.text.line())?,
                    other => return Err(tokens.unexpected(other, "the end of a pair")),
                }
            }
            Token::Close(found) if found == end => return Ok(()),
            other => return Err(tokens.unexpected(other, "a pair or the end of the list")),
        }
    }
}
