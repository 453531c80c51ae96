//! The ordered search, against the oracle and published figures.

mod common;

use common::{oracle, published};
use nqueens::heapless;
use nqueens::{Board, Error, Search, Step};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn columns<const N: usize>(boards: impl IntoIterator<Item = Board<N>>) -> Vec<Vec<u8>> {
    boards.into_iter().map(|board| board.columns().to_vec()).collect()
}

/// Every board and the steps spent, with `slice` steps between pauses.
fn in_slices<const N: usize>(mut search: Search<N>, slice: u32) -> (Vec<Vec<u8>>, u32) {
    let (mut boards, mut budget, mut granted) = (Vec::new(), 0, 0);
    loop {
        match search.step(&mut budget) {
            Step::Found(board) => boards.push(board),
            Step::Paused => {
                assert_eq!(budget, 0);
                budget = slice;
                granted += slice;
            }
            Step::Done => return (columns(boards), granted - budget),
        }
    }
}

#[test]
fn solve_gives_the_oracles_boards_in_order() {
    for n in 1..=9 {
        let mut boards: heapless::Vec<Board<9>, 352> = heapless::Vec::new();
        assert_eq!(nqueens::solve(n, &mut boards), Ok(()));
        assert_eq!(columns(boards), oracle::solutions(n), "n = {n}");
    }
}

#[test]
fn the_const_parameter_does_not_change_the_boards() {
    assert_eq!(columns(Search::<1>::new(1).unwrap()), [[0]]);
    assert_eq!(Search::<2>::new(2).unwrap().next(), None);
    assert_eq!(columns(Search::<7>::new(7).unwrap()), oracle::solutions(7));
    assert_eq!(columns(Search::<32>::new(7).unwrap()), oracle::solutions(7));
}

#[test]
fn larger_boards_are_valid_distinct_and_as_many_as_published() {
    for n in 10..=12 {
        let boards = columns(Search::<12>::new(n).unwrap());
        assert_eq!(boards.len() as u64, published::TOTAL[n]);
        assert!(boards.iter().all(|board| board.len() == n && oracle::is_solution(board)));
        assert!(boards.is_sorted_by(|earlier, later| earlier < later));
    }
}

#[test]
fn the_first_boards_are_the_published_ones() {
    for (n, expected) in (4..).zip(published::FIRST_BOARDS) {
        let expected: Vec<u8> = expected.split(' ').map(|word| word.parse().unwrap()).collect();
        assert_eq!(Search::<32>::new(n).unwrap().next().unwrap().columns(), expected);
    }
}

#[test]
fn thirty_two_rows_use_every_bit_of_a_mask() {
    let known: Vec<u8> =
        (1..32).step_by(2).chain([2, 0]).chain((6..32).step_by(2)).chain([4]).collect();
    assert!(oracle::is_solution(&known));
    for free in [0..7, 12..19, 25..32] {
        // The oracle cannot look ahead, so the free rows keep to the columns left for them.
        let spare: u32 = free.clone().map(|row| 1 << known[row]).sum();
        let mask = |row: usize| if free.contains(&row) { spare } else { 1 << known[row] };
        let allowed: Vec<u32> = (0..32).map(mask).collect();
        let expected = oracle::solutions_where(32, &|row, column| allowed[row] >> column & 1 == 1);
        assert!(expected.contains(&known));
        assert_eq!(columns(Search::<32>::masked(&allowed).unwrap()), expected);
    }
}

#[test]
fn a_step_is_one_queen_above_the_last_row_whatever_the_slice() {
    // The search tree of the 8×8 board has 8, 42, 140, 344, 568, 550, 312 and 92 nodes a row.
    let steps = 8 + 42 + 140 + 344 + 568 + 550 + 312;
    for slice in [1, 2, 7, 100, 1056, 1100, u32::MAX] {
        assert_eq!(in_slices(Search::<8>::new(8).unwrap(), slice), (oracle::solutions(8), steps));
    }
}

#[test]
fn single_steps_show_every_partial_board_in_order() {
    fn extend(board: &mut Vec<u8>, all: &mut Vec<Vec<u8>>) {
        for column in 0..7 {
            let is_safe = |(up, &other): (u8, &u8)| ![0, up].contains(&other.abs_diff(column));
            if board.len() < 6 && (1..).zip(board.iter().rev()).all(is_safe) {
                board.push(column);
                all.push(board.clone());
                extend(board, all);
                board.pop();
            }
        }
    }
    let (mut expected, mut shown) = (Vec::new(), Vec::new());
    extend(&mut Vec::new(), &mut expected);
    let mut search = Search::<8>::new(7).unwrap();
    assert_eq!(search.partial().len(), 0);
    while search.step(&mut 1) != Step::Done {
        shown.push(Vec::from_iter(search.partial()));
    }
    assert_eq!((shown, search.partial().len()), (expected, 0));
}

#[test]
fn a_finished_search_stays_finished_at_no_cost() {
    let mut search = Search::<8>::new(5).unwrap();
    assert_eq!(search.by_ref().count(), 10);
    let mut budget = 3;
    assert_eq!((search.step(&mut budget), budget), (Step::Done, 3));
    assert_eq!((search.step(&mut 0), search.next(), search.n()), (Step::Done, None, 5));
}

#[test]
fn a_clone_goes_on_from_a_pause() {
    let mut search = Search::<8>::new(8).unwrap();
    assert_eq!(search.step(&mut 50), Step::Paused);
    assert_eq!(columns(search.clone()), oracle::solutions(8));
    assert_eq!(columns(search), oracle::solutions(8));
}

#[test]
fn a_full_vector_keeps_its_boards_and_the_search_loses_none() {
    let mut search = Search::<8>::new(8).unwrap();
    assert_eq!(search.fill(&mut heapless::Vec::<_, 0>::new()), Err(Error::Full));
    let mut all = Vec::new();
    for expected in [Err(Error::Full), Err(Error::Full), Err(Error::Full), Ok(())] {
        let mut batch: heapless::Vec<_, 23> = heapless::Vec::new();
        assert_eq!(search.fill(&mut batch), expected);
        all.extend(batch);
    }
    assert_eq!(columns(all), oracle::solutions(8));
}

#[test]
fn solve_appends() {
    let mut boards: heapless::Vec<Board<4>, 2> = heapless::Vec::new();
    assert_eq!(nqueens::solve(1, &mut boards), Ok(()));
    assert_eq!(nqueens::solve(4, &mut boards), Err(Error::Full));
    assert_eq!(columns(boards), [&[0][..], &[1, 3, 0, 2]]);
}

#[test]
fn sizes_out_of_range_are_refused() {
    for n in [0, 9, 256 + 4, usize::MAX] {
        assert_eq!(Search::<8>::new(n).unwrap_err(), Error::Size { n, max: 8 });
    }
    assert_eq!(Search::<8>::masked(&[]).unwrap_err(), Error::Size { n: 0, max: 8 });
    assert_eq!(Search::<32>::masked(&[1; 33]).unwrap_err(), Error::Size { n: 33, max: 32 });
}

#[test]
fn state_and_boards_are_small() {
    assert!(size_of::<Search<32>>() <= 520);
    assert_eq!((size_of::<Search<8>>(), size_of::<Board<8>>()), (136, 9));
}

fn mostly_open_masks() -> impl Strategy<Value = Vec<u32>> {
    prop::collection::vec(any::<[u32; 2]>().prop_map(|[a, b]| a | b), 1..=9)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn masks_and_pauses_agree_with_the_oracle(allowed in mostly_open_masks(), slice in 1..20u32) {
        let open = |row: usize, column: usize| allowed[row] >> column & 1 == 1;
        let (boards, _) = in_slices(Search::<9>::masked(&allowed).unwrap(), slice);
        prop_assert_eq!(boards, oracle::solutions_where(allowed.len(), &open));
    }

    /// Narrow masks take no short cut, so they show what the short cut must match.
    #[test]
    fn the_short_cut_changes_no_step(allowed in mostly_open_masks(), slice in 1..300u32) {
        let narrow: Vec<u16> = allowed.iter().map(|&mask| mask as u16).collect();
        let mut fast = Search::<16>::masked(&allowed).unwrap();
        let mut plain = Search::<16, u16>::narrow(&narrow).unwrap();
        loop {
            let (mut left, mut plain_left) = (slice, slice);
            let step = fast.step(&mut left);
            prop_assert_eq!((step, left), (plain.step(&mut plain_left), plain_left));
            prop_assert!(fast.partial().eq(plain.partial()));
            if step == Step::Done {
                break;
            }
        }
    }
}
