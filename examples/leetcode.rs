//! LeetCode 51: every board as strings, for an n known only at run time.
//!
//! `cargo run --example leetcode -- 6`

use nqueens::{Error, MAX_SEARCH_SIZE, Search};

fn solve_n_queens(n: usize) -> Result<Vec<Vec<String>>, Error> {
    // The const parameter is only the most rows that the search has room for.
    let boards = Search::<MAX_SEARCH_SIZE>::new(n)?;
    Ok(boards.map(|board| board.rows().map(|row| row.to_string()).collect()).collect())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let n = std::env::args().nth(1).map_or(Ok(4), |n| n.parse())?;
    println!("{:?}", solve_n_queens(n)?);
    Ok(())
}
