//! Sorting by float keys, in nearly linear time.
//!
//! Keys are scaled to small integers and radix sorted. Scaling is monotone, so only items that
//! share an integer can be out of order, and each such run is sorted again over its own range.

use crate::point::Point;

/// Runs up to this long are sorted by comparison.
const SHORT_RUN: usize = 48;

/// After this many scalings, keys are spread too unevenly for another to help.
const DEEPEST: u32 = 4;

/// Holds the buffers, so that they are allocated once.
#[derive(Default)]
pub(crate) struct Sorter {
    /// A scaled key in the upper half, and an item's index in the lower.
    entries: Vec<u64>,
    spare: Vec<u64>,
    counts: Vec<u32>,
}

impl Sorter {
    /// The indices `0..count`, ordered by `key`: by its x, then its y. No key may be NaN.
    pub fn order(
        &mut self,
        count: usize,
        key: impl Fn(usize) -> Point,
    ) -> impl ExactSizeIterator<Item = usize> + Clone {
        let mut entries = std::mem::take(&mut self.entries);
        entries.clear();
        entries.extend(0..u64::from(u32::try_from(count).expect("fewer than 2^32 items")));
        self.sort(&mut entries, &|entry| key(entry as u32 as usize), 0);
        self.entries = entries;
        self.entries.iter().map(|&entry| entry as u32 as usize)
    }

    fn sort(&mut self, entries: &mut [u64], key: &impl Fn(u64) -> Point, depth: u32) {
        if entries.len() <= SHORT_RUN || depth == DEEPEST {
            return entries.sort_unstable_by(|&a, &b| key(a).order(key(b)));
        }
        let digit_bits = (entries.len().ilog2() / 2 + 4).min(13);
        let all_one_x = entries.iter().all(|&entry| key(entry).x == key(entries[0]).x);
        if all_one_x {
            scale(entries, 2 * digit_bits, |entry| key(entry).y);
        } else {
            scale(entries, 2 * digit_bits, |entry| key(entry).x);
        }
        self.sort_by_two_digits(entries, digit_bits);
        for run in entries.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|run| run.len() > 1) {
            self.sort(run, key, depth + 1);
        }
    }

    fn sort_by_two_digits(&mut self, entries: &mut [u64], digit_bits: u32) {
        let radix = 1 << digit_bits;
        let low = |entry: u64| (entry >> 32) as usize & (radix - 1);
        let high = |entry: u64| (entry >> (32 + digit_bits)) as usize;
        self.counts.clear();
        self.counts.resize(2 * radix, 0);
        let (low_counts, high_counts) = self.counts.split_at_mut(radix);
        for &entry in &*entries {
            low_counts[low(entry)] += 1;
            high_counts[high(entry)] += 1;
        }
        if self.spare.len() < entries.len() {
            self.spare.resize(entries.len(), 0);
        }
        let spare = &mut self.spare[..entries.len()];
        distribute(entries, spare, low_counts, low);
        distribute(spare, entries, high_counts, high);
    }
}

/// Gives each entry a key of `bits` bits that never falls as `value` rises.
fn scale(entries: &mut [u64], bits: u32, value: impl Fn(u64) -> f64) {
    let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
    for value in entries.iter().map(|&entry| value(entry)).filter(|value| value.is_finite()) {
        least = if value < least { value } else { least };
        most = if value > most { value } else { most };
    }
    let top = (1 << bits) - 1;
    // The factor is kept finite and positive, so that no product is NaN.
    let factor = (f64::from(top) / (most - least)).clamp(f64::MIN_POSITIVE, f64::MAX);
    for entry in entries {
        let scaled = (((value(*entry) - least) * factor) as u32).min(top);
        *entry = u64::from(scaled) << 32 | u64::from(*entry as u32);
    }
}

fn distribute(from: &[u64], to: &mut [u64], counts: &mut [u32], digit: impl Fn(u64) -> usize) {
    let mut total = 0;
    for count in &mut *counts {
        total += std::mem::replace(count, total);
    }
    for &entry in from {
        let next = &mut counts[digit(entry)];
        to[*next as usize] = entry;
        *next += 1;
    }
}
