//! A count that goes wrong says so. Overwriting its workspace stands in for a bug.

use nqueens::count::{Counter, Kernel, Plan, min_words, vector_words};
use nqueens::{Error, Job, Step};

use crate::common::published::TOTAL;
use crate::kernels;

/// A workspace that is overwritten once, when it has been lent out a number of times.
struct Spoiled {
    words: Vec<u32>,
    loans_left: i32,
    value: u32,
}

impl AsMut<[u32]> for Spoiled {
    fn as_mut(&mut self) -> &mut [u32] {
        if self.loans_left == 0 {
            self.words.fill(self.value);
        }
        self.loans_left -= 1;
        &mut self.words
    }
}

const N: usize = 12;

/// As an index, it lies outside every table.
const FAR: u32 = 0x3fff_0000;

fn spoiled(kernel: Kernel, words: usize, loans_left: i32, value: u32) -> Counter<Spoiled> {
    let workspace = Spoiled { words: vec![0; words], loans_left, value };
    Counter::new(&Plan::new(N).unwrap(), kernel, workspace).unwrap()
}

/// Each join, by its kernel and workspace.
fn joins() -> impl Iterator<Item = (Kernel, usize)> {
    kernels().map(|kernel| (kernel, vector_words(N))).chain([(Kernel::Auto, min_words(N))])
}

fn first_error(counter: &mut Counter<Spoiled>) -> Option<Error> {
    loop {
        match counter.poll(&mut 1) {
            Ok(Step::Paused) => {}
            outcome => return outcome.err(),
        }
    }
}

/// Where the words held nothing of value at that step, the count is right.
#[test]
fn an_index_out_of_bounds_is_an_error_and_the_unit_starts_again() {
    let plan = Plan::new(N).unwrap();
    for (kernel, words) in joins() {
        let mut failures = 0;
        for loans in (100..400).step_by(23) {
            let mut counter = spoiled(kernel, words, loans, FAR);
            let Some(error) = first_error(&mut counter) else { continue };
            assert!(matches!(error, Error::Internal | Error::State), "{kernel:?} {loans}");
            failures += 1;
            let Ok(Step::Found(tally)) = counter.poll(&mut { u32::MAX }) else { panic!() };
            assert_eq!(tally.finish(&plan), Ok(TOTAL[N]), "{kernel:?} {loans}");
        }
        assert!(failures > 0, "{kernel:?} in {words}");
    }
}

#[test]
fn run_reports_a_workspace_that_was_cleared() {
    let last = Plan::new(N).unwrap().units() - 1;
    let mut counter = spoiled(Kernel::Auto, 2 * vector_words(N), 2, 0);
    assert!(counter.run(last - 1..last).is_ok());
    assert_eq!(counter.run(last..last + 1), Err(Error::State));
}
