//! The rules that say which faces belong to a result.

/// Which points closed curves enclose, by how often they wind around a point. A counter-clockwise
/// turn counts +1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fill {
    /// The winding number is odd.
    EvenOdd,
    /// It is not zero.
    NonZero,
    /// It is above zero.
    Positive,
    /// It is below zero.
    Negative,
}

impl Fill {
    #[inline]
    pub(crate) fn holds(self, winding: i32) -> bool {
        match self {
            Self::EvenOdd => winding % 2 != 0,
            Self::NonZero => winding != 0,
            Self::Positive => winding > 0,
            Self::Negative => winding < 0,
        }
    }
}

/// A Boolean operation on any number of areas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operation {
    /// What any of them covers.
    Union,
    /// What all of them cover.
    Intersection,
    /// What the first covers, and no other does.
    Difference,
    /// What an odd number of them cover.
    Xor,
}

impl Operation {
    /// Whether the result holds a face that these operands cover, out of `count` in all.
    #[inline]
    pub(crate) fn holds(self, covering: &[u32], count: usize) -> bool {
        match self {
            Self::Union => !covering.is_empty(),
            Self::Intersection => covering.len() == count,
            Self::Difference => covering == [0],
            Self::Xor => covering.len() % 2 == 1,
        }
    }
}
