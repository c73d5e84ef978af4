//! Where along its curves an intersection is.

use super::results::IntersectionPoint;
use crate::planar::{Parameter, Shape};

impl IntersectionPoint<'_> {
    /// The leg and the parameter of each place at which `curve` passes through the point, as
    /// [`Curve::parameters_of`](crate::Curve::parameters_of) gives them. It reads every leg of the curve.
    ///
    /// ```
    /// use toleft::{Parameter, Polyline};
    /// let bow = [Polyline::new([[0.0, 0.0], [4.0, 4.0], [4.0, 1.0], [0.0, 1.0]])?];
    /// let found = toleft::intersections(&bow);
    /// let crossing = found.points().next().unwrap();
    /// assert_eq!(crossing.parameters(&bow[0]), [(0, 0.25), (2, 0.75)].map(Parameter::from));
    /// # Ok::<(), toleft::Error>(())
    /// ```
    pub fn parameters(&self, curve: &impl Shape) -> Vec<Parameter> {
        curve.view().parameters_of(&self.exact())
    }
}
