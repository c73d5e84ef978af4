//! Blocks, and the entities that are kept of those that are copied many times.

use super::entities::{Entity, Records};
use super::records::Record;
use std::collections::HashMap;
use std::rc::Rc;

/// Blocks are kept until their text adds up to this. Parsed, they take a few times as much.
const MOST_KEPT_BYTES: usize = 2 << 20;

pub struct Block<'a> {
    pub head: Record<'a>,
    pub body: Records<'a>,
    /// The length of the body in the file.
    pub bytes: usize,
}

impl<'a> Block<'a> {
    /// Reads its entities from the file.
    pub fn entities(&self) -> impl Iterator<Item = Entity<'a>> + use<'a> {
        self.body.clone().entities("ENDBLK")
    }
}

#[derive(Default)]
pub struct BlockCache<'a> {
    /// By the position of each block that has been copied. `None` while it is not kept.
    blocks: HashMap<usize, Option<Rc<[Entity<'a>]>>>,
    kept_bytes: usize,
}

impl<'a> BlockCache<'a> {
    /// The entities for one more copy of a block, or `None` if they must be read from the file.
    /// A block is kept only from its second copy on, since a whole drawing is often one block.
    pub fn next_copy(&mut self, block: &Block<'a>) -> Option<Rc<[Entity<'a>]>> {
        let Some(kept) = self.blocks.get_mut(&block.head.position) else {
            self.blocks.insert(block.head.position, None);
            return None;
        };
        if kept.is_none() && self.kept_bytes + block.bytes <= MOST_KEPT_BYTES {
            self.kept_bytes += block.bytes;
            *kept = Some(block.entities().map(Entity::parsed).collect());
        }
        kept.clone()
    }
}
