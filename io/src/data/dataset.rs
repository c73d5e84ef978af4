//! What was read from a file, and what was left out or changed.

use super::Attribute;
use super::format::Format;
use super::options::{Keep, Request, is_same_name};
use super::{Attributes, Counts, Crs};
use crate::terminal::remark;
use std::collections::{BTreeMap, BTreeSet};
use toleft::topology::Geometry;
use toleft::{Aabb, Curve, Point, Shape};

/// What a format is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Gis,
    Drawing,
    /// Plain curves, which mean exactly what they say.
    List,
    Mesh,
}

pub struct Dataset {
    pub name: String,
    pub format: &'static str,
    pub family: Family,
    pub request: Request,
    /// One for each feature.
    pub curves: Vec<Curve>,
    /// One for each feature, under [`Keep::Geometries`].
    pub geometries: Vec<Geometry>,
    /// Under [`Keep::Attributes`].
    pub attributes: Attributes,
    /// `Some` for a mesh, which has no curves.
    pub triangles: Option<Vec<[[f64; 3]; 3]>>,
    /// By feature, under `--id`.
    pub labels: Vec<Option<String>>,
    /// The numbers of the features on each layer. A layer that was not read has none.
    pub layers: BTreeMap<String, Vec<usize>>,
    pub fields: BTreeSet<String>,
    pub crs: Option<Crs>,
    /// Whether y grows down the page, as in SVG.
    pub is_y_down: bool,
    /// Features, by the type that the file gives them.
    pub kinds: Counts,
    pub skipped: Counts,
    pub approximated: Counts,
    /// What was read other than as written.
    pub notes: Counts,
}

impl Dataset {
    pub(super) fn new(name: String, format: Format, request: Request) -> Self {
        Self {
            name,
            format: format.name(),
            family: format.family(),
            request,
            curves: Vec::new(),
            geometries: Vec::new(),
            attributes: Attributes::default(),
            triangles: None,
            labels: Vec::new(),
            layers: BTreeMap::new(),
            fields: BTreeSet::new(),
            crs: None,
            is_y_down: false,
            kinds: Counts::default(),
            skipped: Counts::default(),
            approximated: Counts::default(),
            notes: Counts::default(),
        }
    }

    /// Adds a feature that is only lines.
    pub(super) fn push(&mut self, kind: &str, curve: Curve, label: Option<String>) {
        let geometry = self.wants_geometries().then(|| curve.clone().into());
        self.push_with(kind, curve, geometry, label);
    }

    /// Adds a feature of which only a place that is not finite is known.
    pub(super) fn push_not_finite(&mut self, kind: &str, place: Point, label: Option<String>) {
        self.push_with(kind, Curve::group::<Curve>([]), Some(Geometry::Points(vec![place])), label);
    }

    /// There is a geometry if geometries are wanted.
    pub(super) fn push_with(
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

    /// Adds a curve of a plain list, which has no types and no fields.
    pub(super) fn push_plain(&mut self, curve: Result<Curve, Point>) {
        if self.wants_geometries() {
            self.geometries.push(
                curve.clone().map_or_else(|place| Geometry::Points(vec![place]), Geometry::from),
            );
        }
        self.curves.push(curve.unwrap_or_else(|_| Curve::group::<Curve>([])));
    }

    /// Gives the last feature its attributes. They are not looked at unless they are wanted.
    pub(super) fn describe<N: AsRef<str>>(
        &mut self,
        values: impl IntoIterator<Item = (N, Attribute)>,
    ) {
        if self.wants_attributes() {
            self.attributes.set(self.curves.len() - 1, values);
        }
    }

    pub(super) fn wants_geometries(&self) -> bool {
        self.request.keep == Keep::Geometries
    }

    pub(super) fn wants_attributes(&self) -> bool {
        self.request.keep == Keep::Attributes
    }

    pub(super) fn wants_labels(&self) -> bool {
        self.request.id.is_some()
    }

    pub(super) fn is_label(&self, field: &str) -> bool {
        self.request.id.as_ref().is_some_and(|id| is_same_name(id, field))
    }

    /// Records that the file has a field, and says whether features are labelled by it.
    pub(super) fn declare_field(&mut self, field: &str) -> bool {
        if !self.fields.contains(field) {
            self.fields.insert(field.into());
        }
        self.is_label(field)
    }

    /// Records a table's fields, and gives the place of the one that labels features.
    pub(super) fn declare_fields(
        &mut self,
        fields: impl IntoIterator<Item: AsRef<str>>,
    ) -> Option<usize> {
        let are_labels: Vec<_> =
            fields.into_iter().map(|field| self.declare_field(field.as_ref())).collect();
        are_labels.iter().position(|&is_label| is_label)
    }

    /// Records that the file has a layer, and says whether it is to be read.
    pub(super) fn declare_layer(&mut self, layer: &str) -> bool {
        if !self.layers.contains_key(layer) {
            self.layers.insert(layer.into(), Vec::new());
        }
        let wanted = &self.request.layers;
        wanted.is_empty() || wanted.iter().any(|name| is_same_name(name, layer))
    }

    /// Puts the features from number `first` on a layer that has been declared.
    pub(super) fn assign_layer(&mut self, layer: &str, first: usize) {
        if let Some(features) = self.layers.get_mut(layer) {
            features.extend(first..self.curves.len());
        }
    }

    /// The first system that a file names stands for all of it.
    pub(super) fn declare_crs(&mut self, crs: Option<Crs>) {
        let Some(crs) = crs else { return };
        match &self.crs {
            Some(first) if first.differs_from(&crs) => {
                let warning = format!("layers or features in {crs}, not reprojected to {first}");
                self.notes.add(&warning, 1);
            }
            Some(_) => {}
            None => self.crs = Some(crs),
        }
    }

    /// Without rays and lines.
    pub fn boxes(&self) -> impl Iterator<Item = Aabb> {
        self.curves.iter().filter_map(Shape::bounding_box)
    }

    /// Tells the user of whatever was not read as written.
    pub fn print_notes(&self) {
        let name = &self.name;
        self.notes.print(name);
        for (what, counts) in [("skipped", &self.skipped), ("approximated", &self.approximated)] {
            if !counts.0.is_empty() {
                remark(format_args!("{name}: note: {what}: {}", counts.summary()));
            }
        }
        match &self.triangles {
            None if self.curves.is_empty() => {
                remark(format_args!("{name}: note: there are no curves in this file"))
            }
            Some(all) if all.is_empty() => {
                remark(format_args!("{name}: note: there are no triangles in this file"))
            }
            _ => {}
        }
    }
}
