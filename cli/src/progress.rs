//! One line on standard error that shows what a long command is doing, if that is a terminal.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::IsTerminal;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use toleft::Progress;

/// A command that ends sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(200);
const STEPS: u64 = 1000;

static LINE: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn line() -> MutexGuard<'static, Option<ProgressBar>> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn style(template: &str) -> ProgressStyle {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    style.progress_chars("=> ").tick_chars("|/-\\ ")
}

/// A line that appears after the delay, unless it has ended by then.
fn delayed_line() -> ProgressBar {
    let bar = ProgressBar::hidden();
    let shown = bar.clone();
    // A command does its work even if there is no thread to show that.
    let _ = std::thread::Builder::new().spawn(move || {
        std::thread::sleep(DELAY);
        let _lock = line();
        if !shown.is_finished() {
            shown.set_draw_target(ProgressDrawTarget::stderr());
            shown.enable_steady_tick(TICK);
        }
    });
    bar
}

/// Shows the name of a stage, such as `reading`, and the time so far, until the next or the [`end`].
pub fn stage(name: &'static str) {
    if std::io::stderr().is_terminal() {
        let mut line = line();
        let bar = line.get_or_insert_with(delayed_line);
        bar.set_style(style("{spinner} {prefix} {elapsed}"));
        bar.set_prefix(name);
    }
}

/// The watcher for a job that can tell how far it has come. It adds a bar to the current stage.
pub fn watcher() -> impl FnMut(Progress) {
    let bar = line().clone();
    let mut with_bar = Some(style("{spinner} {prefix} {elapsed}  {bar:30} {percent:>3}%  {msg}"));
    move |progress| {
        let Some(bar) = &bar else { return };
        if let Some(style) = with_bar.take() {
            bar.set_length(STEPS);
            bar.set_style(style);
        }
        bar.set_message(format!("{} points", progress.points));
        bar.set_position((progress.fraction * STEPS as f64) as u64);
    }
}

/// Takes the line away while `print` writes to the terminal.
pub fn suspend(print: impl FnOnce()) {
    match &*line() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// Takes the line away, until another stage begins.
pub fn end() {
    if let Some(bar) = line().take() {
        bar.finish_and_clear();
    }
}
