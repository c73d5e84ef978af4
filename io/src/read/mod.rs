//! Files to curves. Every error names the file, the place and the cause.

mod attributes;
mod cad;
mod counts;
mod crossroad;
mod cursor;
mod dataset;
mod decimals;
mod encoding;
mod format;
mod gis;
mod input;
mod memory;
mod mesh;
mod message;
mod numbers;
mod options;
mod points;
mod rows;
mod scene;
mod source;
mod text;
mod words;

pub use attributes::{Attribute, Attributes};
pub use counts::Counts;
pub use dataset::{Dataset, Family};
pub use gis::{Crs, companions};
pub use numbers::number;
pub use options::{Keep, Options};
pub use points::points;
pub use scene::ellipse;
pub use source::{Source, is_dash};
pub use words::Words;

use anyhow::{Result, bail};
use format::Format;
use input::Input;
use numbers::not_finite;
use options::Request;
use std::path::Path;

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
        Format::Stl => mesh::stl::read(&input, data),
        Format::Obj => mesh::obj::read(&input.text(data), data),
        Format::Dwg => bail!(
            "{}: DWG is not read: save the drawing as DXF in your CAD program, or convert it \
             with the ODA File Converter or LibreDWG's dwg2dxf",
            input.name
        ),
    }?;
    Ok(dataset)
}
