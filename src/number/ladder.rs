//! The driver that runs a formula on each rung until one is sure.

/// Evaluates `attempt`, an `Option`, with `N` as each rung in turn, and gives the first `Some`.
/// The attempt must succeed when every sign is certain.
macro_rules! climb {
    (|$N:ident| $attempt:expr) => {
        $crate::number::climb!(from Filtered, |$N| $attempt)
    };
    (from $first:ident, |$N:ident| $attempt:expr) => {
        match $crate::number::climb!(@on $first, $N, $attempt)() {
            Some(answer) => answer,
            None => $crate::number::climb!(@upper $N, $attempt),
        }
    };
    (@upper $N:ident, $attempt:expr) => {
        $crate::simd::fused($crate::number::climb!(@on DoubleDouble, $N, $attempt))
            .or_else($crate::number::climb!(@on Dyadic, $N, $attempt))
            .expect("exact arithmetic is never unsure")
    };
    (@on $rung:ident, $N:ident, $attempt:expr) => {
        std::convert::identity(
            #[inline(always)]
            || {
                type $N = $crate::number::$rung;
                let answer = $attempt;
                <$N as $crate::number::Ring>::RUNG.tried(answer)
            },
        )
    };
}
pub(crate) use climb;

/// The exact sign of a formula in `N`.
macro_rules! sign_of {
    (|$N:ident| $formula:expr) => {
        $crate::number::climb!(|$N| $crate::number::Ring::certain_sign(&$formula))
    };
}
pub(crate) use sign_of;
