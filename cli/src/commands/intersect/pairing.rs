//! Which pairs of features meet in a row of a search. Python's tables use this too.

use super::self_meetings::SelfMeetings;
use std::slice::from_ref;
use std::sync::OnceLock;
use toleft::{Aabb, CurveId, IntersectionPoint, Kind, Overlap, Search, Shape};

/// The layers and the window of a search.
pub struct Pairing<'a, A, B> {
    first: &'a [A],
    second: Option<&'a [B]>,
    window: Option<Aabb>,
    /// With one layer, where each feature meets itself. A row lists a feature once, so it cannot tell.
    self_meetings: Vec<OnceLock<SelfMeetings>>,
}

impl<'a, A: Shape, B: Shape> Pairing<'a, A, B> {
    /// With no second layer, the features of the first are paired with each other.
    pub fn new(first: &'a [A], second: Option<&'a [B]>, window: Option<Aabb>) -> Self {
        let count = if second.is_none() { first.len() } else { 0 };
        Self { first, second, window, self_meetings: (0..count).map(|_| OnceLock::new()).collect() }
    }

    /// The pairs among the features of a row. A feature is both of a pair if it is the only one, or
    /// if `meets_itself` holds of it.
    pub fn among(
        &self,
        curves: impl Iterator<Item = CurveId>,
        meets_itself: impl Fn(CurveId) -> bool,
    ) -> Vec<[CurveId; 2]> {
        let (features, mut pairs, is_one_layer) =
            (Vec::from_iter(curves), Vec::new(), self.second.is_none());
        for (index, &a) in features.iter().enumerate() {
            if is_one_layer && (features.len() == 1 || meets_itself(a)) {
                pairs.push([a, a]);
            }
            let later = features[index + 1..].iter().map(|&b| [a, b]);
            pairs.extend(later.filter(|[a, b]| is_one_layer || a.layer() != b.layer()));
        }
        pairs
    }

    /// The pairs that meet at a point, each with the kind that its own meeting has. Two features that
    /// only run through the point together do not meet there.
    pub fn at(&self, row: &IntersectionPoint<'_>) -> Vec<([CurveId; 2], Kind)> {
        let own_kind = |feature| self.self_meetings(feature).kind_at(row);
        let pairs = self.among(row.curves(), |feature| own_kind(feature).is_some());
        if let ([pair], ..=2) = (&pairs[..], row.curves().len()) {
            return vec![(*pair, row.kind())];
        }
        let kind = |[a, b]: [CurveId; 2]| {
            let ours = from_ref(&self.first[a.index()]);
            match self.second {
                _ if a == b => own_kind(a),
                Some(second) => kind_in(Search::between(ours, from_ref(&second[b.index()])), row),
                None => kind_in(Search::between(ours, from_ref(&self.first[b.index()])), row),
            }
        };
        pairs.into_iter().filter_map(|pair| Some((pair, kind(pair)?))).collect()
    }

    /// The pairs that share a stretch.
    pub fn along(&self, row: &Overlap<'_>) -> Vec<[CurveId; 2]> {
        self.among(row.curves(), |feature| self.self_meetings(feature).covers_twice(row))
    }

    fn self_meetings(&self, feature: CurveId) -> &SelfMeetings {
        let curve = &self.first[feature.index()];
        self.self_meetings[feature.index()].get_or_init(|| SelfMeetings::of(curve, self.window))
    }
}

/// The kind that a search gives to the point of a row, if it finds that point.
fn kind_in(search: Search<'_>, row: &IntersectionPoint<'_>) -> Option<Kind> {
    // A point beyond the range of floats has no box.
    let window = Aabb::new(row.point(), row.point());
    let found = window.into_iter().fold(search.threads(1), Search::window).run();
    let (found, exact) = (found.expect("nothing cancels this search"), row.exact());
    found.points().find(|own| own.exact() == exact).map(|own| own.kind())
}
