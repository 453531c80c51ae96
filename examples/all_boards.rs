//! LeetCode 51: every board for the n on the command line, or for 4.
//!
//! Most of its time goes to allocating the strings. `print_boards.rs` shows the fast way to text.

use nqueens::{Error, Puzzle};

fn solve_n_queens(n: usize) -> Result<Vec<Vec<String>>, Error> {
    let empty: Puzzle = Puzzle::new(n)?;
    let boards = empty.solutions()?;
    Ok(boards.map(|board| board.rows().map(|row| row.as_str().into()).collect()).collect())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let n = std::env::args().nth(1).map_or(Ok(4), |n| n.parse())?;
    println!("{:?}", solve_n_queens(n)?);
    Ok(())
}
