//! The connected parts of what is near between two strands.
//!
//! Between straight strands it is convex. Otherwise, one walks along a bow: its distance to the
//! other strand is monotone between stations, which are the ends, the exact meetings and the common
//! normals. So each run of stations that are near is one part.

use crate::number::Sign;
use crate::planar::Tolerance;
use crate::planar::{ExactPoint, LinearPiece};
use crate::point::Point;
use crate::topology::proximity::subdivision::FLATNESS;
use crate::topology::proximity::subdivision::bezier::{Bow, heading};
use crate::topology::proximity::subdivision::shape::Strand;

/// A point where two strands meet exactly, rounded.
#[derive(Clone, Copy)]
pub(in crate::topology) struct Meeting {
    pub point: Point,
    pub crosses: bool,
}

#[derive(Default)]
pub(in crate::topology) struct Part {
    /// By strand and tip, whether the part holds it.
    pub tips: [[bool; 2]; 2],
    pub meetings: Vec<Meeting>,
    /// Where the distance may be least, and the strand that the point is on.
    pub turns: Vec<(usize, ExactPoint)>,
    /// It reaches infinity.
    pub is_endless: bool,
}

enum Station {
    Tip { strand: usize, end: usize },
    Meeting(Meeting),
    Turn(ExactPoint),
    Far,
}

pub(in crate::topology) fn parts(
    strands: [&Strand; 2],
    meetings: &[Meeting],
    tolerance: Tolerance,
) -> Vec<Part> {
    if let [Strand::Bow(ours), Strand::Bow(theirs)] = strands
        && let Some(is_near) = judge_flat_bows([ours, theirs], tolerance.distance())
    {
        let whole =
            || Part { tips: [[true; 2]; 2], meetings: meetings.to_vec(), ..Part::default() };
        return is_near.then(whole).into_iter().collect();
    }
    let tips = [0, 1].map(|strand| {
        [0, 1].map(|end| {
            strands[strand].tip(end).filter(|tip| strands[1 - strand].is_near(tip, tolerance))
        })
    });
    let (ours, bow) = match strands {
        [Strand::Bow(bow), _] => (0, bow),
        [_, Strand::Bow(bow)] => (1, bow),
        _ => {
            let tips = tips.map(|tips| tips.map(|tip| tip.is_some()));
            return straight_part(strands, tips, meetings, tolerance).into_iter().collect();
        }
    };
    let (theirs, other) = (1 - ours, strands[1 - ours]);
    let mut stations = Vec::new();
    for (end, t) in [0.0, 1.0].into_iter().enumerate() {
        stations.push((
            t,
            tips[ours][end].as_ref().map_or(Station::Far, |_| Station::Tip { strand: ours, end }),
        ));
        let their_tip = tips[theirs][end].as_ref().map(|tip| bow.nearest(tip.point()).0);
        stations.extend(their_tip.map(|t| (t, Station::Tip { strand: theirs, end })));
    }
    stations.extend(
        meetings.iter().map(|&meeting| (bow.nearest(meeting.point).0, Station::Meeting(meeting))),
    );
    for t in turning_directions(bow, other)
        .into_iter()
        .flat_map(|direction| bow.where_parallel(direction))
    {
        let point = bow.at(t);
        stations.push((
            t,
            if other.is_near(&point, tolerance) { Station::Turn(point) } else { Station::Far },
        ));
    }
    // A tip that is far must not come between two stations that round to its place.
    let rank = |(t, station): &(f64, Station)| {
        if matches!(station, Station::Far) { *t - 0.5 } else { 0.0 }
    };
    stations.sort_by(|a, b| a.0.total_cmp(&b.0).then(rank(a).total_cmp(&rank(b))));
    let runs = stations
        .split(|(_, station)| matches!(station, Station::Far))
        .filter(|run| !run.is_empty());
    runs.map(|run| gather(run, ours)).collect()
}

/// Whether two bows are near throughout or nowhere, if they are flat and their hulls show that. A conic
/// that is smaller than the tolerance is many such bows.
fn judge_flat_bows(bows @ [ours, theirs]: [&Bow; 2], reach: f64) -> Option<bool> {
    if !bows.iter().all(|bow| bow.bulge() <= FLATNESS * reach) {
        return None;
    }
    let (our_hull, their_hull) = (ours.hull(), theirs.hull());
    let doubt = ours.doubt(their_hull[0]) + theirs.doubt(our_hull[0]);
    let distance = |a: Point, b: Point| libm::hypot(a.x - b.x, a.y - b.y);
    let chords = distance(our_hull[0], our_hull[2]) + distance(their_hull[0], their_hull[2]);
    let apart = distance(our_hull[0], their_hull[0]);
    ((apart - reach).abs() > chords + doubt).then_some(apart < reach)
}

fn turning_directions(bow: &Bow, other: &Strand) -> Vec<Point> {
    match other {
        Strand::Bow(other) => bow.common_tangent_directions(other),
        _ => other
            .as_span()
            .and_then(|span| heading(&span.carrier.direction()))
            .into_iter()
            .collect(),
    }
}

fn gather(run: &[(f64, Station)], walked: usize) -> Part {
    let mut part = Part::default();
    for (_, station) in run {
        match station {
            Station::Tip { strand, end } => part.tips[*strand][*end] = true,
            Station::Meeting(meeting) => part.meetings.push(*meeting),
            Station::Turn(point) => part.turns.push((walked, point.clone())),
            Station::Far => {}
        }
    }
    part
}

fn straight_part(
    strands: [&Strand; 2],
    tips: [[bool; 2]; 2],
    meetings: &[Meeting],
    tolerance: Tolerance,
) -> Option<Part> {
    let mut part = Part { tips, meetings: meetings.to_vec(), ..Part::default() };
    if let [Strand::LinearPiece(ours), Strand::LinearPiece(theirs)] = strands
        && run_on_together(ours, theirs)
    {
        let anchor = ExactPoint::rational(ours.intercept().rational_parts());
        let whole_line = LinearPiece { start: None, end: None, ..LinearPiece::clone(theirs) };
        part.is_endless = Strand::LinearPiece(whole_line.into()).is_near(&anchor, tolerance);
        part.turns.extend((part.is_endless && tips == [[false; 2]; 2]).then_some((0, anchor)));
    }
    (tips != [[false; 2]; 2] || !meetings.is_empty() || part.is_endless).then_some(part)
}

fn run_on_together(a: &LinearPiece, b: &LinearPiece) -> bool {
    let share_infinity =
        (a.start.is_none() && b.start.is_none()) || (a.end.is_none() && b.end.is_none());
    share_infinity && a.carrier.turn(&b.carrier) == Sign::Zero
}
