//! The areas of a drawing: its entities joined into contours, and those nested.

use crate::support::floats::{scaled, seeded};
use proptest::prelude::*;
use toleft::overlay::{Assembled, Drawing, Features};
use toleft::region::RegionError;
use toleft::topology::{Geometry, Tolerance};
use toleft::{Arc, Circle, Curve, CurveId, Layer, Line, Point, Polyline, Segment};

/// The left, bottom, right and top of a box.
type Sides = [f64; 4];

fn corners([left, bottom, right, top]: Sides) -> [[f64; 2]; 5] {
    [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]
}

fn frame(sides: Sides) -> Curve {
    Polyline::new(corners(sides)).unwrap().into()
}

fn segment(start: [f64; 2], end: [f64; 2]) -> Curve {
    Segment::new(start, end).unwrap().into()
}

fn circle(x: f64, radius: f64) -> Curve {
    Circle::new([x, 0.0], radius).unwrap().into()
}

/// The entities and the number of rings of each feature.
fn summary(assembled: &Assembled) -> Vec<(Vec<usize>, usize)> {
    let rings = |feature: &Geometry| match feature {
        Geometry::Polygons(polygons) => polygons[0].len(),
        _ => 0,
    };
    let features = assembled.features().iter().enumerate();
    features.map(|(index, feature)| (assembled.entities(index).to_vec(), rings(feature))).collect()
}

fn nested(entities: &[Curve]) -> Vec<(Vec<usize>, usize)> {
    summary(&Drawing::new(entities).assemble().unwrap())
}

/// The definition, for polygons that are told by the set of unit cells that they cover.
fn by_definition(cells: &[u64]) -> Vec<(Vec<usize>, usize)> {
    let mut order: Vec<_> = (0..cells.len()).collect();
    order.sort_by_key(|&index| std::cmp::Reverse(cells[index].count_ones()));
    let (mut shells, mut rings) = (vec![0; cells.len()], vec![0; cells.len()]);
    let mut originals: Vec<usize> = Vec::new();
    for index in order {
        match originals.iter().rev().find(|&&other| cells[index] & !cells[other] == 0) {
            Some(&equal) if cells[equal] == cells[index] => {
                shells[index] = shells[equal];
                continue;
            }
            Some(&holder) if shells[holder] == holder => shells[index] = holder,
            _ => shells[index] = index,
        }
        rings[shells[index]] += 1;
        originals.push(index);
    }
    let feature = |shell: usize| {
        let others = (0..cells.len()).filter(|&other| other != shell && shells[other] == shell);
        ([shell].into_iter().chain(others).collect(), rings[shell])
    };
    (0..cells.len()).filter(|&index| shells[index] == index).map(feature).collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Skylines on a small grid touch, cross and share sides, and their boxes tell little.
    #[test]
    fn contours_nest_as_the_definition_says(
        skylines in prop::collection::vec((0..3u8, 0..3u8, prop::collection::vec(1..5u8, 1..5), any::<bool>()), 1..9),
        exponent in prop::sample::select(vec![0, 0, 0, 0, 0, 0, -1000, 1000]),
    ) {
        let (mut entities, mut cells) = (Vec::new(), Vec::new());
        for (left, bottom, heights, is_reversed) in skylines {
            let (mut ring, mut covered) = (vec![[left, bottom]], 0_u64);
            for (x, &height) in (left..).zip(&heights) {
                ring.extend([[x, bottom + height], [x + 1, bottom + height]]);
                covered |= ((1 << height) - 1) << (8 * x + bottom);
            }
            ring.extend([[left + heights.len() as u8, bottom], [left, bottom]]);
            if is_reversed {
                ring.reverse();
            }
            let points = ring.iter().map(|point| point.map(|value| scaled(value.into(), exponent)));
            entities.push(Polyline::new(points).unwrap().into());
            cells.push(covered);
        }
        prop_assert_eq!(nested(&entities), by_definition(&cells));
    }
}

#[test]
fn entities_are_joined_in_any_order_and_direction() {
    let entities = [
        circle(2.0, 0.5),
        segment([0.0, 1.0], [4.0, 1.0]),
        Arc::from_bulge([0.0, 1.0], [0.0, -1.0], 1.0).unwrap().into(),
        Polyline::new([[4.0, 1.0], [4.0, -1.0], [1.0, -1.0]]).unwrap().into(),
        segment([0.0, -1.0], [1.0, -1.0]),
        segment([4.0, 1.0], [4.0, 1.0]),
    ];
    let assembled = Drawing::new(&entities).assemble().unwrap();
    assert_eq!(summary(&assembled), [(vec![1, 0, 2, 3, 4], 2), (vec![5], 0)]);
    assert_eq!(assembled.open_chains(), []);
    let area = Features::new(assembled.features()).dissolve().unwrap().rows()[0].area();
    assert!((area - 8.0 - std::f64::consts::FRAC_PI_4).abs() < 1e-14, "{area}");
}

#[test]
fn a_third_end_leaves_chains_open() {
    let [a, b, c, d] = [[0.0, 0.0], [4.0, 0.0], [0.0, 4.0], [-1.0, -1.0]];
    let entities = [segment(b, c), segment(a, b), segment(a, c), segment(a, d)];
    let assembled = Drawing::new(&entities).assemble().unwrap();
    let chains: Vec<_> =
        assembled.open_chains().iter().map(|chain| (chain.entities(), chain.ends())).collect();
    let [a, d] = [a, d].map(Point::from);
    assert_eq!(chains, [(&[0, 1, 2][..], [a, a]), (&[3], [a, d])]);
    assert_eq!(summary(&assembled), [0, 1, 2, 3].map(|entity| (vec![entity], 0)));
}

#[test]
fn tangent_contours_nest_though_rounding_makes_them_cross() {
    let bound = scaled(8.0, -40);
    let with_hole = |x: f64| nested(&[circle(0.0, 8.0), circle(x, 1.0)]);
    for x in [7.0 - bound, 7.0, 7.0 + bound] {
        assert_eq!(with_hole(x), [(vec![0, 1], 2)]);
    }
    assert_eq!(with_hole(7.0 + 8.0 * bound), [(vec![0], 1), (vec![1], 1)]);

    // Here the boxes are well inside each other, so the sliver alone decides.
    let triangle = Polyline::new([[-40.0, -30.0], [40.0, -30.0], [40.0, 30.0], [-40.0, -30.0]]);
    let triangle = Curve::from(triangle.unwrap());
    let with_hole = |radius: f64| nested(&[triangle.clone(), circle(5.0, radius)]).len();
    assert_eq!([3.0 + bound, 3.0 + 100.0 * bound].map(with_hole), [1, 2]);
}

#[test]
fn a_contour_that_is_drawn_again_with_other_rounding_counts_once() {
    let near = 1f64.next_up();
    let entities = [circle(0.0, 1.0), circle(0.0, near), circle(1e-16, 1.0), circle(0.0, 0.5)];
    assert_eq!(nested(&entities), [(vec![1, 0, 2, 3], 2)]);
}

#[test]
fn a_contour_that_crosses_itself_holds_what_it_winds_around() {
    let bow = Polyline::new([[-8.0, -8.0], [8.0, 8.0], [8.0, -8.0], [-8.0, 8.0], [-8.0, -8.0]]);
    let entities = [circle(-5.0, 1.0), bow.unwrap().into(), circle(5.0, 1.0)];
    assert_eq!(nested(&entities), [(vec![1, 0, 2], 3)]);
}

#[test]
fn deep_rings_alternate() {
    let ring = |size: f64| frame([-size, -size, size, size]);
    let entities: Vec<_> = (1..=2000).rev().map(f64::from).map(ring).collect();
    let expected: Vec<_> = (0..1000).map(|pair| (vec![2 * pair, 2 * pair + 1], 2)).collect();
    assert_eq!(nested(&entities), expected);
}

#[test]
fn a_tolerance_closes_gaps_and_leaves_closed_entities_alone() {
    let mut entities: Vec<_> = corners([0.0, 0.0, 4.0, 4.0])
        .windows(2)
        .map(|side| segment(side[0], [side[1][0], side[1][1] + 0.001]))
        .collect();
    entities.extend([frame([1.0, 1.0, 4.005, 2.0]), frame([1.0, 2.0, 3.0, 3.0])]);
    assert_eq!(Drawing::new(&entities).assemble().unwrap().open_chains().len(), 4);
    let healed = Drawing::new(&entities).tolerance(Tolerance::new(0.01).unwrap());
    assert_eq!(summary(&healed.assemble().unwrap()), [((0..6).collect(), 3)]);
}

#[test]
fn an_unbounded_entity_is_named() {
    let entities = [circle(0.0, 1.0), Line::implicit(1.0, 0.0, 0.0).unwrap().into()];
    let error = Drawing::new(&entities).assemble().unwrap_err();
    assert_eq!(error, RegionError::Unbounded(CurveId::new(Layer::First, 1)));
}

#[test]
fn a_hole_narrower_than_the_tolerance_is_a_hole_however_often_it_is_drawn() {
    let entities = [frame([-9.0, -9.0, 9.0, 9.0]), circle(0.0, 0.04), circle(0.0, 0.04)];
    let drawing = Drawing::new(&entities).tolerance(Tolerance::new(0.1).unwrap());
    let rings: Vec<_> = summary(&drawing.assemble().unwrap()).iter().map(|each| each.1).collect();
    assert_eq!(rings, [2]);
}
