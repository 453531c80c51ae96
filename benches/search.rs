//! Listing every solution, beside a textbook backtracker: `cargo bench --bench search`.

mod common;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use nqueens::list::{self, Lister, Plan, Stop};
use nqueens::{Fundamental, Kernel, Search, Step};

/// Takes every board, in slices of 1,000 steps.
fn search_in_slices(n: usize) {
    let mut search = Search::<16>::new(n).unwrap();
    let mut budget = 0;
    loop {
        match search.step(&mut budget) {
            Step::Found(board) => use_board(board.columns()),
            Step::Paused => budget = 1000,
            Step::Done => return,
        }
    }
}

fn list(plan: &Plan, kernel: Kernel, workspace: &mut [u64]) {
    let mut lister = Lister::new(plan, kernel, workspace).unwrap();
    let mut boards = [0; 1 << 15];
    while lister.fill_packed(&mut { u32::MAX }, black_box(&mut boards)).unwrap().1 != Stop::Done {}
}

fn use_board(columns: &[u8]) {
    black_box(columns);
}

fn enumerate(criterion: &mut Criterion) {
    for n in [8, 12, 14] {
        let n = black_box(n);
        let mut group = criterion.benchmark_group(format!("enumerate {n}"));
        group.sample_size(10);
        group.bench_function("textbook", |b| b.iter(|| common::textbook_solve(n, &mut use_board)));
        group.bench_function("iterator", |b| {
            b.iter(|| Search::<16>::new(n).unwrap().for_each(|board| use_board(board.columns())))
        });
        group.bench_function("in slices", |b| b.iter(|| search_in_slices(n)));
        group.bench_function("fundamental", |b| {
            b.iter(|| Fundamental::<16>::new(n).unwrap().count())
        });
        let workspace = &mut vec![0; list::best_words(n)];
        let (all, classes) = (Plan::new(n).unwrap(), Plan::fundamental(n).unwrap());
        for &kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_available()) {
            let name = format!("lister, {}", kernel.name());
            group.bench_function(name, |b| b.iter(|| list(&all, kernel, workspace)));
            let name = format!("lister, any order, {}", kernel.name());
            group.bench_function(name, |b| b.iter(|| list(&all.in_any_order(), kernel, workspace)));
        }
        group.bench_function("lister, fundamental", |b| {
            b.iter(|| list(&classes, Kernel::Auto, workspace))
        });
        group.finish();
    }
}

criterion_group!(benches, enumerate);
criterion_main!(benches);
