//! `toleft info`: what was read from a file, and what was not.

use crate::read;
use crate::text::{Number, printable};
use crate::write::print;
use anyhow::Result;
use serde_json::{Value, json};
use std::path::PathBuf;
use toleft_io::{Crs, Dataset, Units};

/// Show what a file holds: its features, bounds, layers and fields, and what is skipped
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft info plan.dxf
  toleft info roads.gpkg --layer main --format json")]
pub struct Arguments {
    /// Any file that intersect reads, or an STL or OBJ mesh; - is standard input
    file: PathBuf,
    /// For people, or for programs
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    reading: read::Options,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Json,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let data = &arguments.reading.read_one(&arguments.file, toleft_io::Reader::new())?;
    print(&match arguments.format {
        Format::Table => table(data),
        Format::Json => format!("{:#}\n", summary(data)),
    })
}

fn features(data: &Dataset) -> usize {
    data.triangles().map_or(data.curves().len(), <[_]>::len)
}

/// The least and the greatest value on each axis.
fn extent<const AXES: usize>(points: impl Iterator<Item = [f64; AXES]>) -> Option<Vec<f64>> {
    let widen = |[low, high]: [[f64; AXES]; 2], [other_low, other_high]: [[f64; AXES]; 2]| {
        [
            std::array::from_fn(|i| low[i].min(other_low[i]) + 0.0),
            std::array::from_fn(|i| high[i].max(other_high[i]) + 0.0),
        ]
    };
    points.map(|point| [point; 2]).reduce(widen).map(|ends| ends.concat())
}

fn corners(data: &Dataset) -> impl Iterator<Item = &[f64; 3]> {
    data.triangles().into_iter().flatten().flatten()
}

fn bounds(data: &Dataset) -> Option<Vec<f64>> {
    let of_curves = data.boxes().flat_map(|bounds| [bounds.min().into(), bounds.max().into()]);
    extent(of_curves.chain(corners(data).map(|&[x, y, _]| [x, y])))
}

fn z_range(data: &Dataset) -> Option<Vec<f64>> {
    extent(corners(data).map(|&[_, _, z]| [z]))
}

fn format_name(data: &Dataset) -> &'static str {
    data.format().map_or("", toleft_io::Format::name)
}

fn object(counts: impl Iterator<Item = (impl ToString, usize)>) -> Value {
    counts.map(|(name, count)| (name.to_string(), count)).collect()
}

fn summary(data: &Dataset) -> Value {
    let mut summary = json!({
        "format": format_name(data),
        "features": features(data),
        "bounds": bounds(data),
        "crs": data.crs().map(Crs::identifier),
        "units": data.units().map(Units::name),
        "kinds": object(data.kinds().iter()),
        "layers": object(data.layers().map(|(name, features)| (name, features.len()))),
        "fields": data.fields().collect::<Value>(),
        "skipped": object(data.skipped().iter()),
        "approximated": object(data.approximated().iter()),
        "notes": object(data.notes().iter()),
    });
    if data.triangles().is_some() {
        summary["triangles"] = features(data).into();
        summary["z_range"] = z_range(data).into();
    }
    summary
}

fn table(data: &Dataset) -> String {
    let numbers = |values: Option<Vec<f64>>| {
        values
            .iter()
            .flatten()
            .map(|&value| Number(value).to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let fields: Vec<_> = data.fields().collect();
    let layers: Vec<_> =
        data.layers().map(|(name, features)| format!("{name} ({})", features.len())).collect();
    let lines = [
        ("format", format_name(data).into()),
        (
            if data.triangles().is_some() { "triangles" } else { "features" },
            features(data).to_string(),
        ),
        ("kinds", data.kinds().to_string()),
        ("bounds", numbers(bounds(data))),
        ("z range", numbers(z_range(data))),
        (
            "crs",
            data.crs()
                .iter()
                .map(|crs| format!("{crs}; coordinates are taken as planar"))
                .collect(),
        ),
        ("units", data.units().map_or("", Units::name).into()),
        ("layers", layers.join(", ")),
        ("fields", fields.join(", ")),
        ("skipped", data.skipped().to_string()),
        ("approximated", data.approximated().to_string()),
    ];
    let notes = data.notes().iter().map(|(what, count)| ("note", format!("{what}: {count}")));
    let lines = lines.into_iter().chain(notes).filter(|(_, value)| !value.is_empty());
    lines.map(|(name, value)| format!("{name:<13} {}\n", printable(&value))).collect()
}
