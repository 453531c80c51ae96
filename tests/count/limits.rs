//! What small boards never reach: the widest classes, full workspaces and many sets of columns.

use std::ops::Range;

use nqueens::Job;
use nqueens::Step;
use nqueens::complete::{self, Solver};
use nqueens::count::{self, Counter, Kernel, Plan, Tally, best_words, min_words, vector_words};
use nqueens::large::Formula;

use crate::common::oracle;
use crate::{kernels, run, unit};

/// A solution with all but twelve of its queens placed, and scattered blocked squares.
fn heavily_blocked(solution: &[u8]) -> Vec<u32> {
    let n = solution.len();
    let formula: Vec<u32> = Formula::new(n).unwrap().unwrap().collect();
    let row = |(row, &queen): (usize, &u8)| {
        let scattered = (0..n).filter(|column| !(row * 7 + column * column).is_multiple_of(5));
        let others = scattered.fold(1 << formula[row], |mask, column| mask | 1 << column);
        1 << queen | if row * 31 % n < 12 { others } else { 0 }
    };
    let mut allowed: Vec<u32> = solution.iter().enumerate().map(row).collect();
    let taken =
        allowed.iter().filter(|mask| mask.is_power_of_two()).fold(0, |all, mask| all | mask);
    allowed.iter_mut().filter(|mask| !mask.is_power_of_two()).for_each(|mask| *mask &= !taken);
    allowed
}

fn solver_count(allowed: &[u32]) -> u64 {
    let wide: Vec<u64> = allowed.iter().map(|&mask| mask.into()).collect();
    Solver::new(&wide, vec![0; complete::min_words(wide.len())]).unwrap().count() as u64
}

fn count_units(plan: &Plan, units: Range<u32>, workspace: &mut [u32]) -> Tally {
    Counter::new(plan, Kernel::Auto, workspace).unwrap().run(units).unwrap()
}

fn assert_every_join_agrees_with_the_solver(solution: &[u8]) {
    assert!(oracle::is_solution(solution));
    let (n, allowed) = (solution.len(), heavily_blocked(solution));
    let (plan, expected) = (Plan::masked(&allowed).unwrap(), solver_count(&allowed));
    assert!(expected > 0);
    for kernel in kernels() {
        assert_eq!(run(&plan, kernel, vector_words(n)), expected, "{n} {kernel:?}");
    }
    assert_eq!(run(&plan, Kernel::Auto, vector_words(n) - 1), expected, "{n} compact");

    // A stray read of a table is likelier to show where the workspace is all zeros.
    let mut zeros = vec![0; vector_words(n)];
    assert_eq!(count_units(&plan, 0..plan.units(), &mut zeros).finish(&plan), Ok(expected), "{n}");
}

#[test]
fn the_largest_boards_agree_with_the_exact_solver() {
    for n in [19, 22, 25, 27, 28] {
        let workspace = vec![0; complete::min_words(n)];
        let mut solver = Solver::seeded(&vec![u64::MAX; n], n as u64, workspace).unwrap();
        assert_every_join_agrees_with_the_solver(solver.next().unwrap().columns());
    }
}

/// These have 20 and 21 light queens, so classes of 10 and of 11, the most that any count meets.
#[test]
fn the_most_uneven_boards_agree_with_the_exact_solver() {
    assert_every_join_agrees_with_the_solver(&[
        10, 21, 2, 9, 22, 19, 11, 8, 12, 25, 23, 3, 1, 15, 4, 27, 0, 14, 26, 17, 7, 24, 18, 16, 6,
        13, 20, 5,
    ]);
    let mut widest = [
        4, 15, 18, 23, 14, 3, 6, 16, 26, 21, 0, 10, 13, 1, 19, 7, 24, 12, 9, 25, 22, 17, 2, 5, 8,
        11, 20,
    ];
    assert_every_join_agrees_with_the_solver(&widest);
    widest.reverse();
    assert_every_join_agrees_with_the_solver(&widest);
}

/// Any unit lays out the workspace for its split. The splits at either end have the fewest units.
#[test]
fn the_least_workspaces_hold_every_split() {
    for n in 13..=count::MAX_SIZE {
        let plan = Plan::new(n).unwrap();
        let (last, spacing) = (plan.units() - 1, (plan.units() / 32).min(1500));
        let vector = kernels().map(|kernel| (kernel, vector_words(n)));
        for (kernel, words) in vector.chain([(Kernel::Auto, min_words(n))]) {
            let mut workspace = vec![0; words];
            let mut counter = Counter::new(&plan, kernel, &mut workspace).unwrap();
            for index in (0..last).step_by(spacing as usize).chain([last]) {
                counter.select(index..index + 1).unwrap();
                let step = counter.poll(&mut 4);
                assert!(
                    step.is_ok_and(|step| step != Step::Done),
                    "{n} {index} {kernel:?} in {words}"
                );
            }
        }
    }
}

/// Each row keeps a few squares of one colour. That leaves one set of rows on either axis, but
/// more sets of columns than a unit holds.
#[test]
fn units_that_differ_only_in_their_columns_share_nothing() {
    const N: usize = 24;
    let mask = |(row, queen): (usize, u32)| {
        let near = |column: &usize| (row * 5 + column * column * 3 + column) % 7 < 4;
        let same_colour = (queen as usize % 2..N).step_by(2);
        same_colour.filter(near).fold(1 << queen, |mask, column| mask | 1 << column)
    };
    let allowed: Vec<u32> = Formula::new(N).unwrap().unwrap().enumerate().map(mask).collect();
    let plan = Plan::masked(&allowed).unwrap();
    assert_eq!(plan.units(), 4);
    let mut workspace = vec![0; best_words(N)];
    let mut counter = Counter::new(&plan, Kernel::Auto, &mut workspace).unwrap();
    let tallies = [0, 1, 3, 2].map(|index| counter.run(index..index + 1).unwrap());
    assert_eq!(tallies.map(|tally| tally.to_words()[0]), [738, 708, 663, 720]);
    let total = tallies.into_iter().fold(Tally::default(), |sum, tally| sum + tally);
    assert_eq!(total.finish(&plan), Ok(solver_count(&allowed)));
}

/// With every row held to one colour, a unit is one pair of row sets, and cheap. Its list is long
/// enough to be sieved by the whole signature in the largest workspace, but not in the least.
#[test]
fn the_longest_lists_are_sieved_without_loss() {
    let solution =
        [6, 17, 1, 7, 24, 14, 8, 0, 13, 21, 23, 12, 20, 3, 10, 22, 11, 5, 2, 16, 9, 19, 4, 15, 18];
    let plan = Plan::masked(&solution.map(|column| 0x5555_5555 << (column % 2))).unwrap();
    let tally = unit(&plan, 0, Kernel::Auto, best_words(25));
    assert_ne!(tally.to_words()[0], 0);
    assert_eq!(unit(&plan, 0, Kernel::Auto, vector_words(25)), tally);
}

/// A counter keeps its sliced odd rows for the next unit, if that has the same ones.
#[test]
fn a_counter_reuses_nothing_of_an_unlike_unit() {
    let plan = Plan::new(18).unwrap();
    let mut workspace = vec![0; 4 * best_words(18)];
    let mut counter = Counter::new(&plan, Kernel::Auto, &mut workspace).unwrap();
    for index in [99, 120, 40] {
        let alone = unit(&plan, index, Kernel::Auto, best_words(18));
        assert_eq!(counter.run(index..index + 1), Ok(alone), "{index}");
    }
}
