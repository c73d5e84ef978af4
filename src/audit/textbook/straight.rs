//! The textbook's answer for two straight legs, beside the exact one.

use super::Verdicts;
use super::formulas::Common;
use super::legs::{Straight, is_point};
use crate::audit::report::Cause;
use crate::number::Sign;
use crate::planar::{ExactPoint, Meet, Subcurve, Support};
use crate::point::Point;

pub(super) fn compare(a: &Straight, b: &Straight, verdicts: &mut Verdicts<'_>) {
    let (exact_a, exact_b) = (a.exact(), b.exact());
    let (truth, computed) = (common(&exact_a, &exact_b), a.plain.meet(&b.plain));
    match (truth.map(point_and_name), computed.map(point_and_name)) {
        (Some((point, what)), None) => return verdicts.wrong_at(point, Cause::Lost(what)),
        (None, Some((point, what))) => return verdicts.phantom(point, what),
        _ => {}
    }
    let has_wrong_side =
        judge_sides(a, &exact_a, &exact_b, verdicts) | judge_sides(b, &exact_b, &exact_a, verdicts);
    let mut mistaken = |point, truth, computed| {
        if !has_wrong_side {
            verdicts.wrong_at(point, Cause::Mistaken(truth, computed));
        }
    };
    match truth.zip(computed) {
        None | Some((Common::Overlap(_), Common::Overlap(_))) => {}
        Some((Common::Overlap(point), _)) => mistaken(point, "an overlap is", "a point"),
        Some((truth, Common::Overlap(_))) => {
            mistaken(point_and_name(truth).0, "a point is", "an overlap")
        }
        Some((truth, computed)) => {
            verdicts.placed(point_and_name(truth).0, point_and_name(computed).0)
        }
    }
}

fn point_and_name(common: Common) -> (Point, &'static str) {
    match common {
        Common::Crossing(point) => (point, "crossing"),
        Common::Touch(point) => (point, "touch"),
        Common::Overlap(point) => (point, "overlap"),
    }
}

fn common(a: &Subcurve, b: &Subcurve) -> Option<Common> {
    let (a, b) = (a.linear_piece()?, b.linear_piece()?);
    let end = |tip| a.tip(&b, tip).map(ExactPoint::point);
    match a.meet(&b) {
        Meet::Apart => None,
        Meet::At(tip) => end(tip).map(Common::Touch),
        Meet::Overlap(from, to) => {
            Some(Common::Overlap(end(from).or(end(to)).unwrap_or_else(|| a.intercept().point())))
        }
        Meet::Crossing => {
            Some(Common::Crossing(ExactPoint::crossing(a.support, b.support).point()))
        }
    }
}

/// Reports each end of `other` that is put on the wrong side of `line`, and says if there is one.
fn judge_sides(
    line: &Straight,
    exact_line: &Subcurve,
    other: &Subcurve,
    verdicts: &mut Verdicts<'_>,
) -> bool {
    let mut is_wrong = false;
    for end in other.start.iter().chain(&other.end) {
        let exact = match &exact_line.support {
            Support::Line(support) if !is_point(exact_line) => end.side_of(support),
            _ => Sign::Zero,
        };
        let textbook = line.plain.side(end.point());
        if textbook != Some(exact) {
            verdicts.wrong_at(end.point(), Cause::WrongSide { exact, textbook });
            is_wrong = true;
        }
    }
    is_wrong
}
