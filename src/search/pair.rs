//! Pairs of shapes that may meet many times, answered by a search between two layers.

use super::results::Intersections;
use super::run::Search;
use crate::planar::{
    Arc, Circle, Curve, Ellipse, Intersect, Line, Path, Polyline, Ray, Segment, Shape,
};
use crate::point::Point;
use std::ops::ControlFlow;

/// A shape as a layer of its own.
trait AsLayer {
    fn as_layer(&self) -> Option<impl Shape>;
}

impl<S: Shape> AsLayer for S {
    fn as_layer(&self) -> Option<impl Shape> {
        Some(self)
    }
}

impl AsLayer for Point {
    fn as_layer(&self) -> Option<impl Shape> {
        Segment::new(*self, *self).ok()
    }
}

fn search<R>(first: &impl AsLayer, second: &impl AsLayer, run: impl FnOnce(Search<'_>) -> R) -> R {
    run(Search::between(first.as_layer().as_slice(), second.as_layer().as_slice()).threads(1))
}

macro_rules! searched_pairs {
    ($($first:ty),+ => $seconds:tt) => {
        $(searched_pairs!(@with $first, $seconds);)+
    };
    (@with $first:ty, [$($second:ty),+]) => {
        $(impl Intersect<$second> for $first {
            type Output = Intersections;

            fn intersects(&self, other: &$second) -> bool {
                search(self, other, |search| search.stream(|_| ControlFlow::Break(())).is_err())
            }

            fn intersection(&self, other: &$second) -> Intersections {
                search(self, other, |search| search.finish())
            }
        })+
    };
}

searched_pairs!(Polyline, Path, Curve => [Point, Segment, Ray, Line, Circle, Ellipse, Arc, Polyline, Path, Curve]);
searched_pairs!(Point, Segment, Ray, Line, Circle, Ellipse, Arc => [Polyline, Path, Curve]);
