//! The order in which many features go into an arrangement, where that is free to choose.
//!
//! Edges and faces are numbered along the curves, and the walks through them go from neighbour to
//! neighbour. If features come in no spatial order, nearly every step of such a walk misses the cache.

use crate::planar::Geometry;
use crate::point::Point;
use crate::util::threads::Threads;
use crate::util::z_order::ZOrder;

/// Up to this many features keep their order, since their arrangement is likely to fit in the cache.
const FEW_FEATURES: usize = 1 << 12;

/// Sorts the indices of features by where they are, if they are many. Gives the number of the
/// features' float vertices.
pub(super) fn sort(indices: &mut [usize], features: &[Geometry], threads: &Threads) -> usize {
    if indices.len() <= FEW_FEATURES {
        return indices.iter().map(|&index| survey(&features[index]).1).sum();
    }
    let surveys = threads.map(indices.len(), |rank| survey(&features[indices[rank]]));
    let order = ZOrder::over(surveys.iter().filter_map(|&(place, _)| place));
    let key = |(&(place, _), &index): (&(Option<Point>, usize), &usize)| {
        let index = u32::try_from(index).expect("fewer than 2^32 features");
        u64::from(place.map_or(0, |place| order.key(place))) << 32 | u64::from(index)
    };
    let mut keys: Vec<_> = surveys.iter().zip(&*indices).map(key).collect();
    threads.sort(&mut keys);
    indices.iter_mut().zip(keys).for_each(|(index, key)| *index = key as u32 as usize);
    surveys.iter().map(|&(_, vertices)| vertices).sum()
}

/// A point of a feature's area, if it has one, and the number of its float vertices.
fn survey(feature: &Geometry) -> (Option<Point>, usize) {
    let Geometry::Polygons(polygons) = feature else { return (None, 0) };
    let rings = polygons.iter().flatten();
    let vertices = rings.clone().map(|ring| ring.points().map_or(0, <[_]>::len)).sum();
    (rings.take(1).find_map(|ring| ring.start()), vertices)
}
