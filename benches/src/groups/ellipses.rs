//! Queries on one pair of ellipses, against the time of an unguarded float quartic.

use crate::bench::Bench;
use crate::peers::quartic::{self, Numbers};
use crate::race::{Counts, Label, Side};
use crate::report::Unit;
use crate::workloads::Dice;
use std::hint::black_box;
use toleft::{Collide, Ellipse, Intersect, Relate};

const PAIRS: usize = 16_384;

type Query = fn(&Ellipse, &Ellipse) -> usize;

fn build(pair: &[Numbers; 2]) -> [Ellipse; 2] {
    pair.map(|[x, y, ax, ay, ratio]| {
        Ellipse::from_axis([x, y], [ax, ay], ratio).expect("it is valid")
    })
}

pub fn run(bench: &Bench) {
    let mut dice = Dice::new();
    let ranges = [(-0.5, 0.5), (-0.5, 0.5), (-1.0, 1.0), (-1.0, 1.0), (0.2, 0.9)];
    let mut numbers = || ranges.map(|(low, high)| dice.between(low, high));
    let numbers: Vec<_> = (0..bench.scaled(PAIRS)).map(|_| [numbers(), numbers()]).collect();
    let built: Vec<_> = numbers.iter().map(build).collect();
    let in_floats = || {
        let mut count = 0;
        for [a, b] in black_box(&numbers) {
            quartic::intersect(a, b, |point| {
                black_box(point);
                count += 1;
            });
        }
        count
    };
    // For the last two, the quartic does another job, and is only a yardstick.
    let yardstick = || Label::baseline("float quartic, all points", Counts::Unrelated);
    let queries: [(&str, Query, Label); 3] = [
        (
            "intersection",
            |a, b| black_box(a.intersection(b)).points().len(),
            Label::peer("float quartic", Counts::Same),
        ),
        ("relate", |a, b| a.relate(b) as usize, yardstick()),
        ("collision", |a, b| usize::from(a.collision(b).depth() > 0.0), yardstick()),
    ];
    for (name, query, label) in queries {
        let results = bench.race([
            Side::timed(in_floats),
            Side::timed(|| built.iter().map(|[a, b]| query(a, b)).sum()),
            Side::timed(|| numbers.iter().map(build).map(|[a, b]| query(&a, &b)).sum()),
        ]);
        for (how, ours) in ["built", "from numbers"].iter().zip(&results[1..]) {
            let work = format!("`{name}` of two ellipses, {how}");
            bench.report.row(&work, Unit::Calls(numbers.len()), ours, &label, &results[0]);
        }
    }
}
