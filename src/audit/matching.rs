//! Pairs another tool's points with the exact ones, by the rule that [`Audit::against`] states.

use super::Audit;
use super::measure::{distance, error};
use super::nearest::Pool;
use super::overlaps::Overlaps;
use super::report::{Cause, Finding, Report};
use crate::point::Point;
use crate::search::{IntersectionPoint, Intersections};
use std::cell::LazyCell;

struct Matching<'a> {
    audit: &'a Audit<'a>,
    rows: Vec<IntersectionPoint<'a>>,
    given: &'a [Point],
    /// For each row, the index of the given point that it is paired with.
    partners: Vec<Option<usize>>,
    /// For each given point, its nearest row, in reach or not. Of rows that round alike, it is the first.
    nearest: Vec<Option<usize>>,
}

pub(super) fn judge(audit: &Audit<'_>, exact: &Intersections, given: &[Point]) -> Report {
    let rows: Vec<_> = exact.points().collect();
    let pool = Pool::new(rows.iter().map(IntersectionPoint::point).enumerate());
    let nearest_row = |&point: &Point| {
        if has_nan(point) { None } else { pool.nearest(point) }
    };
    let nearest = given.iter().map(nearest_row).collect();
    let mut matching = Matching { audit, partners: vec![None; rows.len()], rows, given, nearest };
    matching.pair_with_nearest();
    matching.pair_what_is_left();
    let mut report = Report::default();
    matching.judge_rows(&mut report);
    matching.judge_what_is_left(exact, &mut report);
    report.sorted()
}

fn has_nan(point: Point) -> bool {
    point.x.is_nan() || point.y.is_nan()
}

impl Matching<'_> {
    fn scale(&self, row: usize) -> f64 {
        self.audit.scale(self.rows[row].point(), self.rows[row].curves())
    }

    /// Each row takes the nearest of the given points that are nearest to it.
    fn pair_with_nearest(&mut self) {
        let claim = |number: usize| {
            let row = self.nearest[number]?;
            Some((row, distance(self.rows[row].point(), self.given[number]), number))
        };
        let mut claims: Vec<_> = (0..self.given.len()).filter_map(claim).collect();
        claims.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for rivals in claims.chunk_by(|a, b| a.0 == b.0) {
            let first = rivals[0].0;
            let reach = self.audit.reach_at(self.scale(first));
            let alike = (first..self.rows.len())
                .take_while(|&row| self.rows[row].point() == self.rows[first].point());
            for (row, rival) in alike.zip(rivals.iter().take_while(|rival| rival.1 <= reach)) {
                self.partners[row] = Some(rival.2);
            }
        }
    }

    /// Rows that are still unpaired take the nearest point that is left, the required rows first.
    fn pair_what_is_left(&mut self) {
        let left = self.unpaired().map(|number| (number, self.given[number]));
        let mut pool = Pool::new(left.filter(|&(_, point)| !has_nan(point)));
        for includes_optional in [false, true] {
            let mut is_answered = false;
            for row in 0..self.rows.len() {
                is_answered &= row > 0 && self.rows[row - 1].point() == self.rows[row].point();
                let is_needed = !is_answered && self.is_required(row);
                if self.partners[row].is_none() && (is_needed || includes_optional) {
                    let reach = self.audit.reach_at(self.scale(row));
                    self.partners[row] = pool.take_nearest(self.rows[row].point(), reach);
                }
                is_answered |= self.partners[row].is_some();
            }
        }
    }

    fn is_required(&self, row: usize) -> bool {
        self.audit.required.as_ref().is_none_or(|kinds| kinds.contains(&self.rows[row].kind()))
    }

    fn unpaired(&self) -> impl Iterator<Item = usize> + use<> {
        let mut is_paired = vec![false; self.given.len()];
        self.partners.iter().flatten().for_each(|&number| is_paired[number] = true);
        (0..is_paired.len()).filter(move |&number| !is_paired[number])
    }

    fn judge_rows(&self, report: &mut Report) {
        let rows: Vec<_> = (0..self.rows.len()).collect();
        for alike in rows.chunk_by(|&a, &b| self.rows[a].point() == self.rows[b].point()) {
            let is_answered = alike.iter().any(|&row| self.partners[row].is_some());
            for &row in alike {
                let exact = &self.rows[row];
                match self.partners[row] {
                    Some(number) => {
                        report.add_pair(self.pair(Cause::Error, row, number), self.audit);
                    }
                    None if is_answered => report.tally.merged += 1,
                    None if self.is_required(row) => report.findings.push(Finding {
                        exact: Some(exact.point()),
                        ..Finding::new(Cause::NotGiven(exact.kind()), exact.curves())
                    }),
                    None => {}
                }
            }
        }
    }

    fn judge_what_is_left(&self, exact: &Intersections, report: &mut Report) {
        let overlaps = LazyCell::new(|| Overlaps::new(self.audit, exact));
        for number in self.unpaired() {
            let point = self.given[number];
            let nearest =
                self.nearest[number].map(|row| (row, distance(self.rows[row].point(), point)));
            let is_copy = nearest.is_some_and(|(_, distance)| distance == 0.0);
            if !is_copy && point.is_finite() && overlaps.reach(point) {
                report.tally.on_overlaps += 1;
                continue;
            }
            let cause = match nearest {
                Some((row, distance)) if distance <= self.audit.reach_at(self.scale(row)) => {
                    if self.audit.allows_repeats {
                        report.add_pair(self.pair(Cause::Error, row, number), self.audit);
                    } else {
                        report.findings.push(self.pair(Cause::GivenAgain, row, number));
                    }
                    continue;
                }
                _ if has_nan(point) => Cause::NotANumber,
                _ => Cause::OutOfReach(nearest.map(|(_, distance)| distance)),
            };
            let finding = Finding::new(cause, []);
            report.findings.push(Finding { given: Some(point), number: Some(number), ..finding });
        }
    }

    fn pair(&self, cause: Cause, row: usize, number: usize) -> Finding {
        let (exact, given) = (self.rows[row].point(), self.given[number]);
        Finding {
            exact: Some(exact),
            given: Some(given),
            number: Some(number),
            ulps: Some(error(exact, given, self.scale(row))),
            ..Finding::new(cause, self.rows[row].curves())
        }
    }
}
