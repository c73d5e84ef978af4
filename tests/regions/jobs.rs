//! The jobs on layers of features.

use crate::figures::{Xy, features, polygon, rings, square};
use crate::rounding::findings;
use crate::support::floats::seeded;
use proptest::prelude::*;
use toleft::overlay::{Features, How, Rows};
use toleft::region::{Operation, RegionError};
use toleft::topology::{Geometry, Rule};
use toleft::{Circle, Curve, CurveId, Fill, Layer, Line, Point, Ray, Region};

fn block(corner: Xy, side: f64) -> Geometry {
    polygon(&[&square(corner, side)])
}

fn line(points: &[Xy]) -> Geometry {
    Geometry::Lines(vec![points.iter().copied().collect()])
}

fn table(result: Result<Rows, RegionError>) -> Vec<(Vec<usize>, Option<usize>, f64)> {
    result
        .unwrap()
        .rows()
        .iter()
        .map(|row| (row.sources().to_vec(), row.other(), row.area()))
        .collect()
}

fn areas(result: Result<Rows, RegionError>) -> Vec<f64> {
    let mut areas: Vec<_> = table(result).into_iter().map(|row| row.2).collect();
    areas.sort_by(f64::total_cmp);
    areas
}

fn lines(result: Result<Rows, RegionError>) -> Vec<Vec<Xy>> {
    let points =
        |line: &toleft::topology::Chain| line.points().unwrap().iter().map(|&p| p.into()).collect();
    let of_row = |row: &toleft::overlay::Row| match row.geometry() {
        Geometry::Lines(lines) => lines.iter().map(points).collect::<Vec<_>>(),
        other => panic!("{other:?} is no line"),
    };
    result.unwrap().rows().iter().flat_map(of_row).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_invalid_features_are_those_that_the_check_finds(input in features(3)) {
        let result = Features::new(&input).dissolve().unwrap();
        let mut expected: Vec<_> = findings(&input, Rule::Valid).iter().map(|finding| finding.features()[0]).collect();
        expected.sort_unstable();
        expected.dedup();
        prop_assert_eq!(result.invalid().iter().map(|id| id.index()).collect::<Vec<_>>(), expected);
    }

    /// A region of one ring at a time knows nothing of shells, holes or features.
    #[test]
    fn a_feature_is_its_shells_less_their_holes(input in features(1)) {
        let mut polygons: Vec<Vec<Region>> = Vec::new();
        for (ring, is_shell) in rings(&input[0]) {
            polygons.extend(is_shell.then(Vec::new));
            polygons.last_mut().unwrap().push(Region::from_rings([ring], Fill::NonZero).unwrap());
        }
        let mut expected = Region::default();
        for rings in &polygons {
            expected |= &Region::combine(Operation::Difference, rings);
            rings[1..].iter().filter(|&hole| (hole & &rings[0]).is_empty()).for_each(|stray| expected |= stray);
        }
        prop_assert!(Region::try_from(&input[0]).unwrap() == expected);
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    /// A heap of features makes the job trace all rows from their boundaries, and flood no faces.
    #[test]
    fn a_heap_elsewhere_changes_no_row(all in features(5), job in 0..6) {
        let (own, others) = all.split_at(3);
        let slit = line(&rings(&others[1])[0].0[..3]);
        let knives = [others[0].clone(), slit];
        let rows = |layer: &[Geometry], mask: &[Geometry]| {
            let layer = Features::new(layer);
            let rows = match job {
                0 => layer.clip(mask),
                1 => layer.clip_outside(&mask[..1]),
                2 => layer.split(&knives),
                3 => layer.dissolve_by(|index| if index < own.len() { index % 2 } else { index }),
                4 => layer.overlay(others, How::Identity),
                _ => layer.overlay(others, How::Union),
            };
            let sides = |row: &toleft::overlay::Row| {
                let mut sides = Vec::new();
                for (ring, is_shell) in rings(row.geometry()) {
                    sides.extend(ring.windows(2).map(|side| format!("{is_shell} {side:?}")));
                }
                sides.sort();
                assert_eq!(findings(&[row.geometry().clone()], Rule::Valid), []);
                (row.sources().first().copied(), row.other(), sides)
            };
            let mut rows: Vec<_> = rows.unwrap().rows().iter().map(sides).collect();
            rows.retain(|row| row.0 < Some(own.len()));
            rows.sort();
            rows
        };
        let corners = all.iter().flat_map(rings).flat_map(|(ring, _)| ring.concat());
        let size = corners.fold(0.0, |most: f64, each| each.abs().max(most));
        prop_assume!(0.0 < size && size < 1e300);
        let far = block([2.0 * size; 2], size);
        let mask = [others[0].clone(), far.clone()];
        let heaped = |copies| rows(&[own, &vec![far.clone(); copies]].concat(), &mask);
        prop_assert_eq!(heaped(17), heaped(1));
    }
}

#[test]
fn an_overlay_has_the_rows_of_its_kind() {
    let (a, b) = ([block([0.0, 0.0], 2.0), block([2.0, 0.0], 2.0)], [block([1.0, 1.0], 2.0)]);
    let both = [(vec![0], Some(0), 1.0), (vec![1], Some(0), 1.0)];
    let (first, second) = ([(vec![0], None, 3.0), (vec![1], None, 3.0)], [(vec![], Some(0), 2.0)]);
    for (how, expected) in [
        (How::Intersection, both.to_vec()),
        (How::Difference, first.to_vec()),
        (How::Xor, [&first[..], &second].concat()),
        (How::Identity, [&both[..], &first].concat()),
        (How::Union, [&both[..], &first, &second].concat()),
    ] {
        let total = expected.iter().map(|row| row.2).sum::<f64>();
        assert_eq!(table(Features::new(&a).overlay(&b, how)), expected);
        assert_eq!(areas(Features::new(&a).overlay_merged(&b, how)), [total]);
    }
}

/// It has enough sides for the shared ones to be merged before the search.
#[test]
fn a_coverage_dissolves_by_key() {
    let cells: Vec<_> = (0..36).map(|i| block([f64::from(i % 6), f64::from(i / 6)], 1.0)).collect();
    let is_central = |i: usize| (1..5).contains(&(i % 6)) && (1..5).contains(&(i / 6));
    let result = Features::new(&cells).dissolve_by(is_central).unwrap();
    let shapes = result
        .rows()
        .iter()
        .map(|row| (row.sources().len(), row.area(), rings(row.geometry()).len()));
    assert_eq!(shapes.collect::<Vec<_>>(), [(20, 20.0, 2), (16, 16.0, 1)]);
    assert_eq!(result.invalid(), []);
}

#[test]
fn rows_gain_a_vertex_at_a_t_junction_but_not_where_they_only_cross() {
    let input = [block([0.0, 0.0], 2.0), block([2.0, 1.0], 1.0), block([-0.5, -0.5], 1.0)];
    let result = Features::new(&input).clip(&[block([-9.0, -9.0], 20.0)]).unwrap();
    let corners = result.rows().iter().map(|row| rings(row.geometry())[0].0.len() - 1);
    assert_eq!(corners.collect::<Vec<_>>(), [5, 4, 4]);
}

#[test]
fn a_clipped_line_keeps_its_direction_and_the_boundary() {
    let (mask, road) =
        ([block([0.0, 0.0], 2.0)], [line(&[[3.0, 1.0], [1.0, 1.0], [1.0, 0.0], [-1.0, 0.0]])]);
    assert_eq!(
        lines(Features::new(&road).clip(&mask)),
        [[[2.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]]
    );
    let outside = lines(Features::new(&road).clip_outside(&mask));
    assert_eq!(outside, [[[3.0, 1.0], [2.0, 1.0]], [[0.0, 0.0], [-1.0, 0.0]]]);

    let loop_road = [line(&[[1.0, 1.0], [3.0, 1.0], [1.0, 3.0], [1.0, 1.0]])];
    assert_eq!(
        lines(Features::new(&loop_road).clip(&mask)),
        [[[1.0, 2.0], [1.0, 1.0], [2.0, 1.0]]]
    );

    let points =
        [[1.0, 1.0], [2.0, 0.5], [2.5, 0.5]].map(|point| Geometry::Points(vec![point.into()]));
    assert_eq!(
        table(Features::new(&points).clip(&mask)),
        [(vec![0], None, 0.0), (vec![1], None, 0.0)]
    );
}

#[test]
fn knives_split_only_what_they_cut_through() {
    let field = [block([0.0, 0.0], 4.0)];
    let knives = [
        Curve::from(Line::implicit(1.0, 0.0, 1.0).unwrap()).into(),
        Curve::from(Ray::along([1.0, 1.0], [1.0, 0.0]).unwrap()).into(),
        line(&[[2.0, 5.0], [2.0, 3.0]]),
    ];
    assert_eq!(areas(Features::new(&field).split(&knives)), [3.0, 4.0, 9.0]);

    let road = [line(&[[0.0, 0.0], [4.0, 0.0]])];
    let knives =
        [line(&[[1.0, 0.0], [1.5, 0.0], [2.0, 0.0]]), Geometry::Points(vec![Point::new(3.0, 0.0)])];
    let ends =
        lines(Features::new(&road).split(&knives)).into_iter().map(|part| part[part.len() - 1][0]);
    assert_eq!(ends.collect::<Vec<_>>(), [1.0, 2.0, 3.0, 4.0]);
}

#[test]
fn faces_name_the_features_around_them() {
    let circle = Curve::from(Circle::new([1.0, 1.0], 0.5).unwrap()).into();
    let input = [
        block([0.0, 0.0], 4.0),
        line(&[[2.0, -1.0], [2.0, 5.0]]),
        circle,
        line(&[[3.0, 1.0], [3.0, 9.0]]),
    ];
    assert_eq!(table(Features::new(&input).polygonize()).len(), 3);
    assert_eq!(table(Features::new(&input).polygonize_at([3.5, 2.0])), [(vec![0, 1], None, 8.0)]);
    assert_eq!(table(Features::new(&input).polygonize_at([0.1, 0.1]))[0].0, [0, 1, 2]);
    assert_eq!(table(Features::new(&input).polygonize_at([2.0, 2.0])), []);
}

#[test]
fn bad_input_is_named() {
    let (sound, broken) =
        ([block([0.0, 0.0], 1.0)], [block([0.0, 0.0], 1.0), block([f64::NAN, 0.0], 1.0)]);
    let error = Features::new(&sound).overlay(&broken, How::Union).unwrap_err();
    assert_eq!(error, RegionError::NotFinite(CurveId::new(Layer::Second, 1)));
    assert_eq!(
        Features::new(&broken).repair().unwrap_err().feature(),
        Some(CurveId::new(Layer::First, 1))
    );
    let endless = [Curve::from(Line::implicit(1.0, 0.0, 1.0).unwrap()).into()];
    assert_eq!(
        Features::new(&endless).polygonize().unwrap_err(),
        RegionError::Unbounded(CurveId::new(Layer::First, 0))
    );
}

#[test]
fn an_empty_region_keeps_its_place_in_a_search() {
    let triangle = |x| Region::from_rings([[[x, 0.0], [x + 4.0, 1.0], [x, 4.0]]], Fill::NonZero);
    let mut regions = vec![Region::default(); 4];
    regions.extend([0.0, 1.0].map(|x| triangle(x).unwrap()));
    let found = toleft::Search::within(&regions).run().unwrap();
    let curves = found.points().flat_map(|point| point.curves().map(CurveId::index));
    assert_eq!(curves.collect::<std::collections::BTreeSet<_>>(), [4, 5].into());
}

#[test]
fn the_area_of_a_ring_is_found_although_those_of_its_circles_overflow() {
    let disc = |radius| Region::new(&Circle::new([0.0, 0.0], radius).unwrap(), Fill::NonZero);
    let ring = |outer, inner| (&disc(outer).unwrap() - &disc(inner).unwrap()).area();
    let expected = std::f64::consts::PI * 0.1e154 * 1.9e154;
    assert!((ring(1e154, 0.9e154) / expected - 1.0).abs() < 1e-12);
    assert_eq!(ring(2e200, 1e200), f64::INFINITY);
}
