//! Which elements are drawn, and where each `use` leads.

use crate::error::{Context, Result};
use roxmltree::{Document, Node};
use std::collections::HashMap;

pub const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";

/// What draws nothing where it stands.
const DEFINITIONS: [&str; 15] = [
    "defs",
    "symbol",
    "clipPath",
    "mask",
    "marker",
    "pattern",
    "filter",
    "linearGradient",
    "radialGradient",
    "title",
    "desc",
    "metadata",
    "script",
    "style",
    "view",
];

/// The children that may draw. Editors keep their own data in other namespaces.
pub fn children<'a>(node: Node<'a, 'a>) -> impl Iterator<Item = Node<'a, 'a>> {
    let may_draw = |child: &Node<'_, '_>| {
        let name = child.tag_name();
        child.is_element()
            && name.namespace().is_none_or(|space| space == SVG)
            && !DEFINITIONS.contains(&name.name())
    };
    node.children().filter(may_draw)
}

pub struct Targets<'a>(HashMap<&'a str, Node<'a, 'a>>);

impl<'a> Targets<'a> {
    /// The first of two equal ids counts.
    pub fn new(document: &'a Document<'a>) -> Self {
        Self(
            document
                .descendants()
                .rev()
                .filter_map(|node| Some((node.attribute("id")?, node)))
                .collect(),
        )
    }

    /// `None` if it is in another file, or nowhere.
    pub fn of(&self, node: Node<'a, 'a>) -> Result<Option<Node<'a, 'a>>> {
        let link =
            node.attribute("href").or(node.attribute((XLINK, "href"))).context("it has no href")?;
        Ok(link.trim().strip_prefix('#').and_then(|id| self.0.get(id).copied()))
    }
}
