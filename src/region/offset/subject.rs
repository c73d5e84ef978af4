//! What is offset, and the steps from it to the exact boundary of the result.

use super::floats::{Fit, FloatCurves, is_closed};
use super::miters::Miters;
use super::nearest::SpanTree;
use super::parallel::lines_beside;
use super::raw::Raw;
use super::scale::{NEGLIGIBLE, PROBE, SPECK, Scale, scaled};
use super::style::{Cap, Join, OffsetStyle, Side};
use super::{faces, prune, specks};
use crate::arrangement::{HalfEdgeId, Move};
use crate::planar::{ContourKind, Outline, Shape, View};
use crate::point::Location;
use crate::region::error::RegionError;
use crate::region::set::Region;
use crate::region::trace::Tracer;
use crate::search::Controls;

/// An area, with lines and points.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub area: Option<&'a Region>,
    pub lines: View<'a>,
}

/// A subject in floats, scaled for one distance.
struct Prepared<'a> {
    area: Option<&'a Region>,
    /// They are reversed if the area shrinks.
    rings: FloatCurves,
    lines: FloatCurves,
    shrinks: bool,
    distance: f64,
    scale: Scale,
    style: OffsetStyle,
}

/// Up to this many legs, a raw contour with miters is arranged whole. It cannot cross itself often,
/// and its crossings then come out of the very legs that were drawn.
const FEW_LEGS: usize = 128;

impl<'a> Subject<'a> {
    /// The boundary of the offset.
    pub fn offset(
        self,
        distance: f64,
        style: OffsetStyle,
        controls: &mut Controls<'_>,
    ) -> Result<Outline, RegionError> {
        let lines = if distance > 0.0 { self.lines } else { View::Group(&[]) };
        let Some(prepared) = Self { lines, ..self }.prepare(distance, style)? else {
            return Ok(self.area.map(Region::outline).cloned().unwrap_or_default());
        };
        prepared.run(None, controls)
    }

    /// The parts of the boundary of the lines' offset that are along one side of them.
    pub fn parallel(
        lines: View<'a>,
        distance: f64,
        side: Side,
        style: OffsetStyle,
        controls: &mut Controls<'_>,
    ) -> Result<Outline, RegionError> {
        let side = if distance < 0.0 { side.other() } else { side };
        let style = style.cap(if style.join == Join::Round { Cap::Round } else { Cap::Flat });
        let Some(prepared) = Self { area: None, lines }.prepare(distance.abs(), style)? else {
            let mut outline = Outline::default();
            for chain in lines.chains() {
                let mut legs = chain.legs().filter(|leg| !leg.is_point()).peekable();
                if legs.peek().is_some() {
                    outline.add_legs(ContourKind::Line, legs);
                }
            }
            return Ok(outline);
        };
        prepared.run(Some(side), controls)
    }

    /// `None` if the distance is too small to matter.
    fn prepare(
        self,
        distance: f64,
        style: OffsetStyle,
    ) -> Result<Option<Prepared<'a>>, RegionError> {
        if !distance.is_finite() {
            return Err(RegionError::DistanceNotFinite);
        }
        let (shrinks, distance) = (distance < 0.0, distance.abs());
        let fit = Fit { asked: style.fit, ..Fit::DEFAULT };
        let lines = FloatCurves::of(self.lines, fit)?;
        let area = self.area.filter(|area| !area.is_empty() && distance > 0.0);
        // A probe is located in the exact area, and must be on the same side of the fitted one.
        let rings =
            area.map(|area| FloatCurves::of(area.view(), Fit { coarsest: distance / 4.0, ..fit }));
        let rings = rings.transpose()?.unwrap_or_default();
        let scale = Scale::of(rings.size()?.max(lines.size()?) + distance);
        let [rings, lines] = [rings, lines].map(|curves| curves.scaled(scale.inverse).simplified());
        let rings = if shrinks { rings.reversed() } else { rings };
        let distance = distance * scale.inverse;
        Ok((distance > NEGLIGIBLE).then_some(Prepared {
            area,
            rings,
            lines,
            shrinks,
            distance,
            scale,
            style,
        }))
    }
}

impl Prepared<'_> {
    fn run(&self, side: Option<Side>, controls: &mut Controls<'_>) -> Result<Outline, RegionError> {
        let has_caps = !self.lines.chains.iter().all(|line| is_closed(line))
            || self.lines.circles.iter().any(|circle| circle.radius == 0.0);
        let style = if has_caps { self.style } else { self.style.cap(Cap::Round) };
        let legs: usize = self.rings.chains.iter().chain(&self.lines.chains).map(Vec::len).sum();
        let prunes = style.is_round() || (style.can_be_pruned() && legs > FEW_LEGS);
        let tree = prunes.then(|| SpanTree::new(&[&self.rings, &self.lines]));
        let result = self.attempt(self.distance, side, tree.as_ref(), controls)?;
        // The first attempt is kept if it can be, since a drawing in round numbers then stays so.
        if specks::has_specks(&result, self.scale)? {
            return self.attempt(self.distance + SPECK, side, tree.as_ref(), controls);
        }
        Ok(result)
    }

    /// `input` is given if the raw contours are to be pruned.
    fn attempt(
        &self,
        distance: f64,
        side: Option<Side>,
        input: Option<&SpanTree>,
        controls: &mut Controls<'_>,
    ) -> Result<Outline, RegionError> {
        let mut raw = Raw::new(distance, self.style, side);
        raw.add_area(&self.rings);
        raw.add_lines(&self.lines);
        let mut strokes = [raw.beside, raw.rest];
        if let Some(input) = input {
            for strokes in &mut strokes {
                *strokes = prune::prune(strokes, input, distance, &controls.runner)?;
            }
        }
        let arrangement = faces::arrange(strokes, self.scale, controls)?;
        let covered = match input {
            None => faces::covered_by_winding(&arrangement, self.shrinks),
            Some(input) => {
                let miters = Miters::new(&raw.miters);
                faces::covered_by_probes(&arrangement, self.shrinks, self.scale, |point| {
                    let clear = if self.shrinks { Location::Inside } else { Location::Outside };
                    input.nearest(point, distance + PROBE / 2.0).is_none()
                        && !miters.come_within(point, PROBE / 2.0)
                        && self
                            .area
                            .is_none_or(|area| area.locate(scaled(point, self.scale.unit)) == clear)
                })
            }
        };
        controls.runner.check()?;

        let is_inside = |half| covered[arrangement.left_of(half) as usize] != self.shrinks;
        let mut tracer = Tracer::new(&arrangement);
        if let Some(side) = side {
            let bounds = |half: HalfEdgeId| is_inside(half) && !is_inside(half.twin());
            lines_beside(&arrangement, side, bounds).iter().for_each(|line| tracer.add_line(line));
        } else {
            let entrances = arrangement.tour().filter_map(|step| match step {
                Move::Enter(half) if is_inside(half) => Some(half),
                _ => None,
            });
            tracer.add_area(&entrances.collect::<Vec<_>>());
        }
        Ok(tracer.outline(0..tracer.len()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Curve, Fill, Path};

    /// A wandering line on a coarse lattice or off it, with some arcs.
    fn scribble(rng: &mut fastrand::Rng, is_coarse: bool) -> Curve {
        let (mut path, mut at) = (Path::new([0.0; 2]).unwrap(), [0.0; 2]);
        for _ in 0..rng.usize(1..14) {
            let mut step =
                || if is_coarse { f64::from(rng.i8(-2..=2)) } else { 4.0 * rng.f64() - 2.0 };
            let (next, bulge) = (at.map(|value| value + step()), step() / 4.0);
            if std::mem::replace(&mut at, next) != next {
                path = path.bulge_to(at, if rng.u8(..4) == 0 { bulge } else { 0.0 }).unwrap();
            }
        }
        path.into()
    }

    #[test]
    fn pruning_changes_no_mitered_offset() {
        let mut rng = fastrand::Rng::with_seed(1);
        for case in 0..120 {
            let curve = scribble(&mut rng, case % 2 == 0);
            let area = Region::new(&curve, Fill::EvenOdd).unwrap();
            let (subject, way) = match case % 3 {
                0 => (Subject { area: None, lines: curve.view() }, 1.0),
                way => {
                    (Subject { area: Some(&area), lines: View::Group(&[]) }, [0.0, 1.0, -0.25][way])
                }
            };
            let style = OffsetStyle::default().join(Join::Miter).cap(Cap::Square);
            let style = style.miter_limit([1.0, 2.0, 8.0][rng.usize(..3)]).unwrap();
            let distance = way * [0.25, 0.5, 1.0, 2.3][rng.usize(..4)];
            let Some(prepared) = subject.prepare(distance, style).unwrap() else { continue };
            let tree = SpanTree::new(&[&prepared.rings, &prepared.lines]);
            let [whole, pruned] = [None, Some(&tree)].map(|tree| {
                let outline =
                    prepared.attempt(prepared.distance, None, tree, &mut Controls::default());
                crate::region::area(&outline.unwrap())
            });
            assert!((whole - pruned).abs() < 1e-9, "case {case}: {whole} and {pruned}");
        }
    }
}
