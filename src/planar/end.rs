//! The two ends of a curve or a piece.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum End {
    Start,
    End,
}

impl End {
    pub const BOTH: [Self; 2] = [Self::Start, Self::End];

    #[inline(always)]
    pub fn pick<T>(self, start: T, end: T) -> T {
        if self == Self::Start { start } else { end }
    }

    #[inline(always)]
    pub fn other(self) -> Self {
        self.pick(Self::End, Self::Start)
    }
}
