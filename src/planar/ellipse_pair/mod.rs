//! How two filled ellipses lie, and how to part them.

pub(crate) mod collision;
pub(crate) mod relate;
mod separation;
