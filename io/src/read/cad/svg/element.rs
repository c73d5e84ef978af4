//! An element's attributes, and the curve of each basic shape.

use super::arc::fillet;
use super::decimal::sum;
use super::document::Node;
use crate::data::Units;
use crate::error::{Context, Error, Result, bail, ensure, limit, malformed};
use crate::read::cad::placement::Placement;
use svgtypes::{
    Align, AspectRatio, Length, LengthUnit, NumberListParser, TransformListParser,
    TransformListToken, ViewBox,
};
use toleft::{Angle, Circle, Curve, Ellipse, Path, Polyline, Segment};

/// Each transform lengthens the exact coordinates, so their count is limited.
const MAX_MAPS: usize = 256;

/// The width and height that percentages are of.
pub type Viewport = Option<[f64; 2]>;

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub node: Node<'a>,
    pub viewport: Viewport,
}

impl<'a> Element<'a> {
    /// In user units, at 96 to the inch.
    pub fn length(&self, name: &str) -> Result<Option<f64>> {
        let Some(text) = self.node.attribute(name).map(str::trim).filter(|&text| text != "auto")
        else {
            return Ok(None);
        };
        let Length { number, unit } =
            text.parse::<Length>().with_context(|| format!("{name} is not a length"))?;
        Ok(Some(match unit {
            LengthUnit::None | LengthUnit::Px => number,
            LengthUnit::In => number * 96.0,
            LengthUnit::Cm => number * 96.0 / 2.54,
            LengthUnit::Mm => number * 96.0 / 25.4,
            LengthUnit::Pt => number * 96.0 / 72.0,
            LengthUnit::Pc => number * 16.0,
            LengthUnit::Percent => {
                let [width, height] = self.viewport.with_context(|| {
                    format!("{name} is in percent, but the drawing has no size")
                })?;
                let whole = match name {
                    "r" => libm::hypot(width, height) / std::f64::consts::SQRT_2,
                    _ if name.contains('y') || name == "height" => height,
                    _ => width,
                };
                number * whole / 100.0
            }
            _ => bail!("{name} depends on a font: give it in another unit"),
        }))
    }

    /// The unit in which the root gives its size, if that makes it the user unit too.
    pub fn units(&self) -> Option<Units> {
        let view = self.view_box().ok()??;
        let unit_of = |name: &str, side: f64| {
            let Length { number, unit } = self.node.attribute(name)?.trim().parse().ok()?;
            (number == side).then_some(unit)
        };
        match (unit_of("width", view.w)?, unit_of("height", view.h)?) {
            (LengthUnit::Mm, LengthUnit::Mm) => Some(Units::MILLIMETRES),
            (LengthUnit::Cm, LengthUnit::Cm) => Some(Units::CENTIMETRES),
            (LengthUnit::In, LengthUnit::In) => Some(Units::INCHES),
            _ => None,
        }
    }

    pub fn pair(&self, x: &str, y: &str) -> Result<[f64; 2]> {
        Ok([self.length(x)?.unwrap_or(0.0), self.length(y)?.unwrap_or(0.0)])
    }

    pub fn transformed(&self, outer: &Placement) -> Result<Placement> {
        let mut placement = outer.clone();
        let slope = |degrees: f64| {
            if degrees.abs() == 45.0 { degrees.signum() } else { libm::tan(degrees.to_radians()) }
        };
        let list = self.node.attribute("transform").filter(|list| list.trim() != "none");
        for step in TransformListParser::from(list.unwrap_or_default()) {
            placement = match step.context("transform")? {
                TransformListToken::Matrix { a, b, c, d, e, f } => {
                    placement.mapped([a, b, c, d, e, f])
                }
                TransformListToken::Translate { tx, ty } => placement.moved(tx, ty),
                TransformListToken::Scale { sx, sy } => placement.scaled(sx, sy),
                TransformListToken::Rotate { angle } => placement.turned(angle),
                TransformListToken::SkewX { angle } => {
                    placement.mapped([1.0, 0.0, slope(angle), 1.0, 0.0, 0.0])
                }
                TransformListToken::SkewY { angle } => {
                    placement.mapped([1.0, slope(angle), 0.0, 1.0, 0.0, 0.0])
                }
            }?;
            ensure!(
                placement.maps <= MAX_MAPS,
                limit!("a shape may be under at most {MAX_MAPS} transforms")
            );
        }
        Ok(placement)
    }

    pub fn view_box(&self) -> Result<Option<ViewBox>> {
        self.node
            .attribute("viewBox")
            .map(|text| {
                text.parse().ok().context("viewBox needs 4 numbers, the last two above zero")
            })
            .transpose()
    }

    /// The placement and the viewport inside an inner `svg` or a `symbol`, whose size `sizer` may
    /// overrule.
    pub fn enter(&self, sizer: Self, outer: &Placement) -> Result<(Placement, Viewport)> {
        let side = |name: &str, axis: usize| {
            let whole = self.viewport.map(|size| size[axis]);
            Ok::<_, Error>(sizer.length(name)?.or(self.length(name)?).or(whole))
        };
        let size = side("width", 0)?.zip(side("height", 1)?).map(<[f64; 2]>::from);
        let [x, y] = self.pair("x", "y")?;
        let placement = outer.moved(x, y)?;
        let Some(view) = self.view_box()? else { return Ok((placement, size)) };
        let size = size.context("it has a viewBox, but no size")?;
        Ok((self.fitted(&placement, view, size)?, Some([view.w, view.h])))
    }

    /// Fits a view box into a viewport of this size.
    fn fitted(
        &self,
        outer: &Placement,
        view: ViewBox,
        [width, height]: [f64; 2],
    ) -> Result<Placement> {
        let ratio =
            self.node.attribute("preserveAspectRatio").map(str::parse::<AspectRatio>).transpose();
        let AspectRatio { align, slice, .. } =
            ratio.context("preserveAspectRatio")?.unwrap_or_default();
        let (mut x, mut y) = (width / view.w, height / view.h);
        if align != Align::None {
            x = if slice { x.max(y) } else { x.min(y) };
            y = x;
        }
        let [left, top] = match align {
            Align::None | Align::XMinYMin => [0.0, 0.0],
            Align::XMidYMin => [0.5, 0.0],
            Align::XMaxYMin => [1.0, 0.0],
            Align::XMinYMid => [0.0, 0.5],
            Align::XMidYMid => [0.5, 0.5],
            Align::XMaxYMid => [1.0, 0.5],
            Align::XMinYMax => [0.0, 1.0],
            Align::XMidYMax => [0.5, 1.0],
            Align::XMaxYMax => [1.0, 1.0],
        };
        let aligned = outer.moved(left * (width - x * view.w), top * (height - y * view.h))?;
        Ok(aligned.scaled(x, y)?.moved(-view.x, -view.y)?)
    }

    /// The curve of a line, a circle, an ellipse or a rectangle. `None` if it has no size, and so is not drawn.
    pub fn shape(&self, kind: &str) -> Result<Option<Curve>> {
        Ok(match kind {
            "line" => Some(Segment::new(self.pair("x1", "y1")?, self.pair("x2", "y2")?)?.into()),
            "circle" => match self.length("r")?.filter(|&radius| radius != 0.0) {
                Some(radius) => Some(Circle::new(self.pair("cx", "cy")?, radius)?.into()),
                None => None,
            },
            "ellipse" => match self.radii()? {
                radii if radii.contains(&0.0) => None,
                radii => {
                    Some(Ellipse::from_radii(self.pair("cx", "cy")?, radii, Angle::ZERO)?.into())
                }
            },
            _ => self.rectangle()?,
        })
    }

    /// One that is missing is the same as the other.
    fn radii(&self) -> Result<[f64; 2]> {
        let (x, y) = (self.length("rx")?, self.length("ry")?);
        Ok([x.or(y).unwrap_or(0.0), y.or(x).unwrap_or(0.0)])
    }

    fn rectangle(&self) -> Result<Option<Curve>> {
        let ([left, top], [width, height], [rx, ry]) =
            (self.pair("x", "y")?, self.pair("width", "height")?, self.radii()?);
        ensure!(width.min(height).min(rx).min(ry) >= 0.0, "its size must not be negative");
        if width == 0.0 || height == 0.0 {
            return Ok(None);
        }
        let radii = if rx == 0.0 || ry == 0.0 {
            [0.0; 2]
        } else {
            [rx.min(width / 2.0), ry.min(height / 2.0)]
        };
        // Where the corners end. Two that meet must not pass each other by a rounding.
        let inset = |low: f64, size: f64, radius: f64| {
            let near = sum([low, radius]);
            [near, if 2.0 * radius == size { near } else { sum([low, size, -radius]) }]
        };
        let ([x1, x2], [y1, y2]) = (inset(left, width, radii[0]), inset(top, height, radii[1]));
        let (right, bottom) = (sum([left, width]), sum([top, height]));
        let corners = [
            ([x2, y1], [right, top]),
            ([x2, y2], [right, bottom]),
            ([x1, y2], [left, bottom]),
            ([x1, y1], [left, top]),
        ];
        if corners.iter().any(|(centre, corner)| centre[0] == corner[0] || centre[1] == corner[1]) {
            return Ok(Some(Polyline::new([0, 1, 2, 3, 0].map(|i| corners[i].1))?.into()));
        }
        let mut path = Path::new([x1, top])?;
        for (i, (centre, corner)) in corners.into_iter().enumerate() {
            let arc = fillet(centre.into(), corner.into())?;
            path = path.follow(if i % 2 == 0 { arc.reversed() } else { arc });
        }
        Ok(Some(path.into()))
    }

    /// The curve of a polyline or a polygon. SVG draws it up to any error, which is given too.
    pub fn chain(&self, is_closed: bool) -> Result<(Option<Curve>, Option<Error>)> {
        let list = NumberListParser::from(self.node.attribute("points").unwrap_or_default().trim());
        let mut fault = None;
        let numbers: Vec<_> = list
            .map_while(|number| number.map_err(|cause| fault = Some(Error::malformed(cause))).ok())
            .collect();
        let (pairs, odd) = numbers.as_chunks::<2>();
        let fault = fault.or_else(|| odd.first().map(|_| malformed!("its last point has no y")));
        let closing = pairs.first().filter(|_| is_closed);
        let curve = (pairs.len() > 1).then(|| Polyline::new(pairs.iter().chain(closing).copied()));
        Ok((curve.transpose()?.map(Curve::from), fault))
    }
}
