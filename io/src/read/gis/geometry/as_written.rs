//! A geometry as it was written, with nothing repaired.

use super::rings;
use super::{Geometry, Type};
use crate::data::Notes;
use crate::error::{Result, bail};
use toleft::topology::{Chain, Geometry as Written};
use toleft::{Curve, Point};

impl Geometry {
    pub fn to_written(&self) -> Result<Written> {
        let all_are = |kinds: &[Type]| self.parts.iter().all(|part| kinds.contains(&part.kind));
        Ok(match self.kind {
            Type::Point => Written::Points(self.points.clone()),
            Type::LineString if self.is_ring => Written::Ring(self.chain()?),
            Type::LineString | Type::CircularString | Type::CompoundCurve => {
                Written::Lines(vec![self.chain()?])
            }
            Type::Polygon | Type::CurvePolygon => Written::Polygons(vec![self.chains()?]),
            Type::Rings => {
                let all: Vec<_> = self.parts.iter().map(|ring| &ring.points[..]).collect();
                let polygon = |indices: Vec<usize>| {
                    indices.into_iter().map(|index| Chain::from(all[index].to_vec())).collect()
                };
                Written::Polygons(rings::sort(&all).into_iter().map(polygon).collect())
            }
            Type::Collection(1) if all_are(&[Type::Point]) => Written::Points(self.all_points()),
            Type::Collection(2)
                if all_are(&[Type::LineString, Type::CircularString, Type::CompoundCurve]) =>
            {
                Written::Lines(self.chains()?)
            }
            Type::Collection(3)
                if all_are(&[Type::Polygon, Type::CurvePolygon]) && !self.has_faces() =>
            {
                Written::Polygons(self.parts.iter().map(Self::chains).collect::<Result<_>>()?)
            }
            Type::Collection(_) => {
                Written::Collection(self.parts.iter().map(Self::to_written).collect::<Result<_>>()?)
            }
        })
    }

    pub fn is_finite(&self) -> bool {
        self.points.iter().all(|point| point.is_finite()) && self.parts.iter().all(Self::is_finite)
    }

    /// Faces share their edges, which the polygons of a MultiPolygon may not.
    fn has_faces(&self) -> bool {
        matches!(self.name, "PolyhedralSurface" | "TIN")
    }

    fn all_points(&self) -> Vec<Point> {
        self.points.iter().copied().chain(self.parts.iter().flat_map(Self::all_points)).collect()
    }

    fn chains(&self) -> Result<Vec<Chain>> {
        self.parts.iter().map(Self::chain).collect()
    }

    fn chain(&self) -> Result<Chain> {
        Ok(match self.kind {
            Type::LineString => self.points.clone().into(),
            // A check reports such a feature as not finite and looks no further, so its points are
            // enough.
            Type::CircularString | Type::CompoundCurve if !self.is_finite() => {
                self.all_points().into()
            }
            // The notes are counted when its curve is made.
            Type::CircularString | Type::CompoundCurve => {
                Curve::group(self.extend(None, &mut Notes::default())?).into()
            }
            _ => bail!("a {} cannot be a ring", self.name),
        })
    }
}
