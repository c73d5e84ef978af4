use crate::sketch::{Sketch, chain, rectangle};
use toleft::Cancel;
use toleft::delaunay::{Delaunay, DelaunayError, Input};

/// It has points, constraints to force in, and a crossing.
fn figure() -> Input {
    let lines = vec![chain([[1.0, 1.0], [8.0, 9.0]]), chain([[1.0, 8.0], [9.0, 1.0]])];
    let mut input =
        Sketch { lines, ..Sketch::of_polygon(vec![rectangle([0.0; 2], [10.0; 2])]) }.input();
    input.add_points([[3.0, 3.5], [3.5, 3.0]]);
    input
}

#[test]
fn progress_never_falls_and_ends_at_one() {
    let (input, mut seen) = (figure(), Vec::new());
    let mesh =
        Delaunay::of(&input).max_area(0.005).on_progress(|step| seen.push(step)).run().unwrap();
    assert!(seen.len() > 6 && seen.is_sorted_by(|a, b| a.fraction <= b.fraction));
    let last = seen.pop().unwrap();
    assert_eq!((last.fraction, last.points), (1.0, mesh.vertices().len() as u64));
    assert!(seen.iter().all(|step| step.fraction < 1.0));
}

#[test]
fn every_stage_can_be_cancelled() {
    let input = figure();
    let run = |stop_at: usize| {
        let (cancel, mut calls) = (Cancel::new(), 0);
        let request = Delaunay::of(&input).max_area(0.1).cancel_with(&cancel).on_progress(|_| {
            calls += 1;
            if calls == stop_at {
                cancel.cancel();
            }
        });
        (request.run().err(), calls)
    };
    let (error, all_calls) = run(0);
    assert!(error.is_none() && all_calls > 5);
    for stop_at in 1..all_calls {
        assert_eq!(run(stop_at), (Some(DelaunayError::Cancelled), stop_at));
    }
}

#[test]
fn bad_numbers_are_refused() {
    for site in [[f64::NAN, 0.0, 0.0], [0.0, f64::INFINITY, 0.0], [0.0, 0.0, f64::NEG_INFINITY]] {
        let mut input = Input::new();
        input.add_points([[0.0, 0.0]]).add_line([[1.0, 1.0, 1.0], site]);
        assert_eq!(Delaunay::of(&input).run().unwrap_err(), DelaunayError::NotFinite(2));
    }
    let input = figure();
    for degrees in [-1.0, 30.000_1, f64::NAN] {
        let result = Delaunay::of(&input).min_angle(degrees).run();
        assert_eq!(result.unwrap_err(), DelaunayError::AngleOutOfRange);
    }
    for area in [0.0, -1.0, f64::INFINITY, f64::NAN] {
        let result = Delaunay::of(&input).max_area(area).run();
        assert_eq!(result.unwrap_err(), DelaunayError::AreaOutOfRange);
    }
}

#[test]
fn nested_rings_take_memory_for_their_features_alone_or_are_refused() {
    let ring = |size: u32| rectangle([-f64::from(size); 2], [f64::from(size); 2]);
    let peak = |input: &Input, expected: Result<usize, DelaunayError>| {
        let run = || Delaunay::of(input).threads(1).run().map(|mesh| mesh.triangles().len());
        allocation_counter::measure(|| assert_eq!(run(), expected)).bytes_max
    };
    let mut frames = Input::new();
    (1..=1000).for_each(|i| _ = frames.add_polygon(7, [ring(2 * i + 1), ring(2 * i)]));
    // A list of the rings around each face would take 16 MB.
    assert!(peak(&frames, Ok(8 * 1000)) < 4_000_000);

    // Each of 11,600 faces is covered by 11,600 features or more, which is just over 2^27 in all.
    let mut heap = Input::new();
    for feature in 0..11_600 {
        let (x, y) = (f64::from(feature / 100), f64::from(feature % 100));
        heap.add_polygon(0, [chain([[x, y], [x + 0.5, y], [x, y + 0.5]])]);
        heap.add_polygon(feature as usize, [ring(200)]);
    }
    assert!(peak(&heap, Err(DelaunayError::TooDeeplyNested)) < 40_000_000);
}
