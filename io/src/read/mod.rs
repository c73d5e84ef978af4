//! From files to datasets: the [`Reader`], which tells the format and calls that format's module.

mod cad;
mod detect;
mod elliptical;
mod gis;
#[cfg(feature = "scene")]
mod list;
mod mesh;
#[cfg(feature = "geoparquet")]
mod parquet;
#[cfg(feature = "csv")]
mod points;
mod reader;
#[cfg(feature = "csv")]
mod table;

#[cfg(feature = "shapefile")]
pub use gis::shapefile::companions;
#[cfg(feature = "scene")]
pub use list::scene::ellipse;
#[cfg(feature = "csv")]
pub use points::PointList;
pub use reader::Reader;

use crate::data::{Dataset, Format, Request};
use crate::error::{Cause, Error, ErrorKind, Result};
use crate::input::{Input, LineReader};
use std::path::Path;

fn read_path(path: &Path, request: Request) -> Result<Dataset> {
    // A scene's text is twice the size of its curves, so it is streamed.
    #[cfg(feature = "scene")]
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scene")) {
        let lines = LineReader::open(path)?;
        let mut data = Dataset::new(lines.name().into(), Some(Format::Scene), request);
        return list::scene::read(lines, &mut data).map(|()| data);
    }
    let input = Input::open(path)?;
    let format = detect::format_of(&input)?;
    read_input(input, format, request)
}

fn read_input(input: Input, format: Format, request: Request) -> Result<Dataset> {
    let mut data = Dataset::new(input.name.clone(), Some(format), request);
    #[cfg(feature = "csv")]
    if data.request.keeps_sites && table::sites::read(&input, format, &mut data)? {
        return Ok(data);
    }
    fill(&mut data, input, format).map(|()| data)
}

fn fill(data: &mut Dataset, input: Input, format: Format) -> Result<()> {
    let unsupported =
        |why: &str| Err(Error::new(ErrorKind::Unsupported, why).at(&input.name, None));
    match format {
        #[cfg(feature = "scene")]
        Format::Scene => list::scene::read(LineReader::of(input), data),
        #[cfg(feature = "scene")]
        Format::Crossroad => list::crossroad::read(LineReader::of(input), data),
        #[cfg(feature = "geojson")]
        Format::GeoJson => gis::geojson::read(&input.text(data), data),
        #[cfg(feature = "wkt")]
        Format::Wkt => gis::wkt::read(&input.text(data), data),
        #[cfg(feature = "wkb")]
        Format::Wkb => gis::wkb::read(&input, data),
        #[cfg(feature = "csv")]
        Format::Csv => table::features::read(&input.text(data), data),
        #[cfg(feature = "shapefile")]
        Format::Shapefile => gis::shapefile::read(&input, data),
        #[cfg(feature = "zip")]
        Format::Zip => gis::shapefile::zipped::read(&input, data),
        #[cfg(feature = "geopackage")]
        Format::GeoPackage => gis::geopackage::read(&input, data),
        #[cfg(feature = "flatgeobuf")]
        Format::FlatGeobuf => gis::flatgeobuf::read(&input, data),
        #[cfg(feature = "geoparquet")]
        Format::GeoParquet => gis::geoparquet::read(&input, data),
        #[cfg(feature = "dxf")]
        Format::Dxf => cad::read_with(cad::dxf::read, &input, data),
        #[cfg(feature = "svg")]
        Format::Svg => cad::read_with(cad::svg::read, &input, data),
        #[cfg(feature = "stl")]
        Format::Stl => mesh::stl::read(&input, data),
        #[cfg(feature = "obj")]
        Format::Obj => mesh::obj::read(&input.text(data), data),
        Format::Dwg => unsupported(
            "DWG is not read: save the drawing as DXF in your CAD program, or convert it with the \
             ODA File Converter or LibreDWG's dwg2dxf",
        ),
        #[cfg(not(feature = "all-formats"))]
        #[allow(unreachable_patterns, reason = "the features may all be named one by one")]
        _ => unsupported(&format!("toleft-io was built without the feature for {}", format.name())),
    }
}
