//! Every way of searching gives the answer of brute force.

use crate::pieces::Pieces;
use crate::search::slab::Tuning;
use crate::search::strategy::auto::Auto;
use crate::search::strategy::sweep::Sweep;
use crate::simd::available_levels;
use crate::support::floats::seeded;
use crate::support::scenes::{Answer, any_scene, curves};
use crate::support::workloads::{lattice, mixed};
use crate::util::threads::Threads;
use crate::{Aabb, Curve, Search, Strategy};
use proptest::prelude::{Strategy as _, *};
use proptest::sample::{Index, select};

fn tiny_tuning() -> impl proptest::strategy::Strategy<Value = Tuning> {
    (1..40_usize, 1..200_usize, 0..4_usize, select(available_levels())).prop_map(
        |(least_slab_pieces, most_slab_points, budget, level)| Tuning {
            least_slab_pieces,
            pieces_per_straddler: least_slab_pieces % 2,
            most_slab_points,
            points_per_piece: 0,
            auto: Auto { few_pieces: 0, budget },
            level,
        },
    )
}

/// A box whose corners are points of the answer, so that its sides pass through degeneracies.
fn window_on(answer: &Answer, corners: [Index; 2]) -> Option<Aabb> {
    let points: Vec<_> = answer.points.iter().map(|row| row.0).filter(|p| p.is_finite()).collect();
    (!points.is_empty()).then(|| Aabb::spanning(*corners[0].get(&points), *corners[1].get(&points)))
}

fn search(curves: &[Curve], split: Option<Index>, window: Option<Aabb>) -> Search<'_> {
    let search = match split.map(|split| curves.split_at(split.index(curves.len() + 1))) {
        Some((first, second)) => Search::between(first, second),
        None => Search::within(curves),
    };
    window.into_iter().fold(search, Search::window)
}

/// Enough curves that several threads split them into pieces, with some that have no pieces.
#[test]
fn on_one_thread_and_on_three_for_many_curves() {
    let segments: Vec<Curve> = lattice(9000).into_iter().map(Curve::from).collect();
    let mut curves = mixed(9000);
    curves.insert(5000, Curve::group::<Curve>([]));
    for (first, second) in [(&segments, &curves), (&curves, &segments)] {
        let [one, three] = [1, 3].map(|threads| {
            [Search::within(first), Search::between(first, second)]
                .map(|search| Answer::of(&search.threads(threads).finish()))
        });
        assert!(one == three);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn on_any_strategy_slabs_threads_and_instruction_set(
        scene in any_scene(14),
        split in any::<Option<Index>>(),
        corners in any::<Option<[Index; 2]>>(),
        tiny in tiny_tuning(),
        threads in 1..=3_usize,
    ) {
        let curves = curves(&scene);
        let brute = |window| search(&curves, split, window).strategy(Strategy::Brute).finish();
        let window = corners.and_then(|corners| window_on(&Answer::of(&brute(None)), corners));
        let expected = brute(window);
        for strategy in [Strategy::Auto, Strategy::Sweep, Strategy::Index] {
            for tuning in [Tuning { level: tiny.level, ..Tuning::default() }, tiny] {
                let mut search = search(&curves, split, window).strategy(strategy).threads(threads);
                search.tuning = tuning;
                let found = search.finish();
                prop_assert_eq!(Answer::of(&found), Answer::of(&expected), "{:?}", strategy);
                let by_index = (0..).map_while(|index| found.point(index));
                prop_assert!(by_index.map(|row| row.point()).eq(found.points().map(|row| row.point())));
                prop_assert!(found.points().zip(expected.points()).all(|(a, b)| a.exact() == b.exact()));
            }
        }
    }

    #[test]
    fn the_sweep_line_stays_in_order(scene in any_scene(20)) {
        let pieces = Pieces::within(&curves(&scene), &Threads::new(1));
        let ids: Vec<_> = (0..pieces.len()).collect();
        let mut sweep = Sweep::new(&pieces, &ids, f64::NEG_INFINITY, f64::INFINITY);
        while let Some(event) = sweep.next_event() {
            let (point, _) = sweep.handle(event);
            sweep.check_invariants(&point);
        }
    }
}
