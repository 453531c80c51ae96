//! Make and grade puzzles, and give the next move.
//!
//! A square is *open* if it is neither blocked nor attacked. A player has two rules:
//!
//! 1. **Place:** a row or column with one open square gets its queen.
//! 2. **Strike** a square whose queen would at once leave some row or column with no open square.
//!
//! A puzzle's [`Grade`] says which of them finish it. Where they stop, [`Trials`] follow the queens
//! that a square would force. Only an [`ExactCoach`] takes a workspace.
//!
//! ```
//! use nqueens::{Puzzle, Square, play::Grade};
//!
//! let puzzle = Puzzle::<8>::make(8, Grade::Medium, 2024)?.unwrap();
//! // The player's first queen is wrong, so the first move takes it back.
//! let mut played = vec![Square::new(0, 0)];
//! assert!(puzzle.next_move(&played)?.unwrap().reason.removes());
//! while let Some(next) = puzzle.next_move(&played)? {
//!     println!("{}: {}", next.square, next.reason);
//!     if next.reason.removes() {
//!         played.retain(|&queen| queen != next.square);
//!     } else {
//!         played.push(next.square);
//!     }
//! }
//! let clues = puzzle.queens().iter().filter(|&&row| row != 0).count();
//! assert_eq!(clues + played.len(), 8);
//! # Ok::<(), nqueens::Error>(())
//! ```

// The states are `repr(C)` with their small fields first, where Thumb code reaches them in one
// instruction. They hold only integers, and no value can make an index go out of bounds.

mod catalogue;
mod coach;
mod design;
mod explanation;
mod grid;
mod maker;
mod moves;
mod notes;

pub use catalogue::{catalogue, catalogue_for};
pub use coach::Coach;
pub use coach::exact::ExactCoach;
pub use explanation::Explanation;
pub use explanation::trials::Trials;
pub use grid::{Grade, MAX_SIZE};
pub use maker::Maker;
pub use moves::{Line, Move, Reason, Strike, Trial};
