//! Files to curves. Every error names the file, the place and the cause.

mod attributes;
mod cad;
mod crossroad;
mod dataset;
mod format;
mod gis;
mod input;
mod memory;
mod mesh;
mod options;
mod points;
mod scene;
mod source;
mod text;
mod words;

pub use attributes::Attributes;
pub use dataset::{Counts, Dataset, Family};
pub use gis::{Crs, companions};
pub use options::{Keep, Options};
pub use points::points;
pub use scene::ellipse;
pub use source::{Source, is_dash};
pub use words::{Words, number};

use anyhow::{Result, bail};
use format::Format;
use input::Input;
use options::Request;
use std::path::Path;
use words::not_finite;

/// The deepest that geometries, blocks and groups may nest. It keeps recursion within the stack.
const MOST_LEVELS: usize = 64;

fn dataset(path: &Path, request: Request) -> Result<Dataset> {
    // A scene's text is twice the size of its curves, and need not be held.
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scene")) {
        let source = Source::open(path)?;
        let mut dataset = Dataset::new(source.name(), Format::Scene, request);
        return scene::read(source, &mut dataset).map(|()| dataset);
    }
    dataset_of(Input::open(path)?, path, request)
}

fn dataset_of(input: Input, path: &Path, request: Request) -> Result<Dataset> {
    let format = Format::of(&input);
    let mut dataset = Dataset::new(input.name.clone(), format, request);
    let data = &mut dataset;
    match format {
        Format::Scene => scene::read(Source::of(path, input.bytes), data),
        Format::Crossroad => crossroad::read(Source::of(path, input.bytes), data),
        Format::GeoJson => gis::geojson::read(&input.text(data), data),
        Format::Wkt => gis::wkt::read(&input.text(data), data),
        Format::Wkb => gis::wkb::read(&input, data),
        Format::Table => gis::table::read(&input.text(data), data),
        Format::Shapefile => gis::shapefile::read(&input, data),
        Format::Zip => gis::archive::read(&input, data),
        Format::GeoPackage => gis::geopackage::read(&input, data),
        Format::FlatGeobuf => gis::flatgeobuf::read(&input, data),
        Format::Dxf => cad::dxf::read(&input, data),
        Format::Svg => cad::svg::read(&input.text(data), data),
        Format::Stl => mesh::read_stl(&input, data),
        Format::Obj => mesh::read_obj(&input.text(data), data),
        Format::Dwg => bail!(
            "{}: DWG is not read: save the drawing as DXF in your CAD program, or convert it \
             with the ODA File Converter or LibreDWG's dwg2dxf",
            input.name
        ),
    }?;
    Ok(dataset)
}
