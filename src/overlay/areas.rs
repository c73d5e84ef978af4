//! The jobs whose rows are sets of faces.

use super::features::{Features, Picked};
use super::rows::{Label, Rows};
use crate::arrangement::{Cell, HalfEdgeId};
use crate::planar::Geometry;
use crate::point::Point;
use crate::region::{Input, Labelled, Reading, RegionError, Tracer};
use crate::search::Layer;
use crate::util::lists::Lists;
use std::collections::HashMap;
use std::hash::Hash;

/// Which rows an [overlay](Features::overlay) gives. They are those of `geopandas.overlay`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum How {
    /// What a feature of each layer share.
    Intersection,
    /// Each feature of the first layer, less all of the second.
    Difference,
    /// Each feature of either layer, less all of the other.
    Xor,
    /// The rows of the intersection and of the difference.
    Identity,
    /// The rows of the intersection and of the xor.
    Union,
}

/// Which layers cover a face. Rows come in this order.
#[derive(Clone, Copy)]
enum Covered {
    Both,
    First,
    Second,
}

impl Covered {
    fn by(first: bool, second: bool) -> Option<Self> {
        match (first, second) {
            (true, true) => Some(Self::Both),
            (true, false) => Some(Self::First),
            (false, true) => Some(Self::Second),
            (false, false) => None,
        }
    }

    fn is_in(self, how: How) -> bool {
        match self {
            Self::Both => matches!(how, How::Intersection | How::Identity | How::Union),
            Self::First => how != How::Intersection,
            Self::Second => matches!(how, How::Xor | How::Union),
        }
    }
}

impl Features<'_> {
    /// Overlays the areas with those of `others`, feature by feature. First come the rows of two
    /// features, then those of the first layer alone, then those of the second, each by index.
    pub fn overlay(self, others: &[Geometry], how: How) -> Result<Rows, RegionError> {
        let (count, mut input) = (self.features.len(), Input::default());
        self.read_areas(&mut input, (Layer::First, self.features))?;
        self.read_areas(&mut input, (Layer::Second, others))?;
        self.run(input, |labelled, tracer| {
            let (mut faces, mut layers) = (Vec::new(), [Vec::new(), Vec::new()]);
            labelled.visit_faces(|face, covering| {
                layers.iter_mut().for_each(Vec::clear);
                for &feature in covering {
                    layers[usize::from(feature as usize >= count)].push(Some(feature));
                }
                let covered = Covered::by(!layers[0].is_empty(), !layers[1].is_empty());
                let Some(covered) = covered.filter(|covered| covered.is_in(how)) else { return };
                layers
                    .iter_mut()
                    .filter(|layer| layer.is_empty())
                    .for_each(|layer| layer.push(None));
                for &a in &layers[0] {
                    // The rows of one list differ only in their feature of the second layer.
                    let list = |b: Option<u32>| match covered {
                        Covered::Both => a.unwrap_or(0),
                        Covered::First => count as u32 + a.unwrap_or(0),
                        Covered::Second => count as u32 + b.unwrap_or(0),
                    };
                    faces.extend(layers[1].iter().map(|&b| (list(b), (b, face))));
                }
            });
            let mut lists = Lists::grouped(2 * count + others.len(), faces.iter().copied());
            let (mut rows, mut entrances) = (Picked::with_capacity(faces.len()), Vec::new());
            for list in 0..lists.len() {
                lists[list].sort_by_key(|&(b, _)| b);
                for faces in lists[list].chunk_by(|a, b| a.0 == b.0) {
                    let sources = (list < 2 * count).then(|| list % count).into_iter().collect();
                    let other = faces[0].0.map(|b| b as usize - count);
                    entrances.clear();
                    entrances.extend(faces.iter().map(|&(_, face)| face));
                    rows.push((
                        Label { sources, other, distance: None },
                        tracer.add_area(&entrances),
                    ));
                }
            }
            rows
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
            labels.iter_mut().for_each(|label| label.sources.sort_unstable());
            let faces = labelled.faces_by_operand(labels.len(), |_| true);
            labels.into_iter().zip(faces.iter().map(|faces| tracer.add_area(faces))).collect()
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
