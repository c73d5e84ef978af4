//! The contacts among curves.

mod cell;
mod classify;
mod patches;
mod result;

pub use result::{Contact, ContactKind};
