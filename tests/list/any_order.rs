//! Listing in any order: the same boards, in one order however they are asked for.

use std::collections::HashSet;

use super::*;

/// The first boards of a plan, which every lister must give alike.
fn agreed(plan: &Plan, most: usize) -> Boards {
    let (n, mut lists) = (plan.n(), Vec::new());
    // The small buffer cuts through each solution's images at a different place.
    for (share, slice, bytes) in [(1.0, u32::MAX, 1 << 16), (0.0, 777, 3 * n)] {
        let all = listers(plan, share).into_iter();
        lists.extend(all.map(|lister| drain(lister, n, slice, bytes, most).0));
    }
    assert!(lists.is_sorted_by(|a, b| a == b), "{plan:?}");
    lists.remove(0)
}

fn sorted(mut boards: Boards) -> Boards {
    boards.sort();
    boards
}

fn whole(plan: &Plan) -> Boards {
    drain(listers(plan, 1.0).remove(0), plan.n(), u32::MAX, 999, usize::MAX).0
}

/// Up to `most` parts, none of which may be empty.
fn parts(mut dealer: Lister<Vec<u64>>, slice: u32, most: usize) -> Vec<(Plan, Boards)> {
    let mut parts = Vec::new();
    while parts.len() < most {
        match dealer.split_off(&mut { slice }).unwrap() {
            Step::Found(part) => parts.push((part, whole(&part))),
            Step::Paused => {}
            Step::Done => break,
        }
    }
    assert!(parts.iter().all(|(_, boards)| !boards.is_empty()));
    parts
}

fn joined(parts: Vec<(Plan, Boards)>) -> Boards {
    parts.into_iter().flat_map(|(_, boards)| boards).collect()
}

/// Sizes 12 and 13 have solutions that a quarter turn leaves as they are.
#[test]
fn empty_boards_give_each_board_of_the_search_once() {
    for n in 1..=13 {
        let plan = Plan::new(n).unwrap().in_any_order();
        let boards = agreed(&plan, usize::MAX);
        assert!(joined(parts(listers(&plan, 0.0).remove(0), 5, usize::MAX)) == boards, "{n}");
        assert!(sorted(boards) == columns(Search::<13>::new(n).unwrap()), "{n}");
    }
}

/// At this size a start is too large to list in one piece, so the solver cuts it.
#[test]
fn the_solver_loses_no_board_of_a_start() {
    let plan = Plan::new(19).unwrap().in_any_order();
    let parts = parts(listers(&plan, 0.0).remove(0), 1000, 60);
    let start = |board: &Vec<u8>| {
        let row_of = |column| board.iter().position(|&own| own == column).unwrap();
        [(8, board[8]), (10, board[10]), (row_of(8), 8), (row_of(10), 10)]
    };
    let first = start(&parts[0].1[0]);
    let own = parts.iter().filter(|(_, boards)| start(&boards[0]) == first).count();
    assert!(1 < own && own < parts.len(), "{own} parts");
    let mut allowed = [u32::MAX; 19];
    first.iter().for_each(|&(row, column)| allowed[row] = 1 << column);
    let mut boards = joined(parts);
    boards.retain(|board| start(board) == first);
    assert!(sorted(boards) == whole(&Plan::masked(&allowed).unwrap()));
}

#[test]
fn large_boards_start_with_different_solutions_that_parts_give_too() {
    for n in [15, 16, 17, 24, 25, 31, 32] {
        let plan = Plan::new(n).unwrap().in_any_order();
        let boards = agreed(&plan, 1500);
        assert!(boards.iter().all(|board| oracle::is_solution(board)), "{n}");
        assert_eq!(HashSet::<&Vec<u8>>::from_iter(&boards).len(), 1500);
        let parts = parts(listers(&plan, 1.0).remove(0), 100, 5);
        // A part can be dealt again.
        let (part, own) = &parts[0];
        assert!(joined(self::parts(listers(part, 0.0).remove(0), 100, usize::MAX)) == *own);
        assert!(joined(parts).iter().zip(&boards).all(|(dealt, listed)| dealt == listed), "{n}");
    }
}

#[test]
fn classes_give_the_same_boards() {
    for n in 1..=12 {
        let expected = columns(Fundamental::<12>::new(n).unwrap());
        assert_lists(&Plan::fundamental(n).unwrap().in_any_order(), &expected);
    }
}

#[test]
fn sparse_puzzles_take_few_steps() {
    for allowed in sparse_puzzles() {
        let (plan, n) = (Plan::masked(&allowed).unwrap().in_any_order(), allowed.len());
        let (boards, steps) = drain(listers(&plan, 1.0).remove(0), n, u32::MAX, 999, usize::MAX);
        assert!(steps < 1_000_000, "{steps} steps");
        assert!(agreed(&plan, usize::MAX) == boards);
        assert!(joined(parts(listers(&plan, 0.0).remove(0), 50, usize::MAX)) == boards);
        assert!(sorted(boards) == sorted_solutions(&allowed));
    }
}

/// In lexicographic order, its first board is out of reach.
#[test]
fn a_board_with_a_blocked_corner_starts_at_once() {
    let mut allowed = [u32::MAX; 32];
    allowed[20..].fill((1 << 20) - 1);
    for lister in listers(&Plan::masked(&allowed).unwrap().in_any_order(), 1.0) {
        let (boards, steps) = drain(lister, 32, 1000, 32, 1);
        assert!(steps < 1_000_000 && oracle::is_solution(&boards[0]), "{steps} steps");
        assert!(boards[0][20..].iter().all(|&column| column < 20));
    }
}

#[test]
fn a_dealer_may_fill_the_rest_but_not_the_other_way_round() {
    let plan = Plan::new(12).unwrap().in_any_order();
    let mut lister = listers(&plan, 1.0).remove(0);
    let Ok(Step::Found(part)) = lister.split_off(&mut { u32::MAX }) else { panic!("no part") };
    let rest = drain(lister.clone(), 12, 100, 100, usize::MAX).0;
    assert!([whole(&part), rest].concat() == whole(&plan));
    assert_eq!(lister.fill_packed(&mut { u32::MAX }, &mut [0; 12]), Ok((1, Stop::Full)));
    assert_eq!(lister.split_off(&mut 9), Err(Error::State));
}

/// Up to 12 rows, with blocked squares that some turns and flips map to each other.
fn symmetric_masks() -> impl Strategy<Value = Vec<u32>> {
    let squares = |n| (Just(n), prop::collection::vec((0..n, 0..n), 0..=n), 0..4u8);
    (1..=12usize).prop_flat_map(squares).prop_map(|(n, squares, kind)| {
        let mut allowed = vec![u32::MAX; n];
        for (mut row, mut column) in squares {
            for _ in 0..4 {
                allowed[row] &= !(1 << column);
                (row, column) = match kind {
                    0 => (column, row),
                    1 => (row, n - 1 - column),
                    2 => (n - 1 - row, n - 1 - column),
                    _ => (column, n - 1 - row),
                };
            }
        }
        allowed
    })
}

/// Open enough that the solver must cut them into branches.
fn open_masks() -> impl Strategy<Value = Vec<u32>> {
    let row = prop::sample::subsequence(Vec::from_iter(0..16), 8..=9);
    prop::collection::vec(row.prop_map(|own| own.iter().map(|column| 1 << column).sum()), 16)
}

fn check(allowed: &[u32], share: f64, slice: u32, spare: usize) {
    let (plan, n) = (Plan::masked(allowed).unwrap().in_any_order(), allowed.len());
    let boards = whole(&plan);
    for lister in listers(&plan, share) {
        assert!(drain(lister, n, slice, n + spare, usize::MAX).0 == boards);
    }
    assert!(joined(parts(listers(&plan, share).pop().unwrap(), slice, usize::MAX)) == boards);
    assert!(sorted(boards) == columns(Search::<20>::masked(allowed).unwrap()));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_kernel_workspace_budget_buffer_and_split_agrees_with_the_search(
        allowed in prop_oneof![masks(), symmetric_masks()],
        share in 0.0..=1.0,
        slice in prop_oneof![1..5u32, 1..3000u32],
        spare in 0..300usize,
    ) {
        check(&allowed, share, slice, spare);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn so_they_do_on_puzzles_of_many_branches(
        allowed in open_masks(),
        share in 0.0..=1.0,
        slice in prop_oneof![1..5u32, 1..3000u32],
        spare in 0..300usize,
    ) {
        check(&allowed, share, slice, spare);
    }
}
