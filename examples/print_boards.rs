//! Prints every board at full speed, for the n on the command line, or for 8.

use std::io::Write;

use nqueens::list::{self, Lister, Plan, Stop};
use nqueens::{Kernel, Layout, render_many};

const BATCH: usize = 256;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let n = std::env::args().nth(1).map_or(Ok(8), |n| n.parse())?;
    // Without `in_any_order` they come in lexicographic order, several times more slowly.
    let plan = Plan::new(n)?.in_any_order();
    let mut lister = Lister::new(&plan, Kernel::Auto, vec![0; list::best_words(n)])?;
    let (mut boards, mut text) = (vec![0; BATCH * n], vec![0; Layout::GRID.size(n, BATCH)]);
    let mut output = std::io::stdout().lock();
    loop {
        let (count, stop) = lister.fill_packed(&mut { u32::MAX }, &mut boards)?;
        if count > 0 {
            let length = render_many(&boards[..count * n], n, &mut text)?;
            output.write_all(&text[..length])?;
            writeln!(output)?;
        }
        if stop == Stop::Done {
            return Ok(());
        }
    }
}
