//! One geometry, indexed for many questions.

use super::cells::{Cells, Numbering};
use super::matrix::{Census, Matrix};
use super::raster::Raster;
use crate::arrangement::Arrangement;
use crate::error::Error;
use crate::index::answer_all;
use crate::pieces::Piece;
use crate::planar::{Aabb, Geometry};
use crate::point::{Location, Point};

/// A geometry with an index, to locate many points in, or to relate to many small geometries. It may
/// have arcs, and need not be valid.
///
/// ```
/// use toleft::relate::Prepared;
/// use toleft::topology::Geometry;
/// use toleft::{Circle, Curve, Location};
///
/// let disc = Geometry::Polygons(vec![vec![Curve::from(Circle::new([0.0, 0.0], 5.0)?).into()]]);
/// let disc = Prepared::new(disc)?;
/// assert_eq!(disc.locate([3.0, 4.0]), Location::Boundary);
/// assert_eq!(disc.locate([3.0, 4.0_f64.next_down()]), Location::Inside);
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Debug)]
pub struct Prepared {
    geometry: Geometry,
    locator: Locator,
}

impl Prepared {
    /// Arranges the curves of `geometry`, and indexes them.
    ///
    /// # Errors
    /// As [`Matrix::of`].
    pub fn new(geometry: Geometry) -> Result<Self, Error> {
        Ok(Self { locator: Locator::new(Cells::of_few(&[&geometry])?), geometry })
    }

    /// The geometry, as it was given.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// Whether `point` is in the [interior, the boundary](super#interior-and-boundary) or the
    /// exterior. One that is not finite is outside. Away from the curves, it takes constant time.
    pub fn locate(&self, point: impl Into<Point>) -> Location {
        self.locator.locate(point.into())
    }

    /// [`Self::locate`] for each point, on all cores with the feature `parallel`.
    pub fn locate_each(&self, points: &[Point]) -> Vec<Location> {
        answer_all(points, |&point| self.locator.locate(point))
    }

    /// The matrix of this geometry and `other`. If the box of `other` keeps away from the curves, the
    /// time does not depend on their number. For many that do not, a
    /// [join](crate::overlay::Features::join) is faster.
    ///
    /// # Errors
    /// As [`Matrix::of`].
    pub fn relate(&self, other: &Geometry) -> Result<Matrix, Error> {
        if let Some(point) = other.as_point().filter(|point| point.is_finite()) {
            return Ok(self.locator.relate_point(point));
        }
        let Some(location) =
            other.extent()?.and_then(|extent| self.locator.locate_box(extent.bounds))
        else {
            return Matrix::of(&self.geometry, other);
        };
        Ok(Matrix::located(location, [self.locator.census, Cells::of_few(&[other])?.censuses[0]]))
    }
}

/// The index of a [`Prepared`] geometry.
#[derive(Debug)]
pub(super) struct Locator {
    arrangement: Arrangement,
    numbering: Numbering,
    /// By cell.
    locations: Vec<Location>,
    pub census: Census,
    /// The matrix of the geometry and a point, by the location of the point.
    with_point: [Matrix; 3],
    /// An empty geometry has none.
    raster: Option<Raster>,
}

impl Locator {
    /// From the cells of one geometry.
    pub fn new(cells: Cells) -> Self {
        let (locations, census) = (cells.locations(0), cells.censuses[0]);
        let Cells { labelled, numbering, .. } = cells;
        let (arrangement, point) = (labelled.arrangement, Census::POINT);
        let with_point = [Location::Inside, Location::Boundary, Location::Outside]
            .map(|location| Matrix::located(location, [census, point]));
        let pieces = &arrangement.graph.pieces;
        let boxes = pieces.all.iter().map(Piece::bounds);
        let raster = pieces.bounds_from(0).map(|bounds| Raster::new(bounds, boxes));
        Self { arrangement, numbering, locations, census, with_point, raster }
    }

    #[inline]
    fn locate(&self, point: Point) -> Location {
        let search = || {
            let cell = self.arrangement.locate(point);
            cell.map_or(Location::Outside, |cell| self.locations[self.numbering.number(cell)])
        };
        self.raster.as_ref().map_or(Location::Outside, |raster| raster.locate(point, search))
    }

    #[inline]
    pub fn relate_point(&self, point: Point) -> Matrix {
        self.with_point[self.locate(point) as usize]
    }

    /// The location of every point of a box, if it is plain that no curve meets the box.
    pub fn locate_box(&self, window: Aabb) -> Option<Location> {
        let is_clear = self.raster.as_ref().is_none_or(|raster| raster.is_clear(window));
        is_clear.then(|| self.locate(window.min))
    }
}
