//! Closes the gaps of a drawing or a network, and joins its legs into paths.
//!
//! Curves are taken apart into [`leg`]s with float ends, and mended in rounds. Each round finds the
//! contacts of the present paths, and from them the [`misses`] that are left. [`snap`] closes those
//! that it can within the tolerance. Then [`paths`] drops the doubled legs and joins the rest.
//!
//! Healing ends with a round that changes nothing. That round has looked at the very curves that are
//! returned, which is why healing them again changes nothing.

mod leg;
mod misses;
mod paths;
mod result;
mod snap;

pub use result::{Change, ChangeKind, Healed, HealedCurve};

use super::proximity::{Neighbours, Subdivision, components, distance};
use super::runner_controls;
use crate::pieces::Pieces;
use crate::planar::{Curve, End, ExactPoint, Shape, Subcurve, Tolerance};
use crate::search::{Cancelled, Controls, Progress, Runner};
use crate::util::hash::WordMap;
use leg::{MovableLeg, Origin};
use misses::Misses;
use paths::LegPath;
use snap::Snapper;

/// Ordinary input needs two or three rounds. What this many leave open is reported as unjoined.
const MOST_ROUNDS: usize = 16;

/// The share of the remaining progress that each of the three long steps of a round is given.
const SHARE_OF_STEP: f64 = 0.2;

/// Heals curves whose joints miss by at most a tolerance T.
///
/// - No point moves by more than T, apart from the rounding of vertices to floats.
/// - Ends within T of each other become one vertex, the closest first.
/// - An end within T of another curve is put on it, and that curve gets the vertex.
/// - A stretch that is drawn twice is kept once, and what is still smaller than T is removed.
/// - Legs are joined into the longest paths. Arcs stay arcs.
///
/// Every healed joint is exactly closed. What cannot be joined without moving too far is
/// [reported](Healed::unjoined). If there is none such, healing the result again changes nothing.
/// Rays and lines take no part, and are returned as they are.
///
/// ```
/// use toleft::topology::{Heal, Tolerance};
/// use toleft::{Arc, Curve, Segment};
///
/// let loose: [Curve; 2] = [
///     Arc::from_bulge([1.0, 0.0], [-1.0, 0.0], 1.0)?.into(),
///     Segment::new([1.0, 2e-7], [-1.0, 0.0])?.into(),
/// ];
/// let healed = Heal::of(&loose, Tolerance::new(1e-6)?).run()?;
/// let [contour] = healed.curves() else { panic!("the two are joined") };
/// assert!(contour.is_closed());
/// assert_eq!((contour.sources(), healed.changes()[0].size()), (&[0, 1][..], 2e-7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "healing does nothing until it is run"]
pub struct Heal<'a, S> {
    curves: &'a [S],
    tolerance: Tolerance,
    layers: &'a [usize],
    keeps_apart: bool,
    runner: Runner,
}

impl<'a, S: Shape> Heal<'a, S> {
    /// Healing of these curves, which the result names by their indices.
    pub fn of(curves: &'a [S], tolerance: Tolerance) -> Self {
        Self { curves, tolerance, layers: &[], keeps_apart: false, runner: Runner::default() }
    }

    /// Gives each curve a layer number; one without is on layer 0. Gaps are closed and duplicates
    /// dropped across layers, but a path keeps to one layer.
    pub fn layers(self, layers: &'a [usize]) -> Self {
        Self { layers, ..self }
    }

    /// Joins no line or ring to another, as suits the features of a map. Each keeps its direction.
    pub fn keep_apart(self) -> Self {
        Self { keeps_apart: true, ..self }
    }

    runner_controls!();

    /// The healed curves, and what was done to them.
    ///
    /// # Errors
    /// Only if it is [cancelled](Self::cancel_with).
    pub fn run(self) -> Result<Healed, Cancelled> {
        self.run_with_progress(|_| {})
    }

    /// As [`Self::run`], but it calls `watcher`, on the calling thread, as the work goes on.
    pub fn run_with_progress(self, watcher: impl FnMut(Progress)) -> Result<Healed, Cancelled> {
        let controls = &mut Controls::watched(self.runner.clone(), watcher);
        let (tolerance, runner) = (self.tolerance, &self.runner);
        let mut healed = Healed::default();
        let mut legs = self.take_apart(&mut healed);
        // Each pair of copies would be a contact, so a heap of them cannot wait for the first round.
        if paths::has_many_copies(&legs) {
            paths::remove_duplicates(&mut legs, tolerance, &mut healed.changes);
        }
        let mut paths = paths::as_drawn(&legs);
        let mut snapper = Snapper::new(tolerance);
        for round in 0.. {
            let curves: Vec<_> = paths.iter().map(|path| path.curve(&legs)).collect();
            let searched = controls.ahead(SHARE_OF_STEP);
            let survey = controls.survey(searched, |threads| Pieces::within(&curves, threads))?;
            let subdivision = Subdivision::of(&survey, tolerance, |_| true, runner)?;
            let neighbours = Neighbours::that_may_miss(&survey, &subdivision, tolerance, runner)?;
            controls.report(controls.ahead(SHARE_OF_STEP));
            let components = components(&survey, &neighbours, &subdivision, tolerance, runner)?;
            controls.report(controls.ahead(SHARE_OF_STEP));
            let misses = Misses::find(&components, &subdivision, &paths, &legs, tolerance);

            let has_changed = round < MOST_ROUNDS
                && (snapper.close(&misses, &mut legs, &mut healed.changes)
                    || round == 0
                    || remove_tiny(&subdivision, &paths, &mut legs, &mut healed.changes));
            if !has_changed {
                healed.unjoined = snapper.unjoined(&misses, &legs);
                let finished = paths.iter().zip(curves);
                healed.curves.extend(finished.map(|(path, curve)| path.healed(curve, &legs)));
                break;
            }
            paths::remove_duplicates(&mut legs, tolerance, &mut healed.changes);
            paths = paths::longest(&legs);
        }
        controls.report(1.0);
        Ok(healed.sorted())
    }

    /// The legs of all curves. What has none goes straight to `healed`.
    fn take_apart(&self, healed: &mut Healed) -> Vec<MovableLeg> {
        let (mut legs, mut ends) = (Vec::new(), WordMap::default());
        let numbered = self.curves.iter().enumerate();
        let chains =
            numbered.flat_map(|(curve, shape)| shape.view().chains().map(move |c| (curve, c)));
        for (chain, (curve, drawn)) in chains.enumerate() {
            let (is_closed, drawn) = (drawn.is_closed(), drawn.legs().collect::<Vec<_>>());
            if !drawn.iter().all(leg::fits_floats) {
                let (sources, kept) = (vec![curve], Curve::of_legs(drawn));
                healed.curves.push(HealedCurve {
                    curve: kept,
                    main_source: curve,
                    sources,
                    is_closed,
                });
                continue;
            }
            let layer = self.layers.get(curve).copied().unwrap_or(0);
            let origin =
                Origin { curve, chain, group: if self.keeps_apart { chain } else { layer } };
            let before = legs.len();
            drawn
                .iter()
                .for_each(|subcurve| MovableLeg::add(subcurve, origin, self.tolerance, &mut legs));
            if legs.len() == before {
                let point = drawn[0].start.as_ref().map(ExactPoint::point).unwrap_or_default();
                healed.changes.push(Change::new(ChangeKind::Removed, point, 0.0, [curve]));
            } else if !is_closed {
                note_joints_closed_by_rounding(&drawn, curve, &mut ends, &mut healed.changes);
            }
        }
        legs
    }
}

/// Two ends that differ may round to the same floats. `ends` has the first end for each rounding.
fn note_joints_closed_by_rounding(
    chain: &[Subcurve],
    curve: usize,
    ends: &mut WordMap<[u64; 2], (ExactPoint, usize)>,
    changes: &mut Vec<Change>,
) {
    for end in End::BOTH.into_iter().filter_map(|end| chain[end.pick(0, chain.len() - 1)].at(end)) {
        let (first, other) = ends.entry(end.point().bits()).or_insert_with(|| (end.clone(), curve));
        if first != end {
            let size = distance(first, end);
            changes.push(Change::new(ChangeKind::Joined, end.point(), size, [*other, curve]));
        }
    }
}

/// Removes the paths that are smaller than the tolerance, and says whether there were any.
fn remove_tiny(
    subdivision: &Subdivision,
    paths: &[LegPath],
    legs: &mut Vec<MovableLeg>,
    changes: &mut Vec<Change>,
) -> bool {
    let mut is_kept = vec![true; legs.len()];
    for (path, _) in paths.iter().zip(&subdivision.chains).filter(|(_, chain)| chain.is_tiny) {
        let own = || path.legs().map(|leg| &legs[leg]);
        let (point, size) = (path.start(legs), own().map(MovableLeg::length).sum());
        changes.push(Change::new(
            ChangeKind::Removed,
            point,
            size,
            own().flat_map(MovableLeg::sources),
        ));
        path.legs().for_each(|leg| is_kept[leg] = false);
    }
    leg::retain(legs, &is_kept);
    legs.len() < is_kept.len()
}
