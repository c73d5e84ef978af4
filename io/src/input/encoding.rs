//! Which encoding a text is in.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The form of Unicode that the first bytes show, by a byte order mark or by UTF-16's zeros.
pub fn marked_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
    }
}

/// The encoding for a name such as `UTF-8`, `1251`, `ANSI_1250`, `dos932` or `88591`.
pub fn named_encoding(name: &str) -> Option<&'static Encoding> {
    let number = name.trim().trim_start_matches(|c: char| !c.is_ascii_digit());
    let by_number = || match number.strip_prefix("8859") {
        Some(part) => {
            Encoding::for_label(format!("iso-8859-{}", part.trim_matches(['-', '_'])).as_bytes())
        }
        None => codepage::to_encoding(number.parse().ok()?),
    };
    Encoding::for_label(name.trim().as_bytes()).or_else(by_number)
}

/// For text that names no encoding: UTF-8 if it is valid as that, else Windows-1252.
pub fn likely_encoding(bytes: &[u8]) -> &'static Encoding {
    if Encoding::utf8_valid_up_to(bytes) == bytes.len() { UTF_8 } else { WINDOWS_1252 }
}
