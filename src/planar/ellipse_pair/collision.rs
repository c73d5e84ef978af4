//! Collision response for filled circles and ellipses.

use super::separation::{Oval, Pair, Sample};
use crate::number::{Dyadic, Ring, Vec2, power_of_two};
use crate::planar::{Circle, Ellipse, Map, Relate, Relation};
use crate::point::Point;

/// How far apart two filled shapes are, or how far they reach into each other.
///
/// The [relation](Self::relation) is exact, and so is whether the distance or the depth is zero.
/// Their values are the true global minima to within **2^-40·S**, where S is the distance between
/// the centres plus the two longer semi-axes. To that add 2^-1074 for subnormal results; results
/// beyond the range of `f64` are infinite. All are the same on every platform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collision {
    relation: Relation,
    normal: [f64; 2],
    points: [Point; 2],
    /// The depth, or minus the distance.
    overlap: f64,
    translation: [f64; 2],
}

impl Collision {
    /// The relation of the first shape to the second.
    pub fn relation(&self) -> Relation {
        self.relation
    }

    /// The width of the gap. It is positive if and only if the shapes are disjoint.
    pub fn distance(&self) -> f64 {
        if self.overlap < 0.0 { -self.overlap } else { 0.0 }
    }

    /// The length of the shortest move that leaves the interiors apart, also if one shape is inside
    /// the other. It is positive if and only if the interiors meet.
    pub fn depth(&self) -> f64 {
        if self.overlap > 0.0 { self.overlap } else { 0.0 }
    }

    /// The outward unit normals of the first shape and of the second, at their [points](Self::points).
    /// They are opposite. Along them the shapes are as far apart, or overlap as little, as stated,
    /// to within 2^-40·S. That is all that is promised: where the minimum is flat, it leaves them free.
    pub fn normals(&self) -> [[f64; 2]; 2] {
        [self.normal, self.normal.map(|part| 0.0 - part)]
    }

    /// The point of each shape that is farthest along its normal: the closest points of shapes that
    /// are apart, and the deepest of shapes that overlap. Each is within 2^-40·S and an ulp of its boundary.
    pub fn points(&self) -> [Point; 2] {
        self.points
    }

    /// The minimum translation vector: move the second shape by it, and the interiors are apart by
    /// the exact test. It is zero if they are apart already.
    ///
    /// It is longer than the [depth](Self::depth) by at most 2^-40·S and a few ulps of the second centre,
    /// so it also works if it is added to that centre in floats.
    pub fn translation(&self) -> [f64; 2] {
        self.translation
    }
}

/// The [`Collision`] of two filled shapes, each a [`Circle`] or an [`Ellipse`].
///
/// ```
/// use toleft::{Affine, Circle, Collide, Ellipse, Relate, Relation};
/// let ellipse = Ellipse::from_axis([0.0, 0.0], [4.0, 0.0], 0.5)?;
/// let ball = Circle::new([0.0, 0.5], 1.0)?;
/// let collision = ellipse.collision(&ball);
/// assert_eq!((collision.relation(), collision.depth()), (Relation::Contains, 2.5));
/// let moved = Ellipse::from(ball).transformed(&Affine::translation(collision.translation())?);
/// assert_eq!(ellipse.relate(&moved), Relation::Disjoint);
/// # Ok::<(), toleft::Error>(())
/// ```
pub trait Collide<Other> {
    /// The collision of `self`, the first shape, with `other`, the second.
    fn collision(&self, other: &Other) -> Collision;
}

macro_rules! colliding_pairs {
    ($($first:ty, $second:ty);+) => {
        $(impl Collide<$second> for $first {
            fn collision(&self, other: &$second) -> Collision {
                collision(&Clone::clone(self).into(), &Clone::clone(other).into(), self.relate(other))
            }
        })+
    };
}

colliding_pairs!(Circle, Circle; Circle, Ellipse; Ellipse, Circle; Ellipse, Ellipse);

const SMALLEST: f64 = f64::from_bits(1);

fn collision(first: &Ellipse, second: &Ellipse, relation: Relation) -> Collision {
    let (pair, exponent) = scaled_pair(first.0.frame(), second.0.frame());
    let unscaled = |value: f64| libm::scalbn(value, exponent) + 0.0;
    let Sample { direction: normal, overlap, farthest, .. } = pair.least_overlap();
    let centres = [first.centre().point(), second.centre().point()];
    let points = [(0, 1.0), (1, -1.0)].map(|(shape, way)| {
        let [x, y] = farthest[shape].map(|part| unscaled(way * part));
        Point::new(centres[shape].x + x, centres[shape].y + y)
    });
    // Adding to a centre loses up to u of each coordinate, and so √2·u along the normal. Among
    // subnormals, the length and the push lose under two steps of the four allowed.
    let rounding = f64::EPSILON * centres[1].x.abs().max(centres[1].y.abs()) + 4.0 * SMALLEST;
    // The margin is 128 times the bound on the error of `overlap`, so `normal` is a separating axis.
    let length = unscaled(overlap + power_of_two(-41) * pair.size()) + rounding;
    let push = normal.map(|part| if part == 0.0 { 0.0 } else { part * length });
    let (overlap, translation) = match relation {
        Relation::Disjoint => (unscaled(overlap).min(-SMALLEST), [0.0; 2]),
        Relation::Touching => (0.0, [0.0; 2]),
        _ => (unscaled(overlap).max(SMALLEST), push),
    };
    Collision { relation, normal, points, overlap, translation }
}

/// The pair in floats, each correctly rounded, in units of 2^exponent that make its size about one.
fn scaled_pair(first: &Map<Dyadic>, second: &Map<Dyadic>) -> (Pair, i32) {
    let offset = first.offset.scaled(&second.weight).minus(&second.offset.scaled(&first.weight));
    let both = first.weight.times(&second.weight);
    let vectors: [(&Vec2<Dyadic>, _); 5] = [
        (&offset, &both),
        (&first.x, &first.weight),
        (&first.y, &first.weight),
        (&second.x, &second.weight),
        (&second.y, &second.weight),
    ];
    let parts = vectors
        .iter()
        .flat_map(|(vector, _)| [&vector.x, &vector.y])
        .filter(|part| !part.is_zero());
    let exponent = parts.map(Dyadic::magnitude).fold(i64::MIN, i64::max);
    let [offset, a, b, c, d] = vectors.map(|(vector, weight)| {
        [&vector.x, &vector.y].map(|part| part.shifted(-exponent).rounded_over(weight))
    });
    let pair = Pair { offset, ovals: [Oval::new([a, b]), Oval::new([c, d])] };
    (pair, exponent.clamp(-9999, 9999) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_translation_survives_being_added_to_a_distant_centre() {
        let (mut rng, far) = (fastrand::Rng::with_seed(8), power_of_two(30) + 8.0);
        for _ in 0..300 {
            let [x, y] = [(); 2].map(|()| far + 1.0 + rng.f64() / 8.0);
            let (first, radius) = (Circle::new([far, far], 1.0).unwrap(), 1.0 + rng.f64());
            let [dx, dy] = first.collision(&Circle::new([x, y], radius).unwrap()).translation();
            assert_eq!(
                first.relate(&Circle::new([x + dx, y + dy], radius).unwrap()),
                Relation::Disjoint
            );
        }
    }
}
