//! Offsets against their definition: a point is in one just when its distance from the input says so.

use crate::figures::{Xy, polygon, square};
use crate::support::floats::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use std::f64::consts::{PI, TAU};
use toleft::overlay::Features;
use toleft::region::{Cap, Join, Offset, OffsetStyle, RegionError, Side};
use toleft::topology::{Geometry, Tolerance};
use toleft::{
    Cancel, Circle, Curve, Ellipse, Fill, Leg, Line, Location, Path, Point, Polyline, Region,
    Segment,
};

/// A leg by its centre and angles, which is not how the library measures it.
struct Plain {
    ends: Option<[Xy; 2]>,
    /// The centre, the radius, the angle of the start, and the sweep.
    arc: Option<(Xy, f64, f64, f64)>,
}

fn gap(a: Xy, b: Xy) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn polar([x, y]: Xy, radius: f64, angle: f64) -> Xy {
    [x + radius * angle.cos(), y + radius * angle.sin()]
}

impl Plain {
    fn of(leg: Leg) -> Self {
        let ends = leg.start().zip(leg.end()).map(|(a, b)| [a.point().into(), b.point().into()]);
        let arc = leg.centre().map(|centre| {
            let (radius, sweep) = (leg.radius().unwrap(), leg.sweep().unwrap());
            (centre.point().into(), radius, leg.angles().unwrap()[0], sweep)
        });
        Self { ends, arc }
    }

    /// The point at a fraction of the leg, and the angle of a normal there.
    fn at(&self, t: f64) -> (Xy, f64) {
        if let Some((centre, radius, start, sweep)) = self.arc {
            return (polar(centre, radius, start + t * sweep), start + t * sweep);
        }
        let [a, b] = self.ends.unwrap();
        ([0, 1].map(|axis| a[axis] + t * (b[axis] - a[axis])), (a[0] - b[0]).atan2(b[1] - a[1]))
    }

    fn distance(&self, p: Xy) -> f64 {
        let to_ends = self.ends.iter().flatten().map(|&end| gap(p, end)).fold(f64::MAX, f64::min);
        if let Some((centre, radius, start, sweep)) = self.arc {
            let angle = (p[1] - centre[1]).atan2(p[0] - centre[0]) - start;
            let is_beside = (angle * sweep.signum()).rem_euclid(TAU) <= sweep.abs();
            return if is_beside { (gap(p, centre) - radius).abs() } else { to_ends };
        }
        let [a, b] = self.ends.unwrap();
        let along = [0, 1].map(|axis| (b[axis] - a[axis]) / gap(a, b));
        let t = ((p[0] - a[0]) * along[0] + (p[1] - a[1]) * along[1]) / gap(a, b);
        if 0.0 < t && t < 1.0 { gap(p, self.at(t).0) } else { to_ends }
    }
}

/// Checks points all over, and points just either side of the distance from each leg and vertex.
fn assert_is_offset(result: &Region, area: &Region, legs: Vec<Leg>, distance: f64) {
    let legs: Vec<_> = legs.into_iter().map(Plain::of).collect();
    let points = legs.iter().flat_map(|leg| [0.0, 0.25, 0.5, 0.75, 1.0].map(|t| leg.at(t).0));
    let size = points.flatten().fold(0.0, |size: f64, part| size.max(part.abs()));
    let (reach, bound) = (distance.abs(), 2f64.powi(-40) * (size + distance.abs()));
    let true_distance = |point| legs.iter().map(|leg| leg.distance(point)).fold(f64::MAX, f64::min);

    let mut rng = fastrand::Rng::with_seed(1);
    for leg in &legs {
        let (inner, normal) = leg.at(rng.f64());
        let spokes = [(inner, normal), (inner, normal + PI), (leg.at(0.0).0, TAU * rng.f64())];
        for (from, angle) in spokes.into_iter().chain([(leg.at(1.0).0, TAU * rng.f64())]) {
            for length in [reach - 1.5 * bound, reach + 1.5 * bound, 2.0 * reach * rng.f64()] {
                let point = polar(from, length, angle);
                let (away, is_in_area) =
                    (true_distance(point), area.locate(point) != Location::Outside);
                if (away - reach).abs() > bound {
                    let wanted = if away < reach { distance > 0.0 } else { is_in_area };
                    assert_eq!(result.locate(point) != Location::Outside, wanted, "at {point:?}");
                }
            }
        }
    }
    for leg in result.legs() {
        let point = leg.point_at(0.3).unwrap().point().into();
        assert!((true_distance(point) - reach).abs() <= bound, "{point:?} is on the boundary");
    }
}

/// A turn, a scale and a shift. Most of them put a lattice's coincidences off by a rounding.
#[derive(Clone, Copy, Debug)]
struct Placement {
    angle: f64,
    scale: f64,
    shift: f64,
}

impl Placement {
    const NONE: Self = Self { angle: 0.0, scale: 1.0, shift: 0.0 };

    fn place(self, [x, y]: Xy) -> Xy {
        let (sin, cos) = self.angle.sin_cos();
        [x * cos - y * sin, x * sin + y * cos].map(|part| (part + self.shift) * self.scale)
    }

    /// Through corners, each with the bulge of the leg that arrives at it.
    fn path(self, corners: &[(Xy, f64)], start: Xy) -> Path {
        let leg =
            |path: Path, &(to, bulge): &(Xy, f64)| path.bulge_to(self.place(to), bulge).unwrap();
        corners.iter().fold(Path::new(self.place(start)).unwrap(), leg)
    }

    fn region(self, corners: &[(Xy, f64)]) -> Region {
        Region::new(&self.path(corners, corners[corners.len() - 1].0), Fill::NonZero).unwrap()
    }

    fn polygon(self, corners: &[Xy]) -> Region {
        self.region(&corners.iter().map(|&corner| (corner, 0.0)).collect::<Vec<_>>())
    }

    /// Ten by six, with corners of radius one.
    fn rounded_box(self) -> Region {
        let ends = [[9, 0], [10, 1], [10, 5], [9, 6], [1, 6], [0, 5], [0, 1], [1, 0]];
        let bulges = [0.0, (PI / 8.0).tan()].into_iter().cycle();
        self.region(&ends.map(|end| end.map(f64::from)).into_iter().zip(bulges).collect::<Vec<_>>())
    }
}

fn placement() -> impl Strategy<Value = Placement> {
    let scale = prop_oneof![3 => Just(1.0), 3 => 0.1..10.0, 1 => select(vec![1e-200, 1e200])];
    (prop_oneof![Just(0.0), 0.0..TAU], scale, select(vec![0.0, 0.0, 0.1, 1e6]))
        .prop_map(|(angle, scale, shift)| Placement { angle, scale, shift })
}

/// Corners on a small lattice. Some are a hair off it, which makes legs far shorter than the distance.
fn corners(bulges: &[f64]) -> impl Strategy<Value = Vec<(Xy, f64)>> + use<> {
    let hair = prop_oneof![8 => Just(0.0), 1 => select(vec![1e-15, 1e-13, -1e-11, 1e-7, -1e-3])];
    let coordinate = (-3..=3, hair).prop_map(|(step, hair)| f64::from(step) + hair);
    vec(([coordinate.clone(), coordinate], select(bulges.to_vec())), 2..7)
}

const BULGES: [f64; 8] = [0.0, 0.0, 0.0, 1.0, -1.0, 0.414_213_562_373_095_03, -0.25, 3.0];

/// Many are a radius or half a width on the lattice.
fn reach() -> impl Strategy<Value = f64> {
    prop_oneof![4 => select(vec![0.5, 1.0, 1.5, 2.0]), 3 => 0.01..3.0, 1 => select(vec![1e-7, 1e6])]
}

fn mitered() -> OffsetStyle {
    OffsetStyle::default().join(Join::Miter)
}

fn assert_near(got: f64, wanted: f64) {
    assert!((got - wanted).abs() <= 1e-9 * wanted.abs(), "{got} is not {wanted}");
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn an_area_grows_and_shrinks_by_the_definition(
        corners in corners(&BULGES), at in placement(), reach in reach(),
    ) {
        let area = at.region(&corners);
        for distance in [reach * at.scale, -reach * at.scale / 2.0] {
            assert_is_offset(&area.offset(distance).unwrap(), &area, area.legs().collect(), distance);
        }
    }

    #[test]
    fn lines_and_points_grow_by_the_definition(
        corners in corners(&BULGES), at in placement(), reach in reach(),
    ) {
        let point = Path::new(at.place([1.0, 0.0])).unwrap();
        let lines = Curve::group([at.path(&corners, [0.0, 0.0]), point]);
        let result = Offset::around(&lines).run(reach * at.scale).unwrap();
        assert_is_offset(&result, &Region::default(), lines.legs().collect(), reach * at.scale);
    }

    /// These take winding numbers where a round offset takes probes, so each checks the other.
    #[test]
    fn a_round_offset_lies_between_a_beveled_and_a_mitered_one(
        corners in corners(&BULGES), at in placement(), reach in 0.1..2.0, way in select(vec![1.0, -0.3]),
    ) {
        let at = Placement { scale: at.scale.clamp(0.1, 10.0), ..at };
        let (area, distance) = (at.region(&corners), way * reach * at.scale);
        let with = |join| Offset::of(&area).style(OffsetStyle::default().join(join)).run(distance);
        let mut nested = [Join::Bevel, Join::Round, Join::Miter].map(|join| with(join).unwrap());
        if way < 0.0 {
            nested.reverse();
        }
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100 {
            let point = at.place([0; 2].map(|_| 10.0 * rng.f64() - 5.0));
            let holds = nested.each_ref().map(|region| region.locate(point) == Location::Inside);
            prop_assert!(holds.is_sorted(), "{holds:?} at {point:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_distance_that_is_a_radius_or_half_a_width_leaves_no_speck(at in placement()) {
        let legs = |region: &Region, distance: f64, style| {
            let result = Offset::of(region).style(style).run(distance * at.scale).unwrap();
            result.contours().map(|contour| contour.legs().len()).collect::<Vec<_>>()
        };
        let round = OffsetStyle::default();
        let plate = at.polygon(&[[0.0, 0.0], [8.0, 0.0], [8.0, 3.0], [0.0, 3.0]]);
        prop_assert_eq!(legs(&plate, 1.0, round), [8]);
        prop_assert_eq!(legs(&plate, 1.0, mitered()), [4]);
        // Two squares, joined by a neck of width two.
        let dumbbell = [[0, 0], [6, 0], [6, 2], [9, 2], [9, 0], [15, 0]];
        let upper = dumbbell.iter().rev().map(|&[x, y]| [x, 6 - y]);
        let dumbbell: Vec<_> = dumbbell.into_iter().chain(upper).map(|it| it.map(f64::from)).collect();
        prop_assert_eq!(legs(&at.polygon(&dumbbell), -1.0, round), [7, 7]);
        prop_assert_eq!(legs(&at.polygon(&dumbbell), -1.0, mitered()).len(), 2);
        for style in [round, mitered()] {
            prop_assert_eq!(legs(&plate, -1.0, style), [4]);
            prop_assert!(legs(&plate, -1.5, style).is_empty() && legs(&plate, -40.0, style).is_empty());
            for (distance, count) in [(1.0, 8), (-0.5, 8), (-1.0, 4), (-2.0, 4)] {
                prop_assert_eq!(legs(&at.rounded_box(), distance, style), [count]);
            }
            prop_assert!(legs(&at.rounded_box(), -3.0, style).is_empty());
            let slot = [([4.0, 0.0], 0.0), ([4.0, 2.0], 1.0), ([0.0, 2.0], 0.0), ([0.0, 0.0], 1.0)];
            prop_assert!(legs(&at.region(&slot), -1.0, style).is_empty());
        }
    }
}

#[test]
fn twenty_offsets_in_a_row_gain_no_legs() {
    let at = Placement { angle: 0.3, scale: 1.0, shift: 100.0 };
    let notched = at.rounded_box() - at.polygon(&[[4.0, 7.0], [5.0, 3.0], [6.5, 7.0]]);
    for (step, start) in [(0.05, notched.clone()), (-0.06, notched), (-0.1, at.rounded_box())] {
        let mut region = start.clone();
        for count in 1..=20 {
            let rounded = region.offset(step).unwrap().rounded().unwrap();
            region = Region::try_from(&rounded).unwrap();
            let at_once = start.offset(step * f64::from(count)).unwrap();
            assert_eq!(region.legs().count(), at_once.legs().count(), "{count} steps of {step}");
            assert_near(region.area(), at_once.area());
        }
    }
    let mut region = at.polygon(&square([0.0, 0.0], 3.0));
    for _ in 0..10 {
        region = region.offset(0.7).unwrap().offset(-0.7).unwrap();
        assert_eq!(region.legs().count(), 4);
    }
    assert_near(region.area(), 9.0);
}

#[test]
fn a_huge_offset_arranges_little_more_than_its_boundary() {
    let mut rng = fastrand::Rng::with_seed(1);
    let spike = |step: i32| polar([0.0; 2], 0.5 + rng.f64(), TAU * f64::from(step) / 1000.0);
    let corners: Vec<_> = (0..1000).map(spike).collect();
    let star = Placement::NONE.polygon(&corners);
    let points = Curve::group(corners.iter().map(|&at| Segment::new(at, at).unwrap()));
    for offset in [Offset::of(&star), Offset::around(&points)] {
        let mut vertices = 0;
        let result = offset.on_progress(|progress| vertices = progress.points).run(1e6).unwrap();
        assert!(vertices <= 20 * result.legs().count() as u64, "{vertices} vertices");
        assert!((result.area() / (PI * 1e12) - 1.0).abs() < 4e-6);
    }
}

#[test]
fn circles_stay_whole_and_keep_their_centres() {
    let disc =
        |radius| Region::new(&Circle::new([0.1, 0.2], radius).unwrap(), Fill::NonZero).unwrap();
    let washer = disc(4.0) - disc(1.0);
    assert!(washer.offset(0.5).unwrap() == disc(4.5) - disc(0.5));
    assert!(washer.offset(1.0).unwrap() == disc(5.0));
    assert!(washer.offset(-1.5).unwrap().is_empty());
    assert!(washer.offset(0.0).unwrap() == washer);
    let pair = Curve::group([0.0, 1.0].map(|x| Path::new([x, 0.0]).unwrap()));
    assert_eq!(Offset::around(&pair).run(1.0).unwrap().legs().count(), 2);
}

#[test]
fn a_crack_inside_an_area_opens_no_hole() {
    let cracks = (1..9).map(f64::from).map(|y| vec![[1.0, y], [9.0, y], [5.0, y.next_up()]]);
    let rings = cracks.chain([square([0.0, 0.0], 10.0).to_vec()]);
    let cracked = Region::from_rings(rings, Fill::EvenOdd).unwrap();
    assert_eq!(cracked.offset(0.1).unwrap().contours().len(), 1);
}

#[test]
fn joins_and_caps_have_their_areas() {
    let bend = Polyline::new([[0.0, 0.0], [4.0, 0.0], [4.0, 3.0]]).unwrap();
    let point = Path::new([1.0, 1.0]).unwrap();
    let cut = mitered().miter_limit(1.0).unwrap();
    let bevel = OffsetStyle::default().join(Join::Bevel);
    let cut_corner = 1.0 - (2f64.sqrt() - 1.0).powi(2);
    let joins =
        [(OffsetStyle::default(), PI / 4.0), (mitered(), 1.0), (bevel, 0.5), (cut, cut_corner)];
    for (style, corner) in joins {
        for (cap, ends) in [(Cap::Round, PI), (Cap::Flat, 0.0), (Cap::Square, 4.0)] {
            let style = style.cap(cap);
            assert_near(
                Offset::around(&bend).style(style).run(1.0).unwrap().area(),
                13.0 + corner + ends,
            );
            assert_near(Offset::around(&point).style(style).run(1.0).unwrap().area(), ends);
        }
    }
    // The band inside a tight arc ends at its centre.
    let arc = Path::new([1.0, 0.0]).unwrap().bulge_to([0.0, 1.0], (PI / 8.0).tan()).unwrap();
    let sector =
        Offset::around(&arc).style(OffsetStyle::default().cap(Cap::Flat)).run(2.0).unwrap();
    assert_near(sector.area(), 9.0 * PI / 4.0);
    assert_eq!(sector.legs().count(), 3);
}

#[test]
fn a_parallel_curve_runs_as_its_line_does() {
    let bend = Polyline::new([[0.0, 0.0], [4.0, 0.0], [4.0, 3.0]]).unwrap();
    let vertices = |distance, side, style| {
        let curve = Offset::around(&bend).style(style).parallel(distance, side).unwrap();
        let legs: Vec<_> = curve.legs().collect();
        let ends = legs.iter().map(Leg::start).chain([legs[legs.len() - 1].end()]);
        ends.map(|end| end.unwrap().point().into()).collect::<Vec<Xy>>()
    };
    let round = OffsetStyle::default();
    assert_eq!(vertices(1.0, Side::Left, round), [[0.0, 1.0], [3.0, 1.0], [3.0, 3.0]]);
    assert_eq!(
        vertices(-1.0, Side::Left, round),
        [[0.0, -1.0], [4.0, -1.0], [5.0, 0.0], [5.0, 3.0]]
    );
    assert_eq!(vertices(1.0, Side::Right, mitered()), [[0.0, -1.0], [5.0, -1.0], [5.0, 3.0]]);
    assert_eq!(vertices(0.0, Side::Right, round), [[0.0, 0.0], [4.0, 0.0], [4.0, 3.0]]);

    let ring = Placement { angle: 1.0, ..Placement::NONE }.rounded_box();
    for (side, distance) in [(Side::Left, -2.0), (Side::Right, 2.0)] {
        let curve = Offset::of(&ring).parallel(2.0, side).unwrap();
        assert_eq!(curve.parts().len(), 1);
        assert_near(
            Region::new(&curve, Fill::Positive).unwrap().area(),
            ring.offset(distance).unwrap().area(),
        );
    }
}

#[test]
fn the_offset_of_an_ellipse_keeps_to_its_tolerance() {
    let ellipse = Ellipse::from_axis([1.0, 2.0], [4.0, 3.0], 0.4).unwrap();
    let region = Region::new(&ellipse, Fill::NonZero).unwrap();
    let style = OffsetStyle::default().fit(Tolerance::new(1e-3).unwrap());
    // The least radius of curvature is 0.8, so the last of these has corners.
    for distance in [2.0, -0.5, -1.5] {
        let result = Offset::of(&region).style(style).run(distance).unwrap();
        assert_eq!(result.contours().len(), 1);
        assert!(result.legs().count() < 300, "{} legs", result.legs().count());
        for leg in result.legs() {
            let point = leg.point_at(0.4).unwrap().point();
            assert!(
                leg.radius().is_some() && (ellipse.signed_distance(point) - distance).abs() <= 1e-3
            );
        }
    }
}

#[test]
fn features_give_a_row_for_each_distance() {
    let line = Geometry::Lines(vec![[[20.0, 0.0], [24.0, 0.0]].into_iter().collect()]);
    let [left, right] = [0.0, 4.0].map(|x| polygon(&[&square([x, 0.0], 4.0)]));
    let features =
        [left, right, Geometry::Collection(vec![line, Geometry::Points(vec![Point::ORIGIN])])];
    let assert_rows = |rows: toleft::overlay::Rows, wanted: &[(&[usize], f64, f64)]| {
        assert_eq!(rows.rows().len(), wanted.len());
        for (row, &(sources, distance, area)) in rows.rows().iter().zip(wanted) {
            assert_eq!((row.sources(), row.distance()), (sources, Some(distance)));
            assert_near(row.area(), area);
        }
    };
    let (round, grown) = (OffsetStyle::default(), 32.0 + PI);
    assert_rows(
        Features::new(&features).offset(&[1.0, -1.0], round).unwrap(),
        &[
            (&[0], 1.0, grown),
            (&[0], -1.0, 4.0),
            (&[1], 1.0, grown),
            (&[1], -1.0, 4.0),
            (&[2], 1.0, 8.0 + TAU),
        ],
    );
    // Features shrink before they are merged, so their common side counts.
    assert_rows(
        Features::new(&features).offset_merged(&[1.0, -1.0, 0.0, -2.0], round).unwrap(),
        &[(&[0, 1, 2], 1.0, 64.0 + TAU), (&[0, 1], -1.0, 8.0), (&[0, 1], 0.0, 32.0)],
    );
    assert_rows(
        Features::new(&features).offset_merged(&[1.0], mitered().cap(Cap::Flat)).unwrap(),
        &[(&[0, 1, 2], 1.0, 68.0)],
    );
    let parallel = Features::new(&features[2..]).parallel(&[1.0], Side::Left, round).unwrap();
    let Geometry::Lines(lines) = parallel.rows()[0].geometry() else { panic!("it is a line") };
    assert_eq!(lines[0].points().unwrap(), [Point::new(20.0, 1.0), Point::new(24.0, 1.0)]);
}

#[test]
fn what_cannot_be_offset_is_refused() {
    let plate = Placement::NONE.rounded_box();
    assert_eq!(plate.offset(f64::NAN).unwrap_err(), RegionError::DistanceNotFinite);
    let huge = Placement { scale: 1e307, ..Placement::NONE }.polygon(&square([0.0; 2], 10.0));
    assert_eq!(huge.offset(1e308).unwrap_err(), RegionError::OutOfRange);
    assert!(mitered().miter_limit(0.0).is_err());

    let endless = Curve::from(Line::implicit(1.0, 0.0, 1.0).unwrap());
    let features = [polygon(&[&square([0.0; 2], 1.0)]), endless.into()];
    let error = Features::new(&features).offset_merged(&[1.0], OffsetStyle::default()).unwrap_err();
    assert!(matches!(error, RegionError::Unbounded(feature) if feature.index() == 1));

    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(
        Offset::of(&plate).cancel_with(&cancel).run(1.0).unwrap_err(),
        RegionError::Cancelled
    );
}
