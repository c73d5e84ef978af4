//! Boolean operations on regions.

use super::label::Input;
use super::rules::Operation;
use super::set::Region;
use crate::planar::{Aabb, Outline};
use crate::search::{Cancelled, Controls, search_controls};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

/// A Boolean operation on any number of [`Region`]s, with a choice of threads, progress and
/// cancelling. For two regions and no options, there are the operators `|`, `&`, `-` and `^`.
///
/// All operands go into one arrangement, which is far quicker than taking them two at a time.
///
/// ```
/// use toleft::region::{Boolean, Operation};
/// use toleft::{Circle, Fill, Region};
///
/// let disc = |x: i32| Region::new(&Circle::new([f64::from(x), 0.0], 1.0)?, Fill::NonZero);
/// let discs = (0..10).map(disc).collect::<Result<Vec<_>, _>>()?;
/// let union = Boolean::of(Operation::Union, &discs).threads(1).run()?;
/// assert_eq!(union.legs().count(), 18);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "an operation does nothing until it is run"]
pub struct Boolean<'a> {
    operation: Operation,
    operands: Vec<&'a Region>,
    controls: Controls<'a>,
}

impl<'a> Boolean<'a> {
    /// With no operands, the result of any operation is empty.
    pub fn of(operation: Operation, operands: impl IntoIterator<Item = &'a Region>) -> Self {
        Self { operation, operands: operands.into_iter().collect(), controls: Controls::default() }
    }

    search_controls!('a);

    /// The exact result.
    ///
    /// # Errors
    /// Only if it is [cancelled](Self::cancel_with).
    pub fn run(mut self) -> Result<Region, Cancelled> {
        let outlines = self.operands.iter().map(|region| region.outline());
        let input = Input::of_outlines_near(outlines, &self.windows());
        let holds = |covering: &[u32]| self.operation.holds(covering, self.operands.len());
        let region = Region::of_faces(input, holds, &mut self.controls)?;
        self.controls.report(1.0);
        Ok(region)
    }

    /// Boxes that each hold the whole result.
    fn windows(&self) -> Vec<Aabb> {
        let holders = match self.operation {
            Operation::Intersection => 2,
            Operation::Difference => 1,
            Operation::Union | Operation::Xor => 0,
        };
        self.operands.iter().take(holders).filter_map(|it| straight_bounds(it.outline())).collect()
    }
}

/// The box of the rounded vertices, unless there are none, or there are arcs.
fn straight_bounds(outline: &Outline) -> Option<Aabb> {
    let (&first, others) = outline.points().split_first().filter(|_| outline.is_straight())?;
    Some(Aabb::around(first, others.iter().copied()))
}

impl Region {
    /// The result of `operation` on all `operands`. For options, use a [`Boolean`].
    pub fn combine<'a>(operation: Operation, operands: impl IntoIterator<Item = &'a Self>) -> Self {
        Boolean::of(operation, operands).run().expect("no one else holds the switch")
    }
}

/// Regions are equal if they are the same set of points, whatever their vertices.
impl PartialEq for Region {
    fn eq(&self, other: &Self) -> bool {
        (self ^ other).is_empty()
    }
}

impl Eq for Region {}

macro_rules! operator {
    ($operator:ident::$method:ident, $assigning:ident::$assign:ident, $operation:ident) => {
        operator!(@one $operator::$method, $operation, &Region, &Region);
        operator!(@one $operator::$method, $operation, &Region, Region);
        operator!(@one $operator::$method, $operation, Region, &Region);
        operator!(@one $operator::$method, $operation, Region, Region);

        impl $assigning<&Self> for Region {
            fn $assign(&mut self, other: &Self) {
                *self = Self::combine(Operation::$operation, [&*self, other]);
            }
        }

        impl $assigning for Region {
            fn $assign(&mut self, other: Self) {
                self.$assign(&other);
            }
        }
    };
    (@one $operator:ident::$method:ident, $operation:ident, $ours:ty, $theirs:ty) => {
        impl $operator<$theirs> for $ours {
            type Output = Region;

            fn $method(self, other: $theirs) -> Region {
                let operands: [&Region; 2] = [&self, &other];
                Region::combine(Operation::$operation, operands)
            }
        }
    };
}

operator!(BitOr::bitor, BitOrAssign::bitor_assign, Union);
operator!(BitAnd::bitand, BitAndAssign::bitand_assign, Intersection);
operator!(Sub::sub, SubAssign::sub_assign, Difference);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, Xor);
