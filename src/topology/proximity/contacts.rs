//! Joins the parts of cells into contacts, and says what kind each is.

use super::Tolerance;
use super::cell::{self, Meeting, Part};
use super::strand::{Strand, are_near};
use super::strands::{Role, Strands};
use crate::bulk::{Cancelled, CurveId, Forest, Place, Runner, Survey};
use crate::index::answer_all;
use crate::planar::ExactPoint;
use crate::point::Point;
use std::collections::HashMap;
use std::fmt;

/// What a [`Contact`] holds. It has the first kind that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ContactKind {
    /// A whole closed curve, or two vertices more than the tolerance apart, or a stretch to infinity.
    Overlap,
    /// An end of each curve.
    End,
    /// An end of one.
    Touch,
    /// An odd number of exact crossings.
    Cross,
    /// Anything else, a near miss included.
    Tangent,
}

impl ContactKind {
    /// `overlap`, `end`, `touch`, `cross` or `tangent`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Overlap => "overlap",
            Self::End => "end",
            Self::Touch => "touch",
            Self::Cross => "cross",
            Self::Tangent => "tangent",
        }
    }
}

impl fmt::Display for ContactKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A connected set of pairs of points, one on each of two curves, that are at most the tolerance
/// apart. Of a curve with itself, it is any such set but the one that pairs each point with itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Contact {
    kind: ContactKind,
    point: Point,
    far_point: Option<Point>,
    gap: f64,
    curves: [CurveId; 2],
    is_at_vertices: bool,
}

impl Contact {
    /// How the curves meet.
    pub fn kind(&self) -> ContactKind {
        self.kind
    }

    /// An end that the contact holds, the lower curve's first. If it holds none, the point of the
    /// lower curve that is closest to the other.
    pub fn point(&self) -> Point {
        self.point
    }

    /// For an overlap, its vertex that is farthest from [`Self::point`], if it has one.
    pub fn far_point(&self) -> Option<Point> {
        self.far_point
    }

    /// The distance from [`Self::point`], before rounding, to the other curve.
    pub fn gap(&self) -> f64 {
        self.gap
    }

    /// The two curves, ascending; or the one that comes near itself.
    pub fn curves(&self) -> impl ExactSizeIterator<Item = CurveId> + Clone + use<> {
        self.curves.into_iter().take(1 + usize::from(self.curves[0] != self.curves[1]))
    }

    /// Whether it holds a vertex of each curve.
    pub(in crate::topology) fn is_at_vertices(&self) -> bool {
        self.is_at_vertices
    }
}

/// A part of the cell of two links, the lower first.
struct Patch {
    links: [usize; 2],
    part: Part,
}

/// A vertex that a patch holds.
struct Held {
    vertex: u32,
    point: ExactPoint,
    link: usize,
    other_link: usize,
}

impl Patch {
    /// The side and the tip of each vertex that it holds.
    fn tips(&self) -> impl Iterator<Item = (usize, usize)> {
        [(0, 0), (0, 1), (1, 0), (1, 1)]
            .into_iter()
            .filter(|&(side, end)| self.part.tips[side][end])
    }
}

impl Strands {
    /// The contacts, in order; and by vertex, whether it is in none.
    pub fn contacts(
        &self,
        survey: &Survey,
        tolerance: Tolerance,
        runner: &Runner,
    ) -> Result<(Vec<Contact>, Vec<bool>), Cancelled> {
        let patches = self.patches(survey, tolerance, runner)?;
        let (mut joined, lapped) = self.join(&patches);
        let mut order: Vec<_> =
            (0..patches.len() as u32).map(|patch| (joined.root(patch), patch as usize)).collect();
        order.sort_unstable();
        let (mut contacts, mut loose) = (Vec::new(), vec![true; self.roles.len()]);
        for set in order.chunk_by(|a, b| a.0 == b.0) {
            runner.check()?;
            let members: Vec<_> = set.iter().map(|&(_, patch)| &patches[patch]).collect();
            if members.iter().all(|patch| patch.links[0] != patch.links[1]) {
                let held = self.held(&members);
                held.iter().for_each(|held| loose[held.vertex as usize] = false);
                let is_lap = self.holds_closed_chain(
                    set.iter().flat_map(|&(_, patch)| lapped[patch]).flatten().collect(),
                );
                contacts.push(self.describe(&members, &held, is_lap, survey, tolerance));
            }
        }
        contacts.sort_by(|a, b| {
            let is_overlap = |contact: &Contact| contact.kind == ContactKind::Overlap;
            is_overlap(a)
                .cmp(&is_overlap(b))
                .then(a.point.order(b.point))
                .then(a.curves.cmp(&b.curves))
        });
        Ok((contacts, loose))
    }

    fn patches(
        &self,
        survey: &Survey,
        tolerance: Tolerance,
        runner: &Runner,
    ) -> Result<Vec<Patch>, Cancelled> {
        let meetings = self.meetings(survey);
        let from_link = |&first: &usize| {
            let (link, mut others) = (&self.links[first], Vec::new());
            if runner.check().is_ok() {
                self.tree.search(link.strand.hull(), tolerance.distance(), |second| {
                    others.extend(
                        (first <= second && survey.are_opposed(link.leg, self.links[second].leg))
                            .then_some(second),
                    );
                    tolerance.distance()
                });
            }
            others.sort_unstable();
            let parts = |second: usize| {
                let links = [first, second];
                let parts = if first == second {
                    vec![Part { tips: [[true; 2]; 2], ..Part::default() }]
                } else {
                    let strands = links.map(|link| &self.links[link].strand);
                    cell::parts(strands, meetings.get(&links).map_or(&[], Vec::as_slice), tolerance)
                };
                parts.into_iter().map(move |part| Patch { links, part })
            };
            others.into_iter().flat_map(parts).collect::<Vec<_>>()
        };
        let all: Vec<_> = (0..self.links.len()).collect();
        let patches = runner.install(|| answer_all(&all, from_link));
        runner.check().map(|()| patches.into_iter().flatten().collect())
    }

    /// The exact meetings, by cell. Those at a vertex of both matter only if they cross.
    fn meetings(&self, survey: &Survey) -> HashMap<[usize; 2], Vec<Meeting>> {
        let mut by_cell: HashMap<_, Vec<_>> = HashMap::new();
        for meeting in survey.meetings() {
            let (point, passes) = (meeting.point(), meeting.ranked_passes());
            let distance = |link: usize| match &self.links[link].strand {
                Strand::Bow(bow) => bow.nearest(point).1,
                _ => 0.0,
            };
            let link_on = |leg| {
                self.links_of_leg(leg)
                    .map(|link| (link, distance(link)))
                    .min_by(|a, b| a.1.total_cmp(&b.1))
            };
            let links: Vec<_> =
                passes.iter().flat_map(|pass| link_on(pass.leg)).map(|(link, _)| link).collect();
            for (i, j) in (0..passes.len()).flat_map(|i| (0..i).map(move |j| (i, j))) {
                let crosses = passes[i].crosses(&passes[j]);
                if crosses || passes[i].place == Place::Inside || passes[j].place == Place::Inside {
                    let cell = [links[i].min(links[j]), links[i].max(links[j])];
                    by_cell.entry(cell).or_default().push(Meeting { point, crosses });
                }
            }
        }
        by_cell
    }

    /// Patches are joined where they hold one vertex against one link. Also gives, by patch and side,
    /// the link that is near from tip to tip, if it is.
    fn join(&self, patches: &[Patch]) -> (Forest, Vec<[Option<usize>; 2]>) {
        let mut doors = Vec::new();
        for (place, patch) in (0..).zip(patches) {
            let door = |(side, end): (usize, usize)| {
                (
                    (self.links[patch.links[side]].vertices[end], patch.links[1 - side]),
                    2 * place + 1 - side as u32,
                )
            };
            doors.extend(patch.tips().map(door));
        }
        doors.sort_unstable();
        // The second forest has a node for each side of a patch, and joins those along one link.
        let (mut joined, mut along) = (Forest::new(patches.len()), Forest::new(2 * patches.len()));
        for pair in doors.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            joined.unite(pair[0].1 / 2, pair[1].1 / 2);
            along.unite(pair[0].1, pair[1].1);
        }
        let mut reached = vec![[false; 2]; 2 * patches.len()];
        for (place, patch) in (0..).zip(patches) {
            patch.tips().for_each(|(side, end)| {
                reached[along.root(2 * place + side as u32) as usize][end] = true
            });
        }
        let lapped = patches.iter().zip(reached.as_chunks::<2>().0);
        let lapped = lapped.map(|(patch, sides)| {
            [0, 1].map(|side| (sides[side] == [true; 2]).then_some(patch.links[side]))
        });
        (joined, lapped.collect())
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
    fn held(&self, patches: &[&Patch]) -> Vec<Held> {
        let mut held: Vec<_> = self
            .tips(patches)
            .filter(|held| self.roles[held.vertex as usize] != Role::Neither)
            .collect();
        held.sort_by_key(|held| held.vertex);
        held
    }

    fn tips<'a>(&'a self, patches: &'a [&Patch]) -> impl Iterator<Item = Held> {
        patches.iter().flat_map(move |patch| {
            patch.tips().filter_map(|(side, end)| {
                let (link, other_link) = (patch.links[side], patch.links[1 - side]);
                let point = self.links[link].strand.tip(end)?;
                Some(Held { vertex: self.links[link].vertices[end], point, link, other_link })
            })
        })
    }

    fn describe(
        &self,
        patches: &[&Patch],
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
        let are_of_each = |held: &[&Held]| matches!(held, [first, .., last] if [first, last].map(|held| self.curve(held.link)) == curves);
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
    fn closest(&self, patches: &[&Patch]) -> (Point, f64) {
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
        let measured = candidates.map(|(point, link, other)| {
            (self.links[other].strand.distance(&point), point, link, other)
        });
        let (gap, point, link, other) = measured
            .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
            .expect("a part holds some station");
        (if link < other { point.point() } else { self.links[other].strand.foot(&point) }, gap)
    }
}
