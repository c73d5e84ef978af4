//! Counts what references to blocks expand to, so that a file that asks for too much is refused
//! before any copy is made. Each block is counted once, and its count is remembered.

use super::document::Document;
use super::entities::Entity;
use super::records::{Head, Record};
use crate::error::{Context, Result, ensure, limit};
use crate::input::MAX_DEPTH;
use crate::read::cad::limits::{BYTES_PER_VERTEX, CopyCount, MAX_COPIES};
use std::collections::HashMap;

/// The group codes of text and of binary data, whose values may be long and are never parsed.
const UNPARSED: [u16; 3] = [1, 3, 310];
/// Such a value is only searched for its end, which is this many times as fast as parsing.
const SKIPPING_SPEED: usize = 32;

pub struct ExpansionCounter<'a> {
    document: &'a Document<'a>,
    /// If so, a reference with a number that is not finite becomes a feature, and is not followed.
    allows_not_finite: bool,
    /// The expansion of each block, by name. It is `None` while the block is being counted, so
    /// meeting a `None` means that references form a cycle.
    blocks: HashMap<String, Option<Expansion>>,
    total: CopyCount,
    /// The entity being counted, to which an error points.
    pub current: Option<Head<'a>>,
}

#[derive(Clone, Copy)]
struct Expansion {
    /// Entities and vertices.
    count: usize,
    /// How deep the references nest.
    depth: usize,
}

/// The bytes of a record that a copy may have to parse again.
fn parsed_bytes(record: &Record<'_>) -> usize {
    let bytes = record.tags().map(|tag| {
        1 + tag.written_bytes() / if UNPARSED.contains(&tag.code) { SKIPPING_SPEED } else { 1 }
    });
    bytes.sum()
}

/// The count of an entity itself, without any block that it refers to.
fn own_count(entity: &Entity<'_>) -> usize {
    let head = &entity.head;
    let fit_points = if head.kind == "SPLINE" { head.all(11).count() } else { 0 };
    let points = head.all(10).count() + fit_points;
    let (mut records, mut bytes) = (0, head.kind.len());
    for record in entity.records() {
        (records, bytes) = (records + 1, bytes + parsed_bytes(&record));
    }
    (records + points.saturating_sub(1)).max(bytes / BYTES_PER_VERTEX)
}

fn check_depth(depth: usize) -> Result<()> {
    ensure!(depth <= MAX_DEPTH, limit!("blocks may nest at most {MAX_DEPTH} deep"));
    Ok(())
}

impl<'a> ExpansionCounter<'a> {
    pub fn new(document: &'a Document<'a>, allows_not_finite: bool) -> Self {
        let (blocks, total) = Default::default();
        Self { document, allows_not_finite, blocks, total, current: None }
    }

    /// Adds the copies that an `INSERT` of the model space makes.
    pub fn add(&mut self, entity: &Entity<'a>) -> Result<()> {
        let Expansion { count, depth } = self.of_entity(entity, 0)?;
        self.current = Some(entity.head.head());
        self.total.add(count, "blocks", "entities")?;
        check_depth(depth)
    }

    fn of_entity(&mut self, entity: &Entity<'a>, depth: usize) -> Result<Expansion> {
        let (head, own) = (&entity.head, own_count(entity));
        if head.kind != "INSERT" || self.allows_not_finite && entity.not_finite().is_some() {
            return Ok(Expansion { count: own, depth: 0 });
        }
        self.current = Some(head.head());
        let ([columns, rows], block) = (head.array()?, self.of_block(head, depth + 1)?);
        let copies = block.count.saturating_mul(columns).saturating_mul(rows);
        Ok(Expansion { count: copies.saturating_add(own - 1), ..block })
    }

    fn of_block(&mut self, insert: &Record<'_>, depth: usize) -> Result<Expansion> {
        let name = self.document.name_key(insert);
        if let Some(known) = self.blocks.get(&name) {
            return known.with_context(|| {
                format!("block {} holds itself", self.document.block_name(insert))
            });
        }
        check_depth(depth)?;
        let Some(block) = self.document.block(insert) else {
            return Ok(Expansion { count: 1, depth: 1 });
        };
        self.blocks.insert(name.clone(), None);
        // Even an empty block takes time to place, so it counts as one.
        let count = 1 + (block.head.kind.len() + parsed_bytes(&block.head)) / BYTES_PER_VERTEX;
        let mut whole = Expansion { count, depth: 1 };
        for entity in block.entities() {
            let inner = self.of_entity(&entity, depth)?;
            whole.count = whole.count.saturating_add(inner.count);
            whole.depth = whole.depth.max(inner.depth + 1);
            if whole.count > MAX_COPIES {
                break;
            }
        }
        self.blocks.insert(name, Some(whole));
        Ok(whole)
    }
}
