//! Times toleft beside an inexact peer, on seeded workloads. Arguments choose workloads by name.

mod pairs;
mod peer;
mod rays;
#[path = "../../tests/support/workloads.rs"]
mod workloads;

use std::ops::ControlFlow;
use std::time::Instant;
use toleft::{Search, Shape, Strategy};
use workloads::{CURVED_WORKLOADS, WORKLOADS};

const RUNS: usize = 5;

/// Where every pair of boxes meets, the peer takes minutes.
const QUADRATIC_FOR_THE_PEER: [&str; 2] = ["hatch", "pencil"];

/// A count of points, and the least time that it took.
fn best_of_runs(work: impl Fn() -> usize) -> (usize, f64) {
    let run = |_| {
        let started = Instant::now();
        (work(), started.elapsed().as_secs_f64())
    };
    (0..RUNS).map(run).min_by(|a, b| a.1.total_cmp(&b.1)).expect("there are runs")
}

fn count(curves: &[impl Shape], strategy: Strategy, threads: usize) -> usize {
    let mut points = 0;
    let search = Search::within(curves).strategy(strategy).threads(threads);
    let finished = search.stream(|batch| {
        points += batch.points().len();
        ControlFlow::Continue(())
    });
    finished.map(|_| points).expect("nothing cancels the search")
}

/// Prints the start of a row, and gives the time of `Auto` on one thread.
fn time_searches(name: &str, curves: &[impl Shape]) -> f64 {
    let time = |strategy, threads| best_of_runs(|| count(curves, strategy, threads));
    let (points, auto) = time(Strategy::Auto, 1);
    let (sweep, two) = (time(Strategy::Sweep, 1).1, time(Strategy::Auto, 2).1);
    print!("{name:<10} {points:>9} {auto:>8.3} {sweep:>8.3} {two:>12.3}");
    auto
}

fn main() {
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    let is_chosen = |name: &str| chosen.is_empty() || chosen.iter().any(|choice| choice == name);
    println!(
        "workload      points   auto s  sweep s  2 threads s  peer points   peer s  peer/auto"
    );
    for workload in WORKLOADS.iter().filter(|workload| is_chosen(workload.name)) {
        let segments = (workload.make)(workload.size);
        let auto = time_searches(workload.name, &segments);
        if !QUADRATIC_FOR_THE_PEER.contains(&workload.name) {
            let lines = peer::lines(&segments);
            let (points, seconds) = best_of_runs(|| peer::count_points(&lines));
            print!(" {points:>12} {seconds:>8.3} {:>10.2}", seconds / auto);
        }
        println!();
    }
    for workload in CURVED_WORKLOADS.iter().filter(|workload| is_chosen(workload.name)) {
        time_searches(workload.name, &(workload.make)(workload.size));
        println!();
    }
    if is_chosen("pairs") {
        pairs::run();
    }
    if is_chosen("rays") {
        rays::run();
    }
    if is_chosen("leaks") {
        rays::check_for_leaks();
    }
}
