//! What attributes, style sheets and `style` say of each element: whether it shows, and whether it
//! is clipped or moved.

use super::document::{Document, Node};
use super::sheet::{Declaration, Sheet, declarations};
use crate::data::Notes;
use crate::error::Result;

/// The properties that bear on what is drawn, and where.
pub const PROPERTIES: [&str; 25] = [
    "display",
    "visibility",
    "opacity",
    "fill",
    "stroke",
    "fill-opacity",
    "stroke-opacity",
    "overflow",
    "clip-path",
    "mask",
    "transform-origin",
    "transform",
    "translate",
    "rotate",
    "scale",
    "d",
    "x",
    "y",
    "width",
    "height",
    "cx",
    "cy",
    "r",
    "rx",
    "ry",
];
/// The first properties may be given as attributes too. The attributes of the others are geometry,
/// and are read as that.
const PRESENTATION_ATTRIBUTES: usize = 11;

/// A variable in one of these leaves it unknown whether an element shows.
const HIDING_PROPERTIES: [&str; 3] = ["display", "visibility", "opacity"];

/// The properties that size and place an element. The root's only place the drawing on a page.
fn geometry_properties(node: Node<'_>) -> &'static [&'static str] {
    match node.name() {
        "circle" => &["cx", "cy", "r"],
        "ellipse" => &["cx", "cy", "rx", "ry"],
        "rect" => &["x", "y", "width", "height", "rx", "ry"],
        "svg" | "symbol" | "use" if node.parent().is_some() => &["x", "y", "width", "height"],
        _ => &[],
    }
}

/// An element's own style. `None` leaves a property to be inherited.
#[derive(Clone, Copy)]
pub struct Style {
    pub is_displayed: bool,
    pub is_clipped: bool,
    pub is_moved: bool,
    pub shows_overflow: bool,
    pub depends_on_variable: bool,
    is_transparent: bool,
    is_visible: Option<bool>,
    has_fill: Option<bool>,
    has_stroke: Option<bool>,
    is_fill_clear: Option<bool>,
    is_stroke_clear: Option<bool>,
}

/// The properties that pass from an element to all that it holds.
#[derive(Clone, Copy)]
pub struct Appearance {
    pub is_visible: bool,
    is_transparent: bool,
    has_fill: bool,
    has_stroke: bool,
    is_fill_clear: bool,
    is_stroke_clear: bool,
}

impl Appearance {
    pub const INITIAL: Self = Self {
        is_visible: true,
        is_transparent: false,
        has_fill: true,
        has_stroke: false,
        is_fill_clear: false,
        is_stroke_clear: false,
    };

    pub fn with(self, style: Style) -> Self {
        Self {
            is_visible: style.is_visible.unwrap_or(self.is_visible),
            is_transparent: style.is_transparent || self.is_transparent,
            has_fill: style.has_fill.unwrap_or(self.has_fill),
            has_stroke: style.has_stroke.unwrap_or(self.has_stroke),
            is_fill_clear: style.is_fill_clear.unwrap_or(self.is_fill_clear),
            is_stroke_clear: style.is_stroke_clear.unwrap_or(self.is_stroke_clear),
        }
    }

    pub fn is_painted(self) -> bool {
        self.is_stroked() || !self.is_transparent && self.has_fill && !self.is_fill_clear
    }

    pub fn is_stroked(self) -> bool {
        !self.is_transparent && self.has_stroke && !self.is_stroke_clear
    }
}

impl Style {
    const UNSET: Self = Self {
        is_displayed: true,
        is_clipped: false,
        is_moved: false,
        shows_overflow: false,
        depends_on_variable: false,
        is_transparent: false,
        is_visible: None,
        has_fill: None,
        has_stroke: None,
        is_fill_clear: None,
        is_stroke_clear: None,
    };

    /// `cascade` has the declarations that apply to an element, from the weakest to the strongest.
    fn of(node: Node<'_>, cascade: &[Declaration<'_>]) -> Self {
        let value = |property: &str| {
            let winner =
                cascade.iter().filter(|it| it.name == property).max_by_key(|it| it.important);
            winner.map(|it| it.value).filter(|value| !["inherit", "unset"].contains(value))
        };
        let is_set = |property: &str| value(property).map(|it| !it.eq_ignore_ascii_case("none"));
        let is_any_set = |properties: &[&str]| properties.iter().any(|it| is_set(it) == Some(true));
        let hides =
            |value: &str| ["hidden", "collapse"].iter().any(|it| it.eq_ignore_ascii_case(value));
        let is_zero =
            |property: &str| value(property).map(|it| it.trim_end_matches('%').parse() == Ok(0.0));
        let is_variable = |value: &str| value.to_ascii_lowercase().contains("var(");
        Self {
            is_displayed: is_set("display") != Some(false),
            is_clipped: is_any_set(&["clip-path", "mask"]),
            is_moved: is_any_set(&[
                "transform-origin",
                "transform",
                "translate",
                "rotate",
                "scale",
                "d",
            ]) || is_any_set(geometry_properties(node)),
            shows_overflow: value("overflow").is_some_and(|value| {
                ["visible", "auto"].iter().any(|it| it.eq_ignore_ascii_case(value))
            }),
            depends_on_variable: HIDING_PROPERTIES.into_iter().filter_map(value).any(is_variable),
            is_transparent: is_zero("opacity") == Some(true),
            is_visible: value("visibility")
                .filter(|it| !is_variable(it))
                .map(|value| !hides(value)),
            has_fill: is_set("fill"),
            has_stroke: is_set("stroke"),
            is_fill_clear: is_zero("fill-opacity"),
            is_stroke_clear: is_zero("stroke-opacity"),
        }
    }
}

/// The style of each node. It is worked out once, however often `use` copies the node.
pub struct Styles(Vec<Style>);

impl Styles {
    pub fn new(document: &Document<'_>, notes: &mut Notes) -> Result<Self> {
        let text = Sheet::text_of(document, notes);
        let sheet = Sheet::parse(&text, notes);
        let (mut styles, mut cascade) = (Vec::new(), Vec::new());
        for node in document.elements() {
            cascade.clear();
            let attributes = node.attributes().filter(|(namespace, name, _)| {
                namespace.is_none() && PROPERTIES[..PRESENTATION_ATTRIBUTES].contains(name)
            });
            cascade.extend(attributes.map(|(_, name, value)| Declaration {
                name,
                value: value.trim(),
                important: false,
            }));
            sheet.add_matches(node, &mut cascade)?;
            cascade.extend(declarations(node.attribute("style").unwrap_or_default()));
            styles.push(if cascade.is_empty() { Style::UNSET } else { Style::of(node, &cascade) });
        }
        Ok(Self(styles))
    }

    pub fn of(&self, element: Node<'_>) -> Style {
        self.0[element.id()]
    }
}
