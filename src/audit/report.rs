//! What an audit gives.

use super::{Audit, CurveId};
use crate::number::Sign;
use crate::point::Point;
use crate::search::Kind;
use std::fmt;

/// What an audit found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(super) findings: Vec<Finding>,
    pub(super) tally: Tally,
    pub(super) unjudged: Vec<CurveId>,
}

/// What an audit looked at, whether or not it was wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// The points that were paired with an exact point.
    pub paired: u64,
    /// Those of them that are correctly rounded.
    pub correctly_rounded: u64,
    /// The largest error among them.
    pub worst_ulps: f64,
    /// The exact points that were not given, but round to the same floats as one that was.
    pub merged: u64,
    /// The given points that stand for no exact point, but are on an overlap.
    pub on_overlaps: u64,
    /// The pairs of legs that the textbook formulas ran on.
    pub pairs_of_pieces: u64,
}

impl Report {
    /// Everything that is wrong, sorted by its [point](Finding::point): by x, then y.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// What was looked at.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The curves with a leg that has no textbook formula, ascending. Their other legs are judged.
    pub fn unjudged(&self) -> &[CurveId] {
        &self.unjudged
    }

    /// Counts a point that has an exact partner, and keeps it if its error is too large.
    pub(super) fn add_pair(&mut self, pair: Finding, audit: &Audit<'_>) {
        let ulps = pair.ulps.unwrap_or(0.0);
        self.tally.paired += 1;
        self.tally.correctly_rounded += u64::from(ulps == 0.0);
        self.tally.worst_ulps = self.tally.worst_ulps.max(ulps);
        if ulps > audit.allowed_ulps {
            self.findings.push(pair);
        }
    }

    pub(super) fn sorted(mut self) -> Self {
        // The sign of a NaN varies by processor, so all come last.
        let plain = |part: f64| if part.is_nan() { f64::NAN.abs() } else { part + 0.0 };
        self.findings.sort_by(|a, b| {
            let (a, b) = (a.point(), b.point());
            plain(a.x).total_cmp(&plain(b.x)).then(plain(a.y).total_cmp(&plain(b.y)))
        });
        self
    }
}

/// The sort of a wrong answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// Curves meet, and no point says so. A lost tangency is one.
    Missed,
    /// A point stands for no meeting, as a phantom crossing does.
    Spurious,
    /// A meeting has a second point. A doubled tangency is one.
    Repeated,
    /// A point is not the correctly rounded one.
    Misplaced,
    /// A textbook decision is wrong, such as a point's side, but no meeting is lost or gained by it.
    Misjudged,
}

impl Problem {
    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Missed => "missed",
            Self::Spurious => "spurious",
            Self::Repeated => "repeated",
            Self::Misplaced => "misplaced",
            Self::Misjudged => "misjudged",
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    Error,
    NotGiven(Kind),
    GivenAgain,
    NotANumber,
    /// It holds the distance to the nearest exact point, if there is any.
    OutOfReach(Option<f64>),
    /// It holds the name of what is lost.
    Lost(&'static str),
    Phantom(&'static str),
    DoubledTangency,
    /// The textbook's side is `None` if its formula gives NaN.
    WrongSide {
        exact: Sign,
        textbook: Option<Sign>,
    },
    /// It holds what is true, and what the textbook takes that for.
    Mistaken(&'static str, &'static str),
}

/// One wrong answer. It prints as its reason, in plain words.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub(super) cause: Cause,
    pub(super) exact: Option<Point>,
    pub(super) given: Option<Point>,
    pub(super) number: Option<usize>,
    pub(super) ulps: Option<f64>,
    pub(super) curves: Vec<CurveId>,
}

impl Finding {
    /// The caller adds one point or both.
    pub(super) fn new(cause: Cause, curves: impl IntoIterator<Item = CurveId>) -> Self {
        let mut curves: Vec<_> = curves.into_iter().collect();
        curves.dedup();
        Self { cause, exact: None, given: None, number: None, ulps: None, curves }
    }

    /// What sort of wrong answer it is.
    pub fn problem(&self) -> Problem {
        match self.cause {
            Cause::Error => Problem::Misplaced,
            Cause::NotGiven(_) | Cause::Lost(_) => Problem::Missed,
            Cause::GivenAgain | Cause::DoubledTangency => Problem::Repeated,
            Cause::NotANumber | Cause::OutOfReach(_) | Cause::Phantom(_) => Problem::Spurious,
            Cause::WrongSide { .. } | Cause::Mistaken(..) => Problem::Misjudged,
        }
    }

    /// Where it is: the true location, correctly rounded, or for a spurious point, that point.
    pub fn point(&self) -> Point {
        self.exact.or(self.given).unwrap_or_default()
    }

    /// The point that the tool or the formula gave, if it gave one. It need not be finite.
    pub fn given(&self) -> Option<Point> {
        self.given
    }

    /// That point's index among those passed to [`Audit::against`].
    pub fn given_index(&self) -> Option<usize> {
        self.number
    }

    /// The [error](Audit) of a misplaced or repeated point.
    pub fn ulps(&self) -> Option<f64> {
        self.ulps
    }

    /// The curves concerned, ascending.
    pub fn curves(&self) -> &[CurveId] {
        &self.curves
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = |sign| match sign {
            Some(Sign::Positive) => "left of",
            Some(Sign::Negative) => "right of",
            _ => "on",
        };
        match self.cause {
            Cause::Error => match self.given.zip(self.exact) {
                Some((given, exact)) if given.is_finite() && exact.is_finite() => {
                    write!(f, "off by {:.1e}", super::measure::distance(given, exact))
                }
                _ => f.write_str("one of the two points is not finite"),
            },
            Cause::NotGiven(kind) => write!(
                f,
                "no point is given for this {}",
                match kind {
                    Kind::Cross => "crossing",
                    Kind::Tangent => "tangency",
                    other => other.name(),
                }
            ),
            Cause::GivenAgain if self.curves.len() > 2 => {
                write!(f, "given again where {} curves meet", self.curves.len())
            }
            Cause::GivenAgain => f.write_str("given again"),
            Cause::NotANumber => f.write_str("a coordinate is NaN"),
            Cause::OutOfReach(Some(gap)) => write!(f, "the nearest exact point is {gap:.1e} away"),
            Cause::OutOfReach(None) => f.write_str("there is no exact point at all"),
            Cause::Lost(what) => write!(f, "this {what} is lost"),
            Cause::Phantom(what) => write!(f, "a phantom {what}"),
            Cause::DoubledTangency => f.write_str("this tangency is doubled"),
            Cause::WrongSide { exact, textbook: None } => {
                write!(f, "this end is {} the other line but its side is NaN", side(Some(exact)))
            }
            Cause::WrongSide { exact, textbook } => write!(
                f,
                "this end is {} the other line but is put {} it",
                side(Some(exact)),
                side(textbook)
            ),
            Cause::Mistaken(truth, belief) => write!(f, "{truth} taken for {belief}"),
        }
    }
}
