//! Which ends are held by their contacts.
//!
//! A speck is a curve that is no larger than the tolerance. It cannot be seen, so it holds an end only
//! by leading on to something else.

use crate::search::UnionFind;
use crate::topology::proximity::subdivision::Strands;

/// A chain, and the vertices of those of its ends that a contact holds.
type Party = (usize, Vec<u32>);

pub(in crate::topology) struct Anchors<'a> {
    strands: &'a Strands,
    /// By vertex.
    loose: Vec<bool>,
    /// By chain: specks that are in contact.
    clusters: UnionFind,
    /// A speck, and the ends of something larger at a contact with it.
    visits: Vec<(u32, Vec<u32>)>,
}

impl<'a> Anchors<'a> {
    pub fn new(strands: &'a Strands) -> Self {
        Self {
            strands,
            loose: vec![true; strands.roles.len()],
            clusters: UnionFind::new(strands.chains.len()),
            visits: Vec::new(),
        }
    }

    pub fn add_contact(&mut self, mut parties: [Party; 2]) {
        let is_speck = |(chain, _): &Party| self.strands.chains[*chain].is_speck;
        parties.sort_by_key(is_speck);
        let (specks, [(first, ends), (second, their_ends)]) =
            (parties.each_ref().map(is_speck), parties);
        self.hold(&their_ends);
        match specks {
            [false, true] => return self.visits.push((second as u32, ends)),
            [true, true] => drop(self.clusters.unite(first as u32, second as u32)),
            _ => {}
        }
        self.hold(&ends);
    }

    fn hold(&mut self, ends: &[u32]) {
        ends.iter().for_each(|&end| self.loose[end as usize] = false);
    }

    pub fn into_loose(mut self) -> Vec<bool> {
        let mut visits = std::mem::take(&mut self.visits);
        visits.iter_mut().for_each(|(speck, _)| *speck = self.clusters.root(*speck));
        visits.sort_by_key(|&(cluster, _)| cluster);
        for cluster in visits.chunk_by(|a, b| a.0 == b.0) {
            let first = cluster[0].1.first();
            if cluster.iter().any(|(_, ends)| ends.first() != first) {
                cluster.iter().for_each(|(_, ends)| self.hold(ends));
            }
        }
        self.loose
    }
}
