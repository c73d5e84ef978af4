//! DXF, in text or binary: the model space, with its blocks expanded.

mod blocks;
mod curves;
mod document;
mod entities;
mod expansion;
mod records;
mod space;
mod syntax;

use super::flattener::Flattener;
use super::limits::{LabelBytes, check_name};
use crate::data::{Dataset, Note};
use crate::error::{Cause, Context, Error, ErrorKind, Result};
use crate::input::{Encoding, Input};
use blocks::BlockCache;
use document::Document;
use entities::Entity;
use expansion::ExpansionCounter;
use records::{Head, Record};
use space::Space;
use std::rc::Rc;
use syntax::File;
use toleft::Point;

/// The flag of a block that stands for another file.
const EXTERNAL: u32 = 4;
/// The flag of a layer.
const FROZEN: u32 = 1;

pub fn read(input: &Input, data: &mut Dataset) -> Result<()> {
    let unicode = Encoding::of_signature(&input.bytes).map(|_| input.text(data));
    let bytes = unicode.as_ref().map_or(&input.bytes[..], |text| text.body.as_bytes());
    let file = File::new(&input.name, bytes);
    let document = Document::read(&file, unicode.as_ref().map(|_| Encoding::UTF_8), data)?;
    data.declare_field("handle");
    data.declare_field("layer");
    let splines = Flattener::new(&data.request, bytes.len());
    let mut drawing = Drawing {
        file: &file,
        document: &document,
        data,
        splines,
        labels: LabelBytes::default(),
        blocks: BlockCache::default(),
        last_layer: None,
        current: None,
    };
    drawing.add_model_space().map_err(|cause| match drawing.current {
        Some(head) => file.error(head.position, cause.within(head.kind.escape_debug())),
        None => cause,
    })
}

struct Drawing<'a> {
    file: &'a File<'a>,
    document: &'a Document<'a>,
    data: &'a mut Dataset,
    splines: Flattener,
    labels: LabelBytes,
    blocks: BlockCache<'a>,
    last_layer: Option<Rc<Layer<'a>>>,
    /// The entity being read, to which an error points.
    current: Option<Head<'a>>,
}

struct Layer<'a> {
    written: &'a [u8],
    name: String,
    is_wanted: bool,
    /// A layer that is off hides only its own entities. One that is frozen also hides all that its
    /// references hold, on whatever layer.
    is_off: bool,
    is_frozen: bool,
}

/// What an entity takes from the references that lead to it.
struct Inherited<'a> {
    is_hidden: bool,
    space: Space,
    layer: &'a [u8],
    /// Their handles, each with a slash after it.
    path: String,
}

impl<'a> Drawing<'a> {
    fn add_model_space(&mut self) -> Result<()> {
        let mut counter = ExpansionCounter::new(self.document, self.data.allows_not_finite());
        for insert in self.document.inserts() {
            if !self.is_in_paper_space(&insert)? {
                counter.add(&insert).inspect_err(|_| self.current = counter.current.take())?;
            }
        }
        // DXF keeps every paper-space layout but the active one as a block.
        let layouts =
            self.document.blocks.iter().filter(|(name, _)| name.starts_with("*paper_space"));
        self.data
            .skipped
            .add("paper space", layouts.map(|(_, layout)| layout.entities().count()).sum());
        let world =
            Inherited { is_hidden: false, space: Space::WORLD, layer: b"0", path: String::new() };
        for entity in self.document.entities() {
            if self.is_in_paper_space(&entity)? {
                self.data.skipped.add("paper space", 1);
            } else {
                self.add(&entity, &world)?;
            }
        }
        Ok(())
    }

    fn is_in_paper_space(&mut self, entity: &Entity<'a>) -> Result<bool> {
        self.current = Some(entity.head.head());
        Ok(entity.head.number_or(67, 0.0)? != 0.0)
    }

    fn add(&mut self, entity: &Entity<'a>, outer: &Inherited<'a>) -> Result<()> {
        let head = &entity.head;
        self.current = Some(head.head());
        // In a block, layer 0 stands for the layer of the reference.
        let layer =
            head.bytes(8).filter(|name| !matches!(name, [] | [b'0'])).unwrap_or(outer.layer);
        check_name("a layer's name", layer.len())?;
        check_name("a path of handles", outer.path.len())?;
        let kept = |field: &str, bytes: usize| {
            if self.data.is_label(field) || self.data.wants_attributes() { bytes } else { 0 }
        };
        let handle = outer.path.len() + head.bytes(5).map_or(0, <[u8]>::len);
        self.labels.add(kept("handle", handle) + kept("layer", layer.len()))?;
        let added = if head.kind != "INSERT" {
            self.add_curve(entity, outer, layer)
        } else if self.not_finite(entity).is_some() {
            // The expansion of such a reference has not been counted, so it must not be followed.
            Err(toleft::Error::NotFinite.into())
        } else {
            self.add_copies(entity, outer, layer)
        };
        match added {
            Err(cause) if cause.kind() == ErrorKind::Shape(toleft::Error::Singular) => {
                self.data.skipped.add(&format!("{} seen edge-on", head.kind), 1);
                Ok(())
            }
            Err(cause) if self.is_own_fault(entity, &cause) => {
                if self.layer(layer)?.is_wanted {
                    let place = || self.file.place(head.position);
                    self.data.skip_faulty(&head.kind, cause.message(), place);
                }
                Ok(())
            }
            Err(cause) => {
                let (point, layer) = (self.not_finite(entity).ok_or(cause)?, self.layer(layer)?);
                if layer.is_wanted {
                    self.data.push_not_finite(&head.kind, point, self.label(head, outer, &layer));
                    self.data.assign_layer(&layer.name, self.data.curves.len() - 1);
                }
                Ok(())
            }
            Ok(()) => Ok(()),
        }
    }

    /// Whether the rest of the drawing can be read without this entity. An error that has come up
    /// from an entity in a block has been judged there already.
    fn is_own_fault(&self, entity: &Entity<'a>, cause: &Error) -> bool {
        cause.is_local()
            && self.current.as_ref().is_some_and(|current| current.position == entity.head.position)
            && !entity.records().any(|record| record.has_bad_number())
    }

    /// The point at which an entity is not finite, if such entities are allowed.
    fn not_finite(&self, entity: &Entity<'a>) -> Option<Point> {
        self.data.allows_not_finite().then(|| entity.not_finite())?
    }

    fn label(
        &self,
        entity: &Record<'_>,
        outer: &Inherited<'_>,
        layer: &Layer<'_>,
    ) -> Option<String> {
        if self.data.is_label("handle") {
            Some(self.path_to(entity, outer))
        } else {
            self.data.is_label("layer").then(|| layer.name.clone())
        }
    }

    /// An entity with no handle, as R12 allows, is known by its position in the file.
    fn path_to(&self, entity: &Record<'_>, outer: &Inherited<'_>) -> String {
        let handle = entity.bytes(5).map_or_else(
            || format!("at{}", entity.position),
            |handle| self.document.decode(handle),
        );
        outer.path.clone() + &handle
    }

    fn add_copies(
        &mut self,
        entity: &Entity<'a>,
        outer: &Inherited<'a>,
        layer: &'a [u8],
    ) -> Result<()> {
        let insert = &entity.head;
        let missing = || format!("there is no block {}", self.document.block_name(insert));
        let block = self.document.block(insert).with_context(missing)?;
        let [columns, rows] = insert.array()?;
        self.data
            .skipped
            .add("ATTRIB", entity.records().filter(|record| record.kind == "ATTRIB").count());
        self.data
            .skipped
            .add("external reference", usize::from(block.head.flags()? & EXTERNAL != 0));
        let turned = outer
            .space
            .of_entity(insert)?
            .moved(insert.point(10)?)?
            .turned(insert.number_or(50, 0.0)?)?;
        let scale =
            [insert.number_or(41, 1.0)?, insert.number_or(42, 1.0)?, insert.number_or(43, 1.0)?];
        let spacing = [insert.number_or(44, 0.0)?, insert.number_or(45, 0.0)?];
        let is_hidden =
            outer.is_hidden || self.layer(layer)?.is_frozen || insert.number_or(60, 0.0)? != 0.0;
        self.data.notes.add(Note::BlockClipIgnored, self.document.is_clipped(insert).into());
        let to_base = block.head.point_or(10, [0.0; 3])?.map(|term| -term);
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            // The spacing turns with the block, but is neither scaled nor mirrored.
            let cell = turned.moved([column as f64 * spacing[0], row as f64 * spacing[1], 0.0])?;
            let subscript =
                if rows * columns > 1 { format!("[{row}:{column}]") } else { String::new() };
            let path = if self.data.is_label("handle") || self.data.wants_attributes() {
                format!("{}{subscript}/", self.path_to(insert, outer))
            } else {
                String::new()
            };
            let inherited =
                Inherited { space: cell.scaled(scale)?.moved(to_base)?, layer, path, is_hidden };
            match self.blocks.next_copy(block) {
                Some(kept) => kept.iter().try_for_each(|inner| self.add(inner, &inherited)),
                None => block.entities().try_for_each(|inner| self.add(&inner, &inherited)),
            }?;
        }
        Ok(())
    }

    /// Entities come in runs on one layer, so the last is remembered.
    fn layer(&mut self, written: &'a [u8]) -> Result<Rc<Layer<'a>>> {
        if let Some(last) = self.last_layer.as_ref().filter(|last| last.written == written) {
            return Ok(Rc::clone(last));
        }
        let definition = self.document.layers.get(&self.document.key(written));
        let name =
            self.document.decode(definition.and_then(|layer| layer.bytes(2)).unwrap_or(written));
        let (is_off, is_frozen) = match definition {
            // A layer that is off has a negative colour.
            Some(layer) => (layer.number_or(62, 0.0)? < 0.0, layer.flags()? & FROZEN != 0),
            None => (false, false),
        };
        let is_wanted = self.data.declare_layer(&name);
        let layer = Layer { written, name, is_wanted, is_off, is_frozen };
        Ok(Rc::clone(self.last_layer.insert(Rc::new(layer))))
    }

    fn add_curve(
        &mut self,
        entity: &Entity<'a>,
        outer: &Inherited<'a>,
        layer: &'a [u8],
    ) -> Result<()> {
        let (head, layer) = (&entity.head, self.layer(layer)?);
        if !layer.is_wanted {
            return Ok(());
        }
        let is_invisible = head.number_or(60, 0.0)? != 0.0;
        let is_hidden = is_invisible || outer.is_hidden || layer.is_off || layer.is_frozen;
        if is_hidden && self.data.request.is_visible_only {
            self.data.skipped.add("hidden entity", 1);
            return Ok(());
        }
        let kind = curves::kind(head)?;
        let Some((curve, is_tilted)) = curves::curve(entity, &outer.space, &mut self.splines)?
        else {
            self.data.skipped.add(kind, 1);
            return Ok(());
        };
        self.data.notes.add(Note::HiddenEntity, is_hidden.into());
        self.data.notes.add(Note::TiltedEntity, is_tilted.into());
        self.data.approximated.add(kind, usize::from(kind == "SPLINE"));
        self.data.push(kind, curve, self.label(head, outer, &layer));
        if self.data.wants_attributes() {
            let handle = self.path_to(head, outer);
            self.data.describe([("handle", handle.into()), ("layer", layer.name.clone().into())]);
        }
        self.data.assign_layer(&layer.name, self.data.curves.len() - 1);
        Ok(())
    }
}
