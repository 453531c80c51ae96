//! The pigeonhole test: every open line needs a crossing line of its own, and two diagonals.
//!
//! A search that only places queens takes factorial time to see that 14 rows cannot share 13
//! columns. Trying to match each row with a column of its own, its *hole*, shows it at once.
//!
//! The method is push and relabel. A waiting line takes the hole of least *distance*, and any line
//! that had the hole waits in turn. A hole's distance never exceeds the number of lines that must
//! move to free it, so a distance of n proves that it cannot be freed.
//!
//! The test works in 2n + 2 words: how many matchings it has begun, the set of waiting lines, and
//! the holes. A hole has its distance in its low byte, and its line above that. A free one is 0.

use super::frame::{Frame, Line};
use crate::Step;
use crate::bits::{Ones, bit};

/// What lines are matched with: those that cross them, or the diagonals of one direction.
#[derive(Clone, Copy)]
enum Holes {
    Crossing,
    Sums,
    Differences,
}

/// The matchings that every solution contains. `true` matches the columns, and `false` the rows.
const MATCHINGS: [(bool, Holes); 5] = [
    (false, Holes::Crossing),
    (false, Holes::Sums),
    (false, Holes::Differences),
    (true, Holes::Sums),
    (true, Holes::Differences),
];

/// Readies the words for a new test.
pub(super) fn start(words: &mut [u64]) -> Option<()> {
    *words.first_chunk_mut()? = [0, 0];
    Some(())
}

/// Gives one waiting line a hole, or begins the next matching. [`Step::Found`] means that all the
/// matchings exist, and [`Step::Done`] that one does not. Lines that lie apart on a larger board
/// have too many diagonals for the words, so they are matched only with each other.
pub(super) fn step(frame: &Frame, n: u8, lie_apart: bool, words: &mut [u64]) -> Option<Step<()>> {
    let ([begun, waiting], holes) = words.split_first_chunk_mut()?;
    let mut lines = Ones(*waiting);
    let Some(index) = lines.next() else {
        let next = MATCHINGS.get(*begun as usize).filter(|_| *begun == 0 || !lie_apart);
        let Some(&(is_column, _)) = next else { return Some(Step::Found(())) };
        (*begun, *waiting) = (begun.wrapping_add(1), frame.open[usize::from(is_column)]);
        holes.fill(0);
        return Some(Step::Paused);
    };
    let &(is_column, kind) = MATCHINGS.get((*begun as usize).wrapping_sub(1))?;
    // The holes of the line's squares follow one another, from this one on.
    let first = match kind {
        Holes::Crossing => 0,
        Holes::Sums => index,
        Holes::Differences => usize::from(n).wrapping_sub(index + 1),
    };
    let holes = holes.get_mut(first..)?;

    let (mut nearest, mut least, mut second_least) = (0, n, n);
    for at in Ones(frame.squares(Line { is_column, index })?) {
        let distance = *holes.get(at)? as u8;
        second_least = second_least.min(distance.max(least));
        if distance < least {
            (nearest, least) = (at, distance);
        }
    }
    if least == n {
        return Some(Step::Done);
    }
    let hole = holes.get_mut(nearest)?;
    *waiting = lines.0 | if least == 0 { 0 } else { bit((*hole >> 8) as usize) };
    // To free the hole again, this line must move to another.
    *hole = u64::from(u16::from_le_bytes([second_least.wrapping_add(1), index as u8]));
    Some(Step::Paused)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    const N: usize = 8;

    /// Hall's condition: any k lines reach k holes.
    fn is_matchable(squares: &[[usize; 2]], side: usize, hole: fn([usize; 2]) -> usize) -> bool {
        (0..bit(N)).all(|lines| {
            let inside = squares.iter().filter(|square| lines & bit(square[side]) != 0);
            let holes = inside.fold(0, |holes, &square| holes | bit(hole(square)));
            holes.count_ones() >= lines.count_ones()
        })
    }

    #[test]
    fn fails_just_where_some_lines_have_too_few_holes() {
        let mut random = Random(2);
        // How often each matching was the only one to fail.
        let mut alone = [0; MATCHINGS.len()];
        for _ in 0..20_000 {
            let mut words = [0; Frame::words(N)];
            let mut frame = Frame::view(&mut words).unwrap();
            let mut squares = heapless::Vec::<_, { N * N }>::new();
            for row in 0..N {
                let mask = bit(random.below(8) as usize) | bit(random.below(8) as usize);
                frame.add_row(row, mask).unwrap();
                squares.extend(Ones(mask).map(|column| [row, column]));
            }
            let (sum, difference) = (|[r, c]: [usize; 2]| r + c, |[r, c]: [usize; 2]| N + r - c);
            let matchable = [
                is_matchable(&squares, 0, |[_, column]| column),
                is_matchable(&squares, 0, sum),
                is_matchable(&squares, 0, difference),
                is_matchable(&squares, 1, sum),
                is_matchable(&squares, 1, difference),
            ];
            let failures = matchable.iter().filter(|&&holds| !holds).count();
            for (alone, holds) in alone.iter_mut().zip(matchable) {
                *alone += u32::from(failures == 1 && !holds);
            }

            for (lie_apart, expected) in [(false, failures == 0), (true, matchable[0])] {
                let mut scratch = [u64::MAX; Frame::words(N)];
                start(&mut scratch).unwrap();
                let mut steps =
                    (0..5 * N * N).map(|_| step(&frame, N as u8, lie_apart, &mut scratch));
                let end = steps.find(|step| *step != Some(Step::Paused)).flatten();
                assert_eq!(end, Some(if expected { Step::Found(()) } else { Step::Done }));
            }
        }
        assert!(alone.iter().all(|&times| times > 0), "{alone:?}");
    }
}
