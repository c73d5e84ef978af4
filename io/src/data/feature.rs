//! One feature of a dataset.

use super::{Attribute, Dataset};
use std::fmt;
use toleft::Curve;
use toleft::topology::Geometry;

/// One feature of a [`Dataset`]: a row of a GIS file, an entity of a drawing, or a line of a list.
#[derive(Clone, Copy)]
pub struct Feature<'a> {
    pub(super) data: &'a Dataset,
    pub(super) index: usize,
}

impl<'a> Feature<'a> {
    /// Its index in the dataset, by which a search names its curve.
    pub fn index(self) -> usize {
        self.index
    }

    /// All its points, lines and rings as one curve. A null geometry is an empty curve.
    pub fn curve(self) -> &'a Curve {
        &self.data.curves[self.index]
    }

    /// Its geometry as it was written, if [geometries](crate::Reader::geometries) were kept.
    pub fn geometry(self) -> Option<&'a Geometry> {
        self.data.geometries.get(self.index)
    }

    /// The name of its layer, if the file has layers.
    pub fn layer(self) -> Option<&'a str> {
        let runs = &self.data.layer_runs;
        let (run, name) = runs.get(runs.partition_point(|(run, _)| run.end <= self.index))?;
        run.contains(&self.index).then_some(name)
    }

    /// Its value in the [label field](crate::Reader::label_by), unless that is null or empty.
    pub fn label(self) -> Option<&'a str> {
        self.data.labels.get(self.index)?.as_deref()
    }

    /// The value of one field, unless it is null or [attributes](crate::Reader::attributes) were
    /// not kept.
    pub fn attribute(self, field: &str) -> Option<&'a Attribute> {
        self.attributes().find(|&(name, _)| name == field).map(|(_, value)| value)
    }

    /// The name and the value of each attribute that is not null.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a Attribute)> {
        let table = &self.data.attributes;
        table.of(self.index).iter().map(|(field, value)| (table.names()[*field].as_str(), value))
    }
}

impl fmt::Debug for Feature<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Feature");
        fields.field("index", &self.index).field("layer", &self.layer()).finish_non_exhaustive()
    }
}
