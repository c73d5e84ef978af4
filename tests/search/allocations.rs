//! What the hot paths ask of the allocator, by counting.

use crate::support::workloads::{circles, clustered, long, short};
use allocation_counter::measure;
use std::hint::black_box;
use std::ops::ControlFlow;
use toleft::{Affine, Curve, Search, Shape, incircle, orient2d};

/// The allocations of a search on this thread, its peak of bytes, and its points.
fn streamed(curves: &[impl Shape]) -> [u64; 3] {
    let mut points = 0;
    let counts = measure(|| {
        let finished = Search::within(curves).threads(1).stream(|batch| {
            points += batch.points().len() as u64;
            ControlFlow::Continue(())
        });
        finished.unwrap();
    });
    [counts.count_total, counts.bytes_max, points]
}

#[test]
fn segments_allocate_by_the_slab() {
    for segments in [short(100_000), clustered(100_000)] {
        let [allocations, bytes, _] = streamed(&segments);
        assert!(allocations < 1000 && bytes < 70 * 100_000, "{allocations} and {bytes}");
    }
}

/// A big integer is an allocation, so this also shows that none is made.
#[test]
fn a_moved_segment_allocates_only_its_path() {
    let (segments, mut moved) = (short(10_000), Vec::with_capacity(10_000));
    let map = Affine::new([0.6, 0.8, -0.8, 0.6, 0.3, 0.1]).unwrap();
    let moving =
        measure(|| moved.extend(segments.iter().map(|&it| Curve::from(it).transformed(&map))));
    let [searching, _, points] = streamed(&moved);
    assert_eq!(points, streamed(&segments)[2]);
    assert!(moving.count_total < 21_000 && searching < 1000, "{moving:?}, {searching}");
}

#[test]
fn a_crossing_of_circles_allocates_nothing() {
    let [allocations, _, points] = streamed(&circles(10_000));
    assert!(points > 30_000 && allocations < 6 * 10_000, "{allocations} for {points}");
}

#[test]
fn a_stream_holds_a_small_part_of_its_points() {
    let [_, bytes, points] = streamed(&long(3000));
    assert!(points > 1_000_000 && bytes < 12_000_000, "{bytes} for {points}");
}

#[test]
fn degenerate_predicates_allocate_nothing() {
    let counts = measure(|| {
        black_box(orient2d([0.1, 0.1], [0.3, 0.3], black_box([0.7, 0.7])));
        black_box(incircle([0.1, 0.2], [0.7, 0.2], [0.7, 0.9], black_box([0.1, 0.9])));
    });
    assert_eq!(counts.count_total, 0);
}
