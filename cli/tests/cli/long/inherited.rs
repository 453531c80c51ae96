//! Checkpoints under what the program inherits: a file system, permissions, ignored signals.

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
fn shell(folder: &Folder, script: &str) -> Command {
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

/// NFS answers ENOLCK when its lock service is off.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_file_system_without_locks_holds_a_checkpoint() {
    let folder = Folder::new();
    let with_flock_failing = |error: &str, arguments: &str| {
        let source = format!("#include <errno.h>\nint flock() {{ errno = {error}; return -1; }}\n");
        folder.write("flock.c", source);
        let script = format!(
            r#"cc -shared -fPIC flock.c -o flock.so && LD_PRELOAD=./flock.so "$0" {arguments}"#
        );
        run_command(shell(&folder, &script), "")
    };
    with_flock_failing("EIO", "count 12 --checkpoint c").fails(2, "c cannot be created");
    assert_eq!(with_flock_failing("ENOLCK", "count 12 --checkpoint c").answer(), line(TOTAL[12]));
    for _made_then_resumed in 0..2 {
        with_flock_failing("ENOLCK", "count 28 --checkpoint d --time-limit 0.001")
            .fails(3, "saved in d");
    }
}
