//! Checkpoints on file systems that lack locks or syncs, or that fail. `file_system.c` plays them.

use std::fs;
use std::process::Command;

use libc::{EINVAL, EIO, ENOLCK, ENOSPC, ENOSYS, ENOTSUP, ENOTTY};

use super::inherited::shell;
use super::{Folder, line, wait_until};
use crate::common::published::TOTAL;
use crate::run::{command, run_command};

/// What `flock` answers on Cray's DVS.
const ENOTSUPP: i32 = 524;

const NO_LOCKS: Faults = &[("FLOCK", ENOTSUPP)];
const SLOW_COUNT: &str = "count 20 --kernel portable --threads 1 --checkpoint c";

/// The variables of `file_system.c`.
type Faults<'a> = &'a [(&'a str, i32)];

fn folder_with_shim() -> Folder {
    let folder = Folder::new();
    folder.write("shim.c", include_str!("file_system.c"));
    run_command(shell(&folder, "cc -shared -fPIC shim.c -o shim.so"), "").answer();
    folder
}

fn under(faults: Faults, folder: &Folder, arguments: &str) -> Command {
    let mut command = command(arguments);
    command.current_dir(folder.path("")).env("LD_PRELOAD", folder.path("shim.so"));
    command.envs(faults.iter().map(|(call, code)| (call, code.to_string())));
    command
}

fn hidden_files(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.starts_with('.')).collect()
}

#[test]
fn a_missing_lock_or_sync_does_not_stop_a_count() {
    let folder = folder_with_shim();
    let lacks = [
        ("FLOCK", &[ENOTSUPP, ENOLCK, ENOSYS, ENOTSUP, EINVAL][..]),
        ("SYNC", &[ENOTSUPP, ENOSYS, ENOTSUP, EINVAL]),
        ("FOLDER_SYNC", &[ENOTSUPP, ENOSYS, ENOTSUP, EINVAL]),
        ("FULL_SYNC", &[ENOTSUP, ENOTTY]),
    ];
    for (call, codes) in lacks {
        for &code in codes {
            let run = |job: &str| {
                let arguments = format!("count --checkpoint {call}-{code}-{job}");
                run_command(under(&[(call, code)], &folder, &arguments), "")
            };
            assert_eq!(run("short 12").answer(), line(TOTAL[12]));
            assert_eq!(folder.run(&format!("merge {call}-{code}-short")).answer(), line(TOTAL[12]));
            for _made_then_resumed in 0..2 {
                run("long 21 --threads 1 --time-limit 0.001").fails(3, "are saved in");
            }
        }
    }
    assert_eq!(hidden_files(&folder), [""; 0]);
}

#[test]
fn a_real_error_stops_a_count_and_keeps_the_last_save() {
    let folder = folder_with_shim();
    folder.run("count 28 --threads 1 --checkpoint c --time-limit 0.001").fails(3, "saved in c");
    // Any save would drop this comment.
    let saved = folder.read("c") + "# the last save\n";
    folder.write("c", &saved);
    let fail = |faults: Faults| {
        let cause = std::io::Error::from_raw_os_error(faults.last().unwrap().1);
        let count = under(faults, &folder, "count 28 --threads 1 --checkpoint c --time-limit 1");
        run_command(count, "").fails(2, &format!("c cannot be saved: {cause}"));
    };
    fail(&[("FLOCK", EIO)]);
    fail(&[("SYNC", EIO)]);
    fail(&[("FULL_SYNC", EIO)]);
    fail(&[("FULL_SYNC", ENOTSUP), ("SYNC", ENOSPC)]);
    fail(&[("SYNC", ENOTSUP), ("CLOSE", ENOSPC)]);
    assert_eq!(folder.read("c"), saved);

    let count = under(&[("FOLDER_SYNC", EIO)], &folder, &SLOW_COUNT.replace(" c", " d"));
    run_command(count, "").fails(2, "d cannot be saved: Input/output error");
    assert_eq!(hidden_files(&folder), [""; 0]);
}

#[test]
fn without_locks_one_of_two_counts_gives_way() {
    let folder = folder_with_shim();
    let mut counts = [(); 2].map(|()| folder.spawn(under(NO_LOCKS, &folder, SLOW_COUNT)));
    let mut ended = None;
    wait_until(|| {
        ended = counts.iter_mut().position(|count| count.0.try_wait().unwrap().is_some());
        ended.is_some()
    });
    counts.swap(0, ended.unwrap());
    let [loser, _winner] = counts;
    let (status, message) = loser.wait();
    assert!(status.code() == Some(2) && message.contains("in use by another"), "{message}");

    let before = folder.read("c");
    wait_until(|| folder.read("c") != before);
    folder.run("merge c").fails(2, "c is unfinished");
}

#[test]
fn without_locks_a_draft_of_another_process_is_left_alone() {
    let folder = folder_with_shim();
    folder.write(".c.saving", "half written");
    let count = run_command(under(NO_LOCKS, &folder, "count 12 --checkpoint c"), "");
    assert_eq!(count.answer(), line(TOTAL[12]));
    assert_eq!(folder.read(".c.saving"), "half written");
}

#[test]
fn a_save_mends_an_older_or_damaged_file_but_spares_another_job() {
    let folder = Folder::new();
    folder.run("count 12 --checkpoint other").answer();
    folder.run("count 20 --kernel portable --checkpoint older --time-limit 0.001").fails(3, "");
    let count = folder.start(SLOW_COUNT);
    // Each is put in just after a save, so it is there for the next one to find.
    let put_after_a_save = |text: &str| {
        let before = folder.read("c");
        wait_until(|| folder.read("c") != before);
        folder.write("new", text);
        fs::rename(folder.path("new"), folder.path("c")).unwrap();
    };
    folder.await_progress("c");
    for text in [&folder.read("older"), "damaged", &folder.read("other")] {
        put_after_a_save(text);
    }
    let (status, message) = count.wait();
    assert!(status.code() == Some(2) && message.contains("in use by another"), "{message}");
    assert_eq!(folder.read("c"), folder.read("other"));
}
