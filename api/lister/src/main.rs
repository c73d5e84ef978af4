//! Prints the public items in a file of rustdoc's JSON, one a line. A type's derived and automatic
//! traits are gathered on one line, and paths are cut to their last name.

use std::collections::BTreeMap;
use std::error::Error;

/// Those that users may rely on, and that say nothing but their name.
const PLAIN_TRAITS: [&str; 11] = [
    "Clone",
    "Copy",
    "Debug",
    "Default",
    "Eq",
    "Hash",
    "Ord",
    "PartialEq",
    "PartialOrd",
    "Send",
    "Sync",
];
const IGNORED_TRAITS: [&str; 5] =
    ["Freeze", "RefUnwindSafe", "StructuralPartialEq", "Unpin", "UnwindSafe"];

/// `core::option::Option<toleft::vector::Frame>` becomes `Option<vector::Frame>`.
fn shorten(line: &str) -> String {
    let is_in_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
    let shorten_word = |word: &str| match word.split_once("::") {
        Some(("core" | "alloc" | "std", _)) => word.rsplit("::").next().unwrap_or(word).to_owned(),
        Some(("toleft", rest)) => rest.to_owned(),
        _ => word.to_owned(),
    };
    line.split_inclusive(|c| !is_in_path(c)).map(shorten_word).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a file of rustdoc's JSON")?;
    let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
    let (mut traits, mut is_in_trait) = (BTreeMap::<String, Vec<String>>::new(), false);
    for line in api.items().map(|item| shorten(&item.to_string())) {
        let implemented = line.strip_prefix("impl").and_then(|rest| rest.split_once(" for "));
        let name = implemented.and_then(|(head, _)| head.rsplit(' ').next()).unwrap_or("");
        if !(line.starts_with("pub fn") || line.starts_with("pub type")) {
            is_in_trait = implemented.is_some();
        } else if is_in_trait
            && line.starts_with("pub fn")
            && line.split('(').next().is_some_and(|head| head.contains("::"))
        {
            // The trait fixes its methods' signatures.
            continue;
        }
        match implemented {
            Some((_, subject)) if PLAIN_TRAITS.contains(&name) => {
                traits.entry(subject.to_owned()).or_default().push(name.to_owned())
            }
            _ if IGNORED_TRAITS.contains(&name.trim_start_matches('!')) => {}
            _ => println!("{line}"),
        }
    }
    for (subject, mut names) in traits {
        names.sort();
        println!("{subject}: {}", names.join(" + "));
    }
    Ok(())
}
