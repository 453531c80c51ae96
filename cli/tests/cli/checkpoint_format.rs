//! What the program makes of a checkpoint's contents.

use crate::common::published::{FUNDAMENTAL, TOTAL};
use crate::long::Folder;

/// Both commands must refuse these contents, and leave them as they are.
#[track_caller]
fn assert_refused(contents: impl AsRef<[u8]>, message: &str) {
    let folder = Folder::new();
    folder.write("c", &contents);
    folder.run("count 10 --checkpoint c").fails(2, message);
    folder.run("merge c").fails(2, message);
    assert_eq!(std::fs::read(folder.path("c")).unwrap(), contents.as_ref());
}

fn finished(board: &str) -> String {
    let folder = Folder::new();
    folder.run(&format!("count {board} --checkpoint c")).answer();
    folder.read("c")
}

/// Replaces the line that starts like `new`, and makes the checksum fit.
fn forged(text: &str, new: &str) -> String {
    let name = |line: &str| line.split(' ').next().map(str::to_owned);
    let lines = text.lines().take(7).map(|old| if name(old) == name(new) { new } else { old });
    let body: String = lines.flat_map(|line| [line, "\n"]).collect();
    format!("{body}crc32 {:08x}\n", crc32fast::hash(body.as_bytes()))
}

#[test]
fn every_changed_byte_and_every_cut_is_refused() {
    let text = finished("10").into_bytes();
    let folder = Folder::new();
    let mut merge = String::from("merge");
    for index in 0..text.len() - 1 {
        let mut changed = text.clone();
        changed[index] ^= 1 << (index % 8);
        folder.write(&format!("changed{index}"), changed);
        folder.write(&format!("cut{index}"), &text[..index]);
        merge += &format!(" changed{index} cut{index}");
    }
    let refusal = folder.run(&merge);
    let is_refusal =
        |line: &&str| ["damaged", "not a check", "format"].iter().any(|w| line.contains(w));
    assert_eq!(refusal.err.lines().filter(is_refusal).count(), 2 * (text.len() - 1));
}

#[test]
fn other_files_are_refused_and_left_alone() {
    let text = finished("10");
    assert_refused("", "c is not a checkpoint");
    assert_refused([0xff; 300], "c is not a checkpoint");
    assert_refused(text.replace("n 10", "n 11"), "c is damaged: its checksum is wrong");
    assert_refused(text.repeat(2), "c is damaged");
    assert_refused(text.clone() + &"\n".repeat(1 << 17), "too long");
    assert_refused(text.replace("checkpoint 1", "checkpoint 2"), "c has format 2");
}

#[test]
fn a_right_checksum_does_not_excuse_wrong_contents() {
    let text = finished("10");
    assert_eq!(forged(&text, "n 10"), text);
    for (line, message) in [
        ("n 0", "from 1 to 28"),
        ("n 18446744073709551615", "from 1 to 28"),
        ("n 9", "work plan"),
        ("plan 0 1", "work plan"),
        ("count puzzle 1 2", "\"count\" line"),
        ("shard 0/0", "\"shard\" line"),
        ("shard 0/2", "tally is not the sum"),
        ("left 0..1", "tally is not the sum"),
        ("left 2..1", "\"left\" line"),
        ("left 0..2 1..3", "\"left\" line"),
        ("left 0..4294967295", "\"left\" line"),
        ("tally 3 0", "tally is not the sum"),
    ] {
        assert_refused(forged(&text, line), message);
    }
}

#[test]
fn another_job_is_refused_and_left_alone() {
    let folder = Folder::new();
    for (saved, wanted, message) in [
        ("10", "11", "all solutions for n = 10"),
        ("10 --fundamental", "10", "the fundamental solutions for n = 10"),
        ("10 --block a1", "10", "a puzzle with n = 10"),
        ("10 --block a1", "10 --block a2", "a different puzzle"),
        ("10", "10 --shard 0/2", "the whole count, not shard 0/2"),
        ("10 --shard 1/2", "10 --shard 0/2", "shard 1/2, not shard 0/2"),
    ] {
        let text = finished(saved);
        folder.write("c", &text);
        folder.run(&format!("count {wanted} --checkpoint c")).fails(2, message);
        assert_eq!(folder.read("c"), text);
    }
}

#[test]
fn a_checkpoint_survives_a_trip_through_an_editor() {
    let folder = Folder::new();
    folder.write("c", format!("\u{feff}# mine\n{}\n", finished("10")).replace('\n', " \r\n"));
    assert_eq!(folder.run("merge c").answer(), format!("{}\n", TOTAL[10]));
}

/// Format 1 is frozen: these files, each part done, must resume in every release.
#[test]
fn format_1_resumes() {
    let folder = Folder::new();
    for (name, contents, board) in [
        ("all", include_str!("format-1/all"), "16"),
        ("corner", include_str!("format-1/corner"), "16 --queen a1"),
        ("no-corner", include_str!("format-1/no-corner"), "16 --block a1"),
        ("shard-0", include_str!("format-1/shard-0"), "17 --fundamental --shard 0/2"),
        ("shard-1", include_str!("format-1/shard-1"), "17 --fundamental --shard 1/2"),
    ] {
        assert!(!contents.contains("tally 0000000000000000"), "{name} holds no work");
        folder.write(name, contents);
        folder.run(&format!("merge {name}")).fails(2, "unfinished");
        folder.run(&format!("count {board} --checkpoint {name}")).answer();
    }
    let total =
        |files| folder.run(&format!("merge {files}")).answer().trim().parse::<u64>().unwrap();
    assert_eq!(total("all"), TOTAL[16]);
    assert_eq!(total("corner") + total("no-corner"), TOTAL[16]);
    assert_eq!(total("shard-0 shard-1"), FUNDAMENTAL[17]);
}
