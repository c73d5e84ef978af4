//! What attributes, style sheets and `style` say of each element: whether it shows, and whether it
//! is clipped or moved.

use super::sheet::{Declaration, Sheet, declarations};
use crate::data::Notes;
use crate::error::Result;
use roxmltree::{Document, Node};

/// The properties that bear on what is drawn, and where.
pub const PROPERTIES: [&str; 13] = [
    "display",
    "visibility",
    "opacity",
    "fill",
    "stroke",
    "clip-path",
    "mask",
    "transform-origin",
    "transform",
    "translate",
    "rotate",
    "scale",
    "d",
];
/// The first properties may be given as attributes too. The attributes of the others are geometry,
/// and are read as that.
const PRESENTATION_ATTRIBUTES: usize = 8;

/// An element's own style. `None` leaves a property to be inherited.
#[derive(Clone, Copy)]
pub struct Style {
    pub is_displayed: bool,
    pub is_clipped: bool,
    pub is_moved: bool,
    is_transparent: bool,
    is_visible: Option<bool>,
    has_fill: Option<bool>,
    has_stroke: Option<bool>,
}

/// The properties that pass from an element to all that it holds.
#[derive(Clone, Copy)]
pub struct Appearance {
    pub is_visible: bool,
    is_transparent: bool,
    has_fill: bool,
    has_stroke: bool,
}

impl Appearance {
    pub const INITIAL: Self =
        Self { is_visible: true, is_transparent: false, has_fill: true, has_stroke: false };

    pub fn with(self, style: Style) -> Self {
        Self {
            is_visible: style.is_visible.unwrap_or(self.is_visible),
            is_transparent: style.is_transparent || self.is_transparent,
            has_fill: style.has_fill.unwrap_or(self.has_fill),
            has_stroke: style.has_stroke.unwrap_or(self.has_stroke),
        }
    }

    pub fn is_painted(self) -> bool {
        !self.is_transparent && (self.has_fill || self.has_stroke)
    }
}

impl Style {
    const UNSET: Self = Self {
        is_displayed: true,
        is_clipped: false,
        is_moved: false,
        is_transparent: false,
        is_visible: None,
        has_fill: None,
        has_stroke: None,
    };

    /// `cascade` has the declarations that apply to an element, from the weakest to the strongest.
    fn of(cascade: &[Declaration<'_>]) -> Self {
        let value = |property: &str| {
            let winner =
                cascade.iter().filter(|it| it.name == property).max_by_key(|it| it.important);
            winner.map(|it| it.value).filter(|value| !["inherit", "unset"].contains(value))
        };
        let is_set = |property: &str| value(property).map(|it| !it.eq_ignore_ascii_case("none"));
        let is_any_set = |properties: &[&str]| properties.iter().any(|it| is_set(it) == Some(true));
        let hides =
            |value: &str| ["hidden", "collapse"].iter().any(|it| it.eq_ignore_ascii_case(value));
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
            ]),
            is_transparent: value("opacity")
                .is_some_and(|it| it.trim_end_matches('%').parse() == Ok(0.0)),
            is_visible: value("visibility").map(|value| !hides(value)),
            has_fill: is_set("fill"),
            has_stroke: is_set("stroke"),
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
        for node in document.descendants().filter(Node::is_element) {
            cascade.clear();
            let attributes = node.attributes().filter(|attribute| {
                attribute.namespace().is_none()
                    && PROPERTIES[..PRESENTATION_ATTRIBUTES].contains(&attribute.name())
            });
            cascade.extend(attributes.map(|attribute| Declaration {
                name: attribute.name(),
                value: attribute.value().trim(),
                important: false,
            }));
            sheet.add_matches(node, &mut cascade)?;
            cascade.extend(declarations(node.attribute("style").unwrap_or_default()));
            styles.resize(node.id().get_usize(), Style::UNSET);
            styles.push(if cascade.is_empty() { Style::UNSET } else { Style::of(&cascade) });
        }
        Ok(Self(styles))
    }

    pub fn of(&self, element: Node<'_, '_>) -> Style {
        self.0[element.id().get_usize()]
    }
}
