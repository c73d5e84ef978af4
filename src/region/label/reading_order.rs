//! The order in which many features go into an arrangement, where that is free to choose.
//!
//! Edges and faces are numbered along the curves, and the walks through them go from neighbour to
//! neighbour. If features come in no spatial order, nearly every step of such a walk misses the cache.

use crate::planar::Geometry;
use crate::point::Point;
use crate::util::scatter::scatter;
use crate::util::threads::Threads;
use crate::util::z_order::ZOrder;

/// Up to this many features keep their order, since their arrangement is likely to fit in the cache.
const FEW_FEATURES: usize = 1 << 12;

/// This many features are compared with their successors, to see if there is an order already.
const SAMPLES: usize = 64;

/// Two points are near if their keys agree in this many bits, which makes 8 by 8 cells.
const NEAR_BITS: u32 = 6;

/// Sorts the indices of features by where they are, if they are many and most are far from the next.
pub(super) fn sort(indices: &mut [usize], features: &[Geometry], threads: &Threads) {
    let place = |rank: usize| place_of(&features[indices[rank]]);
    if indices.len() <= FEW_FEATURES || are_mostly_near_the_next(indices.len(), place) {
        return;
    }
    let places = threads.map(indices.len(), place);
    let order = ZOrder::over(places.iter().flatten().copied());
    let key = |(place, &index): (Option<Point>, &usize)| {
        let index = u32::try_from(index).expect("fewer than 2^32 features");
        u64::from(place.map_or(0, |place| order.key(place))) << 32 | u64::from(index)
    };
    let mut keys: Vec<_> = places.into_iter().zip(&*indices).map(key).collect();
    threads.sort(&mut keys);
    indices.iter_mut().zip(keys).for_each(|(index, key)| *index = key as u32 as usize);
}

fn are_mostly_near_the_next(count: usize, place: impl Fn(usize) -> Option<Point>) -> bool {
    let ranks = (0..SAMPLES).map(|sample| scatter(sample) % (count - 1));
    let pairs: Vec<_> = ranks.filter_map(|rank| Some([place(rank)?, place(rank + 1)?])).collect();
    let order = ZOrder::over(pairs.as_flattened().iter().copied());
    let are_near =
        |&&[a, b]: &&[Point; 2]| (order.key(a) ^ order.key(b)).leading_zeros() >= NEAR_BITS;
    2 * pairs.iter().filter(are_near).count() >= pairs.len()
}

/// A point of a feature's area, if it has one.
fn place_of(feature: &Geometry) -> Option<Point> {
    let Geometry::Polygons(polygons) = feature else { return None };
    polygons.first()?.first()?.start()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shuffled_features_come_to_follow_their_neighbours_and_rows_stay() {
        let cell = |index: usize| [index % 80, index / 80].map(|at| at as f64);
        let feature = |index| Geometry::Polygons(vec![vec![[cell(index)].into_iter().collect()]]);
        let features: Vec<_> = (0..6400).map(feature).collect();
        let mut indices: Vec<_> = (0..features.len()).collect();
        sort(&mut indices, &features, &Threads::new(1));
        assert!(indices.is_sorted());

        fastrand::Rng::with_seed(1).shuffle(&mut indices);
        sort(&mut indices, &features, &Threads::new(1));
        let step = |pair: &[usize]| {
            let [[ax, ay], [bx, by]] = [cell(pair[0]), cell(pair[1])];
            (ax - bx).abs() + (ay - by).abs()
        };
        // A random step is 53 cells long on average.
        assert!(indices.windows(2).map(step).sum::<f64>() < 3.0 * 6400.0);
        indices.sort_unstable();
        assert!(indices.into_iter().eq(0..6400));
    }
}
