//! What a job gives.

use crate::planar::Geometry;
use crate::region::Mending;
use crate::search::CurveId;

/// The result of a job on [`Features`](super::Features). What is empty has no row.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    pub(super) rows: Vec<Row>,
    pub(super) mending: Mending,
    pub(super) invalid: Vec<CurveId>,
}

impl Rows {
    /// The rows, in the order that the job states.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// [`Self::rows`], to keep.
    pub fn into_rows(self) -> Vec<Row> {
        self.rows
    }

    /// What it took to put the rows into floats.
    pub fn mending(&self) -> Mending {
        self.mending
    }

    /// The features whose polygons break OGC's rules, ascending. They were read as
    /// [the module](super) says.
    pub fn invalid(&self) -> &[CurveId] {
        &self.invalid
    }
}

/// One feature of a result.
#[derive(Clone, Debug)]
pub struct Row {
    pub(super) label: Label,
    pub(super) area: f64,
    pub(super) geometry: Geometry,
}

/// The features that a row comes from.
#[derive(Clone, Debug, Default)]
pub(super) struct Label {
    pub sources: Vec<usize>,
    pub other: Option<usize>,
    pub distance: Option<f64>,
}

impl Label {
    pub fn of(feature: usize) -> Self {
        Self { sources: vec![feature], ..Self::default() }
    }
}

impl Row {
    /// The indices of the features of the first layer that it comes from, ascending.
    pub fn sources(&self) -> &[usize] {
        &self.label.sources
    }

    /// In an [overlay](super::Features::overlay), the feature of the second layer that it comes from.
    pub fn other(&self) -> Option<usize> {
        self.label.other
    }

    /// In an [offset](super::Features::offset), the distance that it is for.
    pub fn distance(&self) -> Option<f64> {
        self.label.distance
    }

    /// The [area](crate::Region::area) of the exact result, before it was rounded.
    pub fn area(&self) -> f64 {
        self.area
    }

    /// The result in floats. Shells run counter-clockwise, and holes clockwise.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// [`Self::geometry`], to keep.
    pub fn into_geometry(self) -> Geometry {
        self.geometry
    }
}
