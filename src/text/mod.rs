//! Boards and puzzles as grids of `Q`, `.` and `#`, written and read.

mod parse;
mod puzzle;
mod render;
mod words;

#[cfg(feature = "ffi")]
pub(crate) use puzzle::{PuzzleGrid, puzzle_bytes};
pub use render::{render, render_size};
pub use words::ParseError;
#[cfg(feature = "ffi")]
pub(crate) use {parse::parse, render::write_grid};

const QUEEN: u8 = b'Q';
const EMPTY: u8 = b'.';

fn symbol(column: usize, queen: u8) -> u8 {
    if column == usize::from(queen) { QUEEN } else { EMPTY }
}
