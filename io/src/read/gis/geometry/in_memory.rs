//! Features whose geometries a caller has built, with no format between.

use super::{Type, chain};
use crate::data::{Dataset, Family, Notes};
use crate::error::Result;
use toleft::Curve;
use toleft::topology::{Chain, Geometry};

impl Dataset {
    /// Adds a feature with no attributes. The dataset then belongs to [`Family::Gis`].
    ///
    /// # Errors
    /// If a number is not finite, unless that was [allowed](crate::Reader::allow_not_finite).
    pub fn add_geometry(&mut self, geometry: Geometry) -> Result<()> {
        let mut curves = Vec::new();
        match add_curves(&geometry, &mut curves, &mut self.notes) {
            Err(toleft::Error::NotFinite) if self.allows_not_finite() => curves.clear(),
            other => other?,
        }
        self.family = Family::Gis;
        self.curves.push(Curve::group(curves));
        if self.wants_geometries() {
            self.geometries.push(geometry);
        }
        Ok(())
    }
}

fn add_curves(
    geometry: &Geometry,
    curves: &mut Vec<Curve>,
    notes: &mut Notes,
) -> Result<(), toleft::Error> {
    let mut add = |given: &Chain, part_of: Type| {
        match given.points() {
            Some([]) => {}
            Some(points) => curves.push(chain(points.to_vec(), part_of, notes)?),
            None => curves.extend(given.curve().cloned()),
        }
        Ok(())
    };
    match geometry {
        Geometry::Points(points) => {
            points.iter().try_for_each(|&point| add(&vec![point].into(), Type::Point))
        }
        Geometry::Lines(lines) => lines.iter().try_for_each(|line| add(line, Type::LineString)),
        Geometry::Ring(ring) => add(ring, Type::LineString),
        Geometry::Polygons(polygons) => {
            polygons.iter().flatten().try_for_each(|ring| add(ring, Type::Polygon))
        }
        Geometry::Collection(members) => {
            members.iter().try_for_each(|member| add_curves(member, curves, notes))
        }
        _ => unreachable!("the enum is non-exhaustive, but is released with this crate"),
    }
}
