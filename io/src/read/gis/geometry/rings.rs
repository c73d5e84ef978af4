//! Sorts a Shapefile's rings into polygons.
//!
//! As in GDAL, a ring that runs clockwise is a shell. Any other is a hole of the smallest shell
//! around it, or a shell if there is none.

use crate::ring::orientation;
use std::cell::OnceCell;
use toleft::{Aabb, Bvh, Location, Point, Polygon, PreparedPolygon, Sign};

struct Shell<'a> {
    index: usize,
    points: &'a [Point],
    bounds: Aabb,
    /// Built for the first hole that may be inside.
    polygon: OnceCell<PreparedPolygon>,
}

/// The indices of each polygon's rings, its shell first.
pub fn sort(rings: &[&[Point]]) -> Vec<Vec<usize>> {
    let mut polygons: Vec<_> = (0..rings.len()).map(|index| vec![index]).collect();
    if rings.len() < 2 || !rings.iter().copied().flatten().all(|point| point.is_finite()) {
        return polygons;
    }
    let (holes, shells): (Vec<_>, Vec<_>) =
        (0..rings.len()).partition(|&index| orientation(rings[index]) == Some(Sign::Positive));
    let shell = |index: usize| {
        let points = rings[index];
        Some(Shell { index, points, bounds: bounds(points)?, polygon: OnceCell::new() })
    };
    let mut shells: Vec<_> = shells.into_iter().filter_map(shell).collect();
    // Of two shells around one point, the inner one has the inner box.
    shells.sort_by(|a, b| {
        let sides = |Shell { bounds, .. }: &Shell<'_>| {
            [-bounds.min().x, bounds.max().x, -bounds.min().y, bounds.max().y]
        };
        sides(a).partial_cmp(&sides(b)).expect("boxes are finite")
    });
    let boxes = Bvh::new(shells.iter().map(|shell| shell.bounds)).expect("boxes are bounded");
    for hole in holes {
        let mut near = boxes.intersecting(&rings[hole][0]).into_iter().map(|index| &shells[index]);
        if let Some(shell) = near.find(|shell| shell.surrounds(rings[hole])) {
            polygons[hole].clear();
            polygons[shell.index].push(hole);
        }
    }
    polygons.retain(|rings| !rings.is_empty());
    polygons
}

fn bounds(points: &[Point]) -> Option<Aabb> {
    let corner = |pick: fn(f64, f64) -> f64| {
        points.iter().copied().reduce(|a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y)))
    };
    Aabb::new(corner(f64::min)?, corner(f64::max)?).ok()
}

impl Shell<'_> {
    /// Decides by the first vertex of `ring` that is not on this shell. If all are on it, the ring
    /// counts as inside.
    fn surrounds(&self, ring: &[Point]) -> bool {
        let mut locations = ring.iter().map(|&point| self.locate(point));
        locations.find(|&location| location != Location::Boundary) != Some(Location::Outside)
    }

    fn locate(&self, point: Point) -> Location {
        if !self.bounds.contains(point) {
            return Location::Outside;
        }
        let prepare = || {
            // A polygon needs three corners, and a ring in a file may have fewer.
            let corners =
                self.points.iter().chain(&[self.points[0]; 2]).copied().collect::<Vec<_>>();
            PreparedPolygon::new(&Polygon::new([corners]).expect("the points are finite"))
        };
        self.polygon.get_or_init(prepare).locate(point)
    }
}
