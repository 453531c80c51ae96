//! What a long count shows on standard error. `indicatif` hides it unless that is a terminal.

use std::time::Duration;

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::ledger::Ledger;
use super::record::Record;

/// A count that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(300);

/// Only about this many units have their cost estimated, since doing all can take seconds.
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

/// Shows that the solver is working. Its pieces differ too much in size to tell the time left.
pub struct Spinner(ProgressBar);

impl Spinner {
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
pub struct WorkBar {
    bar: ProgressBar,
    /// The work before each place in the shard, and last the whole work.
    work_before: Vec<f64>,
    left_at_start: f64,
}

impl WorkBar {
    /// A bar for a count that has got this far, unless nobody would see it.
    pub fn new(Record { plan, units, ledger, .. }: &Record) -> Option<Self> {
        let bar = new_line("{elapsed_precise} [{bar:30}] {wide_msg}");
        if bar.is_hidden() {
            return None;
        }
        let mut work_before = vec![0.0];
        // The sizes of units repeat with periods that are mostly even, so the stride is odd.
        for neighbours in units.chunks((units.len() / SAMPLES) | 1) {
            let cost = plan.cost(neighbours[neighbours.len() / 2]) as f64;
            for _ in neighbours {
                work_before.push(work_before[work_before.len() - 1] + cost);
            }
        }
        Some(Self { bar, left_at_start: work_left(&work_before, ledger), work_before })
    }

    pub fn show(&self, ledger: &Ledger) {
        if !is_due(&self.bar) {
            return;
        }
        let left = work_left(&self.work_before, ledger);
        // The bar's own estimate forgets its rate within seconds, and a unit can take minutes.
        let seconds_left = self.bar.elapsed().as_secs_f64() * left / (self.left_at_start - left);
        let time_left = match Duration::try_from_secs_f64(seconds_left) {
            Ok(time) => format!("about {} left", HumanDuration(time)),
            Err(_) => "timing the first units".into(),
        };
        let done = 1.0 - left / self.work_before[self.work_before.len() - 1];
        self.bar.set_position((done * BAR_STEPS) as u64);
        self.bar.set_message(format!("{:.1}%, {time_left}", 100.0 * done));
    }
}

fn work_left(work_before: &[f64], ledger: &Ledger) -> f64 {
    let runs = ledger.to_do().into_iter();
    runs.map(|run| work_before[run.end as usize] - work_before[run.start as usize]).sum()
}
