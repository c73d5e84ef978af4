//! From features and regions to the pieces of an arrangement, each with what it stands for.

use super::pooling::Pool;
use super::source::{Role, Source};
use crate::error::Error;
use crate::pieces::Pieces;
use crate::planar::geometry::{self, Geometry};
use crate::planar::{
    Aabb, Chain, Contour, End, ExactPoint, Outline, Run, Shape, Subcurve, Support, SupportLine,
    View,
};
use crate::point::Point;
use crate::region::error::RegionError;
use crate::region::rules::Fill;
use crate::search::{CurveId, Layer};
use crate::util::hash::WordMap;
use std::borrow::Cow;
use std::cell::LazyCell;

#[derive(Default)]
pub(crate) struct Input {
    pub(super) pieces: Pieces,
    /// By curve of `pieces`. Features ascend.
    pub sources: Vec<Source>,
    /// The features that have a ring which was not closed, or holes but no shell.
    pub(super) invalid: Vec<u32>,
}

/// What is taken from a feature.
#[derive(Clone, Copy)]
pub(crate) enum Reading {
    Areas,
    /// Its areas, lines and points.
    Whole,
    /// Its rings and lines, all as lines.
    Outlines,
    /// Its rings, lines and points, all as lines. Rays and unbounded lines are cut off outside this box.
    Knives(Option<Aabb>),
}

/// Why a feature was refused.
#[derive(Clone, Copy)]
pub(crate) enum Fault {
    NotFinite,
    Unbounded,
}

impl Fault {
    /// The error that names the feature.
    pub fn blame(self, layer: Layer, index: usize) -> RegionError {
        match self {
            Self::NotFinite => RegionError::NotFinite(CurveId::new(layer, index)),
            Self::Unbounded => RegionError::Unbounded(CurveId::new(layer, index)),
        }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::NotFinite => Self::NotFinite,
            Fault::Unbounded => Self::Endless,
        }
    }
}

impl Input {
    /// An operand for each outline: what its rings wind around counter-clockwise.
    pub fn of_outlines<'a>(outlines: impl Iterator<Item = &'a Outline> + Clone) -> Self {
        Self::of_outlines_near(outlines, &[])
    }

    /// [`Self::of_outlines`], less the straight rings that miss any of `windows`, and so wind around
    /// nothing that is in them all. Rounding is monotone, so rounded boxes can tell.
    pub fn of_outlines_near<'a>(
        outlines: impl Iterator<Item = &'a Outline> + Clone,
        windows: &[Aabb],
    ) -> Self {
        let is_near = |ring: &Contour<'_>| {
            let bounds =
                LazyCell::new(|| Aabb::around(ring.points[0], ring.points.iter().copied()));
            let is_curved = |run| matches!(run, Run::Subcurve(leg) if leg.conic().is_some());
            windows.iter().all(|window| window.meets(&bounds)) || ring.runs().any(is_curved)
        };
        let mut input = Self::default();
        input.pieces.all.reserve(outlines.clone().map(|outline| outline.points().len()).sum());
        for (number, outline) in (0..).zip(outlines) {
            let rings = outline.contours().filter(|ring| ring.points.len() > 1 && is_near(ring));
            rings.for_each(|ring| input.pieces.add_chain(&Chain::Contour(ring)));
            input.finish(Source {
                feature: number,
                operand: number,
                role: Role::Rings(Fill::Positive),
            });
        }
        input
    }

    /// Adds the one operand: what a curve encloses once its chains are closed.
    pub fn add_rings(&mut self, curve: View<'_>, fill: Fill) -> Result<(), Fault> {
        curve.chains().try_for_each(|chain| self.add_ring(&chain))?;
        self.finish(Source { feature: 0, operand: 0, role: Role::Rings(fill) });
        self.require_bounded(0)
    }

    /// Adds a feature, given its own number and that of its operand. With `fill`, its rings and
    /// closed lines enclose one area under that rule.
    pub fn add_feature(
        &mut self,
        geometry: &Geometry,
        numbers: [usize; 2],
        reading: Reading,
        fill: Option<Fill>,
    ) -> Result<(), Fault> {
        if !geometry.is_finite() {
            return Err(Fault::NotFinite);
        }
        let (first, line) = (self.pieces.all.len(), Source::new(numbers, Role::Line));
        let fill = fill.filter(|_| matches!(reading, Reading::Areas | Reading::Whole));
        if let Some(fill) = fill {
            self.add_closed_chains(geometry)?;
            if self.pieces.all.len() > first {
                self.finish(Source { role: Role::Rings(fill), ..line });
            }
        }
        self.add_parts(geometry, line, reading, fill.is_some())?;
        self.require_bounded(first)
    }

    /// Adds the areas of features that are numbered from `first`, where only the union of each
    /// operand matters. Borders within an operand may be [left out](super::pooling). An error has the
    /// index of its feature.
    pub fn add_united(
        &mut self,
        features: &[Geometry],
        first: usize,
        operand: impl Fn(usize) -> usize,
        fill: Option<Fill>,
    ) -> Result<(), (Fault, usize)> {
        let pools = fill.is_none() && features.len() > 1;
        let pool = if pools { Pool::of(features, &operand) } else { Pool::default() };
        // What is left of a ring is open. It closes with the others of its operand, as one curve.
        let mut curves = WordMap::default();
        for (index, feature) in features.iter().enumerate() {
            let numbers = [first + index, operand(index)];
            let Some(lines) = pool.remains(index) else {
                let added = self.add_feature(feature, numbers, Reading::Areas, fill);
                added.map_err(|fault| (fault, index))?;
                continue;
            };
            let before = self.pieces.all.len();
            lines.for_each(|line| self.pieces.add_chain(&Chain::Floats(&line)));
            for piece in &mut self.pieces.all[before..] {
                piece.curve = *curves.entry(numbers[1]).or_insert(piece.curve);
            }
            self.finish(Source::new(numbers, Role::Rings(Fill::Positive)));
        }
        Ok(())
    }

    /// Holds every exact point so far.
    pub fn bounds(&self) -> Option<Aabb> {
        let Aabb { min, max } = self.pieces.bounds_from(0)?;
        let outward = |corner: Point, step: fn(f64) -> f64| {
            Point::from(
                [corner.x, corner.y].map(|value| step(value).clamp(f64::MIN, f64::MAX) + 0.0),
            )
        };
        Some(Aabb { min: outward(min, f64::next_down), max: outward(max, f64::next_up) })
    }

    /// Adds every ring and closed line to the curve that is under way.
    fn add_closed_chains(&mut self, geometry: &Geometry) -> Result<(), Fault> {
        match geometry {
            Geometry::Points(_) => Ok(()),
            Geometry::Lines(lines) => lines
                .iter()
                .flat_map(chains)
                .filter(is_loop)
                .try_for_each(|line| self.add_ring(&line)),
            Geometry::Ring(ring) => chains(ring).try_for_each(|ring| self.add_ring(&ring)),
            Geometry::Polygons(polygons) => {
                polygons.iter().flatten().flat_map(chains).try_for_each(|ring| self.add_ring(&ring))
            }
            Geometry::Collection(members) => {
                members.iter().try_for_each(|member| self.add_closed_chains(member))
            }
        }
    }

    /// Adds a curve for each ring, line and point, but for those that have been filled.
    fn add_parts(
        &mut self,
        geometry: &Geometry,
        line: Source,
        reading: Reading,
        is_filled: bool,
    ) -> Result<(), Fault> {
        match (geometry, reading) {
            (Geometry::Collection(members), _) => {
                members
                    .iter()
                    .try_for_each(|member| self.add_parts(member, line, reading, is_filled))?;
            }
            (Geometry::Polygons(_) | Geometry::Ring(_), _) if is_filled => {}
            (Geometry::Polygons(polygons), Reading::Areas | Reading::Whole) => {
                polygons.iter().try_for_each(|rings| self.add_polygon(rings, line))?;
            }
            (Geometry::Polygons(polygons), Reading::Outlines | Reading::Knives(_)) => {
                for ring in polygons.iter().flatten().flat_map(chains) {
                    self.add_ring(&ring)?;
                    self.finish(line);
                }
            }
            (_, Reading::Areas) | (Geometry::Points(_), Reading::Outlines) => {}
            (Geometry::Points(points), _) => {
                for &point in points {
                    self.add_line(&Chain::Floats(&[point; 2]), line, reading);
                }
            }
            (Geometry::Lines(lines), _) => {
                let open =
                    lines.iter().flat_map(chains).filter(|chain| !(is_filled && is_loop(chain)));
                open.for_each(|chain| self.add_line(&chain, line, reading));
            }
            (Geometry::Ring(ring), _) => {
                chains(ring).for_each(|chain| self.add_line(&chain, line, reading))
            }
        }
        Ok(())
    }

    fn add_polygon(&mut self, rings: &[geometry::Chain], source: Source) -> Result<(), Fault> {
        let mut role = Role::Shell;
        for (index, ring) in rings.iter().enumerate() {
            let (first, curve) = (self.pieces.all.len(), self.pieces.curves);
            for chain in chains(ring) {
                // The holes of an empty shell are areas of their own.
                if !chain.is_closed() || (index > 0 && role == Role::Shell) {
                    self.invalid.push(source.feature);
                }
                self.add_ring(&chain)?;
            }
            if self.pieces.all.len() > first {
                self.finish(Source { role, ..source });
                role = if index == 0 { Role::Hole { shell: curve } } else { role };
            }
        }
        Ok(())
    }

    /// Adds a chain to the curve that is under way, closed by a segment if it is open.
    fn add_ring(&mut self, chain: &Chain<'_>) -> Result<(), Fault> {
        self.pieces.add_chain(chain);
        if !chain.is_closed() {
            let (first, last) = (chain.leg(0), chain.leg(chain.leg_count() - 1));
            let (start, end) = first.start.zip(last.end).ok_or(Fault::Unbounded)?;
            self.pieces
                .add_chain(&Chain::Subcurves(Cow::Owned(vec![Subcurve::segment(end, start)])));
        }
        Ok(())
    }

    fn add_line(&mut self, chain: &Chain<'_>, source: Source, reading: Reading) {
        match (chain.runs().next(), reading) {
            (Some(Run::Subcurve(leg)), Reading::Knives(reach)) if !leg.is_bounded() => {
                let Some(leg) = reach.and_then(|reach| cut_off(leg, reach)) else { return };
                self.pieces.add_chain(&Chain::Subcurves(Cow::Owned(vec![leg])));
            }
            _ => self.pieces.add_chain(chain),
        }
        self.finish(source);
    }

    /// Ends the curve that is under way.
    fn finish(&mut self, source: Source) {
        self.sources.push(source);
        self.pieces.curves = self.pieces.curves.checked_add(1).expect("fewer than 2^32 curves");
    }

    fn require_bounded(&self, first_piece: usize) -> Result<(), Fault> {
        let mut pieces = self.pieces.all[first_piece..].iter();
        let is_bounded = self.pieces.are_all_plain()
            || pieces.all(|piece| piece.corners.start.is_finite() && piece.corners.end.is_finite());
        if is_bounded { Ok(()) } else { Err(Fault::Unbounded) }
    }
}

/// None if it is empty, and more than one only for a group of curves.
fn chains(chain: &geometry::Chain) -> impl Iterator<Item = Chain<'_>> {
    let floats = chain.points().filter(|points| !points.is_empty()).map(|points| match points {
        &[point] => {
            let point = ExactPoint::float(point);
            Chain::Subcurves(Cow::Owned(vec![Subcurve::segment(point.clone(), point)]))
        }
        _ => Chain::Floats(points),
    });
    floats.into_iter().chain(chain.curve().into_iter().flat_map(|curve| curve.view().chains()))
}

/// Whether a line is closed, and is more than a point.
fn is_loop(chain: &Chain<'_>) -> bool {
    let is_point = match chain.runs().next() {
        Some(Run::Floats(points)) => points.iter().all(|&point| point == points[0]),
        _ => chain.leg_count() == 1 && chain.leg(0).conic().is_none(),
    };
    chain.is_closed() && !is_point
}

/// A bounded part of a ray or a line that has all its points in `reach`; `None` if it has none there.
fn cut_off(leg: &Subcurve, reach: Aabb) -> Option<Subcurve> {
    let Support::Line(line) = &leg.support else { return None };
    // Where it crosses each side's line. The middle two of four, or both of two, bound its part in the box.
    let corners = [reach.min, reach.max];
    let sides = corners.into_iter().flat_map(|Point { x, y }| [[1.0, 0.0, -x], [0.0, 1.0, -y]]);
    let sides = sides.map(|side| Support::Line(SupportLine::Implicit(side)));
    let crossings =
        sides.flat_map(|side| Support::Line(line.clone()).intersection(&side)).flatten();
    let mut stops: Vec<_> = crossings.map(|(point, _)| point).collect();
    stops.sort_by(|a, b| leg.order_along(a, b));
    let middle = stops.len() / 2;
    let [start, end] = End::BOTH.map(|end| {
        let stop = &stops[end.pick(middle - 1, middle)];
        leg.at(end)
            .filter(|own| leg.order_along(own, stop).is_gt() == (end == End::Start))
            .unwrap_or(stop)
    });
    let is_inside = [start, end].iter().all(|end| reach.contains(end.point()));
    (is_inside && leg.order_along(start, end).is_lt()).then(|| leg.between(start, end))
}
