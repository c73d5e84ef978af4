//! Boolean operations obey the algebra of sets, and hold the points that they should.

use crate::figures::{Figure, Xy, figures, polygon, square, twice_area};
use crate::support::floats::{exact, seeded};
use num_traits::ToPrimitive;
use proptest::prelude::*;
use std::f64::consts::PI;
use toleft::region::{Boolean, Filling, Operation, RegionError};
use toleft::topology::Geometry;
use toleft::{Cancel, Circle, Curve, Error, Fill, Line, Location, Region, Search};

fn regions(figures: &[Figure; 3]) -> Option<[Region; 3]> {
    Some([figures[0].region()?, figures[1].region()?, figures[2].region()?])
}

fn ring(corners: &[Xy]) -> Region {
    Region::from_rings([corners.iter().copied()], Fill::NonZero).unwrap()
}

fn disc(centre: Xy, radius: f64) -> Region {
    Region::new(&Circle::new(centre, radius).unwrap(), Fill::NonZero).unwrap()
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_laws_of_sets_hold((figures, _) in figures()) {
        let Some([a, b, c]) = regions(&figures) else { return Ok(()) };
        let (common, rest) = (&a & &b, &a - &b);
        prop_assert!(&rest | &common == a);
        prop_assert!((&rest & &b).is_empty());
        prop_assert!((&a | &b) - &common == &b ^ &a);
        prop_assert!(&rest - &c == Region::combine(Operation::Difference, [&a, &b, &c]));
        prop_assert!(&common | (&a & &c) == &a & (&b | &c));
    }

    #[test]
    fn results_hold_the_points_that_rationals_say((figures, mut probes) in figures()) {
        let Some([a, b, c]) = regions(&figures) else { return Ok(()) };
        let result = (&a ^ &b) - &c;
        // A rounded vertex is as close to the boundary as a float can be.
        let corners = result.legs().filter_map(|leg| leg.start().map(|start| Xy::from(start.point())));
        probes.extend(corners.take(12));
        let pairs = probes.windows(2).map(|pair| [0, 1].map(|axis| pair[0][axis].midpoint(pair[1][axis])));
        for point in pairs.chain(probes.iter().copied()) {
            let [Some(a), Some(b), Some(c)] = figures.each_ref().map(|figure| figure.holds(point)) else { continue };
            let expected = if a != b && !c { Location::Inside } else { Location::Outside };
            prop_assert_eq!(result.locate(point), expected, "{:?}", point);
        }
    }

    #[test]
    fn parts_are_disjoint_and_make_up_the_whole((figures, _) in figures()) {
        let Some([a, b, _]) = regions(&figures) else { return Ok(()) };
        let whole = &a ^ &b;
        let parts: Vec<_> = whole.parts().collect();
        prop_assert!(Region::combine(Operation::Xor, &parts) == whole);
        prop_assert!(Region::combine(Operation::Union, &parts) == whole);
        for part in &parts {
            prop_assert_eq!((part | part).parts().count(), 1);
        }
    }
}

#[test]
fn equality_can_tell_an_ulp() {
    let unit = ring(&square([0.0, 0.0], 1.0));
    assert!(unit == ring(&[[1.0, 1.0], [1.0, 0.5], [1.0, 0.0], [0.0, 0.0], [0.0, 1.0]]));
    assert!(unit != ring(&square([0.0, 0.0], 1.0_f64.next_up())));
    assert!(disc([0.0, 0.0], 1.0) != disc([5e-324, 0.0], 1.0));
}

#[test]
fn the_area_of_a_sliver_is_that_of_its_exact_vertices() {
    for scale in [1.0, 1e-150, 1e150] {
        // The two triangles differ by a sliver that is far thinner than the ulps of its new vertices.
        let corners = |top: f64| {
            [[0.0, 0.0], [3.0, 0.0], [3.0, top], [0.0, 0.0]].map(|p| p.map(|v| v * scale))
        };
        let (low, high) = (corners(1.0), corners(1.0 + 4.0 * f64::EPSILON));
        let sliver = (ring(&high) - ring(&low)) & ring(&square([-scale, -scale], 2.0 * scale));
        let share = (exact(scale) / exact(low[1][0])).pow(2);
        let expected = (twice_area(&high) - twice_area(&low)) * share / exact(2.0);
        let expected = expected.to_f64().unwrap();
        assert!((expected.next_down()..=expected.next_up()).contains(&sliver.area()), "{scale}");
    }
}

#[test]
fn a_plate_keeps_its_arcs() {
    let plate = ring(&square([0.0, 0.0], 10.0)) - disc([5.0, 5.0], 2.0) - disc([10.0, 5.0], 1.0);
    assert!((plate.area() - (100.0 - 4.5 * PI)).abs() < 1e-13);
    assert!((plate.perimeter() - (38.0 + 5.0 * PI)).abs() < 1e-13);
    let legs: Vec<_> =
        plate.contours().map(|contour| (contour.is_hole(), contour.legs().count())).collect();
    assert_eq!(legs, [(false, 6), (true, 1)]);
    assert_eq!(plate.locate([7.0, 5.0]), Location::Boundary);

    let (plates, lines) = ([plate], [Line::implicit(0.0, 1.0, 5.0).unwrap()]);
    let found = Search::between(&plates, &lines).run().unwrap();
    assert_eq!(found.points().map(|row| row.point().x).collect::<Vec<_>>(), [0.0, 3.0, 7.0, 9.0]);
}

#[test]
fn cutting_and_joining_again_leaves_no_vertex_behind() {
    let (whole, tool) = (disc([0.0, 0.0], 3.0), ring(&[[0.0, 0.1], [7.0, 1.0], [1.0, 7.0]]));
    assert_eq!(((&whole - &tool) | (&whole & &tool)).legs().count(), 1);
    assert_eq!(((&tool - &whole) | (&tool & &whole)).legs().count(), 3);
}

#[test]
fn an_operation_reports_progress_and_can_be_cancelled() {
    let discs: Vec<_> = (0..40).map(|x| disc([f64::from(x), 0.0], 0.75)).collect();
    let mut fractions = Vec::new();
    let watched =
        Boolean::of(Operation::Xor, &discs).on_progress(|now| fractions.push(now.fraction));
    assert_eq!(watched.run().unwrap().parts().count(), 40);
    assert!(fractions.is_sorted() && fractions.last() == Some(&1.0));

    let cancel = Cancel::new();
    cancel.cancel();
    assert!(Boolean::of(Operation::Xor, &discs).cancel_with(&cancel).run().is_err());
}

#[test]
fn the_region_of_features_is_the_union_of_their_areas() {
    let corners = [[0.0, 0.0], [2.0, 0.0], [1.0, 1.0], [9.0, 9.0]];
    let mut features = corners.map(|corner| polygon(&[&square(corner, 2.0)])).to_vec();
    features.push(Curve::from(Circle::new([20.0, 0.0], 1.0).unwrap()).into());
    let areas: Vec<_> = features.iter().map(|it| Region::try_from(it).unwrap()).collect();
    let whole = Region::from_features(&features).unwrap();
    assert!(whole == Region::combine(Operation::Union, &areas) && whole.area() == 14.0);

    let cancel = Cancel::new();
    cancel.cancel();
    let cancelled = Filling::of_features(&features).cancel_with(&cancel).run();
    assert_eq!(cancelled, Err(RegionError::Cancelled));
    features.insert(1, polygon(&[&square([f64::NAN, 0.0], 1.0)]));
    assert_eq!(Region::from_features(&features).unwrap_err().feature().unwrap().index(), 1);
}

#[test]
fn a_geometry_has_the_legs_of_its_closed_rings() {
    let open = [[0.0, 0.0], [3.0, 0.0], [3.0, 4.0]];
    let ring = |points: &[Xy]| Geometry::Polygons(vec![vec![points.iter().copied().collect()]]);
    for triangle in [ring(&open), ring(&[&open[..], &open[..1]].concat())] {
        assert_eq!(triangle.legs().map(|leg| leg.length()).collect::<Vec<_>>(), [3.0, 4.0, 5.0]);
        assert_eq!(Curve::try_from(&triangle).unwrap().length(), 12.0);
    }
    let broken = Geometry::Collection(vec![ring(&open), ring(&[[0.0, 0.0], [f64::NAN, 1.0]])]);
    assert_eq!(Curve::try_from(&broken).unwrap_err(), Error::NotFinite);
    assert_eq!(broken.legs().count(), 3);
}

#[test]
fn deep_nesting_needs_no_deep_stack() {
    let rings = (0..20_000).map(|depth| square([-f64::from(depth); 2], f64::from(2 * depth + 1)));
    let target = Region::from_rings(rings, Fill::EvenOdd).unwrap();
    assert_eq!((target.parts().count(), target.contours().count()), (10_000, 20_000));
}
