//! How a format's reader fills in a dataset.

use super::Dataset;
use crate::data::attributes::Dates;
use crate::data::{
    Attribute, Attributes, Counts, Crs, Family, FieldType, Format, Note, Notes, Request,
    is_same_name,
};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use toleft::topology::Geometry;
use toleft::{Curve, Point, Point3};

/// Notes name at most this many different faults. The rest are only counted.
const MAX_NAMED_FAULTS: usize = 20;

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
