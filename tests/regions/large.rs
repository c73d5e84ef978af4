//! Jobs that are large enough for threads to share, and for features to be reordered.

use crate::rounding::findings;
use crate::support::areas::{self, features};
use toleft::Region;
use toleft::overlay::{Features, How, Row, Rows};
use toleft::region::{Operation, RegionError};
use toleft::topology::{Geometry, Rule};

/// The rows of a job, which must be the same on one thread and on three.
fn rows_of(
    layer: &[Geometry],
    job: impl Fn(Features<'_>) -> Result<Rows, RegionError>,
) -> Vec<Row> {
    let [one, three] = [1, 3].map(|threads| job(Features::new(layer).threads(threads)).unwrap());
    assert!(format!("{one:?}") == format!("{three:?}"));
    one.into_rows()
}

/// A region's operands are never reordered.
fn union_of(layer: &[Geometry]) -> Region {
    let regions: Vec<_> = layer.iter().map(|feature| feature.try_into().unwrap()).collect();
    Region::combine(Operation::Union, &regions)
}

/// The number of rings of each polygon, ascending.
fn ring_counts(geometry: &Geometry) -> Vec<usize> {
    let Geometry::Polygons(polygons) = geometry else { panic!("it is no area") };
    let mut counts: Vec<_> = polygons.iter().map(Vec::len).collect();
    counts.sort_unstable();
    counts
}

#[test]
fn a_heap_in_no_order_is_dissolved_to_its_exact_union() {
    let heap = features(&areas::heap(4200));
    let [row] = &rows_of(&heap, |job| job.dissolve())[..] else { panic!("there is one row") };
    let union = union_of(&heap);
    let mut exact: Vec<_> = union.parts().map(|part| part.contours().len()).collect();
    exact.sort_unstable();
    assert_eq!((row.area(), ring_counts(row.geometry())), (union.area(), exact));
    assert!(row.sources().iter().copied().eq(0..heap.len()));
    assert_eq!(findings(&[row.geometry().clone()], Rule::Valid), []);
}

#[test]
fn the_order_of_features_changes_no_row_of_an_overlay() {
    let [mut a, b] = areas::parcels(66).map(|layer| features(&layer));
    fastrand::Rng::with_seed(1).shuffle(&mut a);
    let overlay = |job: Features<'_>| job.overlay(&b, How::Intersection);
    let key = |row: &Row, first: usize| (first + row.sources()[0], row.other(), row.area());
    let whole: Vec<_> = rows_of(&a, overlay).iter().map(|row| key(row, 0)).collect();
    // Each half has too few features to be reordered.
    let half = a.len() / 2;
    let apart = [(0, &a[..half]), (half, &a[half..])].into_iter().flat_map(|(first, part)| {
        overlay(Features::new(part)).unwrap().into_rows().into_iter().map(move |it| key(&it, first))
    });
    assert!(apart.eq(whole));
}
