//! Drawings. Each entity that is drawn becomes one curve, after references to blocks are expanded.

mod bezier;
#[cfg(feature = "dxf")]
pub mod dxf;
mod flattener;
mod limits;
mod placement;
#[cfg(feature = "svg")]
pub mod svg;

use crate::data::{Dataset, Note};
use crate::error::{ErrorKind, Result};
use crate::input::Input;

/// Reads a drawing. A search may have a tolerance far below any that splines can be flattened to,
/// since the joints of lines and arcs need it. The drawing is then read as it is with no tolerance.
pub fn read_with(
    read: fn(&Input, &mut Dataset) -> Result<()>,
    input: &Input,
    data: &mut Dataset,
) -> Result<()> {
    let mut coarse = data.clone();
    let may_be_coarser =
        coarse.request.tolerance.take().is_some() && coarse.request.spline_tolerance.is_none();
    match read(input, data) {
        Err(error) if may_be_coarser && error.kind() == ErrorKind::TooManySegments => {
            *data = coarse;
            read(input, data)?;
            let splines = data.approximated.iter().map(|(_, count)| count).sum();
            data.notes.add(Note::CoarseSpline, splines);
            Ok(())
        }
        other => other,
    }
}
