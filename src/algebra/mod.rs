//! Polynomials in one variable, and their real roots, exactly.
//!
//! ```
//! use toleft::algebra::Polynomial;
//!
//! // (x² - 2)(x - 1)², from the constant term up
//! let roots = Polynomial::from_integers([-2, 4, -1, -2, 1]).real_roots().unwrap();
//! let rounded: Vec<_> = roots.iter().map(|(root, times)| (root.to_f64(), *times)).collect();
//! assert_eq!(rounded, [(-2f64.sqrt(), 1), (1.0, 2), (2f64.sqrt(), 1)]);
//! ```

mod division;
mod isolation;
mod polynomial;
mod precise;
mod quotient;
mod real;
mod sturm;
mod surd;
#[cfg(test)]
mod tests;

pub use polynomial::Polynomial;
pub(crate) use precise::{Precise, construct};
pub(crate) use quotient::Quotient;
pub use real::RealAlgebraic;
pub use sturm::SturmSequence;
pub(crate) use surd::Surd;
