//! The curves of one argument of a search, however they were given.

use crate::areas::Region;
use crate::arrays::{Floats, Table, row, table};
use crate::errors::{refused, refused_row};
use crate::flat::{Flat, FlatRow};
use crate::value::Value;
use crate::work::{each_row, in_batches, interruptibly};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;
use toleft::topology::Tolerance;
use toleft::{Curve, Point, Segment, Shape};
use toleft_io::{Attribute, Crs, Dataset, Encoding, ErrorKind, Family, Reader};

/// A region's vertices may be irrational, so it cannot stand in a list of curves.
pub const ROUND_REGION_FIRST: &str =
    "a Region is taken exactly only by intersections and node, among regions: give its outline()";

pub enum Content {
    Segments(Vec<Segment>),
    Regions(Vec<toleft::Region>),
    Features(Box<Dataset>),
}

/// Evaluates `$body` with `$curves` as a slice of whatever type the content holds.
macro_rules! with_curves {
    ($content:expr, |$curves:ident| $body:expr) => {
        match $content {
            $crate::layer::Content::Segments($curves) => $body,
            $crate::layer::Content::Regions($curves) => $body,
            $crate::layer::Content::Features(data) => {
                let $curves = data.curves();
                $body
            }
        }
    };
}
pub(crate) use with_curves;

impl Content {
    /// Regions are rounded, which serves for a picture.
    pub fn curves(&self) -> Cow<'_, [Curve]> {
        match self {
            Self::Segments(segments) => segments.iter().map(|&segment| segment.into()).collect(),
            Self::Regions(regions) => regions
                .iter()
                .map(|region| Curve::group(region.legs().filter_map(|leg| leg.rounded().ok())))
                .collect(),
            Self::Features(data) => Cow::Borrowed(data.curves()),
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
fn reader(for_check: bool) -> Reader {
    Reader::new().geometries(for_check).allow_not_finite(for_check)
}

/// Adds the argument that would help, if there is one.
fn with_hint(error: toleft_io::Error) -> PyErr {
    match error.kind() {
        ErrorKind::TooManySegments => refused(format!("{error}: give a larger spline_tolerance")),
        _ => refused(error),
    }
}

impl Layer {
    fn of_each(
        py: Python<'_>,
        name: String,
        for_check: bool,
        rows: usize,
        add: impl Fn(usize, &mut Dataset) -> PyResult<()> + Sync,
    ) -> PyResult<Self> {
        let mut data = reader(for_check).empty(name);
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
                match Segment::new(start, end) {
                    Ok(segment) => data.add_curve(segment.into()),
                    Err(_) => data.add_not_finite(if start.is_finite() { end } else { start }),
                }
                Ok(())
            });
        }
        let segments = each_row(py, ends.nrows(), |place| {
            let [x1, y1, x2, y2] = row(&ends, place);
            Segment::new([x1, y1], [x2, y2]).map_err(|cause| refused_row(place, cause))
        })?;
        Ok(Self(Arc::new(Content::Segments(segments))))
    }

    /// Each item is WKB, a value, or None; or else each is a region or None.
    #[staticmethod]
    fn of_features(
        py: Python<'_>,
        name: String,
        items: Vec<Bound<'_, PyAny>>,
        for_check: bool,
    ) -> PyResult<Self> {
        if let Some(place) = items.iter().position(|item| item.is_instance_of::<Region>()) {
            let region = |item: &Bound<'_, PyAny>| match item.cast::<Region>() {
                Ok(region) => Some(region.get().0.clone()),
                Err(_) => item.is_none().then(toleft::Region::default),
            };
            let regions = items.iter().map(region).collect::<Option<_>>().filter(|_| !for_check);
            let regions = regions.ok_or_else(|| refused_row(place, ROUND_REGION_FIRST))?;
            return Ok(Self(Arc::new(Content::Regions(regions))));
        }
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
                Feature::Curve(curve) => data.add_curve(curve.clone()),
                Feature::Wkb(bytes) => data.add_wkb(bytes).map_err(|it| refused_row(place, it))?,
            }
            Ok(())
        })
    }

    #[staticmethod]
    fn of_flat(py: Python<'_>, name: String, flat: Flat<'_>, for_check: bool) -> PyResult<Self> {
        let flat = flat.view()?;
        Self::of_each(py, name, for_check, flat.len(), |place, data| {
            let added = match flat.row(place) {
                FlatRow::Geometry(geometry) => data.add_geometry(geometry),
                FlatRow::Wkb(bytes) => data.add_wkb(bytes),
                FlatRow::Missing => {
                    data.add_curve(Curve::group::<Curve>([]));
                    Ok(())
                }
            };
            added.map_err(|cause| refused_row(place, cause))
        })
    }

    #[staticmethod]
    #[allow(clippy::too_many_arguments, reason = "they are the fields of Python's File")]
    fn read(
        py: Python<'_>,
        path: PathBuf,
        layers: Vec<String>,
        spline_tolerance: Option<f64>,
        visible: bool,
        encoding: Option<String>,
        tolerance: Option<f64>,
        with_attributes: bool,
        for_check: bool,
        with_sites: bool,
    ) -> PyResult<Self> {
        let named = |name: String| {
            Encoding::named(&name)
                .ok_or_else(|| refused(format!("the encoding {name:?} is not known")))
        };
        let encoding = encoding.map(named).transpose()?;
        // A tolerance that is not one is refused by the search that it is meant for.
        let tolerance = tolerance.and_then(|distance| Tolerance::new(distance).ok());
        interruptibly(py, move |_| {
            let reader = reader(for_check).layers(layers).visible_only(visible);
            let reader = reader.attributes(with_attributes).sites(with_sites);
            let reader = encoding.into_iter().fold(reader, Reader::encoding);
            let reader = tolerance.into_iter().fold(reader, Reader::for_tolerance);
            let reader = spline_tolerance.into_iter().fold(reader, Reader::spline_tolerance);
            reader.path(path).map(Self::from).map_err(with_hint)
        })
    }

    fn is_gis(&self) -> bool {
        self.0.dataset().is_some_and(|data| data.family() == Family::Gis)
    }

    /// Whether it is a file whose curves are to be joined into contours.
    fn is_drawing_file(&self) -> bool {
        let format = self.0.dataset().and_then(Dataset::format);
        format.is_some_and(|format| format.family() != Family::Gis)
    }

    /// The x, y and z of each site of a file.
    fn sites<'py>(&self, py: Python<'py>) -> Table<'py, f64> {
        let sites = self.0.dataset().map_or(&[][..], Dataset::sites);
        table(py, sites.iter().map(|&site| <[f64; 3]>::from(site)).collect())
    }

    fn is_mesh(&self) -> bool {
        self.0.dataset().is_some_and(|data| data.triangles().is_some())
    }

    fn triangles<'py>(&self, py: Python<'py>) -> Table<'py, f64> {
        let triangles = self.0.dataset().and_then(Dataset::triangles);
        table(py, triangles.unwrap_or_default().as_flattened().to_vec())
    }

    /// The reference system, as a code or else as the file defines it.
    fn crs(&self) -> Option<String> {
        self.0.dataset()?.crs().map(Crs::identifier)
    }

    /// Whatever was not read as written.
    fn notes(&self) -> Vec<String> {
        self.0.dataset().map(Dataset::remarks).unwrap_or_default()
    }

    /// The xmin, ymin, xmax and ymax of each curve; NaN for one with no box.
    fn boxes<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, f64>> {
        let boxes = with_curves!(&*self.0, |curves| each_row(py, curves.len(), |place| {
            let corners = curves[place].bounding_box().map(|it| (it.min(), it.max()));
            Ok(corners.map_or([f64::NAN; 4], |(min, max)| [min.x, min.y, max.x, max.y]))
        }))?;
        Ok(table(py, boxes))
    }

    /// The name and the values of each attribute of a file. Those of a drawing include its layers.
    fn attributes(&self, py: Python<'_>) -> PyResult<Vec<(String, Vec<Py<PyAny>>)>> {
        let Some(data) = self.0.dataset() else { return Ok(Vec::new()) };
        let nulls = || data.curves().iter().map(|_| py.None()).collect::<Vec<_>>();
        let names = data.attributes().names().iter();
        let mut columns: Vec<_> = names.map(|name| (name.clone(), nulls())).collect();
        for row in 0..data.curves().len() {
            for (column, attribute) in data.attributes().of(row) {
                columns[*column].1[row] = match attribute {
                    Attribute::Number(number) => number.into_py_any(py),
                    Attribute::Integer(integer) => integer.into_py_any(py),
                    Attribute::Boolean(truth) => truth.into_py_any(py),
                    other => other.text().into_py_any(py),
                }?;
            }
        }
        Ok(columns)
    }
}
