//! From the tags of a DXF file to its records, and from those to entities.
//!
//! Records take several times the room of their text, so only a few are held at a time. To come
//! back to others, a reader keeps a copy of the [`Records`] that is about to give them.

use super::records::{Head, Record};
use super::syntax::{File, Tags};
use crate::error::Result;
use std::borrow::Cow;
use toleft::Point;

/// The kinds of record that belong to the entity before them.
const FOLLOWERS: [&str; 3] = ["VERTEX", "ATTRIB", "SEQEND"];

/// An entity holds this many of those, and reads the others again when they are asked for.
const MOST_HELD: usize = 512;

/// A place between two records, from which the following ones can be read.
#[derive(Clone)]
pub struct Records<'a> {
    tags: Tags<'a>,
    /// The first tag of the next record, which has been read already.
    head: Option<Head<'a>>,
}

impl<'a> Records<'a> {
    /// All records of a file. Any tags before the first are passed over.
    pub fn of(file: &'a File<'a>) -> Result<Self> {
        let mut tags = file.tags();
        let (_, head) = Record::read(Head::new(b"", 0), &mut tags)?;
        Ok(Self { tags, head })
    }

    /// How many bytes of the file have been read.
    pub fn offset(&self) -> usize {
        self.tags.offset
    }

    /// The kind of the next record. `None` at the end of the bytes.
    pub fn next_kind(&self) -> Option<&str> {
        self.head.as_ref().map(|head| &*head.kind)
    }

    /// `None` at `EOF`, or at the end of the bytes.
    pub fn next_record(&mut self) -> Result<Option<Record<'a>>> {
        let Some(head) = self.head.take_if(|head| head.kind != "EOF") else { return Ok(None) };
        let (record, next) = Record::read(head, &mut self.tags)?;
        self.head = next;
        Ok(Some(record))
    }

    fn next_follower(&mut self) -> Option<Record<'a>> {
        self.next_kind().filter(|kind| FOLLOWERS.contains(kind))?;
        self.next_record().ok()?
    }

    /// The entities up to the end of the section, or to a record of the kind `end`. The file must
    /// have been read through once, with no error.
    pub fn entities(mut self, end: &'static str) -> impl Iterator<Item = Entity<'a>> {
        std::iter::from_fn(move || {
            // A section that lacks its end must not swallow the next.
            self.next_kind().filter(|kind| !["SECTION", "ENDSEC", end].contains(kind))?;
            let head = self.next_record().ok()??;
            let followers = std::iter::from_fn(|| self.next_follower());
            let held: Vec<_> = followers.take(MOST_HELD).map(Record::shrunk).collect();
            let rest = (held.len() == MOST_HELD).then(|| self.clone());
            while self.next_follower().is_some() {}
            Some(Entity { head, held, rest })
        })
    }
}

/// A record, with the records of its vertices or attributes that follow it.
pub struct Entity<'a> {
    pub head: Record<'a>,
    held: Vec<Record<'a>>,
    /// Where the followers that are not held start.
    rest: Option<Records<'a>>,
}

impl<'a> Entity<'a> {
    /// Its head, and then its followers.
    pub fn records(&self) -> impl Iterator<Item = Cow<'_, Record<'a>>> {
        let mut rest = self.rest.clone();
        let rest = std::iter::from_fn(move || rest.as_mut()?.next_follower());
        [&self.head].into_iter().chain(&self.held).map(Cow::Borrowed).chain(rest.map(Cow::Owned))
    }

    /// With its numbers parsed already, for an entity that is kept to be copied many times.
    pub fn parsed(self) -> Self {
        let mut entity = Self { head: self.head.shrunk(), ..self };
        [&mut entity.head].into_iter().chain(&mut entity.held).for_each(Record::parse_numbers);
        entity
    }

    /// The first point at which it is not finite. Its attributes do not count.
    pub fn not_finite(&self) -> Option<Point> {
        self.records().filter(|record| record.kind != "ATTRIB").find_map(|own| own.not_finite())
    }
}
