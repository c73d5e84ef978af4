//! The predicates on many queries at once. The answers are those of single calls, sooner: the filter
//! runs on several queries in each instruction.
//!
//! ```
//! use toleft::{Sign, batch};
//! let turns = [[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]], [[0.1, 0.1], [0.2, 0.2], [0.7, 0.7]]];
//! assert_eq!(batch::orient2d(&turns), [Some(Sign::Positive), Some(Sign::Zero)]);
//! ```

use super::stages::Predicate;
use crate::number::{Filtered, Rung, Sign};
use crate::point::{Point, Point3};
use crate::simd::fused;

/// Few enough that the queries are still in the first-level cache when the filter is unsure of one.
const BLOCK: usize = 128;

/// [`orient2d`](crate::orient2d) of each.
pub fn orient2d(queries: &[[impl Into<Point> + Copy; 3]]) -> Vec<Option<Sign>> {
    decide_all::<_, Point, 3>(queries)
}

/// [`incircle`](crate::incircle) of each.
pub fn incircle(queries: &[[impl Into<Point> + Copy; 4]]) -> Vec<Option<Sign>> {
    decide_all::<_, Point, 4>(queries)
}

/// [`orient3d`](crate::orient3d) of each.
pub fn orient3d(queries: &[[impl Into<Point3> + Copy; 4]]) -> Vec<Option<Sign>> {
    decide_all::<_, Point3, 4>(queries)
}

/// [`insphere`](crate::insphere) of each.
pub fn insphere(queries: &[[impl Into<Point3> + Copy; 5]]) -> Vec<Option<Sign>> {
    decide_all::<_, Point3, 5>(queries)
}

fn decide_all<Given: Into<P> + Copy, P, const N: usize>(queries: &[[Given; N]]) -> Vec<Option<Sign>>
where
    [P; N]: Predicate,
{
    let mut answers = vec![None; queries.len()];
    fused(
        #[inline(always)]
        || {
            let mut sure_values = [0.0; BLOCK];
            for (queries, answers) in queries.chunks(BLOCK).zip(answers.chunks_mut(BLOCK)) {
                for (query, value) in queries.iter().zip(&mut sure_values) {
                    let estimate = std::array::from_fn::<P, N, _>(|i| query[i].into())
                        .determinant::<Filtered>();
                    *value = if estimate.is_certain() { estimate.value() } else { 0.0 };
                }
                let mut all_sure = true;
                for (answer, &value) in answers.iter_mut().zip(&sure_values) {
                    *answer = Some(if value > 0.0 { Sign::Positive } else { Sign::Negative });
                    all_sure &= value != 0.0;
                }
                if all_sure {
                    Rung::Float.settles(queries.len());
                    continue;
                }
                for (i, answer) in
                    answers.iter_mut().enumerate().filter(|&(i, _)| sure_values[i] == 0.0)
                {
                    *answer = queries[i].map(Into::into).decide_close_call().map(|(sign, _)| sign);
                }
            }
        },
    );
    answers
}
