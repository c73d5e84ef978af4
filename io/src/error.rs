//! The parts of an error message.

use anyhow::anyhow;
use std::fmt::Display;

/// A message quotes at most this many characters of a word.
const LONGEST_QUOTE: usize = 40;

/// An error in the form that editors jump to. Lines and columns count from 1.
pub fn located(file: &str, line: usize, column: usize, cause: impl Display) -> anyhow::Error {
    anyhow!("{file}:{line}:{column}: {cause}")
}

pub fn quote(word: &str) -> String {
    let shown: String = word.chars().take(LONGEST_QUOTE).collect();
    format!("{shown:?}{}", if shown.len() < word.len() { "..." } else { "" })
}
