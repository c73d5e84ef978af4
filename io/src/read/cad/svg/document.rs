//! The elements of an XML document, in less room than their text.
//!
//! The parser's own tree takes five times the size of a drawing. So it is given one
//! [batch](super::batches) of elements at a time, and only their places in the text are kept.

use std::collections::HashMap;
use std::rc::Rc;

/// Stands for no element.
const NONE: u32 = u32::MAX;

/// The attributes in which a line break is as good as the space that XML makes of it.
const LISTS: [&str; 4] = ["d", "points", "style", "transform"];

/// Places and counts have 32 bits, so the text must be shorter than 4 GiB.
pub struct Document<'a> {
    text: &'a str,
    /// In the order of the text. The first is the root.
    elements: Vec<Element>,
    attributes: Vec<Attribute>,
    names: Vec<Name>,
    /// The values that are not as written, such as those with entities, by their attributes' places.
    decoded: HashMap<usize, Box<str>>,
    /// The text within each `style` element, by its place.
    sheets: HashMap<u32, String>,
    /// How many style sheets in other files it names.
    pub linked_sheets: usize,
}

struct Element {
    name: u32,
    /// Where in the text it starts.
    start: u32,
    parent: u32,
    previous: u32,
    next: u32,
    first_attribute: u32,
}

struct Attribute {
    name: u32,
    /// Where its value starts in the text, just after a quote; or [`NONE`] if it is decoded.
    start: u32,
}

struct Name {
    local: Box<str>,
    namespace: Option<Rc<str>>,
}

/// Puts a document together from its batches.
pub struct Builder<'a> {
    document: Document<'a>,
    /// For each namespace, the place in `names` of each of its names. That of no namespace is empty.
    numbers: HashMap<Rc<str>, HashMap<Box<str>, u32>>,
    /// The last element at each depth, down to the last of all.
    last: Vec<u32>,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a str) -> Self {
        let (elements, attributes, names, decoded, sheets) = Default::default();
        let document =
            Document { text, elements, attributes, names, decoded, sheets, linked_sheets: 0 };
        Self { document, numbers: HashMap::new(), last: Vec::new() }
    }

    /// Adds the elements of a batch, but for the first `reopened`, which an earlier batch has had.
    /// `locate` takes a place in the batch to the same place in the whole text.
    pub fn add(
        &mut self,
        batch: &roxmltree::Document<'_>,
        reopened: usize,
        locate: impl Fn(usize) -> usize,
    ) {
        let is_link = |node: &roxmltree::Node<'_, '_>| {
            node.pi().is_some_and(|it| it.target == "xml-stylesheet")
        };
        self.document.linked_sheets = batch.root().children().filter(is_link).count();
        // By the parser's number of each element: its depth, with 1 for the root.
        let mut depths = vec![0; batch.descendants().len()];
        for (count, node) in batch.descendants().filter(roxmltree::Node::is_element).enumerate() {
            let depth = node.parent().map_or(0, |parent| depths[parent.id().get_usize()]);
            depths[node.id().get_usize()] = depth + 1;
            if count >= reopened {
                self.add_element(node, depth, &locate);
            }
            if node.has_tag_name("style") {
                let texts =
                    node.children().filter(roxmltree::Node::is_text).filter_map(|part| part.text());
                self.document.sheets.entry(self.last[depth]).or_default().extend(texts);
            }
        }
    }

    fn add_element(
        &mut self,
        node: roxmltree::Node<'_, '_>,
        depth: usize,
        locate: impl Fn(usize) -> usize,
    ) {
        let (id, previous) = (self.document.elements.len() as u32, self.last.get(depth).copied());
        self.last.truncate(depth);
        let element = Element {
            name: self.number(node.tag_name().namespace(), node.tag_name().name()),
            start: locate(node.range().start) as u32,
            parent: self.last.last().copied().unwrap_or(NONE),
            previous: previous.unwrap_or(NONE),
            next: NONE,
            first_attribute: self.document.attributes.len() as u32,
        };
        self.document.elements.push(element);
        self.last.push(id);
        if let Some(previous) = previous {
            self.document.elements[previous as usize].next = id;
        }
        let source = node.document().input_text();
        for attribute in node.attributes() {
            let (name, whole) =
                (self.number(attribute.namespace(), attribute.name()), attribute.range());
            let quote =
                source[whole.clone()].find(['"', '\'']).map_or(whole.end, |at| whole.start + at);
            let is_as_written = source.get(quote + 1..whole.end - 1).is_some_and(|written| {
                written == attribute.value()
                    || LISTS.contains(&attribute.name()) && !written.contains('&')
            });
            if !is_as_written {
                self.document
                    .decoded
                    .insert(self.document.attributes.len(), attribute.value().into());
            }
            let start = if is_as_written { locate(quote + 1) as u32 } else { NONE };
            self.document.attributes.push(Attribute { name, start });
        }
    }

    fn number(&mut self, namespace: Option<&str>, local: &str) -> u32 {
        let key = namespace.unwrap_or_default();
        let known = self.numbers.get_key_value(key);
        if let Some(&number) = known.and_then(|(_, numbers)| numbers.get(local)) {
            return number;
        }
        let shared = known.map_or_else(|| key.into(), |(shared, _)| Rc::clone(shared));
        let number = self.document.names.len() as u32;
        self.document
            .names
            .push(Name { local: local.into(), namespace: namespace.map(|_| Rc::clone(&shared)) });
        self.numbers.entry(shared).or_default().insert(local.into(), number);
        number
    }

    pub fn finish(self) -> Document<'a> {
        self.document
    }
}

impl<'a> Document<'a> {
    pub fn root(&'a self) -> Node<'a> {
        Node { document: self, id: 0 }
    }

    /// All of them, in the order of the text.
    pub fn elements(&'a self) -> impl DoubleEndedIterator<Item = Node<'a>> {
        (0..self.elements.len() as u32).map(|id| Node { document: self, id })
    }

    fn value(&self, attribute: usize) -> &str {
        match self.attributes[attribute].start {
            NONE => &self.decoded[&attribute],
            start => {
                let (before, rest) = self.text.split_at(start as usize);
                let quote = before.as_bytes()[before.len() - 1];
                &rest[..memchr::memchr(quote, rest.as_bytes()).unwrap_or(0)]
            }
        }
    }
}

/// An element.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    document: &'a Document<'a>,
    id: u32,
}

impl<'a> Node<'a> {
    /// Its place among [all elements](Document::elements).
    pub fn id(self) -> usize {
        self.id as usize
    }

    fn element(self) -> &'a Element {
        &self.document.elements[self.id()]
    }

    fn other(self, id: u32) -> Option<Self> {
        ((id as usize) < self.document.elements.len()).then_some(Self { id, ..self })
    }

    /// Without its prefix.
    pub fn name(self) -> &'a str {
        &self.document.names[self.element().name as usize].local
    }

    pub fn namespace(self) -> Option<&'a str> {
        self.document.names[self.element().name as usize].namespace.as_deref()
    }

    /// Where in the text it starts.
    pub fn start(self) -> usize {
        self.element().start as usize
    }

    pub fn parent(self) -> Option<Self> {
        self.other(self.element().parent)
    }

    pub fn previous_sibling(self) -> Option<Self> {
        self.other(self.element().previous)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let first = self.other(self.id + 1).filter(|first| first.element().parent == self.id);
        std::iter::successors(first, |child| child.other(child.element().next))
    }

    /// The text within a `style` element. `None` for any other.
    pub fn sheet(self) -> Option<&'a str> {
        self.document.sheets.get(&self.id).map(String::as_str)
    }

    /// The place and the name of each attribute.
    fn names(self) -> impl Iterator<Item = (usize, &'a Name)> {
        let Document { attributes, names, .. } = self.document;
        let first = |node: Self| node.element().first_attribute as usize;
        let places = first(self)..self.other(self.id + 1).map_or(attributes.len(), first);
        places.map(|place| (place, &names[attributes[place].name as usize]))
    }

    /// The namespace, the name and the value of each attribute.
    pub fn attributes(self) -> impl Iterator<Item = (Option<&'a str>, &'a str, &'a str)> {
        self.names().map(move |(place, name)| {
            (name.namespace.as_deref(), &*name.local, self.document.value(place))
        })
    }

    /// The value of an attribute that has no prefix.
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.attribute_in(None, name)
    }

    pub fn attribute_in(self, namespace: Option<&str>, name: &str) -> Option<&'a str> {
        let mut names = self.names();
        let found =
            names.find(|(_, own)| *own.local == *name && own.namespace.as_deref() == namespace);
        found.map(|(place, _)| self.document.value(place))
    }
}
