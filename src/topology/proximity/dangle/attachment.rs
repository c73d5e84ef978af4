//! Which ends meet something.

use crate::planar::End;
use crate::search::{Incidence, Survey, UnionFind};
use crate::topology::proximity::contact::{Component, Side};
use crate::topology::proximity::subdivision::Subdivision;
use std::collections::HashSet;

/// The vertices of the ends that lie exactly on another pass. A curve of zero length cannot be seen
/// in a drawing, so it does not count.
pub(super) fn attached_exactly(survey: &Survey, subdivision: &Subdivision) -> HashSet<u32> {
    let mut attached = HashSet::new();
    for meeting in survey.meetings() {
        let mut passes = meeting.passes();
        passes.retain(|pass| !subdivision.chain_of_leg(pass.leg).is_tiny);
        for pass in
            passes.iter().filter(|pass| passes.len() > 1 && pass.incidence == Incidence::End)
        {
            for end in End::BOTH {
                let part = &subdivision.parts[subdivision.chain_of_leg(pass.leg).part_at(end)];
                if part.tip(end) == Some(meeting.exact()) {
                    attached.insert(part.vertex(end));
                }
            }
        }
    }
    attached
}

/// The vertices of the ends that are in a contact.
///
/// A tiny chain cannot be seen, so it attaches an end only if it bridges a gap: it, or a cluster of
/// tiny chains in contact, must also be in contact with some other end or curve.
pub(super) fn attached_by(components: &[Component<'_>], subdivision: &Subdivision) -> HashSet<u32> {
    let (mut attached, mut clusters) = (HashSet::new(), UnionFind::new(subdivision.chains.len()));
    // Each contact of a tiny chain with a larger one, with the ends of the larger one there.
    let mut bridged: Vec<(u32, Vec<u32>)> = Vec::new();
    for component in components {
        let chains = component.chains();
        let is_tiny = |side: Side| subdivision.chains[side.of(chains)].is_tiny;
        for side in Side::BOTH {
            let ends = component.ends().filter(|end| end.side == side).map(|end| end.vertex);
            if is_tiny(side.other()) && !is_tiny(side) {
                bridged.push((side.other().of(chains) as u32, ends.collect()));
            } else {
                attached.extend(ends);
            }
        }
        if Side::BOTH.into_iter().all(is_tiny) {
            clusters.unite(chains[0] as u32, chains[1] as u32);
        }
    }
    bridged.iter_mut().for_each(|(chain, _)| *chain = clusters.root(*chain));
    bridged.sort_by_key(|&(cluster, _)| cluster);
    for contacts in bridged.chunk_by(|a, b| a.0 == b.0) {
        if contacts.iter().any(|(_, ends)| ends.first() != contacts[0].1.first()) {
            attached.extend(contacts.iter().flat_map(|(_, ends)| ends));
        }
    }
    attached
}
