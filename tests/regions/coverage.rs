//! Overlaps and gaps among features, and their repair.

use crate::figures::{Xy, features, figures, polygon, square};
use crate::rounding::findings;
use crate::support::floats::seeded;
use proptest::prelude::*;
use toleft::overlay::{Features, Row};
use toleft::topology::{Check, Finding, Geometry, Grid, Rule};
use toleft::{Location, Region};

fn rectangle([left, bottom]: Xy, [right, top]: Xy) -> Geometry {
    polygon(&[&[[left, bottom], [right, bottom], [right, top], [left, top]]])
}

fn union<'a>(findings: impl Iterator<Item = &'a Finding>) -> Region {
    findings.fold(Region::default(), |all, finding| all | finding.region().unwrap())
}

fn table(findings: &[Finding]) -> Vec<(&[usize], f64)> {
    findings.iter().map(|finding| (finding.features(), finding.region().unwrap().area())).collect()
}

fn repaired(input: &[Geometry], max_gap: f64) -> Vec<(usize, f64)> {
    let result = Features::new(input).repair_coverage(max_gap).unwrap();
    result.rows().iter().map(|row| (row.sources()[0], row.area())).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn overlaps_are_the_intersections_and_gaps_the_holes_of_the_union(input in features(3)) {
        let regions: Vec<_> = input.iter().map(|feature| Region::try_from(feature).unwrap()).collect();
        let overlaps = findings(&input, Rule::Overlaps);
        for pair @ [a, b] in [[0, 1], [0, 2], [1, 2]] {
            let shared = &regions[a] & &regions[b];
            let parts = overlaps.iter().filter(|finding| finding.features() == pair);
            prop_assert_eq!(parts.clone().count(), shared.parts().count());
            prop_assert!(union(parts) == shared);
        }
        let (all, gaps) = (&regions[0] | &regions[1] | &regions[2], union(findings(&input, Rule::Gaps).iter()));
        prop_assert!((&all & &gaps).is_empty());
        prop_assert!((&all | &gaps).contours().all(|contour| !contour.is_hole()));
    }

    #[test]
    fn a_repaired_coverage_passes_every_rule(input in features(4), fills_gaps: bool, is_coarse: bool) {
        let job = Features::new(&input);
        let job = if is_coarse { job.grid(Grid::decimal(0).unwrap()) } else { job };
        let Ok(result) = job.repair_coverage(if fills_gaps { f64::INFINITY } else { 0.0 }) else {
            prop_assert!(is_coarse);
            return Ok(());
        };
        let output: Vec<_> = result.into_rows().into_iter().map(Row::into_geometry).collect();
        let check = Check::features(&output).rules(&[Rule::Valid, Rule::Overlaps, Rule::Gaps]);
        prop_assert_eq!(check.max_gap(if fills_gaps { f64::INFINITY } else { 0.0 }).run().unwrap(), []);
    }

    #[test]
    fn an_interior_point_is_inside_by_rationals((figures, _) in figures()) {
        let Some(region) = figures[0].region() else { return Ok(()) };
        if let Some(point) = region.interior_point() {
            prop_assert_ne!(figures[0].holds(point.into()), Some(false));
        }
    }
}

#[test]
fn a_shared_border_is_no_fault_and_a_finding_is_inside_its_area() {
    let notched = [[10.0, 0.0], [20.0, 0.0], [20.0, 10.0], [10.0, 10.0], [11.0, 5.0]];
    let lake = polygon(&[&square([30.0, 0.0], 10.0), &square([31.0, 1.0], 8.0)]);
    let input = [
        rectangle([0.0, 0.0], [10.0, 10.0]),
        polygon(&[&notched]),
        rectangle([2.0, 2.0], [4.0, 4.0]),
        lake,
    ];
    let check = Check::features(&input).rules(&[Rule::Overlaps, Rule::Gaps]);
    let all = check.clone().run().unwrap();
    assert_eq!(table(&all), [(&[0, 2][..], 4.0), (&[0, 1], 5.0), (&[3], 64.0)]);
    assert!(all.iter().all(|each| each.region().unwrap().locate(each.point()) == Location::Inside));
    assert_eq!(check.max_gap(64.0).run().unwrap(), all[..2]);
    assert_eq!(repaired(&input, 64.0), [(0, 100.0), (1, 100.0), (3, 36.0)]);
    assert_eq!(repaired(&input, 0.0), [(0, 100.0), (1, 95.0), (3, 36.0)]);
}

#[test]
fn an_overlap_that_holds_no_float_is_found() {
    let input =
        [rectangle([0.0, 0.0], [1.0_f64.next_up(), 1.0]), rectangle([1.0, 0.0], [2.0, 1.0])];
    assert_eq!(table(&findings(&input, Rule::Overlaps)), [(&[0, 1][..], f64::EPSILON)]);
}

#[test]
fn an_overlap_goes_to_the_longest_border_and_equal_features_to_the_first() {
    let (tongue, field) = (rectangle([-4.0, 4.0], [3.0, 5.0]), rectangle([0.0, 0.0], [9.0, 9.0]));
    assert_eq!(repaired(&[tongue, field.clone()], 0.0), [(0, 4.0), (1, 81.0)]);
    let nested = [rectangle([1.0, 1.0], [2.0, 2.0]), field.clone(), field.clone()];
    assert_eq!(repaired(&nested, 0.0), [(1, 81.0)]);
    let path = Geometry::Lines(vec![[[1.0, 1.0], [20.0, 1.0]].into_iter().collect()]);
    assert_eq!(repaired(&[path, field.clone(), field], 0.0), [(0, 0.0), (1, 81.0)]);
}

#[test]
fn a_crowd_of_equal_polygons_is_one_finding() {
    let copies = vec![rectangle([0.0, 0.0], [1.0, 1.0]); 10_000];
    assert_eq!(findings(&copies[..16], Rule::Overlaps).len(), 16 * 15 / 2);
    assert_eq!(table(&findings(&copies, Rule::Overlaps)), [(&Vec::from_iter(0..10_000)[..], 1.0)]);
}

#[test]
fn a_connected_crowd_is_one_finding_of_all_features_over_it() {
    let mut input = vec![rectangle([0.0, 0.0], [9.0, 1.0]); 16];
    input.extend([[1.0, 3.0], [2.0, 4.0], [6.0, 7.0]].map(|[a, b]| rectangle([a, 0.0], [b, 1.0])));
    let found = findings(&input, Rule::Overlaps);
    let crowds: Vec<_> = table(&found).into_iter().filter(|(all, _)| all.len() > 2).collect();
    let beyond_16: Vec<_> = crowds.iter().map(|&(all, area)| (&all[16..], area)).collect();
    assert_eq!(beyond_16, [(&[16, 17][..], 3.0), (&[18], 1.0)]);
}
