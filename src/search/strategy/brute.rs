//! The definition: test every pair.

use super::hits::Hits;
use crate::pieces::CoincidentPair;
use crate::pieces::Pieces;
use crate::planar::Aabb;
use crate::search::classify::rows::{RowBuilder, Rows};
use crate::util::cancel::{Cancel, Cancelled};

pub(crate) fn search(
    pieces: &Pieces,
    area: Aabb,
    cancel: &Cancel,
) -> Result<(Rows, Vec<CoincidentPair>), Cancelled> {
    let mut hits = Hits::new(area);
    let mut room = 1 << 16;
    for a in 0..pieces.len() {
        if cancel.is_cancelled() {
            return Err(Cancelled);
        }
        let bounds = pieces[a].bounds();
        for b in (0..a).filter(|&b| bounds.meets(&pieces[b].bounds())) {
            pieces.meet(b, a, &mut hits);
        }
        // Keeps the memory in proportion to the answer, when many pairs meet at one point.
        if hits.len() > room {
            hits.compact(pieces);
            room = room.max(4 * hits.len());
        }
    }
    let mut builder = RowBuilder::new(pieces, area);
    hits.make_rows(pieces, &mut builder);
    Ok((builder.rows, hits.coincident))
}
