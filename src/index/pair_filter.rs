//! Tests candidate pairs as they are found, on all threads.

use super::answer_all;

/// Pairs are tested in batches of this size, which keeps threads busy and bounds memory.
const PAIRS_AT_ONCE: usize = 1 << 16;

/// Keeps the pairs that pass a test.
pub(super) struct PairFilter<Test> {
    test: Test,
    waiting: Vec<[usize; 2]>,
    passed: Vec<[usize; 2]>,
}

impl<Test: Fn([usize; 2]) -> bool + Sync> PairFilter<Test> {
    pub fn new(test: Test) -> Self {
        Self { test, waiting: Vec::new(), passed: Vec::new() }
    }

    #[inline]
    pub fn add(&mut self, pair: [usize; 2]) {
        self.waiting.push(pair);
        if self.waiting.len() == PAIRS_AT_ONCE {
            self.test_waiting();
        }
    }

    pub fn finish(mut self) -> Vec<[usize; 2]> {
        self.test_waiting();
        self.passed
    }

    fn test_waiting(&mut self) {
        let test = &self.test;
        let verdicts = answer_all(&self.waiting, |&pair| test(pair));
        let judged = self.waiting.drain(..).zip(verdicts);
        self.passed.extend(judged.filter_map(|(pair, has_passed)| has_passed.then_some(pair)));
    }
}
