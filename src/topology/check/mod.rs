//! Finds every fault of a map, a drawing or a mesh, with its location.

mod branches;
mod coverage;
mod finding;
mod mesh;
mod network;
mod overlaps;
mod simple;
mod valid;

pub use finding::{Finding, Problem, Rule};

use super::runner_controls;
use crate::index::answer_all;
use crate::pieces::Pieces;
use crate::planar::Tolerance;
use crate::planar::geometry::{Chain, Geometry};
use crate::point::Point;
use crate::search::{Cancelled, Controls, Progress, Runner};

/// From this many features on, each thread checks whole features. With fewer, all threads work on
/// the search of one feature at a time.
const MANY_FEATURES: usize = 64;

/// A rule for one feature reports its progress about this many times.
const BATCHES: usize = 16;

/// What a rule for one feature finds.
type Faults = Vec<(Problem, Point)>;

type FeatureRule = fn(&Geometry, &Runner, &mut Faults) -> Result<(), Cancelled>;

/// A check of features, or of a mesh, against some [`Rule`]s.
///
/// ```
/// use toleft::Point;
/// use toleft::topology::{Check, Geometry, Problem};
///
/// let bow_tie = [[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0], [0.0, 0.0]];
/// let polygon = Geometry::Polygons(vec![vec![bow_tie.into_iter().collect()]]);
/// let findings = Check::features(&[polygon]).run()?;
/// assert_eq!(findings[0].problem(), Problem::SelfIntersection);
/// assert_eq!(findings[0].point(), Point::new(1.0, 1.0));
/// # Ok::<(), toleft::Cancelled>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a check does nothing until it is run"]
pub struct Check<'a> {
    features: &'a [Geometry],
    triangles: &'a [[[f64; 3]; 3]],
    rules: Vec<Rule>,
    tolerance: Option<Tolerance>,
    max_gap: Option<f64>,
    measures_gaps: bool,
    runner: Runner,
}

impl<'a> Check<'a> {
    /// A check of features, which findings name by their indices. The default rule is [`Rule::Valid`].
    pub fn features(features: &'a [Geometry]) -> Self {
        let (rules, runner) = (vec![Rule::Valid], Runner::default());
        Self {
            features,
            triangles: &[],
            rules,
            tolerance: None,
            max_gap: None,
            measures_gaps: true,
            runner,
        }
    }

    /// A check of triangles, which findings name by their indices. The rule is [`Rule::Mesh`].
    pub fn mesh(triangles: &'a [[[f64; 3]; 3]]) -> Self {
        Self { triangles, rules: vec![Rule::Mesh], ..Self::features(&[]) }
    }

    /// The rules to apply. One that is for the other kind of input finds nothing.
    pub fn rules(self, rules: &[Rule]) -> Self {
        Self {
            rules: Rule::ALL.iter().copied().filter(|rule| rules.contains(rule)).collect(),
            ..self
        }
    }

    /// Makes [`Rule::Noded`], [`Rule::Dangles`], [`Rule::Duplicates`] and [`Rule::Contours`] judge the
    /// [contacts](super::Proximity) at this distance. The other rules are always exact.
    pub fn tolerance(self, tolerance: Tolerance) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }

    /// Makes [`Rule::Gaps`] find only those whose [area](crate::Region::area) is below this, so that
    /// lakes are left out.
    pub fn max_gap(self, area: f64) -> Self {
        Self { max_gap: Some(area), ..self }
    }

    /// Whether to measure the [gap](Finding::gap) of each dangle, as it does by default. Where many ends
    /// dangle, that is most of the work.
    pub fn measure_dangle_gaps(self, measures_gaps: bool) -> Self {
        Self { measures_gaps, ..self }
    }

    runner_controls!();

    /// Every finding, sorted by rule, then by features, then by location.
    ///
    /// # Errors
    /// Only if it is [cancelled](Self::cancel_with).
    pub fn run(self) -> Result<Vec<Finding>, Cancelled> {
        self.run_with_progress(|_| {})
    }

    /// As [`Self::run`], but it calls `watcher`, on the calling thread, as the work goes on.
    pub fn run_with_progress(
        self,
        watcher: impl FnMut(Progress),
    ) -> Result<Vec<Finding>, Cancelled> {
        let controls = &mut Controls::watched(self.runner.clone(), watcher);
        let mut findings = Vec::new();
        let sound = self.set_aside_non_finite(&mut findings);
        // Each rule has an equal share of the progress, and rules that are judged together pool theirs.
        let mut rules_done = 0;
        let mut end_of = |rules: &[Rule]| {
            let asked = rules.iter().filter(|rule| self.rules.contains(rule)).count();
            rules_done += asked;
            (asked > 0).then(|| rules_done as f64 / self.rules.len() as f64)
        };
        for (rule, apply) in
            [(Rule::Valid, valid::check as FeatureRule), (Rule::Simple, simple::check)]
        {
            if let Some(end) = end_of(&[rule]) {
                let (start, size) = (controls.ahead(0.0), batch_size(sound.len()));
                for (done, batch) in (1..).zip(sound.chunks(size)) {
                    findings.extend(self.each_feature(batch, rule, apply)?);
                    let share = (done * size).min(sound.len()) as f64 / sound.len() as f64;
                    controls.report(start + share * (end - start));
                }
            }
        }
        if let Some(end) = end_of(&network::RULES) {
            let mut curves = vec![Geometry::Collection(Vec::new()).outline(); self.features.len()];
            sound.iter().for_each(|&feature| curves[feature] = self.features[feature].outline());
            let halfway = controls.ahead(0.0).midpoint(end);
            let survey = controls.survey(halfway, |threads| Pieces::within(&curves, threads))?;
            findings.extend(network::check(
                &survey,
                &self.rules,
                self.tolerance,
                self.measures_gaps,
                &self.runner,
            )?);
            controls.report(end);
        }
        if let Some(end) = end_of(&coverage::RULES) {
            let features = sound.iter().map(|&feature| (feature, &self.features[feature]));
            let controls = controls.until(controls.ahead(0.0).midpoint(end));
            findings.extend(coverage::check(features, &self.rules, self.max_gap, controls)?);
        }
        if self.rules.contains(&Rule::Mesh) {
            findings.extend(mesh::check(self.triangles, &self.runner)?);
        }
        Finding::sort(&mut findings);
        // Two slivers may be reported at a corner that they share, and are still two faults.
        findings.dedup_by(|a, b| {
            a.order(b).is_eq()
                && a.gap() == b.gap()
                && a.point() == b.point()
                && a.region().is_none()
        });
        controls.report(1.0);
        Ok(findings)
    }

    /// Reports each point that is not finite, once, under the first rule. Gives the indices of the
    /// features that have no such point.
    fn set_aside_non_finite(&self, findings: &mut Vec<Finding>) -> Vec<usize> {
        let Some(&rule) = self.rules.iter().find(|&&rule| rule != Rule::Mesh) else {
            return Vec::new();
        };
        let is_sound = |&feature: &usize| {
            let before = findings.len();
            self.features[feature].visit_raw_points(&mut |points| {
                let bad = points.iter().filter(|point| !point.is_finite());
                findings.extend(
                    bad.map(|&point| Finding::new(rule, Problem::NotFinite, point, vec![feature])),
                );
            });
            findings.len() == before
        };
        (0..self.features.len()).filter(is_sound).collect()
    }

    fn each_feature(
        &self,
        features: &[usize],
        rule: Rule,
        apply: FeatureRule,
    ) -> Result<Vec<Finding>, Cancelled> {
        let check = |&feature: &usize, runner: &Runner| {
            let mut faults = Faults::new();
            runner.check()?;
            apply(&self.features[feature], runner, &mut faults)?;
            let finding = |(problem, point)| Finding::new(rule, problem, point, vec![feature]);
            Ok(faults.into_iter().map(finding).collect::<Vec<_>>())
        };
        let results: Vec<_> = if features.len() < MANY_FEATURES || self.runner.threads == 1 {
            features.iter().map(|feature| check(feature, &self.runner)).collect()
        } else {
            let alone = Runner { threads: 1, ..self.runner.clone() };
            self.runner.install(|| answer_all(features, |feature| check(feature, &alone)))
        };
        Ok(results.into_iter().collect::<Result<Vec<_>, _>>()?.concat())
    }
}

/// How many of `count` features to check between two reports of progress.
fn batch_size(count: usize) -> usize {
    if count < MANY_FEATURES { 1 } else { count.div_ceil(BATCHES).max(MANY_FEATURES) }
}
