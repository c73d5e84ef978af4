//! Numbers and text, as every format prints them.

pub use toleft_io::internal::{Number, Real, printable, write_number};

/// In quotes, with the escapes of JSON.
pub fn quoted(text: &str) -> String {
    printable(&serde_json::Value::from(text).to_string()).into()
}

/// Such as `1 point` or `2 points`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
