//! Questions that a matrix answers.

use super::matrix::{Dimension, Matrix};
use crate::error::{Error, require};
use crate::point::Location::{Boundary, Inside, Outside};
use std::fmt;
use std::str::FromStr;

/// A question about a first geometry and a second, with OGC's meaning. It is parsed from its name in
/// Shapely, such as `covered_by`, or from a [`Pattern`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Predicate {
    /// They share a point.
    #[default]
    Intersects,
    /// They share no point.
    Disjoint,
    /// They share a point, but their interiors do not.
    Touches,
    /// Their interiors meet, and that of the lower dimension also leaves the other geometry. Two
    /// lines cross if their interiors share only points.
    Crosses,
    /// They have one dimension, their interiors share a set of that dimension, and each has points
    /// that the other lacks.
    Overlaps,
    /// They are the same set of points.
    Equals,
    /// The first covers the second, and their interiors meet.
    Contains,
    /// The second is in the interior of the first.
    ContainsProperly,
    /// The second contains the first.
    Within,
    /// The second has a point, and the first has all of them.
    Covers,
    /// The second covers the first.
    CoveredBy,
    /// Their matrix fits a pattern.
    Matches(Pattern),
}

/// Nine characters that a [`Matrix`] may fit, such as `T*F**F***`. Besides the matrix's own `F`, `0`,
/// `1` and `2`, there are `T` for any dimension and `*` for anything. Make one with `parse`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Pattern([u8; 9]);

const NAMES: [(Predicate, &str); 11] = [
    (Predicate::Intersects, "intersects"),
    (Predicate::Disjoint, "disjoint"),
    (Predicate::Touches, "touches"),
    (Predicate::Crosses, "crosses"),
    (Predicate::Overlaps, "overlaps"),
    (Predicate::Equals, "equals"),
    (Predicate::Contains, "contains"),
    (Predicate::ContainsProperly, "contains_properly"),
    (Predicate::Within, "within"),
    (Predicate::Covers, "covers"),
    (Predicate::CoveredBy, "covered_by"),
];

const DISJOINT: Pattern = Pattern(*b"FF*FF****");

impl Predicate {
    /// The answer for two geometries that have this matrix.
    pub fn holds(self, matrix: Matrix) -> bool {
        let fits = |pattern: &[u8; 9]| Pattern(*pattern).admits(matrix);
        let meets = || !DISJOINT.admits(matrix);
        // A geometry has the dimension of its interior.
        let dimensions = || {
            [matrix, matrix.transposed()].map(|matrix| {
                [Inside, Boundary, Outside].map(|other| matrix.at(Inside, other)).into_iter().max()
            })
        };
        match self {
            Self::Intersects => meets(),
            Self::Disjoint => !meets(),
            Self::Touches => meets() && fits(b"F********"),
            Self::Crosses => match dimensions() {
                [first, second] if first < second => fits(b"T*T******"),
                [first, second] if first > second => fits(b"T*****T**"),
                [first, _] => first == Some(Dimension::Line) && fits(b"0********"),
            },
            Self::Overlaps => {
                dimensions() == [Some(matrix.at(Inside, Inside)); 2] && fits(b"T*T***T**")
            }
            Self::Equals => fits(b"**F**FFF*"),
            Self::Contains => fits(b"T*****FF*"),
            Self::ContainsProperly => fits(b"T**FF*FF*"),
            Self::Within => fits(b"T*F**F***"),
            Self::Covers => meets() && fits(b"******FF*"),
            Self::CoveredBy => meets() && fits(b"**F**F***"),
            Self::Matches(pattern) => pattern.admits(matrix),
        }
    }

    /// Whether it asks for geometries that share no point, of which a join has no pair.
    pub fn needs_disjoint(self) -> bool {
        match self {
            Self::Matches(Pattern(symbols)) => {
                symbols.iter().zip(DISJOINT.0).all(|(&ours, theirs)| theirs == b'*' || ours == b'F')
            }
            named => named == Self::Disjoint,
        }
    }
}

impl Pattern {
    fn admits(self, matrix: Matrix) -> bool {
        self.0.into_iter().zip(matrix.entries()).all(|(symbol, dimension)| match symbol {
            b'*' => true,
            b'T' => dimension != Dimension::Empty,
            _ => symbol == dimension.symbol(),
        })
    }
}

impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let symbols = <[u8; 9]>::try_from(text.as_bytes()).map_err(|_| Error::NoSuchPredicate)?;
        let symbols = symbols.map(|symbol| symbol.to_ascii_uppercase());
        require(symbols.iter().all(|symbol| b"TF012*".contains(symbol)), Error::NoSuchPredicate)?;
        Ok(Self(symbols))
    }
}

impl FromStr for Predicate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.to_ascii_lowercase().replace('-', "_");
        match NAMES.iter().find(|&&(_, known)| known == name) {
            Some(&(predicate, _)) => Ok(predicate),
            None => text.parse().map(Self::Matches),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.0).expect("it is ASCII"))
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pattern({self})")
    }
}

impl fmt::Display for Predicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Matches(pattern) => pattern.fmt(f),
            _ => f.pad(NAMES.iter().find(|(named, _)| named == self).expect("it has a name").1),
        }
    }
}
