//! What each curve of an arrangement stands for.

use crate::region::rules::Fill;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    /// Numbered through the first layer and on into the second.
    pub feature: u32,
    /// The area that the curve helps to bound. An operand is the union of its polygons, which may
    /// be those of many features.
    pub operand: u32,
    pub role: Role,
}

impl Source {
    /// From the numbers of its feature and of its operand.
    #[inline]
    pub(super) fn new(numbers: [usize; 2], role: Role) -> Self {
        let [feature, operand] =
            numbers.map(|number| u32::try_from(number).expect("fewer than 2^32 features"));
        Self { feature, operand, role }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Any number of rings, which enclose what the rule says.
    Rings(Fill),
    /// A polygon's first ring. The polygon is all that it winds around, less its holes.
    Shell,
    /// It takes all that it winds around from the polygon whose shell is this curve.
    Hole { shell: u32 },
    /// One line or one point, which encloses nothing even if it is closed.
    Line,
}
