//! Features of any kind as input, with their arcs replaced by chords.

use super::{DelaunayError, Input};
use crate::error::Error;
use crate::planar::geometry::{Chain, Geometry};
use crate::planar::{Shape, Tolerance};
use crate::point::Point;
use std::borrow::Cow;

impl Input {
    /// Adds the points, lines and polygons of a feature, which the caller numbers `feature`. Arcs
    /// become chords that stray from them by no more than `flatten`.
    ///
    /// A [`Region`](crate::Region) is added as its [rounded](crate::Region::rounded) geometry.
    ///
    /// # Errors
    /// [`DelaunayError::Curved`] for an arc if there is no tolerance, [`DelaunayError::TooManyChords`]
    /// and [`DelaunayError::Unbounded`]. Some of the feature may have been added by then.
    pub fn add_geometry(
        &mut self,
        feature: usize,
        geometry: &Geometry,
        flatten: Option<Tolerance>,
    ) -> Result<&mut Self, DelaunayError> {
        if !geometry.is_finite() {
            return Err(DelaunayError::Unbounded(feature));
        }
        let ring = |chain| Ok(straightened(chain, feature, flatten)?.concat());
        let mut pending = vec![geometry];
        while let Some(geometry) = pending.pop() {
            match geometry {
                Geometry::Points(points) => {
                    self.add_points(points.iter().copied());
                }
                Geometry::Lines(chains) => {
                    for chain in chains {
                        for line in straightened(chain, feature, flatten)? {
                            self.add_line(line.iter().copied());
                        }
                    }
                }
                Geometry::Ring(chain) => {
                    let points: Vec<Point> = ring(chain)?;
                    self.add_line(points.iter().chain(points.first()).copied());
                }
                Geometry::Polygons(polygons) => {
                    for rings in polygons {
                        let rings: Result<Vec<_>, DelaunayError> = rings.iter().map(ring).collect();
                        self.add_polygon(feature, rings?);
                    }
                }
                Geometry::Collection(members) => pending.extend(members.iter().rev()),
            }
        }
        Ok(self)
    }
}

/// The points of a chain; for a group of curves, those of each.
fn straightened(
    chain: &Chain,
    feature: usize,
    flatten: Option<Tolerance>,
) -> Result<Vec<Cow<'_, [Point]>>, DelaunayError> {
    let Some(curve) = chain.curve() else {
        return Ok(Vec::from_iter(chain.points().map(Cow::from)));
    };
    let mut legs = curve.view().chains().flat_map(|chain| chain.legs());
    if flatten.is_none() && legs.any(|leg| leg.conic().is_some()) {
        return Err(DelaunayError::Curved(feature));
    }
    // Segments are only rounded, whatever the tolerance.
    match curve.flatten(flatten.map_or(1.0, Tolerance::distance)) {
        Ok(lines) => Ok(lines.iter().map(|line| line.points().to_vec().into()).collect()),
        Err(Error::TooManyLegs) => Err(DelaunayError::TooManyChords(feature)),
        Err(_) => Err(DelaunayError::Unbounded(feature)),
    }
}
