//! The grid of `Q` and `.`.

use core::ffi::c_char;
use core::mem::MaybeUninit;

use super::args::{self, required};
use super::status::{NQ_ERROR_BUFFER, NQ_OK, Refusal, nq_status, run};
use super::width::MAX_BOARD_SIZE;
use crate::board::check_on_board;
use crate::text::{check_columns, parse, write_grid};
use crate::{Kernel, Layout, render_size};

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
    needed: Option<&mut MaybeUninit<usize>>,
) -> nq_status {
    run(|| {
        // SAFETY: the header asks for n columns.
        let columns = unsafe { args::input(columns, args::size(n, MAX_BOARD_SIZE)?) }?;
        let length = render_size(columns.len());
        // SAFETY: the header asks for `capacity` bytes.
        let text = unsafe { args::at_most(text.cast::<u8>(), capacity, length + 1) }?;
        check_on_board(columns)?;
        if let Some(needed) = needed {
            needed.write(length + 1);
        }
        let Some((grid, [end])) = text.split_at_mut_checked(length) else {
            return Err(Refusal::of(NQ_ERROR_BUFFER));
        };
        end.write(0);
        write_grid(columns, grid);
        Ok(NQ_OK)
    })
}

/// Writes count boards as grids, with an empty line between each two and a NUL after the last:
/// count * NQ_RENDER_SIZE(n) bytes in all. On a desktop it uses the vector unit, and is several
/// times faster than nq_render.
///
/// boards holds n columns for each, as nq_list_fill and nq_search_fill pack them. needed and the
/// errors are as for nq_render, but a short buffer is refused before any board is read. A size that
/// does not fit a size_t is given as SIZE_MAX. A count of 0 is NQ_OK and writes nothing, not even a
/// NUL.
#[unsafe(export_name = concat!("nq_render_many", suffix!()))]
pub unsafe extern "C" fn nq_render_many(
    boards: *const u8,
    n: u32,
    count: usize,
    text: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> nq_status {
    run(|| {
        let n = args::size(n, MAX_BOARD_SIZE)?;
        let size = count.saturating_mul(render_size(n) + 1);
        // A count that does not fit may be wrong, so then neither buffer is looked at.
        let fits = size <= capacity.min(isize::MAX as usize);
        let (columns, bytes) = if fits { (count * n, size) } else { (0, 0) };
        // SAFETY: the header asks for `count` boards and `capacity` bytes.
        let (boards, text) = unsafe {
            (args::input(boards, columns)?, args::at_most(text.cast::<u8>(), bytes, bytes)?)
        };
        check_columns(boards, n)?;
        if let Some(needed) = needed {
            needed.write(size);
        }
        if let Some((end, grids)) = text.split_last_mut() {
            end.write(0);
            Layout::GRID.write_boards(boards, n, Kernel::Auto, grids);
        }
        Ok(if fits { NQ_OK } else { NQ_ERROR_BUFFER })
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
    n: Option<&mut MaybeUninit<u32>>,
) -> nq_status {
    run(|| {
        // SAFETY: the header asks for `length` bytes.
        let (text, n) = (unsafe { args::input(text.cast::<u8>(), length) }?, required(n)?);
        let mut scratch = [0; MAX_BOARD_SIZE];
        let read = parse(text, &mut scratch)?;
        // SAFETY: the header asks for `capacity` bytes.
        let columns = unsafe { args::output(columns, capacity, read.len()) }?;
        columns.iter_mut().zip(read).for_each(|(column, &read)| _ = column.write(read));
        n.write(read.len() as u32);
        Ok(NQ_OK)
    })
}
