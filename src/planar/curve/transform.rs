//! The image of any curve under an affine map.

use crate::number::{Dyadic, Vec3};
use crate::planar::{
    Affine, Curve, Ellipse, ExactPoint, LinearPiece, Path, SupportLine, Unbounded, View,
};
use crate::point::Point;

impl Curve {
    /// The exact image under `map`. Its points need not be floats.
    pub fn transformed(&self, map: &Affine) -> Self {
        let chain = |points: &[Point]| {
            let image = |&point: &Point| ExactPoint::float(point).transformed(&map.0);
            Path::through(image(&points[0]), points[1..].iter().map(image)).into()
        };
        match crate::planar::Shape::view(self) {
            View::Segment(segment) => chain(&[segment.start(), segment.end()]),
            View::Polyline(polyline) => chain(polyline.points()),
            View::Ray(ray) => unbounded_image(&ray.span(), map),
            View::Line(line) => unbounded_image(&line.span(), map),
            View::Unbounded(Unbounded(span)) => unbounded_image(span, map),
            View::Circle(&circle) => Ellipse::from(circle).transformed(map).into(),
            View::Ellipse(ellipse) => ellipse.transformed(map).into(),
            View::Arc(arc) => arc.transformed(map).into(),
            View::Path(path) => path.transformed(map).into(),
            View::Group(parts) => Self::group(parts.iter().map(|part| part.transformed(map))),
        }
    }
}

fn unbounded_image(span: &LinearPiece, map: &Affine) -> Curve {
    let line: Vec3<Dyadic> = map.inverse().0.pull_back(&span.carrier.coefficients());
    // A mirror swaps left and right, and with them the way that the coefficients point.
    let carrier = SupportLine::exact(line);
    let carrier = if map.0.mirrors() { carrier.reversed() } else { carrier };
    let [from, to] =
        [&span.start, &span.end].map(|end| end.as_ref().map(|end| end.transformed(&map.0)));
    Unbounded(LinearPiece::new(carrier, from, to)).into()
}
