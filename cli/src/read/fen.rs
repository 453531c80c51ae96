//! Forsyth-Edwards Notation and EPD, for any size: `1Q2/3Q/Q3/2Q1 w - - 0 1`.

use super::input::Input;
use super::options::{Options, Result};
use super::words::{is_fen, quote, words};
use crate::position::Position;

pub fn read(input: &mut Input, options: &Options) -> Result<Position> {
    let (mut board, mut row, mut queens, mut has_more) = (Position::new(0), 0, Vec::new(), true);
    input.skip_spaces()?;
    while has_more {
        let rank = input.line().split(['/', ' ', '\t', ',', ';']).next().unwrap_or_default();
        let (mut width, mut gap) = (0_u64, 0_u32);
        for symbol in rank.chars() {
            if let Some(digit) = symbol.to_digit(10) {
                gap = gap.saturating_mul(10).saturating_add(digit);
            } else {
                ensure!(matches!(symbol, 'Q' | 'q'), "the FEN holds {symbol:?}, which is no queen");
                (width, gap) = (width + u64::from(gap) + 1, 0);
                queens.push(nqueens::Square::new(row, (width - 1) as u32));
            }
        }
        if row == 0 {
            board = Position::new(options.admit(width + u64::from(gap))?);
        }
        let fits = row < board.n() && width + u64::from(gap) == u64::from(board.n());
        ensure!(fits, "the rank {} does not fit a FEN of size {}", quote(rank), board.n());
        queens.drain(..).try_for_each(|queen| board.place(queen))?;
        (row, has_more) = (row + 1, input.line()[rank.len()..].starts_with('/'));
        input.advance(rank.len() + usize::from(has_more))?;
    }
    ensure!(row == board.n(), "the FEN ends after {row} ranks");
    // The other fields start with the side to move. A quoted operand may hold anything.
    let mut fields = input.line().split('"').step_by(2).flat_map(words);
    let are_fields = matches!(fields.next(), None | Some("w" | "b")) && !fields.any(is_fen);
    ensure!(are_fields, "{} is not the other fields of a FEN", quote(input.line()));
    Ok(board)
}
