//! What a release promises of the program, in `api/`. `TOLEFT_BLESS=1` rewrites the listing.

use crate::{Folder, info, output_of, root, run};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;

/// It gives every command rows of each shape.
const SCENE: &str = "segment 0 0 4 0\nsegment 2 0 5 0\ncircle 0 9 1\nline -0.3 10 1 10";
const SEGMENTS: &str = "segment 0 0 4 0\nsegment 2 0 5 0";
const SQUARE: &str = "POLYGON ((0 0, 2 0, 2 2, 0 2, 0 0))";
const MESH: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";

fn joined(words: impl IntoIterator<Item: ToString>) -> String {
    words.into_iter().map(|word| word.to_string()).collect::<Vec<_>>().join(" ")
}

fn describe(argument: &clap::Arg) -> String {
    let mut words = Vec::from_iter(argument.get_long().map(|name| format!("--{name}")));
    words.extend(argument.get_short().map(|letter| format!("-{letter}")));
    if argument.get_action().takes_values() {
        let choices = argument.get_possible_values();
        let shown = choices.iter().filter(|choice| !choice.is_hide_set());
        let choices: Vec<_> = shown.map(|choice| choice.get_name()).collect();
        let name = joined(argument.get_value_names().unwrap_or_default());
        words.push(if choices.is_empty() { name } else { choices.join("|") });
        let defaults = argument.get_default_values().iter();
        words.extend(defaults.map(|value| format!("(default {})", value.display())));
    }
    for (is_so, remark) in [
        (argument.is_required_set(), "(required)"),
        (argument.get_value_delimiter().is_some(), "(list)"),
        (matches!(argument.get_action(), clap::ArgAction::Append), "(repeatable)"),
    ] {
        words.extend(is_so.then(|| remark.into()));
    }
    joined(words)
}

fn flags() -> Vec<String> {
    let mut program = toleft_cli::grammar().disable_help_subcommand(true);
    program.build();
    let of_command = |command: &clap::Command| {
        let arguments = command.get_arguments().map(|it| format!("  {}", describe(it)));
        [command.get_name().into()].into_iter().chain(arguments).collect::<Vec<_>>()
    };
    [&program].into_iter().chain(program.get_subcommands()).flat_map(of_command).collect()
}

fn keys<'a>(objects: impl IntoIterator<Item = &'a Value>) -> String {
    let keys = objects.into_iter().flat_map(|object| object.as_object().unwrap().keys());
    joined(BTreeSet::from_iter(keys))
}

fn tables(path: &str) -> Vec<String> {
    let query = "SELECT table_name || ': ' || group_concat(name || ':' || type, ' ')
        FROM gpkg_contents, pragma_table_info(table_name) GROUP BY table_name";
    let database = rusqlite::Connection::open(path).unwrap();
    let mut statement = database.prepare(query).unwrap();
    statement.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn columns(command: &str, input: &str) -> Vec<String> {
    let words: Vec<_> = command.split(' ').chain(["-"]).collect();
    let with = |flags: &[&str]| run(&[&words, flags].concat(), input);
    let parsed = |format| serde_json::from_str::<Value>(&with(&["--format", format]).1).unwrap();
    let (json, geojson, folder) = (parsed("json"), parsed("geojson"), Folder::new());
    let features = geojson["features"].as_array().unwrap();
    let (status, csv, notes) = with(&["--stats"]);
    let names = notes.lines().filter_map(|line| Some(line.split_once(": ")?.0));
    let layers = info(&["-"], with(&["--format", "dxf"]).1)["layers"].take();
    with(&["-o", &folder.path("a.gpkg")]);
    let mut lines = vec![
        format!("{command}{}", if input == MESH { ", of a mesh" } else { "" }),
        format!("  status with rows: {status}"),
        format!("  csv: {}", csv.lines().next().unwrap()),
        format!("  json: {}; a row: {}", keys([&json]), keys(json["rows"].as_array().unwrap())),
        format!("  geojson: {}", keys(features.iter().map(|feature| &feature["properties"]))),
        format!("  dxf: {}", keys([&layers])),
        format!("  stats: {}", joined(names.filter(|name| !name.contains(['<', ' '])))),
    ];
    lines.extend(tables(&folder.path("a.gpkg")).iter().map(|table| format!("  gpkg {table}")));
    lines
}

#[test]
fn the_commands_flags_and_columns_are_those_listed() {
    let mut lines = vec!["# Commands and flags".into()];
    lines.extend(flags());
    lines.push("\n# Columns".into());
    for (command, input) in [
        ("intersect", SCENE),
        ("intersect --tolerance 0.1", SEGMENTS),
        ("check", SEGMENTS),
        ("check --tolerance 0.1", SEGMENTS),
        ("check --explain", SEGMENTS),
        ("check", MESH),
        ("heal --tolerance 0.1", SEGMENTS),
        ("node", SEGMENTS),
        ("audit", SCENE),
        ("overlay --how union api/sample.wkt", SQUARE),
        ("dissolve", SQUARE),
        ("clip api/sample.wkt", SQUARE),
        ("split api/sample.wkt", SQUARE),
        ("polygonize", SQUARE),
        ("repair", SQUARE),
        ("offset --distance 1", SQUARE),
        ("intersect --pairs", SCENE),
        ("node --graph", SEGMENTS),
        ("join api/sample.wkt", SQUARE),
        ("check --rules overlaps,gaps", &[SQUARE; 2].join("\n")),
    ] {
        lines.extend(columns(command, input));
    }
    for (title, input) in [("info", SCENE), ("info, of a mesh", MESH)] {
        lines.push(format!("{title}\n  json: {}", keys([&info(&["-"], input)])));
    }
    let (listing, path) = (lines.join("\n") + "\n", root().join("api/cli.txt"));
    if std::env::var_os("TOLEFT_BLESS").is_some_and(|value| value == "1") {
        fs::write(&path, &listing).unwrap();
    }
    let promised = fs::read_to_string(path).unwrap();
    assert!(listing == promised, "run with TOLEFT_BLESS=1, and read the change to api/cli.txt");
}

/// The rows were worked out without the program, so nothing rewrites them.
#[test]
fn the_sample_scene_gives_its_rows() {
    let rows = fs::read_to_string(root().join("api/sample.csv")).unwrap();
    for strategy in ["auto", "sweep", "index", "brute"] {
        assert_eq!(output_of(&["intersect", "api/sample.scene", "--strategy", strategy], ""), rows);
    }
}
