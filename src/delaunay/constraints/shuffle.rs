//! Random choices that are the same in every run. They bear on the work done, and not on which
//! triangles come of it.

/// Knuth's linear congruential generator of 64 bits.
#[derive(Default)]
pub(super) struct Shuffler(u64);

impl Shuffler {
    /// A number in `0..count`, which is below 2^32.
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005);
        self.0 = self.0.wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * count as u64) >> 32) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
