//! The style sheets of a drawing, and the rules that match an element.
//!
//! `simplecss` parses and matches the selectors. Its parser of whole sheets takes quadratic time,
//! and silently drops at-rules and whatever follows a value that it does not know. So rules and
//! declarations are split apart here.

use super::document::{Document, Node};
use super::style::PROPERTIES;
use crate::data::{Note, Notes};
use crate::error::{Result, ensure, limit};
pub use simplecss::Declaration;
use simplecss::{AttributeOperator, PseudoClass, Selector, SelectorToken, SelectorTokenizer};
use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

/// Matching recurses on the parts of a selector.
const MAX_SELECTOR_BYTES: usize = 256;

/// Matching backtracks, and every rule may match every element. A step is a look at one element,
/// or at one byte of an attribute.
const FREE_STEPS: usize = 10_000_000;
const STEPS_PER_ELEMENT: usize = 1000;

struct Rule<'a> {
    selector: Selector<'a>,
    declarations: Rc<[Declaration<'a>]>,
}

pub struct Sheet<'a> {
    rules: Vec<Rule<'a>>,
    /// The indices of the rules, by a class or an id that an element needs for them to match. Those
    /// that need none are under the empty name.
    by_name: HashMap<&'a str, Vec<usize>>,
    steps_left: Cell<usize>,
}

/// The declarations of [`PROPERTIES`] in a block or a `style` attribute.
pub fn declarations(block: &str) -> impl Iterator<Item = Declaration<'_>> {
    block.split([';', '{', '}']).filter_map(|text| {
        let (name, value) = text.split_once(':')?;
        let name = name.rsplit_once("*/").map_or(name, |(_, name)| name).trim();
        let name = PROPERTIES.into_iter().find(|known| known.eq_ignore_ascii_case(name))?;
        let important = value.contains('!');
        Some(Declaration { name, value: value.split(['!', '/']).next()?.trim(), important })
    })
}

/// Whether a rule that cannot be applied may bear on a shape. Many only fit the root to a page.
fn is_worth_a_note(rule: &str) -> bool {
    let fits_root =
        |name| ["width", "height", "overflow"].contains(&name) && !rule.contains("rect");
    declarations(rule).any(|it| !fits_root(it.name))
}

/// Whether a `style` element holds on every screen.
fn is_unconditional(style: Node<'_>) -> bool {
    let mut media = style.attribute("media").unwrap_or_default().split(',').map(str::trim);
    media.any(|medium| ["", "all", "screen"].iter().any(|it| it.eq_ignore_ascii_case(medium)))
}

/// The selectors and the block of each outermost rule.
fn statements(sheet: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut depth = 0usize;
    let is_end = move |c: char| {
        depth = if c == '{' { depth + 1 } else { depth.saturating_sub((c == '}').into()) };
        depth == 0 && matches!(c, '}' | ';')
    };
    sheet.split(is_end).filter_map(|statement| statement.split_once('{'))
}

/// A class or an id in the last part of a selector, or else the empty name.
fn needed_name(selector: &str) -> &str {
    SelectorTokenizer::from(selector).map_while(Result::ok).fold("", |name, token| match token {
        SelectorToken::ClassSelector(name) | SelectorToken::IdSelector(name) => name,
        SelectorToken::DescendantCombinator
        | SelectorToken::ChildCombinator
        | SelectorToken::AdjacentCombinator => "",
        _ => name,
    })
}

impl<'a> Sheet<'a> {
    /// The text of all `style` elements, without comments. Sheets in other files, and those for
    /// other media, are only noted.
    pub fn text_of(document: &Document<'_>, notes: &mut Notes) -> String {
        let (mut text, mut conditional) = (String::new(), 0);
        for style in document.elements().filter(|node| node.name() == "style") {
            let sheet = style.sheet().unwrap_or_default();
            if is_unconditional(style) {
                text += sheet;
            } else if is_worth_a_note(sheet) || sheet.contains("@import") {
                conditional += 1;
            }
        }
        let mut parts = text.split("/*");
        let first = parts.next().into_iter();
        let text: String =
            first.chain(parts.filter_map(|it| Some(it.split_once("*/")?.1))).collect();
        let links = document.linked_sheets;
        notes.add(Note::StyleRuleIgnored, conditional + links + text.matches("@import").count());
        text
    }

    pub fn parse(text: &'a str, notes: &mut Notes) -> Self {
        let (mut rules, mut by_name) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (selectors, block) in statements(text) {
            let declarations: Rc<[_]> = declarations(block).collect();
            if declarations.is_empty() {
                continue;
            }
            let is_noted = is_worth_a_note(&format!("{selectors}{{{block}"));
            // A block within a block is an at-rule or a nested rule.
            if block.contains('{') || selectors.contains('(') {
                notes.add(Note::StyleRuleIgnored, is_noted.into());
                continue;
            }
            for text in selectors.split(',').map(str::trim) {
                let is_short = text.len() <= MAX_SELECTOR_BYTES;
                let Some(selector) = is_short.then(|| Selector::parse(text)).flatten() else {
                    notes.add(Note::StyleRuleIgnored, is_noted.into());
                    continue;
                };
                by_name.entry(needed_name(text)).or_default().push(rules.len());
                rules.push(Rule { selector, declarations: Rc::clone(&declarations) });
            }
        }
        Self { rules, by_name, steps_left: Cell::new(FREE_STEPS) }
    }

    /// Adds the declarations of the rules that match an element, from the weakest to the strongest.
    pub fn add_matches(&self, node: Node<'_>, cascade: &mut Vec<Declaration<'a>>) -> Result<()> {
        self.steps_left.set(self.steps_left.get() + STEPS_PER_ELEMENT);
        let subject = Subject { node, steps_left: &self.steps_left };
        let classes = node.attribute("class").unwrap_or_default().split_ascii_whitespace();
        let names = classes.chain(node.attribute("id")).chain([""]);
        let mut matches = Vec::new();
        for &index in names.filter_map(|name| self.by_name.get(name)).flatten() {
            let Rule { selector, declarations } = &self.rules[index];
            matches.extend(selector.matches(&subject).then(|| (selector.specificity(), index)));
            ensure!(
                subject.spend(declarations.len()),
                limit!(
                    "matching the style sheets may take at most {STEPS_PER_ELEMENT} steps for each element"
                )
            );
        }
        matches.sort_unstable();
        cascade.extend(matches.into_iter().flat_map(|(_, index)| &*self.rules[index].declarations));
        Ok(())
    }
}

/// An element as a selector sees it. Once the steps are spent it has no neighbours, so matching ends.
#[derive(Clone, Copy)]
struct Subject<'a> {
    node: Node<'a>,
    steps_left: &'a Cell<usize>,
}

impl<'a> Subject<'a> {
    fn spend(self, steps: usize) -> bool {
        self.steps_left.set(self.steps_left.get().saturating_sub(steps));
        self.steps_left.get() > 0
    }

    fn step_to(self, neighbour: Option<Node<'a>>) -> Option<Self> {
        neighbour.filter(|_| self.spend(1)).map(|node| Self { node, ..self })
    }
}

impl simplecss::Element for Subject<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.step_to(self.node.parent())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step_to(self.node.previous_sibling())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.node
            .attribute(name)
            .is_some_and(|value| self.spend(value.len()) && operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
