//! Counts, in tests, how many decisions each rung settles. Elsewhere it compiles to nothing.

#[derive(Clone, Copy)]
pub(crate) enum Rung {
    /// One float and a bound.
    Float,
    /// Double-doubles, machine integers and expansions.
    Wide,
    /// Big integers.
    Big,
}

#[cfg(test)]
thread_local!(static COUNTS: std::cell::Cell<[u64; 3]> = const { std::cell::Cell::new([0; 3]) });

impl Rung {
    #[inline(always)]
    #[cfg_attr(not(test), expect(unused_variables))]
    pub fn settles(self, decisions: usize) {
        #[cfg(test)]
        {
            let mut counts = COUNTS.get();
            counts[self as usize] += decisions as u64;
            COUNTS.set(counts);
        }
    }

    /// Counts an answer, if there is one.
    #[inline(always)]
    pub fn tried<T>(self, answer: Option<T>) -> Option<T> {
        self.settles(usize::from(answer.is_some()));
        answer
    }

    /// The decisions of each rung on this thread since the last call.
    #[cfg(test)]
    pub fn take_counts() -> [u64; 3] {
        COUNTS.take()
    }
}
