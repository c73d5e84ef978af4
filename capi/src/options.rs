//! Structs of options, which may grow.

use crate::pointers::{many, optional};
use crate::status::Failure;
use std::mem::MaybeUninit;

/// Options as this release knows them. What the caller's struct is too short to hold is zero.
///
/// `T` starts with its size, has no padding, and any bytes are a value of it. The caller promises
/// that a pointer that is not null is to as many bytes as that size says.
pub unsafe fn read<T>(options: *const T) -> Result<T, Failure> {
    // SAFETY: by the caller's promise, for both.
    let given = match unsafe { optional(options.cast::<usize>(), "options")? } {
        None => &[][..],
        Some(&size) if size < size_of::<usize>() || !size.is_multiple_of(4) => {
            return Err(Failure::bad_argument("options.size must be the size of the struct"));
        }
        Some(&size) => unsafe { many(options.cast::<u8>(), size, "options")? },
    };
    let (known, newer) = given.split_at(given.len().min(size_of::<T>()));
    if newer.iter().any(|&byte| byte != 0) {
        return Err(Failure::bad_argument("an option is set that this release does not have"));
    }
    let mut ours = MaybeUninit::<T>::zeroed();
    // SAFETY: `known` is no longer than a `T`, and any bytes are one.
    unsafe {
        ours.as_mut_ptr().cast::<u8>().copy_from_nonoverlapping(known.as_ptr(), known.len());
        Ok(ours.assume_init())
    }
}
