//! All intersections, of lists or of one pair.
//!
//! SAFETY, throughout: each pointer is read as the header says, by the caller's promise.

use crate::cancel;
use crate::curves::{curve, toleft_curves, toleft_shape};
use crate::options;
use crate::pointers::{free, give, item, one, optional, output};
use crate::status::{Failure, TOLEFT_IRRATIONAL, guard, toleft_status};
use std::ffi::{CString, c_char};
use std::ops::ControlFlow;
use toleft::{Aabb, CurveId, ExactPoint, Intersections, Kind, Layer, Point, Search};

/// How curves meet in a row. A point has the first kind that fits.
pub type toleft_kind = i32;

/// Two curves pass through each other.
pub const TOLEFT_CROSS: toleft_kind = 0;
/// Two curves touch, and each stays on its side.
pub const TOLEFT_TANGENT: toleft_kind = 1;
/// A curve passes through the point, where another ends or joins it.
pub const TOLEFT_TOUCH: toleft_kind = 2;
/// Only ends meet.
pub const TOLEFT_END: toleft_kind = 3;
/// A stretch that two or more pieces cover.
pub const TOLEFT_OVERLAP: toleft_kind = 4;

/// How to search. Zeros are the defaults.
#[repr(C)]
pub struct toleft_search_options {
    /// The size of this struct.
    pub size: usize,
    /// The most to use, or 0 for one a core. It never changes the answer.
    pub threads: usize,
    /// NULL, or xmin ymin xmax ymax: only rows that reach into that closed box are given.
    pub window: *const f64,
}

/// A curve of a search. These come in arrays, so this struct never grows.
#[repr(C)]
pub struct toleft_curve_id {
    /// 0 for the first list, and 1 for the second.
    pub layer: usize,
    /// Its place in that list.
    pub index: usize,
}

/// A point where curves meet, or a stretch that they share. Coordinates are correctly rounded.
#[repr(C)]
pub struct toleft_row {
    /// What the row is.
    pub kind: toleft_kind,
    /// The point, or the overlap's start: NaN if that is at infinity, or a whole conic is shared.
    pub point: [f64; 2],
    /// The overlap's end, or NaN.
    pub end: [f64; 2],
    /// Every curve that holds it, ascending.
    pub curves: *const toleft_curve_id,
    /// How many those are.
    pub curve_count: usize,
}

/// The rows of a search: the points by x and then y, and then the overlaps.
pub struct toleft_found {
    rows: Vec<toleft_row>,
    /// The rows point into this, and it never changes once they do.
    curves: Vec<toleft_curve_id>,
    /// Each after the number of rows before it.
    batches: Vec<(usize, Intersections)>,
}

impl toleft_found {
    fn of(search: Search<'_>) -> Result<Self, Failure> {
        let mut found = Self { rows: Vec::new(), curves: Vec::new(), batches: Vec::new() };
        search.cancel_with(&cancel::current()).stream(|batch| {
            found.add_batch(batch);
            ControlFlow::Continue(())
        })?;
        let mut first = 0;
        for row in &mut found.rows {
            row.curves = found.curves[first..].as_ptr();
            first += row.curve_count;
        }
        Ok(found)
    }

    pub fn exact_point(&self, row: usize) -> Result<ExactPoint, Failure> {
        let reached = &self.batches[..self.batches.partition_point(|(before, _)| *before <= row)];
        let point = reached.last().and_then(|(before, batch)| batch.points().nth(row - before));
        let missing = || Failure::bad_argument(format!("row {row} is not a point"));
        Ok(point.ok_or_else(missing)?.exact())
    }

    fn add_batch(&mut self, batch: Intersections) {
        let before = self.rows.len();
        for row in batch.points() {
            let kind = match row.kind() {
                Kind::Cross => TOLEFT_CROSS,
                Kind::Tangent => TOLEFT_TANGENT,
                Kind::Touch => TOLEFT_TOUCH,
                _ => TOLEFT_END,
            };
            self.add_row(kind, [Some(row.point()), None], row.curves());
        }
        for row in batch.overlaps() {
            self.add_row(TOLEFT_OVERLAP, [row.start(), row.end()], row.curves());
        }
        self.batches.push((before, batch));
    }

    fn add_row(
        &mut self,
        kind: toleft_kind,
        ends: [Option<Point>; 2],
        curves: impl ExactSizeIterator<Item = CurveId>,
    ) {
        let [point, end] = ends.map(|end| end.map_or([f64::NAN; 2], Into::into));
        self.rows.push(toleft_row {
            kind,
            point,
            end,
            curves: std::ptr::null(),
            curve_count: curves.len(),
        });
        self.curves.extend(curves.map(|id| toleft_curve_id {
            layer: (id.layer() == Layer::Second).into(),
            index: id.index(),
        }));
    }
}

/// Every point where curves of `first` meet, and every stretch that they share.
///
/// If `second` is not NULL: only where a curve of `first` meets one of `second`.
/// `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_intersections(
    first: *const toleft_curves,
    second: *const toleft_curves,
    options: *const toleft_search_options,
    found: *mut *mut toleft_found,
) -> toleft_status {
    guard(|| {
        let (first, second) = unsafe { (one(first, "first")?, optional(second, "second")?) };
        let toleft_search_options { threads, window, .. } = unsafe { options::read(options)? };
        let (window, found) =
            unsafe { (optional(window.cast(), "window")?, output(found, "found")?) };
        let window = window.map(|&[min, max]: &[[f64; 2]; 2]| Aabb::new(min, max)).transpose();
        let window = window.map_err(|cause| Failure::from(cause).of("window"))?;
        let search = match second {
            Some(second) => Search::between(&first.0, &second.0),
            None => Search::within(&first.0),
        };
        let search = window.into_iter().fold(search.threads(threads), Search::window);
        found.write(give(toleft_found::of(search)?));
        Ok(())
    })
}

/// What two curves have in common, as if each were a list. They are given as to `toleft_curves_add`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_intersection(
    a_shape: toleft_shape,
    a: *const f64,
    a_count: usize,
    b_shape: toleft_shape,
    b: *const f64,
    b_count: usize,
    found: *mut *mut toleft_found,
) -> toleft_status {
    guard(|| {
        let a = unsafe { curve(a_shape, a, a_count) }.map_err(|cause| cause.of("a"))?;
        let b = unsafe { curve(b_shape, b, b_count) }.map_err(|cause| cause.of("b"))?;
        let found = unsafe { output(found, "found")? };
        found.write(give(toleft_found::of(Search::between(&[a], &[b]).threads(1))?));
        Ok(())
    })
}

/// The number of rows; 0 for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_found_count(found: *const toleft_found) -> usize {
    unsafe { one(found, "found") }.map_or(0, |found| found.rows.len())
}

/// One row, which lasts as long as `found`; NULL if there is no such row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_found_row(
    found: *const toleft_found,
    row: usize,
) -> *const toleft_row {
    item(unsafe { one(found, "found") }.ok().map(|found| &found.rows[..]), row)
}

/// The exact coordinates of a row that is a point, such as "1/3 -2". Where straight curves meet
/// they are always rational. Free the text with `toleft_text_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_found_exact(
    found: *const toleft_found,
    row: usize,
    text: *mut *mut c_char,
) -> toleft_status {
    guard(|| {
        let (found, text) = unsafe { (one(found, "found")?, output(text, "text")?) };
        let irrational = || Failure(TOLEFT_IRRATIONAL, format!("row {row} is not rational"));
        let [x, y] = found.exact_point(row)?.to_rational().ok_or_else(irrational)?;
        text.write(CString::new(format!("{x} {y}")).expect("digits hold no NUL").into_raw());
        Ok(())
    })
}

/// Frees text from `toleft_found_exact`, whose length must be unchanged. NULL is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_text_free(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: it came from `into_raw` above, with this length, and is not used again.
        drop(unsafe { CString::from_raw(text) });
    }
}

/// Frees the rows, or does nothing for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_found_free(found: *mut toleft_found) {
    unsafe { free(found) }
}
