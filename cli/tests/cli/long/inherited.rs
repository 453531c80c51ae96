//! Checkpoints under what the program inherits: permissions and ignored signals.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;

use super::{Folder, line, wait_until};
use crate::common::published::TOTAL;
use crate::run::run_command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_nqueens");
const NOBODY: u32 = 65534;

/// The tests themselves may run as a background job, which ignores SIGINT.
#[allow(unsafe_code)]
pub fn heed_interrupts(command: &mut Command) {
    let restore = || {
        // SAFETY: the default action runs no code of ours.
        unsafe { libc::signal(libc::SIGINT, libc::SIG_DFL) };
        Ok(())
    };
    // SAFETY: `signal` is async-signal-safe, so it may be called between fork and exec.
    unsafe { command.pre_exec(restore) };
}

/// A shell script, to run in the folder with the program as `$0`.
pub fn shell(folder: &Folder, script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script, PROGRAM]).current_dir(folder.path(""));
    command
}

#[test]
fn an_ignored_interrupt_stays_ignored() {
    let folder = Folder::new();
    let script = r#"trap '' INT; exec "$0" count 20 --kernel portable --threads 1 --checkpoint c"#;
    let count = folder.spawn(shell(&folder, script));
    let send =
        |signal| run_command(shell(&folder, &format!("kill -{signal} {}", count.0.id())), "");
    wait_until(|| folder.path("c").exists());
    send("INT").answer();

    // An interrupted count would save only once more.
    for _ in 0..2 {
        let before = folder.read("c");
        wait_until(|| folder.read("c") != before);
    }
    send("TERM").answer();
    assert_eq!(count.wait().0.signal(), Some(15));
}

#[test]
fn a_read_only_checkpoint_serves_only_if_it_is_finished() {
    let folder = Folder::new();
    folder.run("count 12 --checkpoint finished").answer();
    folder.run("count 28 --checkpoint begun --time-limit 0.001").fails(3, "saved in begun");
    // Root may write to anything, so another user runs a copy that it can reach.
    let is_root = fs::metadata(folder.path("begun")).unwrap().uid() == 0;
    run_command(shell(&folder, r#"cp "$0" program && chmod 555 . program"#), "").answer();
    for name in ["finished", "begun"] {
        fs::set_permissions(folder.path(name), PermissionsExt::from_mode(0o444)).unwrap();
    }
    let run = |arguments| {
        let mut command = shell(&folder, &format!("./program {arguments}"));
        if is_root {
            command.uid(NOBODY);
        }
        run_command(command, "")
    };

    assert_eq!(run("count 12 --checkpoint finished").answer(), line(TOTAL[12]));
    run("count 13 --checkpoint finished").fails(2, "finished cannot be opened");
    run("count 28 --checkpoint begun").fails(2, "begun cannot be opened");
    fs::set_permissions(folder.path(""), PermissionsExt::from_mode(0o755)).unwrap();
}
