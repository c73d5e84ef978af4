//! What tests of pairs find, and how that is merged into one row a point.

use super::sweep::SweepTraits;
use crate::number::Sign;
use crate::pieces::kind::Kind;
use crate::pieces::point::{LazyPoint, Recipe};
use crate::pieces::{Piece, PieceId, Pieces};
use crate::planar::Aabb;
use crate::point::Point;
use crate::search::classify::rows::RowBuilder;
use crate::search::overlap::sets::{CoincidentPair, gather_sets};
use crate::util::radix_sort::Sorter;

const FEW_SITES: usize = 6;

/// A site for each pair that meets at a point, so a point of d pieces may have d²/2 of them.
pub(crate) struct Hits {
    /// Sites outside it are not kept.
    area: Aabb,
    pub sites: Vec<LazyPoint>,
    pub links: Vec<CoincidentPair>,
    sorter: Sorter,
    spare: Vec<LazyPoint>,
}

impl Hits {
    pub fn new(area: Aabb) -> Self {
        Self {
            area,
            sites: Vec::new(),
            links: Vec::new(),
            sorter: Sorter::default(),
            spare: Vec::new(),
        }
    }

    /// Starts afresh, but keeps the buffers.
    pub fn reset(&mut self, area: Aabb) {
        self.area = area;
        self.sites.clear();
        self.links.clear();
    }

    pub fn len(&self) -> usize {
        self.sites.len() + self.links.len()
    }

    #[inline(always)]
    pub fn add(&mut self, site: LazyPoint) {
        if self.area.contains(site.point) {
            self.sites.push(site);
        }
    }

    /// Adds the first and the last point that two plain pieces share, each an end of one of them.
    #[inline(always)]
    pub fn add_contact(
        &mut self,
        pair @ [a, b]: [PieceId; 2],
        marks: [u32; 2],
        [from, to]: [Point; 2],
        kind_at: impl Fn(Point) -> Option<Kind>,
    ) {
        let site = |point| LazyPoint {
            pair_kind: kind_at(point),
            ..LazyPoint::new(point, pair, Recipe::Float)
        };
        if from != to {
            self.add(site(to));
            self.links.push(pair);
        } else if (a.abs_diff(b) == 1) & (marks[usize::from(b < a)] & Piece::CONTINUES != 0) {
            // A joint alone is no meeting, and any third piece there will find both of these.
            return;
        }
        self.add(site(from));
    }

    /// Sorts the sites by their rounded points.
    pub fn sort(&mut self) {
        let sites = &self.sites;
        self.spare.clear();
        self.spare.extend(self.sorter.order(sites.len(), |i| sites[i].point).map(|i| sites[i]));
        std::mem::swap(&mut self.sites, &mut self.spare);
    }

    /// How many different rounded points the sorted sites have.
    pub fn count_rounded_points(&self) -> usize {
        self.sites.chunk_by(|a, b| a.point == b.point).count()
    }

    /// Drops the sites and links that tell nothing new.
    pub fn compact(&mut self, pieces: &Pieces) {
        let mut kept = Vec::new();
        let mut seen = Vec::new();
        self.for_each_point(pieces, |sites, members| {
            seen.clear();
            seen.resize(members.len(), false);
            let mut is_new = |id: &PieceId| {
                !std::mem::replace(&mut seen[members.partition_point(|member| member < id)], true)
            };
            let telling = sites.iter().filter(|site| {
                let [a, b] = &site.provenance.pieces;
                is_new(a) | is_new(b)
            });
            // A dropped pair may have been the one that gives the point its kind.
            kept.extend(telling.map(|&site| LazyPoint { pair_kind: None, ..site }));
        });
        self.sites = kept;
        gather_sets(&mut self.links);
    }

    pub fn make_rows(&mut self, pieces: &Pieces, rows: &mut RowBuilder<'_>) {
        rows.reserve(self.sites.len());
        self.for_each_point(pieces, |sites, members| {
            // A crossing tells the point's kind at once.
            match sites.iter().find(|site| site.is_crossing()) {
                Some(crossing) => rows.add(crossing, members, None),
                None => rows.add(&sites[0], members, kind_from_pairs(sites)),
            }
        });
    }

    /// Visits each exact point in the order of output, with its sites and its ascending pieces.
    fn for_each_point(&mut self, pieces: &Pieces, mut visit: impl FnMut(&[LazyPoint], &[PieceId])) {
        self.sort();
        let mut members = Vec::new();
        for alike in self.sites.chunk_by_mut(|a, b| a.point == b.point) {
            if let [LazyPoint { provenance, .. }] = *alike {
                let [a, b] = provenance.pieces;
                visit(alike, &[a.min(b), a.max(b)]);
                continue;
            }
            gather(alike, &mut members);
            if are_plainly_one_point(pieces, alike, &members) {
                visit(alike, &members);
                continue;
            }
            alike.sort_unstable_by(|a, b| pieces.compare(a, b));
            for equal in alike.chunk_by_mut(|a, b| pieces.compare(a, b).is_eq()) {
                gather(equal, &mut members);
                visit(equal, &members);
            }
        }
    }
}

/// The kind of a point where none cross, if each pair's is known. It is a touch if any piece passes
/// through, and every piece is in some site, also where two layers leave pairs out.
#[inline(always)]
fn kind_from_pairs(sites: &[LazyPoint]) -> Option<Kind> {
    // `None` is the least, and then the kind that is tried first.
    sites.iter().map(|site| site.pair_kind).min().flatten()
}

/// Lists the pieces of `sites`, and moves a float site to the front, as the cheapest to ask.
fn gather(sites: &mut [LazyPoint], members: &mut Vec<PieceId>) {
    members.clear();
    if sites.len() <= FEW_SITES {
        // Taking the least that is left, again and again, has no branch to mispredict.
        let mut floor = 0;
        loop {
            let ids = sites.iter().flat_map(|site| site.provenance.pieces);
            let step = ids.fold(PieceId::MAX, |least, id| least.min(id.wrapping_sub(floor)));
            let Some(next) = floor.checked_add(step) else { break };
            members.push(next);
            floor = next + 1;
        }
    } else {
        members.extend(sites.iter().flat_map(|site| site.provenance.pieces));
        members.sort_unstable();
        members.dedup();
    }
    sites.swap(0, sites.iter().position(LazyPoint::is_float).unwrap_or(0));
}

/// Lines cross once, so crossings are one point if all their pieces hold it. That takes a test
/// for each piece where a sort would take several for each pair.
fn are_plainly_one_point(pieces: &Pieces, alike: &[LazyPoint], members: &[PieceId]) -> bool {
    let is_rounded_point = |LazyPoint { point, provenance, .. }: &LazyPoint| {
        let holds =
            |id: PieceId| pieces[id].is_plain() && pieces[id].edge.side(*point) == Sign::Zero;
        provenance.pieces.into_iter().all(holds)
    };
    // With many pieces there are far more sites than pieces, and the second test is the shorter.
    let are_few = alike.len() <= 2 * members.len();
    alike.iter().all(|site| site.is_float() || (are_few && is_rounded_point(site)))
        || (alike.iter().all(|site| site.is_float() || site.provenance.recipe == Recipe::Crossing)
            && members.iter().all(|&id| {
                pieces.part(id).is_none()
                    && pieces.side_of_site(id, &pieces[id].plain_edge(), &alike[0]) == Sign::Zero
            }))
}
