//! Paths that no tally shows to have been taken.

use super::state::VectorJoin;
use crate::count::block::Block;
use crate::count::split::{EVEN_ROWS, ODD_ROWS};
use crate::count::{Kernel, Plan, vector_words, workspace_words};

extern crate std;

/// A unit's sum, and for either axis of rows whether a list was cut.
fn join(plan: &Plan, unit: u32, words: usize) -> (u64, [bool; 2]) {
    let (mut workspace, mut block) = (std::vec![0; words], Block::default());
    assert_eq!(plan.locate(unit, &mut block), None);
    let (mut join, mut was_cut) = (VectorJoin::aligned_for(&workspace), [false; 2]);
    join.start(&block);
    while !join.run(Kernel::Auto.resolve(), plan.allowed(), &mut workspace, &mut 1).unwrap() {
        if join.phase == super::state::NEXT_ROWS {
            was_cut[join.rows()] |= !join.major_walks[join.rows()].is_at_start();
        }
    }
    (join.thirds, was_cut)
}

/// Uneven splits have the longest lists.
#[test]
fn a_list_that_outgrows_its_region_is_cut_without_loss() {
    let mut allowed = [u32::MAX; 17];
    allowed[0] = !1;
    let (open, puzzle) = (Plan::new(17).unwrap(), Plan::masked(&allowed).unwrap());
    for (plan, unit, rows) in [(open, 242, EVEN_ROWS), (puzzle, 2, ODD_ROWS)] {
        let (thirds, was_cut) = join(&plan, unit, vector_words(17));
        assert!(was_cut[rows] && thirds > 0, "{unit}");
        assert_eq!(join(&plan, unit, workspace_words(17)), (thirds, [false; 2]), "{unit}");
    }
}
