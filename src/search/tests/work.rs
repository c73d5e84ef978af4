//! How the work grows, by counting it.

use crate::pieces::point::LazyPoint;
use crate::pieces::{PieceId, Pieces};
use crate::planar::FloatSegment;
use crate::search::strategy::sweep::{Entry, Sweep, SweepTraits};
use crate::support::workloads::{CURVED_WORKLOADS, WORKLOADS, Workload, hatch, pencil, short};
use crate::util::threads::Threads;
use crate::{Search, Segment, Shape, Sign, Statistics, Strategy};
use std::cell::Cell;
use std::cmp::Ordering;
use std::ops::ControlFlow;

struct Counting {
    pieces: Pieces,
    calls: Cell<u64>,
}

impl Counting {
    fn ask(&self) -> &Pieces {
        self.calls.set(self.calls.get() + 1);
        &self.pieces
    }
}

impl SweepTraits for Counting {
    fn ends(&self, entry: &Entry) -> [Option<LazyPoint>; 2] {
        self.ask().ends(entry)
    }

    fn compare(&self, a: &LazyPoint, b: &LazyPoint) -> Ordering {
        self.ask().compare(a, b)
    }

    fn is_right_of(&self, point: &LazyPoint, x: f64) -> bool {
        self.ask().is_right_of(point, x)
    }

    fn cached_ends(&self, piece: PieceId) -> FloatSegment {
        self.ask().cached_ends(piece)
    }

    fn side(&self, entry: &Entry, point: &LazyPoint) -> Sign {
        self.ask().side(entry, point)
    }

    fn order_right_of(&self, a: PieceId, b: PieceId, x: f64) -> Ordering {
        self.ask().order_right_of(a, b, x)
    }

    fn order_after(&self, a: PieceId, b: PieceId, point: &LazyPoint) -> Ordering {
        self.ask().order_after(a, b, point)
    }

    fn may_meet_twice(&self, a: &Entry, b: &Entry) -> bool {
        self.pieces.may_meet_twice(a, b)
    }

    fn next_meeting(
        &self,
        below: &Entry,
        above: &Entry,
        is_ahead: impl Fn(&LazyPoint) -> bool,
    ) -> Option<LazyPoint> {
        SweepTraits::next_meeting(self.ask(), below, above, is_ahead)
    }
}

/// The sweep's calls of its geometry, over (n + k) log n. k counts each piece at each meeting.
fn calls_per_unit(segments: &[impl Shape]) -> f64 {
    let geometry =
        Counting { pieces: Pieces::within(segments, &Threads::new(1)), calls: Cell::new(0) };
    let ids: Vec<_> = (0..geometry.pieces.len()).collect();
    let mut sweep = Sweep::new(&geometry, &ids, f64::NEG_INFINITY, f64::INFINITY);
    let mut size = segments.len();
    while let Some(event) = sweep.next_event() {
        size += Some(sweep.handle(event).1.len()).filter(|&members| members > 1).unwrap_or(0);
    }
    geometry.calls.get() as f64 / (size as f64 * (segments.len() as f64).log2())
}

#[test]
fn the_sweep_takes_n_plus_k_log_n_on_every_workload() {
    fn check<C: Shape>(workload: &Workload<C>) {
        let size = (workload.size / 10).min(4000);
        let [small, large] = [size / 8, size].map(|size| calls_per_unit(&(workload.make)(size)));
        assert!(large < 3.0 && large < 1.25 * small, "{}: {small} and {large}", workload.name);
    }
    WORKLOADS.iter().for_each(check);
    CURVED_WORKLOADS.iter().for_each(check);
}

fn statistics(segments: &[Segment], strategy: Strategy) -> Statistics {
    Search::within(segments).strategy(strategy).stream(|_| ControlFlow::Continue(())).unwrap()
}

#[test]
fn auto_keeps_the_index_on_ordinary_input() {
    let statistics = statistics(&short(50_000), Strategy::Auto);
    assert!(statistics.slabs > 4 && statistics.swept_slabs == 0, "{statistics:?}");
    assert!(statistics.candidate_pairs < 4 * statistics.pieces, "{statistics:?}");
}

#[test]
fn auto_gives_up_the_index_early_where_it_is_quadratic() {
    for segments in [hatch(10_000), pencil(10_000)] {
        let statistics = statistics(&segments, Strategy::Auto);
        assert!(statistics.swept_slabs > 0, "{statistics:?}");
        assert!(statistics.candidate_pairs < 20 * statistics.pieces, "{statistics:?}");
    }
    assert_eq!(statistics(&hatch(2000), Strategy::Index).candidate_pairs, 2000 * 1999 / 2);
}

#[test]
fn a_few_long_segments_do_not_slow_the_index() {
    let mut segments = short(50_000);
    let before = statistics(&segments, Strategy::Index).candidate_pairs;
    segments.extend((0..10).map(|i| Segment::new([0.0, f64::from(i)], [1e3, 1e3]).unwrap()));
    assert!(statistics(&segments, Strategy::Index).candidate_pairs < before * 3 / 2);
}

#[test]
fn auto_goes_back_to_the_index_when_the_sweep_finds_nothing_to_report() {
    // All boxes meet, the first layer crosses itself all over, and the layers never meet.
    let diagonal = |from: f64, to: f64| Segment::new([0.0, from], [100.0, 100.0 + to]).unwrap();
    let tangle: Vec<_> = (0..600)
        .map(|i| diagonal(f64::from(i) / 600.0, f64::from(i * 377 % 600) / 600.0))
        .collect();
    let above: Vec<_> =
        (0..600).map(|i| 2.0 + f64::from(i) / 600.0).map(|y| diagonal(y, y)).collect();
    let found = Search::between(&tangle, &above).run().unwrap();
    assert!(found.is_empty() && found.statistics().swept_slabs == 0);
    assert!(found.statistics().candidate_pairs < 4 * 600 * 600);
}
