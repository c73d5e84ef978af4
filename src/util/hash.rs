//! A quick hash that is the same on every run and processor.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hasher};

/// A map whose keys are a few words.
pub(crate) type WordMap<K, V> = HashMap<K, V, BuildHasherDefault<WordHasher>>;

pub(crate) type WordSet<K> = HashSet<K, BuildHasherDefault<WordHasher>>;

pub(crate) struct WordHasher(u64);

#[inline]
pub(crate) fn hash_words(words: &[u64]) -> u64 {
    let mut hasher = WordHasher::default();
    words.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}

impl Default for WordHasher {
    #[inline]
    fn default() -> Self {
        Self(0x243F_6A88_85A3_08D3)
    }
}

impl Hasher for WordHasher {
    /// A word is folded in by a full 128-bit product, so that every bit of it reaches every bit of the hash.
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9E37_79B9_7F4A_7C15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_ne_bytes(word)));
        rest.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
