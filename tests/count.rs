//! The parity join, against published counts, the oracle and the exact solver.

mod common;

use common::oracle;
use common::published::{FUNDAMENTAL, TOTAL};
use nqueens::complete::{self, Solver};
use nqueens::count::{
    self, Counter, Kernel, Plan, Tally, min_words, vector_words, workspace_words,
};
use nqueens::large::Formula;
use nqueens::{Error, Step};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn kernels() -> impl Iterator<Item = Kernel> {
    Kernel::ALL[1..].iter().copied().filter(|kernel| kernel.is_available())
}

fn run(plan: &Plan, kernel: Kernel, words: usize) -> u64 {
    let mut workspace = vec![0xdead_beef; words];
    let mut counter = Counter::new(plan, kernel, &mut workspace).unwrap();
    counter.run(0..plan.units()).unwrap().finish(plan).unwrap()
}

fn unit(plan: &Plan, unit: u32, kernel: Kernel, words: usize) -> Tally {
    let mut workspace = vec![0; words];
    Counter::new(plan, kernel, &mut workspace).unwrap().run(unit..unit + 1).unwrap()
}

#[test]
fn every_kernel_gives_the_published_counts() {
    for kernel in kernels() {
        for (n, &total) in TOTAL.iter().enumerate().take(17).skip(1) {
            let plan = Plan::new(n).unwrap();
            assert_eq!(run(&plan, kernel, workspace_words(n)), total, "{n} {kernel:?}");
        }
    }
}

#[test]
fn the_smallest_workspaces_give_the_published_counts() {
    for (n, &total) in TOTAL.iter().enumerate().take(13).skip(1) {
        let plan = Plan::new(n).unwrap();
        for kernel in kernels() {
            assert_eq!(run(&plan, kernel, vector_words(n)), total, "{n} {kernel:?}");
        }
        for words in [min_words(n), min_words(n) + 1001, vector_words(n) - 1] {
            assert_eq!(count::count(n, &mut vec![7; words]), Ok(total), "{n} in {words}");
        }
    }
}

#[test]
fn fundamental_counts_are_the_published_ones() {
    for (n, &classes) in FUNDAMENTAL.iter().enumerate().take(17).skip(1) {
        let plan = Plan::fundamental(n).unwrap();
        assert_eq!(run(&plan, Kernel::Auto, workspace_words(n)), classes, "{n}");
    }
}

#[test]
fn the_search_gives_the_published_counts() {
    for (n, &total) in TOTAL.iter().enumerate().take(12).skip(1) {
        assert_eq!(count::count_search(n), Ok(total), "{n}");
    }
}

#[test]
fn bad_arguments_are_refused() {
    for n in [0, 29] {
        let error = Error::Size { n, max: 28 };
        assert_eq!(count::count(n, &mut [0; 2000]), Err(error));
        assert_eq!(count::count_search(n), Err(error));
        assert_eq!(Plan::fundamental(n), Err(error));
        assert_eq!(Plan::masked(&vec![1; n]), Err(error));
    }
    let (plan, needed) = (Plan::new(8).unwrap(), min_words(8));
    assert_eq!(count::count(8, &mut vec![0; needed - 1]), Err(Error::Workspace { needed }));
    let mut workspace = vec![0; vector_words(8) - 1];
    for &kernel in Kernel::ALL {
        let expected = match kernel {
            Kernel::Auto | Kernel::Portable => Ok(Kernel::Portable),
            _ if kernel.is_available() => Err(Error::Workspace { needed: vector_words(8) }),
            _ => Err(Error::Kernel),
        };
        let counter = Counter::new(&plan, kernel, &mut workspace);
        assert_eq!(counter.map(|counter| counter.kernel()), expected);
    }
    assert!(!Kernel::Neon.is_available() || !Kernel::Avx2.is_available());
    let mut counter = Counter::new(&plan, Kernel::Auto, &mut workspace).unwrap();
    assert_eq!(counter.select(0..plan.units() + 1), Err(Error::Unit));
    assert_eq!(counter.select(std::ops::Range { start: 1, end: 0 }), Err(Error::Unit));
    assert_eq!(counter.run(1..1), Ok(Tally::default()));
}

#[test]
fn auto_takes_the_fastest_kernel() {
    let mut workspace = vec![0; vector_words(8)];
    let counter = Counter::new(&Plan::new(8).unwrap(), Kernel::Auto, &mut workspace).unwrap();
    assert_eq!(Some(counter.kernel()), kernels().last());
    let names: Vec<_> = Kernel::ALL.iter().map(|kernel| kernel.name()).collect();
    assert_eq!(names, ["auto", "portable", "avx2", "avx512", "neon"]);
}

#[test]
fn single_steps_reach_the_same_count() {
    let plan = Plan::fundamental(11).unwrap();
    let mut workspace = vec![0; min_words(11)];
    let mut counter = Counter::new(&plan, Kernel::Auto, &mut workspace).unwrap();
    assert_eq!(counter.step(&mut 0), Step::Paused);
    let mut steps = 1;
    let tally = loop {
        let mut budget = 1;
        let step = counter.step(&mut budget);
        assert_eq!(budget, 0);
        match step {
            Step::Found(tally) => break tally,
            step => assert_eq!(step, Step::Paused),
        }
        steps += 1;
    };
    assert_eq!(tally.finish(&plan), Ok(FUNDAMENTAL[11]));
    assert_eq!(counter.step(&mut 5), Step::Done);

    counter.select(0..plan.units()).unwrap();
    let mut budget = steps + 3;
    assert_eq!((counter.step(&mut budget), budget), (Step::Found(tally), 3));
}

#[test]
fn units_are_independent_of_order_kernel_and_interruption() {
    for n in [12, 15] {
        let plan = Plan::new(n).unwrap();
        let mut workspace = vec![0; workspace_words(n)];
        let mut counter = Counter::new(&plan, Kernel::Auto, &mut workspace).unwrap();
        let mut total = Tally::default();
        for index in (0..plan.units()).rev() {
            counter.select(index..index + 1).unwrap();
            let _ = counter.step(&mut (index * 7 % 100));
            let tally = counter.run(index..index + 1).unwrap();
            if index % 8 == 0 {
                assert_eq!(tally, unit(&plan, index, Kernel::Portable, 4000), "{n} {index}");
            }
            total += tally;
        }
        assert_eq!(total.finish(&plan), Ok(TOTAL[n]));
    }
}

#[test]
fn a_tally_notices_a_wrong_unit() {
    let (plan, other) = (Plan::new(9).unwrap(), Plan::fundamental(9).unwrap());
    let mut workspace = vec![0; min_words(9)];
    let rest = Counter::new(&plan, Kernel::Auto, &mut workspace).unwrap().run(1..plan.units());
    let [first, second] = [0, 1].map(|index| unit(&plan, index, Kernel::Auto, 2000));
    let rest = rest.unwrap();
    let [thirds, seal] = (rest + first).to_words();
    assert_eq!(Tally::from_words([thirds, seal]).finish(&plan), Ok(352));
    assert!(rest.covers(&plan, 1..plan.units()));
    for wrong in [
        rest,
        rest + second,
        rest + first + first,
        rest + unit(&other, 0, Kernel::Auto, 2000),
        Tally::from_words([thirds + 3, seal]),
        Tally::from_words([thirds + 1, seal.wrapping_add(1)]),
    ] {
        assert_eq!(wrong.finish(&plan), Err(Error::Incomplete));
    }
}

#[test]
fn a_board_with_every_square_allowed_is_the_open_board() {
    assert_eq!(Plan::masked(&[u32::MAX; 10]), Plan::new(10));
    assert_ne!(Plan::masked(&[!1; 10]).unwrap().id(), Plan::masked(&[!2; 10]).unwrap().id());
    assert_eq!(Plan::masked(&[!0, 0, !0, !0]).unwrap().units(), 0);
}

/// A few known solutions, with some of the first one's queens placed, and scattered open squares.
fn heavily_blocked(n: usize) -> Vec<u32> {
    let formula: Vec<u32> = Formula::new(n).unwrap().unwrap().collect();
    let mut workspace = vec![0; complete::workspace_words(n)];
    let open = vec![u64::MAX; n];
    let seeded = Solver::seeded(&open, n as u64, &mut workspace).unwrap().next().unwrap();
    let row = |(row, &queen): (usize, &u8)| {
        let scattered = (0..n).filter(|column| !(row * 7 + column * column).is_multiple_of(5));
        let others = scattered.fold(1 << formula[row], |mask, column| mask | 1 << column);
        1 << queen | if row % 5 < 2 { 0 } else { others }
    };
    let mut allowed: Vec<u32> = seeded.columns().iter().enumerate().map(row).collect();
    let taken =
        allowed.iter().filter(|mask| mask.is_power_of_two()).fold(0, |all, mask| all | mask);
    allowed.iter_mut().filter(|mask| !mask.is_power_of_two()).for_each(|mask| *mask &= !taken);
    allowed
}

#[test]
fn the_largest_boards_agree_with_the_exact_solver() {
    for n in 19..=28 {
        let allowed = heavily_blocked(n);
        let wide: Vec<u64> = allowed.iter().map(|&mask| mask.into()).collect();
        let mut workspace = vec![0; complete::workspace_words(n)];
        let expected = Solver::new(&wide, &mut workspace).unwrap().count() as u64;
        assert!(expected > 0);
        let plan = Plan::masked(&allowed).unwrap();
        for kernel in kernels() {
            assert_eq!(run(&plan, kernel, vector_words(n)), expected, "{n} {kernel:?}");
        }
    }
}

/// Each split's first unit lays out the workspace for that split.
#[test]
fn the_least_workspace_holds_every_size() {
    for n in 15..=count::MAX_SIZE {
        let plan = Plan::new(n).unwrap();
        for kernel in kernels() {
            let mut workspace = vec![0; vector_words(n)];
            let mut counter = Counter::new(&plan, kernel, &mut workspace).unwrap();
            for sample in 0..8 {
                counter.select(sample * (plan.units() / 8)..plan.units()).unwrap();
                assert_eq!(counter.step(&mut 200), Step::Paused, "{n} {kernel:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1850),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn puzzles_agree_with_the_oracle(
        rows in prop::collection::vec((any::<[u32; 3]>(), 0..12u8), 1..=9),
        extra_words in 0..130_000usize,
    ) {
        let n = rows.len();
        let mask = |&([a, b, c], kind): &([u32; 3], u8)| match kind {
            0 => 1 << (a as usize % n),
            1 => a,
            _ => a | b | c,
        };
        let allowed: Vec<u32> = rows.iter().map(mask).collect();
        let expected = oracle::solutions_where(n, &|row, column| allowed[row] >> column & 1 == 1);
        let total = run(&Plan::masked(&allowed).unwrap(), Kernel::Auto, min_words(n) + extra_words);
        prop_assert_eq!(total, expected.len() as u64);
    }
}
