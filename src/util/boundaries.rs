//! Ascending floats that divide a line into strips.

const BUCKETS_PER_BOUNDARY: usize = 32;

/// The least value of each strip but the first, with a table of buckets that finds the strip of a value in a
/// step or two if the boundaries are evenly spread.
pub(crate) struct Boundaries {
    values: Vec<f64>,
    origin: f64,
    scale: f64,
    /// For each bucket, the number of boundaries in the buckets before it.
    before: Vec<u32>,
}

impl Boundaries {
    pub fn new(values: Vec<f64>) -> Self {
        let (origin, last) =
            (values.first().copied().unwrap_or(0.0), values.last().copied().unwrap_or(0.0));
        let buckets = BUCKETS_PER_BOUNDARY * values.len() + 1;
        let scale = (buckets as f64 / (last - origin)).clamp(f64::MIN_POSITIVE, f64::MAX);
        let mut boundaries = Self { values, origin, scale, before: vec![0; buckets + 1] };
        let indices: Vec<_> = boundaries.values.iter().map(|&x| boundaries.bucket(x)).collect();
        boundaries.before = (0..=buckets)
            .map(|bucket| indices.partition_point(|&index| index < bucket) as u32)
            .collect();
        boundaries
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The number of boundaries that are not above `value`.
    #[inline(always)]
    pub fn strip_of(&self, value: f64) -> usize {
        let bucket = self.bucket(value);
        let (first, end) = (self.before[bucket] as usize, self.before[bucket + 1] as usize);
        first + self.values[first..end].partition_point(|&boundary| boundary <= value)
    }

    /// The bucket of `value`, which is monotone in it.
    #[inline(always)]
    fn bucket(&self, value: f64) -> usize {
        (((value - self.origin) * self.scale) as u32 as usize).min(self.before.len() - 2)
    }
}
