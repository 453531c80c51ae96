//! The parity join, against published counts, the oracle and the exact solver.

#[path = "../common/mod.rs"]
mod common;
mod failures;
mod format;
mod limits;

use common::oracle;
use common::published::{FUNDAMENTAL, TOTAL};
use nqueens::count::{self, Counter, Kernel, Plan, Tally, best_words, min_words, vector_words};
use nqueens::{Error, Job, Step};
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

/// One plan of each kind. The puzzle has a placed queen and a blocked diagonal.
fn plans(n: usize) -> [Plan; 3] {
    let mask = |row: usize| if row == 3 { 1 << 6 } else { !(1 << row) };
    let allowed: Vec<u32> = (0..n).map(mask).collect();
    [Plan::new(n), Plan::fundamental(n), Plan::masked(&allowed)].map(Result::unwrap)
}

#[test]
fn every_kernel_gives_the_published_counts() {
    for kernel in kernels() {
        // The portable kernel is slow, so on larger boards it runs only single units.
        let largest = if kernel == Kernel::Portable { 14 } else { 16 };
        for (n, &total) in TOTAL.iter().enumerate().take(largest + 1).skip(1) {
            let plan = Plan::new(n).unwrap();
            assert_eq!(run(&plan, kernel, best_words(n)), total, "{n} {kernel:?}");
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
            // `count` backtracks on the smallest boards, and a counter never does.
            assert_eq!(run(&plan, Kernel::Auto, words), total, "{n} joined in {words}");
        }
    }
}

#[test]
fn fundamental_counts_are_the_published_ones() {
    for (n, &classes) in FUNDAMENTAL.iter().enumerate().take(17).skip(1) {
        let plan = Plan::fundamental(n).unwrap();
        assert_eq!(run(&plan, Kernel::Auto, best_words(n)), classes, "{n}");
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
fn neon_is_available_just_on_64_bit_arm() {
    let has_neon = cfg!(all(target_arch = "aarch64", target_endian = "little"));
    assert_eq!(Kernel::Neon.is_available(), has_neon);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_processor_gets_the_kernels_that_it_can_run() {
    use std::arch::is_x86_feature_detected as has;
    let avx2 = has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt");
    let avx512 = has!("avx512vl") && has!("avx512bitalg") && has!("avx512vbmi2");
    assert_eq!(Kernel::Avx2.is_available(), avx2);
    assert_eq!(Kernel::Avx512.is_available(), avx2 && avx512);
}

/// The joins give the same tallies, so only their steps tell them apart.
#[test]
fn the_vector_join_takes_over_at_its_workspace() {
    let steps = |kernel, words| {
        let (mut workspace, mut budget) = (vec![0; words], u32::MAX);
        let counter = Counter::new(&Plan::new(12).unwrap(), kernel, &mut workspace);
        assert!(matches!(counter.unwrap().poll(&mut budget).unwrap(), Step::Found(_)));
        u32::MAX - budget
    };
    let compact = steps(Kernel::Auto, vector_words(12) - 1);
    for kernel in kernels() {
        assert_ne!(steps(kernel, vector_words(12)), compact, "{kernel:?}");
    }
}

#[test]
fn single_steps_reach_the_same_count() {
    let plan = Plan::fundamental(11).unwrap();
    let mut workspace = vec![0; min_words(11)];
    let mut counter = Counter::new(&plan, Kernel::Auto, &mut workspace).unwrap();
    assert_eq!(counter.poll(&mut 0).unwrap(), Step::Paused);
    let mut steps = 1;
    let tally = loop {
        let mut budget = 1;
        let step = counter.poll(&mut budget).unwrap();
        assert_eq!(budget, 0);
        match step {
            Step::Found(tally) => break tally,
            step => assert_eq!(step, Step::Paused),
        }
        steps += 1;
    };
    assert_eq!(tally.finish(&plan), Ok(FUNDAMENTAL[11]));
    assert_eq!(counter.poll(&mut 5).unwrap(), Step::Done);

    counter.select(0..plan.units()).unwrap();
    let mut budget = steps + 3;
    assert_eq!((counter.poll(&mut budget).unwrap(), budget), (Step::Found(tally), 3));
}

#[test]
fn a_job_gives_one_tally_for_each_selection() {
    let plan = Plan::fundamental(9).unwrap();
    let mut counter = Counter::new(&plan, Kernel::Auto, vec![0; min_words(9)]).unwrap();
    for _ in 0..2 {
        assert_eq!(counter.poll(&mut 3), Ok(Step::Paused));
        assert_eq!(counter.wait().unwrap().unwrap().finish(&plan), Ok(FUNDAMENTAL[9]));
        assert_eq!(counter.wait(), Ok(None));
        counter.select(0..plan.units()).unwrap();
    }
}

#[test]
fn units_are_independent_of_order_kernel_and_interruption() {
    for n in [12, 15] {
        let plan = Plan::new(n).unwrap();
        let mut workspace = vec![0; best_words(n)];
        let mut counter = Counter::new(&plan, Kernel::Auto, &mut workspace).unwrap();
        let mut total = Tally::default();
        for index in (0..plan.units()).rev() {
            counter.select(index..index + 1).unwrap();
            let _ = counter.poll(&mut (index * 7 % 100)).unwrap();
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

#[test]
fn workspace_sizes_are_as_documented() {
    assert_eq!(min_words(14), 512);
    assert_eq!(size_of::<u32>() * best_words(count::MAX_SIZE), 128 << 20);
    for n in 1..=count::MAX_SIZE {
        assert_eq!(vector_words(n), (best_words(n) / 16).max(65_536), "{n}");
        assert!((min_words(n)..=best_words(n)).contains(&vector_words(n)));
        assert!(best_words(n - 1) <= best_words(n), "{n}");
    }
}

#[test]
fn costs_follow_the_work() {
    let total = |n| {
        let plan = Plan::new(n).unwrap();
        (0..plan.units()).map(|index| plan.cost(index)).sum::<u64>()
    };
    for n in 12..=20 {
        // Each row doubles the sets on two of the four axes.
        assert!((3..5).contains(&(total(n + 1) / total(n))), "{n}");
    }
    for plan in (1..=12).flat_map(plans) {
        assert!((0..=plan.units()).all(|index| plan.cost(index) >= 1), "{plan:?}");
    }
    let plan = Plan::new(count::MAX_SIZE).unwrap();
    let fits = |index| plan.cost(index).checked_mul(plan.units().into()).is_some();
    assert!((0..plan.units()).step_by(4001).all(fits));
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
