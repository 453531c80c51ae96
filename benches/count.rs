//! Counting, beside a textbook backtracker: `cargo bench --bench count`.

mod common;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use nqueens::count::{self, Counter, Kernel, Plan};

/// The workspace of a large microcontroller, in which the compact join runs.
const COMPACT_WORDS: usize = 64 * 1024 / size_of::<u32>();

fn join(n: usize, kernel: Kernel, workspace: &mut [u32]) -> u64 {
    let plan = Plan::new(n).unwrap();
    let tally = Counter::new(&plan, kernel, workspace).unwrap().run(0..plan.units()).unwrap();
    tally.finish(&plan).unwrap()
}

fn count(criterion: &mut Criterion) {
    for n in [6, 8, 10, 14, 18] {
        let n = black_box(n);
        let mut workspace = vec![0; count::best_words(n)];
        let mut group = criterion.benchmark_group(format!("count {n}"));
        group.sample_size(10);
        if n <= 14 {
            group.bench_function("textbook", |b| b.iter(|| common::textbook_count(n)));
            group.bench_function("search", |b| b.iter(|| count::count_search(n)));
            group.bench_function("compact", |b| {
                b.iter(|| join(n, Kernel::Portable, &mut workspace[..COMPACT_WORDS]))
            });
        }
        for &kernel in Kernel::ALL[1..].iter().filter(|kernel| kernel.is_available()) {
            group.bench_function(kernel.name(), |b| b.iter(|| join(n, kernel, &mut workspace)));
        }
        group.finish();
    }
}

criterion_group!(benches, count);
criterion_main!(benches);
