//! `nqueens merge`: adds the shards of a count.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;
use nqueens::count::Tally;

use crate::failure::Failure;
use crate::long::record::Record;
use crate::long::task::Shard;
use crate::write::print;

const EXAMPLES: &str = "\
Examples:
  nqueens count 18 --shard 0/2 --checkpoint part0
  nqueens count 18 --shard 1/2 --checkpoint part1
  nqueens merge part0 part1";

/// Add the shards of a count, and print the total
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct MergeArgs {
    /// The finished checkpoint of each shard, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
}

/// Names every file that is at fault, so that one round of repairs is enough.
pub fn run(arguments: &MergeArgs) -> Result<(), Failure> {
    let mut sum: Option<Sum> = None;
    let mut faults = Vec::new();
    for path in &arguments.files {
        let added = Record::open(path).and_then(|record| {
            sum.get_or_insert_with(|| Sum::new(path, record.clone())).add(path, &record)
        });
        faults.extend(added.err().map(|cause| format!("{} {cause}", path.display())));
    }
    faults.extend(sum.as_ref().and_then(Sum::missing));
    let (Some(sum), []) = (sum, &faults[..]) else {
        return Err(Failure::Input(faults.join("\nerror: ")));
    };
    print(format!("{}\n", sum.tally.finish(&sum.model.plan)?))
}

/// The shards so far.
struct Sum<'a> {
    /// The first sound file, which the others must match.
    model: Record,
    model_path: &'a Path,
    /// The file of each shard so far.
    seen: BTreeMap<u32, &'a Path>,
    tally: Tally,
}

impl<'a> Sum<'a> {
    fn new(model_path: &'a Path, model: Record) -> Self {
        Self { model, model_path, seen: BTreeMap::new(), tally: Tally::default() }
    }

    fn add(&mut self, path: &'a Path, record: &Record) -> Result<(), String> {
        let (shard, model, model_name) = (record.shard, &self.model, self.model_path.display());
        if record.task != model.task {
            let task = record.task.unlike(&model.task);
            return Err(format!("belongs to another job than {model_name}: it counts {task}"));
        }
        if shard.of != model.shard.of {
            let other = model.shard;
            return Err(format!(
                "holds shard {shard}, of another split than {model_name} ({other})"
            ));
        }
        if let Some(earlier) = self.seen.get(&shard.index) {
            return Err(format!("repeats shard {shard}, which {} holds", earlier.display()));
        }
        self.seen.insert(shard.index, path);
        self.tally += record.ledger.tally;
        match (record.ledger.units_left(), record.units.len()) {
            (0, _) => Ok(()),
            (left, all) => Err(format!("is unfinished: shard {shard} lacks {left} of {all} units")),
        }
    }

    /// Names the shards that no file holds.
    fn missing(&self) -> Option<String> {
        let of = self.model.shard.of;
        let shard = |index| Shard { index, of };
        let starts = [0].into_iter().chain(self.seen.keys().map(|index| index + 1));
        let gaps = starts.zip(self.seen.keys().copied().chain([of]));
        let name = |(start, end): (u32, u32)| match end - start {
            0 => None,
            1 => Some(shard(start).to_string()),
            _ => Some(format!("{} to {}", shard(start), shard(end - 1))),
        };
        let names: Vec<_> = gaps.filter_map(name).collect();
        (!names.is_empty()).then(|| format!("missing shards: {}", names.join(", ")))
    }
}
