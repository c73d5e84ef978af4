//! Each rule for an error bound, against the true error on rung 3: it must hold, and be nearly reached.

use crate::number::shares::{exact, float_below, hard_float, share, worst_share};
use crate::number::*;
use crate::support::floats::scaled;
use fastrand::Rng;

/// Exponents of two operands. After the first two, some result or bound underflows or overflows.
const SIZES: [[i32; 2]; 10] = [
    [40, 40],
    [-70, -67],
    [-490, -490],
    [-540, -530],
    [-1060, 60],
    [60, -1060],
    [-1030, -1030],
    [-1000, 70],
    [510, 513],
    [1023, 1023],
];

/// A rung whose numbers are intervals.
trait Enclosing: Ring + Copy + std::fmt::Debug {
    /// The bits to which it works.
    const BITS: i32;

    /// A number of about 2^`exponent` that is within `radius` of its centre.
    fn random(rng: &mut Rng, exponent: i32, radius: f64) -> Self;

    /// The terms of the centre, and the radius.
    fn claim(self) -> ([f64; 2], f64);

    /// The centre and the radius, unless nothing is claimed.
    fn interval(self) -> Option<[Dyadic; 2]> {
        let ([high, low], radius) = self.claim();
        (high.is_finite() && low.is_finite() && radius.is_finite())
            .then(|| [exact(high) + exact(low), exact(radius)])
    }
}

impl Enclosing for Interval {
    const BITS: i32 = 53;

    fn random(rng: &mut Rng, exponent: i32, radius: f64) -> Self {
        Self::new(hard_float(rng, exponent), radius)
    }

    fn claim(self) -> ([f64; 2], f64) {
        ([self.value, 0.0], self.error())
    }
}

impl Enclosing for DoubleDouble {
    const BITS: i32 = 106;

    fn random(rng: &mut Rng, exponent: i32, radius: f64) -> Self {
        let gap = [53, 53, 53, 55, 110, 1500][rng.usize(..6)];
        Self::new(hard_float(rng, exponent), float_below(rng, (exponent - gap).max(-1500)), radius)
    }

    fn claim(self) -> ([f64; 2], f64) {
        self.parts()
    }
}

/// A number that is exact, slightly uncertain or very uncertain, and the ends of its interval.
fn operand<N: Enclosing>(rng: &mut Rng, exponent: i32) -> (N, [Dyadic; 2]) {
    let radius = match rng.u8(..4) {
        0 => float_below(rng, exponent - N::BITS + 8).abs(),
        1 => float_below(rng, exponent - 2).abs(),
        _ => 0.0,
    };
    let number = N::random(rng, exponent, radius);
    let centre = number.interval().map_or(exact(f64::MAX), |[centre, _]| centre);
    (number, [centre.minus(&exact(radius)), centre + exact(radius)])
}

/// The worst share for an operation that is monotone in each operand, and whose true result is a
/// quotient. For operands of ordinary size, the bound must also be within `spare` times the
/// true error and some roundings: a bound that is far too wide makes a rung useless.
fn check<N: Enclosing>(
    name: &str,
    spare: f64,
    operation: fn(N, N) -> N,
    truth: fn(&Dyadic, &Dyadic) -> [Dyadic; 2],
) -> f64 {
    worst_share(name, 600, |rng| {
        let kind = if rng.bool() { rng.usize(..2) } else { rng.usize(..SIZES.len()) };
        let [(a, ours), (b, theirs)] = SIZES[kind].map(|exponent| operand::<N>(rng, exponent));
        let Some([centre, radius]) = operation(a, b).interval() else {
            assert!(kind >= 2, "no answer for {a:?} and {b:?}");
            return 0.0;
        };
        let (mut worst, mut size) = (0.0_f64, 0.0_f64);
        for [x, y] in [[0, 0], [0, 1], [1, 0], [1, 1]].map(|[i, j]| [&ours[i], &theirs[j]]) {
            let [top, bottom] = truth(x, y);
            worst =
                worst.max(share(&top.minus(&centre.times(&bottom)), &radius.times(&bottom.abs())));
            for [top, bottom] in [truth(x, y), truth(x, &-y.clone())] {
                size = size.max(top.rounded_over(&bottom).abs());
            }
        }
        let excess = radius.rounded() * (1.0 - spare * worst);
        assert!(kind >= 2 || excess <= scaled(size, 5 - N::BITS), "too wide for {a:?} and {b:?}");
        worst
    })
}

fn ring_operations_are_tight<N: Enclosing>(rung: &str) {
    let worst = [
        check::<N>(&format!("{rung} sum"), 1.01, N::add, |a, b| [a.plus(b), 1.into()]),
        check::<N>(&format!("{rung} difference"), 1.01, N::sub, |a, b| [a.minus(b), 1.into()]),
        check::<N>(&format!("{rung} product"), 1.01, N::mul, |a, b| [a.times(b), 1.into()]),
        check::<N>(
            &format!("{rung} doubled"),
            1.01,
            |a, _| -a.doubled(),
            |a, _| [-a.plus(a), 1.into()],
        ),
    ];
    assert!(worst.iter().all(|&share| share > 0.99), "{worst:?}");
}

#[test]
fn an_enclosure_is_as_wide_as_it_must_be() {
    ring_operations_are_tight::<Interval>("enclosure");
    assert!(
        check("enclosure quotient", 1.01, Interval::over, |a, b| [a.clone(), b.clone()]) > 0.99
    );
}

#[test]
fn a_double_is_as_wide_as_it_must_be() {
    ring_operations_are_tight::<DoubleDouble>("double");
    let by_a_float = |a: DoubleDouble, _| a.times_float(-0.3);
    assert!(
        check("double by a float", 1.01, by_a_float, |a, _| [a.times(&exact(-0.3)), 1.into()])
            > 0.99
    );
    assert!(
        check("double quotient", 2.01, DoubleDouble::over, |a, b| [a.clone(), b.clone()]) > 0.6
    );
}

/// Here the operands are exact, so that the bound is the operation's own rounding and nothing else.
#[test]
fn one_rounding_takes_its_whole_bound() {
    fn worst<N: Enclosing>(
        name: &str,
        operation: fn(N, N) -> N,
        truth: fn(Dyadic, Dyadic) -> Dyadic,
    ) {
        let worst = worst_share(name, 200, |rng| {
            let [a, b] = [9, 1].map(|exponent| N::random(rng, exponent, 0.0));
            let [[x, _], [y, _], [centre, radius]] =
                [a, b, operation(a, b)].map(|n| n.interval().unwrap());
            share(&(truth(x, y) - centre), &radius)
        });
        assert!(worst > 0.9, "{name}");
    }
    worst::<Interval>("enclosure, exact sum", |a, b| a + b, |a, b| a + b);
    worst::<Interval>("enclosure, exact product", |a, b| a * b, |a, b| a * b);
    worst::<DoubleDouble>("double, exact sum", |a, b| a + b, |a, b| a + b);
    worst::<DoubleDouble>("double, exact product", |a, b| a * b, |a, b| a * b);
}

#[test]
fn a_number_that_is_lifted_to_a_rung_takes_its_whole_bound() {
    type Lift = fn(&Dyadic) -> Option<[Dyadic; 2]>;
    let lifts: [(_, _, Lift); 4] = [
        ("lifted estimate", 53, |value| {
            let estimate = Filtered::from_dyadic(value);
            Interval::new(estimate.value(), estimate.error()).interval()
        }),
        ("lifted enclosure", 53, |value| Interval::from_dyadic(value).interval()),
        ("lifted double", 106, |value| DoubleDouble::from_dyadic(value).interval()),
        ("lowered double", 53, |value| Interval::from(DoubleDouble::from_dyadic(value)).interval()),
    ];
    for (name, bits, lift) in lifts {
        let worst = worst_share(name, 200, |rng| {
            let exponent = [20, -20, -1000, -1070][rng.usize(..4)];
            let [high, low, rest] =
                [hard_float(rng, 0), hard_float(rng, -54), float_below(rng, -100)].map(exact);
            let value =
                (high + low.times(&exact(1.9_f64.powi(rng.i32(0..2)))) + rest).shifted(exponent);
            let [centre, radius] = lift(&value).unwrap();
            assert!(radius <= Dyadic::power_of_two(exponent + 2 - bits) + exact(2.0 * TINY));
            share(&(value - centre), &radius)
        });
        assert!(worst > 0.9, "{name}");
        assert!(name == "lifted estimate" || lift(&Dyadic::power_of_two(1024)).is_none());
    }
    assert_eq!(
        DoubleDouble::from_dyadic(&(exact(3.0) + exact(1e-99))).parts(),
        ([3.0, 1e-99], 0.0)
    );
    assert!(Interval::from(DoubleDouble::new(1.0, 0.125_f64.powi(20), 0.5)).error() >= 0.5);
}

#[test]
fn an_estimate_is_as_wide_as_it_must_be() {
    fn formula<N: Ring>(kind: usize, [a, b, c, d]: [f64; 4]) -> N {
        let [x, y] = [N::difference(a, b), N::difference(c, d)];
        match kind {
            0 => x,
            1 => N::from_f64(a) + N::from_f64(b),
            2 => N::from_f64(a) * N::from_f64(c),
            3 => x - N::from_f64(d),
            4 => x * y,
            _ => N::from_f64(b) * N::from_f64(d) - x * y,
        }
    }
    for kind in 0..6 {
        let worst = worst_share(&format!("estimate, formula {kind}"), 600, |rng| {
            let [ours, theirs] =
                if rng.bool() { SIZES[0] } else { SIZES[rng.usize(..SIZES.len())] };
            let numbers =
                [ours, ours - 9, theirs, theirs - 9].map(|exponent| hard_float(rng, exponent));
            let (estimate, truth) =
                (formula::<Filtered>(kind, numbers), formula::<Dyadic>(kind, numbers));
            assert!(estimate.certain_sign().is_none_or(|sign| sign == truth.sign()));
            if !estimate.error().is_finite() {
                return 0.0;
            }
            share(&(truth - exact(estimate.value())), &exact(estimate.error()))
        });
        assert!(worst > 0.6, "formula {kind}");
    }
}

/// An estimate of about 2^`exponent` whose error is from a rounding up to more than its size.
fn cancelled(rng: &mut Rng, exponent: i32) -> Filtered {
    let bits = [-60, 20, 48, 50][rng.usize(..4)];
    let (value, large) = (hard_float(rng, exponent), hard_float(rng, exponent + bits));
    match bits {
        ..0 => Filtered::from_f64(value),
        _ => Filtered::from_f64(large) - Filtered::from_f64(large) + Filtered::from_f64(value),
    }
}

#[test]
fn a_quotient_of_estimates_takes_half_of_its_bound() {
    let worst = worst_share("estimate quotient", 600, |rng| {
        let kind = if rng.bool() { rng.usize(..2) } else { rng.usize(..SIZES.len() - 1) };
        let [top, bottom] = SIZES[kind].map(|exponent| cancelled(rng, exponent));
        let [below, above] = top.enclose_quotient(bottom);
        if below.is_infinite() || above.is_infinite() {
            assert!(below < above && (kind >= 2 || !bottom.is_certain()));
            return 0.0;
        }
        let (centre, radius) = (Dyadic::halfway(below, above), Dyadic::halfway(-below, above));
        let ends = |n: Filtered| [-1.0, 1.0].map(|way| exact(n.value()) + exact(way * n.error()));
        let mut worst = 0.0_f64;
        for (x, y) in ends(top).iter().flat_map(|x| ends(bottom).map(|y| (x, y))) {
            worst = worst.max(share(&x.minus(&centre.times(&y)), &radius.times(&y.abs())));
        }
        let excess = radius.rounded() * (1.0 - 2.01 * worst);
        assert!(kind >= 2 || excess <= 8.0 * ROUNDOFF * above.abs(), "{top:?} over {bottom:?}");
        worst
    });
    assert!(worst > 0.49);
    let unsure = Filtered::difference(1.0, -1.0) - Filtered::from_f64(2f64.next_down());
    assert_eq!(
        Filtered::from_f64(1.0).enclose_quotient(unsure),
        [f64::NEG_INFINITY, f64::INFINITY]
    );
}

#[test]
fn a_square_root_takes_up_to_half_of_its_bound() {
    let worst = worst_share("double root", 300, |rng| {
        let exponent = [40, -71, -1000, -1060, 1022][rng.usize(..5)];
        let (square, _) = operand::<DoubleDouble>(rng, exponent);
        let ([high, low], error) = square.parts();
        // The worst case is an interval that reaches almost to zero.
        let error = if rng.u8(..8) == 0 { 0.999 * high.abs() } else { error };
        let square = DoubleDouble::new(high.abs(), low, error);
        let [middle, _] = square.interval().unwrap();
        let [root, radius] = square.sqrt().interval().unwrap();
        let [least, most] = [middle.minus(&exact(error)), middle + exact(error)];
        let holds = |radius: &Dyadic| {
            let [below, above] = [root.minus(radius), root.plus(radius)];
            below.abs() * below <= least && most <= above.power(2)
        };
        assert!(holds(&radius), "{square:?}");
        let allowed = exact(2.1 * (error / high.abs().sqrt())) + root.shifted(-100);
        assert!(exponent < -900 || radius <= allowed, "{square:?}");
        (0..16)
            .map(|i| f64::from(i) / 16.0)
            .rfind(|&part| !holds(&radius.times(&exact(part))))
            .unwrap_or(0.0)
    });
    assert!(worst > 0.4);
    assert_eq!(DoubleDouble::from_f64(2.25).sqrt().as_float(), Some(1.5));
}

#[test]
fn a_divisor_that_may_be_near_zero_gives_no_quotient() {
    for (radius, is_known) in [(0.7, true), (0.75, false), (2.9, false), (5.0, false)] {
        let quotient = DoubleDouble::from_f64(1.0).over(DoubleDouble::new(-3.0, 0.0, radius));
        assert_eq!(quotient.interval().is_some(), is_known, "{radius}");
    }
    for (radius, is_known) in [(1.4, true), (1.5, false), (2.9, false), (5.0, false)] {
        let quotient = Interval::from_f64(1.0).over(Interval::new(-3.0, radius));
        assert_eq!(quotient.interval().is_some(), is_known, "{radius}");
    }
}

#[test]
fn a_sign_is_certain_only_if_zero_is_outside_the_interval() {
    for (value, sign) in [(3.0, Sign::Positive), (-3.0, Sign::Negative)] {
        for (radius, expected) in
            [(0.0, Some(sign)), (2.99, Some(sign)), (3.0, None), (f64::NAN, None)]
        {
            assert_eq!(Interval::new(value, radius).certain_sign(), expected);
            assert_eq!(DoubleDouble::new(value, 0.0, radius).certain_sign(), expected);
        }
        assert_eq!(Filtered::from_f64(value).certain_sign(), Some(sign));
        assert_eq!(DoubleDouble::from_f64(value * 5e307).doubled().certain_sign(), None);
        // An interval that ends at zero.
        let edge = value * SLACK;
        assert_eq!(DoubleDouble::new(edge, 0.0, 3.0).certain_sign(), None);
    }
    assert_eq!(Filtered::from_f64(0.0).certain_sign(), None);
    assert_eq!(Interval::from_f64(0.0).certain_sign(), None);
}

#[test]
fn the_rounding_of_a_bound_is_covered() {
    // Each of these radii is lost when it is added to the first.
    let (radius, terms) = (0.99 * ROUNDOFF, 1000);
    let enclosure =
        (0..terms).fold(Interval::new(0.0, 1.0), |sum, _| sum + Interval::new(0.0, radius));
    let double = (0..terms)
        .fold(DoubleDouble::new(0.0, 0.0, 1.0), |sum, _| sum + DoubleDouble::new(0.0, 0.0, radius));
    let truth = exact(1.0) + exact(radius) * terms.into();
    assert!(truth <= exact(enclosure.error()) && truth <= exact(double.parts().1));
    // A tie loses all of u.
    assert!(Filtered::difference(1.0, -ROUNDOFF).error() >= ROUNDOFF);
}

#[test]
fn the_ends_of_an_enclosure_are_rounded_outwards() {
    let [below, above] = Interval::new(3.0, 0.5).bounds();
    assert!((2.499..2.5).contains(&below) && (3.5..3.501).contains(&above));
    assert_eq!(Interval::new(1e308, 1e308).bounds(), [f64::NEG_INFINITY, f64::INFINITY]);
    assert_eq!(Interval::new(3.0, 1e-30).bounds(), [3f64.next_down(), 3f64.next_up()]);
    assert_eq!(Interval::new(1e300, 1e100).bounds(), [1e300_f64.next_down(), 1e300_f64.next_up()]);
    for (value, radius) in [(f64::NAN, f64::NAN), (f64::INFINITY, f64::INFINITY), (1.0, f64::NAN)] {
        assert_eq!(Interval::new(value, radius).bounds(), [f64::NEG_INFINITY, f64::INFINITY]);
    }
}

#[test]
fn the_greater_of_two_enclosures_holds_the_greater_of_any_of_their_numbers() {
    let (wide, narrow) = (Interval::new(1.0, 4.0), Interval::new(1.0, 0.25));
    for greater in [wide.max(narrow), narrow.max(wide)] {
        assert!(greater.value == 1.0 && (4.0..4.3).contains(&greater.error()));
    }
    assert_eq!(narrow.max(Interval::from_f64(7.0)).value, 7.0);
    assert_eq!(narrow.max(Interval::new(f64::NAN, f64::NAN)).certain_sign(), None);
}

#[test]
fn a_double_rounds_only_if_its_whole_interval_rounds_alike() {
    for high in [1.5, 1.5_f64.next_up(), -6e20, 2.0, 3e-290] {
        for way in [-1.0, 1.0] {
            let neighbour = if way < 0.0 { high.next_down() } else { high.next_up() };
            let half = (neighbour - high) / 2.0;
            for steps in [0, 1, 2, 9, 1 << 40] {
                let low = f64::from_bits(half.to_bits() - steps);
                for error in [0, -10, -40, -52, -53, -54, -200].map(|bits| scaled(half.abs(), bits))
                {
                    let [below, above] = [-error, error]
                        .map(|error| (exact(high) + exact(low) + exact(error)).rounded());
                    let claim = DoubleDouble::new(high, low, error).rounded();
                    assert!(claim.is_none_or(|claim| claim == below && claim == above));
                    assert!(claim.is_some() || steps < 9 || error > (half - low).abs() / 2.0);
                }
            }
        }
    }
    assert_eq!((-DoubleDouble::from_f64(0.0)).rounded().map(f64::to_bits), Some(0));
    assert_eq!(DoubleDouble::from_f64(1e308).doubled().rounded(), None);
}

#[test]
fn a_double_stays_exact_as_long_as_it_can() {
    assert_eq!(DoubleDouble::difference(5.0, 2.0).as_float(), Some(3.0));
    assert_eq!(DoubleDouble::difference(5.0, 1e-30).as_float(), None);
    assert_eq!(DoubleDouble::new(5.0, 0.0, 1e-30).as_float(), None);
    let [zero, small] = [0.0, power_of_two(-480)].map(DoubleDouble::from_f64);
    assert_eq!((small * small).as_float(), Some(TINY));
    assert_eq!((zero * DoubleDouble::new(1e-300, 0.0, 1e-320)).as_float(), Some(0.0));
    assert_eq!(small.times_float(0.0).as_float(), Some(0.0));
    assert!(small.times_float(1e-300).parts().1 > 0.0);
    // The bound itself underflows here.
    let uncertain = DoubleDouble::new(0.0, 0.0, 1e-300);
    assert!((uncertain * small).parts().1 > 0.0 && (small * uncertain).parts().1 > 0.0);
}
