//! Queries on one pair of ellipses, in nanoseconds.

use crate::best_of_runs;
use crate::workloads::Dice;
use toleft::{Collide, Ellipse, Intersect, Relate};

const PAIRS: usize = 16_384;

type Query = fn(&Ellipse, &Ellipse) -> usize;

pub fn run() {
    let mut dice = Dice::new();
    let ranges = [(-0.5, 0.5), (-0.5, 0.5), (-1.0, 1.0), (-1.0, 1.0), (0.2, 0.9)];
    let mut numbers = || ranges.map(|(low, high)| dice.between(low, high));
    let numbers: Vec<_> = (0..PAIRS).map(|_| [numbers(), numbers()]).collect();
    let build = |pair: &[[f64; 5]; 2]| {
        pair.map(|[x, y, ax, ay, ratio]| {
            Ellipse::from_axis([x, y], [ax, ay], ratio).expect("it is valid")
        })
    };
    let built: Vec<_> = numbers.iter().map(build).collect();
    let queries: [(&str, Query); 3] = [
        ("intersection", |a, b| a.intersection(b).points().len()),
        ("relate", |a, b| a.relate(b) as usize),
        ("contact", |a, b| usize::from(a.contact(b).depth() > 0.0)),
    ];
    println!("two ellipses   built, ns   from numbers, ns");
    for (name, query) in queries {
        let reused = best_of_runs(|| built.iter().map(|[a, b]| query(a, b)).sum());
        let fresh = best_of_runs(|| numbers.iter().map(build).map(|[a, b]| query(&a, &b)).sum());
        let [reused, fresh] = [reused, fresh].map(|(_, seconds)| seconds * 1e9 / PAIRS as f64);
        println!("{name:<12} {reused:>11.0} {fresh:>18.0}");
    }
}
