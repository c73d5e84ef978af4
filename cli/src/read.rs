//! The flags that say how files are read, and the notes that reading prints.

use crate::progress;
use crate::terminal::remark;
use anyhow::{Context, Result, anyhow, ensure};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use toleft::Point;
use toleft::topology::Tolerance;
use toleft_io::internal::{LineReader, PointList, Words, is_dash, number};
use toleft_io::{Dataset, Encoding, ErrorKind, Reader};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct Options {
    /// Label curves by this attribute, or by "handle" in DXF; give it twice for a field of each file
    #[arg(long, value_name = "FIELD")]
    id: Vec<String>,
    /// Read only this layer of a drawing, a GeoPackage or a zip; may be repeated
    #[arg(long, value_name = "NAME")]
    layer: Vec<String>,
    /// How far a flattened spline or Bézier curve may stray [default: 1/10000 of its size, and within any --tolerance]
    #[arg(long, value_name = "DISTANCE", value_parser = above_zero)]
    spline_tolerance: Option<f64>,
    /// Read only what a drawing shows: nothing invisible, or on a layer that is off or frozen
    #[arg(long)]
    visible: bool,
    /// Read text in this encoding, such as windows-1251 or cp850, whatever the file declares
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<Encoding>,
    #[arg(skip)]
    search_tolerance: Option<Tolerance>,
}

/// The flags that choose a layer for one of two files.
#[derive(clap::Args)]
pub struct OwnLayers {
    /// Read only this layer of the first file, in place of --layer; may be repeated
    #[arg(long, value_name = "NAME")]
    pub layer_a: Vec<String>,
    /// The same for the second file
    #[arg(long, value_name = "NAME")]
    pub layer_b: Vec<String>,
}

impl OwnLayers {
    /// For a command whose second file is optional. `--layer-b` without one is for the first again.
    pub fn paths<'a>(&self, first: &'a PathBuf, second: Option<&'a PathBuf>) -> Vec<&'a PathBuf> {
        let again = (!self.layer_b.is_empty()).then_some(first);
        [first].into_iter().chain(second.or(again)).collect()
    }

    pub fn by_file(&self) -> [&[String]; 2] {
        [&self.layer_a, &self.layer_b]
    }
}

/// Prints what was not read as written, and says so if the file holds nothing.
pub fn print_notes(data: &Dataset) {
    let missing = match data.triangles() {
        None if data.curves().is_empty() && data.sites().is_empty() => Some("curves"),
        Some([]) => Some("triangles"),
        _ => None,
    };
    let emptiness = missing.map(|things| format!("there are no {things} in this file"));
    print_remarks(data.name(), data.remarks().into_iter().chain(emptiness));
}

fn print_remarks(file: &str, remarks: impl IntoIterator<Item = String>) {
    remarks.into_iter().for_each(|text| remark(format_args!("{file}: note: {text}")));
}

/// Reads another tool's points, and prints any notes.
pub fn points(path: &Path) -> Result<Vec<Point>> {
    let PointList { name, points, remarks } = PointList::read(path)?;
    print_remarks(&name, remarks);
    Ok(points)
}

/// Visits each line that has a word before any `#`, and then prints any notes.
pub fn for_each_line(lines: LineReader, visit: impl FnMut(Words<'_>) -> Result<()>) -> Result<()> {
    let (name, notes) = (lines.name().to_owned(), lines.visit_lines(visit)?);
    print_remarks(&name, notes.iter().map(|(note, count)| format!("{note}: {count}")));
    Ok(())
}

/// Adds the flag that would help, if there is one.
fn with_hint(error: toleft_io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::TooManySegments => anyhow!("{error}: give a larger --spline-tolerance"),
        _ => error.into(),
    }
}

/// The value of a flag that takes a distance or an area.
pub fn above_zero(text: &str) -> Result<f64> {
    let size = number(text)?;
    ensure!(size > 0.0, "it must be above zero");
    Ok(size)
}

/// The value of a flag that takes numbers with commas between them.
pub fn numbers<const COUNT: usize>(text: &str) -> Result<[f64; COUNT]> {
    let numbers = text.split(',').map(|word| number(word.trim())).collect::<Result<Vec<_>, _>>()?;
    let found = numbers.len();
    numbers.try_into().map_err(|_| anyhow!("expected {COUNT} numbers, but found {found}"))
}

fn encoding(name: &str) -> Result<Encoding> {
    Encoding::named(name).context("give a name such as utf-8, windows-1251, shift_jis or cp850")
}

pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("{name:?}")).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}

/// The name of a field as the file spells it.
pub fn field<'a>(data: &'a Dataset, name: &'a str) -> Result<&'a str> {
    let names = || data.attributes().names().iter().map(String::as_str);
    let exact = names().find(|&own| own == name);
    let found = exact.or_else(|| names().find(|own| own.to_lowercase() == name.to_lowercase()));
    ensure!(
        found.is_some() || data.has_field(name),
        "{}: there is no field {name:?}; the fields are: {}",
        data.name(),
        listed(names())
    );
    Ok(found.unwrap_or(name))
}

fn layer_names(data: &Dataset) -> impl Iterator<Item = &str> {
    data.layers().map(|(name, _)| name)
}

/// Adds the layers that were chosen to a file's name, so that messages tell its two sides apart.
fn name_layers(data: &mut Dataset, layers: &[String]) {
    if !layers.is_empty() {
        let noun = if layers.len() == 1 { "layer" } else { "layers" };
        data.set_name(format!("{} ({noun} {})", data.name(), layers.join(", ")));
    }
}

impl Options {
    /// For a search with this tolerance, well within which splines are then flattened.
    pub fn for_tolerance(&self, search_tolerance: Option<Tolerance>) -> Self {
        Self { search_tolerance, ..self.clone() }
    }

    /// `reader` says what to keep beside the curves. The flags add the rest.
    pub fn read_one(&self, path: &PathBuf, reader: Reader) -> Result<Dataset> {
        Ok(self.read_apart(&[path], &[], reader)?.remove(0))
    }

    fn label_field(&self, file: usize) -> Option<&String> {
        self.id.get(file).or(self.id.first())
    }

    /// A file that has `own_layers` is read from those, whatever `--layer` says.
    pub fn read_apart(
        &self,
        paths: &[&PathBuf],
        own_layers: &[&[String]],
        reader: Reader,
    ) -> Result<Vec<Dataset>> {
        ensure!(
            paths.iter().filter(|path| is_dash(path)).count() < 2,
            "standard input can be only one of the two files"
        );
        ensure!(self.id.len() <= paths.len(), "--id may be given once for each file");
        // A layer need be in only one of two files, so the layers are checked once both are read.
        let reader = reader.layers_if_present(&self.layer).visible_only(self.visible);
        let reader = self.encoding.into_iter().fold(reader, Reader::encoding);
        let reader = self.search_tolerance.into_iter().fold(reader, Reader::for_tolerance);
        let reader = self.spline_tolerance.into_iter().fold(reader, Reader::spline_tolerance);
        let own_layers = |file: usize| own_layers.get(file).copied().filter(|own| !own.is_empty());
        let is_typed = paths.iter().any(|path| is_dash(path)) && std::io::stdin().is_terminal();
        if !is_typed {
            progress::stage("reading");
        }
        let datasets = paths.iter().enumerate().map(|(file, path)| {
            let reader = self.label_field(file).into_iter().fold(reader.clone(), Reader::label_by);
            own_layers(file).into_iter().fold(reader, Reader::layers).path(path).map_err(with_hint)
        });
        let mut datasets = datasets.collect::<Result<Vec<_>>>()?;
        if matches!(paths, [first, second] if first == second) {
            for (file, data) in datasets.iter_mut().enumerate() {
                name_layers(data, own_layers(file).unwrap_or(&self.layer));
            }
        }
        let sharing = datasets.iter().enumerate().filter(|&(file, _)| own_layers(file).is_none());
        self.check_layers(&sharing.map(|(_, data)| data).collect::<Vec<_>>())?;
        self.check_fields(&datasets)?;
        progress::stage("computing");
        Ok(datasets)
    }

    /// A misspelt name must not pass for an empty layer.
    fn check_layers(&self, datasets: &[&Dataset]) -> Result<()> {
        for name in &self.layer {
            ensure!(
                !datasets.is_empty(),
                "--layer is for neither file, as each has its own layers"
            );
            let known = || listed(datasets.iter().copied().flat_map(layer_names));
            ensure!(
                datasets.iter().any(|data| data.has_layer(name)),
                "{}: there is no layer {name:?}; the layers are: {}",
                datasets[0].name(),
                known()
            );
        }
        for data in datasets.iter().filter(|data| data.layers().len() > 0) {
            ensure!(
                self.layer.is_empty() || self.layer.iter().any(|name| data.has_layer(name)),
                "{}: --layer names none of this file's layers, which are: {}",
                data.name(),
                listed(layer_names(data))
            );
        }
        Ok(())
    }

    /// One field for two files need be in only one of them.
    fn check_fields(&self, datasets: &[Dataset]) -> Result<()> {
        let is_excused =
            matches!(&self.id[..], [id] if datasets.iter().any(|data| data.has_field(id)));
        for (file, data) in datasets.iter().enumerate() {
            let Some(id) = self.label_field(file).filter(|id| !data.has_field(id)) else {
                continue;
            };
            let (name, fields) = (data.name(), listed(data.fields()));
            ensure!(is_excused, "{name}: there is no field {id:?}; the fields are: {fields}");
            remark(format_args!(
                "{name}: note: there is no field {id:?}, so curves keep their numbers"
            ));
        }
        Ok(())
    }
}
