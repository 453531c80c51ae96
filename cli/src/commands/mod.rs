//! One file for each command: flags in, one job of the library, boards out.

pub mod check;
pub mod count;
pub mod find;
pub mod grade;
pub mod hint;
pub mod merge;
pub mod puzzle;
pub mod show;
pub mod solve;

use nqueens::Square;

use crate::position::{Limit, Position};

/// Refuses an empty board past its own limit, and `--fundamental` on a puzzle.
fn admit(position: &Position, empty: Limit, is_fundamental: bool) -> Result<(), String> {
    if !position.is_puzzle() {
        empty.admit(position.n().into())?;
    }
    if is_fundamental { position.require_symmetry() } else { Ok(()) }
}

/// The squares of a mask for each row, in reading order.
fn squares(masks: &[u64]) -> Vec<Square> {
    let n = masks.len() as u32;
    let all = (0..n * n).map(|index| Square::new(index / n, index % n));
    all.filter(|square| masks[square.row as usize] >> square.column & 1 == 1).collect()
}
