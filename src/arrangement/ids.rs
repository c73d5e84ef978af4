//! The numbers by which the parts of an arrangement name each other.

pub(crate) type VertexId = u32;

pub(crate) type FaceId = u32;

/// The face that reaches to infinity.
pub(crate) const UNBOUNDED: FaceId = 0;

/// Stands for a missing number in a flat array.
pub(crate) const NONE: u32 = u32::MAX;

/// Which way one thing runs along another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Direction {
    #[default]
    Forward,
    Backward,
}

impl Direction {
    #[inline]
    pub fn reversed_if(condition: bool) -> Self {
        if condition { Self::Backward } else { Self::Forward }
    }

    /// The direction along a third thing, along which the second runs as `outer` says.
    #[inline]
    pub fn within(self, outer: Self) -> Self {
        Self::reversed_if(self != outer)
    }

    /// The items of something that runs forwards, in this direction.
    #[inline]
    pub fn order<I: DoubleEndedIterator>(self, mut items: I) -> impl Iterator<Item = I::Item> {
        std::iter::from_fn(move || match self {
            Self::Forward => items.next(),
            Self::Backward => items.next_back(),
        })
    }
}

/// An edge, taken in one direction. Its face is on its left. The two halves of edge i are
/// numbered 2i and 2i + 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct HalfEdgeId(u32);

impl HalfEdgeId {
    #[inline]
    pub fn new(edge: usize, direction: Direction) -> Self {
        Self::at(2 * edge + direction as usize)
    }

    #[inline]
    pub fn at(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn edge(self) -> usize {
        self.index() / 2
    }

    /// Which way it runs along its edge.
    #[inline]
    pub fn direction(self) -> Direction {
        Direction::reversed_if(self.0 & 1 == 1)
    }

    #[inline]
    pub fn twin(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Itself for [`Direction::Forward`], and otherwise its twin.
    #[inline]
    pub fn facing(self, direction: Direction) -> Self {
        Self(self.0 ^ direction as u32)
    }
}
