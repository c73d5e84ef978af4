//! Well-known text, with the curves of SQL/MM and the `SRID=n;` prefix of EWKT.

use super::geometry::{self, Geometry, LINE_STRING, POINT, Type};
use crate::data::{Crs, Dataset};
use crate::error::{Error, Result, bail, ensure, malformed, quote};
use crate::input::{Text, number};
use toleft::Point;

/// Reads one geometry after another.
pub fn read(text: &Text<'_>, data: &mut Dataset) -> Result<()> {
    let mut parser = Parser::new(&text.body, data);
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
    let mut parser = Parser::new(cell, data);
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
    /// The positions of this geometry that have more than x and y, each with its z if it has one.
    heights: Vec<(Point, Option<f64>)>,
    /// Whether the geometry is tagged M, so that a third value alone is no z.
    is_measured: bool,
    /// Whether numbers need not be finite.
    allows_not_finite: bool,
}

impl<'a> Parser<'a> {
    fn new(rest: &'a str, data: &Dataset) -> Self {
        let allows_not_finite = data.allows_not_finite();
        Self { rest, heights: Vec::new(), is_measured: false, allows_not_finite }
    }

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
        self.is_measured = false;
        let geometry = self.geometry(0, 0)?;
        self.heights.drain(..).for_each(|(point, z)| data.add_height(point, z));
        Ok(geometry)
    }

    /// A geometry with no name has the type whose code is `unnamed`, if there is one.
    fn geometry(&mut self, unnamed: u32, depth: usize) -> Result<Geometry> {
        geometry::check_depth(depth)?;
        let word = self.peek_word();
        let mut geometry = if let Some(geometry) = named(word) {
            self.rest = &self.rest[word.len()..];
            let is_tagged_m = word.ends_with(['M', 'm']) || self.skip_word(&["M"]);
            self.is_measured |= is_tagged_m;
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
                geometry.kind == Type::Point && unnamed == POINT,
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
                _ => geometry.parts.push(self.geometry(LINE_STRING, depth + 1)?),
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
        let mut extras = [None; 2];
        for extra in &mut extras {
            if !self.has_more() || self.rest.starts_with([',', ')']) {
                break;
            }
            // A missing measure is written as NaN.
            let word = self.peek_word();
            *extra = word.parse::<f64>().ok();
            ensure!(extra.is_some(), self.unexpected("\",\" or \")\""));
            self.rest = &self.rest[word.len()..];
        }
        if let [Some(third), fourth] = extras {
            self.heights.push((point, (!self.is_measured || fourth.is_some()).then_some(third)));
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
