use crate::support::floats::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::BTreeSet;
use toleft::topology::{Grid, Network, Noding};
use toleft::{Point, Polyline};

fn line(points: &[[f64; 2]]) -> Polyline {
    Polyline::new(points.iter().copied()).unwrap()
}

fn key(point: Point) -> [u64; 2] {
    [point.x, point.y].map(f64::to_bits)
}

fn degrees(network: &Network) -> Vec<usize> {
    network.nodes().iter().map(|node| node.degree()).collect()
}

/// Each step of each edge that a curve runs along, in the curve's direction.
fn steps_of(network: &Network, curve: usize) -> BTreeSet<[[u64; 2]; 2]> {
    let edges = network.edges().iter().filter(|edge| edge.sources().contains(&curve));
    let steps = edges.flat_map(|edge| {
        let from = usize::from(edge.reversed().contains(&curve));
        edge.points().windows(2).map(move |step| [key(step[from]), key(step[1 - from])])
    });
    steps.collect()
}

#[test]
fn an_edge_names_its_nodes_and_the_sources_that_run_against_it() {
    let lines = [
        line(&[[0.0, 0.0], [4.0, 0.0]]),
        line(&[[4.0, 0.0], [2.0, 0.0]]),
        line(&[[4.0, 0.0], [5.0, 1.0], [5.0, 0.0], [4.0, 0.0]]),
        line(&[[4.0, 0.0], [5.0, 0.0], [5.0, 1.0], [4.0, 0.0]]),
    ];
    let network = Noding::of(&lines).run().unwrap();
    let edges: Vec<_> =
        network.edges().iter().map(|edge| (edge.nodes(), edge.reversed())).collect();
    assert_eq!(edges, [([0, 1], &[][..]), ([1, 2], &[1]), ([2, 2], &[3])]);
    assert_eq!(degrees(&network), [1, 2, 3]);
}

#[test]
fn neither_a_crossing_nor_a_grid_joins_two_levels() {
    let lines = [
        line(&[[-2.0, 0.0], [0.25, 0.0], [2.0, 0.0]]),
        line(&[[0.0, -2.0], [0.0, 2.0]]),
        line(&[[0.0, 0.0], [2.0, 2.0]]),
    ];
    for grid in [None, Grid::decimal(0).ok()] {
        let noding = Noding::of(&lines).levels(&[7, 7]);
        let network = grid.into_iter().fold(noding, Noding::grid).run().unwrap();
        assert_eq!(degrees(&network), [1, 4, 1, 1, 1, 1, 1]);
        assert_eq!(network.nodes()[1].point(), network.nodes()[5].point());
    }
}

#[test]
fn junctions_that_a_grid_moves_to_one_point_are_one_node() {
    let lines = [
        line(&[[-3.0, 0.0], [0.1, 0.0], [0.2, 0.0], [3.0, 0.0]]),
        line(&[[0.1, 0.0], [0.0, 3.0]]),
        line(&[[0.2, 0.0], [0.0, -3.0]]),
    ];
    let network = Noding::of(&lines).levels(&[0, 1, 2]).grid(Grid::decimal(0).unwrap()).run();
    assert_eq!(degrees(&network.unwrap()), [1, 4, 1, 1, 1]);
}

/// Lines on a small lattice, which often share vertices and stretches, each with a level.
fn streets() -> impl Strategy<Value = Vec<(Polyline, usize)>> {
    let point = (0..5, 0..5).prop_map(|(x, y)| [f64::from(x), f64::from(y)]);
    let points = vec(point, 2..5).prop_filter("a line", |points| points[0] != points[1]);
    vec((points.prop_map(|points| line(&points)), 0..3usize), 1..7)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn levels_are_noded_alone_and_joined_at_just_their_common_vertices(streets in streets()) {
        let (lines, levels): (Vec<_>, Vec<_>) = streets.into_iter().unzip();
        let network = Noding::of(&lines).levels(&levels).run()?;
        let on = |level: usize| lines.iter().zip(&levels).filter(move |(_, own)| **own == level);
        let is_given = |level, point| on(level).any(|(line, _)| line.points().contains(&point));
        let mut ends = Vec::new();
        for edge in network.edges() {
            let (level, points) = (levels[edge.sources()[0]], edge.points());
            prop_assert!(edge.sources().iter().all(|&source| levels[source] == level));
            let is_shared = |point| (0..3).any(|other| other != level && is_given(other, point));
            let inner = &points[1..points.len() - 1];
            prop_assert!(!inner.iter().any(|&point| is_given(level, point) && is_shared(point)));
            for (node, point) in edge.nodes().into_iter().zip([points[0], points[points.len() - 1]]) {
                prop_assert_eq!(network.nodes()[node].point(), point);
                ends.push((node, point, level));
            }
        }
        for &(node, point, level) in &ends {
            let degree = ends.iter().filter(|end| end.0 == node).count();
            prop_assert_eq!(network.nodes()[node].degree(), degree);
            for &(other, _, other_level) in ends.iter().filter(|end| end.1 == point) {
                let is_junction = is_given(level, point) && is_given(other_level, point);
                prop_assert_eq!(node == other, level == other_level || is_junction);
            }
        }
        for curve in (0..lines.len()).filter(|_| network.grid().is_none()) {
            let alone: Vec<_> = on(levels[curve]).map(|(line, _)| line).collect();
            let place = levels[..curve].iter().filter(|&&level| level == levels[curve]).count();
            let undirected = |network: &Network, curve| {
                let steps = steps_of(network, curve).into_iter();
                steps.map(|[a, b]| [a.min(b), a.max(b)]).collect::<BTreeSet<_>>()
            };
            prop_assert_eq!(undirected(&network, curve), undirected(&Noding::of(&alone).run()?, place));
        }
    }

    #[test]
    fn the_edges_of_a_segment_lead_from_its_start_to_its_end(streets in streets()) {
        let segments: Vec<_> = streets.iter().map(|(line, _)| Polyline::new(line.points()[..2].to_vec()).unwrap()).collect();
        let network = Noding::of(&segments).run()?;
        for (curve, segment) in segments.iter().enumerate() {
            let (mut steps, mut here) = (steps_of(&network, curve), key(segment.points()[0]));
            while let Some(step) = steps.iter().find(|step| step[0] == here).copied() {
                steps.remove(&step);
                here = step[1];
            }
            prop_assert_eq!((here, steps.len()), (key(segment.points()[1]), 0));
        }
    }
}
