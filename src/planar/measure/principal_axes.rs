//! The principal axes of a conic, and the angles of its points from them.
//!
//! With the conic as c + A·q for unit vectors q, the semi-axes are the eigenvectors of AAᵀ, and the
//! squares of their lengths are its eigenvalues.

use super::{rounded_over, unit_ends};
use crate::algebra::{Surd, construct};
use crate::number::{Dyadic, Ring, Sign, Vec2};
use crate::planar::conic::Conic;
use crate::planar::{Map, Subcurve};
use std::f64::consts::TAU;

/// These numbers are good to far more bits than a float has.
pub(crate) struct PrincipalAxes {
    /// Along the major axis: to the right, or upwards if it is vertical. For a circle, along x.
    direction: Vec2<Dyadic>,
    direction_length: Dyadic,
    /// The major and the minor radius are these over `weight`.
    radii: [Dyadic; 2],
    weight: Dyadic,
}

impl PrincipalAxes {
    pub fn of(conic: &Conic) -> Self {
        let frame @ Map { x: a, y: b, weight, .. } = conic.frame();
        let rows =
            [Vec2 { x: a.x.clone(), y: b.x.clone() }, Vec2 { x: a.y.clone(), y: b.y.clone() }];
        let (xx, xy, yy) = (rows[0].dot(&rows[0]), rows[0].dot(&rows[1]), rows[1].dot(&rows[1]));
        let (trace, gap, area) = (xx.plus(&yy), xx - yy, frame.determinant().abs());
        // The thinner the ellipse, the better its direction must be known to place a point on it.
        let bits = 128 + trace.magnitude() - area.magnitude();
        let root = |square: Dyadic| {
            if square.is_zero() { square } else { square.enclose_square_root(bits)[0].clone() }
        };
        let twist = xy.doubled();
        let spread = root(gap.times(&gap) + twist.times(&twist));
        // Of the two forms of the eigenvector, each is taken where it adds numbers of one sign.
        let direction = match (gap.sign(), twist.sign()) {
            _ if spread.is_zero() => Vec2 { x: 1.into(), y: 0.into() },
            (Sign::Negative, Sign::Negative) => Vec2 { x: -twist, y: gap.minus(&spread) },
            (Sign::Negative, _) => Vec2 { x: twist, y: spread.minus(&gap) },
            _ => Vec2 { x: gap.plus(&spread), y: twist },
        };
        let major = root((trace + spread).shifted(-1));
        Self {
            direction_length: root(direction.dot(&direction)),
            direction,
            radii: [major.times(&major), area],
            weight: weight.times(&major),
        }
    }

    /// The major and the minor radius.
    pub fn radii(&self) -> [f64; 2] {
        self.radii.each_ref().map(|radius| radius.rounded_over(&self.weight))
    }

    /// The minor radius over the major.
    pub fn ratio(&self) -> f64 {
        self.radii[1].rounded_over(&self.radii[0])
    }

    /// The major semi-axis, and the minor one, a quarter turn counter-clockwise from it.
    pub fn semi_axes(&self) -> [[f64; 2]; 2] {
        let ([major, minor], weight) = (&self.radii, self.weight.times(&self.direction_length));
        [self.direction.scaled(major), self.direction.perpendicular().scaled(minor)]
            .map(|axis| rounded_over(&axis, &weight))
    }

    /// The t from 0 to 2π at which `major·cos t + minor·sin t` points along `radial`.
    fn angle_of(&self, radial: &Vec2<Dyadic>) -> f64 {
        let [major, minor] = &self.radii;
        let (cos, sin) = (self.direction.dot(radial), self.direction.cross(radial));
        let [cos, sin] =
            super::rounded_direction(&Vec2 { x: cos.times(minor), y: sin.times(major) });
        let angle = libm::atan2(sin, cos);
        // An angle just below zero would round to a full turn.
        if angle < 0.0 { (angle + TAU) % TAU } else { angle }
    }
}

impl Conic {
    /// The radius of a circle, correctly rounded.
    pub fn radius(&self) -> Option<f64> {
        self.form.is_circle().then(|| {
            construct!(|N| {
                let Map { x, weight, .. } = self.form.frame::<N>();
                let square = x.dot(&x).times(&weight).times(&weight);
                Surd::new(N::from_f64(0.0), N::from_f64(1.0), square, weight.times(&weight)).round()
            })
        })
    }
}

impl Subcurve {
    /// The angles of an arc's start and end from its major axis.
    pub fn angles(&self) -> Option<[f64; 2]> {
        let conic = self.conic()?;
        let axes = PrincipalAxes::of(conic);
        Some(
            unit_ends(conic, self.ends())
                .map(|end| axes.angle_of(&conic.frame().turn(&end.radial))),
        )
    }
}
