//! Which elements are drawn, and where each `use` leads.

use super::document::{Document, Node};
use crate::error::{Context, Result};
use std::collections::{HashMap, HashSet};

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
pub fn children<'a>(node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    let may_draw = |child: &Node<'_>| {
        child.namespace().is_none_or(|space| space == SVG) && !DEFINITIONS.contains(&child.name())
    };
    node.children().filter(may_draw)
}

pub struct Targets<'a>(HashMap<&'a str, Node<'a>>);

impl<'a> Targets<'a> {
    /// Only the ids that some `use` names are kept. The first of two equal ids counts.
    pub fn new(document: &'a Document<'a>) -> Self {
        let uses = document.elements().filter(|node| node.name() == "use");
        let named: HashSet<_> = uses.filter_map(|node| link(node)?.strip_prefix('#')).collect();
        let ids = document.elements().rev().filter_map(|node| Some((node.attribute("id")?, node)));
        Self(ids.filter(|(id, _)| named.contains(id)).collect())
    }

    /// `None` if it is in another file, or nowhere.
    pub fn of(&self, node: Node<'a>) -> Result<Option<Node<'a>>> {
        let id = link(node).context("it has no href")?.strip_prefix('#');
        Ok(id.and_then(|id| self.0.get(id).copied()))
    }
}

fn link(node: Node<'_>) -> Option<&str> {
    node.attribute("href").or(node.attribute_in(Some(XLINK), "href")).map(str::trim)
}
