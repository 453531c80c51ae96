//! Many boards as text, on every kernel, against a plain renderer.

use nqueens::{Board, Error, Kernel, Layout, Square, render_many};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

const JSON: Layout = Layout { before: "[\"", between: "\",\"", after: "\"]", parting: ",\n " };

fn plain(layout: &Layout, boards: &[u8], n: usize) -> String {
    let row = |&queen: &u8| (0..n as u8).map(|at| if at == queen { 'Q' } else { '.' }).collect();
    let rows = |board: &[u8]| board.iter().map(row).collect::<Vec<String>>().join(layout.between);
    let board = |board| [layout.before, &rows(board), layout.after].concat();
    boards.chunks(n).map(board).collect::<Vec<_>>().join(layout.parting)
}

/// Memory between two pages that may not be touched.
#[cfg(unix)]
#[allow(unsafe_code)]
fn fenced() -> &'static mut [u8] {
    // Each is a multiple of any page size.
    const FENCE: usize = 1 << 16;
    const ROOM: usize = 1 << 21;
    let (flags, access) = (libc::MAP_PRIVATE | libc::MAP_ANON, libc::PROT_READ | libc::PROT_WRITE);
    // SAFETY: the mapping is new and is never unmapped, and the slice is its accessible part.
    unsafe {
        let all = libc::mmap(std::ptr::null_mut(), ROOM + 2 * FENCE, libc::PROT_NONE, flags, -1, 0);
        assert_ne!(all, libc::MAP_FAILED);
        assert_eq!(libc::mprotect(all.byte_add(FENCE), ROOM, access), 0);
        std::slice::from_raw_parts_mut(all.byte_add(FENCE).cast(), ROOM)
    }
}

#[test]
#[cfg(unix)]
fn every_kernel_writes_the_plain_text_and_stays_within_its_buffers() {
    let buffers = std::cell::RefCell::new((fenced(), fenced()));
    for n in 1..=64_usize {
        let count = prop_oneof![0..40_usize, 0..300_usize];
        let boards = count.prop_flat_map(|count| prop::collection::vec(0..n as u8, count * n));
        let punctuation = prop::array::uniform4("[Q.,\né]{0,5}");
        let config = ProptestConfig { rng_seed: RngSeed::Fixed(n as u64), ..Default::default() };
        let mut runner = TestRunner::new(ProptestConfig { cases: 12, ..config });
        let cases = (boards, punctuation, any::<bool>());
        let outcome = runner.run(&cases, |(boards, [before, between, after, parting], at_end)| {
            let other =
                Layout { before: &before, between: &between, after: &after, parting: &parting };
            let (input, output) = &mut *buffers.borrow_mut();
            let start = |length: usize| if at_end { input.len() - length } else { 0 };
            let (own_start, layouts) = (start(boards.len()), [Layout::GRID, JSON, other]);
            let expected = layouts.map(|layout| plain(&layout, &boards, n));
            let starts = expected.each_ref().map(|text| start(text.len()));
            let own = &mut input[own_start..][..boards.len()];
            own.copy_from_slice(&boards);
            for ((layout, expected), start) in layouts.iter().zip(&expected).zip(starts) {
                prop_assert_eq!(layout.size(n, boards.len() / n), expected.len());
                for &kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_available()) {
                    // From the start, the buffer goes on past the text, and must stay as it is.
                    let text = &mut output[start..];
                    let checked = text.len().min(expected.len() + 128);
                    text[..checked].fill(b'?');
                    prop_assert_eq!(layout.render(own, n, kernel, text), Ok(expected.len()));
                    let (written, rest) = text[..checked].split_at(expected.len());
                    prop_assert!(written == expected.as_bytes(), "{kernel:?} {layout:?}");
                    prop_assert!(rest.iter().all(|&byte| byte == b'?'));
                }
            }
            Ok(())
        });
        outcome.unwrap();
    }
}

#[test]
fn a_board_prints_the_plain_text_at_every_size() {
    for n in 1..=64 {
        let columns = Vec::from_iter((0..n as u8).rev());
        let board = Board::<64>::from_columns(&columns).unwrap();
        let expected = plain(&Layout::GRID, &columns, n);
        assert_eq!(board.to_string(), expected);
        assert!(board.rows().eq(expected.lines()));
    }
}

#[test]
fn bad_boards_and_short_buffers_are_refused_with_nothing_written() {
    let (mut boards, mut text) = ([1, 3, 0, 2].repeat(100), [b'?'; 2100]);
    assert_eq!(render_many(&boards, 0, &mut text), Err(Error::Size { n: 0, max: 64 }));
    assert_eq!(render_many(&boards, 65, &mut text), Err(Error::Size { n: 65, max: 64 }));
    assert_eq!(render_many(&boards[1..], 4, &mut text), Err(Error::CutShort));
    assert_eq!(render_many(&boards, 4, &mut text[2..]), Err(Error::Buffer { needed: 2099 }));
    let lacking = *Kernel::ALL.iter().find(|kernel| !kernel.is_available()).unwrap();
    assert_eq!(JSON.render(&boards[..4], 4, lacking, &mut text), Err(Error::Kernel));
    boards[398] = 4;
    assert_eq!(render_many(&boards, 4, &mut text), Err(Error::OffBoard(Square::new(2, 4))));
    assert_eq!(render_many(&[], 4, &mut text), Ok(0));
    assert_eq!(text, [b'?'; 2100]);
    assert_eq!(JSON.size(64, usize::MAX / 4000), usize::MAX);
}
