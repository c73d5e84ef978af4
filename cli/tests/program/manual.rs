//! The worked examples of the manual are real runs.

use crate::Folder;
use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn the_worked_examples_print_what_the_manual_shows() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), Folder::new());
    for name in ["parcels.csv", "bracket.dxf", "roads.csv"] {
        fs::copy(root.join("examples/data").join(name), folder.path(name)).unwrap();
    }
    for page in ["check-a-map.md", "check-a-drawing.md", "node-a-network.md"] {
        let text = fs::read_to_string(root.join("docs").join(page)).unwrap();
        let blocks = text.split("```").filter_map(|block| block.strip_prefix("console"));
        let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
        assert!(!examples.is_empty(), "{page}");
        for example in examples {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let script = format!("toleft() {{ \"$PROGRAM\" \"$@\"; }}; {command} 2>&1");
            let mut shell = Command::new("sh");
            shell.args(["-c", &script]).env("PROGRAM", env!("CARGO_BIN_EXE_toleft"));
            let printed = shell.current_dir(folder.path("")).output().unwrap().stdout;
            assert_eq!(
                String::from_utf8(printed).unwrap().trim_end(),
                shown.trim_end(),
                "{command}"
            );
        }
    }
}
