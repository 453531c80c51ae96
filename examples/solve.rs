//! Solves the 8×8 board into a fixed buffer, and prints each solution.

use nqueens::{Board, Error, heapless::Vec};

fn main() -> Result<(), Error> {
    let mut boards: Vec<Board<8>, 92> = Vec::new();
    nqueens::solve(8, &mut boards)?;
    for board in &boards {
        println!("{board}");
    }
    Ok(())
}
