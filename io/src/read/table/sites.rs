//! A list of points that may have heights: bare columns of numbers, or a table that names x and y.

use super::decimals::Decimals;
use super::header::has_header;
use super::points::{Table, cells, is_comment, lines};
use crate::data::{Dataset, Format, Note};
use crate::error::{Context, Result, ensure};
use crate::input::Input;
use toleft::Point3;

/// In lower case, the likeliest first.
const HEIGHT_NAMES: [&str; 6] = ["z", "height", "elevation", "elev", "altitude", "alt"];

/// Reads the file if it is such a list, and says whether it is. `format` is what it was taken for.
pub fn read(input: &Input, format: Format, data: &mut Dataset) -> Result<bool> {
    let is_named = matches!(&*input.extension(), "xy" | "xyz");
    if !is_named && !matches!(format, Format::Csv | Format::Crossroad | Format::Scene) {
        return Ok(false);
    }
    // Decoding adds notes, which the file's own reader would add again.
    let mut list = Dataset::new(input.name.clone(), Some(Format::Csv), data.request.clone());
    let text = input.text(&mut list);
    if !is_named && has_header(&text.body) {
        return Ok(false);
    }
    let (table, height) = match Table::by_header(&text.body) {
        Some(table) => {
            let height = table.column(&text.body, &HEIGHT_NAMES);
            (table, height)
        }
        None => {
            let mut table = Table::of_two_columns(&text.body);
            let first = table.first_row(&text.body);
            let is_numeric = |cell: &String| cell.replace(',', ".").parse::<f64>().is_ok();
            // A Crossroad file starts with four counts, and a scene with a word.
            if !(is_named || (2..=3).contains(&first.len()) && first.iter().all(is_numeric)) {
                return Ok(false);
            }
            table.layout.width = first.len().max(2);
            (table, (first.len() > 2).then_some(2))
        }
    };
    let layout = table.layout;
    list.notes.add(Note::LineAboveHeader, lines(&text.body[..layout.offset]).count());
    text.note_if_unended(&mut list.notes);
    let mut decimals = Decimals::new(layout.delimiter);
    layout.for_each_row(&text, |row| {
        if is_comment(row.onward) || row.is_totals(&mut list.notes) {
            return Ok(());
        }
        let cells = cells(row.cells, layout.delimiter);
        let (wanted, found) = (layout.width, cells.len());
        ensure!(
            layout.fits(cells.iter().copied()),
            "expected {wanted} cells, but this row has {found}"
        );
        ensure!(layout.swallowed_rows(&row) == 0, "a quote is not closed before the next row");
        let [x, y] = table.columns.map(|column| decimals.read(cells[column]));
        let z = height.map(|column| cells[column]).filter(|cell| !cell.is_empty());
        let z = z.map_or(Ok(f64::NAN), |cell| decimals.read(cell));
        list.sites.push(Point3::new(x.context("x")?, y.context("y")?, z.context("z")?));
        Ok(())
    })?;
    if !layout.has_header && layout.width > 3 {
        list.notes.add(Note::ValuesAfterHeight, list.sites.len());
    }
    *data = list;
    Ok(true)
}
