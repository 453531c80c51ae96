//! Makes a puzzle with one solution, prints it and grades it.

use nqueens::{Error, Puzzle, play::Grade};

fn main() -> Result<(), Error> {
    let seed = 2024;
    let puzzle = Puzzle::<8>::make(8, Grade::Medium, seed)?.expect("8 rows have every grade");
    print!("{puzzle}");
    match puzzle.grade()? {
        Some(grade) => println!("{grade}"),
        None => println!("no solution, or more than one"),
    }
    Ok(())
}
