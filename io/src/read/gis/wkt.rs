//! Well-known text, with the curves of SQL/MM and the `SRID=n;` prefix of EWKT.

use super::geometry::{self, Geometry, Type};
use crate::data::{Crs, Dataset, Note};
use crate::error::{Error, Result, bail, ensure, malformed, quote};
use crate::input::{Text, number};
use toleft::Point;

/// Reads one geometry after another.
pub fn read(text: &Text<'_>, data: &mut Dataset) -> Result<()> {
    let mut parser =
        Parser { rest: &text.body, heights: 0, allows_not_finite: data.allows_not_finite() };
    while parser.has_more() {
        let start = parser.rest;
        let geometry = parser.prefixed(data).map_err(|cause| text.error(parser.rest, cause))?;
        geometry::push(data, Some(geometry), None).map_err(|cause| text.error(start, cause))?;
        // Lists that were cut from SQL or from a table keep their separators.
        let _ = parser.skip(b';') || parser.skip(b',');
    }
    Ok(())
}

/// Reads a cell of a table, which holds one geometry.
pub fn parse(cell: &str, data: &mut Dataset) -> Result<Geometry> {
    let mut parser = Parser { rest: cell, heights: 0, allows_not_finite: data.allows_not_finite() };
    let geometry = parser.prefixed(data)?;
    ensure!(!parser.has_more(), parser.unexpected("the end of the geometry"));
    Ok(geometry)
}

/// Whether a file that starts with this word, in lower case, is WKT.
pub fn is_opening(word: &str) -> bool {
    word.starts_with("srid=") || word.split('(').next().and_then(named).is_some()
}

/// Whether a cell starts as a geometry does. The word `Point` alone may well be a name.
pub fn starts_geometry(cell: &str) -> bool {
    let mut parser = Parser { rest: cell, ..Parser::default() };
    if parser.skip_word(&["SRID"]) {
        return parser.skip(b'=');
    }
    let word = parser.peek_word();
    parser.rest = &parser.rest[word.len()..];
    parser.skip_word(&["Z", "M", "ZM"]);
    let is_number = |c: char| c.is_ascii_digit() || "(+-.".contains(c);
    named(word).is_some()
        && (parser.skip_word(&["EMPTY"])
            || parser.skip(b'(')
                && (named(parser.peek_word()).is_some() || parser.rest.starts_with(is_number)))
}

/// EWKT writes `POINTM`, and some programs `POINTZ` and `POINTZM`.
fn named(word: &str) -> Option<Geometry> {
    Geometry::named(word.trim_end_matches(['Z', 'M', 'z', 'm']))
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || matches!(c, '(' | ')' | ',' | ';' | '=')
}

/// A recursive-descent parser. After an error, `rest` starts where the error is.
#[derive(Default)]
struct Parser<'a> {
    rest: &'a str,
    heights: usize,
    /// Whether numbers need not be finite.
    allows_not_finite: bool,
}

impl<'a> Parser<'a> {
    /// Passes over white space.
    #[inline]
    fn has_more(&mut self) -> bool {
        self.rest = self.rest.trim_ascii_start();
        if self.rest.as_bytes().first().is_some_and(|byte| !byte.is_ascii()) {
            self.rest = self.rest.trim_start();
        }
        !self.rest.is_empty()
    }

    #[inline]
    fn skip(&mut self, mark: u8) -> bool {
        let is_next = self.has_more() && self.rest.as_bytes()[0] == mark;
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn peek_word(&mut self) -> &'a str {
        self.has_more();
        self.rest.split(ends_word).next().unwrap_or_default()
    }

    fn skip_word(&mut self, choices: &[&str]) -> bool {
        let word = self.peek_word();
        let is_next = choices.iter().any(|choice| choice.eq_ignore_ascii_case(word));
        self.rest = &self.rest[if is_next { word.len() } else { 0 }..];
        is_next
    }

    fn unexpected(&mut self, expected: &str) -> Error {
        let word = self.peek_word();
        match self.rest.chars().next() {
            None => malformed!("expected {expected}, but the text ends"),
            Some(mark) if word.is_empty() => {
                malformed!("expected {expected}, but found \"{mark}\"")
            }
            Some(_) => malformed!("expected {expected}, but found {}", quote(word)),
        }
    }

    fn prefixed(&mut self, data: &mut Dataset) -> Result<Geometry> {
        if self.skip_word(&["SRID"]) {
            ensure!(self.skip(b'='), self.unexpected("\"=\""));
            let word = self.peek_word();
            let Ok(number) = word.parse() else { bail!(self.unexpected("a whole number")) };
            self.rest = &self.rest[word.len()..];
            ensure!(self.skip(b';'), self.unexpected("\";\""));
            data.declare_crs(Crs::epsg(number));
        }
        let geometry = self.geometry(0, 0)?;
        data.notes.add(Note::ExtraCoordinates, std::mem::take(&mut self.heights));
        Ok(geometry)
    }

    /// A geometry with no name has the type whose code is `unnamed`, if there is one.
    fn geometry(&mut self, unnamed: u32, depth: usize) -> Result<Geometry> {
        geometry::check_depth(depth)?;
        let word = self.peek_word();
        let mut geometry = if let Some(geometry) = named(word) {
            self.rest = &self.rest[word.len()..];
            self.skip_word(&["Z", "M", "ZM"]);
            geometry
        } else {
            Geometry::coded(unnamed).map_err(|_| self.unexpected("a type of geometry"))?
        };
        if self.skip_word(&["EMPTY"]) {
            return Ok(geometry);
        }
        if !self.skip(b'(') {
            // The points of a MultiPoint need no parentheses.
            ensure!(
                geometry.kind == Type::Point && unnamed == 1,
                self.unexpected("\"(\" or EMPTY")
            );
            geometry.points.push(self.point()?);
            return Ok(geometry);
        }
        loop {
            match geometry.kind {
                Type::Point | Type::LineString | Type::CircularString => {
                    geometry.points.push(self.point()?)
                }
                Type::Collection(code) => geometry.parts.push(self.geometry(code, depth + 1)?),
                _ => geometry.parts.push(self.geometry(2, depth + 1)?),
            }
            if geometry.kind == Type::Point || !self.skip(b',') {
                let expected =
                    if geometry.kind == Type::Point { "\")\"" } else { "\",\" or \")\"" };
                ensure!(self.skip(b')'), self.unexpected(expected));
                return Ok(geometry);
            }
        }
    }

    fn point(&mut self) -> Result<Point> {
        let point = Point::new(self.coordinate()?, self.coordinate()?);
        for extra in 0..2 {
            if !self.has_more() || self.rest.starts_with([',', ')']) {
                break;
            }
            // A missing measure is written as NaN.
            let word = self.peek_word();
            ensure!(word.parse::<f64>().is_ok(), self.unexpected("\",\" or \")\""));
            self.rest = &self.rest[word.len()..];
            self.heights += usize::from(extra == 0);
        }
        Ok(point)
    }

    #[inline]
    fn coordinate(&mut self) -> Result<f64> {
        self.has_more();
        if let Ok((value, length)) = fast_float2::parse_partial::<f64, _>(self.rest)
            && (value.is_finite() || self.allows_not_finite)
            && self.rest[length..].chars().next().is_none_or(ends_word)
        {
            self.rest = &self.rest[length..];
            return Ok(value);
        }
        let word = self.peek_word();
        if !word.is_empty() {
            number(word)?;
        }
        Err(self.unexpected("a number (a point is \"x y\", with a point for decimals)"))
    }
}
