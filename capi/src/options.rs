//! Structs of options, which may grow.

use crate::pointers::{many, optional};
use crate::status::Failure;
use std::mem::MaybeUninit;
use toleft::topology::{Grid, Tolerance};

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

/// The meaning of a constant among `choices`.
pub fn chosen<T: Copy>(name: &str, constant: i32, choices: &[(i32, T)]) -> Result<T, Failure> {
    let found = choices.iter().find(|&&(value, _)| value == constant).map(|&(_, meaning)| meaning);
    found.ok_or_else(|| Failure::bad_argument(format!("there is no {name} {constant}")))
}

/// A distance, of which zero means none.
pub fn distance(name: &str, distance: f64) -> Result<Option<Tolerance>, Failure> {
    let given = (distance != 0.0).then(|| Tolerance::new(distance));
    given.transpose().map_err(|cause| Failure::from(cause).of(name))
}

/// A grid from a numerator and a denominator, of which two zeros mean none.
pub fn grid(ratio: [f64; 2]) -> Result<Option<Grid>, Failure> {
    let given = (ratio != [0.0; 2]).then(|| Grid::ratio(ratio[0], ratio[1]));
    given.transpose().map_err(|cause| Failure::from(cause).of("grid"))
}
