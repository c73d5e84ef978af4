//! Triangulations, and batches of queries on them.

use crate::arrays::{Column, Floats, ListArrays, Lists, Table, row, table};
use crate::errors::{refused, refused_row};
use crate::layer::Layer;
use crate::options::optional_tolerance;
use crate::work::{each_row, interruptibly};
use numpy::{IntoPyArray, PyReadonlyArray2};
use pyo3::prelude::*;
use std::sync::Arc;
use toleft::delaunay::{Delaunay, DelaunayError, Input, Source, Triangulation};
use toleft::overlay::Drawing;
use toleft::topology::Tolerance;

#[pyclass(frozen)]
pub struct Triangles(Triangulation);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    /// Whether the curves of the layer are to be joined into contours first.
    is_drawing: bool,
    tolerance: Option<f64>,
    hull: bool,
    min_angle: Option<f64>,
    max_area: Option<f64>,
    flatten: Option<f64>,
    threads: usize,
}

/// `sites` has the columns x, y and z, and `segments` indices into it. The layer must have kept its
/// geometries.
#[pyfunction]
pub fn triangulate(
    py: Python<'_>,
    sites: Floats<'_>,
    segments: PyReadonlyArray2<'_, i64>,
    layer: Option<&Layer>,
    options: Options,
) -> PyResult<Triangles> {
    let flatten = optional_tolerance("flatten", options.flatten)?;
    let tolerance = optional_tolerance("tolerance", options.tolerance)?;
    let (sites, mut input) = (sites.as_array(), Input::new());
    input.add_points((0..sites.nrows()).map(|index| row::<3>(&sites, index)));
    for ends in segments.as_array().rows() {
        input.add_line(ends.iter().map(|&index| row::<3>(&sites, index as usize)));
    }
    let layer = layer.map(|layer| Arc::clone(&layer.0));
    interruptibly(py, move |cancel| {
        if let Some(data) = layer.as_ref().and_then(|layer| layer.dataset()) {
            if options.is_drawing {
                let layers = data.layer_numbers();
                let drawing = Drawing::new(data.curves()).layers(&layers).threads(options.threads);
                let drawing = tolerance.into_iter().fold(drawing, Drawing::tolerance);
                add_drawing(&mut input, drawing.cancel_with(cancel), flatten)?;
            } else {
                for (feature, geometry) in data.geometries().iter().enumerate() {
                    input.add_geometry(feature, geometry, flatten).map_err(refusal)?;
                }
            }
        }
        let request = Delaunay::of(&input).threads(options.threads).cancel_with(cancel);
        let request = if options.hull { request.hull() } else { request };
        let request = options.min_angle.into_iter().fold(request, Delaunay::min_angle);
        let request = options.max_area.into_iter().fold(request, Delaunay::max_area);
        request.run().map(Triangles).map_err(refusal)
    })
}

/// Each feature of a drawing is numbered by its first entity.
fn add_drawing(
    input: &mut Input,
    drawing: Drawing<'_>,
    flatten: Option<Tolerance>,
) -> PyResult<()> {
    let assembled = drawing.assemble().map_err(|error| match error.feature() {
        Some(entity) => refusal(DelaunayError::Unbounded(entity.index())),
        None => refused(error),
    })?;
    for (feature, geometry) in assembled.features().iter().enumerate() {
        input.add_geometry(assembled.entities(feature)[0], geometry, flatten).map_err(refusal)?;
    }
    Ok(())
}

fn refusal(error: DelaunayError) -> PyErr {
    match error {
        DelaunayError::Curved(row) => refused_row(row, "it has an arc, so give flatten"),
        DelaunayError::TooManyChords(row) => refused_row(row, "it needs too many chords"),
        DelaunayError::Unbounded(row) => refused_row(row, "it is unbounded, or not finite"),
        _ => refused(error),
    }
}

#[derive(IntoPyObject)]
pub struct Arrays<'py> {
    vertices: Table<'py, f64>,
    heights: Option<Column<'py, f64>>,
    /// By vertex, its site, or -1.
    sites: Column<'py, i64>,
    triangles: Table<'py, u32>,
    /// A side with no neighbour has -1.
    neighbours: Table<'py, i32>,
    constrained: Table<'py, bool>,
    features: ListArrays<'py>,
    unrefined: Column<'py, u32>,
    drift: f64,
}

#[pymethods]
impl Triangles {
    fn arrays<'py>(&self, py: Python<'py>) -> Arrays<'py> {
        let (mesh, count) = (&self.0, self.0.triangles().len());
        let site =
            |vertex| if let Source::Site(site) = mesh.source(vertex) { site as i64 } else { -1 };
        let mut features = Lists::with_room(count);
        (0..count).for_each(|triangle| features.push(mesh.features(triangle).iter().copied()));
        Arrays {
            vertices: table(py, mesh.vertices().iter().map(|&at| <[f64; 2]>::from(at)).collect()),
            heights: mesh.heights().map(|heights| heights.to_vec().into_pyarray(py)),
            sites: Vec::from_iter((0..mesh.vertices().len()).map(site)).into_pyarray(py),
            triangles: table(py, mesh.triangles().to_vec()),
            neighbours: table(
                py,
                mesh.neighbours().iter().map(|it| it.map(u32::cast_signed)).collect(),
            ),
            constrained: table(py, (0..count).map(|i| mesh.constrained_sides(i)).collect()),
            features: features.into_arrays(py),
            unrefined: mesh.unrefined().to_vec().into_pyarray(py),
            drift: mesh.drift(),
        }
    }

    /// The triangle that holds each point, or -1.
    fn locate<'py>(&self, py: Python<'py>, points: Floats<'_>) -> PyResult<Column<'py, i64>> {
        let points = points.as_array();
        let locate = |index| Ok(self.0.locate(row::<2>(&points, index)).map_or(-1, |it| it as i64));
        Ok(each_row(py, points.nrows(), locate)?.into_pyarray(py))
    }

    /// The height above each point, or NaN.
    fn heights_at<'py>(&self, py: Python<'py>, points: Floats<'_>) -> PyResult<Column<'py, f64>> {
        let points = points.as_array();
        let height = |index| Ok(self.0.height_at(row::<2>(&points, index)).unwrap_or(f64::NAN));
        Ok(each_row(py, points.nrows(), height)?.into_pyarray(py))
    }
}
