//! Finishes a puzzle in which `Q` is a placed queen and `#` is a blocked square.

use nqueens::{Error, Puzzle};

const GRID: &str = "
    ##......
    ........
    .....#..
    ...Q....
    ........
    ..#.....
    ........
    ......##
";

fn main() -> Result<(), Error> {
    let puzzle: Puzzle = GRID.parse()?;
    match puzzle.complete()? {
        Some(board) => print!("{board}"),
        None => println!("no solution"),
    }
    Ok(())
}
