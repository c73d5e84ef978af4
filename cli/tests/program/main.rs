//! The program, run as a user runs it.

mod areas;
mod audit;
mod check;
mod coverage;
mod crossroad;
mod dxf;
mod encodings;
mod eval;
#[cfg(unix)]
mod failure;
mod files;
mod geojson;
mod gis;
mod heal;
mod intersect;
mod join;
mod labels;
mod limits;
#[cfg(unix)]
mod manual;
mod mesh;
mod node;
mod offset;
mod output;
mod pairs;
mod parquet;
mod plot;
mod promises;
mod references;
mod scene;
mod svg;
mod systems;
mod tables;
mod tolerance;
mod triangulate;
mod truncation;

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn program(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_toleft"));
    command.args(arguments).current_dir(root());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn start(arguments: &[&str], input: impl AsRef<[u8]>) -> Child {
    let mut child = program(arguments).spawn().unwrap();
    // A program that refuses its arguments may be gone before this is written.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child
}

/// The exit status, standard output and standard error.
fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    let output = start(arguments, input).wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn output_of(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let (status, output, errors) = run(arguments, input);
    assert_eq!(status, 0, "{errors}");
    output
}

/// The CSV rows for one layer, without the header.
fn rows(input: impl AsRef<[u8]>) -> String {
    output_of(&["intersect", "-"], input).strip_prefix("kind,x,y,x2,y2,curves\n").unwrap().into()
}

/// What `info` says of a file, which may be standard input.
fn info(arguments: &[&str], input: impl AsRef<[u8]>) -> serde_json::Value {
    serde_json::from_str(&output_of(&[&["info", "--format", "json"], arguments].concat(), input))
        .unwrap()
}

/// The notes that `info` gives, one a line.
fn notes(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let found = info(arguments, input);
    let notes = found["notes"].as_object().unwrap().iter();
    notes.map(|(note, count)| format!("{note}: {count}\n")).collect()
}

fn bounds(arguments: &[&str], input: impl AsRef<[u8]>) -> [f64; 4] {
    serde_json::from_value(info(arguments, input)["bounds"].take()).unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    /// Writes a file, and gives its path.
    fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }
}

/// The message of a run that must fail with status 2 and print nothing else.
fn refusal(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let (status, output, errors) = run(arguments, input);
    assert_eq!((status, output.as_str()), (2, ""), "{errors}");
    errors.trim_end().into()
}
