//! Streaming, progress, cancelling and windows, on inputs large enough to have many slabs.

use crate::support::scenes::Answer;
use crate::support::workloads::{CURVED_WORKLOADS, WORKLOADS, Workload, lattice, long, short};
use std::ops::ControlFlow;
use toleft::{Aabb, Cancel, Point, Search, Segment, Shape, Strategy, intersections};

const FAST: [Strategy; 3] = [Strategy::Auto, Strategy::Sweep, Strategy::Index];

#[test]
fn every_workload_has_one_answer() {
    WORKLOADS.iter().for_each(check);
    CURVED_WORKLOADS.iter().for_each(check);

    fn check<C: Shape>(workload: &Workload<C>) {
        let segments = (workload.make)((workload.size / 60).max(300));
        let expected =
            Answer::of(&Search::within(&segments).strategy(Strategy::Brute).run().unwrap());
        assert!(!expected.points.is_empty());
        for (strategy, threads) in FAST.into_iter().zip([3, 2, 1]) {
            let found =
                Search::within(&segments).strategy(strategy).threads(threads).run().unwrap();
            assert!(Answer::of(&found) == expected, "{} with {strategy:?}", workload.name);
        }
    }
}

#[test]
fn a_stream_comes_in_order_and_in_bounded_batches() {
    let segments = long(1800);
    let all = intersections(&segments);
    for strategy in FAST {
        let mut expected = all.points().map(|row| row.point());
        let stream = Search::within(&segments).strategy(strategy).threads(3).stream(|batch| {
            assert!(batch.points().len() < all.points().len() / 4);
            assert!(batch.points().all(|row| Some(row.point()) == expected.next()));
            ControlFlow::Continue(())
        });
        assert!(stream.is_ok() && expected.next().is_none());
    }
}

#[test]
fn progress_rises_to_one() {
    let mut reports = Vec::new();
    let found = Search::within(&short(40_000))
        .on_progress(|progress| reports.push(progress))
        .run()
        .unwrap();
    assert!(reports.len() > 4 && reports[0].fraction < 0.5);
    assert!(reports.is_sorted_by_key(|report| report.fraction));
    let last = reports[reports.len() - 1];
    assert_eq!((last.fraction, last.points), (1.0, found.points().len() as u64));
}

#[test]
fn a_search_stops_when_it_is_told_to() {
    let segments = short(40_000);
    for (strategy, threads) in FAST.into_iter().flat_map(|strategy| [(strategy, 1), (strategy, 3)])
    {
        let search = || Search::within(&segments).strategy(strategy).threads(threads);
        let (cancel, mut calls) = (Cancel::new(), 0);
        let watcher = |_| {
            calls += 1;
            cancel.cancel();
        };
        assert!(search().cancel_with(&cancel).on_progress(watcher).run().is_err());
        let stream = search().stream(|_| {
            calls += 1;
            ControlFlow::Break(())
        });
        assert!(stream.is_err() && calls == 2);
        assert!(search().strategy(Strategy::Brute).cancel_with(&cancel).run().is_err());
    }
}

/// Every worker of the pool is a caller, so none is free to help another.
#[cfg(feature = "parallel")]
#[test]
fn a_search_ends_when_called_from_every_worker_of_a_pool() {
    let segments = short(20_000);
    let expected = Answer::of(&Search::within(&segments).threads(1).run().unwrap());
    for workers in [1, 2] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(workers).build().unwrap();
        let answers = pool.broadcast(|_| Answer::of(&intersections(&segments)));
        assert!(answers.iter().all(|answer| *answer == expected));
    }
}

#[test]
fn a_window_only_filters() {
    let segments = lattice(20_000);
    let window = Aabb::new([30.0, 40.5], [150.5, 60.0]).unwrap();
    let all = Answer::of(&intersections(&segments));
    let found = Answer::of(&Search::within(&segments).window(window).run().unwrap());
    assert!(found.points.iter().eq(all.points.iter().filter(|row| window.contains(row.0))));
    // A lattice stretch that reaches this window has one of these points in it.
    let reaches = |[a, b]: [Point; 2]| {
        let along = |from: f64, to: f64, i: i32| from + (to - from) * f64::from(i) / 48.0;
        (0..=48).any(|i| window.contains([along(a.x, b.x, i), along(a.y, b.y, i)]))
    };
    assert!(
        found
            .overlaps
            .iter()
            .eq(all.overlaps.iter().filter(|row| reaches(row.0.map(Option::unwrap))))
    );
    assert!(found.overlaps.len() > 50);
}

#[test]
fn a_piece_outside_the_window_still_cuts_an_overlap() {
    let level = |from: f64, to: f64| Segment::new([from, 0.0], [to, 0.0]).unwrap();
    let segments = [level(0.0, 100.0), level(0.0, 100.0), level(50.0, 60.0)];
    for strategy in FAST {
        let window = Aabb::new([10.0, -1.0], [20.0, 1.0]).unwrap();
        let found = Search::within(&segments).strategy(strategy).window(window).run().unwrap();
        let ends: Vec<_> = found.overlaps().map(|row| row.end().unwrap().x).collect();
        assert_eq!((found.points().len(), ends), (0, vec![50.0]));
    }
}
