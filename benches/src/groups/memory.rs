//! Whole processes: their peak memory, input included, and how it and their time grow.

use crate::bench::Bench;
use crate::child::Task;
use crate::peers::hilbert;
use crate::race::{Counts, Label};
use crate::report::{Unit, grouped};

/// Long segments, for a little over 100 million crossings.
const STREAMED_SEGMENTS: usize = 30_000;

pub fn against_hilbert(bench: &Bench) {
    for (name, size) in bench.workloads(["short"]) {
        let tasks = [Task::Hilbert, Task::Stream, Task::Collect];
        let results = bench.race(tasks.map(|task| task.on(name, size)));
        let label = Label::peer(hilbert::NAME, Counts::Same);
        for (how, ours) in ["rows streamed", "rows kept"].iter().zip(&results[1..]) {
            let work = format!("peak memory on `{name}`, {how}");
            bench.report.row(&work, Unit::Memory, ours, &label, &results[0]);
        }
    }
}

pub fn growth(bench: &Bench) {
    for (name, size) in bench.workloads(["short", "clustered", "lattice", "circles"]) {
        let results = bench.race([10 * size, size].map(|size| Task::Stream.on(name, size)));
        let work = format!("`{name}`, {} curves", grouped(10 * size));
        let label = Label::baseline("a tenth of the curves", Counts::Unrelated);
        for unit in [Unit::Time, Unit::Memory] {
            bench.report.row(&work, unit, &results[0], &label, &results[1]);
        }
    }
}

pub fn stream(bench: &Bench) {
    let size = bench.scaled_side(STREAMED_SEGMENTS);
    let results = bench.race([size, size / 10].map(|size| Task::Pipe.on("long", size)));
    let [many, few] = [0, 1].map(|place| match &results[place] {
        Ok(best) => format!("{} crossings", grouped(best.run.count)),
        Err(_) => "crossings".into(),
    });
    let (work, label) =
        (format!("{many} streamed to a pipe"), Label::baseline(&few, Counts::Unrelated));
    for unit in [Unit::Time, Unit::Memory] {
        bench.report.row(&work, unit, &results[0], &label, &results[1]);
    }
}
