//! The contents of a checkpoint. `docs/long-counts.md` defines the format.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::str::FromStr;

use nqueens::count::{Plan, Tally};

use super::ledger::Ledger;
use super::task::{Shard, Task};

const MAGIC: &str = "nqueens checkpoint ";
const FORMAT: u32 = 1;

/// Room for 4096 threads to leave a run each, with numbers of ten digits.
const MAX_BYTES: usize = 128 << 10;

/// A count, as far as it has got.
#[derive(Clone, Debug)]
pub struct Record {
    pub task: Task,
    pub shard: Shard,
    pub plan: Plan,
    /// The shard's units, in rising order.
    pub units: Vec<u32>,
    pub ledger: Ledger,
}

impl Record {
    /// A count that has not begun.
    pub fn new(task: Task, shard: Shard) -> Result<Self, nqueens::Error> {
        let plan = task.plan()?;
        let units: Vec<_> = plan.shard(shard.index, shard.of)?.flatten().collect();
        let ledger = Ledger::new(Some(0..units.len() as u32), Tally::default());
        Ok(Self { task, shard, plan, units, ledger })
    }

    /// The checkpoint of this count.
    pub fn text(&self) -> String {
        let task = match &self.task {
            Task::All(_) => "all".into(),
            Task::Fundamental(_) => "fundamental".into(),
            Task::Puzzle(rows) => {
                rows.iter().fold("puzzle".into(), |s, row| format!("{s} {row:x}"))
            }
        };
        let run = |run: &Range<u32>| format!(" {}..{}", run.start, run.end);
        let runs: String = self.ledger.to_do().iter().map(run).collect();
        let (n, id, units) = (self.plan.n(), self.plan.id(), self.plan.units());
        let (shard, [sum, seal]) = (self.shard, self.ledger.tally.to_words());
        let body = format!(
            "{MAGIC}{FORMAT}\nn {n}\ncount {task}\nplan {id:016x} {units}\nshard {shard}\n\
             left{runs}\ntally {sum:016x} {seal:016x}\n"
        );
        format!("{body}{}\n", checksum_line(&body))
    }

    /// [Reads](Self::read) a file.
    pub fn open(path: &Path) -> Result<Self, String> {
        Self::read(File::open(path).map_err(|error| format!("cannot be opened: {error}"))?)
    }

    /// Reads a checkpoint, and proves that its tally is the sum of just the units that it claims.
    /// An error is the end of a sentence, such as "is damaged". The caller puts the name first.
    pub fn read(input: impl Read) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let read = input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        read.map_err(|error| format!("cannot be read: {error}"))?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let lines = text.lines().map(str::trim_end);
        let lines: Vec<_> =
            lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();

        let format = lines.first().and_then(|line| line.strip_prefix(MAGIC)?.parse::<u32>().ok());
        match format {
            None => return Err("is not a checkpoint".into()),
            Some(FORMAT) if bytes.len() > MAX_BYTES => return Err(damaged("it is too long")),
            Some(FORMAT) => {}
            Some(other) => {
                return Err(format!("has format {other}, and this release reads format {FORMAT}"));
            }
        }
        let [_, n, task, plan, shard, left, tally, checksum] = lines[..] else {
            return Err(damaged("it does not have eight lines"));
        };
        if checksum != checksum_line(&(lines[..7].join("\n") + "\n")) {
            return Err(damaged("its checksum is wrong"));
        }

        let n = field(n, "n", only)?;
        let task = field(task, "count", |words| parse_task(n, words))?;
        let shard = field(shard, "shard", only)?;
        let mut record = Self::new(task, shard).map_err(|error| damaged(&error.to_string()))?;
        let numbering = field(plan, "plan", |words| match words {
            [id, units] => Some((hex(id)?, units.parse().ok()?)),
            _ => None,
        })?;
        if numbering != (record.plan.id(), record.plan.units()) {
            return Err("has a work plan that this release does not know".into());
        }
        let runs = field(left, "left", |words| parse_runs(words, record.units.len()))?;
        let tally = field(tally, "tally", |words| match words {
            [sum, seal] => Some(Tally::from_words([hex(sum)?, hex(seal)?])),
            _ => None,
        })?;
        if !tally.covers(&record.plan, outside(&runs, &record.units)) {
            return Err(damaged("its tally is not the sum of its finished units"));
        }
        record.ledger = Ledger::new(runs, tally);
        Ok(record)
    }
}

fn checksum_line(body: &str) -> String {
    format!("crc32 {:08x}", crc32fast::hash(body.as_bytes()))
}

fn damaged(cause: &str) -> String {
    format!("is damaged: {cause}")
}

/// Parses the words that follow a line's name.
fn field<T>(line: &str, name: &str, parse: impl Fn(&[&str]) -> Option<T>) -> Result<T, String> {
    let words: Vec<_> = line.split(' ').collect();
    let value = words.strip_prefix(&[name]).and_then(parse);
    value.ok_or_else(|| damaged(&format!("its \"{name}\" line is malformed")))
}

fn only<T: FromStr>(words: &[&str]) -> Option<T> {
    if let [word] = words { word.parse().ok() } else { None }
}

fn hex(word: &str) -> Option<u64> {
    u64::from_str_radix(word, 16).ok()
}

fn parse_task(n: usize, words: &[&str]) -> Option<Task> {
    match words {
        ["all"] => Some(Task::All(n)),
        ["fundamental"] => Some(Task::Fundamental(n)),
        ["puzzle", rows @ ..] if rows.len() == n => rows
            .iter()
            .map(|row| hex(row)?.try_into().ok())
            .collect::<Option<_>>()
            .map(Task::Puzzle),
        _ => None,
    }
}

/// Runs in rising order, none empty, that stay within `places`.
fn parse_runs(words: &[&str], places: usize) -> Option<Vec<Range<u32>>> {
    let mut floor = 0;
    let parse = |word: &&str| {
        let (start, end) = word.split_once("..")?;
        let run: Range<u32> = start.parse().ok()?..end.parse().ok()?;
        let is_sound = floor <= run.start && !run.is_empty() && run.end as usize <= places;
        floor = run.end;
        is_sound.then_some(run)
    };
    words.iter().map(parse).collect()
}

/// The units whose places are in none of the runs.
fn outside(runs: &[Range<u32>], units: &[u32]) -> impl Iterator<Item = u32> {
    let starts = [0].into_iter().chain(runs.iter().map(|run| run.end as usize));
    let ends = runs.iter().map(|run| run.start as usize).chain([units.len()]);
    starts.zip(ends).flat_map(|(start, end)| units[start..end].iter().copied())
}
