//! Runs the plain-float [`formulas`] on pairs of [`legs`], and compares with the exact answers.

mod formulas;
mod legs;
mod round;
mod straight;

use super::measure::error;
use super::report::{Cause, Finding, Report};
use super::{Audit, CurveId};
use crate::index::Bvh;
use crate::point::Point;
use crate::search::Layer;
use legs::{Figure, Leg, Legs};

pub(super) fn judge(audit: &Audit<'_>) -> Report {
    let Legs { all, unjudged } = Legs::of(audit);
    let mut report = Report { unjudged, ..Report::default() };
    let in_first = all.partition_point(|leg| leg.curve.layer() == Layer::First);
    let first_partner = if audit.layers.len() == 2 { in_first } else { 0 };
    let boxes = Bvh::new(all[first_partner..].iter().map(|leg| leg.bounds));
    let boxes = boxes.expect("the boxes are finite");
    for (i, ours) in all[..in_first].iter().enumerate() {
        let partners = boxes.intersecting(&ours.bounds).into_iter().map(|j| first_partner + j);
        for (j, theirs) in partners.filter(|&j| i < j).map(|j| (j, &all[j])) {
            let curves = [ours.curve, theirs.curve];
            let are_joined = ours.next == Some(j) || theirs.next == Some(i);
            Verdicts { audit, curves, report: &mut report }.compare(ours, theirs, are_joined);
        }
    }
    // A joint is an end of two legs, so it may be reported twice. Sorting makes the copies adjacent.
    report.findings.sort_by(|a, b| (&a.curves, a.problem()).cmp(&(&b.curves, b.problem())));
    let mut report = report.sorted();
    report.findings.dedup_by(|a, b| a == b);
    report
}

/// Records what is found about one pair of legs.
struct Verdicts<'a> {
    audit: &'a Audit<'a>,
    curves: [CurveId; 2],
    report: &'a mut Report,
}

impl Verdicts<'_> {
    fn compare(&mut self, ours: &Leg, theirs: &Leg, are_joined: bool) {
        match (&ours.figure, &theirs.figure) {
            (Figure::Straight(a), Figure::Straight(b)) => straight::compare(a, b, self),
            // A program knows where its legs are joined, and would not compute that with a square root.
            _ if are_joined => return,
            (Figure::Round(a), Figure::Round(b)) => round::compare_circles(a, b, self),
            (Figure::Straight(line), Figure::Round(circle))
            | (Figure::Round(circle), Figure::Straight(line)) => {
                round::compare_with_line(line, circle, self);
            }
        }
        self.report.tally.pairs_of_pieces += 1;
    }

    fn wrong_at(&mut self, exact: Point, cause: Cause) {
        self.report.findings.push(Finding { exact: Some(exact), ..self.finding(cause) });
    }

    fn phantom(&mut self, given: Point, what: &'static str) {
        let finding = self.finding(Cause::Phantom(what));
        self.report.findings.push(Finding { given: Some(given), ..finding });
    }

    fn placed(&mut self, exact: Point, given: Point) {
        self.report.add_pair(self.measured(exact, given, Cause::Error), self.audit);
    }

    fn doubled(&mut self, exact: Point, given: Point) {
        self.report.findings.push(self.measured(exact, given, Cause::DoubledTangency));
    }

    fn measured(&self, exact: Point, given: Point, cause: Cause) -> Finding {
        let ulps = Some(error(exact, given, self.audit.scale(exact, self.curves)));
        Finding { exact: Some(exact), given: Some(given), ulps, ..self.finding(cause) }
    }

    fn finding(&self, cause: Cause) -> Finding {
        Finding::new(cause, self.curves)
    }
}
