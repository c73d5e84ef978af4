//! How much work jobs take, by counting points and allocations.

use crate::figures::{polygon, square};
use crate::support::areas::{self, features};
use allocation_counter::measure;
use std::cell::Cell;
use toleft::arrangement::Arrangement;
use toleft::overlay::{Features, How, Rows};
use toleft::region::{Boolean, Operation, RegionError};
use toleft::topology::{Check, Geometry, Rule};
use toleft::{Polyline, Region};

/// The result of a job, and how many vertices all its arrangements have found.
fn counted(
    layer: &[Geometry],
    job: impl FnOnce(Features<'_>) -> Result<Rows, RegionError>,
) -> (Rows, u64) {
    let points = Cell::new(0);
    let rows = job(Features::new(layer).on_progress(|progress| points.set(progress.points)));
    (rows.unwrap(), points.get())
}

#[test]
fn an_ordinary_overlay_makes_one_arrangement() {
    for layers in [areas::parcels(30), areas::blobs(6000)] {
        let rings = layers.iter().flatten().flatten();
        let lines =
            rings.map(|ring| Polyline::new(ring.iter().chain(&ring[..1]).copied()).unwrap());
        let vertices = Arrangement::new(&lines.collect::<Vec<_>>()).unwrap().vertices().len();
        let [a, b] = layers.map(|layer| features(&layer));
        let (rows, points) = counted(&a, |job| job.overlay(&b, How::Union));
        assert!(rows.mending().drift() > 0.0);
        assert!((1000..=vertices as u64).contains(&points), "{points} for {vertices}");
    }
}

#[test]
fn a_coverage_is_dissolved_along_its_outer_boundary_alone() {
    let [mut parcels, _] = areas::parcels(60);
    let mut rng = fastrand::Rng::with_seed(1);
    rng.shuffle(&mut parcels);
    parcels.iter_mut().filter(|_| rng.bool()).for_each(|polygon| polygon[0].reverse());
    let (rows, points) = counted(&features(&parcels), |job| job.dissolve());
    assert_eq!(rows.rows()[0].sources().len(), 3600);
    assert!((4 * 59..2 * 4 * 60).contains(&points), "{points}");
}

/// Cells of a grid are left out, doubled, turned round, grown over their neighbours or tied in knots.
#[test]
fn cancelling_borders_changes_no_union() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..150 {
        let mut cell = || {
            let [x, y] = [(); 2].map(|()| f64::from(rng.u8(..3)));
            let size = if rng.u8(..8) == 0 { 1.5 } else { 1.0 };
            let mut ring = vec![[x, y], [x + size, y], [x + size, y + 1.0], [x, y + 1.0]];
            match rng.u8(..8) {
                0 => ring.swap(0, 1),
                1 => ring = ring.repeat(2),
                2..5 => ring.reverse(),
                _ => {}
            }
            vec![ring]
        };
        let layer = features(&(0..14).map(|_| cell()).collect::<Vec<_>>());
        let regions: Vec<_> = layer.iter().map(|it| Region::try_from(it).unwrap()).collect();
        let result = Features::new(&layer).dissolve_by(|index| index % 2).unwrap();
        assert_eq!(result.invalid(), Features::new(&layer).repair().unwrap().invalid());
        for (first, row) in result.rows().iter().enumerate() {
            let union = Region::combine(Operation::Union, regions.iter().skip(first).step_by(2));
            assert!(row.sources().iter().copied().eq((first..14).step_by(2)));
            assert_eq!(row.area(), union.area());
            assert!((Region::try_from(row.geometry()).unwrap() ^ union).area() < 1e-14);
        }
    }
}

#[test]
fn rings_that_are_far_from_the_other_operand_are_not_arranged() {
    let heap: Vec<_> =
        features(&areas::heap(200)).iter().map(|it| it.try_into().unwrap()).collect();
    let (all, one) = (Region::combine(Operation::Xor, &heap), &heap[0]);
    let run = |operation, operands: [&Region; 2]| {
        let points = Cell::new(0);
        let job = Boolean::of(operation, operands).on_progress(|at| points.set(at.points));
        (job.run().unwrap(), points.get())
    };
    let (union, everywhere) = run(Operation::Union, [one, &all]);
    let (inside, first) = run(Operation::Intersection, [&all, one]);
    let (outside, second) = run(Operation::Difference, [one, &all]);
    assert!(10 * first.max(second) < everywhere, "{first} and {second} of {everywhere}");
    assert!(outside == &union ^ &all && inside == one ^ &outside);
}

#[test]
fn a_small_call_allocates_little() {
    let [a, b] = areas::small(100).map(|layer| features(&layer));
    let counts = measure(|| {
        for (a, b) in a.chunks(1).zip(b.chunks(1)) {
            Features::new(a).overlay_merged(b, How::Intersection).unwrap();
        }
    });
    assert!(counts.count_total < 100 * 90 && counts.bytes_max < 8000, "{counts:?}");
}

#[test]
fn a_large_overlay_takes_little_memory_for_each_side() {
    let [a, b] = areas::parcels(50).map(|layer| features(&layer));
    let mut rows = 0;
    let counts = measure(|| {
        let job = Features::new(&a).threads(1).overlay(&b, How::Intersection);
        rows = job.unwrap().rows().len() as u64;
    });
    let sides = 8 * (a.len() + b.len()) as u64;
    assert!(
        counts.count_total < 5 * rows && counts.bytes_max < 210 * sides,
        "{counts:?} {rows} {sides}"
    );
}

#[test]
fn nested_features_take_memory_in_step_with_their_number() {
    let ring = |size: f64| polygon(&[&square([-size; 2], 2.0 * size)]);
    let nest: Vec<_> = (1..=2000).map(|size| ring(size.into())).collect();
    let (all, core) = ([ring(1e4)], [ring(0.5)]);
    let job = || Features::new(&nest).threads(1);
    let rows = |rows: Result<Rows, RegionError>| rows.unwrap().rows().len();
    let check = Check::features(&nest).rules(&[Rule::Overlaps, Rule::Gaps]).threads(1);
    let jobs: [(&dyn Fn() -> usize, usize); 7] = [
        (&|| rows(job().dissolve_by(|index| index)), 2000),
        (&|| rows(job().overlay(&all, How::Union)), 2001),
        (&|| rows(job().clip(&all)), 2000),
        (&|| rows(job().clip_outside(&core)), 2000),
        (&|| rows(job().split(&core)), 4000),
        (&|| rows(job().repair_coverage(0.0)), 1),
        // The outer 16 make a finding for each pair, and all within them make one.
        (&|| check.clone().run().unwrap().len(), 16 * 15 / 2 + 1),
    ];
    for (job, rows) in jobs {
        // A list of the features over each face would take 12,000 bytes or more for each.
        let counts = measure(|| assert_eq!(job(), rows));
        assert!(counts.bytes_max < 4000 * nest.len() as u64, "{counts:?}");
    }
}
