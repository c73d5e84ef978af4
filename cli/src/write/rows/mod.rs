//! The rows that every command writes, whatever the format.

mod labels;
mod layout;
mod row;

pub use labels::{Feature, Labels};
pub use layout::{Column, Holds, Kind, Layout};
pub use row::{Cell, Row, Shape, outline, point_key};
