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
use read::{Answer, Format, Options, Symbols, Text};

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

/// The boards, the skipped lines and the error.
fn read_all(input: impl Read, options: Options) -> (Vec<Answer>, Vec<u64>, Result<(), String>) {
    let (mut answers, mut skipped) = (Vec::new(), Vec::new());
    let mut visit = |answer: Answer| {
        if let Ok(board) = &answer {
            let n = board.n();
            assert!((1..=LIMIT.max).contains(&n));
            assert!(board.queens().all(|queen| queen.row < n && queen.column < n));
        }
        answers.push(answer);
        Ok(())
    };
    let outcome = read::read(input, options, &mut visit, &mut |line| skipped.push(line));
    // `check` must never pass an input with no board.
    assert!(outcome.is_err() || !options.are_answers || !answers.is_empty());
    (answers, skipped, outcome)
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, file)) = data.split_first() else { return };
    let flag = |bit: u8| flags >> bit & 1 == 1;
    let symbols =
        if flag(4) { Symbols::new(&['*'], &['2'], &['=']) } else { Symbols::new(&[], &[], &[]) };
    let options = Options {
        limit: LIMIT,
        // Most inputs are left to recognition.
        format: Format::value_variants()
            .get(usize::from(flags >> 5))
            .copied()
            .filter(|_| flag(3) && !flag(1)),
        size: flag(0).then_some(4),
        first_column: flag(1).then_some(flag(2).into()),
        field: (flags >> 5 == 5).then_some("q"),
        text: match flags >> 5 {
            7 => Text::Refuse,
            6 => Text::Skip,
            _ => Text::TakeTitles,
        },
        symbols: &symbols.unwrap(),
        are_answers: flag(3),
        are_many_puzzles: !flag(3) && !flag(2),
        has_words: false,
    };
    assert_eq!(read_all(file, options), read_all(Trickle(file), options));
});
