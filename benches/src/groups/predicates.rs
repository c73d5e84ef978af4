//! `orient2d` and `incircle`, singly and in batches, against `robust`.

use crate::bench::Bench;
use crate::race::{Counts, Label, Side};
use crate::report::Unit;
use crate::workloads::{Dice, step};
use robust::Coord;
use std::hint::black_box;
use toleft::{Sign, batch};

/// Few enough to stay in the cache, so that memory is not what is timed.
const QUERIES: usize = 1 << 13;

type Query<const N: usize> = [[f64; 2]; N];

/// A name, how often to go through the queries, and how to make one.
type Input<const N: usize> = (&'static str, usize, fn(&mut Dice) -> Query<N>);

type Tally<'a, const N: usize> = &'a dyn Fn(&[Query<N>]) -> usize;

const TURNS: [Input<3>; 3] = [
    ("random", 512, |dice| [(); 3].map(|()| point(dice))),
    ("nearly collinear", 64, |dice| {
        let (a, b, share) = (point(dice), point(dice), dice.between(0.0, 1.0));
        [a, b, [0, 1].map(|i| a[i] + share * (b[i] - a[i]))]
    }),
    // With two bits to spare, a number can be tripled exactly.
    ("collinear", 64, |dice| {
        [(); 3].map(|()| f64::from_bits(number(dice).to_bits() & !3)).map(|x| [x, 3.0 * x])
    }),
];

const CIRCLES: [Input<4>; 3] = [
    ("random", 256, |dice| [(); 4].map(|()| point(dice))),
    ("nearly cocircular", 16, |dice| {
        let (centre, radius) = (point(dice), dice.between(0.1, 1.0));
        [(); 4].map(|()| step(centre, dice.angle(), radius))
    }),
    ("cocircular", 4, |dice| {
        let [x, y] = point(dice);
        [[x, y], [-y, x], [-x, -y], [y, -x]]
    }),
];

/// A product fills its mantissa however small it is, so that differences are seldom exact.
fn number(dice: &mut Dice) -> f64 {
    dice.between(-1.0, 1.0) * dice.between(0.5, 1.0)
}

fn point(dice: &mut Dice) -> [f64; 2] {
    [number(dice), number(dice)]
}

fn coord([x, y]: [f64; 2]) -> Coord<f64> {
    Coord { x, y }
}

pub fn run(bench: &Bench) {
    for input in TURNS {
        compare(
            bench,
            "orient2d",
            input,
            |[a, b, c]| toleft::orient2d(a, b, c),
            batch::orient2d,
            |[a, b, c]| robust::orient2d(coord(a), coord(b), coord(c)),
        );
    }
    for input in CIRCLES {
        compare(
            bench,
            "incircle",
            input,
            |[a, b, c, d]| toleft::incircle(a, b, c, d),
            batch::incircle,
            |[a, b, c, d]| robust::incircle(coord(a), coord(b), coord(c), coord(d)),
        );
    }
}

fn compare<const N: usize>(
    bench: &Bench,
    predicate: &str,
    (input, rounds, make): Input<N>,
    single: impl Fn(Query<N>) -> Option<Sign>,
    batched: impl Fn(&[Query<N>]) -> Vec<Option<Sign>>,
    robust: impl Fn(Query<N>) -> f64,
) {
    let mut dice = Dice::new();
    let queries: Vec<_> = (0..bench.scaled(QUERIES)).map(|_| make(&mut dice)).collect();
    let is_positive = |sign: &Option<Sign>| *sign == Some(Sign::Positive);
    let positives: [Tally<'_, N>; 3] = [
        &|queries| queries.iter().filter(|&&query| robust(query) > 0.0).count(),
        &|queries| queries.iter().map(|&query| single(query)).filter(is_positive).count(),
        &|queries| batched(queries).into_iter().filter(is_positive).count(),
    ];
    let queries = &queries[..];
    let results = bench
        .race(positives.map(|count| {
            Side::timed(move || (0..rounds).map(|_| count(black_box(queries))).sum())
        }));
    let (unit, label) =
        (Unit::Calls(rounds * queries.len()), Label::peer("`robust`", Counts::Same));
    for (module, ours) in ["", "batch::"].iter().zip(&results[1..]) {
        bench.report.row(
            &format!("`{module}{predicate}`, {input}"),
            unit,
            ours,
            &label,
            &results[0],
        );
    }
}
