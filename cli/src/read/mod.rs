//! Reads boards from text by a closed grammar, which docs/formats.md states.
//!
//! [`reader`] takes each line of the [`input`] as a [`title`], or asks for its [`form`]. [`boards`]
//! adds those lines up to boards. An error gives its cause, and the reader adds the line.

/// Refuses the input with this message, unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        $condition.then_some(()).ok_or_else(|| format!($($message)+))?
    };
}

mod boards;
mod csplib;
mod fen;
mod form;
mod grid;
mod input;
mod json;
mod list;
mod options;
mod reader;
mod record;
mod sheet;
mod title;
mod value;
mod words;

pub use boards::Answer;
pub use options::{Format, Options, Symbols, Text};
pub use reader::read;
