//! Progress and cancelling.

use toleft::topology::{Check, Geometry, Heal, Noding, Rule, Tolerance};
use toleft::{Cancel, Curve, Polyline, Progress};

/// Runs with a switch and a watcher, and says whether it finished.
type Job<'a> = &'a dyn Fn(&Cancel, &mut dyn FnMut(Progress)) -> bool;

#[test]
fn progress_rises_to_one_and_each_step_can_be_cancelled() {
    let zigzag = |i: i32| (0..4).map(move |j| [f64::from(j), f64::from(i + 2 * (j * i % 2)) / 3.0]);
    let curves: Vec<Curve> = (0..6).map(|i| Polyline::new(zigzag(i)).unwrap().into()).collect();
    let features: Vec<_> = curves.iter().cloned().map(Geometry::from).collect();
    let check = Check::features(&features).rules(&[Rule::Simple, Rule::Noded, Rule::Gaps]);
    let heal = || Heal::of(&curves, Tolerance::new(0.01).unwrap());
    let jobs: [Job<'_>; 3] = [
        &|cancel, watcher| check.clone().cancel_with(cancel).run_with_progress(watcher).is_ok(),
        &|cancel, watcher| heal().cancel_with(cancel).run_with_progress(watcher).is_ok(),
        &|cancel, watcher| {
            Noding::of(&curves).cancel_with(cancel).run_with_progress(watcher).is_ok()
        },
    ];
    for job in jobs {
        let mut seen = Vec::new();
        assert!(job(&Cancel::new(), &mut |step| seen.push(step.fraction)));
        seen.dedup();
        assert!(seen.len() > 2 && seen.is_sorted() && seen.last() == Some(&1.0), "{seen:?}");
        // After the last report but one, only the result is left to be put together.
        for &stop_at in &seen[..seen.len() - 2] {
            let cancel = Cancel::new();
            let mut watcher =
                |step: Progress| _ = (step.fraction >= stop_at).then(|| cancel.cancel());
            assert!(!job(&cancel, &mut watcher), "{stop_at} of {seen:?}");
        }
    }
}
