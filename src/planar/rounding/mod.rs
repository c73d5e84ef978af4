//! From exact subcurves to floats: their measures, their chords, and their rounded forms.

mod float_arc;
mod unit_ends;

pub(crate) use float_arc::{FloatArc, rounded_over};
