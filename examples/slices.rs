//! Searches in short slices, so that a main loop stays responsive.

use nqueens::{Error, Job, Search, Step};

fn main() -> Result<(), Error> {
    let mut search = Search::<20>::new(20)?;
    let mut pauses = 0;
    loop {
        match search.poll(&mut 1000)? {
            Step::Paused => pauses += 1, // Other work goes here.
            Step::Found(board) => {
                println!("the first board, after {pauses} pauses:\n{board}");
                return Ok(());
            }
            Step::Done => return Ok(()),
        }
    }
}
