//! A sketcher's constructions: extending a leg, tangents, and fillets.

mod extend;
pub(crate) mod fillet;
mod tangents;
