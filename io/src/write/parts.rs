//! A geometry as every format takes it: a flat list of parts, with float vertices and only the
//! arcs that the format has.

use super::arcs::{Arcs, chord_tolerance, fit_tolerance};
use super::encoder::Geometry;
use crate::data::{Note, Notes};
use std::borrow::Cow;
use std::io::{self, ErrorKind};
use toleft::topology::{self, Chain};
use toleft::{Curve, Leg, Point, Sign, orient2d};

pub enum Part<'a> {
    Point(Point),
    Line(Contour<'a>),
    /// A shell and then its holes, each closed.
    Polygon(Vec<Contour<'a>>),
}

/// A line or a ring.
pub enum Contour<'a> {
    /// Two or more points.
    Straight(Cow<'a, [Point]>),
    /// A start, and steps of which one or more is curved.
    Curved(Point, Vec<Step>),
    /// A whole circle or ellipse, which runs clockwise if it is a hole.
    Whole(Box<Leg>),
}

pub struct Step {
    pub end: Point,
    /// `None` for a segment.
    pub arc: Option<Leg>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Line,
    Shell,
    Hole,
}

impl<'a> Part<'a> {
    pub fn contours(&self) -> &[Contour<'a>] {
        match self {
            Self::Point(_) => &[],
            Self::Line(line) => std::slice::from_ref(line),
            Self::Polygon(rings) => rings,
        }
    }
}

/// The rounded point of an arc at a parameter from 0 to 1.
pub fn point_at(arc: &Leg, t: f64) -> Point {
    arc.point_at(t).expect("an arc has every parameter from 0 to 1").point()
}

/// Whether the rounded middle of an arc is still on the side of the chord that its bulge says.
pub fn is_bent(start: Point, middle: Point, end: Point, bulge: f64) -> bool {
    orient2d(start, middle, end) == Some(if bulge > 0.0 { Sign::Positive } else { Sign::Negative })
}

pub fn invalid(fault: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> io::Error {
    io::Error::new(ErrorKind::InvalidInput, fault)
}

/// The geometries within `geometry` that are not collections, in order.
pub fn members(geometry: &topology::Geometry) -> impl Iterator<Item = &topology::Geometry> {
    let (mut next, mut pending) = (Some(geometry), Vec::new());
    std::iter::from_fn(move || {
        loop {
            match next.take().or_else(|| pending.pop())? {
                topology::Geometry::Collection(members) => pending.extend(members.iter().rev()),
                member => return Some(member),
            }
        }
    })
}

/// Takes geometries apart for one format.
pub struct Converter<'n> {
    pub arcs: Arcs,
    /// If it is given, every arc becomes chords within this distance.
    pub flatten: Option<f64>,
    pub notes: &'n mut Notes,
}

impl Converter<'_> {
    pub fn parts<'a>(&mut self, geometry: Geometry<'a>) -> io::Result<Vec<Part<'a>>> {
        let geometry = match geometry {
            Geometry::Null | Geometry::Unbounded(_) => return Ok(Vec::new()),
            Geometry::Point(at) => return Ok(vec![point(at)?]),
            Geometry::Line(points) => return Ok(vec![Part::Line(straight(points, Role::Line)?)]),
            Geometry::Triangle(&[a, b, c]) => {
                let ring = [a, b, c, a].map(|corner| Point::new(corner.x, corner.y));
                ring.iter().try_for_each(|&at| point(at).map(drop))?;
                return Ok(vec![Part::Polygon(vec![Contour::Straight(ring.to_vec().into())])]);
            }
            Geometry::Any(geometry) => geometry,
        };
        let mut parts = Vec::new();
        for member in members(geometry) {
            match member {
                topology::Geometry::Points(points) => {
                    points.iter().try_for_each(|&at| point(at).map(|part| parts.push(part)))?
                }
                topology::Geometry::Lines(lines) => {
                    for line in lines {
                        parts.extend(self.contours(line, Role::Line)?.into_iter().map(Part::Line));
                    }
                }
                topology::Geometry::Ring(ring) => {
                    parts.extend(self.contours(ring, Role::Shell)?.into_iter().map(Part::Line))
                }
                topology::Geometry::Polygons(polygons) => {
                    for rings in polygons {
                        parts.extend(self.polygon(rings)?);
                    }
                }
                _ => return Err(invalid("this type of geometry is not written")),
            }
        }
        Ok(parts)
    }

    /// `None` if the polygon is empty.
    fn polygon<'a>(&mut self, rings: &'a [Chain]) -> io::Result<Option<Part<'a>>> {
        let mut contours = Vec::new();
        for (index, ring) in rings.iter().enumerate() {
            contours
                .extend(self.contours(ring, if index == 0 { Role::Shell } else { Role::Hole })?);
        }
        Ok((!contours.is_empty()).then_some(Part::Polygon(contours)))
    }

    /// One contour, unless the chain is empty or a group.
    fn contours<'a>(&mut self, chain: &'a Chain, role: Role) -> io::Result<Vec<Contour<'a>>> {
        match (chain.curve(), chain.points()) {
            (Some(curve), _) => curve.parts().iter().map(|part| self.curved(part, role)).collect(),
            (None, None | Some([])) => Ok(Vec::new()),
            (None, Some(points)) => Ok(vec![straight(points, role)?]),
        }
    }

    fn curved(&mut self, curve: &Curve, role: Role) -> io::Result<Contour<'static>> {
        let (mut start, mut steps) = (None, Vec::new());
        for mut leg in curve.rounded().map_err(invalid)?.legs() {
            let is_whole = leg.is_curved() && leg.start().is_none();
            if is_whole && leg.is_counter_clockwise() == (role == Role::Hole) {
                leg = leg.reversed();
            }
            if let Some(tolerance) = self.chord_tolerance(&leg) {
                let points = leg.flatten(tolerance).map_err(invalid)?;
                start.get_or_insert(points[0]);
                steps.extend(points[1..].iter().map(|&end| Step { end, arc: None }));
            } else if is_whole {
                return Ok(Contour::Whole(Box::new(leg)));
            } else {
                start.get_or_insert(ends(&leg)?[0]);
                self.add_steps(leg, &mut steps)?;
            }
        }
        let start = start.ok_or_else(|| invalid("a curve has no legs"))?;
        if role != Role::Line && steps.last().is_some_and(|last| last.end != start) {
            steps.push(Step { end: start, arc: None });
        }
        Ok(if steps.iter().any(|step| step.arc.is_some()) {
            Contour::Curved(start, steps)
        } else {
            Contour::Straight(
                [start].into_iter().chain(steps.iter().map(|step| step.end)).collect(),
            )
        })
    }

    /// `None` unless the leg is to be flattened.
    fn chord_tolerance(&mut self, leg: &Leg) -> Option<f64> {
        if self.flatten.is_some() {
            return self.flatten.filter(|_| leg.is_curved());
        }
        self.arcs.flattens(leg).then(|| {
            self.notes.add(Note::ArcFlattened, 1);
            chord_tolerance(leg)
        })
    }

    fn add_steps(&mut self, leg: Leg, steps: &mut Vec<Step>) -> io::Result<()> {
        let mut add = |leg: Leg| {
            let end = ends(&leg)?[1];
            steps.push(Step { end, arc: leg.is_curved().then_some(leg) });
            Ok(())
        };
        if !self.arcs.fits(&leg) {
            return add(leg);
        }
        self.notes.add(Note::ArcFitted, 1);
        leg.fit_arcs(fit_tolerance(&leg)).map_err(invalid)?.legs().try_for_each(add)
    }
}

fn ends(leg: &Leg) -> io::Result<[Point; 2]> {
    let (start, end) = leg.start().zip(leg.end()).ok_or_else(|| invalid("a line has no end"))?;
    Ok([start.point(), end.point()])
}

fn require_finite(points: &[Point]) -> io::Result<()> {
    let are_finite = points.iter().all(|point| point.is_finite());
    if are_finite { Ok(()) } else { Err(invalid("a coordinate is not finite")) }
}

fn point(point: Point) -> io::Result<Part<'static>> {
    require_finite(&[point]).map(|()| Part::Point(point))
}

pub fn straight(points: &[Point], role: Role) -> io::Result<Contour<'_>> {
    require_finite(points)?;
    match points {
        [] | [_] => Err(invalid("a line needs two or more points")),
        [first, .., last] if role != Role::Line && first != last => {
            Ok(Contour::Straight(points.iter().chain([first]).copied().collect()))
        }
        _ => Ok(Contour::Straight(points.into())),
    }
}
