//! Where one feature meets itself.

use toleft::{Aabb, Convex, Curve, ExactPoint, IntersectionPoint, Kind, Overlap, Search, Shape};

pub struct SelfMeetings {
    /// In the order of a search's rows.
    points: Vec<(ExactPoint, Kind)>,
    /// Each stretch that it covers twice, after its box if it is bounded.
    stretches: Vec<(Option<Aabb>, Curve)>,
}

impl SelfMeetings {
    pub fn of(curve: &impl Shape, window: Option<Aabb>) -> Self {
        let search = Search::within(std::slice::from_ref(curve)).threads(1);
        let found = window.into_iter().fold(search, Search::window).run();
        let found = found.expect("nothing cancels this search");
        let stretches = found.overlaps().map(|row| row.exact().to_curve());
        Self {
            points: found.points().map(|row| (row.exact(), row.kind())).collect(),
            stretches: stretches.map(|stretch| (stretch.bounding_box(), stretch)).collect(),
        }
    }

    /// The kind with which it meets itself at the point of a row, if it does.
    pub fn kind_at(&self, row: &IntersectionPoint<'_>) -> Option<Kind> {
        let rounded = |point: &ExactPoint| <[f64; 2]>::from(point.point());
        let wanted = <[f64; 2]>::from(row.point());
        let first = self.points.partition_point(|(point, _)| rounded(point) < wanted);
        let mut alike = self.points[first..].iter().take_while(|own| rounded(&own.0) == wanted);
        alike.find(|(point, _)| *point == row.exact()).map(|&(_, kind)| kind)
    }

    /// A row is cut wherever a piece ends, so a feature covers either all of it twice or none.
    pub fn covers_twice(&self, row: &Overlap<'_>) -> bool {
        if self.stretches.is_empty() {
            return false;
        }
        let asked = [row.exact().to_curve()];
        let bounds = asked[0].bounding_box();
        let is_near = |own: Option<Aabb>| own.zip(bounds).is_none_or(|(a, b)| a.meets(&b));
        self.stretches.iter().filter(|(own, _)| is_near(*own)).any(|(_, stretch)| {
            let found = Search::between(std::slice::from_ref(stretch), &asked).threads(1).run();
            found.is_ok_and(|found| found.overlaps().len() > 0)
        })
    }
}
