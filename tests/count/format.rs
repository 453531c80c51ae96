//! Checkpoints store ids, unit numbers and tallies. A change to any figure here needs a new
//! numbering, and the old one must still resume.

use nqueens::count::{Kernel, Plan, best_words, vector_words};

use crate::{kernels, plans, unit};

#[test]
fn plans_keep_their_ids_and_numbers_of_units() {
    let units = [
        1, 0, 1, 2, 4, 3, 6, 10, 15, 10, 28, 35, 62, 56, 110, 154, 306, 374, 897, 1158, 3163, 3279,
        11_304, 14_351, 51_659, 71_637, 243_513, 398_930,
    ];
    for (n, units) in (1..).zip(units) {
        assert_eq!(Plan::new(n).unwrap().units(), units, "{n}");
        assert_eq!(Plan::fundamental(n).unwrap().units(), units + n as u32, "{n}");
    }
    assert_eq!([8, 13, 22, 28].map(|n| plans(n)[2].units()), [14, 112, 5778, 1_349_214]);
    assert_eq!(
        plans(9).map(|plan| plan.id()),
        [0x7ad1_bd28_6e71_69c6, 0xf3c0_77f3_e35b_1839, 0xd19d_19ba_31b9_cedf]
    );
    assert_eq!(
        plans(28).map(|plan| plan.id()),
        [0x5694_0390_dbba_c7db, 0xce77_3b0f_9ae4_ec65, 0x5ae7_d59e_38cd_36c3]
    );
}

#[test]
fn the_units_of_small_boards_keep_their_order_and_tallies() {
    let digest = |plan: Plan| {
        let tally = |index| unit(&plan, index, Kernel::Auto, 4000).to_words();
        let words = (0..plan.units()).flat_map(tally);
        words.fold(0u64, |digest, word| digest.wrapping_mul(31).wrapping_add(word))
    };
    assert_eq!(
        plans(10).map(digest),
        [0xa405_e4fb_1a88_b50f, 0xab72_f649_1a0c_44d0, 0x7be2_a9f9_c1c0_1a05]
    );
    assert_eq!(
        plans(11).map(digest),
        [0x7fa8_b252_b02e_de11, 0x4fac_758c_3d48_23d4, 0x7d50_9312_d126_aff0]
    );
    assert_eq!(
        plans(12).map(digest),
        [0xe944_2ace_1212_584f, 0x4464_70f6_6c34_4cfc, 0x695b_fbb5_45fc_6740]
    );
}

/// One word short of `vector_words`, the compact join runs.
#[test]
fn cheap_units_of_large_boards_keep_their_tallies_in_every_join() {
    let units = [
        (16, 100, 537_304),
        (17, 15, 10_512),
        (17, 100, 579_786),
        (17, 242, 117_468),
        (17, 290, 48),
        (18, 99, 72),
        (18, 243, 536_684),
        (20, 896, 11_872_292),
        (22, 1377, 4_560_152),
    ];
    for (n, index, thirds) in units {
        let (plan, least) = (Plan::new(n).unwrap(), vector_words(n));
        let tally = unit(&plan, index, Kernel::Portable, least - 1);
        assert!(tally.covers(&plan, [index]));
        assert_eq!(tally.to_words()[0], thirds, "{n} {index}");
        for kernel in kernels() {
            assert_eq!(unit(&plan, index, kernel, least), tally, "{n} {index} {kernel:?}");
        }
        assert_eq!(unit(&plan, index, Kernel::Auto, 16 * least), tally, "{n} {index}");
    }
}

/// Release 1.0's tallies for a unit of each split, from the most uneven to the most even. The
/// full workspace is the one that long counts run in.
fn assert_every_kernel_keeps(n: usize, units: [(u32, u64); 3]) {
    let plan = Plan::new(n).unwrap();
    for (index, thirds) in units {
        for kernel in kernels() {
            let tally = unit(&plan, index, kernel, best_words(n));
            assert!(tally.covers(&plan, [index]));
            assert_eq!(tally.to_words()[0], thirds, "{index} {kernel:?}");
        }
    }
}

#[test]
fn typical_units_of_20_rows_keep_their_tallies() {
    assert_every_kernel_keeps(20, [(100, 50_748), (650, 13_916_240), (1050, 390_856_274)]);
}

#[test]
fn typical_units_of_22_rows_keep_their_tallies() {
    assert_every_kernel_keeps(22, [(168, 74_724), (980, 58_999_844), (2472, 6_815_260_832)]);
}
