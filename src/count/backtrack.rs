//! Counting by backtracking, which needs no workspace.

use super::MAX_SIZE;
use crate::error::{Error, check_size};
use crate::{MAX_SEARCH_SIZE, Search};

/// Up to this size, setting up the join takes longer than backtracking.
const SEARCH_IS_QUICKER: usize = 9;

/// Whether [`count_search`] beats the join in a workspace of this many words.
pub(super) fn is_quicker(n: usize, _words: usize) -> bool {
    // Firmware keeps to the join, so that it links only one method.
    !cfg!(microcontroller) && n <= SEARCH_IS_QUICKER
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
    check_size(n, MAX_SIZE)?;
    let mut search = Search::<MAX_SEARCH_SIZE>::blank();
    search.restart(n);
    // A solution with its first queen left of the centre stands for its mirror image too.
    search.restrict(&[(1 << n.div_ceil(2)) - 1]);
    let (mut total, mut columns) = (0u64, [0; MAX_SIZE]);
    while search.reach_solution() {
        Search::take(&mut search, columns.get_mut(..n).unwrap_or_default());
        total = total.wrapping_add(if usize::from(columns[0]) == n / 2 { 1 } else { 2 });
    }
    Ok(total)
}
