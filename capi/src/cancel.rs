//! Stopping long calls from outside.
//!
//! SAFETY, throughout: each pointer is read as the header says, by the caller's promise.

use crate::pointers::{free, give, optional, output};
use crate::status::{guard, toleft_status};
use std::cell::RefCell;
use toleft::Cancel;

/// A switch that stops long calls: those that take options, and `toleft_intersection`.
pub struct toleft_cancel(Cancel);

thread_local! {
    static SWITCH: RefCell<Option<Cancel>> = const { RefCell::new(None) };
}

/// The switch that this thread's calls heed. If it has none, this is one that nothing can throw.
pub fn current() -> Cancel {
    SWITCH.try_with(|switch| switch.borrow().clone()).ok().flatten().unwrap_or_default()
}

/// Makes a switch that is not yet thrown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_cancel_new(cancel: *mut *mut toleft_cancel) -> toleft_status {
    guard(|| {
        unsafe { output(cancel, "cancel")? }.write(give(toleft_cancel(Cancel::new())));
        Ok(())
    })
}

/// Lets `cancel` stop the calls that this thread makes from now on. With NULL, nothing stops them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_cancel_with(cancel: *const toleft_cancel) -> toleft_status {
    guard(|| {
        SWITCH.set(unsafe { optional(cancel, "cancel")? }.map(|cancel| cancel.0.clone()));
        Ok(())
    })
}

/// Throws the switch for good, or does nothing for NULL. Each call that heeds it soon fails with
/// `TOLEFT_CANCELLED`. Any thread may call this, and so may a signal handler.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_cancel_request(cancel: *const toleft_cancel) {
    if let Ok(Some(cancel)) = unsafe { optional(cancel, "cancel") } {
        cancel.0.cancel();
    }
}

/// Frees a switch, or does nothing for NULL. To a thread that still heeds it, it stays as it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_cancel_free(cancel: *mut toleft_cancel) {
    unsafe { free(cancel) }
}
