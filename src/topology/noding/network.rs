//! Lines cut at their nodes, with what they share merged; and the search that tells if that is all.

use crate::planar::{ExactPoint, Polyline};
use crate::point::Point;
use crate::search::{Cancelled, Incidence, Kind, Runner, Sorter, Survey};
use crate::snap::{Collapse, Grid, Lines};
use std::collections::HashMap;
use std::ops::Range;

/// Edges that, taken exactly, meet only at their ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    edges: Vec<NetworkEdge>,
    collapsed: Vec<Collapse>,
    drift: f64,
    grid: Option<Grid>,
}

impl Network {
    /// In the order in which the curves first run along them, and in that direction.
    pub fn edges(&self) -> &[NetworkEdge] {
        &self.edges
    }

    /// The curves that are points, and the segments whose ends became one node, sorted by curve.
    pub fn collapsed(&self) -> &[Collapse] {
        &self.collapsed
    }

    /// The farthest that a vertex was moved, or that a new one is from the segment that it bends.
    /// Flattening, and the rounding of vertices that were not floats, come before it.
    pub fn drift(&self) -> f64 {
        self.drift
    }

    /// The grid that the vertices are on: the one asked for; or, where floats alone would not
    /// settle, one of four ulps of the largest coordinate.
    pub fn grid(&self) -> Option<Grid> {
        self.grid
    }
}

/// A line from one node to the next. A node is where a curve ends or turns back, or curves part.
#[derive(Clone, Debug, PartialEq)]
pub struct NetworkEdge {
    line: Polyline,
    sources: Vec<usize>,
}

impl NetworkEdge {
    /// Two or more.
    pub fn points(&self) -> &[Point] {
        self.line.points()
    }

    /// The places of the curves that run along it, ascending, each once.
    pub fn sources(&self) -> &[usize] {
        &self.sources
    }
}

/// The vertices of a chain that run along one edge.
struct Run {
    edge: usize,
    vertices: Range<usize>,
    is_reversed: bool,
}

pub(super) struct Draft {
    edges: Vec<NetworkEdge>,
    /// Sorted by edge.
    runs: Vec<Run>,
    survey: Survey,
}

impl Draft {
    pub fn of(lines: &Lines, runner: &Runner) -> Result<Self, Cancelled> {
        let (is_node, point) = (find_nodes(lines), |place: usize| lines.vertices[place].point);
        let (mut edges, mut runs) = (Vec::<NetworkEdge>::new(), Vec::new());
        // Runs with one first step are equal all the way, so that step names the edge.
        let mut edge_by_step = HashMap::new();
        for chain in &lines.chains {
            let mut from = chain.vertices.start;
            for to in (from + 1..chain.vertices.end).filter(|&place| is_node[place]) {
                let steps = [[from, from + 1], [to, to - 1]]
                    .map(|step| step.map(|place| point(place).bits()));
                let edge = *edge_by_step.entry(steps[0].min(steps[1])).or_insert(edges.len());
                if edge == edges.len() {
                    let line =
                        Polyline::new((from..=to).map(point)).expect("the points are finite");
                    edges.push(NetworkEdge { line, sources: Vec::new() });
                }
                let NetworkEdge { line, sources } = &mut edges[edge];
                if sources.last() != Some(&chain.curve) {
                    sources.push(chain.curve);
                }
                let is_reversed = line.points()[..2] != [point(from), point(from + 1)];
                runs.push(Run { edge, vertices: from..to + 1, is_reversed });
                from = to;
            }
        }
        runs.sort_by_key(|run| run.edge);
        let survey = runner.survey(&edges.iter().map(|edge| &edge.line).collect::<Vec<_>>())?;
        Ok(Self { edges, runs, survey })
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
        let mut first_legs = vec![0];
        for edge in &self.edges {
            first_legs.push(first_legs[first_legs.len() - 1] + edge.points().len() - 1);
        }
        let mut cuts = Vec::new();
        let mut cut = |leg: usize, point: Point| {
            let edge = first_legs.partition_point(|&first| first <= leg) - 1;
            let (step, runs) = (
                leg - first_legs[edge],
                &self.runs[self.runs.partition_point(|run| run.edge < edge)..],
            );
            for Run { vertices, is_reversed, .. } in runs.iter().take_while(|run| run.edge == edge)
            {
                cuts.push((
                    if *is_reversed { vertices.end - 2 - step } else { vertices.start + step },
                    point,
                ));
            }
        };
        for meeting in self.survey.meetings().filter(|meeting| meeting.kind() != Kind::End) {
            meeting
                .passes()
                .iter()
                .filter(|pass| pass.incidence == Incidence::Interior)
                .for_each(|pass| cut(pass.leg, meeting.point()));
        }
        for overlap in self.survey.overlaps() {
            for end in overlap.ends().into_iter().flatten() {
                overlap.legs().for_each(|leg| cut(leg, end));
            }
        }
        cuts
    }

    pub fn finish(self, Lines { mut collapsed, drift, .. }: Lines, grid: Option<Grid>) -> Network {
        collapsed.sort_by_key(Collapse::curve);
        Network { edges: self.edges, collapsed, drift, grid }
    }
}

/// A point is no node if every chain there passes straight through, between the same two neighbours.
fn find_nodes(lines: &Lines) -> Vec<bool> {
    let (mut is_node, point) =
        (vec![false; lines.vertices.len()], |place: usize| lines.vertices[place].point);
    for chain in &lines.chains {
        is_node[chain.vertices.start] = true;
        is_node[chain.vertices.end - 1] = true;
    }
    let order: Vec<_> = Sorter::default().order(is_node.len(), point).collect();
    for visits in order.chunk_by(|&a, &b| point(a) == point(b)) {
        let neighbours =
            |place: usize| (!is_node[place]).then(|| [point(place - 1), point(place + 1)]);
        let is_plain = neighbours(visits[0]).is_some_and(|[a, b]| {
            a != b
                && visits[1..].iter().all(|&visit| {
                    neighbours(visit).is_some_and(|pair| pair == [a, b] || pair == [b, a])
                })
        });
        if !is_plain {
            visits.iter().for_each(|&visit| is_node[visit] = true);
        }
    }
    is_node
}
