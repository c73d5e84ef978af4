//! The parts of a DXF file that matter here: its code page, layers, blocks and entities.

use super::records::{Record, Tag};
use crate::data::{Dataset, Note, Units};
use crate::input::Encoding;
use std::collections::{BTreeSet, HashMap, HashSet};

/// The first version whose text is always UTF-8: AutoCAD 2007.
const UNICODE_VERSION: &[u8] = b"AC1021";

/// An entity's record, and then those of its vertices or attributes.
pub type Entity<'a> = &'a [Record<'a>];

pub struct Block<'a> {
    pub head: &'a Record<'a>,
    pub entities: Vec<Entity<'a>>,
}

/// Layers and blocks are kept by their [keys](Self::key).
pub struct Document<'a> {
    encoding: Encoding,
    pub layers: HashMap<String, &'a Record<'a>>,
    pub blocks: HashMap<String, Block<'a>>,
    pub entities: Vec<Entity<'a>>,
    /// The handles of the extension dictionaries that hold a boundary of XCLIP which is on.
    clipping: HashSet<&'a [u8]>,
}

/// A variable of the header.
fn variable<'a>(records: &[Record<'a>], name: &[u8]) -> Option<Tag<'a>> {
    let header =
        records.iter().find(|record| record.kind == "SECTION" && is_named(record, "HEADER"))?;
    let pair = header.tags.windows(2).find(|pair| pair[0].code == 9 && pair[0].bytes() == name)?;
    Some(pair[1])
}

fn is_named(section: &Record<'_>, name: &str) -> bool {
    section.bytes(2).is_some_and(|ours| ours.eq_ignore_ascii_case(name.as_bytes()))
}

/// The encoding of the names of layers and blocks, which are the only text that is read.
pub fn encoding(records: &[Record<'_>], data: &mut Dataset) -> Encoding {
    let text = |name: &[u8]| variable(records, name).map(|tag| tag.bytes());
    let code_page = text(b"$DWGCODEPAGE").filter(|_| text(b"$ACADVER") < Some(UNICODE_VERSION));
    let declared = code_page.and_then(|name| Encoding::declared(name, data));
    let tags = records.iter().flat_map(|record| &record.tags);
    let names = tags.filter(|tag| matches!(tag.code, 2 | 8)).map(Tag::bytes);
    let names: BTreeSet<_> = names.filter(|name| !name.is_ascii()).collect();
    let names = Vec::from_iter(names).join(&b'\n');
    let encoding = Encoding::choose(&names, declared, data);
    data.notes.add(Note::Undecodable, encoding.decode(&names).1.into());
    encoding
}

pub fn units(records: &[Record<'_>]) -> Option<Units> {
    Units::from_dxf_code(variable(records, b"$INSUNITS")?.number().ok()? as u8)
}

fn entities<'a>(records: &'a [Record<'a>]) -> Vec<Entity<'a>> {
    records.chunk_by(|_, next| ["VERTEX", "ATTRIB", "SEQEND"].contains(&&*next.kind)).collect()
}

/// XCLIP's boundary is the entry `SPATIAL` of a dictionary, which is the entry `ACAD_FILTER` of the
/// reference's extension dictionary. This follows those links backwards.
fn clipping_dictionaries<'a>(objects: &[Record<'a>]) -> HashSet<&'a [u8]> {
    let of_kind = |kind: &'static str| objects.iter().filter(move |object| object.kind == kind);
    let holders = |name: &[u8], handles: HashSet<&[u8]>| -> HashSet<&'a [u8]> {
        let is_entry = |pair: &[Tag<'_>]| {
            pair[0].code == 3 && pair[0].bytes() == name && handles.contains(pair[1].bytes())
        };
        let holders = of_kind("DICTIONARY").filter(|it| it.tags.windows(2).any(is_entry));
        holders.filter_map(|holder| holder.bytes(5)).collect()
    };
    let boundaries =
        of_kind("SPATIAL_FILTER").filter(|it| !matches!(it.number_or(71, 1.0), Ok(0.0)));
    let handles = boundaries.filter_map(|boundary| boundary.bytes(5)).collect();
    holders(b"ACAD_FILTER", holders(b"SPATIAL", handles))
}

impl<'a> Document<'a> {
    pub fn new(records: &'a [Record<'a>], encoding: Encoding) -> Self {
        let (layers, blocks, clipping) = Default::default();
        let mut document = Self { encoding, layers, blocks, entities: Vec::new(), clipping };
        // A section that lacks its end must not swallow the next.
        let sections = records.chunk_by(|_, next| next.kind != "SECTION");
        for section in sections.flat_map(|section| section.split(|record| record.kind == "ENDSEC"))
        {
            let Some((head, body)) = section.split_first() else { continue };
            match &*document.name_key(head) {
                "tables" => {
                    for layer in body.iter().filter(|record| record.kind == "LAYER") {
                        document.layers.insert(document.name_key(layer), layer);
                    }
                }
                "blocks" => {
                    let blocks = body.split(|record| record.kind == "ENDBLK");
                    for (head, body) in blocks.filter_map(<[_]>::split_first) {
                        let block = Block { head, entities: entities(body) };
                        document.blocks.insert(document.name_key(head), block);
                    }
                }
                "entities" => document.entities.extend(entities(body)),
                "objects" => document.clipping.extend(clipping_dictionaries(body)),
                _ => {}
            }
        }
        document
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
        let mut parts = text.split("\\U+");
        let mut decoded = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let escaped = part
                .get(..4)
                .and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?));
            decoded +=
                &escaped.map_or_else(|| format!("\\U+{part}"), |c| format!("{c}{}", &part[4..]));
        }
        decoded
    }
}
