//! Lines cut at their nodes, with what they share merged; and the search that tells if that is all.

use super::levels::Level;
use super::network::NetworkEdge;
use crate::planar::{ExactPoint, Polyline};
use crate::point::Point;
use crate::search::{Cancelled, Incidence, Kind, Runner, Sorter, Survey};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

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
    pub fn of(level: &Level, runner: &Runner) -> Result<Self, Cancelled> {
        let lines = &level.lines;
        let (is_node, point) = (find_nodes(level), |place: usize| lines.vertices[place].point);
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
                    edges.push(NetworkEdge::along(line));
                }
                let is_reversed = edges[edge].points()[..2] != [point(from), point(from + 1)];
                edges[edge].add_source(chain.curve, is_reversed);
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

    pub fn into_edges(self) -> Vec<NetworkEdge> {
        self.edges
    }
}

/// A point is no node if it is no junction of levels, and every chain there passes straight
/// through, between the same two neighbours.
fn find_nodes(Level { lines, junctions }: &Level) -> Vec<bool> {
    let junctions: HashSet<_> = junctions.iter().map(|junction| junction.point.bits()).collect();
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
        if !is_plain || junctions.contains(&point(visits[0]).bits()) {
            visits.iter().for_each(|&visit| is_node[visit] = true);
        }
    }
    is_node
}
