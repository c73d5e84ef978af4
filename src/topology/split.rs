//! Curves, cut at their exact intersections.

use crate::error::Error;
use crate::planar::{Chain, Curve, Ellipse, ExactPoint, Leg, Shape, Subcurve, View};
use crate::search::{Incidence, Runner};
use std::collections::HashMap;

/// A segment or an arc of a curve, from one vertex or intersection to the next.
#[derive(Clone, Debug)]
pub struct Portion {
    curve: usize,
    leg_index: usize,
    leg: Leg,
}

impl Portion {
    /// The index of the curve that this is a portion of.
    pub fn curve(&self) -> usize {
        self.curve
    }

    /// The index, among that curve's [legs](Curve::legs), of the leg that this is a portion of.
    pub fn leg_index(&self) -> usize {
        self.leg_index
    }

    /// The portion itself, exactly, to measure or to ask more of.
    pub fn as_leg(&self) -> &Leg {
        &self.leg
    }

    /// `None` if it comes from infinity, or is a whole conic that meets nothing.
    pub fn start(&self) -> Option<&ExactPoint> {
        self.leg.start()
    }

    /// `None` if it goes on for ever, or is a whole conic that meets nothing. A conic that is cut
    /// only once ends where it starts.
    pub fn end(&self) -> Option<&ExactPoint> {
        self.leg.end()
    }

    /// The whole circle or ellipse of a curved portion.
    pub fn ellipse(&self) -> Option<Ellipse> {
        self.leg.ellipse()
    }

    /// Whether the portion turns left on its way from start to end.
    pub fn is_counter_clockwise(&self) -> bool {
        self.leg.is_counter_clockwise()
    }

    /// Exactly the same points, as a curve. `None` if an end is irrational, as no curve's is.
    pub fn to_curve(&self) -> Option<Curve> {
        self.leg.to_curve()
    }

    /// The portion as a curve that floats define, whatever its ends. Portions that share an end share
    /// its rounding, bit for bit. See [`Curve::rounded`].
    ///
    /// # Errors
    /// [`Error::NotFinite`] if a number is beyond the range of `f64`.
    pub fn rounded(&self) -> Result<Curve, Error> {
        self.leg.rounded()
    }
}

/// Cuts `curves` at their vertices and wherever they meet. Nothing is rounded, and arcs stay arcs.
/// Two portions then meet only at their ends, or are the same stretch.
///
/// Portions come curve by curve, in the order drawn. A lone segment, a ray or a line counts as
/// drawn from left to right; [`split_as_drawn`] keeps their directions too.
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
    split_with(curves, |part, leg| match (part, leg.linear_piece()) {
        (View::Segment(_) | View::Ray(_) | View::Line(_) | View::Unbounded(_), Some(piece)) => {
            piece.into()
        }
        _ => leg,
    })
}

/// As [`split`], but every portion runs the way that its curve does, and they come in that order.
pub fn split_as_drawn(curves: &[impl Shape]) -> Vec<Portion> {
    split_with(curves, |_, leg| leg)
}

/// `direct` gives each leg of a part of a curve the direction that its portions are to have.
fn split_with(
    curves: &[impl Shape],
    direct: impl Fn(View<'_>, Subcurve) -> Subcurve,
) -> Vec<Portion> {
    let survey = Runner::default().survey(curves).expect("no one else holds the switch");
    let mut cuts: HashMap<usize, Vec<ExactPoint>> = HashMap::new();
    for meeting in survey.meetings() {
        for pass in meeting.passes().iter().filter(|pass| pass.incidence == Incidence::Interior) {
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
    let (mut numbers, mut portions) = (survey.legs().map(|leg| leg.number), Vec::new());
    for (curve, shape) in curves.iter().enumerate() {
        let mut first = 0;
        for part in shape.view().parts() {
            for chain in part.chains() {
                for (index, leg) in searched_legs(&chain) {
                    let cuts = numbers.next().and_then(|number| cuts.remove(&number));
                    let portion = |leg| Portion { curve, leg_index: first + index, leg: Leg(leg) };
                    portions.extend(
                        cut(direct(part, leg), cuts.unwrap_or_default()).into_iter().map(portion),
                    );
                }
                first += chain.leg_count();
            }
        }
    }
    portions
}

/// The legs that a search sees, with their indices: those that have a length, or else the first.
fn searched_legs(chain: &Chain<'_>) -> impl Iterator<Item = (usize, Subcurve)> {
    let legs = || (0..chain.leg_count()).map(|index| (index, chain.leg(index)));
    let is_point = legs().all(|(_, leg)| leg.is_point());
    legs().filter(move |(index, leg)| if is_point { *index == 0 } else { !leg.is_point() })
}

fn cut(mut whole: Subcurve, mut cuts: Vec<ExactPoint>) -> Vec<Subcurve> {
    cuts.sort_by(|a, b| whole.order_along(a, b));
    cuts.dedup();
    if whole.is_full_turn() && whole.start.is_none() {
        (whole.start, whole.end) = (cuts.first().cloned(), cuts.first().cloned());
    }
    cuts.retain(|cut| Some(cut) != whole.start.as_ref() && Some(cut) != whole.end.as_ref());
    let inner = || cuts.iter().cloned().map(Some);
    let (starts, ends) = ([whole.start].into_iter().chain(inner()), inner().chain([whole.end]));
    starts.zip(ends).map(|(start, end)| Subcurve::new(whole.support.clone(), start, end)).collect()
}
