//! The features that a job is given for one argument, and the argument's rows behind each.

use super::geometries::{Geometries, chains, has_lines_or_points, visit_members};
use super::options::{feature_error, region_error};
use super::region::Region;
use crate::arrays::{Column, Floats, row};
use crate::errors::{refused, refused_row};
use crate::layer::{Content, Layer};
use crate::options::{checked_tolerance, optional_tolerance};
use crate::value::{Form, Value};
use crate::work::{each_row, interrupted, interruptibly};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;
use toleft::overlay::{Assembled, Drawing};
use toleft::region::{Filling, Rounding};
use toleft::topology::{Chain, Geometry, Heal, Healed};
use toleft::{Cancel, Curve, CurveId, Error, Fill, Point};
use toleft_io::{Dataset, Family, Reader};

/// The two ends of a chain.
type Ends = [(f64, f64); 2];

#[pyclass(frozen)]
pub struct Operand(pub Arc<Features>);

pub struct Features {
    layer: Arc<Content>,
    made: Made,
    /// By row, the exact areas whose geometries had to be rounded.
    pub regions: BTreeMap<usize, toleft::Region>,
}

enum Made {
    AsRead,
    /// The geometries as read, with polygons in place of filled shapes and regions.
    Filled(Vec<Geometry>),
    Assembled(Assembled),
    /// A line for each healed curve, and its sources.
    Healed(Vec<Geometry>, Vec<Vec<usize>>),
}

impl Features {
    pub fn dataset(&self) -> &Dataset {
        self.layer.dataset().expect("an operand's layer keeps its geometries")
    }

    pub fn geometries(&self) -> &[Geometry] {
        match &self.made {
            Made::AsRead => self.dataset().geometries(),
            Made::Assembled(assembled) => assembled.features(),
            Made::Filled(geometries) | Made::Healed(geometries, _) => geometries,
        }
    }

    /// The rows of the argument that a feature is made of. The first stands for it.
    pub fn origins<'a>(&'a self, feature: &'a usize) -> &'a [usize] {
        match &self.made {
            Made::AsRead | Made::Filled(_) => std::slice::from_ref(feature),
            Made::Assembled(assembled) => assembled.entities(*feature),
            Made::Healed(_, sources) => &sources[*feature],
        }
    }

    pub fn origin(&self, feature: usize) -> usize {
        self.origins(&feature)[0]
    }
}

impl Operand {
    fn with(&self, made: Made) -> Self {
        let layer = Arc::clone(&self.0.layer);
        Self(Arc::new(Features { layer, made, regions: BTreeMap::new() }))
    }

    /// The features of a map stay apart, and a path of a drawing keeps to one layer.
    pub(super) fn heal(&self, py: Python<'_>, tolerance: f64, threads: usize) -> PyResult<Healed> {
        let (tolerance, features) =
            (checked_tolerance("tolerance", tolerance)?, Arc::clone(&self.0));
        interruptibly(py, move |cancel| {
            let data = features.dataset();
            let mut curves = Cow::Borrowed(data.curves());
            for &row in features.regions.keys() {
                let rings = Curve::try_from(&features.geometries()[row]);
                curves.to_mut()[row] = rings.map_err(refused)?;
            }
            let layers = data.layer_numbers();
            let heal = Heal::of(&curves, tolerance).layers(&layers);
            let heal = if data.family() == Family::Gis { heal.keep_apart() } else { heal };
            heal.threads(threads).cancel_with(cancel).run().map_err(interrupted)
        })
    }
}

/// A row that is a filled shape or a region.
enum Area {
    Convex(Curve),
    /// The rings of a `Polygon`. They may cross, and are read by another rule than a feature's.
    EvenOdd(Curve),
    Exact(toleft::Region),
}

impl Area {
    fn of(item: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(match item.cast::<Value>().map(|value| &value.get().0) {
            Ok(Form::Polygon(polygon)) => Self::EvenOdd(polygon.outline()),
            Ok(shape) => Self::Convex(shape.outline().ok_or_else(|| refused("it is not planar"))?),
            Err(_) => Self::Exact(item.cast::<Region>()?.get().0.clone()),
        })
    }

    /// Its polygons, and the exact area if those had to be rounded.
    fn in_floats(self, cancel: &Cancel) -> PyResult<(Geometry, Option<toleft::Region>)> {
        let region = match self {
            Self::Convex(shell) => return Ok((Geometry::Polygons(vec![vec![shell.into()]]), None)),
            Self::EvenOdd(rings) => {
                let filling = Filling::of(&rings, Fill::EvenOdd).cancel_with(cancel);
                filling.run().map_err(region_error)?
            }
            Self::Exact(region) => region,
        };
        let rounded = Rounding::of(std::slice::from_ref(&region)).cancel_with(cancel).run();
        Ok((rounded.map_err(region_error)?.into_geometries().remove(0), Some(region)))
    }
}

fn is_finite(geometry: &Geometry) -> bool {
    let all_finite = |points: &[Point]| points.iter().all(|point| point.is_finite());
    let is_sound = |chain: &Chain| chain.points().is_none_or(all_finite);
    match geometry {
        Geometry::Points(points) => all_finite(points),
        Geometry::Polygons(polygons) => polygons.iter().flatten().all(is_sound),
        Geometry::Collection(members) => members.iter().all(is_finite),
        _ => chains(geometry).into_iter().all(is_sound),
    }
}

fn has_polygon(geometry: &Geometry) -> bool {
    let mut found = false;
    visit_members(geometry, &mut |member| found |= matches!(member, Geometry::Polygons(_)));
    found
}

#[pymethods]
impl Operand {
    /// `layer` must keep its geometries. `filled` has the rows that are regions or filled shapes.
    #[new]
    fn new(
        py: Python<'_>,
        layer: &Layer,
        filled: Vec<(usize, Bound<'_, PyAny>)>,
    ) -> PyResult<Self> {
        let read = layer.0.dataset().map_or(&[][..], Dataset::geometries);
        if let Some(row) = py.detach(|| read.iter().position(|geometry| !is_finite(geometry))) {
            return Err(refused_row(row, Error::NotFinite));
        }
        if filled.is_empty() {
            return Ok(Self::as_read(layer));
        }
        let filled = filled.iter().map(|(row, item)| Ok((*row, Area::of(item)?)));
        let (filled, layer) = (filled.collect::<PyResult<Vec<_>>>()?, Arc::clone(&layer.0));
        let mut geometries = read.to_vec();
        interruptibly(py, move |cancel| {
            let mut regions = BTreeMap::new();
            for (row, area) in filled {
                let (geometry, exact) = area.in_floats(cancel)?;
                geometries[row] = geometry;
                regions.extend(exact.map(|region| (row, region)));
            }
            Ok(Self(Arc::new(Features { layer, made: Made::Filled(geometries), regions })))
        })
    }

    /// The geometries of a layer as they are, finite or not, for a check.
    #[staticmethod]
    fn as_read(layer: &Layer) -> Self {
        let layer = Arc::clone(&layer.0);
        Self(Arc::new(Features { layer, made: Made::AsRead, regions: BTreeMap::new() }))
    }

    fn __len__(&self) -> usize {
        self.0.geometries().len()
    }

    fn has_area(&self) -> bool {
        self.0.geometries().iter().any(has_polygon)
    }

    /// The points must be finite.
    #[staticmethod]
    fn of_points(py: Python<'_>, points: Floats<'_>) -> PyResult<Self> {
        let points = points.as_array();
        let point = |place| Ok(Geometry::Points(vec![row::<2>(&points, place).into()]));
        let made = Made::Filled(each_row(py, points.nrows(), point)?);
        let layer = Layer::from(Reader::new().empty("points")).0;
        Ok(Self(Arc::new(Features { layer, made, regions: BTreeMap::new() })))
    }

    /// The row that stands for each feature.
    fn rows<'py>(&self, py: Python<'py>) -> Column<'py, i64> {
        let features = 0..self.0.geometries().len();
        Vec::from_iter(features.map(|feature| self.0.origin(feature) as i64)).into_pyarray(py)
    }

    /// For each row, the feature that it stands for, or else nothing.
    fn by_row(&self) -> Geometries {
        let mut all = vec![Geometry::Collection(Vec::new()); self.0.dataset().curves().len()];
        for (feature, geometry) in self.0.geometries().iter().enumerate() {
            all[self.0.origin(feature)] = geometry.clone();
        }
        Geometries(all)
    }

    /// The areas of a drawing, and the two ends of each chain that stays open.
    fn assembled(
        &self,
        py: Python<'_>,
        tolerance: Option<f64>,
        whole_chains: bool,
        threads: usize,
    ) -> PyResult<(Self, Vec<Ends>)> {
        let tolerance = optional_tolerance("tolerance", tolerance)?;
        let features = Arc::clone(&self.0);
        let assembled = interruptibly(py, move |cancel| {
            let layers = features.dataset().layer_numbers();
            let drawing = Drawing::new(features.dataset().curves()).layers(&layers);
            let drawing = drawing.threads(threads).cancel_with(cancel);
            let drawing = if whole_chains { drawing.whole_chains() } else { drawing };
            let assembled = tolerance.into_iter().fold(drawing, Drawing::tolerance).assemble();
            let blame = |entity: CurveId, cause| refused_row(entity.index(), cause);
            assembled.map_err(|error| feature_error(error, blame))
        })?;
        let open = assembled.open_chains().iter();
        let open = open.map(|chain| chain.ends().map(|end| (end.x, end.y))).collect();
        Ok((self.with(Made::Assembled(assembled)), open))
    }

    /// Its lines and rings, healed.
    fn healed(&self, py: Python<'_>, tolerance: f64, threads: usize) -> PyResult<Self> {
        let healed = self.heal(py, tolerance, threads)?;
        let lines =
            healed.curves().iter().map(|it| (it.curve().clone().into(), it.sources().into()));
        let (lines, sources) = lines.unzip();
        Ok(self.with(Made::Healed(lines, sources)))
    }

    /// The rows that have lines or points, and no polygon.
    fn without_area(&self) -> Vec<usize> {
        let has_none = |it: &Geometry| !has_polygon(it) && has_lines_or_points(it);
        let features = self.0.geometries().iter().enumerate();
        features.filter(|(_, it)| has_none(it)).map(|(index, _)| self.0.origin(index)).collect()
    }
}
