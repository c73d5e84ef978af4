//! The spatial join of two layers.
//!
//! A *candidate* is a feature of each layer, whose boxes meet. Its *hub* is the one with more
//! vertices, and the other is a *partner* of that hub. A hub that has points or many partners is
//! prepared, which settles its points and drops the partners that are plainly outside it. One that is
//! plainly inside is arranged without the hub, and once for all the hubs of a wave.
//!
//! The work is divided at three levels. A *lot* is the candidates that are in memory at one time.
//! A *wave* is the hubs of a lot that are done between two reports of progress. The candidates that
//! are left in a wave are divided into *batches*, and each batch is one arrangement.

use super::batches::{self, Batch};
use super::candidates::{self, Candidate};
use super::layers::{FeatureId, Layers};
use super::matrix::{Census, Matrix};
use super::predicate::Predicate;
use super::prepared::Locator;
use crate::index::BoxTree;
use crate::planar::Geometry;
use crate::point::Location;
use crate::region::{Fill, RegionError};
use crate::search::{Cancelled, Controls, CurveId, Layer};
use crate::util::lists::Lists;
use crate::util::runner::Runner;
use crate::util::threads::Threads;

/// About this many candidates are in memory at a time.
const LOT: usize = 1 << 23;

/// Progress is reported after about this many vertices of candidates.
const WAVE: usize = 1 << 20;

/// With this many partners, it pays to prepare a hub so as to drop some of them.
const MANY_PARTNERS: usize = 64;

/// The result of a [join](crate::overlay::Features::join).
#[derive(Clone, Debug, Default)]
pub struct Pairs {
    pairs: Vec<Pair>,
    invalid: Vec<CurveId>,
}

/// A feature of each layer, which meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    indices: [u32; 2],
    matrix: Matrix,
}

impl Pairs {
    /// The pairs, by their first feature and then by their second.
    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    /// As [`Rows::invalid`](crate::overlay::Rows::invalid). Only a feature that comes near one of
    /// the other layer is looked at.
    pub fn invalid(&self) -> &[CurveId] {
        &self.invalid
    }
}

impl Pair {
    /// The index of the feature of the first layer.
    pub fn first(&self) -> usize {
        self.indices[0] as usize
    }

    /// The index of the feature of the second layer.
    pub fn second(&self) -> usize {
        self.indices[1] as usize
    }

    /// How the first lies to the second.
    pub fn matrix(&self) -> Matrix {
        self.matrix
    }
}

pub(crate) fn join(
    layers: [&[Geometry]; 2],
    predicate: Predicate,
    fill: Option<Fill>,
    controls: &mut Controls<'_>,
) -> Result<Pairs, RegionError> {
    let (layers, runner) = (&Layers::new(layers, fill)?, controls.runner.clone());
    let (job, mut found, mut done) = (Job { layers, predicate, runner }, Found::default(), 0.0);
    for (lot, fraction) in candidates::in_lots(layers, LOT) {
        let share = (fraction - done) / lot.len() as f64;
        let partners =
            Lists::grouped(layers.len(), lot.iter().map(|each| (each.hub, each.partner)));
        drop(lot);
        // A tree keeps neighbours together, and neighbouring hubs have partners in common.
        let hubs = (0..).zip(partners.iter()).filter(|(_, partners)| !partners.is_empty());
        let tree = BoxTree::<_>::new(hubs.map(|(hub, _)| (layers.extent(hub).bounds, hub)));
        let mut stars =
            tree.items().iter().map(|&(_, hub)| (hub, &partners[hub as usize])).peekable();
        while stars.peek().is_some() {
            let (mut wave, mut vertices) = (Vec::new(), 0);
            while let Some((hub, partners)) = stars.next_if(|_| vertices < WAVE) {
                vertices += layers.extent(hub).vertices + partners.len();
                done += share * partners.len() as f64;
                wave.push((hub, partners));
            }
            job.settle(&wave, &mut found)?;
            controls.report(done);
        }
    }
    controls.report(1.0);

    let Found { mut pairs, mut invalid } = found;
    pairs.sort_by_key(|pair| pair.indices);
    invalid.sort_unstable();
    invalid.dedup();
    Ok(Pairs { pairs, invalid: invalid.into_iter().map(|each| layers.identify(each)).collect() })
}

/// A hub and its partners.
type Star<'a> = (FeatureId, &'a [FeatureId]);

#[derive(Default)]
struct Found {
    pairs: Vec<Pair>,
    invalid: Vec<FeatureId>,
}

/// What preparing a hub tells.
#[derive(Default)]
struct Sifted {
    found: Found,
    census: Census,
    /// The partners that are plainly in the hub's interior.
    inside: Vec<FeatureId>,
    /// The partners that must be arranged with the hub.
    left: Vec<FeatureId>,
}

impl Found {
    fn append(&mut self, other: Self) {
        self.pairs.extend(other.pairs);
        self.invalid.extend(other.invalid);
    }
}

struct Job<'a> {
    layers: &'a Layers<'a>,
    predicate: Predicate,
    runner: Runner,
}

impl Job<'_> {
    fn settle(&self, stars: &[Star<'_>], found: &mut Found) -> Result<(), Cancelled> {
        let mut sifted = self.map(stars, |&star, runner| self.sift(star, runner))?;
        sifted.iter_mut().for_each(|each| found.append(std::mem::take(&mut each.found)));
        let mut inside: Vec<_> = sifted.iter().flat_map(|each| &each.inside).copied().collect();
        inside.sort_unstable();
        inside.dedup();
        let censuses = self.censuses(&inside, found)?;
        for (&(hub, _), sifted) in stars.iter().zip(&sifted) {
            for &partner in &sifted.inside {
                let theirs = censuses[inside.partition_point(|&other| other < partner)];
                let matrix = Matrix::located(Location::Inside, [sifted.census, theirs]);
                found.pairs.extend(self.pair(Candidate { hub, partner }, matrix));
            }
        }
        let candidates = stars.iter().zip(sifted).flat_map(|(&(hub, _), sifted)| {
            sifted.left.into_iter().map(move |partner| Candidate { hub, partner })
        });
        let batches = batches::divide(self.layers, candidates);
        let arranged = self.map(&batches, |batch, runner| self.arrange(batch, runner))?;
        arranged.into_iter().for_each(|more| found.append(more));
        Ok(())
    }

    /// Many items keep the threads busy, and one alone has them all.
    fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        work: impl Fn(&T, &Runner) -> Result<R, Cancelled> + Sync,
    ) -> Result<Vec<R>, Cancelled> {
        let threads = if items.len() == 1 { self.runner.threads } else { 1 };
        let runner = Runner { threads, ..self.runner.clone() };
        let each = |index| runner.check().and_then(|()| work(&items[index], &runner));
        Threads::new(self.runner.threads).map(items.len(), each).into_iter().collect()
    }

    fn sift(&self, (hub, partners): Star<'_>, runner: &Runner) -> Result<Sifted, Cancelled> {
        let (layers, mut sifted) = (self.layers, Sifted::default());
        let as_point = |partner| layers.as_point(partner);
        if partners.len() < MANY_PARTNERS && partners.iter().all(|&each| as_point(each).is_none()) {
            return Ok(Sifted { left: partners.to_vec(), ..sifted });
        }
        let cells = layers.cells(&[hub], runner)?;
        sifted.found.invalid.extend(cells.labelled.invalid.iter().map(|_| hub));
        let locator = Locator::new(cells);
        for &partner in partners {
            if let Some(point) = as_point(partner) {
                let matrix = locator.relate_point(point);
                sifted.found.pairs.extend(self.pair(Candidate { hub, partner }, matrix));
                continue;
            }
            match locator.locate_box(layers.extent(partner).bounds) {
                Some(Location::Outside) => {}
                Some(Location::Inside) => sifted.inside.push(partner),
                _ => sifted.left.push(partner),
            }
        }
        Ok(Sifted { census: locator.census, ..sifted })
    }

    /// The census of each of some distinct features. Those that are invalid are added to `found`.
    fn censuses(
        &self,
        features: &[FeatureId],
        found: &mut Found,
    ) -> Result<Vec<Census>, Cancelled> {
        // A feature that is its own partner brings no other into its batch.
        let alone = features.iter().map(|&feature| Candidate { hub: feature, partner: feature });
        let count = |Batch { features, .. }: &Batch, runner: &Runner| {
            let cells = self.layers.cells(features, runner)?;
            let invalid = cells.labelled.invalid.iter().map(|&index| features[index as usize]);
            Ok((Vec::from_iter(invalid), cells.censuses))
        };
        let mut censuses = Vec::with_capacity(features.len());
        for (invalid, more) in self.map(&batches::divide(self.layers, alone), count)? {
            found.invalid.extend(invalid);
            censuses.extend(more);
        }
        Ok(censuses)
    }

    fn arrange(&self, batch: &Batch, runner: &Runner) -> Result<Found, Cancelled> {
        let (features, cells) = (&batch.features, self.layers.cells(&batch.features, runner)?);
        let matrices = batch.pairs.iter().zip(cells.matrices(&batch.pairs));
        let pairs = matrices.filter_map(|(&[hub, partner], matrix)| {
            self.pair(Candidate { hub: features[hub], partner: features[partner] }, matrix)
        });
        let invalid = cells.labelled.invalid.iter().map(|&index| features[index as usize]);
        Ok(Found { pairs: pairs.collect(), invalid: invalid.collect() })
    }

    /// The row of a candidate, if it has one. The matrix is that of the hub and its partner.
    #[inline]
    fn pair(&self, Candidate { hub, partner }: Candidate, matrix: Matrix) -> Option<Pair> {
        if !Predicate::Intersects.holds(matrix) {
            return None;
        }
        let [hub, partner] = [hub, partner].map(|feature| self.layers.identify(feature));
        let (features, matrix) = match hub.layer() {
            Layer::First => ([hub, partner], matrix),
            Layer::Second => ([partner, hub], matrix.transposed()),
        };
        let indices = features.map(|feature| feature.index() as u32);
        self.predicate.holds(matrix).then_some(Pair { indices, matrix })
    }
}
