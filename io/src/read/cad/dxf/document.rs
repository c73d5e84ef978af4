//! The parts of a DXF file that matter here: its code page, layers, blocks and entities.

use super::blocks::Block;
use super::entities::{Entity, Records};
use super::records::{Head, Record};
use super::syntax::{File, Tag};
use crate::data::{Dataset, Note, Notes, Units};
use crate::error::{Cause, Result};
use crate::input::Encoding;
use std::collections::{BTreeSet, HashMap, HashSet};

/// The first version whose text is always UTF-8: AutoCAD 2007.
const UNICODE_VERSION: &[u8] = b"AC1021";

/// What starts an escape such as `\U+20AC`, and the length of a whole one.
const ESCAPE: &str = "\\U+";
const ESCAPE_BYTES: usize = 7;

/// Layers and blocks are kept by their [keys](Self::key).
pub struct Document<'a> {
    encoding: Encoding,
    pub layers: HashMap<String, Record<'a>>,
    pub blocks: HashMap<String, Block<'a>>,
    sections_of_entities: Vec<Records<'a>>,
    inserts: Vec<Records<'a>>,
    /// The handles of the extension dictionaries that hold a boundary of XCLIP which is on.
    clipping: HashSet<&'a [u8]>,
}

/// What one pass over a file keeps of it. Names cannot be decoded until all have been seen.
#[derive(Default)]
struct Outline<'a> {
    header: Option<Record<'a>>,
    layers: Vec<Record<'a>>,
    blocks: Vec<Block<'a>>,
    sections_of_entities: Vec<Records<'a>>,
    /// Where each `INSERT` in those sections is.
    inserts: Vec<Records<'a>>,
    /// The objects that XCLIP is made of.
    objects: Vec<Record<'a>>,
    /// The names of layers and blocks that are not ASCII. They are the only text that is read.
    names: BTreeSet<&'a [u8]>,
}

impl<'a> Outline<'a> {
    fn of(file: &'a File<'a>, notes: &mut Notes) -> Result<Self> {
        let (mut outline, mut records) = (Self::default(), Records::of(file)?);
        let (mut section, mut last, mut is_in_block) = (Vec::new(), None::<Head<'a>>, false);
        loop {
            if section == b"ENTITIES" && records.next_kind() == Some("INSERT") {
                outline.inserts.push(records.clone());
            }
            let Some(record) = records.next_record()? else { break };
            let names = record.held_tags().iter().filter(|tag| matches!(tag.code, 2 | 8));
            outline.names.extend(names.map(Tag::bytes).filter(|name| !name.is_ascii()));
            if matches!(&*record.kind, "SECTION" | "ENDSEC") {
                (section, is_in_block) =
                    (record.bytes(2).unwrap_or_default().to_ascii_uppercase(), false);
            }
            last = Some(record.head());
            match (&section[..], &*record.kind) {
                (b"HEADER", "SECTION") => outline.header = outline.header.or(Some(record)),
                (b"ENTITIES", "SECTION") => outline.sections_of_entities.push(records.clone()),
                (b"TABLES", "LAYER") => outline.layers.push(record.shrunk()),
                (b"OBJECTS", "DICTIONARY" | "SPATIAL_FILTER") => {
                    outline.objects.push(record.shrunk())
                }
                (b"BLOCKS", "SECTION" | "ENDBLK") => is_in_block = false,
                (b"BLOCKS", _) if !is_in_block => {
                    let (head, body) = (record.shrunk(), records.clone());
                    outline.blocks.push(Block { head, body, bytes: 0 });
                    is_in_block = true;
                }
                (b"BLOCKS", _) => {
                    let block = outline.blocks.last_mut().expect("a block has begun");
                    block.bytes = records.offset() - block.body.offset();
                }
                _ => {}
            }
        }
        let (is_ended, has_entities) =
            (records.next_kind().is_some(), !outline.sections_of_entities.is_empty());
        match last {
            Some(last) if last.kind == "ENDSEC" && (is_ended || has_entities) => {
                notes.add(Note::NoEndOfFile, (!is_ended).into());
                Ok(outline)
            }
            Some(last) => {
                Err(file.error(last.position, "cut short: the file ends before its sections do"))
            }
            None => Err("this is not a DXF file: it has no sections".at(file.name, None)),
        }
    }

    /// A variable of the header.
    fn variable(&self, name: &[u8]) -> Option<Tag<'a>> {
        self.header.as_ref()?.values_of(9, name).next()
    }

    fn encoding(&self, data: &mut Dataset) -> Encoding {
        let text = |name: &[u8]| self.variable(name).map(|tag| tag.bytes());
        let code_page = text(b"$DWGCODEPAGE").filter(|_| text(b"$ACADVER") < Some(UNICODE_VERSION));
        let declared = code_page.and_then(|name| Encoding::declared(name, data));
        let names = Vec::from_iter(self.names.iter().copied()).join(&b'\n');
        let encoding = Encoding::choose(&names, declared, data);
        data.notes.add(Note::Undecodable, encoding.decode(&names).1.into());
        encoding
    }

    fn units(&self) -> Option<Units> {
        Units::from_dxf_code(self.variable(b"$INSUNITS")?.number().ok()? as u8)
    }
}

/// XCLIP's boundary is the entry `SPATIAL` of a dictionary, which is the entry `ACAD_FILTER` of the
/// reference's extension dictionary. This follows those links backwards.
fn clipping_dictionaries<'a>(objects: &[Record<'a>]) -> HashSet<&'a [u8]> {
    let of_kind = |kind: &'static str| objects.iter().filter(move |object| object.kind == kind);
    let holders = |name: &[u8], handles: HashSet<&[u8]>| -> HashSet<&'a [u8]> {
        let is_held = |entry: Tag<'_>| handles.contains(entry.bytes());
        let holders = of_kind("DICTIONARY").filter(|it| it.values_of(3, name).any(is_held));
        holders.filter_map(|holder| holder.bytes(5)).collect()
    };
    let boundaries =
        of_kind("SPATIAL_FILTER").filter(|it| !matches!(it.number_or(71, 1.0), Ok(0.0)));
    let handles = boundaries.filter_map(|boundary| boundary.bytes(5)).collect();
    holders(b"ACAD_FILTER", holders(b"SPATIAL", handles))
}

impl<'a> Document<'a> {
    /// Reads through the whole file. `encoding` is given if a byte order mark has settled it.
    pub fn read(
        file: &'a File<'a>,
        encoding: Option<Encoding>,
        data: &mut Dataset,
    ) -> Result<Self> {
        let outline = Outline::of(file, &mut data.notes)?;
        data.units = outline.units();
        let mut document = Self {
            encoding: encoding.unwrap_or_else(|| outline.encoding(data)),
            layers: HashMap::new(),
            blocks: HashMap::new(),
            sections_of_entities: outline.sections_of_entities,
            inserts: outline.inserts,
            clipping: clipping_dictionaries(&outline.objects),
        };
        for layer in outline.layers {
            document.layers.insert(document.name_key(&layer), layer);
        }
        for block in outline.blocks {
            document.blocks.insert(document.name_key(&block.head), block);
        }
        Ok(document)
    }

    /// Those that are in no block.
    pub fn entities(&self) -> impl Iterator<Item = Entity<'a>> {
        self.sections_of_entities.iter().flat_map(|section| section.clone().entities("EOF"))
    }

    /// Those of them that refer to a block.
    pub fn inserts(&self) -> impl Iterator<Item = Entity<'a>> {
        self.inserts.iter().filter_map(|place| place.clone().entities("EOF").next())
    }

    /// Names match in any letter case. They are decoded first, since in Shift JIS and its like the
    /// second byte of a character may look like a letter.
    pub fn key(&self, name: &[u8]) -> String {
        self.decode(name).to_lowercase()
    }

    /// The key of a record's own name, or of the block that an `INSERT` refers to.
    pub fn name_key(&self, record: &Record<'_>) -> String {
        self.key(record.bytes(2).unwrap_or_default())
    }

    pub fn block(&self, insert: &Record<'_>) -> Option<&Block<'a>> {
        self.blocks.get(&self.name_key(insert))
    }

    pub fn is_clipped(&self, insert: &Record<'_>) -> bool {
        insert.bytes(360).is_some_and(|dictionary| self.clipping.contains(dictionary))
    }

    /// The name of the block that an `INSERT` refers to, in quotes.
    pub fn block_name(&self, insert: &Record<'_>) -> String {
        format!("{:?}", self.decode(insert.bytes(2).unwrap_or_default()))
    }

    /// Characters that a code page lacks are written as `\U+20AC`.
    pub fn decode(&self, bytes: &[u8]) -> String {
        let (text, _) = self.encoding.decode(bytes);
        if text.contains(ESCAPE) { unescaped(&text) } else { text.into() }
    }
}

/// An escape gives one UTF-16 code unit, so a rare character takes two. Any other half of such a
/// pair stays as it was written.
fn unescaped(mut rest: &str) -> String {
    let unit_at = |text: &str, index: usize| {
        let digits = text.get(index * ESCAPE_BYTES..)?.strip_prefix(ESCAPE)?.get(..4)?;
        u16::from_str_radix(digits, 16).ok()
    };
    let mut text = String::new();
    while let Some(first) = rest.chars().next() {
        let escaped = char::decode_utf16((0..2).map_while(|index| unit_at(rest, index))).next();
        let (c, bytes) = match escaped {
            Some(Ok(c)) => (c, c.len_utf16() * ESCAPE_BYTES),
            _ => (first, first.len_utf8()),
        };
        text.push(c);
        rest = &rest[bytes..];
    }
    text
}
