//! How much blocks and splines expand to, so that a file that asks too much is refused before the work.

use super::curves::flattened;
use super::document::{Document, Entity, key};
use super::records::Record;
use super::space::{Space, extrusion, is_upright};
use crate::read::cad::flattener::Flattener;
use crate::read::cad::size::{BYTES_PER_VERTEX, Size, Totals};
use crate::read::{Dataset, MOST_LEVELS};
use anyhow::{Context, Result, ensure};
use std::collections::HashMap;

/// The groups of text and of binary data, which may be long and are never looked at.
const UNREAD: [u16; 3] = [1, 3, 310];

pub struct Sizes<'a> {
    document: &'a Document<'a>,
    /// Whether a reference that is not finite is a finding, and is not followed.
    is_raw: bool,
    /// By name, and by whether the block is tilted. `None` while it is being measured.
    blocks: HashMap<(Vec<u8>, bool), Option<Expansion>>,
    splines: Flattener,
    totals: Totals,
    /// The entity at hand, which an error is blamed on.
    pub culprit: Option<&'a Record<'a>>,
}

#[derive(Clone, Copy)]
struct Expansion {
    size: Size,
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
        Self {
            document,
            is_raw: data.wants_geometries(),
            blocks: HashMap::new(),
            splines: Flattener::new(data.request.spline_tolerance),
            totals: Totals::default(),
            culprit: None,
        }
    }

    /// Counts an entity of the model space.
    pub fn add(&mut self, entity: Entity<'a>) -> Result<()> {
        self.culprit = Some(&entity[0]);
        match &*entity[0].kind {
            "INSERT" => {
                let Expansion { size, levels } = self.of_entity(entity, 0, false)?;
                self.culprit = Some(&entity[0]);
                self.totals.add_copies(size, "blocks", "entities")?;
                check_levels(levels)
            }
            "SPLINE" => self.totals.add_original(self.own(entity, false)),
            _ => Ok(()),
        }
    }

    /// An entity, without what it refers to.
    fn own(&self, entity: Entity<'_>, is_tilted: bool) -> Size {
        let (head, mut size) = (&entity[0], Size::default());
        let mut points = head.all(10).count();
        if head.kind == "SPLINE" {
            points += head.all(11).count();
            // What is straight in plan may be curved from the side.
            let views: &[_] = if is_tilted { &Space::views() } else { &[Space::WORLD] };
            let segments = |view| self.splines.forecast(|splines| flattened(head, view, splines));
            size.segments = views.iter().map(segments).fold(0.0, f64::max);
        }
        Size { count: (entity.len() + points.saturating_sub(1)).max(bulk(entity)), ..size }
    }

    fn of_entity(
        &mut self,
        entity: Entity<'a>,
        depth: usize,
        is_tilted: bool,
    ) -> Result<Expansion> {
        let (head, own) = (&entity[0], self.own(entity, is_tilted));
        if head.kind != "INSERT" || self.is_raw && Record::first_not_finite(entity).is_some() {
            return Ok(Expansion { size: own, levels: 0 });
        }
        self.culprit = Some(head);
        let is_tilted = is_tilted || extrusion(head).is_ok_and(|normal| !is_upright(normal));
        let ([columns, rows], block) = (head.array()?, self.of_block(head, depth + 1, is_tilted)?);
        let scale = |code: u16| head.number_or(code, 1.0).map_or(0.0, f64::abs);
        let stretch = scale(41).max(scale(42)).max(if is_tilted { scale(43) } else { 0.0 });
        let copy = block.size.enlarged(if self.splines.depends_on_size() { stretch } else { 1.0 });
        Ok(Expansion {
            size: copy.times(columns).times(rows).plus(Size::of(own.count - 1)),
            ..block
        })
    }

    fn of_block(
        &mut self,
        insert: &Record<'_>,
        depth: usize,
        is_tilted: bool,
    ) -> Result<Expansion> {
        let placed = (key(insert, 2), is_tilted);
        if let Some(known) = self.blocks.get(&placed) {
            return known.with_context(|| {
                format!("block {} holds itself", self.document.block_name(insert))
            });
        }
        check_levels(depth)?;
        let block = self.document.block(insert)?;
        self.blocks.insert(placed.clone(), None);
        // Even an empty block takes time to place.
        let (mut size, mut levels) = (Size::of(1 + bulk(std::slice::from_ref(block.head))), 1);
        for &entity in &block.entities {
            let inner = self.of_entity(entity, depth, is_tilted)?;
            (size, levels) = (size.plus(inner.size), levels.max(inner.levels + 1));
            if size.is_hopeless() {
                break;
            }
        }
        self.blocks.insert(placed, Some(Expansion { size, levels }));
        Ok(Expansion { size, levels })
    }
}
