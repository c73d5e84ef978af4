//! Checking and healing, and the lists of places that both report.
//!
//! SAFETY, throughout: each pointer is read as the header says, by the caller's promise.

use crate::cancel;
use crate::chains::{Role, toleft_chains};
use crate::curves::toleft_curves;
use crate::options;
use crate::pointers::{free, give, item, one, output};
use crate::status::{Failure, guard, toleft_status};
use std::collections::HashMap;
use std::ffi::{CString, c_char};
use toleft::Point;
use toleft::topology::{Check, Geometry, Heal, Rule, Tolerance};

/// What a check looks for. Combine rules with `|`.
pub type toleft_rules = u32;

/// Curves that meet away from a vertex of each.
pub const TOLEFT_RULE_NODED: toleft_rules = 1;
/// Ends that meet nothing.
pub const TOLEFT_RULE_DANGLES: toleft_rules = 2;
/// Stretches that are drawn twice.
pub const TOLEFT_RULE_DUPLICATES: toleft_rules = 4;
/// Curves that meet themselves.
pub const TOLEFT_RULE_SIMPLE: toleft_rules = 8;
/// What stops a drawing from being cut: places where other than two branches meet.
pub const TOLEFT_RULE_CONTOURS: toleft_rules = 16;

const RULES: [(toleft_rules, Rule); 5] = [
    (TOLEFT_RULE_NODED, Rule::Noded),
    (TOLEFT_RULE_DANGLES, Rule::Dangles),
    (TOLEFT_RULE_DUPLICATES, Rule::Duplicates),
    (TOLEFT_RULE_SIMPLE, Rule::Simple),
    (TOLEFT_RULE_CONTOURS, Rule::Contours),
];

/// How to check. Zeros are the defaults.
#[repr(C)]
pub struct toleft_check_options {
    /// The size of this struct.
    pub size: usize,
    /// The most to use, or 0 for one a core. It never changes the answer.
    pub threads: usize,
    /// Points this close count as meeting. With 0 the check is exact.
    pub tolerance: f64,
}

/// How to heal. Zeros are the defaults.
#[repr(C)]
pub struct toleft_heal_options {
    /// The size of this struct.
    pub size: usize,
    /// The most to use, or 0 for one a core. It never changes the answer.
    pub threads: usize,
    /// If it is not 0, no curve is joined to another into one chain, as suits the lines of a map.
    pub keep_apart: u64,
}

/// A fault that a check found, or a change that healing made.
#[repr(C)]
pub struct toleft_finding {
    /// The problem as the program names it, such as "dangle". For a change it is "joined",
    /// "attached", "duplicate" or "removed"; or "unjoined" for a gap that had to be left open.
    pub name: *const c_char,
    /// Where it is.
    pub point: [f64; 2],
    /// The width of the gap, or the size of the change; NaN if there is none.
    pub size: f64,
    /// The places of the curves concerned, ascending.
    pub curves: *const usize,
    /// How many those are.
    pub curve_count: usize,
}

/// A list of findings.
#[derive(Default)]
pub struct toleft_findings {
    findings: Vec<toleft_finding>,
    /// The findings point into these two. Moving an owner does not move what it owns.
    names: HashMap<&'static str, Vec<u8>>,
    curves: Vec<Vec<usize>>,
}

impl toleft_findings {
    fn add(&mut self, name: &'static str, point: Point, size: f64, curves: &[usize]) {
        let text = || CString::new(name).expect("a name holds no NUL").into_bytes_with_nul();
        let (name, curves) = (self.names.entry(name).or_insert_with(text), curves.to_vec());
        self.findings.push(toleft_finding {
            name: name.as_ptr().cast(),
            point: point.into(),
            size,
            curves: curves.as_ptr(),
            curve_count: curves.len(),
        });
        self.curves.push(curves);
    }
}

/// Every place where the curves break one of `rules`. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_check(
    curves: *const toleft_curves,
    rules: toleft_rules,
    options: *const toleft_check_options,
    findings: *mut *mut toleft_findings,
) -> toleft_status {
    guard(|| {
        let (curves, findings) = unsafe { (one(curves, "curves")?, output(findings, "findings")?) };
        let toleft_check_options { threads, tolerance, .. } = unsafe { options::read(options)? };
        let chosen: Vec<_> =
            RULES.iter().filter(|(bit, _)| rules & bit != 0).map(|it| it.1).collect();
        // A check that could find nothing must not pass for a clean result.
        if rules == 0 || chosen.len() != rules.count_ones() as usize {
            return Err(Failure::bad_argument(format!("{rules} is not one or more rules")));
        }
        let features: Vec<_> = curves.0.iter().cloned().map(Geometry::from).collect();
        let check = Check::features(&features).rules(&chosen).threads(threads);
        let tolerance = options::distance("tolerance", tolerance)?;
        let check = tolerance.into_iter().fold(check, Check::tolerance);
        let mut all = toleft_findings::default();
        for it in check.cancel_with(&cancel::current()).run()? {
            all.add(it.problem().name(), it.point(), it.gap().unwrap_or(f64::NAN), it.features());
        }
        findings.write(give(all));
        Ok(())
    })
}

/// Closes the gaps of at most `tolerance`, drops what is drawn twice, and joins legs into the
/// longest chains. No point moves by more than `tolerance`, and arcs stay arcs. `changes` gets
/// each change, and then each gap that is left open. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_heal(
    curves: *const toleft_curves,
    tolerance: f64,
    options: *const toleft_heal_options,
    chains: *mut *mut toleft_chains,
    changes: *mut *mut toleft_findings,
) -> toleft_status {
    guard(|| {
        if chains.addr() == changes.addr() {
            return Err(Failure::bad_argument("chains and changes are NULL, or the same place"));
        }
        let curves = unsafe { one(curves, "curves")? };
        let toleft_heal_options { threads, keep_apart, .. } = unsafe { options::read(options)? };
        let (chains, changes) = unsafe { (output(chains, "chains")?, output(changes, "changes")?) };
        let tolerance =
            Tolerance::new(tolerance).map_err(|it| Failure::from(it).of("tolerance"))?;
        let heal = Heal::of(&curves.0, tolerance).threads(threads).cancel_with(&cancel::current());
        let healed = if keep_apart == 0 { heal } else { heal.keep_apart() }.run()?;
        let (mut lines, mut report) = (toleft_chains::default(), toleft_findings::default());
        healed.curves().iter().for_each(|it| lines.add(it.curve(), it.sources(), Role::Line));
        for it in healed.changes().iter().chain(healed.unjoined()) {
            report.add(it.kind().name(), it.point(), it.size(), it.sources());
        }
        chains.write(give(lines));
        changes.write(give(report));
        Ok(())
    })
}

/// The number of findings; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_findings_count(findings: *const toleft_findings) -> usize {
    unsafe { one(findings, "findings") }.map_or(0, |findings| findings.findings.len())
}

/// One finding, which lasts as long as the list; NULL if there is no such finding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_findings_finding(
    findings: *const toleft_findings,
    finding: usize,
) -> *const toleft_finding {
    item(unsafe { one(findings, "findings") }.ok().map(|it| &it.findings[..]), finding)
}

/// Frees a list of findings, or does nothing for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_findings_free(findings: *mut toleft_findings) {
    unsafe { free(findings) }
}
