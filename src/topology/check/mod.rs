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
use crate::planar::Tolerance;
use crate::planar::geometry::{Chain, Geometry};
use crate::point::Point;
use crate::search::{Cancelled, Runner};

/// From this many features on, each thread checks whole features. With fewer, all threads work on
/// the search of one feature at a time.
const MANY_FEATURES: usize = 64;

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
    pub fn measure_dangles(self, measures_gaps: bool) -> Self {
        Self { measures_gaps, ..self }
    }

    runner_controls!();

    /// Every finding, sorted by rule, then by features, then by location.
    ///
    /// # Errors
    /// Only if it is [cancelled](Self::cancel_with).
    pub fn run(self) -> Result<Vec<Finding>, Cancelled> {
        let mut findings = Vec::new();
        let sound = self.set_aside_non_finite(&mut findings);
        for (rule, apply) in
            [(Rule::Valid, valid::check as FeatureRule), (Rule::Simple, simple::check)]
        {
            if self.rules.contains(&rule) {
                findings.extend(self.each_feature(&sound, rule, apply)?);
            }
        }
        if network::RULES.iter().any(|rule| self.rules.contains(rule)) {
            let mut curves = vec![Geometry::Collection(Vec::new()).outline(); self.features.len()];
            sound.iter().for_each(|&feature| curves[feature] = self.features[feature].outline());
            findings.extend(network::check(
                &curves,
                &self.rules,
                self.tolerance,
                self.measures_gaps,
                &self.runner,
            )?);
        }
        if coverage::RULES.iter().any(|rule| self.rules.contains(rule)) {
            let features = sound.iter().map(|&feature| (feature, &self.features[feature]));
            findings.extend(coverage::check(features, &self.rules, self.max_gap, &self.runner)?);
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
