//! Any straight piece: a segment, a ray or a line.

use crate::number::Sign;
use crate::planar::{ExactPoint, Meet, SupportLine};
use std::cmp::Ordering;

/// A part of a line that runs rightwards, or upwards if it is vertical. A missing end is at
/// infinity.
#[derive(Clone, Debug)]
pub(crate) struct LinearPiece {
    pub support: SupportLine,
    pub start: Option<ExactPoint>,
    pub end: Option<ExactPoint>,
}

/// One end of one of two pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tip {
    OurStart,
    OurEnd,
    TheirStart,
    TheirEnd,
}

impl LinearPiece {
    /// The part of `support` from `from` to `to`, whichever way it points.
    pub fn new(support: SupportLine, from: Option<ExactPoint>, to: Option<ExactPoint>) -> Self {
        if support.heading() > [Sign::Zero; 2] {
            Self { support, start: from, end: to }
        } else {
            Self { support: support.reversed(), start: to, end: from }
        }
    }

    /// The segment between two rational points, which may be equal.
    pub fn between(from: &ExactPoint, to: &ExactPoint) -> Self {
        let (start, end) = if to < from { (to, from) } else { (from, to) };
        let support = if start == end {
            SupportLine::level_through(start)
        } else {
            SupportLine::joining(start, end)
        };
        Self { support, start: Some(start.clone()), end: Some(end.clone()) }
    }

    /// Where the piece's line cuts the x axis if it is vertical, and otherwise the y axis.
    pub fn intercept(&self) -> ExactPoint {
        let axis = if self.support.is_vertical() { [0.0, 1.0, 0.0] } else { [1.0, 0.0, 0.0] };
        ExactPoint::crossing(self.support.clone(), SupportLine::Implicit(axis))
    }

    /// The point that `tip` names, among the ends of `self` and `other`.
    pub fn tip<'a>(&'a self, other: &'a Self, tip: Tip) -> Option<&'a ExactPoint> {
        match tip {
            Tip::OurStart => self.start.as_ref(),
            Tip::OurEnd => self.end.as_ref(),
            Tip::TheirStart => other.start.as_ref(),
            Tip::TheirEnd => other.end.as_ref(),
        }
    }

    /// An overlap's ends may be at infinity; a single common end never is.
    pub fn meet(&self, other: &Self) -> Meet<Tip> {
        let turn = self.support.turn(&other.support);
        if turn == Sign::Zero {
            let same_line = self.support.coincides_with_parallel(&other.support);
            return if same_line { self.meet_on_one_line(other) } else { Meet::Apart };
        }
        match (other.sides_of_ends(&self.support, turn), self.sides_of_ends(&other.support, -turn))
        {
            ([a, b], [c, d]) if a * b == Sign::Positive || c * d == Sign::Positive => Meet::Apart,
            ([Sign::Zero, _], _) => Meet::At(Tip::TheirStart),
            ([_, Sign::Zero], _) => Meet::At(Tip::TheirEnd),
            (_, [Sign::Zero, _]) => Meet::At(Tip::OurStart),
            (_, [_, Sign::Zero]) => Meet::At(Tip::OurEnd),
            _ => Meet::Crossing,
        }
    }

    /// The sides of `line` that the ends are on. Far ahead, the piece is on the side `ahead`.
    fn sides_of_ends(&self, line: &SupportLine, ahead: Sign) -> [Sign; 2] {
        [
            self.start.as_ref().map_or(-ahead, |start| start.side_of(line)),
            self.end.as_ref().map_or(ahead, |end| end.side_of(line)),
        ]
    }

    fn meet_on_one_line(&self, other: &Self) -> Meet<Tip> {
        // `None` sorts first, as a start at infinity should.
        let from = if self.start < other.start { Tip::TheirStart } else { Tip::OurStart };
        let ours_ends_first = other.end.is_none() || (self.end.is_some() && self.end < other.end);
        let to = if ours_ends_first { Tip::OurEnd } else { Tip::TheirEnd };
        let ends = self.tip(other, from).zip(self.tip(other, to));
        match ends.map_or(Ordering::Less, |(from, to)| from.cmp(to)) {
            Ordering::Less => Meet::Overlap(from, to),
            Ordering::Equal => Meet::At(from),
            Ordering::Greater => Meet::Apart,
        }
    }
}
