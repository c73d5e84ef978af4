//! The sweep, event by event, for showing how it works.

use super::results::{CurveId, identify};
use super::run::Search;
use super::strategy::sweep::Sweep;
use crate::pieces::point::Altitude;
use crate::point::Point;
use crate::util::threads::Threads;

/// The state of the sweep just after one event.
#[derive(Clone, Debug)]
pub struct SweepStep {
    point: Point,
    curves: Vec<CurveId>,
    status: Vec<CurveId>,
    meetings: Vec<Point>,
}

impl SweepStep {
    /// Where the event is, rounded.
    pub fn point(&self) -> Point {
        self.point
    }

    /// The curves that hold the event, ascending, each once.
    pub fn curves(&self) -> &[CurveId] {
        &self.curves
    }

    /// The curve of each piece on the sweep line, from the bottom up.
    pub fn status(&self) -> &[CurveId] {
        &self.status
    }

    /// The queued events at which neighbours on the sweep line will meet, rounded.
    pub fn meetings(&self) -> &[Point] {
        &self.meetings
    }
}

impl Search<'_> {
    /// Runs the sweep over the whole plane, whatever the strategy and the window, and records each
    /// event. Gives `None` if there are more than `limit` pieces or events, since each step holds
    /// a copy of the sweep line.
    ///
    /// ```
    /// use toleft::{Point, Search, Segment};
    ///
    /// let cross = [Segment::new([0.0, 0.0], [2.0, 2.0])?, Segment::new([0.0, 2.0], [2.0, 0.0])?];
    /// let steps = Search::within(&cross).record_sweep(100).unwrap();
    /// let order = |step: usize| steps[step].status().iter().map(|curve| curve.index());
    /// assert_eq!(steps[1].meetings(), [Point::new(1.0, 1.0)]);
    /// assert!(order(1).eq([0, 1]) && order(2).eq([1, 0]) && steps.len() == 5);
    /// assert!(Search::within(&cross).record_sweep(4).is_none());
    /// # Ok::<(), toleft::Error>(())
    /// ```
    pub fn record_sweep(&self, limit: usize) -> Option<Vec<SweepStep>> {
        let pieces = &(self.build_pieces)(&Threads::new(1));
        if pieces.len() as usize > limit {
            return None;
        }
        let curves_of = |ids: &[u32]| {
            let curves: Vec<_> = ids.iter().map(|&id| pieces[id].curve).collect();
            identify(pieces, &curves).collect::<Vec<_>>()
        };
        let (ids, mut steps): (Vec<_>, _) = ((0..pieces.len()).collect(), Vec::new());
        let mut sweep = Sweep::new(pieces, &ids, f64::NEG_INFINITY, f64::INFINITY);
        while let Some(event) = sweep.next_event() {
            let (point, members) = sweep.handle(event);
            let mut curves = curves_of(members);
            curves.dedup();
            // The ends of an unbounded vertical are no points of the plane.
            if point.altitude() != Altitude::Finite {
                continue;
            }
            if steps.len() == limit {
                return None;
            }
            let mut meetings: Vec<_> = sweep.meetings().map(|point| point.rounded).collect();
            meetings.sort_by(|a, b| a.order(*b));
            steps.push(SweepStep {
                point: point.rounded,
                curves,
                status: curves_of(&sweep.line()),
                meetings,
            });
        }
        Some(steps)
    }
}
