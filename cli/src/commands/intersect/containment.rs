//! The note that an empty answer does not mean that features are apart.

use crate::terminal::remark;
use crate::write::{Feature, Labels};
use toleft::{Bvh, Curve, Fill, Location, Region, Shape};
use toleft_io::{Dataset, Family};

/// Among more features, looking for one inside another would add seconds to a run.
const MOST_FEATURES: usize = 200_000;

/// For files in which no curves meet. In one drawing, contours are meant to lie inside each other.
pub fn hint(files: &[Dataset]) {
    let directions: &[_] = match files {
        _ if super::layers::curve_count(files) > MOST_FEATURES => &[],
        [only] if only.family() == Family::Gis => &[[0, 0]],
        [_, _] => &[[0, 1], [1, 0]],
        _ => &[],
    };
    let Some(pair) = directions.iter().find_map(|&direction| nested(files, direction)) else {
        return;
    };
    let [inner, outer] = pair.map(|feature| Labels::of(files).list(&[feature]));
    remark(format_args!(
        "note: intersect sees only outlines, and none meet, but feature {inner} lies inside feature \
         {outer}; if that is an area, join and clip take its inside too"
    ));
}

/// A feature of one file that has a part inside the closed curves of a feature of the other.
fn nested(files: &[Dataset], [inner, outer]: [usize; 2]) -> Option<[Feature; 2]> {
    let boxed = |(index, curve): (usize, &Curve)| Some((index, curve.bounding_box()?));
    let holders = files[outer].curves().iter().enumerate();
    let holders: Vec<_> = holders
        .filter(|(_, curve)| curve.parts().iter().any(Curve::is_closed))
        .filter_map(boxed)
        .collect();
    if holders.is_empty() {
        return None;
    }
    let (tree, mut regions) =
        (Bvh::new(holders.iter().map(|each| each.1)).ok()?, vec![None; holders.len()]);
    for (index, curve) in files[inner].curves().iter().enumerate() {
        for (part, bounds) in
            curve.parts().iter().filter_map(|part| Some((part, part.bounding_box()?)))
        {
            for slot in tree.intersecting(&bounds) {
                let (holder, around) = holders[slot];
                let fits = around.contains(bounds.min()) && around.contains(bounds.max());
                if !fits || (inner, index) == (outer, holder) {
                    continue;
                }
                let region =
                    regions[slot].get_or_insert_with(|| enclosed(&files[outer].curves()[holder]));
                // No outlines meet, so any one point of a part tells where all of it is.
                let start = part.legs().next().and_then(|leg| leg.point_at(0.0));
                if start.is_some_and(|start| region.locate(start.point()) == Location::Inside) {
                    return Some([
                        Feature { file: inner, index },
                        Feature { file: outer, index: holder },
                    ]);
                }
            }
        }
    }
    None
}

fn enclosed(curve: &Curve) -> Region {
    let rings = Curve::group(curve.parts().iter().filter(|part| part.is_closed()).cloned());
    Region::new(&rings, Fill::EvenOdd).unwrap_or_default()
}
