//! Reads boards from text by a closed grammar, which docs/formats.md states.
//!
//! [`reader`] looks at each line of the [`input`], and hands it to the parser that claims it:
//! [`drawing`], [`lines`], [`fen`], [`brackets`], [`sheet`] or [`csplib`]. A line that none claims
//! is a [`title`], or an error. Each board goes to [`boards`] as soon as it is whole.
//!
//! A parser stops on the last line that it has read. So its errors give only the cause, and the
//! reader adds the line.

mod boards;
mod brackets;
mod csplib;
mod drawing;
mod fen;
mod grid;
mod input;
mod json;
mod lines;
mod list;
mod options;
mod reader;
mod record;
mod sequence;
mod sheet;
mod symbols;
mod title;
mod value;
mod words;

pub use boards::{Answer, Boards, MAX_NOTED};
pub use options::{Format, Options, Text};
pub use reader::read;
pub use symbols::Symbols;
