//! Zipped Shapefiles, each of which is a layer.

use super::read_set;
use crate::data::Dataset;
use crate::error::{Cause, Error, Result, ensure, malformed};
use crate::input::{Input, packed};
use std::collections::HashMap;
use std::io::{Cursor, Read};
use zip::ZipArchive;

fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A Shapefile's path without its extension. macOS keeps each file's metadata in another, whose
/// name starts with `._`.
fn stem(path: &str) -> Option<&str> {
    let (stem, extension) = path.rsplit_once('.')?;
    let is_metadata = last_part(path).starts_with("._") || path.starts_with("__MACOSX/");
    (extension.eq_ignore_ascii_case("shp") && !is_metadata).then_some(stem)
}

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
    let mut budget = packed::max_unpacked_bytes(&input.bytes);
    let mut unpack = |index: usize| -> Result<Input> {
        let (name, mut bytes) =
            (format!("{}/{}", input.name, names[index].escape_debug()), Vec::new());
        let member =
            archive.by_index(index).map_err(|cause| Error::malformed(cause).at(&name, None))?;
        let size = member.size();
        ensure!(size <= budget, packed::too_large(&input.bytes).at(&name, None));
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
    let stems = || names.iter().enumerate().filter_map(|(index, name)| Some((index, stem(name)?)));
    let mut namesakes = HashMap::<_, usize>::new();
    for (_, stem) in stems() {
        *namesakes.entry(last_part(stem).to_lowercase()).or_default() += 1;
    }
    for (index, stem) in stems() {
        // Shapefiles of one name are told apart by their folders.
        let is_unique = namesakes[&last_part(stem).to_lowercase()] == 1;
        let layer = if is_unique { last_part(stem) } else { stem };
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
