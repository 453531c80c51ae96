//! The count of a sparse puzzle by the solver, on many threads.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use nqueens::count::{self, PuzzleCounter};
use nqueens::{Step, complete};

use super::progress::Activity;
use crate::deadline::{Deadline, SLICE};
use crate::failure::Failure;
use crate::threads::{self, Stop};

/// Enough pieces for each thread that the last one hardly matters.
const PIECES_PER_THREAD: u32 = 64;

/// What the threads share.
#[derive(Default)]
struct Tallies {
    drawn: AtomicU32,
    finished: AtomicU32,
    solutions: AtomicU64,
}

/// Counts a puzzle. The threads draw its pieces as they go.
pub fn count(allowed: &[u64], threads: usize, deadline: Deadline) -> Result<u64, Failure> {
    let (pieces, tallies) = (PIECES_PER_THREAD * threads as u32, Tallies::default());
    let work = |_, stop: &Stop| {
        let mut workspace = vec![0; complete::workspace_words(allowed.len())];
        loop {
            let index = tallies.drawn.fetch_add(1, Relaxed);
            if index >= pieces || stop.is_set() {
                return Ok(());
            }
            let piece = count::piece(allowed, index, pieces)?;
            tallies.add(PuzzleCounter::new(&piece, &mut workspace, &mut [])?, stop)?;
        }
    };
    let activity = Activity::new();
    threads::run(0..threads, work, || {
        activity.show(tallies.solutions.load(Relaxed), tallies.finished.load(Relaxed), pieces);
        deadline.check()
    })?;
    Ok(tallies.solutions.into_inner())
}

impl Tallies {
    /// Adds a piece's solutions as they are found. It is cut short only if the whole count fails.
    fn add(&self, mut counter: PuzzleCounter, stop: &Stop) -> Result<(), nqueens::Error> {
        while !stop.is_set() {
            let before = counter.found();
            let step = counter.step(&mut { SLICE })?;
            self.solutions.fetch_add(counter.found() - before, Relaxed);
            if step != Step::Paused {
                self.finished.fetch_add(1, Relaxed);
                break;
            }
        }
        Ok(())
    }
}
