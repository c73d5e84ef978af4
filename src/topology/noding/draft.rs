//! Lines cut at their nodes, with what they share merged; and the search that tells if that is all.

use super::levels::Level;
use super::network::NetworkEdge;
use crate::pieces::Pieces;
use crate::planar::{Chain, ExactPoint, Polyline};
use crate::point::Point;
use crate::search::{Cancelled, Controls, Incidence, Kind, Sorter, Survey};
use crate::snap::Lines;
use crate::util::hash::WordSet;
use crate::util::lists::Lists;

/// The vertices of a chain that run along one edge: the places of the first and of the last.
#[derive(Clone, Copy, Default)]
struct Run {
    ends: [u32; 2],
    curve: u32,
    /// It runs against the first run of its edge.
    is_reversed: bool,
}

impl Run {
    fn points(self, lines: &Lines) -> impl Iterator<Item = Point> {
        lines.vertices[self.ends[0] as usize..=self.ends[1] as usize]
            .iter()
            .map(|vertex| vertex.point)
    }
}

pub(super) struct Draft {
    /// For each vertex, a number that it shares with the vertices at the same point, and no others.
    sites: Vec<u32>,
    /// The runs along each edge, in the order drawn.
    edges: Lists<Run>,
    /// Its curves are the edges.
    survey: Survey,
}

impl Draft {
    /// Its search takes this share of the progress that is left.
    pub fn of(level: &Level, share: f64, controls: &mut Controls<'_>) -> Result<Self, Cancelled> {
        let (lines, (sites, is_node)) = (&level.lines, find_nodes(level));
        let mut runs = Vec::new();
        for chain in &lines.chains {
            let mut from = chain.vertices.start;
            for to in (from + 1..chain.vertices.end).filter(|&place| is_node[place]) {
                runs.push(Run {
                    ends: [from as u32, to as u32],
                    curve: chain.curve as u32,
                    is_reversed: false,
                });
                from = to;
            }
        }
        let edges = merge(runs, &sites);
        let survey = controls.survey(controls.ahead(share), |_| pieces_of(&edges, lines))?;
        Ok(Self { sites, edges, survey })
    }

    pub fn is_noded(&self) -> bool {
        let at_ends = |meeting: crate::search::Meeting<'_>| {
            meeting.kind() == Kind::End
                || meeting
                    .passes()
                    .iter()
                    .all(|pass| matches!(pass.incidence, Incidence::End | Incidence::Seam))
        };
        self.survey.overlaps().next().is_none() && self.survey.meetings().all(at_ends)
    }

    pub fn crossings(&self) -> Vec<ExactPoint> {
        self.survey
            .meetings()
            .filter(|meeting| meeting.kind() == Kind::Cross)
            .map(|meeting| meeting.exact())
            .collect()
    }

    /// For each point inside a step of the lines where they meet, the step's place and the rounded point.
    pub fn cuts(&self) -> Vec<(usize, Point)> {
        let mut bends = Vec::new();
        let mut cut = |leg: usize, point: Point| bends.push((leg as u32, point));
        for meeting in self.survey.meetings().filter(|meeting| meeting.kind() != Kind::End) {
            if meeting.is_bare_crossing() {
                meeting.members().iter().for_each(|&leg| cut(leg as usize, meeting.point()));
                continue;
            }
            let inside =
                meeting.passes().into_iter().filter(|pass| pass.incidence == Incidence::Interior);
            inside.for_each(|pass| cut(pass.leg, meeting.point()));
        }
        for overlap in self.survey.overlaps() {
            for end in overlap.ends().into_iter().flatten() {
                overlap.legs().for_each(|leg| cut(leg, end));
            }
        }
        // The legs are the steps of the edges, in order, so one pass finds the runs of each.
        let by_leg = Lists::grouped(self.survey.pieces().all.len(), bends.iter().copied());
        let (mut by_leg, mut cuts) = (by_leg.iter(), Vec::with_capacity(bends.len()));
        for runs in self.edges.iter() {
            for (step, points) in (0..runs[0].ends[1] - runs[0].ends[0]).zip(&mut by_leg) {
                for &point in points {
                    let place = |run: &Run| {
                        if run.is_reversed { run.ends[1] - 1 - step } else { run.ends[0] + step }
                    };
                    cuts.extend(runs.iter().map(|run| (place(run) as usize, point)));
                }
            }
        }
        cuts
    }

    /// The edges of `lines`, which this is the draft of. Their nodes are numbered by their points, with
    /// numbers below the count of vertices.
    pub fn into_edges(self, lines: &Lines) -> Vec<NetworkEdge> {
        let edge = |runs: &[Run]| {
            let line = Polyline::new(runs[0].points(lines)).expect("the points are finite");
            let nodes = runs[0].ends.map(|place| self.sites[place as usize] as usize);
            let mut edge = NetworkEdge::along(line, nodes);
            runs.iter().for_each(|run| edge.add_source(run.curve as usize, run.is_reversed));
            edge
        };
        self.edges.iter().map(edge).collect()
    }
}

/// Groups the runs by their edges, which are in the order of their first runs.
fn merge(mut runs: Vec<Run>, sites: &[u32]) -> Lists<Run> {
    // Runs with one first step are equal all the way, so that step names the edge.
    let step = |from: u32, to: u32| [sites[from as usize], sites[to as usize]];
    let first_step = |run: &Run| step(run.ends[0], run.ends[0] + 1);
    let name = |run: &Run| first_step(run).min(step(run.ends[1], run.ends[1] - 1));
    let named = (0..).zip(&runs).map(|(index, run)| (name(run)[0], (name(run)[1], index)));
    let mut by_site = Lists::<(u32, u32)>::grouped(sites.len(), named);
    let mut edge_of: Vec<u32> = (0..runs.len() as u32).collect();
    for site in 0..sites.len() {
        by_site[site].sort_unstable();
        for same in by_site[site].chunk_by(|a, b| a.0 == b.0) {
            same[1..].iter().for_each(|&(_, run)| edge_of[run as usize] = same[0].1);
        }
    }
    // So far each run knows the first run of its edge, whose number is replaced before its own is.
    let mut count = 0;
    for run in 0..runs.len() {
        let first = edge_of[run] as usize;
        runs[run].is_reversed = first_step(&runs[run]) != first_step(&runs[first]);
        edge_of[run] = if first == run { count } else { edge_of[first] };
        count += u32::from(first == run);
    }
    Lists::grouped(count as usize, edge_of.iter().copied().zip(runs.iter().copied()))
}

fn pieces_of(edges: &Lists<Run>, lines: &Lines) -> Pieces {
    let (mut pieces, mut points) =
        (Pieces { may_skip_ends: true, ..Pieces::default() }, Vec::new());
    pieces.all.reserve(lines.vertices.len());
    for runs in edges.iter() {
        points.clear();
        points.extend(runs[0].points(lines));
        // A lone segment that runs from left to right is the quickest kind of piece to classify.
        if let [from, to] = &mut points[..]
            && to.precedes(*from)
        {
            std::mem::swap(from, to);
        }
        pieces.add_chain(&Chain::Floats(&points));
        pieces.curves += 1;
    }
    pieces.finished()
}

/// Numbers the points of the vertices, and tells which vertices are nodes.
///
/// A point is no node if it is no junction of levels, and every chain there passes straight
/// through, between the same two neighbours.
fn find_nodes(Level { lines, junctions }: &Level) -> (Vec<u32>, Vec<bool>) {
    let junctions: WordSet<_> = junctions.iter().map(|junction| junction.point.bits()).collect();
    let (mut is_node, point) =
        (vec![false; lines.vertices.len()], |place: usize| lines.vertices[place].point);
    for chain in &lines.chains {
        is_node[chain.vertices.start] = true;
        is_node[chain.vertices.end - 1] = true;
    }
    let order: Vec<_> = Sorter::default().order(is_node.len(), point).collect();
    let mut sites = vec![0; order.len()];
    for visits in order.chunk_by(|&a, &b| point(a) == point(b)) {
        visits.iter().for_each(|&visit| sites[visit] = visits[0] as u32);
        let neighbours =
            |place: usize| (!is_node[place]).then(|| [point(place - 1), point(place + 1)]);
        let is_plain = neighbours(visits[0]).is_some_and(|[a, b]| {
            a != b
                && visits[1..].iter().all(|&visit| {
                    neighbours(visit).is_some_and(|pair| pair == [a, b] || pair == [b, a])
                })
        });
        if !is_plain || junctions.contains(&point(visits[0]).bits()) {
            visits.iter().for_each(|&visit| is_node[visit] = true);
        }
    }
    (sites, is_node)
}
