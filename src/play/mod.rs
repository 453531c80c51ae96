//! Make and grade puzzles, and give the next move.
