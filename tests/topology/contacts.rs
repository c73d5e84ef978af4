use crate::support::workloads::Dice;
use std::f64::consts::TAU;
use toleft::topology::{Contact, ContactKind, Heal, Proximity, Tolerance};
use toleft::{
    Angle, Arc, Circle, Curve, Ellipse, Fill, Line, Pen, Point, Polyline, Ray, Region, Segment,
};

fn contacts(curves: &[Curve], tolerance: f64) -> Vec<Contact> {
    Proximity::within(curves, Tolerance::new(tolerance).unwrap()).run().unwrap()
}

fn kinds(curves: &[Curve], tolerance: f64) -> Vec<ContactKind> {
    contacts(curves, tolerance).iter().map(Contact::kind).collect()
}

fn segment([x1, y1, x2, y2]: [f64; 4]) -> Curve {
    Segment::new([x1, y1], [x2, y2]).unwrap().into()
}

fn circle(x: f64, y: f64, radius: f64) -> Curve {
    Circle::new([x, y], radius).unwrap().into()
}

#[test]
fn straight_contacts_are_exact_at_any_scale() {
    for scale in [1.0, 2f64.powi(-1000), 2f64.powi(1000)] {
        // The end is exactly 5 from the line.
        let curves = [[-30.0, -40.0, 30.0, 40.0], [-4.0, 3.0, -40.0, 30.0]]
            .map(|ends| segment(ends.map(|end| end * scale)));
        assert_eq!(kinds(&curves, (5.0 * scale).next_down()), []);
        let [touch] = &contacts(&curves, 5.0 * scale)[..] else { panic!("there is one") };
        assert_eq!(
            (touch.kind(), touch.point(), touch.gap()),
            (ContactKind::Touch, Point::new(-4.0 * scale, 3.0 * scale), 5.0 * scale)
        );
    }
}

#[test]
fn each_kind_has_its_point_and_gap() {
    let base = segment([0.0, 0.0, 8.0, 0.0]);
    let row = |other: Curve| {
        let [contact] = &contacts(&[base.clone(), other], 0.25)[..] else { panic!("there is one") };
        (contact.kind(), <[f64; 2]>::from(contact.point()), contact.gap())
    };
    let polyline = |points: &[[f64; 2]]| Polyline::new(points.iter().copied()).unwrap().into();
    assert_eq!(row(segment([8.125, 0.0, 9.0, 0.0])), (ContactKind::End, [8.0, 0.0], 0.125));
    assert_eq!(row(segment([4.0, -0.125, 4.0, 3.0])), (ContactKind::Touch, [4.0, -0.125], 0.125));
    assert_eq!(row(segment([4.0, -1.0, 4.0, 3.0])), (ContactKind::Cross, [4.0, 0.0], 0.0));
    assert_eq!(
        row(polyline(&[[1.0, -1.0], [2.0, 0.0], [2.0, 1.0]])),
        (ContactKind::Cross, [2.0, 0.0], 0.0)
    );
    assert_eq!(
        row(polyline(&[[1.0, 2.0], [2.0, 0.125], [3.0, 2.0]])),
        (ContactKind::Tangent, [2.0, 0.0], 0.125)
    );
    assert_eq!(row(circle(4.0, 1.125, 1.0)), (ContactKind::Tangent, [4.0, 0.0], 0.125));
    assert_eq!(row(circle(4.0, 0.875, 1.0)).0, ContactKind::Tangent);
    assert_eq!(row(circle(4.0, 0.1, 0.1)).0, ContactKind::Overlap);
    assert_eq!(row(circle(4.0, 0.16, 0.1)).0, ContactKind::Tangent);
    assert_eq!(row(segment([6.0, 0.125, 9.0, 0.125])), (ContactKind::Overlap, [8.0, 0.0], 0.125));
    assert_eq!(kinds(&[base, circle(4.0, 0.5, 1.0)], 0.25), [ContactKind::Cross; 2]);
}

#[test]
fn a_fillet_that_misses_is_one_joint() {
    for (size, offset) in [(1.0, 0.0), (1.0, 5e6), (1e200, 0.0), (1e-200, 0.0)] {
        for miss in [-1e-7, 0.0, 1e-7] {
            let fillet = Circle::new([offset, size], size * (1.0 + miss))
                .unwrap()
                .arc(Angle::degrees(270.0).unwrap(), Angle::ZERO);
            // The line comes from either side: a smooth joint, and a cusp.
            for far in [-5.0, 5.0] {
                let curves = [
                    segment([offset + far * size, 0.0, offset, 0.0]),
                    fillet.clone().unwrap().into(),
                ];
                assert_eq!(
                    kinds(&curves, 1e-6 * size),
                    [ContactKind::End],
                    "{size} {offset} {miss} {far}"
                );
            }
        }
    }
}

#[test]
fn conics_that_run_together_overlap_only_if_they_do_all_round() {
    for tolerance in [1e-3, 1e-13] {
        let ellipse = |x: f64, grown: f64| {
            Curve::from(Ellipse::from_axis([x, 0.0], [2.0 + grown, 1.0], 0.5).unwrap())
        };
        assert_eq!(
            kinds(&[circle(0.0, 0.0, 1.0), circle(0.0, 0.0, 1.0 + 0.9 * tolerance)], tolerance),
            [ContactKind::Overlap]
        );
        assert_eq!(
            kinds(&[circle(0.0, 0.0, 1.0), circle(0.0, 0.0, 1.0 + 1.1 * tolerance)], tolerance),
            []
        );
        let off_centre = circle(0.4 * tolerance, 0.4 * tolerance, 1.0 + 0.5 * tolerance);
        assert_eq!(kinds(&[circle(0.0, 0.0, 1.0), off_centre], tolerance), [ContactKind::Tangent]);
        assert_eq!(
            kinds(&[ellipse(0.0, 0.0), ellipse(0.5 * tolerance, 0.0)], tolerance),
            [ContactKind::Overlap]
        );
        assert_eq!(
            kinds(&[ellipse(0.0, 0.0), ellipse(1.05 * tolerance, 0.0)], tolerance),
            [ContactKind::Cross; 2]
        );
    }
}

#[test]
fn unbounded_and_nearly_straight_curves_have_contacts() {
    let line = |y: f64| Curve::from(Line::implicit(0.0, 3.0, y).unwrap());
    assert_eq!(kinds(&[line(0.0), line(1.0), line(3.0)], 0.5), [ContactKind::Overlap]);
    let ray = |y: f64, dx: f64| Curve::from(Ray::along([0.0, y], [dx, 0.0]).unwrap());
    assert_eq!(kinds(&[ray(0.0, 1.0), ray(0.25, -1.0)], 0.5), [ContactKind::End]);
    assert_eq!(kinds(&[ray(0.0, 1.0), ray(0.25, 1.0)], 0.5), [ContactKind::Overlap]);
    let bowed = Curve::from(Arc::from_bulge([-1.0, 3e-12], [1.0, 3e-12], 2.5e-12).unwrap());
    assert_eq!(kinds(&[line(0.0), bowed.clone()], 1e-12), [ContactKind::Tangent]);
    assert_eq!(kinds(&[line(0.0), bowed], 4e-13), []);
}

#[test]
fn no_exact_crossing_is_lost_to_rounding() {
    for y in [-1e-17, 0.0, 1e-17] {
        assert_eq!(
            kinds(&[circle(0.0, 0.0, 1.0), segment([-2.0, y, 2.0, y])], 1e-18),
            [ContactKind::Cross; 2]
        );
    }
    let needle = Ellipse::from_axis([0.0, 0.0], [1.0, 1.0], 1e-17).unwrap().into();
    let found = contacts(&[needle, segment([0.0, -1.0, 0.0, 1.0])], 1e-6);
    assert!(
        found
            .iter()
            .filter(|contact| contact.curves().len() == 2)
            .map(Contact::kind)
            .eq([ContactKind::Cross; 2])
    );
}

#[test]
fn a_region_with_irrational_vertices_has_contacts_and_heals() {
    let disc = Region::new(&circle(0.0, 0.0, 1.0), Fill::EvenOdd).unwrap();
    let corners = [[0.5, -2.0], [3.0, -2.0], [3.0, 2.0], [0.5, 2.0], [0.5, -2.0]];
    let cap = [&disc & &Region::new(&Polyline::new(corners).unwrap(), Fill::EvenOdd).unwrap()];
    let (stub, tolerance) = ([segment([0.0, 0.0, 0.4375, 0.0])], Tolerance::new(0.1).unwrap());
    let found = Proximity::between(&cap, &stub, tolerance).run().unwrap();
    assert_eq!(
        found.iter().map(|it| (it.kind(), it.gap())).collect::<Vec<_>>(),
        [(ContactKind::Touch, 0.0625)]
    );
    let healed = Heal::of(&cap, tolerance).run().unwrap();
    assert!(
        matches!(healed.curves(), [contour] if contour.is_closed()) && healed.changes().is_empty()
    );
}

#[test]
fn two_layers_leave_out_the_contacts_within_each() {
    let first = [segment([0.0, 0.0, 2.0, 2.0]), segment([0.0, 2.0, 2.0, 0.0])];
    let second = [Segment::new([2.0, 2.0625], [5.0, 5.0]).unwrap()];
    let found = Proximity::between(&first, &second, Tolerance::new(0.1).unwrap()).run().unwrap();
    let [contact] = &found[..] else { panic!("{found:?}") };
    let curves: Vec<_> = contact.curves().map(|curve| (curve.layer(), curve.index())).collect();
    assert_eq!(curves, [(toleft::Layer::First, 0), (toleft::Layer::Second, 0)]);
}

/// Points along a curve, at most `STEP` apart.
#[derive(Default)]
struct Samples(Vec<[f64; 2]>);

const STEP: f64 = 0.02;

impl Pen for Samples {
    fn chain(&mut self, points: &[Point]) {
        for [a, b] in points.windows(2).map(|side| [side[0], side[1]]) {
            let steps = ((b.x - a.x).hypot(b.y - a.y) / STEP).ceil();
            let shares = (0..=steps as u32).map(|step| f64::from(step) / steps);
            self.0.extend(shares.map(|t| [a.x + t * (b.x - a.x), a.y + t * (b.y - a.y)]));
        }
    }

    fn arc(&mut self, start: Point, [a, b]: [[f64; 2]; 2], sweep: f64) {
        let steps = (sweep * a[0].hypot(a[1]).hypot(b[0].hypot(b[1])) / STEP).ceil();
        let angles = (0..=steps as u32).map(|step| sweep * f64::from(step) / steps);
        self.0.extend(angles.map(|t| {
            [0, 1].map(|i| [start.x, start.y][i] + a[i] * (t.cos() - 1.0) + b[i] * t.sin())
        }));
    }

    fn ray(&mut self, _: Point, _: [f64; 2]) {
        unreachable!("the curves are bounded");
    }
}

/// The definition, on a raster: floods the pairs of samples that are near, and gives for each
/// connected set how many of the two curves have an end in it.
fn flood(samples: [&Samples; 2], closed: [bool; 2], reach: f64) -> Vec<usize> {
    let [a, b] = samples.map(|samples| &samples.0);
    let sizes = [a.len(), b.len()];
    let is_near =
        |p: &[f64; 2], q: &[f64; 2]| (p[0] - q[0]).powi(2) + (p[1] - q[1]).powi(2) <= reach * reach;
    let mut open: Vec<Vec<bool>> =
        a.iter().map(|p| b.iter().map(|q| is_near(p, q)).collect()).collect();
    let mut sets = Vec::new();
    for first in (0..sizes[0]).flat_map(|i| (0..sizes[1]).map(move |j| [i, j])) {
        let (mut pending, mut has_end, mut is_empty) = (vec![first], [false; 2], true);
        while let Some(at) = pending.pop() {
            if std::mem::take(&mut open[at[0]][at[1]]) {
                is_empty = false;
                for (side, step) in
                    [0, 1].into_iter().flat_map(|side| [(side, 1), (side, sizes[side] - 1)])
                {
                    let mut next = at;
                    next[side] = (at[side] + step) % sizes[side];
                    let leaves = !closed[side] && next[side].abs_diff(at[side]) > 1;
                    has_end[side] |= leaves;
                    pending.extend((!leaves).then_some(next));
                }
            }
        }
        sets.extend((!is_empty).then_some(usize::from(has_end[0]) + usize::from(has_end[1])));
    }
    sets.sort_unstable();
    sets
}

fn random_curve(dice: &mut Dice) -> (Curve, bool) {
    let [a, b, c, d] = [(); 4].map(|()| [dice.between(-0.6, 0.6), dice.between(-0.6, 0.6)]);
    let ellipse = Ellipse::from_axis(a, b, dice.between(0.1, 1.0).powi(2)).unwrap();
    let [from, to] = [(); 2].map(|()| Angle::radians(dice.between(0.0, TAU)).unwrap());
    match dice.between(0.0, 6.0) as u32 {
        0 => (Polyline::new([a, b, c, d]).unwrap().into(), false),
        1 => (Arc::from_bulge(a, b, dice.between(-2.0, 2.0)).unwrap().into(), false),
        2 => (circle(a[0], a[1], b[0].abs()), true),
        3 => (ellipse.arc(from, to).unwrap().into(), false),
        _ => (ellipse.into(), true),
    }
}

#[test]
fn contacts_agree_with_a_flooded_raster() {
    let (mut dice, mut compared) = (Dice::new(), 0);
    let cases = std::env::var("PROPTEST_CASES").map_or(150, |text| text.parse().unwrap());
    for case in 0..cases {
        let [(first, first_is_closed), (second, second_is_closed)] =
            [(); 2].map(|()| random_curve(&mut dice));
        let reach = dice.between(0.08, 0.3);
        let [ours, theirs] = [&first, &second].map(|curve| {
            let mut samples = Samples::default();
            curve.draw(&mut samples);
            samples
        });
        let [narrow, middle, wide] = [-STEP, 0.0, STEP]
            .map(|more| flood([&ours, &theirs], [first_is_closed, second_is_closed], reach + more));
        // The raster is believed only where it does not hang on a step.
        if narrow != wide || narrow != middle {
            continue;
        }
        let found =
            Proximity::between(&[first], &[second], Tolerance::new(reach).unwrap()).run().unwrap();
        assert_eq!(found.len(), wide.len(), "case {case}: {found:?}");
        if found.iter().all(|contact| contact.kind() != ContactKind::Overlap) {
            let ends = |contact: &Contact| {
                [ContactKind::Touch, ContactKind::End]
                    .iter()
                    .position(|&kind| kind == contact.kind())
            };
            let mut ends: Vec<_> =
                found.iter().map(|contact| ends(contact).map_or(0, |place| place + 1)).collect();
            ends.sort_unstable();
            assert_eq!(ends, wide, "case {case}: {found:?}");
        }
        compared += found.len();
    }
    assert!(compared > cases / 3, "only {compared} contacts were compared");
}
