//! Prints the public items in a file of rustdoc's JSON, one a line. A type's derived and automatic
//! traits are gathered on one line, and paths are cut to their last name.

use std::collections::{BTreeMap, HashSet};
use std::error::Error;
use std::path::Path;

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

/// `core::option::Option<toleft::vector::Frame>` becomes `Option<vector::Frame>` in the crate `toleft`.
fn shorten(line: &str, own: &str) -> String {
    let is_in_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
    let shorten_word = |word: &str| match word.split_once("::") {
        Some(("core" | "alloc" | "std", _)) => word.rsplit("::").next().unwrap_or(word).to_owned(),
        Some((name, rest)) if name == own => rest.to_owned(),
        _ => word.to_owned(),
    };
    line.split_inclusive(|c| !is_in_path(c)).map(shorten_word).collect()
}

/// Whether the line is of a type's method, or of one of a foreign type, and not of a free function.
fn is_method(line: &str) -> bool {
    let path = line.strip_prefix("pub fn ").and_then(|rest| rest.split('(').next());
    path.is_some_and(|path| {
        path == "from"
            || path.rsplit_once("::").is_some_and(|(owner, _)| owner.contains(char::is_uppercase))
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name a file of rustdoc's JSON")?;
    let own = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
    let api = public_api::Builder::from_rustdoc_json(&path).omit_blanket_impls(true).build()?;
    let (mut lines, mut traits) = (Vec::<String>::new(), BTreeMap::<String, Vec<String>>::new());
    let mut is_in_trait_impl = false;
    for line in api.items().map(|item| shorten(&item.to_string(), &own)) {
        if let Some((head, subject)) =
            line.strip_prefix("impl").and_then(|rest| rest.split_once(" for "))
        {
            is_in_trait_impl = true;
            match head.rsplit(' ').next().unwrap_or(head) {
                name if PLAIN_TRAITS.contains(&name) => {
                    traits.entry(subject.to_owned()).or_default().push(name.to_owned())
                }
                name if IGNORED_TRAITS.contains(&name.trim_start_matches('!')) => {}
                _ => lines.push(line),
            }
        } else if is_in_trait_impl && let Some(definition) = line.strip_prefix("pub type ") {
            let short = definition.split_once(">::").or(definition.split_once("::"));
            let last = lines.last_mut().ok_or("a type outside any item")?;
            *last += &format!(" {{ {} }}", short.map_or(definition, |(_, rest)| rest));
        } else if !(is_in_trait_impl && is_method(&line)) {
            // A trait fixes its methods' signatures, and an inherent block matters only for its bounds.
            is_in_trait_impl = false;
            if !line.starts_with("impl") || line.contains(": ") {
                lines.push(line);
            }
        }
    }
    // An implementation is listed under its type and again under its trait.
    let mut seen = HashSet::new();
    lines.retain(|line| seen.insert(line.clone()));
    lines.extend(traits.iter().map(|(subject, names)| format!("{subject}: {}", names.join(" + "))));
    println!("{}", lines.join("\n"));
    Ok(())
}
