use crate::{output_of, refusal, rows, run};

const SCENE: &str = "segment 0 0 4 0\nray 2 0 3 0\nline 1 -1 1 1\npolyline -1 1 0.5 0 0.75 1\n";

#[test]
fn the_readme_command_finds_the_63_crossings() {
    let readme = include_str!("../../../README.md").replace("\\\n", "");
    let command =
        readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- ")).unwrap();
    let output = output_of(&command.split_whitespace().collect::<Vec<_>>(), "");
    assert!(output.ends_with("63 points (63 cross), 0 overlaps\n"), "{output}");
    assert_eq!(output.lines().filter(|line| line.starts_with("cross")).count(), 63);
}

#[test]
fn every_strategy_prints_the_same_rows() {
    let expected = "kind,x,y,x2,y2,curves\ntangent,0.5,0,,,0 3\ncross,1,0,,,0 2\ntouch,2,0,,,0 1\n\
        touch,4,0,,,0 1\noverlap,2,0,4,0,0 1\n";
    for strategy in ["auto", "sweep", "index", "brute"] {
        assert_eq!(
            output_of(&["intersect", "-", "--strategy", strategy, "--threads", "3"], SCENE),
            expected
        );
    }
}

#[test]
fn numbers_print_in_their_shortest_form() {
    assert_eq!(rows("line -0 -1 -0 1\nline -1 1e21 1 1e21"), "cross,0,1e21,,,0 1\n");
    assert_eq!(rows("line 0 0 1 0\nline 0 1 -1e308 0.5"), "cross,-inf,0,,,0 1\n");
    assert_eq!(rows("ray 1 0 0 0\nline 0 0 1 0"), "touch,1,0,,,0 1\noverlap,,,1,0,0 1\n");
}

#[test]
fn filters_apply_to_rows_and_to_their_count() {
    let with = |flags: &[&str]| output_of(&[&["intersect", "-"], flags].concat(), SCENE);
    assert_eq!(with(&["--count"]), "4\n");
    assert_eq!(with(&["--count", "--kinds", "cross,tangent,overlap"]), "2\n");
    assert!(with(&["--kinds", "overlap"]).ends_with("curves\noverlap,2,0,4,0,0 1\n"));
    assert!(
        with(&["--window", "-9,-1,1,0"])
            .ends_with("curves\ntangent,0.5,0,,,0 3\ncross,1,0,,,0 2\n")
    );
    assert!(with(&["--window", "3,0,3,0"]).ends_with("curves\noverlap,2,0,4,0,0 1\n"));
}

#[test]
fn two_files_give_only_rows_with_a_curve_of_each() {
    let other = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&other, "segment 9 9 9 9\nsegment 1 0 2 -1").unwrap();
    let output = output_of(&["intersect", "-", other.path().to_str().unwrap()], SCENE);
    assert_eq!(output, "kind,x,y,x2,y2,curves\ntouch,1,0,,,a:0 a:2 b:1\n");
}

#[test]
fn statistics_go_to_standard_error() {
    let (_, output, statistics) = run(&["intersect", "-", "--count", "--stats"], SCENE);
    assert_eq!(output, "4\n");
    assert!(statistics.starts_with("curves: 4\npieces: 5\npoints: 4\noverlaps: 1\n"));
    assert!(statistics.split("seconds: ").nth(1).unwrap().trim().parse::<f64>().is_ok());
}

#[test]
fn bad_usage_is_refused() {
    assert!(refusal(&["intersect", "absent.scene"], "").starts_with("absent.scene: "));
    assert!(refusal(&["intersect", "-", "-"], "").contains("only one"));
    assert!(refusal(&["intersect", "-", "--window", "1,0,0,1"], "").contains("minimum"));
    assert!(refusal(&["intersect", "-", "--window", "0,0,1"], "").contains("4 numbers"));
    assert!(refusal(&["intersect", "-", "-o", "out.xyz"], "").contains("--format"));
}

/// From <https://github.com/libgeos/geos/issues/1205>: the path's corner is on x + y = 2 in
/// decimal, but just past it in binary. So there are three points, of which two round alike.
#[test]
fn points_that_round_alike_keep_their_rows() {
    let scene = "segment 2 0 0 2\nsegment 0 0 0.4 1.6\nsegment 0.4 1.6 1 0";
    assert_eq!(
        rows(scene),
        "cross,0.4,1.6,,,0 1\nend,0.4,1.6,,,1 2\ncross,0.4000000000000001,1.5999999999999999,,,0 2\n"
    );
}
