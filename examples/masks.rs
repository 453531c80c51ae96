//! Nauck's puzzle of 1850: finish the 8×8 board that has queens on d5 and b4.

use nqueens::{Error, Puzzle, Search, Square};

fn main() -> Result<(), Error> {
    let mut puzzle = Puzzle::<8>::new(8)?;
    puzzle.place(Square::new(3, 3))?;
    puzzle.place(Square::new(4, 1))?;
    for board in Search::<8>::masked(&puzzle.allowed_u32()?)? {
        println!("{board}");
    }
    Ok(())
}
