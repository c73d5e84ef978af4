//! Curves, cut at their exact intersections.

use crate::planar::{Curve, Ellipse, ExactPoint, Shape, Subcurve, Support, Turn};
use crate::search::{Course, Leg, Place, Runner};
use std::collections::HashMap;
use std::sync::Arc as Shared;

/// A segment or an arc of a curve, from one vertex or intersection to the next.
#[derive(Clone, Debug)]
pub struct Portion {
    curve: usize,
    subcurve: Subcurve,
}

impl Portion {
    /// The place of the curve that this is a portion of.
    pub fn curve(&self) -> usize {
        self.curve
    }

    /// `None` if it comes from infinity, or is a whole conic that meets nothing.
    pub fn start(&self) -> Option<&ExactPoint> {
        self.subcurve.start.as_ref()
    }

    /// `None` if it goes on for ever, or is a whole conic that meets nothing. A conic that is cut
    /// only once ends where it starts.
    pub fn end(&self) -> Option<&ExactPoint> {
        self.subcurve.end.as_ref()
    }

    /// The whole circle or ellipse of a curved portion.
    pub fn ellipse(&self) -> Option<Ellipse> {
        self.subcurve.conic().map(|conic| Ellipse(Shared::clone(conic)))
    }

    /// Whether the portion turns left on its way from start to end.
    pub fn is_counter_clockwise(&self) -> bool {
        self.subcurve.turn() == Some(Turn::CounterClockwise)
    }

    /// Exactly the same points, as a curve. `None` if an end is irrational, as no curve's is.
    pub fn to_curve(&self) -> Option<Curve> {
        let mut subcurve = self.subcurve.clone();
        for end in subcurve.start.iter_mut().chain(&mut subcurve.end) {
            *end = end.as_rational()?;
        }
        Some(Curve::of_legs([subcurve]))
    }
}

/// Cuts `curves` at their vertices and wherever they meet. Nothing is rounded, and arcs stay arcs.
/// Two portions then meet only at their ends, or are the same stretch.
///
/// Portions come curve by curve, in the order drawn. A lone segment, a ray or a line counts as
/// drawn from left to right.
///
/// ```
/// use toleft::{Circle, Curve, Segment, topology};
///
/// let curves: [Curve; 2] = [Circle::new([0.0, 0.0], 2.0)?.into(), Segment::new([1.0, -2.0], [1.0, 2.0])?.into()];
/// let portions = topology::split(&curves);
/// assert_eq!(portions.iter().map(|portion| portion.curve()).collect::<Vec<_>>(), [0, 0, 1, 1, 1]);
/// assert_eq!(portions[0].end(), portions[3].end()); // exactly (1, √3)
/// # Ok::<(), toleft::Error>(())
/// ```
pub fn split(curves: &[impl Shape]) -> Vec<Portion> {
    let survey = Runner::default().survey(curves).expect("no one else holds the switch");
    let mut cuts: HashMap<usize, Vec<ExactPoint>> = HashMap::new();
    for meeting in survey.meetings() {
        for pass in meeting.passes().iter().filter(|pass| pass.place == Place::Inside) {
            cuts.entry(pass.leg).or_default().push(meeting.exact());
        }
    }
    for overlap in survey.overlaps() {
        let stretch = overlap.exact();
        for leg in overlap.legs() {
            cuts.entry(leg)
                .or_default()
                .extend(stretch.start().into_iter().chain(stretch.end()).cloned());
        }
    }
    survey.legs().flat_map(|leg| cut(&leg, cuts.remove(&leg.number).unwrap_or_default())).collect()
}

fn cut(leg: &Leg<'_>, mut cuts: Vec<ExactPoint>) -> Vec<Portion> {
    let mut whole = match &leg.course {
        Course::Edge(edge) => edge.span().into(),
        Course::LinearPiece(piece) => (*piece).clone().into(),
        Course::Round(conic, None) => Subcurve::whole(conic),
        Course::Round(conic, Some([start, end])) => {
            Subcurve::new(Support::counter_clockwise(conic), Some(start.clone()), Some(end.clone()))
        }
    };
    cuts.sort_by(|a, b| whole.order_along(a, b));
    cuts.dedup();
    if whole.is_full_turn() {
        (whole.start, whole.end) = (cuts.first().cloned(), cuts.first().cloned());
    }
    cuts.retain(|cut| Some(cut) != whole.start.as_ref() && Some(cut) != whole.end.as_ref());
    let inner = || cuts.iter().cloned().map(Some);
    let (starts, ends) = ([whole.start].into_iter().chain(inner()), inner().chain([whole.end]));
    let parts =
        starts.zip(ends).map(|(start, end)| Subcurve::new(whole.support.clone(), start, end));
    let portion = |subcurve| Portion { curve: leg.curve, subcurve };
    if leg.is_reversed {
        let parts: Vec<_> = parts.collect();
        parts.iter().rev().map(Subcurve::reversed).map(portion).collect()
    } else {
        parts.map(portion).collect()
    }
}
