//! Puzzles with so few solutions that visiting each beats the join.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use nqueens::Step;
use nqueens::complete::{Solver, workspace_words};
use nqueens::count::Plan;

use crate::deadline::{Deadline, SLICE};
use crate::failure::Failure;
use crate::threads::{self, Stop};

/// The solver gets this many steps, about a millisecond, before anything is estimated.
const TRIAL: u32 = 1 << 15;

/// A node of [`tree_size`] takes the solver as long as this much [`Plan::cost`] takes the join.
/// Near where they tie, on random puzzles of 15 to 28 rows, the two are about 40 ns and 2 ns.
const COST_OF_NODE: f64 = 20.0;

/// Enough pieces for each thread that the last one hardly matters.
const PIECES_PER_THREAD: u64 = 64;

/// How a puzzle is best counted.
pub enum Verdict {
    /// It took no longer to count than to weigh.
    Counted(u64),
    /// By the solver.
    Sparse,
    /// By the join.
    Open,
}

/// Compares the solver's likely time with the join's.
pub fn weigh(allowed: &[u64], plan: &Plan) -> Result<Verdict, nqueens::Error> {
    if let Some(count) = visit(allowed, TRIAL, || false)? {
        return Ok(Verdict::Counted(count));
    }
    let stride = (plan.units() / 128) | 1;
    let sample = (0..plan.units()).step_by(stride as usize).map(|unit| plan.cost(unit) as f64);
    let join = sample.sum::<f64>() * f64::from(stride);
    Ok(if tree_size(allowed) * COST_OF_NODE < join { Verdict::Sparse } else { Verdict::Open })
}

/// Counts by the solver. Threads take pieces of the puzzle, in which a few more rows are fixed.
pub fn count(allowed: &[u64], threads: usize, deadline: Deadline) -> Result<u64, Failure> {
    let choices = |row: usize| u64::from(allowed[row].count_ones());
    let mut open: Vec<_> = (0..allowed.len()).filter(|&row| choices(row) > 1).collect();
    open.sort_by_key(|&row| choices(row));
    let (mut fixed, mut pieces) = (0, 1);
    while fixed < open.len() && pieces < PIECES_PER_THREAD * (threads as u64 - 1) {
        pieces *= choices(open[fixed]);
        fixed += 1;
    }
    let (next, total) = (AtomicU64::new(0), AtomicU64::new(0));
    let work = |_, stop: &Stop| {
        loop {
            let mut digits = next.fetch_add(1, Relaxed);
            if digits >= pieces || stop.is_set() {
                return Ok(());
            }
            let mut piece = allowed.to_vec();
            for &row in &open[..fixed] {
                piece[row] = nth_bit(allowed[row], digits % choices(row));
                digits /= choices(row);
            }
            // A piece is cut short only if the whole count fails.
            total.fetch_add(visit(&piece, SLICE, || !stop.is_set())?.unwrap_or(0), Relaxed);
        }
    };
    threads::run(0..threads, work, || deadline.check())?;
    Ok(total.into_inner())
}

/// The number of solutions, unless `goes_on` fails after some slice of steps.
fn visit(
    allowed: &[u64],
    slice: u32,
    goes_on: impl Fn() -> bool,
) -> Result<Option<u64>, nqueens::Error> {
    let mut solver = Solver::new(allowed, vec![0; workspace_words(allowed.len())])?;
    let (mut count, mut budget) = (0, slice);
    loop {
        match solver.step(&mut budget) {
            Step::Found(_) => count += 1,
            Step::Paused if goes_on() => budget = slice,
            Step::Paused => return Ok(None),
            Step::Done => return Ok(Some(count)),
        }
    }
}

/// Knuth's estimate of the nodes of a search that fills the row with the fewest choices first:
/// a random descent stands for as many as the product of the choices on its way.
fn tree_size(allowed: &[u64]) -> f64 {
    const DESCENTS: u32 = 256;
    let (mut nodes, mut random) = (0.0, 0_u64);
    for _ in 0..DESCENTS {
        let mut open: Vec<_> = allowed.iter().copied().enumerate().collect();
        let mut width = 1.0;
        while let Some(best) = (0..open.len()).min_by_key(|&index| open[index].1.count_ones()) {
            let (row, mask) = open.swap_remove(best);
            if mask == 0 {
                break;
            }
            width *= f64::from(mask.count_ones());
            nodes += width;
            random = random.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            let queen = nth_bit(mask, (random >> 32) % u64::from(mask.count_ones()));
            for (other, mask) in &mut open {
                let distance = other.abs_diff(row);
                *mask &= !(queen | queen << distance | queen >> distance);
            }
        }
    }
    nodes / f64::from(DESCENTS)
}

/// The set bit of `mask` that has `index` set bits below it.
fn nth_bit(mask: u64, index: u64) -> u64 {
    let rest = (0..index).fold(mask, |rest, _| rest & (rest - 1));
    rest & rest.wrapping_neg()
}
