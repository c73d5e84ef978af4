//! The numbers that JSON lacks and some programs write all the same: `NaN`, `Infinity` and `1e999`.
//!
//! Each becomes a string of the same length, so the parser takes it and errors keep their
//! positions.

use crate::input::not_finite;

/// What stands in such a string, before the spaces that fill it.
const MARKS: [(&str, f64); 3] =
    [("?", f64::NAN), ("inf", f64::INFINITY), ("-in", f64::NEG_INFINITY)];

pub fn value_of(text: &str) -> Option<f64> {
    MARKS.into_iter().find(|(mark, _)| *mark == text.trim_end()).map(|(_, value)| value)
}

pub fn quoted(json: &str) -> String {
    let (mut result, mut rest) = (String::with_capacity(json.len()), json);
    let is_of_word = |c: char| c.is_ascii_alphanumeric() || "+-.".contains(c);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' => string_length(rest),
            _ if is_of_word(first) => rest.find(|c| !is_of_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        let token;
        (token, rest) = rest.split_at(length);
        let is_same = |a: f64, b: f64| a == b || a.is_nan() && b.is_nan();
        let value = is_of_word(first).then(|| not_finite(token)).flatten();
        match value.and_then(|value| MARKS.into_iter().find(|mark| is_same(mark.1, value))) {
            Some((mark, _)) => result.extend([
                "\"",
                mark,
                &" ".repeat(length.saturating_sub(mark.len() + 2)),
                "\"",
            ]),
            None => result += token,
        }
    }
    result
}

/// With both quotes.
fn string_length(text: &str) -> usize {
    let mut is_escaped = true;
    let is_end = |byte: u8| {
        !std::mem::replace(&mut is_escaped, false) && {
            is_escaped = byte == b'\\';
            byte == b'"'
        }
    };
    text.bytes().position(is_end).map_or(text.len(), |end| end + 1)
}
