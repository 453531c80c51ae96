//! A seed is a stored format. The values here come from release 1.2, and must never be changed.

use nqueens::Puzzle;
use nqueens::play::{Grade, Maker};

use crate::GRADES;
use crate::common::digest;

const SEEDS: [u64; 6] = [0, 1, 2026, 0xFFFF_FFFF, 0x0123_4567_89AB_CDEF, u64::MAX];

/// For each n from 1 and each grade, the digest of what [`grids`] gives.
const DIGESTS: [[u32; 3]; 32] = [
    [0xf6a6_4405, 0x811c_9dc5, 0x811c_9dc5],
    [0x811c_9dc5, 0x811c_9dc5, 0x811c_9dc5],
    [0x811c_9dc5, 0x811c_9dc5, 0x811c_9dc5],
    [0xe161_34a1, 0xe63c_2375, 0x811c_9dc5],
    [0x644a_dec9, 0xe76b_52c9, 0xf086_fc92],
    [0xe1c1_c3ef, 0x6da5_c423, 0xaa69_d3eb],
    [0xfbae_6039, 0xcf58_71d8, 0xb55c_d499],
    [0x6409_3b42, 0x0d92_ffd7, 0x4044_8670],
    [0x2a35_eca6, 0x294e_3e85, 0xe86a_3864],
    [0x8e65_b7a0, 0xfe35_ee94, 0x4839_3b09],
    [0x0102_addb, 0x0863_03ad, 0x233a_9306],
    [0x2092_f452, 0x0487_a9c2, 0x6397_b828],
    [0xc679_9ff3, 0xbebe_a457, 0x984d_095e],
    [0xcc22_8934, 0x44cf_8b7e, 0x8b30_2f3d],
    [0xe614_bbbe, 0x3f60_eba9, 0x86ce_3b1a],
    [0x3cb8_83e4, 0x54a3_c394, 0x4da2_f172],
    [0x437b_6d7f, 0xace4_2601, 0xd20e_4e38],
    [0x8a09_4f98, 0xbd8d_5672, 0x2aa4_b145],
    [0xaefa_0264, 0x5911_08e2, 0xe767_a81e],
    [0x8b22_5fe9, 0x764a_a8d6, 0x509f_ac8c],
    [0x459e_ea66, 0x1602_5104, 0xbf79_269f],
    [0x21fd_9d2c, 0x516d_38d8, 0x4707_d721],
    [0x1da8_9298, 0x0bd2_8591, 0x85c6_e383],
    [0x0a29_0403, 0x9f77_7325, 0xfc4c_8de9],
    [0xddde_f53f, 0x4348_50ed, 0xd5c4_9ee1],
    [0xf20c_8c9d, 0xf693_4363, 0xfe49_4992],
    [0xb66f_ad73, 0x4722_a167, 0xe71b_1b32],
    [0xb5b7_abd4, 0x6a20_cf3b, 0x7a33_2907],
    [0x0244_c906, 0xe907_50c1, 0xdfae_a40e],
    [0xaa94_6b0b, 0x764e_3a46, 0x69b5_ac50],
    [0xc49b_da51, 0xdfab_d7b0, 0xe664_63b6],
    [0xf6f4_fd24, 0xd7d4_1076, 0x934b_c7c8],
];

/// The first puzzles of some seeds. Larger boards are slow to make, and so have fewer.
fn grids(n: usize, grade: Grade) -> String {
    let (seeds, each) = match n {
        ..=12 => (&SEEDS[..], 20),
        13..=16 => (&SEEDS[..], 2),
        _ => (&SEEDS[4..5], 1),
    };
    let puzzles = |&seed| Maker::<32>::new(n, grade, seed).unwrap().take(each);
    seeds.iter().flat_map(puzzles).map(|puzzle| puzzle.to_string()).collect()
}

#[test]
fn every_size_and_grade_keeps_its_series() {
    for (n, digests) in (1..).zip(DIGESTS) {
        assert_eq!(GRADES.map(|grade| digest(&grids(n, grade))), digests, "n = {n}");
    }
}

#[test]
fn one_puzzle_is_the_first_of_its_series() {
    let first = "........ .Q...... ........ ........ .......Q ....Q... ........ ........";
    assert_eq!(Puzzle::<8>::make(8, Grade::Easy, 1), Ok(first.parse().ok()));
    for (n, grade) in (1..=16).flat_map(|n| GRADES.map(|grade| (n, grade))) {
        let first = Maker::<16>::new(n, grade, SEEDS[4]).unwrap().next();
        assert_eq!(Puzzle::make(n, grade, SEEDS[4]), Ok(first));
    }
}
