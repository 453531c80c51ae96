//! The strikes behind a move.

use core::mem::MaybeUninit;

use super::args::{require_state, required};
use super::state::{Kind, State, inspect, resume};
use super::status::{NQ_OK, nq_status, run, step_status};
use super::width::{WIDTH, nq_coach, nq_explanation, nq_search_mask};
use crate::Job;
use crate::play::{Explanation, Line, Strike};

/// A square that cannot hold a queen, since one there would leave a row or a column with no open
/// square.
#[repr(C)]
pub struct nq_strike {
    /// The square's row.
    pub row: u32,
    /// The square's column.
    pub column: u32,
    /// 1 if it is a column that would be left empty, and 0 if it is a row.
    pub empties_column: u32,
    /// The number of that row or column.
    pub line: u32,
}

/// cbindgen:ignore
impl State for nq_explanation {
    type Value = Explanation<nq_search_mask>;
    const KIND: Kind = Kind::Explanation;
    const WIDTH: u8 = WIDTH;
}

/// Starts on the strikes behind the move that a coach has just given. The position is copied, so
/// the coach is then free for other work.
///
/// Returns NQ_ERROR_STATE unless the last call on the coach was for a move, and did not pause.
#[unsafe(export_name = concat!("nq_explanation_init", suffix!()))]
pub extern "C" fn nq_explanation_init(
    explanation: Option<&mut nq_explanation>,
    coach: Option<&nq_coach>,
) -> nq_status {
    run(|| {
        let (explanation, coach) = (required(explanation)?, &inspect(coach)?.coach);
        require_state(coach.has_advised())?;
        coach.start_explaining(explanation.begin());
        Ok(NQ_OK)
    })
}

/// Sets *strike to the next strike, and returns NQ_OK; or returns NQ_DONE.
///
/// Each strike is valid once those before it are made. Together they leave only the move's square
/// open in its row or column, and every one is needed. Only a move whose reason is
/// NQ_REASON_STRUCK_ROW or NQ_REASON_STRUCK_COLUMN has any.
///
/// The budget is as for nq_maker_step. Nearly all of the steps come before the first strike.
#[unsafe(export_name = concat!("nq_explanation_step", suffix!()))]
pub extern "C" fn nq_explanation_step(
    explanation: Option<&mut nq_explanation>,
    budget: Option<&mut u32>,
    strike: Option<&mut MaybeUninit<nq_strike>>,
) -> nq_status {
    run(|| {
        let (explanation, budget) = (resume(explanation)?, required(budget)?);
        let strike = required(strike)?;
        Ok(step_status(explanation.poll(budget)?, |Strike { square, empties }| {
            let (empties_column, line) = match empties {
                Line::Row(row) => (0, row),
                Line::Column(column) => (1, column),
            };
            strike.write(nq_strike {
                row: square.row,
                column: square.column,
                empties_column,
                line,
            });
        }))
    })
}
