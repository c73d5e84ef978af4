//! How curves are named: by number, or by the field that `--id` gives.

use crate::text::quoted;
use std::io::{self, Write};
use toleft::{CurveId, Layer};
use toleft_io::Dataset;

/// A feature of the first file, 0, or of the second, 1.
#[derive(Clone, Copy, PartialEq)]
pub struct Feature {
    pub file: usize,
    pub index: usize,
}

impl From<CurveId> for Feature {
    #[inline]
    fn from(curve: CurveId) -> Self {
        Self { file: usize::from(curve.layer() == Layer::Second), index: curve.index() }
    }
}

/// Of the first or only file.
impl From<usize> for Feature {
    fn from(index: usize) -> Self {
        Self { file: 0, index }
    }
}

#[derive(Clone, Copy)]
pub struct Labels<'a>(&'a [Dataset]);

/// Whether a label can stand bare in a list, and no spreadsheet will take it for a formula.
fn is_plain(label: &str) -> bool {
    !label.starts_with('-') && label.chars().all(|c| c.is_alphanumeric() || "_-./:[]".contains(c))
}

impl<'a> Labels<'a> {
    pub fn of(files: &'a [Dataset]) -> Self {
        Self(files)
    }

    pub fn are_numbers(self) -> bool {
        self.0.iter().all(|file| file.labels().is_empty())
    }

    /// A curve's prefix, and its label. One that lacks a label has `#` before its number.
    fn parts(self, file: usize, index: usize) -> (&'static str, Option<&'a str>) {
        let label = self.0[file].labels().get(index);
        let prefixes =
            if matches!(label, Some(None)) { ["#", "a:#", "b:#"] } else { ["", "a:", "b:"] };
        (prefixes[self.0.len() - 1 + file], label.and_then(Option::as_deref))
    }

    /// The name of one curve, with no quotes.
    pub fn name(self, Feature { file, index }: Feature) -> String {
        match self.parts(file, index) {
            (prefix, Some(label)) => format!("{prefix}{label}"),
            (prefix, None) => format!("{prefix}{index}"),
        }
    }

    /// Writes `3 4`, or with two files `a:3 b:"Rio Grande"`.
    pub fn write(self, out: &mut impl Write, curves: &[Feature]) -> io::Result<()> {
        for (i, curve) in curves.iter().enumerate() {
            if i > 0 {
                out.write_all(b" ")?;
            }
            let (prefix, label) = self.parts(curve.file, curve.index);
            out.write_all(prefix.as_bytes())?;
            match label {
                None => out.write_all(itoa::Buffer::new().format(curve.index).as_bytes()),
                Some(label) if is_plain(label) => out.write_all(label.as_bytes()),
                Some(label) => out.write_all(quoted(label).as_bytes()),
            }?;
        }
        Ok(())
    }

    pub fn list(self, curves: &[Feature]) -> String {
        let mut text = Vec::new();
        self.write(&mut text, curves).expect("writing to memory does not fail");
        String::from_utf8(text).expect("labels are text")
    }
}
