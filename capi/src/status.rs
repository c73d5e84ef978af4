//! Status codes, and the wall that no panic passes.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use toleft::Cancelled;
use toleft::delaunay::DelaunayError;
use toleft::region::RegionError;
use toleft::topology::NodingError;

/// `TOLEFT_OK`, or why a call failed. Later releases may add codes.
pub type toleft_status = i32;

/// Done.
pub const TOLEFT_OK: toleft_status = 0;
/// A pointer is NULL or misaligned, or a count, a kind or an index is out of range.
pub const TOLEFT_BAD_ARGUMENT: toleft_status = 1;
/// A number is NaN or infinite.
pub const TOLEFT_NOT_FINITE: toleft_status = 2;
/// The numbers make no such shape, as for a negative radius or an inverted box.
pub const TOLEFT_BAD_SHAPE: toleft_status = 3;
/// The curves cannot be noded as asked: one is unbounded or curved, or the grid is too fine.
pub const TOLEFT_CANNOT_NODE: toleft_status = 4;
/// The point has a coordinate that is not rational.
pub const TOLEFT_IRRATIONAL: toleft_status = 5;
/// A fault in toleft, or input beyond its limits.
pub const TOLEFT_INTERNAL_ERROR: toleft_status = 6;
/// The result cannot be put into floats as asked: it has arcs and a grid, the grid or a tolerance is
/// too fine, or it is too large.
pub const TOLEFT_CANNOT_ROUND: toleft_status = 7;
/// The call was stopped by `toleft_cancel_request`.
pub const TOLEFT_CANCELLED: toleft_status = 8;

pub struct Failure(pub toleft_status, pub String);

impl Failure {
    pub fn bad_argument(cause: impl Display) -> Self {
        Self(TOLEFT_BAD_ARGUMENT, cause.to_string())
    }

    pub fn of(self, what: impl Display) -> Self {
        Self(self.0, format!("{what}: {}", self.1))
    }
}

impl From<toleft::Error> for Failure {
    fn from(error: toleft::Error) -> Self {
        let is_not_finite = error == toleft::Error::NotFinite;
        Self(if is_not_finite { TOLEFT_NOT_FINITE } else { TOLEFT_BAD_SHAPE }, error.to_string())
    }
}

impl From<Cancelled> for Failure {
    fn from(error: Cancelled) -> Self {
        Self(TOLEFT_CANCELLED, error.to_string())
    }
}

impl From<NodingError> for Failure {
    fn from(error: NodingError) -> Self {
        let is_cancelled = error == NodingError::Cancelled;
        Self(if is_cancelled { TOLEFT_CANCELLED } else { TOLEFT_CANNOT_NODE }, error.to_string())
    }
}

impl From<DelaunayError> for Failure {
    fn from(error: DelaunayError) -> Self {
        let status = match error {
            DelaunayError::Cancelled => TOLEFT_CANCELLED,
            DelaunayError::NotFinite(_) => TOLEFT_NOT_FINITE,
            _ => TOLEFT_BAD_ARGUMENT,
        };
        Self(status, error.to_string())
    }
}

impl From<RegionError> for Failure {
    fn from(error: RegionError) -> Self {
        match error {
            RegionError::Cancelled => Self(TOLEFT_CANCELLED, error.to_string()),
            RegionError::Unbounded(_) => toleft::Error::Endless.into(),
            RegionError::DistanceNotFinite => Self(TOLEFT_NOT_FINITE, error.to_string()),
            _ => Self(TOLEFT_CANNOT_ROUND, error.to_string()),
        }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// The body of every function that can fail.
#[inline]
pub fn guard(body: impl FnOnce() -> Result<(), Failure>) -> toleft_status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => TOLEFT_OK,
        Ok(Err(failure)) => record(failure),
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str);
            let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            record(Failure(TOLEFT_INTERNAL_ERROR, cause.into()))
        }
    }
}

#[cold]
fn record(Failure(status, message): Failure) -> toleft_status {
    // This fails only while the thread is ending, when the status must do.
    let _ = LAST_ERROR.try_with(|last| last.replace(CString::new(message).unwrap_or_default()));
    status
}

/// Why this thread's last failed call failed, in UTF-8. It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn toleft_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn toleft_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(guard(|| panic!("over {} pieces", 2)), TOLEFT_INTERNAL_ERROR);
    assert_eq!(LAST_ERROR.take(), c"over 2 pieces");
}
