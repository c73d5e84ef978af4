//! Long work, done without the GIL and stopped by Ctrl-C.

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use toleft::{Cancel, Cancelled};

const BETWEEN_LOOKS_FOR_SIGNALS: Duration = Duration::from_millis(50);
pub const ROWS_BETWEEN_LOOKS: usize = 1 << 14;

/// What the program has on its main thread. The readers' limits on nesting assume it.
const STACK_BYTES: usize = 8 << 20;

/// Runs `job` on a thread of its own, since only Python's main thread can take a signal.
///
/// An interrupted job is cancelled but not waited for. One that cannot stop runs to its end in the
/// background, which is why it must own its input.
pub fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    job: impl FnOnce(&Cancel) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let (cancel, (sender, receiver)) = (Cancel::new(), channel());
    let switch = cancel.clone();
    let worker = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || drop(sender.send(job(&switch))))?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(BETWEEN_LOOKS_FOR_SIGNALS) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => {
                    Python::attach(|py| py.check_signals()).inspect_err(|_| cancel.cancel())?;
                }
                Err(RecvTimeoutError::Disconnected) => {
                    resume_unwind(worker.join().expect_err("only a panic leaves no result"))
                }
            }
        }
    })
}

pub fn interrupted(_: Cancelled) -> PyErr {
    PyKeyboardInterrupt::new_err(())
}

/// Calls `step` on runs of `0..rows`, in order, and looks for a signal after each.
pub fn in_batches(
    py: Python<'_>,
    rows: usize,
    mut step: impl FnMut(Range<usize>) -> PyResult<()> + Send,
) -> PyResult<()> {
    for first in (0..rows).step_by(ROWS_BETWEEN_LOOKS) {
        py.detach(|| step(first..rows.min(first + ROWS_BETWEEN_LOOKS)))?;
        py.check_signals()?;
    }
    Ok(())
}

/// The answer for each of `0..rows`, by [`in_batches`].
pub fn each_row<T: Send>(
    py: Python<'_>,
    rows: usize,
    answer: impl Fn(usize) -> PyResult<T> + Sync,
) -> PyResult<Vec<T>> {
    let mut answers = Vec::new();
    answers.try_reserve_exact(rows).map_err(|_| pyo3::exceptions::PyMemoryError::new_err(()))?;
    in_batches(py, rows, |batch| {
        batch.into_iter().try_for_each(|row| answer(row).map(|it| answers.push(it)))
    })?;
    Ok(answers)
}
