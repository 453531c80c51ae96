//! The checkpoint reader. Chance finds neither a checksum nor a plan's hash, so besides being
//! read as it is, the input describes a true checkpoint, and edits to make under a new checksum.
#![no_main]
#![allow(dead_code)] // The program's modules hold more than the reader uses.

#[path = "../../../cli/src/long/ledger.rs"]
mod ledger;
#[path = "../../../cli/src/long/record.rs"]
mod record;
#[path = "../../../cli/src/long/task.rs"]
mod task;

use nqueens::count::{Counter, Kernel, min_words};

use record::Record;
use task::{Shard, Task};

/// Larger boards are read, but not counted.
const MAX_COUNTED: usize = 7;

/// Does the record's units on these threads in turn, until one finds nothing to do.
fn work(record: &mut Record, threads: impl Iterator<Item = usize>) {
    let mut workspace = [0; min_words(MAX_COUNTED)];
    let mut counter = Counter::new(&record.plan, Kernel::Auto, &mut workspace).unwrap();
    for thread in threads {
        let Some(place) = record.ledger.take(thread) else { return };
        let unit = record.units[place as usize];
        record.ledger.enter(thread, counter.run(unit..unit + 1).unwrap());
    }
}

fn read(bytes: &[u8]) {
    let Ok(mut record) = Record::read(bytes) else { return };
    let text = record.text();
    let again = Record::read(text.as_bytes()).unwrap();
    assert_eq!(again.text(), text);
    if record.plan.n() <= MAX_COUNTED {
        work(&mut record, std::iter::repeat(0));
        assert!(record.ledger.tally.covers(&record.plan, record.units));
    }
}

fn true_checkpoint([n, kind, index, of, turns]: [u8; 5]) -> String {
    let n = 1 + usize::from(n % 16);
    let task = match kind {
        0 => Task::All(n),
        1 => Task::Fundamental(n),
        _ => Task::Puzzle((0..n).map(|row| !(u32::from(kind) << (row % 5))).collect()),
    };
    let of = u32::from(of) + 1;
    let mut record = Record::new(task, Shard { index: u32::from(index) % of, of }).unwrap();
    if n <= MAX_COUNTED {
        work(&mut record, (0..usize::from(turns % 16)).map(|turn| turn % 3));
    }
    record.text()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    read(data);
    let Some((&choices, edits)) = data.split_first_chunk() else { return };
    let text = true_checkpoint(choices);
    assert!(Record::read(text.as_bytes()).is_ok());

    // An edit is a line's number, the length of it to keep, and what to append.
    let mut lines: Vec<Vec<u8>> = text.lines().take(7).map(Vec::from).collect();
    for edit in edits.split(|&byte| byte == b'\n') {
        let [line, kept, rest @ ..] = edit else { continue };
        let line = &mut lines[usize::from(line % 7)];
        line.truncate(usize::from(*kept) % (line.len() + 1));
        line.extend(rest);
    }
    let mut file = [lines.join(&b'\n'), b"\n".into()].concat();
    file.extend(format!("crc32 {:08x}\n", crc32fast::hash(&file)).bytes());
    read(&file);
});
