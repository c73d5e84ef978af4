//! Each layer of the library, of the crate for files, and of the program uses only those before it.

use std::path::{Path, PathBuf};

const FILES: [&str; 10] =
    ["error", "print", "calendar", "ring", "parquet", "sqlite", "data", "input", "read", "write"];

const PROGRAM: [&str; 11] = [
    "text", "progress", "terminal", "read", "write", "plot", "output", "records", "commands",
    "picture", "main",
];

const LIBRARY: [&str; 23] = [
    "error",
    "point",
    "simd",
    "util",
    "number",
    "algebra",
    "predicates",
    "planar",
    "solid",
    "vector",
    "convex",
    "index",
    "pieces",
    "search",
    "snap",
    "arrangement",
    "region",
    "relate",
    "topology",
    "overlay",
    "delaunay",
    "audit",
    "interop",
];

/// Folders of the library, each with its parts in order. A part uses only those before it.
const FOLDERS: &[(&str, &[&str])] = &[
    (
        "search",
        &[
            "options",
            "classify",
            "overlap",
            "results",
            "parameters",
            "strategy",
            "slab",
            "run",
            "nesting",
            "recording",
            "survey",
            "controls",
            "pair",
        ],
    ),
    ("search/strategy", &["auto", "hits", "brute", "few", "box_scan", "sweep"]),
    (
        "arrangement",
        &[
            "ids",
            "chains",
            "portions",
            "edges",
            "graph",
            "nesting",
            "faces",
            "subdivision",
            "builder",
            "cells",
        ],
    ),
    ("snap", &["drift", "grid", "lines", "hot_cells"]),
    (
        "region",
        &[
            "rules", "error", "label", "traced", "trace", "parts", "measure", "set", "interior",
            "patches", "shapes", "filling", "boolean", "round", "offset",
        ],
    ),
    (
        "overlay",
        &[
            "rows", "order", "features", "pairs", "areas", "cutting", "coverage", "offsets",
            "drawing",
        ],
    ),
    (
        "relate",
        &[
            "matrix",
            "predicate",
            "cells",
            "raster",
            "prepared",
            "layers",
            "candidates",
            "batches",
            "join",
        ],
    ),
];

/// The parts of the layer `planar`.
const PLANAR: [&str; 15] = [
    "axis",
    "end",
    "tolerance",
    "angle",
    "affine",
    "aabb",
    "exact",
    "measure",
    "rounding",
    "shape",
    "curve",
    "geometry",
    "intersect",
    "ellipse_pair",
    "sketch",
];

fn sources(path: &Path) -> Vec<PathBuf> {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        Vec::new()
    } else if path.is_dir() {
        path.read_dir().unwrap().flat_map(|entry| sources(&entry.unwrap().path())).collect()
    } else {
        vec![path.to_owned()]
    }
}

/// What the code of a file names in a folder, whose path is `prefix` and which is `depth` modules
/// above the file. Its tests are left out. Names in braces are given as one empty name.
fn named_in<'a>(prefix: &str, text: &'a str, depth: usize) -> Vec<&'a str> {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap_or(text);
    let up = "super::".repeat(depth);
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let paths =
        lines.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)));
    let inside = paths.filter_map(|path| path.strip_prefix(prefix).or(path.strip_prefix(&up)));
    inside.filter_map(|path| path.split(':').next()).filter(|&name| name != "super").collect()
}

#[test]
fn the_reader_of_paths_sees_every_way_to_a_folder() {
    let text = "use crate::search::Kind;\n// crate::audit\nuse super::{a, b};\nsuper::super::index::f(crate::Search);\nuse crate::{c, d};";
    assert_eq!(named_in("crate::", text, 2), ["search", "index", "Search", ""]);
    assert_eq!(named_in("crate::search::", text, 1), ["Kind", ""]);
}

#[test]
fn imports_point_down_in_each_folder() {
    let mut faults = Vec::new();
    for (folder, parts) in FOLDERS {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder);
        let prefix = format!("crate::{}::", folder.replace('/', "::"));
        for file in sources(&root).into_iter().filter(|file| *file != root.join("mod.rs")) {
            let (rank, depth, text) = read_module(&root, &file, parts);
            // A name that the folder re-exports is refused too, since it would hide its part.
            let named = named_in(&prefix, &text, depth).into_iter();
            let wrong = named.filter(|name| !parts[..=rank].contains(name));
            faults.extend(wrong.map(|name| format!("{} uses {prefix}{name}", file.display())));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The index among `layers` of the one that holds a file, the file's depth below `root`, and its text.
fn read_module(root: &Path, file: &Path, layers: &[&str]) -> (usize, usize, String) {
    let module = file.strip_prefix(root).unwrap().with_extension("");
    let layer = module.iter().next().unwrap();
    let rank = layers.iter().position(|name| layer == *name);
    let rank = rank.unwrap_or_else(|| panic!("{} is in no listed layer", file.display()));
    let depth = module.iter().filter(|part| *part != "mod").count();
    (rank, depth, std::fs::read_to_string(file).unwrap().replace('\r', ""))
}

#[test]
fn imports_point_down_in_the_library() {
    assert_imports_point_down(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &LIBRARY);
}

#[test]
fn imports_point_down_in_the_crate_for_files() {
    // The last layer may use the root's names. Here none may, so the root stands last.
    let layers = [&FILES[..], &["lib"]].concat();
    assert_imports_point_down(&Path::new(env!("CARGO_MANIFEST_DIR")).join("io/src"), &layers);
}

/// Its parts use one another through the names that `planar` re-exports, so each name is traced to the
/// part that it comes from.
#[test]
fn imports_point_down_in_the_plane() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/planar");
    let read = |file: &Path| std::fs::read_to_string(file).unwrap().replace('\r', "");
    let rank_of = |part: &str| PLANAR.iter().position(|name| *name == part);
    let index = read(&root.join("mod.rs"));
    let exports: Vec<Vec<&str>> = index.split(" use ").skip(1).map(words_of_statement).collect();
    let origin = |name: &str| {
        let export = exports.iter().find(|words| words.contains(&name));
        rank_of(name).or_else(|| rank_of(export?[0]))
    };
    assert_eq!(["Curve", "conic", "Vec2"].map(origin), [rank_of("curve"), rank_of("exact"), None]);

    let mut faults = Vec::new();
    for file in sources(&root).into_iter().filter(|file| *file != root.join("mod.rs")) {
        let module = file.strip_prefix(&root).unwrap().with_extension("");
        let rank = rank_of(module.iter().next().unwrap().to_str().unwrap())
            .expect("every part has a rank");
        let up = format!(
            "use {}",
            "super::".repeat(module.iter().filter(|part| *part != "mod").count())
        );
        let text = read(&file);
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let imports = code.split("use crate::planar::").skip(1).chain(code.split(&up).skip(1));
        for words in imports.map(words_of_statement) {
            // After the name of a part come its own names, which may be anything.
            let names = if rank_of(words[0]).is_some() { &words[..1] } else { &words };
            let wrong = names.iter().filter(|name| origin(name) > Some(rank));
            faults.extend(wrong.map(|name| format!("{} uses {name}", file.display())));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The identifiers up to the first semicolon.
fn words_of_statement(text: &str) -> Vec<&str> {
    let statement = text.split(';').next().unwrap_or(text);
    let words = statement.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.filter(|word| !word.is_empty()).collect()
}

#[test]
fn imports_point_down_in_the_program() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("cli/src");
    assert_imports_point_down(&root, &PROGRAM);
}

fn assert_imports_point_down(root: &Path, layers: &[&str]) {
    let mut faults = Vec::new();
    for file in sources(root).into_iter().filter(|file| *file != root.join("lib.rs")) {
        let (rank, depth, text) = read_module(root, &file, layers);
        // Only the last layer may use the root's names, which would hide where a thing is from.
        let is_allowed = |name: &&str| rank + 1 == layers.len() || layers[..=rank].contains(name);
        // `support` exists only in tests.
        let named = named_in("crate::", &text, depth).into_iter().filter(|&name| name != "support");
        let wrong = named.filter(|name| !is_allowed(name));
        faults.extend(wrong.map(|name| format!("{} uses crate::{name}", file.display())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
