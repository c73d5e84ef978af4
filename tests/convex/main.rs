//! Queries on convex shapes against exact rationals, and indexes against brute force.

#[macro_use]
mod shapes;

mod indexes;
mod measures;
mod oracle;
mod pairs;
mod rays;
mod round;
#[path = "../support/mod.rs"]
mod support;
