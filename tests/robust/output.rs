//! A full disk, Ctrl-C, a closed pipe or too little memory.

use std::io::pipe;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::{TABLE, qrc};

/// Past a size limit a write kills the process or, with that signal ignored, fails as on a full disk.
const KILLED: &str = "ulimit -f 1";
const DISK_FULL: &str = "trap '' XFSZ; ulimit -f 1";

/// Holds the inputs, and an empty `out`.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let counts = r#"{"label": 1, "counts": {"0x1": 1}}"#.repeat(5);
    let strokes = r#"{"strokes": [[[0, 0], [1, 9]]]}"#.repeat(40);
    for (name, text) in [("table", TABLE), ("strokes", &strokes), ("counts", &counts), ("out", "")] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// What `out` holds after `command`, which may replace only its own kind of file.
fn earlier_output(folder: &Path, command: &str) -> Vec<u8> {
    std::fs::write(folder.join("out"), "").unwrap();
    if command.ends_with(" out") {
        assert!(qrc(folder, "", command).output().unwrap().status.success(), "{command}");
    }
    std::fs::read(folder.join("out")).unwrap()
}

#[track_caller]
fn assert_untouched(folder: &Path, old: &[u8]) {
    assert_eq!(std::fs::read(folder.join("out")).unwrap(), old);
    assert_eq!(folder.read_dir().unwrap().count(), 4);
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_draft() {
    let folder = folder();
    for command in [
        "train --data table --qubits 2 --epochs 1 --out out",
        "features --data table --out out",
        "sweep --data table --qubits 2 --epochs 9 --by-epoch --csv out",
        "classify --model paper strokes --csv out",
        "counts --model paper counts --train --epochs 1 --out out",
        "network --qubits 6 --graphml out",
        "network --qubits 6 --nodes-csv out",
        "network --qubits 6 --edges-csv out",
        "qasm --qubits 2 --angles 1,1,1,1 --out new.qasm",
        "qasm --qubits 2 --angles 1,1,1,1 --out new.json",
    ] {
        let old = earlier_output(folder.path(), command);
        assert_eq!(qrc(folder.path(), KILLED, command).output().unwrap().status.code(), None, "{command}");
        let output = qrc(folder.path(), DISK_FULL, command).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"), "{command}: {output:?}");
        assert_untouched(folder.path(), &old);
    }
}

#[test]
fn a_folder_of_circuits_never_holds_half_of_one() {
    for setup in [KILLED, DISK_FULL] {
        let folder = folder();
        let output = qrc(folder.path(), setup, "qasm --model paper strokes --out circuits").output().unwrap();
        assert!(!output.status.success());
        assert_eq!(folder.path().join("circuits").read_dir().unwrap().count(), 0);
    }
}

#[test]
fn ctrl_c_during_a_write_leaves_the_old_file() {
    let folder = folder();
    let old = earlier_output(folder.path(), "features --data table --qubits 2 --out out");
    let command = "features --data table --qubits 12 --dephasing 0.1 --trajectories 20000 --out out";
    let mut child = qrc(folder.path(), "", command).stderr(Stdio::null()).spawn().unwrap();
    // The draft has no name, but is among the open files. The threads start after the trial draft has gone.
    let listed = |what: &str| std::fs::read_dir(format!("/proc/{}/{what}", child.id())).unwrap().flatten();
    let is_draft = |path: &Path| path.read_link().is_ok_and(|target| target.parent() == Some(folder.path()));
    while listed("task").count() < 3 || !listed("fd").any(|entry| is_draft(&entry.path())) {
        assert!(listed("fd").count() > 0, "it ended too soon");
    }
    // It ends a process as Ctrl-C does, and is not ignored when tests run in the background.
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    assert!(!child.wait().unwrap().success());
    assert_untouched(folder.path(), &old);
}

#[test]
fn a_journal_that_filled_the_disk_is_resumed() {
    let folder = folder();
    let sweep = "sweep --data table --qubits 2 --epochs 2 --reservoir edge-list --edges out --journal runs";
    // With one padding or the other, the limit falls within a letter.
    for pad in ["", "x"] {
        std::fs::write(folder.path().join("out"), format!("#{pad}{}\n0 1", "é".repeat(600))).unwrap();
        let output = qrc(folder.path(), &format!("rm -f runs; {DISK_FULL}"), sweep).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot add to the journal"), "{output:?}");
        assert!(qrc(folder.path(), "", sweep).output().unwrap().status.success());
        assert_eq!(std::fs::read_to_string(folder.path().join("runs")).unwrap().lines().count(), 2);
    }
}

#[test]
fn a_journal_without_its_last_line_end_loses_no_run() {
    let (folder, sweep) = (folder(), "sweep --data table --qubits 2 --epochs 2 --journal runs");
    qrc(folder.path(), "", sweep).output().unwrap();
    qrc(folder.path(), "truncate -s -1 runs", &format!("{sweep} --rate 1")).output().unwrap();
    assert_eq!(std::fs::read_to_string(folder.path().join("runs")).unwrap().lines().count(), 3);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = folder();
    for (command, code) in
        [("sweep --data table --qubits 2 --epochs 1", 0), ("--help", 0), ("classify table", 1)]
    {
        let closed = || pipe().unwrap().1;
        let status = qrc(folder.path(), "", command).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(status.code(), Some(code), "{command}");
    }
}

#[test]
fn work_that_exceeds_a_memory_limit_is_refused_before_it_starts() {
    let folder = folder();
    for command in ["network --qubits 12 --disorder 1", "train --qubits 16 --batch 10000"] {
        let output = qrc(folder.path(), "ulimit -v 800000", command).output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("MB are available"),
            "{command}: {output:?}"
        );
    }
}
