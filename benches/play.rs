//! Making puzzles, and solving them move by move: `cargo bench --bench play`.

use criterion::{Criterion, criterion_group, criterion_main};
use nqueens::play::{Coach, Grade, Maker};
use nqueens::{Puzzle, Step};

/// Follows the coach to the solution, and gives the number of moves.
fn follow_moves(puzzle: &Puzzle<32>) -> usize {
    let mut played = Vec::new();
    while let Step::Found(Some(next)) =
        Coach::new(puzzle, &played).unwrap().next_move(&mut { u32::MAX })
    {
        played.push(next.square);
    }
    played.len()
}

fn play(criterion: &mut Criterion) {
    for n in [8, 10, 16, 32] {
        let mut group = criterion.benchmark_group(format!("play {n}"));
        group.sample_size(20);
        for grade in [Grade::Easy, Grade::Medium, Grade::Hard] {
            // Puzzles differ widely in cost, so each run takes the next of one series.
            let mut maker = Maker::<32>::new(n, grade, 1).unwrap();
            let puzzles: Vec<_> = maker.clone().take(32).collect();
            let mut puzzles = puzzles.iter().cycle();
            group.bench_function(format!("make {grade:?}"), |b| b.iter(|| maker.next()));
            group.bench_function(format!("all moves {grade:?}"), |b| {
                b.iter(|| puzzles.next().map(follow_moves))
            });
        }
        group.finish();
    }
}

criterion_group!(benches, play);
criterion_main!(benches);
