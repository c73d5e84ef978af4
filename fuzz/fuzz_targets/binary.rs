//! WKB, FlatGeobuf, GeoPackage, GeoParquet, and Shapefiles, zipped or with the files beside them.
#![no_main]

use toleft_fuzz::{file, path, read};

/// Stands between the files of a Shapefile.
const SEPARATOR: &[u8] = b"|next|";

fn split(bytes: &[u8]) -> (&[u8], Option<&[u8]>) {
    match bytes.windows(SEPARATOR.len()).position(|window| window == SEPARATOR) {
        Some(end) => (&bytes[..end], Some(&bytes[end + SEPARATOR.len()..])),
        None => (bytes, None),
    }
}

fn read_shapefile(bytes: &[u8]) {
    let (shapes, mut rest) = split(bytes);
    for extension in ["dbf", "shx", "cpg", "prj"] {
        match rest.map(split) {
            Some((companion, more)) => {
                file(extension, companion);
                rest = more;
            }
            None => drop(std::fs::remove_file(path(extension))),
        }
    }
    read("shp", shapes);
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match bytes {
    [0, 0, 0x27, ..] => read_shapefile(bytes),
    [b'f', ..] => read("fgb", bytes),
    [b'P', b'A', ..] => read("parquet", bytes),
    [b'P', ..] => read("zip", bytes),
    [b'S', ..] => read("gpkg", bytes),
    _ => read("wkb", bytes),
});
