//! Numbers and text, as every format prints them.

use std::borrow::Cow;
use std::io::{self, Write};

/// The shortest decimal that reads back as `value`; `inf` or `-inf` beyond the range.
#[inline]
fn shortest(buffer: &mut zmij::Buffer, value: f64) -> Cow<'_, str> {
    let text = buffer.format(value + 0.0);
    let text = text.strip_suffix(".0").unwrap_or(text);
    // Only a large number has a plus in its exponent, and looking for one takes time.
    if value.abs() >= 1e15 { text.replace('+', "").into() } else { text.into() }
}

/// Writes the shortest decimal that reads back as `value`; `inf` or `-inf` beyond the range.
pub fn write_number(out: &mut impl Write, value: f64) -> io::Result<()> {
    out.write_all(shortest(&mut zmij::Buffer::new(), value).as_bytes())
}

/// A [`Number`] that ends in `.0` if it is whole, so that a program that guesses types sees a real.
pub struct Real(pub f64);

impl std::fmt::Display for Real {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let buffer = &mut zmij::Buffer::new();
        let text = shortest(buffer, self.0);
        let is_whole = self.0.is_finite() && !text.contains(['.', 'e']);
        write!(f, "{text}{}", if is_whole { ".0" } else { "" })
    }
}

/// A number as [`write_number`] has it, for use in a format string.
pub struct Number(pub f64);

impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&shortest(&mut zmij::Buffer::new(), self.0))
    }
}

/// Whether the character would break a line, steer a terminal, reorder the text after it, or be
/// refused by XML.
fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// The text with JSON's escape in place of each character that is unsafe to show.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let mut shown = String::new();
    for c in text.chars() {
        match c {
            '\n' => shown += "\\n",
            '\r' => shown += "\\r",
            '\t' => shown += "\\t",
            _ if is_unprintable(c) => shown += &format!("\\u{:04x}", u32::from(c)),
            _ => shown.push(c),
        }
    }
    shown.into()
}

/// The text as a JSON string, which is also [`printable`].
#[cfg(feature = "geojson")]
pub fn quoted(text: &str) -> String {
    printable(&serde_json::Value::from(text).to_string()).into()
}

/// Bytes as hexadecimal text, which is how a binary attribute is kept.
pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02X}")).collect()
}

/// The bytes that [`hex`] would give this text for.
pub(crate) fn unhex(text: &str) -> Option<Vec<u8>> {
    let byte = |start| u8::from_str_radix(text.get(start..start + 2)?, 16).ok();
    (0..text.len()).step_by(2).map(byte).collect()
}
