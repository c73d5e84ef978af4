//! The triangles as rows, as a mesh, and on a plot.

use crate::output::Output;
use crate::records::{Inheritance, Shared};
use crate::terminal::remark;
use crate::text::Number;
use crate::write::{Cell, Column, Feature, Format, Holds, Kind, Layout, Row, Shape};
use anyhow::{Context, Result};
use toleft::Point3;
use toleft::delaunay::Triangulation;
use toleft_io::Dataset;
use toleft_io::write::GeometryType;

/// The indices of the kinds in the layout. Only triangles are rows; a plot marks the unrefined ones.
const UNREFINED: usize = 0;
const TRIANGLE: usize = 1;

fn layout(attributes: impl Iterator<Item = Column>) -> Layout {
    let ours = [Column::new("sources", Holds::Curves), Column::new("wkt", Holds::Wkt)];
    Layout {
        title: "Triangulation",
        nouns: &["triangle"],
        columns: ours.into_iter().chain(attributes).collect(),
        kinds: vec![Kind::point("unrefined", ""), Kind::area("triangle", "triangle")],
        point_layer: None,
        line_layer: Some("triangles"),
    }
}

/// Its z is NaN if it has no height.
fn vertex(mesh: &Triangulation, index: usize) -> Point3 {
    let point = mesh.vertices()[index];
    Point3::new(point.x, point.y, mesh.heights().map_or(f64::NAN, |heights| heights[index]))
}

pub fn write(
    mesh: &Triangulation,
    files: &[Dataset; 1],
    shared: Shared,
    mut output: Output,
) -> Result<()> {
    let triangles = 0..mesh.triangles().len();
    let cover = |i| Vec::from_iter(mesh.features(i).iter().copied().map(Feature::from));
    let has_columns =
        output.format.is_some_and(|format| !format.is_mesh() && format != Format::Wkt);
    // Only polygons hand their attributes on.
    let inherits = has_columns && triangles.clone().any(|i| !mesh.features(i).is_empty());
    let covers = triangles.clone().take_while(|_| inherits).map(cover);
    let inheritance = Inheritance::new(&files[..inherits.into()], &["sources"], shared, covers);
    output.sheet.holds = GeometryType::Polygon;
    let layout = layout(inheritance.columns());
    if let Some(format) = output.format.filter(|format| format.is_mesh()) {
        write_mesh(mesh, format, &mut output)?;
    }
    let is_flat = matches!(
        output.format,
        Some(Format::Dxf | Format::Scene | Format::Svg | Format::Shp | Format::Fgb)
    );
    if is_flat && mesh.heights().is_some() {
        remark(format_args!(
            "note: heights are not written in this format; CSV, GeoJSON, GeoPackage, OBJ and STL keep them"
        ));
    }

    let mut rows = output.begin(&layout, files)?;
    for triangle in triangles {
        let corners = mesh.triangles()[triangle].map(|index| vertex(mesh, index as usize));
        let sources;
        let mut cells = Vec::new();
        if rows.needs_cells {
            sources = cover(triangle);
            cells.extend([Cell::Curves(&sources), Cell::Wkt]);
            cells.extend(inheritance.cells(&sources));
        }
        rows.write(&Row { kind: TRIANGLE, cells: &cells, shape: Shape::Triangle(&corners) })?;
    }
    for &triangle in mesh.unrefined() {
        let [a, b, c] = mesh.triangle(triangle as usize).corners();
        let centroid = [a.x / 3.0 + b.x / 3.0 + c.x / 3.0, a.y / 3.0 + b.y / 3.0 + c.y / 3.0];
        rows.mark(&Row { kind: UNREFINED, cells: &[], shape: Shape::Point(centroid.into()) });
    }
    rows.finish()?;
    inheritance.print_notes("triangles");
    Ok(())
}

/// A vertex that has no height is written at zero.
fn write_mesh(mesh: &Triangulation, format: Format, output: &mut Output) -> Result<()> {
    let vertices = (0..mesh.vertices().len()).map(|index| vertex(mesh, index));
    let grounded = |at: Point3| Point3 { z: if at.z.is_nan() { 0.0 } else { at.z }, ..at };
    let (vertices, out): (Vec<_>, _) = (vertices.map(grounded).collect(), output.destination());
    let name = out.name();
    if format == Format::Obj {
        return toleft_io::write::obj(out, &vertices, mesh.triangles()).context(name);
    }
    let drift = toleft_io::write::stl(out, &vertices, mesh.triangles()).context(name.clone())?;
    if drift > 0.0 {
        remark(format_args!(
            "{name}: note: STL holds 32-bit floats, so coordinates move by up to {}; OBJ keeps every digit",
            Number(drift)
        ));
    }
    Ok(())
}
