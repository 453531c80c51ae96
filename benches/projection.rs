//! Projects the time of counts too long to run: `cargo bench --bench projection [-- N...]`.
//!
//! Units are drawn in proportion to their cost and timed. The mean time per cost, times the cost
//! of the whole plan, is the projection. Sizes up to 20 are also counted in full, as a check.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::hint::black_box;
use std::time::Instant;

use nqueens::count::{Counter, Kernel, Plan, best_words};

const SIZES: [usize; 7] = [20, 23, 24, 25, 26, 27, 28];
const LARGEST_CHECKED: usize = 20;

/// Past this size a unit takes too long, and slivers are timed instead. At it, both are.
const LARGEST_WHOLE: usize = 25;

/// Sampling one size stops after this long, or after this many samples.
const SECONDS: f64 = 30.0;
const SAMPLES: usize = 64;

/// A plan with a small part of the terms of the open board. Holding a row to one colour of square
/// drops terms from the join, but leaves the others as they are.
fn sliver(n: usize, seed: u32) -> Plan {
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    let colours = hasher.finish();
    let free_rows = if n <= 26 { 8 } else { 6 };
    let first_free = seed as usize % (n - free_rows + 1);
    let mask = |row| match (first_free..first_free + free_rows).contains(&row) {
        true => u32::MAX,
        false => 0x5555_5555 << (colours >> row & 1),
    };
    Plan::masked(&(0..n).map(mask).collect::<Vec<_>>()).unwrap()
}

fn total_cost(plan: &Plan) -> u64 {
    (0..plan.units()).map(|unit| plan.cost(unit)).sum()
}

/// Draws units in proportion to their cost. Golden-ratio steps spread any number of them evenly.
fn draw(plans: &[Plan]) -> impl Iterator<Item = (&Plan, u32)> {
    let (mut pool, mut total) = (Vec::new(), 0);
    for plan in plans {
        for unit in 0..plan.units() {
            total += plan.cost(unit);
            pool.push((total, plan, unit));
        }
    }
    (1..).map(move |turn| {
        let point = (f64::from(turn) * 0.618_033_988_749_895).fract() * total as f64;
        let (_, plan, unit) = pool[pool.partition_point(|entry| entry.0 as f64 <= point)];
        (plan, unit)
    })
}

fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

fn project(n: usize, is_whole: bool) {
    let open = Plan::new(n).unwrap();
    let mut plans = if is_whole { vec![open] } else { (0..999).map(|i| sliver(n, i)).collect() };
    plans.sort_by_cached_key(total_cost);
    // Filled, so that no sample pays for the first touch of a page.
    let mut workspace = vec![1; best_words(n)];

    let (start, mut rates) = (Instant::now(), Vec::new());
    for (plan, unit) in draw(&plans).take(SAMPLES) {
        let mut counter = Counter::new(plan, Kernel::Auto, &mut workspace).unwrap();
        if is_whole {
            // In a real count, the unit before has done the set-up that they share.
            black_box(counter.run(unit.saturating_sub(1)..unit).unwrap().to_words());
        }
        rates.push(seconds(|| counter.run(unit..unit + 1).unwrap()) / plan.cost(unit) as f64);
        if start.elapsed().as_secs_f64() > SECONDS && rates.len() >= 3 {
            break;
        }
    }
    let samples = rates.len() as f64;
    let mean = rates.iter().sum::<f64>() / samples;
    let variance = rates.iter().map(|rate| (rate - mean).powi(2)).sum::<f64>() / (samples - 1.0);
    let error = 100.0 * (variance / samples).sqrt() / mean;
    let (projected, units) = (mean * total_cost(&open) as f64, open.units());
    let hours = projected / 3600.0;
    let decimals = (1.0 - hours.log10().floor()).max(0.0) as usize;
    println!(
        "| {n} | {units} | {samples} {} | {hours:.decimals$} ± {error:.0}% | {:.2} | {} |",
        if is_whole { "units" } else { "slivers" },
        projected / f64::from(units),
        (4 * workspace.len()) >> 20,
    );
    if n <= LARGEST_CHECKED {
        let full = seconds(|| nqueens::count::count(n, &mut workspace).unwrap());
        eprintln!("n = {n}: projected {projected:.2} s, and the full count took {full:.2} s");
    }
}

fn main() {
    // `cargo test --benches` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let sizes: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    println!("| n | units | samples | core-hours | seconds a unit | MiB a thread |");
    println!("|---|---|---|---|---|---|");
    for &n in if sizes.is_empty() { &SIZES[..] } else { &sizes } {
        if n <= LARGEST_WHOLE {
            project(n, true);
        }
        if n >= LARGEST_WHOLE {
            project(n, false);
        }
    }
}
