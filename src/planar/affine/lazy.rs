//! A map as it was given, so that most of its uses need no big integers.

use super::Map;
use crate::number::{DoubleDouble, Dyadic, Interval, Ring, Sign, Vec2};
use crate::point::Point;
use std::ops::Deref;
use std::sync::{Arc as Shared, OnceLock};

/// An invertible map with a positive weight. It dereferences to its exact form, and makes that
/// or its enclosure in double-doubles only when first asked.
#[derive(Debug)]
pub(crate) enum LazyMap {
    /// The images of the two unit vectors, and the offset.
    Floats { columns: [Point; 3], exact: OnceLock<Box<Map<Dyadic>>> },
    /// The enclosure has the weight divided out.
    Rational { exact: Box<Map<Dyadic>>, enclosure: OnceLock<Box<[Vec2<DoubleDouble>; 3]>> },
    /// A map of floats, and then `outer`. The cells of a rotated array each have their own map, but they
    /// share the outer one, and what is a tie after it is a tie before it.
    Composed { inner: [Point; 3], outer: Shared<Self>, product: OnceLock<Box<Self>> },
}

/// A chain of more maps than this is multiplied out, which bounds the depth of recursion.
const MOST_FACTORS: usize = 8;

impl LazyMap {
    pub fn of_floats(columns: [Point; 3]) -> Self {
        Self::Floats { columns, exact: OnceLock::new() }
    }

    pub fn of_rationals(map: Map<Dyadic>) -> Self {
        Self::Rational { exact: Box::new(map), enclosure: OnceLock::new() }
    }

    /// The columns, with the weight divided out.
    #[inline(always)]
    fn enclose_columns(&self) -> [Vec2<DoubleDouble>; 3] {
        match self.multiplied_out() {
            Self::Floats { columns, .. } => lift(columns),
            Self::Rational { exact, enclosure } => **enclosure.get_or_init(|| enclose(exact)),
            Self::Composed { .. } => unreachable!("a product is rational"),
        }
    }

    #[inline(always)]
    fn multiplied_out(&self) -> &Self {
        let Self::Composed { inner, outer, product } = self else { return self };
        product.get_or_init(|| Box::new(Self::of_rationals(Self::of_floats(*inner).then(outer))))
    }

    #[inline(always)]
    pub fn enclose_image(&self, point: Point) -> Vec2<DoubleDouble> {
        match *self {
            Self::Floats { columns: ref columns @ [.., offset], .. } if only_moves(columns) => {
                Vec2::between(Point::new(-offset.x, -offset.y), point)
            }
            Self::Floats { ref columns, .. } => image_under(lift(columns), point),
            _ => image_under(self.enclose_columns(), point),
        }
    }

    /// The same images as those of `points` under `map`, from floats under as few factors as can be.
    pub fn peeled<'a>(mut map: &'a Shared<Self>, points: &mut [Point]) -> &'a Shared<Self> {
        while let Self::Composed { inner, outer, .. } = &**map {
            let image = |&point: &Point| {
                let Vec2 { x, y } = image_under(lift(inner), point);
                Some(Point::new(x.as_float()? + 0.0, y.as_float()? + 0.0))
                    .filter(|it| it.is_finite())
            };
            let Some(images) = points.iter().map(image).collect::<Option<Vec<_>>>() else { break };
            points.copy_from_slice(&images);
            map = outer;
        }
        map
    }

    /// The last factor of the map, and the image of `point` under all the others.
    #[inline]
    pub fn up_to_last(&self, point: Point) -> (&Self, Vec2<DoubleDouble>) {
        let (mut map, mut point) = (self, Vec2::<DoubleDouble>::of(point));
        while let Self::Composed { inner: inner @ [x, y, offset], outer, .. } = map {
            if !only_moves(inner) {
                let along = |x: f64, y: f64| point.x.times_float(x) + point.y.times_float(y);
                point = Vec2 { x: along(x.x, y.x), y: along(x.y, y.y) };
            }
            (map, point) = (outer, point.plus(&Vec2::of(*offset)));
        }
        (map, point)
    }

    pub fn followed_by(&self, next: &Shared<Self>) -> Self {
        match *self {
            Self::Floats { columns: inner, .. } if next.factors() < MOST_FACTORS => {
                Self::Composed { inner, outer: Shared::clone(next), product: OnceLock::new() }
            }
            _ => Self::of_rationals(self.then(next)),
        }
    }

    fn factors(&self) -> usize {
        if let Self::Composed { outer, .. } = self { 1 + outer.factors() } else { 1 }
    }

    /// Negative if the map mirrors, and otherwise positive.
    pub fn orientation(&self) -> Sign {
        let [x, y, _] = self.enclose_columns().map(|column| column.cast::<Interval>());
        x.cross(&y).certain_sign().unwrap_or_else(|| self.determinant().sign())
    }

    /// Whether the two are one map, as far as that takes no arithmetic to see.
    #[inline]
    pub fn is_written_as(&self, other: &Self) -> bool {
        match (self, other) {
            _ if std::ptr::eq(self, other) => true,
            (Self::Floats { columns: ours, .. }, Self::Floats { columns: theirs, .. }) => {
                ours == theirs
            }
            _ => false,
        }
    }
}

/// Most maps of a drawing are translations, whose images need no product.
#[inline(always)]
fn only_moves([x, y, _]: &[Point; 3]) -> bool {
    [x.x, x.y, y.x, y.y] == [1.0, 0.0, 0.0, 1.0]
}

#[inline(always)]
fn lift(&[x, y, offset]: &[Point; 3]) -> [Vec2<DoubleDouble>; 3] {
    [Vec2::of(x), Vec2::of(y), Vec2::of(offset)]
}

#[inline(always)]
fn image_under([x, y, offset]: [Vec2<DoubleDouble>; 3], point: Point) -> Vec2<DoubleDouble> {
    Vec2 {
        x: x.x.times_float(point.x) + y.x.times_float(point.y) + offset.x,
        y: x.y.times_float(point.x) + y.y.times_float(point.y) + offset.y,
    }
}

#[cold]
fn enclose(map: &Map<Dyadic>) -> Box<[Vec2<DoubleDouble>; 3]> {
    let Map { x, y, offset, weight } = map.normalised().lift::<DoubleDouble>();
    Box::new([x, y, offset].map(|column| column.convert(|term| term.over(weight))))
}

impl Deref for LazyMap {
    type Target = Map<Dyadic>;

    fn deref(&self) -> &Map<Dyadic> {
        match self {
            Self::Floats { columns, exact } => exact.get_or_init(|| {
                let [x, y, offset] = columns.map(Vec2::of);
                Box::new(Map { x, y, offset, weight: Dyadic::from(1) })
            }),
            Self::Rational { exact, .. } => exact,
            Self::Composed { .. } => self.multiplied_out(),
        }
    }
}
