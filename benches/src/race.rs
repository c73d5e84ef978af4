//! Runs the sides of a comparison in turn, so that a busy spell of the machine falls on all of them.

use anyhow::Result;
use std::hint::black_box;
use std::time::Instant;

/// A Rust side that takes more seconds than this is not run again.
const PATIENCE: f64 = 20.0;

#[derive(Clone, Copy)]
pub struct Run {
    /// Of whatever the work finds.
    pub count: usize,
    pub seconds: f64,
    /// Zero unless the run had a process to itself and measured it.
    pub peak_bytes: usize,
}

impl Run {
    pub fn of(work: impl FnOnce() -> usize) -> Self {
        let started = Instant::now();
        let count = black_box(work());
        Self { count, seconds: started.elapsed().as_secs_f64(), peak_bytes: 0 }
    }
}

pub struct Side<'a> {
    run: Box<dyn Fn() -> Result<Run> + 'a>,
    patience: f64,
}

impl<'a> Side<'a> {
    pub fn timed(work: impl Fn() -> usize + 'a) -> Self {
        Self::measuring(move || Ok(Run::of(&work)))
    }

    /// For work that takes its own time.
    pub fn measuring(run: impl Fn() -> Result<Run> + 'a) -> Self {
        Self { run: Box::new(run), patience: PATIENCE }
    }

    pub fn once_if_over(self, seconds: f64) -> Self {
        Self { patience: seconds, ..self }
    }

    pub fn peer(self, name: &str, counts: Counts) -> Rival<'a> {
        Rival { label: Label::peer(name, counts), side: self }
    }

    pub fn baseline(self, name: &str, counts: Counts) -> Rival<'a> {
        Rival { label: Label::baseline(name, counts), side: self }
    }
}

pub struct Rival<'a> {
    pub label: Label,
    pub side: Side<'a>,
}

/// What toleft is compared with.
pub struct Label {
    pub name: String,
    /// Another library, as opposed to toleft itself or a bound.
    pub is_peer: bool,
    pub counts: Counts,
}

impl Label {
    pub fn peer(name: &str, counts: Counts) -> Self {
        Self { name: name.into(), is_peer: true, counts }
    }

    pub fn baseline(name: &str, counts: Counts) -> Self {
        Self { name: name.into(), is_peer: false, counts }
    }
}

/// What a rival's count must be.
#[derive(Clone, Copy)]
pub enum Counts {
    Same,
    /// It counts other things than toleft's side does, and toleft finds this many of those.
    Exactly(usize),
    Unrelated,
}

pub struct Best {
    pub run: Run,
    pub is_cut_short: bool,
}

/// The least time and memory of each side, or why it failed.
pub fn race(sides: &[Side<'_>], runs: usize) -> Vec<Result<Best>> {
    let first = |side: &Side<'_>| {
        (side.run)().map(|run| Best { run, is_cut_short: runs > 1 && run.seconds > side.patience })
    };
    let mut results: Vec<_> = sides.iter().map(first).collect();
    for _ in 1..runs {
        for (side, result) in sides.iter().zip(&mut results) {
            let Ok(Best { run: best, is_cut_short: false }) = result else { continue };
            match (side.run)() {
                Ok(run) => {
                    best.seconds = best.seconds.min(run.seconds);
                    best.peak_bytes = best.peak_bytes.min(run.peak_bytes);
                }
                Err(error) => *result = Err(error),
            }
        }
    }
    results
}
