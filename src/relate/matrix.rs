//! The DE-9IM matrix, and how it follows from counts of cells.

use crate::point::Location::{self, Boundary, Inside, Outside};
use std::array::from_fn;
use std::fmt;

/// The DE-9IM matrix of two geometries: the dimension of what the interior, the boundary and the
/// exterior of the first share with each of those of the second. It prints as nine characters, row
/// by row, with `F` where they share nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Matrix([[Dimension; 3]; 3]);

/// That of a set of points, from the least to the greatest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Dimension {
    Empty,
    Point,
    Line,
    Area,
}

/// Numbers of vertices, edges and faces.
type Counts = [u32; 3];

/// The cells of an arrangement that are in the interior of a geometry, and those on its boundary.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census([Counts; 2]);

/// The cells of a second geometry that are in the interior of a first, and those on its boundary.
#[derive(Clone, Copy, Default)]
pub(super) struct Shared([Census; 2]);

impl Census {
    /// Of a single point.
    pub const POINT: Self = Self([[1, 0, 0], [0; 3]]);

    /// The location is not the exterior, and the dimension is not empty.
    #[inline]
    pub fn add(&mut self, location: Location, dimension: Dimension) {
        self.0[location as usize][dimension as usize - 1] += 1;
    }
}

impl Shared {
    #[inline]
    pub fn add(&mut self, [first, second]: [Location; 2], dimension: Dimension) {
        if first != Outside {
            self.0[first as usize].add(second, dimension);
        }
    }
}

impl Matrix {
    /// The cells of either geometry that the two do not share are in the other's exterior.
    pub(super) fn counted([first, second]: [Census; 2], shared: Shared) -> Self {
        let both = |row: usize, column: usize| shared.0[row].0[column];
        let beyond = |all: Counts, parts: [Counts; 2]| {
            let has_more = |&index: &usize| all[index] > parts[0][index] + parts[1][index];
            (0..3).rfind(has_more).map_or(Dimension::Empty, |index| Dimension::ALL[index + 1])
        };
        Self(from_fn(|row| {
            from_fn(|column| match (row, column) {
                (2, 2) => Dimension::Area,
                (_, 2) => beyond(first.0[row], [both(row, 0), both(row, 1)]),
                (2, _) => beyond(second.0[column], [both(0, column), both(1, column)]),
                _ => beyond(both(row, column), [[0; 3]; 2]),
            })
        }))
    }

    /// Of a second geometry that lies wholly in one location of the first, and meets none of its
    /// edges unless it is a point. Each was counted in an arrangement of its own.
    pub(super) fn located(location: Location, [mut first, second]: [Census; 2]) -> Self {
        if location == Inside {
            // Drawing the second adds its faces to those of the first.
            first.0[Inside as usize][2] += second.0[Inside as usize][2];
        }
        let shared =
            [Inside, Boundary].map(|own| if own == location { second } else { Census::default() });
        Self::counted([first, second], Shared(shared))
    }

    /// The dimension of what a part of the first geometry shares with a part of the second; `None`
    /// if they share nothing.
    pub fn dimension(self, first: Location, second: Location) -> Option<u8> {
        (self.at(first, second) as u8).checked_sub(1)
    }

    /// The matrix of the same geometries, in the other order.
    #[must_use]
    pub fn transposed(self) -> Self {
        Self(from_fn(|row| from_fn(|column| self.0[column][row])))
    }

    #[inline]
    pub(super) fn at(self, first: Location, second: Location) -> Dimension {
        self.0[first as usize][second as usize]
    }

    /// Row by row.
    pub(super) fn entries(self) -> [Dimension; 9] {
        from_fn(|index| self.0[index / 3][index % 3])
    }
}

impl Dimension {
    pub const ALL: [Self; 4] = [Self::Empty, Self::Point, Self::Line, Self::Area];

    pub fn symbol(self) -> u8 {
        b"F012"[self as usize]
    }
}

impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.entries().map(Dimension::symbol)).expect("it is ASCII"))
    }
}

impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Matrix({self})")
    }
}
