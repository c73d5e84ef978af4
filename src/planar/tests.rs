//! The filters on segments against exact rationals.

use super::{ExactPoint, FloatSegment, Meet, SupportLine, crossing};
use crate::number::Sign;
use crate::planar::exact::float_segment::simd::Triage;
use crate::point::Point;
use crate::support::floats::{any_float, exact, exponent, frame, nudge, nudged, scaled, seeded};
use num_traits::ToPrimitive;
use proptest::array::{uniform4, uniform8};
use proptest::prelude::*;

fn segments([a, b, c, d, e, f, g, h]: [f64; 8]) -> (FloatSegment, FloatSegment) {
    let segment = |x1, y1, x2, y2| FloatSegment::between(Point::new(x1, y1), Point::new(x2, y2));
    (segment(a, b, c, d), segment(e, f, g, h))
}

fn segment_pairs() -> impl Strategy<Value = (FloatSegment, FloatSegment)> {
    let on_lattice = frame().prop_flat_map(|frame| {
        uniform8((-4..=4, nudge()).prop_map(move |(step, ulps)| frame.place(step, ulps)))
    });
    // Nearly parallel segments stretch the bound to, and past, what it can certify.
    let slender = (uniform4(-1.0..1.0), uniform4(-1.0..1.0), -56..0, exponent()).prop_map(
        |(ends, shifts, gap, exponent): ([f64; 4], [f64; 4], _, _)| {
            std::array::from_fn(|i| {
                let shift = if i < 4 { 0.0 } else { scaled(shifts[i % 4], gap) };
                scaled(ends[i % 4] + shift, exponent)
            })
        },
    );
    // The diagonals of a box cross half-way between two floats, or within a hair of that.
    let diagonals = (uniform4(any_float()), nudge())
        .prop_map(|([x1, y1, x2, y2], ulps)| [x1, y1, x2, y2, x1, y2, x2, nudged(y1, ulps)]);
    prop_oneof![on_lattice, slender, diagonals, uniform8(any_float())].prop_map(segments)
}

fn nearest_crossing(a: &FloatSegment, b: &FloatSegment) -> Point {
    let [p, q, r, s] = [a.start, a.end, b.start, b.end].map(|end| [exact(end.x), exact(end.y)]);
    let height =
        |at: &[_; 2]| (&s[0] - &r[0]) * (&at[1] - &r[1]) - (&s[1] - &r[1]) * (&at[0] - &r[0]);
    let (from, to) = (height(&p), height(&q));
    [0, 1]
        .map(|axis| ((&q[axis] * &from - &p[axis] * &to) / (&from - &to)).to_f64().unwrap())
        .into()
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn a_contact_that_is_certain_is_exact((a, b) in segment_pairs()) {
        let ([from, to], is_certain) = a.contact(&b);
        let meet = if to.precedes(from) { Meet::Apart } else if from == to { Meet::At(from) } else { Meet::Overlap(from, to) };
        prop_assert!(!is_certain || meet == a.meet(&b), "{meet:?}");
    }

    #[test]
    fn every_stage_of_a_crossing_is_correctly_rounded((a, b) in segment_pairs()) {
        let meet = a.meet(&b);
        let Triage { apart, cross } = a.triage(&b);
        prop_assert!((!apart || meet == Meet::Apart) && (!cross || meet == Meet::Crossing));
        if meet == Meet::Crossing {
            let nearest = nearest_crossing(&a, &b);
            let (by_hand, certain) = crossing::by_hand(&a, &b);
            prop_assert!(!certain || by_hand == nearest);
            prop_assert!(crossing::on_rung_two(&a, &b).is_none_or(|point| point == nearest));
            prop_assert_eq!(ExactPoint::crossing(a.support_line(), b.support_line()).point(), nearest);
        }
    }

    #[test]
    fn the_first_stage_settles_ordinary_crossings(numbers in uniform8(1.0..1000.0)) {
        let (a, b) = segments(numbers);
        let Triage { apart, cross } = a.triage(&b);
        prop_assert!(apart || (cross && crossing::by_hand(&a, &b).1));
    }
}

#[test]
fn a_half_way_crossing_is_settled_on_rung_two() {
    let (left, right) = (1.1, 1.9_f64.next_up());
    let (a, b) = segments([left, 1.2, right, 1.7, left, 1.7, right, 1.2]);
    assert_ne!(exact(left) + exact(right), exact(left + right), "the middle is a tie");
    assert!(!crossing::by_hand(&a, &b).1);
    assert_eq!(crossing::on_rung_two(&a, &b), Some(nearest_crossing(&a, &b)));
}

proptest! {
    #![proptest_config(seeded(300))]

    /// The ends fill the range of machine integers. The lines are anywhere, or all nearly through one point.
    #[test]
    fn crossings_that_round_alike_are_in_the_order_of_their_rationals(
        ends in uniform4(uniform4(-1.0..1.0_f64)),
        misses in proptest::option::of(uniform4(-1..=1)),
        exponent in prop_oneof![Just(0), Just(-900), Just(900)],
    ) {
        let lines = [0, 1, 2, 3].map(|i| {
            let [x, y, u, v] = ends[i].map(|part| scaled(1.5 * part.signum() + part / 2.1, exponent));
            let end = misses.map_or(Point::new(u, v), |misses| Point::new(-x, nudged(-y, misses[i])));
            SupportLine::Through(Point::new(x, y), end)
        });
        prop_assume!(lines.chunks(2).all(|pair| pair[0].turn(&pair[1]) != Sign::Zero));
        // Both are said to round to the origin, so that only exact arithmetic can part them.
        let crossing = |i: usize| ExactPoint::crossing_at(Point::ORIGIN, lines[i].clone(), lines[i + 1].clone());
        let (p, q) = (crossing(0), crossing(2));
        prop_assert_eq!(p.cmp(&q), p.to_rational().cmp(&q.to_rational()));
    }
}
