//! The textbook, in plain `f64`. These are wrong on purpose: none may be made more careful.

use crate::number::Sign;
use crate::planar::Aabb;
use crate::point::Point;
use arrayvec::ArrayVec;

/// The points `origin + t·direction`. A missing end is at infinity.
pub(super) struct Line {
    pub origin: Point,
    pub direction: Point,
    pub ends: [Option<Point>; 2],
}

pub(super) struct Circle {
    pub centre: Point,
    pub radius: f64,
    /// The ends of an arc, counter-clockwise.
    pub ends: Option<[Point; 2]>,
}

/// What two straight legs have in common.
#[derive(Clone, Copy)]
pub(super) enum Common {
    Crossing(Point),
    Touch(Point),
    /// The point is one that the overlap holds.
    Overlap(Point),
}

pub(super) type Points = ArrayVec<Point, 2>;

pub(super) fn between(from: Point, to: Point) -> Point {
    Point::new(to.x - from.x, to.y - from.y)
}

fn cross(u: Point, v: Point) -> f64 {
    u.x * v.y - u.y * v.x
}

fn dot(u: Point, v: Point) -> f64 {
    u.x * v.x + u.y * v.y
}

fn sign(value: f64) -> Option<Sign> {
    value.partial_cmp(&0.0).map(Sign::from)
}

impl Line {
    pub fn segment(start: Point, end: Point) -> Self {
        Self { origin: start, direction: between(start, end), ends: [Some(start), Some(end)] }
    }

    pub fn side(&self, point: Point) -> Option<Sign> {
        sign(cross(self.direction, between(self.origin, point)))
    }

    /// The box around the line, whose sides may be infinite.
    pub fn bounds(&self) -> Aabb {
        let far = |way: f64| {
            let along = |at: f64, step: f64| if step == 0.0 { at } else { way * step.signum() };
            Point::new(
                along(self.origin.x, self.direction.x),
                along(self.origin.y, self.direction.y),
            )
        };
        let [start, end] = self.ends;
        Aabb::spanning(start.unwrap_or(far(f64::NEG_INFINITY)), end.unwrap_or(far(f64::INFINITY)))
    }

    fn at(&self, t: f64) -> Point {
        Point::new(self.origin.x + t * self.direction.x, self.origin.y + t * self.direction.y)
    }

    fn sides_of_ends(&self, other: &Self) -> [Option<Sign>; 2] {
        let far = |way: f64| match sign(way * cross(self.direction, other.direction)) {
            Some(Sign::Zero) => self.side(other.origin),
            side => side,
        };
        let [start, end] = other.ends.map(|end| end.map(|end| self.side(end)));
        [start.unwrap_or_else(|| far(-1.0)), end.unwrap_or_else(|| far(1.0))]
    }

    /// What two lines have in common, given that their boxes meet.
    pub fn meet(&self, other: &Self) -> Option<Common> {
        let sides = [self.sides_of_ends(other), other.sides_of_ends(self)];
        let are_opposite =
            |&[a, b]: &[Option<Sign>; 2]| a.zip(b).is_some_and(|(a, b)| a * b == Sign::Negative);
        if sides.iter().all(are_opposite) {
            let t = cross(between(self.origin, other.origin), other.direction)
                / cross(self.direction, other.direction);
            return Some(Common::Crossing(self.at(t)));
        }
        let (ours, theirs) = (self.bounds(), other.bounds());
        let touch = [(self, ours, other), (other, theirs, self)].into_iter().find_map(
            |(line, bounds, other)| {
                let is_on =
                    |&end: &Point| line.side(end) == Some(Sign::Zero) && bounds.contains(end);
                other.ends.into_iter().flatten().find(is_on)
            },
        );
        let shares_a_stretch = ours.min.x.max(theirs.min.x) < ours.max.x.min(theirs.max.x)
            || ours.min.y.max(theirs.min.y) < ours.max.y.min(theirs.max.y);
        if shares_a_stretch && sides == [[Some(Sign::Zero); 2]; 2] {
            let is_endless = [self.ends, other.ends] == [[None; 2]; 2];
            return touch.or(is_endless.then_some(self.origin)).map(Common::Overlap);
        }
        touch.map(Common::Touch)
    }
}

impl Circle {
    fn holds(&self, point: Point) -> bool {
        self.ends
            .is_none_or(|[from, to]| Line::segment(from, to).side(point) != Some(Sign::Positive))
    }

    pub fn meet_line(&self, line: &Line) -> Points {
        let offset = between(self.centre, line.origin);
        let a = dot(line.direction, line.direction);
        let b = 2.0 * dot(offset, line.direction);
        let c = dot(offset, offset) - self.radius * self.radius;
        let discriminant = b * b - 4.0 * a * c;
        let roots: &[f64] = match sign(discriminant) {
            // A point has no direction to solve along.
            _ if line.direction == Point::ORIGIN => &[0.0][..usize::from(c == 0.0)],
            Some(Sign::Zero) => &[-b / (2.0 * a)],
            Some(Sign::Positive) => {
                &[-1.0, 1.0].map(|way| (-b + way * discriminant.sqrt()) / (2.0 * a))
            }
            _ => &[],
        };
        let [start, end] = line.ends;
        let is_on_line = |&&t: &&f64| (start.is_none() || t >= 0.0) && (end.is_none() || t <= 1.0);
        roots.iter().filter(is_on_line).map(|&t| line.at(t)).filter(|&p| self.holds(p)).collect()
    }

    /// `None` if they are one circle.
    pub fn meet_circle(&self, other: &Self) -> Option<Points> {
        let (r, s, step) = (self.radius, other.radius, between(self.centre, other.centre));
        let d = dot(step, step).sqrt();
        let (least, most) = ((r - s).abs(), r + s);
        if d == 0.0 && r == s {
            return None;
        } else if d > most || d < least {
            return Some(Points::new());
        }
        let along = (r * r - s * s + d * d) / (2.0 * d);
        let across = if d == most || d == least { 0.0 } else { (r * r - along * along).sqrt() };
        let (x, y) = (self.centre.x + along * step.x / d, self.centre.y + along * step.y / d);
        let points = [across, -across].map(|h| Point::new(x + h * step.y / d, y - h * step.x / d));
        let points = points.into_iter().take(if across == 0.0 { 1 } else { 2 });
        Some(points.filter(|&point| self.holds(point) && other.holds(point)).collect())
    }
}
