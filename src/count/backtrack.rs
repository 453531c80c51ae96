//! Counting by backtracking, which needs no workspace.

use super::MAX_SIZE;
use crate::error::{Error, check_size};
use crate::symmetry::{leader_masks, ties, top_columns};
use crate::{MAX_SEARCH_SIZE, Mask, Search};

/// Whether [`count_search`] beats the join in a workspace of this many words.
///
/// The bounds are measured: in time on a desktop, and in instructions on RV32. Backtracking
/// does better there, since a small core loses little on a mispredicted branch.
#[cfg(not(target_pointer_width = "16"))]
pub(super) fn is_quicker(n: usize, words: usize) -> bool {
    let spare = words.saturating_sub(super::min_words(n));
    if cfg!(microcontroller) {
        n < 16 || spare < 7 << 10
    } else if words >= super::vector_words(n) {
        n < 10
    } else {
        n < 12 || spare < 1 << 10
    }
}

/// The number of solutions for n by backtracking, which needs no workspace but is slow.
///
/// ```
/// assert_eq!(nqueens::count::count_search(8), Ok(92));
/// ```
///
/// # Errors
/// [`Error::Size`] unless n is from 1 to [`MAX_SIZE`].
pub fn count_search(n: usize) -> Result<u64, Error> {
    count_search_in::<MAX_SEARCH_SIZE, u32>(n)
}

/// [`count_search`] with masks of any width, for up to `N` rows. It is kept out of line, so that
/// its search is not on the stack of a caller that runs the join instead.
#[inline(never)]
pub(crate) fn count_search_in<const N: usize, M: Mask>(n: usize) -> Result<u64, Error> {
    check_size(n, N.min(MAX_SIZE))?;
    if n == 1 {
        // This queen stands in all four corners at once.
        return Ok(1);
    }
    let mut search = const { Search::<N, M>::blank() };
    let mut columns = [0_u8; N];
    let columns = columns.get_mut(..n).ok_or(Error::Internal)?;
    let (mut total, mut triples) = (0u64, 0);
    for top in 0..top_columns(n) {
        search.restart(leader_masks(n, top));
        while search.reach_solution() {
            Search::take(&mut search, columns);
            // A class of eight boards is found once, and once more for each other edge whose queen
            // is as near a corner as the top's. The finds share the eight. Three cannot do that
            // evenly, so every third such find gets all eight. A class with a queen in the corner
            // is found twice.
            let share = match ties(columns, top) {
                _ if top == 0 => 4,
                0 => 8,
                1 => 4,
                2 => {
                    triples = if triples == 2 { 0 } else { triples + 1 };
                    if triples == 0 { 8 } else { 0 }
                }
                _ => 2,
            };
            total = total.wrapping_add(share);
        }
    }
    Ok(total)
}
