use crate::check::findings;
use crate::dxf::drawing;
use crate::{Folder, output_of, refusal, run};

const UNDERSHOOT: &str =
    "LINESTRING(0 0,100 0)\nLINESTRING(50 40,50 0.25)\nLINESTRING(100 0,100 9)";

#[test]
fn the_features_of_a_map_stay_apart_and_each_change_is_reported() {
    let (status, output, notes) = run(&["heal", "-", "--tolerance", "1"], UNDERSHOOT);
    assert_eq!(
        (status, output.lines().next(), output.lines().count()),
        (0, Some("sources,closed,wkt"), 4)
    );
    assert!(
        output.contains("50 40") && output.matches("50 0").count() == 2 && !output.contains("0.25")
    );
    assert!(notes.contains("attached at 50 0, size 0.25, features 0 1"), "{notes}");

    let folder = Folder::new();
    let log = folder.path("changes.csv");
    assert_eq!(
        output_of(&["heal", "-", "--tolerance", "1", "--count", "--changes", &log], UNDERSHOOT),
        "3\n"
    );
    assert_eq!(
        std::fs::read_to_string(&log).unwrap(),
        "change,x,y,size,sources\nattached,50,0,0.25,0 1\n"
    );
    assert!(
        refusal(&["heal", "-", "--tolerance", "1", "-o", &log, "--changes", &log], UNDERSHOOT)
            .contains("replace")
    );
    assert!(refusal(&["heal", "-", "--tolerance", "0"], UNDERSHOOT).contains("above zero"));
}

#[test]
fn a_drawing_heals_to_a_contour_that_is_exactly_closed_on_its_layer() {
    let loose = drawing(
        "",
        "0 ARC 8 CUT 10 0 20 0 40 1 50 10 51 170 0 LINE 8 CUT 10 0.984808 20 0.173648 11 -0.984808 21 0.173648",
    );
    assert_eq!(findings(&["--rules", "dangles"], &loose).lines().count(), 4);
    let folder = Folder::new();
    let path = folder.path("healed.dxf");
    output_of(&["heal", "-", "--tolerance", "1e-5", "-o", &path], &loose);
    let healed = std::fs::read(&path).unwrap();
    assert_eq!(findings(&["--rules", "contours", "--layer", "CUT"], &healed), "");
    let (_, again, notes) = run(&["heal", "-", "--tolerance", "1e-5"], &healed);
    assert!(again.contains("0,true,") && again.contains("CIRCULARSTRING"), "{again}");
    assert!(!notes.contains("moved"), "{notes}");
}
