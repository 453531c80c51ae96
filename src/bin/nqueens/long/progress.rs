//! What a long count shows on standard error. `indicatif` hides it unless that is a terminal.

use std::time::Duration;

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::ledger::Ledger;
use super::record::Record;

/// A count that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(300);

/// About this many units' costs stand for all: a sweep over a large plan takes seconds.
const SAMPLES: usize = 4096;

const BAR_STEPS: f64 = 1000.0;

/// A line that is drawn once it is given a message, and cleared when it is dropped.
fn new_line(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let style = style.progress_chars("=> ").tick_chars("|/-\\ ");
    ProgressBar::new(BAR_STEPS as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}

fn is_due(line: &ProgressBar) -> bool {
    !line.is_hidden() && line.elapsed() >= DELAY
}

/// The solver's sign of life. Its pieces differ too much in size to tell the time left.
pub struct Activity(ProgressBar);

impl Activity {
    pub fn new() -> Self {
        Self(new_line("{elapsed_precise} {spinner} {wide_msg}"))
    }

    pub fn show(&self, solutions: u64, finished: u32, pieces: u32) {
        if is_due(&self.0) {
            let solutions = HumanCount(solutions);
            self.0.set_message(format!("{solutions} so far, {finished} of {pieces} pieces done"));
            self.0.tick();
        }
    }
}

/// The join's bar. It measures estimated work, since units differ in size many times over.
pub struct Progress<'r> {
    /// The count as this process found it.
    record: &'r Record,
    bar: ProgressBar,
    costs: Option<Costs>,
}

impl<'r> Progress<'r> {
    pub fn new(record: &'r Record) -> Self {
        Self { record, bar: new_line("{elapsed_precise} [{bar:30}] {wide_msg}"), costs: None }
    }

    pub fn show(&mut self, ledger: &Ledger) {
        if !is_due(&self.bar) {
            return;
        }
        let costs = self.costs.get_or_insert_with(|| Costs::new(self.record));
        let left = costs.left(ledger);
        // The bar's own estimate forgets its rate within seconds, and a unit can take minutes.
        let done_here = costs.left(&self.record.ledger) - left;
        let seconds_left = self.bar.elapsed().as_secs_f64() * left / done_here;
        let time_left = match Duration::try_from_secs_f64(seconds_left) {
            Ok(time) => format!("about {} left", HumanDuration(time)),
            Err(_) => "timing the first units".into(),
        };
        let done = 1.0 - left / costs.before(self.record.units.len());
        self.bar.set_position((done * BAR_STEPS) as u64);
        self.bar.set_message(format!("{:.1}%, {time_left}", 100.0 * done));
    }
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
