//! Says what each connected set of patches is.

use super::patches::Patch;
use super::result::{Contact, ContactKind};
use crate::planar::ExactPoint;
use crate::planar::Tolerance;
use crate::point::Point;
use crate::search::{Cancelled, Runner, Survey};
use crate::topology::proximity::dangle::attachment::Anchors;
use crate::topology::proximity::subdivision::shape::are_near;
use crate::topology::proximity::subdivision::{Role, Strands};

/// A vertex that a patch holds.
struct Held {
    vertex: u32,
    point: ExactPoint,
    side: usize,
    link: usize,
    other_link: usize,
}

impl Strands {
    /// The contacts, in order; and by vertex, whether it is an end that is left loose.
    pub fn contacts(
        &self,
        survey: &Survey,
        tolerance: Tolerance,
        runner: &Runner,
    ) -> Result<(Vec<Contact>, Vec<bool>), Cancelled> {
        let patches = self.patches(survey, tolerance, runner)?;
        let (mut contacts, mut anchors) = (Vec::new(), Anchors::new(self));
        let is_contact = |set: &&[Patch]| set.iter().all(|patch| patch.links[0] != patch.links[1]);
        for set in patches.chunk_by(|a, b| a.set == b.set).filter(is_contact) {
            runner.check()?;
            let held = self.held(set);
            anchors.add_contact([0, 1].map(|side| {
                let ends = held.iter().filter(|held| {
                    held.side == side && self.roles[held.vertex as usize] == Role::End
                });
                (self.links[set[0].links[side]].chain, ends.map(|held| held.vertex).collect())
            }));
            let is_lap = self
                .holds_closed_chain(set.iter().flat_map(|patch| patch.lapped).flatten().collect());
            contacts.push(self.describe(set, &held, is_lap, survey, tolerance));
        }
        contacts.sort_by(|a, b| {
            let is_overlap = |contact: &Contact| contact.kind == ContactKind::Overlap;
            is_overlap(a)
                .cmp(&is_overlap(b))
                .then(a.point.order(b.point))
                .then(a.curves.cmp(&b.curves))
        });
        Ok((contacts, anchors.into_loose()))
    }

    fn holds_closed_chain(&self, mut links: Vec<usize>) -> bool {
        links.sort_unstable();
        links.dedup();
        links.chunk_by(|&a, &b| self.links[a].chain == self.links[b].chain).any(|links| {
            let chain = &self.chains[self.links[links[0]].chain];
            chain.is_closed && chain.links.len() == links.len()
        })
    }

    /// The ends and joints that patches hold, in the order of the vertices.
    fn held(&self, patches: &[Patch]) -> Vec<Held> {
        let mut held: Vec<_> = self
            .tips(patches)
            .filter(|held| self.roles[held.vertex as usize] != Role::Neither)
            .collect();
        held.sort_by_key(|held| held.vertex);
        held
    }

    fn tips<'a>(&'a self, patches: &'a [Patch]) -> impl Iterator<Item = Held> {
        patches.iter().flat_map(move |patch| {
            patch.tips().filter_map(|(side, end)| {
                let (link, other_link) = (patch.links[side], patch.links[1 - side]);
                let point = self.links[link].strand.tip(end)?;
                Some(Held { vertex: self.links[link].vertices[end], point, side, link, other_link })
            })
        })
    }

    fn describe(
        &self,
        patches: &[Patch],
        held: &[Held],
        is_lap: bool,
        survey: &Survey,
        tolerance: Tolerance,
    ) -> Contact {
        let curves = patches[0].links.map(|link| self.curve(link));
        let vertices: Vec<_> =
            held.chunk_by(|a, b| a.vertex == b.vertex).map(|same| &same[0]).collect();
        let ends: Vec<_> = vertices
            .iter()
            .copied()
            .filter(|held| self.roles[held.vertex as usize] == Role::End)
            .collect();
        let are_of_each = |held: &[&Held]| held.iter().any(|other| other.side != held[0].side);
        let is_long = (0..vertices.len()).any(|i| {
            vertices[i + 1..]
                .iter()
                .any(|other| !are_near(&vertices[i].point, &other.point, tolerance))
        });
        let crossings =
            patches.iter().flat_map(|patch| &patch.part.meetings).filter(|meeting| meeting.crosses);
        let kind = match ends[..] {
            _ if is_lap || is_long || patches.iter().any(|patch| patch.part.is_endless) => {
                ContactKind::Overlap
            }
            _ if are_of_each(&ends) => ContactKind::End,
            [_, ..] => ContactKind::Touch,
            [] if crossings.count() % 2 == 1 => ContactKind::Cross,
            [] => ContactKind::Tangent,
        };
        let first_end = ends
            .iter()
            .min_by(|a, b| self.curve(a.link).cmp(&self.curve(b.link)).then(a.point.cmp(&b.point)));
        let (point, gap) = first_end.map_or_else(
            || self.closest(patches),
            |end| {
                let sides = held.iter().filter(|held| held.vertex == end.vertex);
                let gaps =
                    sides.map(|held| self.links[held.other_link].strand.distance(&end.point));
                (end.point.point(), gaps.fold(f64::INFINITY, f64::min))
            },
        );
        let reach =
            |far: &Point| libm::hypot(far.x / 2.0 - point.x / 2.0, far.y / 2.0 - point.y / 2.0);
        let far_points =
            vertices.iter().map(|held| held.point.point()).filter(|_| kind == ContactKind::Overlap);
        let far_point =
            far_points.filter(|&far| far != point).max_by(|a, b| reach(a).total_cmp(&reach(b)));
        let curves = curves.map(|curve| survey.identify(curve));
        Contact { kind, point, far_point, gap, curves, is_at_vertices: are_of_each(&vertices) }
    }

    /// The point of the lower curve that is closest to the other, and its distance.
    fn closest(&self, patches: &[Patch]) -> (Point, f64) {
        let meetings = patches.iter().flat_map(|patch| &patch.part.meetings);
        if let Some(first) =
            meetings.min_by(|a, b| b.crosses.cmp(&a.crosses).then(a.point.order(b.point)))
        {
            return (first.point, 0.0);
        }
        let turns = patches.iter().flat_map(|patch| {
            patch
                .part
                .turns
                .iter()
                .map(|(side, point)| (point.clone(), patch.links[*side], patch.links[1 - side]))
        });
        let candidates =
            self.tips(patches).map(|held| (held.point, held.link, held.other_link)).chain(turns);
        // Only those that floats cannot tell from the closest are measured exactly.
        let bounded: Vec<_> = candidates
            .map(|(point, link, other)| {
                (self.links[other].strand.enclose_distance(point.point()), point, link, other)
            })
            .collect();
        let ceiling = bounded.iter().map(|([_, above], ..)| *above).fold(f64::INFINITY, f64::min);
        let candidates = bounded.into_iter().filter(|([below, _], ..)| *below <= ceiling);
        let measured = candidates.map(|(_, point, link, other)| {
            (self.links[other].strand.distance(&point), point, link, other)
        });
        let (gap, point, link, other) = measured
            .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
            .expect("a part holds some station");
        (if link < other { point.point() } else { self.links[other].strand.foot(&point) }, gap)
    }
}
