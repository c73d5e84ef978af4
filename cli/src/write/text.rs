//! Numbers and lists of curves, as every format prints them.

use std::io::{self, Write};
use toleft::{CurveId, Layer};

/// Writes the shortest decimal that reads back as `value`; `inf` or `-inf` beyond the range.
pub fn write_number(out: &mut impl Write, value: f64) -> io::Result<()> {
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format(value + 0.0);
    let text = text.strip_suffix(".0").unwrap_or(text);
    match text.split_once('+') {
        Some((before, exponent)) => write!(out, "{before}{exponent}"),
        None => out.write_all(text.as_bytes()),
    }
}

/// How curves are named.
#[derive(Clone, Copy)]
pub struct Labels {
    pub two_layers: bool,
}

impl Labels {
    /// Writes `3 4`, or with two layers `a:3 b:4`.
    pub fn write(
        self,
        out: &mut impl Write,
        curves: impl Iterator<Item = CurveId>,
    ) -> io::Result<()> {
        for (i, curve) in curves.enumerate() {
            if i > 0 {
                out.write_all(b" ")?;
            }
            if self.two_layers {
                out.write_all(if curve.layer() == Layer::First { b"a:" } else { b"b:" })?;
            }
            out.write_all(itoa::Buffer::new().format(curve.index()).as_bytes())?;
        }
        Ok(())
    }
}
