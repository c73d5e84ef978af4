//! Intersections as rows of output.

use super::pairs::Pairs;
use crate::output::Rows;
use crate::write::{Cell, Column, Feature, Holds, Kind, Layout, Row, Shape};
use anyhow::Result;
use toleft::topology::{Contact, ContactKind};
use toleft::{CurveId, Intersections, Point};

/// In the order of [`KINDS`].
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum RowKind {
    Cross,
    Tangent,
    Touch,
    End,
    Overlap,
}

const KINDS: [Kind; 5] = [
    Kind::point("cross", "point"),
    Kind::point("tangent", "point"),
    Kind::point("touch", "point"),
    Kind::point("end", "point"),
    Kind::line("overlap", "overlap"),
];

impl From<toleft::Kind> for RowKind {
    fn from(kind: toleft::Kind) -> Self {
        match kind {
            toleft::Kind::Cross => Self::Cross,
            toleft::Kind::Tangent => Self::Tangent,
            toleft::Kind::Touch => Self::Touch,
            _ => Self::End,
        }
    }
}

pub fn layout(has_gaps: bool, pairs: Option<&Pairs<'_>>) -> Layout {
    let ours = [
        Column::new("kind", Holds::Kind),
        Column::new("x", Holds::Coordinate),
        Column::new("y", Holds::Coordinate),
        Column::new("x2", Holds::FarCoordinate),
        Column::new("y2", Holds::FarCoordinate),
        Column::new("curves", Holds::Curves).shown_if(pairs.is_none()),
        Column::new("gap", Holds::Number).shown_if(has_gaps),
    ];
    Layout {
        title: "Intersections",
        nouns: &["point", "overlap"],
        columns: ours.into_iter().chain(pairs.into_iter().flat_map(Pairs::columns)).collect(),
        kinds: KINDS.into(),
        point_layer: Some("points"),
        line_layer: Some("overlaps"),
    }
}

/// Writes the rows of the kinds that are wanted, and counts them.
pub struct Writer<'a> {
    pub rows: Rows<'a>,
    pub points: u64,
    pub overlaps: u64,
    /// Empty for all.
    kinds: &'a [RowKind],
    pairs: Option<&'a Pairs<'a>>,
    /// Kept from row to row, so that a row allocates nothing.
    curves: Vec<Feature>,
}

/// Where a row is.
#[derive(Clone, Copy)]
struct Place<'a> {
    ends: [Option<Point>; 2],
    gap: Option<f64>,
    shape: Shape<'a>,
}

impl<'a> Writer<'a> {
    pub fn new(rows: Rows<'a>, kinds: &'a [RowKind], pairs: Option<&'a Pairs<'a>>) -> Self {
        Self { rows, points: 0, overlaps: 0, kinds, pairs, curves: Vec::new() }
    }

    pub fn batch(&mut self, batch: &Intersections) -> Result<()> {
        for row in batch.points() {
            let point = row.point();
            let place = Place { ends: [Some(point), None], gap: None, shape: Shape::Point(point) };
            match self.pairs {
                None => self.write(row.kind().into(), row.curves().map(Feature::from), place)?,
                Some(pairs) => {
                    for (pair, kind) in pairs.pairing.at(&row) {
                        self.write(kind.into(), pair.into_iter().map(Feature::from), place)?;
                    }
                }
            }
        }
        for row in batch.overlaps() {
            let place =
                Place { ends: [row.start(), row.end()], gap: None, shape: Shape::Overlap(row) };
            let pairs = self.pairs.map(|pairs| pairs.pairing.along(&row));
            self.write_alike(RowKind::Overlap, row.curves(), pairs, place)?;
        }
        Ok(())
    }

    pub fn contact(&mut self, contact: &Contact) -> Result<()> {
        let kind = match contact.kind() {
            ContactKind::Overlap => RowKind::Overlap,
            ContactKind::End => RowKind::End,
            ContactKind::Touch => RowKind::Touch,
            ContactKind::Cross => RowKind::Cross,
            _ => RowKind::Tangent,
        };
        let (point, far) = (contact.point(), contact.far_point());
        let chord = far.map(|far| [point, far]);
        let shape = chord.as_ref().map_or(Shape::Point(point), |chord| Shape::Line(chord));
        let place = Place { ends: [Some(point), far], gap: Some(contact.gap()), shape };
        // A contact of a curve with itself is a row of its own already.
        let pairs = self.pairs.map(|pairs| pairs.pairing.among(contact.curves(), |_| false));
        self.write_alike(kind, contact.curves(), pairs, place)
    }

    /// For a row whose kind is the same for every pair of its curves.
    fn write_alike(
        &mut self,
        kind: RowKind,
        curves: impl Iterator<Item = CurveId>,
        pairs: Option<Vec<[CurveId; 2]>>,
        place: Place<'_>,
    ) -> Result<()> {
        match pairs {
            None => self.write(kind, curves.map(Feature::from), place),
            Some(pairs) => pairs
                .into_iter()
                .try_for_each(|pair| self.write(kind, pair.into_iter().map(Feature::from), place)),
        }
    }

    #[inline]
    fn write(
        &mut self,
        kind: RowKind,
        curves: impl Iterator<Item = Feature>,
        Place { ends: [start, end], gap, shape }: Place<'_>,
    ) -> Result<()> {
        if !self.kinds.is_empty() && !self.kinds.contains(&kind) {
            return Ok(());
        }
        let is_overlap = kind == RowKind::Overlap;
        *(if is_overlap { &mut self.overlaps } else { &mut self.points }) += 1;
        if !self.rows.needs_cells {
            return self.rows.print(&Row { kind: kind as usize, cells: &[], shape });
        }
        self.curves.clear();
        self.curves.extend(curves);
        let far = |value: Option<f64>| if is_overlap { value.into() } else { Cell::Absent };
        let cells = [
            KINDS[kind as usize].name.into(),
            start.map(|point| point.x).into(),
            start.map(|point| point.y).into(),
            far(end.map(|point| point.x)),
            far(end.map(|point| point.y)),
            Cell::Curves(&self.curves),
            gap.into(),
        ];
        let Some(pairs) = self.pairs else {
            return self.rows.write(&Row { kind: kind as usize, cells: &cells, shape });
        };
        let mut cells = cells.to_vec();
        for cell in pairs.cells([self.curves[0], self.curves[1]]) {
            cells.push(cell);
        }
        self.rows.write(&Row { kind: kind as usize, cells: &cells, shape })
    }
}
