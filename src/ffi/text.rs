//! The grid of `Q` and `.`.

use core::ffi::c_char;

use super::args;
use super::status::{NQ_OK, nq_status, run};
use crate::board::check_on_board;
use crate::{MAX_BOARD_SIZE, render, render_size};

/// Writes a board of n rows, up to NQ_MAX_BOARD_SIZE, as a grid of 'Q' and '.'.
///
/// Each row ends in '\n', and a NUL follows the last: NQ_RENDER_SIZE(n) bytes in all. Unless
/// needed is NULL, *needed is set to that size, even when the result is NQ_ERROR_BUFFER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nq_render(
    columns: *const u8,
    n: u32,
    text: *mut c_char,
    capacity: usize,
    needed: Option<&mut usize>,
) -> nq_status {
    run(|| {
        // SAFETY: the header asks for n columns.
        let columns = unsafe { args::input(columns, args::size(n, MAX_BOARD_SIZE)?) }?;
        // SAFETY: the header asks for `capacity` bytes.
        let text = unsafe { args::buffer(text.cast::<u8>(), capacity) }?;
        check_on_board(columns)?;
        let length = render_size(columns.len());
        if let Some(needed) = needed {
            *needed = length + 1;
        }
        *text.get_mut(length).ok_or(crate::Error::Buffer { needed: length + 1 })? = 0;
        render(columns, text)?;
        Ok(NQ_OK)
    })
}
