//! Exact areas, Boolean operations on them, and their rounding to floats.
//!
//! | To | Use |
//! |---|---|
//! | make an area, measure it, or take it apart | [`Region`]; to make one with options, [`Filling`] |
//! | unite, intersect or subtract | the operators `\|`, `&`, `-` and `^`; for many operands or with options, [`Boolean`] |
//! | grow or shrink | [`Region::offset`]; for lines and points or with options, [`Offset`] |
//! | get valid floats | [`Region::rounded`]; for neighbours, a grid or chords, [`Rounding`] |
//! | work on whole layers of features | [`overlay`](crate::overlay) |

// Every operation takes the same three steps. `label` arranges the operands' curves and tells which
// operands cover each face, a rule picks faces by that, and `trace` follows their boundary.
mod boolean;
mod error;
mod filling;
mod interior;
mod label;
mod measure;
mod offset;
mod parts;
mod patches;
mod round;
mod rules;
mod set;
mod shapes;
mod trace;
mod traced;

pub use boolean::Boolean;
pub use error::RegionError;
pub use filling::Filling;
pub(crate) use label::{Cover, Fault, Input, Labelled, Reading, Role, Source, StrayHoles};
pub(crate) use measure::{area, length, signed_area};
pub(crate) use offset::Subject;
pub use offset::{Cap, Join, Offset, OffsetStyle, Side};
pub(crate) use parts::{Boundaries, DEEPEST_FLOOD, Parts, trace_operands};
pub(crate) use patches::Patches;
pub use round::{Mending, Rounded, Rounding};
pub(crate) use round::{Precision, precision_controls};
pub use rules::{Fill, Operation};
pub use set::{Contour, Region};
pub(crate) use trace::Tracer;
