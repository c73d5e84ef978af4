//! The jobs that grow and shrink features.

use super::features::Features;
use super::rows::{Label, Row, Rows};
use crate::planar::{Curve, Geometry, Outline, Segment, Shape, geometry};
use crate::region::{
    Fill, Input, Labelled, OffsetStyle, Precision, Reading, Region, RegionError, Side, Subject,
    Tracer, area,
};
use crate::search::{Controls, CurveId, Layer};
use crate::util::threads::Threads;
use std::ops::Range;

/// Progress is reported after this many features.
const BATCH: usize = 1024;

impl Features<'_> {
    /// A row for each feature and then each of `distances`: the [offset](crate::region::Offset) of its
    /// area, lines and points. Each row is rounded alone.
    pub fn offset(mut self, distances: &[f64], style: OffsetStyle) -> Result<Rows, RegionError> {
        require_finite(distances)?;
        let Self { features, fill, precision, .. } = self;
        let rows = self.for_each_feature(1.0, |index, controls| {
            let contents = Contents::of(features, index..index + 1, fill, controls.until(0.1))?;
            let mut rows = Rows { invalid: contents.invalid.clone(), ..Rows::default() };
            for (step, &distance) in distances.iter().enumerate() {
                let controls = controls.until((step + 1) as f64 / distances.len() as f64);
                let outline = contents.subject().offset(distance, style, controls)?;
                rows.add_offset(vec![index], distance, outline, precision, controls)?;
            }
            Ok(rows)
        })?;
        Ok(rows.into_iter().fold(Rows::default(), Rows::followed_by))
    }

    /// For each of `distances`, the union of the rows that [`Self::offset`] would give. The bound of
    /// an offset is then in terms of the largest coordinate of all features.
    pub fn offset_merged(
        mut self,
        distances: &[f64],
        style: OffsetStyle,
    ) -> Result<Rows, RegionError> {
        require_finite(distances)?;
        let Self { features, fill, precision, .. } = self;
        // To grow the union is the same, and makes no curves that all but coincide where features meet.
        let grows_union = |distance: f64| distance > 0.0 && style.is_round();
        let (mut rows, mut apart, mut union) = (Rows::default(), Vec::new(), None);
        if distances.iter().any(|&distance| grows_union(distance)) {
            let contents =
                Contents::of(features, 0..features.len(), fill, self.controls.until(0.1))?;
            rows.invalid.clone_from(&contents.invalid);
            union = Some(contents);
        }
        if !distances.iter().all(|&distance| grows_union(distance)) {
            let each = self.for_each_feature(0.5, |index, controls| {
                let contents = Contents::of(features, index..index + 1, fill, controls.until(0.1))?;
                let offsets = distances.iter().map(|&distance| match grows_union(distance) {
                    true => Ok(Outline::default()),
                    false => contents.subject().offset(distance, style, controls.until(0.5)),
                });
                Ok((offsets.collect::<Result<Vec<_>, _>>()?, contents.invalid))
            })?;
            rows.invalid = each.iter().flat_map(|(_, invalid)| invalid).copied().collect();
            apart = each.into_iter().map(|(offsets, _)| offsets).collect();
        }
        for (step, &distance) in distances.iter().enumerate() {
            let controls =
                self.controls.until(0.5 + 0.5 * (step + 1) as f64 / distances.len() as f64);
            let (sources, outline) = match union.as_ref().filter(|_| grows_union(distance)) {
                Some(all) => {
                    (all.sources.clone(), all.subject().offset(distance, style, controls)?)
                }
                None => {
                    let input = Input::of_outlines(apart.iter().map(|offsets| &offsets[step]));
                    let has_area = |&index: &usize| !apart[index][step].points().is_empty();
                    let sources = (0..apart.len()).filter(has_area).collect();
                    (sources, union_of(&Labelled::of(input, controls)?))
                }
            };
            rows.add_offset(sources, distance, outline, precision, controls)?;
        }
        self.controls.report(1.0);
        Ok(rows)
    }

    /// A row for each feature and then each of `distances`: the
    /// [parallel curve](crate::region::Offset::parallel) on one side of its lines and rings, as they run.
    pub fn parallel(
        mut self,
        distances: &[f64],
        side: Side,
        style: OffsetStyle,
    ) -> Result<Rows, RegionError> {
        require_finite(distances)?;
        let Self { features, precision, .. } = self;
        let rows = self.for_each_feature(1.0, |index, controls| {
            read(&mut Input::default(), features, index, Reading::Outlines, None)?;
            let (lines, mut rows) = (features[index].outline(), Rows::default());
            for (step, &distance) in distances.iter().enumerate() {
                let controls = controls.until((step + 1) as f64 / distances.len() as f64);
                let outline = Subject::parallel(lines.view(), distance, side, style, controls)?;
                rows.add_offset(vec![index], distance, outline, precision, controls)?;
            }
            Ok(rows)
        })?;
        Ok(rows.into_iter().fold(Rows::default(), Rows::followed_by))
    }

    /// What `work` gives for each feature. It takes the progress up to `fraction`.
    fn for_each_feature<T: Send>(
        &mut self,
        fraction: f64,
        work: impl Fn(usize, &mut Controls<'_>) -> Result<T, RegionError> + Sync,
    ) -> Result<Vec<T>, RegionError> {
        let (count, mut all) = (self.features.len(), Vec::new());
        for first in (0..count).step_by(BATCH) {
            // Many features keep the threads busy, and one alone has them all.
            let batch = if count == 1 {
                vec![work(0, &mut self.controls)]
            } else {
                let (runner, strategy) = (&self.controls.runner, self.controls.strategy);
                Threads::new(runner.threads).map(BATCH.min(count - first), |index| {
                    let mut controls = Controls::default();
                    (controls.runner.threads, controls.strategy) = (1, strategy);
                    controls.runner.cancel = runner.cancel.clone();
                    runner.check()?;
                    work(first + index, &mut controls)
                })
            };
            for result in batch {
                let feature = CurveId::new(Layer::First, all.len());
                all.push(result.map_err(|error| match error {
                    RegionError::Unbounded(_) => RegionError::Unbounded(feature),
                    other => other,
                })?);
            }
            self.controls.report(fraction * all.len() as f64 / count as f64);
        }
        Ok(all)
    }
}

impl Rows {
    /// Rounds an offset, and adds its row unless nothing is left.
    fn add_offset(
        &mut self,
        sources: Vec<usize>,
        distance: f64,
        exact: Outline,
        precision: Precision,
        controls: &mut Controls<'_>,
    ) -> Result<(), RegionError> {
        if exact.points().is_empty() {
            return Ok(());
        }
        let area = if exact.contour(0).kind.is_ring() { area(&exact) } else { 0.0 };
        let (geometry, mending) = precision.round_alone(exact, controls)?;
        let label = Label { sources, distance: Some(distance), ..Label::default() };
        self.rows.extend(geometry.map(|geometry| Row { label, area, geometry }));
        self.mending = self.mending.and(mending);
        Ok(())
    }

    fn followed_by(mut self, later: Self) -> Self {
        self.rows.extend(later.rows);
        self.invalid.extend(later.invalid);
        Self { mending: self.mending.and(later.mending), ..self }
    }
}

/// The united area of some features, and their lines and points.
struct Contents {
    area: Region,
    lines: Curve,
    /// Those of the features that have any ring, line or point.
    sources: Vec<usize>,
    invalid: Vec<CurveId>,
}

impl Contents {
    fn of(
        features: &[Geometry],
        indices: Range<usize>,
        fill: Option<Fill>,
        controls: &mut Controls<'_>,
    ) -> Result<Self, RegionError> {
        let (mut input, mut lines, mut sources) = (Input::default(), Vec::new(), Vec::new());
        for index in indices {
            let before = [input.sources.len(), lines.len()];
            read(&mut input, features, index, Reading::Areas, fill)?;
            add_lines(&mut lines, &features[index], fill);
            let mut chains = lines[before[1]..].iter().flat_map(|line| line.view().chains());
            if chains.any(|chain| !chain.leg(0).is_bounded()) {
                return Err(RegionError::Unbounded(CurveId::new(Layer::First, index)));
            }
            sources.extend((before != [input.sources.len(), lines.len()]).then_some(index));
        }
        let (mut area, mut invalid) = (Region::default(), Vec::new());
        if !input.sources.is_empty() {
            let labelled = Labelled::of(input, controls)?;
            area = Region::bounded_by(union_of(&labelled));
            invalid
                .extend(labelled.invalid.iter().map(|&it| CurveId::new(Layer::First, it as usize)));
        }
        Ok(Self { area, lines: Curve::group(lines), sources, invalid })
    }

    fn subject(&self) -> Subject<'_> {
        Subject { area: Some(&self.area), lines: self.lines.view() }
    }
}

fn require_finite(distances: &[f64]) -> Result<(), RegionError> {
    let are_finite = distances.iter().all(|distance| distance.is_finite());
    if are_finite { Ok(()) } else { Err(RegionError::DistanceNotFinite) }
}

fn read(
    input: &mut Input,
    features: &[Geometry],
    index: usize,
    reading: Reading,
    fill: Option<Fill>,
) -> Result<(), RegionError> {
    let added = input.add_feature(&features[index], [index, 0], reading, fill);
    added.map_err(|fault| fault.blame(Layer::First, index))
}

fn union_of(labelled: &Labelled) -> Outline {
    let mut tracer = Tracer::new(&labelled.arrangement);
    let contours = tracer.add_area(&labelled.select(|covering| !covering.is_empty()));
    tracer.outline(contours)
}

/// Adds the lines and points of a finite feature. Under a fill rule, closed lines bound its area.
fn add_lines(lines: &mut Vec<Curve>, feature: &Geometry, fill: Option<Fill>) {
    let is_line = |it: &&geometry::Chain| fill.is_none() || !it.is_closed() || it.is_point();
    match feature {
        Geometry::Points(points) => {
            lines.extend(points.iter().flat_map(|&at| Segment::new(at, at)).map(Curve::from));
        }
        Geometry::Lines(chains) => {
            lines.extend(chains.iter().filter(is_line).filter_map(geometry::Chain::line));
        }
        Geometry::Ring(ring) => lines.extend(ring.line().filter(|_| fill.is_none())),
        Geometry::Polygons(_) => {}
        Geometry::Collection(members) => {
            members.iter().for_each(|member| add_lines(lines, member, fill));
        }
    }
}
