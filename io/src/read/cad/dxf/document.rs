//! The parts of a DXF file that matter here: its code page, layers, blocks and entities.

use super::records::Record;
use crate::data::Units;
use crate::error::{Context, Result};
use crate::input::encoding::{likely_encoding, named_encoding};
use encoding_rs::Encoding;
use std::collections::HashMap;

/// The first version whose text is always UTF-8: AutoCAD 2007.
const UNICODE_VERSION: &[u8] = b"AC1021";

/// An entity's record, and then those of its vertices or attributes.
pub type Entity<'a> = &'a [Record<'a>];

pub struct Block<'a> {
    pub head: &'a Record<'a>,
    pub entities: Vec<Entity<'a>>,
}

/// Names are looked up in upper case, as AutoCAD does.
#[derive(Default)]
pub struct Document<'a> {
    encoding: Option<&'static Encoding>,
    pub has_unknown_code_page: bool,
    pub units: Option<Units>,
    pub layers: HashMap<Vec<u8>, &'a Record<'a>>,
    pub blocks: HashMap<Vec<u8>, Block<'a>>,
    pub entities: Vec<Entity<'a>>,
}

pub fn key(record: &Record<'_>, code: u16) -> Vec<u8> {
    record.bytes(code).unwrap_or_default().to_ascii_uppercase()
}

fn entities<'a>(records: &'a [Record<'a>]) -> Vec<Entity<'a>> {
    records.chunk_by(|_, next| ["VERTEX", "ATTRIB", "SEQEND"].contains(&&*next.kind)).collect()
}

impl<'a> Document<'a> {
    /// `is_unicode` overrules the code page that the file names.
    pub fn new(records: &'a [Record<'a>], is_unicode: bool) -> Self {
        let mut document = Self::default();
        // A section that lacks its end must not swallow the next.
        let sections = records.chunk_by(|_, next| next.kind != "SECTION");
        for section in sections.flat_map(|section| section.split(|record| record.kind == "ENDSEC"))
        {
            let Some((head, body)) = section.split_first() else { continue };
            match &key(head, 2)[..] {
                b"HEADER" => document.read_header(head, is_unicode),
                b"TABLES" => {
                    let layers = body.iter().filter(|record| record.kind == "LAYER");
                    document.layers.extend(layers.map(|layer| (key(layer, 2), layer)));
                }
                b"BLOCKS" => {
                    let blocks =
                        body.split(|record| record.kind == "ENDBLK").filter_map(<[_]>::split_first);
                    document.blocks.extend(blocks.map(|(head, body)| {
                        (key(head, 2), Block { head, entities: entities(body) })
                    }));
                }
                b"ENTITIES" => document.entities.extend(entities(body)),
                _ => {}
            }
        }
        document
    }

    fn read_header(&mut self, header: &Record<'_>, is_unicode: bool) {
        let variable = |name: &[u8]| {
            let pair =
                header.tags.windows(2).find(|pair| pair[0].code == 9 && pair[0].bytes() == name)?;
            Some(pair[1])
        };
        let units = variable(b"$INSUNITS").and_then(|tag| tag.number().ok());
        self.units = units.and_then(|code| Units::from_dxf_code(code as u8));
        let text = |name: &[u8]| variable(name).map(|tag| tag.bytes());
        let has_code_page = !is_unicode && text(b"$ACADVER") < Some(UNICODE_VERSION);
        if let Some(name) = text(b"$DWGCODEPAGE").filter(|_| has_code_page) {
            self.encoding = named_encoding(&String::from_utf8_lossy(name));
            self.has_unknown_code_page = self.encoding.is_none();
        }
    }

    pub fn block(&self, insert: &Record<'_>) -> Result<&Block<'a>> {
        let missing = || format!("there is no block {}", self.block_name(insert));
        self.blocks.get(&key(insert, 2)).with_context(missing)
    }

    /// The name of the block that an `INSERT` refers to, in quotes.
    pub fn block_name(&self, insert: &Record<'_>) -> String {
        format!("{:?}", self.decode(insert.bytes(2).unwrap_or_default()))
    }

    /// Characters that a code page lacks are written as `\U+20AC`.
    pub fn decode(&self, bytes: &[u8]) -> String {
        let encoding = self.encoding.unwrap_or_else(|| likely_encoding(bytes));
        let text = encoding.decode_without_bom_handling(bytes).0;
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
