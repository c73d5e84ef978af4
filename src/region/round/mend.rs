//! Makes rounded rings valid.
//!
//! The rings of all rows are arranged exactly, and each row is traced again as the faces that its
//! rings wind around a positive number of times. Edges that have fallen together cancel, and a sliver
//! that has turned inside out is dropped. The traced rings are valid, as any exact result is. So if
//! all their vertices are floats, they are the answer, and have been verified on the way.
//!
//! A vertex that is no float is a new crossing. Three remedies are tried in turn:
//!
//! 1. It is rounded too, which bends its edges by half an ulp. Most often that soon stops.
//! 2. It makes its cell of a fine grid hot. Only the edges through hot cells are snap rounded.
//! 3. Every vertex makes its cell hot. That is ordinary snap rounding, which always ends.

use super::draft::{Draft, rounding_reach};
use super::{Mending, places};
use crate::arrangement::VertexId;
use crate::planar::{ContourKind, ExactPoint, Outline};
use crate::point::Point;
use crate::region::error::RegionError;
use crate::region::label::{Input, Labelled};
use crate::region::trace::Tracer;
use crate::search::{Cancelled, Controls};
use crate::snap::{self, Grid, Heat, Lines};
use crate::util::lists::Lists;

/// How often the first two remedies are tried.
const FREE_ROUNDS: usize = 4;
const LOCAL_ROUNDS: usize = 8;

pub(super) fn mend(
    drafts: &mut [Draft],
    grid: Option<Grid>,
    controls: &mut Controls<'_>,
) -> Result<Mending, RegionError> {
    let mut mending = Mending {
        places: drafts.iter().map(|draft| draft.lost).sum(),
        drift: drafts.iter().map(|draft| draft.drift).fold(0.0, f64::max),
        fallback: None,
    };
    if grid.is_none() && !drafts.iter().any(|draft| draft.is_suspect) {
        return Ok(mending);
    }
    let mut mender = Mender { drafts, controls, drift: 0.0 };
    let finest = mender.finest_grid();
    let (rounded, mended) = match grid {
        Some(grid) if grid.is_finer_than(finest) => {
            return Err(RegionError::GridTooFine { finest: finest.spacing() });
        }
        Some(grid) => {
            let on_grid = |draft: &Draft| draft.areas.chords(|point| grid.nearest_node(point));
            (mender.drafts.iter().map(on_grid).collect(), mender.snap_everywhere(grid)?)
        }
        None => {
            let first = mender.retrace(None)?;
            let rounded = mender.drafts.iter_mut().map(|draft| std::mem::take(&mut draft.areas));
            let rounded: Vec<_> = rounded.collect();
            let mended = match mender.settle_locally(first, finest)? {
                Some(mended) => mended,
                None => {
                    mending.fallback = Some(finest);
                    mender.drift = 0.0;
                    mender.replace_areas(rounded.clone());
                    mender.snap_everywhere(finest)?
                }
            };
            (rounded, mended)
        }
    };
    mending.places += places::count(&rounded, &mended);
    mending.drift += mender.drift;
    mender.replace_areas(mended);
    let lines = drafts.iter().flat_map(|draft| draft.others.contours());
    mending.places +=
        lines.filter(|line| line.kind == ContourKind::Line && line.points.len() < 2).count();
    Ok(mending)
}

struct Mender<'a, 'c> {
    drafts: &'a mut [Draft],
    controls: &'a mut Controls<'c>,
    /// How far mending has moved any edge.
    drift: f64,
}

/// The areas of the drafts, traced again.
struct Retraced {
    /// By row, with the vertices rounded.
    areas: Vec<Outline>,
    /// The vertices that were not floats, or not on the grid.
    faults: Vec<ExactPoint>,
}

impl Mender<'_, '_> {
    fn finest_grid(&self) -> Grid {
        let outlines = self.drafts.iter().flat_map(|draft| [&draft.areas, &draft.others]);
        let sizes =
            outlines.flat_map(Outline::points).map(|point| point.x.abs().max(point.y.abs()));
        Grid::finest_for(sizes.fold(0.0, f64::max))
    }

    fn replace_areas(&mut self, areas: Vec<Outline>) {
        self.drafts.iter_mut().zip(areas).for_each(|(draft, areas)| draft.areas = areas);
    }

    /// The first two remedies; `None` if they do not settle.
    fn settle_locally(
        &mut self,
        mut retraced: Retraced,
        grid: Grid,
    ) -> Result<Option<Vec<Outline>>, Cancelled> {
        let (mut hot, mut earlier_faults) = (Vec::new(), usize::MAX);
        for round in 0..FREE_ROUNDS + LOCAL_ROUNDS {
            let Retraced { areas, faults } = retraced;
            if faults.is_empty() {
                return Ok(Some(areas));
            }
            // Once rounding makes more crossings than it removes, it will not stop.
            if round < FREE_ROUNDS && hot.is_empty() && faults.len() <= earlier_faults {
                earlier_faults = faults.len().saturating_add(FREE_ROUNDS);
                let reaches = faults.iter().map(|fault| rounding_reach(fault.point()));
                self.drift += reaches.fold(0.0, f64::max);
                self.replace_areas(areas);
            } else {
                hot.extend(faults);
                self.snap(grid, Heat::Only(&hot))?;
            }
            retraced = self.retrace(None)?;
        }
        Ok(retraced.faults.is_empty().then_some(retraced.areas))
    }

    /// The last remedy. A fault that is left after a round is in a cell that was not hot, and every
    /// later round has a vertex there. So rounds cannot go on for ever.
    fn snap_everywhere(&mut self, grid: Grid) -> Result<Vec<Outline>, Cancelled> {
        let mut crossings = self.crossings()?;
        loop {
            self.snap(grid, Heat::VerticesAnd(&crossings))?;
            let Retraced { areas, faults } = self.retrace(Some(grid))?;
            if faults.is_empty() {
                return Ok(areas);
            }
            crossings = faults;
        }
    }

    fn arrange(&mut self) -> Result<Labelled, Cancelled> {
        let input = Input::of_outlines(self.drafts.iter().map(|draft| &draft.areas));
        Labelled::of(input, self.controls)
    }

    /// Every point where the rings cross, also where no row has a corner.
    fn crossings(&mut self) -> Result<Vec<ExactPoint>, Cancelled> {
        let graph = self.arrange()?.arrangement.graph;
        let points = (0..graph.vertex_count() as VertexId).map(|vertex| graph.point(vertex));
        Ok(points.map(|point| graph.pieces.exact(point)).collect())
    }

    fn retrace(&mut self, grid: Option<Grid>) -> Result<Retraced, Cancelled> {
        let labelled = self.arrange()?;
        let mut faces = Vec::new();
        labelled.visit_faces(|face, covering| {
            // Where a sliver between two rows has turned inside out, both wind around it. Only rows
            // that overlapped some other before may now share a face.
            let may_share = |row: &&u32| self.drafts[**row as usize].overlaps;
            let earlier = faces.len();
            faces.extend(covering.iter().filter(may_share).map(|&row| (row, face)));
            if faces.len() == earlier {
                faces.extend(covering.iter().min().map(|&row| (row, face)));
            }
        });
        let mut tracer = Tracer::new(&labelled.arrangement);
        let faces = Lists::grouped(self.drafts.len(), faces.iter().copied());
        let rows: Vec<_> = faces.iter().map(|faces| tracer.add_area(faces)).collect();

        let (traced, mut faults) = (tracer.finish(), Vec::new());
        let graph = labelled.into_geometry();
        let is_off_grid =
            |point: &&Point| grid.is_some_and(|grid| grid.nearest_node(**point) != **point);
        let round = |contours| {
            let exact = traced.outline(&graph, contours);
            let ends = exact.subcurves().flat_map(|leg| &leg.end);
            faults.extend(ends.filter(|end| !end.is_float()).cloned());
            faults.extend(
                exact.points().iter().filter(is_off_grid).map(|&point| ExactPoint::float(point)),
            );
            exact.into_chords()
        };
        Ok(Retraced { areas: rows.into_iter().map(round).collect(), faults })
    }

    /// Bends the areas through the hot cells. A grid over everything takes lines and points too.
    fn snap(&mut self, grid: Grid, heat: Heat<'_>) -> Result<(), Cancelled> {
        let is_local = matches!(heat, Heat::Only(_));
        let mut outlines = Vec::new();
        for Draft { areas, others, .. } in &mut *self.drafts {
            outlines.push(areas);
            outlines.extend((!is_local && others.is_straight()).then_some(others));
        }
        let contours = outlines.iter().flat_map(|outline| outline.contours());
        let mut lines = Lines::default();
        contours.enumerate().for_each(|(number, contour)| lines.add(number, contour.points));
        // What was a point from the start has no step to be measured by.
        let reach = if is_local || lines.collapsed.is_empty() { 0.0 } else { grid.spacing() };
        snap::snap(&mut lines, grid, heat, &self.controls.runner)?;
        self.drift += lines.drift.max(reach);

        let (mut chains, mut numbers) = (lines.chains.iter().peekable(), 0..);
        for outline in outlines {
            let mut bent = Outline::default();
            for (contour, number) in outline.contours().zip(&mut numbers) {
                match chains.next_if(|chain| chain.curve == number) {
                    Some(chain) => bent.add(contour.kind, lines.points(chain)),
                    // What has collapsed stays as its one point, for the next step to judge.
                    None => bent.add(contour.kind, [grid.nearest_node(contour.points[0])]),
                }
            }
            *outline = bent;
        }
        Ok(())
    }
}
