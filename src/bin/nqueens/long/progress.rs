//! The progress bar. It measures estimated work, since units differ in size many times over.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::ledger::Ledger;
use super::record::Record;

/// A count that ends sooner never shows a bar.
const DELAY: Duration = Duration::from_millis(300);

/// About this many units' costs stand for all: a sweep over a large plan takes seconds.
const SAMPLES: usize = 4096;

const BAR_STEPS: f64 = 1000.0;

/// Shows a bar on standard error, if that is a terminal, until it is dropped.
pub struct Progress<'r> {
    /// The count as this process found it.
    record: &'r Record,
    start: Instant,
    is_wanted: bool,
    shown: Option<(ProgressBar, Costs)>,
}

impl<'r> Progress<'r> {
    pub fn new(record: &'r Record) -> Self {
        Self { record, start: Instant::now(), is_wanted: io::stderr().is_terminal(), shown: None }
    }

    pub fn show(&mut self, ledger: &Ledger) {
        if !self.is_wanted || self.start.elapsed() < DELAY {
            return;
        }
        let (bar, costs) = self.shown.get_or_insert_with(|| (new_bar(), Costs::new(self.record)));
        let left = costs.left(ledger);
        let done_here = costs.left(&self.record.ledger) - left;
        let seconds_left = self.start.elapsed().as_secs_f64() * left / done_here;
        let time_left = match Duration::try_from_secs_f64(seconds_left) {
            Ok(time) => format!("about {} left", HumanDuration(time)),
            Err(_) => "timing the first units".into(),
        };
        let done = 1.0 - left / costs.before(self.record.units.len());
        bar.set_position((done * BAR_STEPS) as u64);
        bar.set_message(format!("{:.1}%, {time_left}", 100.0 * done));
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed_precise} [{bar:30}] {wide_msg}");
    let style = style.expect("the template is valid").progress_chars("=> ");
    ProgressBar::new(BAR_STEPS as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The work in a shard, from the cost of one unit in each stride of places.
struct Costs {
    stride: usize,
    /// The sum of the samples before each stride, and last of all of them.
    sums: Vec<f64>,
}

impl Costs {
    fn new(Record { plan, units, .. }: &Record) -> Self {
        // Sizes repeat with periods that are mostly even.
        let stride = (units.len() / SAMPLES) | 1;
        let mut sums = vec![0.0];
        for (index, units) in units.chunks(stride).enumerate() {
            sums.push(sums[index] + plan.cost(units[units.len() / 2]) as f64);
        }
        Self { stride, sums }
    }

    fn before(&self, place: usize) -> f64 {
        let (index, within) = (place / self.stride, place % self.stride);
        let sample = self.sums.get(index + 1).map_or(0.0, |next| next - self.sums[index]);
        self.sums[index] * self.stride as f64 + sample * within as f64
    }

    fn left(&self, ledger: &Ledger) -> f64 {
        let runs = ledger.to_do().into_iter();
        runs.map(|run| self.before(run.end as usize) - self.before(run.start as usize)).sum()
    }
}
