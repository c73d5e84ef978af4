//! The box around what is written, which several formats record.

use super::parts::{Contour, Part, Step};
use toleft::{Leg, Point};

#[derive(Clone, Copy)]
pub struct Extent {
    pub min: Point,
    pub max: Point,
}

impl Extent {
    /// `None` if there are no parts.
    pub fn of(parts: &[Part<'_>]) -> Option<Self> {
        let of_part = |part: &Part<'_>| match part {
            Part::Point(point) => Some(Self::at(*point)),
            _ => part.contours().iter().filter_map(Self::of_contour).reduce(Self::union),
        };
        parts.iter().filter_map(of_part).reduce(Self::union)
    }

    /// The extent of the parts, which is also added to `whole`.
    pub fn include(whole: &mut Option<Self>, parts: &[Part<'_>]) -> Option<Self> {
        let own = Self::of(parts)?;
        *whole = Some(whole.map_or(own, |whole| whole.union(own)));
        Some(own)
    }

    /// `None` if the leg reaches beyond the range of `f64`.
    pub fn of_leg(leg: &Leg) -> Option<Self> {
        leg.bounding_box().map(|bounds| Self { min: bounds.min(), max: bounds.max() })
    }

    fn of_contour(contour: &Contour<'_>) -> Option<Self> {
        let of_step = |Step { end, arc }: &Step| {
            arc.as_ref().and_then(Self::of_leg).unwrap_or(Self::at(*end))
        };
        match contour {
            Contour::Straight(points) => points.iter().copied().map(Self::at).reduce(Self::union),
            Contour::Curved(start, steps) => {
                Some(steps.iter().map(of_step).fold(Self::at(*start), Self::union))
            }
            Contour::Whole(conic) => Self::of_leg(conic),
        }
    }

    pub fn at(point: Point) -> Self {
        Self { min: point, max: point }
    }

    fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }
}
