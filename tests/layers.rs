//! Each layer of the library, and of the program, uses only those before it.

use std::path::{Path, PathBuf};

const PROGRAM: [&str; 10] = [
    "text", "terminal", "progress", "read", "write", "plot", "output", "commands", "picture",
    "main",
];

const LIBRARY: [&str; 17] = [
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
    "topology",
    "audit",
    "interop",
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

/// What the code of a file, `depth` modules below the root, names there. Its tests are left out.
fn named_at_root(text: &str, depth: usize) -> Vec<&str> {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap_or(text);
    let up = "super::".repeat(depth);
    let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let paths = lines.flat_map(|line| {
        line.split("crate::").skip(1).chain(line.split(&up).skip(1)).collect::<Vec<_>>()
    });
    paths.filter_map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next()).collect()
}

#[test]
fn the_reader_of_paths_sees_every_way_to_the_root() {
    let text = "use crate::bulk::Kind;\n// crate::audit\nuse super::{a, b};\nsuper::super::index::f(crate::Search);\nuse crate::{c, d};";
    assert_eq!(named_at_root(text, 2), ["bulk", "Search", "index", ""]);
}

#[test]
fn imports_point_down_in_the_library() {
    assert_imports_point_down(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &LIBRARY);
}

#[test]
fn imports_point_down_in_the_program() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("cli/src");
    assert_imports_point_down(&root, &PROGRAM);
}

fn assert_imports_point_down(root: &Path, layers: &[&str]) {
    let mut faults = Vec::new();
    for file in sources(root).into_iter().filter(|file| *file != root.join("lib.rs")) {
        let module = file.strip_prefix(root).unwrap().with_extension("");
        let layer = module.iter().next().unwrap();
        let rank = layers.iter().position(|name| layer == *name).expect("every module is a layer");
        let depth = module.iter().filter(|part| *part != "mod").count();
        let text = std::fs::read_to_string(&file).unwrap().replace('\r', "");
        // Only the last layer may use the root's names, which would hide where a thing is from.
        let is_allowed = |name: &&str| rank + 1 == layers.len() || layers[..=rank].contains(name);
        // `support` exists only in tests.
        let named = named_at_root(&text, depth).into_iter().filter(|&name| name != "support");
        let wrong = named.filter(|name| !is_allowed(name));
        faults.extend(wrong.map(|name| format!("{} uses crate::{name}", file.display())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
