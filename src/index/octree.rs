//! An octree over points, with insertion and removal.
//!
//! Cells are halved in the order of floats, not in space: each level takes the next bit of each
//! coordinate. So the tree needs no bounds in advance, no cell's side is rounded, and it is at most
//! 64 deep.

use super::answer_all;
use crate::convex::{Convex, Figure, intersects};
use crate::error::Error;
use crate::point::Point3;
use crate::solid::Aabb3;

/// A leaf splits above this many points, and a branch becomes a leaf again at half as many.
const LEAF_SIZE: usize = 32;

/// Names a point in an [`Octree`]. Keys are never used again, and order as they were given out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OctreeKey {
    serial: u64,
    code: Code,
}

impl OctreeKey {
    /// The point that was inserted.
    pub fn point(self) -> Point3 {
        self.code.map(decode).into()
    }
}

/// A point's coordinates, mapped to integers that are ordered as the floats are.
type Code = [u64; 3];

fn encode(value: f64) -> u64 {
    if value < 0.0 { !value.to_bits() } else { value.to_bits() | 1 << 63 }
}

fn decode(code: u64) -> f64 {
    let code = code.clamp(encode(f64::MIN), encode(f64::MAX));
    f64::from_bits(if code >> 63 == 0 { !code } else { code & !(1 << 63) })
}

fn octant(code: Code, depth: u32) -> usize {
    (0..3).map(|axis| ((code[axis] >> (63 - depth) & 1) as usize) << axis).sum()
}

/// Values at points in space, with insertion, removal and exact range queries.
///
/// ```
/// use toleft::{Ball, Octree};
/// let mut tree = Octree::new();
/// let near = tree.insert([3.0, 4.0, 0.0], "near")?;
/// tree.insert([1e300, 0.0, 0.0], "far")?;
/// assert_eq!(tree.range(&Ball::new([0.0; 3], 5.0)?), [(near, &"near")]);
/// assert_eq!((tree.remove(near), tree.len()), (Some("near"), 1));
/// # Ok::<(), toleft::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Octree<T> {
    root: Cell<T>,
    next_serial: u64,
}

#[derive(Clone, Debug)]
enum Cell<T> {
    /// Ascending by key.
    Leaf(Vec<(OctreeKey, T)>),
    Branch {
        len: usize,
        children: Box<[Cell<T>; 8]>,
    },
}

impl<T> Default for Octree<T> {
    fn default() -> Self {
        Self { root: Cell::Leaf(Vec::new()), next_serial: 0 }
    }
}

impl<T> Octree<T> {
    /// An empty tree.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of points.
    pub fn len(&self) -> usize {
        self.root.len()
    }

    /// Whether there are no points.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a value at a point, which others may share.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn insert(&mut self, point: impl Into<Point3>, value: T) -> Result<OctreeKey, Error> {
        let code = <[f64; 3]>::from(point.into().checked()?).map(encode);
        let key = OctreeKey { serial: self.next_serial, code };
        self.next_serial += 1;
        self.root.insert((key, value), 0);
        Ok(key)
    }

    /// Takes out the value with this key, if it is still there.
    pub fn remove(&mut self, key: OctreeKey) -> Option<T> {
        self.root.remove(key, 0)
    }

    /// The values in `region`, which may be a box, a ball or any other convex shape, in the order in
    /// which they were inserted.
    pub fn range(&self, region: &impl Convex<Point = Point3>) -> Vec<(OctreeKey, &T)> {
        let (region, mut found) = (region.figure(), Vec::new());
        self.root.collect([0; 3], 0, (&region, region.bounds().as_ref()), &mut found);
        found.sort_unstable_by_key(|&(key, _)| key);
        found
    }

    /// [`Self::range`] for each region, from all cores if the `parallel` feature is on.
    pub fn range_each(
        &self,
        regions: &[impl Convex<Point = Point3> + Sync],
    ) -> Vec<Vec<(OctreeKey, &T)>>
    where
        T: Sync,
    {
        answer_all(regions, |region| self.range(region))
    }
}

impl<T> Cell<T> {
    fn len(&self) -> usize {
        match self {
            Self::Leaf(entries) => entries.len(),
            Self::Branch { len, .. } => *len,
        }
    }

    fn insert(&mut self, entry: (OctreeKey, T), depth: u32) {
        match self {
            Self::Leaf(entries) if entries.len() < LEAF_SIZE || depth == u64::BITS => {
                entries.push(entry)
            }
            Self::Leaf(entries) => {
                let entries = std::mem::take(entries);
                *self = Self::Branch {
                    len: 0,
                    children: Box::new(std::array::from_fn(|_| Self::Leaf(Vec::new()))),
                };
                entries.into_iter().chain([entry]).for_each(|entry| self.insert(entry, depth));
            }
            Self::Branch { len, children } => {
                *len += 1;
                children[octant(entry.0.code, depth)].insert(entry, depth + 1);
            }
        }
    }

    fn remove(&mut self, key: OctreeKey, depth: u32) -> Option<T> {
        match self {
            Self::Leaf(entries) => {
                Some(entries.remove(entries.binary_search_by_key(&key, |entry| entry.0).ok()?).1)
            }
            Self::Branch { len, children } => {
                let value = children[octant(key.code, depth)].remove(key, depth + 1)?;
                *len -= 1;
                if *len <= LEAF_SIZE / 2 {
                    let mut entries = self.drain();
                    entries.sort_unstable_by_key(|entry| entry.0);
                    *self = Self::Leaf(entries);
                }
                Some(value)
            }
        }
    }

    fn drain(&mut self) -> Vec<(OctreeKey, T)> {
        match self {
            Self::Leaf(entries) => std::mem::take(entries),
            Self::Branch { children, .. } => children.iter_mut().flat_map(Self::drain).collect(),
        }
    }

    /// Adds the values in `region` to `found`. `corner` is the code of the cell's lowest corner.
    fn collect<'a>(
        &'a self,
        corner: Code,
        depth: u32,
        region: (&Figure<'_>, Option<&Aabb3>),
        found: &mut Vec<(OctreeKey, &'a T)>,
    ) {
        let last = u64::MAX.checked_shr(depth).unwrap_or(0);
        let cell = Aabb3 { min: corner.map(decode), max: corner.map(|code| decode(code | last)) };
        match self {
            _ if self.len() == 0 || !cell.may_meet(region.0, region.1, 3) => {}
            Self::Leaf(entries) => {
                let inside = entries
                    .iter()
                    .filter(|(key, _)| intersects(region.0, &Figure::Point(key.point()), 3));
                found.extend(inside.map(|(key, value)| (*key, value)));
            }
            Self::Branch { children, .. } => {
                for (octant, child) in (0..).zip(children.iter()) {
                    let corner =
                        [0, 1, 2].map(|axis| corner[axis] | (octant >> axis & 1) << (63 - depth));
                    child.collect(corner, depth + 1, region, found);
                }
            }
        }
    }
}
