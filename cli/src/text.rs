//! Numbers and text, as every format prints them.

pub use toleft_io::internal::{Number, Real, printable, quoted, write_number};

/// Such as `1 point` or `2 points`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
