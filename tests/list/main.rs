//! The lister, against the plain search and published figures.

mod any_order;
#[path = "../common/mod.rs"]
mod common;

use common::{oracle, published};
use nqueens::complete::{self, Solver};
use nqueens::list::{self, Lister, Plan, Stop};
use nqueens::{Board, Error, Fundamental, Job, Kernel, Search, Step, heapless};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Boards = Vec<Vec<u8>>;

fn columns<const N: usize>(boards: impl IntoIterator<Item = Board<N>>) -> Boards {
    boards.into_iter().map(|board| board.columns().to_vec()).collect()
}

/// A lister for each way that the processor can run a plan, in a workspace full of rubbish.
fn listers(plan: &Plan, share: f64) -> Vec<Lister<Vec<u64>>> {
    let (least, most) = (list::min_words(plan.n()), list::best_words(plan.n()));
    let between = |from: usize, to: usize| from + ((to - from) as f64 * share) as usize;
    let kernels = Kernel::ALL.iter().filter(|kernel| kernel.is_available());
    let ways = kernels.map(|&kernel| (kernel, between(most / 4, most + 9)));
    ways.chain([(Kernel::Auto, between(least, most / 4 - 1))])
        .map(|(kernel, words)| {
            Lister::new(plan, kernel, vec![0xA5A5_5A5A_FFFF_0001; words]).unwrap()
        })
        .collect()
}

/// Up to `most` boards and the steps spent, with `slice` steps between pauses.
fn drain(
    mut lister: Lister<Vec<u64>>,
    n: usize,
    slice: u32,
    bytes: usize,
    most: usize,
) -> (Boards, u64) {
    let (mut boards, mut buffer, mut steps) = (Boards::new(), vec![0; bytes], 0);
    while boards.len() < most {
        let mut budget = slice;
        let (stored, stop) = lister.fill_packed(&mut budget, &mut buffer).unwrap();
        boards.extend(buffer.chunks(n).take(stored).map(<[u8]>::to_vec));
        steps += u64::from(slice - budget);
        match stop {
            Stop::Full => assert_eq!(stored, bytes / n),
            Stop::Paused => assert_eq!(budget, 0),
            Stop::Done => break,
        }
    }
    boards.truncate(most);
    (boards, steps)
}

fn assert_lists(plan: &Plan, expected: &[Vec<u8>]) {
    for lister in [0.0, 1.0].into_iter().flat_map(|share| listers(plan, share)) {
        assert!(drain(lister, plan.n(), u32::MAX, 4096, usize::MAX).0 == expected, "{plan:?}");
    }
}

/// Every solution by the exact solver, which shares no search with the lister's kernel.
fn sorted_solutions(allowed: &[u32]) -> Boards {
    let wide: Vec<u64> = allowed.iter().map(|&mask| mask.into()).collect();
    let solver = Solver::new(&wide, vec![0; complete::min_words(wide.len())]).unwrap();
    let mut boards = columns(solver);
    boards.sort();
    boards
}

fn known_solution(n: usize) -> Vec<u8> {
    let solver = Solver::new(&vec![u64::MAX; n], vec![0; complete::min_words(n)]);
    solver.unwrap().next().unwrap().columns().to_vec()
}

/// Their upper rows are open and their lower ones are not, which misleads a search from the top.
fn sparse_puzzles() -> [Vec<u32>; 2] {
    let mask = |row: &str| row.bytes().rev().fold(0, |mask, at| mask << 1 | u32::from(at == b'.'));
    [include_str!("sparse27.txt"), include_str!("sparse29.txt")]
        .map(|grid| grid.split_whitespace().map(mask).collect())
}

#[test]
fn empty_boards_give_the_boards_of_the_search() {
    for n in 1..=12 {
        assert_lists(&Plan::new(n).unwrap(), &columns(Search::<12>::new(n).unwrap()));
    }
}

#[test]
fn fundamental_boards_are_the_first_of_each_class() {
    for n in 1..=12 {
        let mut expected = columns(Search::<12>::new(n).unwrap());
        expected.retain(|board| nqueens::is_fundamental(board).unwrap());
        assert_eq!(expected.len() as u64, published::FUNDAMENTAL[n]);
        assert_eq!(columns(Fundamental::<12>::new(n).unwrap()), expected);
        assert_lists(&Plan::fundamental(n).unwrap(), &expected);
    }
}

#[test]
fn every_size_starts_with_the_published_board() {
    for (n, expected) in (4..).zip(published::FIRST_BOARDS) {
        let expected: Vec<u8> = expected.split(' ').map(|word| word.parse().unwrap()).collect();
        for lister in listers(&Plan::new(n).unwrap(), 1.0) {
            assert_eq!(drain(lister, n, 1000, n, 1).0, [&expected[..]]);
        }
    }
}

/// The widths of a lane and of a byte table change at 16 and 24 rows.
#[test]
fn the_last_column_is_used_at_every_width() {
    for n in [15, 16, 17, 24, 25, 31, 32] {
        let known = known_solution(n);
        for free in [0..12, n - 12..n] {
            let mask = |row| if free.contains(&row) { u32::MAX } else { 1 << known[row] };
            let allowed: Vec<u32> = (0..n).map(mask).collect();
            let expected = sorted_solutions(&allowed);
            assert!(expected.contains(&known));
            assert_lists(&Plan::masked(&allowed).unwrap(), &expected);
        }
    }
}

/// Solutions are so rare here that the engine keeps handing over to the exact solver.
#[test]
fn barren_stretches_lose_and_repeat_no_board() {
    let mut allowed = [u32::MAX; 22];
    for (row, mask) in allowed.iter_mut().enumerate().skip(11) {
        let known = known_solution(22)[row];
        *mask = 1 << known | 1 << ((known + 7) % 22);
    }
    let expected = sorted_solutions(&allowed);
    assert!(expected.len() > 20);
    assert_lists(&Plan::masked(&allowed).unwrap(), &expected);
}

#[test]
fn sparse_boards_start_within_few_steps() {
    let mut corner = [u32::MAX; 30];
    corner[29] = 1;
    let plans = [Plan::masked(&corner), Plan::new(32), Plan::fundamental(32)].map(Result::unwrap);
    for (plan, most) in plans.into_iter().zip([2_000_000, 15_000_000, 15_000_000]) {
        let firsts = listers(&plan, 1.0).into_iter().map(|lister| {
            let (boards, steps) = drain(lister, plan.n(), 1000, plan.n(), 1);
            assert!(steps < most && oracle::is_solution(&boards[0]), "{steps} steps");
            boards
        });
        assert!(Vec::from_iter(firsts).is_sorted_by(|a, b| a == b));
    }
}

#[test]
fn sparse_puzzles_do_not_wait_long_in_each_barren_part() {
    for allowed in sparse_puzzles() {
        let expected = sorted_solutions(&allowed);
        for lister in listers(&Plan::masked(&allowed).unwrap(), 1.0) {
            let (boards, steps) = drain(lister, allowed.len(), u32::MAX, 4096, usize::MAX);
            assert!(boards == expected && steps < 5_000_000, "{steps} steps");
        }
    }
}

#[test]
fn columns_force_queens_as_rows_do() {
    let known = known_solution(28);
    let (mut by_columns, mut by_rows) = ([u32::MAX; 28], [u32::MAX; 28]);
    for row in (0..28).step_by(2) {
        by_rows[row] = 1 << known[row];
        (0..28).filter(|&other| other != row).for_each(|other| by_columns[other] &= !by_rows[row]);
    }
    let list = |allowed: &[u32]| {
        let lister = listers(&Plan::masked(allowed).unwrap(), 1.0).remove(0);
        drain(lister, 28, u32::MAX, 4096, usize::MAX)
    };
    assert_eq!(list(&by_columns), list(&by_rows));
    assert_eq!(list(&by_columns).0, sorted_solutions(&by_rows));
}

#[test]
fn parts_in_turn_give_every_board() {
    let mut blocked = [u32::MAX; 14];
    (blocked[0], blocked[13]) = (0b110, 0xFF);
    for plan in [Plan::new(13), Plan::fundamental(14), Plan::masked(&blocked)].map(Result::unwrap) {
        let list = |plan: &Plan| {
            drain(listers(plan, 1.0).remove(0), plan.n(), u32::MAX, 999, usize::MAX).0
        };
        let expected = list(&plan);
        for mut dealer in listers(&plan, 0.0) {
            let mut parts = Vec::new();
            loop {
                match dealer.split_off(&mut 77).unwrap() {
                    Step::Found(part) => parts.push(list(&part)),
                    Step::Paused => {}
                    Step::Done => break,
                }
            }
            assert!(parts.len() > 1 && parts.iter().all(|part| !part.is_empty()));
            assert!(parts.concat() == expected);
        }
    }
}

#[test]
fn a_full_vector_keeps_its_boards_and_the_lister_loses_none() {
    for mut lister in listers(&Plan::new(8).unwrap(), 1.0) {
        let (mut all, mut budget) = (Vec::new(), u32::MAX);
        let mut no_room = heapless::Vec::<Board<8>, 0>::new();
        assert_eq!(lister.fill(&mut budget, &mut no_room), Ok(Stop::Full));
        for expected in [Stop::Full, Stop::Full, Stop::Full, Stop::Done, Stop::Done] {
            let mut batch: heapless::Vec<Board<9>, 23> = heapless::Vec::new();
            assert_eq!(lister.fill(&mut budget, &mut batch), Ok(expected));
            all.extend(batch);
        }
        assert_eq!(columns(all), oracle::solutions(8));
    }
}

#[test]
fn iterating_and_polling_give_the_boards_of_a_fill() {
    let any_order = Plan::new(12).map(Plan::in_any_order);
    for plan in [Plan::new(3), Plan::new(9), Plan::fundamental(10), any_order].map(Result::unwrap) {
        for mut lister in listers(&plan, 0.5) {
            let expected = drain(lister.clone(), plan.n(), u32::MAX, 4096, usize::MAX).0;
            assert!(columns(lister.clone()) == expected);
            let mut boards = Vec::new();
            loop {
                let mut budget = 7;
                match lister.poll(&mut budget).unwrap() {
                    Step::Found(board) => boards.push(board),
                    Step::Paused => assert_eq!(budget, 0),
                    Step::Done => break,
                }
            }
            assert!(columns(boards) == expected);
            assert_eq!(lister.wait(), Ok(None));
        }
    }
}

/// In any order, the first few boards end in the middle of a solution's images.
#[test]
fn a_fill_goes_on_after_single_boards_but_a_split_is_refused() {
    for plan in [Plan::new(11).unwrap(), Plan::new(11).unwrap().in_any_order()] {
        for mut lister in listers(&plan, 1.0) {
            let expected = drain(lister.clone(), 11, u32::MAX, 4096, usize::MAX).0;
            let first = columns(lister.by_ref().take(3));
            assert_eq!(lister.split_off(&mut 9), Err(Error::State));
            assert!([first, drain(lister, 11, u32::MAX, 4096, usize::MAX).0].concat() == expected);
        }
    }
}

#[test]
fn misuse_is_refused() {
    assert_eq!(Plan::new(0), Err(Error::Size { n: 0, max: 32 }));
    assert_eq!(Plan::fundamental(256 + 4), Err(Error::Size { n: 260, max: 32 }));
    assert_eq!(Plan::masked(&[1; 33]), Err(Error::Size { n: 33, max: 32 }));
    assert_eq!((list::min_words(33), list::best_words(usize::MAX)), (0, 0));

    let plan = Plan::new(8).unwrap();
    for &kernel in Kernel::ALL {
        let needed = match kernel {
            Kernel::Auto | Kernel::Portable => list::min_words(8),
            _ => list::best_words(8) / 4,
        };
        let expected =
            if kernel.is_available() { Error::Workspace { needed } } else { Error::Kernel };
        assert_eq!(Lister::new(&plan, kernel, vec![0; needed - 1]).unwrap_err(), expected);
    }

    let mut lister = listers(&plan, 1.0).remove(0);
    let mut narrow = heapless::Vec::<Board<7>, 1>::new();
    assert_eq!(lister.fill(&mut 9, &mut narrow), Err(Error::Size { n: 8, max: 7 }));
    assert_eq!(lister.fill_packed(&mut 9, &mut [0; 7]), Err(Error::Buffer { needed: 8 }));
    assert_eq!(lister.fill_packed(&mut 9999, &mut [0; 8]), Ok((1, Stop::Full)));
    assert_eq!(lister.split_off(&mut 9), Err(Error::State));
}

/// Up to 20 rows, with about as many squares in a row as keep the plain search short.
fn masks() -> impl Strategy<Value = Vec<u32>> {
    (1..=20usize).prop_flat_map(|n| {
        let squares = prop::collection::vec(0..n, 0..=if n < 11 { 20 } else { 6 });
        let row =
            squares.prop_map(|columns| columns.iter().fold(0, |mask, column| mask | 1 << column));
        let planted = if n < 4 { vec![0; n] } else { known_solution(n) };
        (prop::collection::vec(row, n), prop::bool::weighted(0.9)).prop_map(move |(rows, plant)| {
            let beyond = u32::MAX << n;
            let with_queen =
                |(mask, &column): (u32, &u8)| mask | u32::from(plant) << column | beyond;
            rows.into_iter().zip(&planted).map(with_queen).collect()
        })
    })
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_kernel_workspace_budget_and_buffer_agrees_with_the_search(
        allowed in masks(),
        share in 0.0..=1.0,
        slice in prop_oneof![1..5u32, 1..3000u32],
        spare in 0..300usize,
    ) {
        let (n, expected) = (allowed.len(), columns(Search::<20>::masked(&allowed).unwrap()));
        for lister in listers(&Plan::masked(&allowed).unwrap(), share) {
            prop_assert_eq!(&drain(lister, n, slice, n + spare, usize::MAX).0, &expected);
        }
    }
}
