//! The features that a job is given for one argument, and the argument's rows behind each.

use super::geometries::{chains, lone_points, outline, visit_members};
use super::options::region_error;
use super::region::Region;
use crate::errors::{refused, refused_row};
use crate::layer::{Content, Layer};
use crate::topology::checked_tolerance;
use crate::value::{Form, Value};
use crate::work::{interrupted, interruptibly};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;
use toleft::overlay::{Assembled, Drawing};
use toleft::region::RegionError;
use toleft::topology::{Geometry, Heal, Healed};
use toleft::{Error, Point};
use toleft_io::{Attribute, Dataset, Family};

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
    /// As read, but that filled shapes and regions are polygons.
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
                let rings = outline(&features.geometries()[row]);
                curves.to_mut()[row] = rings.map_err(refused)?;
            }
            let mut layers = vec![0; curves.len()];
            for (number, (_, rows)) in data.layers().enumerate() {
                rows.iter().for_each(|&row| layers[row] = number);
            }
            let heal = Heal::of(&curves, tolerance).layers(&layers);
            let heal = if data.family() == Family::Gis { heal.keep_apart() } else { heal };
            heal.threads(threads).cancel_with(cancel).run().map_err(interrupted)
        })
    }
}

fn is_finite(geometry: &Geometry) -> bool {
    let all_finite = |points: &[Point]| points.iter().all(|point| point.is_finite());
    all_finite(&lone_points(geometry))
        && chains(geometry).into_iter().filter_map(|chain| chain.points()).all(all_finite)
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
        let (mut made, mut regions) = (Made::AsRead, BTreeMap::new());
        if !filled.is_empty() {
            let mut geometries = read.to_vec();
            for (row, item) in filled {
                let region = match item.cast::<Value>().map(|value| &value.get().0) {
                    // Its rings may cross, and are read by another rule than a feature's.
                    Ok(Form::Polygon(polygon)) => py.detach(|| polygon.into()),
                    Ok(shape) => {
                        let shell = shape.outline().ok_or_else(|| refused("it is not planar"))?;
                        geometries[row] = Geometry::Polygons(vec![vec![shell.into()]]);
                        continue;
                    }
                    Err(_) => item.cast::<Region>()?.get().0.clone(),
                };
                geometries[row] = py.detach(|| region.rounded()).map_err(region_error)?;
                regions.insert(row, region);
            }
            made = Made::Filled(geometries);
        }
        Ok(Self(Arc::new(Features { layer: Arc::clone(&layer.0), made, regions })))
    }

    /// The areas of a drawing, and the two ends of each chain that stays open.
    fn assembled(
        &self,
        py: Python<'_>,
        tolerance: Option<f64>,
        whole_chains: bool,
        threads: usize,
    ) -> PyResult<(Self, Vec<Ends>)> {
        let tolerance = tolerance.map(|it| checked_tolerance("tolerance", it)).transpose()?;
        let features = Arc::clone(&self.0);
        let assembled = interruptibly(py, move |cancel| {
            let layers = features.dataset().layer_numbers();
            let drawing = Drawing::new(features.dataset().curves()).layers(&layers);
            let drawing = drawing.threads(threads).cancel_with(cancel);
            let drawing = if whole_chains { drawing.whole_chains() } else { drawing };
            let assembled = tolerance.into_iter().fold(drawing, Drawing::tolerance).assemble();
            assembled.map_err(|error| match error {
                RegionError::Unbounded(entity) => refused_row(entity.index(), Error::Endless),
                _ => region_error(error),
            })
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
        let has_none = |geometry: &Geometry| {
            let mut has_polygon = false;
            visit_members(geometry, &mut |it| has_polygon |= matches!(it, Geometry::Polygons(_)));
            !has_polygon
                && (!lone_points(geometry).is_empty()
                    || chains(geometry).iter().any(|chain| chain.points() != Some(&[])))
        };
        let features = self.0.geometries().iter().enumerate();
        features.filter(|(_, it)| has_none(it)).map(|(index, _)| self.0.origin(index)).collect()
    }

    /// The name and the values of each attribute of a file. Those of a drawing include its layers.
    fn attributes(&self, py: Python<'_>) -> PyResult<Vec<(String, Vec<Py<PyAny>>)>> {
        let data = self.0.dataset();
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
