//! Cuts a line into words, whether it is prose, a drawing, CSV, JSON, Python, C or Essence.

use super::lines::Piece;
use super::symbols::Symbols;
use super::word::{Kind, Word};

#[derive(Default)]
pub struct Lexer {
    pub words: Vec<Word>,
    /// The line of the latest piece.
    pub line: u64,
    pub in_comment: bool,
    pub in_quotes: bool,
    /// The separator since the latest word. It becomes the next word's [`Word::before`].
    before: u8,
}

impl Lexer {
    /// Appends the words of a piece that starts inside `depth` brackets.
    pub fn lex(&mut self, piece: &Piece, mut depth: usize, symbols: &Symbols) {
        let starts_line = std::mem::replace(&mut self.line, piece.line) != piece.line;
        if starts_line {
            (self.in_comment, self.in_quotes) = (false, false);
            self.before = if depth > 0 { self.before.max(b' ') } else { 0 };
        }
        // A list with one entry a line has millions of lines that are just a number.
        if let (number, length @ 1..) = leading_number(piece.text.as_bytes())
            && length == piece.text.len()
            && starts_line
        {
            return self.push(piece.text, Kind::Number(number));
        }
        let unboxed = without_boxes(piece.text).filter(|_| depth == 0);
        let mut rest = unboxed.as_deref().unwrap_or(piece.text);
        let tabs_delimit = rest.contains('\t') && !rest.contains([',', ';', '|']);
        let mut in_statement = depth > 0;
        while let Some(&byte) = rest.as_bytes().first().filter(|_| !self.in_comment) {
            // A long list is nearly all numbers.
            let (number, mut length) = leading_number(rest.as_bytes());
            if length > 0
                && rest.as_bytes().get(length).is_none_or(|&byte| matches!(byte, b' ' | b','))
            {
                self.push(&rest[..length], Kind::Number(number));
                rest = &rest[length..];
                continue;
            }
            length = 1;
            match byte {
                b',' | b';' | b'|' | b'\t' if byte != b'\t' || tabs_delimit && depth == 0 => {
                    let is_first = starts_line && depth == 0 && self.words.is_empty();
                    if self.before == byte || is_first && byte != b'|' {
                        self.push("", Kind::Blank);
                    }
                    self.before = byte;
                }
                b' ' | b'\t' if self.before == 0 => self.before = b' ',
                b' ' | b'\t' => {}
                // Outside brackets, quotes only part words: a spreadsheet may quote a whole list.
                b'"' | b'\'' if depth == 0 => self.in_quotes ^= byte == b'"',
                b'"' | b'\'' => length = self.string(rest),
                b'[' | b'(' | b'{' => {
                    self.push(&rest[..1], Kind::Open);
                    depth += 1;
                }
                b']' | b')' | b'}' => {
                    self.push(&rest[..1], Kind::Close);
                    depth = depth.saturating_sub(1);
                    unwrap(&mut self.words, depth);
                }
                b'=' | b':' if symbols.own(byte.into()).is_none() => {
                    self.push(&rest[..1], Kind::Assign);
                    in_statement |= byte == b'=';
                }
                // In Essence, any `$` starts a comment. Among squares it may be one of them.
                b'$' if symbols.own('$').is_none() && (in_statement || self.words.is_empty()) => {
                    self.in_comment = true;
                }
                b'#' | b'$' | b'%' | b'/' if starts_comment(rest) => self.in_comment = true,
                _ => {
                    let ends =
                        |byte| b" \t,;|\"'=:[](){}".contains(&byte) || in_statement && byte == b'$';
                    length += rest.bytes().skip(1).take_while(|&byte| !ends(byte)).count();
                    let text = &rest[..length];
                    let is_be = text == "be" && self.words.iter().any(|w| w.is_any(&["letting"]));
                    self.push(text, if is_be { Kind::Assign } else { Kind::of(text) });
                    in_statement |= is_be;
                }
            }
            rest = &rest[length..];
        }
        if piece.ends_line && depth == 0 && matches!(self.before, b',' | b';' | b'\t') {
            self.push("", Kind::Blank);
        }
        if starts_line && is_commented_out(&self.words, symbols) {
            self.words.clear();
        } else if let [word] = &mut self.words[..]
            && piece.text.ends_with("  ")
        {
            // `Q   ` may be a row with spaces for empty squares, so mark it as `   Q` would be.
            word.before = word.before.max(b' ');
        }
    }

    #[inline]
    fn push(&mut self, text: &str, kind: Kind) {
        let (line, before, quoted) = (self.line, std::mem::take(&mut self.before), self.in_quotes);
        self.words.push(Word { text: text.into(), kind, line, before, quoted });
    }

    /// Takes the string that `text` starts with, and gives its length. An unclosed mark is a word.
    fn string(&mut self, text: &str) -> usize {
        let (mark, rest) = text.split_at(1);
        let Some((string, _)) = rest.split_once(mark) else {
            self.push(mark, Kind::Text);
            return 1;
        };
        let unescape = || serde_json::from_str::<String>(&format!("\"{string}\"")).ok();
        let unescaped = string.contains('\\').then(unescape).flatten();
        let content = unescaped.as_deref().unwrap_or(string).trim_matches(' ');
        self.in_quotes = true;
        self.push(content, Kind::of(content));
        self.in_quotes = false;
        string.len() + 2
    }
}

/// The number at the start, and its length. It takes at most ten digits, so it cannot overflow.
#[inline]
fn leading_number(bytes: &[u8]) -> (u64, usize) {
    let digits = bytes.iter().take(10).take_while(|byte| byte.is_ascii_digit());
    digits.fold((0, 0), |(value, length), digit| (10 * value + u64::from(digit - b'0'), length + 1))
}

/// A row that is drawn like `[ ][Q][ ][ ]`, with bars in place of its brackets.
fn without_boxes(line: &str) -> Option<String> {
    let is_boxed = |cell: &str| cell.trim().trim_start_matches('[').trim().chars().count() <= 1;
    let cells = line.split_once('[')?.1;
    ((cells.contains("][") || cells.contains("] [")) && cells.split(']').all(is_boxed))
        .then(|| line.replace("] [", "|").replace("][", "|").replace(['[', ']'], "|"))
}

/// Removes the brackets that have just closed, if they are a language's syntax and not a list.
fn unwrap(words: &mut Vec<Word>, depth: usize) {
    let Some(length) = words.iter().rev().take(8).position(|word| word.kind == Kind::Open) else {
        return;
    };
    let Some(start) = words.len().checked_sub(length + 2) else { return };
    let [name, open, inside @ .., _] = &words[start..] else { return };
    match (&*open.text, inside) {
        _ if open.before != 0 || !name.text.starts_with(char::is_alphabetic) => {}
        // The domain of an Essence matrix: `[1, 2; int(1..2)]`.
        _ if name.text == "int" && name.before == b';' => words.truncate(start),
        // The size of a C array: `board[8]`.
        ("[", [] | [_]) => words.truncate(start + 1),
        // A number with its type: `np.int64(3)`.
        ("(", [number]) if depth > 0 && number.is_entry() => {
            words[start] = Word { before: name.before, ..number.clone() };
            words.truncate(start + 1);
        }
        _ => {}
    }
}

/// `#`, `$` and `%` may also be squares, so they start a comment only before a word. Squares such
/// as `Qx` are no word, and a spreadsheet's `#REF!` is a damaged entry.
fn starts_comment(text: &str) -> bool {
    regex!(r"^(//|[#$%]\s*([aAI] )?[A-Za-z]{2})").is_match(text)
        && !regex!(r"^(#[A-Z]{2}|.\s*([aAI] )?[qQxXoO]{2})").is_match(text)
}

/// Whether the line starts with `# ` or `% `, and is no row of a grid.
fn is_commented_out(words: &[Word], symbols: &Symbols) -> bool {
    let [mark, rest @ ..] = words else { return false };
    let is_row = || rest.iter().all(|word| word.is_drawn(symbols));
    matches!(&*mark.text, "#" | "%")
        && !mark.quoted
        && rest.first().is_none_or(|next| next.before == b' ' && !is_row())
}
