//! Counts the solutions for n = 16 on every core. Each thread draws units as it goes.

use std::sync::atomic::{AtomicU32, Ordering};
use std::thread;

use nqueens::Error;
use nqueens::count::{self, Counter, Kernel, Plan, Tally};

fn main() -> Result<(), Error> {
    let plan = Plan::new(16)?;
    let (units, next_unit) = (plan.units(), AtomicU32::new(0));
    let work = || -> Result<Tally, Error> {
        let workspace = vec![0; count::best_words(plan.n())];
        let mut counter = Counter::new(&plan, Kernel::Auto, workspace)?;
        let mut sum = Tally::default();
        loop {
            let unit = next_unit.fetch_add(1, Ordering::Relaxed);
            if unit >= units {
                return Ok(sum);
            }
            sum += counter.run(unit..unit + 1)?;
        }
    };

    let cores = thread::available_parallelism().map_or(1, usize::from);
    let mut sum = Tally::default();
    thread::scope(|scope| {
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        for thread in threads {
            sum += thread.join().expect("counting does not panic")?;
        }
        Ok::<_, Error>(())
    })?;
    // This also proves that each unit was added once.
    println!("{}", sum.finish(&plan)?);
    Ok(())
}
