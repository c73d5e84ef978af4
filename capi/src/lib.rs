//! The C interface. `include/toleft.h` is generated from this crate, comments included.
//!
//! The header's opening comment is the safety contract of every function here, and only
//! [`pointers`] and [`options`] rely on it directly.

#![expect(unsafe_code, reason = "this crate is the C boundary")]
#![expect(non_camel_case_types, reason = "these are the names in C")]

mod cancel;
mod chains;
mod curves;
mod findings;
mod intersections;
mod measures;
mod noding;
mod offsets;
mod options;
mod parameters;
mod pointers;
mod predicates;
mod regions;
mod status;
#[cfg(test)]
mod tests;
mod triangulation;
