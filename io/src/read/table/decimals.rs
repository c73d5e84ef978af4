//! The numbers of a table, which may have decimal commas.

use crate::error::{Result, bail, ensure};
use crate::input::{number, plain_number};

/// A table has one decimal mark, so that a mark between thousands is never taken for it.
pub struct Decimals {
    mark: Option<char>,
    is_comma_usual: bool,
}

impl Decimals {
    pub fn new(delimiter: u8) -> Self {
        Self { mark: None, is_comma_usual: delimiter == b';' }
    }

    pub fn read(&mut self, cell: &str) -> Result<f64> {
        if self.mark == Some('.')
            && let Some(value) = plain_number(cell.as_bytes())
        {
            return Ok(value);
        }
        let Some(mark) = [',', '.'].into_iter().find(|&mark| cell.contains(mark)) else {
            return number(cell);
        };
        let (whole, fraction) = cell.split_once(mark).unwrap_or_default();
        if cell.contains('.') && mark == ',' || fraction.contains(mark) {
            bail!("\"{cell:.40}\" is not a number: write it with no mark between thousands");
        }
        let whole = whole.trim_start_matches(['-', '+']);
        let may_be_thousands =
            fraction.len() == 3 && (1..=3).contains(&whole.len()) && whole != "0";
        ensure!(
            !(mark == ',' && may_be_thousands && self.mark.is_none() && !self.is_comma_usual),
            "the comma in {cell:?} may mark decimals or thousands: use a point for decimals, or semicolons between cells"
        );
        ensure!(
            *self.mark.get_or_insert(mark) == mark,
            "\"{cell:.40}\" has another decimal mark than the numbers before it"
        );
        if mark == ',' { number(&cell.replace(',', ".")) } else { number(cell) }
    }
}
