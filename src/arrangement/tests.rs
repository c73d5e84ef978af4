//! An arrangement is a valid planar subdivision, and the same however it is searched.

use super::ids::UNBOUNDED;
use super::{Arrangement, Cell, HalfEdgeId};
use crate::support::floats::seeded;
use crate::support::scenes::{any_scene, curves};
use crate::util::union_find::UnionFind;
use crate::{Curve, Polyline, Shape, Strategy};
use proptest::prelude::*;

impl Arrangement {
    /// Panics unless the half-edges link up, the faces are consistent, and Euler's formula holds.
    /// That formula fails if the order around any vertex is not that of a drawing in the plane.
    fn validate(&self) {
        let graph = &self.graph;
        let (mut arrivals, mut components) =
            (vec![0; 2 * graph.edge_count()], graph.vertex_count());
        let mut connected = UnionFind::new(graph.vertex_count());
        for half in (0..arrivals.len()).map(HalfEdgeId::at) {
            let (next, target) = (graph.next(half), graph.origin(half.twin()));
            arrivals[next.index()] += 1;
            assert_eq!((graph.origin(next), self.left_of(next)), (target, self.left_of(half)));
            assert!(graph.sources(half).next().is_some());
            components -= usize::from(connected.unite(graph.origin(half), target));
        }
        assert!(arrivals.iter().all(|&count| count == 1));
        assert_eq!(graph.vertex_count() + self.face_count(), graph.edge_count() + components + 1);
        let around = self.vertices().map(|vertex| vertex.leaving().count());
        let along = (UNBOUNDED..self.face_count() as u32).map(|face| self.boundary(face).count());
        assert_eq!([around.sum::<usize>(), along.sum()], [arrivals.len(); 2]);

        let mut points: Vec<_> = self.vertices().map(|vertex| vertex.exact()).collect();
        points.sort();
        assert!(points.windows(2).all(|pair| pair[0] != pair[1]));
    }

    fn summary(&self) -> impl PartialEq + std::fmt::Debug + use<> {
        let half_edges = self.half_edges().map(|half| {
            (half.origin().point(), half.next().index(), half.face().index(), half.sources())
        });
        (
            self.vertices().map(|vertex| vertex.point()).collect::<Vec<_>>(),
            half_edges.collect::<Vec<_>>(),
        )
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn it_is_valid_and_the_same_from_every_strategy(scene in any_scene(16)) {
        let mut curves = curves(&scene);
        curves.retain(|curve| curve.bounding_box().is_some());
        let build = |strategy| Arrangement::of(&curves).strategy(strategy).build().unwrap();
        let arrangement = build(Strategy::Brute);
        arrangement.validate();
        for strategy in [Strategy::Sweep, Strategy::Index] {
            prop_assert_eq!(build(strategy).summary(), arrangement.summary());
        }
        for vertex in arrangement.vertices().filter(|vertex| vertex.exact().is_float()) {
            prop_assert_eq!(arrangement.locate(vertex.point()), Some(Cell::Vertex(vertex)));
        }
    }

    /// Walks on a small grid repeat many segments, in both directions and in runs of every length.
    #[test]
    fn each_edge_has_the_curves_that_run_along_it(
        walks in proptest::collection::vec(proptest::collection::vec(0..4_usize, 1..16), 2..8),
    ) {
        let walk = |steps: &Vec<usize>| {
            let moves = steps.iter().map(|&step| [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]][step]);
            let ends = moves.scan([0.0; 2], |at, [x, y]| {
                *at = [at[0] + x, at[1] + y];
                Some(*at)
            });
            Polyline::new([[0.0; 2]].into_iter().chain(ends)).unwrap()
        };
        let walks: Vec<_> = walks.iter().map(walk).collect();
        let arrangement = Arrangement::new(&walks).unwrap();
        arrangement.validate();
        let middles = |walk: &Polyline| -> Vec<_> {
            walk.points().windows(2).map(|step| [step[0].x + step[1].x, step[0].y + step[1].y].map(|sum| sum / 2.0)).collect()
        };
        for middle in walks.iter().flat_map(middles) {
            let Some(Cell::Edge(half)) = arrangement.locate(middle) else { panic!("{middle:?}") };
            let expected = (0..walks.len()).filter(|&index| middles(&walks[index]).contains(&middle));
            prop_assert_eq!(half.sources(), expected.collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_ring_that_meets_nothing_is_one_edge_and_a_hole_of_the_face_around_it() {
    let ring = |x: f64, size: f64| -> Curve {
        Polyline::new([[x, 0.0], [x + size, -size], [x + size, size], [x, 0.0]]).unwrap().into()
    };
    let arrangement =
        Arrangement::new(&[ring(9.0, 1.0), ring(0.0, 20.0), ring(5.0, 1.0), ring(30.0, 1.0)])
            .unwrap();
    arrangement.validate();
    assert_eq!(arrangement.half_edges().len(), 8);
    let holes = |point| match arrangement.locate(point) {
        Some(Cell::Face(face)) => face.holes().flat_map(|hole| hole.sources()).collect::<Vec<_>>(),
        other => panic!("{other:?}"),
    };
    assert_eq!(
        [holes([2.0, 0.0]), holes([25.0, 0.0]), holes([9.5, 0.0])],
        [vec![2, 0], vec![1, 3], vec![]]
    );
}
