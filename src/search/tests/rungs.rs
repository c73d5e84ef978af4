//! Which rung settles the decisions of a search. `--nocapture` prints the percentages.

use crate::number::Rung;
use crate::support::workloads::{CURVED_WORKLOADS, WORKLOADS, Workload};
use crate::{Search, Segment, Shape};

/// The decisions of each rung, and the number of pieces and points.
fn decisions(curves: &[impl Shape]) -> ([u64; 3], u64) {
    Rung::take_counts();
    let found = Search::within(curves).threads(1).run().unwrap();
    (Rung::take_counts(), found.statistics().pieces + found.points().len() as u64)
}

fn sample<C>(workload: &Workload<C>) -> Vec<C> {
    (workload.make)((workload.size / 5).min(20_000))
}

#[test]
fn no_workload_needs_big_integers_or_many_decisions() {
    fn check<C: Shape>(workload: &Workload<C>) {
        let (counts @ [_, wide, big], size) = decisions(&sample(workload));
        let (name, all) = (workload.name, counts.iter().sum::<u64>());
        let percentages = counts.map(|count| 100.0 * count as f64 / all as f64);
        println!(
            "{name}: {:.1} for each piece and point; {percentages:.3?} %",
            all as f64 / size as f64
        );
        // The sweep takes these two, and compares each piece about log n times.
        let most = match name {
            "hatch" => [25, 1],
            "pencil" => [30, 10],
            _ => [8, 3],
        };
        let is_within = all <= most[0] * size && wide <= most[1] * size && 1000 * big <= all;
        assert!(is_within, "{name}: {counts:?} for {size}");
    }
    WORKLOADS.iter().for_each(check);
    CURVED_WORKLOADS.iter().for_each(check);
}

#[test]
fn moving_or_scaling_a_scene_needs_no_higher_rung() {
    for workload in &WORKLOADS {
        let segments = sample(workload);
        let ([_, wide, big], size) = decisions(&segments);
        for (scale, offset) in [(1.0, 5_400_000.0), (2f64.powi(200), 0.0), (2f64.powi(-200), 0.0)] {
            let index = |point: crate::Point| {
                [point.x, point.y].map(|component| component * scale + offset)
            };
            let moved: Vec<_> = segments
                .iter()
                .flat_map(|segment| Segment::new(index(segment.start()), index(segment.end())))
                .collect();
            let (counts, _) = decisions(&moved);
            assert!(
                counts[1] <= wide + wide / 10 && counts[2] <= big + size / 1000,
                "{} at {scale:e}: {counts:?}",
                workload.name
            );
        }
    }
}
