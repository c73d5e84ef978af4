//! What the readers' targets share. They read files, as the program does, so it needs no entry for
//! them.

use clap::Parser;
use std::path::PathBuf;
use std::sync::LazyLock;
use toleft_cli::read::{Keep, Options};

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    reading: Options,
}

static PLAIN: LazyLock<Flags> = LazyLock::new(|| Flags::parse_from([""]));
static LABELLED: LazyLock<[Flags; 2]> =
    LazyLock::new(|| ["id", "handle"].map(|field| Flags::parse_from(["", "--id", field])));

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
    let labelled = &LABELLED[usize::from(extension == "dxf")];
    for (flags, keep) in [(&*PLAIN, Keep::Geometries), (labelled, Keep::Attributes)] {
        match flags.reading.read_one(&path, keep) {
            Ok(data) => {
                let features = data.curves.len();
                let has_geometries = keep == Keep::Geometries;
                assert_eq!(data.geometries.len(), if has_geometries { features } else { 0 });
                assert_eq!(data.labels.len(), if has_geometries { 0 } else { features });
                assert!(data.layers.values().flatten().all(|&feature| feature < features));
                assert!(data.boxes().all(|bounds| bounds.min().x <= bounds.max().x));
            }
            Err(error) => assert_names_the_file(&format!("{error:#}")),
        }
    }
}

pub fn assert_names_the_file(message: &str) {
    assert!(message.contains("toleft-fuzz-"), "{message}");
}
