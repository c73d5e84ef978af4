//! A whole text file, whose errors name a line and a column.

use super::{number, plain_number};
use crate::data::{Note, Notes};
use crate::error::{Cause, Error, Result, located};
use std::borrow::Cow;
use std::ops::Range;

pub struct Text<'a> {
    pub name: &'a str,
    pub body: Cow<'a, str>,
}

/// Where each line lies, given the two bytes that may end one.
pub fn line_ranges(bytes: &[u8], [one, other]: [u8; 2]) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let ends = memchr::memchr2_iter(one, other, bytes).chain([bytes.len()]);
    ends.map(move |end| std::mem::replace(&mut start, end + 1)..end)
}

impl Text<'_> {
    pub fn note_if_unended(&self, notes: &mut Notes) {
        notes.add(Note::NoFinalLineEnd, self.body.ends_with(|c| c != '\n' && c != '\r').into());
    }

    pub fn error_at(&self, offset: usize, cause: impl Cause) -> Error {
        let (line, column) = self.line_and_column(offset);
        located(self.name, line, column, cause)
    }

    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let before = String::from_utf8_lossy(&self.body.as_bytes()[..offset]);
        let line = before.matches(['\n', '\r']).count() - before.matches("\r\n").count() + 1;
        let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count() + 1;
        (line, column)
    }

    /// An error at the start of `part`, which must be a slice of the body.
    pub fn error(&self, part: &str, cause: impl Cause) -> Error {
        self.error_at(part.as_ptr().addr() - self.body.as_ptr().addr(), cause)
    }

    /// The float nearest to `word`, which is a slice of the body.
    pub fn number(&self, word: &str) -> Result<f64> {
        let slowly = || number(word).map_err(|cause| self.error(word, cause));
        plain_number(word.as_bytes()).map_or_else(slowly, Ok)
    }
}
