//! What it costs to move a scene, to scale it, or to add a few curves that do not fit in.

use crate::bench::Bench;
use crate::race::{Counts, Label, Side};
use crate::report::Unit;
use crate::scene::{self, Scene, count_points, figures};
use crate::workloads::{Dice, short, step};
use toleft::{Curve, Ray, Segment};

/// An easting and a northing, in metres.
const SURVEY_ORIGIN: [f64; 2] = [500_000.0, 5_000_000.0];

const FEW: i32 = 10;

/// Prints a row for each of the `changed` scenes.
fn against_plain(bench: &Bench, plain: &Scene, name: &str, changed: &[(String, Scene, Counts)]) {
    let scenes = [plain].into_iter().chain(changed.iter().map(|(_, scene, _)| scene));
    let results = bench.race(scenes.map(|scene| Side::timed(|| count_points(scene.search()))));
    for ((work, _, counts), ours) in changed.iter().zip(&results[1..]) {
        bench.report.row(work, Unit::Time, ours, &Label::baseline(name, *counts), &results[0]);
    }
}

pub fn moved_and_scaled(bench: &Bench) {
    for (name, size) in bench.workloads(scene::names()) {
        let figures = figures(name, size);
        let placed = |scale, offset| {
            Scene::of(figures.iter().map(move |figure| figure.placed(scale, offset)))
        };
        // Moving rounds the numbers, so it may change the answer.
        let changed = [
            (
                format!("`{name}` at survey coordinates"),
                placed(1.0, SURVEY_ORIGIN),
                Counts::Unrelated,
            ),
            (format!("`{name}` times 2^200"), placed(2f64.powi(200), [0.0; 2]), Counts::Same),
            (format!("`{name}` times 2^-200"), placed(2f64.powi(-200), [0.0; 2]), Counts::Same),
        ];
        against_plain(bench, &placed(1.0, [0.0; 2]), "as it is", &changed);
    }
}

pub fn with_outliers(bench: &Bench) {
    for (name, size) in bench.workloads(["short"]) {
        let (plain, mut dice) = (short(size), Dice::new());
        let starts: Vec<_> =
            (0..FEW).map(|i| (dice.point(), dice.angle(), 10f64.powi(6 + i))).collect();
        let with =
            |what: &str, scene| (format!("`{name}` and {FEW} {what}"), scene, Counts::Unrelated);
        let with_segments = |ends: fn(f64) -> [f64; 2]| {
            let extra = starts.iter().map(|&(start, angle, far)| {
                let [a, b] = ends(far).map(|distance| step(start, angle, distance));
                Segment::new(a, b).expect("it is finite")
            });
            Scene::Segments(plain.iter().copied().chain(extra).collect())
        };
        let rays = starts.iter().map(|&(start, angle, _)| {
            Curve::from(Ray::through(start, step(start, angle, 1.0)).expect("it is valid"))
        });
        let with_rays = Scene::Curves(plain.iter().copied().map(Curve::from).chain(rays).collect());
        let changed = [
            with("segments 10^6 to 10^15 long", with_segments(|far| [-far / 2.0, far / 2.0])),
            with("rays", with_rays),
            with("segments 10^6 to 10^15 away", with_segments(|far| [far, far + 1.0])),
        ];
        against_plain(bench, &Scene::Segments(plain), "without them", &changed);
    }
}
