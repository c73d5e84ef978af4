//! The caller's pointers, as references.
//!
//! These are `unsafe` for the caller, who promises what the header's rules say: a pointer that is
//! not null is to enough live values, which nothing else changes during the call. What can be
//! checked is checked here: null, alignment, and a size that no allocation could have.

use crate::status::Failure;
use std::mem::MaybeUninit;

#[inline]
fn require_usable<T>(pointer: *const T, name: &str) -> Result<(), Failure> {
    let is_usable = !pointer.is_null() && pointer.is_aligned();
    is_usable
        .then_some(())
        .ok_or_else(|| Failure::bad_argument(format!("{name} is NULL or misaligned")))
}

#[inline]
pub unsafe fn one<'a, T>(pointer: *const T, name: &str) -> Result<&'a T, Failure> {
    require_usable(pointer, name)?;
    // SAFETY: it is aligned and not null, and the caller promises the rest.
    Ok(unsafe { &*pointer })
}

pub unsafe fn one_mut<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut T, Failure> {
    require_usable(pointer, name)?;
    // SAFETY: as in `one`; and no other thread uses an object while it is changed.
    Ok(unsafe { &mut *pointer })
}

pub unsafe fn optional<'a, T>(pointer: *const T, name: &str) -> Result<Option<&'a T>, Failure> {
    // SAFETY: the caller's promise is passed on.
    (!pointer.is_null()).then(|| unsafe { one(pointer, name) }).transpose()
}

/// The caller need not have initialised it.
#[inline]
pub unsafe fn output<'a, T>(
    pointer: *mut T,
    name: &str,
) -> Result<&'a mut MaybeUninit<T>, Failure> {
    // SAFETY: `MaybeUninit<T>` has the layout of `T`, and outputs overlap nothing.
    unsafe { one_mut(pointer.cast(), name) }
}

pub unsafe fn optional_output<'a, T>(
    pointer: *mut T,
    name: &str,
) -> Result<Option<&'a mut MaybeUninit<T>>, Failure> {
    // SAFETY: the caller's promise is passed on.
    (!pointer.is_null()).then(|| unsafe { output(pointer, name) }).transpose()
}

pub unsafe fn many<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    } else if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::bad_argument(format!("the count of {name} is too large")));
    }
    require_usable(pointer, name)?;
    // SAFETY: it is aligned, not null and of a possible size, and the caller promises the rest.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// NULL if there is no such item.
pub fn item<T>(items: Option<&[T]>, place: usize) -> *const T {
    items.and_then(|items| items.get(place)).map_or(std::ptr::null(), std::ptr::from_ref)
}

/// Gives an object to the caller, who hands it back to [`free`].
pub fn give<T>(object: T) -> *mut T {
    Box::into_raw(Box::new(object))
}

pub unsafe fn free<T>(pointer: *mut T) {
    if !pointer.is_null() {
        // SAFETY: a live object came from `give`, and the caller does not use it again.
        drop(unsafe { Box::from_raw(pointer) });
    }
}
