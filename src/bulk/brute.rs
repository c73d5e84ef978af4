//! The definition: test every pair.

use super::control::{Cancel, Cancelled};
use super::findings::Findings;
use super::links::Link;
use super::pieces::Pieces;
use super::rows::{RowBuilder, Rows};
use crate::planar::Aabb;

pub(super) fn search(
    pieces: &Pieces,
    area: Aabb,
    cancel: &Cancel,
) -> Result<(Rows, Vec<Link>), Cancelled> {
    let mut findings = Findings::new(area);
    let mut room = 1 << 16;
    for a in 0..pieces.len() {
        if cancel.is_cancelled() {
            return Err(Cancelled);
        }
        let bounds = pieces[a].bounds();
        for b in (0..a).filter(|&b| bounds.meets(&pieces[b].bounds())) {
            pieces.meet(b, a, &mut findings);
        }
        // Keeps the memory in proportion to the answer, when many pairs meet at one point.
        if findings.len() > room {
            findings.compact(pieces);
            room = room.max(4 * findings.len());
        }
    }
    let mut builder = RowBuilder::new(pieces, area);
    findings.make_rows(pieces, &mut builder);
    Ok((builder.rows, findings.links))
}
