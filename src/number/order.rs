//! Total orders of exact numbers, of which one value may have many forms.

/// Derives the rest of a total order from `Ord::cmp`.
macro_rules! order_from_cmp {
    ($number:ty) => {
        impl PartialOrd for $number {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }

        impl PartialEq for $number {
            fn eq(&self, other: &Self) -> bool {
                self.cmp(other).is_eq()
            }
        }

        impl Eq for $number {}
    };
}
pub(crate) use order_from_cmp;
