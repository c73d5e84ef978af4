//! The flags that say how files are read, which all commands share.

use super::{Dataset, dataset, is_dash, number};
use crate::terminal::remark;
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct Options {
    /// Label curves by this attribute, or by "handle" in DXF; give it twice for a field of each file
    #[arg(long, value_name = "FIELD")]
    id: Vec<String>,
    /// Read only this layer of a drawing, a GeoPackage or a zip; may be repeated
    #[arg(long, value_name = "NAME")]
    layer: Vec<String>,
    /// How far a flattened spline or Bézier curve may stray [default: 1/10000 of its size]
    #[arg(long, value_name = "DISTANCE", value_parser = distance)]
    spline_tolerance: Option<f64>,
}

/// What is kept of each feature beside its curve.
#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Nothing,
    /// Its geometry as it was written. A number that is not finite is then no error.
    Geometries,
    Attributes,
}

/// The options for one file.
pub struct Request {
    pub keep: Keep,
    pub id: Option<String>,
    pub layers: Vec<String>,
    pub spline_tolerance: Option<f64>,
}

impl Request {
    /// For all of a file, with no labels.
    pub fn keeping(keep: Keep) -> Self {
        Self { keep, id: None, layers: Vec::new(), spline_tolerance: None }
    }
}

fn distance(text: &str) -> Result<f64> {
    let distance = number(text)?;
    ensure!(distance > 0.0, "it must be above zero");
    Ok(distance)
}

pub fn is_same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("{name:?}")).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

impl Options {
    pub fn new(layer: Vec<String>, spline_tolerance: Option<f64>) -> Self {
        Self { id: Vec::new(), layer, spline_tolerance }
    }

    pub fn read(&self, paths: &[&PathBuf]) -> Result<Vec<Dataset>> {
        self.read_keeping(paths, Keep::Nothing)
    }

    pub fn read_one(&self, path: &PathBuf, keep: Keep) -> Result<Dataset> {
        Ok(self.read_keeping(&[path], keep)?.remove(0))
    }

    fn read_keeping(&self, paths: &[&PathBuf], keep: Keep) -> Result<Vec<Dataset>> {
        ensure!(
            paths.iter().filter(|path| is_dash(path)).count() < 2,
            "standard input can be only one of the two files"
        );
        ensure!(self.id.len() <= paths.len(), "--id may be given once for each file");
        let request = |place: usize| Request {
            keep,
            id: self.id.get(place).or(self.id.first()).cloned(),
            layers: self.layer.clone(),
            spline_tolerance: self.spline_tolerance,
        };
        let datasets = paths.iter().enumerate().map(|(place, path)| dataset(path, request(place)));
        let datasets = datasets.collect::<Result<Vec<_>>>()?;
        self.check_layers(&datasets)?;
        self.check_fields(&datasets)?;
        Ok(datasets)
    }

    /// A misspelt name must not pass for an empty layer.
    fn check_layers(&self, datasets: &[Dataset]) -> Result<()> {
        let has =
            |data: &Dataset, name: &str| data.layers.keys().any(|ours| is_same_name(ours, name));
        for name in &self.layer {
            let known = || listed(datasets.iter().flat_map(|data| data.layers.keys()));
            ensure!(
                datasets.iter().any(|data| has(data, name)),
                "{}: there is no layer {name:?}; the layers are: {}",
                datasets[0].name,
                known()
            );
        }
        for data in datasets.iter().filter(|data| !data.layers.is_empty()) {
            ensure!(
                self.layer.is_empty() || self.layer.iter().any(|name| has(data, name)),
                "{}: --layer names none of this file's layers, which are: {}",
                data.name,
                listed(data.layers.keys())
            );
        }
        Ok(())
    }

    /// One field for two files need be in only one of them.
    fn check_fields(&self, datasets: &[Dataset]) -> Result<()> {
        let has_field = |data: &Dataset| data.fields.iter().any(|field| data.is_label(field));
        let is_excused = self.id.len() == 1 && datasets.iter().any(has_field);
        for data in datasets.iter().filter(|data| !has_field(data)) {
            let (name, Some(id)) = (&data.name, &data.request.id) else { continue };
            let fields = listed(&data.fields);
            ensure!(is_excused, "{name}: there is no field {id:?}; the fields are: {fields}");
            remark(format_args!(
                "{name}: note: there is no field {id:?}, so curves keep their numbers"
            ));
        }
        Ok(())
    }
}
