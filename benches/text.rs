//! Every board as rows of `Q` and `.`, beside a textbook backtracker that writes the same text:
//! `cargo bench --bench text`. The textbook takes ten minutes at n = 17, which a filter can skip.

mod common;

use std::hint::black_box;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use nqueens::list::{self, Lister, Plan, Stop};
use nqueens::{Kernel, Layout, Puzzle, Search, render, render_many, render_size};

const BATCH: usize = 128;

/// Lists a plan, and hands each batch of boards to `write`.
fn list(plan: &Plan, workspace: &mut [u64], mut write: impl FnMut(&[u8])) {
    let mut lister = Lister::new(plan, Kernel::Auto, workspace).unwrap();
    let boards = &mut [0; BATCH * 32][..BATCH * plan.n()];
    loop {
        let (count, stop) = lister.fill_packed(&mut { u32::MAX }, boards).unwrap();
        write(&boards[..count * plan.n()]);
        if stop == Stop::Done {
            return;
        }
    }
}

fn every_board(criterion: &mut Criterion) {
    for n in [9, 12, 16, 17].map(black_box) {
        let mut group = criterion.benchmark_group(format!("text {n}"));
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        let text = &mut vec![0; Layout::GRID.size(n, BATCH)];
        group.bench_function("textbook", |b| b.iter(|| common::textbook_text(n, text)));
        let (workspace, plan) = (&mut vec![0; list::best_words(n)], Plan::new(n).unwrap());
        for (name, plan) in [("in order", plan), ("any order", plan.in_any_order())] {
            let mut write = |boards: &[u8]| _ = render_many(boards, n, black_box(text)).unwrap();
            group.bench_function(name, |b| b.iter(|| list(&plan, workspace, &mut write)));
        }
        let mut fill = |boards: &[u8]| {
            black_box(&mut text[..Layout::GRID.size(n, boards.len() / n)]).fill(b'.');
        };
        group.bench_function("any order, a fill in place of the text", |b| {
            b.iter(|| list(&plan.in_any_order(), workspace, &mut fill))
        });
        group.finish();
    }
}

fn text_alone(criterion: &mut Criterion) {
    for n in [9, 12, 16, 17].map(black_box) {
        let mut group = criterion.benchmark_group(format!("{BATCH} boards of {n}"));
        let boards = Vec::from_iter(Search::<17>::new(n).unwrap().take(BATCH));
        let columns = Vec::from_iter(boards.iter().flat_map(|board| board.columns()).copied());
        let text = &mut vec![0; Layout::GRID.size(n, BATCH)];
        group.bench_function("fill", |b| b.iter(|| black_box(&mut text[..]).fill(b'.')));
        for &kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_available()) {
            group.bench_function(kernel.name(), |b| {
                b.iter(|| Layout::GRID.render(&columns, n, kernel, black_box(text)))
            });
        }
        group.bench_function("one by one", |b| {
            b.iter(|| {
                for (board, text) in columns.chunks(n).zip(text.chunks_mut(render_size(n) + 1)) {
                    render(board, black_box(text)).unwrap();
                }
            })
        });
        group.finish();
    }
}

/// The iterator of a puzzle, whose speed must not depend on the capacity.
fn solutions(criterion: &mut Criterion) {
    fn visit<T>(boards: impl Iterator<Item = T>) {
        boards.for_each(|board| _ = black_box(&board));
    }
    fn by_puzzle<const N: usize>() {
        visit(Puzzle::<N>::new(black_box(14)).unwrap().solutions().unwrap());
    }
    let mut group = criterion.benchmark_group("solutions of 14");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.bench_function("Search", |b| b.iter(|| visit(Search::<14>::new(black_box(14)).unwrap())));
    group.bench_function("Puzzle<14>", |b| b.iter(by_puzzle::<14>));
    group.bench_function("Puzzle<32>", |b| b.iter(by_puzzle::<32>));
    group.bench_function("Puzzle<64>", |b| b.iter(by_puzzle::<64>));
    group.finish();
}

criterion_group!(benches, every_board, text_alone, solutions);
criterion_main!(benches);
