//! One row of a result, with each vertex and arc rounded on its own.

use super::clearance::{Corner, Sides};
use crate::error::Error;
use crate::number::{Interval, Ring, TINY, Vec2, climb, power_of_two};
use crate::planar::conic::ConicDef;
use crate::planar::{
    Chain, Contour, ContourKind, Curve, ExactPoint, Geometry, Outline, Run, Subcurve, Tolerance,
    View, between, dot, geometry,
};
use crate::point::Point;
use crate::region::error::RegionError;
use crate::region::label::{Input, Labelled};
use crate::region::measure;
use crate::region::rules::Fill;
use crate::search::Controls;

#[derive(Default)]
pub(crate) struct Draft {
    /// The parts of its area that are straight. These are mended.
    pub(super) areas: Outline,
    /// The parts that have arcs, and the lines and points.
    pub(super) others: Outline,
    /// Whether its area has a face in common with that of another row.
    pub(super) overlaps: bool,
    /// Whether rounding may have made `areas` invalid, alone or among the other rows.
    pub(super) is_suspect: bool,
    /// A bound on how far any vertex has moved.
    pub(super) drift: f64,
    /// How many contours of `others` have collapsed.
    pub(super) lost: usize,
}

/// A bound on the distance to a point from any that rounds to it: half an ulp along each axis.
#[inline]
pub(super) fn rounding_reach(point: Point) -> f64 {
    let size = point.x.abs().max(point.y.abs());
    // Three quarters is a little over √2/2. The smallest float stands in for what would underflow.
    (0.75 * (size.next_up().min(f64::MAX) - size).max(size - size.next_down())).max(0f64.next_up())
}

impl Draft {
    pub(super) fn of(
        exact: Outline,
        flatten: Option<Tolerance>,
        overlaps: bool,
    ) -> Result<Self, RegionError> {
        let ends = exact.subcurves().flat_map(|leg| leg.start.iter().chain(&leg.end));
        let reaches = ends.filter(|end| !end.is_float()).map(|end| rounding_reach(end.point()));
        let is_suspect = exact.subcurves().next().is_some();
        let mut draft =
            Self { overlaps, is_suspect, drift: reaches.fold(0.0, f64::max), ..Self::default() };
        if exact.is_straight() && exact.contours().all(|contour| contour.kind.is_ring()) {
            return Ok(Self { areas: exact.into_chords(), ..draft });
        }
        for part in exact.parts() {
            let mut rounded = Outline::default();
            for contour in part.clone() {
                add_rounded(&mut rounded, contour, flatten).map_err(|error| match error {
                    Error::NotFinite => RegionError::OutOfRange,
                    _ => RegionError::TooManyChords,
                })?;
            }
            let is_area = rounded.contour(0).kind == ContourKind::Shell;
            if !(is_area && rounded.is_straight() || rounded.contours().all(has_survived)) {
                let has_shell = has_survived(rounded.contour(0));
                let kept: Outline =
                    rounded.contours().filter(|&it| has_shell && has_survived(it)).collect();
                draft.lost += rounded.contours().len() - kept.contours().len();
                rounded = kept;
            }
            let is_mended = is_area && rounded.is_straight();
            if is_mended { draft.areas.append(rounded) } else { draft.others.append(rounded) }
        }
        Ok(draft)
    }

    /// `None` if nothing is left.
    pub(super) fn into_geometry(self) -> Option<Geometry> {
        let (mut polygons, mut lines, mut points) = (Vec::new(), Vec::new(), Vec::new());
        for mut part in self.areas.parts().chain(self.others.parts()).map(Iterator::peekable) {
            match *part.peek()? {
                Contour { kind: ContourKind::Point, points: &[point], .. } => points.push(point),
                Contour { kind: ContourKind::Line, points, .. } if points.len() < 2 => {}
                line @ Contour { kind: ContourKind::Line, .. } => lines.push(chain_of(line)),
                _ => polygons.push(part.map(chain_of).collect()),
            }
        }
        geometry_of(polygons, lines, points)
    }
}

/// The simplest geometry that holds them all; `None` if there are none.
#[inline]
pub(super) fn geometry_of(
    polygons: Vec<Vec<geometry::Chain>>,
    lines: Vec<geometry::Chain>,
    points: Vec<Point>,
) -> Option<Geometry> {
    let mut members = [
        (!polygons.is_empty()).then_some(Geometry::Polygons(polygons)),
        (!lines.is_empty()).then_some(Geometry::Lines(lines)),
        (!points.is_empty()).then_some(Geometry::Points(points)),
    ]
    .into_iter()
    .flatten();
    Some(match (members.next()?, members.next()) {
        (alone, None) => alone,
        (first, Some(second)) => {
            Geometry::Collection([first, second].into_iter().chain(members).collect())
        }
    })
}

/// Whether a straight region is [sure](super::clearance) to be valid once its vertices are rounded.
pub(super) fn stays_valid(exact: &Outline) -> bool {
    let (mut sides, mut corners, mut numbers) = (Sides::default(), Vec::new(), 0..);
    for ring in exact.contours() {
        corners.clear();
        for run in ring.runs() {
            match run {
                Run::Floats(points) => {
                    corners.extend(points[1..].iter().map(|&point| Corner::new(point, None)))
                }
                Run::Subcurve(leg) => corners.extend(leg.end.iter().map(|end| {
                    Corner::new(end.point(), numbers.next().filter(|_| !end.is_float()))
                })),
                Run::Segment(_) => unreachable!("only a path has such legs"),
            }
        }
        corners.extend(corners.first().copied());
        sides.add_path(&corners);
    }
    sides.doubts().is_empty()
}

fn add_rounded(
    rounded: &mut Outline,
    contour: Contour<'_>,
    flatten: Option<Tolerance>,
) -> Result<(), Error> {
    let mut start = Some(contour.points[0]);
    for run in contour.runs() {
        let chords;
        let (points, legs) = match (run, flatten) {
            (Run::Floats(points), _) => (points, Vec::new()),
            (Run::Subcurve(leg), Some(tolerance)) => {
                chords = leg.flatten(tolerance.distance())?;
                (&chords[..], Vec::new())
            }
            (Run::Subcurve(leg), None) => (&[][..], leg.rounded()?),
            (Run::Segment(_), _) => unreachable!("only a path has such legs"),
        };
        // The chords of a whole conic start at a point of their own choosing.
        if let Some(start) = start.take() {
            rounded.start_at(points.first().copied().unwrap_or(start));
        }
        points.iter().for_each(|&point| rounded.line_to(point));
        legs.into_iter().for_each(|leg| rounded.follow(leg));
    }
    start.into_iter().for_each(|point| rounded.start_at(point));
    rounded.finish(contour.kind);
    Ok(())
}

/// Whether a rounded contour is still what it was: a line with some length, or a ring that runs its
/// own way around some area.
fn has_survived(contour: Contour<'_>) -> bool {
    let (fill, way) = match contour.kind {
        ContourKind::Point => return true,
        _ if contour.points.len() < 2 => return false,
        ContourKind::Line => return true,
        ContourKind::Shell => (Fill::Positive, 1),
        ContourKind::Hole => (Fill::Negative, -1),
    };
    if contour.is_plain() {
        let sign = climb!(|N| {
            measure::twice_area_of_chords::<N>([contour].into_iter(), |point| {
                Vec2::of(point.point())
            })
            .certain_sign()
        });
        return sign as i8 == way;
    }
    // An area far above its own error settles it. Only a sliver has to be arranged.
    let chords: Interval =
        measure::twice_area_of_chords([contour].into_iter(), |point| Vec2::of(point.point()));
    let lenses =
        contour.runs().map(|run| if let Run::Subcurve(leg) = run { lens_bound(leg) } else { 0.0 });
    if f64::from(way) * chords.value > chords.error() + 2.0 * lenses.sum::<f64>() {
        return true;
    }
    let (mut area, mut size) = (chords.value / 2.0, chords.value.abs());
    for leg in contour.runs() {
        let lens = if let Run::Subcurve(leg) = leg { leg.chord_area() } else { 0.0 };
        (area, size) = (area + lens, size + lens.abs());
    }
    // Each lens is off by less than 2^-46 of itself, and each addition by 2^-53 of `size` at most.
    let error = chords.error() + size * power_of_two(-45) * contour.points.len() as f64;
    if area.is_normal() && f64::from(way) * area > error {
        return true;
    }
    let outline: Outline = [contour].into_iter().collect();
    let mut input = Input::default();
    input.add_rings(View::Outline(&outline), fill).is_ok()
        && Labelled::of(input, &mut Controls::default())
            .is_ok_and(|labelled| !labelled.select(|covering| !covering.is_empty()).is_empty())
}

/// At least twice the area between an arc and its chord, but for rounding; infinite unless that is plain
/// to see. Up to a half circle, an arc stays in the rectangle of its chord and its sagitta.
fn lens_bound(leg: &Subcurve) -> f64 {
    let ends = leg.counter_clockwise_ends().map(|ends| ends.map(ExactPoint::point));
    match leg.conic().map(|conic| &conic.form) {
        Some(&ConicDef::Bulge { ends: [from, to], bulge })
            if bulge.abs() <= 1.0
                && ends == Some(if bulge > 0.0 { [from, to] } else { [to, from] }) =>
        {
            dot(between(from, to), between(from, to)) * bulge.abs() + TINY
        }
        _ => f64::INFINITY,
    }
}

fn chain_of(contour: Contour<'_>) -> geometry::Chain {
    if contour.is_plain() {
        contour.points.to_vec().into()
    } else {
        Curve::of_legs(Chain::Contour(contour).legs()).into()
    }
}
