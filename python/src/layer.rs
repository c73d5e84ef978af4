//! The curves of one argument of a search, however they were given.

use crate::arrays::{Floats, Table, row, table};
use crate::errors::{refused, refused_row};
use crate::value::Value;
use crate::work::{each_row, in_batches, interruptibly};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;
use toleft::{Curve, Point, Segment, Shape};
use toleft_cli::read::{Dataset, Family, Keep, Options};

pub enum Content {
    Segments(Vec<Segment>),
    Features(Box<Dataset>),
}

/// Evaluates `$body` with `$curves` as a slice of whatever type the content holds.
macro_rules! with_curves {
    ($content:expr, |$curves:ident| $body:expr) => {
        match $content {
            $crate::layer::Content::Segments($curves) => $body,
            $crate::layer::Content::Features(data) => {
                let $curves = &data.curves;
                $body
            }
        }
    };
}
pub(crate) use with_curves;

impl Content {
    pub fn curves(&self) -> Cow<'_, [Curve]> {
        match self {
            Self::Segments(segments) => segments.iter().map(|&segment| segment.into()).collect(),
            Self::Features(data) => Cow::Borrowed(&data.curves),
        }
    }

    pub fn dataset(&self) -> Option<&Dataset> {
        if let Self::Features(data) = self { Some(data) } else { None }
    }
}

enum Feature {
    Wkb(PyBackedBytes),
    Curve(Curve),
}

#[pyclass(frozen)]
pub struct Layer(pub Arc<Content>);

impl From<Dataset> for Layer {
    fn from(data: Dataset) -> Self {
        Self(Arc::new(Content::Features(Box::new(data))))
    }
}

/// A check needs each geometry as it was written, and takes numbers that are not finite.
fn keep(for_check: bool) -> Keep {
    if for_check { Keep::Geometries } else { Keep::Nothing }
}

impl Layer {
    fn of_each(
        py: Python<'_>,
        name: String,
        for_check: bool,
        rows: usize,
        add: impl Fn(usize, &mut Dataset) -> PyResult<()> + Sync,
    ) -> PyResult<Self> {
        let mut data = Dataset::in_memory(name, keep(for_check));
        in_batches(py, rows, |mut batch| batch.try_for_each(|place| add(place, &mut data)))?;
        Ok(data.into())
    }
}

#[pymethods]
impl Layer {
    #[staticmethod]
    fn of_segments(py: Python<'_>, ends: Floats<'_>, for_check: bool) -> PyResult<Self> {
        let ends = ends.as_array();
        if for_check {
            return Self::of_each(py, "curves".into(), true, ends.nrows(), |place, data| {
                let [x1, y1, x2, y2] = row(&ends, place);
                let (start, end) = (Point::new(x1, y1), Point::new(x2, y2));
                let fault = if start.is_finite() { end } else { start };
                data.add_curve(Segment::new(start, end).map(Curve::from).or(Err(fault)));
                Ok(())
            });
        }
        let segments = each_row(py, ends.nrows(), |place| {
            let [x1, y1, x2, y2] = row(&ends, place);
            Segment::new([x1, y1], [x2, y2]).map_err(|cause| refused_row(place, cause))
        })?;
        Ok(Self(Arc::new(Content::Segments(segments))))
    }

    /// Each item is WKB, a value, or None.
    #[staticmethod]
    fn of_features(
        py: Python<'_>,
        name: String,
        items: Vec<Bound<'_, PyAny>>,
        for_check: bool,
    ) -> PyResult<Self> {
        let feature = |(place, item): (usize, Bound<'_, PyAny>)| match item.cast::<Value>() {
            Ok(value) => value.get().0.outline().map(Feature::Curve).ok_or_else(|| {
                refused_row(place, format!("a {} is not a shape of the plane", value.get().kind()))
            }),
            Err(_) if item.is_none() => Ok(Feature::Curve(Curve::group::<Curve>([]))),
            Err(_) => Ok(Feature::Wkb(item.extract()?)),
        };
        let features = items.into_iter().enumerate().map(feature).collect::<PyResult<Vec<_>>>()?;
        Self::of_each(py, name, for_check, features.len(), |place, data| {
            match &features[place] {
                Feature::Curve(curve) => data.add_curve(Ok(curve.clone())),
                Feature::Wkb(bytes) => data.add_wkb(bytes).map_err(|it| refused_row(place, it))?,
            }
            Ok(())
        })
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        path: PathBuf,
        layers: Vec<String>,
        spline_tolerance: Option<f64>,
        for_check: bool,
    ) -> PyResult<Self> {
        interruptibly(py, move |_| {
            let data = Options::new(layers, spline_tolerance).read_one(&path, keep(for_check));
            data.map(Self::from).map_err(refused)
        })
    }

    fn is_gis(&self) -> bool {
        self.0.dataset().is_some_and(|data| data.family == Family::Gis)
    }

    fn is_mesh(&self) -> bool {
        self.0.dataset().is_some_and(|data| data.triangles.is_some())
    }

    fn triangles<'py>(&self, py: Python<'py>) -> Table<'py, f64> {
        let triangles = self.0.dataset().and_then(|data| data.triangles.clone());
        table(py, triangles.unwrap_or_default().into_flattened())
    }

    /// The reference system, as a code or else as the file defines it.
    fn crs(&self) -> Option<String> {
        let crs = self.0.dataset()?.crs.as_ref()?;
        let code = crs.code.as_ref().map(|(authority, number)| format!("{authority}:{number}"));
        code.or_else(|| crs.definition.clone())
    }

    /// Whatever was not read as written.
    fn notes(&self) -> Vec<String> {
        let Some(data) = self.0.dataset() else { return Vec::new() };
        let notes = data.notes.0.iter().map(|(what, count)| format!("{what}: {count}"));
        let changes = [("skipped", &data.skipped), ("approximated", &data.approximated)];
        let changes = changes.into_iter().filter(|(_, counts)| !counts.0.is_empty());
        notes.chain(changes.map(|(what, counts)| format!("{what}: {}", counts.summary()))).collect()
    }

    /// The least and the greatest x of each curve; NaN for one with no box.
    fn spans<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, f64>> {
        let spans = with_curves!(&*self.0, |curves| each_row(py, curves.len(), |place| {
            let bounds = curves[place].bounding_box();
            Ok(bounds.map_or([f64::NAN; 2], |bounds| [bounds.min().x, bounds.max().x]))
        }))?;
        Ok(table(py, spans))
    }
}
