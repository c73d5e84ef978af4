//! What was read from a file, and what was left out or changed.

mod filling;

use super::{
    Attributes, Counts, Crs, Family, Feature, Format, Note, Notes, Request, Units, is_same_name,
};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;
use toleft::topology::Geometry;
use toleft::{Aabb, Curve, Point, Point3, Shape};

/// What was read from a file: its features or triangles, and what was left out or changed.
#[derive(Clone, Debug)]
pub struct Dataset {
    pub(crate) name: String,
    format: Option<Format>,
    pub(crate) family: Family,
    pub(crate) request: Request,
    // Each of these columns has an entry for every feature, or is empty if it was not asked for.
    pub(crate) curves: Vec<Curve>,
    pub(crate) geometries: Vec<Geometry>,
    pub(super) attributes: Attributes,
    pub(super) labels: Vec<Option<String>>,
    pub(crate) triangles: Option<Vec<[[f64; 3]; 3]>>,
    pub(crate) sites: Vec<Point3>,
    layers: BTreeMap<Arc<str>, Vec<usize>>,
    /// Each run of consecutive features on one layer, in order.
    pub(super) layer_runs: Vec<(Range<usize>, Arc<str>)>,
    fields: BTreeSet<String>,
    pub(crate) crs: Option<Crs>,
    pub(crate) units: Option<Units>,
    kinds: Counts,
    pub(crate) skipped: Counts,
    pub(crate) approximated: Counts,
    pub(crate) notes: Notes,
    /// The note of each kind and cause of fault that has been named.
    faults: BTreeMap<(String, String), Note>,
}

impl Dataset {
    /// The file's path as it was given, or `<stdin>` or `<bytes>`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Gives it another name, such as one that tells two layers of a file apart.
    pub fn set_name(&mut self, name: impl Into<String>) {
        self.name = name.into();
    }

    /// The format that was read. `None` for a dataset that was built in memory.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Whether this is a map, a drawing, a list of curves or a mesh.
    pub fn family(&self) -> Family {
        self.family
    }

    /// One curve for each feature, ready for a [`toleft::Search`]. A mesh has none.
    pub fn curves(&self) -> &[Curve] {
        &self.curves
    }

    /// One geometry for each feature, ready for a [`toleft::topology::Check`]. It is empty unless
    /// [geometries](crate::Reader::geometries) were kept.
    pub fn geometries(&self) -> &[Geometry] {
        &self.geometries
    }

    /// The corners of a mesh's triangles. `None` if this is not a mesh.
    pub fn triangles(&self) -> Option<&[[[f64; 3]; 3]]> {
        self.triangles.as_deref()
    }

    /// Each position of a GIS file that has a z, or each row of a list of points, whose z may be NaN
    /// for none. It is empty unless [sites](crate::Reader::sites) were kept.
    pub fn sites(&self) -> &[Point3] {
        &self.sites
    }

    /// The feature with this index.
    pub fn feature(&self, index: usize) -> Option<Feature<'_>> {
        (index < self.curves.len()).then_some(Feature { data: self, index })
    }

    /// The features, in the file's order.
    pub fn features(&self) -> impl ExactSizeIterator<Item = Feature<'_>> {
        (0..self.curves.len()).map(|index| Feature { data: self, index })
    }

    /// The table of attributes. It is empty unless [attributes](crate::Reader::attributes) were
    /// kept.
    pub fn attributes(&self) -> &Attributes {
        &self.attributes
    }

    /// One label for each feature. It is empty unless a [label field](crate::Reader::label_by) was
    /// given, and the format has fields.
    pub fn labels(&self) -> &[Option<String>] {
        &self.labels
    }

    /// The field that was asked for as the [label](crate::Reader::label_by), if the file has it.
    pub fn label_field(&self) -> Option<&str> {
        self.fields().find(|field| self.is_label(field))
    }

    /// Each layer's name, with the indices of its features, sorted by name. A layer that was not
    /// asked for has no features.
    pub fn layers(&self) -> impl ExactSizeIterator<Item = (&str, &[usize])> + Clone {
        self.layers.iter().map(|(name, features)| (&**name, features.as_slice()))
    }

    /// For each feature, the index of its layer in [`Self::layers`], or 0 if it has none.
    pub fn layer_numbers(&self) -> Vec<usize> {
        let mut numbers = vec![0; self.curves.len()];
        for (number, (_, features)) in self.layers().enumerate() {
            features.iter().for_each(|&feature| numbers[feature] = number);
        }
        numbers
    }

    /// Whether the file has this layer, in any letter case.
    pub fn has_layer(&self, name: &str) -> bool {
        self.layers.keys().any(|layer| is_same_name(layer, name))
    }

    /// The names of the file's fields, sorted, whether or not their values were kept.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.fields.iter().map(String::as_str)
    }

    /// Whether the file has this field, in any letter case.
    pub fn has_field(&self, name: &str) -> bool {
        self.fields().any(|field| is_same_name(field, name))
    }

    /// The first coordinate reference system that the file names.
    pub fn crs(&self) -> Option<&Crs> {
        self.crs.as_ref()
    }

    /// The unit of length that a drawing declares.
    pub fn units(&self) -> Option<Units> {
        self.units
    }

    /// Whether y grows down the page, as in SVG.
    pub fn is_y_down(&self) -> bool {
        self.format == Some(Format::Svg)
    }

    /// How many features there are of each type that the file names, such as `LINE` or `Polygon`.
    pub fn kinds(&self) -> &Counts {
        &self.kinds
    }

    /// What was left out, such as `TEXT` or `paper space`.
    pub fn skipped(&self) -> &Counts {
        &self.skipped
    }

    /// The splines and Bézier curves, which were flattened.
    pub fn approximated(&self) -> &Counts {
        &self.approximated
    }

    /// What else was read other than as it was written.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// The notes, and what was skipped and approximated, as lines of text for people.
    pub fn remarks(&self) -> Vec<String> {
        let notes = self.notes.iter().map(|(note, count)| format!("{note}: {count}"));
        let changes = [("skipped", &self.skipped), ("approximated", &self.approximated)];
        let changes = changes.into_iter().filter(|(_, counts)| !counts.is_empty());
        notes.chain(changes.map(|(what, counts)| format!("{what}: {counts}"))).collect()
    }

    /// The bounding boxes of the curves, leaving out those that are empty or unbounded.
    pub fn boxes(&self) -> impl Iterator<Item = Aabb> {
        self.curves.iter().filter_map(Shape::bounding_box)
    }

    /// Adds a feature that is one curve, with no attributes.
    pub fn add_curve(&mut self, curve: Curve) {
        if self.wants_geometries() {
            self.geometries.push(curve.clone().into());
        }
        self.curves.push(curve);
    }

    /// Adds a feature of which only a point that is not finite is known. Its curve is empty, and
    /// its geometry is that point.
    pub fn add_not_finite(&mut self, point: Point) {
        if self.wants_geometries() {
            self.geometries.push(Geometry::Points(vec![point]));
        }
        self.curves.push(Curve::group::<Curve>([]));
    }
}
