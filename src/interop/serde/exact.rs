//! Numbers, points, angles and maps.

use super::{Refusal, forms, require, stored};
use crate::error::{self, Error};
use crate::number::{Dyadic, Vec2, Vec3};
use crate::planar::Map;
use crate::{Affine, Angle, ExactPoint, Point, Point3, Rational};
use num_rational::BigRational;

forms! {
    /// A rational point.
    pub(super) enum Vertex {
        Float(Point),
        Rational([Rational; 2]),
    }

    struct AngleForm {
        quarter_turns: u8,
        half_tangent: f64,
    }
}

impl Vertex {
    pub fn of(point: &ExactPoint) -> Self {
        if point.is_float() {
            return Self::Float(point.point());
        }
        let exact = point.to_rational().expect("the ends of a curve are rational");
        let rounded = point.point();
        // How the point was constructed must not show in its form.
        let is_float = [rounded.x, rounded.y].map(Rational::from_f64) == exact.clone().map(Some);
        if is_float { Self::Float(rounded) } else { Self::Rational(exact) }
    }

    pub fn exact(&self) -> Result<ExactPoint, Error> {
        Ok(match self {
            Self::Float(point) => ExactPoint::float(point.checked()?),
            Self::Rational(point) => {
                let ([x, y], z) = over_one_weight(point.clone());
                ExactPoint::rational(Vec3 { x, y, z })
            }
        })
    }
}

/// Numerators, and their common positive denominator.
pub(super) fn over_one_weight<const COUNT: usize>(
    values: [Rational; COUNT],
) -> ([Dyadic; COUNT], Dyadic) {
    let one = BigRational::from_integer(1.into()).into();
    let values: Vec<_> = values.into_iter().chain([one]).collect();
    let whole: Vec<_> = Rational::clear_denominators(&values).collect();
    (std::array::from_fn(|i| whole[i].clone()), whole[COUNT].clone())
}

stored! {
    Point as [f64; 2] { |&point| point.into(), |form| form.into() }
    Point3 as [f64; 3] { |&point| point.into(), |form| form.into() }

    Rational as String {
        |value| value.to_string(),
        |text| {
            let refusal = Refusal::Form("a rational is an integer or a fraction, such as \"-1/3\"");
            text.parse::<BigRational>().or(Err(refusal))?.into()
        }
    }

    Angle as AngleForm {
        |&Angle { quarter_turns, half_tangent }| AngleForm { quarter_turns, half_tangent },
        |AngleForm { quarter_turns, half_tangent }| {
            require(quarter_turns < 4, "an angle has at most 3 quarter turns")?;
            require(half_tangent.abs() <= 0.5, "an angle's half tangent is from -0.5 to 0.5")?;
            Angle { quarter_turns, half_tangent: half_tangent + 0.0 }
        }
    }

    Affine as [Rational; 6] {
        |Affine(map)| {
            let Map { x, y, offset, weight } = &***map;
            [&x.x, &x.y, &y.x, &y.y, &offset.x, &offset.y].map(|top| Rational::quotient(top, weight))
        },
        |terms| {
            let ([a, b, c, d, e, f], weight) = over_one_weight(terms);
            let [x, y, offset] = [(a, b), (c, d), (e, f)].map(|(x, y)| Vec2 { x, y });
            let map = Map { x, y, offset, weight };
            error::require(!map.determinant().is_zero(), Error::Singular)?;
            Affine::of(map.normalised())
        }
    }
}
