//! One fixed board of any size, which every processor can give.

use core::mem::MaybeUninit;

use super::args::required;
use super::status::{NQ_ERROR_OFF_BOARD, NQ_NO_SOLUTION, NQ_OK, Refusal, nq_status, run};
use crate::large::Formula;

/// Sets *column to the column of this row's queen in one fixed solution, in constant time.
///
/// n may be any number but 0. Returns NQ_NO_SOLUTION for 2 and 3.
#[unsafe(no_mangle)]
pub extern "C" fn nq_large_column(
    n: u32,
    row: u32,
    column: Option<&mut MaybeUninit<u32>>,
) -> nq_status {
    run(|| {
        let column = required(column)?;
        let Some(formula) = Formula::of_rows(n)? else { return Ok(NQ_NO_SOLUTION) };
        column.write(formula.column(row).ok_or(Refusal::of(NQ_ERROR_OFF_BOARD))?);
        Ok(NQ_OK)
    })
}
