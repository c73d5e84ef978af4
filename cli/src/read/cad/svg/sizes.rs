//! How much `use` and Bézier curves expand to, so that a file that asks too much is refused before the work.

use super::element::Element;
use super::path;
use super::tree::{Targets, children};
use crate::read::MOST_LEVELS;
use crate::read::cad::flattener::Flattener;
use crate::read::cad::{BYTES_PER_VERTEX, MOST_COPIES, remedy};
use anyhow::{Context, Result, ensure};
use roxmltree::{Node, NodeId};
use std::collections::HashMap;

/// A vertex takes this many characters, or more as a rule.
const VERTEX_BYTES: usize = 4;

pub struct Sizes<'a, 'b> {
    targets: &'b Targets<'a>,
    /// Whether the user has chosen one, so that the forecast of curves does not hold.
    has_tolerance: bool,
    /// The elements and vertices of a copy. `None` while it is being measured.
    copies: HashMap<NodeId, Option<usize>>,
    splines: Flattener,
    total: usize,
    /// The element at hand, which an error is blamed on.
    pub culprit: Node<'a, 'a>,
}

fn is_hidden(node: Node<'_, '_>) -> bool {
    Element { node, viewport: None }.property("display") == Some("none")
}

fn bulk(node: Node<'_, '_>) -> usize {
    let values = node.attributes().map(|attribute| 1 + attribute.value().len());
    (node.tag_name().name().len() + values.sum::<usize>() + node.children().count())
        / BYTES_PER_VERTEX
}

pub fn check_depth(depth: usize) -> Result<()> {
    ensure!(
        depth < MOST_LEVELS,
        "elements may nest at most {MOST_LEVELS} deep, counting those that use leads to"
    );
    Ok(())
}

impl<'a, 'b> Sizes<'a, 'b> {
    pub fn new(targets: &'b Targets<'a>, root: Node<'a, 'a>, has_tolerance: bool) -> Self {
        let (copies, splines) = (HashMap::new(), Flattener::forecast());
        Self { targets, has_tolerance, copies, splines, total: 0, culprit: root }
    }

    /// Counts this element, and all that is in it.
    pub fn add(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<()> {
        if depth > 0 && is_hidden(node) {
            return Ok(());
        }
        if let Some(target) = self.visit(node, depth)? {
            let size = self.of_copy(target, depth + 1)?;
            (self.total, self.culprit) = (self.total.saturating_add(size), node);
            ensure!(
                self.total <= MOST_COPIES,
                "use may expand to at most {MOST_COPIES} elements and vertices{}",
                remedy(&self.splines)
            );
        } else if !self.has_tolerance {
            self.flattened_segments(node);
            self.splines.check_segments()?;
        }
        children(node).try_for_each(|child| self.add(child, depth + 1))
    }

    /// Gives the target of a `use`.
    fn visit(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<Option<Node<'a, 'a>>> {
        self.culprit = node;
        check_depth(depth)?;
        if node.has_tag_name("use") { self.targets.of(node) } else { Ok(None) }
    }

    fn of_copy(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<usize> {
        if let Some(size) = self.copies.get(&node.id()) {
            return size.context("a use refers to itself");
        }
        // A symbol is drawn by its use, whatever it says of itself.
        if is_hidden(node) && !["symbol", "svg"].contains(&node.tag_name().name()) {
            return Ok(1 + bulk(node));
        }
        self.copies.insert(node.id(), None);
        let (target, mut size) = (self.visit(node, depth)?, self.own(node));
        for inner in children(node).chain(target) {
            if size <= MOST_COPIES {
                size = size.saturating_add(self.of_copy(inner, depth + 1)?);
            }
        }
        self.copies.insert(node.id(), Some(size));
        Ok(size)
    }

    fn flattened_segments(&mut self, node: Node<'a, 'a>) -> usize {
        let before = self.splines.segments();
        let is_curved = |outline: &&str| outline.bytes().any(|byte| b"CQSTcqst".contains(&byte));
        if let Some(outline) = node.attribute("d").filter(is_curved)
            && !self.has_tolerance
        {
            // A fault is reported when the path is drawn.
            drop(path::curve(outline.trim(), &mut self.splines, 1.0));
        }
        self.splines.segments() - before
    }

    /// An estimate for an element without its children.
    fn own(&mut self, node: Node<'a, 'a>) -> usize {
        let written =
            node.attribute("d").or(node.attribute("points")).map_or(0, str::len) / VERTEX_BYTES;
        1 + written.max(self.flattened_segments(node)).max(bulk(node))
    }
}
