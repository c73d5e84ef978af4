//! The textbook's answer for two straight pieces, beside the exact one.

use super::Verdicts;
use super::formulas::Common;
use super::pieces::{Directed, Straight};
use crate::audit::report::Cause;
use crate::number::Sign;
use crate::planar::{ExactPoint, LinearPiece, Meet};
use crate::point::Point;

pub(super) fn compare(a: &Straight, b: &Straight, verdicts: &mut Verdicts<'_>) {
    let (exact_a, exact_b) = (a.exact(), b.exact());
    let (truth, belief) = (common(exact_a.span(), exact_b.span()), a.plain.meet(&b.plain));
    match (truth.map(parts), belief.map(parts)) {
        (Some((point, what)), None) => return verdicts.wrong_at(point, Cause::Lost(what)),
        (None, Some((point, what))) => return verdicts.phantom(point, what),
        _ => {}
    }
    let has_wrong_side =
        judge_sides(a, &exact_a, &exact_b, verdicts) | judge_sides(b, &exact_b, &exact_a, verdicts);
    let mut mistaken = |point, truth, belief| {
        if !has_wrong_side {
            verdicts.wrong_at(point, Cause::Mistaken(truth, belief));
        }
    };
    match truth.zip(belief) {
        None | Some((Common::Overlap(_), Common::Overlap(_))) => {}
        Some((Common::Overlap(point), _)) => mistaken(point, "an overlap is", "a point"),
        Some((truth, Common::Overlap(_))) => mistaken(parts(truth).0, "a point is", "an overlap"),
        Some((truth, belief)) => verdicts.placed(parts(truth).0, parts(belief).0),
    }
}

fn parts(common: Common) -> (Point, &'static str) {
    match common {
        Common::Crossing(point) => (point, "crossing"),
        Common::Touch(point) => (point, "touch"),
        Common::Overlap(point) => (point, "overlap"),
    }
}

fn common(a: LinearPiece, b: LinearPiece) -> Option<Common> {
    let end = |tip| a.tip(&b, tip).map(ExactPoint::point);
    match a.meet(&b) {
        Meet::Apart => None,
        Meet::At(tip) => end(tip).map(Common::Touch),
        Meet::Overlap(from, to) => {
            Some(Common::Overlap(end(from).or(end(to)).unwrap_or_else(|| a.intercept().point())))
        }
        Meet::Crossing => {
            Some(Common::Crossing(ExactPoint::crossing(a.carrier, b.carrier).point()))
        }
    }
}

/// Reports each end of `other` that is put on the wrong side of `line`, and says if there is one.
fn judge_sides(
    line: &Straight,
    exact_line: &Directed,
    other: &Directed,
    verdicts: &mut Verdicts<'_>,
) -> bool {
    let mut is_wrong = false;
    for end in other.ends.iter().flatten() {
        let exact = exact_line.carrier.as_ref().map_or(Sign::Zero, |carrier| end.side_of(carrier));
        let textbook = line.plain.side(end.point());
        if textbook != Some(exact) {
            verdicts.wrong_at(end.point(), Cause::WrongSide { exact, textbook });
            is_wrong = true;
        }
    }
    is_wrong
}
