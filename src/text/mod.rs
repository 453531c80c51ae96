//! Boards and puzzles as grids of `Q`, `.` and `#`, written and read.

mod layout;
mod parse;
mod puzzle;
mod render;
#[cfg(any(x86_vectors, neon_vectors))]
mod stencil;
mod words;

pub use layout::{Layout, render_many};
#[cfg(feature = "ffi")]
pub(crate) use puzzle::{PuzzleGrid, puzzle_bytes};
pub use render::{render, render_size};
pub use words::ParseError;
#[cfg(feature = "ffi")]
pub(crate) use {layout::check_columns, parse::parse, render::write_grid};

const QUEEN: u8 = b'Q';
const EMPTY: u8 = b'.';

fn symbol(column: usize, queen: u8) -> u8 {
    if column == usize::from(queen) { QUEEN } else { EMPTY }
}
