//! What queries construct: exact points, legs and stretches. They share the forms of a region.

use super::region::{CornerForm, SupportForm, require_on};
use super::{Refusal, forms, require, stored};
use crate::planar::{Subcurve, Support, Turn};
use crate::{ExactPoint, Leg, Sign, Stretch};

forms! {
    /// An end is missing at infinity, and both are on a whole conic.
    struct SubcurveForm {
        start: Option<CornerForm>,
        end: Option<CornerForm>,
        along: SupportForm,
    }
}

stored! {
    ExactPoint as CornerForm { |point| CornerForm::of(point), |form| form.read()? }
    Leg as SubcurveForm { |Leg(leg)| SubcurveForm::of(leg), |form| Leg(form.read()?) }

    Stretch as SubcurveForm {
        |Stretch(stretch)| SubcurveForm::of(stretch),
        |form| {
            let stretch = form.read()?;
            let is_point = stretch.start.is_some() && stretch.start == stretch.end;
            let runs_forward = match &stretch.support {
                Support::Conic { turn, .. } => *turn == Turn::CounterClockwise,
                Support::Line(line) => line.heading() > [Sign::Zero; 2] && !is_point,
            };
            require(runs_forward, "a stretch runs to its larger end, or counter-clockwise")?;
            Stretch(Box::new(stretch))
        }
    }
}

impl SubcurveForm {
    fn of(subcurve: &Subcurve) -> Self {
        Self {
            start: subcurve.start.as_ref().map(CornerForm::of),
            end: subcurve.end.as_ref().map(CornerForm::of),
            along: SupportForm::of(&subcurve.support),
        }
    }

    fn read(&self) -> Result<Subcurve, Refusal> {
        let [start, end] = [&self.start, &self.end].map(|it| it.as_ref().map(CornerForm::read));
        let subcurve = Subcurve::new(self.along.read()?, start.transpose()?, end.transpose()?);
        let mut ends = subcurve.start.iter().chain(&subcurve.end);
        ends.try_for_each(|point| require_on(&subcurve.support, point))?;
        match (&subcurve.support, &subcurve.start, &subcurve.end) {
            (Support::Conic { .. }, start, end) => {
                require(start.is_some() == end.is_some(), "an arc has two ends or none")?;
            }
            (Support::Line(_), Some(start), Some(end)) => {
                require(subcurve.order_along(start, end).is_le(), "a leg must not run backwards")?;
            }
            (Support::Line(_), ..) => {}
        }
        Ok(subcurve)
    }
}
