//! Intersections as rows of output.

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

pub fn layout(has_gaps: bool) -> Layout {
    Layout {
        title: "Intersections",
        nouns: &["point", "overlap"],
        columns: vec![
            Column::new("kind", Holds::Kind),
            Column::new("x", Holds::Coordinate),
            Column::new("y", Holds::Coordinate),
            Column::new("x2", Holds::FarCoordinate),
            Column::new("y2", Holds::FarCoordinate),
            Column::new("curves", Holds::Curves),
            Column::new("gap", Holds::Number).shown_if(has_gaps),
        ],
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
    /// Kept from row to row, so that a row allocates nothing.
    curves: Vec<Feature>,
}

impl<'a> Writer<'a> {
    pub fn new(rows: Rows<'a>, kinds: &'a [RowKind]) -> Self {
        Self { rows, points: 0, overlaps: 0, kinds, curves: Vec::new() }
    }

    pub fn batch(&mut self, batch: &Intersections) -> Result<()> {
        for row in batch.points() {
            let kind = match row.kind() {
                toleft::Kind::Cross => RowKind::Cross,
                toleft::Kind::Tangent => RowKind::Tangent,
                toleft::Kind::Touch => RowKind::Touch,
                _ => RowKind::End,
            };
            self.write(
                kind,
                [Some(row.point()), None],
                row.curves(),
                None,
                Shape::Point(row.point()),
            )?;
        }
        for row in batch.overlaps() {
            let ends = [row.start(), row.end()];
            self.write(RowKind::Overlap, ends, row.curves(), None, Shape::Overlap(row))?;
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
        self.write(kind, [Some(point), far], contact.curves(), Some(contact.gap()), shape)
    }

    #[inline]
    fn write(
        &mut self,
        kind: RowKind,
        [start, end]: [Option<Point>; 2],
        curves: impl Iterator<Item = CurveId>,
        gap: Option<f64>,
        shape: Shape<'_>,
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
        self.curves.extend(curves.map(Feature::from));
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
        self.rows.write(&Row { kind: kind as usize, cells: &cells, shape })
    }
}
