//! Questions about one position: clashes, attacks and symmetry.

use core::mem::MaybeUninit;

use super::args::{self, required};
use super::memory::zeroed;
use super::status::{NQ_CLASH, NQ_ERROR_ARGUMENT, NQ_OK, Refusal, nq_status, run};
use super::width::{MAX_BOARD_SIZE, nq_mask};
use crate::board::check_permutation;
use crate::puzzle::{check_inside, write_allowed, write_attacked};
use crate::symmetry::is_fundamental_in;
use crate::{Error, Symmetry};

/// The rows of two queens that attack each other.
#[repr(C)]
pub struct nq_clash {
    /// The upper queen's row.
    pub first_row: u32,
    /// The lower queen's row.
    pub second_row: u32,
}

/// A way to turn or flip the board: an NQ_SYMMETRY_ value, from 0 to 7.
pub type nq_symmetry = u32;

/// No change.
pub const NQ_SYMMETRY_IDENTITY: nq_symmetry = 0;
/// Left and right change places.
pub const NQ_SYMMETRY_FLIP_COLUMNS: nq_symmetry = 1;
/// Top and bottom change places.
pub const NQ_SYMMETRY_FLIP_ROWS: nq_symmetry = 2;
/// A half turn.
pub const NQ_SYMMETRY_ROTATE_180: nq_symmetry = 3;
/// The mirror in the diagonal from the top left corner.
pub const NQ_SYMMETRY_TRANSPOSE: nq_symmetry = 4;
/// A quarter turn clockwise.
pub const NQ_SYMMETRY_ROTATE_90: nq_symmetry = 5;
/// A quarter turn anticlockwise.
pub const NQ_SYMMETRY_ROTATE_270: nq_symmetry = 6;
/// The mirror in the diagonal from the top right corner.
pub const NQ_SYMMETRY_ANTI_TRANSPOSE: nq_symmetry = 7;

/// Returns NQ_OK if a board of n rows, up to NQ_MAX_BOARD_SIZE, is a solution; else NQ_CLASH.
///
/// On NQ_CLASH, unless clash is NULL, *clash names the first queen that an earlier one attacks,
/// and the first of its attackers.
#[unsafe(export_name = concat!("nq_check", suffix!()))]
pub unsafe extern "C" fn nq_check(
    columns: *const u8,
    n: u32,
    clash: Option<&mut MaybeUninit<nq_clash>>,
) -> nq_status {
    run(|| {
        // SAFETY: the header asks for n columns.
        let columns = unsafe { args::input(columns, args::size(n, MAX_BOARD_SIZE)?) }?;
        let verdict = crate::check(columns);
        if let (Err(Error::Clash(pair)), Some(clash)) = (verdict, clash) {
            clash.write(nq_clash { first_row: pair.first.row, second_row: pair.second.row });
        }
        verdict?;
        Ok(NQ_OK)
    })
}

/// From each row's mask of queens, writes each row's attacked squares to attacked, and its attacked
/// queens to clashing. n is at most NQ_MAX_BOARD_SIZE.
///
/// A row may be empty or hold several queens. No queen attacks its own square, and attacks pass
/// through queens. clashing may be NULL. capacity is the number of masks in each output.
#[unsafe(export_name = concat!("nq_attacks", suffix!()))]
pub unsafe extern "C" fn nq_attacks(
    queens: *const nq_mask,
    n: u32,
    attacked: *mut nq_mask,
    clashing: *mut nq_mask,
    capacity: usize,
) -> nq_status {
    run(|| {
        let n = args::size(n, MAX_BOARD_SIZE)?;
        // SAFETY: the header asks for n masks, and room for `capacity` in each output.
        let (queens, attacked, clashing) = unsafe {
            let clashing = args::output(clashing, capacity, n).unwrap_or_default();
            (args::input(queens, n)?, args::output(attacked, capacity, n)?, clashing)
        };
        require_inside(queens)?;
        let attacked = zeroed(attacked);
        write_attacked(queens, attacked);
        for (clashing, (own, attacked)) in clashing.iter_mut().zip(queens.iter().zip(attacked)) {
            clashing.write(own & *attacked);
        }
        Ok(NQ_OK)
    })
}

/// Turns a position into the masks that the solvers take. From each row's masks of queens and of
/// blocked squares, writes each row's mask of the squares that are neither blocked nor attacked.
///
/// n is at most NQ_MAX_BOARD_SIZE. blocked may be NULL. If a queen is attacked or stands on a
/// blocked square, this returns NQ_CLASH. The masks are still written, with 0 for that row. Without
/// NQ_MAX_N, a search, a listing or an nq_counter needs each mask copied to an nq_search_mask.
#[unsafe(export_name = concat!("nq_allowed", suffix!()))]
pub unsafe extern "C" fn nq_allowed(
    queens: *const nq_mask,
    blocked: *const nq_mask,
    n: u32,
    allowed: *mut nq_mask,
    capacity: usize,
) -> nq_status {
    run(|| {
        let n = args::size(n, MAX_BOARD_SIZE)?;
        // SAFETY: the header asks for n masks in each input, and room for `capacity`.
        let (queens, blocked, allowed) = unsafe {
            let blocked = args::optional_input(blocked, n);
            (args::input(queens, n)?, blocked, args::output(allowed, capacity, n)?)
        };
        require_inside(queens)?;
        Ok(if write_allowed(queens, blocked, zeroed(allowed)) { NQ_OK } else { NQ_CLASH })
    })
}

/// Refuses a queen past the last column. It is out of line to save flash, and names no square.
#[inline(never)]
pub(super) fn require_inside(queens: &[nq_mask]) -> Result<(), Refusal> {
    Ok(check_inside(queens)?)
}

/// Writes a board of n rows, up to NQ_MAX_BOARD_SIZE, turned or flipped. image may equal columns.
///
/// Returns NQ_CLASH, and writes nothing, if two queens share a column.
#[unsafe(export_name = concat!("nq_transform", suffix!()))]
pub unsafe extern "C" fn nq_transform(
    columns: *const u8,
    n: u32,
    symmetry: nq_symmetry,
    image: *mut u8,
    capacity: usize,
) -> nq_status {
    run(|| {
        let n = args::size(n, MAX_BOARD_SIZE)?;
        let symmetry = Symmetry::ALL.get(args::number(symmetry));
        let symmetry = symmetry.ok_or(Refusal::of(NQ_ERROR_ARGUMENT))?;
        let copy = &mut [0; MAX_BOARD_SIZE][..n];
        // SAFETY: the header asks for n columns, and this borrow ends before that of `image`.
        copy.copy_from_slice(unsafe { args::input(columns, n) }?);
        // SAFETY: the header asks for `capacity` bytes.
        let image = unsafe { args::output(image, capacity, n) }?;
        check_permutation(copy)?;
        symmetry.apply(copy, image);
        Ok(NQ_OK)
    })
}

/// Sets *fundamental to whether a board comes first, in lexicographic order, among its eight
/// images. Filter a search with it to get one solution of each symmetry class.
///
/// n is at most NQ_MAX_BOARD_SIZE. Returns NQ_CLASH, and writes nothing, if two queens share a
/// column.
#[unsafe(export_name = concat!("nq_is_fundamental", suffix!()))]
pub unsafe extern "C" fn nq_is_fundamental(
    columns: *const u8,
    n: u32,
    fundamental: Option<&mut MaybeUninit<bool>>,
) -> nq_status {
    run(|| {
        // SAFETY: the header asks for n columns.
        let columns = unsafe { args::input(columns, args::size(n, MAX_BOARD_SIZE)?) }?;
        required(fundamental)?.write(is_fundamental_in::<MAX_BOARD_SIZE>(columns)?);
        Ok(NQ_OK)
    })
}
