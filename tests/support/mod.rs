//! Generators for tests. Each test program uses some of them.
#![allow(dead_code)]

pub mod areas;
pub mod floats;
pub mod scenes;
pub mod workloads;
