use crate::{output_of, refusal};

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
