//! `nqueens puzzle`: different puzzles of one grade.
//!
//! What a seed gives here is a stored format: the order of the stages, and the number of repeats
//! that ends one, must not change.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use nqueens::complete::{Solver, min_words};
use nqueens::play::{self, Grade, MAX_SIZE, Maker};
use nqueens::{Job, Puzzle, Search, Square};

use crate::deadline::{Deadline, TimeLimitArgs, in_slices};
use crate::failure::{Failure, note};
use crate::position::{Limit, Position};
use crate::write::{FormatArgs, Printer};

const LIMIT: Limit = Limit { max: MAX_SIZE as u32, job: "puzzle" };

/// The most puzzles of one run, which holds their clues to tell them apart.
const MAX_PUZZLES: i64 = 1_000_000;

/// After this many repeats in a row, few new puzzles can be left. The catalogue then lists them.
const MAX_REPEATS: u32 = 32;

/// The steps of a maker between looks at the clock: a few milliseconds.
const SLICE: u32 = 1 << 10;

const EXAMPLES: &str = "\
Each puzzle has exactly one solution, and no clue to spare.

Examples:
  nqueens puzzle 8
  nqueens puzzle 8 --difficulty medium --seed 7 --limit 12 --format svg > sheet.svg
  nqueens puzzle 8 --difficulty medium --seed 7 --limit 12 | nqueens find - --each";

/// Make puzzles that have one solution
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct PuzzleArgs {
    /// The number of rows
    #[arg(value_name = "N", allow_negative_numbers = true)]
    size: String,
    /// What it takes to finish the puzzle
    #[arg(long, value_parser = grades(), ignore_case = true, default_value_t = Grade::Easy)]
    difficulty: Grade,
    /// The same seed gives the same puzzles everywhere, and in every later release; without one,
    /// a seed is picked and named
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Print this many different puzzles, or all if there are fewer; their answers differ too,
    /// while any remain
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(0..=MAX_PUZZLES))]
    limit: u32,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    time: TimeLimitArgs,
}

/// The library reads a grade. This adds the choices for the help and for completion.
fn grades() -> impl TypedValueParser<Value = Grade> {
    PossibleValuesParser::new([
        PossibleValue::new("easy").help("Again and again, a row or column has one open square"),
        PossibleValue::new("medium")
            .help("One must also strike squares whose queen would leave a row or column with none"),
        PossibleValue::new("hard").help("Neither rule is enough"),
    ])
    .try_map(|name| name.parse::<Grade>())
}

pub fn run(arguments: &PuzzleArgs) -> Result<(), Failure> {
    let deadline = arguments.time.start();
    let n = LIMIT.parse(&arguments.size).map_err(Failure::Input)?;
    let grade = arguments.difficulty;
    let seed = arguments.seed.unwrap_or_else(|| {
        // Nine digits are few enough to type again.
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        note(format_args!("seed {seed}: --seed {seed} gives the same again"));
        seed
    });
    let mut printer = Printer::new(arguments.output.format);
    printer.sheet.details = vec![grade.to_string(), format!("seed {seed}")];
    let (printed, wanted) = (HashSet::new(), arguments.limit as usize);
    let mut book = Book { printer, printed, wanted, n: n as usize, grade, deadline };
    let outcome = book.fill(seed).and_then(|()| {
        let count = book.printed.len();
        if count < wanted {
            let none = || Failure::NoSolution(format!("there is no {grade} {n}×{n} puzzle"));
            let [_, blocked] = book.printed.iter().next().ok_or_else(none)?;
            let clues = if blocked.is_empty() { "queens" } else { "blocked squares" };
            note(format_args!(
                "only {count} of {wanted}: no other {grade} {n}×{n} puzzle has just {clues} for clues"
            ));
        }
        Ok(())
    });
    book.printer.finish_after(outcome)
}

/// The puzzles of one run. It prints each once.
struct Book {
    printer: Printer,
    /// The queens and the blocked squares of each.
    printed: HashSet<[Vec<Square>; 2]>,
    wanted: usize,
    n: usize,
    grade: Grade,
    deadline: Deadline,
}

impl Book {
    /// Adds puzzles until there are enough, or no more exist.
    fn fill(&mut self, seed: u64) -> Result<(), Failure> {
        let mut maker = Maker::new(self.n, self.grade, seed)?;
        self.add_one_for_each_answer(&mut maker)?;
        self.draw(&mut maker, Self::add)?;
        let mut catalogue = play::catalogue(self.n, self.grade)?;
        while !self.is_full()
            && let Some(puzzle) = catalogue.next()
        {
            self.deadline.check()?;
            self.add(&puzzle)?;
        }
        Ok(())
    }

    /// Adds puzzles whose answers all differ: random ones first, then one for each answer left.
    fn add_one_for_each_answer(&mut self, maker: &mut Maker<MAX_SIZE>) -> Result<(), Failure> {
        let mut answers = HashSet::new();
        let mut workspace = vec![0; min_words(self.n)];
        self.draw(maker, |book, puzzle| {
            let answer = Solver::new(&puzzle.allowed(), &mut workspace)?.wait()?;
            let answer = answer.ok_or(nqueens::Error::Internal)?.columns().to_vec();
            Ok(answers.insert(answer) && book.add(puzzle)?)
        })?;
        let mut boards = Search::<MAX_SIZE>::new(self.n)?;
        while !self.is_full()
            && let Some(board) = boards.next()
        {
            self.deadline.check()?;
            if !answers.contains(board.columns())
                && let Some(puzzle) = play::catalogue_for(&board, self.grade)?.next()
            {
                self.add(&puzzle)?;
            }
        }
        Ok(())
    }

    /// Offers the maker's puzzles to `take`, until the book is full or it keeps refusing them.
    fn draw(
        &mut self,
        maker: &mut Maker<MAX_SIZE>,
        mut take: impl FnMut(&mut Self, &Puzzle<MAX_SIZE>) -> Result<bool, Failure>,
    ) -> Result<(), Failure> {
        let mut repeats = 0;
        while !self.is_full() && repeats < MAX_REPEATS {
            self.deadline.check()?;
            let next = in_slices(SLICE, |budget| maker.poll(budget), || self.deadline.check())?;
            let Some(puzzle) = next else { break };
            repeats = if take(self, &puzzle)? { 0 } else { repeats + 1 };
        }
        Ok(())
    }

    fn is_full(&self) -> bool {
        self.printed.len() == self.wanted
    }

    /// Prints a puzzle if it is new, and tells whether it is.
    fn add(&mut self, puzzle: &Puzzle<MAX_SIZE>) -> Result<bool, Failure> {
        let [queens, blocked] = [puzzle.queens(), puzzle.blocked()].map(super::squares);
        let mut position = Position::new(puzzle.n() as u32);
        queens.iter().try_for_each(|&queen| position.place(queen)).map_err(Failure::Input)?;
        blocked.iter().try_for_each(|&square| position.block(square)).map_err(Failure::Input)?;
        let is_new = self.printed.insert([queens, blocked]);
        if is_new {
            self.printer.as_it_is(&position)?;
            self.printer.flush()?;
        }
        Ok(is_new)
    }
}
