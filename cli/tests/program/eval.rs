use crate::{Folder, output_of, refusal, run};

#[test]
fn each_query_gets_one_answer() {
    let queries = "orient2d 0 0 1e-200 0 0 1e-200\n\n# a comment\nincircle 5 0 0 5 -5 0 3 -4\n\
        orient3d 0 0 0 1 0 0 0 1 0 0 0 1e300\ninsphere 1 0 0 0 1 0 -1 0 0 0 0 -1 0 0 0";
    assert_eq!(output_of(&["eval"], queries), "1\n0\n-1\n1\n");
}

#[test]
fn a_bad_query_leaves_no_answers() {
    assert_eq!(
        refusal(&["eval"], "orient2d 0 0 1 0 0 1\norient2d 0 0 1 0 0"),
        "<stdin>:2:19: orient2d needs 6 numbers here, but has 5"
    );
}

#[test]
fn filled_shapes_are_related() {
    let queries = "relate ellipse 0 0 2 0 0.5 ellipse 3 0 1 0 4\nrelate circle 0 0 1 ellipse-radii 0 0 1 2 30";
    assert_eq!(output_of(&["eval"], queries), "touching\nwithin\n");
}

#[test]
fn solids_answer_three_queries() {
    let pair = "sphere 0 0 0 1 segment3 3 4 -1 3 4 1";
    let queries = format!(
        "intersects {pair}\nclosest {pair}\ndistance {pair}\n\
        intersects cuboid 0 0 0 2 1 1 0 0 1 1 plane 0 1 0 2"
    );
    assert_eq!(output_of(&["eval"], queries), "false\n0.6 0.8 0\n4\ntrue\n");
}

/// From <https://github.com/mikedh/trimesh/issues/1766>: a ray slipped through a shared edge.
#[test]
fn a_ray_through_a_shared_edge_hits_both_triangles() {
    let query =
        |corners| format!("intersects ray3 0 0 1 0 0 0 triangle3 -1 -1 0 1 1 0 {corners}\n");
    assert_eq!(output_of(&["eval"], query("-1 1 0") + &query("1 -1 0")), "true\ntrue\n");
}

/// The exit status, standard output and standard error, with the queries on standard input.
fn compare(queries: &str, answers: &str, flags: &[&str]) -> (i32, String, String) {
    let folder = Folder::new();
    let path = folder.file("theirs", format!("{answers}\n"));
    let queries = format!("{queries}\n");
    let (status, output, errors) = run(&[&["eval", "--against", &path], flags].concat(), queries);
    (status, output, errors.replace(&path, "theirs"))
}

#[test]
fn a_right_answer_may_be_spelled_in_many_ways() {
    for (query, answers) in [
        ("orient2d 0 0 1e-200 0 0 1e-200", &["1", "+1.0", "1E-400", "-3/-7", "inf"][..]),
        ("incircle 5 0 0 5 -5 0 3 -4", &["0", "-0.0", "0e5", "0/1"]),
        ("relate circle 0 0 1 circle 2 0 1", &["Touching"]),
        ("intersects point3 0 0 0 sphere 0 0 0 1", &["True", "1"]),
        ("closest segment3 0 0 0 4 0 0 segment3 1 1 0 3 1 0", &["1 0 0", "2.5 -0 0"]),
    ] {
        for answer in answers {
            let expected = (0, String::new(), "wrong answers: 0 of 1\n".into());
            assert_eq!(compare(query, answer, &[]), expected, "{query}: {answer}");
        }
    }
}

#[test]
fn each_sort_of_difference_is_explained() {
    for (query, answer, reason) in [
        ("orient2d 0 0 0.5 0 7 -0.75", "0", "about -3.75e-1, and exactly -3/8"),
        ("orient2d 0 0 1e-200 0 0 1e-200", "0.0", "about 1.00e-400, and exactly "),
        ("incircle 5 0 0 5 -5 0 3 -4", "1e-13", "the determinant is exactly 0"),
        ("orient3d 0 0 0 1 0 0 0 1 0 0 0 3", "nan", "the determinant is exactly -3"),
        ("insphere 1 0 0 0 1 0 -1 0 0 0 0 -1 0 0 0", "-1", "the determinant is exactly 2"),
        ("relate circle 0 0 1 circle 2 0 1", "disjoint", "the outlines touch at 1 0;"),
        ("intersects point3 0 0 3 sphere 0 0 0 1", "true", "a gap of 2, from 0 0 3 to 0 0 1"),
        ("distance point3 0 0 1 sphere 0 0 0 1", "1e-17", "both hold the point 0 0 1"),
        ("closest segment3 0 0 0 4 0 0 point3 1 1 0", "1.000000001 0 0", "the gap is 1;"),
        ("closest segment3 0 0 0 4 0 0 point3 1 1 0", "nan 0 0", "is inf from the first"),
    ] {
        let (status, output, _) = compare(&format!("# first\n{query}"), answer, &[]);
        assert!(output.starts_with(&format!("<stdin>:2: {query}\n  given: {answer}")), "{output}");
        assert!(status == 1 && output.contains(reason), "{output}");
    }
}

#[test]
fn a_number_may_be_off_by_the_ulps_allowed() {
    let status = |ulps| {
        compare("distance point3 0 0 0 point3 0.5 0 0", "0.5000000000000002", &["--ulps", ulps]).0
    };
    assert_eq!([status("1"), status("2")], [1, 0]);
}

#[test]
fn answers_that_do_not_fit_are_refused() {
    let queries = "orient2d 0 0 1 0 0 1\norient2d 0 0 1 0 0 1";
    for (answers, message) in [
        ("-1", "theirs: the number of answers is 1, but that of queries in <stdin> is 2;"),
        ("-1\n left", "theirs:2:2: expected a sign, or a determinant's value, but found \"left\""),
    ] {
        let (status, output, errors) = compare(queries, answers, &[]);
        assert!((status, output.as_str()) == (2, "") && errors.starts_with(message), "{errors}");
    }
}
