//! `Auto` against the strategies that it chooses between, and two threads against one.

use crate::bench::Bench;
use crate::race::{Counts, Label, Run, Side};
use crate::report::{Unit, grouped};
use crate::scene::{self, Scene, count_points, figures, try_count_points};
use std::sync::mpsc;
use std::time::Duration;
use toleft::{Cancel, Strategy};

/// Shares of the full work. Two workloads that are laid over each other cross far more often than
/// either does alone.
const WORKLOAD_SHARE: f64 = 0.1;
const MIX_SHARE: f64 = 0.025;

/// The index cannot be the better one once it has taken this many times as long as the sweep.
const HOPELESS: f64 = 3.0;

fn reduced(bench: &Bench, share: f64) -> Vec<(&'static str, usize)> {
    let resize = |(name, _)| (name, scene::size(name, share * bench.options.scale));
    bench.workloads(scene::names()).into_iter().map(resize).collect()
}

pub fn on_workloads(bench: &Bench) {
    for (name, size) in reduced(bench, WORKLOAD_SHARE) {
        let work = format!("`Auto` on `{name}`, {} curves", grouped(size));
        against_the_better(bench, &work, &Scene::named(name, size));
    }
}

pub fn on_mixes(bench: &Bench) {
    let parts = reduced(bench, MIX_SHARE).into_iter();
    let parts: Vec<_> = parts.map(|(name, size)| (name, figures(name, size))).collect();
    for (place, (first, ours)) in parts.iter().enumerate() {
        for (second, theirs) in &parts[place + 1..] {
            let size = grouped(ours.len() + theirs.len());
            let work = format!("`Auto` on `{first}` + `{second}`, {size} curves");
            against_the_better(bench, &work, &Scene::of(ours.iter().chain(theirs).copied()));
        }
    }
}

fn against_the_better(bench: &Bench, work: &str, scene: &Scene) {
    let count = |strategy| count_points(scene.search().strategy(strategy));
    let mut strategies = vec![Strategy::Auto, Strategy::Sweep];
    if index_finishes_within(scene, HOPELESS * Run::of(|| count(Strategy::Sweep)).seconds) {
        strategies.push(Strategy::Index);
    }
    let results =
        bench.race(strategies.iter().map(|&strategy| Side::timed(move || count(strategy))));
    let seconds =
        |place: usize| results[place].as_ref().map_or(f64::INFINITY, |best| best.run.seconds);
    let (better, name) = match strategies.len() {
        2 => (1, "`Sweep`; `Index` was stopped"),
        _ if seconds(1) <= seconds(2) => (1, "`Sweep`, which beats `Index`"),
        _ => (2, "`Index`, which beats `Sweep`"),
    };
    let label = Label::baseline(name, Counts::Same);
    bench.report.row(work, Unit::Time, &results[0], &label, &results[better]);
}

fn index_finishes_within(scene: &Scene, seconds: f64) -> bool {
    let (cancel, (running, finished)) = (&Cancel::new(), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            // Either the time is up or the search is over.
            finished.recv_timeout(Duration::from_secs_f64(seconds)).ok();
            cancel.cancel();
        });
        let outcome =
            try_count_points(scene.search().strategy(Strategy::Index).cancel_with(cancel));
        drop(running);
        outcome.is_ok()
    })
}

pub fn on_two_threads(bench: &Bench) {
    for (name, size) in bench.workloads(["short", "long", "circles"]) {
        let scene = &Scene::named(name, size);
        let on = |threads| Side::timed(move || count_points(scene.search().threads(threads)));
        let one = on(1).baseline("one thread", Counts::Same);
        bench.compare(&format!("`{name}` on two threads"), Unit::Time, on(2), [one]);
    }
}
