//! Cutting a puzzle into pieces, for threads to count by the solver.

use super::squares::Squares;
use crate::MAX_BOARD_SIZE;
use crate::bits::Ones;
use crate::error::{Error, check_size};

/// Cuts a puzzle into `of` smaller ones, and gives number `index`. Each solution is in one piece.
///
/// They differ much in size, and some may have no solution. So cut dozens for each thread, and let
/// the threads draw them as they go. A later release may cut differently.
///
/// ```
/// use nqueens::{complete, count};
///
/// let (mut workspace, mut total) = ([0; complete::min_words(8)], 0);
/// for index in 0..20 {
///     let piece = count::piece(&[u64::MAX; 8], index, 20)?;
///     total += count::count_puzzle(&piece, &mut workspace, &mut [])?;
/// }
/// assert_eq!(total, 92);
/// # Ok::<(), nqueens::Error>(())
/// ```
///
/// # Errors
/// [`Error::Size`] unless there are 1 to 64 masks; [`Error::Unit`] unless `index` is below `of`.
pub fn piece(
    allowed: &[u64],
    mut index: u32,
    mut of: u32,
) -> Result<heapless::Vec<u64, MAX_BOARD_SIZE>, Error> {
    check_size(allowed.len(), MAX_BOARD_SIZE)?;
    if index >= of {
        return Err(Error::Unit);
    }
    let mut squares = Squares::new(allowed.iter().copied());
    while of > 1
        && let Some(line) = squares.place_forced().filter(|line| line.squares != 0)
    {
        // The line's squares are dealt into heaps, and so are the pieces. A piece keeps only the
        // squares of its own heap.
        let heaps = line.squares.count_ones().min(of);
        let heap = index % heaps;
        let others = Ones(line.squares).zip(0..).filter(|(_, turn)| turn % heaps != heap);
        others.for_each(|(at, _)| squares.strike(line, at));
        (index, of) = (index / heaps, (of - heap).div_ceil(heaps));
    }
    // If several pieces are left with no choice to share, the first of them takes what there is.
    Ok(squares.rows().map(|mask| if index == 0 { mask } else { 0 }).collect())
}
