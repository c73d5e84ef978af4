//! All intersections, against other libraries and against the least that the job could cost.

use crate::bench::Bench;
use crate::peers::drivers::Driver;
use crate::peers::hilbert;
use crate::race::{Counts, Side};
use crate::report::{Unit, grouped};
use crate::scene::{Figure, Scene, count_points, figures, segments};
use std::hint::black_box;
use toleft::{Point, Segment, Strategy};

/// On the others, every pair of boxes meets, and an index of boxes takes minutes.
const ORDINARY: [&str; 4] = ["short", "long", "clustered", "lattice"];

fn title(name: &str, size: usize) -> String {
    format!("`{name}`, {} curves", grouped(size))
}

fn numbers(segments: &[Segment]) -> Vec<f64> {
    let ends = segments.iter().flat_map(|segment| [segment.start(), segment.end()]);
    ends.flat_map(<[f64; 2]>::from).collect()
}

pub fn against_box_indexes(bench: &Bench) {
    for (name, size) in bench.workloads(ORDINARY) {
        let segments = segments(name, size).expect("it is straight");
        let (numbers, lines) = (numbers(&segments), hilbert::lines(segments.clone()));
        let scene = Scene::Segments(segments);
        let cgal = bench.driver(Driver::CgalSegments, "boxes", &numbers);
        let geos = bench.driver(Driver::GeosSegments, "pairs", &numbers);
        let peers = [
            Some(Side::timed(|| hilbert::count_points(&lines)).peer(hilbert::NAME, Counts::Same)),
            cgal.map(|side| side.peer("CGAL's boxes, exact sort", Counts::Same)),
            geos.map(|side| side.peer("GEOS's noder, pairs only", Counts::Unrelated)),
        ];
        let ours = Side::timed(|| count_points(scene.search()));
        bench.compare(&title(name, size), Unit::Time, ours, peers.into_iter().flatten());
    }
}

/// `lattice` and `pencil` are left out: CGAL 5.5 crashes on the one and takes minutes on the other.
pub fn against_segment_sweep(bench: &Bench) {
    for (name, size) in bench.workloads(["short", "long", "clustered", "hatch"]) {
        let segments = segments(name, size).expect("it is straight");
        let (numbers, work) = (numbers(&segments), title(name, size));
        let Some(cgal) = bench.driver(Driver::CgalSegments, "sweep", &numbers) else { return };
        let scene = Scene::Segments(segments);
        match name {
            "hatch" => against_sweep(bench, &work, &scene, Strategy::Auto, cgal),
            _ => against_sweep(bench, &format!("{work}, `Sweep`"), &scene, Strategy::Sweep, cgal),
        }
    }
}

pub fn against_circle_sweep(bench: &Bench) {
    for (name, size) in bench.workloads(["circles", "mixed"]) {
        let figures = figures(name, size).into_iter();
        let numbers: Vec<_> = figures.clone().flat_map(Figure::record).collect();
        let Some(cgal) = bench.driver(Driver::CgalCircles, "sweep", &numbers) else { return };
        against_sweep(bench, &title(name, size), &Scene::of(figures), Strategy::Auto, cgal);
    }
}

fn against_sweep(bench: &Bench, work: &str, scene: &Scene, strategy: Strategy, cgal: Side<'_>) {
    let cgal = cgal.peer("CGAL's sweep", Counts::Exactly(scene.count_points_that_are_not_ends()));
    let ours = Side::timed(|| count_points(scene.search().strategy(strategy)));
    bench.compare(work, Unit::Time, ours, [cgal]);
}

pub fn against_floor(bench: &Bench) {
    for (name, size) in bench.workloads(ORDINARY.into_iter().chain(["circles"])) {
        let scene = Scene::named(name, size);
        let input = match &scene {
            Scene::Segments(segments) => numbers(segments),
            Scene::Curves(_) => figures(name, size).into_iter().flat_map(Figure::record).collect(),
        };
        let found = scene.search().run().expect("nothing cancels the search");
        let mut output: Vec<_> = found.points().map(|row| row.point()).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut output);
        let floor = Side::timed(|| read_and_sort(&input, &output));
        let floor =
            floor.baseline("one pass over the input, and a sort of the output", Counts::Same);
        let ours = Side::timed(|| count_points(scene.search()));
        bench.compare(&title(name, size), Unit::Time, ours, [floor]);
    }
}

fn read_and_sort(input: &[f64], output: &[Point]) -> usize {
    black_box(black_box(input).iter().fold(0, |all, number| all ^ number.to_bits()));
    let mut points = output.to_vec();
    points.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then_with(|| a.y.total_cmp(&b.y)));
    black_box(points).len()
}
