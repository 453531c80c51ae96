//! Place n queens on an n×n board so that no two share a row, column or diagonal.
//!
//! The library is `no_std`. It has no allocator, no recursion and no floating point: results
//! go into [`heapless`] buffers or the caller's slices.
//!
//! ```
//! use nqueens::{Board, heapless::Vec};
//!
//! let mut boards: Vec<Board<4>, 2> = Vec::new();
//! nqueens::solve(4, &mut boards)?;
//! assert!(boards[0].rows().eq([".Q..", "...Q", "Q...", "..Q."]));
//! assert!(boards[1].rows().eq(["..Q.", "Q...", "...Q", ".Q.."]));
//! # Ok::<(), nqueens::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | list every solution in order | [`solve`], [`Search`] |
//! | list them fast, or on a sparse puzzle | [`list`] |
//! | list one solution of each symmetry class | [`Fundamental`], [`Symmetry`] |
//! | check, print or parse a board | [`Board`], [`check`], [`render`] |
//! | describe placed queens and blocked squares | [`Puzzle`], [`attacks`] |
//! | count the solutions of a board or a puzzle without listing them | [`mod@count`] |
//! | finish a puzzle, prove that it has no solution, or get hints | [`complete`] |
//! | make and grade puzzles, or give and explain the next move | [`play`] |
//! | make, finish or check one board of any size | [`large`] |
//!
//! For a small board on a microcontroller, a narrow [`Mask`] saves flash and RAM.
//!
//! Rows and columns count from 0, and row 0 is the top line of a grid. A board is the column
//! of each row's queen. In a row's mask, bit c stands for column c.
//!
//! Work that can run long has a `step` form. It counts a `budget` down and returns
//! [`Step::Paused`] at zero; the next call goes on from there.
//!
//! Where `usize` has 16 bits, there is no `list`, `count` has only `count_search`, and `large` has
//! only `Formula`.

#![no_std]
// Some shared code serves only the jobs that a 16-bit processor lacks.
#![cfg_attr(target_pointer_width = "16", allow(dead_code))]

mod bits;
mod board;
pub mod complete;
#[cfg_attr(target_pointer_width = "16", path = "count/narrow.rs")]
pub mod count;
use simd as cpu;
mod error;
#[cfg(feature = "ffi")]
mod ffi;
#[cfg_attr(target_pointer_width = "16", path = "large/narrow.rs")]
pub mod large;
#[cfg(not(target_pointer_width = "16"))]
pub mod list;
pub mod play;
mod puzzle;
mod random;
mod search;
mod simd;
mod step;
mod symmetry;
mod text;

pub use heapless;

pub use bits::Mask;
pub use board::{Board, Clash, MAX_BOARD_SIZE, Square, check};
pub use error::Error;
pub use puzzle::{Puzzle, attacks};
pub use search::{MAX_SEARCH_SIZE, Search, solve};
pub use simd::Kernel;
pub use step::{Job, Step};
pub use symmetry::{Fundamental, Symmetry, is_fundamental};
pub use text::{render, render_size};

/// Runs the README's Rust example as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
