//! The program's board readers. The first byte picks the options, and the rest is the file.
#![no_main]
#![allow(dead_code, unused_imports)] // The program's modules hold more than the readers use.

#[path = "../../../cli/src/notation.rs"]
mod notation;
#[path = "../../../cli/src/position.rs"]
mod position;
#[path = "../../../cli/src/read/mod.rs"]
mod read;

use std::io::{self, Read};

use clap::ValueEnum;
use position::{Limit, Position};
use read::{Format, Options, Reader, Symbols};

/// A few bytes can describe a board at the limit, so a low one keeps honest memory under the cap.
const LIMIT: Limit = Limit { max: 5000, job: "fuzzing" };

/// Hands over at most three bytes at a time, as a slow pipe might.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(3);
        self.0.read(&mut buffer[..length])
    }
}

fn read_all<'a>(input: impl Read + 'a, options: Options) -> Vec<Result<Position, String>> {
    let mut reader = Reader::new(input, options).unwrap();
    let mut results = Vec::new();
    while let Some(result) = reader.next_board().transpose() {
        results.push(result.map_err(|error| error.0));
        let Some(Ok(board)) = results.last() else { break };
        let n = board.n();
        assert!((1..=LIMIT.max).contains(&n));
        assert!(board.queens().all(|queen| queen.row < n && queen.column < n));
    }
    results
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, file)) = data.split_first() else { return };
    let flag = |bit: u8| flags >> bit & 1 == 1;
    let options = Options {
        limit: LIMIT,
        // Most inputs are left to recognition.
        format: Format::value_variants()
            .get(usize::from(flags >> 5))
            .copied()
            .filter(|_| flag(3) && !flag(1)),
        size: flag(0).then_some(4),
        first_column: flag(1).then_some(flag(2).into()),
        columns_first: false,
        strict: flags >> 5 == 7,
        finished: flag(3),
        symbols: if flag(4) {
            Symbols::new(&['*'], &['2'], &['=']).unwrap()
        } else {
            Symbols::default()
        },
    };
    assert_eq!(read_all(file, options.clone()), read_all(Trickle(file), options));
});
