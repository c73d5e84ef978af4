//! The search's small algorithms, each against the obvious one.

use crate::point::Point;
use crate::search::classify::ranks::{RankPair, judge_each_pair, judge_in_order};
use crate::search::overlap::sets::gather_sets;
use crate::support::floats::{any_float, frame, nudge, seeded};
use crate::util::radix_sort::Sorter;
use proptest::collection::vec;
use proptest::prelude::*;

fn keys() -> impl Strategy<Value = Vec<Point>> {
    (frame(), 0..30_i32).prop_flat_map(|(frame, reach)| {
        let coordinate = prop_oneof![
            60 => (-reach..=reach, nudge()).prop_map(move |(step, ulps)| frame.place(step, ulps)),
            1 => any_float(),
            1 => prop_oneof![Just(f64::INFINITY), Just(f64::NEG_INFINITY)],
        ];
        vec([coordinate.clone(), coordinate].prop_map(Point::from), 0..600)
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_radix_sort_sorts(keys in keys()) {
        let mut order: Vec<usize> = Sorter::default().order(keys.len(), |i| keys[i]).collect();
        prop_assert!(order.is_sorted_by_key(|&i| (keys[i].x, keys[i].y)));
        order.sort_unstable();
        prop_assert!(order.into_iter().eq(0..keys.len()));
    }

    #[test]
    fn each_linked_piece_gets_the_lowest_that_it_can_reach(coincident in vec([5..40_u32, 5..40], 0..30)) {
        let mut lowest: Vec<u32> = (0..40).collect();
        for [a, b] in coincident.repeat(coincident.len()).into_iter().map(|link| link.map(|id| id as usize)) {
            (lowest[a], lowest[b]) = (lowest[a].min(lowest[b]), lowest[a].min(lowest[b]));
        }
        let expected: std::collections::BTreeSet<_> =
            coincident.as_flattened().iter().map(|&id| [lowest[id as usize], id]).collect();
        let mut coincident = coincident;
        gather_sets(&mut coincident);
        prop_assert_eq!(coincident, Vec::from_iter(expected));
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn many_passes_are_judged_like_few(
        chords in vec((0..5_u32, 1..4_u32, any::<bool>()), 0..7),
        two_layers: bool,
    ) {
        let chord = |(from, length, second): (u32, u32, bool)| {
            RankPair { from, to: from + length, second_layer: second && two_layers }
        };
        let mut chords: Vec<_> = chords.into_iter().map(chord).collect();
        let expected = judge_each_pair(&mut chords, two_layers);
        prop_assert_eq!(judge_in_order(&mut chords, two_layers), expected);
    }
}
