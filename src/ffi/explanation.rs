//! The strikes behind a move.

use core::mem::MaybeUninit;

use super::args::{require_state, required};
use super::play::{nq_move, report_move};
use super::state::{Kind, State, inspect, resume};
use super::status::{NQ_OK, NQ_PAUSED, nq_status, run, step_status};
use super::width::{WIDTH, nq_coach, nq_explanation, nq_search_mask};
use crate::play::{Explanation, Line, Strike, Trial};
use crate::{Job, Step};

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

impl From<Strike> for nq_strike {
    #[inline(always)]
    fn from(Strike { square, empties }: Strike) -> Self {
        let (empties_column, line) = match empties {
            Line::Row(row) => (0, row),
            Line::Column(column) => (1, column),
        };
        Self { row: square.row, column: square.column, empties_column, line }
    }
}

/// The most queens in the chain of an nq_trial.
pub const NQ_MAX_FORCED: usize = 8;
const _: () = assert!(NQ_MAX_FORCED == Trial::MAX_FORCED);

/// A strike by trial: a queen on the square would force a chain of others, until a row or a column
/// has no open square.
#[repr(C)]
pub struct nq_trial {
    /// The square, and the line that is empty at the end of the chain.
    pub strike: nq_strike,
    /// The number of forced queens, which may be 0. Each is the only open square of its row or
    /// column once those before it stand.
    pub forced: u32,
    /// Their rows, in order.
    pub rows: [u8; NQ_MAX_FORCED],
    /// Their columns.
    pub columns: [u8; NQ_MAX_FORCED],
}

/// cbindgen:ignore
impl State for nq_explanation {
    type Value = Explanation<nq_search_mask>;
    const KIND: Kind = Kind::Explanation;
    const WIDTH: u8 = WIDTH;
}

/// Starts on the strikes behind the move that a coach has just given. The position is copied, so
/// the coach is then free for other work. Then call nq_explanation_step or nq_explanation_trial.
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
        Ok(step_status(explanation.poll(budget)?, |found| {
            strike.write(found.into());
        }))
    })
}

/// nq_explanation_step, but it goes on by trial where the two rules stop. Sets *trial to the next
/// strike, and returns NQ_OK; or returns NQ_DONE. Either way it sets *next to the move to make, if
/// the coach had one. What it gives depends on the coach's reason:
///
/// NQ_REASON_SEARCH: strikes that force a queen. That queen, which may not be the coach's, is then
/// the move, with NQ_REASON_STRUCK_ROW or NQ_REASON_STRUCK_COLUMN. The chains are as short as can
/// be.
///
/// NQ_REASON_DEAD_END: one trial, of the queen to take back, with all other queens on the board.
///
/// If there are no such chains, it gives nothing, and the move is the coach's. For any other
/// reason it gives the strikes of nq_explanation_step. The budget is as for that call.
#[unsafe(export_name = concat!("nq_explanation_trial", suffix!()))]
pub extern "C" fn nq_explanation_trial(
    explanation: Option<&mut nq_explanation>,
    budget: Option<&mut u32>,
    trial: Option<&mut MaybeUninit<nq_trial>>,
    next: Option<&mut MaybeUninit<nq_move>>,
) -> nq_status {
    run(|| {
        let (explanation, budget) = (resume(explanation)?, required(budget)?);
        let (trial, next) = (required(trial)?, required(next)?);
        let mut found = Trial::blank();
        let status = step_status(explanation.next_trial(budget, &mut found)?, |()| {
            let Trial { strike, forced } = &found;
            let trial = trial.write(nq_trial {
                strike: (*strike).into(),
                forced: forced.len() as u32,
                rows: [0; NQ_MAX_FORCED],
                columns: [0; NQ_MAX_FORCED],
            });
            for ((row, column), queen) in trial.rows.iter_mut().zip(&mut trial.columns).zip(forced)
            {
                (*row, *column) = (queen.row as u8, queen.column as u8);
            }
        });
        if status != NQ_PAUSED {
            report_move(Step::Found(explanation.conclusion()), next);
        }
        Ok(status)
    })
}
