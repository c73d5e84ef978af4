//! How much blocks and splines expand to, so that a file that asks too much is refused before the work.

use super::curves::flattened;
use super::document::{Document, Entity, key};
use super::records::Record;
use super::space::Space;
use crate::read::cad::flattener::Flattener;
use crate::read::cad::{BYTES_PER_VERTEX, MOST_COPIES, remedy};
use crate::read::{Dataset, MOST_LEVELS};
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;

/// The groups of text and of binary data, which may be long and are never looked at.
const UNREAD: [u16; 3] = [1, 3, 310];

pub struct Sizes<'a> {
    document: &'a Document<'a>,
    /// Whether a reference that is not finite is a finding, and is not followed.
    is_raw: bool,
    /// Whether the user has chosen one, so that the forecast of splines does not hold.
    has_tolerance: bool,
    /// `None` while a block is being measured.
    blocks: HashMap<Vec<u8>, Option<Size>>,
    splines: Flattener,
    total: usize,
    /// The entity at hand, which an error is blamed on.
    pub culprit: Option<&'a Record<'a>>,
}

#[derive(Clone, Copy)]
struct Size {
    /// Entities and vertices.
    count: usize,
    /// How deep the references nest.
    levels: usize,
}

fn bulk(entity: Entity<'_>) -> usize {
    let tags = entity.iter().flat_map(|record| &record.tags);
    let bytes =
        tags.map(|tag| 1 + if UNREAD.contains(&tag.code) { 0 } else { tag.written_bytes() });
    (entity[0].kind.len() + bytes.sum::<usize>()) / BYTES_PER_VERTEX
}

fn check_levels(levels: usize) -> Result<()> {
    ensure!(levels <= MOST_LEVELS, "blocks may nest at most {MOST_LEVELS} deep");
    Ok(())
}

impl<'a> Sizes<'a> {
    pub fn new(document: &'a Document<'a>, data: &Dataset) -> Self {
        let (blocks, splines) = (HashMap::new(), Flattener::forecast());
        let (is_raw, has_tolerance) =
            (data.wants_geometries(), data.request.spline_tolerance.is_some());
        Self { document, is_raw, has_tolerance, blocks, splines, total: 0, culprit: None }
    }

    /// Counts an entity of the model space.
    pub fn add(&mut self, entity: Entity<'a>) -> Result<()> {
        self.culprit = Some(&entity[0]);
        match &*entity[0].kind {
            "INSERT" => self.add_reference(entity),
            "SPLINE" if !self.has_tolerance => {
                self.of_entity(entity, 0)?;
                self.splines.check_segments()
            }
            _ => Ok(()),
        }
    }

    fn add_reference(&mut self, reference: Entity<'a>) -> Result<()> {
        let size = self.of_entity(reference, 0)?;
        (self.total, self.culprit) = (self.total.saturating_add(size.count), Some(&reference[0]));
        ensure!(
            self.total <= MOST_COPIES,
            "blocks may expand to at most {MOST_COPIES} entities and vertices{}",
            remedy(&self.splines)
        );
        check_levels(size.levels)
    }

    fn of_entity(&mut self, entity: Entity<'a>, depth: usize) -> Result<Size> {
        let (head, before) = (&entity[0], self.splines.segments());
        if head.kind == "SPLINE" && !self.has_tolerance {
            // A fault is reported when the spline is drawn.
            drop(flattened(head, &Space::WORLD, &mut self.splines));
        }
        let vertices = (head.all(10).count()
            + if head.kind == "SPLINE" { head.all(11).count() } else { 0 })
        .max(self.splines.segments() - before)
        .saturating_sub(1);
        let own = (entity.len() + vertices).max(bulk(entity));
        if head.kind != "INSERT" || self.is_raw && Record::first_not_finite(entity).is_some() {
            return Ok(Size { count: own, levels: 0 });
        }
        self.culprit = Some(head);
        let ([columns, rows], block) = (head.array()?, self.of_block(head, depth + 1)?);
        let copies = block.count.saturating_mul(columns).saturating_mul(rows);
        Ok(Size { count: copies.saturating_add(own - 1), ..block })
    }

    fn of_block(&mut self, insert: &Record<'_>, depth: usize) -> Result<Size> {
        let name = key(insert, 2);
        if let Some(size) = self.blocks.get(&name) {
            return size.with_context(|| {
                format!("block {} holds itself", self.document.block_name(insert))
            });
        }
        check_levels(depth)?;
        let block = self.document.block(insert)?;
        self.blocks.insert(name.clone(), None);
        // Even an empty block takes time to place.
        let mut size = Size { count: 1 + bulk(std::slice::from_ref(block.head)), levels: 1 };
        for &entity in &block.entities {
            let inner = self.of_entity(entity, depth)?;
            size.count = size.count.saturating_add(inner.count);
            size.levels = size.levels.max(inner.levels + 1);
            if size.count > MOST_COPIES {
                break;
            }
        }
        self.blocks.insert(name, Some(size));
        Ok(size)
    }
}
