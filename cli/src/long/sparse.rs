//! The count of a sparse puzzle by the solver, on many threads.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use nqueens::count::{self, PuzzleCounter};
use nqueens::{Job, complete};

use super::progress::Spinner;
use crate::deadline::{Deadline, SLICE, in_slices};
use crate::failure::Failure;
use crate::threads::Team;

/// Enough pieces for each thread that the last one hardly matters.
const PIECES_PER_THREAD: u32 = 64;

/// Counts a puzzle. It is cut into pieces, and each thread takes the next when it is free.
pub fn count(allowed: &[u64], threads: usize, deadline: Deadline) -> Result<u64, Failure> {
    let (team, pieces) = (Team::default(), PIECES_PER_THREAD * threads as u32);
    let (taken, finished, solutions) = (AtomicU32::new(0), AtomicU32::new(0), AtomicU64::new(0));
    let work = |_| {
        let mut workspace = vec![0; complete::best_words(allowed.len())];
        while let index = taken.fetch_add(1, Relaxed)
            && index < pieces
        {
            team.check()?;
            let piece = count::piece(allowed, index, pieces)?;
            let mut counter = PuzzleCounter::new(&piece, &mut workspace, &mut [])?;
            // Solutions are added as they are found, so that the spinner can show them.
            let step = |budget: &mut u32| {
                let (before, step) = (counter.found(), counter.poll(budget)?);
                solutions.fetch_add(counter.found() - before, Relaxed);
                Ok(step)
            };
            in_slices(SLICE, step, || team.check())?;
            finished.fetch_add(1, Relaxed);
        }
        Ok(())
    };
    let spinner = Spinner::new();
    team.run(0..threads, work, || {
        spinner.show(solutions.load(Relaxed), finished.load(Relaxed), pieces);
        deadline.check()
    });
    team.into_outcome().map(|()| solutions.into_inner())
}
