//! `hint --next` against `find`, as whole commands, on seeded positions where a plain search stalls:
//! `cargo bench --bench hints`.

#[path = "../../tests/play/stalling.rs"]
#[allow(dead_code)] // The tests use the rest.
mod stalling;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use stalling::{Game, crowded_middle, pigeonhole};

const SEEDS: u64 = 1000;

/// A position counts if `find` decides it in this long.
const QUICK: Duration = Duration::from_millis(50);

fn grid((puzzle, _): &Game, queens: &[nqueens::Square]) -> String {
    let n = puzzle.n() as u32;
    let symbol = |row: u32, column: u32| match puzzle.blocked()[row as usize] >> column & 1 {
        _ if column == n => '\n',
        1 => '#',
        _ if queens.contains(&nqueens::Square::new(row, column)) => 'Q',
        _ => '.',
    };
    (0..n).flat_map(|row| (0..=n).map(move |column| symbol(row, column))).collect()
}

/// The time of a command, unless it reaches its time limit.
fn time(command: &str, file: &Path, options: &[String]) -> Option<Duration> {
    let start = Instant::now();
    let mut program = Command::new(env!("CARGO_BIN_EXE_nqueens"));
    let output = program.args(command.split(' ')).arg(file).args(options).output().unwrap();
    match output.status.code() {
        Some(0 | 1) => Some(start.elapsed()),
        Some(3) => None,
        _ => panic!("{output:?}"),
    }
}

fn main() {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("position.txt");
    println!("| positions | quick for `find` | slowest `find` | slowest `hint --next` |");
    for (name, game) in [("crowded", crowded_middle as fn(u64) -> Game), ("pigeonhole", pigeonhole)]
    {
        let (mut quick, mut slowest) = (0, [Duration::ZERO; 2]);
        for (seed, game) in (0..SEEDS).map(|seed| (seed, game(seed))) {
            // From none to all of the queens are in the file, and the rest on the command line.
            let (in_file, added) = game.1.split_at(seed as usize / 2 % (game.1.len() + 1));
            fs::write(&file, grid(&game, in_file)).unwrap();
            let option =
                |queen: &nqueens::Square| format!("--queen={},{}", queen.row, queen.column);
            let options: Vec<_> = added.iter().map(option).collect();
            let find = time("find --time-limit 0.05", &file, &options);
            let Some(find) = find.filter(|&find| find <= QUICK) else { continue };
            let hint =
                time("hint --next --time-limit 60", &file, &options).unwrap_or(Duration::MAX);
            (quick, slowest) = (quick + 1, [slowest[0].max(find), slowest[1].max(hint)]);
        }
        println!("| {name} | {quick} of {SEEDS} | {:.0?} | {:.0?} |", slowest[0], slowest[1]);
    }
}
