//! SVG: the shapes that are drawn, in the root's user units, with `use` expanded.

mod arc;
mod batches;
mod decimal;
mod document;
mod element;
mod expansion;
mod path;
mod sheet;
mod style;
mod tree;
mod xml;

use super::flattener::Flattener;
use super::limits::{LabelBytes, check_name};
use super::placement::Placement;
use crate::data::{Dataset, Note};
use crate::error::{Cause, Error, ErrorKind, Result, ensure};
use crate::input::{Input, Text};
use document::Node;
use element::{Element, Viewport};
use expansion::{ExpansionCounter, check_depth};
use style::{Appearance, Styles};
use tree::{SVG, Targets, children};

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";

const SHAPES: [&str; 7] = ["path", "line", "rect", "circle", "ellipse", "polyline", "polygon"];
/// The layer of whatever is in none of Inkscape's.
const NO_LAYER: &str = "0";

pub fn read(input: &Input, data: &mut Dataset) -> Result<()> {
    let text = &input.text_in(xml::declared_encoding(&input.bytes, data), data);
    let document = xml::parse(text)?;
    let root = document.root();

    data.declare_field("id");
    let has_layers = document.elements().any(|node| layer_name(node).is_some());
    let splines = Flattener::new(&data.request, text.body.len());
    let styles = Styles::new(&document, &mut data.notes);
    let styles = styles.map_err(|cause| text.error_at(root.start(), cause))?;
    let mut drawing = Drawing {
        text,
        data,
        splines,
        styles,
        targets: Targets::new(&document),
        has_layers,
        labels: LabelBytes::default(),
        current: root,
    };
    drawing.add_root(root).map_err(|cause| {
        text.error_at(drawing.current.start(), cause.within(drawing.current.name()))
    })
}

struct Drawing<'a> {
    text: &'a Text<'a>,
    data: &'a mut Dataset,
    splines: Flattener,
    styles: Styles,
    targets: Targets<'a>,
    has_layers: bool,
    labels: LabelBytes,
    /// The element being read, to which an error points.
    current: Node<'a>,
}

/// What an element takes from those around it.
#[derive(Clone)]
struct Inherited<'a> {
    placement: Placement,
    viewport: Viewport,
    appearance: Appearance,
    /// The innermost layer, and whether it or a layer around it is to be read.
    layer: &'a str,
    is_in_wanted_layer: bool,
    /// The ids of the `use` elements on the way, each with a slash after it.
    path: String,
    depth: usize,
}

fn layer_name<'a>(node: Node<'a>) -> Option<&'a str> {
    node.attribute_in(Some(INKSCAPE), "groupmode").filter(|&mode| mode == "layer")?;
    node.attribute_in(Some(INKSCAPE), "label").or(node.attribute("id"))
}

impl<'a> Drawing<'a> {
    fn add_root(&mut self, root: Node<'a>) -> Result<()> {
        ensure!(root.name() == "svg", "this is XML, but not SVG");
        ensure!(root.namespace().is_none_or(|space| space == SVG), "its xmlns must be {SVG}");
        let element = Element { node: root, viewport: None };
        // The root's size may be a percentage of a browser's window, and is then unknown.
        let side = |name: &str| element.length(name).ok().flatten();
        let viewport = element
            .view_box()?
            .map(|view| [view.w, view.h])
            .or_else(|| Some([side("width")?, side("height")?]));
        let placement = element.transformed(&Placement::IDENTITY)?;
        let mut counter = ExpansionCounter::new(&self.targets, &self.styles, root);
        let added = counter.add_children(root, 0);
        added.inspect_err(|_| self.current = counter.current)?;
        self.data.units = element.units();
        // A sheet of symbols hides its root, which a browser then does not draw.
        if !self.styles.of(root).is_displayed {
            self.data.skipped.add("hidden element", 1);
            return Ok(());
        }
        let inherited = Inherited {
            placement,
            viewport,
            appearance: self.styled(root, Appearance::INITIAL),
            layer: NO_LAYER,
            is_in_wanted_layer: false,
            path: String::new(),
            depth: 1,
        };
        children(root).try_for_each(|child| self.add(child, &inherited))
    }

    fn add(&mut self, node: Node<'a>, outer: &Inherited<'a>) -> Result<()> {
        self.current = node;
        if !self.styles.of(node).is_displayed {
            self.data.skipped.add("hidden element", 1);
            return Ok(());
        }
        match self.add_displayed(Element { node, viewport: outer.viewport }, outer) {
            Err(cause) if cause.kind() == ErrorKind::Shape(toleft::Error::Singular) => {
                self.data.skipped.add("element of no size", 1);
            }
            Err(cause) if cause.is_local() => self.skip_faulty(node.name(), node, &cause),
            other => return other,
        }
        Ok(())
    }

    fn skip_faulty(&mut self, what: &str, node: Node<'a>, cause: &Error) {
        self.data.skip_faulty(what, cause.message(), || {
            let (line, column) = self.text.line_and_column(node.start());
            format!("line {line}, column {column}")
        });
    }

    /// Applies an element's style to what it inherits, and notes what cannot be applied.
    fn styled(&mut self, node: Node<'a>, outer: Appearance) -> Appearance {
        let style = self.styles.of(node);
        self.data.notes.add(Note::ClipIgnored, style.is_clipped.into());
        self.data.notes.add(Note::StyleTransformIgnored, style.is_moved.into());
        self.data.notes.add(Note::StyleRuleIgnored, style.depends_on_variable.into());
        outer.with(style)
    }

    fn add_displayed(&mut self, element: Element<'a>, outer: &Inherited<'a>) -> Result<()> {
        check_depth(outer.depth)?;
        let (node, kind) = (element.node, element.node.name());
        let (placement, layer) =
            (element.transformed(&outer.placement)?, layer_name(node).unwrap_or(outer.layer));
        check_name("a layer's name", layer.len())?;
        check_name("a path of ids", outer.path.len())?;
        let is_wanted_layer = layer_name(node).is_some_and(|name| self.data.declare_layer(name));
        let mut inner = Inherited {
            placement,
            appearance: self.styled(node, outer.appearance),
            layer,
            is_in_wanted_layer: outer.is_in_wanted_layer || is_wanted_layer,
            path: outer.path.clone(),
            depth: outer.depth + 1,
            ..*outer
        };
        match kind {
            "use" => {
                let Some(target) = self.targets.of(node)? else {
                    self.data.skipped.add("use of what is not in the file", 1);
                    return Ok(());
                };
                let [x, y] = element.pair("x", "y")?;
                inner.placement = inner.placement.moved(x, y)?;
                inner.path.extend(node.attribute("id").map(|id| format!("{id}/")));
                match target.name() {
                    // `display` does not apply to a symbol.
                    name @ ("symbol" | "svg")
                        if name == "symbol" || self.styles.of(target).is_displayed =>
                    {
                        inner.appearance = self.styled(target, inner.appearance);
                        let target = Element { node: target, ..element };
                        inner.placement = target.transformed(&inner.placement)?;
                        self.add_viewport(target, element, inner)
                    }
                    _ => self.add(target, &inner),
                }
            }
            "svg" => self.add_viewport(element, element, inner),
            "switch" => self.add_choice(node, &inner),
            "g" | "a" => children(node).try_for_each(|child| self.add(child, &inner)),
            _ if self.has_layers
                && !inner.is_in_wanted_layer
                && !self.data.declare_layer(layer) =>
            {
                Ok(())
            }
            _ if SHAPES.contains(&kind) => self.add_shape(element, kind, &inner),
            _ => {
                self.data.skipped.add(kind, 1);
                Ok(())
            }
        }
    }

    /// A switch draws its first choice that needs no extension. The language of whoever views it is
    /// unknown, so a choice that needs one is passed over too.
    fn add_choice(&mut self, switch: Node<'a>, inner: &Inherited<'a>) -> Result<()> {
        for choice in
            children(switch).filter(|child| child.attribute("requiredExtensions").is_none())
        {
            if choice.attribute("systemLanguage").is_none() {
                return self.add(choice, inner);
            }
            self.data.skipped.add("element for one language", 1);
        }
        Ok(())
    }

    /// An inner `svg` or a `symbol`, whose size `sizer` may overrule.
    fn add_viewport(
        &mut self,
        element: Element<'a>,
        sizer: Element<'a>,
        mut inner: Inherited<'a>,
    ) -> Result<()> {
        (inner.placement, inner.viewport) = element.enter(sizer, &inner.placement)?;
        self.data
            .notes
            .add(Note::ClipIgnored, (!self.styles.of(element.node).shows_overflow).into());
        children(element.node).try_for_each(|child| self.add(child, &inner))
    }

    fn add_shape(
        &mut self,
        element: Element<'a>,
        kind: &str,
        inherited: &Inherited<'a>,
    ) -> Result<()> {
        let (node, appearance) = (element.node, inherited.appearance);
        // A line has no inside to fill.
        let shows = if kind == "line" { appearance.is_stroked() } else { appearance.is_painted() };
        if !appearance.is_visible || self.data.request.is_visible_only && !shows {
            self.data.skipped.add("hidden element", 1);
            return Ok(());
        }
        let (curve, fault) = match kind {
            "path" => {
                let commands = node.attribute("d").unwrap_or_default().trim();
                let outline =
                    path::outline(commands, &mut self.splines, inherited.placement.max_scale)?;
                self.data.approximated.add("Bezier", outline.beziers);
                (Some(outline.curve), outline.fault)
            }
            "polyline" | "polygon" => element.chain(kind == "polygon")?,
            _ => (element.shape(kind)?, None),
        };
        if let Some(cause) = fault {
            self.skip_faulty(&format!("end of {kind}"), node, &cause);
        }
        let curve = curve.ok_or(toleft::Error::Singular)?;
        self.data.notes.add(Note::UnpaintedShape, (!appearance.is_painted()).into());
        let is_kept = self.data.is_label("id") || self.data.wants_attributes();
        let id =
            element.node.attribute("id").filter(|_| is_kept).map(|id| inherited.path.clone() + id);
        let layer_bytes = if self.data.wants_attributes() { inherited.layer.len() } else { 0 };
        self.labels.add(id.as_ref().map_or(0, String::len) + layer_bytes)?;
        let label = id.clone().filter(|_| self.data.is_label("id"));
        self.data.push(kind, inherited.placement.place(curve), label);
        let layer = self.has_layers.then(|| ("layer", inherited.layer.to_owned().into()));
        self.data.describe(id.map(|id| ("id", id.into())).into_iter().chain(layer));
        self.data.assign_layer(inherited.layer, self.data.curves.len() - 1);
        Ok(())
    }
}
