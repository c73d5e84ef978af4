//! The two axes of the plane.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
}

impl Axis {
    #[inline(always)]
    pub fn pick<T>(self, x: T, y: T) -> T {
        if self == Self::X { x } else { y }
    }

    pub fn other(self) -> Self {
        self.pick(Self::Y, Self::X)
    }
}
