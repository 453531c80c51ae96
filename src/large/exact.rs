//! The exact solver's puzzle: the squares where up to 64 open rows and columns cross.
//!
//! Its row i and its column i are those of entry i of the position's list.

use super::position::{Position, unpack};
use crate::Square;
use crate::complete::tree::Tree;

/// Writes the mask of free squares for one row of the puzzle. `None` means that it has no such row.
pub(super) fn write_mask(index: usize, position: &mut Position) -> Option<()> {
    let row = unpack(position.list.get(index)?).row;
    let is_free = |entry| position.is_free(Square::new(row, unpack(entry).column));
    let mask = position.list.iter().rfold(0, |mask, entry| mask << 1 | u64::from(is_free(entry)));
    position.solver_words.get_mut(index).map(|word| *word = mask)
}

/// Puts the solution that the solver has just found on the board.
pub(super) fn place_queens(solver: &Tree, position: &mut Position) -> Option<()> {
    let solution = solver.solution(position.solver_words);
    for (index, entry) in position.list.iter().enumerate() {
        let column = unpack(position.list.get(*solution.get(index)? as usize)?).column;
        *position.columns.get_mut(unpack(entry).row as usize)? = column;
    }
    Some(())
}
