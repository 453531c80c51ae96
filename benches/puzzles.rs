//! Puzzles and large boards: `cargo bench --bench puzzles`.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use nqueens::complete::{self, Hints, Solver};
use nqueens::large::{self, Check, Completion, Formula, OPEN};
use nqueens::{Job, Search};

fn complete_large(mut columns: Vec<u32>, seed: u64) -> Vec<u32> {
    let open_rows = columns.iter().filter(|&&column| column == OPEN).count();
    let mut workspace = vec![0; large::min_words(columns.len(), open_rows)];
    let mut completion = Completion::new(&mut columns, &[], seed, &mut workspace).unwrap();
    assert_eq!(completion.wait(), Ok(Some(())));
    columns
}

fn seeded(n: usize, seed: u64) -> Vec<u32> {
    complete_large(vec![OPEN; n], seed)
}

/// Ten puzzles whose rows each have about this many open squares, at random.
fn sparse_puzzles(n: usize, squares: usize) -> Vec<Vec<u64>> {
    let numbers = seeded(10 * n * squares, 1);
    let mask = |row: &[u32]| row.iter().fold(0, |mask, &at| mask | 1 << (at as usize % n));
    numbers.chunks(n * squares).map(|rows| rows.chunks(squares).map(mask).collect()).collect()
}

fn solver(allowed: &[u64]) -> Solver<Vec<u64>> {
    Solver::new(allowed, vec![0; complete::min_words(allowed.len())]).unwrap()
}

fn puzzles(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("count 10 sparse puzzles of 26 rows");
    group.sample_size(10);
    let small = sparse_puzzles(26, 7);
    let by_search = |allowed: &Vec<u64>| {
        let narrow: Vec<u32> = allowed.iter().map(|&mask| mask as u32).collect();
        Search::<32>::masked(&narrow).unwrap().count()
    };
    group.bench_function("ordered search", |b| {
        b.iter(|| small.iter().map(by_search).sum::<usize>())
    });
    group.bench_function("exact solver", |b| {
        b.iter(|| small.iter().map(|allowed| solver(allowed).count()).sum::<usize>())
    });
    group.finish();

    let mut group = criterion.benchmark_group("exact solver");
    group.sample_size(10);
    let hard = sparse_puzzles(44, 7);
    group.bench_function("decide 10 sparse puzzles of 44 rows", |b| {
        b.iter(|| hard.iter().filter_map(|allowed| solver(allowed).next()).count())
    });
    for n in [8, 64] {
        let (allowed, mut workspace) = (vec![u64::MAX; n], vec![0; complete::min_words(n)]);
        group.bench_function(format!("hints for an empty board of {n}"), |b| {
            b.iter(|| Hints::new(&allowed, &mut workspace).unwrap().wait().unwrap())
        });
    }
    group.finish();
}

fn large_boards(criterion: &mut Criterion) {
    let n = black_box(1_000_000);
    let board = seeded(n, 1);
    let mut group = criterion.benchmark_group("a million queens");
    group.sample_size(10);
    group.bench_function("formula", |b| {
        b.iter(|| Formula::new(n).unwrap().unwrap().collect::<Vec<_>>())
    });
    group.bench_function("seeded", |b| b.iter(|| seeded(n, 2)));
    let half: Vec<u32> = board.iter().map(|&at| if at % 2 == 0 { at } else { OPEN }).collect();
    group.bench_function("half placed", |b| b.iter(|| complete_large(half.clone(), 2)));
    let mut workspace = vec![0; large::check_words(n)];
    group.bench_function("check", |b| {
        b.iter(|| Check::new(&board, &mut workspace).unwrap().wait().unwrap())
    });
    group.finish();
}

criterion_group!(benches, puzzles, large_boards);
criterion_main!(benches);
