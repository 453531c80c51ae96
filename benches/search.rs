//! Listing every solution, beside a textbook backtracker: `cargo bench --bench search`.

mod common;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use nqueens::{Fundamental, Search, Step};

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

fn use_board(columns: &[u8]) {
    black_box(columns);
}

fn enumerate(criterion: &mut Criterion) {
    for n in [8, 12] {
        let n = black_box(n);
        let mut group = criterion.benchmark_group(format!("enumerate {n}"));
        group.sample_size(20);
        group.bench_function("textbook", |b| b.iter(|| common::textbook_solve(n, &mut use_board)));
        group.bench_function("iterator", |b| {
            b.iter(|| Search::<16>::new(n).unwrap().for_each(|board| use_board(board.columns())))
        });
        group.bench_function("in slices", |b| b.iter(|| search_in_slices(n)));
        group.bench_function("fundamental", |b| {
            b.iter(|| Fundamental::<16>::new(n).unwrap().count())
        });
        group.finish();
    }
}

criterion_group!(benches, enumerate);
criterion_main!(benches);
