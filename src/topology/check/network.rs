//! The rules that judge all curves together: noded, dangles, duplicates and contours.

use super::overlaps::joined_overlaps;
use super::{Finding, Problem, Rule, branches};
use crate::planar::Tolerance;
use crate::search::{Cancelled, Incidence, Kind, Runner, Survey};
use crate::topology::proximity::{
    Component, ContactKind, Dangle, Dangles, Neighbours, Subdivision, components,
};

pub(super) const RULES: [Rule; 4] = [Rule::Noded, Rule::Dangles, Rule::Duplicates, Rule::Contours];

/// The rules that an overlap breaks, and the problem that it is to each.
const OVERLAP: [(Rule, Problem); 3] = [
    (Rule::Noded, Problem::Overlap),
    (Rule::Duplicates, Problem::Duplicate),
    (Rule::Contours, Problem::Overlap),
];

pub(super) fn check(
    survey: &Survey,
    rules: &[Rule],
    tolerance: Option<Tolerance>,
    measures_gaps: bool,
    runner: &Runner,
) -> Result<Vec<Finding>, Cancelled> {
    let mut check = NetworkCheck { survey, rules, measures_gaps, findings: Vec::new() };
    match tolerance {
        Some(tolerance) => check.within(tolerance, runner)?,
        None => check.exactly(runner)?,
    }
    Ok(check.findings)
}

struct NetworkCheck<'a> {
    survey: &'a Survey,
    rules: &'a [Rule],
    measures_gaps: bool,
    findings: Vec<Finding>,
}

impl NetworkCheck<'_> {
    fn exactly(&mut self, runner: &Runner) -> Result<(), Cancelled> {
        let survey = self.survey;
        if self.rules.contains(&Rule::Noded) {
            for meeting in survey.meetings().filter(|meeting| meeting.kind() != Kind::End) {
                if meeting.is_bare_crossing()
                    || meeting.passes().iter().any(|pass| pass.incidence == Incidence::Interior)
                {
                    let problem = if meeting.kind() == Kind::Cross {
                        Problem::Crossing
                    } else {
                        Problem::Touch
                    };
                    let finding =
                        Finding::new(Rule::Noded, problem, meeting.point(), meeting.curves());
                    self.findings.push(finding);
                }
            }
        }
        for (rule, problem) in self.asked(OVERLAP) {
            self.findings.extend(joined_overlaps(survey).iter().map(|run| {
                Finding::new(rule, problem, run.point(), run.curves()).with_stretch(run.polylines())
            }));
        }
        if self.wants_dangles() {
            self.add_dangles(&Dangles::exact(survey), runner)?;
            if self.rules.contains(&Rule::Contours) {
                self.findings.extend(branches::exact(survey));
            }
        }
        Ok(())
    }

    fn within(&mut self, tolerance: Tolerance, runner: &Runner) -> Result<(), Cancelled> {
        let survey = self.survey;
        let neighbours = Neighbours::find(survey, tolerance, runner)?;
        let subdivision =
            Subdivision::of(survey, tolerance, |ids| neighbours.may_matter(ids), runner)?;
        let components = components(survey, &neighbours, &subdivision, tolerance, runner)?;
        for component in &components {
            runner.check()?;
            self.judge(component);
        }
        if self.wants_dangles() {
            let dangles =
                Dangles::within(tolerance, &components, survey, &neighbours, &subdivision);
            self.add_dangles(&dangles, runner)?;
        }
        if self.rules.contains(&Rule::Contours) {
            self.findings.extend(branches::among(&components, self.survey));
        }
        Ok(())
    }

    fn judge(&mut self, component: &Component<'_>) {
        let broken = match component.kind() {
            ContactKind::Overlap => self.asked(OVERLAP),
            _ if component.holds_vertex_of_each() => return,
            ContactKind::Cross => self.asked([(Rule::Noded, Problem::Crossing)]),
            _ => self.asked([(Rule::Noded, Problem::Touch)]),
        };
        for (rule, problem) in broken {
            let stretch = if component.is_overlap { component.stretch() } else { Vec::new() };
            let finding = Finding::at_contact(rule, problem, &component.contact(self.survey));
            self.findings.push(finding.with_stretch(stretch));
        }
    }

    /// Those of these problems whose rules were asked for.
    fn asked(&self, problems: impl IntoIterator<Item = (Rule, Problem)>) -> Vec<(Rule, Problem)> {
        problems.into_iter().filter(|(rule, _)| self.rules.contains(rule)).collect()
    }

    fn wants_dangles(&self) -> bool {
        self.rules.contains(&Rule::Dangles) || self.rules.contains(&Rule::Contours)
    }

    fn add_dangles(&mut self, dangles: &Dangles<'_>, runner: &Runner) -> Result<(), Cancelled> {
        let dangles: Vec<Dangle> = match self.measures_gaps {
            true => dangles.measured(f64::INFINITY, runner)?,
            false => dangles.unmeasured().collect(),
        };
        for (rule, problem) in
            self.asked([Rule::Dangles, Rule::Contours].map(|rule| (rule, Problem::Dangle)))
        {
            self.findings.extend(dangles.iter().map(|dangle| {
                Finding::new(rule, problem, dangle.point, vec![dangle.curve]).with_gap(dangle.gap)
            }));
        }
        Ok(())
    }
}
