//! Exact areas.

use super::geometries::Geometries;
use super::operand::Operand;
use super::options::{OPERATIONS, Precision, feature_error, fill_rule, region_error};
use crate::arrays::{Column, Floats, finite_row};
use crate::errors::{refused, refused_row};
use crate::layer::Layer;
use crate::leg::Leg;
use crate::mesh::location_code;
use crate::options::chosen;
use crate::value::Value;
use crate::work::{each_row, interrupted, interruptibly};
use numpy::IntoPyArray;
use pyo3::prelude::*;
use std::slice::from_ref;
use std::sync::Arc;
use toleft::region::{Boolean, Filling, Operation, Rounding};
use toleft::topology::{Check, Rule};
use toleft::{Affine, Cancel, Curve, Shape};
use toleft_io::{Family, Format, Reader};

#[pyclass(frozen)]
pub struct Region(pub toleft::Region);

fn combined(
    operation: Operation,
    operands: &[toleft::Region],
    threads: usize,
    cancel: &Cancel,
) -> PyResult<Region> {
    if let [only] = operands {
        return Ok(Region(only.clone()));
    }
    let boolean = Boolean::of(operation, operands).threads(threads).cancel_with(cancel);
    boolean.run().map(Region).map_err(interrupted)
}

#[pymethods]
impl Region {
    #[staticmethod]
    fn enclosed_by(py: Python<'_>, shape: &Value, fill: &str, threads: usize) -> PyResult<Self> {
        let (curve, fill) = (shape.curve()?.into_owned(), fill_rule(fill)?);
        interruptibly(py, move |cancel| {
            let region = Filling::of(&curve, fill).threads(threads).cancel_with(cancel).run();
            region.map(Self).map_err(|error| feature_error(error, |_, cause| refused(cause)))
        })
    }

    /// The union of the areas of all features, and the rows whose polygons are invalid.
    #[staticmethod]
    fn of_features(
        py: Python<'_>,
        operand: &Operand,
        fill: Option<&str>,
        threads: usize,
    ) -> PyResult<(Self, Vec<usize>)> {
        let (features, fill) = (Arc::clone(&operand.0), fill.map(fill_rule).transpose()?);
        interruptibly(py, move |cancel| {
            let (geometries, mut areas) = (features.geometries(), Vec::new());
            for (index, geometry) in geometries.iter().enumerate() {
                let blame = |cause| refused_row(features.origin(index), cause);
                let run = |filling: Filling<'_>| {
                    let area = filling.threads(threads).cancel_with(cancel).run();
                    area.map_err(|error| feature_error(error, |_, cause| blame(cause)))
                };
                areas.push(match (features.regions.get(&index), fill) {
                    (Some(exact), None) => exact.clone(),
                    (Some(exact), Some(fill)) => run(Filling::of(exact, fill))?,
                    (None, None) => run(Filling::of_features(from_ref(geometry)))?,
                    (None, Some(fill)) => {
                        run(Filling::of(&Curve::try_from(geometry).map_err(blame)?, fill))?
                    }
                });
            }
            let mut invalid = Vec::new();
            if fill.is_none() && features.dataset().family() == Family::Gis {
                let check = Check::features(geometries).rules(&[Rule::Valid]);
                let findings = check.threads(threads).cancel_with(cancel).run();
                let findings = findings.map_err(interrupted)?;
                invalid.extend(findings.iter().flat_map(|finding| finding.features()));
                invalid.sort_unstable();
                invalid.dedup();
            }
            Ok((combined(Operation::Union, &areas, threads, cancel)?, invalid))
        })
    }

    /// The geometries of some WKT, as an operand's layer.
    #[staticmethod]
    fn layer_of_wkt(py: Python<'_>, text: String) -> PyResult<Layer> {
        let reader = Reader::new().geometries(true).allow_not_finite(true);
        interruptibly(py, move |_| reader.bytes(text, Format::Wkt).map(Into::into).map_err(refused))
    }

    #[staticmethod]
    fn combine(
        py: Python<'_>,
        operation: &str,
        operands: Vec<PyRef<'_, Self>>,
        threads: usize,
    ) -> PyResult<Self> {
        let operation = chosen("operation", operation, &OPERATIONS)?;
        let operands: Vec<_> = operands.iter().map(|operand| operand.0.clone()).collect();
        interruptibly(py, move |cancel| combined(operation, &operands, threads, cancel))
    }

    #[staticmethod]
    fn from_json(py: Python<'_>, text: String) -> PyResult<Self> {
        interruptibly(py, move |_| serde_json::from_str(&text).map(Self).map_err(refused))
    }

    fn to_json(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| serde_json::to_string(&self.0)).map_err(refused)
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn area(&self, py: Python<'_>) -> f64 {
        py.detach(|| self.0.area())
    }

    fn perimeter(&self, py: Python<'_>) -> f64 {
        py.detach(|| self.0.perimeter())
    }

    fn bounding_box(&self, py: Python<'_>) -> Option<[[f64; 2]; 2]> {
        py.detach(|| self.0.bounding_box()).map(|it| [it.min().into(), it.max().into()])
    }

    /// Indices into `toleft._numbers.LOCATIONS`.
    fn locate<'py>(&self, py: Python<'py>, points: Floats<'py>) -> PyResult<Column<'py, u8>> {
        let points = points.as_array();
        let locate = |index| Ok(location_code(self.0.locate(finite_row::<2>(&points, index)?)));
        Ok(each_row(py, points.nrows(), locate)?.into_pyarray(py))
    }

    fn parts(&self, py: Python<'_>) -> Vec<Self> {
        py.detach(|| self.0.parts().map(Self).collect())
    }

    /// Whether each is a hole, and its legs.
    fn contours(&self, py: Python<'_>) -> Vec<(bool, Vec<Leg>)> {
        let contours = || self.0.contours().map(|it| (it.is_hole(), it.legs().map(Leg).collect()));
        py.detach(|| contours().collect())
    }

    fn transformed(&self, py: Python<'_>, map: &Value) -> PyResult<Self> {
        let map = map.downcast::<Affine>()?;
        py.detach(|| self.0.transformed(map)).map(Self).map_err(refused)
    }

    fn rounded(
        &self,
        py: Python<'_>,
        grid: Option<&str>,
        flatten: Option<f64>,
    ) -> PyResult<Geometries> {
        let (regions, precision) = ([self.0.clone()], Precision::new(grid, flatten)?);
        interruptibly(py, move |cancel| {
            let rounding = Rounding::of(&regions).cancel_with(cancel);
            let rounding = precision.grid.into_iter().fold(rounding, Rounding::grid);
            let rounding = precision.flatten.into_iter().fold(rounding, Rounding::flatten);
            Ok(Geometries(rounding.run().map_err(region_error)?.into_geometries()))
        })
    }
}
