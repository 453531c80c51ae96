//! A puzzle's grid of `Q`, `#` and `.`.

use core::ffi::c_char;
use core::mem::MaybeUninit;

use super::args::{self, required};
use super::board::require_inside;
use super::status::{NQ_ERROR_BUFFER, NQ_OK, Refusal, nq_status, run};
use super::width::{MAX_BOARD_SIZE, nq_mask};
use crate::render_size;
use crate::text::{PuzzleGrid, puzzle_bytes};

/// Writes a puzzle of n rows, up to NQ_MAX_BOARD_SIZE, as the program nqueens does: 'Q' for a
/// queen, '#' for a blocked square and '.' for an empty one. A queen on a blocked square is '!'.
///
/// queens and blocked are each row's masks, and blocked may be NULL. The size of the text, and
/// needed, are as for nq_render.
#[unsafe(export_name = concat!("nq_render_puzzle", suffix!()))]
pub unsafe extern "C" fn nq_render_puzzle(
    queens: *const nq_mask,
    blocked: *const nq_mask,
    n: u32,
    text: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> nq_status {
    run(|| {
        let n = args::size(n, MAX_BOARD_SIZE)?;
        // SAFETY: the header asks for n masks in each input.
        let (queens, blocked) =
            unsafe { (args::input(queens, n)?, args::optional_input(blocked, n)) };
        let length = render_size(n);
        // SAFETY: the header asks for `capacity` bytes.
        let text = unsafe { args::at_most(text.cast::<u8>(), capacity, length + 1) }?;
        require_inside(queens)?;
        if let Some(needed) = needed {
            needed.write(length + 1);
        }
        text.get_mut(length).ok_or(Refusal::of(NQ_ERROR_BUFFER))?.write(0);
        for (slot, byte) in text.iter_mut().zip(puzzle_bytes(queens, blocked)) {
            slot.write(byte);
        }
        Ok(NQ_OK)
    })
}

/// Reads one grid, as nq_render_puzzle or `nqueens puzzle` writes it, into each row's masks of
/// queens and of blocked squares. Sets *n to its number of rows. capacity is the number of masks in
/// each output.
///
/// text and length, and the errors, are as for nq_parse. The queens may attack each other.
#[unsafe(export_name = concat!("nq_parse_puzzle", suffix!()))]
pub unsafe extern "C" fn nq_parse_puzzle(
    text: *const c_char,
    length: usize,
    queens: *mut nq_mask,
    blocked: *mut nq_mask,
    capacity: usize,
    n: Option<&mut MaybeUninit<u32>>,
) -> nq_status {
    run(|| {
        // SAFETY: the header asks for `length` bytes.
        let (text, n) = (unsafe { args::input(text.cast::<u8>(), length) }?, required(n)?);
        let grid = PuzzleGrid::check(text, MAX_BOARD_SIZE)?;
        // SAFETY: the header asks for room for `capacity` masks in each output.
        let (queens, blocked) = unsafe {
            (args::output(queens, capacity, grid.n)?, args::output(blocked, capacity, grid.n)?)
        };
        n.write(grid.n as u32);
        grid.read::<nq_mask>(queens, blocked);
        Ok(NQ_OK)
    })
}
