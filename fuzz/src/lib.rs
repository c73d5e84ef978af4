//! What the readers' targets share. They read files, as the program does, so it needs no entry for
//! them.

pub mod scene;

use std::path::PathBuf;
use toleft_io::{Error, Reader};

/// Where this process keeps its file with this extension.
pub fn path(extension: &str) -> PathBuf {
    std::env::temp_dir()
        .join(format!("toleft-fuzz-{}", std::process::id()))
        .with_extension(extension)
}

pub fn file(extension: &str, bytes: &[u8]) -> PathBuf {
    let path = path(extension);
    std::fs::write(&path, bytes).expect("the temporary folder can be written to");
    path
}

/// Reads a file as `check` does, and as `node --id` does. With no extension, the content tells.
pub fn read(extension: &str, bytes: &[u8]) {
    let path = file(extension, bytes);
    let field = if extension == "dxf" { "handle" } else { "id" };
    let as_check = Reader::new().geometries(true).allow_not_finite(true);
    let as_node = Reader::new().attributes(true).label_by(field);
    for (reader, has_geometries) in [(as_check, true), (as_node, false)] {
        match reader.path(&path) {
            Ok(data) => {
                let features = data.curves().len();
                assert_eq!(data.geometries().len(), if has_geometries { features } else { 0 });
                if data.has_field(field) {
                    assert_eq!(data.labels().len(), if has_geometries { 0 } else { features });
                }
                assert!(data.layers().flat_map(|(_, all)| all).all(|&feature| feature < features));
                assert!(data.boxes().all(|bounds| bounds.min().x <= bounds.max().x));
            }
            Err(error) => assert_names_the_file(&error),
        }
    }
}

pub fn assert_names_the_file(error: &Error) {
    assert!(error.file().is_some_and(|file| file.contains("toleft-fuzz-")), "{error}");
}
