//! Place n queens on an n×n board so that no two share a row, column or diagonal.
//!
//! Start from a [`Puzzle`]: a board with any placed queens and blocked squares, or with none.
//! A `Puzzle<8>` holds any size up to 8, and a variable of the plain type `Puzzle` any up to 64.
//!
//! ```
//! use nqueens::Puzzle;
//!
//! let empty = Puzzle::<8>::new(8)?;
//! assert_eq!(empty.solutions()?.count(), 92);
//!
//! let puzzle: Puzzle = ".#.. .... .... ....".parse()?;
//! let board = puzzle.complete()?.expect("it has a solution");
//! assert!(board.rows().eq(["..Q.", "Q...", "...Q", ".Q.."]));
//! # Ok::<(), nqueens::Error>(())
//! ```
//!
//! | to | call | or, with your own memory and budget |
//! |---|---|---|
//! | list every solution in order | [`Puzzle::solutions`] | [`Search`], [`solve`]; faster, [`list`] |
//! | find one, or prove that there is none | [`Puzzle::complete`] | [`complete`] |
//! | find the squares that some solution uses | [`Puzzle::hints`] | [`complete::Hints`] |
//! | count them without listing them | [`Puzzle::count`] | [`mod@count`] |
//! | make or grade a puzzle | [`Puzzle::make`], [`Puzzle::grade`] | [`play`] |
//! | give the next move | [`Puzzle::next_move`] | [`play`], which also explains it |
//! | list one solution of each symmetry class | | [`Fundamental`], [`Symmetry`] |
//! | check or print a board | [`Board`] | [`check`], [`render`], [`attacks`] |
//! | print many boards, fast | | [`render_many`], [`Layout`] |
//! | make, finish or check a board of any size | | [`large`] |
//!
//! Rows and columns count from 0, and row 0 is the top line of a grid. A board is the column
//! of each row's queen. In a row's mask, bit c stands for column c.
//!
//! # Firmware
//!
//! The library is `no_std`. It has no allocator, no recursion and no floating point: results go into
//! [`heapless`] buffers or the caller's slices. Up to 12 rows, a `Puzzle` picks small engines by
//! itself. The table's last column, with a narrow [`Mask`], takes less flash and RAM still.
//!
//! Work that can run long is a [`Job`], which can be done a few steps at a time. A module that needs a
//! workspace has `min_words` for its least size, and `best_words` for the size that is fastest.
//!
//! Where `usize` has 16 bits, there is no `list`, `Puzzle::solutions` or `Puzzle::count`; `count` has
//! only `count_search`, and `large` has only `Formula`.

#![no_std]
// Some shared code serves only the jobs that a 16-bit processor lacks.
#![cfg_attr(target_pointer_width = "16", allow(dead_code))]

mod bits;
mod board;
pub mod complete;
#[cfg_attr(target_pointer_width = "16", path = "count/narrow.rs")]
pub mod count;
mod error;
#[cfg(feature = "ffi")]
mod ffi;
mod jobs;
#[cfg_attr(target_pointer_width = "16", path = "large/narrow.rs")]
pub mod large;
#[cfg(not(target_pointer_width = "16"))]
pub mod list;
pub mod play;
mod puzzle;
mod random;
mod search;
mod simd;
mod slot;
mod step;
mod symmetry;
mod text;
#[cfg(not(target_pointer_width = "16"))]
mod wave;

pub use heapless;

pub use bits::Mask;
pub use board::{Board, Clash, MAX_BOARD_SIZE, Square, check};
pub use error::Error;
pub use puzzle::{Puzzle, attacks};
pub use search::{MAX_SEARCH_SIZE, Search, solve};
pub use simd::Kernel;
pub use step::{Job, Step};
pub use symmetry::{Fundamental, Symmetry, is_fundamental};
pub use text::{Layout, ParseError, render, render_many, render_size};

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
