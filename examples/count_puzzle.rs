//! Counts the solutions of a 14×14 puzzle with one placed queen and one blocked square.

use nqueens::{Error, Puzzle, Square, count};

fn main() -> Result<(), Error> {
    let mut puzzle = Puzzle::<14>::new(14)?;
    puzzle.place(Square::new(3, 3))?;
    puzzle.block(Square::new(0, 1))?;
    let mut workspace = vec![0; count::best_words(puzzle.n())];
    println!("{}", puzzle.count(&mut workspace)?);
    Ok(())
}
