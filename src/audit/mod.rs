//! Where another kernel, or plain `f64` arithmetic, goes wrong.
//!
//! An [`Audit`] judges [another tool's points](Audit::against), or runs the
//! [textbook formulas](Audit::textbook) itself. Either gives a [`Report`]. For single answers there
//! are [`ulps`], and the exact values behind the predicates, such as [`orient2d_value`].
//!
#![doc = include_str!("../../docs/reference/audit.md")]

mod determinants;
mod matching;
mod measure;
mod nearest;
mod overlaps;
mod report;
mod textbook;

pub use determinants::{incircle_value, insphere_value, orient2d_value, orient3d_value};
pub use measure::ulps;
pub use report::{Finding, Problem, Report, Tally};

use crate::planar::{Shape, View};
use crate::point::Point;
use crate::search::{CurveId, Intersections, Kind};
use std::fmt;

/// An audit of the intersections in one layer of curves, or between two.
///
/// A point's **scale** is the largest coordinate, in size, of the point and of the curves that hold
/// it; for a ray or a line, of the points that define it. A point's error is the larger of its two
/// coordinates' [`ulps`] at that scale, so a correctly rounded point has none.
#[must_use = "an audit does nothing until it is given points, or asked for the textbook's"]
#[derive(Clone)]
pub struct Audit<'a> {
    /// One layer or two. Each curve comes with its largest coordinate.
    layers: Vec<Vec<(View<'a>, f64)>>,
    reach: Option<f64>,
    allowed_ulps: f64,
    allows_repeats: bool,
    required: Option<Vec<Kind>>,
}

impl<'a> Audit<'a> {
    /// An audit of the meetings among `curves`, as [`Search::within`](crate::Search::within) finds them.
    pub fn within(curves: &'a [impl Shape]) -> Self {
        Self::new(vec![measured(curves)])
    }

    /// An audit of the meetings of `first` with `second`, as [`Search::between`](crate::Search::between)
    /// finds them.
    pub fn between(first: &'a [impl Shape], second: &'a [impl Shape]) -> Self {
        Self::new(vec![measured(first), measured(second)])
    }

    fn new(layers: Vec<Vec<(View<'a>, f64)>>) -> Self {
        Self { layers, reach: None, allowed_ulps: 0.0, allows_repeats: false, required: None }
    }

    /// An error of up to this many ulps is not a finding. The default is 0.
    pub fn allow_ulps(self, ulps: u64) -> Self {
        Self { allowed_ulps: ulps as f64, ..self }
    }

    /// For [`Self::against`]: how far, along each axis, a given point may be from an exact point or
    /// an overlap and still be meant for it. The default is 2^-26 of the exact point's scale, which
    /// asks that half the digits be right. A negative or NaN reach is 0.
    pub fn reach(self, distance: f64) -> Self {
        Self { reach: Some(distance.max(0.0)), ..self }
    }

    /// For [`Self::against`]: a repeat is not a finding, though its error may be. This suits a tool
    /// that gives a point once for each pair of curves there.
    pub fn allow_repeats(self) -> Self {
        Self { allows_repeats: true, ..self }
    }

    /// For [`Self::against`]: only points of these kinds can be missed. The others may be given or not.
    pub fn require_only(self, kinds: impl IntoIterator<Item = Kind>) -> Self {
        Self { required: Some(kinds.into_iter().collect()), ..self }
    }

    /// Judges another tool's points against `exact`, a search of the same curves.
    ///
    /// The module's documentation says [how points are paired](self#how-points-are-paired).
    ///
    /// ```
    /// use toleft::Segment;
    /// use toleft::audit::{Audit, Problem};
    ///
    /// let segments = [Segment::new([0.0, 0.0], [1.0, 1.0])?, Segment::new([0.0, 1.0], [0.5, 0.0])?];
    /// let theirs = [[1.0 / 3.0, 1.0 - 2.0 / 3.0], [5.0, 5.0]];
    /// let report = Audit::within(&segments).against(&toleft::intersections(&segments), theirs);
    /// let found: Vec<_> = report.findings().iter().map(|f| (f.problem(), f.ulps())).collect();
    /// assert_eq!(found, [(Problem::Misplaced, Some(1.0)), (Problem::Spurious, None)]);
    /// # Ok::<(), toleft::Error>(())
    /// ```
    pub fn against(
        &self,
        exact: &Intersections,
        given: impl IntoIterator<Item = impl Into<Point>>,
    ) -> Report {
        matching::judge(self, exact, &given.into_iter().map(Into::into).collect::<Vec<_>>())
    }

    /// Runs the textbook formulas in plain `f64`, and reports where they are wrong.
    ///
    /// The module's documentation lists [the formulas](self#the-textbook-formulas).
    /// [`Report::unjudged`] lists the curves that have none.
    ///
    /// ```
    /// use toleft::audit::{Audit, Problem};
    /// use toleft::{Circle, Curve, Line};
    ///
    /// let curves: [Curve; 2] =
    ///     [Circle::new([0.0, 0.0], 1.0)?.into(), Line::through([-0.3, 1.0], [1.0, 1.0])?.into()];
    /// let report = Audit::within(&curves).textbook();
    /// let [lost] = report.findings() else { panic!("one thing goes wrong") };
    /// assert_eq!((lost.problem(), lost.point()), (Problem::Missed, [0.0, 1.0].into()));
    /// # Ok::<(), toleft::Error>(())
    /// ```
    pub fn textbook(&self) -> Report {
        textbook::judge(self)
    }

    /// The scale of a point that `curves` hold.
    fn scale(&self, point: Point, curves: impl IntoIterator<Item = CurveId>) -> f64 {
        let size = |id: CurveId| Some(self.layers.get(id.layer() as usize)?.get(id.index())?.1);
        curves.into_iter().filter_map(size).fold(measure::size(point), f64::max)
    }

    fn reach_at(&self, scale: f64) -> f64 {
        self.reach.unwrap_or(scale * crate::number::power_of_two(-26))
    }
}

fn measured(curves: &[impl Shape]) -> Vec<(View<'_>, f64)> {
    curves.iter().map(|curve| (curve.view(), measure::size_of_curve(curve))).collect()
}

impl fmt::Debug for Audit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audit")
            .field("reach", &self.reach)
            .field("allowed_ulps", &self.allowed_ulps)
            .field("allows_repeats", &self.allows_repeats)
            .field("required", &self.required)
            .finish_non_exhaustive()
    }
}
