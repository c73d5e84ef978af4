//! Counts what `use` elements expand to, so that a file that asks for too much is refused before
//! any copy is made. Each element that is copied is counted once, and its count is remembered.

use super::document::Node;
use super::style::Styles;
use super::tree::{Targets, children};
use crate::error::{Context, Result, ensure, limit};
use crate::input::MAX_DEPTH;
use crate::read::cad::limits::{BYTES_PER_VERTEX, CopyCount, MAX_COPIES};
use std::collections::HashMap;

/// A vertex in path data rarely takes fewer characters than this.
const PATH_BYTES_PER_VERTEX: usize = 4;

pub struct ExpansionCounter<'a, 'b> {
    targets: &'b Targets<'a>,
    styles: &'b Styles,
    /// The count of each copied element. It is `None` while the element is being counted, so
    /// meeting a `None` means that references form a cycle.
    counts: HashMap<usize, Option<usize>>,
    total: CopyCount,
    /// The element being counted, to which an error points.
    pub current: Node<'a>,
}

/// The cost of parsing an element again, in vertices.
fn parsing_cost(node: Node<'_>) -> usize {
    let values = node.attributes().map(|(_, _, value)| 1 + value.len());
    (node.name().len() + values.sum::<usize>() + node.children().count()) / BYTES_PER_VERTEX
}

pub fn check_depth(depth: usize) -> Result<()> {
    ensure!(
        depth < MAX_DEPTH,
        limit!("elements may nest at most {MAX_DEPTH} deep, counting those that use leads to")
    );
    Ok(())
}

impl<'a, 'b> ExpansionCounter<'a, 'b> {
    pub fn new(targets: &'b Targets<'a>, styles: &'b Styles, root: Node<'a>) -> Self {
        let (counts, total) = Default::default();
        Self { targets, styles, counts, total, current: root }
    }

    /// Adds the copies that every visible `use` inside `parent` makes. The root is at depth 0.
    pub fn add_children(&mut self, parent: Node<'a>, depth: usize) -> Result<()> {
        for node in children(parent).filter(|&node| self.styles.of(node).is_displayed) {
            if let Some(target) = self.enter(node, depth + 1)? {
                let count = self.count_target(target, depth + 2)?;
                self.current = node;
                self.total.add(count, "use", "elements")?;
            }
            self.add_children(node, depth + 1)?;
        }
        Ok(())
    }

    /// Checks the element's depth, and returns its target if it is a `use`.
    fn enter(&mut self, node: Node<'a>, depth: usize) -> Result<Option<Node<'a>>> {
        self.current = node;
        check_depth(depth)?;
        // A `use` with no `href` copies nothing, and is named when it is read.
        Ok((node.name() == "use").then(|| self.targets.of(node).ok()?).flatten())
    }

    /// A `symbol` that a `use` refers to is drawn even if it is hidden.
    fn count_target(&mut self, node: Node<'a>, depth: usize) -> Result<usize> {
        if node.name() == "symbol" {
            self.count_drawn(node, depth)
        } else {
            self.count_copy(node, depth)
        }
    }

    fn count_copy(&mut self, node: Node<'a>, depth: usize) -> Result<usize> {
        if self.styles.of(node).is_displayed { self.count_drawn(node, depth) } else { Ok(1) }
    }

    /// The elements and vertices in one copy of an element and of all that it holds.
    fn count_drawn(&mut self, node: Node<'a>, depth: usize) -> Result<usize> {
        if let Some(count) = self.counts.get(&node.id()) {
            return count.context("a use refers to itself");
        }
        self.counts.insert(node.id(), None);
        let target = self.enter(node, depth)?;
        let outline = node.attribute("d").or(node.attribute("points")).unwrap_or_default();
        let mut count = 1 + (outline.len() / PATH_BYTES_PER_VERTEX).max(parsing_cost(node));
        for child in children(node) {
            if count <= MAX_COPIES {
                count = count.saturating_add(self.count_copy(child, depth + 1)?);
            }
        }
        if let Some(target) = target {
            count = count.saturating_add(self.count_target(target, depth + 1)?);
        }
        self.counts.insert(node.id(), Some(count));
        Ok(count)
    }
}
