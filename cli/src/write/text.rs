//! Numbers and text, as every format prints them.

use std::io::{self, Write};

/// Writes the shortest decimal that reads back as `value`; `inf` or `-inf` beyond the range.
pub fn write_number(out: &mut impl Write, value: f64) -> io::Result<()> {
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format(value + 0.0);
    let text = text.strip_suffix(".0").unwrap_or(text);
    // Only a large number has a plus in its exponent, and looking for one takes time.
    match (value.abs() >= 1e15).then(|| text.split_once('+')).flatten() {
        Some((before, exponent)) => write!(out, "{before}{exponent}"),
        None => out.write_all(text.as_bytes()),
    }
}

/// A number as [`write_number`] has it, for use in a format string.
pub struct Number(pub f64);

impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut text = Vec::new();
        write_number(&mut text, self.0).map_err(|_| std::fmt::Error)?;
        f.pad(&String::from_utf8_lossy(&text))
    }
}

/// In quotes, with the escapes of JSON.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Such as `1 point` or `2 points`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
