//! A file that is cut short gives an error or a note, unless what is left is a whole file.
//!
//! There are thousands of cuts, so they are read in this process.

use crate::gis::{flatgeobuf, geopackage, shapefile};
use crate::{Folder, run};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use toleft_io::Reader;

/// A long file is cut at this many places, which is enough where one last byte closes it.
const CUTS_OF_LONG_FILE: usize = 20;
const LONG_FILE_BYTES: usize = 4096;

/// The features as text, the system, and the notes.
type Reading = (Vec<String>, Option<String>, Vec<String>);

fn read(path: &PathBuf) -> Result<Reading, String> {
    let is_survey = path.extension().is_some_and(|extension| extension == "xyz");
    let data = Reader::new().attributes(true).sites(is_survey).path(path);
    let data = data.map_err(|error| format!("{error:#}"))?;
    let features = data.curves().iter().enumerate().map(|(place, curve)| {
        let values = data.attributes().of(place).iter().map(|(_, value)| value.text());
        format!("{curve:?} {:?}", values.collect::<Vec<_>>())
    });
    let triangles = data.triangles().into_iter().flatten().map(|triangle| format!("{triangle:?}"));
    let sites = data.sites().iter().map(|site| format!("{site:?}"));
    let features = features.chain(triangles).chain(sites).collect();
    let notes = data.notes().iter().map(|(note, _)| note.to_string()).collect();
    Ok((features, data.crs().map(|crs| crs.identifier()), notes))
}

/// Whether a format with no count and no closing mark may end after `kept`.
fn may_end(name: &str, kept: &[u8], lost: &[u8]) -> bool {
    match name.rsplit('.').next().unwrap() {
        "scene" | "csv" | "obj" | "xyz" => kept.ends_with(b"\n"),
        "wkt" => matches!(kept.trim_ascii_end().last(), Some(b')' | b';')),
        "geojsons" => matches!(kept.trim_ascii_end().last(), Some(b'}' | b'\x1e')),
        _ => name == "hex.wkb" && (kept.ends_with(b"\n") || lost.starts_with(b"\n")),
    }
}

/// Cuts the file `name` of the folder shorter and shorter, and reads `opened` each time.
fn assert_cuts_are_noticed(folder: &Folder, name: &str, opened: &str) {
    let (bytes, opened) = (fs::read(folder.path(name)).unwrap(), folder.path(opened).into());
    let (whole, system, usual_notes) = read(&opened).unwrap();
    assert!(!whole.is_empty(), "{name}");
    let file = File::options().write(true).open(folder.path(name)).unwrap();
    let step = if bytes.len() > LONG_FILE_BYTES { bytes.len() / CUTS_OF_LONG_FILE + 1 } else { 1 };
    for length in (0..bytes.len()).rev().step_by(step) {
        file.set_len(length as u64).unwrap();
        let (kept, lost) = bytes.split_at(length);
        let is_noticed = match read(&opened) {
            Err(message) => message.starts_with(&folder.path(name)),
            Ok((_, _, notes)) if notes.iter().any(|note| !usual_notes.contains(note)) => true,
            // Every command says that there are no features.
            Ok((features, ..)) if features.is_empty() => true,
            Ok((features, ..)) if may_end(name, kept, lost) => whole.starts_with(&features),
            // Only its last number can be cut unnoticed.
            Ok((features, ..)) if name == "crossroad.txt" => {
                features.len() == whole.len() && !lost.trim_ascii_end().contains(&b' ')
            }
            Ok((features, crs, _)) => features == whole && crs == system,
        };
        assert!(is_noticed, "{name}, cut to {length} bytes: {:?}", read(&opened));
    }
}

fn assert_cuts_of_file_are_noticed(name: &str, bytes: Vec<u8>) {
    let folder = Folder::new();
    folder.file(name, bytes);
    assert_cuts_are_noticed(&folder, name, name);
}

#[test]
fn every_cut_of_every_sample_is_noticed() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let entries =
        |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let folders = entries(root.join("fuzz/seeds")).chain([root.join("examples/data")]);
    let mut count = 0;
    for path in folders.flat_map(entries) {
        let name = path.file_name().unwrap().to_str().unwrap();
        // These are no files of features.
        if ![".md", ".queries", ".set", "points.csv"].iter().any(|end| name.ends_with(end)) {
            assert_cuts_of_file_are_noticed(name, fs::read(&path).unwrap());
            count += 1;
        }
    }
    assert!(count >= 25, "{count}");
}

#[test]
fn every_cut_of_a_database_or_an_indexed_file_is_noticed() {
    assert_cuts_of_file_are_noticed("a.fgb", flatgeobuf().unwrap());
    let folder = Folder::new();
    geopackage(&folder, "");
    assert_cuts_are_noticed(&folder, "a.gpkg", "a.gpkg");
}

#[test]
fn every_cut_of_a_shapefile_s_companions_is_noticed() {
    let mut index = [9994, 0, 0, 0, 0, 0, 58].map(u32::to_be_bytes).concat();
    index.resize(100, 0);
    index.extend([50, 40, 94, 40].map(u32::to_be_bytes).concat());
    let files = [&shapefile()[..], &[("a.shx", index)]].concat();
    for (name, _) in &files {
        let folder = Folder::new();
        for (name, bytes) in &files {
            folder.file(name, bytes);
        }
        assert_cuts_are_noticed(&folder, name, "a.SHP");
    }
}

#[test]
fn a_cut_in_the_last_number_of_queries_or_points_is_noted() {
    let folder = Folder::new();
    let scene = folder.file("a.scene", "segment 0 0 24 24\nsegment 0 24 24 0\n");
    for (arguments, text) in [
        (&["eval"][..], "orient2d 0 0 1 1 2 25\n"),
        (&["audit", &scene, "--against", "-"], "x,y\n12,12\n"),
        (&["intersect", "-"], "circle 0 0 25\r"),
    ] {
        let is_noted = |text: &str| run(arguments, text).2.contains("perhaps cut short");
        assert!(is_noted(&text[..text.len() - 2]) && !is_noted(text), "{text}");
    }
}
