//! Zipped Shapefiles, each of which is a layer.

use super::shapefile;
use crate::read::Dataset;
use crate::read::input::Input;
use anyhow::{Context, Result, ensure};
use std::io::{Cursor, Read};
use zip::ZipArchive;

/// All that is unpacked from one archive. It is the format's limit for a `.shp` and its `.dbf`.
const MOST_BYTES: u64 = 4 << 30;

pub fn read(input: &Input, data: &mut Dataset) -> Result<()> {
    let in_archive = || input.name.clone();
    let mut archive = ZipArchive::new(Cursor::new(&input.bytes)).with_context(in_archive)?;
    let names = archive.file_names().map(|name| name.map(String::from));
    let names = names.collect::<Result<Vec<_>, _>>().with_context(in_archive)?;
    let mut budget = MOST_BYTES;
    let mut unpack = |place: usize| -> Result<Input> {
        let (name, mut bytes) =
            (format!("{}/{}", input.name, names[place].escape_debug()), Vec::new());
        let member = archive.by_index(place).with_context(|| name.clone())?;
        let size = member.size();
        ensure!(size <= budget, "{name}: an archive may unpack to at most 4 GiB");
        budget -= size;
        member.take(size + 1).read_to_end(&mut bytes).with_context(|| name.clone())?;
        ensure!(bytes.len() as u64 == size, "{name}: its size is not what the archive says");
        Ok(Input { name, path: names[place].clone().into(), bytes })
    };
    // macOS adds a folder of its own, with files of the same names.
    for (place, name) in names.iter().enumerate().filter(|(_, name)| !name.starts_with("__MACOSX/"))
    {
        let Some((stem, _)) =
            name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("shp"))
        else {
            continue;
        };
        let layer = stem.rsplit('/').next().unwrap_or(stem);
        if data.declare_layer(layer) {
            let (first, shapes) = (data.curves.len(), unpack(place)?);
            let companion = |extension: &str| {
                let wanted = format!("{stem}.{extension}");
                names
                    .iter()
                    .position(|name| name.eq_ignore_ascii_case(&wanted))
                    .map(&mut unpack)
                    .transpose()
            };
            shapefile::read_set(&shapes, companion, data)?;
            data.assign_layer(layer, first);
        }
    }
    ensure!(
        !data.layers.is_empty(),
        "{}: there is no Shapefile in this archive; unpack other files first",
        input.name
    );
    Ok(())
}
