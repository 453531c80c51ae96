//! Checkpoints, shards and `merge`.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod file_systems;
#[cfg(unix)]
mod inherited;

use std::fs;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use nqueens::count::{Kernel, Plan};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::common::published::{FUNDAMENTAL, TOTAL};
use crate::run::{Run, command, run, run_command};

/// A scratch folder to run the program in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn run(&self, arguments: &str) -> Run {
        let mut command = command(arguments);
        command.current_dir(self.0.path());
        run_command(command, "")
    }

    fn start(&self, arguments: &str) -> Background {
        self.spawn(command(arguments))
    }

    fn spawn(&self, mut command: std::process::Command) -> Background {
        #[cfg(unix)]
        inherited::heed_interrupts(&mut command);
        command.current_dir(self.0.path()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Background(command.spawn().unwrap())
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Waits for a save that holds some work.
    fn await_progress(&self, name: &str) {
        wait_until(|| self.read(name).contains("tally") && !self.read(name).contains("left 0.."));
    }
}

/// A running program, which is killed when this is dropped.
struct Background(Child);

impl Background {
    fn wait(mut self) -> (std::process::ExitStatus, String) {
        wait_until(|| self.0.try_wait().unwrap().is_some());
        (self.0.wait().unwrap(), std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap())
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

fn wait_until(mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(60), "waited in vain");
        sleep(Duration::from_millis(5));
    }
}

fn line(count: u64) -> String {
    format!("{count}\n")
}

/// `cargo test --release --test cli fifty_kills -- --ignored --nocapture`
#[test]
#[ignore = "takes a minute"]
fn fifty_kills_lose_nothing() {
    let folder = Folder::new();
    let kernels: Vec<_> = Kernel::ALL[1..].iter().filter(|kernel| kernel.is_available()).collect();
    let mut random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut states = Vec::new();
    while states.len() < 50 {
        let kernel = kernels[random.next_u32() as usize % kernels.len()].name();
        let threads = 1 + random.next_u32() % 4;
        let options = format!("--kernel {kernel} --threads {threads}");
        let mut count = folder.start(&format!("count 20 --checkpoint c {options}"));
        // Up to two seconds, but often early, where the first save is.
        sleep(Duration::from_micros(u64::from(random.next_u32() % 1400).pow(2)));
        if count.0.try_wait().unwrap().is_some() {
            println!("a count ended after {} kills; another follows", states.len());
            assert_eq!(folder.run("merge c").answer(), line(TOTAL[20]));
            fs::remove_file(folder.path("c")).unwrap();
            continue;
        }
        drop(count);
        states.push(folder.read("c"));
    }
    // `run` would give up after a minute.
    let last = command("count 20 --checkpoint").arg(folder.path("c")).output().unwrap();
    assert_eq!(last.stdout, line(TOTAL[20]).as_bytes());
    states.dedup();
    println!("the kills left {} different checkpoints", states.len());
    assert!(states.len() > 2);
}

#[test]
fn stopped_counts_resume_on_other_kernels_and_threads() {
    let folder = Folder::new();
    let kernels = Kernel::ALL[1..].iter().filter(|kernel| kernel.is_available());
    let mut stops = 0;
    for (round, kernel) in (1..).zip(kernels.cycle()) {
        let (kernel, threads, limit) = (kernel.name(), 1 + round % 4, 0.02 * f64::from(round));
        let options = format!("--kernel {kernel} --threads {threads} --time-limit {limit}");
        let outcome = folder.run(&format!("count 17 --fundamental --checkpoint c {options}"));
        if outcome.status == 0 {
            assert_eq!(outcome.answer(), line(FUNDAMENTAL[17]));
            break;
        }
        outcome.fails(3, "units are saved in c; the same command resumes");
        stops += 1;
    }
    assert!(stops > 0);
    assert_eq!(folder.run("count 17 --fundamental --checkpoint c").answer(), line(FUNDAMENTAL[17]));
    assert_eq!(folder.run("merge c").answer(), line(FUNDAMENTAL[17]));
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1, "drafts are left behind");
}

#[test]
fn a_checkpoint_stays_locked_across_saves_and_outlives_a_kill() {
    let folder = Folder::new();
    let count = folder.start("count 20 --kernel portable --threads 1 --checkpoint c");
    folder.await_progress("c");
    folder.run("count 20 --checkpoint c").fails(2, "c is in use by another process");
    drop(count);
    folder.run("merge c").fails(2, "c is unfinished");
    folder.write(".c.saving", "the draft of a killed save");
    let resumed = folder.run("count 20 --checkpoint c --time-limit 0.001");
    assert!(!resumed.err.starts_with("0 of"), "{resumed:?}");
    resumed.fails(3, "saved in c");
    assert!(!folder.path(".c.saving").exists() && !folder.path(".c.lock").exists());
}

#[cfg(unix)]
#[test]
fn a_link_to_a_checkpoint_shares_its_lock() {
    let folder = Folder::new();
    let _count = folder.start("count 28 --threads 1 --checkpoint c");
    wait_until(|| folder.path("c").exists());
    std::os::unix::fs::symlink("c", folder.path("link")).unwrap();
    // A process that is refused must leave the lock in place for the next.
    for name in ["link", "./c"] {
        folder.run(&format!("count 28 --checkpoint {name}")).fails(2, "in use by another process");
    }
}

#[cfg(unix)]
#[test]
fn signals_save_and_say_how_to_resume() {
    use std::os::unix::process::ExitStatusExt;

    for signal in [2, 15] {
        let folder = Folder::new();
        let count = folder.start("count 28 --threads 2 --shard 5/7 --checkpoint c");
        wait_until(|| folder.path("c").exists());
        let kill = format!("kill -{signal} {}", count.0.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let (status, message) = count.wait();
        assert_eq!(status.signal(), Some(signal));
        assert!(message.contains("saved in c; the same command resumes"), "{message}");
        assert!(folder.read("c").len() < 300);
        assert!(!folder.path(".c.lock").exists());
    }
}

#[test]
fn a_failed_save_ends_the_count() {
    let folder = Folder::new();
    folder.run("count 28 --checkpoint nowhere/c").fails(2, "nowhere/c cannot be created");
    folder.run("count 28 --checkpoint .").fails(2, "is not a regular file");

    let count = folder.start("count 20 --kernel portable --threads 1 --checkpoint c");
    wait_until(|| folder.path("c").exists() && fs::create_dir(folder.path(".c.saving")).is_ok());
    let (status, message) = count.wait();
    assert!(status.code() == Some(2) && message.contains("c cannot be saved"), "{message}");
    folder.run("merge c").fails(2, "c is unfinished");
}

#[cfg(unix)]
#[test]
fn saves_keep_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    symlink("c", folder.path("link")).unwrap();
    folder.run("count 28 --checkpoint link").fails(2, "is a link to a file that does not exist");
    folder.run("count 28 --checkpoint c --time-limit 0.001").fails(3, "saved in c");
    fs::set_permissions(folder.path("c"), PermissionsExt::from_mode(0o640)).unwrap();
    folder.run("count 28 --checkpoint link --time-limit 0.001").fails(3, "saved in link");
    assert!(folder.path("link").is_symlink());
    assert_eq!(fs::metadata(folder.path("c")).unwrap().permissions().mode() & 0o777, 0o640);
}

/// Runs each shard of a count, and merges them.
fn in_shards(board: &str, shards: u32) -> String {
    let folder = Folder::new();
    let mut merge = String::from("merge");
    for index in (0..shards).rev() {
        let count = format!("count {board} --shard {index}/{shards}");
        let output = if index % 2 == 0 {
            folder.run(&format!("{count} --checkpoint {index}")).answer()
        } else {
            folder.write(&index.to_string(), folder.run(&count).answer());
            folder.read(&index.to_string())
        };
        assert!(output.trim_start_matches("# ").starts_with("partial: "), "{output}");
        merge += &format!(" {index}");
    }
    folder.run(&merge).answer()
}

#[test]
fn shards_add_up() {
    assert_eq!(in_shards("14", 1), line(TOTAL[14]));
    assert_eq!(in_shards("15", 7), line(TOTAL[15]));
    assert_eq!(in_shards("8", Plan::new(8).unwrap().units() + 5), line(TOTAL[8]));
    assert_eq!(in_shards("13 --fundamental", 3), line(FUNDAMENTAL[13]));
    for puzzle in ["13 --block c4 --queen a1", "8 --queen b4 --queen d5"] {
        assert_eq!(in_shards(puzzle, 4), run(&format!("count {puzzle}")).answer());
    }
}

#[test]
fn clashing_queens_leave_a_checkpoint_too() {
    let folder = Folder::new();
    let clash = folder.run("count 28 --queen a1 --queen a2 --checkpoint c");
    assert!(clash.out == "0\n" && clash.err.contains("a2"), "{clash:?}");
    assert_eq!(folder.run("merge c").answer(), "0\n");
}

#[test]
fn a_shard_shows_no_count_in_json() {
    let output = Folder::new().run("count 9 --shard 1/2 --checkpoint c --json").answer();
    let report: serde_json::Value = serde_json::from_str(&output).unwrap();
    assert!(report["partial"] == true && report["shard"] == "1/2" && report["count"].is_null());
}

#[test]
fn merge_names_every_fault() {
    let folder = Folder::new();
    for index in 0..6 {
        folder.run(&format!("count 10 --shard {index}/6 --checkpoint p{index}")).answer();
    }
    folder.run("merge p0 p1 p2 p3 p4").fails(2, "missing shards: 5/6");
    folder.run("merge p1 p5").fails(2, "missing shards: 0/6, 2/6 to 4/6");

    folder.write("copy", folder.read("p3"));
    folder.write("junk", "724\n");
    folder.run("count 11 --shard 1/6 --checkpoint eleven").answer();
    folder.run("count 10 --shard 1/5 --checkpoint fifth").answer();
    for (extra, message) in [
        ("p2", "p2 repeats shard 2/6"),
        ("copy", "copy repeats shard 3/6, which p3 holds"),
        ("eleven", "eleven belongs to another job than p0: it counts all solutions for n = 11"),
        ("fifth", "fifth holds shard 1/5, of another split than p0"),
        ("junk", "junk is not a checkpoint"),
        ("absent", "absent cannot be opened"),
    ] {
        folder.run(&format!("merge p0 p1 p2 p3 p4 p5 {extra}")).fails(2, message);
    }
    assert_eq!(folder.run("merge junk p0 p0 eleven").err.lines().count(), 4);
    folder.run("merge junk").fails(2, "junk is not a checkpoint");
}

#[test]
fn bad_arguments_are_refused() {
    for shard in ["4/4", "0/0", "-1/4", "1", "a/b", "1/4294967296"] {
        run(&format!("count 8 --shard {shard}")).fails(2, "I from 0 to K - 1");
    }
    run("count 8 --shard 0/2 --json").fails(2, "needs --checkpoint");
    run("count 29 --queen a1 --shard 0/2").fails(2, "from 1 to 28 for --checkpoint and --shard");
    run("merge").fails(2, "FILE");
}
