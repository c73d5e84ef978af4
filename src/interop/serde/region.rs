//! Regions, with their irrational vertices and the lines and conics that their legs were drawn on.

use super::exact::{Vertex, over_one_weight};
use super::{Refusal, forms, require, stored};
use crate::error::{self, Error};
use crate::number::{Dyadic, Sign, Vec3};
use crate::planar::conic::OtherCurve;
use crate::planar::{Chain, Contour, ContourKind, Outline, Subcurve, Support, SupportLine, Turn};
use crate::{Ellipse, ExactPoint, Point, Rational, Region};

forms! {
    enum ContourForm {
        /// The first point is not repeated.
        Points(Vec<Point>),
        Whole(Box<SupportForm>),
        /// Each leg ends where the next one starts.
        Legs(Vec<LegForm>),
    }

    struct LegForm {
        start: CornerForm,
        along: SupportForm,
    }

    /// A directed line or conic.
    pub(super) enum SupportForm {
        Through([Point; 2]),
        /// Where ax + by + c is zero, with its positive side on the left.
        Line(Box<[Rational; 3]>),
        CounterClockwise(Ellipse),
        Clockwise(Ellipse),
    }

    pub(super) enum CornerForm {
        At(Vertex),
        /// One of the common points of two curves, counted in their exact order by x, then y.
        Common { of: Box<[SupportForm; 2]>, index: u8 },
    }
}

stored! {
    Region as Vec<ContourForm> {
        |region| region.outline().contours().map(ContourForm::of).collect(),
        |contours| {
            let mut outline = Outline::default();
            contours.into_iter().try_for_each(|contour| contour.read(&mut outline))?;
            // Arranging the contours again makes a sound region of whatever was stored.
            Region::wound_by(&outline)?
        }
    }
}

impl ContourForm {
    fn of(contour: Contour<'_>) -> Self {
        if contour.is_plain() {
            return Self::Points(contour.points[..contour.points.len() - 1].to_vec());
        }
        let mut legs = Vec::new();
        for leg in Chain::Contour(contour).legs() {
            let along = SupportForm::of(&leg.support);
            let Some(start) = &leg.start else { return Self::Whole(Box::new(along)) };
            legs.push(LegForm { start: CornerForm::of(start), along });
        }
        Self::Legs(legs)
    }

    fn read(self, outline: &mut Outline) -> Result<(), Refusal> {
        match self {
            Self::Points(points) => {
                require(points.len() >= 3, "a contour of points has three or more")?;
                let ring = points.iter().chain(&points[..1]).map(|point| point.checked());
                outline.add(ContourKind::Shell, ring.collect::<Result<Vec<_>, _>>()?);
            }
            Self::Whole(conic) => {
                let whole = Subcurve::new(conic.read()?, None, None);
                require(whole.is_bounded(), "a whole contour is a circle or an ellipse")?;
                outline.add_legs(ContourKind::Shell, [whole]);
            }
            Self::Legs(forms) => {
                require(forms.len() >= 2, "a contour of legs has two or more")?;
                let corners =
                    forms.iter().map(|form| form.start.read()).collect::<Result<Vec<_>, _>>()?;
                let ends = corners.iter().zip(corners.iter().cycle().skip(1));
                let legs =
                    forms.iter().zip(ends).map(|(form, (start, end))| leg(&form.along, start, end));
                outline.add_legs(ContourKind::Shell, legs.collect::<Result<Vec<_>, _>>()?);
            }
        }
        Ok(())
    }
}

fn leg(along: &SupportForm, start: &ExactPoint, end: &ExactPoint) -> Result<Subcurve, Refusal> {
    let leg = Subcurve::new(along.read()?, Some(start.clone()), Some(end.clone()));
    [start, end].into_iter().try_for_each(|point| require_on(&leg.support, point))?;
    require(leg.order_along(start, end).is_lt(), "a leg must end further along than it starts")?;
    Ok(leg)
}

pub(super) fn require_on(support: &Support, point: &ExactPoint) -> Result<(), Refusal> {
    let side = match support {
        Support::Line(line) => point.side_of(line),
        Support::Conic { conic, .. } => conic.side(point),
    };
    require(side == Sign::Zero, "a leg's ends must be exactly on its line or ellipse")
}

impl SupportForm {
    pub fn of(support: &Support) -> Self {
        match support {
            &Support::Line(SupportLine::Through(from, to)) => Self::Through([from, to]),
            Support::Line(line) => {
                let Vec3 { x, y, z } = line.coefficients::<Dyadic>();
                let size = x.abs().max(y.abs());
                Self::Line(Box::new([x, y, z].map(|term| Rational::quotient(&term, &size))))
            }
            Support::Conic { conic, turn: Turn::CounterClockwise } => {
                Self::CounterClockwise(Ellipse(conic.clone()))
            }
            Support::Conic { conic, turn: Turn::Clockwise } => {
                Self::Clockwise(Ellipse(conic.clone()))
            }
        }
    }

    pub fn read(&self) -> Result<Support, Error> {
        Ok(match self {
            Self::Through([from, to]) => {
                error::require(from != to, Error::NoDirection)?;
                Support::Line(SupportLine::Through(from.checked()?, to.checked()?))
            }
            Self::Line(terms) => {
                let ([x, y, z], _) = over_one_weight((**terms).clone());
                error::require(!(x.is_zero() && y.is_zero()), Error::NoDirection)?;
                Support::Line(SupportLine::exact(Vec3 { x, y, z }))
            }
            Self::CounterClockwise(Ellipse(conic)) => Support::counter_clockwise(conic),
            Self::Clockwise(Ellipse(conic)) => Support::counter_clockwise(conic).reversed(),
        })
    }
}

impl CornerForm {
    pub fn of(point: &ExactPoint) -> Self {
        let Some(root) = point.as_root().filter(|_| point.to_rational().is_none()) else {
            return Self::At(Vertex::of(point));
        };
        let supports = match root.definition() {
            (conic, OtherCurve::Line(line)) => {
                [Support::counter_clockwise(conic), Support::Line(line)]
            }
            (conic, OtherCurve::Conic(other)) => [conic, &other].map(Support::counter_clockwise),
            (_, OtherCurve::Extremes(_)) => unreachable!("a definition gives that line itself"),
        };
        let index = common_points(&supports).iter().filter(|&other| other < point).count() as u8;
        Self::Common { of: Box::new(supports.each_ref().map(SupportForm::of)), index }
    }

    pub fn read(&self) -> Result<ExactPoint, Refusal> {
        match self {
            Self::At(vertex) => Ok(vertex.exact()?),
            Self::Common { of, index } => {
                let mut points = common_points(&[of[0].read()?, of[1].read()?]).into_iter();
                points
                    .nth(usize::from(*index))
                    .ok_or(Refusal::Form("the two curves have no such common point"))
            }
        }
    }
}

fn common_points([first, second]: &[Support; 2]) -> Vec<ExactPoint> {
    let mut points: Vec<_> =
        first.intersection(second).into_iter().flatten().map(|(point, _)| point).collect();
    points.sort();
    points
}
