//! Degenerate scenes, drawn from a fuzzer's bytes.

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use toleft::topology::{Chain, Geometry};
use toleft::{
    Affine, Angle, Arc, Circle, Curve, Ellipse, Line, Path, Polyline, Ray, Segment, Shape,
};

/// Places a small lattice. Its degeneracies stay exact if the unit is short, and else miss by a rounding.
pub struct Frame {
    unit: f64,
    offset: f64,
}

impl Frame {
    pub fn draw(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let scale =
            *bytes.choose(&[0, 0, 0, 0, 0, 0, -1070, -900, -500, -230, 250, 500, 900, 1019])?;
        let scaled = |value: f64| value * 2f64.powi(scale / 2) * 2f64.powi(scale - scale / 2);
        let unit = scaled(*bytes.choose(&[1.0, 1.0, 1.0, 0.1, f64::EPSILON])?);
        Ok(Self { unit, offset: scaled(*bytes.choose(&[0.0, 0.0, 1.0, 5_400_000.25])?) })
    }

    pub fn length(&self, bytes: &mut Unstructured<'_>) -> Result<f64> {
        Ok(self.unit * f64::from(bytes.int_in_range(-5..=5_i8)?))
    }

    pub fn point(&self, bytes: &mut Unstructured<'_>) -> Result<[f64; 2]> {
        let [x, y] = [self.offset + self.length(bytes)?, self.offset + self.length(bytes)?];
        Ok(match bytes.int_in_range(0..=15_u8)? {
            14 => [x.next_up(), y],
            15 => [x, y.next_down()],
            _ => [x, y],
        })
    }

    /// `None` if the numbers make no curve.
    pub fn curve(&self, bytes: &mut Unstructured<'_>) -> Result<Option<Curve>> {
        let (kind, eighths) =
            (bytes.int_in_range(0..=13_u8)?, f64::from(bytes.int_in_range(1..=8_u8)?));
        let [a, b, c] = [self.point(bytes)?, self.point(bytes)?, self.point(bytes)?];
        let axis = [self.length(bytes)?, self.length(bytes)?];
        let make = || -> std::result::Result<Curve, toleft::Error> {
            let (turn, bulge) = (Angle::degrees(45.0 * eighths)?, eighths / 2.0 - 2.0);
            let ellipse = || Ellipse::from_axis(a, axis, eighths / 4.0);
            Ok(match kind {
                0 => Segment::new(a, b)?.into(),
                1 => Ray::through(a, b)?.into(),
                2 => Line::through(a, b)?.into(),
                3 => Polyline::new([a, b, c])?.into(),
                4 => Polyline::new([a, b, c, a])?.into(),
                5 => Circle::new(a, axis[0].abs())?.into(),
                6 => Circle::new(a, axis[0].abs())?.arc(turn, Angle::ZERO)?.into(),
                7 => Arc::through(a, b, c)?.into(),
                8 => Arc::from_bulge(a, b, bulge)?.into(),
                9 => ellipse()?.into(),
                10 => Ellipse::from_radii(a, axis.map(f64::abs), turn)?.into(),
                11 => Path::new(c)?.follow(ellipse()?.arc(Angle::ZERO, turn)?).into(),
                12 => Path::new(a)?.line_to(b)?.bulge_to(c, bulge)?.close().into(),
                _ => Curve::from(Segment::new(a, b)?).transformed(&Affine::rotation(turn)),
            })
        };
        Ok(make().ok())
    }

    /// Up to `most` bounded curves.
    pub fn bounded_curves(&self, bytes: &mut Unstructured<'_>, most: usize) -> Result<Vec<Curve>> {
        let mut curves = Vec::new();
        for _ in 0..bytes.int_in_range(1..=most)? {
            curves.extend(self.curve(bytes)?.filter(|curve| curve.bounding_box().is_some()));
        }
        Ok(curves)
    }

    /// A polygon, which may be invalid. Two in three are straight.
    pub fn polygon(&self, bytes: &mut Unstructured<'_>) -> Result<Geometry> {
        if bytes.ratio(1, 3)? {
            let rings = self.bounded_curves(bytes, 2)?.into_iter().map(Chain::from);
            return Ok(Geometry::Polygons(vec![rings.collect()]));
        }
        let mut rings = Vec::new();
        for _ in 0..bytes.int_in_range(1..=2)? {
            let corners = (0..bytes.int_in_range(3..=6)?).map(|_| self.point(bytes));
            let corners = corners.collect::<Result<Vec<_>>>()?;
            rings.push(corners.iter().chain(&corners[..1]).copied().collect());
        }
        Ok(Geometry::Polygons(vec![rings]))
    }
}

/// Whether polygons have no arc.
pub fn is_straight(geometry: &Geometry) -> bool {
    let Geometry::Polygons(polygons) = geometry else { return false };
    polygons.iter().flatten().all(|ring| ring.points().is_some())
}

/// Runs a check on the bytes. Those that run out read as zeros, so it has no error of its own.
pub fn run(bytes: &[u8], check: fn(&mut Unstructured<'_>) -> Result<()>) {
    let _ = check(&mut Unstructured::new(bytes));
}
