//! The functions that `NQ_MAX_N` covers, compiled again for one width.
//!
//! The module that includes this file gives it that width's types, and a `suffix!` for its symbols.

use crate::ffi::{args, memory, state, status};

mod width {
    pub(super) use super::super::*;
}

#[path = "backtrack.rs"]
mod backtrack;
#[path = "board.rs"]
mod board;
#[path = "explanation.rs"]
mod explanation;
#[path = "play.rs"]
mod play;
#[path = "puzzle_text.rs"]
mod puzzle_text;
#[path = "search.rs"]
mod search;
#[path = "text.rs"]
mod text;
