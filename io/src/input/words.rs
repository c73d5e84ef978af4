//! The words of one line of a scene or of a query.

use super::{not_finite, number};
use crate::error::{Cause, Error, Result, located, quote};
use toleft::Point;

/// Reads the keywords and numbers of one line, in order.
pub struct Words<'a> {
    file: &'a str,
    line_number: usize,
    line: &'a str,
    /// The byte offsets of the last word's start and end.
    last: (usize, usize),
    /// The last keyword and its offset, and how many numbers have followed it.
    keyword: (&'static str, usize),
    numbers: usize,
    /// The pair of numbers that was refused for not being finite.
    pub(crate) not_finite: Option<Point>,
}

/// The text up to the first white space. Decoding UTF-8 is slow, so printable ASCII is skipped as
/// bytes first.
fn first_word(text: &str) -> &str {
    let plain = text.bytes().position(|byte| !byte.is_ascii_graphic()).unwrap_or(text.len());
    &text[..text[plain..].find(char::is_whitespace).map_or(text.len(), |more| plain + more)]
}

impl<'a> Words<'a> {
    /// `file` and `line_number` are for errors.
    pub fn new(file: &'a str, line_number: usize, line: &'a str) -> Self {
        Self {
            file,
            line_number,
            line,
            last: (0, 0),
            keyword: ("", 0),
            numbers: 0,
            not_finite: None,
        }
    }

    /// The next word, which must be one of `choices`, in any letter case.
    pub fn keyword(&mut self, what: &str, choices: &[&'static str]) -> Result<&'static str> {
        let word = self.next_word();
        let found =
            word.and_then(|word| choices.iter().find(|known| known.eq_ignore_ascii_case(word)));
        let Some(&keyword) = found else {
            let problem = word.map_or(format!("missing {what}"), |word| {
                format!("unknown {what} {}", quote(word))
            });
            return Err(
                self.error_at(self.last.0, format!("{problem}; expected {}", choices.join(", ")))
            );
        };
        (self.keyword, self.numbers) = ((keyword, self.last.0), 0);
        Ok(keyword)
    }

    /// The next `COUNT` points, of `DIMENSIONS` numbers each.
    pub fn points<const COUNT: usize, const DIMENSIONS: usize>(
        &mut self,
    ) -> Result<[[f64; DIMENSIONS]; COUNT]> {
        let needed = self.numbers + COUNT * DIMENSIONS;
        let mut points = [[0.0; DIMENSIONS]; COUNT];
        let values = points.as_flattened_mut();
        for index in 0..values.len() {
            let Some(word) = self.next_word() else {
                let (keyword, found) = (self.keyword.0, self.numbers);
                return Err(self.error_at(
                    self.last.0,
                    format!("{keyword} needs {needed} numbers here, but has {found}"),
                ));
            };
            values[index] = number(word).map_err(|cause| {
                let error = self.error_at(self.last.0, cause);
                self.not_finite = not_finite(word).map(|value| self.pair(&values[..index], value));
                error
            })?;
            self.numbers += 1;
        }
        Ok(points)
    }

    /// The point that `value` is a coordinate of, if it follows `before`.
    fn pair(&mut self, before: &[f64], value: f64) -> Point {
        match before {
            [.., x] if before.len() % 2 == 1 => Point::new(*x, value),
            _ => {
                Point::new(value, self.next_word().and_then(|y| y.parse().ok()).unwrap_or(f64::NAN))
            }
        }
    }

    /// The next `COUNT` numbers.
    pub fn numbers<const COUNT: usize>(&mut self) -> Result<[f64; COUNT]> {
        self.points::<1, COUNT>().map(|[numbers]| numbers)
    }

    /// Names the numbers that follow, on a line that has no keyword.
    pub fn expect(&mut self, what: &'static str) {
        self.keyword = (what, self.line.len() - self.line.trim_start().len());
    }

    /// The line's number, and all of its text before any comment.
    pub fn line(&self) -> (usize, &'a str) {
        (self.line_number, self.line)
    }

    pub(crate) fn starts_with(&self, prefix: &str) -> bool {
        self.line.trim_start().starts_with(prefix)
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.line[self.last.1..].trim_start().is_empty()
    }

    /// Fails if a word is left.
    pub fn finish(&mut self) -> Result<()> {
        let Some(word) = self.next_word() else { return Ok(()) };
        let (keyword, numbers) = (self.keyword.0, self.numbers);
        Err(self.error_at(
            self.last.0,
            format!("unexpected {}: {keyword} takes {numbers} numbers", quote(word)),
        ))
    }

    /// Turns the refusal of a shape into an error at the last keyword.
    pub fn accept<T>(&self, shape: Result<T, toleft::Error>) -> Result<T> {
        shape.map_err(|cause| self.error_at_keyword(cause))
    }

    /// An error at the last keyword.
    pub fn error(&self, message: impl std::fmt::Display) -> Error {
        self.error_at_keyword(message.to_string())
    }

    pub(crate) fn error_at_keyword(&self, cause: impl Cause) -> Error {
        self.error_at(self.keyword.1, cause)
    }

    /// The line up to the end of the last word that was read.
    pub(crate) fn read_so_far(&self) -> &'a str {
        &self.line[..self.last.1]
    }

    /// Passes over the first words of the line if they are exactly `words`, and says whether they were.
    pub(crate) fn skip_start(&mut self, words: &str) -> bool {
        let rest = self.line.strip_prefix(words);
        let is_there = rest.is_some_and(|rest| rest.starts_with(char::is_whitespace));
        if is_there {
            self.last = (words.len(), words.len());
        }
        is_there
    }

    fn next_word(&mut self) -> Option<&'a str> {
        let rest = self.line[self.last.1..].trim_start();
        let word = Some(first_word(rest)).filter(|word| !word.is_empty());
        let start = if word.is_some() { self.line.len() - rest.len() } else { self.last.1 };
        self.last = (start, start + word.map_or(0, str::len));
        word
    }

    fn error_at(&self, offset: usize, cause: impl Cause) -> Error {
        located(self.file, self.line_number, self.line[..offset].chars().count() + 1, cause)
    }
}
