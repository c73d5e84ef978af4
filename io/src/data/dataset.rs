//! What was read from a file, and what was left out or changed.

use super::attributes::Dates;
use super::{
    Attribute, Attributes, Counts, Crs, Family, Format, Note, Notes, Request, Units, is_same_name,
};
use super::{Feature, FieldType};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;
use toleft::topology::Geometry;
use toleft::{Aabb, Curve, Point, Point3, Shape};

/// Notes name at most this many different faults. The rest are only counted.
const MAX_NAMED_FAULTS: usize = 20;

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

/// How a format's reader fills in a dataset.
impl Dataset {
    pub(crate) fn new(name: String, format: Option<Format>, request: Request) -> Self {
        Self {
            name,
            format,
            family: format.map_or(Family::List, Format::family),
            request,
            curves: Vec::new(),
            geometries: Vec::new(),
            attributes: Attributes::default(),
            labels: Vec::new(),
            triangles: None,
            sites: Vec::new(),
            layers: BTreeMap::new(),
            layer_runs: Vec::new(),
            fields: BTreeSet::new(),
            crs: None,
            units: None,
            kinds: Counts::default(),
            skipped: Counts::default(),
            approximated: Counts::default(),
            notes: Notes::default(),
            faults: BTreeMap::new(),
        }
    }

    /// Adds a feature that is only lines.
    pub(crate) fn push(&mut self, kind: &str, curve: Curve, label: Option<String>) {
        let geometry = self.wants_geometries().then(|| curve.clone().into());
        self.push_with(kind, curve, geometry, label);
    }

    /// Adds a feature of which only a point that is not finite is known.
    pub(crate) fn push_not_finite(&mut self, kind: &str, point: Point, label: Option<String>) {
        let geometry = self.wants_geometries().then(|| Geometry::Points(vec![point]));
        self.push_with(kind, Curve::group::<Curve>([]), geometry, label);
    }

    /// Adds a feature. `geometry` must be `Some` exactly when geometries are wanted.
    pub(crate) fn push_with(
        &mut self,
        kind: &str,
        curve: Curve,
        geometry: Option<Geometry>,
        label: Option<String>,
    ) {
        self.kinds.add(kind, 1);
        self.curves.push(curve);
        self.geometries.extend(geometry);
        if self.wants_labels() {
            self.labels.push(label.filter(|label| !label.is_empty()));
        }
    }

    /// Counts an entity that is left out for a fault of its own, and names it in a note.
    pub(crate) fn skip_faulty(&mut self, kind: &str, cause: &str, place: impl FnOnce() -> String) {
        self.skipped.add(&format!("faulty {kind}"), 1);
        let key = (kind.escape_debug().to_string(), cause.to_owned());
        if self.faults.len() < MAX_NAMED_FAULTS || self.faults.contains_key(&key) {
            let note = self.faults.entry(key).or_insert_with_key(|(kind, cause)| Note::Faulty {
                kind: kind.clone(),
                cause: cause.clone(),
                first: place(),
            });
            self.notes.add(note.clone(), 1);
        }
    }

    /// As [`Self::skip_faulty`], for the geometry of the next feature, which keeps its number.
    pub(crate) fn skip_faulty_geometry(&mut self, cause: &str) {
        let feature = self.curves.len();
        self.skip_faulty("geometry", cause, || format!("feature {feature}"));
    }

    /// Gives the last feature its attributes. The iterator is not run unless they are wanted.
    pub(crate) fn describe<N: AsRef<str>>(
        &mut self,
        values: impl IntoIterator<Item = (N, Attribute)>,
    ) {
        if self.wants_attributes() {
            let is_json = self.format == Some(Format::GeoJson);
            let dates = if is_json { Dates::InText } else { Dates::Declared };
            self.attributes.set(self.curves.len() - 1, values, dates);
        }
    }

    /// Records the types that a table declares for its fields, before its features are described.
    pub(crate) fn declare_types<N: AsRef<str>>(
        &mut self,
        fields: impl IntoIterator<Item = (N, Option<FieldType>)>,
    ) {
        if self.wants_attributes() {
            self.attributes.declare(fields);
        }
    }

    /// Takes a position that has more than x and y, and keeps its z if it has one that is wanted.
    pub(crate) fn add_height(&mut self, point: Point, z: Option<f64>) {
        match z.filter(|_| self.request.keeps_sites) {
            Some(z) if point.is_finite() => self.sites.push(Point3::new(point.x, point.y, z)),
            _ => self.notes.add(Note::ExtraCoordinates, 1),
        }
    }

    pub(crate) fn wants_geometries(&self) -> bool {
        self.request.keeps_geometries
    }

    pub(crate) fn allows_not_finite(&self) -> bool {
        self.request.allows_not_finite
    }

    pub(crate) fn wants_attributes(&self) -> bool {
        self.request.keeps_attributes
    }

    pub(crate) fn wants_labels(&self) -> bool {
        self.request.label_field.is_some()
    }

    pub(crate) fn is_label(&self, field: &str) -> bool {
        self.request.label_field.as_ref().is_some_and(|id| is_same_name(id, field))
    }

    /// Records that the file has a field, and says whether features are labelled by it.
    pub(crate) fn declare_field(&mut self, field: &str) -> bool {
        if !self.fields.contains(field) {
            self.fields.insert(field.into());
        }
        self.is_label(field)
    }

    /// Records a table's fields, and returns the index of the one that labels features.
    pub(crate) fn declare_fields(
        &mut self,
        fields: impl IntoIterator<Item: AsRef<str>>,
    ) -> Option<usize> {
        let are_labels: Vec<_> =
            fields.into_iter().map(|field| self.declare_field(field.as_ref())).collect();
        are_labels.iter().position(|&is_label| is_label)
    }

    /// Records that the file has a layer, and says whether it is to be read.
    pub(crate) fn declare_layer(&mut self, layer: &str) -> bool {
        if !self.layers.contains_key(layer) {
            self.layers.insert(layer.into(), Vec::new());
        }
        let wanted = &self.request.layers;
        wanted.is_empty() || wanted.iter().any(|name| is_same_name(name, layer))
    }

    /// Puts the features from index `first` onwards on a layer, if that layer has been declared.
    pub(crate) fn assign_layer(&mut self, layer: &str, first: usize) {
        let added = first..self.curves.len();
        let Some(features) = self.layers.get_mut(layer) else { return };
        features.extend(added.clone());
        match self.layer_runs.last_mut() {
            Some((run, name)) if run.end == first && **name == *layer => run.end = added.end,
            _ => {
                let name = self.layers.get_key_value(layer).map(|(name, _)| Arc::clone(name));
                self.layer_runs.extend(name.map(|name| (added, name)));
            }
        }
    }

    /// The first reference system that a file names stands for the whole dataset.
    pub(crate) fn declare_crs(&mut self, crs: Option<Crs>) {
        let Some(crs) = crs else { return };
        match &self.crs {
            Some(first) if first.differs_from(&crs) => {
                self.notes
                    .add(Note::MixedCrs { first: first.to_string(), other: crs.to_string() }, 1);
            }
            Some(_) => {}
            None => self.crs = Some(crs),
        }
    }
}
