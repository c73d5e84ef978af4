//! A picture that goes to no file, for the Python package.

use crate::commands::intersect::rows;
use crate::plot::Scene;
use toleft::{Aabb, IntersectionPoint, Overlap};
use toleft_io::Dataset;

/// The PNG that `intersect --plot` draws.
pub fn picture<'a>(
    files: &[Dataset],
    window: Option<Aabb>,
    points: impl Iterator<Item = IntersectionPoint<'a>>,
    overlaps: impl Iterator<Item = Overlap<'a>>,
) -> std::io::Result<Vec<u8>> {
    let layout = &rows::layout(false, None);
    let kind = |name| layout.kinds.iter().position(|kind| kind.name == name).unwrap_or(0);
    let points = points.map(|row| (kind(row.kind().name()), row.point(), "".into())).collect();
    let lines = overlaps.map(|row| (row.exact().to_curve(), "".into())).collect();
    Scene { files, window, layout, points, lines, areas: Vec::new() }.to_png()
}
