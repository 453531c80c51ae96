//! Puzzles with so few solutions that visiting each beats the join.

use nqueens::Step;
use nqueens::complete::{Solver, workspace_words};
use nqueens::count::Plan;

use crate::deadline::{Deadline, SLICE};
use crate::failure::Failure;

/// Counts by the exact solver.
pub fn count(allowed: &[u64], deadline: Deadline) -> Result<u64, Failure> {
    let mut solver = Solver::new(allowed, vec![0; workspace_words(allowed.len())])?;
    let (mut count, mut budget) = (0, SLICE);
    loop {
        match solver.step(&mut budget) {
            Step::Found(_) => count += 1,
            Step::Paused => (budget, _) = (SLICE, deadline.check()?),
            Step::Done => return Ok(count),
        }
    }
}

/// Whether the solver is likely to be quicker than the join.
pub fn is_sparse(allowed: &[u32]) -> Result<bool, Failure> {
    let plan = Plan::masked(allowed)?;
    let stride = (plan.units() / 256) | 1;
    let sample = (0..plan.units()).step_by(stride as usize).map(|unit| plan.cost(unit) as f64);
    Ok(tree_size(allowed) < 1e4 + sample.sum::<f64>() * f64::from(stride))
}

/// Knuth's estimate of the nodes of a search that fills the row with the fewest choices first.
fn tree_size(allowed: &[u32]) -> f64 {
    const PROBES: u32 = 200;
    let (mut nodes, mut random) = (0.0, 1_u64);
    for _ in 0..PROBES {
        let mut open: Vec<(usize, u64)> =
            allowed.iter().map(|&row| row.into()).enumerate().collect();
        let mut width = 1.0;
        while let Some(best) = (0..open.len()).min_by_key(|&index| open[index].1.count_ones()) {
            let (row, mut choices) = open.swap_remove(best);
            if choices == 0 {
                break;
            }
            width *= f64::from(choices.count_ones());
            nodes += width;
            random = random.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            for _ in 0..(random >> 32) as u32 % choices.count_ones() {
                choices &= choices - 1;
            }
            let queen = 1 << choices.trailing_zeros();
            for (other, mask) in &mut open {
                let distance = other.abs_diff(row);
                *mask &= !(queen | queen << distance | queen >> distance);
            }
        }
    }
    nodes / f64::from(PROBES)
}
