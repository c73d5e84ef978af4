//! `toleft triangulate`: the constrained Delaunay triangulation of points, lines and polygons.

mod rows;

use super::areas::{Operand, Taken, operand_notes};
use super::{layers, tolerance, work};
use crate::output;
use crate::progress;
use crate::read;
use crate::records::Shared;
use crate::terminal::remark;
use crate::text::Number;
use anyhow::{Result, anyhow, ensure};
use std::path::PathBuf;
use std::time::Instant;
use toleft::delaunay::{Delaunay, DelaunayError, Input, Source, Triangulation};
use toleft::topology::Tolerance;
use toleft_io::internal::number;
use toleft_io::{Dataset, Family, Reader};

/// Fill polygons, or the convex hull of points and lines, with Delaunay triangles
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toleft triangulate survey.xyz --output terrain.obj
  toleft triangulate lakes.shp --min-angle 25 --max-area 100 --output mesh.gpkg --plot mesh.png
  toleft triangulate contours.geojson --hull --format stl --output terrain.stl

Beside the formats of every command, this one writes obj and stl.")]
pub struct Arguments {
    /// A list of points with x, y and perhaps z, or any file that intersect reads; - is standard input
    file: PathBuf,
    /// Fill the convex hull even if there are polygons
    #[arg(long)]
    hull: bool,
    /// Add vertices until no angle is below this, from 0 to 30, but at sharp corners of the input
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, value_parser = angle)]
    min_angle: Option<f64>,
    /// Add vertices until no triangle is larger than this
    #[arg(long, value_name = "AREA", allow_hyphen_values = true, value_parser = read::above_zero)]
    max_area: Option<f64>,
    /// Replace arcs and ellipses by segments that stray at most this far [default: refuse them]
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, value_parser = tolerance::positive)]
    flatten: Option<Tolerance>,
    /// Join the entities of a drawing whose ends are at most this far apart
    #[arg(long, value_name = "DISTANCE", allow_hyphen_values = true, value_parser = tolerance::positive)]
    tolerance: Option<Tolerance>,
    /// What a triangle gets where the attributes of the features that cover it differ
    #[arg(long, default_value = "list", ignore_case = true)]
    shared: Shared,
    /// Print only the number of triangles
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    work: work::Options,
    #[command(flatten)]
    writing: output::Options,
    #[command(flatten)]
    reading: read::Options,
}

fn angle(text: &str) -> Result<f64> {
    let (degrees, most) = (number(text)?, Delaunay::GREATEST_MIN_ANGLE);
    ensure!((0.0..=most).contains(&degrees), "it must be from 0 to {most}");
    Ok(degrees)
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = arguments.writing.open_for_triangles(&[&arguments.file], arguments.count)?;
    let reader = Reader::new().geometries(true).sites(true).attributes(!arguments.count);
    let reading = arguments.reading.for_tolerance(arguments.tolerance);
    let files = [reading.read_one(&arguments.file, reader)?];
    let [data] = &files;
    layers::admit(&files, "triangulate")?;

    if let Some(tolerance) = arguments.tolerance {
        let name = data.name();
        ensure!(
            is_drawing(data),
            "{name}: --tolerance joins the entities of a drawing, and this is none"
        );
        tolerance::admit(tolerance, &files)?;
    }

    let started = Instant::now();
    let operand = match is_drawing(data) {
        true => Operand::of(data, Taken::Everything, arguments.tolerance, arguments.work.threads),
        false => Ok(Operand::AsRead),
    };
    let operand = operand.map_err(|error| match error.feature() {
        Some(entity) => blame(DelaunayError::Unbounded(entity.index()), &files),
        None => anyhow!("{}: {error}", data.name()),
    })?;
    let mesh = triangulate(data, &operand, arguments).map_err(|error| blame(error, &files))?;
    let time = started.elapsed();

    rows::write(&mesh, &files, arguments.shared, output)?;
    print_notes(&mesh, data.name());
    if !arguments.hull {
        let notes = operand_notes(&operand, data);
        notes.iter().for_each(|note| remark(format_args!("{}: note: {note}", data.name())));
    }
    if arguments.work.stats {
        let statistics = [
            ("features", data.curves().len().to_string()),
            ("vertices", mesh.vertices().len().to_string()),
            ("triangles", mesh.triangles().len().to_string()),
            ("unrefined", mesh.unrefined().len().to_string()),
            ("area", Number(mesh.area()).to_string()),
            ("drift", Number(mesh.drift()).to_string()),
        ];
        arguments.work.report(&statistics, time);
    }
    Ok(())
}

fn is_drawing(data: &Dataset) -> bool {
    data.family() != Family::Gis && data.sites().is_empty()
}

fn triangulate(
    data: &Dataset,
    operand: &Operand,
    arguments: &Arguments,
) -> Result<Triangulation, DelaunayError> {
    let mut input = Input::new();
    // These repeat the features' vertices that have a height, and so give those their heights.
    input.add_points(data.sites().iter().copied());
    for (feature, geometry) in operand.features(data).iter().enumerate() {
        input.add_geometry(operand.origins(&feature)[0], geometry, arguments.flatten)?;
    }
    let request = Delaunay::of(&input).threads(arguments.work.threads);
    let request = if arguments.hull { request.hull() } else { request };
    let request = arguments.min_angle.into_iter().fold(request, Delaunay::min_angle);
    let request = arguments.max_area.into_iter().fold(request, Delaunay::max_area);
    request.on_progress(progress::watcher()).run()
}

fn blame(error: DelaunayError, files: &[Dataset; 1]) -> anyhow::Error {
    let name = files[0].name();
    let (feature, cause) = match error {
        DelaunayError::Curved(feature) => (feature, "has an arc: give --flatten and a distance"),
        DelaunayError::Unbounded(feature) => (feature, "is unbounded, so no triangles can hold it"),
        DelaunayError::TooManyChords(feature) => (feature, layers::TOO_MANY_CHORDS),
        DelaunayError::NotFinite(site) => {
            let [x, y, _] = <[f64; 3]>::from(files[0].sites()[site]).map(Number);
            return anyhow!("{name}: the height at {x} {y} is infinite");
        }
        _ => return anyhow!("{name}: {error}"),
    };
    layers::fault(&files[0], feature, cause)
}

fn print_notes(mesh: &Triangulation, name: &str) {
    if mesh.triangles().is_empty() {
        remark(format_args!(
            "{name}: note: there are no triangles: the points are on one line, or the polygons have no area"
        ));
        return;
    }
    let mut is_used = vec![false; mesh.vertices().len()];
    mesh.triangles().as_flattened().iter().for_each(|&vertex| is_used[vertex as usize] = true);
    let count = |holds: &dyn Fn(usize) -> bool| (0..is_used.len()).filter(|&i| holds(i)).count();
    let lacks_height = |i: usize| is_used[i] && mesh.heights().is_some_and(|z| z[i].is_nan());
    for (what, count) in [
        ("points outside the polygons, left out unless --hull is given", count(&|i| !is_used[i])),
        (
            "crossings of lines or rings, made vertices",
            count(&|i| mesh.source(i) == Source::Crossing),
        ),
        ("vertices that have no height, though others do", count(&lacks_height)),
    ] {
        if count > 0 {
            remark(format_args!("{name}: note: {what}: {count}"));
        }
    }
    if let Some(&first) = mesh.unrefined().first() {
        let [x, y] = <[f64; 2]>::from(mesh.triangle(first as usize).corners()[0]).map(Number);
        remark(format_args!(
            "{name}: note: triangles that a sharp corner or a sliver leaves unrefined, the first at {x} {y}: {}",
            mesh.unrefined().len()
        ));
    }
}
