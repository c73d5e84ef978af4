//! Curves, cut at their exact intersections.

use crate::planar::conic::Conic;
use crate::planar::{
    Arc, Curve, Ellipse, ExactPoint, LinearPiece, Path, Shape, SupportLine, Unbounded,
};
use crate::search::{Course, Leg, Place, Runner};
use std::collections::HashMap;
use std::sync::Arc as Shared;

/// A segment or an arc of a curve, from one vertex or intersection to the next.
#[derive(Clone, Debug)]
pub struct Portion {
    curve: usize,
    ends: [Option<ExactPoint>; 2],
    support: Support,
}

#[derive(Clone, Debug)]
enum Support {
    /// Directed from the start to the end.
    Line(SupportLine),
    Conic {
        conic: Shared<Conic>,
        is_counter_clockwise: bool,
    },
}

impl Portion {
    /// The place of the curve that this is a portion of.
    pub fn curve(&self) -> usize {
        self.curve
    }

    /// `None` if it comes from infinity, or is a whole conic that meets nothing.
    pub fn start(&self) -> Option<&ExactPoint> {
        self.ends[0].as_ref()
    }

    /// `None` if it goes on for ever, or is a whole conic that meets nothing. A conic that is cut
    /// only once ends where it starts.
    pub fn end(&self) -> Option<&ExactPoint> {
        self.ends[1].as_ref()
    }

    /// The whole circle or ellipse of a curved portion.
    pub fn ellipse(&self) -> Option<Ellipse> {
        match &self.support {
            Support::Line(_) => None,
            Support::Conic { conic, .. } => Some(Ellipse(Shared::clone(conic))),
        }
    }

    /// Whether the portion turns left on its way from start to end.
    pub fn is_counter_clockwise(&self) -> bool {
        matches!(self.support, Support::Conic { is_counter_clockwise: true, .. })
    }

    /// Exactly the same points, as a curve. `None` if an end is irrational, as no curve's is.
    pub fn to_curve(&self) -> Option<Curve> {
        let mut ends = self.ends.clone();
        for end in ends.iter_mut().flatten() {
            *end = end.as_rational()?;
        }
        let [start, end] = ends;
        Some(match (&self.support, start, end) {
            (Support::Line(_), Some(start), Some(end)) => Path::through(start, [end]).into(),
            (Support::Line(line), start, end) => {
                Unbounded(LinearPiece::new(line.clone(), start, end)).into()
            }
            (Support::Conic { conic, is_counter_clockwise }, Some(start), Some(end))
                if start != end =>
            {
                Arc::new(Shared::clone(conic), [start, end], *is_counter_clockwise).into()
            }
            (Support::Conic { conic, .. }, ..) => Ellipse(Shared::clone(conic)).into(),
        })
    }

    fn reverse(&mut self) {
        self.ends.reverse();
        match &mut self.support {
            Support::Line(line) => *line = line.reversed(),
            Support::Conic { is_counter_clockwise, .. } => *is_counter_clockwise ^= true,
        }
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

fn cut(leg: &Leg<'_>, cuts: Vec<ExactPoint>) -> Vec<Portion> {
    let (support, stops) = match &leg.course {
        Course::Edge(edge) => stops_along(&edge.span(), cuts),
        Course::LinearPiece(span) => stops_along(span, cuts),
        Course::Round(conic, ends) => {
            let support =
                Support::Conic { conic: Shared::clone(conic), is_counter_clockwise: true };
            (support, stops_around(conic, ends.clone(), cuts))
        }
    };
    let portion = |ends: &[Option<ExactPoint>]| Portion {
        curve: leg.curve,
        ends: [ends[0].clone(), ends[1].clone()],
        support: support.clone(),
    };
    let mut portions: Vec<_> = stops.windows(2).map(portion).collect();
    if leg.is_reversed {
        portions.reverse();
        portions.iter_mut().for_each(Portion::reverse);
    }
    portions
}

/// The ends of the portions in order, those of the whole leg included.
type Stops = Vec<Option<ExactPoint>>;

fn between([start, end]: [Option<ExactPoint>; 2], mut cuts: Vec<ExactPoint>) -> Stops {
    cuts.dedup();
    cuts.retain(|cut| Some(cut) != start.as_ref() && Some(cut) != end.as_ref());
    [start].into_iter().chain(cuts.into_iter().map(Some)).chain([end]).collect()
}

fn stops_along(span: &LinearPiece, mut cuts: Vec<ExactPoint>) -> (Support, Stops) {
    cuts.sort();
    (Support::Line(span.carrier.clone()), between([span.start.clone(), span.end.clone()], cuts))
}

fn stops_around(conic: &Conic, ends: Option<[ExactPoint; 2]>, mut cuts: Vec<ExactPoint>) -> Stops {
    let order = |a: &ExactPoint, b: &ExactPoint| conic.order_around(a, b);
    cuts.sort_by(order);
    let Some(ends) = ends else {
        return between([cuts.first().cloned(), cuts.first().cloned()], cuts);
    };
    let before_start = cuts.partition_point(|cut| order(cut, &ends[0]).is_lt());
    cuts.rotate_left(before_start);
    between(ends.map(Some), cuts)
}
