//! The grid of `Q` and `.`.

use core::ffi::c_char;

use super::args::{self, required};
use super::memory::assume_written;
use super::status::{NQ_ERROR_BUFFER, NQ_OK, Refusal, nq_status, run};
use super::width::MAX_BOARD_SIZE;
use crate::board::check_on_board;
use crate::render_size;
use crate::text::{parse, write_grid};

/// Writes a board of n rows, up to NQ_MAX_BOARD_SIZE, as a grid of 'Q' and '.'.
///
/// Each row ends in '\n', and a NUL follows the last: NQ_RENDER_SIZE(n) bytes in all. Unless
/// needed is NULL, *needed is set to that size, even when the result is NQ_ERROR_BUFFER.
#[unsafe(export_name = concat!("nq_render", suffix!()))]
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
        let length = render_size(columns.len());
        // SAFETY: the header asks for `capacity` bytes.
        let text =
            unsafe { assume_written(args::at_most(text.cast::<u8>(), capacity, length + 1)?) };
        check_on_board(columns)?;
        if let Some(needed) = needed {
            *needed = length + 1;
        }
        *text.get_mut(length).ok_or(Refusal::of(NQ_ERROR_BUFFER))? = 0;
        write_grid(columns, text);
        Ok(NQ_OK)
    })
}

/// Reads a grid as nq_render writes it into columns, and sets *n to its number of rows.
///
/// text is length bytes, not counting a NUL. Any ASCII white space may separate the rows. Returns
/// NQ_ERROR_SIZE for no rows or more than NQ_MAX_BOARD_SIZE, and NQ_ERROR_GRID for a bad row.
#[unsafe(export_name = concat!("nq_parse", suffix!()))]
pub unsafe extern "C" fn nq_parse(
    text: *const c_char,
    length: usize,
    columns: *mut u8,
    capacity: usize,
    n: Option<&mut u32>,
) -> nq_status {
    run(|| {
        // SAFETY: the header asks for `length` bytes.
        let (text, n) = (unsafe { args::input(text.cast::<u8>(), length) }?, required(n)?);
        let mut scratch = [0; MAX_BOARD_SIZE];
        let read = parse(text, &mut scratch)?;
        // SAFETY: the header asks for `capacity` bytes.
        unsafe { assume_written(args::output(columns, capacity, read.len())?) }
            .copy_from_slice(read);
        *n = read.len() as u32;
        Ok(NQ_OK)
    })
}
