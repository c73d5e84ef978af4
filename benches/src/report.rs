//! The Markdown table, printed row by row, and the notes under it.

use crate::chart::Bar;
use crate::race::{Best, Counts, Label, Run};
use anyhow::Result;
use std::cell::RefCell;

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Time,
    /// The time of one call, in a run of this many.
    Calls(usize),
    Memory,
}

impl Unit {
    fn cost(self, run: Run) -> f64 {
        if self == Self::Memory { run.peak_bytes as f64 } else { run.seconds }
    }

    fn figure(self, result: &Result<Best>) -> String {
        let Ok(Best { run, is_cut_short }) = result else { return "failed".into() };
        let (value, unit) = match self {
            Self::Time if run.seconds < 1.0 => (run.seconds * 1e3, "ms"),
            Self::Time => (run.seconds, "s"),
            Self::Calls(calls) => (run.seconds * 1e9 / calls as f64, "ns"),
            Self::Memory => (run.peak_bytes as f64 / 1e6, "MB"),
        };
        format!("{} {unit}{}", rounded(value), if *is_cut_short { ", one run" } else { "" })
    }

    /// `gain` is their cost over ours.
    fn verdict(self, gain: f64) -> String {
        match self {
            Self::Memory => format!("{}× the memory", rounded(gain.recip())),
            _ if gain >= 1.0 => format!("{}× as fast", rounded(gain)),
            _ => format!("{}× as long", rounded(gain.recip())),
        }
    }
}

pub struct Report {
    bars: RefCell<Vec<Bar>>,
    notes: RefCell<Vec<String>>,
}

impl Report {
    pub fn begin() -> Self {
        println!(
            "| Work | toleft | Peer or baseline | Its figure | Ratio |\n|---|--:|---|--:|--:|"
        );
        Self { bars: RefCell::default(), notes: RefCell::default() }
    }

    pub fn row(
        &self,
        work: &str,
        unit: Unit,
        ours: &Result<Best>,
        label: &Label,
        theirs: &Result<Best>,
    ) {
        let (mut rival, mut verdict) = (label.name.clone(), String::new());
        match (ours, theirs) {
            (Ok(ours), Ok(theirs)) => {
                let gain = unit.cost(theirs.run) / unit.cost(ours.run);
                verdict = unit.verdict(gain);
                rival += &disagreement(label.counts, ours.run.count, theirs.run.count);
                if label.is_peer && unit != Unit::Memory {
                    let (work, peer) = (work.replace('`', ""), label.name.replace('`', ""));
                    self.bars.borrow_mut().push(Bar { work, peer, gain });
                }
            }
            (Err(error), _) => self.note(format!("{work}: toleft failed: {error:#}")),
            (_, Err(error)) => self.note(format!("{work}: {rival} failed: {error:#}")),
        }
        let [ours, theirs] = [ours, theirs].map(|result| unit.figure(result));
        println!("| {work} | {ours} | {rival} | {theirs} | {verdict} |");
    }

    /// Keeps `text` for the end, where it does not break the table.
    pub fn note(&self, text: String) {
        self.notes.borrow_mut().push(text);
    }

    pub fn finish(self, method: &str) -> Vec<Bar> {
        println!("\n- {method}");
        self.notes.borrow().iter().for_each(|note| println!("- {note}"));
        self.bars.into_inner()
    }
}

fn disagreement(counts: Counts, ours: usize, theirs: usize) -> String {
    let expected = match counts {
        Counts::Same => ours,
        Counts::Exactly(count) => count,
        Counts::Unrelated => theirs,
    };
    if theirs == expected {
        return String::new();
    }
    format!(" (counts {}, and toleft {})", grouped(theirs), grouped(expected))
}

/// To three digits, or to a whole number.
pub fn rounded(value: f64) -> String {
    match value {
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => grouped(value.round() as usize),
    }
}

/// With commas between thousands.
pub fn grouped(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
