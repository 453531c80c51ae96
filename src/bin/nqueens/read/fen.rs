//! Forsyth-Edwards Notation, for any size: `1Q2/3Q/Q3/2Q1 w - - 0 1`.

use nqueens::Square;

use super::text::Text;
use super::tokens::{without_comment, words};
use super::{Options, Result, excerpt};
use crate::position::{MAX_LISTED, Position};

/// Whether the line starts with the first field of a FEN.
pub fn is_fen(line: &str) -> bool {
    let mut fields = words(line);
    let placement = fields.next().unwrap_or_default();
    let is_piece = |symbol| "pnbrqkPNBRQK".contains(symbol);
    let allowed = |symbol: char| symbol.is_ascii_digit() || symbol == '/' || is_piece(symbol);
    match placement.matches('/').count() {
        0 => matches!((placement, fields.next()), ("Q" | "q" | "1", Some("w" | "b"))),
        // Three numbers are a date, unless they are the empty board.
        2 if !placement.contains(is_piece) => placement == "3/3/3",
        // A few strange characters make a FEN damaged, not a title.
        _ => {
            8 * placement.matches(|c| !allowed(c)).count() <= placement.len()
                && !placement.starts_with('/')
        }
    }
}

/// Reads the FEN on the cursor's line. It may be of any length.
pub fn read(text: &mut Text, options: &Options) -> Result<Position> {
    let lead = text.span(0, |byte| b" \t\"',;|".contains(&byte))?;
    text.advance(lead);
    let mut queens = Vec::new();
    let width = read_rank(text, 0, &mut queens, options)?;
    let n = options.admit(width).map_err(|cause| text.error(cause))?;
    for row in 1..n {
        if text.byte(0)? != Some(b'/') {
            return Err(text.error(format!("the FEN ends after {row} ranks of {n} squares")));
        }
        text.advance(1);
        let width = read_rank(text, row, &mut queens, options)?;
        if width != u64::from(n) {
            let rank = n - row;
            return Err(
                text.error(format!("rank {rank} has {width} squares, but the first has {n}"))
            );
        }
    }
    let fields = without_comment(text.line_ahead(0)?.unwrap_or_default());
    if fields.contains('/') {
        let fields = excerpt(fields);
        return Err(text.error(format!("{fields} follows the last of the FEN's {n} ranks")));
    }
    let mut position = Position::new(n);
    let placed = queens.into_iter().try_for_each(|queen| position.place(queen));
    placed.map_err(|cause| text.error(cause))?;
    text.skip_line().map(|()| position)
}

/// Adds a rank's queens, and gives its number of squares.
fn read_rank(
    text: &mut Text,
    row: u32,
    queens: &mut Vec<Square>,
    options: &Options,
) -> Result<u64> {
    let (mut width, mut gap) = (0, 0);
    loop {
        match text.byte(0)? {
            Some(digit @ b'0'..=b'9') => gap = 10 * gap + u64::from(digit - b'0'),
            Some(b'Q' | b'q') => {
                queens.push(Square::new(row, (width + gap) as u32));
                (width, gap) = (width + gap + 1, 0);
            }
            None | Some(b'/' | b' ' | b'\t' | b'\n' | b'"' | b'\'' | b',' | b';' | b'|') => {
                return Ok(width + gap);
            }
            Some(_) => {
                let piece = text.rest().chars().next().unwrap_or_default();
                return Err(text.error(format!("the FEN holds {piece:?}, which is not a queen")));
            }
        }
        if width + gap > options.limit.max.into() {
            return Err(text.error(options.limit.refusal("more")));
        }
        if queens.len() > row as usize + MAX_LISTED {
            return Err(text.error(format!("at most {MAX_LISTED} queens may share a row")));
        }
        text.advance(1);
    }
}
