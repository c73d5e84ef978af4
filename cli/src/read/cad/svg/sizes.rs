//! How much `use` and Bézier curves expand to, so that a file that asks too much is refused before the work.

use super::element::Element;
use super::path;
use super::tree::{Targets, children};
use crate::read::MOST_LEVELS;
use crate::read::cad::flattener::Flattener;
use crate::read::cad::placement::Placement;
use crate::read::cad::size::{BYTES_PER_VERTEX, Size, Totals};
use anyhow::{Context, Result, ensure};
use roxmltree::{Node, NodeId};
use std::collections::HashMap;

/// A vertex takes this many characters, or more as a rule.
const VERTEX_BYTES: usize = 4;

pub struct Sizes<'a, 'b> {
    targets: &'b Targets<'a>,
    /// `None` while a copy is being measured.
    copies: HashMap<NodeId, Option<Size>>,
    splines: Flattener,
    totals: Totals,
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

fn is_viewport(node: Node<'_, '_>) -> bool {
    ["symbol", "svg"].contains(&node.tag_name().name())
}

/// How much an element enlarges what is in it, or the `target` that it uses. Zero if that depends on
/// the viewport around it, since the forecast must not refuse what is within the limits.
fn stretch(node: Node<'_, '_>, target: Option<Node<'_, '_>>) -> f64 {
    let element = Element { node, viewport: None };
    let placement = element.transformed(&Placement::IDENTITY).and_then(|placement| {
        match target.filter(|&target| is_viewport(target)) {
            Some(node) => {
                let target = Element { node, viewport: None };
                Ok(target.enter(element, &target.transformed(&placement)?)?.0)
            }
            None if node.has_tag_name("svg") && node.parent_element().is_some() => {
                Ok(element.enter(element, &placement)?.0)
            }
            None => Ok(placement),
        }
    });
    placement.map_or(0.0, |placement| placement.stretch)
}

pub fn check_depth(depth: usize) -> Result<()> {
    ensure!(
        depth < MOST_LEVELS,
        "elements may nest at most {MOST_LEVELS} deep, counting those that use leads to"
    );
    Ok(())
}

impl<'a, 'b> Sizes<'a, 'b> {
    pub fn new(targets: &'b Targets<'a>, root: Node<'a, 'a>, tolerance: Option<f64>) -> Self {
        let (copies, splines) = (HashMap::new(), Flattener::new(tolerance));
        Self { targets, copies, splines, totals: Totals::default(), culprit: root }
    }

    /// Counts this element and all that is in it, which those around it refine by `outer`.
    pub fn add(&mut self, node: Node<'a, 'a>, depth: usize, outer: f64) -> Result<()> {
        if depth > 0 && is_hidden(node) {
            return Ok(());
        }
        let target = self.visit(node, depth)?;
        let refinement = outer * self.splines.refinement(|| stretch(node, target));
        if let Some(target) = target {
            let size = self.of_target(target, depth + 1)?.refined(refinement);
            self.culprit = node;
            self.totals.add_copies(size, "use", "elements")?;
        } else {
            self.totals.add_original(self.own(node).refined(refinement))?;
        }
        children(node).try_for_each(|child| self.add(child, depth + 1, refinement))
    }

    /// Gives the target of a `use`.
    fn visit(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<Option<Node<'a, 'a>>> {
        self.culprit = node;
        check_depth(depth)?;
        if node.has_tag_name("use") { self.targets.of(node) } else { Ok(None) }
    }

    /// What a `use` draws. It places a symbol itself, and draws it whatever that says of itself.
    fn of_target(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<Size> {
        if is_viewport(node) { self.of_content(node, depth) } else { self.of_copy(node, depth) }
    }

    fn of_copy(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<Size> {
        if is_hidden(node) {
            return Ok(Size::of(1 + bulk(node)));
        }
        let (size, target) = (self.of_content(node, depth)?, self.visit(node, depth)?);
        Ok(size.refined(self.splines.refinement(|| stretch(node, target))))
    }

    /// An element and all that is in it, in its own coordinates.
    fn of_content(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<Size> {
        if let Some(size) = self.copies.get(&node.id()) {
            return size.context("a use refers to itself");
        }
        self.copies.insert(node.id(), None);
        let (target, mut size) = (self.visit(node, depth)?, self.own(node));
        for child in children(node) {
            if !size.is_hopeless() {
                size = size.plus(self.of_copy(child, depth + 1)?);
            }
        }
        if let Some(target) = target {
            size = size.plus(self.of_target(target, depth + 1)?);
        }
        self.copies.insert(node.id(), Some(size));
        Ok(size)
    }

    /// An estimate for an element without its children.
    fn own(&self, node: Node<'_, '_>) -> Size {
        let written =
            node.attribute("d").or(node.attribute("points")).map_or(0, str::len) / VERTEX_BYTES;
        let is_curved = |outline: &&str| outline.bytes().any(|byte| b"CQSTcqst".contains(&byte));
        let segments = node.attribute("d").filter(is_curved).map_or(0.0, |outline| {
            self.splines.forecast(|splines| path::curve(outline.trim(), splines, 1.0))
        });
        Size { count: 1 + written.max(bulk(node)), segments }
    }
}
