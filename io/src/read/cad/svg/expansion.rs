//! How much `use` and Bézier curves expand to, so that a file that asks too much is refused before the work.

use super::element::{Element, Viewport};
use super::path;
use super::tree::{Targets, children};
use crate::read::MOST_LEVELS;
use crate::read::cad::flattener::Flattener;
use crate::read::cad::placement::Placement;
use crate::read::cad::size::{BYTES_PER_VERTEX, Size, Totals};
use anyhow::{Context, Result, ensure};
use roxmltree::{Node, NodeId};
use std::collections::{HashMap, HashSet};

/// A vertex takes this many characters, or more as a rule.
const VERTEX_BYTES: usize = 4;

/// The most elements to measure again because their viewport has another size.
const MOST_REPEATS: usize = 500_000;

pub struct Sizes<'a, 'b> {
    targets: &'b Targets<'a>,
    /// `None` while a copy is being measured. Viewports with the same exponents count as one, or
    /// there could be as many as copies.
    copies: HashMap<(NodeId, Option<[i32; 2]>), Option<Size>>,
    /// The elements that are among `copies`, in any viewport.
    measured: HashSet<NodeId>,
    repeats: usize,
    /// Of the elements that are copied, whose attributes may be long.
    traits: HashMap<NodeId, Traits>,
    splines: Flattener,
    totals: Totals,
    /// The element at hand, which an error is blamed on.
    pub culprit: Node<'a, 'a>,
}

/// What holds for an element in any viewport.
#[derive(Clone, Copy)]
struct Traits {
    is_hidden: bool,
    /// Of its `transform`.
    stretch: f64,
    /// Without its children.
    size: Size,
}

fn bulk(node: Node<'_, '_>) -> usize {
    let values = node.attributes().map(|attribute| 1 + attribute.value().len());
    (node.tag_name().name().len() + values.sum::<usize>() + node.children().count())
        / BYTES_PER_VERTEX
}

fn is_viewport(node: Node<'_, '_>) -> bool {
    ["symbol", "svg"].contains(&node.tag_name().name())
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
        Self {
            targets,
            copies: HashMap::new(),
            measured: HashSet::new(),
            repeats: 0,
            traits: HashMap::new(),
            splines: Flattener::new(tolerance),
            totals: Totals::default(),
            culprit: root,
        }
    }

    pub fn add_root(&mut self, root: Element<'a>) -> Result<()> {
        let (stretch, viewport) = (self.read_traits(root.node).stretch, root.viewport);
        children(root.node).try_for_each(|node| self.add(Element { node, viewport }, 1, stretch))
    }

    /// Counts an element and all that is in it, which those around it enlarge by `outer`.
    fn add(&mut self, element: Element<'a>, depth: usize, outer: f64) -> Result<()> {
        let (node, own) = (element.node, self.read_traits(element.node));
        if own.is_hidden {
            return Ok(());
        }
        let target = self.visit(node, depth)?;
        let (fitted, viewport) = self.enter(element, element);
        let stretch = outer * own.stretch * fitted;
        if let Some(target) = target {
            let size = self.of_target(target, element, depth + 1)?.enlarged(stretch);
            self.culprit = node;
            self.totals.add_copies(size, "use", "elements")?;
        } else {
            self.totals.add_original(own.size.enlarged(stretch))?;
        }
        children(node).try_for_each(|node| self.add(Element { node, viewport }, depth + 1, stretch))
    }

    /// A fault, here and below, is reported when the element is drawn.
    fn read_traits(&self, node: Node<'a, 'a>) -> Traits {
        let element = Element { node, viewport: None };
        let is_hidden = element.property("display") == Some("none");
        let stretch = if self.splines.depends_on_size() {
            element.transformed(&Placement::GAUGE).map_or(0.0, |placement| placement.stretch)
        } else {
            1.0
        };
        let size = if is_hidden { Size::of(1 + bulk(node)) } else { self.own(node) };
        Traits { is_hidden, stretch, size }
    }

    fn traits(&mut self, node: Node<'a, 'a>) -> Traits {
        let traits = self.traits.get(&node.id()).copied();
        traits.unwrap_or_else(|| {
            let traits = self.read_traits(node);
            self.traits.insert(node.id(), traits);
            traits
        })
    }

    /// How much a viewport enlarges what is in it, and its size there, where those matter.
    fn enter(&self, element: Element<'a>, sizer: Element<'a>) -> (f64, Viewport) {
        if !(self.splines.depends_on_size() && is_viewport(element.node)) {
            return (1.0, element.viewport);
        }
        let inside = element.enter(sizer, &Placement::GAUGE);
        inside.map_or((0.0, None), |(fitted, viewport)| (fitted.stretch, viewport))
    }

    /// Gives the target of a `use`.
    fn visit(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<Option<Node<'a, 'a>>> {
        self.culprit = node;
        check_depth(depth)?;
        if node.has_tag_name("use") { self.targets.of(node) } else { Ok(None) }
    }

    /// What a `use` draws. It sizes a symbol, and draws it whatever that says of itself.
    fn of_target(&mut self, node: Node<'a, 'a>, user: Element<'a>, depth: usize) -> Result<Size> {
        let target = Element { node, ..user };
        if !is_viewport(node) {
            return self.of_copy(target, depth);
        }
        let (fitted, viewport) = self.enter(target, user);
        let stretch = self.traits(node).stretch * fitted;
        Ok(self.of_content(Element { node, viewport }, depth)?.enlarged(stretch))
    }

    fn of_copy(&mut self, element: Element<'a>, depth: usize) -> Result<Size> {
        let own = self.traits(element.node);
        if own.is_hidden {
            return Ok(own.size);
        }
        let (fitted, viewport) = self.enter(element, element);
        Ok(self.of_content(Element { viewport, ..element }, depth)?.enlarged(own.stretch * fitted))
    }

    /// An element and all that is in it, in its own coordinates.
    fn of_content(&mut self, element: Element<'a>, depth: usize) -> Result<Size> {
        let Element { node, viewport } = element;
        let key = (node.id(), viewport.map(|sides| sides.map(libm::ilogb)));
        if let Some(size) = self.copies.get(&key) {
            return size.context("a use refers to itself");
        }
        self.copies.insert(key, None);
        let (target, mut size) = (self.visit(node, depth)?, self.traits(node).size);
        if !self.measured.insert(node.id()) {
            self.repeats +=
                children(node).chain(target).map(|inner| 1 + bulk(inner)).sum::<usize>();
            ensure!(
                self.repeats <= MOST_REPEATS,
                "with --spline-tolerance, at most {MOST_REPEATS} elements may be copied again into viewports of other sizes"
            );
        }
        for node in children(node) {
            if !size.is_hopeless() {
                size = size.plus(self.of_copy(Element { node, viewport }, depth + 1)?);
            }
        }
        if let Some(target) = target {
            size = size.plus(self.of_target(target, element, depth + 1)?);
        }
        self.copies.insert(key, Some(size));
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
