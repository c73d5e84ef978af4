use crate::support::floats::{exact, nudged, seeded};
use crate::support::scenes::{Sketch, curves, scene};
use crate::support::workloads::{Dice, step};
use proptest::prelude::*;
use toleft::topology::{Grid, Network, Noding, NodingError, Tolerance};
use toleft::{Circle, Convex, Curve, Point, Polyline, Ray, Segment, Sign, orient2d};

fn segments_of(network: &Network) -> Vec<(Segment, &[usize])> {
    let edges = network.edges().iter();
    edges
        .flat_map(|edge| {
            edge.points()
                .windows(2)
                .map(|ends| (Segment::new(ends[0], ends[1]).unwrap(), edge.sources()))
        })
        .collect()
}

/// From predicates alone: no two steps cross, and no vertex is on any step but as a joint of its own
/// edge, or an end of both edges.
fn assert_noded(network: &Network) {
    let steps: Vec<_> =
        segments_of(network).into_iter().map(|(step, _)| [step.start(), step.end()]).collect();
    let holds = |[a, b]: [Point; 2], p: Point| {
        let between = |a: f64, b: f64, p: f64| a.min(b) <= p && p <= a.max(b);
        between(a.x, b.x, p.x) && between(a.y, b.y, p.y) && orient2d(a, b, p) == Some(Sign::Zero)
    };
    for edge in network.edges() {
        for (place, &point) in edge.points().iter().enumerate() {
            let holding: Vec<_> = steps.iter().filter(|&&step| holds(step, point)).collect();
            assert!(holding.iter().all(|step| step.contains(&point)), "{point:?} is inside a step");
            assert!(
                holding.len() == 2 || place == 0 || place == edge.points().len() - 1,
                "{point:?} is no end"
            );
        }
    }
    let parts = |[a, b]: [Point; 2], [p, q]: [Point; 2]| {
        orient2d(a, b, p).unwrap() * orient2d(a, b, q).unwrap() == Sign::Negative
    };
    for (i, &ours) in steps.iter().enumerate() {
        for &theirs in &steps[..i] {
            assert!(ours != theirs && ours != [theirs[1], theirs[0]], "{ours:?} is there twice");
            assert!(!(parts(ours, theirs) && parts(theirs, ours)), "{ours:?} crosses {theirs:?}");
        }
    }
}

fn assert_sound(input: &[Segment], grid: Option<Grid>) {
    let network = grid.into_iter().fold(Noding::of(input), Noding::grid).run().unwrap();
    assert_noded(&network);
    let steps = segments_of(&network);
    for (place, segment) in input.iter().enumerate() {
        let own = steps.iter().filter(|(_, sources)| sources.contains(&place));
        let collapses = network.collapsed().iter().filter(|collapse| collapse.curve() == place);
        assert_ne!(
            own.clone().next().is_some(),
            collapses.clone().next().is_some(),
            "segment {place}"
        );
        let image: Vec<_> = own
            .flat_map(|(step, _)| [step.start(), step.end()])
            .chain(collapses.map(|at| at.point()))
            .collect();
        assert!(image.iter().all(|point| segment.distance(point) <= network.drift()));
        let is_kept =
            |end: Point| image.iter().any(|point| point.distance(&end) <= network.drift());
        assert!(is_kept(segment.start()) && is_kept(segment.end()));
    }
    let lines: Vec<_> = network
        .edges()
        .iter()
        .map(|edge| Polyline::new(edge.points().iter().copied()).unwrap())
        .collect();
    let again = grid.into_iter().fold(Noding::of(&lines), Noding::grid).run().unwrap();
    assert!(again.edges().iter().map(|edge| edge.points()).eq(lines.iter().map(Polyline::points)));
    assert_eq!(again.drift(), 0.0);
}

fn grids(input: &[Segment]) -> [Option<Grid>; 3] {
    let ends = input.iter().flat_map(|segment| [segment.start(), segment.end()]);
    let largest = ends.map(|end| end.x.abs().max(end.y.abs())).fold(5e-324, f64::max);
    let fine = 16.0 * (largest - largest.next_down());
    [None, Grid::ratio(fine, 1.0).ok(), Grid::ratio(largest.max(10.0 * fine), 10.0).ok()]
}

/// Ten segments along one line or through one point, but for rounding and a few ulps.
fn almost_degenerate(dice: &mut Dice, are_concurrent: bool) -> Vec<Segment> {
    let offset = [0.0, 1.0, 5e6][dice.between(0.0, 3.0) as usize];
    let (centre, heading) = (dice.point().map(|part| offset + part / 1000.0), dice.angle());
    let segment = |_| {
        let heading = if are_concurrent { dice.angle() } else { heading };
        let [a, b] = [-1.0, 1.0].map(|way| {
            let reach =
                if are_concurrent { way * dice.between(0.0, 9.0) } else { dice.between(-9.0, 9.0) };
            step(centre, heading, reach).map(|part| nudged(part, dice.between(-2.0, 2.0) as i32))
        });
        Segment::new(a, b).unwrap()
    };
    (0..10).map(segment).collect()
}

#[test]
fn almost_collinear_and_almost_concurrent_segments_are_noded() {
    let mut dice = Dice::new();
    for case in 0..std::env::var("PROPTEST_CASES").map_or(200, |text| text.parse().unwrap()) {
        let input = almost_degenerate(&mut dice, case % 2 == 1);
        grids(&input).into_iter().for_each(|grid| assert_sound(&input, grid));
    }
}

fn chains(sketches: Vec<Sketch>) -> Vec<Sketch> {
    sketches.into_iter().filter(|sketch| matches!(sketch, Sketch::Chain(_))).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn degenerate_scenes_are_noded(sketches in scene(8).prop_map(chains)) {
        let mut input = Vec::new();
        for sketch in &sketches {
            let Sketch::Chain(points) = sketch else { continue };
            input.extend(points.windows(2).map(|ends| Segment::new(ends[0], ends[1]).unwrap()));
        }
        for grid in grids(&input) {
            assert_sound(&input, grid);
            assert_noded(&grid.into_iter().fold(Noding::of(&curves(&sketches)), Noding::grid).run().unwrap());
        }
    }

    #[test]
    fn a_node_is_the_nearest_grid_point_rounded_once(steps in -9999..9999, ulps in -2..3, places in 0..9) {
        let unit = exact(1.0) / exact(10f64.powi(places));
        let x = nudged((f64::from(steps) + 0.5) / 10f64.powi(places), ulps);
        let nearest = toleft::Rational::from((exact(x) / &unit + exact(0.5)).floor() * unit).to_f64();
        let network = Noding::of(&[Segment::new([x, 0.0], [x, 1.0])?]).grid(Grid::decimal(places)?).run()?;
        prop_assert_eq!(network.edges()[0].points(), [Point::new(nearest, 0.0), Point::new(nearest, 1.0)]);
    }
}

#[test]
fn a_polyline_stays_whole_between_nodes_and_a_shared_stretch_comes_once() {
    let line = |points: &[[f64; 2]]| Polyline::new(points.iter().copied()).unwrap();
    let lines = [
        line(&[[0.0, 0.0], [1.0, 1.0], [2.0, 0.0], [6.0, 0.0], [7.0, 1.0], [8.0, 0.0]]),
        line(&[[9.0, 3.0], [7.0, 1.0], [6.0, 0.0], [4.0, 0.0], [4.0, 3.0], [5.0, 3.0]]),
    ];
    let network = Noding::of(&lines).run().unwrap();
    let edges: Vec<_> =
        network.edges().iter().map(|edge| (edge.points().len(), edge.sources())).collect();
    assert_eq!(edges, [(4, &[0][..]), (3, &[0, 1]), (2, &[0]), (2, &[1]), (3, &[1])]);
    assert_eq!((network.drift(), network.grid()), (0.0, None));
}

#[test]
fn a_cell_holds_its_lower_left_corner_and_no_other() {
    let is_bent = |ends: [[f64; 2]; 2]| {
        let input = [
            Segment::new(ends[0], ends[1]).unwrap(),
            Segment::new([0.0, 0.0], [0.0, 0.0].map(|x: f64| x + 0.25)).unwrap(),
        ];
        let network = Noding::of(&input).grid(Grid::decimal(0).unwrap()).run().unwrap();
        network.edges().iter().any(|edge| edge.points().contains(&Point::ORIGIN))
    };
    let diagonals = [
        [[-3.0, 2.0], [2.0, -3.0]],
        [[-2.0, 3.0], [3.0, -2.0]],
        [[-3.0, -2.0], [2.0, 3.0]],
        [[-2.0, -3.0], [3.0, 2.0]],
    ];
    assert_eq!(diagonals.map(is_bent), [true, false, false, false]);
}

#[test]
fn what_cannot_be_noded_is_refused() {
    let (segment, circle) =
        (Segment::new([0.0, 0.0], [3.0, 1.0]).unwrap(), Circle::new([0.0, 0.0], 1.0).unwrap());
    let curves: [Curve; 3] =
        [segment.into(), circle.into(), Ray::along([0.0, 0.0], [1.0, 0.0]).unwrap().into()];
    let flattened =
        |curves, distance| Noding::of(curves).flatten(Tolerance::new(distance).unwrap()).run();
    assert_eq!(Noding::of(&curves).run(), Err(NodingError::Curved(1)));
    assert_eq!(flattened(&curves[..], 0.1), Err(NodingError::Unbounded(2)));
    assert_eq!(flattened(&curves[..], 1e-300), Err(NodingError::TooManyChords(1)));
    let finest = 8.0 * f64::EPSILON;
    assert_eq!(
        Noding::of(&[segment]).grid(Grid::decimal(15).unwrap()).run(),
        Err(NodingError::GridTooFine { finest })
    );

    for (chord, _) in segments_of(&flattened(&curves[1..2], 1e-3).unwrap()) {
        assert!((0.999..0.99999).contains(&chord.distance(&Point::ORIGIN)));
    }
}

#[test]
fn a_grid_prints_as_it_was_read() {
    for text in ["0.001", "0.25", "1/3", "1000", "1e-7", "1e-30", "1.7763568394002505e-15"] {
        assert_eq!(text.parse::<Grid>().unwrap().to_string(), text);
    }
    assert!(
        ["0", "-1", "nan", "1/0", "1e999", "a", ""]
            .iter()
            .all(|text| text.parse::<Grid>().is_err())
    );
}
