//! Tests that look inside the join, to be sure that a rare path was taken.

use super::state::{MATCH, VectorJoin};
use crate::count::block::Block;
use crate::count::split::{EVEN_ROWS, ODD_ROWS};
use crate::count::vector::regions::Regions;
use crate::count::{Kernel, MAX_SIZE, Plan, best_words, vector_words};
use crate::simd::count::WIDTH;

extern crate std;

fn block(plan: &Plan, unit: u32) -> Block {
    let mut block = Block::default();
    assert_eq!(plan.locate(unit, &mut block), None);
    block
}

/// A unit's sum, and whether `has_happened` after any step.
fn join(
    plan: &Plan,
    unit: u32,
    words: usize,
    has_happened: impl Fn(&VectorJoin) -> bool,
) -> (u64, bool) {
    let mut workspace = std::vec![0; words];
    let (mut join, mut happened) = (VectorJoin::aligned_for(&workspace), false);
    join.start(&block(plan, unit));
    while !join.run(Kernel::Auto.resolve(), plan.allowed(), &mut workspace, &mut 1).unwrap() {
        happened |= has_happened(&join);
    }
    assert_ne!(join.thirds, 0);
    (join.thirds, happened)
}

/// Uneven splits have the longest lists.
#[test]
fn a_list_that_outgrows_its_region_is_cut_without_loss() {
    let mut allowed = [u32::MAX; 17];
    allowed[0] = !1;
    let (open, puzzle) = (Plan::new(17).unwrap(), Plan::masked(&allowed).unwrap());
    for (plan, unit, rows) in [(open, 242, EVEN_ROWS), (puzzle, 2, ODD_ROWS)] {
        let is_cut =
            |join: &VectorJoin| join.phase == MATCH && !join.listing.walks[rows].is_at_start();
        let (thirds, was_cut) = join(&plan, unit, vector_words(17), is_cut);
        assert!(was_cut, "{unit}");
        assert_eq!(join(&plan, unit, best_words(17), is_cut), (thirds, false), "{unit}");
    }
}

/// The sum is release 1.0's.
#[test]
fn hits_in_several_buckets_are_all_taken() {
    let is_past_first_bucket = |join: &VectorJoin| join.phase == MATCH && join.matching.pass > 1;
    let outcome = join(&Plan::new(23).unwrap(), 8400, best_words(23), is_past_first_bucket);
    assert_eq!(outcome, (7_747_946_316, true));
}

#[test]
fn every_layout_fits_its_workspace() {
    let mut workspace = std::vec![0; best_words(MAX_SIZE)];
    for n in 1..=MAX_SIZE {
        let mut allowed = [u32::MAX; MAX_SIZE];
        allowed[0] = !1;
        for plan in [Plan::new(n), Plan::masked(&allowed[..n])].map(Result::unwrap) {
            let units = (0..plan.units()).step_by(1 + plan.units() as usize / 200);
            for block in units.chain(plan.units().checked_sub(1)).map(|unit| block(&plan, unit)) {
                for sixteenths in [1, 2, 3, 5, 16] {
                    let words = (best_words(n) / 16 * sixteenths).max(vector_words(n)) - WIDTH;
                    let regions = Regions::new(&block, &[], &mut workspace[..words]);
                    assert!(regions.is_some(), "{block:?} in {words}");
                }
            }
        }
    }
}
