//! Delimited text, with a column of geometries or with x1, y1, x2 and y2.

use super::decimals::Decimals;
use super::header::{Columns, Header, is_missing, is_nan};
use super::rows::{self, Row};
use crate::data::{Attribute, Dataset, Note};
use crate::error::{Context, Result, ensure, quote};
use crate::input::{Text, not_finite};
use crate::read::gis::{geometry, wkb, wkt};
use toleft::{Point, Segment};

pub fn read(text: &Text<'_>, data: &mut Dataset) -> Result<()> {
    let Some(header) = Header::find(&text.body) else {
        let cause = "there is no header that names a column of WKT, or columns x1, y1, x2 and y2";
        return Err(rows::overlong_header(text).unwrap_or_else(|| text.error_at(0, cause)));
    };
    if let (Columns::Geometry(first), [second, ..]) = (&header.columns, &header.rivals[..]) {
        let [first, second] = [first, second].map(|&column| quote(&header.names[column]));
        let cause = format!("both {first} and {second} hold geometries: name the one to read WKT");
        return Err(text.error_at(header.layout.offset, cause));
    }
    let titles = rows::lines(&text.body[..header.layout.offset]);
    let titles = titles.filter(|(_, line)| line.contains(char::is_alphanumeric));
    data.notes.add(Note::LineAboveHeader, titles.count());
    text.note_if_unended(&mut data.notes);
    let label = data.declare_fields(header.names.iter().map(str::trim));
    let mut decimals = Decimals::new(header.layout.delimiter);
    header.layout.for_each_row(text, |row| {
        if header.columns.may_be_summed(row.cells) && row.is_totals(&mut data.notes) {
            return Ok(());
        }
        let label = label.and_then(|column| row.cells.get(column)).map(|cell| cell.trim().into());
        add_row(&header, &row, label, &mut decimals, data)?;
        let cells = header.names.iter().zip(row.cells).enumerate();
        let value =
            |cell: &str| if cell.is_empty() { Attribute::Null } else { cell.to_owned().into() };
        // A separator at the end of each line makes a column of nothing.
        let fields = cells.filter(|&(column, (name, cell))| {
            !header.columns.include(column) && name.len() + cell.len() > 0
        });
        data.describe(fields.map(|(_, (name, cell))| (name.trim(), value(cell))));
        Ok(())
    })
}

fn add_row(
    header: &Header,
    row: &Row<'_>,
    label: Option<String>,
    decimals: &mut Decimals,
    data: &mut Dataset,
) -> Result<()> {
    let (layout, swallowed, row) = (header.layout, header.layout.swallowed_rows(row), row.cells);
    ensure!(
        layout.fits(row.iter()),
        "this row has {} cells, but the header has {}; a cell that holds {:?} needs quotes",
        row.len(),
        layout.width,
        char::from(layout.delimiter)
    );
    data.notes.add(Note::RowInsideQuotes, swallowed);
    let in_column = |column: usize| format!("column {:?}", &header.names[column]);
    match header.columns {
        Columns::Geometry(column) => {
            let geometry = match row[column].trim() {
                cell if is_missing(cell) => {
                    data.notes.add(Note::EmptyGeometryCell, 1);
                    Ok(None)
                }
                cell if is_nan(cell) => {
                    data.skip_faulty_geometry("it is NaN");
                    Ok(None)
                }
                cell if wkb::is_hex(cell) => wkb::parse_hex(cell, data).map(Some),
                cell => wkt::parse(cell, data).map(Some),
            };
            geometry::push(data, geometry.with_context(|| in_column(column))?, label)
        }
        Columns::Ends(columns) if columns.iter().all(|&column| is_missing(&row[column])) => {
            data.notes.add(Note::EmptyGeometryCell, 1);
            geometry::push(data, None, label)
        }
        Columns::Ends(columns) if columns.iter().any(|&column| is_missing(&row[column])) => {
            data.skip_faulty_geometry("a coordinate is missing");
            geometry::push(data, None, label)
        }
        Columns::Ends(columns) => {
            let [x1, y1, x2, y2] = columns.map(|column| {
                let cell = row[column].trim();
                let raw = data.allows_not_finite().then(|| not_finite(cell)).flatten();
                raw.map_or_else(|| decimals.read(cell), Ok).with_context(|| in_column(column))
            });
            let ends = [Point::new(x1?, y1?), Point::new(x2?, y2?)];
            match ends.into_iter().find(|end| !end.is_finite()) {
                Some(point) => data.push_not_finite("segment", point, label),
                None => data.push("segment", Segment::new(ends[0], ends[1])?.into(), label),
            }
            Ok(())
        }
    }
}
