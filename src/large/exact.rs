//! The puzzle that is left where at most 64 open rows and columns cross, for the exact solver.

use super::position::Position;
use crate::step::spend;
use crate::{Square, Step};

/// Writes each listed row's mask of free squares, a square a step. `at` counts the squares.
pub(super) fn write_masks(
    at: &mut u32,
    budget: &mut u32,
    position: &Position,
    masks: &mut [u64],
) -> Step<()> {
    while let Some((&entry, mask)) =
        position.list.get(*at as usize / 64).zip(masks.get_mut(*at as usize / 64))
    {
        if !spend(budget) {
            return Step::Paused;
        }
        let square = |other: &u64| Square::new(entry as u32, (other >> 32) as u32);
        let free = position
            .list
            .get(*at as usize % 64)
            .is_some_and(|other| position.is_free(square(other)));
        // Sixty-four shifts push out whatever the word held.
        *mask = *mask >> 1 | u64::from(free) << 63;
        *at = at.wrapping_add(1);
    }
    Step::Found(())
}

/// Puts the queens on the board. For each listed row, `solution` names its column's entry.
pub(super) fn place_queens(solution: &[u64], position: &mut Position) -> Option<()> {
    for (index, &entry) in position.list.iter().enumerate() {
        let other = solution.get(index).and_then(|&other| position.list.get(other as usize));
        let own = position.columns.get_mut(entry as u32 as usize)?;
        *own = (other? >> 32) as u32;
    }
    Some(())
}
