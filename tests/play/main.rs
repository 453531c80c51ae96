//! Making and grading puzzles, and the next move, against a plain reading of the rules.

mod clues;
mod coach;
#[path = "../common/mod.rs"]
mod common;
mod exact;
mod explanation;
mod maker;
mod rules;
mod seeds;
mod stalling;
mod trials;
mod widths;

use nqueens::play::{Grade, Maker};
use nqueens::{Puzzle, Step};

const GRADES: [Grade; 3] = [Grade::Easy, Grade::Medium, Grade::Hard];

/// The first puzzle of a seed, which must come within a bound on the steps.
fn made(n: usize, grade: Grade, seed: u64) -> Puzzle<32> {
    let mut budget = if n <= 16 { 30_000 } else { 3_000_000 };
    match Maker::new(n, grade, seed).unwrap().step(&mut budget) {
        Step::Found(puzzle) => puzzle,
        other => panic!("n = {n}, {grade:?}, seed {seed}: {other:?}"),
    }
}
