//! A full disk or a signal leaves the old files, and nothing else.

#![expect(unsafe_code, reason = "the standard library sets no limits and sends no signals")]

use crate::{Folder, program, refusal};
use libc::{SIG_DFL, SIG_IGN, SIGHUP, SIGINT, SIGTERM, c_int};
use std::fs::{self, File};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Child;

const OUTPUTS: [&str; 10] = [
    "a.csv",
    "a.json",
    "a.geojson",
    "a.wkt",
    "a.gpkg",
    "a.dxf",
    "a.scene",
    "a.fgb",
    "a.shp",
    "b.svg",
];
const PLOTS: [&str; 3] = ["a.svg", "a.png", "a.html"];

/// Each pair of them crosses.
fn segments(count: usize) -> String {
    (0..count).map(|i| format!("segment {i} 0 {} 1\n", -((i * i) as i64))).collect()
}

fn folder_with_old(names: &[&str]) -> Folder {
    let folder = Folder::new();
    names.iter().for_each(|name| drop(folder.file(name, "old")));
    folder
}

fn assert_untouched(folder: &Folder, names: &[&str]) {
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), names.len(), "{names:?}");
    names.iter().for_each(|name| assert_eq!(fs::read(folder.path(name)).unwrap(), b"old"));
}

/// `set_up` runs in the new process, and may make only calls that are safe after a fork.
fn start_in(
    folder: &Folder,
    arguments: &[&str],
    set_up: impl Fn() + Send + Sync + 'static,
) -> Child {
    let mut command = program(arguments);
    // SAFETY: the callers' closures only call `setrlimit` or `signal`.
    unsafe {
        command.pre_exec(move || {
            set_up();
            Ok(())
        })
    };
    command.current_dir(folder.path("")).spawn().unwrap()
}

/// The message of a run whose files cannot grow past `bytes`.
fn out_of_room(folder: &Folder, arguments: &[&str], bytes: libc::rlim_t) -> String {
    let limit = libc::rlimit { rlim_cur: bytes, rlim_max: bytes };
    // SAFETY: the pointer is to a live value.
    let mut child = start_in(folder, arguments, move || unsafe {
        libc::setrlimit(libc::RLIMIT_FSIZE, &limit);
    });
    child.stdin.take().unwrap().write_all(segments(8).as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{arguments:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// The program starts with `action` for the signal, whatever the test itself inherited.
fn start_with(folder: &Folder, arguments: &[&str], signal: c_int, action: usize) -> Child {
    // SAFETY: the action is one of the system's own.
    let mut child = start_in(folder, arguments, move || unsafe {
        libc::signal(signal, action);
    });
    // More than a pipe holds, so the drafts are open once this returns.
    child.stdin.as_mut().unwrap().write_all("# a comment\n".repeat(20_000).as_bytes()).unwrap();
    child
}

fn send(child: &Child, signal: c_int) {
    // SAFETY: it takes no pointer, and the child has not been reaped, so the number is still its.
    assert_eq!(unsafe { libc::kill(child.id() as libc::pid_t, signal) }, 0);
}

#[test]
fn a_full_disk_keeps_the_old_file_in_every_format() {
    let cases = OUTPUTS.map(|name| ("--output", name)).into_iter();
    for (flag, name) in cases.chain(PLOTS.map(|name| ("--plot", name))) {
        for command in ["intersect", "check", "node"] {
            let folder = folder_with_old(&[name]);
            let message = out_of_room(&folder, &[command, "-", flag, name], 100);
            // A Shapefile's table may be the first of its files to fill the disk.
            let (file, cause) = message.lines().last().unwrap().split_once(": ").unwrap();
            assert!(file == name || name == "a.shp", "{message}");
            assert!(cause.starts_with("File too large"), "{message}");
            assert_untouched(&folder, &[name]);
        }
    }
}

#[test]
fn a_plot_that_does_not_fit_keeps_the_old_output_too() {
    for plot in PLOTS {
        let folder = folder_with_old(&["count", plot]);
        let arguments = ["intersect", "-", "--count", "-o", "count", "--plot", plot];
        assert!(out_of_room(&folder, &arguments, 100).starts_with(plot));
        assert_untouched(&folder, &["count", plot]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_an_error() {
    let folder = Folder::new();
    let (scene, queries) =
        (folder.file("a", segments(3)), folder.file("b", "orient2d 0 0 1 0 0 1\n"));
    let answers = folder.file("c", "0\n");
    let formats = ["csv", "json", "geojson", "wkt", "gpkg", "dxf", "scene", "table"];
    let others: [&[&str]; 10] = [
        &["intersect", &scene, "--count"],
        &["check", &scene],
        &["node", &scene],
        &["audit", &scene],
        &["info", &scene],
        &["eval", &queries],
        &["eval", &queries, "--against", &answers],
        &["completions", "bash"],
        &["--help"],
        &["--version"],
    ];
    let each_format = formats.map(|format| ["intersect", &scene, "--format", format]);
    for arguments in each_format.iter().map(|arguments| &arguments[..]).chain(others) {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let output = program(arguments).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments:?}");
        assert!(output.stderr.starts_with(b"standard output: No space left"), "{arguments:?}");
    }
}

#[test]
fn a_signal_keeps_the_old_files_even_if_the_input_ends_with_it() {
    let others = PLOTS.into_iter().zip([SIGINT, SIGTERM, SIGHUP]).cycle();
    for (output, (plot, signal)) in OUTPUTS.into_iter().zip(others) {
        let folder = folder_with_old(&[output, plot]);
        let arguments = ["intersect", "-", "-o", output, "--plot", plot];
        let mut child = start_with(&folder, &arguments, signal, SIG_DFL);
        send(&child, signal);
        // Waiting closes the input, as Ctrl-C does to a pipeline.
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_untouched(&folder, &[output, plot]);
    }
}

#[test]
fn ctrl_c_among_the_rows_keeps_the_old_file() {
    let folder = folder_with_old(&["a.csv"]);
    let arguments = ["intersect", "-", "-o", "a.csv", "--threads", "1"];
    let mut child = start_with(&folder, &arguments, SIGINT, SIG_DFL);
    child.stdin.take().unwrap().write_all(segments(1500).as_bytes()).unwrap();
    // On Linux the draft has no name, and is found among the files that the process has open.
    let is_linux = cfg!(target_os = "linux");
    let drafts = if is_linux { format!("/proc/{}/fd", child.id()) } else { folder.path("") };
    let has_rows =
        |file: fs::DirEntry| fs::metadata(file.path()).is_ok_and(|file| file.len() > 10_000);
    while !fs::read_dir(&drafts).unwrap().flatten().any(has_rows) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    send(&child, SIGINT);
    assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
    assert_untouched(&folder, &["a.csv"]);
}

/// This is how the system ends a process that has run out of memory.
#[cfg(target_os = "linux")]
#[test]
fn a_process_that_is_killed_leaves_no_draft() {
    let folder = folder_with_old(&["a.shp"]);
    let arguments = ["intersect", "-", "-o", "a.shp", "--plot", "a.png"];
    let mut child = start_with(&folder, &arguments, SIGINT, SIG_DFL);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_untouched(&folder, &["a.shp"]);
}

#[test]
fn under_nohup_a_hangup_changes_nothing() {
    let folder = folder_with_old(&["a.csv"]);
    let mut child = start_with(&folder, &["intersect", "-", "-o", "a.csv"], SIGHUP, SIG_IGN);
    send(&child, SIGHUP);
    assert!(child.wait().unwrap().success());
    assert_eq!(fs::read(folder.path("a.csv")).unwrap(), b"kind,x,y,x2,y2,curves\n");
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = folder_with_old(&["a.csv"]);
    let path = folder.path("a.csv");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
    assert!(refusal(&["intersect", "-", "-o", &path], "").ends_with("the file is read-only"));
    assert_untouched(&folder, &["a.csv"]);
}

/// A folder that appears under the name of a file stands for whatever stops a rename.
#[test]
fn files_that_were_replaced_come_back_if_a_later_one_cannot_be() {
    let old = ["a.shx", "a.dbf", "a.prj", "a.CPG", "a.qix", "b.csv"];
    for (arguments, blocked) in [
        (&["node", "-", "-o", "a.shp"][..], "a.shp"),
        (&["node", "-", "-o", "a.shp", "--nodes", "b.csv"], "a.cpg"),
        (&["node", "-", "-o", "b.csv", "--nodes", "a.shp"], "a.shp"),
        (&["heal", "-", "--tolerance", "0.1", "-o", "a.shp", "--changes", "c.csv"], "c.csv"),
    ] {
        let folder = folder_with_old(&old);
        let mut child = start_with(&folder, arguments, SIGINT, SIG_DFL);
        fs::create_dir(folder.path(blocked)).unwrap();
        child.stdin.take().unwrap().write_all(segments(3).as_bytes()).unwrap();
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(2), "{arguments:?}");
        fs::remove_dir(folder.path(blocked)).unwrap();
        assert_untouched(&folder, &old);
    }
}
