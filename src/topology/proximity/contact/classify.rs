//! Gives a component its kind, its point and its gap.

use super::component::{Component, are_on_both_sides, held_tips};
use super::result::{Contact, ContactKind};
use crate::point::Point;
use crate::search::Survey;

impl Component<'_> {
    pub fn contact(&self, survey: &Survey) -> Contact {
        let (point, gap) = self.first_end().unwrap_or_else(|| self.closest_approach());
        let reach =
            |far: &Point| libm::hypot(far.x / 2.0 - point.x / 2.0, far.y / 2.0 - point.y / 2.0);
        let far_point = (self.distinct_vertices().map(|held| held.point.point()))
            .filter(|&far| self.is_overlap && far != point)
            .max_by(|a, b| reach(a).total_cmp(&reach(b)));
        let curves =
            self.chains().map(|chain| survey.identify(self.subdivision.chains[chain].curve));
        Contact { kind: self.kind(), point, far_point, gap, curves }
    }

    pub fn kind(&self) -> ContactKind {
        let intersections = self.patches.iter().flat_map(|patch| &patch.intersections);
        if self.is_overlap {
            ContactKind::Overlap
        } else if are_on_both_sides(self.ends()) {
            ContactKind::End
        } else if self.ends().next().is_some() {
            ContactKind::Touch
        } else if intersections.filter(|point| point.is_crossing).count() % 2 == 1 {
            ContactKind::Cross
        } else {
            ContactKind::Tangent
        }
    }

    /// The least end of the lowest curve that has one here, and its distance to the other curve.
    fn first_end(&self) -> Option<(Point, f64)> {
        let end = self
            .ends()
            .min_by_key(|end| (self.subdivision.chain_of(end.part).curve, &end.point))?;
        let near_parts = self.vertices.iter().filter(|held| held.vertex == end.vertex);
        let gaps = near_parts
            .map(|held| self.subdivision.parts[held.other_part].shape.distance(&end.point));
        Some((end.point.point(), gaps.fold(f64::INFINITY, f64::min)))
    }

    /// The point of the lower curve that is closest to the other, and its distance.
    fn closest_approach(&self) -> (Point, f64) {
        let intersections = self.patches.iter().flat_map(|patch| &patch.intersections);
        if let Some(first) = intersections
            .min_by(|a, b| b.is_crossing.cmp(&a.is_crossing).then(a.point.order(b.point)))
        {
            return (first.point, 0.0);
        }
        let shape = |part: usize| &self.subdivision.parts[part].shape;
        let tips = held_tips(self.subdivision, &self.patches);
        let feet = self.patches.iter().flat_map(|patch| {
            let parts = patch.parts;
            patch
                .feet
                .iter()
                .map(move |(side, foot)| (foot, side.of(parts), side.other().of(parts)))
        });
        let candidates: Vec<_> =
            (tips.iter().map(|held| (&held.point, held.part, held.other_part)))
                .chain(feet)
                .map(|candidate @ (point, _, other)| {
                    (shape(other).enclose_distance(point.point()), candidate)
                })
                .collect();
        // Only the candidates that floats cannot rule out are measured exactly.
        let at_most = candidates.iter().map(|(gap, _)| *gap.end()).fold(f64::INFINITY, f64::min);
        let (gap, (point, part, other)) = (candidates.into_iter())
            .filter(|(gap, _)| *gap.start() <= at_most)
            .map(|(_, candidate @ (point, _, other))| (shape(other).distance(point), candidate))
            .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.0.cmp(b.1.0)))
            .expect("a patch holds a critical point");
        (if part < other { point.point() } else { shape(other).foot(point) }, gap)
    }
}
