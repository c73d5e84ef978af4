//! What a caller can choose and watch in a search.

/// How a search looks for intersections. The answer is the same for all.
///
/// Below, n is the number of pieces, and k counts each piece at each point where pieces meet, also
/// where two layers or a window leave the point out of the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// The index, under a budget. Where that runs out the sweep takes over, so this has the
    /// index's speed and the sweep's worst case. If the sweep's work gives few rows, they take turns.
    #[default]
    Auto,
    /// A Bentley-Ottmann sweep: O((n + k) log n) on any input.
    Sweep,
    /// Tests the pairs whose boxes meet. Fastest on ordinary data, but quadratic on hatching and
    /// on many curves through one point.
    Index,
    /// Tests every pair, on one thread. It is the definition, for checking the others.
    Brute,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// An estimate of the fraction of the work that is done. It never falls, and ends at 1.
    pub fraction: f64,
    /// The points found so far.
    pub points: u64,
}

/// What a search did. Unlike its answer, this may differ between strategies and releases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The pieces that the curves were split into.
    pub pieces: u64,
    /// The slabs that were searched to their end.
    pub slabs: u64,
    /// Those of them that the sweep searched.
    pub swept_slabs: u64,
    /// The pairs of pieces that the index tested because their boxes meet.
    pub candidate_pairs: u64,
}
