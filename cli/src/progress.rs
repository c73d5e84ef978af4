//! A progress bar on standard error, for a search that takes a while.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::{Duration, Instant};
use toleft::Progress;

/// A search that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const STEPS: u64 = 1000;

/// The watcher for a search. It draws only on a terminal, and clears up when it is dropped.
pub fn bar(is_wanted: bool) -> impl FnMut(Progress) {
    let (started, mut bar) = (Instant::now(), None);
    move |progress| {
        if is_wanted && started.elapsed() >= DELAY {
            let bar = bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {msg}");
                let style = style.expect("the template is well formed").progress_chars("=> ");
                ProgressBar::new(STEPS).with_style(style).with_finish(ProgressFinish::AndClear)
            });
            bar.set_message(format!("{} points", progress.points));
            bar.set_position((progress.fraction * STEPS as f64) as u64);
        }
    }
}
