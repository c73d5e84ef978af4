//! Zipped Shapefiles, each of which is a layer.

use super::shapefile;
use crate::read::Dataset;
use crate::read::input::Input;
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;
use std::io::{Cursor, Read};
use zip::ZipArchive;

/// All that is unpacked from one archive. It is the format's limit for a `.shp` and its `.dbf`.
const MOST_BYTES: u64 = 4 << 30;
/// Beyond its first bytes, an archive may grow only so many times. A `.dbf` of blanks shrinks
/// far more, but the `.shp` beside it hardly does.
const FREE_BYTES: u64 = 64 << 20;
const MOST_GROWTH: u64 = 200;

pub fn read(input: &Input, data: &mut Dataset) -> Result<()> {
    let in_archive = || format!("{}: this is not a zip, or it is cut short", input.name);
    let mut archive = ZipArchive::new(Cursor::new(&input.bytes)).with_context(in_archive)?;
    let names = archive.file_names().map(|name| name.map(String::from));
    let names = names.collect::<Result<Vec<_>, _>>().with_context(in_archive)?;
    let places: HashMap<_, _> = names
        .iter()
        .enumerate()
        .rev()
        .map(|(place, name)| (name.to_ascii_lowercase(), place))
        .collect();
    let allowed = (MOST_GROWTH * input.bytes.len() as u64).clamp(FREE_BYTES, MOST_BYTES);
    let mut budget = allowed;
    let mut unpack = |place: usize| -> Result<Input> {
        let (name, mut bytes) =
            (format!("{}/{}", input.name, names[place].escape_debug()), Vec::new());
        let member = archive.by_index(place).with_context(|| name.clone())?;
        let size = member.size();
        ensure!(
            size <= budget,
            "{name}: an archive of this size may unpack to at most {} MiB; if it is sound, unpack it first",
            allowed >> 20
        );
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
                let place = places.get(&format!("{stem}.{extension}").to_ascii_lowercase());
                place.copied().map(&mut unpack).transpose()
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
