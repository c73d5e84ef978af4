//! What Simple Features calls valid.
//!
//! One search finds where a feature's rings meet, and one sweep how they nest. A ring that crosses
//! or overlaps something, or touches itself, has no clear inside, and is left out of the rest.

use super::simple::report_meetings;
use super::{Chain, Faults, Geometry, Problem};
use crate::point::Point;
use crate::search::{Cancelled, Kind, Runner, Survey, UnionFind};

struct Ring {
    polygon: usize,
    is_shell: bool,
    start: Point,
    is_broken: bool,
}

/// Whether a polygon's shell, or any of its rings, is broken. A test that needs such a ring is skipped.
#[derive(Clone, Copy, Default)]
struct Damage {
    to_shell: bool,
    to_any: bool,
}

impl Damage {
    fn add(&mut self, is_shell: bool) {
        *self = Self { to_shell: self.to_shell || is_shell, to_any: true };
    }
}

pub(super) fn check(
    geometry: &Geometry,
    runner: &Runner,
    faults: &mut Faults,
) -> Result<(), Cancelled> {
    match geometry {
        Geometry::Points(_) => Ok(()),
        Geometry::Lines(lines) => {
            let points = lines.iter().filter(|line| line.is_point()).filter_map(Chain::start);
            faults.extend(points.map(|point| (Problem::TooFewPoints, point)));
            Ok(())
        }
        Geometry::Ring(ring) => check_polygons(&[std::slice::from_ref(ring)], runner, faults),
        Geometry::Polygons(polygons) => check_polygons(polygons, runner, faults),
        Geometry::Collection(members) => {
            members.iter().try_for_each(|member| check(member, runner, faults))
        }
    }
}

fn check_polygons(
    polygons: &[impl AsRef<[Chain]>],
    runner: &Runner,
    faults: &mut Faults,
) -> Result<(), Cancelled> {
    let (mut rings, mut curves) = (Vec::new(), Vec::new());
    let mut damage = vec![Damage::default(); polygons.len()];
    for (polygon, chains) in polygons.iter().enumerate() {
        for (index, chain) in chains.as_ref().iter().enumerate() {
            let (Some(start), is_shell) = (chain.start(), index == 0) else { continue };
            if !chain.is_closed() {
                faults.push((Problem::OpenRing, start));
            }
            if chain.can_enclose() {
                rings.push(Ring { polygon, is_shell, start, is_broken: false });
                curves.extend(chain.ring());
            } else {
                faults.push((Problem::TooFewPoints, start));
                damage[polygon].add(is_shell);
            }
        }
    }
    let survey = runner.survey(&curves)?;
    report_broken_rings(&survey, &mut rings, faults);
    for ring in rings.iter().filter(|ring| ring.is_broken) {
        damage[ring.polygon].add(ring.is_shell);
    }
    if rings.len() > 1 || rings.iter().any(|ring| !ring.is_shell) {
        let parents = survey.enclosing_rings(|ring| !rings[ring].is_broken);
        report_nesting(&mut rings, &parents, &damage, faults);
        report_cuts(&survey, &rings, faults);
    }
    Ok(())
}

fn report_broken_rings(survey: &Survey, rings: &mut [Ring], faults: &mut Faults) {
    survey
        .overlaps()
        .flat_map(|overlap| overlap.curves())
        .for_each(|ring| rings[ring].is_broken = true);
    let breaks_a_ring = |meeting: &crate::search::Meeting<'_>| {
        let mut broken: Vec<_> = meeting.passes().iter().map(|pass| pass.curve).collect();
        if meeting.kind() != Kind::Cross {
            broken.sort_unstable();
            broken =
                broken.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
        }
        broken.iter().for_each(|&ring| rings[ring].is_broken = true);
        !broken.is_empty()
    };
    report_meetings(survey, breaks_a_ring, faults);
}

/// Walks down the tree of rings, knowing for each polygon the innermost of its rings so far. A hole
/// on the wrong side of a ring counts as broken from then on.
fn report_nesting(
    rings: &mut [Ring],
    parents: &[Option<usize>],
    damage: &[Damage],
    faults: &mut Faults,
) {
    #[derive(Clone)]
    enum Step {
        Enter(usize),
        Leave { polygon: usize, outer: Option<usize> },
    }
    let mut children = vec![Vec::new(); rings.len()];
    let mut steps = Vec::new();
    for ring in (0..rings.len()).filter(|&ring| !rings[ring].is_broken) {
        parents[ring].map_or(&mut steps, |parent| &mut children[parent]).push(Step::Enter(ring));
    }
    let mut innermost: Vec<Option<usize>> = vec![None; damage.len()];
    while let Some(step) = steps.pop() {
        let ring = match step {
            Step::Enter(ring) => ring,
            Step::Leave { polygon, outer } => {
                innermost[polygon] = outer;
                continue;
            }
        };
        let Ring { polygon, is_shell, start, .. } = rings[ring];
        let outer = innermost[polygon].replace(ring);
        let is_whole_shell =
            |outer: usize| rings[outer].is_shell && !damage[rings[outer].polygon].to_any;
        let problem = match outer {
            _ if is_shell => {
                parents[ring].is_some_and(is_whole_shell).then_some(Problem::NestedShells)
            }
            Some(outer) => (!rings[outer].is_shell).then_some(Problem::NestedHoles),
            None => (!damage[polygon].to_shell).then_some(Problem::HoleOutside),
        };
        faults.extend(problem.map(|problem| (problem, start)));
        rings[ring].is_broken = problem.is_some() && !is_shell;
        steps.push(Step::Leave { polygon, outer });
        steps.append(&mut children[ring]);
    }
}

/// A polygon falls apart wherever its rings touch in a cycle.
fn report_cuts(survey: &Survey, rings: &[Ring], faults: &mut Faults) {
    let mut touching = UnionFind::new(rings.len());
    for meeting in survey.meetings() {
        let mut here = meeting.curves();
        here.retain(|&ring| !rings[ring].is_broken);
        let mut closes_cycle = false;
        for pair in here.windows(2).filter(|pair| rings[pair[0]].polygon == rings[pair[1]].polygon)
        {
            closes_cycle |= !touching.unite(pair[0] as u32, pair[1] as u32);
        }
        faults.extend(closes_cycle.then(|| (Problem::DisconnectedInterior, meeting.point())));
    }
}
