//! The jobs whose rows are sets of faces.

use super::features::{Features, Picked};
use super::pairs::{Covered, How, Overlay};
use super::rows::{Label, Rows};
use crate::arrangement::{Cell, HalfEdgeId};
use crate::planar::Geometry;
use crate::point::Point;
use crate::region::{Input, Labelled, Reading, RegionError, Tracer, trace_operands};
use crate::search::Layer;
use crate::util::lists::Lists;
use std::collections::HashMap;
use std::hash::Hash;

impl Features<'_> {
    /// Overlays the areas with those of `others`, feature by feature. First come the rows of two
    /// features, then those of the first layer alone, then those of the second, each by index.
    pub fn overlay(self, others: &[Geometry], how: How) -> Result<Rows, RegionError> {
        let count = self.features.len();
        let mut input = self.read_first(Reading::Areas, |index| index)?;
        self.read_second(&mut input, others, Reading::Areas, |index| count + index)?;
        self.run(input, |labelled, tracer| {
            Overlay { labelled, counts: [count, others.len()], how }.trace(tracer)
        })
    }

    /// The union of the rows that [`Self::overlay`] would give, as one row with no sources.
    pub fn overlay_merged(self, others: &[Geometry], how: How) -> Result<Rows, RegionError> {
        let mut input = Input::default();
        self.read_united(&mut input, (Layer::First, self.features), |_| 0)?;
        self.read_united(&mut input, (Layer::Second, others), |_| 1)?;
        self.run(input, |labelled, tracer| {
            let faces = labelled.select(|covering| {
                let covered = Covered::by(covering.contains(&0), covering.contains(&1));
                covered.is_some_and(|covered| covered.is_in(how))
            });
            vec![(Label::default(), tracer.add_area(&faces))]
        })
    }

    /// The union of all areas, as one row. Its sources are the features that have rings.
    pub fn dissolve(self) -> Result<Rows, RegionError> {
        self.dissolve_by(|_| ())
    }

    /// The union of the areas of each set of features that have one key, which `key` gives by their
    /// index. Rows are in the order of the first feature of each key.
    pub fn dissolve_by<K: Eq + Hash>(self, key: impl Fn(usize) -> K) -> Result<Rows, RegionError> {
        let mut numbers = HashMap::new();
        let number = |index| {
            let next = numbers.len();
            *numbers.entry(key(index)).or_insert(next)
        };
        let groups: Vec<usize> = (0..self.features.len()).map(number).collect();
        let mut input = Input::default();
        self.read_united(&mut input, (Layer::First, self.features), |index| groups[index])?;
        self.run(input, |labelled, tracer| {
            let mut labels = vec![Label::default(); numbers.len()];
            for rings in labelled.sources.chunk_by(|a, b| a.feature == b.feature) {
                labels[rings[0].operand as usize].sources.push(rings[0].feature as usize);
            }
            let areas = trace_operands(labelled, labels.len(), tracer);
            labels.into_iter().zip(areas).collect()
        })
    }

    /// Each bounded face among all lines and rings, which need not be noded. The sources of a row
    /// are the features along its boundary.
    pub fn polygonize(self) -> Result<Rows, RegionError> {
        let input = self.read_first(Reading::Outlines, |_| 0)?;
        self.run(input, |labelled, tracer| trace_faces(labelled, tracer, labelled.select(|_| true)))
    }

    /// The one row of [`Self::polygonize`] that holds `point`. There is none if the point is on a
    /// curve, or outside them all.
    pub fn polygonize_at(self, point: impl Into<Point>) -> Result<Rows, RegionError> {
        let input = self.read_first(Reading::Outlines, |_| 0)?;
        self.run(input, |labelled, tracer| {
            let Some(Cell::Face(wanted)) = labelled.arrangement.locate(point) else {
                return Vec::new();
            };
            let mut faces = labelled.select(|_| true);
            faces.retain(|&face| labelled.arrangement.left_of(face) == wanted.id);
            trace_faces(labelled, tracer, faces)
        })
    }
}

/// A row for each face, in the order of the curves that bound them.
fn trace_faces(labelled: &Labelled, tracer: &mut Tracer<'_>, faces: Vec<HalfEdgeId>) -> Picked {
    let arrangement = &labelled.arrangement;
    let numbered = faces.iter().map(|&face| (arrangement.left_of(face), face));
    let faces = Lists::grouped(arrangement.face_count(), numbered);
    let row = |face: &[HalfEdgeId]| {
        let contours = tracer.add_area(face);
        let boundary = contours.clone().flat_map(|contour| tracer.half_edges(contour));
        let curves = boundary.flat_map(|&half| arrangement.graph.sources(half));
        let mut sources: Vec<_> =
            curves.map(|(curve, _)| labelled.sources[curve as usize].feature as usize).collect();
        sources.sort_unstable();
        sources.dedup();
        (Label { sources, ..Label::default() }, contours)
    };
    faces.iter().filter(|face| !face.is_empty()).map(row).collect()
}
