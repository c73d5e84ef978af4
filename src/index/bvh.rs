//! A bounding volume hierarchy over convex shapes.

use super::answer_all;
use super::pair_filter::PairFilter;
use super::tree::{Node, Tree, distance_lower_bound};
use crate::algebra::Surd;
use crate::convex::{
    Convex, Figure, Passage, Position, Probe, distance_bounds, entry_bounds, exact_distance,
    exact_entry, intersects, passage,
};
use crate::error::Error;
use crate::number::Dyadic;
use crate::simd::fused;
use crate::solid::{Aabb3, Linear};
use std::ops::ControlFlow;

type RayFor<T> = <<T as Convex>::Point as Position>::Ray;

/// An index over bounded convex shapes, of the plane or of space. It answers exactly as a test of
/// every shape would, and names a shape by its position in the input. Ties go to the lowest position.
///
/// For shapes of several kinds, use `Box<dyn Convex<Point = Point3> + Sync>`.
///
/// ```
/// use toleft::{Ball, Bvh, Ray3};
/// let balls = [0.0, 2.0, 5.0].map(|x| Ball::new([x, 0.0, 0.0], 1.0).unwrap());
/// let bvh = Bvh::new(balls)?;
/// assert_eq!(bvh.pairs(), [[0, 1]]); // they touch
/// let (ball, passage) = bvh.first_hit(&Ray3::along([9.0, 0.0, 0.0], [-1.0, 0.0, 0.0])?).unwrap();
/// assert_eq!((ball, passage.entry()), (2, 3.0));
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bvh<T> {
    tree: Tree,
    /// The shapes in the tree's order, each with its position in the input.
    shapes: Vec<(T, u32)>,
    /// For each position in the input, the index of that shape in `shapes`.
    slots: Vec<u32>,
}

impl<T: Convex> Bvh<T> {
    const DIMENSIONS: usize = T::Point::DIMENSIONS;

    /// Builds the index, in O(n log n).
    ///
    /// # Errors
    /// [`Error::Unbounded`] for a ray, a line or a plane, or [`Error::NotFinite`] for such a point.
    ///
    /// # Panics
    /// If there are 2^32 shapes or more.
    pub fn new(shapes: impl IntoIterator<Item = T>) -> Result<Self, Error> {
        let mut given: Vec<_> = shapes.into_iter().map(Some).collect();
        let bounds = |shape: &T| match shape.figure() {
            Figure::Empty => Err(Error::NotFinite),
            figure => figure.bounds().ok_or(Error::Unbounded),
        };
        let (tree, order) =
            Tree::new(given.iter().flatten().map(bounds).collect::<Result<_, _>>()?);
        let mut slots = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&index, slot)| slots[index as usize] = slot);
        let shapes = order
            .into_iter()
            .filter_map(|index| Some((given[index as usize].take()?, index)))
            .collect();
        Ok(Self { tree, shapes, slots })
    }

    /// The number of shapes.
    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    /// Whether there are no shapes.
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// The shape that had this position in the input.
    pub fn get(&self, index: usize) -> Option<&T> {
        self.slots.get(index).map(|&slot| &self.shapes[slot as usize].0)
    }

    /// The shape that `ray` enters first, by the exact order, and its passage through that shape.
    pub fn first_hit(&self, ray: &RayFor<T>) -> Option<(usize, Passage<T::Point>)> {
        let ray = T::Point::linear(ray);
        let (index, shape) = self.first_entered(&ray)?;
        Some((index, passage(&ray, &shape.figure())?))
    }

    /// Whether `ray` meets any shape.
    pub fn any_hit(&self, ray: &RayFor<T>) -> bool {
        let (probe, mut hit) = (Probe::new(&T::Point::linear(ray)), false);
        self.tree.search(
            |node| node.entries(&probe),
            |slot| {
                hit = hit
                    || intersects(&ray.figure(), &self.shapes[slot].0.figure(), Self::DIMENSIONS);
                if hit { f64::NEG_INFINITY } else { f64::INFINITY }
            },
        );
        hit
    }

    /// Every shape that `ray` meets, in the exact order in which it enters them.
    pub fn all_hits(&self, ray: &RayFor<T>) -> Vec<(usize, Passage<T::Point>)> {
        let ray = T::Point::linear(ray);
        let (probe, mut hits) = (Probe::new(&ray), Vec::new());
        self.visit_all(
            |node| node.entries(&probe),
            |index, shape| {
                hits.extend(
                    passage::<T::Point>(&ray, &shape.figure())
                        .map(|passage| (index, passage, shape)),
                );
            },
        );
        hits.sort_unstable_by(|a, b| a.1.entry().total_cmp(&b.1.entry()));
        for alike in hits.chunk_by_mut(|a, b| a.1.entry() == b.1.entry()) {
            alike.sort_by_cached_key(|(index, _, shape)| {
                (exact_entry(&ray, &shape.figure(), Self::DIMENSIONS), *index)
            });
        }
        hits.into_iter().map(|(index, passage, _)| (index, passage)).collect()
    }

    /// The shape that is exactly nearest to `point`, and its closest point. `None` if there are no
    /// shapes, or the point is not finite.
    pub fn nearest(&self, point: impl Into<T::Point>) -> Option<(usize, T::Point)> {
        let point = point.into();
        let at = point.in_space().checked().ok()?;
        let (target, lower_bound) =
            (Figure::Point(at), |bounds: &Aabb3| distance_lower_bound(bounds, at.into()));
        let (index, shape) = self.least(
            |node| node.each(lower_bound),
            |figure, limit| {
                (lower_bound(&figure.bounds()?) <= limit)
                    .then(|| distance_bounds([figure, &target], Self::DIMENSIONS))
            },
            |figure| exact_distance([figure, &target], Self::DIMENSIONS),
        )?;
        Some((index, shape.closest_point(point)?))
    }

    /// The shapes that meet `region`, which may be a box or any other convex shape, ascending.
    pub fn intersecting(&self, region: &impl Convex<Point = T::Point>) -> Vec<usize> {
        let (region, mut found) = (region.figure(), Vec::new());
        self.visit_near(&region, |index, shape| {
            found.extend(intersects(&region, &shape.figure(), Self::DIMENSIONS).then_some(index));
        });
        found.sort_unstable();
        found
    }

    pub(super) fn first_entered(&self, ray: &Linear) -> Option<(usize, &T)> {
        let probe = Probe::new(ray);
        self.least(
            #[inline(always)]
            |node| node.entries(&probe),
            #[inline(always)]
            |figure, _| entry_bounds::<T::Point>(ray, figure),
            |figure| exact_entry(ray, figure, Self::DIMENSIONS),
        )
    }

    /// The shape with the least value. `enclose` gives floats below and above a shape's value. It may
    /// give `None` if the shape has no value, or one above the limit that is passed in. Only shapes
    /// whose enclosures overlap are compared exactly.
    #[inline(always)]
    fn least(
        &self,
        lower_bounds: impl Fn(&Node<'_>) -> [f64; 4],
        enclose: impl Fn(&Figure<'_>, f64) -> Option<[f64; 2]>,
        exact: impl Fn(&Figure<'_>) -> Surd<Dyadic>,
    ) -> Option<(usize, &T)> {
        let (mut limit, mut contenders) = (f64::INFINITY, Vec::new());
        fused(
            #[inline(always)]
            || {
                self.tree.search(
                    lower_bounds,
                    #[inline(always)]
                    |slot| {
                        if let Some([below, above]) = enclose(&self.shapes[slot].0.figure(), limit)
                        {
                            contenders.push((below, &self.shapes[slot]));
                            limit = limit.min(above);
                        }
                        limit
                    },
                );
            },
        );
        contenders.retain(|&(below, _)| below <= limit);
        let (_, (shape, index)) = match contenders[..] {
            [only] => only,
            _ => contenders
                .into_iter()
                .min_by_key(|(_, (shape, index))| (exact(&shape.figure()), *index))?,
        };
        Some((*index as usize, shape))
    }

    fn visit_all<'a>(
        &'a self,
        lower_bounds: impl Fn(&Node<'_>) -> [f64; 4],
        mut visit: impl FnMut(usize, &'a T),
    ) {
        self.tree.search(lower_bounds, |slot| {
            let (shape, index) = &self.shapes[slot];
            visit(*index as usize, shape);
            f64::INFINITY
        });
    }

    /// Visits every shape that meets `region`, and perhaps some that do not.
    pub(super) fn visit_near<'a>(
        &'a self,
        region: &Figure<'_>,
        mut visit: impl FnMut(usize, &'a T),
    ) {
        let reach = region.bounds();
        let may_meet = |bounds: &Aabb3| bounds.may_meet(region, reach.as_ref(), Self::DIMENSIONS);
        self.visit_all(
            |node| node.each(|bounds| if may_meet(bounds) { 0.0 } else { f64::NAN }),
            |index, shape| {
                if shape.figure().bounds().is_some_and(|bounds| may_meet(&bounds)) {
                    visit(index, shape);
                }
            },
        );
    }
}

/// These use all cores if the `parallel` feature is on.
impl<T: Convex + Sync> Bvh<T> {
    /// [`Self::first_hit`] for each ray.
    pub fn first_hit_each(&self, rays: &[RayFor<T>]) -> Vec<Option<(usize, Passage<T::Point>)>> {
        answer_all(rays, |ray| self.first_hit(ray))
    }

    /// [`Self::any_hit`] for each ray.
    pub fn any_hit_each(&self, rays: &[RayFor<T>]) -> Vec<bool> {
        answer_all(rays, |ray| self.any_hit(ray))
    }

    /// [`Self::nearest`] for each point.
    pub fn nearest_each(&self, points: &[T::Point]) -> Vec<Option<(usize, T::Point)>> {
        answer_all(points, |&point| self.nearest(point))
    }

    /// Every pair of shapes that meet, the lower position first, ascending.
    pub fn pairs(&self) -> Vec<[usize; 2]> {
        let figure = |slot: usize| self.shapes[slot].0.figure();
        let mut filter =
            PairFilter::new(|[a, b]| intersects(&figure(a), &figure(b), Self::DIMENSIONS));
        _ = self.visit_box_pairs(&mut |slots| {
            filter.add(slots);
            ControlFlow::Continue(())
        });
        self.by_position(filter.finish())
    }

    /// The shapes in the tree's order. A shape's index here is its slot.
    pub(super) fn slots(&self) -> impl Iterator<Item = &T> {
        self.shapes.iter().map(|(shape, _)| shape)
    }

    /// Visits the slots of each pair whose boxes meet.
    pub(super) fn visit_box_pairs(
        &self,
        visit: &mut impl FnMut([usize; 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let boxes: Vec<_> = self.slots().flat_map(|shape| shape.figure().bounds()).collect();
        self.tree.visit_pairs(&boxes, visit)
    }

    /// Pairs of slots as pairs of positions in the input, the lower first, ascending.
    pub(super) fn by_position(&self, mut pairs: Vec<[usize; 2]>) -> Vec<[usize; 2]> {
        for pair in &mut pairs {
            let [a, b] = pair.map(|slot| self.shapes[slot].1 as usize);
            *pair = [a.min(b), a.max(b)];
        }
        pairs.sort_unstable();
        pairs
    }

    /// Every pair of a shape of this index and one of `other` that meet, ascending.
    pub fn pairs_with<U: Convex<Point = T::Point> + Sync>(
        &self,
        other: &Bvh<U>,
    ) -> Vec<[usize; 2]> {
        let partners = answer_all(&self.shapes, |(ours, index)| {
            let mut pairs = Vec::new();
            other.visit_near(&ours.figure(), |their_index, theirs| {
                let meet = intersects(&ours.figure(), &theirs.figure(), Self::DIMENSIONS);
                pairs.extend(meet.then_some([*index as usize, their_index]));
            });
            pairs
        });
        let mut pairs = partners.concat();
        pairs.sort_unstable();
        pairs
    }
}

impl Aabb3 {
    /// False only if this box, whose sides may be infinite, surely misses a region with these bounds.
    #[inline]
    pub(super) fn may_meet(
        &self,
        region: &Figure<'_>,
        reach: Option<&Self>,
        dimensions: usize,
    ) -> bool {
        reach.map_or_else(
            || {
                !self.min.iter().chain(&self.max).all(|side| side.is_finite())
                    || intersects(&Figure::Aabb(*self), region, dimensions)
            },
            |reach| self.meets(reach),
        )
    }
}
