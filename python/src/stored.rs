//! The native parts of results as bytes, for pickles.

use crate::areas::Geometries;
use crate::errors::refused;
use crate::exact::{ExactPoint, Stretch};
use crate::layer::{Content, Layer};
use crate::leg::Leg;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use toleft::topology::{Chain, Geometry};
use toleft::{Curve, Point, Segment};
use toleft_io::Reader;

#[derive(Serialize, Deserialize)]
enum Stored {
    Point(toleft::ExactPoint),
    Stretch(toleft::Stretch),
    Leg(Box<toleft::Leg>),
    Geometries(Vec<StoredGeometry>),
    SegmentLayer(Vec<Segment>),
    RegionLayer(Vec<toleft::Region>),
    CurveLayer(Vec<Curve>),
    GeometryLayer(Vec<StoredGeometry>),
}

#[derive(Serialize, Deserialize)]
enum StoredGeometry {
    Points(Vec<Point>),
    Lines(Vec<StoredChain>),
    Ring(StoredChain),
    Polygons(Vec<Vec<StoredChain>>),
    Collection(Vec<StoredGeometry>),
}

#[derive(Serialize, Deserialize)]
enum StoredChain {
    Points(Vec<Point>),
    Curve(Curve),
}

fn each<A, B: From<A>>(items: impl IntoIterator<Item = A>) -> Vec<B> {
    items.into_iter().map(B::from).collect()
}

impl From<&Chain> for StoredChain {
    fn from(chain: &Chain) -> Self {
        let straight = || Self::Points(chain.points().unwrap_or_default().to_vec());
        chain.curve().cloned().map_or_else(straight, Self::Curve)
    }
}

impl From<StoredChain> for Chain {
    fn from(chain: StoredChain) -> Self {
        match chain {
            StoredChain::Points(points) => points.into(),
            StoredChain::Curve(curve) => curve.into(),
        }
    }
}

impl From<&Geometry> for StoredGeometry {
    fn from(geometry: &Geometry) -> Self {
        match geometry {
            Geometry::Points(points) => Self::Points(points.clone()),
            Geometry::Lines(lines) => Self::Lines(each(lines)),
            Geometry::Ring(ring) => Self::Ring(ring.into()),
            Geometry::Polygons(polygons) => Self::Polygons(polygons.iter().map(each).collect()),
            Geometry::Collection(members) => Self::Collection(each(members)),
            _ => unreachable!("the enum is non-exhaustive, but is released with this crate"),
        }
    }
}

impl From<StoredGeometry> for Geometry {
    fn from(geometry: StoredGeometry) -> Self {
        match geometry {
            StoredGeometry::Points(points) => Self::Points(points),
            StoredGeometry::Lines(lines) => Self::Lines(each(lines)),
            StoredGeometry::Ring(ring) => Self::Ring(ring.into()),
            StoredGeometry::Polygons(all) => Self::Polygons(all.into_iter().map(each).collect()),
            StoredGeometry::Collection(members) => Self::Collection(each(members)),
        }
    }
}

#[derive(FromPyObject)]
pub enum Storable<'py> {
    Point(PyRef<'py, ExactPoint>),
    Stretch(PyRef<'py, Stretch>),
    Leg(PyRef<'py, Leg>),
    Geometries(PyRef<'py, Geometries>),
    Layer(PyRef<'py, Layer>),
}

/// Of a layer, only the curves or the geometries are kept.
#[pyfunction]
pub fn store(py: Python<'_>, item: Storable<'_>) -> PyResult<Vec<u8>> {
    let stored = match item {
        Storable::Point(point) => Stored::Point(point.0.clone()),
        Storable::Stretch(stretch) => Stored::Stretch(stretch.0.clone()),
        Storable::Leg(leg) => Stored::Leg(Box::new(leg.0.clone())),
        Storable::Geometries(geometries) => Stored::Geometries(each(&geometries.0)),
        Storable::Layer(layer) => match &*layer.0 {
            Content::Segments(segments) => Stored::SegmentLayer(segments.clone()),
            Content::Regions(regions) => Stored::RegionLayer(regions.clone()),
            Content::Features(data) => match data.geometries() {
                [] => Stored::CurveLayer(data.curves().to_vec()),
                geometries => Stored::GeometryLayer(each(geometries)),
            },
        },
    };
    py.detach(|| postcard::to_allocvec(&stored)).map_err(refused)
}

#[pyfunction]
pub fn restore(py: Python<'_>, bytes: &[u8]) -> PyResult<Py<PyAny>> {
    let layer = |content| Layer(Arc::new(content)).into_py_any(py);
    match py.detach(|| postcard::from_bytes(bytes)).map_err(refused)? {
        Stored::Point(point) => ExactPoint(point).into_py_any(py),
        Stored::Stretch(stretch) => Stretch(stretch).into_py_any(py),
        Stored::Leg(leg) => Leg(*leg).into_py_any(py),
        Stored::Geometries(geometries) => Geometries(each(geometries)).into_py_any(py),
        Stored::SegmentLayer(segments) => layer(Content::Segments(segments)),
        Stored::RegionLayer(regions) => layer(Content::Regions(regions)),
        Stored::CurveLayer(curves) => {
            let mut data = Reader::new().empty("curves");
            curves.into_iter().for_each(|curve| data.add_curve(curve));
            Layer::from(data).into_py_any(py)
        }
        Stored::GeometryLayer(geometries) => {
            let mut data = Reader::new().geometries(true).empty("geometries");
            let added = geometries.into_iter().try_for_each(|it| data.add_geometry(it.into()));
            added.map_err(refused)?;
            Layer::from(data).into_py_any(py)
        }
    }
}
