//! Forsyth-Edwards Notation and EPD, for any size: `1Q2/3Q/Q3/2Q1 w - - 0 1`.

use nqueens::Square;

use super::boards::Boards;
use super::input::Input;
use super::options::{Format, Options, Result};
use super::words::{is_blank, is_fen, is_separator, quote};
use crate::position::Position;

pub fn claims(line: &str) -> bool {
    let mut fields = line.trim_start().split(is_separator);
    let (ranks, side) = (fields.next().unwrap_or_default(), fields.next());
    is_fen(ranks) || matches!((ranks, side), ("Q" | "q" | "1", Some("w" | "b")))
}

pub fn read(input: &mut Input, boards: &mut Boards, options: &Options) -> Result {
    input.advance(input.line().len() - input.line().trim_start().len())?;
    let mut ranks = Ranks::default();
    loop {
        let line = input.line();
        let length =
            line.bytes().position(|byte| matches!(byte, b'/' | b' ' | b'\t' | b',' | b';'));
        let (rank, rest) = line.split_at(length.unwrap_or(line.len()));
        let has_more = rest.starts_with('/');
        ranks.push(rank, options)?;
        input.advance(rank.len() + usize::from(has_more))?;
        if !has_more {
            break;
        }
    }
    // The other fields start with the side to move. A quoted operand may hold anything.
    let rest = input.line();
    let has_side = matches!(rest.split(is_separator).find(|f| !f.is_empty()), Some("w" | "b"));
    let has_second =
        rest.split('"').step_by(2).flat_map(|text| text.split(is_separator)).any(is_fen);
    if !is_blank(rest) && !has_side || has_second {
        return Err(format!("{} is not the other fields of a FEN", quote(rest)));
    }
    match ranks.board {
        Some(board) if board.n() == ranks.count => boards.add(Format::Fen, board, options),
        _ => Err(format!("the FEN ends after {} ranks, so it is not square", ranks.count)),
    }
}

/// The board so far. Its first rank gives its size.
#[derive(Default)]
struct Ranks {
    board: Option<Position>,
    count: u32,
    /// The columns of the latest rank's queens.
    queens: Vec<u64>,
}

impl Ranks {
    fn push(&mut self, rank: &str, options: &Options) -> Result {
        let (mut width, mut gap) = (0, 0);
        for symbol in rank.chars() {
            match (symbol, symbol.to_digit(10)) {
                (_, Some(digit)) => gap = 10 * gap + u64::from(digit),
                ('Q' | 'q', _) => {
                    self.queens.push(width + gap);
                    (width, gap) = (width + gap + 1, 0);
                }
                _ => return Err(format!("the FEN holds {symbol:?}, which is no queen")),
            }
            if width + gap > options.limit.max.into() {
                return Err(options.limit.refusal("more"));
            }
        }
        let board = match &mut self.board {
            Some(board) => board,
            none => none.insert(Position::new(options.admit(width + gap)?)),
        };
        let (n, row, width) = (board.n(), self.count, width + gap);
        if row == n {
            return Err(format!("{} follows the last of {n} ranks", quote(rank)));
        } else if width != u64::from(n) {
            return Err(format!("rank {} has {width} squares, but the first has {n}", n - row));
        }
        self.count += 1;
        self.queens.drain(..).try_for_each(|column| board.place(Square::new(row, column as u32)))
    }
}
