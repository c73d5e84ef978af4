//! Drops the parts of raw contours that are surely covered.
//!
//! With round joins and caps, or miters and squares around those, the offset holds the disc about
//! each point of the input whose radius is the distance. Each raw leg is cut back from both ends by
//! such discs, less a [`MARGIN`]. What is left is little more than the offset's boundary, however
//! often the raw contours cross themselves.

use super::floats::{FloatCircle, FloatLeg};
use super::nearest::{Cursor, SpanTree};
use super::raw::Strokes;
use super::scale::MARGIN;
use super::span::Span;
use crate::planar::{End, LONGEST_SWEEP};
use crate::point::Point;
use crate::util::cancel::Cancelled;
use crate::util::runner::Runner;
use crate::util::threads::Threads;

/// A thread takes this many legs or circles at a time.
const SHARE: usize = 4096;

/// A cut that would take less than this fraction of what is left of a leg is not worth going on for.
const LEAST_CUT: f64 = 1.0 / 8.0;

/// This fraction of a cut is made. The rest keeps the new end well away from where the leg crosses
/// the boundary, so that the arrangement's filters can tell the two apart.
const CUT: f64 = 15.0 / 16.0;

pub(super) fn prune(
    strokes: &Strokes,
    input: &SpanTree,
    distance: f64,
    runner: &Runner,
) -> Result<Strokes, Cancelled> {
    let radius = distance - MARGIN;
    let pruner =
        || Pruner { input: Cursor::new(input, radius), radius, last_disc: None, last_end: None };
    let threads = Threads::new(runner.threads);
    let legs = threads.map_each(strokes.legs.chunks(SHARE).collect(), |legs| {
        let mut pruner = pruner();
        runner.check().map(|()| legs.iter().filter_map(|leg| pruner.leg(leg)).collect::<Vec<_>>())
    });
    let circles = threads.map_each(strokes.circles.chunks(SHARE).collect(), |circles| {
        let (mut pruner, mut kept) = (pruner(), Strokes::default());
        runner.check()?;
        circles.iter().for_each(|circle| pruner.circle(circle, &mut kept));
        Ok(kept)
    });
    let mut kept = Strokes::default();
    for share in legs {
        kept.legs.extend(share?);
    }
    for share in circles {
        let Strokes { legs, circles } = share?;
        kept.legs.extend(legs);
        kept.circles.extend(circles);
    }
    Ok(kept)
}

struct Pruner<'a> {
    input: Cursor<'a>,
    radius: f64,
    /// The disc that covered one leg often covers the next.
    last_disc: Option<FloatCircle>,
    /// The end of the last leg and its disc, since the next leg starts there.
    last_end: Option<(Point, Option<FloatCircle>)>,
}

impl Pruner<'_> {
    fn leg(&mut self, leg: &FloatLeg) -> Option<FloatLeg> {
        let span = Span::of_leg(leg);
        let places = self.cut_back(&span)?;
        if places == [-span.half_length, span.half_length] {
            return Some(*leg);
        }
        Some(span.part(places)).filter(|part| part.start != part.end)
    }

    /// A circle is opened at a covered point, so that the boundary gets no needless vertex.
    fn circle(&mut self, circle: &FloatCircle, kept: &mut Strokes) {
        let radials = [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]];
        let mut spans = radials.into_iter().map(|radial| Span::of_circle(circle, radial));
        let Some(span) = spans.find(|span| self.disc_over(span.ends[0]).is_some()) else {
            return kept.circles.push(*circle);
        };
        match self.cut_back(&span) {
            Some([from, to]) if to - from > LONGEST_SWEEP * circle.radius.abs() => {
                kept.circles.push(*circle);
            }
            Some(places) => {
                kept.legs.extend(Some(span.part(places)).filter(|it| it.start != it.end))
            }
            None => {}
        }
    }

    /// The places between which a span may be uncovered; `None` if it is covered all along.
    fn cut_back(&mut self, span: &Span) -> Option<[f64; 2]> {
        let mut places = [-span.half_length, span.half_length];
        let covers = |disc| span.length_inside(places[0], End::End, &disc) > 2.0 * span.half_length;
        if self.last_disc.is_some_and(covers) {
            return None;
        }
        // From each place inwards, a length that is covered.
        let mut covered = [self.covered_length(span, places[0], End::End), 0.0];
        if covered[0] > 2.0 * span.half_length {
            return None;
        }
        covered[1] = self.covered_length(span, places[1], End::Start);
        loop {
            let (left, longer) = (places[1] - places[0], usize::from(covered[1] > covered[0]));
            if covered[0] + covered[1] > left {
                return None;
            } else if left > MARGIN && covered[longer] >= LEAST_CUT * left {
                let towards = [End::End, End::Start][longer];
                places[longer] += towards.pick(-CUT, CUT) * covered[longer];
                covered[longer] = self.covered_length(span, places[longer], towards);
            } else {
                return Some(places);
            }
        }
    }

    fn covered_length(&mut self, span: &Span, place: f64, towards: End) -> f64 {
        let point = span.at(place).0;
        let disc = self.disc_over(point);
        if place == span.half_length {
            self.last_end = Some((point, disc));
        }
        self.last_disc = disc.or(self.last_disc);
        disc.map_or(0.0, |disc| span.length_inside(place, towards, &disc))
    }

    /// The disc in which a point lies deepest, if it lies in any.
    fn disc_over(&mut self, point: Point) -> Option<FloatCircle> {
        match self.last_end {
            Some((end, disc)) if end == point => disc,
            _ => {
                let centre = self.input.nearest(point)?;
                Some(FloatCircle { centre, radius: self.radius })
            }
        }
    }
}
