//! The examples of the manual are real runs.

use crate::{Folder, root};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

const PAGES: &[&str] = &[
    "reference/cli",
    "reference/eval",
    "reference/plots",
    "reference/formats",
    "reference/gis",
    "reference/drawings",
    "reference/offsets",
    "guide/check-a-map",
    "guide/check-a-drawing",
    "guide/prepare-a-drawing",
    "guide/node-a-network",
    "guide/find-bridges",
    "guide/streets-to-blocks",
    "guide/triangulate",
    "guide/audit-a-kernel",
    "guide/areas/overlay",
    "guide/areas/dissolve",
    "guide/areas/clip",
    "guide/areas/split",
    "guide/areas/polygonize",
    "guide/areas/repair",
    "guide/areas/join",
    "guide/areas/coverage",
];

/// The exit status, and all that was printed. Home is the folder too.
fn shell(script: &str, folder: &Folder) -> (Option<i32>, String) {
    let programs = Path::new(env!("CARGO_BIN_EXE_toleft")).parent().unwrap();
    let output = Command::new("sh")
        .args(["-ec", &format!("exec 2>&1\n{script}")])
        .env("PATH", format!("{}:{}", programs.display(), env::var("PATH").unwrap()))
        .env("HOME", folder.path(""))
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

/// A `console` block shows what its commands print. An `sh` block must write the files it names.
fn try_block(language: &str, block: &str, folder: &Folder) {
    match language {
        // These need Shapely, so the Python package's tests run them.
        "python" => {}
        "console" if block.starts_with("$ python") => {}
        "console" => {
            for example in format!("\n{block}").split("\n$ ").skip(1) {
                let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
                assert_eq!(shell(command, folder).1.trim_end(), shown.trim_end(), "{command}");
            }
        }
        "sh" => {
            let (status, printed) = shell(block, folder);
            assert!(matches!(status, Some(0 | 1)), "{block}{printed}");
            let words: Vec<_> = block.split_whitespace().collect();
            let named =
                words.windows(2).filter(|pair| ["--output", "--plot", ">"].contains(&pair[0]));
            let sizes =
                named.map(|pair| fs::metadata(folder.path(pair[1].trim_start_matches("~/"))));
            assert!(sizes.map(|file| file.unwrap().len()).min() > Some(0), "{block}");
        }
        "scene" => {
            fs::write(folder.path("shown.scene"), block).unwrap();
            assert_eq!(shell("toleft intersect shown.scene", folder).0, Some(0), "{block}");
        }
        "json" => assert!(serde_json::from_str::<serde_json::Value>(block).is_ok(), "{block}"),
        _ => panic!("nothing runs a block of {language:?}"),
    }
}

#[test]
fn the_examples_do_what_the_manual_shows() {
    for page in PAGES {
        let folder = Folder::new();
        for file in fs::read_dir(root().join("examples/data")).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
        }
        let text = fs::read_to_string(root().join(format!("docs/{page}.md"))).unwrap();
        let blocks: Vec<_> = text.split("```").skip(1).step_by(2).collect();
        assert!(!blocks.is_empty(), "{page}");
        for (language, block) in blocks.iter().map(|block| block.split_once('\n').unwrap()) {
            try_block(language, block, &folder);
        }
    }
}

#[test]
fn the_examples_in_the_help_are_well_formed() {
    let program = toleft_cli::grammar();
    for command in program.get_subcommands().chain([&program]) {
        let help = command.get_after_help().unwrap().to_string();
        let examples = help.split_once("Examples:\n").unwrap().1.split("\n\n").next().unwrap();
        for example in examples.lines() {
            let words = example.split_whitespace().skip_while(|&word| word != "toleft");
            program.clone().try_get_matches_from(words.take_while(|&word| word != ">")).unwrap();
        }
    }
}

#[test]
fn the_checks_in_the_readme_find_faults() {
    let (text, folder) = (fs::read_to_string(root().join("README.md")).unwrap(), Folder::new());
    let run = |command: &str| shell(&format!("cd '{}'\n{command}", root().display()), &folder);
    let checks: Vec<_> = text.split('`').filter(|code| code.starts_with("toleft check")).collect();
    assert_eq!(checks.iter().map(|check| run(check).0).collect::<Vec<_>>(), [Some(1); 2]);
}
