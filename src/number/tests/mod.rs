mod bounds;
mod exact;
mod formulas;
pub(crate) mod shares;
mod vectors;

use super::Sign;
use num_rational::BigRational;
use num_traits::Zero;

fn sign(value: &BigRational) -> Sign {
    value.cmp(&BigRational::zero()).into()
}
