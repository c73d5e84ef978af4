//! Audits, against exact rationals and brute force.

mod against;
mod measures;
#[path = "../support/mod.rs"]
mod support;
mod textbook;

use toleft::Segment;
use toleft::audit::{Problem, Report};

fn segments<const COUNT: usize>(ends: [[f64; 4]; COUNT]) -> [Segment; COUNT] {
    ends.map(|[x1, y1, x2, y2]| Segment::new([x1, y1], [x2, y2]).unwrap())
}

fn problems(report: &Report) -> Vec<Problem> {
    report.findings().iter().map(|finding| finding.problem()).collect()
}
