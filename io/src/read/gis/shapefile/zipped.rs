//! Zipped Shapefiles, each of which is a layer.

use super::read_set;
use crate::data::Dataset;
use crate::error::{Cause, Error, Result, ensure, limit, malformed};
use crate::input::Input;
use std::collections::HashMap;
use std::io::{Cursor, Read};
use zip::ZipArchive;

/// All that is unpacked from one archive. It is the format's limit for a `.shp` and its `.dbf`.
const MAX_BYTES: u64 = 4 << 30;
/// Any archive may unpack to `FREE_BYTES`, and a larger one to `MAX_GROWTH` times its size. A
/// `.dbf` of blanks compresses far more than that, but the `.shp` beside it hardly compresses at
/// all.
const FREE_BYTES: u64 = 64 << 20;
const MAX_GROWTH: u64 = 200;

pub fn read(input: &Input, data: &mut Dataset) -> Result<()> {
    let not_a_zip =
        |cause| malformed!("this is not a zip, or it is cut short: {cause}").at(&input.name, None);
    let mut archive = ZipArchive::new(Cursor::new(&input.bytes)).map_err(not_a_zip)?;
    let names = archive.file_names().map(|name| name.map(String::from));
    let names = names.collect::<Result<Vec<_>, _>>().map_err(not_a_zip)?;
    let indices: HashMap<_, _> = names
        .iter()
        .enumerate()
        .rev()
        .map(|(index, name)| (name.to_ascii_lowercase(), index))
        .collect();
    let allowed = (MAX_GROWTH * input.bytes.len() as u64).clamp(FREE_BYTES, MAX_BYTES);
    let mut budget = allowed;
    let mut unpack = |index: usize| -> Result<Input> {
        let (name, mut bytes) =
            (format!("{}/{}", input.name, names[index].escape_debug()), Vec::new());
        let member =
            archive.by_index(index).map_err(|cause| Error::malformed(cause).at(&name, None))?;
        let size = member.size();
        ensure!(
            size <= budget,
            limit!("an archive of this size may unpack to at most {} MiB; if it is sound, unpack it first", allowed >> 20).at(&name, None));
        budget -= size;
        member
            .take(size + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| Error::malformed(cause).at(&name, None))?;
        ensure!(
            bytes.len() as u64 == size,
            malformed!("its size is not what the archive says").at(&name, None)
        );
        Ok(Input { name, path: names[index].clone().into(), bytes })
    };
    // macOS adds a folder of its own, with files of the same names.
    for (index, name) in names.iter().enumerate().filter(|(_, name)| !name.starts_with("__MACOSX/"))
    {
        let Some((stem, _)) =
            name.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("shp"))
        else {
            continue;
        };
        let layer = stem.rsplit('/').next().unwrap_or(stem);
        if data.declare_layer(layer) {
            let (first, shapes) = (data.curves.len(), unpack(index)?);
            let companion = |extension: &str| {
                let index = indices.get(&format!("{stem}.{extension}").to_ascii_lowercase());
                index.copied().map(&mut unpack).transpose()
            };
            read_set(&shapes, companion, data)?;
            data.assign_layer(layer, first);
        }
    }
    ensure!(
        data.layers().len() > 0,
        malformed!("there is no Shapefile in this archive; unpack other files first")
            .at(&input.name, None)
    );
    Ok(())
}
